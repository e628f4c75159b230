//! The fade through black between two screens.

/// The length of the fade out, and of the fade in.
const SECONDS: f64 = 0.18;

pub(super) enum Fade<Next> {
    Clear,
    /// `Out` and `In` hold the seconds that have passed.
    Out(f64, Next),
    /// The next screen has just been loaded. The time that took does not count towards the fade in.
    Covered,
    In(f64),
}

impl<Next> Fade<Next> {
    /// Starts a fade to `next`, unless one is under way.
    pub fn request(&mut self, next: Next) {
        if self.is_clear() {
            *self = Self::Out(0.0, next);
        }
    }

    pub fn is_clear(&self) -> bool {
        matches!(self, Self::Clear)
    }

    pub fn opacity(&self) -> f32 {
        match *self {
            Self::Clear => 0.0,
            Self::Out(elapsed, _) => (elapsed / SECONDS).min(1.0) as f32,
            Self::Covered => 1.0,
            Self::In(elapsed) => 1.0 - (elapsed / SECONDS) as f32,
        }
    }

    /// Call once a frame. Gives the next screen to load once an opaque frame has been shown.
    pub fn advance(&mut self, seconds: f64) -> Option<Next> {
        *self = match std::mem::replace(self, Self::Covered) {
            Self::Out(SECONDS.., next) => return Some(next),
            Self::Out(elapsed, next) => Self::Out(elapsed + seconds, next),
            Self::Covered => Self::In(0.0),
            Self::In(elapsed) if elapsed + seconds < SECONDS => Self::In(elapsed + seconds),
            Self::In(_) | Self::Clear => Self::Clear,
        };
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opacity_is_time_over_duration_at_any_frame_rate() {
        for frames_per_second in [10, 30, 60, 150, 1000] {
            let (mut fade, frame) = (Fade::Out(0.0, ()), 1.0 / f64::from(frames_per_second));
            let tenth_of_a_second = |fade: &mut Fade<()>| {
                assert!((0..frames_per_second / 10).all(|_| fade.advance(frame).is_none()));
                f64::from(fade.opacity())
            };
            assert!((tenth_of_a_second(&mut fade) - 0.1 / SECONDS).abs() < 1e-6);
            while fade.advance(frame).is_none() {}
            fade.advance(5.0);
            assert!((tenth_of_a_second(&mut fade) - (1.0 - 0.1 / SECONDS)).abs() < 1e-6);
        }
    }

    #[test]
    fn one_screen_is_loaded_under_an_opaque_cover_however_many_are_asked_for() {
        for frame in [0.004, 0.05, 3.0] {
            let (mut fade, mut loaded) = (Fade::Clear, Vec::new());
            fade.request(0);
            for request in 1.. {
                let shown = fade.opacity();
                loaded.extend(fade.advance(frame).map(|next| (next, shown, fade.opacity())));
                if fade.is_clear() {
                    break;
                }
                fade.request(request);
            }
            assert_eq!((loaded, fade.opacity()), (vec![(0, 1.0, 1.0)], 0.0));
        }
    }
}
