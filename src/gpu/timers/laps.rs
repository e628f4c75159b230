//! Times the passes of an engine that runs on the CPU, while a profiler or a benchmark asks for that.

use std::cell::RefCell;
use std::time::Duration;

use super::{PassTime, Work};
use crate::platform::clock;

thread_local! {
    /// `None` unless this thread's laps are wanted. Engines that look ahead on other threads stay out.
    static LAPS: RefCell<Option<Vec<PassTime>>> = const { RefCell::new(None) };
}

/// Passes that follow one another. It reads no clock unless they are wanted.
pub(crate) struct Laps {
    since: Option<Duration>,
}

impl Laps {
    pub fn begin() -> Self {
        Self { since: LAPS.with_borrow(Option::is_some).then(clock::now) }
    }

    /// Gives the time since the last pass to the one called `label`.
    pub fn end(&mut self, label: &str) {
        let Some(since) = &mut self.since else { return };
        let now = clock::now();
        let began = std::mem::replace(since, now);
        let lap = PassTime {
            label: label.to_owned(),
            start: began.as_secs_f64(),
            seconds: (now - began).as_secs_f64(),
            recorded: began..now,
            ran_on_cpu: true,
            work: Work::default(),
        };
        LAPS.with_borrow_mut(|laps| laps.iter_mut().for_each(|laps| laps.push(lap.clone())));
    }
}

pub(crate) fn set_wanted(are_wanted: bool) {
    LAPS.set(are_wanted.then(Vec::new));
}

/// This thread's laps since the last call.
pub(crate) fn take() -> Vec<PassTime> {
    LAPS.with_borrow_mut(|laps| laps.as_mut().map(std::mem::take).unwrap_or_default())
}
