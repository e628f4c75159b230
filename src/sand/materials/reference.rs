//! The plain rule for materials as an engine: one thread, and nothing asleep.

use std::convert::Infallible;
use std::sync::Arc;

use super::Materials;
use super::builtin::TABLE;
use super::cell::Cell;
use super::cpu::CpuMaterials;
use super::field::MaterialField;
use super::packing::State;
use super::report::{MaterialReport, Tallies, counts_in, usage_of};
use super::table::Table;
use crate::sand::Area;
use crate::sand::engine::{Clock, CpuKernel, Packed, Runs, Usage};

impl CpuMaterials {
    /// What every other engine must match.
    pub(crate) fn reference(field: &MaterialField, seed: u32) -> Self {
        Self::reference_with(&TABLE, field, seed)
    }

    pub(super) fn reference_with(table: &Arc<Table>, field: &MaterialField, seed: u32) -> Self {
        let blank = MaterialField::from_planes([0, 0], Vec::new(), Vec::new(), Vec::new());
        let kernel = PlainMaterials {
            table: Arc::clone(table),
            field: blank,
            regions: Vec::new(),
            tallies: Tallies::default(),
        };
        Self::with_kernel(kernel, field, seed)
    }
}

#[derive(Clone)]
struct PlainMaterials {
    table: Arc<Table>,
    field: MaterialField,
    regions: Vec<Area>,
    tallies: Tallies,
}

impl CpuKernel<Materials> for PlainMaterials {
    fn name(&self) -> &'static str {
        "scalar"
    }

    fn load(&mut self, packed: &Packed) {
        self.field = MaterialField::from_grids(packed.size, &packed.grids);
        self.regions.clear();
        self.tallies = Tallies::from_words(&packed.tallies);
    }

    fn export(&mut self, area: Area) -> Vec<Vec<u32>> {
        self.field.export(area)
    }

    fn tallies(&self) -> Vec<u32> {
        self.tallies.words()
    }

    fn watch(&mut self, regions: Vec<Area>) {
        self.regions = regions;
    }

    fn restart(&mut self) {
        self.tallies = Tallies::default();
    }

    fn edit(&mut self, runs: &Runs<'_, Cell>) {
        self.tallies.edited = self.tallies.edited.wrapping_add(self.field.apply(&self.table, runs));
    }

    fn pour(&mut self, _: Clock, pour: Infallible) {
        match pour {}
    }

    fn step(&mut self, first: Clock, steps: u32) {
        self.tallies.run(first, steps, |clock| self.field.step_with(&self.table, clock.seed, clock.steps));
    }

    fn is_settled(&self, clock: Clock) -> bool {
        self.tallies.is_settled(clock)
    }

    fn report(&mut self, clock: Clock) -> MaterialReport {
        let regions = self.regions.iter().map(|&area| counts_in(&self.field, &self.table, area)).collect();
        self.tallies.report(clock, regions)
    }

    fn usage(&self) -> Usage {
        usage_of(self.field.size(), 0)
    }

    fn duplicate(&self) -> Box<dyn CpuKernel<Materials>> {
        Box::new(self.clone())
    }
}
