//! Two saved reports side by side, and whether anything has really become slower.

mod output;
mod pairing;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use serde::Serialize;

use super::gate::Candidate;
use super::report::{FrameReport, Measurement, Report, Verdict};
use super::statistics::{percentile, ratio_interval};
use super::table::printable;
use crate::base::error::{Error, Result};

const MIN_RUNS: usize = 3;
/// Separate processes differ by this much for no reason in the code, so a verdict needs more.
const SMALLEST_CHANGE: f64 = 0.05;
/// Each run's time is divided by the control's to this power. The control is noisy itself, so the whole
/// of it would overcorrect. The value was fitted on lavapipe, on a machine under heavy load.
const CONTROL_WEIGHT: f64 = 0.8;
/// The percentile of the run times that stands for an undisturbed run.
const UNDISTURBED: usize = 10;

#[derive(Serialize)]
pub(crate) struct Comparison {
    old_machine: String,
    new_machine: String,
    changes: Vec<Change>,
    /// Present if both reports timed the same frames.
    frame: Option<FrameChange>,
    /// Measurements that only one of the two has.
    unmatched: usize,
    /// The old measurements that the new report lacks.
    missing: Vec<String>,
    /// Scenes that have one name in both reports, but not one field.
    unlike: BTreeSet<String>,
}

#[derive(Serialize)]
struct Change {
    scene: String,
    steps: u32,
    batch: u32,
    old_settings: String,
    new_settings: String,
    old_pixel_steps_per_second: f64,
    new_pixel_steps_per_second: f64,
    old_frame_seconds: Option<f64>,
    new_frame_seconds: Option<f64>,
    old_ratio: f64,
    new_ratio: f64,
    /// The new rate over the old.
    speedup: f64,
    #[serde(flatten)]
    judgement: Judgement,
}

#[derive(Serialize)]
struct FrameChange {
    game: String,
    old_median_seconds: f64,
    new_median_seconds: f64,
    speedup: f64,
    #[serde(flatten)]
    judgement: Judgement,
}

#[derive(Clone, Copy, Serialize)]
struct Judgement {
    /// The speedup that is left when the machine's own change is taken out, if there was a control.
    adjusted_speedup: Option<f64>,
    /// The least and the most that the speedup can be, allowing for noise and for the machine.
    speedup_range: Option<[f64; 2]>,
    verdict: Verdict,
}

impl Comparison {
    pub fn of(old: &Report, new: &Report) -> Result<Self> {
        let (mut changes, mut unlike) = (Vec::new(), BTreeSet::new());
        let mut is_paired = vec![false; old.results.len()];
        for [before, after] in pairing::by_name(&old.results, &new.results) {
            let (old, new) = (&old.results[before], &new.results[after]);
            if pairing::have_one_field(old, new) {
                changes.push(Change::of(old, new));
                is_paired[before] = true;
            } else {
                unlike.insert(printable(&new.scene));
            }
        }
        let unmatched = (old.results.len() + new.results.len()).saturating_sub(2 * changes.len());
        let frame =
            old.frame.as_ref().zip(new.frame.as_ref()).and_then(|(old, new)| FrameChange::of(old, new));
        if changes.is_empty() && frame.is_none() {
            let cause = match unlike.first() {
                Some(scene) => format!("{scene} is not the same field in both reports"),
                None => "the two reports share no scene with the same steps and batch".to_owned(),
            };
            return Err(Error::new(format!("{cause}, so there is nothing to compare")));
        }
        let name = |(result, _): (&Measurement, _)| {
            let Measurement { settings, steps, batch, .. } = result;
            printable(&format!("{}, {settings}, {steps} steps in batches of {batch}", result.scene_name()))
        };
        let missing =
            old.results.iter().zip(is_paired).filter(|(_, is_paired)| !is_paired).map(name).collect();
        let [old_machine, new_machine] =
            [old, new].map(|report| format!("{}; seed {}", report.machine(), report.seed));
        Ok(Self { old_machine, new_machine, changes, frame, unmatched, missing, unlike })
    }

    /// A gate must not pass because a slow measurement has gone.
    pub fn check_nothing_is_missing(&self) -> Result<()> {
        if self.missing.is_empty() {
            return Ok(());
        }
        Err(Error::new(format!(
            "--fail-over cannot judge what the new report lacks: {}. Measure both with the same arguments.",
            self.missing.join("; ")
        )))
    }

    pub fn candidates(&self) -> Vec<Candidate> {
        let kernels = self.changes.iter().map(|change| {
            change
                .judgement
                .candidate(format!("{}, {}, batches of {}", change.scene, change.new_settings, change.batch))
        });
        // The first reports did not keep each frame's time, so their frames cannot be judged.
        let frame =
            self.frame.iter().map(|frame| frame.judgement.candidate(format!("a frame of {}", frame.game)));
        kernels.chain(frame.filter(|frame| frame.speedups.is_some() || self.changes.is_empty())).collect()
    }
}

impl Change {
    fn of(old: &Measurement, new: &Measurement) -> Self {
        // The scalar rule is the same in both, so a change in its speed is the machine's doing.
        let drift = undisturbed_ratio(&old.scalar.seconds, &new.scalar.seconds);
        Self {
            scene: new.scene_name(),
            steps: new.steps,
            batch: new.batch,
            old_settings: old.settings.to_string(),
            new_settings: new.settings.to_string(),
            old_pixel_steps_per_second: old.gpu.pixel_steps_per_second,
            new_pixel_steps_per_second: new.gpu.pixel_steps_per_second,
            old_frame_seconds: old.frame_seconds,
            new_frame_seconds: new.frame_seconds,
            old_ratio: old.ratio,
            new_ratio: new.ratio,
            speedup: new.gpu.pixel_steps_per_second / old.gpu.pixel_steps_per_second,
            judgement: Judgement::with_controls(old, new)
                .unwrap_or_else(|| Judgement::of(&old.gpu.seconds, &new.gpu.seconds, drift)),
        }
    }
}

impl FrameChange {
    fn of(old: &FrameReport, new: &FrameReport) -> Option<Self> {
        let key = |frame: &FrameReport| {
            (frame.name(), frame.scene_digest.clone(), frame.quality.clone(), frame.width, frame.frames)
        };
        (key(old) == key(new)).then(|| Self {
            game: new.name(),
            old_median_seconds: old.median_seconds,
            new_median_seconds: new.median_seconds,
            speedup: old.median_seconds / new.median_seconds,
            judgement: Judgement::of(&old.seconds, &new.seconds, 1.0),
        })
    }
}

impl Judgement {
    /// `None` unless both ran the same control beside each of enough runs.
    fn with_controls(old: &Measurement, new: &Measurement) -> Option<Self> {
        let adjusted = |result: &Measurement| {
            let (control, seconds) = (result.control.as_ref()?, &result.gpu.seconds);
            let times =
                seconds.iter().zip(&control.seconds).map(|(run, control)| run / control.powf(CONTROL_WEIGHT));
            let times: Vec<f64> = times.filter(|time| time.is_finite()).collect();
            (times.len() >= MIN_RUNS).then_some(((control.version, control.workgroups), times))
        };
        let ((old_control, old), (new_control, new)) = (adjusted(old)?, adjusted(new)?);
        let [most, likely, least] = ratio_interval(&old, &new).map(f64::recip);
        (old_control == new_control).then(|| Self::of_range([least, most], Some(likely)))
    }

    /// `drift` is the factor by which the machine alone may have changed the times.
    fn of(old: &[f64], new: &[f64], drift: f64) -> Self {
        if old.len().min(new.len()) < MIN_RUNS {
            return Self { adjusted_speedup: None, speedup_range: None, verdict: Verdict::TooFewRuns };
        }
        // The interval assumes independent runs, but another process can slow most runs of one report.
        // So a change must show in the fastest runs too, and both with and without the drift.
        let ([low, _, high], undisturbed) = (ratio_interval(old, new), undisturbed_ratio(old, new));
        let times = [high.max(undisturbed) / drift.min(1.0), low.min(undisturbed) / drift.max(1.0)];
        Self::of_range(times.map(f64::recip), None)
    }

    fn of_range(speedups: [f64; 2], adjusted_speedup: Option<f64>) -> Self {
        Self {
            adjusted_speedup,
            speedup_range: Some(speedups),
            verdict: Verdict::of_speedup(speedups, SMALLEST_CHANGE),
        }
    }

    /// With no control, only the kindest end of the range is believed.
    fn candidate(self, name: String) -> Candidate {
        Candidate {
            name,
            speedups: self
                .speedup_range
                .map(|[least, most]| [least, self.adjusted_speedup.unwrap_or(most), most]),
        }
    }
}

fn undisturbed_ratio(old: &[f64], new: &[f64]) -> f64 {
    percentile(new, UNDISTURBED) / percentile(old, UNDISTURBED)
}
