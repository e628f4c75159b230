//! A device's pipelines, each compiled when it is first used.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::shaders::{Shader, Sources};

pub(super) type Constant = (&'static str, u32);
/// The entry point and the override constants.
type ComputeKey = (&'static str, Vec<Constant>);
/// The entry points, whether it blends, and the formats and the kind of its target.
#[cfg(feature = "game")]
pub(super) type DrawKey = ([&'static str; 2], bool, wgpu::TextureFormat, [u32; 2]);

#[derive(Default)]
pub(super) struct Pipelines {
    computes: Cache<ComputeKey, wgpu::ComputePipeline>,
    #[cfg(feature = "game")]
    pub draws: Cache<DrawKey, wgpu::RenderPipeline>,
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
        self.computes.get(shader, (entry, constants.to_vec()), || {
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
        })
    }

    /// The compute pipelines whose shaders are the same in both sources.
    pub fn unchanged(&self, old: &Sources, new: &Sources) -> Self {
        let kept = Self::default();
        let is_same = |shader: Shader| shader.files().all(|file| old.file_text(file) == new.file_text(file));
        let compiled = self.computes.slots().clone();
        kept.computes.slots().extend(compiled.into_iter().filter(|(_, (shader, _))| is_same(*shader)));
        kept
    }

    /// The shader and the entry point of each.
    #[cfg(all(test, feature = "game"))]
    pub fn names(&self) -> Vec<(&'static str, &'static str)> {
        let mut names: Vec<_> = self.computes.slots().keys().map(|(name, _, key)| (*name, key.0)).collect();
        names.extend(self.draws.slots().keys().map(|(name, _, key)| (*name, key.0[1])));
        names
    }
}

/// By the shader's name, its storage of the bit planes, and the rest of the key.
type Slots<Key, Pipeline> =
    HashMap<(&'static str, Option<&'static str>, Key), (Shader, Arc<OnceLock<Pipeline>>)>;

pub(super) struct Cache<Key, Pipeline>(Mutex<Slots<Key, Pipeline>>);

impl<Key: Hash + Eq, Pipeline: Clone> Cache<Key, Pipeline> {
    /// While one thread compiles, only those that want the same pipeline wait.
    pub fn get(&self, shader: Shader, key: Key, compile: impl FnOnce() -> Pipeline) -> Pipeline {
        let key = (shader.name, shader.storage(), key);
        let slot = Arc::clone(&self.slots().entry(key).or_insert_with(|| (shader, Arc::default())).1);
        slot.get_or_init(compile).clone()
    }

    fn slots(&self) -> MutexGuard<'_, Slots<Key, Pipeline>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Key, Pipeline> Default for Cache<Key, Pipeline> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

#[test]
fn a_slow_compiler_holds_up_no_other_pipeline() {
    let (cache, shader) = (Cache::default(), super::shaders::FIELD);
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::scope(|threads| {
        cache.get(shader, "slow", || {
            threads.spawn(|| sender.send(cache.get(shader, "quick", || 2)));
            receiver.recv_timeout(std::time::Duration::from_secs(60)).unwrap() + 1
        })
    });
    assert_eq!(cache.get(shader, "slow", || 0), 3);
}
