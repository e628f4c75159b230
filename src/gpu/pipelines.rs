//! Compute pipelines, each compiled when it is first used.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::shaders::{Shader, Sources};

pub(super) type Constant = (&'static str, u32);
/// The shader's name, its storage of the bit planes, the entry point and the override constants.
type Key = (&'static str, Option<&'static str>, &'static str, Vec<Constant>);

#[derive(Default)]
pub(super) struct Pipelines {
    compiled: Mutex<HashMap<Key, wgpu::ComputePipeline>>,
}

impl Pipelines {
    pub fn get(
        &self,
        device: &wgpu::Device,
        sources: &Sources,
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
                module: &sources.module(shader, device),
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
