//! A hold on a slider: from a press of the mouse to its release, or from one Enter to the next.

use egui::{Pos2, Rect, Vec2};

use super::action::Action;
use super::colour_picker::Part;
use super::timeline::MAX_TICKS_BACK;
use crate::app::toolbox::Shade;

/// A held arrow moves the marker again after the first, and from then on at intervals of the second.
const REPEAT_SECONDS: [f32; 2] = [0.3, 0.045];
/// How far an arrow moves the timeline.
const TICKS_A_NUDGE: f32 = 8.0;

#[derive(Clone, Copy)]
pub(super) enum Slider {
    Colour(Part),
    Timeline,
}

pub(super) struct Grip {
    pub bounds: Rect,
    pub is_by_pointer: bool,
    slider: Slider,
    seconds_to_repeat: f32,
}

impl Grip {
    pub fn new(slider: Slider, bounds: Rect, is_by_pointer: bool) -> Self {
        Self { bounds, is_by_pointer, slider, seconds_to_repeat: REPEAT_SECONDS[0] }
    }

    /// `at` is in points, and may have left the slider.
    pub fn dragged_to(&self, at: Pos2, shade: Shade) -> Action {
        let share = (at - self.bounds.min) / self.bounds.size();
        match self.slider {
            Slider::Colour(part) => Action::Colour(part.moved_to(share * part.steps(), shade)),
            Slider::Timeline => Action::RewindTo(((1.0 - share.x) * MAX_TICKS_BACK as f32) as u32),
        }
    }

    pub fn nudged(&self, steps: Vec2, shade: Shade) -> Action {
        match self.slider {
            Slider::Colour(part) => Action::Colour(part.moved_to(part.step_of(shade) + steps, shade)),
            Slider::Timeline => Action::Rewind((-steps.x * TICKS_A_NUDGE) as i32),
        }
    }

    /// Repeats the `arrows` that are held, since a gamepad's do not repeat by themselves.
    pub fn hold(&mut self, arrows: Vec2, seconds: f32, shade: Shade) -> Option<Action> {
        let [delay, interval] = REPEAT_SECONDS;
        self.seconds_to_repeat = if arrows == Vec2::ZERO { delay } else { self.seconds_to_repeat - seconds };
        let repeats = (-self.seconds_to_repeat / interval).ceil();
        (repeats > 0.0).then(|| {
            self.seconds_to_repeat += repeats * interval;
            self.nudged(arrows * repeats, shade)
        })
    }
}
