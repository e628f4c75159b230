//! Turns frame time into fixed ticks.

use std::time::Duration;

pub(crate) const TICKS_PER_SECOND: u32 = 120;
pub(crate) const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// So a game has full speed from 40 frames a second up, and a slow frame never causes a burst.
const MAX_TICKS_PER_FRAME: u128 = 3;
const NANOS_PER_SECOND: u128 = 1_000_000_000;

#[derive(Default)]
pub(crate) struct TickClock {
    /// The fraction of a tick that is left over, in billionths.
    remainder: u128,
}

impl TickClock {
    /// The ticks that a frame of this length runs.
    pub fn advance(&mut self, frame_time: Duration) -> u32 {
        let total = self.remainder + frame_time.as_nanos() * u128::from(TICKS_PER_SECOND);
        self.remainder = total % NANOS_PER_SECOND;
        (total / NANOS_PER_SECOND).min(MAX_TICKS_PER_FRAME) as u32
    }
}

/// The whole ticks in a span of time.
pub(crate) const fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}

/// How far a view is from the last tick but one to the last, from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct TickShare(pub f32);

impl TickShare {
    /// Time that ran no tick is held and never owed, so a pause or a slow frame cannot make the view go back.
    pub fn advance(&mut self, seconds: f64, ticks: u32) {
        self.0 = (self.0 + seconds as f32 / TICK_SECONDS - ticks as f32).clamp(0.0, 1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_has_all_its_ticks_from_forty_frames_up() {
        for (frames, ticks) in [(30, 90), (40, 120), (60, 120), (144, 120), (1000, 120)] {
            let mut clock = TickClock::default();
            let frame_time = Duration::from_nanos(1_000_000_000u64.div_ceil(frames));
            assert_eq!((0..frames).map(|_| clock.advance(frame_time)).sum::<u32>(), ticks);
        }
    }

    #[test]
    fn the_view_moves_by_equal_steps_at_any_refresh_rate() {
        for frames in [30, 50, 60, 75, 144, 240] {
            let (mut clock, mut share) = (TickClock::default(), TickShare::default());
            let frame_time = Duration::from_secs(1) / frames;
            clock.advance(Duration::from_millis(3));
            let mut step = || {
                let (ticks, before) = (clock.advance(frame_time), share.0);
                share.advance(frame_time.as_secs_f64(), ticks);
                ticks as f32 + share.0 - before
            };
            let steps: Vec<f32> = (0..200).map(|_| step()).collect();
            let even = (120.0 / frames as f32).min(3.0);
            assert!(steps[20..].iter().all(|step| (step - even).abs() < 1e-3), "{frames}: {steps:?}");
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
