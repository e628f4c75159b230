//! Frame timing: when the next frame is due, and how much game time each frame covers.

use std::time::Duration;

use crate::base::clock::TickClock;
use crate::platform::clock;

/// A screen that asks for no frame for this long is idle, not slow.
const IDLE_DELAY: Duration = Duration::from_millis(100);
/// A frame time within this share of a refresh period from a whole number of them is snapped to that.
const SNAP_TOLERANCE: f64 = 0.3;

pub(super) struct Pacing {
    clock: TickClock,
    snapper: FrameTimeSmoother,
    /// Bounds the frame rate where presenting does not wait for the display.
    min_frame_time: Duration,
    /// These two are times of [`clock::now`].
    frame_began: Duration,
    pub due: Option<Duration>,
    /// Present if the frame rate is to be printed.
    meter: Option<RateMeter>,
}

pub(super) struct FrameTime {
    pub ticks: u32,
    pub tick_fraction: f32,
    /// A long wait counts as a short one.
    pub seconds: f64,
}

impl Pacing {
    pub fn new(prints_rate: bool) -> Self {
        let now = clock::now();
        Self {
            clock: TickClock::default(),
            snapper: FrameTimeSmoother::default(),
            min_frame_time: Duration::ZERO,
            frame_began: now,
            due: Some(now),
            meter: prints_rate.then(|| RateMeter::new(now)),
        }
    }

    /// Starts afresh on a new device, with a frame due at once.
    pub fn restart(&mut self, max_frames_per_second: u32) {
        let min_frame_time = Duration::from_secs(1) / max_frames_per_second;
        *self = Self { min_frame_time, ..Self::new(self.meter.is_some()) };
    }

    /// Asks for a frame, no sooner than `delay` after the last one began.
    pub fn request(&mut self, delay: Duration) {
        let wanted = self.frame_began.checked_add(delay.max(self.min_frame_time));
        self.due = self.due.into_iter().chain(wanted).min();
    }

    /// `refresh_period` is the display's, if frames are synchronised with it.
    pub fn begin_frame(&mut self, refresh_period: Option<Duration>) -> FrameTime {
        let now = clock::now();
        let measured = now - std::mem::replace(&mut self.frame_began, now);
        let frame_time = refresh_period.map_or(measured, |period| self.snapper.snap(measured, period));
        let ticks = self.clock.advance(frame_time);
        self.due = None;
        if let Some(meter) = &mut self.meter {
            meter.count_frame(now, measured, ticks);
            // With `--fps` every screen is redrawn all the time, or idling would read as a low rate.
            self.request(Duration::ZERO);
        }
        let seconds = frame_time.as_secs_f64().clamp(1e-6, 0.25);
        FrameTime { ticks, tick_fraction: self.clock.fraction(), seconds }
    }

    /// If the screen is animating, hands over the time at which its next frame is due.
    pub fn end_frame(&mut self) -> Option<Duration> {
        if self.due.is_none_or(|due| due > self.frame_began + IDLE_DELAY) {
            self.clock.forget_frame_times();
        }
        self.due.take_if(|due| *due <= self.frame_began + self.min_frame_time)
    }
}

/// Removes the jitter from measured frame times. A display shows frames at even intervals, and without this
/// a 60 Hz one would get frames of 1 and 3 ticks among those of 2.
#[derive(Default)]
struct FrameTimeSmoother {
    /// The seconds that snapping has withheld so far. They are carried over, so game time never drifts.
    error: f64,
}

impl FrameTimeSmoother {
    fn snap(&mut self, measured: Duration, refresh_period: Duration) -> Duration {
        let owed = measured.as_secs_f64() + self.error;
        let periods = owed / refresh_period.as_secs_f64();
        let snapped = match periods.round() {
            whole @ 1.0..=8.0 if (periods - whole).abs() <= SNAP_TOLERANCE => refresh_period * whole as u32,
            _ => Duration::from_secs_f64(owed.max(0.0)),
        };
        self.error = owed - snapped.as_secs_f64();
        snapped
    }
}

/// Prints the rates of frames and ticks once a second.
struct RateMeter {
    since: Duration,
    frames: u32,
    ticks: u32,
    slowest: Duration,
}

impl RateMeter {
    fn new(since: Duration) -> Self {
        Self { since, frames: 0, ticks: 0, slowest: Duration::ZERO }
    }

    fn count_frame(&mut self, now: Duration, frame_time: Duration, ticks: u32) {
        self.frames += 1;
        self.ticks += ticks;
        self.slowest = self.slowest.max(frame_time);
        let seconds = (now - self.since).as_secs_f64();
        if seconds >= 1.0 {
            crate::base::console::notice(format_args!(
                "{:.1} frames a second, {:.0} ticks a second, slowest frame {:.1} ms",
                f64::from(self.frames) / seconds,
                f64::from(self.ticks) / seconds,
                self.slowest.as_secs_f64() * 1000.0
            ));
            *self = Self::new(now);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;

    /// The times between 600 frames that each begin up to 0.8 ms after their refresh.
    fn jittery_frames(hertz: u32) -> Vec<Duration> {
        let mut rng = Rng::new(hertz);
        let start = |frame: u32| f64::from(frame) / f64::from(hertz) + f64::from(rng.between(0.0, 0.0008));
        let starts: Vec<f64> = (0..=600).map(start).collect();
        starts.windows(2).map(|pair| Duration::from_secs_f64(pair[1] - pair[0])).collect()
    }

    /// How many ticks the interpolated view moves in each frame.
    fn view_steps(frame_times: impl Iterator<Item = Duration>) -> Vec<f32> {
        let mut clock = TickClock::default();
        let step = |frame_time| {
            let before = clock.fraction();
            clock.advance(frame_time) as f32 + clock.fraction() - before
        };
        frame_times.map(step).collect()
    }

    #[test]
    fn jitter_does_not_reach_the_view_at_any_refresh_rate() {
        for hertz in [60, 120, 144, 165] {
            let (mut snapper, period) = (FrameTimeSmoother::default(), Duration::from_secs(1) / hertz);
            let is_even =
                |steps: Vec<f32>| steps.iter().all(|step| (step - 120.0 / hertz as f32).abs() < 1e-3);
            assert!(!is_even(view_steps(jittery_frames(hertz).into_iter())));
            assert!(is_even(view_steps(
                jittery_frames(hertz).into_iter().map(|time| snapper.snap(time, period))
            )));
        }
    }

    #[test]
    fn game_time_does_not_drift_where_frames_do_not_follow_the_display() {
        for hertz in [14, 47, 59, 61, 100, 500] {
            let (mut snapper, period) = (FrameTimeSmoother::default(), Duration::from_secs(1) / 60);
            let frames = jittery_frames(hertz);
            let snapped: Duration = frames.iter().map(|&time| snapper.snap(time, period)).sum();
            assert!(snapped.abs_diff(frames.iter().sum()) < period / 3, "{hertz}");
        }
    }
}
