//! The sand's compute pipelines, compiled once for a device.

use std::sync::Arc;

use super::layout::Shape;
use super::tuning::{StepKernel, Tuning};
use super::waves::WavePlan;
use crate::gpu::Pipelines;
use crate::gpu::shaders;
use crate::gpu::timers::Timers;
use crate::sand::Schedule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    /// With the steps in each team, which only the fused kernels are compiled for.
    Step {
        members: u32,
    },
    Edit,
    Stroke,
    Pour,
    CountRegions,
    CountTiles,
    Copy,
}

impl Pass {
    pub fn label(self) -> &'static str {
        match self {
            Self::Step { .. } => "sand step",
            Self::Edit | Self::Stroke => "sand edit",
            Self::Pour => "sand pour",
            Self::CountRegions => "count regions",
            Self::CountTiles => "count tiles",
            Self::Copy => "copy",
        }
    }
}

/// The size of the uniform that holds one dispatch's parameters.
pub(super) const JOB_BYTES: u64 = 48;

/// Workgroup memory that the portable fused kernel takes for each lane, and at most besides.
const FUSED_BYTES_PER_LANE: u32 = 24;
const FUSED_FIXED_BYTES: u32 = 512;

pub(crate) struct Kernels {
    pub(super) device: wgpu::Device,
    pub tuning: Tuning,
    pub timers: Timers,
    pub(super) bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    pub pipelines: Pipelines,
    /// The most lanes in a workgroup of the fused kernel, a power of two.
    max_lanes: u32,
    /// The least and the most lanes in a subgroup.
    subgroup_sizes: [u32; 2],
}

impl Kernels {
    pub fn suited_to(device: &wgpu::Device, schedule: Schedule, timers: Timers) -> Arc<Self> {
        Arc::new(Self::new(device, Tuning::suited_to(device, schedule), timers))
    }

    pub fn new(device: &wgpu::Device, tuning: Tuning, timers: Timers) -> Self {
        let buffer = |ty, has_dynamic_offset| wgpu::BindingType::Buffer {
            ty,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let entry = |binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: match binding {
                0 | 1 => buffer(wgpu::BufferBindingType::Uniform, binding == 1),
                2 => tuning.storage.binding_type(),
                _ => buffer(wgpu::BufferBindingType::Storage { read_only: false }, false),
            },
            count: None,
        };
        let bindings = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("sand"),
            entries: &[0, 1, 2, 3, 4, 5].map(entry),
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("sand"),
            bind_group_layouts: &[Some(&bindings)],
            immediate_size: 0,
        });
        let (limits, info) = (device.limits(), device.adapter_info());
        let lanes = (limits.max_compute_workgroup_storage_size.saturating_sub(FUSED_FIXED_BYTES)
            / FUSED_BYTES_PER_LANE)
            .min(limits.max_compute_invocations_per_workgroup)
            .min(limits.max_compute_workgroup_size_x);
        Self {
            device: device.clone(),
            tuning,
            timers,
            bindings,
            layout,
            pipelines: Default::default(),
            max_lanes: 1 << lanes.clamp(1, 1024).ilog2(),
            subgroup_sizes: [info.subgroup_min_size, info.subgroup_max_size],
        }
    }

    /// The plan for a batch of at least one step, unless the kernel is the one that needs no waves.
    pub(super) fn plan(&self, shape: Shape, steps: u32) -> Option<WavePlan> {
        Some(match self.tuning.kernel {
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
        (self.tuning.kernel == StepKernel::Subgroup && lanes <= self.subgroup_sizes[0].min(32))
            .then_some(lanes)
    }

    pub(super) fn pipeline(&self, pass: Pass, shape: Shape) -> wgpu::ComputePipeline {
        let wakes = ("EDITS_WAKE_NEIGHBOURS", u32::from(self.tuning.kernel == StepKernel::Tiles));
        // Rounding up keeps the number of pipelines small.
        let lanes = |needed: u32| ("LANES", needed.next_power_of_two().max(32));
        let (shader, entry, constants): (_, _, &[_]) = match (pass, self.tuning.kernel) {
            (Pass::Step { .. }, StepKernel::Serial) => (shaders::STEP_SERIAL, "main", &[]),
            (Pass::Step { .. }, StepKernel::Wide) => (shaders::STEP_WIDE, "main", &[lanes(shape.spans)]),
            (Pass::Step { .. }, StepKernel::Tiles) => (shaders::STEP_TILES, "main", &[]),
            (Pass::Step { members }, _) => match self.subgroup_row_lanes(shape) {
                // Whole subgroups only, so that no lane's number is missing.
                Some(row) => (
                    shaders::STEP_SUBGROUP,
                    "main",
                    &[lanes((members * row).max(self.subgroup_sizes[1])), ("ROW_LANES", row)],
                ),
                None => (shaders::STEP_FUSED, "main", &[lanes(members * shape.spans)]),
            },
            (Pass::Edit, _) => (shaders::EDIT, "main", &[wakes]),
            (Pass::Stroke, _) => (shaders::EDIT, "main", &[wakes, ("IS_STROKE", 1)]),
            (Pass::Pour, _) => (shaders::POUR, "main", &[wakes]),
            (Pass::CountRegions, _) => (shaders::REDUCE, "count_regions", &[]),
            (Pass::CountTiles, _) => (shaders::REDUCE, "count_tiles", &[]),
            (Pass::Copy, _) => (shaders::COPY_PLANES, "main", &[]),
        };
        self.pipelines.get(
            &self.device,
            self.tuning.storage.complete(shader),
            Some(&self.layout),
            entry,
            constants,
        )
    }
}
