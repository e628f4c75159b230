//! Where things go in a window of any shape, and the one transform between board and screen.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::games::bingo::rules::Cell;
use crate::games::bingo::rules::board::{CELL, CELLS, SIDE};
use crate::render::GlassCase;
use crate::sand::Area;
use crate::ui;

const FRAME_WIDTH: f32 = 13.0;
const CARD: Vec2 = vec2(256.0, 290.0);

#[derive(Clone, Copy)]
pub(crate) struct BoardPlace {
    /// In points.
    pub rect: Rect,
    pixels_per_point: f32,
}

impl BoardPlace {
    /// At most `side` points across. Cells are whole screen pixels, so that the grid is even.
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

    /// Points to a grain.
    pub(super) fn scale(self) -> f32 {
        self.rect.width() / SIDE as f32
    }

    pub(super) fn to_screen(self, x: f32, y: f32) -> Pos2 {
        self.rect.left_bottom() + vec2(x, -y) * self.scale()
    }

    pub fn to_board(self, point: Pos2) -> Pos2 {
        pos2(point.x - self.rect.left(), self.rect.bottom() - point.y) / self.scale()
    }

    pub(super) fn area(self, area: Area) -> Rect {
        Rect::from_two_pos(
            self.to_screen(area.left as f32, area.bottom as f32),
            self.to_screen(area.right as f32, area.top as f32),
        )
    }
}

/// In board pixels.
pub(super) fn cell_centre(cell: Cell) -> Pos2 {
    pos2(cell.column as f32 + 0.5, cell.row as f32 + 0.5) * CELL as f32
}

pub(in crate::games::bingo) struct Layout {
    pub board: BoardPlace,
    pub pause_button: Rect,
    pub(super) score_bar: Rect,
    pub(super) player_card: Rect,
    pub(super) bot_card: Rect,
    pub(super) hint: Pos2,
}

impl Layout {
    pub fn new(screen: Rect, pixels_per_point: f32) -> Self {
        let wide = ui::is_wide(screen);
        let centre = screen.center() + vec2(0.0, if wide { 10.0 } else { -150.0 });
        let card = |side: f32| {
            let offset = if wide { vec2(side * 466.0, -168.0) } else { vec2(side * 185.0, 502.0) };
            Rect::from_center_size(centre + offset, CARD)
        };
        let pause = if wide { vec2(550.0, -342.0) } else { vec2(0.0, 400.0) };
        Self {
            board: BoardPlace::new(centre, 600.0, pixels_per_point),
            pause_button: Rect::from_center_size(centre + pause, vec2(88.0, 32.0)),
            score_bar: Rect::from_center_size(centre - vec2(0.0, 342.0), vec2(626.0, 40.0)),
            player_card: card(-1.0),
            bot_card: card(1.0),
            hint: centre + vec2(0.0, 332.0),
        }
    }
}
