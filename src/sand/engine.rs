//! What games and commands ask of a sand engine, whether it runs on the GPU or the CPU.

use super::field::{Area, Field, Pixel};
use super::random::RowKey;
use crate::error::Result;

/// Changes take effect in the order of the calls. Only `wait` and `read_field` ever block.
pub(crate) trait Engine {
    /// Replaces the field and restarts the stream. Reports count the pixels of `regions`.
    fn load(&mut self, field: &Field, regions: &[Area], seed: u32) -> Result<()>;

    /// Begins a new random stream at step 0, with nothing poured and no report yet.
    fn restart(&mut self, seed: u32);

    fn edit(&mut self, edit: Edit);

    fn pour(&mut self, pour: Pour);

    fn step(&mut self, steps: u32);

    /// Sends off the work so far, asks for a report on it and takes in any that have arrived.
    fn flush(&mut self) -> Result<()>;

    /// Finishes the work so far and returns the report on it.
    fn wait(&mut self) -> Result<&Report>;

    /// The newest report since the last restart. It may be some steps old.
    fn report(&self) -> Option<&Report>;

    fn read_field(&mut self) -> Result<Field>;
}

/// Replaces some kinds of pixel in an area. The part outside the field is ignored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edit {
    pub area: Area,
    /// Bit `n` is set if pixels of value `n` give way.
    pub replaces: u32,
    pub pixel: Pixel,
}

impl Edit {
    /// Fills the empty pixels.
    pub fn fill(area: Area, pixel: Pixel) -> Self {
        Self { area, replaces: 1 << Pixel::Empty as u32, pixel }
    }

    /// Removes the grains and leaves the walls.
    pub fn clear(area: Area) -> Self {
        let replaces = 1 << Pixel::Oasis as u32 | 1 << Pixel::Mud as u32;
        Self { area, replaces, pixel: Pixel::Empty }
    }
}

/// Grains at `x - 1`, `x` and `x + 1`, where there is room, until `limit` have entered in all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pour {
    pub x: u32,
    pub y: u32,
    pub pixel: Pixel,
    pub limit: u32,
}

impl Pour {
    /// The order in which the columns are served. Chance sets it, so that the last grains before
    /// the limit favour neither side.
    pub(super) fn columns(self, seed: u32, step: u32) -> [u32; 3] {
        let (left, right) = (self.x.wrapping_sub(1), self.x.wrapping_add(1));
        if RowKey::new(seed, step, self.y).prefers_right(self.x) {
            [self.x, right, left]
        } else {
            [self.x, left, right]
        }
    }
}

/// The state of the sand after an exact number of steps since the last restart.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Report {
    pub steps: u32,
    /// One more than the last step in which a grain moved or was poured; 0 if there was none.
    pub busy_until: u32,
    /// The last step moved nothing, and nothing has been changed since.
    pub settled: bool,
    pub poured: u32,
    /// How many of the latest pours in a row found no room.
    pub blocked_pours: u32,
    pub poured_by_column: Vec<u32>,
    /// One for each of the regions given to [`Engine::load`].
    pub regions: Vec<Census>,
}

/// The pixels of one region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Census {
    pub oasis: u32,
    pub mud: u32,
    pub empty: u32,
}
