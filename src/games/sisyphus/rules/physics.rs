//! The rigid bodies of a stage, in rapier.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group, InteractionGroups, InteractionTestMode,
    PhysicsWorld, Pose, QueryFilter, Ray, RigidBody, RigidBodyBuilder, RigidBodyHandle,
};

use super::hammer::Hammer;
use super::road::{ENDS, HALF_WIDTH, PARAPET, SPAN, on_road, slope_length, tilt};
use super::stages::Stage;
use crate::base::clock::TICK_SECONDS;

pub(super) const GRAVITY: f32 = 9.81;
const ROAD_DEPTH: f32 = 3.0;
/// Collision groups. A ward collides with the boulder and nothing else.
const BOULDER: Group = Group::GROUP_2;
const WARD: Group = Group::GROUP_3;
const ORDINARY: InteractionGroups =
    InteractionGroups::new(Group::GROUP_1, Group::ALL, InteractionTestMode::And);

/// A moving body, with its pose in this tick and the previous one.
#[derive(Clone, Copy, Debug)]
pub(in crate::games::sisyphus) struct Body {
    pub position: Vec3,
    pub velocity: Vec3,
    rotation: Quat,
    before: (Vec3, Quat),
    handle: RigidBodyHandle,
    collider: ColliderHandle,
}

impl Body {
    /// The position and rotation interpolated by `fraction` between the last two ticks.
    pub fn between(&self, fraction: f32) -> (Vec3, Quat) {
        (self.before.0.lerp(self.position, fraction), self.before.1.lerp(self.rotation, fraction))
    }
}

pub(super) struct Physics {
    world: PhysicsWorld,
    hammers: Vec<(Hammer, RigidBodyHandle)>,
}

/// A box on the slope, centred at `middle`. It has no friction, so that a ball cannot climb it.
fn wall(middle: Vec3, size: Vec3) -> ColliderBuilder {
    ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)
        .position(Pose::from_parts(middle, tilt()))
        .collision_groups(ORDINARY)
        .friction(0.0)
}

impl Physics {
    pub fn new(stage: &Stage) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vec3::NEG_Y * GRAVITY;
        world.integration_parameters.dt = TICK_SECONDS;
        let [foot, top] = ENDS;
        let [thickness, height] = PARAPET;
        let road = vec3(2.0 * (HALF_WIDTH + thickness), ROAD_DEPTH, slope_length(top - foot));
        world.insert_collider(
            wall(on_road(0.0, foot.midpoint(top), -ROAD_DEPTH / 2.0), road).friction(1.0),
            None,
        );
        for end in ENDS {
            world.insert_collider(
                wall(on_road(0.0, end, height / 2.0), vec3(road.x, height, thickness)),
                None,
            );
        }
        for (span, side) in stage.parapets() {
            let middle =
                on_road(side * (HALF_WIDTH + thickness / 2.0), (span as f32 + 0.5) * SPAN, height / 2.0);
            world.insert_collider(wall(middle, vec3(thickness, height, slope_length(SPAN))), None);
        }
        let hammer = |&hammer: &Hammer| {
            let pose = Pose::from_parts(hammer.pivot(), hammer.rotation(0.0));
            let body = world.insert_body(RigidBodyBuilder::kinematic_position_based().pose(pose));
            let head = Pose::from_parts(Vec3::NEG_Y * Hammer::HANDLE, Quat::from_rotation_z(FRAC_PI_2));
            for part in [
                ColliderBuilder::cylinder(Hammer::HEAD_LENGTH / 2.0, Hammer::HEAD_RADIUS).position(head),
                ColliderBuilder::capsule_from_endpoints(Vec3::ZERO, head.translation, 0.25),
            ] {
                world.insert_collider(
                    part.collision_groups(ORDINARY).friction(0.0).restitution(0.4),
                    Some(body),
                );
            }
            (hammer, body)
        };
        let hammers = stage.hammers.iter().map(hammer).collect();
        Self { world, hammers }
    }

    /// Adds a moving body. The lower of two frictions counts, so a body with none slides along anything. Two
    /// bodies with CCD are not swept against each other, so the boulder has none.
    pub fn add(
        &mut self,
        position: Vec3,
        body: RigidBodyBuilder,
        shape: ColliderBuilder,
        is_boulder: bool,
    ) -> Body {
        let groups = if is_boulder { ORDINARY.with_memberships(BOULDER) } else { ORDINARY };
        let (handle, collider) = self.world.insert(
            body.translation(position).ccd_enabled(!is_boulder).can_sleep(false),
            shape.collision_groups(groups).friction_combine_rule(CoefficientCombineRule::Min),
        );
        let (velocity, rotation) = (self.world.bodies[handle].linvel(), Quat::IDENTITY);
        Body { position, velocity, rotation, before: (position, rotation), handle, collider }
    }

    pub fn remove(&mut self, body: &Body) {
        self.world.remove_body(body.handle);
    }

    /// Adds a wall at `z` that stops the boulder from rolling back.
    pub fn raise_ward(&mut self, z: f32) {
        let size = vec3(4.0 * HALF_WIDTH, 12.0, 2.0);
        let middle = on_road(0.0, z, size.y / 2.0 - 1.0) - tilt() * Vec3::Z * size.z / 2.0;
        let groups = ORDINARY.with_memberships(WARD).with_filter(BOULDER);
        self.world.insert_collider(wall(middle, size).collision_groups(groups), None);
    }

    pub fn rigid(&mut self, body: &Body) -> &mut RigidBody {
        &mut self.world.bodies[body.handle]
    }

    /// Sets the force on `body` for the next step, in place of any earlier one.
    pub fn push(&mut self, body: &Body, force: Vec3) {
        self.rigid(body).reset_forces(true);
        self.rigid(body).add_force(force, true);
    }

    /// Teleports `body` and stops it. Its previous position moves too, so the view does not interpolate the
    /// jump.
    pub fn put(&mut self, body: &mut Body, position: Vec3) {
        let rigid = self.rigid(body);
        rigid.set_translation(position, true);
        rigid.set_linvel(Vec3::ZERO, true);
        rigid.set_angvel(Vec3::ZERO, true);
        body.position = position;
        body.before.0 = position;
        body.velocity = Vec3::ZERO;
    }

    /// Runs one tick, which ends at `seconds`.
    pub fn step<'a>(&mut self, seconds: f32, bodies: impl Iterator<Item = &'a mut Body>) {
        for (hammer, handle) in &self.hammers {
            self.world.bodies[*handle].set_next_kinematic_rotation(hammer.rotation(seconds));
        }
        self.world.step();
        for body in bodies {
            let rigid = &self.world.bodies[body.handle];
            body.before = (body.position, body.rotation);
            body.position = rigid.translation();
            body.rotation = *rigid.rotation();
            body.velocity = rigid.linvel();
        }
    }

    pub fn has_footing(&self, body: &Body, reach: f32) -> bool {
        let filter = QueryFilter::default().exclude_rigid_body(body.handle).groups(ORDINARY);
        self.world.cast_ray(&Ray::new(body.position, Vec3::NEG_Y), reach, true, filter).is_some()
    }

    /// What touched `body` in the last step, each with its impulse. `None` is the road or a wall.
    fn contacts(&self, body: &Body) -> impl Iterator<Item = (Option<RigidBodyHandle>, f32)> {
        let own = body.collider;
        let contacts = self.world.contact_pairs_with(own).map(move |pair| {
            let other = if pair.collider1 == own { pair.collider2 } else { pair.collider1 };
            (self.world.colliders.get(other).and_then(|other| other.parent()), pair.total_impulse_magnitude())
        });
        contacts.filter(|&(_, impulse)| impulse > 0.0)
    }

    pub fn touches_anything(&self, body: &Body) -> bool {
        self.contacts(body).next().is_some()
    }

    pub fn touch(&self, body: &Body, other: &Body) -> bool {
        self.contacts(body).any(|(handle, _)| handle == Some(other.handle))
    }

    pub fn is_hammered(&self, body: &Body) -> bool {
        self.contacts(body).any(|(other, _)| self.hammers.iter().any(|&(_, hammer)| other == Some(hammer)))
    }

    #[cfg(test)]
    pub fn bodies(&self) -> usize {
        self.world.bodies.len()
    }
}
