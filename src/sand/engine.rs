//! What games, commands and other programs ask of a sand engine, on the GPU or the CPU.

use super::edit::Edit;
use super::field::{Area, Field, Pixel};
use crate::base::error::{Error, ErrorKind, Result};

const MAX_REGIONS: u64 = 1 << 20;
/// The GPU counts a larger region in pieces of this width and height.
pub(super) const REGION_PIECE: [u32; 2] = [1024, 64];

pub(crate) mod sealed {
    /// Keeps other crates from implementing [`Engine`](super::Engine), so that it can gain methods.
    pub trait Sealed {}
}

/// A running field: [`GpuSand`](crate::GpuSand) or [`CpuSand`](crate::CpuSand).
///
/// Changes take effect in the order of the calls, and every engine gives the same fields and
/// reports for the same calls. On the GPU, calls only queue work until [`flush`](Self::flush), and
/// nothing blocks but [`wait`](Self::wait), [`read_field`](Self::read_field) and very large batches.
pub trait Engine: sealed::Sealed {
    /// Replaces the field, restarts the random stream, and [watches](Self::watch) `regions`.
    ///
    /// # Errors
    /// If the field is too large for the device, or there are too many regions.
    fn load(&mut self, field: &Field, regions: &[Area], seed: u32) -> Result<()>;

    /// The field's `[width, height]`.
    fn size(&self) -> [u32; 2];

    /// Has each later report count the pixels of `regions`, and forgets the reports so far.
    ///
    /// # Errors
    /// If there are more than 2²⁰ regions. A large one counts once for each 1024 × 64 pixels.
    fn watch(&mut self, regions: &[Area]) -> Result<()>;

    /// Begins a new random stream at step 0, with nothing poured and no report yet. The field stays.
    fn restart(&mut self, seed: u32);

    /// Fills, erases or paints part of the field.
    fn edit(&mut self, edit: Edit);

    /// Adds a few grains, and counts those that found room.
    fn pour(&mut self, pour: Pour);

    /// Runs steps of the rule. Steps on a settled field cost nothing. The count of steps wraps round
    /// at 2³², and [`Report::busy_until`] then means nothing until the next restart.
    fn step(&mut self, steps: u32);

    /// Submits the work so far, asks for a report on it, and takes in any reports that have arrived.
    /// Call it once a frame.
    ///
    /// # Errors
    /// If the device fails.
    fn flush(&mut self) -> Result<()>;

    /// Finishes the work so far, and returns the report on it.
    ///
    /// # Errors
    /// If the device fails.
    fn wait(&mut self) -> Result<&Report>;

    /// The newest report that has arrived. On the GPU it may be a few flushes old.
    fn report(&self) -> Option<&Report>;

    /// Whether the sand is known to be at rest, with no change since. It never waits, so on the GPU
    /// it turns true a few flushes late.
    fn is_settled(&self) -> bool;

    /// Finishes the work so far, and copies the field out.
    ///
    /// # Errors
    /// If the device fails.
    fn read_field(&mut self) -> Result<Field>;
}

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

/// A thin, metered stream of grains, for [`Engine::pour`]. To paint freely, use [`Edit::brush`].
#[derive(Clone, Copy, Debug)]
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
    /// The grains that [`Engine::pour`] found room for.
    pub poured: u32,
    /// How many of the latest pours in a row found no room.
    pub blocked_pours: u32,
    /// The poured grains by the `x` at which they entered.
    pub poured_by_column: Vec<u32>,
    /// The pixels in each of the regions given to [`Engine::watch`].
    pub regions: Vec<Counts>,
}

impl Report {
    /// Zeroes the tallies of a field `width` wide, and keeps what describes its pixels.
    pub(super) fn restart(&mut self, width: u32) {
        let (settled, regions) = (self.settled, std::mem::take(&mut self.regions));
        *self = Self { settled, regions, poured_by_column: vec![0; width as usize], ..Self::default() };
    }

    /// Tallies a pour. `try_place` adds one grain, and says whether it found room.
    /// Twin of shaders/sand/pour.wgsl.
    pub(super) fn record_pour(&mut self, pour: Pour, mut try_place: impl FnMut([u32; 2]) -> bool) {
        let before = self.poured;
        for place in pour.places {
            if self.poured < pour.limit && try_place(place) {
                self.poured += 1;
                self.poured_by_column[place[0] as usize] += 1;
            }
        }
        if self.poured > before {
            self.blocked_pours = 0;
            self.busy_until = self.steps.wrapping_add(1);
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
