//! The benchmark's results, and their stored form.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::base::store::text;
use crate::sand::{Schedule, StepKernel, Storage};

pub(crate) const FORMAT: &str = "sand-bingo-bench";
pub(crate) const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 16 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub format: String,
    pub version: u32,
    pub program_version: String,
    pub adapter: String,
    pub backend: String,
    pub driver: String,
    /// If so, these are a CPU's figures.
    pub software: bool,
    pub cpu_threads: usize,
    /// An unoptimised build slows the scalar rule, and so flatters the ratios.
    pub optimised: bool,
    pub seed: u32,
    /// `gpu` for timestamp queries, or `cpu` for the time from submitting each batch to its end.
    pub pass_clock: String,
    pub results: Vec<Measurement>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<super::frames::FrameReport>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Measurement {
    pub scene: String,
    /// Fewer than `steps_asked` if the sand settled sooner.
    pub steps: u32,
    pub steps_asked: u32,
    /// Steps between two waits for the GPU.
    pub batch: u32,
    pub schedule: Schedule,
    pub kernel: StepKernel,
    pub storage: Storage,
    pub gpu: Timing,
    /// The exact rule on one thread, whatever the schedule.
    pub scalar: Timing,
    pub ratio: f64,
    /// Of all tiles in all steps.
    pub awake_share: f64,
    /// Counts one read and one write of each awake tile.
    pub bytes_per_second: f64,
    pub copy_bytes_per_second: f64,
    pub copy_share: f64,
    pub state_bits_per_pixel: f64,
    /// From one more run, which is not among the timed ones.
    pub pass_seconds: BTreeMap<String, f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub seconds: Vec<f64>,
    pub median_seconds: f64,
    /// The slowest run less the fastest, over the median.
    pub spread: f64,
    pub pixel_steps_per_second: f64,
}

impl Timing {
    /// `seconds` has at least one run.
    pub fn of(seconds: Vec<f64>, pixel_steps: f64) -> Self {
        // A clock may be too coarse to see a tiny scene at all.
        let median_seconds = median(&seconds).max(1e-9);
        let [fastest, slowest] =
            [f64::min, f64::max].map(|pick| seconds.iter().copied().fold(seconds[0], pick));
        let spread = (slowest - fastest) / median_seconds;
        Self { seconds, median_seconds, spread, pixel_steps_per_second: pixel_steps / median_seconds }
    }
}

/// Of at least one value.
pub(super) fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

impl Measurement {
    /// Such as "serial/texture".
    pub fn settings(&self) -> String {
        format!("{:?}/{:?}", self.kernel, self.storage).to_lowercase()
    }
}

impl Report {
    pub fn machine(&self) -> String {
        let kind = if self.software {
            format!(", a software adapter on {} CPU threads", self.cpu_threads)
        } else {
            String::new()
        };
        format!("{} on {}, {}{kind}", self.adapter, self.backend, self.driver)
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&text::read_bytes(path, LARGEST_FILE)?).map_err(|cause| text::cannot_read(path, cause))
    }

    fn parse(bytes: &[u8]) -> std::result::Result<Self, String> {
        const NOT_OURS: &str = "it is not a whole benchmark report; make one with `bench --out`";
        text::versioned_json(&text::decode(bytes), (FORMAT, VERSION), NOT_OURS)
            .map_err(|cause| cause.replacen("it is damaged", "the report is damaged", 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../tests/cases/formats/bench-v1.json");

    #[test]
    fn a_version_1_report_opens_whole_however_it_was_saved() {
        let expected: serde_json::Value = serde_json::from_str(SAMPLE).unwrap();
        let windows = format!("\u{feff}\r\n{}\r\n", SAMPLE.replace('\n', "\r\n"));
        let utf16 = |unit: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        for bytes in
            [SAMPLE.into(), windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        {
            assert_eq!(serde_json::to_value(Report::parse(&bytes).unwrap()).unwrap(), expected);
        }
    }

    #[test]
    fn other_files_are_refused_with_the_cause() {
        for (text, cause) in [
            ("[1]", "not a whole benchmark report"),
            (&SAMPLE[..200], "not a whole benchmark report"),
            (&SAMPLE.replace("\"version\": 1", "\"version\": 2"), "version 2"),
            (&SAMPLE.replace("\"ratio\"", "\"ratios\""), "missing field `ratio`"),
        ] {
            assert!(Report::parse(text.as_bytes()).unwrap_err().contains(cause), "{cause}");
        }
    }

    #[test]
    fn a_timing_has_the_median_and_the_range() {
        let odd = Timing::of(vec![4.0, 1.0, 2.0], 10.0);
        assert_eq!((odd.median_seconds, odd.spread, odd.pixel_steps_per_second), (2.0, 1.5, 5.0));
        assert_eq!(Timing::of(vec![4.0, 1.0, 2.0, 3.0], 1.0).median_seconds, 2.5);
    }
}
