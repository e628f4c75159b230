//! What games and commands ask of a sand engine, whether it runs on the GPU or the CPU.

use super::edit::Edit;
use super::field::{Area, Field, Pixel};
use crate::base::error::Result;

/// Changes take effect in the order of the calls. Only `wait`, `read_field` and
/// thousands of steps at once ever block.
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

/// A grain for each of `places` that is empty, in order, until `limit` have entered in all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pour {
    pub places: [[u32; 2]; 3],
    pub pixel: Pixel,
    pub limit: u32,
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
    pub regions: Vec<Counts>,
}

/// The pixels of one region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub oasis: u32,
    pub mud: u32,
    pub empty: u32,
}
