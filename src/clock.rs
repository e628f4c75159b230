//! Turns frame time into fixed ticks.

use std::time::Duration;

pub(crate) const TICKS_A_SECOND: u32 = 120;
/// So a game has full speed from 40 frames a second up, and a slow frame never causes a burst.
const MOST_TICKS_A_FRAME: u128 = 3;
const NANOS_A_SECOND: u128 = 1_000_000_000;

#[derive(Default)]
pub(crate) struct TickClock {
    /// The fraction of a tick that is left over, in billionths.
    remainder: u128,
}

impl TickClock {
    /// The ticks that a frame of this length runs.
    pub fn advance(&mut self, frame_time: Duration) -> u32 {
        let total = self.remainder + frame_time.as_nanos() * u128::from(TICKS_A_SECOND);
        self.remainder = total % NANOS_A_SECOND;
        (total / NANOS_A_SECOND).min(MOST_TICKS_A_FRAME) as u32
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
    fn a_slow_frame_drops_whole_ticks_and_keeps_the_fraction() {
        let mut clock = TickClock::default();
        assert_eq!(clock.advance(Duration::from_millis(1005)), 3);
        assert_eq!(clock.advance(Duration::from_millis(3)), 0);
        assert_eq!(clock.advance(Duration::from_millis(1)), 1);
    }
}
