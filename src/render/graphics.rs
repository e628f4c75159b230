//! The device and its pipelines and meshes, which outlive any one screen.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::{DrawPipeline, Mesh, Model, Target};
use crate::base::error::Result;
use crate::gpu::Gpu;
use crate::gpu::shaders::Shader;
use crate::sand::materials::MaterialKernels;
use crate::sand::{Field, GpuSand, Kernels};

/// A function that models a mesh, with its argument if it has one. It captures nothing, so equal keys mean
/// equal meshes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[allow(unpredictable_function_pointer_comparisons, reason = "a second address only builds a mesh again")]
enum MeshKey {
    Plain(fn(&mut Model)),
    Variant(fn(&mut Model, usize), usize),
}

pub(crate) struct Graphics {
    pub gpu: Gpu,
    /// The format of the frame. It is never sRGB: shaders write gamma-space colours as they are.
    pub format: wgpu::TextureFormat,
    pub sand_kernels: Arc<Kernels>,
    pub material_kernels: Arc<MaterialKernels>,
    meshes: RefCell<HashMap<MeshKey, Rc<Mesh>>>,
}

impl Graphics {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            sand_kernels: Kernels::new(gpu.context.clone()),
            material_kernels: MaterialKernels::new(gpu.context.clone()),
            gpu,
            format,
            meshes: RefCell::default(),
        }
    }

    /// It does not wait.
    pub fn new_sand(&self, field: &Field, seed: u32) -> Result<GpuSand> {
        GpuSand::start(&self.sand_kernels, field, seed)
    }

    /// The mesh that `make` models. It is built only once.
    pub fn mesh(&self, make: fn(&mut Model)) -> Rc<Mesh> {
        self.cached_mesh(MeshKey::Plain(make))
    }

    /// One of several meshes that `make` models, such as a piece in each colour.
    pub fn mesh_variant(&self, make: fn(&mut Model, usize), variant: usize) -> Rc<Mesh> {
        self.cached_mesh(MeshKey::Variant(make, variant))
    }

    fn cached_mesh(&self, key: MeshKey) -> Rc<Mesh> {
        let build = || {
            let mut model = Model::default();
            match key {
                MeshKey::Plain(make) => make(&mut model),
                MeshKey::Variant(make, variant) => make(&mut model, variant),
            }
            Rc::new(Mesh::new(&self.gpu, &model))
        };
        Rc::clone(self.meshes.borrow_mut().entry(key).or_insert_with(build))
    }

    /// Empties the mesh cache, so that a test can count only the GPU resources in use.
    #[cfg(test)]
    pub fn forget_meshes(&self) {
        self.meshes.borrow_mut().clear();
    }

    pub fn draw_pipeline(&self, wanted: DrawPipeline) -> wgpu::RenderPipeline {
        let target = match wanted.target {
            Target::Flat => [0, 1],
            Target::Solid(samples) => [1, samples],
            Target::BehindSolids(samples) => [2, samples],
            Target::ShadowMap => [3, 1],
        };
        let key = (wanted.entries, wanted.blend.is_some(), self.format, target);
        self.gpu.draw_pipeline(wanted.shader, key, || wanted.build(&self.gpu, self.format))
    }

    pub fn compute_pipeline(
        &self,
        shader: Shader,
        entry: &'static str,
        constants: &[(&'static str, u32)],
    ) -> wgpu::ComputePipeline {
        self.gpu.compute_pipeline(shader, None, entry, constants)
    }
}
