//! The tasks that `bench` and `doctor` give to every engine.

mod kernel;
mod rules;
mod run;

use std::ops::Range;

pub(crate) use self::kernel::Kernel;
pub(crate) use self::rules::CommandRule;
pub(super) use self::run::Run;
use crate::base::error::Result;
use crate::platform::tasks;
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{MaterialField, MaterialScene};
use crate::sand::{Area, BatchCost, CountedWork, Engine, Field, Scene, Stroke, Usage};

const WARM_UP_STEPS: u32 = 8;
/// A load wakes every tile, and those of materials take longest to fall asleep again.
const LEAD_IN_STEPS: u32 = 12;
/// Steps between the pours and edits of a task that has them.
const EDIT_PERIOD: u32 = 5;

/// A scene, and how far to run it.
#[derive(Clone)]
pub(super) struct Task {
    pub name: String,
    pub field: AnyField,
    pub seed: u32,
    pub steps: u32,
    /// Steps that an engine runs as part of loading, before those.
    pub lead_in: u32,
    /// Whether it also pours, draws and erases, and checks the engine's report.
    pub has_edits: bool,
}

/// Everything that must be the same on every engine after a run.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct State {
    pub field: AnyField,
    /// The engine's report as text, if the task has edits.
    pub report: Option<String>,
}

/// An engine of either rule that has a task's field loaded.
pub(super) trait Simulation {
    /// Runs one batch and waits for it. Any edits fall on the same steps whatever the batches are, at
    /// places that move across the field and its tile borders.
    fn run_batch(&mut self, task: &Task, steps: Range<u32>) -> Result<()>;

    fn read(&mut self, task: &Task) -> Result<State>;

    fn counters(&self) -> Counters;

    /// What a batch of `steps` dispatches, if the engine can tell.
    fn batch_cost(&self, steps: u32) -> Option<BatchCost>;
}

#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    /// The number of steps up to the last one that changed a pixel.
    pub busy_steps: u32,
    pub usage: Usage,
    pub counted: Option<CountedWork>,
}

impl<R: CommandRule> Simulation for Box<dyn Engine<R>> {
    fn run_batch(&mut self, task: &Task, steps: Range<u32>) -> Result<()> {
        let ([width, height], mut step) = (task.size(), steps.start);
        while step < steps.end {
            let turn = step / EDIT_PERIOD;
            if task.has_edits && step.is_multiple_of(EDIT_PERIOD) {
                let (x, y) = ((31 + 47 * turn) % width, (30 + 17 * turn) % height);
                let stroke =
                    Stroke { from: [x as i32, y as i32], to: [y as i32, x as i32], radius: turn % 4 };
                R::disturb(&mut **self, turn, stroke, Area::new(x, y / 2, 34, 3));
            }
            let end = if task.has_edits { steps.end.min((turn + 1) * EDIT_PERIOD) } else { steps.end };
            self.step(end - step);
            step = end;
        }
        self.wait().map(drop)
    }

    fn read(&mut self, task: &Task) -> Result<State> {
        let field = R::any_field(self.read_field()?);
        Ok(State { field, report: task.has_edits.then(|| format!("{:?}", self.report())) })
    }

    fn counters(&self) -> Counters {
        Counters {
            busy_steps: self.progress().map_or(0, |progress| progress.busy_until),
            usage: self.usage(),
            counted: self.counted_work(),
        }
    }

    fn batch_cost(&self, steps: u32) -> Option<BatchCost> {
        Engine::batch_cost(&**self, steps)
    }
}

impl Task {
    pub fn size(&self) -> [u32; 2] {
        self.field.size()
    }

    pub fn pixel_steps(&self) -> f64 {
        self.size().map(f64::from).iter().product::<f64>() * f64::from(self.steps)
    }

    /// The steps of each batch of a run.
    pub fn batches(&self, batch: u32) -> impl Iterator<Item = Range<u32>> {
        (0..self.steps).step_by(batch as usize).map(move |first| first..self.steps.min(first + batch))
    }

    /// Runs `engine` for a moment on whatever it holds, and then loads `field`.
    fn start<R: CommandRule>(
        &self,
        mut engine: impl Engine<R> + 'static,
        field: &R::Field,
    ) -> Result<Box<dyn Simulation>> {
        engine.step(WARM_UP_STEPS);
        engine.wait()?;
        engine.load(field, &self.regions(), self.seed)?;
        engine.step(self.lead_in);
        engine.wait()?;
        Ok(Box::new(Box::new(engine) as Box<dyn Engine<R>>))
    }

    /// The regions whose pixels the engine is to count.
    fn regions(&self) -> Vec<Area> {
        let [width, height] = self.size();
        let regions = [Area::new(0, 0, width, height), Area::new(width / 3, height / 5, 35, 33)];
        regions.into_iter().filter(|_| self.has_edits).collect()
    }

    /// The same task, begun so many steps later. The CPU engine runs all but the last few of them, once.
    pub fn skipping(mut self, steps: u32) -> Result<Self> {
        let lead_in = steps.min(LEAD_IN_STEPS);
        if steps > lead_in {
            let early = Self { steps: steps - lead_in, ..self.clone() };
            let kernel = Kernel::Cpu { threads: tasks::cores(), instruction_set: None };
            self.field = Run::of(&kernel, &early, early.steps)?.state.field;
        }
        Ok(Self { lead_in, ..self })
    }

    /// The same task on the middle `width` columns alone.
    pub fn middle_strip(&self, width: u32) -> Result<Self> {
        let [whole_width, height] = self.size();
        let (width, left) = (width.min(whole_width), whole_width.saturating_sub(width) / 2);
        let field = match &self.field {
            AnyField::Sand(whole) => {
                let mut strip = Field::new(width, height)?;
                Area::new(0, 0, width, height)
                    .points()
                    .for_each(|(x, y)| strip.set(x, y, whole.get(left + x, y)));
                AnyField::Sand(strip)
            }
            AnyField::Materials(whole) => {
                AnyField::Materials(MaterialField::from_fn(width, height, |x, y| whole.get(left + x, y))?)
            }
        };
        Ok(Self { name: self.name.clone(), field, ..*self })
    }

    /// The same task on a field that is busy everywhere.
    pub fn busy_field(&self) -> Result<Self> {
        let [width, height] = self.size();
        let field = match self.field {
            AnyField::Sand(_) => {
                AnyField::Sand(format!("churn:{width}x{height}").parse::<Scene>()?.build(self.seed)?)
            }
            AnyField::Materials(_) => AnyField::Materials(
                format!("cauldron:{width}x{height}").parse::<MaterialScene>()?.build(self.seed)?,
            ),
        };
        Ok(Self { name: self.name.clone(), field, ..*self })
    }
}
