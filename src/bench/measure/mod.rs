//! Runs the measurements, and checks every result against the scalar engine's.

mod samples;
mod stop_rule;

use std::time::Instant;

use self::samples::{Runs, Samples};
pub(crate) use self::stop_rule::StopRule;
use super::bound::{self, Parallelism};
use super::control::Control;
use super::profile::Profile;
use super::report::{Analysis, FORMAT, Measurement, Race, Report, Settings, Side, Timing, VERSION, Verdict};
use super::simulation::{Kernel, Run, Task};
use super::statistics::median;
use crate::base::error::{Error, Result};
use crate::gpu::timers::TimeSource;
use crate::gpu::timers::trace::Trace;
use crate::gpu::{Gpu, adapter};
use crate::sand::materials::Materials;
use crate::sand::materials::files::{AnyField, PackFile, ReadAs};
use crate::sand::{GpuRule, Sand, Scene, Schedule, Source};

/// The sand's frame at 60 frames a second: two ticks of three steps.
const SAND_STEPS_PER_FRAME: u32 = 6;
/// What `sim churn:612x384 --engine reference --steps 200` runs.
const YARDSTICK: (&str, u32) = ("churn:612x384", 200);

pub(crate) struct Plan {
    pub workloads: Vec<Workload>,
    pub kernels: Vec<Kernel>,
    /// Whether each shader kernel takes turns with its built-in version.
    pub is_race: bool,
    /// Steps between two waits for the result. Any number past a workload's steps means all at once.
    /// With none, a workload runs all at once, in sixes, and in its rule's frames.
    pub batches: Vec<u32>,
    pub stop: StopRule,
    pub seed: u32,
    pub pass_clock: TimeSource,
}

#[derive(Clone)]
pub(crate) struct Workload {
    pub source: Source,
    pub read_as: Option<ReadAs>,
    pub packs: Vec<PackFile>,
    pub has_materials: bool,
    /// Of the field, if it is a picture's.
    pub digest: Option<String>,
    /// Steps before the timed ones.
    pub skipped_steps: u32,
    pub steps: u32,
}

impl Workload {
    fn steps_per_frame(&self) -> u32 {
        if self.has_materials { Materials::STEPS_PER_FRAME } else { SAND_STEPS_PER_FRAME }
    }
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

/// What all the results of a scene are set against.
struct Baselines {
    scalar: Timing,
    yardstick: Option<Timing>,
}

impl Bench<'_> {
    fn measure(
        &mut self,
        workload: &Workload,
        kernels: &[(Kernel, Option<Kernel>)],
    ) -> Result<Vec<Measurement>> {
        let (seed, name) = (self.plan.seed, workload.source.to_string());
        (self.progress)(format!("{name}: scalar rule"));
        let field =
            workload.source.open_with(seed, workload.read_as, &PackFile::set_of(&workload.packs)?)?.field;
        let task = Task { name, field, seed, steps: workload.steps, lead_in: 0, has_edits: false };
        let mut task = task.skipping(workload.skipped_steps)?;
        let kernels: Vec<_> = kernels.iter().filter(|(kernel, _)| kernel.can_run(&task)).collect();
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
        if workload.skipped_steps > 0 && exact.counters.busy_steps == 0 {
            return Err(Error::new(format!("{} settles in the skipped steps; give --skip fewer", task.name)));
        }

        let usual = [u32::MAX, SAND_STEPS_PER_FRAME, workload.steps_per_frame()];
        let batches = if self.plan.batches.is_empty() { &usual[..] } else { &self.plan.batches };
        let mut batches: Vec<u32> =
            batches.iter().map(|&batch| batch.min(task.steps).min(Sand::MAX_BATCH_STEPS)).collect();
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
        let yardstick = workload.has_materials.then(yardstick).transpose()?;
        let (mut yardstick_seconds, mut round) = (Vec::new(), 0);
        while !self.plan.stop.is_done(&all, kernel_seconds) {
            round += 1;
            (self.progress)(format!("{}: run {round}", task.name));
            if round > 1 && self.plan.stop.repeats_scalar(&scalar_seconds, kernel_seconds) {
                scalar_seconds.push(Run::of(&Kernel::Scalar(Schedule::Bands), &task, task.steps)?.seconds);
            }
            if let Some(yardstick) = &yardstick
                && self.plan.stop.repeats_scalar(&yardstick_seconds, kernel_seconds)
            {
                let kernel = Kernel::Scalar(Schedule::Bands);
                yardstick_seconds.push(Run::of(&kernel, yardstick, yardstick.steps)?.seconds);
            }
            let began = Instant::now();
            for samples in &mut all {
                let is_tiled = samples.own.kernel.schedule() == Schedule::Tiles;
                samples.add_run(
                    &task,
                    &tiled.as_ref().filter(|_| is_tiled).unwrap_or(&exact).state,
                    self.control.as_ref(),
                )?;
            }
            kernel_seconds += began.elapsed().as_secs_f64();
        }
        (self.progress)(format!("{}: timing each pass", task.name));
        let baselines = Baselines {
            scalar: Timing::of(scalar_seconds, task.pixel_steps()),
            yardstick: yardstick.map(|yardstick| Timing::of(yardstick_seconds, yardstick.pixel_steps())),
        };
        all.iter().map(|samples| self.result(workload, &task, samples, &baselines)).collect()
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

    fn result(
        &mut self,
        workload: &Workload,
        task: &Task,
        samples: &Samples<'_>,
        baselines: &Baselines,
    ) -> Result<Measurement> {
        let stopped_by = self.plan.stop.reason(samples);
        let mut side = |runs: &Runs<'_>, shaders| -> Result<Measurement> {
            let (result, profile) = self.analyse(workload, task, runs, stopped_by, baselines)?;
            let kernel = Side { result: &result, shaders }.kernel();
            profile.add_to(&mut self.trace, &format!("{}, {kernel}, batches of {}", task.name, runs.batch));
            Ok(result)
        };
        let Some(rival) = &samples.rival else { return side(&samples.own, None) };
        let (edited, built_in) = (side(&samples.own, Some("edited"))?, side(rival, Some("built-in"))?);
        let mut race = Race {
            built_in: built_in.gpu.clone(),
            built_in_result: Box::new(built_in),
            speedup: median(&samples.speedups()),
            speedup_interval: samples.interval(),
            exact: true,
            verdict: Verdict::TooFewRuns,
        };
        race.set_verdict(None);
        Ok(Measurement { race: Some(race), ..edited })
    }

    fn analyse(
        &mut self,
        workload: &Workload,
        task: &Task,
        runs: &Runs<'_>,
        stopped_by: &str,
        Baselines { scalar, yardstick }: &Baselines,
    ) -> Result<(Measurement, Profile)> {
        let Runs { kernel, batch, tiles_run, counters, .. } = *runs;
        let profile = Profile::of(kernel, task, batch, self.plan.pass_clock)?;
        self.has_timestamps |= profile.clock == TimeSource::Gpu;

        let timing = Timing::of(runs.seconds.clone(), task.pixel_steps());
        let bytes_per_second =
            tiles_run as f64 * f64::from(counters.usage.bytes_per_tile) / timing.median_seconds;
        let copy_bytes_per_second = self.copy_rate(kernel)?;
        let copy_share = bytes_per_second / copy_bytes_per_second;
        let fixed_share = bound::fixed_share(kernel, task, batch, &timing.seconds, tiles_run)?;
        let parallelism = kernel.gpu().map(bound::workgroups_to_fill).map(|enough| Parallelism {
            at_once: profile
                .counted_workgroups
                .or(profile.step_work().map(|work| work.at_once).max())
                .unwrap_or(0),
            enough,
            narrow_share: profile.narrow_share(enough),
        });
        let ((bound, evidence), [width, height]) =
            (bound::of(parallelism, fixed_share, copy_share), task.size());
        let (pass_seconds, steps) = (profile.pass_seconds(), f64::from(task.steps));
        let analysis = Analysis {
            width,
            height,
            stopped_by: stopped_by.to_owned(),
            dispatches_per_batch: profile.dispatches_per_batch,
            dispatches_per_step: Some(
                profile.step_work().map(|work| work.dispatches).sum::<u64>() as f64 / steps,
            ),
            workgroups_at_once: parallelism.map(|parallelism| parallelism.at_once),
            sequential_rows_per_batch: profile.sequential_rows_per_batch,
            passes: profile.pass_costs(),
            cpu_seconds: median(&runs.cpu_seconds),
            gpu_seconds: (profile.clock == TimeSource::Gpu).then(|| pass_seconds.values().sum()),
            fixed_share,
            bound: bound.to_owned(),
            evidence,
        };
        let frame_steps = workload.steps_per_frame();
        let result = Measurement {
            scene: task.name.clone(),
            scene_digest: workload.digest.clone(),
            skipped_steps: workload.skipped_steps,
            steps: task.steps,
            steps_asked: workload.steps,
            batch,
            schedule: kernel.schedule(),
            settings: kernel.settings(),
            ratio: scalar.median_seconds / timing.median_seconds,
            // A long batch is faster for each step than a frame can be.
            frame_seconds: (batch <= frame_steps)
                .then(|| timing.median_seconds / steps * f64::from(frame_steps)),
            yardstick_ratio: (yardstick.as_ref())
                .map(|yardstick| timing.pixel_steps_per_second / yardstick.pixel_steps_per_second),
            yardstick: yardstick.clone(),
            gpu: timing,
            scalar: scalar.clone(),
            awake_share: (tiles_run as f64 / f64::from(counters.usage.tiles) / steps).min(1.0),
            bytes_per_second,
            copy_bytes_per_second,
            copy_share,
            state_bits_per_pixel: 8.0 * counters.usage.state_bytes as f64 / f64::from(width * height),
            pass_seconds,
            analysis: Some(analysis),
            race: None,
            control: runs.control.clone(),
        };
        Ok((result, profile))
    }
}

fn yardstick() -> Result<Task> {
    let ((name, steps), seed) = (YARDSTICK, 0);
    let field = AnyField::Sand(name.parse::<Scene>()?.build(seed)?);
    Ok(Task { name: name.to_owned(), field, seed, steps, lead_in: 0, has_edits: false })
}
