//! The device and its compiled pipelines, which outlive any one screen.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::DrawPipeline;
use crate::error::Result;
use crate::gpu::shaders::Shader;
use crate::gpu::{Gpu, Pipelines};
use crate::sand::{Field, GpuSand, Kernels, Schedule};

pub(crate) struct Graphics {
    pub gpu: Gpu,
    /// Of whatever the frames are drawn to. Never sRGB: shaders write gamma-space colours as they are.
    pub format: wgpu::TextureFormat,
    /// By [`Schedule`].
    kernels: [Arc<Kernels>; 2],
    draws: RefCell<HashMap<(&'static str, [&'static str; 2]), wgpu::RenderPipeline>>,
    computes: Pipelines,
}

impl Graphics {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let kernels = [Schedule::Bands, Schedule::Tiles]
            .map(|schedule| Kernels::suited_to(&gpu.device, schedule, gpu.timers.clone()));
        Self { gpu, format, kernels, draws: RefCell::default(), computes: Pipelines::default() }
    }

    pub fn kernels(&self, schedule: Schedule) -> Arc<Kernels> {
        Arc::clone(&self.kernels[schedule as usize])
    }

    /// An engine for the exact rule.
    pub fn new_sand(&self, field: &Field, seed: u32) -> Result<GpuSand> {
        GpuSand::with_kernels(self.kernels(Schedule::Bands), &self.gpu.queue, field, seed)
    }

    pub fn draw_pipeline(&self, wanted: DrawPipeline) -> wgpu::RenderPipeline {
        let mut compiled = self.draws.borrow_mut();
        let entry = compiled.entry((wanted.shader.name, wanted.entries));
        entry.or_insert_with(|| wanted.build(&self.gpu.device, self.format)).clone()
    }

    pub fn compute_pipeline(
        &self,
        shader: Shader,
        entry: &'static str,
        constants: &[(&'static str, u32)],
    ) -> wgpu::ComputePipeline {
        self.computes.get(&self.gpu.device, shader, None, entry, constants)
    }
}
