//! Where the board and what goes with it stand on the table.

use egui::Rect;
use glam::{Vec3, vec3};

use super::{BoardRect, cell_centre};
use crate::games::bingo::rules::board::SIDE;
use crate::games::bingo::rules::{Line, Side};
use crate::render::Camera;
use crate::sand::Area;

/// The glass is a square of this side in the plane z = 0, its lower edge this high.
pub(crate) const GLASS: f32 = 6.0;
pub(crate) const GLASS_FOOT: f32 = 0.3;
const UNITS_PER_PIXEL: f32 = GLASS / SIDE as f32;
/// The room that a scored line's block takes in a graveyard.
pub(crate) const BRICK: Vec3 = vec3(0.44, 0.27, 0.3);
pub(crate) const BARREL: Vec3 = vec3(4.2, 0.0, -1.5);
pub(crate) const MUD_SUPPLY: Vec3 = vec3(BARREL.x, 1.5, BARREL.z);
pub(crate) const CRT: Vec3 = vec3(-5.34, 0.0, -2.2);

pub(crate) fn on_board(x: f32, y: f32) -> Vec3 {
    vec3(x * UNITS_PER_PIXEL - GLASS / 2.0, y * UNITS_PER_PIXEL + GLASS_FOOT, 0.0)
}

/// The middle and the size of a block whose face covers `area`.
pub(crate) fn block(area: Area) -> (Vec3, Vec3) {
    let [low, high] =
        [(area.left, area.bottom), (area.right, area.top)].map(|(x, y)| on_board(x as f32, y as f32));
    (low.midpoint(high), (high - low).with_z(0.24))
}

pub(crate) fn line(line: &Line) -> Vec3 {
    let [from, to] = line.ends().map(cell_centre);
    on_board(from.x.midpoint(to.x), from.y.midpoint(to.y))
}

fn outward(side: Side) -> f32 {
    if side == Side::Oasis { -1.0 } else { 1.0 }
}

/// The centre of the first block in a side's graveyard.
pub(crate) fn graveyard(side: Side) -> Vec3 {
    vec3(outward(side) * 4.95 - 2.0 * BRICK.x, BRICK.y / 2.0, -0.68)
}

pub(crate) fn label(side: Side) -> Vec3 {
    vec3(outward(side) * 4.55, 0.02, 0.4)
}

/// Where a side's nozzle stands between turns.
pub(crate) fn nozzle_rest(side: Side) -> Vec3 {
    vec3(outward(side) * 3.55, 0.32, -0.25)
}

/// A camera at `eye` through which the glass falls exactly on `board`.
pub(crate) fn camera(eye: Vec3, screen: Rect, board: BoardRect) -> Camera {
    let [low, high] = [screen.left_bottom(), screen.right_top()]
        .map(|corner| board.to_board(corner))
        .map(|at| on_board(at.x, at.y));
    Camera::through_window(eye, [low.x, high.x], [low.y, high.y])
}
