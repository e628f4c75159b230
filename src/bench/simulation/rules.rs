//! What the commands need to know of each rule, beyond what its engines tell.

use crate::sand::materials::files::AnyField;
use crate::sand::materials::{CpuMaterials, Material, MaterialEdit, MaterialField, Materials};
use crate::sand::{
    Area, CpuEngine, CpuSand, Edit, Engine, Field, GpuRule, Pixel, Pour, Sand, Schedule, Stroke,
};

pub(crate) trait CommandRule: GpuRule {
    /// The plain rule, on one thread.
    fn reference(field: &Self::Field, schedule: Schedule, seed: u32) -> CpuEngine<Self>;

    fn on_cpu(field: &Self::Field, seed: u32) -> CpuEngine<Self>;

    fn any_field(field: Self::Field) -> AnyField;

    /// Pours, erases `hole` and draws `stroke`. `turn` counts the calls, and chooses what is drawn.
    fn disturb(engine: &mut dyn Engine<Self>, turn: u32, stroke: Stroke, hole: Area);
}

impl CommandRule for Sand {
    fn reference(field: &Field, schedule: Schedule, seed: u32) -> CpuSand {
        CpuSand::reference(field, schedule, seed)
    }

    fn on_cpu(field: &Field, seed: u32) -> CpuSand {
        CpuSand::new(field, seed)
    }

    fn any_field(field: Field) -> AnyField {
        AnyField::Sand(field)
    }

    fn disturb(engine: &mut dyn Engine, turn: u32, stroke: Stroke, hole: Area) {
        let [width, height] = engine.size();
        let places = [[hole.left, height - 1], [hole.left + 1, height - 2], [width - 1, height - 1]];
        engine.pour(Pour { places, pixel: Pixel::Oasis, limit: 20 });
        engine.edit(Edit::erase(hole));
        engine.edit(Edit::brush(stroke, Pixel::ALL[turn as usize % 4]));
    }
}

impl CommandRule for Materials {
    fn reference(field: &MaterialField, _: Schedule, seed: u32) -> CpuMaterials {
        CpuMaterials::reference(field, seed)
    }

    fn on_cpu(field: &MaterialField, seed: u32) -> CpuMaterials {
        CpuMaterials::new(field, seed)
    }

    fn any_field(field: MaterialField) -> AnyField {
        AnyField::Materials(field)
    }

    fn disturb(engine: &mut dyn Engine<Self>, turn: u32, stroke: Stroke, hole: Area) {
        let brushes = [Material::Water, Material::Fire, Material::Wall, Material::Sand];
        engine.edit(MaterialEdit::erase(hole));
        engine.edit(MaterialEdit::brush(stroke, brushes[turn as usize % brushes.len()]));
    }
}
