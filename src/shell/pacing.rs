//! When the next frame is due, and how many there have been.

use std::time::{Duration, Instant};

use crate::base::clock::TickClock;

pub(super) struct Pacing {
    clock: TickClock,
    /// Bounds the frame rate where presenting does not wait for the display.
    shortest_frame: Duration,
    frame_began: Instant,
    pub due: Option<Instant>,
    /// Present if the frame rate is to be printed.
    tally: Option<Tally>,
}

struct Tally {
    since: Instant,
    frames: u32,
    ticks: u32,
    slowest: Duration,
}

impl Tally {
    fn new(since: Instant) -> Self {
        Self { since, frames: 0, ticks: 0, slowest: Duration::ZERO }
    }
}

impl Pacing {
    pub fn new(most_frames_a_second: u32, prints_rate: bool) -> Self {
        let now = Instant::now();
        Self {
            clock: TickClock::default(),
            shortest_frame: Duration::from_secs(1) / most_frames_a_second,
            frame_began: now,
            due: Some(now),
            tally: prints_rate.then(|| Tally::new(now)),
        }
    }

    /// Asks for a frame, no sooner than `delay` after the last one began.
    pub fn request(&mut self, delay: Duration) {
        let wanted = self.frame_began.checked_add(delay.max(self.shortest_frame));
        self.due = self.due.into_iter().chain(wanted).min();
    }

    pub fn tick_fraction(&self) -> f32 {
        self.clock.fraction()
    }

    /// Returns the frame's ticks and its seconds. A long sleep counts as a short one.
    pub fn begin_frame(&mut self) -> (u32, f64) {
        let now = Instant::now();
        let frame_time = now - std::mem::replace(&mut self.frame_began, now);
        let ticks = self.clock.advance(frame_time);
        self.due = None;
        if let Some(tally) = &mut self.tally {
            // An idle screen would look like a slow one, so none is left idle.
            self.due = Some(now + self.shortest_frame);
            tally.frames += 1;
            tally.ticks += ticks;
            tally.slowest = tally.slowest.max(frame_time);
            let seconds = (now - tally.since).as_secs_f64();
            if seconds >= 1.0 {
                crate::base::console::notice(format_args!(
                    "{:.1} frames a second, {:.0} ticks a second, slowest frame {:.1} ms",
                    f64::from(tally.frames) / seconds,
                    f64::from(tally.ticks) / seconds,
                    tally.slowest.as_secs_f64() * 1000.0
                ));
                *tally = Tally::new(now);
            }
        }
        (ticks, frame_time.as_secs_f64().clamp(1e-6, 0.25))
    }
}
