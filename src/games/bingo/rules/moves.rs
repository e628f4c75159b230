//! What each side did, tick for tick, and the spots that a planned pour is made of.

use super::board::{POINTER_X, POINTER_Y};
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MudDrop {
    pub blocks: Vec<Area>,
    /// The number of Mud streaks in a raid.
    pub rain: u32,
}

/// Part of a planned pour: the button is held at one place until about `grains` have entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Spot {
    pub x: u32,
    pub y: u32,
    pub grains: u32,
}

impl Spot {
    pub(super) const MAX_GRAINS: u32 = 3000;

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

    pub(super) fn is_valid(self) -> bool {
        POINTER_X.contains(&self.x)
            && POINTER_Y.contains(&self.y)
            && (1..=Self::MAX_GRAINS).contains(&self.grains)
    }
}
