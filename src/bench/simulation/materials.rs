//! The engines for materials as a [`Simulation`].

use super::{Counters, Simulation, Task};
use crate::base::error::Result;
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{Material, MaterialEdit, MaterialEngine, MaterialField};
use crate::sand::{Area, Stroke};

/// The engine's words hold 32 pixels of 12 bits.
const WORD_PIXELS: u32 = 32;
const WORD_BYTES: u32 = 48;
const BRUSHES: [Material; 4] = [Material::Water, Material::Fire, Material::Wall, Material::Sand];

struct MaterialSimulation<E> {
    engine: E,
    words: u32,
    usage: fn(&E) -> (u64, u64),
}

/// Runs `engine` for a moment on whatever it holds, and then loads `field`. `usage` gives the awake
/// words so far, and the bytes of state.
pub(super) fn start<E: MaterialEngine + 'static>(
    mut engine: E,
    usage: fn(&E) -> (u64, u64),
    field: &MaterialField,
    task: &Task,
) -> Result<Box<dyn Simulation>> {
    engine.step(super::WARM_UP_STEPS);
    engine.wait()?;
    engine.load(field, &task.regions(), task.seed)?;
    engine.wait()?;
    Ok(Box::new(MaterialSimulation {
        engine,
        words: field.width().div_ceil(WORD_PIXELS) * field.height(),
        usage,
    }))
}

impl<E: MaterialEngine> Simulation for MaterialSimulation<E> {
    fn edit(&mut self, turn: u32, stroke: Stroke, hole: Area) {
        self.engine.edit(MaterialEdit::erase(hole));
        self.engine.edit(MaterialEdit::brush(stroke, BRUSHES[turn as usize % BRUSHES.len()]));
    }

    fn step(&mut self, steps: u32) {
        self.engine.step(steps);
    }

    fn wait(&mut self) -> Result<()> {
        self.engine.wait().map(drop)
    }

    fn read(&mut self) -> Result<(AnyField, String)> {
        Ok((AnyField::Materials(self.engine.read_field()?), format!("{:?}", self.engine.report())))
    }

    fn counters(&self) -> Counters {
        let (words_run, state_bytes) = (self.usage)(&self.engine);
        Counters {
            busy_steps: self.engine.report().map_or(0, |report| report.busy_until),
            tiles_run: words_run as u32,
            tiles: self.words,
            bytes_per_tile: 2 * WORD_BYTES,
            state_bytes,
        }
    }
}
