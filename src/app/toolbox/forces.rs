//! The tools that put nothing down: they heat, cool, blow, or pick matter up and throw it.

use egui::{Vec2, vec2};

use crate::sand::materials::MaterialEdit;
use crate::sand::{Shape, Stroke};

/// In degrees a second.
const HEATING: f32 = 600.0;
const COOLING: f32 = -300.0;
/// A click heats or cools for this long.
pub(super) const CLICK_SECONDS: f32 = 1.0 / 30.0;
/// In 1/32 pixel a step. It lifts sand, and is too weak to shatter glass.
const WIND: f32 = 88.0;
/// The pointer must move by so many pixels to turn the wind, or a hand's tremble would.
const AIMING_DISTANCE: f32 = 4.0;
/// What is carried is pulled no further ahead than this, since it could not keep up.
const MAX_LEAD: f32 = 26.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Force {
    Heat,
    Cool,
    Blow,
    Grab,
}

/// The state of a force from one dab to the next, in field pixels.
pub(super) struct Forces {
    /// Where the last dab was, and the field's step then.
    last: [i32; 2],
    last_step: u32,
    /// The way of the wind, and where the pointer was when it last turned.
    pub aim: Vec2,
    aimed_at: Vec2,
    /// The middle of what is carried, worked out from the pulls on it, and where it is being pulled to.
    load: Vec2,
    goal: Vec2,
}

impl Default for Forces {
    fn default() -> Self {
        let origin = Vec2::ZERO;
        Self { last: [0; 2], last_step: 0, aim: Vec2::X, aimed_at: origin, load: origin, goal: origin }
    }
}

impl Forces {
    pub fn begin(&mut self, at: [i32; 2], step: u32) {
        let point = point_of(at);
        *self = Self { last: at, last_step: step, aim: self.aim, aimed_at: point, load: point, goal: point };
    }

    /// What `force` does on the way from the last dab to `to`, in so many seconds.
    pub fn dab(
        &mut self,
        force: Force,
        to: [i32; 2],
        radius: u32,
        seconds: f32,
        step: u32,
    ) -> Option<MaterialEdit> {
        if force == Force::Grab {
            self.follow_load(step);
            let lead = point_of(to) - self.load;
            self.goal = self.load + lead.normalized() * lead.length().min(MAX_LEAD);
            return Some(MaterialEdit::pull(self.round_load(radius), rounded(self.goal)));
        }
        let degrees = (seconds * if force == Force::Heat { HEATING } else { COOLING }).round() as i32;
        if force != Force::Blow && degrees == 0 {
            return None;
        }
        let shape = Shape::Round(Stroke { from: std::mem::replace(&mut self.last, to), to, radius });
        if force != Force::Blow {
            return Some(MaterialEdit::heat(shape, degrees));
        }
        let moved = point_of(to) - self.aimed_at;
        if moved.length() >= AIMING_DISTANCE {
            self.aim = moved.normalized();
            self.aimed_at = point_of(to);
        }
        Some(MaterialEdit::blow(shape, rounded(self.aim * WIND)))
    }

    /// Ends a stroke at `to`. What was carried flies on as one lump.
    pub fn end(&mut self, force: Force, to: [i32; 2], radius: u32, step: u32) -> Option<MaterialEdit> {
        let seconds = if to == self.last { 0.0 } else { CLICK_SECONDS };
        let last_dab = self.dab(force, to, radius, seconds, step);
        let speed = (self.goal - self.load) * MaterialEdit::PULL as f32;
        if force == Force::Grab {
            Some(MaterialEdit::throw(self.round_load(radius), rounded(speed)))
        } else {
            last_dab
        }
    }

    /// Reading the field back would tell where the load is a few frames too late.
    fn follow_load(&mut self, step: u32) {
        let steps = step.wrapping_sub(std::mem::replace(&mut self.last_step, step));
        self.load += (self.goal - self.load) * (steps as f32 * MaterialEdit::PULL as f32 / 32.0).min(1.0);
    }

    fn round_load(&self, radius: u32) -> Shape {
        Shape::Round(Stroke { from: rounded(self.load), to: rounded(self.load), radius })
    }
}

fn point_of([x, y]: [i32; 2]) -> Vec2 {
    vec2(x as f32, y as f32)
}

fn rounded(point: Vec2) -> [i32; 2] {
    [point.x.round() as i32, point.y.round() as i32]
}
