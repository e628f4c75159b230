//! The scalar rule as an [`Engine`]: the oracle that the fast engines are tested against.

use super::engine::{Counts, Engine, Pour, Report, check_region_count, sealed::Sealed};
use super::field::{Area, Field, Pixel};
use super::{Edit, Schedule};
use crate::base::error::Result;

pub(crate) struct ReferenceSand {
    field: Field,
    schedule: Schedule,
    regions: Vec<Area>,
    seed: u32,
    /// Always current, but for `regions`, which is counted when a report is asked for.
    state: Report,
    report: Option<Report>,
}

impl ReferenceSand {
    pub fn new(field: Field, schedule: Schedule, seed: u32) -> Self {
        let state = Report::default();
        let mut sand = Self { field, schedule, regions: Vec::new(), seed, state, report: None };
        sand.restart(seed);
        sand
    }

    fn counts(&self, area: Area) -> Counts {
        let mut counts = [0; 4];
        area.clipped(self.field.width(), self.field.height())
            .points()
            .for_each(|(x, y)| counts[self.field.get(x, y) as usize] += 1);
        let [empty, oasis, _, mud] = counts;
        Counts { oasis, mud, empty }
    }
}

impl Sealed for ReferenceSand {}

impl Engine for ReferenceSand {
    fn load(&mut self, field: &Field, regions: &[Area], seed: u32) -> Result<()> {
        *self = Self::new(field.clone(), self.schedule, seed);
        self.watch(regions)
    }

    fn size(&self) -> [u32; 2] {
        [self.field.width(), self.field.height()]
    }

    fn watch(&mut self, regions: &[Area]) -> Result<()> {
        check_region_count(regions, self.size())?;
        (self.regions, self.report) = (regions.to_vec(), None);
        Ok(())
    }

    fn restart(&mut self, seed: u32) {
        self.state.restart(self.field.width());
        (self.seed, self.report) = (seed, None);
    }

    fn edit(&mut self, edit: Edit) {
        for piece in edit.pieces() {
            for (x, y) in piece.area.clipped(self.field.width(), self.field.height()).points() {
                let before = self.field.get(x, y);
                if piece.replaces >> before as u32 & 1 == 1
                    && before != piece.pixel
                    && piece.stroke.is_none_or(|stroke| stroke.covers(x, y))
                {
                    self.field.set(x, y, piece.pixel);
                    self.state.settled = false;
                }
            }
        }
    }

    fn pour(&mut self, pour: Pour) {
        self.state.record_pour(pour, |[x, y]| {
            let is_empty = self.field.get(x, y) == Pixel::Empty;
            if is_empty {
                self.field.set(x, y, pour.pixel);
            }
            is_empty
        });
    }

    fn step(&mut self, steps: u32) {
        let state = &mut self.state;
        let end = state.steps.wrapping_add(steps);
        while state.steps != end && !state.settled {
            state.settled = !self.field.step_by(self.schedule, self.seed, state.steps);
            state.steps = state.steps.wrapping_add(1);
            if !state.settled {
                state.busy_until = state.steps;
            }
        }
        state.steps = end;
    }

    fn flush(&mut self) -> Result<()> {
        self.wait().map(drop)
    }

    fn wait(&mut self) -> Result<&Report> {
        let regions = self.regions.iter().map(|&area| self.counts(area)).collect();
        Ok(self.report.insert(Report { regions, ..self.state.clone() }))
    }

    fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    fn is_settled(&self) -> bool {
        self.state.settled
    }

    fn read_field(&mut self) -> Result<Field> {
        Ok(self.field.clone())
    }
}
