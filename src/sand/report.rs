//! What the engines of the sand rule count: pours, and the pixels of regions.

use super::bit_planes::TILE;
use super::engine::{Activity, Usage};
use super::field::{Area, Pixel};
use crate::base::error::{Error, ErrorKind, Result};

const MAX_REGIONS: u64 = 1 << 20;
/// The GPU counts a larger region in pieces of this width and height.
pub(super) const REGION_PIECE: [u32; 2] = [1024, 64];

pub(super) fn check_region_count(regions: &[Area], [width, height]: [u32; 2]) -> Result<()> {
    let pieces = |area: &Area| {
        let Area { left, bottom, right, top } = area.clipped(width, height);
        u64::from((right - left).div_ceil(REGION_PIECE[0]) * (top - bottom).div_ceil(REGION_PIECE[1])).max(1)
    };
    match regions.iter().map(pieces).sum() {
        ..=MAX_REGIONS => Ok(()),
        count => Err(Error::of_kind(
            ErrorKind::OverLimit,
            format!("{count} regions cannot be counted: the limit is {MAX_REGIONS}"),
        )),
    }
}

/// A thin, metered stream of grains, for [`Engine::pour`](crate::Engine::pour). To paint freely, use [`Edit::brush`](crate::Edit::brush).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pour {
    /// Each `[x, y]` that is empty gets a grain, in this order.
    pub(crate) places: [[u32; 2]; 3],
    pub(crate) pixel: Pixel,
    pub(crate) limit: u32,
}

impl Pour {
    /// A grain at (`x`, `y`) and one on each side of it, wherever there is room. `grain` is
    /// [`Pixel::Oasis`] or [`Pixel::Mud`]; any other pixel pours nothing.
    pub fn at(x: u32, y: u32, grain: Pixel) -> Self {
        let places = [x, x.wrapping_sub(1), x.saturating_add(1)].map(|x| [x, y]);
        Self { places, pixel: grain, limit: if grain.is_grain() { u32::MAX } else { 0 } }
    }

    /// Lets nothing more in once [`Report::poured`] has reached `total`.
    pub fn up_to(self, total: u32) -> Self {
        Self { limit: self.limit.min(total), ..self }
    }
}

/// The state of the sand after an exact number of steps. All tallies count from the last restart.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The steps that had run.
    pub steps: u32,
    /// One more than the last step in which a grain moved or was poured; 0 if there was none.
    pub busy_until: u32,
    /// The last step moved nothing, and nothing had been changed after it.
    pub settled: bool,
    /// The pixels that edits have changed. It wraps round.
    pub edited: u32,
    /// The grains that [`Engine::pour`](crate::Engine::pour) found room for.
    pub poured: u32,
    /// How many of the latest pours in a row found no room.
    pub blocked_pours: u32,
    /// The poured grains by the `x` at which they entered.
    pub poured_by_column: Vec<u32>,
    /// The pixels in each of the regions given to [`Engine::watch`](crate::Engine::watch).
    pub regions: Vec<Counts>,
}

impl Report {
    /// The tallies before those of the columns.
    pub(super) const FIXED_TALLIES: usize = 4;

    /// In the order of `Status` in shaders/sand/state.wgsl.
    pub(super) fn tallies(&self) -> Vec<u32> {
        [&[self.busy_until, self.edited, self.poured, self.blocked_pours], &self.poured_by_column[..]]
            .concat()
    }

    pub(super) fn of_tallies(tallies: &[u32]) -> Self {
        Self {
            busy_until: tallies[0],
            edited: tallies[1],
            poured: tallies[2],
            blocked_pours: tallies[3],
            poured_by_column: tallies[Self::FIXED_TALLIES..].to_vec(),
            ..Self::default()
        }
    }

    /// Zeroes the tallies, and keeps what describes the pixels.
    pub(super) fn restart(&mut self) {
        let poured_by_column = vec![0; self.poured_by_column.len()];
        *self = Self {
            settled: self.settled,
            regions: std::mem::take(&mut self.regions),
            poured_by_column,
            ..Self::default()
        };
    }

    pub(super) fn record_edit(&mut self, changed_pixels: u32) {
        self.edited = self.edited.wrapping_add(changed_pixels);
        self.settled &= changed_pixels == 0;
    }

    /// Tallies a pour before step number `step`. `try_place` adds one grain, and says whether it found room.
    /// Twin of shaders/sand/pour.wgsl.
    pub(super) fn record_pour(&mut self, pour: Pour, step: u32, mut try_place: impl FnMut([u32; 2]) -> bool) {
        let before = self.poured;
        for place in pour.places {
            if self.poured < pour.limit && try_place(place) {
                self.poured += 1;
                let column = &mut self.poured_by_column[place[0] as usize];
                *column = column.wrapping_add(1);
            }
        }
        if self.poured > before {
            self.blocked_pours = 0;
            self.busy_until = step.wrapping_add(1);
            self.settled = false;
        } else if before < pour.limit {
            self.blocked_pours = self.blocked_pours.wrapping_add(1);
        }
    }
}

/// How many pixels of each kind a region holds. The rest of it is wall, or outside the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Grains of [`Pixel::Oasis`].
    pub oasis: u32,
    /// Grains of [`Pixel::Mud`].
    pub mud: u32,
    /// Pixels that are [`Pixel::Empty`].
    pub empty: u32,
}

pub(super) fn activity_of(dirty_tiles: u32) -> Activity {
    // A tile is 32 words, and about a quarter of those move in a dirty one.
    let awake = (dirty_tiles * TILE) as f32;
    Activity { dirty_tiles, awake, powder: awake / 4.0, ..Activity::default() }
}

pub(super) fn usage_of(size: [u32; 2], tiles_run: u32, state_bytes: u64) -> Usage {
    let tiles = size.iter().map(|side| side.div_ceil(TILE)).product();
    Usage { tiles_run, tiles, bytes_per_tile: 2 * TILE * TILE / 4, state_bytes }
}
