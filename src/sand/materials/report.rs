//! What the engines of materials count.

use super::draws::QUIET_STEPS;
use super::field::MaterialField;
use super::table::Material;
use crate::base::error::{Error, ErrorKind, Result};
use crate::sand::Area;
use crate::sand::engine::{Clock, Usage};

/// Each region costs a dispatch in each report.
const MAX_REGIONS: usize = 4096;

pub(super) fn check_region_count(regions: &[Area]) -> Result<()> {
    let message =
        || format!("{} regions of materials cannot be counted: the limit is {MAX_REGIONS}", regions.len());
    (regions.len() <= MAX_REGIONS)
        .then_some(())
        .ok_or_else(|| Error::of_kind(ErrorKind::OverLimit, message()))
}

/// The state of a field of materials after an exact number of steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MaterialReport {
    /// Steps since the last restart.
    pub steps: u32,
    /// One more than the last step in which something changed or could have; 0 if there was none.
    pub busy_until: u32,
    /// Nothing can change until the next edit. That is known eight steps after the last busy one.
    pub settled: bool,
    /// The pixels that edits have changed since the last restart. It wraps round.
    pub edited: u32,
    /// One for each watched region.
    pub regions: Vec<MaterialCounts>,
}

impl MaterialReport {
    pub(super) fn new(clock: Clock, [busy_until, edited]: [u32; 2], regions: Vec<MaterialCounts>) -> Self {
        let steps = clock.steps;
        let settled =
            [busy_until, clock.edited_at].iter().all(|&last| steps.wrapping_sub(last) >= QUIET_STEPS);
        Self { steps, busy_until, settled, edited, regions }
    }
}

/// A tile is a word of 32 pixels, which takes 48 bytes.
pub(super) fn usage_of([width, height]: [u32; 2], tiles_run: u32, state_bytes: u64) -> Usage {
    Usage { tiles_run, tiles: width.div_ceil(32) * height, bytes_per_tile: 2 * 48, state_bytes }
}

/// The pixels of each material in one region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MaterialCounts(pub(super) [u32; 32]);

impl MaterialCounts {
    /// The number of pixels of one material.
    pub fn of(&self, material: Material) -> u32 {
        self.0[material as usize]
    }
}

impl MaterialField {
    /// The pixels of each material in the part of `area` that lies in the field.
    pub fn counts(&self, area: Area) -> MaterialCounts {
        let mut counts = MaterialCounts::default();
        for (x, y) in area.clipped(self.width(), self.height()).points() {
            counts.0[self.get(x, y).material() as usize] += 1;
        }
        counts
    }
}
