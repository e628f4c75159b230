//! The sand on the GPU. docs/kernel.md explains the design.

mod buffers;
mod jobs;
mod kernels;
mod layout;
mod recorder;
mod reports;
mod snapshot;
#[cfg(test)]
mod tests;
mod tuning;
mod waves;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::buffers::FieldBuffers;
use self::jobs::{EditJob, PourJob, TilePass};
pub(crate) use self::kernels::Kernels;
use self::kernels::Pass;
use self::recorder::Recorder;
use self::reports::{Activity, Reports};
pub(crate) use self::snapshot::Snapshot;
pub(crate) use self::tuning::{StepKernel, Tuning, adapter_key};
pub(crate) use self::waves::BatchCost;
use self::waves::Waves;
use super::bit_planes::{SPAN, TILE};
use super::engine::{check_region_count, sealed::Sealed};
use super::rule::TILE_PASSES;
use super::{Area, Edit, Engine, Field, MAX_SIDE, Pour, Report, Schedule};
use crate::base::error::Result;
use crate::gpu::readback;

/// Long enough that filling and draining the waves costs little on any field.
pub(crate) const MAX_BATCH_STEPS: u32 = 4096;

/// A field in GPU memory. Its steps give exactly the result of [`Field::step`].
///
/// [`Engine`] edits and queries it while it runs, and [`SandRenderer`](crate::SandRenderer) draws it.
pub struct GpuSand {
    kernels: Arc<Kernels>,
    queue: wgpu::Queue,
    buffers: FieldBuffers,
    recorder: Recorder,
    reports: Reports,
    seed: u32,
    /// Steps since the last restart. The last `unscheduled` of them are not in the recorder yet:
    /// steps that follow one another make one batch, which takes fewer waves.
    steps: u32,
    unscheduled: u32,
    /// The latest submission that a long batch filled.
    in_flight: Option<wgpu::SubmissionIndex>,
}

impl GpuSand {
    /// Copies `field` to the device, at step 0 of the random stream `seed`.
    ///
    /// The device needs wgpu's downlevel default limits and no optional feature. Wide fields take
    /// fewer dispatches with the adapter's own limits, and lavapipe runs faster if it also has
    /// `TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES`.
    ///
    /// # Errors
    /// If the field is too large for the device, or the device fails.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, field: &Field, seed: u32) -> Result<Self> {
        let kernels = Kernels::suited_to(device, Schedule::Bands, Default::default());
        Self::with_kernels(kernels, queue, field, seed)
    }

    pub(crate) fn with_kernels(
        kernels: Arc<Kernels>,
        queue: &wgpu::Queue,
        field: &Field,
        seed: u32,
    ) -> Result<Self> {
        let buffers = FieldBuffers::new(&kernels, queue, field, &[])?;
        let reports = Reports::new(&kernels.device, &buffers);
        let mut sand = Self {
            kernels,
            queue: queue.clone(),
            buffers,
            recorder: Recorder::default(),
            reports,
            seed,
            steps: 0,
            unscheduled: 0,
            in_flight: None,
        };
        // Some drivers compile at the first dispatch. Jobs that reach no pixel get that done before
        // anyone counts frames or seconds.
        let shape = sand.buffers.shape;
        match sand.kernels.plan(shape, 1) {
            Some(plan) => sand.record(
                Pass::Step { members: plan.members },
                Waves { period: 1, ..Zeroable::zeroed() },
                [1, 1],
            ),
            None => sand.record(
                Pass::Step { members: 1 },
                TilePass { first_column: MAX_SIDE, ..Zeroable::zeroed() },
                [1, 1],
            ),
        }
        sand.record(Pass::Edit, (), [1, 1]);
        sand.record(Pass::Pour, (), [1, 1]);
        sand.finish()?;
        Ok(sand)
    }

    /// Queues steps. They have run by the time [`finish`](Self::finish) returns.
    ///
    /// With more than 4096 steps queued, it waits for those before it queues more. So however many
    /// are asked for, the work ends soon after the field has settled.
    pub fn step(&mut self, mut steps: u32) {
        while steps > MAX_BATCH_STEPS - self.unscheduled {
            let room = MAX_BATCH_STEPS - self.unscheduled;
            (self.steps, self.unscheduled) = (self.steps.wrapping_add(room), MAX_BATCH_STEPS);
            steps -= room;
            // A failure shows again at the next report.
            if self.wait().is_err() || self.is_settled() {
                (self.steps, self.unscheduled) = (self.steps.wrapping_add(steps), 0);
                return;
            }
        }
        self.steps = self.steps.wrapping_add(steps);
        self.unscheduled += steps;
    }

    /// Runs all queued steps and waits for them.
    ///
    /// # Errors
    /// If the device fails.
    pub fn finish(&mut self) -> Result<()> {
        self.wait().map(drop)
    }

    /// Runs all queued steps and copies the field back.
    ///
    /// # Errors
    /// If the device fails.
    pub fn read_field(&mut self) -> Result<Field> {
        self.finish()?;
        let words = self.buffers.planes.read(&self.kernels.device, &self.queue)?;
        self.buffers.shape.unpack(bytemuck::cast_slice(&words))
    }

    pub(crate) fn device(&self) -> &wgpu::Device {
        &self.kernels.device
    }

    pub(crate) fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    pub(crate) fn kernels(&self) -> &Kernels {
        &self.kernels
    }

    /// What a batch of 1 to [`MAX_BATCH_STEPS`] steps asks of the GPU.
    pub(crate) fn batch_cost(&self, steps: u32) -> BatchCost {
        let dispatches = steps * TILE_PASSES.len() as u32;
        let workgroups = dispatches * self.tile_pass_workgroups().iter().product::<u32>();
        let of_tiles = BatchCost { dispatches, workgroups, sequential_rows: dispatches * TILE };
        self.kernels.plan(self.buffers.shape, steps).map_or(of_tiles, |plan| plan.cost())
    }

    fn tile_pass_workgroups(&self) -> [u32; 2] {
        [self.buffers.shape.tiles_across().div_ceil(64), self.buffers.shape.bands.div_ceil(2)]
    }

    /// For drawing. The buffers are replaced by each [`Engine::load`].
    pub(crate) fn buffers(&self) -> &FieldBuffers {
        &self.buffers
    }

    pub(crate) fn activity(&self) -> Activity {
        self.reports.activity
    }

    /// Whether a report on all the work so far has arrived.
    pub(crate) fn is_reported(&self) -> bool {
        self.reports.is_current(self.steps)
    }

    /// Since the last restart.
    pub(crate) fn steps(&self) -> u32 {
        self.steps
    }

    /// Queues the benchmark's copy kernel, which scrambles the field.
    pub(crate) fn copy_in_place(&mut self) {
        let shape = self.buffers.shape;
        self.record_change(Pass::Copy, (), [shape.spans.div_ceil(32), shape.bands]);
    }

    fn start_on(&mut self, buffers: FieldBuffers, seed: u32) {
        self.reports = Reports::new(&self.kernels.device, &buffers);
        self.buffers = buffers;
        self.recorder = Recorder::default();
        (self.seed, self.steps, self.unscheduled) = (seed, 0, 0);
    }

    fn schedule_steps(&mut self) {
        let steps = std::mem::take(&mut self.unscheduled);
        if steps == 0 || self.is_settled() {
            return;
        }
        let (seed, first, shape) = (self.seed, self.steps.wrapping_sub(steps), self.buffers.shape);
        let band_pixels = u64::from(TILE * shape.width);
        if let Some(plan) = self.kernels.plan(shape, steps) {
            for waves in plan.dispatches(seed, first) {
                self.recorder.add_work(u64::from(plan.band_steps_per_dispatch()) * band_pixels);
                self.record(Pass::Step { members: plan.members }, waves, [plan.teams, 1]);
            }
            return;
        }
        for (step, [first_column, first_band]) in
            (0..steps).flat_map(|step| TILE_PASSES.map(|pass| (step, pass)))
        {
            self.recorder.add_work(u64::from(shape.bands) * band_pixels / 4);
            let job = TilePass { seed, step: first.wrapping_add(step), first_column, first_band };
            self.record(Pass::Step { members: 1 }, job, self.tile_pass_workgroups());
        }
    }

    fn record(&mut self, pass: Pass, job: impl Pod, workgroups: [u32; 2]) {
        self.recorder.dispatch(&self.buffers, pass, job, workgroups);
        if !self.recorder.is_full() {
            return;
        }
        let encoder = self.recorder.encode(&self.kernels, &self.buffers, &self.queue);
        let submission = self.queue.submit([encoder.finish()]);
        // Only very large batches get here, never a frame of Bingo. Staying one submission ahead
        // keeps the GPU fed and memory bounded. A failure shows again at the next report.
        if let Some(previous) = self.in_flight.replace(submission) {
            let wait = wgpu::PollType::Wait { submission_index: Some(previous), timeout: None };
            let _ = readback::poll(&self.kernels.device, wait);
        }
    }

    fn record_change(&mut self, pass: Pass, job: impl Pod, workgroups: [u32; 2]) {
        self.schedule_steps();
        self.reports.note_change();
        self.record(pass, job, workgroups);
    }

    /// Submits everything, and a reduction after it.
    fn submit_with_report(&mut self) {
        self.schedule_steps();
        if self.recorder.is_empty() && self.reports.extend_if_current(self.steps) {
            return;
        }
        let shape = self.buffers.shape;
        self.buffers.revision = self.buffers.revision.wrapping_add(1);
        self.recorder.clear_status(Some(size_of::<u32>() as u64));
        for (pass, items) in [(Pass::CountRegions, shape.regions), (Pass::CountTiles, shape.bands)] {
            self.recorder.dispatch(
                &self.buffers,
                pass,
                self.buffers.revision,
                [items.div_ceil(32).max(1), 1],
            );
        }
        let mut encoder = self.recorder.encode(&self.kernels, &self.buffers, &self.queue);
        self.reports.request(&mut encoder, &self.buffers, self.steps);
        self.queue.submit([encoder.finish()]);
    }
}

impl std::fmt::Debug for GpuSand {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("GpuSand")
            .field("size", &self.size())
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

impl Sealed for GpuSand {}

impl Engine for GpuSand {
    fn load(&mut self, field: &Field, regions: &[Area], seed: u32) -> Result<()> {
        self.start_on(FieldBuffers::new(&self.kernels, &self.queue, field, regions)?, seed);
        Ok(())
    }

    fn size(&self) -> [u32; 2] {
        [self.buffers.shape.width, self.buffers.shape.height]
    }

    fn watch(&mut self, regions: &[Area]) -> Result<()> {
        check_region_count(regions, self.size())?;
        self.submit_with_report();
        self.buffers = self.buffers.with_regions(&self.kernels, &self.queue, regions);
        self.reports.switch_to(&self.kernels.device, &self.buffers);
        Ok(())
    }

    fn restart(&mut self, seed: u32) {
        self.schedule_steps();
        self.recorder.clear_status(None);
        self.reports.restart();
        (self.seed, self.steps) = (seed, 0);
    }

    fn edit(&mut self, edit: Edit) {
        for piece in edit.pieces() {
            let area = piece.area.clipped(self.buffers.shape.width, self.buffers.shape.height);
            if area.is_empty() {
                continue;
            }
            let Area { left, bottom, right, top } = area;
            let spans = right.div_ceil(SPAN) - left / SPAN;
            let bands = top.div_ceil(TILE) - bottom / TILE;
            let pass = if piece.stroke.is_some() { Pass::Stroke } else { Pass::Edit };
            self.record_change(pass, EditJob::new(Edit { area, ..piece }), [spans.div_ceil(8), bands]);
        }
    }

    fn pour(&mut self, pour: Pour) {
        let Pour { places: [first, second, third], pixel, limit } = pour;
        let job = PourJob { first, second, third, pixel: pixel as u32, limit, step: self.steps, unused: 0 };
        self.record_change(Pass::Pour, job, [1, 1]);
    }

    fn step(&mut self, steps: u32) {
        Self::step(self, steps);
    }

    fn flush(&mut self) -> Result<()> {
        self.reports.collect(&self.kernels.device, wgpu::PollType::Poll)?;
        self.submit_with_report();
        Ok(())
    }

    fn wait(&mut self) -> Result<&Report> {
        // The first wait frees the ring, so that this report is sure of a place in it.
        self.reports.collect(&self.kernels.device, wgpu::PollType::wait_indefinitely())?;
        self.submit_with_report();
        self.reports.collect(&self.kernels.device, wgpu::PollType::wait_indefinitely())?;
        self.reports.newest().ok_or_else(|| readback::stopped("it sent no report"))
    }

    fn report(&self) -> Option<&Report> {
        self.reports.newest()
    }

    fn is_settled(&self) -> bool {
        self.reports.is_known_settled()
    }

    fn read_field(&mut self) -> Result<Field> {
        Self::read_field(self)
    }
}
