//! Tests that hold the materials to their promises, and every engine to the plain rule.

mod drawings;
mod events;
mod exactness;
mod experiments;
mod forces;
mod gallery;
mod histories;
mod lab;
mod laws;
mod look;
mod packs;
mod tables;
mod talents;
mod toys;

use std::sync::Arc;

use super::{Cell, CpuMaterials, GpuMaterials, MaterialEdit, MaterialField, MaterialKernels, Materials};
use crate::gpu::Gpu;
use crate::sand::tests::histories::Engines;
use crate::sand::{Area, Engine, instruction_sets};

fn kernels(gpu: &Gpu) -> Arc<MaterialKernels> {
    MaterialKernels::new(gpu.with_tuning(gpu.tuning()))
}

/// The plain rule, then the CPU engine with each instruction set, and last the shader.
fn engines(gpu: &Gpu) -> Engines<Materials> {
    let blank = MaterialField::new(1, 1).unwrap();
    let mut engines: Engines<Materials> =
        vec![("the plain rule".to_owned(), Box::new(CpuMaterials::reference(&blank, 0)))];
    for (index, name) in instruction_sets().into_iter().enumerate() {
        let mut engine = CpuMaterials::with_instruction_set(name, &blank, 0);
        engine.set_threads(3 - index % 3);
        engines.push((name.to_owned(), Box::new(engine)));
    }
    let shader = GpuMaterials::start(&kernels(gpu), &blank, 0);
    gpu.check().unwrap();
    engines.push(("the shader".to_owned(), Box::new(shader.unwrap())));
    engines
}

/// Each block is `[left, bottom, width, height]`, and later ones cover earlier ones.
pub(crate) fn field_with<C: Into<Cell> + Copy>(
    width: u32,
    height: u32,
    blocks: &[([u32; 4], C)],
) -> MaterialField {
    let mut field = MaterialField::new(width, height).unwrap();
    for &([left, bottom, width, height], cell) in blocks {
        let cell = cell.into();
        field.edit(&MaterialEdit::pattern(Area::new(left, bottom, width, height), move |_, _| Some(cell)));
    }
    field
}

/// The field after so many steps of the CPU engine, and how many of them were needed if it has settled.
fn after(field: &MaterialField, seed: u32, steps: u32) -> (MaterialField, Option<u32>) {
    let mut engine = CpuMaterials::new(field, seed);
    engine.set_threads(1);
    Engine::step(&mut engine, steps);
    let report = Engine::wait(&mut engine).unwrap();
    let needed = report.settled.then_some(report.busy_until);
    (Engine::read_field(&mut engine).unwrap(), needed)
}
