//! Sand, stone and water. All but the plain are about a unit in size.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};

use crate::render::{Material, Model};

pub(super) const SAND: Material =
    Material { grain: 0.1, ripples: 0.07, pattern: [0.03, 0.045], ..Material::matte(0xD89A5C) };

pub(crate) fn plain(model: &mut Model) {
    model.lathe(SAND, 12, &[(4000.0, 0.0), (600.0, 0.0), (100.0, 0.0), (0.0, 0.0)]);
}

/// Two slopes that meet in a sharp, winding crest along x.
pub(crate) fn dune(model: &mut Model) {
    let crest = |along: f32| {
        let height = (along * PI).sin().max(0.0).powf(1.6) * (1.0 + 0.16 * (along * 11.0).sin());
        vec3(2.0 * along - 1.0, height, 0.3 * (along * 7.5).sin() + 0.07 * (along * 19.0).sin())
    };
    let slope = |along: f32, down: f32, reach: f32| {
        let top = crest(along);
        let foot = reach * (0.15 + (along * PI).sin());
        // A little under the plain at its foot, so that the two meet in a clean line.
        vec3(top.x, top.y * (1.0 - down).powf(1.7) - 0.01 * down, top.z * (1.0 - 0.7 * down) + foot * down)
    };
    // The slip face is a little darker, so that the crest shows at noon too.
    model.sheet(Material { colour: 0xC4824C, ..SAND }, [22, 3], |u, v| slope(u, 1.0 - v, 0.85));
    model.sheet(SAND, [22, 3], |u, v| slope(u, v, -1.2));
}

/// A point on a bumpy unit circle in the plane y = 0, `turns` of the way round.
pub(crate) fn rough(turns: f32, roughness: f32) -> Vec3 {
    let angle = turns * TAU;
    let bumps = 0.6 * (2.0 * angle + 1.0).sin() + 0.35 * (5.0 * angle).sin() + 0.25 * (11.0 * angle).sin();
    vec3(angle.sin(), 0.0, angle.cos()) * (1.0 + roughness * bumps)
}

pub(crate) fn mesa(model: &mut Model) {
    let stone = Material::matte(0xB06848);
    for pair in [(1.7, 0.0), (1.0, 0.5), (0.9, 0.92), (0.8, 1.0), (0.0, 1.02)].windows(2) {
        let [(low_radius, low), (high_radius, high)] = [pair[0], pair[1]];
        model.sheet(stone, [36, 1], |u, v| {
            rough(u, 0.2) * (low_radius + (high_radius - low_radius) * v) + Vec3::Y * (low + (high - low) * v)
        });
    }
}

pub(crate) fn rock(model: &mut Model) {
    let stone = Material { grain: 0.5, ..Material::matte(0x9A7058) };
    model.sheet(stone, [9, 3], |u, v| rough(u, 0.22) * (1.0 - v * v * v) + Vec3::Y * v * 0.8);
}

pub(crate) fn pool(model: &mut Model) {
    let water =
        Material { gloss: 1.0, ripples: 0.1, glow: 0.04, pattern: [0.05, 0.05], ..Material::matte(0x1A8FA8) };
    let grass = Material { grain: 0.8, pattern: [0.1, 0.1], ..Material::matte(0x6C8A3A) };
    for (material, radius, height) in [(water, 1.0, 0.12), (grass, 1.25, 0.06)] {
        model.sheet(material, [32, 1], |u, v| rough(u, 0.14) * radius * (1.0 - v) + Vec3::Y * height);
    }
}
