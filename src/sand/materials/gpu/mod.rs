//! Materials on the GPU. docs/materials.md explains the passes.

mod kernels;
mod layout;

use std::convert::Infallible;
use std::mem::offset_of;
use std::sync::{Arc, OnceLock};

use bytemuck::Zeroable;

pub(crate) use self::kernels::MaterialKernels;
pub(super) use self::kernels::lookup_texture;
use self::kernels::{APPLY_RUNS, COUNT, LISTEN, PLAN, Reach, STEP, SURVEY, Stage, WAKE_FILLED};
use self::layout::{GROUP, Job, Layout, Status, TILE};
use super::Materials;
use super::cell::Cell;
use super::report::{MaterialCounts, MaterialReport, Tallies, activity_of, usage_of};
use super::set::MaterialSet;
use crate::base::error::Result;
use crate::gpu;
use crate::gpu::tuning::Storage;
use crate::sand::Area;
use crate::sand::engine::{
    Activity, BatchCost, Clock, Effect, GpuEngine, GpuState, Grid, KindSet, Layers, Pass, Recorder, Runs,
    Usage, Workgroups, storage_buffer,
};

/// The arguments of both indirect dispatches, and the lengths of their lists.
const LIST_BYTES: u64 = offset_of!(Status, busy_until) as u64;

/// A field of materials in GPU memory, at 52 bits a pixel. Its steps give exactly the result of
/// [`MaterialField::step`](super::MaterialField::step).
pub type GpuMaterials = GpuEngine<Materials>;

pub(crate) struct MaterialBuffers {
    pub kernels: Arc<MaterialKernels>,
    pub set: MaterialSet,
    /// Made at the first pass, like the bindings.
    table: OnceLock<wgpu::TextureView>,
    layout: Layout,
    pub particles: Layers,
    pub heat: Grid,
    pub air: Grid,
    control: wgpu::Buffer,
    /// A dispatch cannot take its arguments from a buffer that it may write.
    arguments: wgpu::Buffer,
    /// Made at the first pass, which the copy of a CPU engine never runs.
    bindings: Option<wgpu::BindGroup>,
    status: wgpu::Buffer,
    counts: wgpu::Buffer,
    regions: Vec<Area>,
    /// No tile has been woken since the field was loaded or restarted.
    is_fresh: bool,
    /// As of the newest report.
    last: Status,
}

impl MaterialBuffers {
    pub fn size(&self) -> [u32; 2] {
        self.layout.size
    }

    fn job(&self, clock: Clock) -> Job {
        Job {
            area: [0; 4],
            size: self.layout.size,
            tiles: self.layout.tiles,
            coloured: self.set.table().coloured.map(u32::from),
            seed: clock.seed,
            step: clock.steps,
            layer_shift: self.particles.shift,
            layers_across: self.particles.across,
            slot_count: self.layout.slots,
            turn: 0,
        }
    }

    fn bind(&self, recorder: &Recorder, scratch: &wgpu::Buffer) -> wgpu::BindGroup {
        let upload =
            || lookup_texture(&self.kernels.context, "table of materials", 256, self.set.table().words());
        let resources = [
            recorder.job_binding(),
            wgpu::BindingResource::TextureView(&self.particles.view),
            self.heat.binding(),
            self.air.binding(),
            self.control.as_entire_binding(),
            scratch.as_entire_binding(),
            wgpu::BindingResource::TextureView(self.table.get_or_init(upload)),
        ];
        gpu::bind_group(&self.kernels.context.device, "materials", &self.kernels.bindings, resources)
    }

    fn pass(&mut self, recorder: &Recorder, stage: Stage) -> Pass {
        let bindings = self.bindings.take().unwrap_or_else(|| {
            let scratch =
                storage_buffer(&self.kernels.context.device, "scratch", self.layout.scratch_bytes());
            self.bind(recorder, &scratch)
        });
        self.bindings = Some(bindings.clone());
        Pass { label: stage.label, pipeline: self.kernels.pipeline(stage), bindings }
    }

    /// The workgroups of a dispatch if every tile is awake.
    fn most_workgroups(&self, reach: Reach) -> u32 {
        let tiles = self.layout.tile_count();
        match reach {
            Reach::Tiles => tiles.div_ceil(GROUP),
            Reach::Bitmap => tiles.div_ceil(16 * GROUP),
            Reach::Rows => self.layout.tiles[1],
            Reach::Columns => self.layout.tiles[0],
            Reach::AwakeTiles | Reach::WetTiles => tiles.div_ceil(GROUP / TILE),
            Reach::Slots => self.layout.slots / GROUP,
            Reach::Portals => 1,
        }
    }

    fn workgroups(&self, reach: Reach) -> Workgroups {
        match reach {
            Reach::AwakeTiles => Workgroups::Indirect(self.arguments.clone(), 0),
            Reach::WetTiles => Workgroups::Indirect(self.arguments.clone(), 12),
            _ => [self.most_workgroups(reach), 1].into(),
        }
    }
}

impl GpuState<Materials> for MaterialBuffers {
    fn new(kernels: &Arc<MaterialKernels>, _: &Recorder, size: [u32; 2], set: &MaterialSet) -> Result<Self> {
        let (device, layout) = (&kernels.context.device, Layout::of(size));
        let [_, heat, air] = layout.grids();
        Ok(Self {
            kernels: Arc::clone(kernels),
            set: set.clone(),
            table: OnceLock::new(),
            layout,
            heat: Grid::new(device, Storage::Buffer, heat, size)?,
            air: Grid::new(device, Storage::Buffer, air, size)?,
            particles: Layers::new(device, size),
            control: storage_buffer(device, "material tiles", layout.control_bytes()),
            arguments: device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("material workgroups"),
                size: LIST_BYTES,
                usage: wgpu::BufferUsages::INDIRECT
                    | wgpu::BufferUsages::COPY_DST
                    | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: false,
            }),
            bindings: None,
            status: storage_buffer(device, "material status", size_of::<Status>() as u64),
            counts: counts_buffer(device, 0),
            regions: Vec::new(),
            is_fresh: true,
            last: Status::zeroed(),
        })
    }

    fn grids(&self) -> Vec<Grid> {
        vec![self.particles.clone().into(), self.heat.clone(), self.air.clone()]
    }

    fn tallies(&self) -> (&wgpu::Buffer, u32) {
        (&self.control, offset_of!(Status, busy_until) as u32 / 4)
    }

    fn warm_up(&mut self, recorder: &mut Recorder) {
        // With no tiles and empty lists, no invocation finds anything to do.
        let nothing = Job { tiles: [0; 2], ..self.job(Clock::at(0, 0)) };
        for stage in STEP.map(|(stage, ..)| stage).into_iter().chain([COUNT, LISTEN]) {
            recorder.dispatch(&self.pass(recorder, stage), nothing, [1, 1]);
        }
        let no_runs = Runs { runs: &[], replaces: KindSet::ALL, effect: Effect::Paint };
        recorder.dispatch_edit::<Materials>(&self.pass(recorder, APPLY_RUNS), nothing, &no_runs, [1, 1]);
    }

    fn watch(&mut self, _: &mut Recorder, regions: Vec<Area>) {
        self.counts = counts_buffer(&self.kernels.context.device, regions.len());
        self.regions = regions;
    }

    fn restart(&mut self, recorder: &mut Recorder) {
        recorder.clear(&self.control, LIST_BYTES, Some(size_of::<Status>() as u64 - LIST_BYTES));
        self.is_fresh = true;
        self.last = Status::zeroed();
    }

    fn edit(&mut self, recorder: &mut Recorder, clock: Clock, runs: &Runs<'_, Cell>) {
        let pass = self.pass(recorder, APPLY_RUNS);
        recorder.dispatch_edit::<Materials>(&pass, self.job(clock), runs, [runs.runs.len() as u32, 1]);
    }

    fn pour(&mut self, _: &mut Recorder, _: Clock, pour: Infallible) {
        match pour {}
    }

    fn step(&mut self, recorder: &mut Recorder, clock: Clock, steps: u32) {
        if std::mem::take(&mut self.is_fresh) {
            recorder.dispatch(&self.pass(recorder, WAKE_FILLED), self.job(clock), self.layout.tiles);
        }
        let passes = STEP.map(|(stage, ..)| self.pass(recorder, stage));
        for job in (0..steps).map(|index| self.job(clock.after(index))) {
            // A pixel's step here costs about as much as 64 of the sand's.
            recorder.add_work(64 * u64::from(job.size[0] * job.size[1]));
            for ((stage, reach, turn), pass) in STEP.into_iter().zip(&passes) {
                let makes_lists = stage.entry == PLAN.entry && turn > 0;
                if makes_lists {
                    recorder.clear(&self.control, 0, Some(LIST_BYTES));
                }
                recorder.dispatch(pass, Job { turn, ..job }, self.workgroups(reach));
                if makes_lists || stage.entry == SURVEY.entry {
                    recorder.copy(&self.control, &self.arguments, LIST_BYTES);
                }
            }
        }
    }

    fn reduce(&mut self, recorder: &mut Recorder) -> Vec<wgpu::Buffer> {
        let job = self.job(Clock::at(0, 0));
        let sounds = offset_of!(Status, sounds) as u64;
        recorder.clear(&self.control, sounds, Some(size_of::<Status>() as u64 - sounds));
        recorder.clear(&self.counts, 0, None);
        let listening = Job { area: [super::Material::Steam.code().into(), 0, 0, 0], ..job };
        recorder.dispatch(&self.pass(recorder, LISTEN), listening, self.workgroups(Reach::AwakeTiles));
        if !self.regions.is_empty() {
            let pass = Pass { bindings: self.bind(recorder, &self.counts), ..self.pass(recorder, COUNT) };
            for (turn, area) in (0..).zip(&self.regions).filter(|(_, area)| !area.is_empty()) {
                let counting = Job { area: [area.left, area.bottom, area.right, area.top], turn, ..job };
                recorder.dispatch(&pass, counting, [(area.right - area.left).div_ceil(GROUP), 1]);
            }
        }
        recorder.copy(&self.control, &self.status, self.status.size());
        vec![self.status.clone(), self.counts.clone()]
    }

    fn report(&mut self, clock: Clock, buffers: &[Vec<u32>]) -> MaterialReport {
        self.last = bytemuck::cast_slice(&buffers[0])[0];
        let regions =
            buffers[1].as_chunks().0.iter().take(self.regions.len()).map(|&counts| MaterialCounts(counts));
        Tallies { busy_until: self.last.busy_until, edited: self.last.edited }
            .report(clock, regions.collect())
    }

    fn kernel_name(&self) -> &'static str {
        "wide"
    }

    fn activity(&self) -> Activity {
        activity_of(self.last.listed[0], self.last.sounds)
    }

    fn events(&self) -> Vec<u32> {
        self.last.events.to_vec()
    }

    fn usage(&self) -> Usage {
        usage_of(self.layout.size, self.last.tiles_run)
    }

    fn batch_cost(&self, steps: u32) -> Option<BatchCost> {
        let workgroups: u32 = STEP.iter().map(|&(_, reach, _)| self.most_workgroups(reach)).sum();
        // Weighing and two sweeps walk the columns, and two sweeps the rows.
        let [across, up] = self.layout.tiles.map(|tiles| tiles * TILE);
        Some(BatchCost {
            dispatches: steps.saturating_mul(STEP.len() as u32),
            workgroups: steps.saturating_mul(workgroups),
            workgroups_at_once: self.most_workgroups(Reach::AwakeTiles),
            sequential_rows: steps.saturating_mul(3 * up + 2 * across),
        })
    }
}

fn counts_buffer(device: &wgpu::Device, regions: usize) -> wgpu::Buffer {
    storage_buffer(device, "material counts", (regions * size_of::<MaterialCounts>()).max(4) as u64)
}
