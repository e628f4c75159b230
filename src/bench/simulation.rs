//! One interface to every engine that `bench` and `doctor` run.

use std::sync::Arc;
use std::time::Instant;

use super::report::Settings;
use crate::base::error::Result;
use crate::gpu::Gpu;
use crate::gpu::shaders::Sources;
use crate::sand::{
    Area, CpuSand, Edit, Engine, Field, GpuSand, Kernels, Pixel, Pour, ReferenceSand, Schedule, Stroke, TILE,
    Tuning,
};

const WARM_UP_STEPS: u32 = 8;
/// Steps between the pours and edits of a task that has them.
const EDIT_PERIOD: u32 = 5;

/// An engine with its settings.
#[derive(Clone)]
pub(crate) enum Kernel {
    /// The rule itself, which all the others must match.
    Scalar(Schedule),
    /// With no `instruction_set`, the engine chooses the widest.
    Cpu {
        threads: usize,
        instruction_set: Option<&'static str>,
    },
    Gpu(Gpu, Arc<Kernels>),
}

/// A scene, and how far to run it.
#[derive(Clone)]
pub(super) struct Task {
    pub name: String,
    pub field: Field,
    pub seed: u32,
    pub steps: u32,
    /// Whether it also pours, draws and erases, and checks the engine's report.
    pub has_edits: bool,
}

/// Everything that must be the same on every engine after a run.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct State {
    /// One value for each pixel, bottom row first.
    pub pixels: Vec<u8>,
    pub report: Option<crate::sand::Report>,
}

/// An engine that has a task's field loaded.
pub(super) trait Simulation {
    /// Runs one batch, and waits for it.
    fn run(&mut self, steps: u32) -> Result<()>;

    fn state(&mut self) -> Result<State>;

    fn counters(&self) -> Counters;

    /// The longest chain of rows in a batch of `steps` that run one after another, if it is known.
    fn sequential_rows(&self, steps: u32) -> Option<u64>;
}

#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    /// The number of steps up to the last one that changed a pixel.
    pub busy_steps: u32,
    /// Awake tiles, summed over the steps so far. It wraps around.
    pub tiles_run: u32,
    pub tiles: u32,
    /// What one read and one write of a tile move.
    pub bytes_per_tile: u32,
    pub state_bytes: u64,
}

impl Kernel {
    /// Uses the current shader sources.
    pub fn on_gpu(gpu: &Gpu, tuning: Tuning) -> Self {
        Self::Gpu(gpu.clone(), Arc::new(Kernels::new(&gpu.device, tuning, gpu.timers.clone())))
    }

    /// The same kernel from the embedded shaders, if it is a shader.
    pub(super) fn built_in(&self) -> Option<Self> {
        Sources::default().scope(|| match self {
            Self::Gpu(gpu, kernels) => Some(Self::on_gpu(gpu, kernels.tuning)),
            Self::Scalar(_) | Self::Cpu { .. } => None,
        })
    }

    pub(super) fn gpu(&self) -> Option<&Gpu> {
        match self {
            Self::Gpu(gpu, _) => Some(gpu),
            Self::Scalar(_) | Self::Cpu { .. } => None,
        }
    }

    pub(super) fn schedule(&self) -> Schedule {
        match self {
            Self::Scalar(schedule) => *schedule,
            Self::Cpu { .. } => Schedule::Bands,
            Self::Gpu(_, kernels) => kernels.tuning.kernel.schedule(),
        }
    }

    pub(super) fn settings(&self) -> Settings {
        let in_memory =
            |kernel: &str, threads| Settings { kernel: kernel.into(), storage: "buffer".into(), threads };
        match self {
            Self::Scalar(_) => in_memory("scalar", Some(1)),
            Self::Cpu { threads, instruction_set: None } => in_memory("cpu", Some(*threads)),
            Self::Cpu { threads, instruction_set: Some(name) } => {
                in_memory(&format!("cpu {name}"), Some(*threads))
            }
            Self::Gpu(_, kernels) => Settings {
                kernel: format!("{:?}", kernels.tuning.kernel).to_lowercase(),
                storage: format!("{:?}", kernels.tuning.storage).to_lowercase(),
                threads: None,
            },
        }
    }

    /// An engine at the start of `task`. All but the scalar rule have been warmed up.
    pub(super) fn load(&self, task: &Task) -> Result<Box<dyn Simulation>> {
        let Task { field, seed, .. } = task;
        let simulation = match self {
            Self::Scalar(schedule) => {
                SandSimulation::start(ReferenceSand::new(Field::new(1, 1)?, *schedule, 0), task, 0)
            }
            Self::Cpu { threads, instruction_set } => {
                let named = instruction_set.and_then(|name| {
                    let engines = CpuSand::for_each_instruction_set(field, *seed);
                    engines.into_iter().find(|engine| engine.instruction_set() == name)
                });
                let mut engine = named.unwrap_or_else(|| CpuSand::new(field, *seed));
                engine.set_threads(*threads);
                SandSimulation::start(engine, task, WARM_UP_STEPS)
            }
            Self::Gpu(gpu, kernels) => GpuSand::with_kernels(Arc::clone(kernels), &gpu.queue, field, *seed)
                .and_then(|engine| SandSimulation::start(engine, task, WARM_UP_STEPS)),
        };
        self.checked(simulation)
    }

    /// Prefers the device's own error, which is the cause of any in `result`.
    pub(super) fn checked<T>(&self, result: Result<T>) -> Result<T> {
        self.gpu().map_or(Ok(()), Gpu::check).and(result)
    }

    /// Bytes a second that this engine's memory can read and write when nothing else is done.
    pub(super) fn copy_rate(&self) -> Result<f64> {
        // Large enough that dispatching does not count.
        const SIDE: u32 = 4096;
        const BYTES: usize = (SIDE * SIDE / 4) as usize;
        const COPIES: usize = 8;
        let mut copy: Box<dyn FnMut() -> Result<()>> = match self {
            Self::Gpu(gpu, kernels) => {
                let mut sand =
                    GpuSand::with_kernels(Arc::clone(kernels), &gpu.queue, &Field::new(SIDE, SIDE)?, 0)?;
                Box::new(move || {
                    (0..COPIES).for_each(|_| sand.copy_in_place());
                    sand.finish()
                })
            }
            Self::Scalar(_) | Self::Cpu { .. } => {
                let (from, mut to) = (vec![1_u8; BYTES], vec![0; BYTES]);
                Box::new(move || {
                    (0..COPIES).for_each(|_| std::hint::black_box(&mut to).copy_from_slice(&from));
                    Ok(())
                })
            }
        };
        // The fastest run is the nearest to the limit, and is never the first, which compiles the shader.
        let mut fastest = f64::MAX;
        for _ in 0..4 {
            let began = Instant::now();
            copy()?;
            fastest = fastest.min(began.elapsed().as_secs_f64());
        }
        Ok((COPIES * 2 * BYTES) as f64 / fastest)
    }
}

impl Task {
    pub fn size(&self) -> [u32; 2] {
        [self.field.width(), self.field.height()]
    }

    pub fn pixel_steps(&self) -> f64 {
        self.size().map(f64::from).iter().product::<f64>() * f64::from(self.steps)
    }

    /// The length of each batch of a run.
    pub fn batches(&self, batch: u32) -> impl Iterator<Item = u32> {
        (0..self.steps).step_by(batch as usize).map(move |done| batch.min(self.steps - done))
    }

    /// The name and the colour of a value in [`State::pixels`].
    pub fn describe_pixel(&self, value: u8) -> (String, [u8; 3]) {
        let (name, colour) =
            [("empty", [255; 3]), ("Oasis", [133, 190, 201]), ("wall", [128; 3]), ("Mud", [60, 37, 22])]
                [usize::from(value & 3)];
        (name.to_owned(), colour)
    }

    /// The same task on the middle `width` columns alone.
    pub fn middle_strip(&self, width: u32) -> Result<Self> {
        let width = width.min(self.field.width());
        let (left, mut field) = ((self.field.width() - width) / 2, Field::new(width, self.field.height())?);
        Area::new(0, 0, width, field.height())
            .points()
            .for_each(|(x, y)| field.set(x, y, self.field.get(left + x, y)));
        Ok(Self { name: self.name.clone(), field, ..*self })
    }

    /// The same task on a field that is busy everywhere.
    pub fn busy_field(&self) -> Result<Self> {
        let [width, height] = self.size();
        let field = format!("churn:{width}x{height}").parse::<crate::sand::Scene>()?.build(self.seed)?;
        Ok(Self { name: self.name.clone(), field, ..*self })
    }
}

/// What the sand engines can tell beyond the [`Engine`] trait.
trait Inspected: Engine {
    /// Awake tiles so far, all tiles, and bytes of state.
    fn usage(&self) -> (u32, Option<u32>, u64) {
        (0, None, 0)
    }

    fn sequential_rows(&self, _steps: u32) -> Option<u64> {
        None
    }
}

impl Inspected for ReferenceSand {}

impl Inspected for CpuSand {
    fn usage(&self) -> (u32, Option<u32>, u64) {
        (self.tiles_run() as u32, None, self.state_bytes())
    }
}

impl Inspected for GpuSand {
    fn usage(&self) -> (u32, Option<u32>, u64) {
        let shape = self.buffers().shape;
        (self.activity().tiles_run, Some(shape.tiles_across() * shape.bands), self.buffers().state_bytes())
    }

    fn sequential_rows(&self, steps: u32) -> Option<u64> {
        Some(self.batch_cost(steps).sequential_rows.into())
    }
}

struct SandSimulation<E> {
    engine: E,
    size: [u32; 2],
    has_edits: bool,
    steps_done: u32,
}

impl<E: Inspected + 'static> SandSimulation<E> {
    fn start(mut engine: E, task: &Task, warm_up_steps: u32) -> Result<Box<dyn Simulation>> {
        let [width, height] = task.size();
        let regions = [Area::new(0, 0, width, height), Area::new(width / 3, height / 5, 35, 33)];
        engine.step(warm_up_steps);
        engine.wait()?;
        engine.load(&task.field, if task.has_edits { &regions } else { &[] }, task.seed)?;
        engine.wait()?;
        Ok(Box::new(Self { engine, size: task.size(), has_edits: task.has_edits, steps_done: 0 }))
    }

    /// Pours, erases and draws at places that move across the field and its tile borders.
    fn edit(&mut self) {
        let ([width, height], turn) = (self.size, self.steps_done / EDIT_PERIOD);
        let (x, y) = ((31 + 47 * turn) % width, (30 + 17 * turn) % height);
        let places = [[x, height - 1], [x + 1, height - 2], [width - 1, height - 1]];
        self.engine.pour(Pour { places, pixel: Pixel::Oasis, limit: 20 });
        self.engine.edit(Edit::erase(Area::new(x, y / 2, 34, 3)));
        let stroke = Stroke { from: [x as i32, y as i32], to: [y as i32, x as i32], radius: turn % 4 };
        self.engine.edit(Edit::brush(stroke, Pixel::ALL[turn as usize % 4]));
    }
}

impl<E: Inspected + 'static> Simulation for SandSimulation<E> {
    fn run(&mut self, steps: u32) -> Result<()> {
        let end = self.steps_done + steps;
        while self.steps_done < end {
            let mut steps = end - self.steps_done;
            if self.has_edits {
                if self.steps_done.is_multiple_of(EDIT_PERIOD) {
                    self.edit();
                }
                steps = steps.min(EDIT_PERIOD - self.steps_done % EDIT_PERIOD);
            }
            self.engine.step(steps);
            self.steps_done += steps;
        }
        self.engine.wait().map(drop)
    }

    fn state(&mut self) -> Result<State> {
        let field = self.engine.read_field()?;
        let mut pixels = Vec::with_capacity(field.width() as usize * field.height() as usize);
        field.rows().for_each(|row| pixels.extend(row.iter().map(|&pixel| pixel as u8)));
        Ok(State { pixels, report: self.engine.report().filter(|_| self.has_edits).cloned() })
    }

    fn counters(&self) -> Counters {
        let (tiles_run, tiles, state_bytes) = self.engine.usage();
        Counters {
            busy_steps: self.engine.report().map_or(0, |report| report.busy_until),
            tiles_run,
            tiles: tiles.unwrap_or(self.size.iter().map(|side| side.div_ceil(TILE)).product()),
            bytes_per_tile: 2 * TILE * TILE / 4,
            state_bytes,
        }
    }

    fn sequential_rows(&self, steps: u32) -> Option<u64> {
        self.engine.sequential_rows(steps)
    }
}

/// One timed run of a task.
pub(super) struct Run {
    pub seconds: f64,
    /// The part of `seconds` in which the CPU was not waiting for the GPU.
    pub cpu_seconds: f64,
    /// Awake tiles, summed over the steps.
    pub tiles_run: u64,
    pub counters: Counters,
    pub state: State,
}

impl Run {
    pub fn of(kernel: &Kernel, task: &Task, batch: u32) -> Result<Self> {
        let mut simulation = kernel.load(task)?;
        let (mut counters, mut tiles_run, began) = (simulation.counters(), 0, Instant::now());
        let (outcome, waits) = crate::gpu::readback::record_waits(|| {
            task.batches(batch).try_for_each(|steps| {
                simulation.run(steps)?;
                let before = std::mem::replace(&mut counters, simulation.counters());
                tiles_run += u64::from(counters.tiles_run.wrapping_sub(before.tiles_run));
                Ok(())
            })
        });
        let seconds = began.elapsed().as_secs_f64();
        let waited: f64 = waits.iter().map(|wait| (wait.end - wait.start).as_secs_f64()).sum();
        let state = kernel.checked(outcome.and_then(|()| simulation.state()))?;
        Ok(Self { seconds, cpu_seconds: seconds - waited, tiles_run, counters, state })
    }
}
