//! Gives up pixels for frames, where a moving camera would otherwise slow the game.

/// Shares of the most pixels. A step changes a frame by less than the gap between the two paces, so it does not hunt.
const SHARES: [f32; 5] = [1.0, 0.82, 0.68, 0.56, 0.46];
/// In seconds. The game slows down past 0.025, and a software adapter's frames take at least 0.0167.
const TOO_SLOW: f64 = 0.0225;
const AT_EASE: f64 = 0.018;
const FRAMES_PER_VERDICT: usize = 15;

#[derive(Default)]
pub(super) struct DynamicResolution {
    step: usize,
    frames: Vec<f64>,
}

impl DynamicResolution {
    pub fn share(&self) -> f32 {
        SHARES[self.step]
    }

    /// It goes by the median, so that a hitch changes nothing.
    pub fn note_frame(&mut self, seconds: f64) {
        self.frames.push(seconds);
        if self.frames.len() == FRAMES_PER_VERDICT {
            self.step = match *self.frames.select_nth_unstable_by(FRAMES_PER_VERDICT / 2, f64::total_cmp).1 {
                TOO_SLOW.. => (self.step + 1).min(SHARES.len() - 1),
                ..AT_EASE => self.step.saturating_sub(1),
                _ => self.step,
            };
            self.frames.clear();
        }
    }
}

#[test]
fn it_settles_on_the_most_pixels_that_keep_full_speed_and_ignores_hitches() {
    let mut dynamic_resolution = DynamicResolution::default();
    // Two thirds of a frame's time goes with its pixels.
    let mut shares_at = |full_frame: f64| {
        let frame = |number: u32| {
            let seconds = full_frame * (1.0 + 2.0 * f64::from(dynamic_resolution.share())) / 3.0;
            dynamic_resolution.note_frame(if number.is_multiple_of(7) { 0.25 } else { seconds });
            dynamic_resolution.share()
        };
        let mut shares: Vec<_> = (0..600).map(frame).collect();
        shares.dedup();
        shares
    };
    assert_eq!(shares_at(0.021), [1.0]);
    assert_eq!(shares_at(0.028), [1.0, 0.82, 0.68]);
    assert_eq!(shares_at(0.1), [0.68, 0.56, 0.46]);
    assert_eq!(shares_at(0.015), [0.46, 0.56, 0.68, 0.82, 1.0]);
}
