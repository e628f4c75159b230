//! The sand's compute pipelines, compiled once for a device.

use std::sync::OnceLock;

use super::layout::Shape;
use super::planes::TEXTURE_FORMAT;
use super::tuning::{StepKernel, Storage, Tuning};
use crate::gpu::shaders::{self, Shader};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Step,
    Edit,
    Pour,
    CountRegions,
    CountTiles,
}

impl Pass {
    pub fn label(self) -> &'static str {
        match self {
            Self::Step => "sand step",
            Self::Edit => "sand edit",
            Self::Pour => "sand pour",
            Self::CountRegions => "count regions",
            Self::CountTiles => "count tiles",
        }
    }
}

const WIDE_LANES: [u32; 4] = [32, 64, 128, 256];
/// The size of the uniform that holds one dispatch's parameters.
pub(super) const JOB_BYTES: u64 = 32;

pub(crate) struct Kernels {
    pub(super) device: wgpu::Device,
    pub tuning: Tuning,
    pub(super) bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    /// Compiled on first use: five passes, then the wide step at each of [`WIDE_LANES`].
    pipelines: [OnceLock<wgpu::ComputePipeline>; 5 + WIDE_LANES.len()],
}

impl Kernels {
    pub fn new(device: &wgpu::Device, tuning: Tuning) -> Self {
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
        Self { device: device.clone(), tuning, bindings, layout, pipelines: Default::default() }
    }

    pub(super) fn pipeline(&self, pass: Pass, shape: Shape) -> &wgpu::ComputePipeline {
        let (slot, shader, entry) = match pass {
            Pass::Edit => (0, shaders::EDIT, "main"),
            Pass::Pour => (1, shaders::POUR, "main"),
            Pass::CountRegions => (2, shaders::REDUCE, "count_regions"),
            Pass::CountTiles => (3, shaders::REDUCE, "count_tiles"),
            Pass::Step if self.tuning.kernel == StepKernel::Serial => (4, shaders::STEP_SERIAL, "main"),
            Pass::Step => {
                let size = WIDE_LANES.partition_point(|&lanes| lanes < shape.spans);
                let lanes = [("LANES", f64::from(WIDE_LANES[size]))];
                return self.pipelines[5 + size]
                    .get_or_init(|| self.compile(shaders::STEP_WIDE, "main", &lanes));
            }
        };
        self.pipelines[slot].get_or_init(|| self.compile(shader, entry, &[]))
    }

    fn compile(&self, shader: Shader, entry: &str, constants: &[(&str, f64)]) -> wgpu::ComputePipeline {
        self.tuning.storage.complete(shader).compute_pipeline(
            &self.device,
            Some(&self.layout),
            entry,
            constants,
        )
    }
}
