//! The scalar rule for materials as an engine.

use std::convert::Infallible;

use super::Materials;
use super::cell::Cell;
use super::field::MaterialField;
use super::planes::Layout;
use super::report::{MaterialReport, usage_of};
use crate::sand::Area;
use crate::sand::engine::{Clock, CpuEngine, CpuKernel, Packed, Rule, Runs, Usage};

/// A field of materials on the scalar rule, [`MaterialField::step`], with one thread and no sleeping
/// tiles. It needs no GPU, and is far slower than [`GpuMaterials`](super::GpuMaterials).
pub type CpuMaterials = CpuEngine<Materials>;

impl CpuMaterials {
    /// Starts at step 0 of the random stream `seed`.
    pub fn new(field: &MaterialField, seed: u32) -> Self {
        let blank = MaterialField::of_cells([0, 0], Vec::new());
        Self::with_kernel(
            ScalarMaterials { field: blank, regions: Vec::new(), busy_until: 0, edited: 0 },
            field,
            seed,
        )
    }
}

#[derive(Clone)]
struct ScalarMaterials {
    field: MaterialField,
    regions: Vec<Area>,
    busy_until: u32,
    edited: u32,
}

impl CpuKernel<Materials> for ScalarMaterials {
    fn name(&self) -> &'static str {
        "scalar"
    }

    fn load(&mut self, packed: &Packed) {
        let (busy_until, edited) = (packed.tallies[0], packed.tallies[1]);
        *self = Self { field: Materials::unpack(packed), regions: Vec::new(), busy_until, edited };
    }

    fn export(&mut self, area: Area) -> Vec<Vec<u32>> {
        vec![Layout::of(self.field.size()).pack(&self.field, area)]
    }

    fn tallies(&self) -> Vec<u32> {
        vec![self.busy_until, self.edited]
    }

    fn watch(&mut self, regions: Vec<Area>) {
        self.regions = regions;
    }

    fn restart(&mut self) {
        self.busy_until = 0;
        self.edited = 0;
    }

    fn edit(&mut self, runs: &Runs<'_, Cell>) {
        self.edited = self.edited.wrapping_add(self.field.apply(runs));
    }

    fn pour(&mut self, _: Clock, pour: Infallible) {
        match pour {}
    }

    fn step(&mut self, first: Clock, steps: u32) {
        for clock in (0..steps).map(|index| first.after(index)) {
            if self.is_settled(clock) {
                break;
            }
            if self.field.step(clock.seed, clock.steps) {
                self.busy_until = clock.after(1).steps;
            }
        }
    }

    fn is_settled(&self, clock: Clock) -> bool {
        MaterialReport::new(clock, [self.busy_until, self.edited], Vec::new()).settled
    }

    fn report(&mut self, clock: Clock) -> MaterialReport {
        let regions = self.regions.iter().map(|&area| self.field.counts(area)).collect();
        MaterialReport::new(clock, [self.busy_until, self.edited], regions)
    }

    fn usage(&self) -> Usage {
        usage_of(self.field.size(), 0, 0)
    }

    fn duplicate(&self) -> Box<dyn CpuKernel<Materials>> {
        Box::new(self.clone())
    }
}
