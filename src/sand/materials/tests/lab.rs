//! A field that is run for seconds of play at ×1, on the CPU engine.

use crate::sand::materials::{Cell, CpuMaterials, MaterialEdit, MaterialField};
use crate::sand::{Area, Engine};

pub(super) struct Lab {
    engine: CpuMaterials,
    /// As of the last run.
    pub field: MaterialField,
}

impl Lab {
    pub fn new(field: MaterialField, seed: u32) -> Self {
        let mut engine = CpuMaterials::new(&field, seed);
        engine.set_threads(1);
        Self { engine, field }
    }

    pub fn run(&mut self, seconds: f32) {
        self.engine.step((seconds * 120.0).round() as u32);
        self.field = self.engine.read_field().unwrap();
    }

    pub fn paint(&mut self, area: Area, cell: Cell) {
        self.engine.apply(&MaterialEdit::pattern(area, |_, _| Some(cell)));
    }

    pub fn is_settled(&self) -> bool {
        self.engine.is_settled()
    }
}
