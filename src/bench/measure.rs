//! Runs the measurements, and checks every result against the scalar engine's.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::report::{FORMAT, Measurement, Report, Timing, VERSION, median};
use super::trace::Trace;
use crate::error::{Error, Result};
use crate::gpu::Gpu;
use crate::gpu::timers::{self, PassTime, TimeSource};
use crate::sand::{Engine, Field, GpuSand, Kernels, LONGEST_BATCH, Schedule, Source, TILE, Tuning};

/// Once the scalar rule has taken this long on a scene, it is not repeated.
const SCALAR_TIME: Duration = Duration::from_secs(40);
const WARM_UP_STEPS: u32 = 8;
/// Each timed run of the copy kernel moves about this much.
const COPY_BYTES: u64 = 64 << 20;

pub(crate) struct Plan {
    pub workloads: Vec<Workload>,
    pub tunings: Vec<Tuning>,
    /// Steps between two waits for the GPU. Any number past a workload's steps means all at once.
    pub batches: Vec<u32>,
    pub repeats: u32,
    pub seed: u32,
    pub pass_clock: TimeSource,
}

pub(crate) struct Workload {
    pub source: Source,
    pub steps: u32,
}

/// `progress` is told what is about to be done.
pub(crate) fn run(gpu: &Gpu, plan: &Plan, progress: &dyn Fn(String)) -> Result<(Report, Trace)> {
    let mut bench = Bench { gpu, plan, progress, trace: Trace::default(), pass_clock: plan.pass_clock };
    let kernels: Vec<_> = plan
        .tunings
        .iter()
        .map(|&tuning| Arc::new(Kernels::new(&gpu.device, tuning, gpu.timers.clone())))
        .collect();
    let mut results = Vec::new();
    for workload in &plan.workloads {
        results.extend(bench.measure(workload, &kernels)?);
    }
    let info = gpu.adapter.get_info();
    let report = Report {
        format: FORMAT.to_owned(),
        version: VERSION,
        program_version: env!("CARGO_PKG_VERSION").to_owned(),
        driver: crate::gpu::adapter::driver(&info),
        adapter: info.name,
        backend: info.backend.to_string(),
        software: gpu.is_software(),
        cpu_threads: std::thread::available_parallelism().map_or(1, usize::from),
        optimised: !cfg!(debug_assertions),
        seed: plan.seed,
        pass_clock: if bench.pass_clock == TimeSource::Gpu { "gpu" } else { "cpu" }.to_owned(),
        results,
    };
    Ok((report, bench.trace))
}

struct Bench<'a> {
    gpu: &'a Gpu,
    plan: &'a Plan,
    progress: &'a dyn Fn(String),
    trace: Trace,
    pass_clock: TimeSource,
}

/// One line of the report in the making.
struct Contender {
    kernels: Arc<Kernels>,
    batch: u32,
    seconds: Vec<f64>,
    copy_rates: Vec<f64>,
}

/// A workload, loaded.
struct Task {
    name: String,
    start: Field,
    steps: u32,
}

impl Bench<'_> {
    fn measure(&mut self, workload: &Workload, kernels: &[Arc<Kernels>]) -> Result<Vec<Measurement>> {
        let task = Task {
            name: workload.source.to_string(),
            start: workload.source.load(self.plan.seed)?.field,
            steps: workload.steps,
        };
        let mut batches: Vec<u32> =
            self.plan.batches.iter().map(|&batch| batch.min(task.steps).min(LONGEST_BATCH)).collect();
        batches.dedup();
        let contend = |kernels: &Arc<Kernels>, batch| Contender {
            kernels: Arc::clone(kernels),
            batch,
            seconds: Vec::new(),
            copy_rates: Vec::new(),
        };
        let mut contenders: Vec<_> =
            kernels.iter().flat_map(|kernels| batches.iter().map(|&batch| contend(kernels, batch))).collect();

        (self.progress)(format!("{}: scalar rule", task.name));
        self.on_the_cpu(&task, Schedule::Bands, 1);
        let (exact, first_seconds) = self.on_the_cpu(&task, Schedule::Bands, task.steps);
        let has_tiles = kernels.iter().any(|kernels| kernels.tuning.kernel.schedule() == Schedule::Tiles);
        let tiled = has_tiles.then(|| self.on_the_cpu(&task, Schedule::Tiles, task.steps).0);
        let mut scalar_seconds = vec![first_seconds];

        // Taking turns exposes all to the same noise from the machine.
        for repeat in 1..=self.plan.repeats {
            (self.progress)(format!("{}: run {repeat} of {}", task.name, self.plan.repeats));
            if repeat > 1 && scalar_seconds.iter().sum::<f64>() < SCALAR_TIME.as_secs_f64() {
                scalar_seconds.push(self.on_the_cpu(&task, Schedule::Bands, task.steps).1);
            }
            for contender in &mut contenders {
                let schedule = contender.kernels.tuning.kernel.schedule();
                self.time(
                    &task,
                    contender,
                    tiled.as_ref().filter(|_| schedule == Schedule::Tiles).unwrap_or(&exact),
                )?;
            }
        }
        (self.progress)(format!("{}: timing each pass", task.name));
        let scalar = Timing::of(scalar_seconds, task.pixel_steps());
        contenders.into_iter().map(|contender| self.profile(&task, contender, &scalar)).collect()
    }

    fn on_the_cpu(&self, task: &Task, schedule: Schedule, steps: u32) -> (Field, f64) {
        let mut field = task.start.clone();
        let clock = Instant::now();
        // Like the GPU, it stops working once the sand has settled.
        let _ = (0..steps).all(|step| field.step_by(schedule, self.plan.seed, step));
        (field, clock.elapsed().as_secs_f64())
    }

    /// An engine at the start of the task, which has already run for a while.
    fn warmed_up(&self, task: &Task, contender: &Contender) -> Result<GpuSand> {
        let mut sand = GpuSand::with_kernels(
            Arc::clone(&contender.kernels),
            &self.gpu.queue,
            &task.start,
            self.plan.seed,
        )?;
        let start = sand.snapshot();
        sand.copy_in_place();
        sand.step(WARM_UP_STEPS);
        sand.finish()?;
        sand.restore(start)?;
        sand.finish()?;
        Ok(sand)
    }

    fn time(&self, task: &Task, contender: &mut Contender, expected: &Field) -> Result<()> {
        let mut sand = self.warmed_up(task, contender)?;
        let clock = Instant::now();
        task.run(&mut sand, contender.batch, |_| {})?;
        contender.seconds.push(clock.elapsed().as_secs_f64());
        let result = sand.read_field();
        self.gpu.check()?;
        check(&task.name, contender.kernels.tuning, &result?, expected)?;

        let bytes_a_copy = 2 * sand.buffers().shape.plane_bytes();
        let copies = (COPY_BYTES / bytes_a_copy).clamp(2, 200);
        let clock = Instant::now();
        (0..copies).for_each(|_| sand.copy_in_place());
        sand.finish()?;
        contender.copy_rates.push((copies * bytes_a_copy) as f64 / clock.elapsed().as_secs_f64());
        Ok(())
    }

    fn profile(&mut self, task: &Task, contender: Contender, scalar: &Timing) -> Result<Measurement> {
        let Gpu { device, queue, timers, .. } = self.gpu;
        let mut sand = self.warmed_up(task, &contender)?;
        let (mut times, mut tiles_run, mut counted): (Vec<PassTime>, u64, u32) = (Vec::new(), 0, 0);
        timers.start(device, self.pass_clock);
        task.run(&mut sand, contender.batch, |sand| {
            let so_far = sand.activity().tiles_run;
            tiles_run += u64::from(so_far.wrapping_sub(std::mem::replace(&mut counted, so_far)));
            timers.end_frame(device, queue);
            // A failure shows in the check below.
            let _ = device.poll(wgpu::PollType::wait_indefinitely());
            times.extend(timers.finished_frame(queue).into_iter().flatten());
        })?;
        self.pass_clock = timers.source();
        timers.stop();
        self.gpu.check()?;

        let (shape, Tuning { kernel, storage }) = (sand.buffers().shape, contender.kernels.tuning);
        let gpu = Timing::of(contender.seconds, task.pixel_steps());
        let bytes_per_second = tiles_run as f64 * f64::from(2 * TILE * TILE / 4) / gpu.median_seconds;
        let copy_bytes_per_second = median(&contender.copy_rates);
        let measurement = Measurement {
            scene: task.name.clone(),
            steps: task.steps,
            batch: contender.batch,
            schedule: kernel.schedule(),
            kernel,
            storage,
            ratio: scalar.median_seconds / gpu.median_seconds,
            gpu,
            scalar: scalar.clone(),
            awake_share: (tiles_run as f64
                / f64::from(shape.tiles_across() * shape.bands)
                / f64::from(task.steps))
            .min(1.0),
            bytes_per_second,
            copy_bytes_per_second,
            copy_share: bytes_per_second / copy_bytes_per_second,
            state_bits_per_pixel: 8.0 * sand.buffers().state_bytes() as f64
                / f64::from(shape.width * shape.height),
            pass_seconds: timers::totals(&times).into_iter().collect(),
        };
        self.trace.add_run(
            &format!("{}, {}, batches of {}", task.name, measurement.settings(), contender.batch),
            &times,
        );
        Ok(measurement)
    }
}

impl Task {
    fn pixel_steps(&self) -> f64 {
        f64::from(self.start.width() * self.start.height()) * f64::from(self.steps)
    }

    fn run(&self, sand: &mut GpuSand, batch: u32, mut after_batch: impl FnMut(&GpuSand)) -> Result<()> {
        for done in (0..self.steps).step_by(batch as usize) {
            sand.step(batch.min(self.steps - done));
            let settled = sand.wait()?.settled;
            after_batch(sand);
            if settled {
                break;
            }
        }
        Ok(())
    }
}

fn check(scene: &str, tuning: Tuning, result: &Field, expected: &Field) -> Result<()> {
    let pairs = || result.rows().flatten().zip(expected.rows().flatten());
    let Some(first) = pairs().position(|(found, wanted)| found != wanted) else { return Ok(()) };
    let (width, wrong) = (result.width() as usize, pairs().filter(|(found, wanted)| found != wanted).count());
    Err(Error::new(format!(
        "the {:?} kernel with {:?} storage got {scene} wrong: {wrong} pixels differ from the scalar engine's, the first at x = {}, y = {}. \
         No figures are reported for a wrong kernel.",
        tuning.kernel,
        tuning.storage,
        first % width,
        first / width
    )))
}

#[test]
fn a_run_whose_result_is_not_the_expected_one_fails() {
    let gpu = crate::gpu::for_tests();
    let plan = Plan {
        workloads: Vec::new(),
        tunings: Vec::new(),
        batches: Vec::new(),
        repeats: 1,
        seed: 1,
        pass_clock: TimeSource::Gpu,
    };
    let bench = Bench {
        gpu: &gpu,
        plan: &plan,
        progress: &drop,
        trace: Trace::default(),
        pass_clock: TimeSource::Gpu,
    };
    let task = Task {
        name: "rain".into(),
        start: "rain:50x50".parse::<crate::sand::Scene>().unwrap().build(1).unwrap(),
        steps: 9,
    };
    let kernels =
        Kernels::new(&gpu.device, Tuning::suited_to(&gpu.device, Schedule::Bands), Default::default());
    let mut contender =
        Contender { kernels: Arc::new(kernels), batch: 4, seconds: Vec::new(), copy_rates: Vec::new() };
    let (mut expected, _) = bench.on_the_cpu(&task, Schedule::Bands, 9);
    bench.time(&task, &mut contender, &expected).unwrap();
    expected.set(7, 3, crate::sand::Pixel::Wall);
    let message = bench.time(&task, &mut contender, &expected).unwrap_err().to_string();
    assert!(message.contains("x = 7, y = 3"), "{message}");
}
