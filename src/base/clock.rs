//! Turns frame time into fixed ticks.

use std::time::Duration;

pub(crate) const TICKS_PER_SECOND: u32 = 120;
pub(crate) const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// Time beyond this many updates is dropped, so a stall never causes a burst.
const MAX_UPDATES_PER_FRAME: u32 = 3;
/// An update grows to this where frames are steadily slow, which keeps full speed down to 10 frames a second.
const MAX_TICKS_PER_UPDATE: u32 = 4;
/// A frame may be this much longer than the usual one without losing ticks.
const JITTER_ALLOWANCE: f64 = 1.4;
const NANOS_PER_SECOND: u128 = 1_000_000_000;

#[derive(Default)]
pub(crate) struct TickClock {
    /// The fraction of a tick that is left over, in billionths.
    remainder: u128,
    /// The latest frame times. Their median tells a slow machine from one or two stalls.
    recent: [Duration; 5],
}

impl TickClock {
    /// Returns the number of ticks that a frame of this length runs.
    pub fn advance(&mut self, frame_time: Duration) -> u32 {
        self.recent.rotate_right(1);
        self.recent[0] = frame_time;
        let total = self.remainder + frame_time.as_nanos() * u128::from(TICKS_PER_SECOND);
        self.remainder = total % NANOS_PER_SECOND;
        (total / NANOS_PER_SECOND).min((MAX_UPDATES_PER_FRAME * self.ticks_per_update()).into()) as u32
    }

    /// How far time has gone towards the next tick, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.remainder as f32 / NANOS_PER_SECOND as f32
    }

    /// Call after an idle wait, so that it is not taken for a slow frame.
    pub fn forget_frame_times(&mut self) {
        self.recent = Default::default();
    }

    fn ticks_per_update(&self) -> u32 {
        let mut sorted = self.recent;
        sorted.sort_unstable();
        let usual_ticks = sorted[sorted.len() / 2].as_secs_f64() * f64::from(TICKS_PER_SECOND);
        let needed = (usual_ticks * JITTER_ALLOWANCE / f64::from(MAX_UPDATES_PER_FRAME)).ceil() as u32;
        needed.clamp(1, MAX_TICKS_PER_UPDATE)
    }
}

/// The whole ticks in a span of time.
pub(crate) const fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame_time(frames_per_second: u64) -> Duration {
        Duration::from_nanos(1_000_000_000u64.div_ceil(frames_per_second))
    }

    fn run_for_a_second(clock: &mut TickClock, frames: u64) -> u32 {
        (0..frames).map(|_| clock.advance(frame_time(frames))).sum()
    }

    #[test]
    fn a_second_has_all_its_ticks_from_ten_frames_up() {
        for frames in (6..=165).chain([1000]) {
            let mut clock = TickClock::default();
            run_for_a_second(&mut clock, frames);
            assert_eq!(run_for_a_second(&mut clock, frames), (12 * frames as u32).min(120), "{frames}");
        }
    }

    #[test]
    fn uneven_frames_lose_no_ticks() {
        let mut clock = TickClock::default();
        let mut second = || {
            [25, 20, 33, 22]
                .repeat(10)
                .into_iter()
                .map(|ms| clock.advance(Duration::from_millis(ms)))
                .sum::<u32>()
        };
        second();
        assert_eq!(second(), 120);
    }

    #[test]
    fn stalls_and_idle_waits_cause_no_burst() {
        let (mut clock, stall) = (TickClock::default(), Duration::from_secs(1));
        run_for_a_second(&mut clock, 60);
        assert_eq!(
            [stall, stall, frame_time(60), frame_time(60)].map(|time| clock.advance(time)),
            [3, 3, 2, 2]
        );
        run_for_a_second(&mut clock, 14);
        clock.forget_frame_times();
        assert_eq!(clock.advance(stall), 3);
    }

    #[test]
    fn the_view_moves_by_equal_steps_at_any_refresh_rate() {
        for frames in [11, 14, 30, 60, 75, 120, 144, 165, 240] {
            let mut clock = TickClock::default();
            run_for_a_second(&mut clock, frames);
            for _ in 0..200 {
                let before = clock.fraction();
                let step = clock.advance(frame_time(frames)) as f32 + clock.fraction() - before;
                assert!((step - 120.0 / frames as f32).abs() < 1e-3, "{frames}: {step}");
            }
        }
    }

    #[test]
    fn a_slow_frame_drops_whole_ticks_and_keeps_the_fraction() {
        let mut clock = TickClock::default();
        assert_eq!(clock.advance(Duration::from_millis(1005)), 3);
        assert_eq!(clock.advance(Duration::from_millis(3)), 0);
        assert_eq!(clock.advance(Duration::from_millis(1)), 1);
    }
}
