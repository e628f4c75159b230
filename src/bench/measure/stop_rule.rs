//! When a scene has been run often enough.

use super::samples::Samples;
use crate::bench::statistics::MIN_RUNS_FOR_INTERVAL;

/// Once the scalar rule has taken this many seconds on a scene, it is not repeated.
const MAX_SCALAR_SECONDS: f64 = 40.0;
/// Even a time limit leaves this many runs.
const MIN_RUNS: usize = 3;
/// A few runs can agree by luck, so precision alone does not stop before this many.
const MIN_RUNS_FOR_PRECISION: usize = 12;
const MAX_RUNS: usize = 300;

#[derive(Clone, Copy)]
pub(crate) enum StopRule {
    Repeats(usize),
    /// Until every interval's relative radius is within `precision`, or each result has had `seconds`.
    Precision {
        precision: f64,
        seconds: f64,
    },
}

impl StopRule {
    /// `spent` is the seconds that all the rounds so far have taken, without the scalar rule.
    pub(super) fn is_done(self, all: &[Samples<'_>], spent: f64) -> bool {
        let runs = all.first().map_or(usize::MAX, |samples| samples.own.seconds.len());
        let min_runs =
            if all.iter().any(|samples| samples.rival.is_some()) { MIN_RUNS_FOR_INTERVAL } else { MIN_RUNS };
        match self {
            Self::Repeats(repeats) => runs >= repeats,
            Self::Precision { seconds, .. } => {
                all.iter().all(|samples| self.reason(samples) != "time limit")
                    || (runs >= min_runs && spent >= seconds * all.len() as f64)
            }
        }
    }

    /// Why `samples` has no more runs, if it is stopped now.
    pub(super) fn reason(self, samples: &Samples<'_>) -> &'static str {
        let Self::Precision { precision, .. } = self else { return "repeats" };
        match samples.own.seconds.len() {
            MIN_RUNS_FOR_PRECISION.. if samples.interval().relative_radius() <= precision => "precision",
            MAX_RUNS.. => "run limit",
            _ => "time limit",
        }
    }

    /// The scalar rule is slow, so after a few runs it gets only as much time as the kernels have had.
    pub(super) fn repeats_scalar(self, scalar_seconds: &[f64], kernel_seconds: f64) -> bool {
        let spent: f64 = scalar_seconds.iter().sum();
        let is_due =
            matches!(self, Self::Repeats(_)) || scalar_seconds.len() < MIN_RUNS || spent < kernel_seconds;
        is_due && spent < MAX_SCALAR_SECONDS
    }
}

#[test]
fn runs_go_on_until_the_interval_is_narrow_or_the_time_is_up() {
    let kernel = crate::bench::simulation::Kernel::Scalar(crate::sand::Schedule::Bands);
    let rule = StopRule::Precision { precision: 0.02, seconds: 100.0 };
    let runs_until_done = |seconds: fn(usize) -> f64| {
        let mut all = [Samples::new(&kernel, None, 1)];
        while !rule.is_done(&all, all[0].own.seconds.iter().sum()) {
            all[0].own.seconds.push(seconds(all[0].own.seconds.len()));
        }
        (all[0].own.seconds.len(), rule.reason(&all[0]))
    };
    assert_eq!(runs_until_done(|run| [1.0, 1.01][run % 2]), (12, "precision"));
    // Five slow runs at the start are outside the interval once there are twenty runs.
    assert_eq!(runs_until_done(|run| if run < 5 { 2.0 } else { 1.0 }), (20, "precision"));
    assert_eq!(runs_until_done(|run| [1.0, 3.0][run % 2]), (50, "time limit"));
    assert_eq!(runs_until_done(|run| [0.01, 0.03][run % 2]), (300, "run limit"));
    assert_eq!(runs_until_done(|_| 500.0), (3, "time limit"));
}
