//! Runs the measurements, and checks every result against the scalar engine's.

use std::time::Instant;

use super::control::{self, Control};
use super::difference::Mismatch;
use super::profile::{self, Profile};
use super::report::{
    Analysis, ControlRuns, FORMAT, Measurement, Race, Report, Settings, Timing, VERSION, Verdict,
};
use super::simulation::{Counters, Kernel, Run, State, Task};
use super::statistics::{Interval, MIN_RUNS_FOR_INTERVAL, median, median_interval};
use crate::base::error::{Error, Result};
use crate::gpu::timers::TimeSource;
use crate::gpu::timers::trace::Trace;
use crate::gpu::{Gpu, adapter};
use crate::sand::{GpuRule, Sand, Schedule, Source};

/// Once the scalar rule has taken this many seconds on a scene, it is not repeated.
const MAX_SCALAR_SECONDS: f64 = 40.0;
/// Even a time limit leaves this many runs.
const MIN_RUNS: usize = 3;
/// A few runs can agree by luck, so precision alone does not stop before this many.
const MIN_RUNS_FOR_PRECISION: usize = 12;
const MAX_RUNS: usize = 300;
/// The smallest change that a race calls real. Two builds of one shader can differ by less.
const SMALLEST_RACE_CHANGE: f64 = 0.02;

pub(crate) struct Plan {
    pub workloads: Vec<Workload>,
    pub kernels: Vec<Kernel>,
    /// Whether each shader kernel takes turns with its built-in version.
    pub is_race: bool,
    /// Steps between two waits for the result. Any number past a workload's steps means all at once.
    pub batches: Vec<u32>,
    pub stop: StopRule,
    pub seed: u32,
    pub pass_clock: TimeSource,
}

pub(crate) struct Workload {
    pub source: Source,
    pub steps: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum StopRule {
    Repeats(usize),
    /// Until every interval's relative radius is within `precision`, or each result has had `seconds`.
    Precision {
        precision: f64,
        seconds: f64,
    },
}

/// `progress` is told what is about to be done.
pub(crate) fn run(gpu: Option<&Gpu>, plan: &Plan, progress: &dyn Fn(String)) -> Result<(Report, Trace)> {
    let mut bench = Bench {
        plan,
        progress,
        trace: Trace::default(),
        has_timestamps: false,
        copy_rates: Vec::new(),
        control: gpu.filter(|gpu| gpu.is_software()).map(Control::new),
    };
    let with_rival = |kernel: &Kernel| {
        (kernel.clone(), (plan.is_race && kernel.is_edited()).then(|| kernel.built_in()).flatten())
    };
    let kernels: Vec<_> = plan.kernels.iter().map(with_rival).collect();
    let mut results = Vec::new();
    for workload in &plan.workloads {
        results.extend(bench.measure(workload, &kernels)?);
    }
    let info = gpu.map(|gpu| gpu.adapter.get_info());
    let has_timestamps = bench.has_timestamps || (results.is_empty() && plan.pass_clock == TimeSource::Gpu);
    let report = Report {
        format: FORMAT.to_owned(),
        version: VERSION,
        program_version: env!("CARGO_PKG_VERSION").to_owned(),
        adapter: info.as_ref().map(|info| info.name.clone()).unwrap_or_default(),
        backend: info.as_ref().map(|info| info.backend.to_string()).unwrap_or_default(),
        driver: info.as_ref().map(adapter::driver).unwrap_or_default(),
        software: gpu.is_none_or(Gpu::is_software),
        cpu_threads: cpu_threads(),
        optimised: !crate::gpu::is_debug_build(),
        seed: plan.seed,
        pass_clock: if has_timestamps { "gpu" } else { "cpu" }.to_owned(),
        edited_shaders: gpu.iter().flat_map(|gpu| gpu.sources().edited_paths()).map(str::to_owned).collect(),
        results,
        frame: None,
    };
    Ok((report, bench.trace))
}

pub(crate) fn cpu_threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

struct Bench<'a> {
    plan: &'a Plan,
    progress: &'a dyn Fn(String),
    trace: Trace,
    has_timestamps: bool,
    /// Measured once for each kernel.
    copy_rates: Vec<(Settings, f64)>,
    control: Option<Control>,
}

/// The runs so far of one kernel with one batch size.
struct Samples<'a> {
    kernel: &'a Kernel,
    /// In a race, the same kernel from the embedded shaders.
    rival: Option<&'a Kernel>,
    batch: u32,
    seconds: Vec<f64>,
    cpu_seconds: Vec<f64>,
    rival_seconds: Vec<f64>,
    control: Option<ControlRuns>,
    /// These two are the same in every run.
    tiles_run: u64,
    counters: Counters,
}

impl Bench<'_> {
    fn measure(
        &mut self,
        workload: &Workload,
        kernels: &[(Kernel, Option<Kernel>)],
    ) -> Result<Vec<Measurement>> {
        let (seed, name) = (self.plan.seed, workload.source.to_string());
        (self.progress)(format!("{name}: scalar rule"));
        let field = workload.source.open(seed, None)?.field;
        let mut task = Task { name, field, seed, steps: workload.steps, has_edits: false };
        let kernels: Vec<_> = kernels.iter().filter(|(kernel, _)| kernel.can_run(&task)).collect();
        if kernels.is_empty() {
            let name = task.name;
            return Err(Error::new(format!("{name} has materials, which the tiles kernel cannot run")));
        }
        let has_tiles = kernels.iter().any(|(kernel, _)| kernel.schedule() == Schedule::Tiles);
        let (exact, tiled) = loop {
            let scalar = |schedule| Run::of(&Kernel::Scalar(schedule), &task, task.steps);
            let (exact, tiled) =
                (scalar(Schedule::Bands)?, has_tiles.then(|| scalar(Schedule::Tiles)).transpose()?);
            // Steps after the sand has settled are no work, and would inflate every rate.
            let needed = tiled
                .iter()
                .chain([&exact])
                .map(|run| run.counters.busy_steps + 1)
                .fold(task.steps, u32::min);
            if std::mem::replace(&mut task.steps, needed) == needed {
                break (exact, tiled);
            }
        };

        let mut batches: Vec<u32> =
            self.plan.batches.iter().map(|&batch| batch.min(task.steps).min(Sand::MAX_BATCH_STEPS)).collect();
        batches.sort_unstable_by(|a, b| b.cmp(a));
        batches.dedup();
        let mut all: Vec<Samples<'_>> = kernels
            .iter()
            .flat_map(|(kernel, rival)| {
                batches.iter().map(move |&batch| Samples::new(kernel, rival.as_ref(), batch))
            })
            .collect();

        // Taking turns exposes all to the same noise from the machine.
        let (mut scalar_seconds, mut kernel_seconds) = (vec![exact.seconds], 0.0);
        let mut round = 0;
        while !self.plan.stop.is_done(&all, kernel_seconds) {
            round += 1;
            (self.progress)(format!("{}: run {round}", task.name));
            if round > 1 && self.plan.stop.repeats_scalar(&scalar_seconds, kernel_seconds) {
                scalar_seconds.push(Run::of(&Kernel::Scalar(Schedule::Bands), &task, task.steps)?.seconds);
            }
            let began = Instant::now();
            for samples in &mut all {
                let is_tiled = samples.kernel.schedule() == Schedule::Tiles;
                samples.add_run(
                    &task,
                    &tiled.as_ref().filter(|_| is_tiled).unwrap_or(&exact).state,
                    self.control.as_ref(),
                )?;
            }
            kernel_seconds += began.elapsed().as_secs_f64();
        }
        (self.progress)(format!("{}: timing each pass", task.name));
        let scalar = Timing::of(scalar_seconds, task.pixel_steps());
        all.into_iter().map(|samples| self.analyse(&task, workload.steps, samples, &scalar)).collect()
    }

    fn copy_rate(&mut self, kernel: &Kernel) -> Result<f64> {
        if let Some(&(_, rate)) = self.copy_rates.iter().find(|(settings, _)| *settings == kernel.settings())
        {
            return Ok(rate);
        }
        let rate = kernel.checked(kernel.copy_rate())?;
        self.copy_rates.push((kernel.settings(), rate));
        Ok(rate)
    }

    fn analyse(
        &mut self,
        task: &Task,
        steps_asked: u32,
        samples: Samples<'_>,
        scalar: &Timing,
    ) -> Result<Measurement> {
        let Samples { kernel, batch, tiles_run, counters, .. } = samples;
        let profile = Profile::of(kernel, task, batch, self.plan.pass_clock)?;
        profile.add_to(&mut self.trace, &format!("{}, {}, batches of {batch}", task.name, kernel.settings()));
        self.has_timestamps |= profile.clock == TimeSource::Gpu;

        let timing = Timing::of(samples.seconds.clone(), task.pixel_steps());
        let bytes_per_second =
            tiles_run as f64 * f64::from(counters.usage.bytes_per_tile) / timing.median_seconds;
        let copy_bytes_per_second = self.copy_rate(kernel)?;
        let copy_share = bytes_per_second / copy_bytes_per_second;
        let fixed_share = profile::fixed_share(kernel, task, batch, &timing.seconds, tiles_run)?;
        let ((bound, evidence), [width, height]) = (profile::bound(fixed_share, copy_share), task.size());
        let pass_seconds = profile.pass_seconds();
        let analysis = Analysis {
            width,
            height,
            stopped_by: self.plan.stop.reason(&samples).to_owned(),
            dispatches_per_batch: profile.dispatches_per_batch,
            sequential_rows_per_batch: profile.sequential_rows_per_batch,
            passes: profile.pass_costs(),
            cpu_seconds: median(&samples.cpu_seconds),
            gpu_seconds: (profile.clock == TimeSource::Gpu).then(|| pass_seconds.values().sum()),
            fixed_share,
            bound: bound.to_owned(),
            evidence,
        };
        Ok(Measurement {
            scene: task.name.clone(),
            steps: task.steps,
            steps_asked,
            batch,
            schedule: kernel.schedule(),
            settings: kernel.settings(),
            ratio: scalar.median_seconds / timing.median_seconds,
            gpu: timing,
            scalar: scalar.clone(),
            awake_share: (tiles_run as f64 / f64::from(counters.usage.tiles) / f64::from(task.steps))
                .min(1.0),
            bytes_per_second,
            copy_bytes_per_second,
            copy_share,
            state_bits_per_pixel: 8.0 * counters.usage.state_bytes as f64 / f64::from(width * height),
            pass_seconds,
            analysis: Some(analysis),
            race: samples.rival.map(|_| samples.race(task)),
            control: samples.control,
        })
    }
}

impl<'a> Samples<'a> {
    fn new(kernel: &'a Kernel, rival: Option<&'a Kernel>, batch: u32) -> Self {
        let [seconds, cpu_seconds, rival_seconds] = Default::default();
        Self {
            kernel,
            rival,
            batch,
            seconds,
            cpu_seconds,
            rival_seconds,
            control: None,
            tiles_run: 0,
            counters: Counters::default(),
        }
    }

    fn add_run(&mut self, task: &Task, expected: &State, control: Option<&Control>) -> Result<()> {
        let control = control.filter(|_| self.kernel.gpu().is_some());
        let edited = if self.kernel.is_edited() { "edited " } else { "" };
        let own = || exact_run(self.kernel, edited, task, self.batch, expected, control);
        let rival = || {
            self.rival
                .map(|rival| exact_run(rival, "built-in ", task, self.batch, expected, control))
                .transpose()
        };
        if self.seconds.is_empty() {
            // A kernel's pipelines can depend on the batch, so only a whole run compiles them all.
            own().and_then(|_| rival())?;
        }
        // Whichever runs second finds the caches and the clock speed as the first left them.
        let (run, rival_run) = if self.seconds.len().is_multiple_of(2) {
            (own()?, rival()?)
        } else {
            let rival_run = rival()?;
            (own()?, rival_run)
        };
        if let Some((workgroups, seconds)) = run.control {
            self.control
                .get_or_insert(ControlRuns { version: control::VERSION, workgroups, seconds: Vec::new() })
                .seconds
                .push(seconds);
        }
        self.seconds.push(run.seconds);
        self.cpu_seconds.push(run.cpu_seconds);
        self.rival_seconds.extend(rival_run.map(|run| run.seconds));
        self.tiles_run = run.tiles_run;
        self.counters = run.counters;
        Ok(())
    }

    /// The rival's time over this kernel's, in each round.
    fn speedups(&self) -> Vec<f64> {
        self.rival_seconds.iter().zip(&self.seconds).map(|(rival, own)| rival / own.max(1e-9)).collect()
    }

    /// The interval that has to become narrow: of the speedup in a race, and otherwise of the time.
    fn interval(&self) -> Interval {
        if self.rival.is_some() { median_interval(&self.speedups()) } else { median_interval(&self.seconds) }
    }

    fn race(&self, task: &Task) -> Race {
        let interval = self.interval();
        Race {
            built_in: Timing::of(self.rival_seconds.clone(), task.pixel_steps()),
            speedup: median(&self.speedups()),
            speedup_interval: interval,
            exact: true,
            verdict: match self.seconds.len() {
                ..MIN_RUNS_FOR_INTERVAL => Verdict::TooFewRuns,
                _ => Verdict::of_speedup([interval.low, interval.high], SMALLEST_RACE_CHANGE),
            },
        }
    }
}

/// Fails unless the run ends in `expected`. `origin` goes before the kernel's name in the message.
fn exact_run(
    kernel: &Kernel,
    origin: &str,
    task: &Task,
    batch: u32,
    expected: &State,
    control: Option<&Control>,
) -> Result<Run> {
    let run = Run::with_control(kernel, task, batch, control)?;
    if run.state == *expected {
        return Ok(run);
    }
    let difference = Mismatch::locate(kernel, task, batch, expected.clone(), run.state)?.difference();
    Err(Error::new(format!(
        "the {origin}{} kernel is not exact on {}: {difference}. No figures are reported for a wrong kernel.",
        kernel.settings(),
        task.name,
    )))
}

impl StopRule {
    /// `spent` is the seconds that all the rounds so far have taken, without the scalar rule.
    fn is_done(self, all: &[Samples<'_>], spent: f64) -> bool {
        let runs = all.first().map_or(usize::MAX, |samples| samples.seconds.len());
        let min_runs =
            if all.iter().any(|samples| samples.rival.is_some()) { MIN_RUNS_FOR_INTERVAL } else { MIN_RUNS };
        match self {
            Self::Repeats(repeats) => runs >= repeats,
            Self::Precision { seconds, .. } => {
                all.iter().all(|samples| self.reason(samples) != "time limit")
                    || (runs >= min_runs && spent >= seconds * all.len() as f64)
            }
        }
    }

    /// Why `samples` has no more runs, if it is stopped now.
    fn reason(self, samples: &Samples<'_>) -> &'static str {
        let Self::Precision { precision, .. } = self else { return "repeats" };
        match samples.seconds.len() {
            MIN_RUNS_FOR_PRECISION.. if samples.interval().relative_radius() <= precision => "precision",
            MAX_RUNS.. => "run limit",
            _ => "time limit",
        }
    }

    /// The scalar rule is slow, so after a few runs it gets only as much time as the kernels have had.
    fn repeats_scalar(self, scalar_seconds: &[f64], kernel_seconds: f64) -> bool {
        let spent: f64 = scalar_seconds.iter().sum();
        let is_due =
            matches!(self, Self::Repeats(_)) || scalar_seconds.len() < MIN_RUNS || spent < kernel_seconds;
        is_due && spent < MAX_SCALAR_SECONDS
    }
}

#[test]
fn runs_go_on_until_the_interval_is_narrow_or_the_time_is_up() {
    let kernel = Kernel::Scalar(Schedule::Bands);
    let rule = StopRule::Precision { precision: 0.02, seconds: 100.0 };
    let runs_until_done = |seconds: fn(usize) -> f64| {
        let mut all = [Samples::new(&kernel, None, 1)];
        while !rule.is_done(&all, all[0].seconds.iter().sum()) {
            all[0].seconds.push(seconds(all[0].seconds.len()));
        }
        (all[0].seconds.len(), rule.reason(&all[0]))
    };
    assert_eq!(runs_until_done(|run| [1.0, 1.01][run % 2]), (12, "precision"));
    // Five slow runs at the start are outside the interval once there are twenty runs.
    assert_eq!(runs_until_done(|run| if run < 5 { 2.0 } else { 1.0 }), (20, "precision"));
    assert_eq!(runs_until_done(|run| [1.0, 3.0][run % 2]), (50, "time limit"));
    assert_eq!(runs_until_done(|run| [0.01, 0.03][run % 2]), (300, "run limit"));
    assert_eq!(runs_until_done(|_| 500.0), (3, "time limit"));
}
