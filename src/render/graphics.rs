//! The device and its pipelines and meshes, which outlive any one screen.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::{DrawPipeline, Mesh, Model, Target};
use crate::base::error::Result;
use crate::gpu::shaders::Shader;
use crate::gpu::{Gpu, Pipelines};
use crate::sand::{Field, GpuSand, Kernels, Schedule};

/// Identifies a render pipeline: its shader, its entry points, whether it blends, and its target.
type DrawKey = (&'static str, [&'static str; 2], bool, Target);

pub(crate) struct Graphics {
    pub gpu: Gpu,
    /// The format of the frame. It is never sRGB: shaders write gamma-space colours as they are.
    pub format: wgpu::TextureFormat,
    /// The sand's kernels, indexed by [`Schedule`].
    kernels: [Arc<Kernels>; 2],
    draws: RefCell<HashMap<DrawKey, wgpu::RenderPipeline>>,
    /// The meshes built so far, keyed by the type of the function that models each.
    meshes: RefCell<HashMap<TypeId, Rc<Mesh>>>,
    computes: Pipelines,
}

impl Graphics {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let kernels = [Schedule::Bands, Schedule::Tiles]
            .map(|schedule| Kernels::suited_to(&gpu.device, schedule, gpu.timers.clone()));
        Self {
            gpu,
            format,
            kernels,
            draws: RefCell::default(),
            meshes: RefCell::default(),
            computes: Pipelines::default(),
        }
    }

    pub fn kernels(&self, schedule: Schedule) -> Arc<Kernels> {
        Arc::clone(&self.kernels[schedule as usize])
    }

    /// A sand engine that follows the exact rule.
    pub fn new_sand(&self, field: &Field, seed: u32) -> Result<GpuSand> {
        GpuSand::with_kernels(self.kernels(Schedule::Bands), &self.gpu.queue, field, seed)
    }

    /// The mesh that `make` models. It is cached, so each function runs only once.
    pub fn mesh(&self, make: impl Fn(&mut Model) + 'static) -> Rc<Mesh> {
        let build = || {
            let mut model = Model::default();
            make(&mut model);
            Rc::new(Mesh::new(&self.gpu, &model))
        };
        Rc::clone(self.meshes.borrow_mut().entry(make.type_id()).or_insert_with(build))
    }

    /// Empties the mesh cache, so that a test can count only the GPU resources in use.
    #[cfg(test)]
    pub fn forget_meshes(&self) {
        self.meshes.borrow_mut().clear();
    }

    pub fn draw_pipeline(&self, wanted: DrawPipeline) -> wgpu::RenderPipeline {
        let mut compiled = self.draws.borrow_mut();
        let entry =
            compiled.entry((wanted.shader.name, wanted.entries, wanted.blend.is_some(), wanted.target));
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
