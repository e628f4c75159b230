//! The player's plane.

use glam::{Vec2, vec2};

use super::{ARENA, Body, Input};
use crate::base::clock::ticks;

pub(super) const FORCE: f32 = 15.0;
pub(super) const MASS: f32 = 0.14;
pub(super) const DRAG: f32 = 9.5;
/// Of the gun and of the missiles.
pub(super) const COOLDOWNS: [u32; 2] = [ticks(0.1), ticks(1.4)];
/// How near its middle comes to the arena's edges.
const MARGIN: f32 = 1.0;
const HOME: Vec2 = vec2(0.0, -5.0);
const ABSENT_TICKS: u32 = ticks(1.0);
const SHIELD_TICKS: u32 = ticks(2.5);

#[derive(Clone, Debug)]
pub(in crate::games::flight) struct Plane {
    pub body: Body,
    /// The ticks until each weapon is ready.
    cooling: [u32; 2],
    /// The ticks until it can be hit again.
    grace: u32,
}

impl Plane {
    /// Only the cockpit can be hit.
    pub const RADIUS: f32 = 0.22;

    pub(super) fn new() -> Self {
        Self { body: Body { at: HOME, velocity: Vec2::ZERO }, cooling: [0; 2], grace: 0 }
    }

    pub fn is_flying(&self) -> bool {
        self.grace <= SHIELD_TICKS
    }

    pub(super) fn can_be_hit(&self) -> bool {
        self.grace == 0
    }

    /// What is left of it, from 1 to 0.
    pub fn shield(&self) -> f32 {
        self.grace.min(SHIELD_TICKS) as f32 / SHIELD_TICKS as f32
    }

    /// From 0 just after a launch to 1.
    pub fn missile_charge(&self) -> f32 {
        1.0 - self.cooling[1] as f32 / COOLDOWNS[1] as f32
    }

    pub(super) fn muzzle(&self) -> Vec2 {
        self.body.at + Vec2::Y
    }

    pub(super) fn go_down(&mut self) {
        *self = Self { grace: ABSENT_TICKS + SHIELD_TICKS, ..Self::new() };
    }

    /// Returns whether the gun and the missiles go off.
    pub(super) fn fly(&mut self, input: Input) -> [bool; 2] {
        self.grace = self.grace.saturating_sub(1);
        if !self.is_flying() {
            return [false; 2];
        }
        self.body.push(input.steer.clamp_length_max(1.0) * FORCE / MASS, DRAG);
        let inside = self.body.at.clamp(MARGIN - ARENA, ARENA - MARGIN);
        let velocity = Vec2::select(inside.cmpeq(self.body.at), self.body.velocity, Vec2::ZERO);
        self.body = Body { at: inside, velocity };

        [(0, input.fire), (1, input.missiles)].map(|(weapon, is_held)| {
            let cooling = &mut self.cooling[weapon];
            *cooling = cooling.saturating_sub(1);
            let goes_off = is_held && *cooling == 0;
            if goes_off {
                *cooling = COOLDOWNS[weapon];
            }
            goes_off
        })
    }
}
