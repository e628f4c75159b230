//! The chessmen: ivory ringed with turquoise, and obsidian ringed with brass.

use std::rc::Rc;

use cozy_chess::Piece;
use glam::{Vec3, vec3};

use crate::games::chess::rules::ColouredPiece;
use crate::render::{Graphics, Material, Mesh, Model};
use crate::world::table::furniture::BRASS;

const LATHE_SIDES: u32 = 14;

#[derive(Clone, Copy)]
struct Materials {
    body: Material,
    trim: Material,
}

/// The pieces' materials, indexed by colour. A little glow keeps them readable by night.
const MATERIALS: [Materials; 2] = [
    Materials { body: Material::glowing(0xDCD4C4, 0.025), trim: Material::glowing(0x1C9CB0, 0.08) },
    Materials {
        body: Material { gloss: 0.9, ..Material::glowing(0x3A3048, 0.06) },
        trim: Material { glow: 0.08, ..BRASS },
    },
];

pub(super) fn mesh(graphics: &Graphics, (piece, side): ColouredPiece) -> Rc<Mesh> {
    graphics.mesh_variant(model_piece, MATERIALS.len() * piece as usize + side as usize)
}

fn model_piece(model: &mut Model, variant: usize) {
    let make = match Piece::index(variant / MATERIALS.len()) {
        Piece::Pawn => pawn,
        Piece::Knight => knight,
        Piece::Bishop => bishop,
        Piece::Rook => rook,
        Piece::Queen => queen,
        Piece::King => king,
    };
    make(model, MATERIALS[variant % MATERIALS.len()]);
}

/// Lathes a ringed base of this `radius`, and continues with the outline `rest`.
fn turned(model: &mut Model, materials: Materials, radius: f32, rest: &[(f32, f32)]) {
    model.lathe(
        materials.body,
        LATHE_SIDES,
        &[(0.0, 0.0), (radius, 0.0), (radius, 0.05), (radius - 0.035, 0.09)],
    );
    model.lathe(
        materials.trim,
        LATHE_SIDES,
        &[(radius - 0.035, 0.085), (radius - 0.04, 0.115), (radius - 0.065, 0.13)],
    );
    model.lathe(materials.body, LATHE_SIDES, &[&[(radius - 0.065, 0.13)], rest].concat());
}

/// The outline of a stem that narrows to a collar at `height`.
fn stem(height: f32, collar: f32) -> [(f32, f32); 5] {
    [
        (0.11, 0.22),
        (0.078, 0.6 * height + 0.04),
        (0.068, height - 0.04),
        (collar, height),
        (0.06, height + 0.04),
    ]
}

fn pawn(model: &mut Model, materials: Materials) {
    turned(model, materials, 0.2, &[(0.085, 0.21), (0.06, 0.32), (0.125, 0.35), (0.05, 0.385)]);
    model.ball(materials.body, 0.112).at(0.0, 0.468, 0.0);
}

fn rook(model: &mut Model, materials: Materials) {
    turned(model, materials, 0.23, &[(0.135, 0.22), (0.12, 0.44), (0.175, 0.5), (0.175, 0.6), (0.11, 0.6)]);
    model.lathe(materials.trim, LATHE_SIDES, &[(0.11, 0.6), (0.0, 0.6)]);
    for merlon in 0..4 {
        let turn = 45.0 + 90.0 * merlon as f32;
        model.block(materials.body, [0.15, 0.11, 0.065], 0.012).at(0.0, 0.63, 0.133).turned(Vec3::Y, turn);
    }
}

fn bishop(model: &mut Model, materials: Materials) {
    let mitre = [(0.105, 0.55), (0.122, 0.61), (0.105, 0.68), (0.06, 0.75), (0.0, 0.8)];
    turned(model, materials, 0.22, &[&stem(0.46, 0.14)[..], &mitre].concat());
    model.ball(materials.trim, 0.04).at(0.0, 0.82, 0.0);
    model
        .cylinder(materials.trim, 0.1, 0.028)
        .stretched(0.85, 1.0, 1.12)
        .turned(Vec3::Z, 48.0)
        .at(0.045, 0.68, 0.0);
}

fn queen(model: &mut Model, materials: Materials) {
    let crown = [(0.085, 0.72), (0.165, 0.85), (0.11, 0.83), (0.07, 0.885), (0.0, 0.9)];
    turned(model, materials, 0.235, &[&stem(0.6, 0.15)[..], &crown].concat());
    for point in 0..7 {
        model.ball(materials.trim, 0.032).at(0.0, 0.868, 0.15).turned(Vec3::Y, point as f32 * 360.0 / 7.0);
    }
    model.ball(materials.body, 0.045).at(0.0, 0.925, 0.0);
}

fn king(model: &mut Model, materials: Materials) {
    let crown = [(0.09, 0.72), (0.14, 0.82), (0.08, 0.86), (0.0, 0.87)];
    turned(model, materials, 0.235, &[&stem(0.62, 0.16)[..], &crown].concat());
    // The cross leans back a little, so that it is still a cross when seen from above.
    for size in [[0.07, 0.28, 0.05], [0.24, 0.07, 0.052]] {
        model
            .block(materials.trim, size, 0.014)
            .at(0.0, 0.12, 0.0)
            .turned(Vec3::X, -18.0)
            .at(0.0, 0.85, 0.01);
    }
}

/// The knight faces +x.
fn knight(model: &mut Model, materials: Materials) {
    turned(model, materials, 0.225, &[(0.15, 0.17), (0.0, 0.18)]);
    let spine = |t: f32| (vec3(0.02 - 0.3 * t + 0.24 * t * t, 0.12 + 0.55 * t, 0.0), 0.16 - 0.06 * t);
    model.tube(materials.body, 5, spine).stretched(1.0, 1.0, 0.78);
    let on_head = |model: &mut Model| {
        model.turned(Vec3::Z, -27.0).at(-0.01, 0.645, 0.0);
    };
    on_head(model.block(materials.body, [0.26, 0.19, 0.17], 0.07));
    on_head(model.block(materials.body, [0.22, 0.125, 0.125], 0.045).at(0.155, -0.005, 0.0));
    on_head(model.block(materials.trim, [0.028, 0.137, 0.137], 0.012).at(0.175, -0.005, 0.0));
    for side in [1.0, -1.0] {
        on_head(model.lathe(materials.body, 6, &[(0.04, 0.0), (0.032, 0.05), (0.0, 0.115)]).at(
            -0.06,
            0.06,
            0.045 * side,
        ));
        on_head(model.ball(materials.trim, 0.022).at(0.05, 0.03, 0.076 * side));
    }
    let mane = |t: f32| {
        let (middle, radius) = spine(0.15 + 0.9 * t);
        (middle - Vec3::X * 0.92 * radius, 0.058 * (0.25 + 3.0 * t * (1.0 - t)))
    };
    model.tube(materials.trim, 6, mane).stretched(1.0, 1.0, 0.6);
}
