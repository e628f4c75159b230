//! The benchmark's results, and their stored form.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::statistics::{Interval, median, median_interval};
use crate::base::error::Result;
use crate::base::store::text;
use crate::platform::storage::files;
use crate::sand::Schedule;

pub(crate) const FORMAT: &str = "sand-bingo-bench";
pub(crate) const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 16 << 20;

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

/// Which kernel ran. The names are text, so that a newer program's report can be compared too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The longest chain of rows in a batch that must run one after another, where it is known.
    pub sequential_rows_per_batch: Option<u64>,
    pub passes: Vec<PassCost>,
    /// The median time of a run less its waits for the GPU: the time to record and submit.
    pub cpu_seconds: f64,
    /// The sum of the passes, if there were timestamps.
    pub gpu_seconds: Option<f64>,
    /// The share of the time that a narrower field would still take.
    pub fixed_share: f64,
    /// `latency`, `memory` or `arithmetic`.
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

/// Gives a report of the first programs the keys that were added later. Damage is left for the reader to name.
fn migrate(report: &mut Value) {
    fn add(object: &mut Value, key: &str, value: Value) {
        if let Some(object) = object.as_object_mut() {
            object.entry(key).or_insert(value);
        }
    }
    add(report, "edited_shaders", json!([]));
    if let Some(frame) = report.get_mut("frame") {
        for (key, value) in [("game", json!("bingo")), ("seconds", json!([])), ("passes", json!([]))] {
            add(frame, key, value);
        }
    }
    for result in report.get_mut("results").and_then(Value::as_array_mut).into_iter().flatten() {
        for engine in ["gpu", "scalar"] {
            let Some(timing) = result.get_mut(engine) else { continue };
            let seconds =
                Vec::<f64>::deserialize(&timing["seconds"]).ok().filter(|seconds| !seconds.is_empty());
            add(timing, "interval", json!(median_interval(&seconds.unwrap_or(vec![0.0]))));
        }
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
        ["faster", "slower", "within noise", "too few runs"][self as usize]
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

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&files::read(path, MAX_FILE_BYTES)?).map_err(|cause| text::cannot_read(path, cause))
    }

    fn parse(bytes: &[u8]) -> std::result::Result<Self, String> {
        const NOT_A_REPORT: &str = "it is not a whole benchmark report; make one with `bench --out`";
        let mut report = text::versioned_json(&text::decode(bytes), (FORMAT, VERSION), NOT_A_REPORT)?;
        migrate(&mut report);
        let report = Self::deserialize(report).map_err(|cause| format!("the report is damaged: {cause}"))?;
        let is_sound = |timing: &Timing| {
            let summary = [timing.median_seconds, timing.pixel_steps_per_second];
            !timing.seconds.is_empty()
                && timing
                    .seconds
                    .iter()
                    .chain(&summary)
                    .all(|value| (f64::MIN_POSITIVE..1e30).contains(value))
        };
        match report.results.iter().all(|result| is_sound(&result.gpu) && is_sound(&result.scalar)) {
            true => Ok(report),
            false => Err("the report is damaged: a result has no runs, or an impossible time".to_owned()),
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../tests/cases/formats/bench-v1.json");

    pub(in crate::bench) fn sample() -> Report {
        Report::parse(SAMPLE.as_bytes()).unwrap()
    }

    #[test]
    fn a_version_1_report_opens_whole_however_it_was_saved() {
        let mut expected: Value = serde_json::from_str(SAMPLE).unwrap();
        expected["edited_shaders"] = json!([]);
        for result in expected["results"].as_array_mut().unwrap() {
            for engine in ["gpu", "scalar"] {
                // Of three runs, the interval is their range.
                let mut runs = Vec::<f64>::deserialize(&result[engine]["seconds"]).unwrap();
                runs.sort_by(f64::total_cmp);
                result[engine]["interval"] = json!({ "low": runs[0], "high": runs[2], "confidence": 0.75 });
            }
        }
        let windows = format!("\u{feff}\r\n{}\r\n", SAMPLE.replace('\n', "\r\n"));
        let utf16 = |unit: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        for bytes in
            [SAMPLE.into(), windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        {
            assert_eq!(serde_json::to_value(Report::parse(&bytes).unwrap()).unwrap(), expected);
        }
    }

    #[test]
    fn the_frames_of_an_older_report_are_those_of_bingo() {
        let frame = r#""frame": { "quality": "low", "width": 2, "height": 1, "frames": 3, "mean_seconds": 0.5,
            "median_seconds": 0.5, "slow_seconds": 0.6, "pass_clock": "cpu", "pass_seconds": {} }, "results""#;
        let frame = Report::parse(SAMPLE.replace("\"results\"", frame).as_bytes()).unwrap().frame.unwrap();
        assert_eq!((frame.game.as_str(), frame.frames, frame.cpu_seconds), ("bingo", 3, None));
    }

    #[test]
    fn other_files_are_refused_with_the_cause() {
        for (text, cause) in [
            ("[1]", "not a whole benchmark report"),
            (&SAMPLE[..200], "not a whole benchmark report"),
            (&SAMPLE.replace("\"version\": 1", "\"version\": 2"), "version 2"),
            (&SAMPLE.replace("\"ratio\"", "\"ratios\""), "missing field `ratio`"),
            (&SAMPLE.replace("0.001892995", "0"), "an impossible time"),
            (&SAMPLE.replace("0.001892995", "-1"), "an impossible time"),
        ] {
            assert!(Report::parse(text.as_bytes()).unwrap_err().contains(cause), "{cause}");
        }
    }

    #[test]
    fn a_timing_has_the_median_and_the_range() {
        let odd = Timing::of(vec![4.0, 1.0, 2.0], 10.0);
        assert_eq!((odd.median_seconds, odd.spread, odd.pixel_steps_per_second), (2.0, 1.5, 5.0));
        assert_eq!(odd.rate_interval(), Some([2.5, 10.0]));
        assert_eq!(Timing::of(vec![4.0, 1.0, 2.0, 3.0], 1.0).median_seconds, 2.5);
    }
}
