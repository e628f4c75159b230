//! The two-bit engines as a [`Simulation`].

use super::{Counters, Simulation, Task};
use crate::base::error::Result;
use crate::sand::materials::files::AnyField;
use crate::sand::{
    Area, BatchCost, CpuSand, Edit, Engine, Field, GpuSand, Pixel, Pour, ReferenceSand, Stroke, TILE,
};

/// What the sand engines can tell beyond the [`Engine`] trait.
pub(super) trait Inspected: Engine {
    /// Awake tiles so far, all tiles, and bytes of state.
    fn usage(&self) -> (u32, Option<u32>, u64) {
        (0, None, 0)
    }

    fn batch_cost(&self, _steps: u32) -> Option<BatchCost> {
        None
    }
}

impl Inspected for ReferenceSand {}

impl Inspected for CpuSand {
    fn usage(&self) -> (u32, Option<u32>, u64) {
        (self.tiles_run() as u32, None, self.state_bytes())
    }
}

impl Inspected for GpuSand {
    fn usage(&self) -> (u32, Option<u32>, u64) {
        let shape = self.buffers().shape;
        (self.activity().tiles_run, Some(shape.tiles_across() * shape.bands), self.buffers().state_bytes())
    }

    fn batch_cost(&self, steps: u32) -> Option<BatchCost> {
        Some(Self::batch_cost(self, steps))
    }
}

struct SandSimulation<E> {
    engine: E,
    size: [u32; 2],
}

/// Runs `engine` for a moment on whatever it holds, and then loads `field`.
pub(super) fn start(
    mut engine: impl Inspected + 'static,
    field: &Field,
    task: &Task,
) -> Result<Box<dyn Simulation>> {
    engine.step(super::WARM_UP_STEPS);
    engine.wait()?;
    engine.load(field, &task.regions(), task.seed)?;
    engine.wait()?;
    Ok(Box::new(SandSimulation { engine, size: task.size() }))
}

impl<E: Inspected> Simulation for SandSimulation<E> {
    fn edit(&mut self, turn: u32, stroke: Stroke, hole: Area) {
        let [width, height] = self.size;
        let places = [[hole.left, height - 1], [hole.left + 1, height - 2], [width - 1, height - 1]];
        self.engine.pour(Pour { places, pixel: Pixel::Oasis, limit: 20 });
        self.engine.edit(Edit::erase(hole));
        self.engine.edit(Edit::brush(stroke, Pixel::ALL[turn as usize % 4]));
    }

    fn step(&mut self, steps: u32) {
        self.engine.step(steps);
    }

    fn wait(&mut self) -> Result<()> {
        self.engine.wait().map(drop)
    }

    fn read(&mut self) -> Result<(AnyField, String)> {
        Ok((AnyField::Sand(self.engine.read_field()?), format!("{:?}", self.engine.report())))
    }

    fn counters(&self) -> Counters {
        let (tiles_run, tiles, state_bytes) = self.engine.usage();
        Counters {
            busy_steps: self.engine.report().map_or(0, |report| report.busy_until),
            tiles_run,
            tiles: tiles.unwrap_or(self.size.iter().map(|side| side.div_ceil(TILE)).product()),
            bytes_per_tile: 2 * TILE * TILE / 4,
            state_bytes,
        }
    }

    fn batch_cost(&self, steps: u32) -> Option<BatchCost> {
        self.engine.batch_cost(steps)
    }
}
