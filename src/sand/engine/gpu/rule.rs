//! What a rule brings to the GPU driver.

use std::sync::Arc;

use crate::base::error::Result;
use crate::gpu::Context;
use crate::sand::engine::Rule;
use crate::sand::engine::cpu::CpuEngine;
use crate::sand::engine::grid::Grid;
use crate::sand::engine::recorder::Recorder;
use crate::sand::engine::runs::Runs;
use crate::sand::engine::state::{Activity, BatchCost, Clock, CountedWork, Usage};
use crate::sand::field::Area;

pub(crate) trait GpuRule: Rule {
    /// The pipelines, which all the engines on a device can share.
    type Kernels: AsRef<Context>;
    type State: GpuState<Self>;
    type Shading: Shading<Self>;

    /// The most steps that are recorded at once. A longer run waits after so many, and so ends soon after
    /// the field has settled.
    const MAX_BATCH_STEPS: u32;

    /// The kernels that suit the device.
    fn kernels(context: Context) -> Arc<Self::Kernels>;

    /// Small fields, ready on the CPU, that try the kernels which would step a field of `size`.
    fn trial_runs(size: [u32; 2]) -> Result<Vec<CpuEngine<Self>>>;
}

/// The buffers of one loaded field, and the passes over them. It only records: the driver submits, waits
/// and reads.
pub(crate) trait GpuState<R: GpuRule>: Sized {
    /// With no region watched. The driver then fills the
    /// [`grids`](Self::grids) and the [`tallies`](Self::tallies), before any recorded work runs.
    fn new(kernels: &Arc<R::Kernels>, recorder: &Recorder, size: [u32; 2], table: &R::Table) -> Result<Self>;
    /// Where the grids of [`Packed`](crate::sand::engine::Packed) are.
    fn grids(&self) -> Vec<Grid>;
    /// The buffer that holds the tallies, and the index of the first among its words.
    fn tallies(&self) -> (&wgpu::Buffer, u32);

    /// Records jobs that reach no pixel. Some drivers compile at the first dispatch.
    fn warm_up(&mut self, recorder: &mut Recorder);
    /// The regions lie in the field.
    fn watch(&mut self, recorder: &mut Recorder, regions: Vec<Area>);
    /// Zeroes the tallies, for a run from step 0.
    fn restart(&mut self, recorder: &mut Recorder);
    fn edit(&mut self, recorder: &mut Recorder, clock: Clock, runs: &Runs<'_, R::Cell>);
    fn pour(&mut self, recorder: &mut Recorder, clock: Clock, pour: R::Pour);
    /// Records 1 to [`GpuRule::MAX_BATCH_STEPS`] steps, from `clock` on. The driver leaves out the steps of a
    /// field that it knows to be settled.
    fn step(&mut self, recorder: &mut Recorder, clock: Clock, steps: u32);

    /// Records the reduction behind a report, and returns the buffers to read.
    fn reduce(&mut self, recorder: &mut Recorder) -> Vec<wgpu::Buffer>;
    /// The report from the words of those buffers. No `watch` or `restart` has come since they were asked for.
    fn report(&mut self, clock: Clock, buffers: &[Vec<u32>]) -> R::Report;

    /// A mirror has written these areas of the grids, so views must shade them again.
    fn mark_uploaded(&mut self, _areas: &[Area]) {}

    fn kernel_name(&self) -> &'static str;
    fn activity(&self) -> Activity;
    fn usage(&self) -> Usage;

    fn events(&self) -> Vec<u32> {
        Vec::new()
    }

    fn batch_cost(&self, _steps: u32) -> Option<BatchCost> {
        None
    }

    fn counted_work(&self) -> Option<CountedWork> {
        None
    }
}

/// The part of a field that a view shows.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    /// It may reach past the field.
    pub visible: Area,
    /// A texel is 2^level pixels a side.
    pub level: u32,
    /// The most texels that the view can show at any zoom.
    pub max_texels: [u32; 2],
}

/// Turns a field into colours.
pub(crate) trait Shading<R: GpuRule> {
    /// Of the render pass that draws the result.
    const LABEL: &str;

    fn new(device: &wgpu::Device) -> Self;

    /// A premultiplied picture, bottom row first. Pixel (x, y) is in texel (x, y) >> level, wrapped round.
    fn shade(
        &mut self,
        state: &R::State,
        clock: Clock,
        encoder: &mut wgpu::CommandEncoder,
        sight: Sight,
    ) -> &wgpu::TextureView;
}
