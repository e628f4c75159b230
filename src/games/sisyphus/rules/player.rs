//! The player's character: the forces of his legs and hands.

use glam::{Vec3, vec3};
use rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder};

use super::physics::{Body, GRAVITY, Physics};
use super::road::tilt;
use super::{BOULDER_RADIUS, Input};
use crate::base::clock::ticks;

pub(super) const MASS: f32 = 80.0;
pub(super) const RADIUS: f32 = 0.4;
/// Forces are in newtons, the impulse in newton seconds, and drags in newtons per metre per second.
const STRIDE_FORCE: f32 = 3400.0;
pub(super) const EXTRA_WEIGHT: f32 = 900.0;
pub(super) const JUMP_IMPULSE: f32 = 600.0;
const DRAG: f32 = 480.0;
/// Extra drag while he holds the boulder: against sliding back, and against drifting sideways.
const BRACE_DRAG: f32 = 4200.0;
const SIDEWAYS_DRAG: f32 = 900.0;
/// The spring, the damper and the maximum force with which his hands keep the boulder in front of him.
const GRIP: [f32; 3] = [8000.0, 900.0, 5000.0];
const JUMP_COOLDOWN: u32 = ticks(1.0);
const DAZE_TICKS: u32 = ticks(0.7);

pub(in crate::games::sisyphus) struct Player {
    pub body: Body,
    pub is_grounded: bool,
    pub is_holding: bool,
    /// The ticks until he can move again after a hit.
    daze: u32,
    jump_cooldown: u32,
}

impl Player {
    /// The distance from his feet to his centre.
    pub const HALF_HEIGHT: f32 = 0.9;

    pub(super) fn new(physics: &mut Physics, position: Vec3) -> Self {
        let shape = ColliderBuilder::capsule_y(Self::HALF_HEIGHT - RADIUS, RADIUS).mass(MASS).friction(0.0);
        let body = physics.add(position, RigidBodyBuilder::dynamic().lock_rotations(), shape, false);
        Self { body, is_grounded: false, is_holding: false, daze: 0, jump_cooldown: 0 }
    }

    pub fn is_dazed(&self) -> bool {
        self.daze > 0
    }

    pub(super) fn daze(&mut self) {
        self.daze = DAZE_TICKS;
    }

    /// Sets the forces on him and on the boulder for the next step. Returns whether he jumps.
    pub(super) fn act(&mut self, physics: &mut Physics, input: Input, boulder: &Body, footing: f32) -> bool {
        self.daze = self.daze.saturating_sub(1);
        self.jump_cooldown = self.jump_cooldown.saturating_sub(1);
        let facing = input.look.body();
        let (ahead, right) = (facing * Vec3::Z, facing * Vec3::NEG_X);
        let (walk, velocity) = (input.walk.clamp_length_max(1.0), self.body.velocity.with_y(0.0));
        let apart = boulder.position - self.body.position;
        self.is_grounded = physics.has_footing(&self.body, Self::HALF_HEIGHT + 0.15);
        self.is_holding = !self.is_dazed()
            && walk.y > -0.2
            && apart.length() < BOULDER_RADIUS + RADIUS + 0.8
            && apart.normalize().dot(ahead) > 0.6;

        let mut force = Vec3::NEG_Y * EXTRA_WEIGHT;
        if self.is_dazed() {
            force -= velocity * 0.25 * DRAG;
        } else {
            force += (ahead * walk.y + right * walk.x) * STRIDE_FORCE - velocity * DRAG;
        }
        if self.is_grounded {
            // He has no friction, so cancel the part of his weight that acts along the slope.
            force += vec3(0.0, MASS * GRAVITY + EXTRA_WEIGHT, 0.0).reject_from_normalized(tilt() * Vec3::Y);
        }
        let mut grip = Vec3::ZERO;
        if self.is_holding && self.is_grounded {
            let [spring, damper, max_force] = GRIP;
            let slip = spring * apart.dot(right) + damper * (boulder.velocity - velocity).dot(right);
            grip = right * slip.clamp(-max_force, max_force);
            force -= (ahead * velocity.dot(ahead).min(0.0) * BRACE_DRAG
                + right * velocity.dot(right) * SIDEWAYS_DRAG)
                * footing;
        }
        physics.push(&self.body, force + grip);
        physics.push(boulder, -grip);
        physics.rigid(&self.body).set_rotation(facing, true);

        let jumps = input.jump && self.is_grounded && self.jump_cooldown == 0 && !self.is_dazed();
        if jumps {
            self.jump_cooldown = JUMP_COOLDOWN;
            physics.rigid(&self.body).apply_impulse(Vec3::Y * JUMP_IMPULSE, true);
        }
        jumps
    }
}
