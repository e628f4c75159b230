//! The scalar rule for materials as an engine.

use super::edit::MaterialEdit;
use super::engine::{MaterialEngine, MaterialReport, check_region_count};
use super::field::MaterialField;
use crate::base::error::Result;
use crate::sand::Area;
use crate::sand::engine::sealed;

/// A field of materials on the scalar rule, [`MaterialField::step`], with one thread and no sleeping
/// tiles. It needs no GPU, and is far slower than [`GpuMaterials`](super::GpuMaterials).
#[derive(Clone, Debug)]
pub struct CpuMaterials {
    field: MaterialField,
    regions: Vec<Area>,
    seed: u32,
    steps: u32,
    busy_until: u32,
    edited_at: u32,
    report: Option<MaterialReport>,
}

impl CpuMaterials {
    /// Starts at step 0 of the random stream `seed`.
    pub fn new(field: &MaterialField, seed: u32) -> Self {
        let field = field.clone();
        Self { field, regions: Vec::new(), seed, steps: 0, busy_until: 0, edited_at: 0, report: None }
    }
}

impl sealed::Sealed for CpuMaterials {}

impl MaterialEngine for CpuMaterials {
    fn load(&mut self, field: &MaterialField, regions: &[Area], seed: u32) -> Result<()> {
        check_region_count(regions)?;
        *self = Self { regions: regions.to_vec(), ..Self::new(field, seed) };
        Ok(())
    }

    fn size(&self) -> [u32; 2] {
        self.field.size()
    }

    fn restart(&mut self, seed: u32) {
        (self.seed, self.steps, self.busy_until, self.edited_at, self.report) = (seed, 0, 0, 0, None);
    }

    fn watch(&mut self, regions: &[Area]) -> Result<()> {
        check_region_count(regions)?;
        (self.regions, self.report) = (regions.to_vec(), None);
        Ok(())
    }

    fn edit(&mut self, edit: MaterialEdit) {
        if !edit.area.clipped(self.field.width(), self.field.height()).is_empty() {
            self.field.edit(&edit);
            self.edited_at = self.steps;
        }
    }

    fn step(&mut self, steps: u32) {
        let end = self.steps.wrapping_add(steps);
        while self.steps != end && !self.is_settled() {
            let was_busy = self.field.step(self.seed, self.steps);
            self.steps = self.steps.wrapping_add(1);
            if was_busy {
                self.busy_until = self.steps;
            }
        }
        self.steps = end;
    }

    fn flush(&mut self) -> Result<()> {
        self.wait().map(drop)
    }

    fn wait(&mut self) -> Result<&MaterialReport> {
        let regions = self.regions.iter().map(|&area| self.field.counts(area)).collect();
        Ok(self.report.insert(MaterialReport::new(self.steps, self.busy_until, self.edited_at, regions)))
    }

    fn report(&self) -> Option<&MaterialReport> {
        self.report.as_ref()
    }

    fn is_settled(&self) -> bool {
        MaterialReport::new(self.steps, self.busy_until, self.edited_at, Vec::new()).settled
    }

    fn read_field(&mut self) -> Result<MaterialField> {
        Ok(self.field.clone())
    }
}
