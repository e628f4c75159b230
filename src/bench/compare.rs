//! Two saved reports side by side, and whether anything has really become slower.

use serde::Serialize;

use super::report::{FrameReport, Measurement, Report, Verdict};
use super::statistics::{percentile, ratio_interval};
use super::table::{Table, billions, change, change_range, printable};
use crate::base::error::{Error, Result};

const MIN_RUNS: usize = 3;
/// Separate processes differ by this much for no reason in the code, so a verdict needs more.
const SMALLEST_CHANGE: f64 = 0.05;
/// The gate takes a slowdown as real once its whole range is past this.
const SURE_PERCENT: f64 = 2.0;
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

/// A result that `--fail-over` is to judge.
pub(crate) struct Candidate {
    name: String,
    /// The likely speedup and the most that it can be. `None` with too few runs.
    speedups: Option<[f64; 2]>,
}

impl Comparison {
    /// Pairs like with like. A workload that each report ran under one setting only is paired even
    /// if the settings differ, as they do between a software adapter and a GPU.
    pub fn of(old: &Report, new: &Report) -> Result<Self> {
        let key = |result: &Measurement| (result.scene.clone(), result.steps, result.batch, result.schedule);
        let pair = |after: &Measurement| {
            let is_alike = |result: &&Measurement| key(result) == key(after);
            let is_only_pair =
                [old, new].iter().all(|report| report.results.iter().filter(is_alike).count() == 1);
            let mut candidates = old.results.iter().filter(is_alike);
            let before = candidates.find(|before| is_only_pair || before.settings == after.settings)?;
            Some(Change::of(before, after))
        };
        let changes: Vec<Change> = new.results.iter().filter_map(pair).collect();
        let frame =
            old.frame.as_ref().zip(new.frame.as_ref()).and_then(|(old, new)| FrameChange::of(old, new));
        if changes.is_empty() && frame.is_none() {
            return Err(Error::new(
                "the two reports share no scene with the same steps and batch, so there is nothing to compare",
            ));
        }
        let is_paired = |result: &&Measurement| {
            let key = (&result.scene, result.steps, result.batch, &result.settings.to_string());
            changes
                .iter()
                .any(|change| (&change.scene, change.steps, change.batch, &change.old_settings) == key)
        };
        let name = |result: &Measurement| {
            let Measurement { scene, settings, steps, batch, .. } = result;
            printable(&format!("{scene}, {settings}, {steps} steps in batches of {batch}"))
        };
        let missing = old.results.iter().filter(|result| !is_paired(result)).map(name).collect();
        let describe = |report: &Report| format!("{}; seed {}", report.machine(), report.seed);
        let unmatched = (old.results.len() + new.results.len()).saturating_sub(2 * changes.len());
        Ok(Self {
            old_machine: describe(old),
            new_machine: describe(new),
            changes,
            frame,
            unmatched,
            missing,
        })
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

    pub fn table(&self) -> String {
        let mut table = Table::new(
            "Rates in 10^9 pixel-steps a second. The adjusted change and the range allow for the machine's own change.",
            &[
                "scene",
                "kernel",
                "steps",
                "batch",
                "old",
                "new",
                "change",
                "adjusted",
                "range",
                "old ratio",
                "new ratio",
                "verdict",
            ],
        );
        for entry @ Change { old_settings, new_settings, judgement, .. } in &self.changes {
            table.rows.push(vec![
                entry.scene.clone(),
                if old_settings == new_settings {
                    new_settings.clone()
                } else {
                    format!("{old_settings} to {new_settings}")
                },
                entry.steps.to_string(),
                entry.batch.to_string(),
                billions(entry.old_pixel_steps_per_second),
                billions(entry.new_pixel_steps_per_second),
                change(entry.speedup),
                judgement.adjusted_speedup.map(change).unwrap_or_default(),
                judgement.speedup_range.map(change_range).unwrap_or_default(),
                format!("{:.1}x", entry.old_ratio),
                format!("{:.1}x", entry.new_ratio),
                judgement.verdict.name().to_owned(),
            ]);
        }
        let frame = self.frame.as_ref().map(|frame| {
            let [old, new] =
                [frame.old_median_seconds, frame.new_median_seconds].map(|seconds| seconds * 1000.0);
            let verdict = frame.judgement.verdict.name();
            format!("The median frame of {} took {old:.1} ms and now takes {new:.1}: {verdict}", frame.game)
        });
        let parts = [
            Some(format!("old: {}\nnew: {}\n", self.old_machine, self.new_machine)),
            (!self.changes.is_empty()).then(|| table.to_string()),
            frame,
            (self.unmatched > 0)
                .then(|| format!("Measurements with no partner in the other report: {}", self.unmatched)),
            (!self.missing.is_empty())
                .then(|| format!("Only in the old report: {}", self.missing.join("; "))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

/// The results of a race, for `--fail-over` to judge.
pub(crate) fn race_candidates(report: &Report) -> Vec<Candidate> {
    let candidate = |result: &Measurement| {
        let race = result.race.as_ref()?;
        let name = format!("{}, {}, batches of {}", result.scene, result.settings, result.batch);
        let speedups = [race.speedup, race.speedup_interval.high];
        Some(Candidate { name, speedups: (race.verdict != Verdict::TooFewRuns).then_some(speedups) })
    };
    report.results.iter().filter_map(candidate).collect()
}

/// Describes each candidate that likely takes more than `percent` longer, and surely takes longer.
///
/// Fails if there is none but some could not be judged, so that a gate never passes for lack of runs.
pub(crate) fn regressions(candidates: &[Candidate], percent: f64) -> Result<Vec<String>> {
    let describe = |Candidate { name, speedups }: &Candidate| {
        let [likely, least] = (*speedups)?.map(|speedup| (speedup.recip() - 1.0) * 100.0);
        let about = if likely > least { format!("about {likely:.1}% and ") } else { String::new() };
        (likely > percent && least > percent.min(SURE_PERCENT))
            .then(|| format!("{name} takes {about}at least {least:.1}% longer"))
    };
    let regressions: Vec<String> = candidates.iter().filter_map(describe).collect();
    match candidates.iter().find(|candidate| candidate.speedups.is_none()) {
        Some(Candidate { name, .. }) if regressions.is_empty() => Err(Error::new(format!(
            "--fail-over cannot judge {name}: it has too few runs. Measure again without --repeats."
        ))),
        _ => Ok(regressions),
    }
}

impl Change {
    fn of(old: &Measurement, new: &Measurement) -> Self {
        // The scalar rule is the same in both, so a change in its speed is the machine's doing.
        let drift = undisturbed_ratio(&old.scalar.seconds, &new.scalar.seconds);
        Self {
            scene: new.scene.clone(),
            steps: new.steps,
            batch: new.batch,
            old_settings: old.settings.to_string(),
            new_settings: new.settings.to_string(),
            old_pixel_steps_per_second: old.gpu.pixel_steps_per_second,
            new_pixel_steps_per_second: new.gpu.pixel_steps_per_second,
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
        let key =
            |frame: &FrameReport| (frame.game.clone(), frame.quality.clone(), frame.width, frame.frames);
        (key(old) == key(new)).then(|| Self {
            game: new.game.clone(),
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
            speedups: self.speedup_range.map(|[_, most]| [self.adjusted_speedup.unwrap_or(most), most]),
        }
    }
}

fn undisturbed_ratio(old: &[f64], new: &[f64]) -> f64 {
    percentile(new, UNDISTURBED) / percentile(old, UNDISTURBED)
}

#[cfg(test)]
mod tests {
    use super::super::report::tests::sample;
    use super::super::report::{ControlRuns, Timing};
    use super::super::statistics::tests::uniform;
    use super::*;
    use crate::base::random::Rng;

    fn report(seconds: &[f64], scalar_seconds: &[f64]) -> Report {
        let mut report = sample();
        report.results.truncate(1);
        report.results[0].gpu = Timing::of(seconds.to_vec(), 1.0);
        report.results[0].scalar = Timing::of(scalar_seconds.to_vec(), 1.0);
        report
    }

    fn gate(old: &Report, new: &Report, percent: f64) -> Result<Vec<String>> {
        regressions(&Comparison::of(old, new)?.candidates(), percent)
    }

    #[test]
    fn a_change_counts_only_beyond_the_noise_and_the_machines_drift() {
        let old = report(&[3.9, 4.0, 4.1], &[10.0]);
        for (seconds, scalar_seconds, speedup, verdict) in [
            (&[1.9, 2.0, 2.1][..], 10.0, 2.0, "faster"),
            (&[1.9, 2.0, 2.1], 5.0, 2.0, "within noise"),
            (&[1.0, 2.0, 3.9], 10.0, 2.0, "within noise"),
            (&[7.0, 8.0, 9.0], 10.0, 0.5, "slower"),
            (&[7.0, 8.0, 9.0], 20.0, 0.5, "within noise"),
            (&[1.0], 10.0, 4.0, "too few runs"),
        ] {
            let change = &Comparison::of(&old, &report(seconds, &[scalar_seconds])).unwrap().changes[0];
            assert_eq!(serde_json::json!(change)["verdict"], verdict);
            assert_eq!((change.speedup, change.judgement.verdict.name()), (speedup, verdict));
        }
        let mut other = old.clone();
        other.results.iter_mut().for_each(|result| result.steps += 1);
        assert!(Comparison::of(&old, &other).is_err());
    }

    #[test]
    fn the_gate_trips_only_past_its_threshold_and_never_passes_for_lack_of_runs() {
        let (old, new) = (report(&[1.0; 3], &[9.0]), report(&[1.3; 3], &[9.0]));
        assert!(gate(&old, &new, 29.0).unwrap()[0].ends_with("takes at least 30.0% longer"));
        assert!(gate(&old, &new, 31.0).unwrap().is_empty() && gate(&new, &old, 0.0).unwrap().is_empty());
        assert!(gate(&old, &report(&[5.0], &[9.0]), 10.0).unwrap_err().to_string().contains("too few runs"));
    }

    /// A machine whose speed differs by up to 30% between processes, whose runs have a long tail, and on
    /// which another process slows the adapter, but not the scalar rule, for some runs in a row.
    fn noisy_report(rng: &mut Rng, cost: f64, has_control: bool) -> Report {
        let (machine, disturbed_runs) =
            (1.0 + 0.3 * uniform(rng), rng.roll(if has_control { 61 } else { 19 }));
        let mut time = |factor: f64| machine * factor * (1.0 - 0.04 * (1.0 - uniform(rng)).ln());
        let mut runs = |cost: f64| -> Vec<f64> {
            (0..60).map(|run| time(if run < disturbed_runs { 1.4 * cost } else { cost })).collect()
        };
        let (kernel, control) = (runs(cost), ControlRuns { version: 1, workgroups: 1, seconds: runs(0.5) });
        let mut report = report(&kernel, &[(); 15].map(|()| time(10.0)));
        report.results[0].control = has_control.then_some(control);
        report
    }

    #[test]
    fn under_seeded_noise_false_alarms_are_rare_and_a_fifth_slower_is_caught() {
        let mut rng = Rng::new(17);
        for (has_control, percent, must_catch) in [(true, 10.0, 190), (false, 5.0, 130)] {
            let mut alarms = |cost: f64| {
                let mut trips = || {
                    let [old, new] = [1.0, cost].map(|cost| noisy_report(&mut rng, cost, has_control));
                    !gate(&old, &new, percent).unwrap().is_empty()
                };
                (0..200).filter(|_| trips()).count()
            };
            let (false_alarms, caught) = (alarms(1.0), alarms(1.2));
            assert!(
                false_alarms <= 4 && caught >= must_catch,
                "{has_control}: {false_alarms} and {caught} of 200"
            );
        }
    }
}
