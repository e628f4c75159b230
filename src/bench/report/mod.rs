//! The benchmark's results. A figure that an older program did not measure is `None`.

mod reading;
#[cfg(test)]
pub(super) mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::statistics::{Interval, median, median_interval};
use crate::sand::Schedule;

pub(crate) const FORMAT: &str = "sand-bingo-bench";
pub(crate) const VERSION: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub format: String,
    pub version: u32,
    pub program_version: String,
    /// These three are empty if only the CPU engine was measured.
    pub adapter: String,
    pub backend: String,
    pub driver: String,
    /// True if these are a CPU's figures, and not a GPU's.
    pub software: bool,
    pub cpu_threads: usize,
    /// An unoptimised build slows the scalar rule, and so flatters the ratios.
    pub optimised: bool,
    pub seed: u32,
    /// `gpu` for timestamp queries, or `cpu` for the time from submitting each batch to its end.
    pub pass_clock: String,
    /// The files that `--shader-dir` replaced.
    pub edited_shaders: Vec<String>,
    pub results: Vec<Measurement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<FrameReport>,
}

/// One kernel on one scene with one batch size.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Measurement {
    pub scene: String,
    /// A hash of the field that a picture gave, since its name does not say what it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene_digest: Option<String>,
    /// The steps that ran before the timed ones.
    pub skipped_steps: u32,
    /// Fewer than `steps_asked` if the sand settled sooner.
    pub steps: u32,
    pub steps_asked: u32,
    /// Steps between two waits for the result.
    pub batch: u32,
    pub schedule: Schedule,
    #[serde(flatten)]
    pub settings: Settings,
    /// The kernel's runs, even if it is the CPU engine.
    pub gpu: Timing,
    /// The exact rule on one thread, whatever the schedule.
    pub scalar: Timing,
    pub ratio: f64,
    /// The time of a frame's steps, if the batches were no longer than a frame's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame_seconds: Option<f64>,
    /// For materials, the sand's scalar rule on a fixed scene. It never changes, so a ratio to it carries
    /// between releases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yardstick: Option<Timing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yardstick_ratio: Option<f64>,
    /// The share of all tiles that ran, over all steps.
    pub awake_share: f64,
    /// Counts one read and one write of each awake tile.
    pub bytes_per_second: f64,
    pub copy_bytes_per_second: f64,
    pub copy_share: f64,
    pub state_bits_per_pixel: f64,
    /// From one more run, which is not among the timed ones.
    pub pass_seconds: BTreeMap<String, f64>,
    /// The first reports did not measure it.
    #[serde(flatten)]
    pub analysis: Option<Analysis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub control: Option<ControlRuns>,
}

/// A result, or one side of a race.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub result: &'a Measurement,
    /// In a race, `edited` or `built-in`.
    pub shaders: Option<&'static str>,
}

/// Which kernel ran. The names are text, so that a newer program's report can be compared too.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub kernel: String,
    pub storage: String,
    /// Present for the CPU engine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threads: Option<usize>,
}

/// Where a measurement's time goes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Analysis {
    pub width: u32,
    pub height: u32,
    /// Why there were no more runs: `precision`, `time limit`, `run limit` or `repeats`.
    pub stopped_by: String,
    /// Only those that step the sand.
    pub dispatches_per_batch: u64,
    pub dispatches_per_step: Option<f64>,
    /// Those of the widest of these dispatches.
    pub workgroups_at_once: Option<u64>,
    /// The longest chain of rows in a batch that must run one after another, where it is known.
    pub sequential_rows_per_batch: Option<u64>,
    pub passes: Vec<PassCost>,
    /// The median time of a run less its waits for the GPU: the time to record and submit.
    pub cpu_seconds: f64,
    /// The sum of the passes, if there were timestamps.
    pub gpu_seconds: Option<f64>,
    /// The share of the time that a narrower field would still take.
    pub fixed_share: f64,
    /// `parallelism`, `latency`, `memory` or `arithmetic`.
    pub bound: String,
    pub evidence: String,
}

/// The totals of one pass over a whole run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PassCost {
    pub name: String,
    pub seconds: Option<f64>,
    pub dispatches: u64,
    pub workgroups: u64,
    /// Those of its narrowest dispatch, and of its widest.
    pub fewest_workgroups: Option<u64>,
    pub workgroups_at_once: Option<u64>,
    pub invocations: Option<u64>,
}

/// The times of a fixed shader, which show how fast the adapter was during each of a kernel's runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ControlRuns {
    /// Two controls did the same work if these two are the same.
    pub version: u32,
    pub workgroups: u32,
    pub seconds: Vec<f64>,
}

/// An edited kernel against the built-in one, which ran in turns with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Race {
    pub built_in: Timing,
    /// All that was measured of the built-in kernel.
    pub built_in_result: Box<Measurement>,
    /// The median, over the rounds, of the built-in kernel's time over the edited one's.
    pub speedup: f64,
    pub speedup_interval: Interval,
    /// Always true in a report, since a wrong result ends the command.
    pub exact: bool,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Faster,
    Slower,
    #[serde(rename = "within noise")]
    WithinNoise,
    #[serde(rename = "too few runs")]
    TooFewRuns,
    /// Too noisy for the limit of `--fail-over`.
    Inconclusive,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub seconds: Vec<f64>,
    pub median_seconds: f64,
    /// The slowest run less the fastest, over the median.
    pub spread: f64,
    pub pixel_steps_per_second: f64,
    /// The confidence interval of `median_seconds`.
    pub interval: Interval,
}

/// The time of a game's frame, pass by pass.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FrameReport {
    pub game: String,
    /// The sandbox's scene, if one was named, and its digest as for a measurement.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene_digest: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<FieldPace>,
    pub quality: String,
    pub width: u32,
    pub height: u32,
    pub frames: u32,
    pub mean_seconds: f64,
    pub median_seconds: f64,
    /// The 95th percentile.
    pub slow_seconds: f64,
    /// `gpu`, or `cpu` for the time to record each pass.
    pub pass_clock: String,
    /// The mean over all frames, of which some passes run only in a few.
    pub pass_seconds: BTreeMap<String, f64>,
    /// The time of each frame.
    pub seconds: Vec<f64>,
    /// The mean time of a frame less its waits for the GPU.
    pub cpu_seconds: Option<f64>,
    /// The totals over all frames.
    pub passes: Vec<PassCost>,
}

/// How the sandbox's field ran in the timed frames. It slows down rather than make them long.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FieldPace {
    pub kernel: String,
    pub steps_per_frame: f64,
    pub full_steps_per_frame: f64,
    pub settled: bool,
}

impl Measurement {
    /// With the steps that were skipped.
    pub fn scene_name(&self) -> String {
        match self.skipped_steps {
            0 => self.scene.clone(),
            skipped => format!("{} from step {skipped}", self.scene),
        }
    }

    pub fn passes(&self) -> &[PassCost] {
        self.analysis.as_ref().map_or(&[], |analysis| &analysis.passes)
    }
}

impl Side<'_> {
    /// Such as "serial/texture (edited)".
    pub fn kernel(self) -> String {
        let settings = &self.result.settings;
        self.shaders.map_or(settings.to_string(), |shaders| format!("{settings} ({shaders})"))
    }
}

impl FrameReport {
    /// The game, and any scene.
    pub fn name(&self) -> String {
        self.scene.as_ref().map_or(self.game.clone(), |scene| format!("{} on {scene}", self.game))
    }
}

impl Timing {
    /// `seconds` has at least one run.
    pub fn of(seconds: Vec<f64>, pixel_steps: f64) -> Self {
        // A clock may be too coarse to see a tiny scene at all.
        let median_seconds = median(&seconds).max(1e-9);
        let [fastest, slowest] =
            [f64::min, f64::max].map(|pick| seconds.iter().copied().fold(seconds[0], pick));
        Self {
            median_seconds,
            spread: (slowest - fastest) / median_seconds,
            pixel_steps_per_second: pixel_steps / median_seconds,
            interval: median_interval(&seconds),
            seconds,
        }
    }

    /// The lowest and the highest rate of the confidence interval, if there was more than one run.
    pub fn rate_interval(&self) -> Option<[f64; 2]> {
        let interval = (self.seconds.len() > 1).then(|| median_interval(&self.seconds))?;
        Some(
            [interval.high, interval.low]
                .map(|seconds| self.pixel_steps_per_second * self.median_seconds / seconds),
        )
    }
}

impl Verdict {
    /// Judges an interval of the new speed over the old. A change counts only if the whole interval
    /// is further from 1 than the share `smallest`.
    pub fn of_speedup([low, high]: [f64; 2], smallest: f64) -> Self {
        if low > 1.0 + smallest {
            Self::Faster
        } else if high < (1.0 + smallest).recip() {
            Self::Slower
        } else {
            Self::WithinNoise
        }
    }

    pub fn name(self) -> &'static str {
        ["faster", "slower", "within noise", "too few runs", "inconclusive"][self as usize]
    }
}

impl std::fmt::Display for Settings {
    /// Such as "serial/texture" or "cpu/2 threads".
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.threads {
            Some(1) => write!(f, "{}/1 thread", self.kernel),
            Some(threads) => write!(f, "{}/{threads} threads", self.kernel),
            None => write!(f, "{}/{}", self.kernel, self.storage),
        }
    }
}

impl Report {
    pub fn machine(&self) -> String {
        let Self { adapter, backend, driver, cpu_threads, .. } = self;
        match (adapter.is_empty(), self.software) {
            (true, _) => format!("No adapter; {cpu_threads} CPU threads"),
            (_, true) => {
                format!("{adapter} on {backend}, {driver}, a software adapter on {cpu_threads} CPU threads")
            }
            _ => format!("{adapter} on {backend}, {driver}"),
        }
    }

    /// Each result, and after one that was raced the built-in kernel's.
    pub fn sides(&self) -> impl Iterator<Item = Side<'_>> {
        self.results.iter().flat_map(|result| {
            let built_in = result
                .race
                .as_ref()
                .map(|race| Side { result: &race.built_in_result, shaders: Some("built-in") });
            std::iter::once(Side { result, shaders: built_in.map(|_| "edited") }).chain(built_in)
        })
    }
}
