//! Rocks and ice. Each is marked on the road before it comes.

use glam::{Vec3, vec3};
use rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder};

use super::BOULDER_RADIUS;
use super::physics::{Body, GRAVITY, Physics};
use super::road::{HALF_WIDTH, LENGTH, on_road};
use super::stages::DebrisKind;
use crate::base::clock::ticks;
use crate::base::random::Rng;

/// Ice throws back whatever reaches into a ring of this radius.
pub(in crate::games::sisyphus) const ICE_RING: f32 = 1.7;
const FALL_SECONDS: f32 = 0.9;
/// How far ahead of the target rocks land, and the least lead with which one is still dropped.
const ROCK_LEAD: [f32; 2] = [42.0, 30.0];

pub(in crate::games::sisyphus) struct Debris {
    pub kind: DebrisKind,
    /// The point of the road on which it lands.
    pub mark: Vec3,
    pub radius: f32,
    /// Its rigid body, once it is falling.
    pub body: Option<Body>,
    pub(super) age: u32,
}

impl Debris {
    /// New debris that threatens `target`, unless there is no fair place for it to land.
    pub(super) fn aimed_at(target: &Body, kind: DebrisKind, rng: &mut Rng) -> Option<Self> {
        let reach = HALF_WIDTH - 1.2;
        let x = if rng.roll(2) == 0 {
            target.position.x + rng.between(-1.4, 1.4)
        } else {
            rng.between(-reach, reach)
        };
        let (z, radius) = match kind {
            DebrisKind::Rock => {
                let z = (target.position.z + ROCK_LEAD[0]).min(LENGTH + 22.0);
                (Some(z).filter(|z| z - target.position.z >= ROCK_LEAD[1])?, rng.between(0.65, 1.05))
            }
            // Ice lands beyond where the boulder would coast to, so that stopping always avoids it.
            DebrisKind::Ice => {
                let lead = ICE_RING
                    + BOULDER_RADIUS
                    + 0.6
                    + target.velocity.z.clamp(0.0, 7.0) * rng.between(1.0, 2.2);
                (Some(target.position.z + lead).filter(|&z| z < LENGTH)?, 0.5)
            }
        };
        Some(Self { kind, mark: on_road(x.clamp(-reach, reach), z, 0.0), radius, body: None, age: 0 })
    }

    /// The radius of the ring that warns of it.
    pub fn warning_radius(&self) -> f32 {
        if self.kind == DebrisKind::Ice { ICE_RING } else { 1.3 * self.radius }
    }

    fn warning_ticks(&self) -> u32 {
        ticks(if self.kind == DebrisKind::Rock { 1.3 } else { 2.4 })
    }

    /// Goes from 0 when the warning appears to 1 when the debris lands, and keeps growing.
    pub fn warning_progress(&self) -> f32 {
        self.age as f32 / self.warning_ticks() as f32
    }

    pub(super) fn tick(&mut self, physics: &mut Physics) {
        self.age += 1;
        if self.age + ticks(FALL_SECONDS) != self.warning_ticks() {
            return;
        }
        let ball = ColliderBuilder::ball(self.radius).friction(1.0);
        let (velocity, body, shape) = match self.kind {
            DebrisKind::Rock => (
                vec3(0.0, -9.0, -3.0),
                RigidBodyBuilder::dynamic().linear_damping(0.25),
                ball.density(85.0).restitution(0.45),
            ),
            DebrisKind::Ice => (Vec3::NEG_Y * 16.0, RigidBodyBuilder::dynamic(), ball.mass(60.0)),
        };
        let fall = (velocity + Vec3::NEG_Y * GRAVITY * FALL_SECONDS / 2.0) * FALL_SECONDS;
        self.body =
            Some(physics.add(self.mark + Vec3::Y * self.radius - fall, body.linvel(velocity), shape, false));
    }
}
