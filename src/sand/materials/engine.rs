//! What a program asks of an engine for materials, whether it runs on the GPU or the CPU.

use super::draws::QUIET_STEPS;
use super::edit::MaterialEdit;
use super::field::MaterialField;
use super::table::Material;
use crate::base::error::{Error, ErrorKind, Result};
use crate::sand::Area;
use crate::sand::engine::sealed;

/// Each region costs a dispatch in each report.
const MAX_REGIONS: usize = 4096;

/// A running field of materials, with the methods of [`Engine`](crate::Engine). Every engine gives exactly
/// the result of [`MaterialField::step`].
///
/// To pour, use [`MaterialEdit::brush`]. Changes take effect in the order of the calls. On the GPU, only `wait`, `read_field` and hundreds
/// of steps at once ever block.
pub trait MaterialEngine: sealed::Sealed {
    /// Replaces the field, and starts at step 0 of the random stream `seed`. Reports count the
    /// pixels of `regions`.
    ///
    /// # Errors
    /// If the field is too large for the device, or there are too many regions.
    fn load(&mut self, field: &MaterialField, regions: &[Area], seed: u32) -> Result<()>;

    /// The `[width, height]` of the field.
    fn size(&self) -> [u32; 2];

    /// Begins a new random stream at step 0, with no report yet.
    fn restart(&mut self, seed: u32);

    /// Has each later report count the pixels of `regions`, and forgets the reports so far.
    ///
    /// # Errors
    /// If there are more than 4096 regions.
    fn watch(&mut self, regions: &[Area]) -> Result<()>;

    /// Changes some pixels before the next step.
    fn edit(&mut self, edit: MaterialEdit);

    /// Queues steps. They cost nothing once the field is known to have settled.
    fn step(&mut self, steps: u32);

    /// Sends off the work so far, asks for a report on it and takes in any that have arrived.
    ///
    /// # Errors
    /// If the device fails.
    fn flush(&mut self) -> Result<()>;

    /// Finishes the work so far and returns the report on it.
    ///
    /// # Errors
    /// If the device fails.
    fn wait(&mut self) -> Result<&MaterialReport>;

    /// The newest report since the last restart. It may be some steps old.
    fn report(&self) -> Option<&MaterialReport>;

    /// Whether the field is known to be at rest, with no change since. It never waits, so on the GPU
    /// it turns true a few flushes late.
    fn is_settled(&self) -> bool;

    /// Finishes the work so far and copies the field.
    ///
    /// # Errors
    /// If the device fails.
    fn read_field(&mut self) -> Result<MaterialField>;
}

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
    /// One for each watched region.
    pub regions: Vec<MaterialCounts>,
}

impl MaterialReport {
    /// `edited_at` is the number of steps before the last edit.
    pub(super) fn new(steps: u32, busy_until: u32, edited_at: u32, regions: Vec<MaterialCounts>) -> Self {
        let settled = [busy_until, edited_at].iter().all(|&last| steps.wrapping_sub(last) >= QUIET_STEPS);
        Self { steps, busy_until, settled, regions }
    }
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
