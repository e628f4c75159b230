//! Dynamic resolution: draws the scene with fewer pixels while frames are slow.

/// The fractions of the full pixel count. One step changes a frame's time by less than the gap between
/// `TOO_SLOW` and `FAST_ENOUGH`.
const SCALES: [f32; 8] = [1.0, 0.82, 0.68, 0.56, 0.46, 0.38, 0.31, 0.25];
/// Frame times in seconds. A 50 Hz display is not too slow, and a 60 Hz display is fast enough.
const TOO_SLOW: f64 = 0.0215;
const FAST_ENOUGH: f64 = 0.0178;
/// It decides once for this many frames, by their median, so that a hitch changes nothing.
const FRAMES_PER_DECISION: usize = 15;
const MAX_PATIENCE: u32 = 128;

pub(super) struct DynamicResolution {
    min_scale: f32,
    step: usize,
    frames: Vec<f64>,
    /// The frame time at full resolution, while the scale is on its way down from there.
    time_at_full: Option<f64>,
    /// Frames up to this long are accepted. It is raised when fewer pixels have proved not to help.
    limit: f64,
    /// The fast decisions in a row, and how many it takes to raise the scale. With vsync a frame's time
    /// does not show how much room it has, so each raise is a trial, and each failure doubles the wait.
    fast_decisions: u32,
    patience: u32,
    was_just_raised: bool,
}

impl DynamicResolution {
    pub fn new(min_scale: f32) -> Self {
        Self {
            min_scale,
            step: 0,
            frames: Vec::new(),
            time_at_full: None,
            limit: TOO_SLOW,
            fast_decisions: 0,
            patience: 1,
            was_just_raised: false,
        }
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.min_scale);
    }

    /// The fraction of the full pixel count to draw.
    pub fn scale(&self) -> f32 {
        SCALES[self.step]
    }

    pub fn note_frame(&mut self, seconds: f64) {
        self.frames.push(seconds);
        if self.frames.len() < FRAMES_PER_DECISION {
            return;
        }
        let median = *self.frames.select_nth_unstable_by(FRAMES_PER_DECISION / 2, f64::total_cmp).1;
        self.frames.clear();
        let was_just_raised = std::mem::take(&mut self.was_just_raised);
        if median > self.limit {
            self.patience = (self.patience << u32::from(was_just_raised)).min(MAX_PATIENCE);
            self.fast_decisions = 0;
            self.lower(median);
            return;
        }
        self.time_at_full = None;
        if was_just_raised {
            self.patience = 1;
        }
        if median < FAST_ENOUGH {
            self.limit = TOO_SLOW;
            self.fast_decisions += 1;
            if self.step > 0 && self.fast_decisions >= self.patience {
                self.step -= 1;
                self.fast_decisions = 0;
                self.was_just_raised = true;
            }
        }
    }

    fn lower(&mut self, median: f64) {
        if self.step == 0 {
            self.time_at_full = Some(median);
        }
        if SCALES.get(self.step + 1).is_some_and(|&next| next >= self.min_scale) {
            self.step += 1;
        } else if let Some(at_full) = self.time_at_full.take().filter(|at_full| median > 0.92 * at_full) {
            // Something else sets the pace, such as a 30 Hz display, so the pixels are free.
            self.step = 0;
            self.limit = 1.25 * at_full;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scales that 3,000 frames go through, when `frame_time` gives a frame's time from its scale.
    fn scales(resolution: &mut DynamicResolution, frame_time: impl Fn(f64) -> f64) -> Vec<f32> {
        let frame = |number: u32| {
            let is_hitch = number.is_multiple_of(7);
            resolution.note_frame(if is_hitch { 0.25 } else { frame_time(resolution.scale().into()) });
            resolution.scale()
        };
        let mut scales: Vec<_> = (0..3000).map(frame).collect();
        scales.dedup();
        scales
    }

    #[test]
    fn it_settles_on_the_most_pixels_that_are_fast_enough_and_ignores_hitches() {
        let mut resolution = DynamicResolution::new(0.46);
        // Two thirds of a frame's time goes with its pixels.
        let mut at = |full: f64| scales(&mut resolution, |scale| full * (1.0 + 2.0 * scale) / 3.0);
        assert_eq!(at(0.021), [1.0]);
        assert_eq!(at(0.026), [1.0, 0.82, 0.68]);
        assert_eq!(at(0.1), [0.68, 0.56, 0.46]);
        assert_eq!(at(0.015), [0.46, 0.56, 0.68, 0.82, 1.0]);
        assert_eq!(at(0.1), [1.0, 0.82, 0.68, 0.56, 0.46]);
    }

    #[test]
    fn under_vsync_it_tries_a_scale_that_was_too_slow_ever_more_seldom() {
        let scales =
            scales(
                &mut DynamicResolution::new(0.25),
                |scale| if scale > 0.7 { 1.0 / 30.0 } else { 1.0 / 60.0 },
            );
        // In 200 decisions, after waits of 1, 2, 4, 8, 16, 32 and 64.
        assert_eq!(scales, [vec![1.0], [0.82, 0.68].repeat(8)].concat());
    }

    #[test]
    fn it_returns_to_full_resolution_when_fewer_pixels_do_not_help() {
        let mut resolution = DynamicResolution::new(0.25);
        assert_eq!(scales(&mut resolution, |_| 1.0 / 30.0), [&SCALES[..], &[1.0]].concat());
        assert_eq!(scales(&mut resolution, |scale| 0.06 * scale), [1.0, 0.82, 0.68]);
    }
}
