//! One try at a puzzle. It is judged on a fixed beat, so the same drawing always gives the same run.

use std::collections::HashSet;

use super::drawing::Layer;
use super::goal::Standing;
use super::puzzle::Puzzle;
use crate::base::error::Result;
use crate::games::bingo::rules::Line;
use crate::sand::materials::{CpuMaterials, Material, MaterialField};
use crate::sand::{Area, Engine};

pub(crate) const STEPS_PER_SECOND: u32 = 120;
const SEED: u32 = 0;
const STEPS_PER_CHECK: u32 = 12;
/// Goals must be met together for this long, so that a passing wave fills nothing.
const HOLD_STEPS: u32 = STEPS_PER_SECOND / 2;
/// A run is over once nothing has moved, changed or warmed for this long, and no spark has gone anywhere new.
const STILL_STEPS: u32 = 2 * STEPS_PER_SECOND;
/// Less warming or cooling than this is no change.
const NOTICED_CELSIUS: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Won,
    /// The guard with this index among the goals has failed.
    Broken(usize),
    /// Too little of it is left, or could ever be made.
    TooLittle(Material),
    Still,
    OutOfTime,
}

pub(crate) struct Run {
    puzzle: Puzzle,
    engine: CpuMaterials,
    /// As of the last check.
    field: MaterialField,
    standings: Vec<Standing>,
    /// The field when it last changed, and the step of that.
    stirred: MaterialField,
    stirred_at: u32,
    /// The pixels at which a spark has been seen.
    sparked: HashSet<(u32, u32)>,
    met_since: Option<u32>,
    /// The goals have been met for long enough. With a guard, they must still be met at the end.
    is_reached: bool,
    ending: Option<Ending>,
}

impl Run {
    pub fn new(puzzle: &Puzzle, layer: &Layer) -> Self {
        let field = layer.on(&puzzle.scene);
        let mut engine = CpuMaterials::new(&field, SEED);
        // The field is too small for a second thread to pay.
        engine.set_threads(1);
        Self {
            puzzle: puzzle.clone(),
            engine,
            standings: puzzle.goals.iter().map(|goal| goal.standing(&puzzle.scene, &field)).collect(),
            stirred: field.clone(),
            field,
            stirred_at: 0,
            sparked: HashSet::new(),
            met_since: None,
            is_reached: false,
            ending: None,
        }
    }

    /// Runs up to so many steps, and none after the end.
    pub fn advance(&mut self, mut steps: u32) -> Result<()> {
        while steps > 0 && self.ending.is_none() {
            let batch = steps.min(STEPS_PER_CHECK - self.steps() % STEPS_PER_CHECK);
            self.engine.step(batch);
            steps -= batch;
            if self.steps().is_multiple_of(STEPS_PER_CHECK) {
                self.field = self.engine.read_field()?;
                self.ending = self.judge();
            }
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<Ending> {
        loop {
            match self.ending {
                Some(ending) => return Ok(ending),
                None => self.advance(STEPS_PER_CHECK)?,
            }
        }
    }

    fn judge(&mut self) -> Option<Ending> {
        let (now, Puzzle { goals, scene, seconds, .. }) = (self.steps(), &self.puzzle);
        self.standings = goals.iter().map(|goal| goal.standing(scene, &self.field)).collect();
        let unmet = || (0..goals.len()).filter(|&index| !self.standings[index].is_met);
        if let Some(broken) = unmet().find(|&index| goals[index].kind.is_guard()) {
            return Some(Ending::Broken(broken));
        }
        self.met_since = unmet().next().is_none().then(|| self.met_since.unwrap_or(now));
        self.is_reached = self.met_since.is_some_and(|since| now - since >= HOLD_STEPS);
        let sparked_before = self.sparked.len();
        self.sparked
            .extend(Area::whole(self.field.size()).points().filter(|&(x, y)| self.field.is_sparked(x, y)));
        if self.sparked.len() > sparked_before || differs(&self.stirred, &self.field) {
            self.stirred = self.field.clone();
            self.stirred_at = now;
        }
        let is_still = self.engine.is_settled() || now - self.stirred_at >= STILL_STEPS;
        let is_over = is_still || now >= seconds * STEPS_PER_SECOND;
        if self.met_since.is_some() {
            let is_guarded = goals.iter().any(|goal| goal.kind.is_guard());
            return (is_over || self.is_reached && !is_guarded).then_some(Ending::Won);
        }
        let scarce = goals.iter().filter(|goal| goal.pixels_needed() > 0).find(|goal| {
            self.field.most_possible(goal.material).is_some_and(|most| most < goal.pixels_needed())
        });
        let stopped = is_over.then_some(if is_still { Ending::Still } else { Ending::OutOfTime });
        scarce.map(|goal| Ending::TooLittle(goal.material)).or(stopped)
    }

    pub fn steps(&self) -> u32 {
        self.engine.steps()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Whether the goals only have to stay as they are.
    pub fn is_reached(&self) -> bool {
        self.is_reached
    }

    /// One for each goal.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// The lines of the goals' materials, each once.
    pub fn lines(&self) -> Vec<&Line> {
        let mut lines = Vec::new();
        for line in self.standings.iter().flat_map(|standing| &standing.lines) {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        lines
    }

    pub fn points(&self) -> u32 {
        self.lines().into_iter().map(Line::points).sum()
    }

    /// As of the last check, which is at most a tenth of a second ago.
    pub fn field(&self) -> &MaterialField {
        &self.field
    }

    /// For drawing it.
    pub fn engine(&mut self) -> &mut CpuMaterials {
        &mut self.engine
    }
}

fn differs(before: &MaterialField, after: &MaterialField) -> bool {
    Area::whole(after.size()).points().any(|(x, y)| {
        before.get(x, y) != after.get(x, y)
            || before.is_powered(x, y) != after.is_powered(x, y)
            || (before.temperature(x, y) - after.temperature(x, y)).abs() >= NOTICED_CELSIUS
    })
}
