//! Models of the road, the boulder and the hazards. For those on the road, y is its normal and z points
//! uphill.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};

use super::super::rules::road::{HALF_WIDTH, PARAPET, SPAN, slope_length};
use super::super::rules::{BOULDER_RADIUS, Hammer};
use crate::base::random::{self, Rng};
use crate::render::{Material, Model};

/// The stone is pale, so that each stage can tint it.
const MASONRY: Material = Material { grain: 0.4, pattern: [0.16, 0.16], ..Material::matte(0xE0DCD4) };
const BRONZE: Material = Material::metal(0xD89A3C);
const TIMBER: Material = Material::wood(0x7A4A2C);
const RED: Material = Material::paint(0xC8342A);
const LIGHT: Material = Material { gloss: 0.0, grain: 0.0, glow: 0.35, ..Material::matte(0xFFFFFF) };
const FULL_WIDTH: f32 = 2.0 * (HALF_WIDTH + PARAPET[0]);

fn shade(material: Material, darker_by: u32) -> Material {
    Material { colour: material.colour - 0x01_0101 * darker_by, ..material }
}

/// A quad that faces up.
fn patch(model: &mut Model, material: Material, [left, right]: [f32; 2], [near, far]: [f32; 2]) {
    model.sheet(material, [1, 1], |u, v| vec3(left + (right - left) * u, 0.0, far + (near - far) * v));
}

/// One span of paving, centred at the origin, and the masonry under it.
pub(super) fn span(model: &mut Model) {
    const COURSES: u32 = 6;
    let (length, mut rng) = (slope_length(SPAN), Rng::new(5));
    for course in 0..COURSES {
        let along = [course, course + 1].map(|edge| length * (edge as f32 / COURSES as f32 - 0.5));
        let joint = |stone: u32| {
            (2.5 * (stone as f32 - 0.5 * (course % 2) as f32) - HALF_WIDTH).clamp(-HALF_WIDTH, HALF_WIDTH)
        };
        for stone in 0..4 + course % 2 {
            let darker_by = 9 * ((stone + 2 * course) % 3) + rng.roll(14);
            patch(model, shade(MASONRY, darker_by), [joint(stone), joint(stone + 1)], along);
        }
        for kerb in [[-FULL_WIDTH / 2.0, -HALF_WIDTH], [HALF_WIDTH, FULL_WIDTH / 2.0]] {
            patch(model, shade(MASONRY, 70 + 25 * (course % 2)), kerb, along);
        }
    }
    model.brick(shade(MASONRY, 45), [FULL_WIDTH, 2.9, length]).at(0.0, -1.5, 0.0);
}

pub(super) fn parapet(model: &mut Model) {
    let ([thickness, height], length) = (PARAPET, slope_length(SPAN));
    for post in [-0.5, 0.0, 0.5].map(|fraction| fraction * (length - 0.9)) {
        model.brick(MASONRY, [thickness + 0.16, height + 0.3, 0.9]).at(0.0, height / 2.0 + 0.15, post);
    }
    model.brick(shade(MASONRY, 30), [thickness, height, length - 0.1]).at(0.0, height / 2.0, 0.0);
}

/// A pier that reaches one unit down from y = 0.
pub(super) fn pier(model: &mut Model) {
    model.brick(shade(MASONRY, 45), [FULL_WIDTH - 1.5, 1.0, 4.0]).at(0.0, -0.5, 0.0);
}

/// A point of a unit ball whose surface is dented by up to `roughness`.
fn lump(u: f32, v: f32, [across, up]: [u32; 2], roughness: f32) -> Vec3 {
    let (column, row) = ((u * across as f32).round() as u32 % across, (v * up as f32).round() as u32);
    let dent = if row % up == 0 { 0.5 } else { (random::draw(row, column) % 100) as f32 / 100.0 };
    let ((x, z), (width, down)) =
        (((u + 0.5 * v * up as f32 / across as f32) * TAU).sin_cos(), (v * PI).sin_cos());
    vec3(x * width.max(0.0), -down, z * width.max(0.0)) * (1.0 + roughness * (0.6 - dent))
}

/// The boulder, with gold bands that show how it rolls.
pub(super) fn boulder(model: &mut Model) {
    let granite = Material { grain: 0.6, pattern: [0.25, 0.25], ..Material::matte(0x8C8A94) };
    model.sheet(granite, [16, 10], |u, v| lump(u, v, [16, 10], 0.07) * BOULDER_RADIUS).faceted();
    let band = [(0.94, -0.1), (1.035, -0.06), (1.035, 0.06), (0.94, 0.1)]
        .map(|(radius, y)| (radius * BOULDER_RADIUS, y));
    let gold = Material { glow: 0.06, ..Material::paint(0xE8AC40) };
    model.lathe(gold, 20, &band).turned(Vec3::Z, 35.0);
    model.lathe(gold, 20, &band).turned(Vec3::Z, -55.0);
}

pub(super) fn rock(model: &mut Model) {
    let sandstone = Material { grain: 0.5, ..Material::matte(0x8A4430) };
    model.sheet(sandstone, [8, 5], |u, v| lump(u, v, [8, 5], 0.2)).faceted();
}

/// A cluster of icicles, with the lowest tip a little under the origin.
pub(super) fn icicle(model: &mut Model) {
    let ice = Material { gloss: 0.9, ..Material::glowing(0xA8E4FF, 0.22) };
    for (x, z, size) in [(0.0, 0.0, 1.0), (0.5, 0.2, 0.55), (-0.4, -0.3, 0.65)] {
        let outline = [(0.0, -3.6), (0.62, -0.6), (0.4, 0.0), (0.0, 0.2)];
        model.lathe(ice, 5, &outline).stretched(size, size, size).faceted().at(x, 3.0, z);
    }
}

pub(super) fn chip(model: &mut Model) {
    model.lathe(Material::glowing(0xFFFFFF, 0.1), 3, &[(0.0, -1.0), (0.8, 0.0), (0.0, 1.0)]).faceted();
}

/// A hammer, in its own axes.
pub(super) fn hammer(model: &mut Model) {
    let (radius, half) = (Hammer::HEAD_RADIUS, Hammer::HEAD_LENGTH / 2.0);
    let mut head = |material, outline: &[(f32, f32)], turn| {
        model.lathe(material, 8, outline).faceted().turned(Vec3::Z, turn).at(0.0, -Hammer::HANDLE, 0.0);
    };
    head(RED, &[(0.88 * radius, -0.7 * half), (0.88 * radius, 0.7 * half)], 90.0);
    for turn in [90.0, -90.0] {
        head(
            BRONZE,
            &[
                (0.0, 0.55 * half),
                (radius, 0.55 * half),
                (radius, 0.88 * half),
                (0.8 * radius, half),
                (0.0, half),
            ],
            turn,
        );
    }
    model.lathe(TIMBER, 6, &[(0.25, -Hammer::HANDLE), (0.2, 1.0), (0.0, 1.1)]);
    model.lathe(BRONZE, 8, &[(0.0, -0.45), (0.55, -0.4), (0.55, 0.4), (0.0, 0.45)]).faceted().facing();
}

/// The frame of an upright hammer, with the pivot at the origin.
pub(super) fn gantry(model: &mut Model) {
    const REACH: f32 = 7.0;
    for side in [-1.0, 1.0] {
        model.brick(MASONRY, [1.1, 8.6, 1.3]).at(side * REACH, -3.4, 1.7);
        model.brick(RED, [1.5, 0.4, 1.7]).at(side * REACH, 1.1, 1.7);
        model.brick(shade(MASONRY, 45), [2.6, 1.4, 2.0]).at(side * (REACH - 0.4), -7.0, 1.7);
    }
    model.brick(TIMBER, [2.0 * REACH, 0.7, 0.7]).at(0.0, 0.0, 1.7);
    model.lathe(BRONZE, 6, &[(0.22, 0.0), (0.22, 1.6)]).facing();
}

/// The post of a level hammer, with the pivot at the origin.
pub(super) fn capstan(model: &mut Model) {
    let outline = [(0.0, -5.0), (1.3, -2.2), (1.3, -1.15), (0.7, -1.1), (0.6, -0.4), (0.0, -0.4)];
    model.lathe(shade(MASONRY, 30), 8, &outline).faceted();
    model.lathe(RED, 8, &[(0.45, 0.4), (0.3, 0.9), (0.0, 1.6)]).faceted();
}

/// A column with a bowl, 3 units high, on a bracket.
pub(super) fn brazier(model: &mut Model) {
    let outline = [(0.0, -2.5), (0.8, -0.6), (0.8, 0.3), (0.42, 0.45), (0.34, 2.4), (0.5, 2.55)];
    model.lathe(MASONRY, 6, &outline).faceted();
    model.lathe(BRONZE, 6, &[(0.3, 2.5), (0.75, 2.8), (0.82, 3.05), (0.0, 2.95)]).faceted();
}

pub(super) fn flame(model: &mut Model) {
    model.lathe(LIGHT, 5, &[(0.3, 0.0), (0.5, 0.35), (0.22, 0.9), (0.0, 1.5)]).faceted();
}

/// The temple at the top of a stage. It stands level.
pub(super) fn temple(model: &mut Model) {
    for (x, z) in [-6.6, 6.6].into_iter().flat_map(|x| [0.0, 4.0, 8.0].map(|z| (x, z))) {
        let outline = [(0.0, -4.0), (1.0, -1.0), (1.0, 2.2), (0.72, 2.4), (0.6, 10.4), (1.0, 11.0)];
        model.lathe(MASONRY, 8, &outline).faceted().at(x, 0.0, z);
    }
    model.brick(MASONRY, [16.0, 1.3, 10.6]).at(0.0, 11.6, 4.0);
    model.brick(RED, [16.2, 0.4, 10.8]).at(0.0, 11.8, 4.0);
    let prism = [(0.0, -5.6), (1.0, -5.6), (1.0, 5.6), (0.0, 5.6)];
    model
        .lathe(MASONRY, 3, &prism)
        .turned(Vec3::X, -90.0)
        .stretched(10.0, 2.2, 1.0)
        .faceted()
        .at(0.0, 13.35, 4.0);
    model.ball(Material::glowing(0xFFC850, 0.4), 0.9).at(0.0, 13.5, -1.6);
}

/// The ring, the disc and the bar are glowing white, one unit in size, for tinting and scaling.
pub(super) fn ring(model: &mut Model) {
    model.lathe(LIGHT, 20, &[(1.0, 0.0), (0.88, 0.0)]);
}

pub(super) fn disc(model: &mut Model) {
    model.lathe(LIGHT, 20, &[(1.0, 0.0), (0.0, 0.0)]);
}

pub(super) fn bar(model: &mut Model) {
    model.brick(LIGHT, [1.0; 3]);
}

/// Three arrowheads that point along -z.
pub(super) fn chevrons(model: &mut Model) {
    for (z, side) in [0.0, -2.2, -4.4].into_iter().flat_map(|z| [(z, -1.0), (z, 0.0)]) {
        model.sheet(LIGHT, [1, 1], |u, v| vec3(side + u, 0.0, z + 1.2 * (side + u).abs() - v));
    }
}

/// Slanted stripes across the road, under an upright hammer.
pub(super) fn stripes(model: &mut Model) {
    for stripe in 0..6 {
        let left = 1.6 * stripe as f32 - 4.9;
        model.sheet(Material::matte(0xC8342A), [1, 1], |u, v| vec3(left + 0.8 * u + v, 0.0, 1.1 - 2.2 * v));
    }
}

/// The half ring that a level hammer at +x sweeps on the road.
pub(super) fn sweep(model: &mut Model) {
    let reach = Hammer::HANDLE + Hammer::HEAD_RADIUS;
    model.sheet(Material::matte(0xC8342A), [14, 1], |u, v| {
        let (across, along) = ((0.04 + 0.92 * u) * PI).sin_cos();
        vec3(-across, 0.0, -along) * (reach + 0.15 - 0.45 * v)
    });
}
