//! Materials on the GPU. docs/materials.md explains the kernels.

mod kernels;
mod state;

use std::convert::Infallible;
use std::sync::Arc;

pub(crate) use self::kernels::MaterialKernels;
use self::kernels::Stage;
use self::state::{Job, Status};
use super::Materials;
use super::cell::Cell;
use super::planes::{BAND_ROWS, Layout};
use super::report::{MaterialCounts, MaterialReport, usage_of};
use crate::base::error::Result;
use crate::gpu;
use crate::sand::Area;
use crate::sand::engine::{
    Activity, Clock, GpuEngine, GpuState, Grid, KindSet, Pass, Recorder, Runs, Usage, storage_buffer,
};

/// A field of materials in GPU memory, at twelve bits a pixel. Its steps give exactly the result of
/// [`MaterialField::step`](super::MaterialField::step).
pub type GpuMaterials = GpuEngine<Materials>;

pub(crate) struct MaterialBuffers {
    pub kernels: Arc<MaterialKernels>,
    pub layout: Layout,
    pub planes: Grid,
    status: wgpu::Buffer,
    row_tiles: wgpu::Buffer,
    band_state: wgpu::Buffer,
    regions: Vec<Area>,
    /// No tile has been woken since the field was loaded or restarted.
    is_fresh: bool,
    /// The steps and the status of the newest report.
    last: Option<(u32, Status)>,
    activity: Activity,
}

impl MaterialBuffers {
    fn pass(&self, recorder: &Recorder, stage: Stage) -> Pass {
        let resources = [
            recorder.job_binding(),
            self.status.as_entire_binding(),
            self.planes.binding(),
            self.row_tiles.as_entire_binding(),
            self.band_state.as_entire_binding(),
        ];
        let (label, pipeline) = self.kernels.pipeline(stage, self.layout);
        let bindings =
            gpu::bind_group(&self.kernels.context.device, label, &self.kernels.bindings, resources);
        Pass { label, pipeline, bindings }
    }

    /// Wakes what may move in and around `area`, before step number `step`.
    fn wake(&self, recorder: &mut Recorder, area: Area, step: u32) {
        let workgroups = [(area.top - area.bottom + 1).div_ceil(64), 1];
        recorder.dispatch(&self.pass(recorder, Stage::Wake), Job::new(self.layout, area, step), workgroups);
    }
}

impl GpuState<Materials> for MaterialBuffers {
    fn new(kernels: &Arc<MaterialKernels>, _: &Recorder, size: [u32; 2], clock: Clock) -> Result<Self> {
        let (device, layout) = (&kernels.context.device, Layout::of(size));
        let planes = Grid::new(device, kernels.storage, [4 * layout.stride(), layout.height], size)?;
        let bands = layout.bands() as usize;
        let notes = bands * layout.columns() as usize;
        let band_state = storage_buffer(device, "material bands", 4 * (bands + 2 + notes) as u64);
        kernels.context.queue.write_buffer(
            &band_state,
            0,
            bytemuck::cast_slice(&vec![clock.steps; bands + 2]),
        );
        Ok(Self {
            kernels: Arc::clone(kernels),
            layout,
            planes,
            status: storage_buffer(device, "material status", Status::bytes(0)),
            row_tiles: storage_buffer(device, "material tiles", 48 * u64::from(layout.height + 1)),
            band_state,
            regions: Vec::new(),
            is_fresh: true,
            last: None,
            activity: Activity::default(),
        })
    }

    fn grids(&self) -> Vec<Grid> {
        vec![self.planes.clone()]
    }

    fn tallies(&self) -> (&wgpu::Buffer, u32) {
        (&self.status, 0)
    }

    fn warm_up(&mut self, recorder: &mut Recorder) {
        let nothing = Job { height: 1, ..Job::new(self.layout, Area::new(0, 1, 0, 0), 0) };
        for stage in [Stage::Step, Stage::Wake, Stage::Count] {
            recorder.dispatch(&self.pass(recorder, stage), nothing, [1, 1]);
        }
        let no_runs = Runs { runs: &[], replaces: KindSet::ALL, releases: false };
        recorder.dispatch_edit::<Materials>(&self.pass(recorder, Stage::Edit), nothing, &no_runs, [1, 1]);
    }

    fn watch(&mut self, recorder: &mut Recorder, regions: Vec<Area>) {
        let status =
            storage_buffer(&self.kernels.context.device, "material status", Status::bytes(regions.len()));
        recorder.copy(&self.status, &status, size_of::<Status>() as u64);
        self.status = status;
        self.regions = regions;
    }

    fn restart(&mut self, recorder: &mut Recorder) {
        for buffer in [&self.status, &self.row_tiles, &self.band_state] {
            recorder.clear(buffer, 0, None);
        }
        self.is_fresh = true;
        self.last = None;
    }

    fn edit(&mut self, recorder: &mut Recorder, clock: Clock, runs: &Runs<'_, Cell>) {
        let (job, workgroups) =
            (Job::new(self.layout, runs.bounds(), clock.steps), runs.runs.len().div_ceil(32) as u32);
        recorder.dispatch_edit::<Materials>(&self.pass(recorder, Stage::Edit), job, runs, [workgroups, 1]);
        self.wake(recorder, runs.bounds(), clock.steps);
    }

    fn pour(&mut self, _: &mut Recorder, _: Clock, pour: Infallible) {
        match pour {}
    }

    /// Band `b` takes step `t` of the batch in wave `2t + b`, and each wave is a dispatch.
    fn step(&mut self, recorder: &mut Recorder, clock: Clock, steps: u32) {
        let (layout, bands) = (self.layout, self.layout.bands());
        if std::mem::take(&mut self.is_fresh) {
            self.wake(recorder, layout.area(), clock.steps);
        }
        let batch = Job { seed: clock.seed, steps, ..Job::new(layout, layout.area(), clock.steps) };
        let (pass, bands_per_workgroup) =
            (self.pass(recorder, Stage::Step), if self.kernels.is_serial { 8 } else { 1 });
        for wave in 0..bands + 2 * (steps - 1) {
            let (first, end) = ((wave + 1).saturating_sub(bands).div_ceil(2), steps.min(wave / 2 + 1));
            if first < end {
                recorder.add_work(u64::from((end - first) * BAND_ROWS * layout.width));
                recorder.dispatch(
                    &pass,
                    Job { wave, first, ..batch },
                    [(end - first).div_ceil(bands_per_workgroup), 1],
                );
            }
        }
    }

    fn reduce(&mut self, recorder: &mut Recorder) -> Vec<wgpu::Buffer> {
        recorder.clear(&self.status, size_of::<Status>() as u64, None);
        let pass = self.pass(recorder, Stage::Count);
        for (first, &area) in (0..).zip(&self.regions).filter(|(_, area)| !area.is_empty()) {
            let job = Job { first, ..Job::new(self.layout, area, 0) };
            recorder.dispatch(&pass, job, [(area.top - area.bottom).div_ceil(BAND_ROWS), 1]);
        }
        vec![self.status.clone()]
    }

    fn report(&mut self, clock: Clock, buffers: &[Vec<u32>]) -> MaterialReport {
        let (head, counts) = buffers[0].split_at(size_of::<Status>() / 4);
        let status: Status = bytemuck::cast_slice(head)[0];
        if let Some((steps, before)) =
            self.last.replace((clock.steps, status)).filter(|&(steps, _)| steps != clock.steps)
        {
            let rate = |count: fn(&Status) -> u32| {
                count(&status).wrapping_sub(count(&before)) as f32 / clock.steps.wrapping_sub(steps) as f32
            };
            self.activity = Activity {
                dirty_tiles: 0,
                awake: rate(|status| status.words_run),
                powder: rate(|status| status.powder),
                liquid: rate(|status| status.liquid),
                fire: rate(|status| status.fire),
                blast: rate(|status| status.blast),
                boiling: rate(|status| status.boiled),
            };
        }
        let regions =
            counts.as_chunks().0.iter().take(self.regions.len()).map(|&counts| MaterialCounts(counts));
        MaterialReport::new(clock, [status.busy_until, status.edited], regions.collect())
    }

    fn kernel_name(&self) -> &'static str {
        if self.kernels.is_serial { "serial" } else { "wide" }
    }

    fn activity(&self) -> Activity {
        self.activity
    }

    fn usage(&self) -> Usage {
        let bytes = self.planes.bytes() + self.status.size() + self.row_tiles.size() + self.band_state.size();
        usage_of(
            [self.layout.width, self.layout.height],
            self.last.map_or(0, |(_, status)| status.words_run),
            bytes,
        )
    }
}
