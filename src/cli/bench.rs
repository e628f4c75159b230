//! `sand-bingo bench`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::TypedValueParser;
use clap::{ArgGroup, Args, ValueEnum, value_parser};

use super::{Common, one_of, path_ending_in, scene_parser, spinner};
use crate::base::error::{Error, Result};
use crate::base::{console, store};
use crate::bench::compare::{self, Candidate, Comparison};
use crate::bench::measure::{self, Plan, StopRule, Workload};
use crate::bench::report::Report;
use crate::bench::simulation::Kernel;
use crate::bench::{csv, frames, html, table};
use crate::games::{self, Measure};
use crate::gpu::Gpu;
use crate::gpu::shaders::Sources;
use crate::gpu::timers::TimeSource;
use crate::gpu::tuning::{StepKernel, Storage, Tuning};
use crate::platform::storage::files;
use crate::render::Quality;
use crate::sand::{MAX_SIDE, Schedule, Source, autotune};

const STANDARD_SCENES: [&str; 3] = ["churn:4096x4096", "rain:1024x1024", "trickle:4096x4096"];
/// The steps of two ticks, which is one frame at 60 frames a second.
const STEPS_PER_FRAME: u32 = 6;
const EXIT_SLOWER: u8 = 3;

/// A value of `--kernel`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum KernelName {
    Cpu,
    Shader(StepKernel),
}

#[derive(Args)]
#[command(group(ArgGroup::new("judged").args(["compare", "race"])))]
pub(super) struct Bench {
    /// PNG files or built-in scenes [default: churn:4096x4096 rain:1024x1024 trickle:4096x4096]
    #[arg(value_name = "SCENE", value_parser = scene_parser())]
    scenes: Vec<Source>,
    /// Steps in a run [default: 200 for rain and lake, 400 for trickle, otherwise 128]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    steps: Option<u32>,
    /// Repeat until each 95% confidence interval is within this much of its middle
    #[arg(long, value_name = "PERCENT", default_value = "2", value_parser = percent_parser)]
    precision: f64,
    /// Stop repeating after about this long for each result
    #[arg(long, value_name = "SECONDS", default_value = "4", value_parser = super::seconds_parser)]
    time_limit: f64,
    /// Make exactly this many timed runs of each measurement
    #[arg(long, value_name = "N", conflicts_with_all = ["precision", "time_limit"], value_parser = value_parser!(u32).range(1..=1000))]
    repeats: Option<u32>,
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
    /// Step kernels to measure; cpu is the CPU engine [default: the one that suits the adapter]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', ignore_case = true, conflicts_with = "schedule",
        value_parser = kernel_parser())]
    kernel: Vec<KernelName>,
    /// Thread counts for the cpu kernel [default: all the CPU's]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = value_parser!(u16).range(1..=256))]
    threads: Vec<u16>,
    /// Where to keep the bit planes [default: what suits the adapter]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_enum, ignore_case = true)]
    storage: Vec<Storage>,
    /// Measure every kernel and storage that works on the adapter, and the CPU engine
    #[arg(long, conflicts_with_all = ["schedule", "kernel", "storage"])]
    sweep: bool,
    /// Run the kernels of --shader-dir in turns with the built-in ones, and say which is faster
    #[arg(long, conflicts_with_all = ["only_frames", "game"])]
    race: bool,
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
    /// Also save the report: as .json, as a .csv table or as an .html page of plots. May be repeated
    #[arg(long, value_name = "FILE", value_parser = path_ending_in(&["json", "csv", "html"]))]
    out: Vec<PathBuf>,
    /// Save the CPU's and the GPU's work as a Chrome trace, for Perfetto
    #[arg(long, value_name = "FILE", value_parser = path_ending_in(&["json"]))]
    trace: Option<PathBuf>,
    /// Time whole batches on the CPU, as is done when there are no GPU timestamps
    #[arg(long)]
    cpu_timers: bool,
    /// Show a saved report, or convert it with --out, and measure nothing
    #[arg(long, value_name = "REPORT", conflicts_with_all = ["scenes", "trace", "judged", "game"])]
    show: Option<PathBuf>,
    /// Compare two saved reports, and measure nothing
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], conflicts_with_all = ["scenes", "out", "trace"])]
    compare: Vec<PathBuf>,
    /// With --compare or --race, exit with 3 if anything surely takes more than this much longer
    #[arg(long, value_name = "PERCENT", requires = "judged", value_parser = percent_parser)]
    fail_over: Option<f64>,
}

impl Bench {
    pub fn run(self, common: &Common) -> Result<ExitCode> {
        if let [old, new] = &self.compare[..] {
            let comparison = Comparison::of(&Report::read(old)?, &Report::read(new)?)?;
            let mut json = serde_json::json!(comparison);
            let regressions = self.regressions(&comparison.candidates())?;
            json["regressions"] = serde_json::json!(regressions);
            common.print(json, comparison.table())?;
            if regressions.as_ref().is_some_and(Vec::is_empty) {
                comparison.check_nothing_is_missing()?;
            }
            return Ok(exit_code(regressions));
        }
        if let Some(measure) = self.game {
            return run_game_benchmark(measure, common).map(|()| ExitCode::SUCCESS);
        }
        self.check_outputs()?;
        let (report, trace) = match &self.show {
            Some(path) => (Report::read(path)?, None),
            None => self.measure(common).map(|(report, trace)| (report, Some(trace)))?,
        };
        // Printed first, so that a full disk does not cost the figures.
        common.print(serde_json::json!(report), table::as_text(&report))?;
        self.out.iter().try_for_each(|path| save(&report, path))?;
        if let Some((path, trace)) = self.trace.as_ref().zip(trace) {
            files::write_json(path, &trace.into_json())?;
        }
        self.regressions(&compare::race_candidates(&report)).map(exit_code)
    }

    /// `None` without `--fail-over`.
    fn regressions(&self, candidates: &[Candidate]) -> Result<Option<Vec<String>>> {
        self.fail_over.map(|percent| compare::regressions(candidates, percent)).transpose()
    }

    fn check_outputs(&self) -> Result<()> {
        let is_trace =
            |out: &PathBuf| self.trace.as_ref().is_some_and(|trace| files::is_same_place(out, trace));
        if self.out.iter().any(is_trace) {
            return Err(Error::new("--out and --trace name the same file; give each its own"));
        }
        self.out.iter().chain(&self.trace).try_for_each(|path| files::check_writable(path))
    }

    fn measure(&self, common: &Common) -> Result<(Report, crate::gpu::timers::trace::Trace)> {
        let is_cpu_only = !self.kernel.is_empty() && self.kernel.iter().all(|&name| name == KernelName::Cpu);
        let has_cpu = self.sweep || self.kernel.contains(&KernelName::Cpu);
        if !self.threads.is_empty() && !has_cpu {
            return Err(Error::new("--threads is for the CPU engine; add --kernel cpu or --sweep"));
        }
        if self.race && (is_cpu_only || !common.shaders.is_edited()) {
            return Err(Error::new(
                "--race needs an edited shader kernel; make a copy with `shaders --copy FOLDER`, edit it, and add --shader-dir FOLDER",
            ));
        }
        if self.only_frames && self.frames == Some(0) {
            console::notice("note: --only-frames with --frames 0 leaves nothing to measure");
        }
        let workloads = if self.only_frames { Vec::new() } else { self.workloads()? };
        let has_default_frames = self.only_frames || (self.scenes.is_empty() && !is_cpu_only && !self.race);
        let frames = self.frames.unwrap_or(if has_default_frames { 400 } else { 0 });
        let gpu = (frames > 0 || !is_cpu_only).then(|| Gpu::headless(&common.gpu_options())).transpose()?;

        let bar = spinner();
        if let Some(gpu) = gpu.as_ref().filter(|_| frames > 0 || (!self.sweep && self.kernel.is_empty())) {
            // The default kernel is the one that the game uses, whatever has been edited.
            bar.set_message("choosing a kernel");
            autotune::tune(&gpu.with_sources(Sources::default()))?;
        }
        let mut kernels = Vec::new();
        if let Some(gpu) = gpu.as_ref().filter(|_| !is_cpu_only) {
            let tunings = self.tunings(gpu)?;
            kernels.extend(tunings.iter().map(|&tuning| Kernel::on_gpu(gpu, tuning)));
            let has_exact_kernel = tunings.iter().any(|tuning| tuning.kernel.is_exact());
            kernels.extend(has_exact_kernel.then(|| Kernel::for_materials(gpu)));
        }
        if has_cpu {
            kernels.extend(
                self.thread_counts()
                    .into_iter()
                    .map(|threads| Kernel::Cpu { threads, instruction_set: None }),
            );
        }
        let is_raced = |kernel: &Kernel| {
            let may_run = |workload: &Workload| match workload.source {
                Source::BuiltIn(_) => !matches!(kernel, Kernel::Materials(..)),
                Source::Materials(_) => matches!(kernel, Kernel::Materials(..)),
                Source::File(_) => true,
            };
            kernel.is_edited() && workloads.iter().any(may_run)
        };
        if self.race && !kernels.iter().any(is_raced) {
            return Err(Error::new(format!(
                "none of the measured kernels uses {}; choose one that does with --kernel, --storage or the scene",
                common.shaders.edited_paths().join(" or ")
            )));
        }
        let adaptive = StopRule::Precision { precision: self.precision / 100.0, seconds: self.time_limit };
        let plan = Plan {
            workloads,
            kernels,
            is_race: self.race,
            batches: if self.batch.is_empty() { vec![u32::MAX, STEPS_PER_FRAME] } else { self.batch.clone() },
            stop: self.repeats.map_or(adaptive, |repeats| StopRule::Repeats(repeats as usize)),
            seed: self.seed,
            pass_clock: if self.cpu_timers { TimeSource::Cpu } else { TimeSource::Gpu },
        };
        bar.suspend(warn_of_a_debug_build);
        let (mut report, mut trace) = measure::run(gpu.as_ref(), &plan, &|doing| bar.set_message(doing))?;
        if let Some(gpu) = gpu.filter(|_| frames > 0) {
            bar.set_message(format!("frames of {}", self.frames_of));
            let quality = self.quality.unwrap_or_else(|| Quality::suited_to(&gpu.adapter));
            report.frame =
                Some(frames::measure(&gpu, self.frames_of, quality, frames, plan.pass_clock, &mut trace)?);
        }
        Ok((report, trace))
    }

    fn thread_counts(&self) -> std::collections::BTreeSet<usize> {
        let all = self.threads.is_empty().then(measure::cpu_threads);
        self.threads.iter().map(|&threads| threads.into()).chain(all).collect()
    }

    fn workloads(&self) -> Result<Vec<Workload>> {
        let standard = || STANDARD_SCENES.iter().map(|scene| Source::parse(scene.into())).collect();
        let sources: Result<Vec<Source>> =
            if self.scenes.is_empty() { standard() } else { Ok(self.scenes.clone()) };
        let mut workloads = Vec::new();
        for source in sources? {
            let name = match &source {
                Source::BuiltIn(scene) => Some(scene.name()),
                Source::Materials(scene) => Some(scene.name()),
                Source::File(_) => None,
            };
            let steps = self.steps.unwrap_or(match name {
                Some("rain" | "lake") => 200,
                Some("trickle") => 400,
                _ => 128,
            });
            if name.is_none() {
                // Read now, so that a bad file stops the run before it has taken minutes.
                let recoloured = source.open(self.seed, None)?.notice(&source);
                let resized = (!self.sizes.is_empty())
                    .then(|| format!("{source} is a picture, so it runs at its own size only"));
                recoloured
                    .into_iter()
                    .chain(resized)
                    .for_each(|note| console::notice(format_args!("note: {note}")));
            }
            let Some(name) = name.filter(|_| !self.sizes.is_empty()) else {
                workloads.push(Workload { source, steps });
                continue;
            };
            for side in &self.sizes {
                workloads
                    .push(Workload { source: Source::parse(format!("{name}:{side}x{side}").into())?, steps });
            }
        }
        Ok(workloads)
    }

    fn tunings(&self, gpu: &Gpu) -> Result<Vec<Tuning>> {
        let possible = Tuning::all_that_work_on(&gpu.device);
        if self.sweep {
            return Ok(possible);
        }
        let suited = |schedule: Schedule| schedule.tuning_on(gpu);
        let shader =
            |name: &KernelName| if let KernelName::Shader(kernel) = *name { Some(kernel) } else { None };
        let kernels: Vec<StepKernel> = match (&self.kernel[..], &self.schedule[..]) {
            ([], []) => vec![suited(Schedule::Bands).kernel],
            ([], schedules) => schedules.iter().map(|&schedule| suited(schedule).kernel).collect(),
            (names, _) => names.iter().filter_map(shader).collect(),
        };
        if let Some(kernel) =
            kernels.iter().find(|&&kernel| possible.iter().all(|tuning| tuning.kernel != kernel))
        {
            let name = format!("{kernel:?}").to_lowercase();
            return Err(Error::new(format!(
                "the {name} kernel does not work on this adapter; --sweep runs all that do"
            )));
        }
        let is_wanted = |&Tuning { kernel, storage }: &Tuning| {
            kernels.contains(&kernel)
                && (self.storage.contains(&storage)
                    || (self.storage.is_empty() && storage == suited(Schedule::of(kernel)).storage))
        };
        let tunings: Vec<Tuning> = possible.into_iter().filter(is_wanted).collect();
        let has_all =
            self.storage.iter().all(|&storage| tunings.iter().any(|tuning| tuning.storage == storage))
                && kernels.iter().all(|&kernel| tunings.iter().any(|tuning| tuning.kernel == kernel));
        if !has_all {
            return Err(Error::new(
                "texture storage works only on lavapipe, and not with the tiles schedule; use --storage buffer",
            ));
        }
        Ok(tunings)
    }
}

fn kernel_parser() -> impl TypedValueParser<Value = KernelName> {
    let shaders = StepKernel::value_variants().iter().filter_map(ValueEnum::to_possible_value);
    let cpu =
        clap::builder::PossibleValue::new("cpu").help("The vectorised CPU engine, which needs no adapter");
    clap::builder::PossibleValuesParser::new(shaders.chain([cpu]))
        .map(|name| StepKernel::from_str(&name, true).map_or(KernelName::Cpu, KernelName::Shader))
}

fn percent_parser(text: &str) -> std::result::Result<f64, &'static str> {
    let percent =
        text.trim().trim_end_matches('%').parse().ok().filter(|percent| (0.0..=1e6).contains(percent));
    percent.ok_or("it must be a percentage of 0 or more, such as 10")
}

fn exit_code(regressions: Option<Vec<String>>) -> ExitCode {
    let regressions = regressions.unwrap_or_default();
    regressions.iter().for_each(|regression| console::notice(format_args!("slower: {regression}")));
    if regressions.is_empty() { ExitCode::SUCCESS } else { ExitCode::from(EXIT_SLOWER) }
}

fn run_game_benchmark(measure: Measure, common: &Common) -> Result<()> {
    warn_of_a_debug_build();
    let figures = measure(&common.gpu_options())?;
    let rows: Vec<_> = figures
        .iter()
        .map(|figure| format!("{}: {:.3}", figure.name.replace('_', " "), figure.value))
        .collect();
    common.print(figures.iter().map(|figure| (figure.name, figure.value)).collect(), rows.join("\n"))
}

fn warn_of_a_debug_build() {
    if crate::gpu::is_debug_build() {
        console::notice("note: this is a debug build, so its ratios mean little; build with --release");
    }
}

fn save(report: &Report, path: &Path) -> Result<()> {
    if store::has_extension(path, "csv") {
        files::write(path, |out| csv::write(report, out))
    } else if store::has_extension(path, "html") {
        files::write(path, |out| html::write(report, out))
    } else {
        files::write_json(path, report)
    }
}
