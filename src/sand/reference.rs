//! The scalar rule as an engine: the oracle that the fast ones are tested against.

use super::bit_planes::pack_rows;
use super::engine::{Clock, CpuEngine, CpuKernel, Packed, Rule, Runs, Sand, Usage};
use super::field::{Area, Field, Pixel};
use super::report::{Counts, Pour, Report, usage_of};
use super::rule::Schedule;

#[derive(Clone)]
struct ScalarSand {
    field: Field,
    schedule: Schedule,
    regions: Vec<Area>,
    /// Always current, but for its steps and its regions.
    state: Report,
}

impl CpuEngine<Sand> {
    /// One thread, one grain at a time, and nothing sleeps.
    pub(crate) fn reference(field: &Field, schedule: Schedule, seed: u32) -> Self {
        let blank = Field::filled(0, 0, Pixel::Empty);
        let kernel = ScalarSand { field: blank, schedule, regions: Vec::new(), state: Report::default() };
        Self::with_kernel(kernel, field, seed)
    }
}

impl ScalarSand {
    fn counts(&self, area: Area) -> Counts {
        let mut counts = [0; 4];
        for (x, y) in area.points() {
            counts[self.field.get(x, y) as usize] += 1;
        }
        let [empty, oasis, _, mud] = counts;
        Counts { oasis, mud, empty }
    }
}

impl CpuKernel<Sand> for ScalarSand {
    fn name(&self) -> &'static str {
        "scalar"
    }

    fn load(&mut self, packed: &Packed) {
        self.field = Sand::unpack(packed);
        self.state = Report::of_tallies(&packed.tallies);
        self.regions.clear();
    }

    fn export(&mut self, area: Area) -> Vec<Vec<u32>> {
        vec![pack_rows(&self.field, area)]
    }

    fn tallies(&self) -> Vec<u32> {
        self.state.tallies()
    }

    fn watch(&mut self, regions: Vec<Area>) {
        self.regions = regions;
    }

    fn restart(&mut self) {
        self.state.restart();
    }

    fn edit(&mut self, runs: &Runs<'_, Pixel>) {
        self.state.record_edit(self.field.apply(runs));
    }

    fn pour(&mut self, clock: Clock, pour: Pour) {
        self.state.record_pour(pour, clock.steps, |[x, y]| {
            let is_empty = self.field.get(x, y) == Pixel::Empty;
            if is_empty {
                self.field.set(x, y, pour.pixel);
            }
            is_empty
        });
    }

    fn step(&mut self, clock: Clock, steps: u32) {
        for step in (0..steps).map(|index| clock.after(index).steps) {
            self.state.settled = !self.field.step_by(self.schedule, clock.seed, step);
            if self.state.settled {
                break;
            }
            self.state.busy_until = step.wrapping_add(1);
        }
    }

    fn is_settled(&self, _: Clock) -> bool {
        self.state.settled
    }

    fn report(&mut self, clock: Clock) -> Report {
        let regions = self.regions.iter().map(|&area| self.counts(area)).collect();
        Report { steps: clock.steps, regions, ..self.state.clone() }
    }

    fn usage(&self) -> Usage {
        usage_of(self.field.size(), 0, 0)
    }

    fn duplicate(&self) -> Box<dyn CpuKernel<Sand>> {
        Box::new(self.clone())
    }
}
