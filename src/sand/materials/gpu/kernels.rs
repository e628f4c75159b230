//! The compute pipelines of the materials engine, compiled once for a device.

use std::sync::Arc;

use crate::gpu::shaders::materials as shaders;
use crate::gpu::tuning::{StepKernel, Storage};
use crate::gpu::{self, Context};
use crate::sand::engine::Recorder;
use crate::sand::materials::planes::Layout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Step,
    Edit,
    Wake,
    Count,
}

pub(crate) struct MaterialKernels {
    pub context: Context,
    /// The serial kernel runs the steps, and not the wide one.
    pub is_serial: bool,
    pub storage: Storage,
    pub(super) bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    edit_layout: wgpu::PipelineLayout,
}

impl AsRef<Context> for MaterialKernels {
    fn as_ref(&self) -> &Context {
        &self.context
    }
}

impl MaterialKernels {
    /// All the sand's kernels for hardware stand for the wide one.
    pub fn new(context: Context) -> Arc<Self> {
        let (is_serial, storage) = (context.tuning().kernel == StepKernel::Serial, context.tuning().storage);
        let (device, stored) = (&context.device, Storage::Buffer.binding_type());
        let bindings = gpu::compute_bindings(
            device,
            "materials",
            [Recorder::JOB_TYPE, stored, storage.binding_type(), stored, stored],
        );
        let layout = gpu::pipeline_layout(device, "materials", &[&bindings]);
        let edit_layout =
            gpu::pipeline_layout(device, "materials edit", &[&bindings, &Recorder::runs_layout(device)]);
        Arc::new(Self { context, is_serial, storage, bindings, layout, edit_layout })
    }

    /// The label of its pass, and the pipeline.
    pub(super) fn pipeline(&self, stage: Stage, field: Layout) -> (&'static str, wgpu::ComputePipeline) {
        let lanes = [("LANES", field.columns().next_power_of_two().max(32))];
        let (label, shader, entry, constants): (_, _, _, &[_]) = match stage {
            Stage::Step if self.is_serial => ("materials step", shaders::STEP_SERIAL, "main", &[]),
            Stage::Step => ("materials step", shaders::STEP_WIDE, "main", &lanes),
            Stage::Edit => ("materials edit", shaders::EDIT, "apply_runs", &[]),
            Stage::Wake => ("materials edit", shaders::EDIT, "wake", &[]),
            Stage::Count => ("count materials", shaders::EDIT, "count", &[]),
        };
        let layout = if stage == Stage::Edit { &self.edit_layout } else { &self.layout };
        (label, self.context.compute_pipeline(self.storage.complete(shader), Some(layout), entry, constants))
    }
}
