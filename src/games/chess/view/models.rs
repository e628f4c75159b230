//! Models of the board, the trays, the box of spares, and the markers that lie on the squares.

use glam::{Vec3, vec3};

use crate::games::chess::geometry::{BOARD, BORDER, SLOT, SQUARE};
use crate::render::{Material, Model};
use crate::world::table::furniture::{BRASS, IRON};

const WALNUT: Material = Material::wood(0x4E2E1C);
const FELT: Material = Material { grain: 0.3, ..Material::matte(0x1E5058) };
/// The markers' material, which takes its colour from the item's tint.
const LIGHT: Material = Material { glow: 0.22, grain: 0.0, ..Material::matte(0xFFFFFF) };

fn flat(model: &mut Model, material: Material, [width, depth]: [f32; 2]) -> &mut Model {
    model.sheet(material, [1, 1], |u, v| vec3((u - 0.5) * width, 0.0, (0.5 - v) * depth))
}

/// The board, with the squares' surface at y = 0. It looks the same from both sides.
pub(super) fn board(model: &mut Model) {
    for (file, rank) in (0..64).map(|index| (index % 8, index / 8)) {
        let colour = if (file + rank) % 2 == 0 { 0x7C5A3E } else { 0xC6AE84 };
        let veneer = Material { gloss: 0.1, grain: 0.3, pattern: [0.06, 0.9], ..Material::wood(colour) };
        flat(model, veneer, [SQUARE; 2]).at((file as f32 - 3.5) * SQUARE, 0.0, (3.5 - rank as f32) * SQUARE);
    }
    let (inner, outer) = (4.0 * SQUARE, 4.0 * SQUARE + BORDER);
    for turn in [0.0, 90.0, 180.0, 270.0] {
        flat(model, BRASS, [2.0 * inner + 0.06, 0.03]).at(0.0, 0.003, inner + 0.015).turned(Vec3::Y, turn);
        let rail = [2.0 * outer - 0.02, BOARD.y, BORDER + 0.03];
        model
            .block(WALNUT, rail, 0.035)
            .at(0.0, -BOARD.y / 2.0 - 0.004, outer - rail[2] / 2.0)
            .turned(Vec3::Y, turn);
        let corner = outer - BORDER / 2.0 + 0.02;
        model
            .block(BRASS, [BORDER, BOARD.y + 0.02, BORDER], 0.04)
            .at(corner, -BOARD.y / 2.0, corner)
            .turned(Vec3::Y, turn);
    }
}

/// A tray for five rows of five captured pieces, with the first slot at the origin.
pub(super) fn tray(model: &mut Model) {
    let (middle, side) = (2.0 * SLOT, 5.0 * SLOT + 0.1);
    flat(model, FELT, [side; 2]).at(middle, 0.0, middle);
    for turn in [0.0, 90.0, 180.0, 270.0] {
        let rim = model.block(WALNUT, [side + 0.08, 0.08, 0.09], 0.02).at(0.0, -0.025, side / 2.0);
        rim.turned(Vec3::Y, turn).at(middle, 0.0, middle);
    }
}

/// The open box of spare pieces, with its lining at y = 0.
pub(super) fn spares_box(model: &mut Model) {
    let velvet = Material::matte(0x8C1C34);
    flat(model, velvet, [1.2, 0.9]);
    for side in [1.0, -1.0] {
        model.block(WALNUT, [1.3, 0.44, 0.08], 0.02).at(0.0, 0.12, 0.45 * side);
        model.block(WALNUT, [0.08, 0.44, 0.96], 0.02).at(0.61 * side, 0.12, 0.0);
        model.block(BRASS, [0.1, 0.46, 0.1], 0.02).at(0.615 * side, 0.12, 0.455);
    }
    model.block(BRASS, [0.16, 0.16, 0.04], 0.015).at(0.0, 0.22, 0.5);
    for (material, size) in [(WALNUT, [1.3, 0.07, 0.5]), (velvet, [1.12, 0.08, 0.36])] {
        model.block(material, size, 0.02).at(0.0, 0.0, -0.25).turned(Vec3::X, 35.0).at(0.0, 0.34, -0.48);
    }
}

/// The stand that props up the front of the CRT.
pub(super) fn crt_stand(model: &mut Model) {
    model.block(Material::wood(0x74462A), [2.9, 0.84, 0.7], 0.06).at(0.0, 0.42, 0.4);
    model.block(IRON, [2.7, 0.3, 1.8], 0.04).at(0.0, 0.15, -0.6);
}

pub(super) fn highlight(model: &mut Model) {
    flat(model, LIGHT, [SQUARE; 2]);
}

pub(super) fn dot(model: &mut Model) {
    model.lathe(LIGHT, 16, &[(0.125, 0.0), (0.0, 0.0)]);
}

pub(super) fn ring(model: &mut Model) {
    model.lathe(LIGHT, 24, &[(0.34, 0.0), (0.27, 0.0)]);
}

pub(super) fn frame(model: &mut Model) {
    for turn in [0.0, 90.0, 180.0, 270.0] {
        flat(model, LIGHT, [SQUARE - 0.055, 0.055])
            .at(0.0275, 0.0, SQUARE / 2.0 - 0.0275)
            .turned(Vec3::Y, turn);
    }
}

/// The marker under a king in check.
pub(super) fn star(model: &mut Model) {
    for turn in [0.0, 30.0, 60.0] {
        flat(model, LIGHT, [0.6; 2]).turned(Vec3::Y, turn).at(0.0, turn * 2e-5, 0.0);
    }
}
