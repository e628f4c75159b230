//! The plain rule for materials as an engine: one thread, and nothing asleep.

use std::convert::Infallible;

use super::Materials;
use super::cell::Cell;
use super::cpu::CpuMaterials;
use super::events::EventRecord;
use super::field::MaterialField;
use super::packing::State;
use super::report::{MaterialReport, Tallies, usage_of};
use super::set::MaterialSet;
use crate::sand::Area;
use crate::sand::engine::{Clock, CpuKernel, Packed, Runs, Usage};

impl CpuMaterials {
    /// What every other engine must match.
    pub(crate) fn reference(field: &MaterialField, seed: u32) -> Self {
        let blank = MaterialField::from_planes([0, 0], Vec::new(), Vec::new(), Vec::new(), field.set.clone());
        let (regions, tallies, events) = Default::default();
        let kernel = PlainMaterials { field: blank, regions, tallies, events };
        Self::with_kernel(kernel, field, seed)
    }
}

#[derive(Clone)]
struct PlainMaterials {
    field: MaterialField,
    regions: Vec<Area>,
    tallies: Tallies,
    events: EventRecord,
}

impl CpuKernel<Materials> for PlainMaterials {
    fn name(&self) -> &'static str {
        "scalar"
    }

    fn load(&mut self, packed: &Packed<MaterialSet>) {
        self.field = MaterialField::from_grids(packed.size, &packed.grids, &packed.table);
        self.regions.clear();
        self.tallies = Tallies::from_words(&packed.tallies);
        self.events = EventRecord::default();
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
        self.events = EventRecord::default();
    }

    fn edit(&mut self, runs: &Runs<'_, Cell>) {
        self.tallies.edited = self.tallies.edited.wrapping_add(self.field.apply(runs));
    }

    fn pour(&mut self, _: Clock, pour: Infallible) {
        match pour {}
    }

    fn step(&mut self, first: Clock, steps: u32) {
        self.tallies
            .run(first, steps, |clock| self.field.step_noting(clock.seed, clock.steps, Some(&self.events)));
    }

    fn is_settled(&self, clock: Clock) -> bool {
        self.tallies.is_settled(clock)
    }

    fn report(&mut self, clock: Clock) -> MaterialReport {
        let regions = self.regions.iter().map(|&area| self.field.counts(area)).collect();
        self.tallies.report(clock, regions)
    }

    fn usage(&self) -> Usage {
        usage_of(self.field.size(), 0)
    }

    fn events(&self) -> Vec<u32> {
        self.events.to_vec()
    }

    fn duplicate(&self) -> Box<dyn CpuKernel<Materials>> {
        Box::new(self.clone())
    }
}
