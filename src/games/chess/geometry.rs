//! Positions and sizes of everything on the chess table, and picking by ray.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Rank, Square};
use glam::{Mat4, Quat, Vec3, Vec3Swizzles, vec3};

pub(super) const SQUARE: f32 = 0.7;
/// The width of the frame around the squares.
pub(super) const BORDER: f32 = 0.33;
/// The centre of the squares' surface.
pub(super) const BOARD: Vec3 = vec3(0.0, 0.17, -0.3);
/// The pieces' heights, indexed by [`Piece`].
const HEIGHTS: [f32; 6] = [0.58, 0.8, 0.86, 0.68, 0.97, 1.1];
/// A piece whose base is at this height passes over every other piece.
pub(super) const CLEAR_HEIGHT: f32 = BOARD.y + 1.2;
/// The distance between two slots of a graveyard.
pub(super) const SLOT: f32 = 0.5;
pub(super) const SPARES: Vec3 = vec3(-4.35, 0.1, 1.45);
pub(super) const ARM_BASE: Vec3 = vec3(0.0, 0.0, -4.25);
pub(super) const ARM_REST: Vec3 = vec3(2.7, CLEAR_HEIGHT + 0.92, -2.7);
/// A piece's width where the arm grips it.
pub(super) const GRIP_WIDTH: f32 = 0.2;
pub(super) const CRT_BASE: Vec3 = vec3(-5.2, 0.0, -0.9);
pub(super) const CRT_TURN: f32 = 0.1;

/// The CRT's transform. It leans back, to face a player who looks down at the board.
pub(super) fn crt() -> Mat4 {
    let turn = Quat::from_rotation_y(CRT_TURN) * Quat::from_rotation_x(-0.52);
    Mat4::from_scale_rotation_translation(Vec3::splat(0.98), turn, CRT_BASE + Vec3::Y * 0.55)
}

pub(super) fn height(piece: Piece) -> f32 {
    HEIGHTS[piece as usize]
}

/// The largest radius of any piece at this height above its base.
pub(super) fn radius_at(height: f32) -> f32 {
    if height < 0.14 { 0.235 } else { 0.16 }
}

/// The offset from a piece's base to the middle of the arm's fingers.
pub(super) fn grip(piece: Piece) -> Vec3 {
    Vec3::Y * (height(piece) - 0.2)
}

fn facing(near: Color) -> f32 {
    if near == Color::White { 1.0 } else { -1.0 }
}

/// The centre of a square. `near` is the side nearest the camera.
pub(super) fn square(square: Square, near: Color) -> Vec3 {
    BOARD
        + vec3(square.file() as u8 as f32 - 3.5, 0.0, 3.5 - square.rank() as u8 as f32)
            * SQUARE
            * facing(near)
}

pub(super) fn square_at(point: Vec3, near: Color) -> Option<Square> {
    let from_middle = (point - BOARD) / SQUARE * facing(near);
    let index = |along: f32| (along >= -4.0).then_some((along + 4.0) as usize);
    Some(Square::new(File::try_index(index(from_middle.x)?)?, Rank::try_index(index(-from_middle.z)?)?))
}

/// The position of a piece dragged to `point`: lifted a little, and kept over the board.
pub(super) fn dragged_to(point: Vec3) -> Vec3 {
    let reach = vec3(1.0, 0.0, 1.0) * (4.0 * SQUARE + BORDER);
    point.clamp(BOARD - reach, BOARD + reach) + Vec3::Y * 0.22
}

/// The first slot of a graveyard. Each graveyard lies beside the side that captures its pieces.
pub(super) fn graveyard(is_the_players_pieces: bool) -> Vec3 {
    vec3(3.72, 0.06, if is_the_players_pieces { -3.05 } else { 0.05 })
}

/// The ray from the camera through a point of the screen.
pub(super) struct PickRay {
    pub(super) eye: Vec3,
    pub(super) ray: Vec3,
}

impl PickRay {
    fn at_height(&self, height: f32) -> Option<Vec3> {
        (self.ray.y < 0.0).then(|| self.eye + self.ray * (BOARD.y + height - self.eye.y) / self.ray.y)
    }

    pub fn on_board(&self) -> Option<Vec3> {
        self.at_height(0.0)
    }

    /// The square of the first piece in `among` that the ray hits.
    pub fn touches(&self, board: &Board, among: BitBoard, near: Color) -> Option<Square> {
        (0..60).rev().map(|step| step as f32 * 0.02).find_map(|above| {
            let point = self.at_height(above)?;
            let found = square_at(point, near).filter(|&found| among.has(found))?;
            // Every piece tapers toward its top.
            let reach = radius_at(above).min(height(board.piece_on(found)?) - above);
            (point.xz().distance(square(found, near).xz()) < reach).then_some(found)
        })
    }
}
