//! A device with what belongs to it: its timers, its shader sources, its choice of kernel and its pipelines.

use std::sync::{Arc, OnceLock};

use super::pipelines::{Constant, Pipelines};
use super::shaders::{Shader, Sources};
use super::timers::Timers;
use super::tuning::{Tuning, Tunings};

/// Clones share their pipelines.
#[derive(Clone)]
pub(crate) struct Context {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub timers: Timers,
    sources: Sources,
    pipelines: Arc<Pipelines>,
    pub(super) tuned: Arc<OnceLock<Tuned>>,
}

/// The tuning that was measured or asked for.
pub(super) struct Tuned {
    tunings: Tunings,
    is_faster_than_cpu: Option<bool>,
}

impl Context {
    /// On a device of another program's, with the embedded shaders.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            timers: Timers::default(),
            sources: Sources::default(),
            pipelines: Arc::default(),
            tuned: Arc::default(),
        }
    }

    /// The same device with other shaders.
    pub fn with_sources(&self, sources: Sources) -> Self {
        Self {
            pipelines: Arc::new(self.pipelines.unchanged(&self.sources, &sources)),
            sources,
            ..self.clone()
        }
    }

    /// The same device and pipelines with another choice of kernel.
    pub fn with_tuning(&self, tunings: impl Into<Tunings>) -> Self {
        Self {
            tuned: Arc::new(Tuned { tunings: tunings.into(), is_faster_than_cpu: None }.into()),
            ..self.clone()
        }
    }

    /// Settles the choice for this context and its clones, unless that has been done.
    pub fn set_tuning(&self, tunings: impl Into<Tunings>, is_faster_than_cpu: Option<bool>) {
        self.tuned.get_or_init(|| Tuned { tunings: tunings.into(), is_faster_than_cpu });
    }

    /// Until one is set, it is a guess.
    pub fn tunings(&self) -> Tunings {
        self.tuned.get().map_or_else(|| Tuning::guess(&self.device).into(), |tuned| tuned.tunings)
    }

    /// For the shortest fields, such as a game's board.
    pub fn tuning(&self) -> Tuning {
        self.tunings().for_height(1)
    }

    /// Whether long batches of sand end sooner here than on the CPU, if that has been timed.
    pub fn is_faster_than_cpu(&self) -> Option<bool> {
        self.tuned.get()?.is_faster_than_cpu
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Whether one is a clone of the other. Two devices can compare equal if their instances differ.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pipelines, &other.pipelines)
    }

    pub fn module(&self, shader: Shader) -> wgpu::ShaderModule {
        self.sources.module(shader, &self.device)
    }

    /// Compiled at its first use. With no `layout`, wgpu derives one from the shader.
    pub fn compute_pipeline(
        &self,
        shader: Shader,
        layout: Option<&wgpu::PipelineLayout>,
        entry: &'static str,
        constants: &[Constant],
    ) -> wgpu::ComputePipeline {
        self.pipelines.get(&self.device, &self.sources, shader, layout, entry, constants)
    }

    /// What `compile` made when any thread first asked for this `key`.
    #[cfg(feature = "game")]
    pub fn draw_pipeline(
        &self,
        shader: Shader,
        key: super::pipelines::DrawKey,
        compile: impl FnOnce() -> wgpu::RenderPipeline,
    ) -> wgpu::RenderPipeline {
        self.pipelines.draws.get(shader, key, compile)
    }

    #[cfg(all(test, feature = "game"))]
    pub fn compiled_pipelines(&self) -> Vec<(&'static str, &'static str)> {
        self.pipelines.names()
    }
}
