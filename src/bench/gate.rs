//! `--fail-over`: whether anything has become slower than a limit allows, and whether that can be told.

use super::figures::{change, change_range};
use super::report::{Measurement, Race, Report, Verdict};
use super::statistics::MIN_RUNS_FOR_INTERVAL;
use super::table::printable;
use crate::base::error::{Error, Result};

/// A slowdown is real once its whole range is past this. No smaller limit can be checked for.
const SURE_PERCENT: f64 = 2.0;

/// A result that is to be judged.
pub(crate) struct Candidate {
    pub(super) name: String,
    /// The least, the likely and the most that its speedup can be. `None` with too few runs.
    pub(super) speedups: Option<[f64; 3]>,
}

/// A description of each candidate that has not passed.
pub(crate) struct Findings {
    pub regressions: Vec<String>,
    pub inconclusive: Vec<String>,
}

fn percent_longer(speedup: f64) -> f64 {
    (speedup.recip() - 1.0) * 100.0
}

/// It likely takes more than `limit` percent longer, and surely takes longer.
fn is_regression([_, likely, most]: [f64; 3], limit: f64) -> bool {
    percent_longer(likely) > limit && percent_longer(most) > limit.min(SURE_PERCENT)
}

/// No regression shows, but one of twice the limit may hide in the noise.
fn is_inconclusive(speedups @ [least, ..]: [f64; 3], limit: f64) -> bool {
    !is_regression(speedups, limit) && percent_longer(least) >= 2.0 * limit.max(SURE_PERCENT)
}

/// Fails if there is no regression but some candidate has too few runs, so that a gate never passes for lack of them.
pub(crate) fn judge(candidates: &[Candidate], limit: f64) -> Result<Findings> {
    let (mut regressions, mut inconclusive) = (Vec::new(), Vec::new());
    for Candidate { name, speedups } in candidates {
        let Some(speedups) = *speedups else { continue };
        let ([most, likely, least], name) = (speedups.map(percent_longer), printable(name));
        if is_regression(speedups, limit) {
            let about = if likely > least { format!("about {likely:.1}% and ") } else { String::new() };
            regressions.push(format!("{name} takes {about}at least {least:.1}% longer"));
        } else if is_inconclusive(speedups, limit) {
            inconclusive.push(format!("the time of {name} changed by {least:+.1}% to {most:+.1}%"));
        }
    }
    match candidates.iter().find(|candidate| candidate.speedups.is_none()) {
        Some(Candidate { name, .. }) if regressions.is_empty() => Err(Error::new(format!(
            "--fail-over cannot judge {}: it has too few runs. Measure again without --repeats.",
            printable(name)
        ))),
        _ => Ok(Findings { regressions, inconclusive }),
    }
}

impl Race {
    fn speedups(&self) -> Option<[f64; 3]> {
        let has_interval = self.built_in.seconds.len() >= MIN_RUNS_FOR_INTERVAL;
        has_interval.then_some([self.speedup_interval.low, self.speedup, self.speedup_interval.high])
    }

    /// `limit` is that of `--fail-over`.
    pub(crate) fn set_verdict(&mut self, limit: Option<f64>) {
        self.verdict = match self.speedups() {
            None => Verdict::TooFewRuns,
            Some(speedups) if limit.is_some_and(|limit| is_inconclusive(speedups, limit)) => {
                Verdict::Inconclusive
            }
            // Two builds of one shader can differ by less than this.
            Some([least, _, most]) => Verdict::of_speedup([least, most], SURE_PERCENT / 100.0),
        };
    }
}

fn races(report: &Report) -> impl Iterator<Item = (String, &Race)> {
    let name = |result: &Measurement| {
        format!("{}, {}, batches of {}", result.scene_name(), result.settings, result.batch)
    };
    report.results.iter().filter_map(move |result| Some((name(result), result.race.as_ref()?)))
}

/// One line for each race.
pub(crate) fn race_verdicts(report: &Report) -> Vec<String> {
    let line = |(name, race): (String, &Race)| {
        let range = change_range([race.speedup_interval.low, race.speedup_interval.high]);
        format!("{}: {name}, {} ({range})", race.verdict.name(), change(race.speedup))
    };
    races(report).map(line).collect()
}

/// The regressions among a report's races. With none, it fails unless every race was sharp enough to show one.
pub(crate) fn judge_races(report: &Report, limit: f64) -> Result<Vec<String>> {
    let candidates: Vec<_> =
        races(report).map(|(name, race)| Candidate { name, speedups: race.speedups() }).collect();
    if candidates.is_empty() {
        return Err(Error::new(
            "--fail-over has no race to judge in this report; use --compare for two reports",
        ));
    }
    let Findings { regressions, inconclusive } = judge(&candidates, limit)?;
    if regressions.is_empty() && !inconclusive.is_empty() {
        return Err(Error::new(format!(
            "the race is inconclusive for --fail-over {limit}: {}. Race again on a quieter machine, or with a longer --time-limit.",
            inconclusive.join("; ")
        )));
    }
    Ok(regressions)
}

#[test]
fn an_interval_that_could_hide_twice_the_limit_is_inconclusive() {
    // The most, the likely and the least by which the time grew, in percent.
    for (longer, limit, expected) in [
        ([733.0, 3.0, -34.0], 5.0, [0, 1]),
        ([733.0, 90.0, -34.0], 5.0, [0, 1]),
        ([80.0, 40.0, 1.0], 5.0, [0, 1]),
        ([80.0, 40.0, 3.0], 5.0, [1, 0]),
        ([10.1, 0.0, -9.0], 5.0, [0, 1]),
        ([9.9, 0.0, -90.0], 5.0, [0, 0]),
        ([3.9, 0.0, -3.0], 0.0, [0, 0]),
        ([4.1, 0.0, -3.0], 0.0, [0, 1]),
    ] {
        let speedups = Some(longer.map(|percent: f64| (1.0 + percent / 100.0).recip()));
        let findings = judge(&[Candidate { name: String::new(), speedups }], limit).unwrap();
        assert_eq!([findings.regressions.len(), findings.inconclusive.len()], expected, "{longer:?}");
    }
}
