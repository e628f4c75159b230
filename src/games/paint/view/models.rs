//! Models of the figures, their mines, and the ramp that they fight on. A unit is a tile.

use std::rc::Rc;

use glam::{Vec3, vec3};

use super::COLOURS;
use super::layout::{BASE_HEIGHT, SLOPE};
use crate::games::paint::rules::{GRID_SIZE, Seat};
use crate::render::{Graphics, Material, Mesh, Model};

const WHITE: Material = Material::glowing(0xFFFFFF, 0.2);
const DARK: Material = Material::paint(0x1A1428);
const STEEL: Material = Material::glowing(0xD8DCE8, 0.05);
const BRASS: Material = Material::metal(0xE0AA50);
const STONE: Material = Material { grain: 0.5, pattern: [0.06, 0.06], ..Material::matte(0xC89466) };

fn paint_of(seat: Seat, glow: f32) -> Material {
    let [red, green, blue, _] = COLOURS[seat].to_array();
    Material::glowing(u32::from_be_bytes([0, red, green, blue]), glow)
}

pub(super) fn painter(graphics: &Graphics, seat: Seat) -> Rc<Mesh> {
    graphics.mesh_variant(make_painter, seat)
}

pub(super) fn mine(graphics: &Graphics, seat: Seat) -> Rc<Mesh> {
    graphics.mesh_variant(make_mine, seat)
}

/// A small ball, with fewer triangles than [`Model::ball`].
fn bead(model: &mut Model, material: Material, radius: f32) -> &mut Model {
    let outline = [(0.0, -1.0), (0.6, -0.8), (0.95, -0.3), (0.95, 0.3), (0.6, 0.8), (0.0, 1.0)];
    model.lathe(
        material,
        if radius < 0.2 { 6 } else { 10 },
        &outline.map(|(out, up)| (out * radius, up * radius)),
    )
}

fn rod(model: &mut Model, material: Material, radius: f32, length: f32) -> &mut Model {
    model.lathe(
        material,
        8,
        &[(0.0, -length / 2.0), (radius, -length / 2.0), (radius, length / 2.0), (0.0, length / 2.0)],
    )
}

/// A paint tin with eyes, pushing a roller toward +z. Each wears something else, so that shape tells them apart.
fn make_painter(model: &mut Model, seat: Seat) {
    let paint = paint_of(seat, 0.1);
    model.lathe(DARK, 12, &[(0.0, 0.0), (0.44, 0.0), (0.47, 0.2), (0.0, 0.2)]);
    model.lathe(STEEL, 12, &[(0.42, 0.2), (0.48, 0.85), (0.0, 0.85)]);
    model.lathe(paint, 12, &[(0.5, 0.72), (0.54, 0.86), (0.44, 1.04), (0.22, 1.14), (0.0, 1.17)]);
    for side in [-1.0, 1.0] {
        bead(model, WHITE, 0.21).at(side * 0.21, 0.72, 0.42);
        bead(model, DARK, 0.12).at(side * 0.2, 0.75, 0.57);
        rod(model, DARK, 0.05, 0.75).facing().at(side * 0.5, 0.24, 0.4);
    }
    rod(model, paint, 0.17, 0.95).turned(Vec3::Z, 90.0).at(0.0, 0.17, 0.78);
    match seat {
        0 => {
            rod(model, DARK, 0.05, 0.35).at(0.0, 1.3, 0.0);
            bead(model, WHITE, 0.19).at(0.0, 1.55, 0.0);
        }
        1 => {
            for side in [-1.0, 1.0] {
                bead(model, paint, 0.19).stretched(0.9, 2.2, 0.7).turned(Vec3::Z, -side * 18.0).at(
                    side * 0.3,
                    1.36,
                    0.0,
                );
            }
        }
        2 => {
            rod(model, DARK, 0.05, 0.3).at(0.0, 1.25, 0.0);
            for turn in [45.0, 135.0] {
                bead(model, WHITE, 0.12).stretched(4.6, 0.5, 1.0).turned(Vec3::Y, turn).at(0.0, 1.42, 0.0);
            }
        }
        _ => drop(model.lathe(Material::glowing(0xFFD040, 0.12), 8, &[(0.3, 1.05), (0.0, 1.75)])),
    }
}

/// A bomb of paint with a dark belt and a lit fuse.
fn make_mine(model: &mut Model, seat: Seat) {
    bead(model, DARK, 0.5).at(0.0, 0.45, 0.0);
    model.lathe(paint_of(seat, 0.25), 10, &[(0.52, 0.5), (0.5, 0.63), (0.33, 0.87), (0.0, 0.98)]);
    rod(model, BRASS, 0.12, 0.22).at(0.0, 1.02, 0.0);
    bead(model, Material::glowing(0xFFE890, 1.0), 0.11).at(0.04, 1.2, 0.0);
}

/// The frame around the tiles, in the arena's own axes.
pub(super) fn frame(model: &mut Model) {
    let (side, half) = (GRID_SIZE as f32, GRID_SIZE as f32 / 2.0);
    model.block(Material::matte(0x211A2B), [side + 0.9, 0.6, side + 0.9], 0.05).at(half, -0.3, half);
    model.block(STONE, [side + 3.0, 2.4, side + 3.0], 0.3).at(half, -1.35, half);
    for seat in 0..COLOURS.len() {
        let (x, z) = (if seat % 2 == 1 { 1.0 } else { -1.0 }, if seat < 2 { 1.0 } else { -1.0 });
        let (edge, along) = (half + 0.85, half / 2.0);
        model.block(paint_of(seat, 0.12), [0.45, 0.4, half - 1.5], 0.15).at(
            half + x * edge,
            -0.1,
            half + z * along,
        );
        model.block(paint_of(seat, 0.12), [half - 1.5, 0.4, 0.45], 0.15).at(
            half + x * along,
            -0.1,
            half + z * edge,
        );
        model.ball(BRASS, 0.6).at(half + x * edge, 0.0, half + z * edge);
    }
}

/// The stepped ramp under the arena and the props around it, in world axes.
pub(super) fn ramp(model: &mut Model) {
    let (half, (rise, run)) = (GRID_SIZE as f32 / 2.0, SLOPE.to_radians().sin_cos());
    let (top, back) = (BASE_HEIGHT + rise * GRID_SIZE as f32, -run * GRID_SIZE as f32);
    // Steps, each a little narrower, like a temple's.
    for step in 0..8 {
        let (height, front) = (top / 8.6, 0.4 + back * (step as f32 + 0.9) / 8.6);
        let width = 2.0 * half + 11.0 - 0.8 * step as f32;
        let stone = Material { colour: [0xC89466, 0xB9845A][step % 2], ..STONE };
        let depth = front - back + 6.0;
        model.block(stone, [width, height, depth], 0.25).at(
            0.0,
            height * (step as f32 + 0.5),
            front - depth / 2.0 - 1.0,
        );
    }
    model.block(STONE, [2.0 * half + 7.0, 1.2, 6.0], 0.25).at(0.0, 0.6, -0.5);
    for seat in 0..COLOURS.len() {
        let side = if seat % 2 == 1 { 1.0 } else { -1.0 };
        let paint = paint_of(seat, 0.06);
        if seat >= 2 {
            let foot = vec3(side * (half + 2.2), top - 3.0, back - 0.5);
            model.cylinder(BRASS, 0.16, 7.0).at(foot.x, foot.y, foot.z);
            model.ball(Material::glowing(0xFFE2A0, 0.9), 0.5).at(foot.x, foot.y + 7.2, foot.z);
            model.sheet(paint, [10, 1], |u, v| {
                let out = if side > 0.0 { u } else { 1.0 - u };
                foot + vec3(
                    side * 6.0 * out,
                    5.0 + (v - 0.5) * 3.0 * (1.02 - out) + 0.3 * (out * 7.0).sin(),
                    0.5 * (out * 8.0).sin(),
                )
            });
        }
        // A giant tin of this seat's paint.
        let (x, z, size) =
            if seat < 2 { (side * (half + 7.0), 3.0, 2.1) } else { (side * (half + 12.0), -3.0, 2.5) };
        let tin = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.9), (1.06, 1.9), (1.06, 2.0), (0.92, 2.0), (0.92, 1.9)];
        model.lathe(Material::metal(0xC8CCD8), 18, &tin).stretched(size, size, size).at(x, 0.0, z);
        model.lathe(paint, 18, &[(1.02, 0.45), (1.02, 1.35)]).stretched(size, size, size).at(x, 0.0, z);
        model.lathe(paint, 18, &[(0.93, 1.92), (0.0, 1.96)]).stretched(size, size, size).at(x, 0.0, z);
        model.ball(paint, 1.0).stretched(1.5 * size, 0.08, 1.3 * size).at(
            x + side * 0.4 * size,
            0.0,
            z + 0.7 * size,
        );
    }
}
