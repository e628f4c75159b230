//! One interface to every engine that `bench` and `doctor` run.

mod kernel;
mod materials;
mod run;
mod sand;

pub(crate) use self::kernel::Kernel;
pub(super) use self::run::Run;
use crate::base::error::Result;
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{MaterialField, MaterialScene};
use crate::sand::{Area, BatchCost, Field, Scene, Stroke};

const WARM_UP_STEPS: u32 = 8;
/// Steps between the pours and edits of a task that has them.
const EDIT_PERIOD: u32 = 5;

/// A scene, and how far to run it.
#[derive(Clone)]
pub(super) struct Task {
    pub name: String,
    pub field: AnyField,
    pub seed: u32,
    pub steps: u32,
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

/// An engine that has a task's field loaded.
pub(super) trait Simulation {
    /// Pours, erases `hole` and draws `stroke`. `turn` counts the calls, and chooses what is drawn.
    fn edit(&mut self, turn: u32, stroke: Stroke, hole: Area);

    fn step(&mut self, steps: u32);

    fn wait(&mut self) -> Result<()>;

    /// The field, and the report as text.
    fn read(&mut self) -> Result<(AnyField, String)>;

    fn counters(&self) -> Counters;

    /// What a batch of `steps` dispatches, if the engine can tell.
    fn batch_cost(&self, _steps: u32) -> Option<BatchCost> {
        None
    }
}

/// A tile is the engine's unit of sleep: 32 x 32 pixels of sand, or 32 x 1 of materials.
#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    /// The number of steps up to the last one that changed a pixel.
    pub busy_steps: u32,
    /// Awake tiles, summed over the steps so far. It wraps around.
    pub tiles_run: u32,
    pub tiles: u32,
    /// What one read and one write of a tile move.
    pub bytes_per_tile: u32,
    pub state_bytes: u64,
}

impl Task {
    pub fn size(&self) -> [u32; 2] {
        self.field.size()
    }

    pub fn pixel_steps(&self) -> f64 {
        self.size().map(f64::from).iter().product::<f64>() * f64::from(self.steps)
    }

    /// The steps of each batch of a run.
    pub fn batches(&self, batch: u32) -> impl Iterator<Item = std::ops::Range<u32>> {
        (0..self.steps).step_by(batch as usize).map(move |first| first..self.steps.min(first + batch))
    }

    /// Runs one batch and waits for it. Any edits fall on the same steps whatever the batches are, at
    /// places that move across the field and its tile borders.
    pub fn run_batch(&self, simulation: &mut dyn Simulation, steps: std::ops::Range<u32>) -> Result<()> {
        let ([width, height], mut step) = (self.size(), steps.start);
        while step < steps.end {
            let turn = step / EDIT_PERIOD;
            if self.has_edits && step.is_multiple_of(EDIT_PERIOD) {
                let (x, y) = ((31 + 47 * turn) % width, (30 + 17 * turn) % height);
                let stroke =
                    Stroke { from: [x as i32, y as i32], to: [y as i32, x as i32], radius: turn % 4 };
                simulation.edit(turn, stroke, Area::new(x, y / 2, 34, 3));
            }
            let end = if self.has_edits { steps.end.min((turn + 1) * EDIT_PERIOD) } else { steps.end };
            simulation.step(end - std::mem::replace(&mut step, end));
        }
        simulation.wait()
    }

    /// The regions whose pixels the engine is to count.
    fn regions(&self) -> Vec<Area> {
        let [width, height] = self.size();
        let regions = [Area::new(0, 0, width, height), Area::new(width / 3, height / 5, 35, 33)];
        regions.into_iter().filter(|_| self.has_edits).collect()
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
