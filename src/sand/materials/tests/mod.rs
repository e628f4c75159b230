//! Tests that hold the materials to their promises, and the GPU to the scalar rule.

mod behaviour;
mod exactness;
mod gallery;
mod histories;
mod look;

use super::draws::QUIET_STEPS;
use super::{Cell, GpuMaterials, MaterialEdit, MaterialField, MaterialKernels};
use crate::gpu::Gpu;
use crate::gpu::tuning::{StepKernel, Tuning};
use crate::sand::Area;

/// One engine for each kernel and storage that works here, a serial one first.
fn gpu_engines(gpu: &Gpu) -> Vec<(String, GpuMaterials)> {
    let mut tunings = Tuning::all_that_work_on(&gpu.device);
    tunings.retain(|tuning| matches!(tuning.kernel, StepKernel::Serial | StepKernel::Wide));
    let engine = |tuning| {
        let engine = GpuMaterials::start(
            &MaterialKernels::new(gpu.with_tuning(tuning)),
            &MaterialField::new(1, 1).unwrap(),
            0,
        );
        gpu.check().unwrap();
        (format!("{tuning:?}"), engine.unwrap())
    };
    tunings.into_iter().map(engine).collect()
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

/// Runs the scalar rule until the field has settled, and returns the number of steps that were needed.
fn settle(field: &mut MaterialField, limit: u32) -> u32 {
    let mut busy_until = 0;
    for step in 0..limit {
        if field.step(1, step) {
            busy_until = step + 1;
        } else if step + 1 - busy_until >= QUIET_STEPS {
            return busy_until;
        }
    }
    panic!("the field was still busy after {limit} steps");
}
