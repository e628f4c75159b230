//! The scalar rule as an [`Engine`]: the GPU's twin, and its stand-in where there is no adapter.

use super::engine::{Counts, Engine, Pour, Report};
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
        area.points().for_each(|(x, y)| counts[self.field.get(x, y) as usize] += 1);
        let [empty, oasis, _, mud] = counts;
        Counts { oasis, mud, empty }
    }
}

impl Engine for ReferenceSand {
    fn load(&mut self, field: &Field, regions: &[Area], seed: u32) -> Result<()> {
        *self = Self { regions: regions.to_vec(), ..Self::new(field.clone(), self.schedule, seed) };
        Ok(())
    }

    fn restart(&mut self, seed: u32) {
        let poured_by_column = vec![0; self.field.width() as usize];
        self.seed = seed;
        self.state = Report { settled: self.state.settled, poured_by_column, ..Report::default() };
        self.report = None;
    }

    fn edit(&mut self, edit: Edit) {
        for (x, y) in edit.area.clipped(self.field.width(), self.field.height()).points() {
            let before = self.field.get(x, y);
            if edit.replaces >> before as u32 & 1 == 1
                && before != edit.pixel
                && edit.stroke.is_none_or(|stroke| stroke.covers(x, y))
            {
                self.field.set(x, y, edit.pixel);
                self.state.settled = false;
            }
        }
    }

    fn pour(&mut self, pour: Pour) {
        let state = &mut self.state;
        let before = state.poured;
        for [x, y] in pour.places {
            if state.poured < pour.limit && self.field.get(x, y) == Pixel::Empty {
                self.field.set(x, y, pour.pixel);
                state.poured += 1;
                state.poured_by_column[x as usize] += 1;
            }
        }
        if state.poured > before {
            state.blocked_pours = 0;
            state.busy_until = state.steps.wrapping_add(1);
            state.settled = false;
        } else if before < pour.limit {
            state.blocked_pours += 1;
        }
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

    fn read_field(&mut self) -> Result<Field> {
        Ok(self.field.clone())
    }
}
