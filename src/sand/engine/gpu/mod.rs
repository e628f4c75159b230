//! The driver of every engine that runs on the GPU: it batches steps, submits, and brings results back.

mod reports;
mod rule;
mod trials;

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use self::reports::{Reports, Stamp};
pub(crate) use self::rule::{GpuRule, GpuState, Shading, Sight};
pub(crate) use self::trials::Trials;
use super::Sealed;
use super::edit::FieldEdit;
use super::grid::storage_buffer;
use super::interface::Engine;
use super::recorder::Recorder;
use super::region::Region;
use super::snapshot::{GpuCopy, Place, Snapshot, read_packed};
use super::state::{Activity, BatchCost, Clock, CountedWork, Usage};
use crate::base::error::Result;
use crate::gpu::readback::{self, Readback};
use crate::gpu::{Context, Ticket};
use crate::sand::field::Area;

/// A field in GPU memory: [`GpuSand`](crate::GpuSand) or [`GpuMaterials`](crate::GpuMaterials).
///
/// [`Engine`] edits and queries it while it runs, and a [`Renderer`](crate::Renderer) draws it.
#[expect(private_bounds, reason = "every rule has it")]
pub struct GpuEngine<R: GpuRule> {
    kernels: Arc<R::Kernels>,
    pub(in crate::sand) state: R::State,
    pub(in crate::sand) recorder: Recorder,
    size: [u32; 2],
    table: R::Table,
    /// After the recorded work.
    pub(in crate::sand) clock: Clock,
    /// Steps that are not recorded yet. Those that follow one another make one batch, which is faster.
    unrecorded: u32,
    /// See [`Stamp::changes`].
    changes: u64,
    regions: Vec<Area>,
    reports: Reports<R>,
    /// No report is given until these have passed.
    trials: Trials,
}

#[expect(private_bounds, reason = "every rule has it")]
impl<R: GpuRule> GpuEngine<R> {
    /// Copies `field` to the device, at step 0 of the random stream `seed`. It does not wait.
    ///
    /// The kernels also run a few steps of a small field or two. If those differ from the CPU's, there is never
    /// a report, and `flush`, `wait` and `read_field` fail. To go on with another field, [`load`](Engine::load) is quicker than a new engine.
    ///
    /// The device needs wgpu's downlevel default limits and no optional feature. lavapipe runs faster if
    /// it has `TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES`.
    ///
    /// # Errors
    /// If the field is too large for the device.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, field: &R::Field, seed: u32) -> Result<Self> {
        Self::start_on_trial(&R::kernels(Context::new(device, queue)), field, seed)
    }

    pub(in crate::sand) fn start_on_trial(
        kernels: &Arc<R::Kernels>,
        field: &R::Field,
        seed: u32,
    ) -> Result<Self> {
        let engine = Self::start(kernels, field, seed)?;
        Ok(Self { trials: Trials::start::<R>(kernels, engine.size)?, ..engine })
    }

    /// Runs all queued work and waits for it.
    ///
    /// # Errors
    /// If the device fails.
    pub fn finish(&mut self) -> Result<()> {
        Engine::wait(self).map(drop)
    }

    pub(crate) fn start(kernels: &Arc<R::Kernels>, field: &R::Field, seed: u32) -> Result<Self> {
        Self::resume(kernels, &Snapshot::at(Place::Cpu(Arc::new(R::pack(field, seed))))).map(Self::warmed_up)
    }

    /// Has the driver compile the kernels now, and not in the frame of the first step.
    pub(crate) fn warmed_up(mut self) -> Self {
        self.state.warm_up(&mut self.recorder);
        self.recorder.submit();
        self
    }

    pub(crate) fn resume(kernels: &Arc<R::Kernels>, snapshot: &Snapshot<R>) -> Result<Self> {
        let recorder = Recorder::new((**kernels).as_ref());
        let state = Self::state_from(kernels, &recorder, snapshot)?;
        Ok(Self {
            kernels: Arc::clone(kernels),
            state,
            recorder,
            size: snapshot.size(),
            table: snapshot.table().clone(),
            clock: snapshot.clock(),
            unrecorded: 0,
            changes: 0,
            regions: Vec::new(),
            reports: Reports::new(),
            trials: Trials::default(),
        })
    }

    pub(crate) fn context(&self) -> &Context {
        (*self.kernels).as_ref()
    }

    /// Asks for the field after the work that has been submitted.
    pub(in crate::sand) fn request_flushed_field(&self) -> Ticket<R::Field> {
        read_packed::<R>(
            self.context(),
            self.size,
            self.clock,
            &self.state.grids(),
            self.state.tallies(),
            self.table.clone(),
        )
        .map(|packed| R::unpack(&packed))
    }

    /// Records work that changes the field, after the steps so far.
    pub(in crate::sand) fn change(&mut self, record: impl FnOnce(&mut R::State, &mut Recorder, Clock)) {
        self.record_steps();
        self.changes += 1;
        record(&mut self.state, &mut self.recorder, self.clock);
    }

    fn state_from(
        kernels: &Arc<R::Kernels>,
        recorder: &Recorder,
        snapshot: &Snapshot<R>,
    ) -> Result<R::State> {
        let (context, size): (&Context, _) = ((**kernels).as_ref(), snapshot.size());
        let state = R::State::new(kernels, recorder, size, snapshot.table())?;
        let (grids, (status, first_tally)) = (state.grids(), state.tallies());
        let mut encoder = context.device.create_command_encoder(&Default::default());
        match &snapshot.place {
            Place::Gpu(copy)
                if copy.context.is_same(context)
                    && copy.grids.iter().zip(&grids).all(|(from, to)| from.storage() == to.storage()) =>
            {
                for (from, to) in copy.grids.iter().zip(&grids) {
                    from.copy_to(&mut encoder, to);
                }
                encoder.copy_buffer_to_buffer(&copy.tallies, 0, status, 4 * u64::from(first_tally), None);
            }
            _ => {
                let packed = snapshot.request_packed().wait()?;
                for ((grid, words), window) in
                    grids.iter().zip(&packed.grids).zip(R::windows(size, Area::whole(size)))
                {
                    grid.write(context, &mut encoder, window, words);
                }
                context.queue.write_buffer(
                    status,
                    4 * u64::from(first_tally),
                    bytemuck::cast_slice(&packed.tallies),
                );
            }
        }
        context.queue.submit([encoder.finish()]);
        Ok(state)
    }

    fn start_on(&mut self, snapshot: &Snapshot<R>, regions: &[Area]) -> Result<()> {
        R::check_regions(regions, snapshot.size())?;
        self.state = Self::state_from(&self.kernels, &self.recorder, snapshot)?;
        self.clock = snapshot.clock();
        self.recorder.discard();
        self.size = snapshot.size();
        self.table = snapshot.table().clone();
        self.unrecorded = 0;
        self.reports = Reports::new();
        Engine::watch(self, regions)
    }

    fn stamp(&self) -> Stamp {
        Stamp { changes: self.changes, clock: self.clock.after(self.unrecorded) }
    }

    pub(in crate::sand) fn record_steps(&mut self) {
        let steps = std::mem::take(&mut self.unrecorded);
        if steps > 0 && !Engine::is_settled(self) {
            self.state.step(&mut self.recorder, self.clock, steps);
        }
        self.clock = self.clock.after(steps);
    }

    /// Submits everything, and a reduction after it unless there has been one.
    fn submit_with_report(&mut self) {
        self.record_steps();
        let now = self.stamp();
        if self.reports.cover(now) {
            return self.recorder.submit();
        }
        let buffers = self.state.reduce(&mut self.recorder);
        if !self.reports.has_room() {
            return self.recorder.submit();
        }
        let mut readback = self.reports.free_readback(&(*self.kernels).as_ref().device);
        self.recorder.submit_with(|encoder| {
            for buffer in &buffers {
                readback.add_buffer(encoder, buffer);
            }
        });
        self.reports.expect(now, readback);
    }

    fn collect_reports(&mut self, how: wgpu::PollType) -> Result<()> {
        let waits = matches!(how, wgpu::PollType::Wait { .. });
        readback::poll(&self.context().device, how)?;
        if !self.trials.have_passed(waits)? {
            return Ok(());
        }
        self.reports.collect(waits, |clock, buffers| self.state.report(clock, buffers))
    }

    /// Submits everything, and asks for the words that hold an area of the field.
    fn request_windows(&mut self, area: Area) -> Readback {
        self.record_steps();
        let mut readback = Readback::new(&self.context().device);
        self.recorder.submit_with(|encoder| {
            for (grid, window) in self.state.grids().iter().zip(R::windows(self.size, area)) {
                grid.read(encoder, &mut readback, window);
            }
        });
        readback
    }
}

impl<R: GpuRule> fmt::Debug for GpuEngine<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GpuEngine")
            .field("size", &self.size)
            .field("seed", &self.clock.seed)
            .finish_non_exhaustive()
    }
}

impl<R: GpuRule> Sealed for GpuEngine<R> {}

impl<R: GpuRule> Engine<R> for GpuEngine<R> {
    fn load(&mut self, field: &R::Field, regions: &[Area], seed: u32) -> Result<()> {
        self.start_on(&Snapshot::at(Place::Cpu(Arc::new(R::pack(field, seed)))), regions)
    }

    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn steps(&self) -> u32 {
        self.stamp().clock.steps
    }

    fn watch(&mut self, regions: &[Area]) -> Result<()> {
        R::check_regions(regions, self.size)?;
        let clipped = regions.iter().map(|area| area.clipped(self.size[0], self.size[1])).collect();
        self.state.watch(&mut self.recorder, clipped);
        self.regions = regions.to_vec();
        self.reports.forget();
        Ok(())
    }

    fn restart(&mut self, seed: u32) {
        self.change(|state, recorder, _| state.restart(recorder));
        self.clock = Clock::at(seed, 0);
        self.reports.forget();
    }

    fn apply(&mut self, edit: &FieldEdit<R>) {
        edit.for_each_part(self.size, |runs| {
            self.change(|state, recorder, clock| state.edit(recorder, clock, runs));
            self.clock.edited_at = self.clock.steps;
        });
    }

    fn pour(&mut self, pour: R::Pour) {
        self.change(|state, recorder, clock| state.pour(recorder, clock, pour));
    }

    fn step(&mut self, mut steps: u32) {
        while steps > R::MAX_BATCH_STEPS - self.unrecorded {
            steps -= R::MAX_BATCH_STEPS - self.unrecorded;
            self.unrecorded = R::MAX_BATCH_STEPS;
            self.record_steps();
            // A failure shows again at the next report.
            if self.is_settled() || self.wait().is_err() || self.is_settled() {
                self.clock = self.clock.after(steps);
                return;
            }
        }
        self.unrecorded += steps;
    }

    fn flush(&mut self) -> Result<()> {
        self.collect_reports(wgpu::PollType::Poll)?;
        self.submit_with_report();
        Ok(())
    }

    fn wait(&mut self) -> Result<&R::Report> {
        if !self.reports.has_room() {
            self.collect_reports(wgpu::PollType::wait_indefinitely())?;
        }
        self.submit_with_report();
        self.collect_reports(wgpu::PollType::wait_indefinitely())?;
        // An earlier report may have found the field settled.
        self.reports.cover(self.stamp());
        self.reports.newest().ok_or_else(|| readback::stopped("it sent no report"))
    }

    fn report(&self) -> Option<&R::Report> {
        self.reports.newest()
    }

    fn is_reported(&self) -> bool {
        self.reports.is_current(self.stamp())
    }

    fn is_settled(&self) -> bool {
        self.reports.is_settled(self.stamp())
    }

    fn read_field(&mut self) -> Result<R::Field> {
        self.wait()?;
        self.request_field().wait()
    }

    fn request_field(&mut self) -> Ticket<R::Field> {
        self.record_steps();
        self.recorder.submit();
        self.request_flushed_field()
    }

    fn request_region(&mut self, area: Area) -> Ticket<Region<R::Cell>> {
        let (size, step) = (self.size, self.steps());
        let area = area.clipped(size[0], size[1]);
        if area.is_empty() {
            return Ticket::ready(Region::unpack::<R>(size, area, step, Vec::new()));
        }
        Ticket::after(self.request_windows(area), move |windows| {
            Region::unpack::<R>(size, area, step, windows)
        })
    }

    fn snapshot(&mut self) -> Snapshot<R> {
        self.record_steps();
        let (context, (status, first_tally)) = (self.context().clone(), self.state.tallies());
        let tallies = storage_buffer(&context.device, "tallies", 4 * u64::from(R::tally_count(self.size)));
        let grids = self.recorder.submit_with(|encoder| {
            encoder.copy_buffer_to_buffer(status, 4 * u64::from(first_tally), &tallies, 0, tallies.size());
            self.state.grids().iter().map(|grid| grid.duplicate(&context.device, encoder)).collect()
        });
        let copy = GpuCopy {
            context,
            size: self.size,
            clock: self.clock,
            grids,
            tallies,
            table: self.table.clone(),
        };
        Snapshot::at(Place::Gpu(Arc::new(copy)))
    }

    fn restore(&mut self, snapshot: &Snapshot<R>) -> Result<()> {
        self.start_on(snapshot, &self.regions.clone())
    }

    fn kernel_name(&self) -> &'static str {
        self.state.kernel_name()
    }

    fn activity(&self) -> Activity {
        if self.is_settled() { Activity::default() } else { self.state.activity() }
    }

    fn events(&self) -> Vec<u32> {
        self.state.events()
    }

    fn usage(&self) -> Usage {
        self.state.usage()
    }

    fn batch_cost(&self, steps: u32) -> Option<BatchCost> {
        self.state.batch_cost(steps)
    }

    fn counted_work(&self) -> Option<CountedWork> {
        self.state.counted_work()
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }
}
