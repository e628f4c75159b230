//! Particles: chips of stone and ice, sparks and snow. They never affect the climb.

use glam::{Quat, Vec3, vec3};

use super::super::rules::stages::DebrisKind;
use super::super::rules::{Climb, Event};
use super::hazards::WARD_LIGHT;
use super::{landscape, models};
use crate::base::random::Rng;
use crate::render::{Graphics, Item};

const LIFE_SECONDS: f32 = 0.9;
const SNOW_BOX: f32 = 22.0;

struct Burst {
    position: Vec3,
    tint: Vec3,
    size: f32,
    /// The time at which it began, in seconds.
    born: f32,
}

#[derive(Default)]
pub(super) struct Particles(Vec<Burst>);

fn in_cube(rng: &mut Rng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| rng.between(-1.0, 1.0)))
}

impl Particles {
    pub fn update(&mut self, climb: &Climb) {
        let born = climb.seconds();
        self.0.retain(|burst| born - burst.born < LIFE_SECONDS);
        let mut burst = |position, tint, size| self.0.push(Burst { position, tint, size, born });
        for &event in &climb.events {
            match event {
                Event::Struck(position) => burst(position, vec3(1.0, 0.8, 0.4), 0.14),
                Event::Broke(DebrisKind::Rock, position) => burst(position, vec3(0.26, 0.07, 0.035), 0.42),
                Event::Broke(DebrisKind::Ice, position) => burst(position, vec3(0.7, 1.3, 1.8), 0.34),
                Event::Respawned(position) => burst(position, 3.0 * WARD_LIGHT, 0.14),
                Event::WardLit | Event::Arrived => {
                    landscape::braziers(climb.ward)
                        .into_iter()
                        .for_each(|position| burst(position + Vec3::Y * 3.5, vec3(4.0, 1.8, 0.3), 0.18));
                }
                Event::Jumped | Event::Marked(_) => {}
            }
        }
    }

    pub fn items(&self, graphics: &Graphics, seconds: f32) -> Vec<Item> {
        let mut items = Vec::new();
        for burst in &self.0 {
            let (age, mut rng) = ((seconds - burst.born).max(0.0), Rng::new(burst.born.to_bits()));
            items.extend((0..16).map(|_| {
                let direction = in_cube(&mut rng);
                let position =
                    burst.position + (direction * vec3(4.5, 2.5, 4.5) + Vec3::Y * (4.5 - 7.0 * age)) * age;
                let size =
                    burst.size * rng.between(0.5, 1.2) * (1.0 - (age / LIFE_SECONDS).powi(2)).max(0.01);
                let chip = Item::new(graphics.mesh(models::chip), position)
                    .turned(Quat::from_scaled_axis(direction * (2.0 + 9.0 * age)));
                chip.stretched(Vec3::splat(size)).tinted(burst.tint, 1.0)
            }));
        }
        items
    }
}

/// Snowflakes in a box that wraps around a point in front of the `eye`. Near ones shrink, or they would look
/// like ice.
pub(super) fn snow(graphics: &Graphics, eye: Vec3, ahead: Vec3, seconds: f32) -> impl Iterator<Item = Item> {
    let (mesh, mut rng) = (graphics.mesh(models::chip), Rng::new(1));
    let middle = eye + ahead * 12.0;
    (0..110).map(move |_| {
        let drifted =
            in_cube(&mut rng) * SNOW_BOX + (vec3(1.2, -2.2, -0.8) + 0.5 * in_cube(&mut rng)) * seconds;
        let position = middle + (drifted - middle).rem_euclid(Vec3::splat(SNOW_BOX)) - SNOW_BOX / 2.0;
        Item::new(mesh.clone(), position)
            .stretched(Vec3::splat((0.005 * position.distance(eye)).clamp(0.001, 0.05)))
            .tinted(Vec3::splat(2.0), 1.0)
    })
}
