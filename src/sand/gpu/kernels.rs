//! The sand's compute pipelines, compiled once for a device.

use std::sync::Arc;

use super::guess::GuessPlan;
use super::layout::Shape;
use super::waves::WavePlan;
use crate::gpu::tuning::{StepKernel, Storage, Tuning, Tunings};
use crate::gpu::{self, Context, shaders};
use crate::sand::engine::Recorder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Job {
    /// With the steps in each team, which only the fused kernels are compiled for.
    Step {
        members: u32,
    },
    /// The guess or a repair of the `wide` kernel, and its commit.
    Draft,
    Commit,
    Edit,
    Pour,
    CountRegions,
    CountTiles,
    Copy,
}

impl Job {
    pub fn label(self) -> &'static str {
        match self {
            Self::Step { .. } => "sand step",
            Self::Draft => "sand step: guess",
            Self::Commit => "sand step: commit",
            Self::Edit => "sand edit",
            Self::Pour => "sand pour",
            Self::CountRegions => "count regions",
            Self::CountTiles => "count tiles",
            Self::Copy => "copy",
        }
    }
}

/// Workgroup memory that the portable fused kernel takes for each lane, and at most besides.
const FUSED_BYTES_PER_LANE: u32 = 24;
const FUSED_FIXED_BYTES: u32 = 512;

pub(crate) struct Kernels {
    pub context: Context,
    /// For the shortest fields. Taller ones have the same storage.
    pub tuning: Tuning,
    tunings: Tunings,
    pub(super) bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    /// With the runs of an edit too.
    edit_layout: wgpu::PipelineLayout,
    /// The most lanes in a workgroup of the fused kernel, a power of two.
    max_lanes: u32,
    /// The least and the most lanes in a subgroup.
    subgroup_sizes: [u32; 2],
}

impl AsRef<Context> for Kernels {
    fn as_ref(&self) -> &Context {
        &self.context
    }
}

impl Kernels {
    pub fn new(context: Context) -> Arc<Self> {
        let (device, tuning) = (&context.device, context.tuning());
        let buffer = |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let (uniform, stored) = (buffer(wgpu::BufferBindingType::Uniform), Storage::Buffer.binding_type());
        let types = [uniform, Recorder::JOB_TYPE, tuning.storage.binding_type(), stored, stored, stored];
        let bindings = gpu::compute_bindings(device, "sand", types);
        let (limits, info) = (device.limits(), device.adapter_info());
        let lanes = (limits.max_compute_workgroup_storage_size.saturating_sub(FUSED_FIXED_BYTES)
            / FUSED_BYTES_PER_LANE)
            .min(limits.max_compute_invocations_per_workgroup)
            .min(limits.max_compute_workgroup_size_x);
        Arc::new(Self {
            tuning,
            tunings: context.tunings(),
            layout: gpu::pipeline_layout(device, "sand", &[&bindings]),
            edit_layout: gpu::pipeline_layout(
                device,
                "sand edit",
                &[&bindings, &Recorder::runs_layout(device)],
            ),
            bindings,
            max_lanes: 1 << lanes.clamp(1, 1024).ilog2(),
            subgroup_sizes: [info.subgroup_min_size, info.subgroup_max_size],
            context,
        })
    }

    pub(super) fn kernel(&self, shape: Shape) -> StepKernel {
        self.tunings.for_height(shape.height).kernel
    }

    /// `None` unless the kernel is `wide`, and the batch is worth a guess.
    pub(super) fn guess_plan(&self, shape: Shape, steps: u32) -> Option<GuessPlan> {
        (self.kernel(shape) == StepKernel::Wide).then(|| GuessPlan::new(shape, steps)).flatten()
    }

    /// The plan for a batch of at least one step, unless the kernel is the one that needs no waves.
    pub(super) fn plan(&self, shape: Shape, steps: u32) -> Option<WavePlan> {
        Some(match self.kernel(shape) {
            StepKernel::Tiles => return None,
            StepKernel::Serial => WavePlan::serial(shape, steps),
            StepKernel::Wide => WavePlan::wide(shape, steps),
            StepKernel::Fused | StepKernel::Subgroup => WavePlan::fused(
                shape,
                steps,
                self.max_lanes / self.subgroup_row_lanes(shape).unwrap_or(shape.spans),
            ),
        })
    }

    /// The lanes of a row, if subgroup operations are wanted and the row is sure to fit in one subgroup.
    fn subgroup_row_lanes(&self, shape: Shape) -> Option<u32> {
        let lanes = shape.spans.next_power_of_two().max(4);
        (self.kernel(shape) == StepKernel::Subgroup && lanes <= self.subgroup_sizes[0].min(32))
            .then_some(lanes)
    }

    pub(super) fn pipeline(&self, job: Job, shape: Shape) -> wgpu::ComputePipeline {
        let wakes = ("EDITS_WAKE_NEIGHBOURS", u32::from(self.kernel(shape) == StepKernel::Tiles));
        // Rounding up keeps the number of pipelines small.
        let lanes = |needed: u32| ("LANES", needed.next_power_of_two().max(32));
        let (shader, entry, constants): (_, _, &[_]) = match (job, self.kernel(shape)) {
            (Job::Step { .. }, StepKernel::Serial) => (shaders::STEP_SERIAL, "main", &[]),
            (Job::Step { .. }, StepKernel::Wide) => (shaders::STEP_WIDE, "main", &[lanes(shape.spans)]),
            (Job::Step { .. }, StepKernel::Tiles) => (shaders::STEP_TILES, "main", &[]),
            (Job::Step { members }, _) => match self.subgroup_row_lanes(shape) {
                // Whole subgroups only, so that no lane's number is missing.
                Some(row) => (
                    shaders::STEP_SUBGROUP,
                    "main",
                    &[lanes((members * row).max(self.subgroup_sizes[1])), ("ROW_LANES", row)],
                ),
                None => (shaders::STEP_FUSED, "main", &[lanes(members * shape.spans)]),
            },
            (Job::Draft, _) => (shaders::STEP_GUESS, "draft", &[lanes(shape.spans)]),
            (Job::Commit, _) => (shaders::STEP_GUESS, "commit", &[]),
            (Job::Edit, _) => (shaders::EDIT, "main", &[wakes]),
            (Job::Pour, _) => (shaders::POUR, "main", &[wakes]),
            (Job::CountRegions, _) => (shaders::REDUCE, "count_regions", &[]),
            (Job::CountTiles, _) => (shaders::REDUCE, "count_tiles", &[]),
            (Job::Copy, _) => (shaders::COPY_PLANES, "main", &[]),
        };
        let layout = if job == Job::Edit { &self.edit_layout } else { &self.layout };
        self.context.compute_pipeline(self.tuning.storage.complete(shader), Some(layout), entry, constants)
    }
}
