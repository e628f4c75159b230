//! Materials on the GPU. docs/materials.md explains the kernels.

mod kernels;
mod planes;
mod state;

use std::sync::Arc;

pub(crate) use self::kernels::MaterialKernels;
use self::kernels::Pass;
pub(crate) use self::planes::Planes;
use self::planes::{BAND_ROWS, Layout};
use self::state::{Buffers, Job, Status};
use super::edit::MaterialEdit;
use super::engine::{MaterialCounts, MaterialEngine, MaterialReport, check_region_count};
use super::field::MaterialField;
use crate::base::error::Result;
use crate::gpu;
use crate::gpu::readback::{self, Ring};
use crate::sand::Area;
use crate::sand::engine::sealed;
use crate::sand::plane_memory::storage_buffer;

/// A longer batch is cut, to stay clear of drivers' watchdogs and to notice that the field has settled.
const MAX_BATCH_STEPS: u32 = 512;
const MAX_BATCH_PIXEL_STEPS: u64 = 1 << 32;
/// A larger edit goes to the GPU in strips.
const MAX_STRIP_PIXELS: u32 = 1 << 22;
/// What an edit holds for a pixel, if not a cell. Twins of the constants in shaders/materials/edit.wgsl.
const KEEP: u16 = 0xFFFF;
const LET_GO: u16 = 0xFFFE;

/// A field of materials in GPU memory, at twelve bits a pixel. It is driven through [`MaterialEngine`].
pub struct GpuMaterials {
    kernels: Arc<MaterialKernels>,
    queue: wgpu::Queue,
    buffers: Buffers,
    /// Work that has not been submitted yet.
    encoder: Option<wgpu::CommandEncoder>,
    regions: Vec<Area>,
    seed: u32,
    /// Steps since the last restart. The last `unscheduled` of them are not in the encoder yet.
    steps: u32,
    unscheduled: u32,
    edited_at: u32,
    /// No tile has been woken since the field was loaded.
    is_fresh: bool,
    /// Counts the edits and the changes of regions, so that a report knows whether it came after them.
    edits: u64,
    /// The value of `edits` after the last change of regions. Older reports are not shown.
    watched_at: u64,
    ring: Ring<Request>,
    newest: Option<(MaterialReport, Request, Status)>,
    activity: Activity,
    words_run: u64,
}

/// The state of the engine when a report was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Request {
    steps: u32,
    edited_at: u32,
    edits: u64,
    regions: usize,
}

/// What went on between the last two reports, in words of 32 pixels a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Activity {
    pub awake: f32,
    pub powder: f32,
    pub liquid: f32,
    pub fire: f32,
    pub blast: f32,
    pub boiling: f32,
}

/// A copy of a field that stays in GPU memory, for undo and for saving on another thread.
pub(crate) struct MaterialSnapshot {
    planes: Planes,
    steps: u32,
}

impl MaterialSnapshot {
    pub fn bytes(&self) -> u64 {
        self.planes.layout.plane_bytes()
    }

    /// Waits for the GPU.
    pub fn read(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<MaterialField> {
        self.planes.read(device, queue)
    }
}

impl GpuMaterials {
    /// Copies `field` to the device, at step 0 of the random stream `seed`.
    ///
    /// The device needs wgpu's downlevel default limits and no optional feature. On lavapipe it
    /// runs faster with `TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES` and the adapter's own limits.
    ///
    /// # Errors
    /// If the field is too large for the device, or the device fails.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, field: &MaterialField, seed: u32) -> Result<Self> {
        Self::with_kernels(MaterialKernels::suited_to(device, Default::default()), queue, field, seed)
    }

    pub(crate) fn with_kernels(
        kernels: Arc<MaterialKernels>,
        queue: &wgpu::Queue,
        field: &MaterialField,
        seed: u32,
    ) -> Result<Self> {
        let planes = Planes::new(&kernels.device, queue, kernels.storage, field)?;
        let mut engine = Self::around(kernels, queue, planes, &[], seed, 0);
        // Some drivers compile at the first dispatch. Jobs that reach no pixel get that done before
        // anyone counts frames or seconds.
        let nothing = Job { height: 1, ..Job::new(engine.layout(), Area::new(0, 1, 0, 0), 0) };
        for pass in [Pass::Step, Pass::Edit, Pass::Wake, Pass::Count] {
            engine.record(pass, None, &[(nothing, [1, 1])]);
        }
        engine.wait()?;
        Ok(engine)
    }

    /// Goes on from a snapshot and its step. It does not wait.
    pub(crate) fn from_snapshot(
        kernels: Arc<MaterialKernels>,
        queue: &wgpu::Queue,
        snapshot: MaterialSnapshot,
        seed: u32,
    ) -> Self {
        Self::around(kernels, queue, snapshot.planes, &[], seed, snapshot.steps)
    }

    fn around(
        kernels: Arc<MaterialKernels>,
        queue: &wgpu::Queue,
        planes: Planes,
        regions: &[Area],
        seed: u32,
        steps: u32,
    ) -> Self {
        Self {
            buffers: Buffers::around(&kernels.device, queue, planes, regions.len(), steps),
            ring: Ring::new(&kernels.device, Status::bytes(regions.len())),
            kernels,
            queue: queue.clone(),
            encoder: None,
            regions: regions.to_vec(),
            seed,
            steps,
            unscheduled: 0,
            edited_at: steps,
            is_fresh: true,
            edits: 0,
            watched_at: 0,
            newest: None,
            activity: Activity::default(),
            words_run: 0,
        }
    }

    /// Whether a report on all the work so far has arrived.
    pub(crate) fn is_reported(&self) -> bool {
        self.newest.as_ref().is_some_and(|(_, request, _)| *request == self.request())
    }

    /// Since the last restart.
    pub(crate) fn steps(&self) -> u32 {
        self.steps
    }

    pub(crate) fn activity(&self) -> Activity {
        if self.is_settled() { Activity::default() } else { self.activity }
    }

    /// The words of 32 pixels that were awake, summed over the steps up to the newest report.
    pub(crate) fn words_run(&self) -> u64 {
        self.words_run
    }

    /// All the GPU memory that the field and its bookkeeping take.
    pub(crate) fn state_bytes(&self) -> u64 {
        let Buffers { planes, status, row_tiles, band_state } = &self.buffers;
        planes.layout.plane_bytes() + status.size() + row_tiles.size() + band_state.size()
    }

    pub(crate) fn kernels(&self) -> &Arc<MaterialKernels> {
        &self.kernels
    }

    pub(crate) fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// For drawing. They hold the work that has been flushed.
    pub(crate) fn planes(&self) -> &Planes {
        &self.buffers.planes
    }

    /// The field after all the work so far. It does not wait.
    pub(crate) fn snapshot(&mut self) -> MaterialSnapshot {
        let work = self.take_work();
        self.queue.submit([work.finish()]);
        let memory = self.buffers.planes.memory.duplicate(&self.kernels.device, &self.queue);
        MaterialSnapshot { planes: Planes { layout: self.layout(), memory }, steps: self.steps }
    }

    fn layout(&self) -> Layout {
        self.buffers.planes.layout
    }

    fn request(&self) -> Request {
        Request {
            steps: self.steps,
            edited_at: self.edited_at,
            edits: self.edits,
            regions: self.regions.len(),
        }
    }

    fn record(&mut self, pass: Pass, cells: Option<&wgpu::Buffer>, jobs: &[(Job, [u32; 2])]) {
        let device = &self.kernels.device;
        let encoder = self.encoder.get_or_insert_with(|| device.create_command_encoder(&Default::default()));
        self.kernels.record((&self.queue, encoder), &self.buffers, pass, cells, jobs);
    }

    /// Wakes what may move in and around `area`, before step number `step`.
    fn wake(&mut self, area: Area, step: u32) {
        let job = Job::new(self.layout(), area, step);
        self.record(Pass::Wake, None, &[(job, [(area.top - area.bottom + 1).div_ceil(64), 1])]);
    }

    /// Band `b` takes step `t` of the batch in wave `2t + b`, and each wave is a dispatch.
    fn schedule_steps(&mut self) {
        let steps = std::mem::take(&mut self.unscheduled);
        if steps == 0 || self.is_settled() {
            return;
        }
        let (layout, bands) = (self.layout(), self.layout().bands());
        let batch =
            Job { seed: self.seed, steps, ..Job::new(layout, layout.area(), self.steps.wrapping_sub(steps)) };
        if std::mem::take(&mut self.is_fresh) {
            self.wake(layout.area(), batch.step);
        }
        let bands_per_workgroup = if self.kernels.is_serial { 8 } else { 1 };
        let jobs: Vec<_> = (0..bands + 2 * (steps - 1))
            .filter_map(|wave| {
                let (first, end) = ((wave + 1).saturating_sub(bands).div_ceil(2), steps.min(wave / 2 + 1));
                (first < end)
                    .then(|| (Job { wave, first, ..batch }, [(end - first).div_ceil(bands_per_workgroup), 1]))
            })
            .collect();
        self.record(Pass::Step, None, &jobs);
    }

    /// Everything that has been asked for so far, ready to submit.
    fn take_work(&mut self) -> wgpu::CommandEncoder {
        self.schedule_steps();
        self.encoder.take().unwrap_or_else(|| self.kernels.device.create_command_encoder(&Default::default()))
    }

    /// Submits everything, and asks for a report on it unless the newest one covers it.
    fn submit_with_report(&mut self) {
        let request = self.request();
        if self.is_reported() && self.encoder.is_none() {
            return;
        }
        if self.is_settled()
            && let Some((report, reported, _)) = &mut self.newest
        {
            (report.steps, *reported, self.unscheduled) = (self.steps, request, 0);
            return;
        }
        let mut encoder = self.take_work();
        encoder.clear_buffer(&self.buffers.status, size_of::<Status>() as u64, None);
        let layout = self.layout();
        let jobs: Vec<_> = (0..)
            .zip(self.regions.iter().map(|area| area.clipped(layout.width, layout.height)))
            .filter(|(_, area)| !area.is_empty())
            .map(|(first, area)| {
                (
                    Job { first, ..Job::new(layout, area, 0) },
                    [(area.top - area.bottom).div_ceil(BAND_ROWS), 1],
                )
            })
            .collect();
        if !jobs.is_empty() {
            self.kernels.record((&self.queue, &mut encoder), &self.buffers, Pass::Count, None, &jobs);
        }
        self.ring.request(&mut encoder, &[&self.buffers.status], request);
        self.queue.submit([encoder.finish()]);
    }

    fn collect_reports(&mut self, poll: wgpu::PollType) -> Result<()> {
        for (request, words) in self.ring.collect(&self.kernels.device, poll)? {
            let (head, counts) = words.split_at(size_of::<Status>() / 4);
            let status: Status = *bytemuck::from_bytes(bytemuck::cast_slice(head));
            let (steps_before, before) =
                self.newest.as_ref().map_or((request.steps, Status::default()), |old| (old.1.steps, old.2));
            // A report that was brought forward while the field was settled is newer than this one.
            if self.is_settled() {
                continue;
            }
            self.words_run += u64::from(status.words_run.wrapping_sub(before.words_run));
            let steps = request.steps.wrapping_sub(steps_before);
            if steps > 0 {
                let rate = |count: fn(&Status) -> u32| {
                    count(&status).wrapping_sub(count(&before)) as f32 / steps as f32
                };
                self.activity = Activity {
                    awake: rate(|status| status.words_run),
                    powder: rate(|status| status.powder),
                    liquid: rate(|status| status.liquid),
                    fire: rate(|status| status.fire),
                    blast: rate(|status| status.blast),
                    boiling: rate(|status| status.boiled),
                };
            }
            let regions =
                counts.as_chunks().0.iter().take(request.regions).map(|&counts| MaterialCounts(counts));
            let report =
                MaterialReport::new(request.steps, status.busy_until, request.edited_at, regions.collect());
            self.newest = Some((report, request, status));
        }
        Ok(())
    }
}

impl std::fmt::Debug for GpuMaterials {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("GpuMaterials")
            .field("size", &self.size())
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

impl sealed::Sealed for GpuMaterials {}

impl MaterialEngine for GpuMaterials {
    fn load(&mut self, field: &MaterialField, regions: &[Area], seed: u32) -> Result<()> {
        check_region_count(regions)?;
        let planes = Planes::new(&self.kernels.device, &self.queue, self.kernels.storage, field)?;
        *self = Self::around(Arc::clone(&self.kernels), &self.queue, planes, regions, seed, 0);
        Ok(())
    }

    fn size(&self) -> [u32; 2] {
        [self.layout().width, self.layout().height]
    }

    fn restart(&mut self, seed: u32) {
        let work = self.take_work();
        self.queue.submit([work.finish()]);
        let planes = self.buffers.planes.clone();
        *self = Self::around(Arc::clone(&self.kernels), &self.queue, planes, &self.regions, seed, 0);
    }

    fn watch(&mut self, regions: &[Area]) -> Result<()> {
        check_region_count(regions)?;
        self.schedule_steps();
        let bytes = Status::bytes(regions.len());
        if bytes > self.buffers.status.size() {
            let (mut work, device) = (self.take_work(), &self.kernels.device);
            let larger = storage_buffer(device, "material status", bytes);
            work.copy_buffer_to_buffer(&self.buffers.status, 0, &larger, 0, size_of::<Status>() as u64);
            (self.buffers.status, self.ring, self.encoder) = (larger, Ring::new(device, bytes), Some(work));
        }
        (self.regions, self.edits, self.watched_at) = (regions.to_vec(), self.edits + 1, self.edits + 1);
        Ok(())
    }

    fn edit(&mut self, edit: MaterialEdit) {
        let layout = self.layout();
        let area = edit.area.clipped(layout.width, layout.height);
        if area.is_empty() {
            return;
        }
        self.schedule_steps();
        (self.edited_at, self.edits) = (self.steps, self.edits + 1);
        let rows = MAX_STRIP_PIXELS / (area.right - area.left);
        for bottom in (area.bottom..area.top).step_by(rows as usize) {
            let strip = Area { bottom, top: area.top.min(bottom + rows), ..area };
            let wanted =
                |(x, y)| (edit.pattern)(x, y).map_or(KEEP, |cell| if edit.lets_go { LET_GO } else { cell.0 });
            let mut cells: Vec<u16> = strip.points().map(wanted).collect();
            cells.resize(cells.len().next_multiple_of(24), KEEP);
            let (usage, bytes) = (wgpu::BufferUsages::STORAGE, bytemuck::cast_slice(&cells));
            let cells = gpu::buffer_with(&self.kernels.device, &self.queue, "material edit", usage, bytes);
            let job = Job { replaces: edit.replaces.0, ..Job::new(layout, strip, self.steps) };
            let size = [area.right.div_ceil(32) - area.left / 32, strip.top - bottom];
            self.record(Pass::Edit, Some(&cells), &[(job, size.map(|side| side.div_ceil(8)))]);
        }
        self.wake(area, self.steps);
    }

    fn step(&mut self, mut steps: u32) {
        let pixels = u64::from(self.layout().width) * u64::from(self.layout().height);
        let batch = (MAX_BATCH_PIXEL_STEPS / pixels).min(MAX_BATCH_STEPS.into()) as u32;
        while steps > batch - self.unscheduled {
            let room = batch - self.unscheduled;
            (self.steps, self.unscheduled, steps) = (self.steps.wrapping_add(room), batch, steps - room);
            // A failure shows again at the next report.
            if self.wait().is_err() || self.is_settled() {
                (self.steps, self.unscheduled) = (self.steps.wrapping_add(steps), 0);
                return;
            }
        }
        (self.steps, self.unscheduled) = (self.steps.wrapping_add(steps), self.unscheduled + steps);
    }

    fn flush(&mut self) -> Result<()> {
        self.collect_reports(wgpu::PollType::Poll)?;
        self.submit_with_report();
        Ok(())
    }

    fn wait(&mut self) -> Result<&MaterialReport> {
        // The first wait frees the ring, so that this report is sure of a place in it.
        self.collect_reports(wgpu::PollType::wait_indefinitely())?;
        self.submit_with_report();
        self.collect_reports(wgpu::PollType::wait_indefinitely())?;
        self.report().ok_or_else(|| readback::stopped("it sent no report"))
    }

    fn report(&self) -> Option<&MaterialReport> {
        self.newest
            .as_ref()
            .filter(|(_, request, _)| request.edits >= self.watched_at)
            .map(|(report, ..)| report)
    }

    fn is_settled(&self) -> bool {
        self.newest.as_ref().is_some_and(|(report, request, _)| report.settled && request.edits == self.edits)
    }

    fn read_field(&mut self) -> Result<MaterialField> {
        self.wait()?;
        self.buffers.planes.read(&self.kernels.device, &self.queue)
    }
}
