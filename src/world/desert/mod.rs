//! The desert that every game stands in: dunes to the horizon, mesas, and an oasis.

pub(crate) mod flyover;
pub(crate) mod land;
pub(crate) mod plants;
pub(crate) mod views;

use std::f32::consts::TAU;

use glam::{Quat, Vec3, vec3};

use crate::base::random::Rng;
use crate::render::{Graphics, Item};

pub(crate) const METRES_PER_UNIT: f32 = 0.1;

/// The desert, with the ground at y = `level` and a clearing around the origin.
pub(crate) fn scenery(graphics: &Graphics, level: f32) -> Vec<Item> {
    let stand = |mesh, x: f32, z: f32, size: Vec3, turn: f32| {
        Item::new(mesh, vec3(x, level, z)).turned(Quat::from_rotation_y(turn)).stretched(size)
    };
    let mut items = Vec::new();
    for (x, z, height, turn) in [
        (-52.0, -92.0, 25.0, 0.3),
        (-60.0, -104.0, 20.0, 2.8),
        (-38.0, -108.0, 17.0, 5.5),
        (104.0, -190.0, 19.0, 3.3),
        (96.0, -196.0, 14.0, 0.4),
    ] {
        items.push(stand(graphics.mesh(plants::palm), x, z, Vec3::splat(height), turn));
    }
    for (x, z, height) in [(33.0, -58.0, 6.5), (47.0, -128.0, 7.0), (-14.0, -120.0, 6.0), (-70.0, -60.0, 8.0)]
    {
        items.push(stand(graphics.mesh(plants::cactus), x, z, Vec3::splat(height), x));
    }
    for (x, z, size) in [
        (30.0, -56.0, 1.3),
        (32.0, -54.0, 0.7),
        (-31.0, -72.0, 1.6),
        (-28.5, -71.0, 0.9),
        (17.0, -60.0, 0.8),
        (-9.0, -62.0, 1.1),
    ] {
        items.push(stand(graphics.mesh(land::rock), x, z, Vec3::splat(size), z));
    }
    items.push(stand(graphics.mesh(land::pool), -40.0, -86.0, vec3(17.0, 1.0, 11.0), 0.0));

    // Rings of dunes, which grow with the distance so that each fills a similar part of the view.
    let mut rng = Rng::new(11);
    for ring in 0..8 {
        let distance = 88.0 * 1.46f32.powi(ring);
        for place in 0..17 {
            let bearing = (place as f32 + 0.5 * ring as f32 + rng.between(-0.3, 0.3)) / 17.0 * TAU;
            let x = bearing.sin() * distance;
            let z = -bearing.cos() * distance * rng.between(0.9, 1.1);
            let height = rng.between(0.75, 1.25) * (1.6 + 0.028 * distance.min(620.0));
            let size = vec3(distance * rng.between(0.26, 0.36), height, distance * 0.17);
            let is_on_the_oasis = vec3(x + 46.0, 0.0, z + 92.0).length() < 44.0;
            let turn = rng.between(0.45, 0.95);
            items.extend((!is_on_the_oasis).then(|| stand(graphics.mesh(land::dune), x, z, size, turn)));
        }
    }
    for (bearing, width, height) in [
        (-0.36, 130.0, 105.0),
        (-0.23, 60.0, 80.0),
        (0.52, 150.0, 90.0),
        (0.08, 170.0, 85.0),
        (1.1, 200.0, 110.0),
        (-1.0, 180.0, 95.0),
        (2.4, 220.0, 120.0),
        (-2.6, 160.0, 100.0),
    ] {
        let (x, z) = f32::sin_cos(bearing);
        items.push(stand(
            graphics.mesh(land::mesa),
            x * 1500.0,
            -z * 1500.0,
            vec3(width, height, width),
            bearing * 9.0,
        ));
    }
    items.push(stand(graphics.mesh(land::plain), 0.0, 0.0, Vec3::ONE, 0.0));
    items
}
