//! The time that passes, and the date.

use std::sync::LazyLock;
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", feature = "game")))]
use std::time::Instant;

#[cfg(all(target_family = "wasm", feature = "game"))]
use web_time::Instant;

pub(crate) use super::thread::sleep;

/// The time since the clock was first read. It never goes back, and means nothing in another process.
pub(crate) fn now() -> Duration {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed()
}

/// Measures the time since it was started.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch {
    started: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { started: now() }
    }

    pub fn elapsed(self) -> Duration {
        now().saturating_sub(self.started)
    }
}

/// What the user's calendar and clock show.
#[cfg(feature = "game")]
pub(crate) fn local_time() -> jiff::civil::DateTime {
    jiff::ZonedDateTime::now().datetime()
}

#[cfg(feature = "game")]
pub(crate) fn today() -> jiff::civil::Date {
    local_time().date()
}
