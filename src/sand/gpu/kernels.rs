//! The sand's compute pipelines, compiled once for a device.

use std::sync::Arc;

use super::layout::Shape;
use super::planes::TEXTURE_FORMAT;
use super::tuning::{StepKernel, Storage, Tuning};
use crate::gpu::Pipelines;
use crate::gpu::shaders;
use crate::gpu::timers::Timers;
use crate::sand::Schedule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Step,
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
            Self::Step => "sand step",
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

pub(crate) struct Kernels {
    pub(super) device: wgpu::Device,
    pub tuning: Tuning,
    pub(super) timers: Timers,
    pub(super) bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    pipelines: Pipelines,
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
            ty: match (binding, tuning.storage) {
                (0 | 1, _) => buffer(wgpu::BufferBindingType::Uniform, binding == 1),
                (2, Storage::Texture) => wgpu::BindingType::StorageTexture {
                    access: wgpu::StorageTextureAccess::ReadWrite,
                    format: TEXTURE_FORMAT,
                    view_dimension: wgpu::TextureViewDimension::D2,
                },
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
        Self { device: device.clone(), tuning, timers, bindings, layout, pipelines: Default::default() }
    }

    pub(super) fn pipeline(&self, pass: Pass, shape: Shape) -> wgpu::ComputePipeline {
        let wakes = ("EDITS_WAKE_NEIGHBOURS", u32::from(self.tuning.kernel == StepKernel::Tiles));
        let (shader, entry, constants): (_, _, &[_]) = match (pass, self.tuning.kernel) {
            (Pass::Step, StepKernel::Serial) => (shaders::STEP_SERIAL, "main", &[]),
            (Pass::Step, StepKernel::Wide) => {
                (shaders::STEP_WIDE, "main", &[("LANES", shape.spans.next_power_of_two().max(32))])
            }
            (Pass::Step, StepKernel::Tiles) => (shaders::STEP_TILES, "main", &[]),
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
