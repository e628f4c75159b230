//! `sand-bingo bench`

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use serde::Serialize;

use super::{Common, one_of, path_ending_in, scene_parser, spinner};
use crate::base::error::{Error, Result};
use crate::base::{console, store};
use crate::bench::compare::Comparison;
use crate::bench::frames::FrameReport;
use crate::bench::report::Report;
use crate::bench::{self, Plan, Workload, table};
use crate::games::{self, Measure};
use crate::gpu::Gpu;
use crate::gpu::timers::TimeSource;
use crate::render::Quality;
use crate::sand::{MAX_SIDE, Schedule, Source, StepKernel, Storage, Tuning};

const STANDARD_SCENES: [&str; 3] = ["churn:4096x4096", "rain:1024x1024", "trickle:4096x4096"];
/// Two ticks, as at 60 frames a second.
const FRAME_STEPS: u32 = 6;

#[derive(Args)]
pub(super) struct Bench {
    /// PNG files or built-in scenes [default: churn:4096x4096 rain:1024x1024 trickle:4096x4096]
    #[arg(value_name = "SCENE", value_parser = scene_parser())]
    scenes: Vec<Source>,
    /// Steps in a run [default: 200 for rain, 400 for trickle, otherwise 128]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    steps: Option<u32>,
    /// Timed runs of each measurement
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=1000))]
    repeats: u32,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Steps between two waits for the GPU [default: all at once, and a frame's 6]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = value_parser!(u32).range(1..))]
    batch: Vec<u32>,
    /// Run each built-in scene as a square of each of these sides
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = value_parser!(u32).range(1..=MAX_SIDE.into()))]
    sizes: Vec<u32>,
    /// Schedules to measure [default: bands]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_enum, ignore_case = true)]
    schedule: Vec<Schedule>,
    /// Step kernels to measure [default: the one that suits the adapter]
    #[arg(
        long,
        value_name = "NAME,...",
        value_delimiter = ',',
        value_enum,
        ignore_case = true,
        conflicts_with = "schedule"
    )]
    kernel: Vec<StepKernel>,
    /// Where to keep the bit planes [default: what suits the adapter]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_enum, ignore_case = true)]
    storage: Vec<Storage>,
    /// Measure every kernel and storage that works on the adapter
    #[arg(long, conflicts_with_all = ["schedule", "kernel", "storage"])]
    sweep: bool,
    /// Also time this many frames of a game, pass by pass [default: 400 if no scene is named]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=1000))]
    frames: Option<u32>,
    /// The game whose frames are timed
    #[arg(long, value_name = "GAME", ignore_case = true, default_value = "bingo",
        value_parser = one_of(games::ALL.iter().map(|game| (game.name, game.name))))]
    frames_of: &'static str,
    /// The quality of those frames [default: what suits the adapter]
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true)]
    quality: Option<Quality>,
    /// Time the frames and not the kernels
    #[arg(long, conflicts_with = "scenes")]
    only_frames: bool,
    /// Run this game's own benchmark, and nothing else
    #[arg(long, value_name = "NAME", ignore_case = true, conflicts_with_all = ["scenes", "only_frames", "out", "trace", "compare"],
        value_parser = one_of(games::ALL.iter().filter_map(|game| Some((game.name, game.measure?)))))]
    game: Option<Measure>,
    /// Also save the report as JSON
    #[arg(long, value_name = "FILE", value_parser = path_ending_in(&["json"]))]
    out: Option<PathBuf>,
    /// Save the passes as a Chrome trace, for Perfetto
    #[arg(long, value_name = "FILE", value_parser = path_ending_in(&["json"]))]
    trace: Option<PathBuf>,
    /// Time whole batches on the CPU, as is done when there are no GPU timestamps
    #[arg(long)]
    cpu_timers: bool,
    /// Compare two saved reports, and measure nothing
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], conflicts_with_all = ["scenes", "out", "trace"])]
    compare: Vec<PathBuf>,
}

impl Bench {
    pub fn run(self, common: &Common) -> Result<()> {
        if let [old, new] = &self.compare[..] {
            let comparison = Comparison::of(&Report::read(old)?, &Report::read(new)?)?;
            return common.print(serde_json::json!(comparison), comparison.table());
        }
        if let Some(measure) = self.game {
            warn_of_a_debug_build();
            let figures = measure(&common.gpu_options())?;
            let rows: Vec<_> = figures
                .iter()
                .map(|figure| format!("{}: {:.3}", figure.name.replace('_', " "), figure.value))
                .collect();
            return common
                .print(figures.iter().map(|figure| (figure.name, figure.value)).collect(), rows.join("\n"));
        }
        if self
            .out
            .as_ref()
            .zip(self.trace.as_ref())
            .is_some_and(|(out, trace)| store::is_same_place(out, trace))
        {
            return Err(Error::new("--out and --trace name the same file; give each its own"));
        }
        self.out.iter().chain(&self.trace).try_for_each(|path| store::check_writable(path))?;
        let workloads = if self.only_frames { Vec::new() } else { self.workloads()? };
        let frames = self.frames.unwrap_or(if self.scenes.is_empty() { 400 } else { 0 });
        let gpu = Gpu::headless(&common.gpu_options())?;
        let plan = Plan {
            workloads,
            tunings: self.tunings(&gpu)?,
            batches: if self.batch.is_empty() { vec![u32::MAX, FRAME_STEPS] } else { self.batch },
            repeats: self.repeats,
            seed: self.seed,
            pass_clock: if self.cpu_timers { TimeSource::Cpu } else { TimeSource::Gpu },
        };
        warn_of_a_debug_build();
        let bar = spinner();
        let (mut report, mut trace) = bench::run(&gpu, &plan, &|doing| bar.set_message(doing))?;
        if frames > 0 {
            bar.set_message("frames of a game");
            let quality = self.quality.unwrap_or_else(|| Quality::suited_to(&gpu.adapter));
            report.frame = Some(FrameReport::measure(
                &gpu,
                self.frames_of,
                quality,
                frames,
                plan.pass_clock,
                &mut trace,
            )?);
        }
        drop(bar);

        // Printed first, so that a full disk does not cost the figures.
        common.print(serde_json::json!(report), table::of(&report))?;
        save(self.out.as_deref(), &report)?;
        save(self.trace.as_deref(), &trace.to_json(&report.pass_clock))
    }

    fn workloads(&self) -> Result<Vec<Workload>> {
        let standard = || STANDARD_SCENES.iter().map(|scene| Source::parse(scene.into())).collect();
        let sources: Result<Vec<Source>> =
            if self.scenes.is_empty() { standard() } else { Ok(self.scenes.clone()) };
        let mut workloads = Vec::new();
        for source in sources? {
            let Source::BuiltIn(scene) = source else {
                // Read now, so that a bad file stops the run before it has taken minutes.
                super::load(&source, self.seed)?;
                if !self.sizes.is_empty() {
                    console::notice(format_args!(
                        "note: {source} is a picture, so it runs at its own size only"
                    ));
                }
                workloads.push(Workload { source, steps: self.steps.unwrap_or(128) });
                continue;
            };
            let steps = self.steps.unwrap_or(match scene.name() {
                "rain" => 200,
                "trickle" => 400,
                _ => 128,
            });
            let squares: Result<Vec<_>> =
                self.sizes.iter().map(|side| format!("{}:{side}x{side}", scene.name()).parse()).collect();
            let scenes = if self.sizes.is_empty() { vec![scene] } else { squares? };
            workloads
                .extend(scenes.into_iter().map(|scene| Workload { source: Source::BuiltIn(scene), steps }));
        }
        Ok(workloads)
    }

    fn tunings(&self, gpu: &Gpu) -> Result<Vec<Tuning>> {
        let suited = |kernel: StepKernel| Tuning::suited_to(&gpu.device, kernel.schedule());
        let is_wanted = |&Tuning { kernel, storage }: &Tuning| {
            let has_schedule = self.schedule.contains(&kernel.schedule())
                || (self.schedule.is_empty() && kernel.schedule() == Schedule::Bands);
            let has_kernel = if self.kernel.is_empty() {
                has_schedule && kernel == suited(kernel).kernel
            } else {
                self.kernel.contains(&kernel)
            };
            let has_storage = if self.storage.is_empty() {
                storage == suited(kernel).storage
            } else {
                self.storage.contains(&storage)
            };
            self.sweep || (has_kernel && has_storage)
        };
        let tunings: Vec<Tuning> =
            Tuning::all_that_work_on(&gpu.device).into_iter().filter(is_wanted).collect();
        let has = |wanted: &dyn Fn(&Tuning) -> bool| tunings.iter().any(wanted);
        let has_all = self.storage.iter().all(|&storage| has(&|tuning| tuning.storage == storage))
            && self.kernel.iter().all(|&kernel| has(&|tuning| tuning.kernel == kernel))
            && self.schedule.iter().all(|&schedule| has(&|tuning| tuning.kernel.schedule() == schedule));
        if !has_all {
            return Err(Error::new(
                "texture storage works only on lavapipe, and not with the tiles schedule; use --storage buffer",
            ));
        }
        Ok(tunings)
    }
}

fn warn_of_a_debug_build() {
    if cfg!(debug_assertions) {
        console::notice("note: this is a debug build, so its ratios mean little; build with --release");
    }
}

fn save(path: Option<&Path>, value: &impl Serialize) -> Result<()> {
    path.map_or(Ok(()), |path| store::write_json(path, value))
}
