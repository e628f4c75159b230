//! Two saved reports, side by side.

use serde::Serialize;

use super::report::{Measurement, Report};
use super::table::{align, billions};
use crate::base::error::{Error, Result};

const MIN_RUNS: usize = 3;
const SMALLEST_CHANGE: f64 = 0.05;

#[derive(Serialize)]
pub(crate) struct Comparison {
    old_machine: String,
    new_machine: String,
    changes: Vec<Change>,
    /// Measurements that only one of the two has.
    unmatched: usize,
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
    /// `faster`, `slower`, `within noise` or `too few runs`.
    verdict: &'static str,
}

impl Comparison {
    /// Pairs like with like. A workload that each report ran under one setting only is paired even
    /// if the settings differ, as they do between a software adapter and a GPU.
    pub fn of(old: &Report, new: &Report) -> Result<Self> {
        let alike = |report: &'_ Report, to: &Measurement| -> Vec<Measurement> {
            let key =
                |result: &Measurement| (result.scene.clone(), result.steps, result.batch, result.schedule);
            report.results.iter().filter(|result| key(result) == key(to)).cloned().collect()
        };
        let pair = |after: &Measurement| {
            let candidates = alike(old, after);
            let is_only_pair = candidates.len() == 1 && alike(new, after).len() == 1;
            candidates
                .iter()
                .find(|before| is_only_pair || before.settings() == after.settings())
                .map(|before| Change::of(before, after))
        };
        let changes: Vec<Change> = new.results.iter().filter_map(pair).collect();
        if changes.is_empty() {
            return Err(Error::new(
                "the two reports share no scene with the same steps and batch, so there is nothing to compare",
            ));
        }
        let describe = |report: &Report| format!("{}; seed {}", report.machine(), report.seed);
        let unmatched = (old.results.len() + new.results.len()).saturating_sub(2 * changes.len());
        Ok(Self { old_machine: describe(old), new_machine: describe(new), changes, unmatched })
    }

    pub fn table(&self) -> String {
        let headings = [
            "scene",
            "kernel",
            "steps",
            "batch",
            "old",
            "new",
            "change",
            "old ratio",
            "new ratio",
            "verdict",
        ];
        let mut rows = vec![headings.map(str::to_owned).to_vec()];
        rows.extend(self.changes.iter().map(|change| {
            let Change { old_settings, new_settings, .. } = change;
            vec![
                change.scene.clone(),
                if old_settings == new_settings {
                    new_settings.clone()
                } else {
                    format!("{old_settings} to {new_settings}")
                },
                change.steps.to_string(),
                change.batch.to_string(),
                billions(change.old_pixel_steps_per_second),
                billions(change.new_pixel_steps_per_second),
                format!("{:+.1}%", (change.speedup - 1.0) * 100.0),
                format!("{:.1}x", change.old_ratio),
                format!("{:.1}x", change.new_ratio),
                change.verdict.to_owned(),
            ]
        }));
        let unmatched = if self.unmatched > 0 {
            format!("\nMeasurements with no partner in the other report: {}", self.unmatched)
        } else {
            String::new()
        };
        format!(
            "old: {}\nnew: {}\n\nRates in 10^9 pixel-steps a second.\n{}{unmatched}",
            self.old_machine,
            self.new_machine,
            align(&rows)
        )
    }
}

impl Change {
    fn of(old: &Measurement, new: &Measurement) -> Self {
        let speedup = new.gpu.pixel_steps_per_second / old.gpu.pixel_steps_per_second;
        // The scalar rule is the same in both, so a change in its speed is the machine's doing.
        let drift = new.scalar.pixel_steps_per_second / old.scalar.pixel_steps_per_second;
        let noise = 1.0 + (old.gpu.spread + new.gpu.spread).max(SMALLEST_CHANGE);
        let verdict = if old.gpu.seconds.len().min(new.gpu.seconds.len()) < MIN_RUNS {
            "too few runs"
        } else if speedup.min(speedup / drift) > noise {
            "faster"
        } else if speedup.max(speedup / drift) < noise.recip() {
            "slower"
        } else {
            "within noise"
        };
        Self {
            scene: new.scene.clone(),
            steps: new.steps,
            batch: new.batch,
            old_settings: old.settings(),
            new_settings: new.settings(),
            old_pixel_steps_per_second: old.gpu.pixel_steps_per_second,
            new_pixel_steps_per_second: new.gpu.pixel_steps_per_second,
            old_ratio: old.ratio,
            new_ratio: new.ratio,
            speedup,
            verdict,
        }
    }
}

#[test]
fn a_change_counts_only_beyond_the_spread_and_the_machines_drift() {
    use super::report::Timing;
    let report = |seconds: &[f64], scalar_seconds: f64| {
        let mut report = Report::read(&crate::sand::tests::case_path("formats/bench-v1.json")).unwrap();
        report.results[0].gpu = Timing::of(seconds.to_vec(), 1.0);
        report.results[0].scalar = Timing::of(vec![scalar_seconds], 1.0);
        report
    };
    let old = report(&[3.9, 4.0, 4.1], 10.0);
    for (seconds, scalar_seconds, speedup, verdict) in [
        (&[1.9, 2.0, 2.1][..], 10.0, 2.0, "faster"),
        (&[1.9, 2.0, 2.1], 5.0, 2.0, "within noise"),
        (&[1.0, 2.0, 3.5], 10.0, 2.0, "within noise"),
        (&[7.0, 8.0, 9.0], 10.0, 0.5, "slower"),
        (&[1.0], 10.0, 4.0, "too few runs"),
    ] {
        let change = &Comparison::of(&old, &report(seconds, scalar_seconds)).unwrap().changes[0];
        assert_eq!((change.speedup, change.verdict), (speedup, verdict));
    }
    let mut other = old.clone();
    other.results.iter_mut().for_each(|result| result.steps += 1);
    assert!(Comparison::of(&old, &other).is_err());
}
