//! The device and its compiled pipelines, which outlive any one screen.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::DrawPipeline;
use crate::error::Result;
use crate::gpu::Gpu;
use crate::gpu::shaders::Shader;
use crate::sand::{Field, GpuSand, Kernels, Tuning};

pub(crate) struct Graphics {
    pub gpu: Gpu,
    /// Of whatever the frames are drawn to. Never sRGB: shaders write gamma-space colours as they are.
    pub format: wgpu::TextureFormat,
    kernels: Arc<Kernels>,
    draws: RefCell<HashMap<(&'static str, &'static str), wgpu::RenderPipeline>>,
    computes: RefCell<HashMap<&'static str, wgpu::ComputePipeline>>,
}

impl Graphics {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let kernels = Arc::new(Kernels::new(&gpu.device, Tuning::suited_to(&gpu.device)));
        Self { gpu, format, kernels, draws: RefCell::default(), computes: RefCell::default() }
    }

    pub fn new_sand(&self, field: &Field, seed: u32) -> Result<GpuSand> {
        GpuSand::with_kernels(Arc::clone(&self.kernels), &self.gpu.queue, field, seed)
    }

    pub fn draw_pipeline(&self, wanted: DrawPipeline) -> wgpu::RenderPipeline {
        let mut compiled = self.draws.borrow_mut();
        let entry = compiled.entry((wanted.shader.name, wanted.prefix));
        entry.or_insert_with(|| wanted.build(&self.gpu.device, self.format)).clone()
    }

    /// For a compute shader that reads the planes of this device's sand.
    pub fn field_pipeline(&self, shader: Shader) -> wgpu::ComputePipeline {
        let compile = || {
            self.kernels.tuning.storage.complete(shader).compute_pipeline(&self.gpu.device, None, "main", &[])
        };
        self.computes.borrow_mut().entry(shader.name).or_insert_with(compile).clone()
    }
}
