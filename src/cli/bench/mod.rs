//! `sand-bingo bench`

mod plan;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgGroup, Args, value_parser};
use serde_json::{Value, json};

use super::kernel_names::KernelName;
use super::materials::PackFlag;
use super::{Common, one_of, path_ending_in, scene_parser};
use crate::base::error::{Error, Result};
use crate::base::{console, store};
use crate::bench::compare::Comparison;
use crate::bench::figures::significant;
use crate::bench::report::Report;
use crate::bench::{csv, gate, html, table};
use crate::games::{self, Measure};
use crate::gpu::tuning::Storage;
use crate::platform::storage::files;
use crate::platform::timings::Metric;
use crate::render::Quality;
use crate::sand::materials::files::ReadAs;
use crate::sand::{MAX_SIDE, Schedule, Source};

const EXIT_SLOWER: u8 = 3;

#[derive(Args)]
#[command(group(ArgGroup::new("judged").args(["compare", "race", "show"])))]
pub(super) struct Bench {
    /// Picture files or built-in scenes [default: churn:4096x4096 rain:1024x1024 trickle:4096x4096]
    #[arg(value_name = "SCENE", value_parser = scene_parser())]
    scenes: Vec<Source>,
    /// What the pixels of a picture become [default: classic, unless the sandbox saved it]
    #[arg(long, value_enum, ignore_case = true, value_name = "WAY")]
    read_as: Option<ReadAs>,
    #[command(flatten)]
    packs: PackFlag,
    /// Steps to run before the timed ones, such as until a lake is calm
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "only_frames", value_parser = value_parser!(u32).range(0..=1_000_000))]
    skip: u32,
    /// Steps in a run [default: 200 for rain, lake and mix, 400 for trickle, otherwise 128]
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
    /// Steps between two waits for the GPU [default: all at once and 6, which is a frame of sand; for materials also their frame's 2]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = value_parser!(u32).range(1..))]
    batch: Vec<u32>,
    /// Run each built-in scene as a square of each of these sides
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = value_parser!(u32).range(1..=MAX_SIDE.into()))]
    sizes: Vec<u32>,
    /// Schedules to measure [default: bands]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_enum, ignore_case = true)]
    schedule: Vec<Schedule>,
    /// Step kernels to measure [default: the one that suits the adapter]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', ignore_case = true, conflicts_with = "schedule",
        value_parser = KernelName::parser())]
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
    /// Also time this many frames of a game, pass by pass [default: 400 with --frames-of, --only-frames or no scene]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=1000))]
    frames: Option<u32>,
    /// The game whose frames are timed; the sandbox runs SCENE [default: bingo, or sandbox for --only-frames SCENE]
    #[arg(long, value_name = "GAME", ignore_case = true,
        value_parser = one_of(games::ALL.iter().map(|game| (game.name, game.name))))]
    frames_of: Option<&'static str>,
    /// The quality of those frames [default: what suits the adapter]
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true)]
    quality: Option<Quality>,
    /// Time the frames and not the kernels
    #[arg(long)]
    only_frames: bool,
    /// Run this game's own benchmark, and nothing else
    #[arg(long, value_name = "NAME", ignore_case = true, conflicts_with_all = ["scenes", "only_frames", "out", "trace", "compare"],
        value_parser = one_of(games::ALL.iter().filter_map(|game| Some((game.name, game.measure?)))))]
    game: Option<Measure>,
    /// Also save the report or the comparison: as .json, as a .csv table or as an .html page of plots. May be repeated
    #[arg(long, value_name = "FILE", value_parser = path_ending_in(&["json", "csv", "html"]))]
    out: Vec<PathBuf>,
    /// Save the CPU's and the GPU's work as a Chrome trace, for Perfetto
    #[arg(long, value_name = "FILE", value_parser = path_ending_in(&["json"]))]
    trace: Option<PathBuf>,
    /// Time whole batches on the CPU, as is done when there are no GPU timestamps
    #[arg(long)]
    cpu_timers: bool,
    /// Show a saved report, or convert it with --out, and measure nothing
    #[arg(long, value_name = "REPORT", conflicts_with_all = ["scenes", "trace", "game"])]
    show: Option<PathBuf>,
    /// Compare two saved reports, and measure nothing
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], conflicts_with_all = ["scenes", "trace"])]
    compare: Vec<PathBuf>,
    /// With --compare, --race or --show of a race, exit with 3 if anything surely takes more than this much longer
    #[arg(long, value_name = "PERCENT", requires = "judged", value_parser = percent_parser)]
    fail_over: Option<f64>,
}

impl Bench {
    pub fn run(self, common: &Common) -> Result<ExitCode> {
        if let Some(measure) = self.game {
            return run_game_benchmark(measure, common).map(|()| ExitCode::SUCCESS);
        }
        self.check_outputs()?;
        if let [old, new] = &self.compare[..] {
            return self.compare(&Report::read(old)?, &Report::read(new)?, common);
        }
        let (mut report, trace) = match &self.show {
            Some(path) => (Report::read(path)?, None),
            None => self.measure(common).map(|(report, trace)| (report, Some(trace)))?,
        };
        if self.fail_over.is_some() {
            let races = report.results.iter_mut().filter_map(|result| result.race.as_mut());
            races.for_each(|race| race.set_verdict(self.fail_over));
        }
        // Printed first, so that a full disk does not cost the figures.
        common.print(json!(report), table::as_text(&report))?;
        self.save(&report, |out| csv::write(&report, out), |out| html::write(&report, out))?;
        if let Some((path, mut trace)) = self.trace.as_ref().zip(trace) {
            trace.set_verdicts(&gate::race_verdicts(&report));
            files::write_json(path, &trace.into_json())?;
        }
        let regressions = self.fail_over.map(|limit| gate::judge_races(&report, limit)).transpose()?;
        Ok(exit_code(&regressions.unwrap_or_default()))
    }

    fn compare(&self, old: &Report, new: &Report, common: &Common) -> Result<ExitCode> {
        let comparison = Comparison::of(old, new)?;
        let findings =
            self.fail_over.map(|limit| gate::judge(&comparison.candidates(), limit)).transpose()?;
        let mut json: Value = json!(comparison);
        json["regressions"] = json!(findings.as_ref().map(|findings| &findings.regressions));
        json["inconclusive"] = json!(findings.as_ref().map(|findings| &findings.inconclusive));
        common.print(json.clone(), comparison.as_text())?;
        self.save(&json, |out| comparison.write_csv(out), |out| comparison.write_html(out))?;
        let Some(findings) = findings else { return Ok(ExitCode::SUCCESS) };
        if findings.regressions.is_empty() {
            comparison.check_nothing_is_missing()?;
        }
        // The range between two processes is wide by design, so here it fails no job.
        for finding in &findings.inconclusive {
            console::notice(format_args!("note: a slowdown may hide in the noise: {finding}"));
        }
        Ok(exit_code(&findings.regressions))
    }

    fn check_outputs(&self) -> Result<()> {
        let is_out = |path: &PathBuf| self.out.iter().any(|out| files::is_same_place(out, path));
        if self.trace.iter().any(is_out) {
            return Err(Error::new("--out and --trace name the same file; give each its own"));
        }
        if self.compare.iter().any(is_out) {
            return Err(Error::new("--out would replace a report that is being compared; name another file"));
        }
        self.out.iter().chain(&self.trace).try_for_each(|path| files::check_writable(path))
    }

    /// Writes each file of `--out` in the form that its name asks for.
    fn save(
        &self,
        json: &impl serde::Serialize,
        csv: impl Fn(&mut dyn Write) -> io::Result<()>,
        html: impl Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let save = |path: &Path| match path {
            _ if store::has_extension(path, "csv") => files::write(path, |out| csv(out)),
            _ if store::has_extension(path, "html") => files::write(path, |out| html(out)),
            _ => files::write_json(path, json),
        };
        self.out.iter().try_for_each(|path| save(path))
    }
}

fn percent_parser(text: &str) -> std::result::Result<f64, &'static str> {
    let percent =
        text.trim().trim_end_matches('%').parse().ok().filter(|percent| (0.0..=1e6).contains(percent));
    percent.ok_or("it must be a percentage of 0 or more, such as 10")
}

fn exit_code(regressions: &[String]) -> ExitCode {
    regressions.iter().for_each(|regression| console::notice(format_args!("slower: {regression}")));
    if regressions.is_empty() { ExitCode::SUCCESS } else { ExitCode::from(EXIT_SLOWER) }
}

fn run_game_benchmark(measure: Measure, common: &Common) -> Result<()> {
    warn_of_a_debug_build();
    print_metrics(&measure(&common.gpu_options())?, common)
}

pub(super) fn print_metrics(figures: &[Metric], common: &Common) -> Result<()> {
    let rows: Vec<_> = figures
        .iter()
        .map(|figure| format!("{}: {}", figure.name.replace('_', " "), significant(figure.value)))
        .collect();
    common.print(figures.iter().map(|figure| (figure.name, figure.value)).collect(), rows.join("\n"))
}

fn warn_of_a_debug_build() {
    if crate::gpu::is_debug_build() {
        console::notice("note: this is a debug build, so its ratios mean little; build with --release");
    }
}
