//! The things of Sand Bingo: its case, its nozzle, Mud and glass.

use glam::Vec3;

use super::places::{BRICK, GLASS, GLASS_FOOT};
use crate::render::{Material, Model};
use crate::world::table::furniture::{BRASS, IRON};

const MUD: Material = Material { grain: 0.8, pattern: [0.9, 0.9], ..Material::matte(0x8E522C) };
const WALNUT: Material = Material { gloss: 0.45, ..Material::wood(0x5A3220) };
const RAIL: f32 = 0.17;
const DEPTH: f32 = 0.7;

/// One side of the case, along x, with the glass toward +y.
pub(super) fn rail(model: &mut Model) {
    let beside = -GLASS / 2.0 - RAIL / 2.0;
    model.block(WALNUT, [GLASS + 2.0 * RAIL, RAIL, DEPTH], 0.03).at(0.0, beside, 0.06 - DEPTH / 2.0);
    model.lathe(BRASS, 8, &[(0.03, -GLASS / 2.0), (0.03, GLASS / 2.0)]).turned(Vec3::Z, 90.0).at(
        0.0,
        -GLASS / 2.0 - 0.04,
        0.06,
    );
}

pub(super) fn corner(model: &mut Model) {
    let out = GLASS / 2.0 + RAIL / 2.0 + 0.01;
    model.block(BRASS, [RAIL + 0.07, RAIL + 0.07, DEPTH + 0.08], 0.04).at(-out, -out, 0.06 - DEPTH / 2.0);
    model.ball(BRASS, 0.06).at(-out, -out, 0.09);
}

pub(super) fn plinth(model: &mut Model) {
    let height = GLASS_FOOT - RAIL;
    model.block(WALNUT, [GLASS + 0.62, height, DEPTH + 0.6], 0.04).at(0.0, height / 2.0, -DEPTH / 2.0);
}

/// Stands in for the smoked glass and the sand when shadows are cast.
pub(super) fn pane(model: &mut Model) {
    model.block(IRON, [GLASS, GLASS, 0.1], 0.01).at(0.0, 0.0, -DEPTH / 2.0);
}

pub(super) fn barrel(model: &mut Model) {
    let staves = Material { pattern: [0.8, 0.03], ..Material::wood(0x946038) };
    model.lathe(
        staves,
        16,
        &[(0.46, 0.0), (0.56, 0.35), (0.59, 0.65), (0.56, 0.95), (0.5, 1.25), (0.44, 1.25), (0.44, 1.1)],
    );
    for (radius, height) in [(0.54, 0.2), (0.565, 0.93)] {
        model.cylinder(IRON, radius + 0.015, 0.09).at(0.0, height, 0.0);
    }
    for (x, y, z, turn) in
        [(-0.18, 1.22, 0.1, 20.0), (0.2, 1.25, 0.12, -25.0), (0.0, 1.24, -0.2, 8.0), (0.02, 1.4, 0.0, -9.0)]
    {
        model.block(MUD, [0.36, 0.26, 0.26], 0.04).turned(Vec3::Z, turn).turned(Vec3::Y, turn).at(x, y, z);
    }
}

/// A block of Mud: a unit cube, to be stretched.
pub(super) fn mud_block(model: &mut Model) {
    model.block(Material { glow: 0.13, ..MUD }, [1.0; 3], 0.08);
}

/// A scored line as a glass block: white, to be tinted.
pub(super) fn glass_block(model: &mut Model) {
    model.block(
        Material { gloss: 1.0, grain: 0.0, ..Material::glowing(0xFFFFFF, 0.2) },
        (BRICK - 0.025).into(),
        0.05,
    );
}

pub(super) fn glass_block_core(model: &mut Model) {
    model.ball(Material::glowing(0xFFFFFF, 0.8), 0.07).stretched(1.9, 0.8, 1.0);
}

/// The nozzle, with its spout at the origin.
pub(super) fn nozzle(model: &mut Model) {
    let brass = Material { glow: 0.1, ..BRASS };
    model.lathe(
        brass,
        14,
        &[(0.0, 0.0), (0.045, 0.0), (0.05, 0.09), (0.085, 0.12), (0.085, 0.15), (0.0, 0.15)],
    );
    model.lathe(brass, 18, &[(0.255, 0.5), (0.3, 0.5), (0.3, 0.56), (0.255, 0.56), (0.255, 0.5)]);
}

pub(super) fn nozzle_glass(model: &mut Model) {
    model.lathe(
        Material { gloss: 1.0, ..Material::glowing(0xD8F0FF, 0.12) },
        18,
        &[(0.06, 0.14), (0.275, 0.51)],
    );
}

/// The sand in a full nozzle: white, to be tinted. It shrinks toward the spout as the gauge empties.
pub(super) fn nozzle_sand(model: &mut Model) {
    model.lathe(
        Material { glow: 0.22, grain: 0.6, pattern: [1.5, 1.5], ..Material::matte(0xFFFFFF) },
        14,
        &[(0.0, 0.06), (0.24, 0.47), (0.0, 0.5)],
    );
}

pub(super) fn nozzle_stand(model: &mut Model) {
    model.lathe(
        IRON,
        14,
        &[(0.2, -0.32), (0.18, -0.26), (0.06, -0.2), (0.05, -0.05), (0.1, 0.03), (0.0, 0.03)],
    );
}
