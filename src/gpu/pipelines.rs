//! Compute pipelines, each compiled when it is first used.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::shaders::{Shader, Sources};

type Constant = (&'static str, u32);
/// The shader's name, its storage of the bit planes, the entry point and the override constants.
type Key = (&'static str, Option<&'static str>, &'static str, Vec<Constant>);

pub(crate) struct Pipelines {
    /// The sources that were current when this cache was made. All its pipelines use them.
    sources: Sources,
    compiled: Mutex<HashMap<Key, wgpu::ComputePipeline>>,
}

impl Default for Pipelines {
    fn default() -> Self {
        Self { sources: Sources::current(), compiled: Mutex::default() }
    }
}

impl Pipelines {
    /// With no `layout`, wgpu derives one from the shader.
    pub fn get(
        &self,
        device: &wgpu::Device,
        shader: Shader,
        layout: Option<&wgpu::PipelineLayout>,
        entry: &'static str,
        constants: &[Constant],
    ) -> wgpu::ComputePipeline {
        let compile = || {
            let constants: Vec<_> = constants.iter().map(|&(name, value)| (name, f64::from(value))).collect();
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(shader.name),
                layout,
                module: &self.sources.module(shader, device),
                entry_point: Some(entry),
                // The shaders write workgroup memory before they read it.
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &constants,
                    zero_initialize_workgroup_memory: false,
                },
                cache: None,
            })
        };
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        compiled
            .entry((shader.name, shader.storage(), entry, constants.to_vec()))
            .or_insert_with(compile)
            .clone()
    }
}
