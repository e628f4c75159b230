//! Runs the measurements, and checks every result against the scalar engine's.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::report::{FORMAT, Measurement, Report, Timing, VERSION, median};
use super::trace::Trace;
use crate::base::error::{Error, Result};
use crate::gpu::Gpu;
use crate::gpu::timers::{self, PassTime, TimeSource};
use crate::sand::{Field, GpuSand, Kernels, MAX_BATCH_STEPS, Schedule, Source, TILE, Tuning};

/// Once the scalar rule has taken this long on a scene, it is not repeated.
const SCALAR_TIME: Duration = Duration::from_secs(40);
const WARM_UP_STEPS: u32 = 8;
const COPY_SIDE: u32 = 4096;
const COPIES: u64 = 8;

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
        frame: None,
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

struct CpuRun {
    field: Field,
    seconds: f64,
    /// Up to the first that moved nothing.
    steps: u32,
}

/// A workload, loaded.
struct Task {
    name: String,
    start: Field,
    steps: u32,
    steps_asked: u32,
}

impl Bench<'_> {
    fn measure(&mut self, workload: &Workload, kernels: &[Arc<Kernels>]) -> Result<Vec<Measurement>> {
        let start = workload.source.load(self.plan.seed)?.field;
        let mut task = Task {
            name: workload.source.to_string(),
            start,
            steps: workload.steps,
            steps_asked: workload.steps,
        };
        (self.progress)(format!("{}: scalar rule", task.name));
        let has_tiles = kernels.iter().any(|kernels| kernels.tuning.kernel.schedule() == Schedule::Tiles);
        let (exact, tiled) = loop {
            let exact = self.on_the_cpu(&task, Schedule::Bands);
            let tiled = has_tiles.then(|| self.on_the_cpu(&task, Schedule::Tiles));
            // Steps after the sand has settled are no work, and would inflate every rate.
            let needed = tiled.as_ref().map_or(exact.steps, |tiled| tiled.steps.min(exact.steps));
            if needed == task.steps {
                break (exact, tiled);
            }
            task.steps = needed;
        };
        let mut scalar_seconds = vec![exact.seconds];

        let mut batches: Vec<u32> =
            self.plan.batches.iter().map(|&batch| batch.min(task.steps).min(MAX_BATCH_STEPS)).collect();
        batches.sort_unstable_by(|a, b| b.cmp(a));
        batches.dedup();
        let contend = |kernels: &Arc<Kernels>, batch| Contender {
            kernels: Arc::clone(kernels),
            batch,
            seconds: Vec::new(),
            copy_rates: Vec::new(),
        };
        let mut contenders: Vec<_> =
            kernels.iter().flat_map(|kernels| batches.iter().map(|&batch| contend(kernels, batch))).collect();

        // Taking turns exposes all to the same noise from the machine.
        for repeat in 1..=self.plan.repeats {
            (self.progress)(format!("{}: run {repeat} of {}", task.name, self.plan.repeats));
            if repeat > 1 && scalar_seconds.iter().sum::<f64>() < SCALAR_TIME.as_secs_f64() {
                scalar_seconds.push(self.on_the_cpu(&task, Schedule::Bands).seconds);
            }
            for contender in &mut contenders {
                let is_tiled = contender.kernels.tuning.kernel.schedule() == Schedule::Tiles;
                self.time(&task, contender, &tiled.as_ref().filter(|_| is_tiled).unwrap_or(&exact).field)?;
                contender.copy_rates.push(self.copy_rate(&contender.kernels)?);
            }
        }
        (self.progress)(format!("{}: timing each pass", task.name));
        let scalar = Timing::of(scalar_seconds, task.pixel_steps());
        contenders.into_iter().map(|contender| self.profile(&task, contender, &scalar)).collect()
    }

    fn on_the_cpu(&self, task: &Task, schedule: Schedule) -> CpuRun {
        let mut field = task.start.clone();
        let clock = Instant::now();
        let first_still = (0..task.steps).find(|&step| !field.step_by(schedule, self.plan.seed, step));
        CpuRun {
            field,
            seconds: clock.elapsed().as_secs_f64(),
            steps: first_still.map_or(task.steps, |step| step + 1),
        }
    }

    /// Bytes a second, on a field large enough that dispatching does not count.
    fn copy_rate(&self, kernels: &Arc<Kernels>) -> Result<f64> {
        let mut sand = GpuSand::with_kernels(
            Arc::clone(kernels),
            &self.gpu.queue,
            &Field::new(COPY_SIDE, COPY_SIDE)?,
            0,
        )?;
        sand.copy_in_place();
        sand.finish()?;
        let clock = Instant::now();
        (0..COPIES).for_each(|_| sand.copy_in_place());
        sand.finish()?;
        Ok((COPIES * 2 * u64::from(COPY_SIDE * COPY_SIDE / 4)) as f64 / clock.elapsed().as_secs_f64())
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
        check(&task.name, contender.kernels.tuning, &result?, expected)
    }

    fn profile(&mut self, task: &Task, contender: Contender, scalar: &Timing) -> Result<Measurement> {
        let Gpu { device, queue, timers, .. } = self.gpu;
        let mut sand = self.warmed_up(task, &contender)?;
        let (mut times, mut tiles_run, mut counted): (Vec<PassTime>, u64, u32) = (Vec::new(), 0, 0);
        timers.start(device, self.pass_clock);
        let (clock, mut batches) = (Instant::now(), Vec::new());
        let mut start = 0.0;
        task.run(&mut sand, contender.batch, |sand| {
            batches.push(PassTime {
                label: "whole batch".to_owned(),
                start,
                seconds: clock.elapsed().as_secs_f64() - start,
                recorded: clock..clock,
                work: Default::default(),
            });
            let so_far = sand.activity().tiles_run;
            tiles_run += u64::from(so_far.wrapping_sub(std::mem::replace(&mut counted, so_far)));
            timers.end_frame(device, queue);
            // A failure shows in the check below.
            let _ = crate::gpu::readback::poll(device, wgpu::PollType::wait_indefinitely());
            times.extend(timers.finished_frame(queue).into_iter().flatten());
            start = clock.elapsed().as_secs_f64();
        })?;
        self.pass_clock = timers.source();
        timers.stop();
        // The CPU cannot see between the passes of a submission, but it can time the whole of it.
        let times = if self.pass_clock == TimeSource::Gpu { times } else { batches };
        self.gpu.check()?;

        let (shape, Tuning { kernel, storage }) = (sand.buffers().shape, contender.kernels.tuning);
        let gpu = Timing::of(contender.seconds, task.pixel_steps());
        let bytes_per_second = tiles_run as f64 * f64::from(2 * TILE * TILE / 4) / gpu.median_seconds;
        let copy_bytes_per_second = median(&contender.copy_rates);
        let measurement = Measurement {
            scene: task.name.clone(),
            steps: task.steps,
            steps_asked: task.steps_asked,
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
            pass_seconds: timers::totals(&times).into_iter().map(|pass| (pass.label, pass.seconds)).collect(),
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
            sand.finish()?;
            after_batch(sand);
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
        steps_asked: 9,
    };
    let kernels = Kernels::suited_to(&gpu.device, Schedule::Bands, Default::default());
    let mut contender = Contender { kernels, batch: 4, seconds: Vec::new(), copy_rates: Vec::new() };
    let mut expected = bench.on_the_cpu(&task, Schedule::Bands).field;
    bench.time(&task, &mut contender, &expected).unwrap();
    expected.set(7, 3, crate::sand::Pixel::Wall);
    let message = bench.time(&task, &mut contender, &expected).unwrap_err().to_string();
    assert!(message.contains("x = 7, y = 3"), "{message}");
}
