//! What each side did, tick for tick, and the spots that a planned pour is made of.

use serde::{Deserialize, Serialize};

use super::board::{POINTER_X, POINTER_Y, SIDE};
use super::bot::BLOCKS;
use super::week::MAX_STREAKS;
use crate::sand::Area;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Pour(Vec<Hold>),
    Drop(MudDrop),
}

/// A stretch of a pour in which the input did not change. It ends before tick `until`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hold {
    pub until: u32,
    /// The pointer, or `None` while the button is up.
    pub at: Option<[u32; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MudDrop {
    #[serde(with = "edges")]
    pub blocks: Vec<Area>,
    /// The number of Mud streaks in a raid.
    pub rain: u32,
}

impl MudDrop {
    pub(super) fn is_valid(&self) -> bool {
        let is_on_board = |area: &Area| !area.is_empty() && area.clipped(SIDE, SIDE) == *area;
        self.blocks.len() <= *BLOCKS.end() as usize
            && self.rain <= MAX_STREAKS
            && self.blocks.iter().all(is_on_board)
    }
}

/// Stores each area as `[left, bottom, right, top]`.
mod edges {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::sand::Area;

    pub fn serialize<S: Serializer>(areas: &[Area], out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(areas.iter().map(|area| [area.left, area.bottom, area.right, area.top]))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Area>, D::Error> {
        let edges = Vec::<[u32; 4]>::deserialize(input)?;
        Ok(edges.into_iter().map(|[left, bottom, right, top]| Area { left, bottom, right, top }).collect())
    }
}

/// Part of a planned pour: the button is held at one place until about `grains` have entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub x: u32,
    pub y: u32,
    pub grains: u32,
}

impl Spot {
    pub const MAX_GRAINS: u32 = 3000;

    /// How long the button is held. An unblocked pour lets in three grains a tick.
    pub(super) fn ticks(self) -> u32 {
        self.grains.div_ceil(3)
    }

    pub(super) fn missed_by(self, pixels: i32, grains: i32) -> Self {
        Self {
            x: self.x.saturating_add_signed(pixels).clamp(*POINTER_X.start(), *POINTER_X.end()),
            y: self.y,
            grains: self.grains.saturating_add_signed(grains).clamp(1, Self::MAX_GRAINS),
        }
    }

    /// A plan as a person is shown it: in tens of grains, and never more than a funnel of `per_pour` holds.
    pub(super) fn in_tens(plan: &[Self], per_pour: u32) -> Vec<Self> {
        let mut poured = 0;
        let mut shown = 0;
        let round = |&spot: &Self| {
            if poured >= per_pour {
                poured = 0;
                shown = 0;
            }
            let grains = spot.grains.next_multiple_of(10).min(per_pour / 10 * 10 - shown);
            poured += spot.grains;
            shown += grains;
            Self { grains, ..spot }
        };
        plan.iter().map(round).collect()
    }

    pub fn is_valid(self) -> bool {
        POINTER_X.contains(&self.x)
            && POINTER_Y.contains(&self.y)
            && (1..=Self::MAX_GRAINS).contains(&self.grains)
    }
}
