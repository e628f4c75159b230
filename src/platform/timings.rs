//! The results of a game's own benchmark.

use super::clock::Stopwatch;

/// One named number.
pub(crate) struct Metric {
    /// The JSON key: snake case, ending in the unit.
    pub name: &'static str,
    pub value: f64,
}

/// Times pieces of work, and leaves out whatever prepares them.
#[derive(Default)]
pub(crate) struct Timings {
    milliseconds: Vec<f64>,
}

impl Timings {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let stopwatch = Stopwatch::start();
        let result = work();
        self.milliseconds.push(stopwatch.elapsed().as_secs_f64() * 1000.0);
        result
    }

    pub fn count(&self) -> usize {
        self.milliseconds.len()
    }

    pub fn mean_ms(&self) -> f64 {
        self.milliseconds.iter().sum::<f64>() / self.count() as f64
    }

    /// The 100th percentile is the slowest time. Panics if nothing has been timed.
    pub fn percentile_ms(&mut self, percent: usize) -> f64 {
        let rank = (self.count() * percent).div_ceil(100).max(1) - 1;
        *self.milliseconds.select_nth_unstable_by(rank, f64::total_cmp).1
    }

    /// The usual figures for timed ticks: their count, mean and 99th percentile.
    pub fn tick_metrics(mut self) -> Vec<Metric> {
        vec![
            Metric { name: "timed_ticks", value: self.count() as f64 },
            Metric { name: "mean_tick_ms", value: self.mean_ms() },
            Metric { name: "tick_99th_percentile_ms", value: self.percentile_ms(99) },
        ]
    }
}

#[test]
fn percentiles_go_by_rank() {
    let mut timings = Timings { milliseconds: (1..=200).rev().map(f64::from).collect() };
    assert_eq!([50, 99, 100].map(|percent| timings.percentile_ms(percent)), [100.0, 198.0, 200.0]);
    assert_eq!(timings.mean_ms(), 100.5);
}
