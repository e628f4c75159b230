//! The time of a game's frame, pass by pass.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::report::median;
use super::table::align;
use super::trace::Trace;
use crate::base::error::Result;
use crate::gpu::Gpu;
use crate::gpu::timers::{self, TimeSource};
use crate::render::Quality;
use crate::shell::demo;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FrameReport {
    #[serde(default = "bingo")]
    pub game: String,
    pub quality: String,
    pub width: u32,
    pub height: u32,
    pub frames: u32,
    pub mean_seconds: f64,
    pub median_seconds: f64,
    /// All but the slowest twentieth of the frames took at most this long.
    pub slow_seconds: f64,
    /// `gpu`, or `cpu` for the time to record each pass.
    pub pass_clock: String,
    /// The mean over all frames, of which some passes run only in a few.
    pub pass_seconds: BTreeMap<String, f64>,
}

fn bingo() -> String {
    "bingo".to_owned()
}

impl FrameReport {
    /// `frames` is at least 1.
    pub fn measure(
        gpu: &Gpu,
        game: &str,
        quality: Quality,
        frames: u32,
        clock: TimeSource,
        trace: &mut Trace,
    ) -> Result<Self> {
        let demo::FrameTimes { mut seconds, passes, pass_clock } =
            demo::time_frames_of(gpu, game, quality, frames, clock)?;
        let quality = format!("{quality:?}").to_lowercase();
        trace.add_run(&format!("game frames, {quality} quality"), &passes);
        seconds.sort_by(f64::total_cmp);
        Ok(Self {
            game: game.to_owned(),
            quality,
            width: demo::SIZE[0],
            height: demo::SIZE[1],
            frames,
            mean_seconds: seconds.iter().sum::<f64>() / f64::from(frames),
            median_seconds: median(&seconds),
            slow_seconds: seconds[seconds.len() * 19 / 20],
            pass_clock: format!("{pass_clock:?}").to_lowercase(),
            pass_seconds: timers::totals(&passes)
                .into_iter()
                .map(|total| (total.label, total.seconds / f64::from(frames)))
                .collect(),
        })
    }

    pub(super) fn table(&self) -> String {
        let [mean, median, slow] =
            [self.mean_seconds, self.median_seconds, self.slow_seconds].map(|seconds| seconds * 1000.0);
        let row = |(label, seconds): (&String, &f64)| {
            vec![label.clone(), String::new(), format!("{:.2}", seconds * 1000.0)]
        };
        let clock = if self.pass_clock == "gpu" { "GPU time in" } else { "CPU time to record" };
        format!(
            "{} frames of {} at {} x {} on {} quality, with no window: mean {mean:.1} ms, median {median:.1}, 95% within {slow:.1}.\n\
             Mean {clock} each pass, in ms a frame:\n{}",
            self.frames,
            self.game,
            self.width,
            self.height,
            self.quality,
            align(&self.pass_seconds.iter().map(row).collect::<Vec<_>>()),
        )
    }
}
