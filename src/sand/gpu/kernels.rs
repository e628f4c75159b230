//! The sand's compute pipelines, compiled once for a device.

use std::sync::OnceLock;

use super::layout::Shape;
use crate::gpu::shaders::{self, Shader};

/// The two ways to run a band. They give the same sand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepKernel {
    /// One invocation for each band: no barriers, which is what a software adapter wants.
    Serial,
    /// One workgroup for each band and one lane for each span, for hardware.
    Wide,
}

impl StepKernel {
    pub fn suited_to(device: &wgpu::Device) -> Self {
        match device.adapter_info().device_type {
            wgpu::DeviceType::Cpu => Self::Serial,
            _ => Self::Wide,
        }
    }

    pub(super) fn workgroups(self, bands: u32) -> u32 {
        match self {
            Self::Serial => bands.div_ceil(8),
            Self::Wide => bands,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Step(StepKernel),
    Edit,
    Pour,
    CountRegions,
    CountTiles,
}

impl Pass {
    pub fn label(self) -> &'static str {
        match self {
            Self::Step(_) => "sand step",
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
    pub(super) bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    /// Compiled on first use: five passes, then the wide step at each of [`WIDE_LANES`].
    pipelines: [OnceLock<wgpu::ComputePipeline>; 5 + WIDE_LANES.len()],
}

impl Kernels {
    pub fn new(device: &wgpu::Device) -> Self {
        let entry = |binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty: match binding {
                    0 | 1 => wgpu::BufferBindingType::Uniform,
                    _ => wgpu::BufferBindingType::Storage { read_only: false },
                },
                has_dynamic_offset: binding == 1,
                min_binding_size: None,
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
        Self { device: device.clone(), bindings, layout, pipelines: Default::default() }
    }

    pub(super) fn pipeline(&self, pass: Pass, shape: Shape) -> &wgpu::ComputePipeline {
        let (slot, shader, entry) = match pass {
            Pass::Edit => (0, shaders::EDIT, "main"),
            Pass::Pour => (1, shaders::POUR, "main"),
            Pass::CountRegions => (2, shaders::REDUCE, "count_regions"),
            Pass::CountTiles => (3, shaders::REDUCE, "count_tiles"),
            Pass::Step(StepKernel::Serial) => (4, shaders::STEP_SERIAL, "main"),
            Pass::Step(StepKernel::Wide) => {
                let size = WIDE_LANES.partition_point(|&lanes| lanes < shape.spans);
                let lanes = [("LANES", f64::from(WIDE_LANES[size]))];
                return self.pipelines[5 + size]
                    .get_or_init(|| self.compile(shaders::STEP_WIDE, "main", &lanes));
            }
        };
        self.pipelines[slot].get_or_init(|| self.compile(shader, entry, &[]))
    }

    fn compile(&self, shader: Shader, entry: &str, constants: &[(&str, f64)]) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(shader.name),
            layout: Some(&self.layout),
            module: &shader.module(&self.device),
            entry_point: Some(entry),
            // The shaders write workgroup memory before they read it.
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                zero_initialize_workgroup_memory: false,
            },
            cache: None,
        })
    }
}
