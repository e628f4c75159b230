//! Medians and their confidence intervals. They use only ranks, because a run can be delayed by any
//! amount but never sped up, so times are far from normally distributed.

use serde::{Deserialize, Serialize};

/// The fewest runs that can give an interval of the median at [`CONFIDENCE`].
pub(super) const MIN_RUNS_FOR_INTERVAL: usize = 6;
const CONFIDENCE: f64 = 0.95;
/// Standard deviations either side of the mean that hold 99% of a normal distribution.
const DEVIATIONS_FOR_99_PERCENT: f64 = 2.576;
/// Longer series are thinned before every run is paired with every other.
const MAX_PAIRED_RUNS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
    /// The probability that such an interval holds the true value.
    pub confidence: f64,
}

impl Interval {
    /// Half the width, as a share of the middle.
    pub fn relative_radius(self) -> f64 {
        (self.high - self.low) / (self.high + self.low)
    }
}

fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values
}

/// Panics if `values` is empty, as do the other functions here.
pub(super) fn median(values: &[f64]) -> f64 {
    let sorted = sorted(values.iter().copied());
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

/// The value that has `percent` percent of the others below it. `percent` is under 100.
pub(super) fn percentile(values: &[f64], percent: usize) -> f64 {
    sorted(values.iter().copied())[values.len() * percent / 100]
}

/// The narrowest pair of values that holds the true median with 95% confidence. With fewer than six
/// values it is their whole range, at a lower confidence.
pub(super) fn median_interval(values: &[f64]) -> Interval {
    let (sorted, count) = (sorted(values.iter().copied()), values.len());
    // Each value falls below the true median with probability one half, so the rank is binomial.
    let mut probability = 0.5_f64.powi(count as i32);
    let (mut rank, mut tail) = (0, probability);
    while rank + 1 < count / 2 {
        probability *= (count - rank) as f64 / (rank + 1) as f64;
        if 2.0 * (tail + probability) > 1.0 - CONFIDENCE {
            break;
        }
        rank += 1;
        tail += probability;
    }
    Interval { low: sorted[rank], high: sorted[count - 1 - rank], confidence: 1.0 - 2.0 * tail }
}

/// The Hodges-Lehmann estimate of the factor by which `new` exceeds `old`, between the ends of its 99%
/// interval. With fewer than about five values a side, that is the whole range of the pairs' ratios.
pub(super) fn ratio_interval(old: &[f64], new: &[f64]) -> [f64; 3] {
    let thinned = |values: &[f64]| -> Vec<f64> {
        values.iter().copied().step_by(values.len().div_ceil(MAX_PAIRED_RUNS)).collect()
    };
    let (old, new) = (thinned(old), thinned(new));
    let ratios = sorted(old.iter().flat_map(|old| new.iter().map(move |new| new / old)));
    // The normal approximation of the Mann-Whitney statistic.
    let pairs = ratios.len() as f64;
    let deviation = (pairs * (old.len() + new.len() + 1) as f64 / 12.0).sqrt();
    let rank = (pairs / 2.0 - DEVIATIONS_FOR_99_PERCENT * deviation - 0.5).max(0.0) as usize;
    [ratios[rank], ratios[ratios.len() / 2], ratios[ratios.len() - 1 - rank]]
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::base::random::Rng;

    pub(in crate::bench) fn uniform(rng: &mut Rng) -> f64 {
        f64::from(rng.roll(1 << 20)) / f64::from(1 << 20)
    }

    #[test]
    fn the_ranks_are_those_of_the_binomial_distribution() {
        let ranks = |count: u32| {
            let interval = median_interval(&(1..=count).rev().map(f64::from).collect::<Vec<_>>());
            (interval.low, interval.high, (interval.confidence * 1000.0).round())
        };
        assert_eq!(ranks(1), (1.0, 1.0, 0.0));
        assert_eq!(ranks(3), (1.0, 3.0, 750.0));
        assert_eq!(ranks(6), (1.0, 6.0, 969.0));
        assert_eq!(ranks(10), (2.0, 9.0, 979.0));
        assert_eq!(ranks(100), (40.0, 61.0, 965.0));
        assert_eq!(ranks(1000), (469.0, 532.0, 954.0));
    }

    #[test]
    fn intervals_hold_the_true_value_as_often_as_they_claim_under_skewed_noise() {
        let mut rng = Rng::new(1);
        // Its median is 1 + ln 2.
        let mut sample = |factor: f64| -> Vec<f64> {
            (0..30).map(|_| factor * (1.0 - (1.0 - uniform(&mut rng)).ln())).collect()
        };
        let (mut medians_held, mut ratios_held) = (0, 0);
        for _ in 0..1000 {
            let (old, new) = (sample(1.0), sample(1.2));
            let (Interval { low, high, .. }, [least, _, most]) =
                (median_interval(&old), ratio_interval(&old, &new));
            medians_held += u32::from((low..high).contains(&(1.0 + 2.0_f64.ln())));
            ratios_held += u32::from((least..most).contains(&1.2));
        }
        assert!((940..=975).contains(&medians_held), "{medians_held}");
        assert!((980..=998).contains(&ratios_held), "{ratios_held}");
    }
}
