//! Where the board is on the screen, and the one transform between the two.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::games::bingo::rules::Cell;
use crate::games::bingo::rules::board::{CELL, CELLS, SIDE};
use crate::render::GlassCase;
use crate::sand::Area;

/// The width of the case around the glass, in points.
pub(crate) const FRAME_WIDTH: f32 = 13.0;

#[derive(Clone, Copy)]
pub(crate) struct BoardRect {
    /// The board on the screen, in points.
    pub rect: Rect,
    pixels_per_point: f32,
}

impl BoardRect {
    /// A board at most `side` points across. Cells are whole screen pixels, so that the grid is even.
    pub fn new(centre: Pos2, side: f32, pixels_per_point: f32) -> Self {
        let cell = (side * pixels_per_point / CELLS as f32 + 0.01).floor().max(1.0);
        let size = Vec2::splat(cell * CELLS as f32);
        let pixels = Rect::from_min_size((centre * pixels_per_point - size / 2.0).round(), size);
        Self { rect: pixels / pixels_per_point, pixels_per_point }
    }

    pub fn case(self) -> GlassCase {
        let pixels = self.rect * self.pixels_per_point;
        let glass = Rect::from_min_max(pixels.min.round(), pixels.max.round());
        GlassCase { glass, frame_width: FRAME_WIDTH * self.pixels_per_point }
    }

    /// Screen points per board pixel.
    pub fn scale(self) -> f32 {
        self.rect.width() / SIDE as f32
    }

    pub fn to_screen(self, x: f32, y: f32) -> Pos2 {
        self.rect.left_bottom() + vec2(x, -y) * self.scale()
    }

    pub fn to_board(self, point: Pos2) -> Pos2 {
        pos2(point.x - self.rect.left(), self.rect.bottom() - point.y) / self.scale()
    }

    pub fn cell_centre(self, cell: Cell) -> Pos2 {
        self.area(cell.area()).center()
    }

    pub fn area(self, area: Area) -> Rect {
        Rect::from_two_pos(
            self.to_screen(area.left as f32, area.bottom as f32),
            self.to_screen(area.right as f32, area.top as f32),
        )
    }
}

/// A cell's centre, in board pixels.
pub(crate) fn cell_centre(cell: Cell) -> Pos2 {
    pos2(cell.column as f32 + 0.5, cell.row as f32 + 0.5) * CELL as f32
}
