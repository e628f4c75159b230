//! The sand on the GPU. docs/kernel.md explains the design.

mod buffers;
mod guess;
mod jobs;
mod kernels;
mod layout;
mod passes;
#[cfg(test)]
mod tests;
mod waves;

pub(crate) use self::buffers::FieldBuffers;
use self::kernels::Job;
pub(crate) use self::kernels::Kernels;
use super::engine::{Engine, GpuEngine, Sand};
use super::field::Field;
use crate::base::error::Result;

/// A field of sand in GPU memory. Its steps give exactly the result of [`Field::step`].
///
/// [`Engine`] edits and queries it while it runs, and [`SandRenderer`](crate::SandRenderer) draws it.
pub type GpuSand = GpuEngine<Sand>;

impl GpuSand {
    /// Queues steps. They have run by the time [`finish`](Self::finish) returns.
    ///
    /// With more than 4096 steps queued, it waits for those before it queues more. So however many
    /// are asked for, the work ends soon after the field has settled.
    pub fn step(&mut self, steps: u32) {
        Engine::step(self, steps);
    }

    /// Runs all queued steps and copies the field back.
    ///
    /// # Errors
    /// If the device fails.
    pub fn read_field(&mut self) -> Result<Field> {
        Engine::read_field(self)
    }

    /// For drawing. Each load or restore replaces them.
    pub(crate) fn buffers(&self) -> &FieldBuffers {
        &self.state
    }

    /// Queues the benchmark's copy kernel, which scrambles the field.
    pub(crate) fn copy_in_place(&mut self) {
        self.change(|buffers, recorder, _| {
            recorder.dispatch(
                &buffers.pass(Job::Copy),
                (),
                [buffers.shape.spans.div_ceil(32), buffers.shape.bands],
            );
        });
    }
}
