//! The player's plane.

use glam::{Vec2, vec2};

use super::{ARENA, Body, Input};
use crate::base::clock::ticks;

pub(super) const FORCE: f32 = 15.0;
pub(super) const MASS: f32 = 0.14;
pub(super) const DRAG: f32 = 9.5;
/// The cooldowns of the gun and the missiles.
pub(super) const COOLDOWNS: [u32; 2] = [ticks(0.1), ticks(1.4)];
/// How near the plane's centre can come to the arena's edges.
const MARGIN: f32 = 1.0;
const START: Vec2 = vec2(0.0, -5.0);
const ABSENT_TICKS: u32 = ticks(1.0);
const SHIELD_TICKS: u32 = ticks(2.5);

#[derive(Clone, Debug)]
pub(in crate::games::flight) struct Plane {
    pub body: Body,
    /// The ticks until each weapon is ready.
    cooldowns: [u32; 2],
    /// The ticks until the plane can be hit again.
    invulnerable_ticks: u32,
}

impl Plane {
    /// Only the cockpit can be hit.
    pub const RADIUS: f32 = 0.22;

    pub(super) fn new() -> Self {
        Self {
            body: Body { position: START, velocity: Vec2::ZERO },
            cooldowns: [0; 2],
            invulnerable_ticks: 0,
        }
    }

    pub fn is_flying(&self) -> bool {
        self.invulnerable_ticks <= SHIELD_TICKS
    }

    pub(super) fn can_be_hit(&self) -> bool {
        self.invulnerable_ticks == 0
    }

    /// How much of the shield is left, from 1 to 0.
    pub fn shield(&self) -> f32 {
        self.invulnerable_ticks.min(SHIELD_TICKS) as f32 / SHIELD_TICKS as f32
    }

    /// How far the missiles have reloaded, from 0 just after a launch to 1.
    pub fn missile_charge(&self) -> f32 {
        1.0 - self.cooldowns[1] as f32 / COOLDOWNS[1] as f32
    }

    pub(super) fn muzzle(&self) -> Vec2 {
        self.body.position + Vec2::Y
    }

    pub(super) fn respawn(&mut self) {
        *self = Self { invulnerable_ticks: ABSENT_TICKS + SHIELD_TICKS, ..Self::new() };
    }

    /// Moves one tick. Returns whether the gun and the missiles fire.
    pub(super) fn fly(&mut self, input: Input) -> [bool; 2] {
        self.invulnerable_ticks = self.invulnerable_ticks.saturating_sub(1);
        if !self.is_flying() {
            return [false; 2];
        }
        self.body.push(input.steer.clamp_length_max(1.0) * FORCE / MASS, DRAG);
        let inside = self.body.position.clamp(MARGIN - ARENA, ARENA - MARGIN);
        let velocity = Vec2::select(inside.cmpeq(self.body.position), self.body.velocity, Vec2::ZERO);
        self.body = Body { position: inside, velocity };

        [(0, input.fire), (1, input.missiles)].map(|(weapon, is_held)| {
            let cooldowns = &mut self.cooldowns[weapon];
            *cooldowns = cooldowns.saturating_sub(1);
            let goes_off = is_held && *cooldowns == 0;
            if goes_off {
                *cooldowns = COOLDOWNS[weapon];
            }
            goes_off
        })
    }
}
