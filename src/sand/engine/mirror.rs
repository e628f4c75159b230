//! Makes any engine one that a renderer can draw.

use std::fmt;
use std::sync::Arc;

use super::cpu::{CpuEngine, Revision};
use super::gpu::{GpuEngine, GpuRule, GpuState};
use super::interface::Engine;
use crate::base::error::{Error, Result};
use crate::gpu::Context;

/// A copy on the GPU of an engine that runs on the CPU, for a [`Renderer`](crate::Renderer) to draw.
/// Only the tiles that have changed are uploaded. Any number of mirrors can follow one engine.
#[expect(private_bounds, reason = "every rule has it")]
pub struct Mirror<R: GpuRule> {
    kernels: Arc<R::Kernels>,
    copy: Option<GpuEngine<R>>,
    /// What the copy holds.
    seen: Revision,
}

#[expect(private_bounds, reason = "every rule has it")]
impl<R: GpuRule> Mirror<R> {
    /// For a renderer on this device.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self::with_kernels(&R::kernels(Context::new(device, queue)))
    }

    pub(crate) fn with_kernels(kernels: &Arc<R::Kernels>) -> Self {
        Self { kernels: Arc::clone(kernels), copy: None, seen: Revision::default() }
    }

    /// What to give a renderer: `engine` itself if it runs on the GPU, and else the copy, brought up to
    /// date. It does not wait.
    ///
    /// # Errors
    /// If the field is too large for the device.
    pub fn show<'a>(&'a mut self, engine: &'a mut (impl Engine<R> + ?Sized)) -> Result<&'a GpuEngine<R>> {
        match engine.as_any_mut().downcast_mut() {
            Some(source) => self.follow(source)?,
            None => self.copy = None,
        }
        self.shown(engine).ok_or_else(|| Error::new("this engine cannot be drawn"))
    }

    /// What [`show`](Self::show) last returned for `engine`.
    pub(crate) fn shown<'a>(&'a self, engine: &'a (impl Engine<R> + ?Sized)) -> Option<&'a GpuEngine<R>> {
        engine.as_any().downcast_ref().or(self.copy.as_ref())
    }

    fn follow(&mut self, source: &mut CpuEngine<R>) -> Result<()> {
        let Some((areas, copy)) = source.changed_since(&mut self.seen).zip(self.copy.as_mut()) else {
            self.copy = None;
            self.copy = Some(GpuEngine::resume(&self.kernels, &source.snapshot())?);
            return Ok(());
        };
        copy.clock = source.clock;
        if !areas.is_empty() {
            let (context, grids) = (copy.context(), copy.state.grids());
            let mut encoder = context.device.create_command_encoder(&Default::default());
            for &area in &areas {
                let windows = R::windows(source.size(), area).into_iter().zip(source.kernel.export(area));
                for (grid, (window, words)) in grids.iter().zip(windows) {
                    grid.write(context, &mut encoder, window, &words);
                }
            }
            context.queue.submit([encoder.finish()]);
        }
        copy.state.mark_uploaded(&areas);
        Ok(())
    }
}

impl<R: GpuRule> fmt::Debug for Mirror<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mirror").field("copy", &self.copy).finish_non_exhaustive()
    }
}
