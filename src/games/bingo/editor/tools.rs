//! The editor's tools: their buttons, and what the mouse does with each on the board.

use egui::{Event, Key, Painter, PointerButton, Pos2, Rect, Stroke as Pen, StrokeKind, Ui, pos2, vec2};

use crate::games::bingo::rules::Cell;
use crate::games::bingo::rules::board::{CELL, CELLS};
use crate::games::bingo::table::BoardRect;
use crate::sand::{Edit, Pixel, Stroke};
use crate::ui::i18n::tr;
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, MUD, MUD_LIGHT, OASIS, OASIS_LIGHT, STONE, body};
use crate::ui::{self, paint};

pub(super) const RADII: std::ops::RangeInclusive<u32> = 1..=20;
/// The ruler's ends snap to half cells.
const SNAP: f32 = CELL as f32 / 2.0;
const RULER_RADIUS: u32 = 1;
const BUTTON_HEIGHT: f32 = 62.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Brush(Pixel),
    /// Draws a straight wall.
    Ruler,
    Mark,
}

/// Each tool with its name and its key. The first four keys are those of the sandbox.
const TOOLS: [(Tool, &str, Key); 6] = [
    (Tool::Brush(Pixel::Oasis), "oasis", Key::Num1),
    (Tool::Brush(Pixel::Mud), "mud", Key::Num2),
    (Tool::Brush(Pixel::Wall), "editor-wall", Key::Num3),
    (Tool::Brush(Pixel::Empty), "editor-eraser", Key::Num4),
    (Tool::Ruler, "editor-ruler", Key::Num5),
    (Tool::Mark, "editor-mark", Key::Num6),
];

/// What the mouse asks for, in the order of its events.
pub(super) enum Action {
    /// A stroke or a mark begins, so this is a point to undo to.
    Begin,
    Draw(Edit),
    Mark(Cell),
}

#[derive(Clone)]
pub(super) struct Tools {
    pub radius: u32,
    selected: Tool,
    /// The tool in use while a button is down, and the board pixel where it was last applied or began.
    drag: Option<(Tool, Pos2)>,
}

impl Default for Tools {
    fn default() -> Self {
        Self { radius: 4, selected: Tool::Ruler, drag: None }
    }
}

fn line(from: Pos2, to: Pos2, radius: u32, pixel: Pixel) -> Action {
    let [from, to] = [from, to].map(|end| [end.x.floor() as i32, end.y.floor() as i32]);
    Action::Draw(Edit::brush(Stroke { from, to, radius }, pixel))
}

fn snapped(at: Pos2) -> Pos2 {
    (at / SNAP).round() * SNAP
}

impl Tools {
    pub const HEIGHT: f32 = 2.0 * (BUTTON_HEIGHT + 8.0);

    /// The same choices, with no button down.
    pub fn released(&self) -> Self {
        Self { drag: None, ..*self }
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn help(&self) -> String {
        match self.selected {
            Tool::Brush(_) => tr!("editor-brush-help"),
            Tool::Ruler => tr!("editor-ruler-help"),
            Tool::Mark => tr!("editor-mark-help"),
        }
    }

    pub fn read(&mut self, events: &[Event], board: BoardRect) -> Vec<Action> {
        let mut actions = Vec::new();
        for event in events {
            match (event, &mut self.drag) {
                (&Event::Key { key, physical_key, pressed: true, .. }, _) => {
                    let found = TOOLS.iter().find(|tool| tool.2 == physical_key.unwrap_or(key));
                    self.selected = found.map_or(self.selected, |tool| tool.0);
                }
                (&Event::PointerButton { pos, button, pressed: true, .. }, None)
                    if board.rect.contains(pos) =>
                {
                    let tool = if button == PointerButton::Primary {
                        self.selected
                    } else {
                        Tool::Brush(Pixel::Empty)
                    };
                    let at = board.to_board(pos);
                    let [column, row] = [at.x, at.y].map(|along| (along as u32 / CELL).min(CELLS - 1));
                    actions.push(Action::Begin);
                    actions.extend(match tool {
                        Tool::Brush(pixel) => Some(line(at, at, self.radius, pixel)),
                        Tool::Mark => Some(Action::Mark(Cell { column, row })),
                        Tool::Ruler => None,
                    });
                    self.drag = Some((tool, at));
                }
                (&Event::PointerMoved(pos), Some((Tool::Brush(pixel), last))) => {
                    let at = board.to_board(pos);
                    actions.push(line(std::mem::replace(last, at), at, self.radius, *pixel));
                }
                (&Event::PointerButton { pos, pressed: false, .. }, &mut Some((tool, from))) => {
                    let to = snapped(board.to_board(pos));
                    actions.extend(
                        (tool == Tool::Ruler).then(|| line(snapped(from), to, RULER_RADIUS, Pixel::Wall)),
                    );
                    self.drag = None;
                }
                (Event::WindowFocused(false), _) => self.drag = None,
                _ => {}
            }
        }
        // Sand keeps coming while the brush stands still.
        if let Some((Tool::Brush(pixel), at)) = self.drag {
            actions.push(line(at, at, self.radius, pixel));
        }
        actions
    }

    /// Shows on the board what a click would do.
    pub fn paint_cursor(&self, ui: &Ui, board: BoardRect) {
        let Some(pos) = ui.ctx().pointer_hover_pos().filter(|&pos| board.rect.contains(pos)) else { return };
        let (painter, at, pen) =
            (ui.painter().with_clip_rect(board.rect), board.to_board(pos), Pen::new(1.5, CREAM));
        let on_screen = |at: Pos2| board.to_screen(at.x + 0.5, at.y + 0.5);
        match self.drag.unwrap_or((self.selected, at)) {
            (Tool::Brush(_), _) => {
                _ = painter.circle_stroke(pos, (self.radius as f32 + 0.5) * board.scale(), pen)
            }
            (Tool::Ruler, from) => {
                let ends = [from, at].map(|end| on_screen(snapped(end)));
                painter.line_segment(ends, Pen::new(3.0 * board.scale(), STONE));
                ends.into_iter().for_each(|end| _ = painter.circle_stroke(end, 5.0, pen));
            }
            (Tool::Mark, _) => {
                let cell = Cell { column: at.x as u32 / CELL, row: at.y as u32 / CELL };
                painter.rect_stroke(board.area(cell.area()), 4.0, pen, StrokeKind::Middle);
            }
        }
    }

    /// Two rows of three buttons at the top of `area`.
    pub fn show_buttons(&mut self, ui: &Ui, area: Rect) {
        let size = vec2((area.width() - 16.0) / 3.0, BUTTON_HEIGHT);
        for (index, (tool, name, _)) in TOOLS.into_iter().enumerate() {
            let bounds = Rect::from_min_size(
                area.min + (size + vec2(8.0, 8.0)) * vec2((index % 3) as f32, (index / 3) as f32),
                size,
            );
            if ui::name(ui::sense(ui, bounds), &tr!(name)).clicked() {
                self.selected = tool;
            }
            let (painter, is_selected) = (ui.painter(), tool == self.selected);
            ui::button_face(painter, bounds, "", is_selected);
            icon(
                painter,
                Rect::from_center_size(pos2(bounds.center().x, bounds.top() + 22.0), vec2(30.0, 28.0)),
                tool,
            );
            let lettering = if is_selected { INK } else { CREAM };
            paint::fitted(
                painter,
                bounds.shrink(4.0).with_min_y(bounds.bottom() - 24.0),
                &tr!(name),
                body(14.0),
                lettering,
            );
            paint::centred(
                painter,
                bounds.min + vec2(11.0, 13.0),
                index + 1,
                body(12.0),
                if is_selected { INK } else { FAINT },
            );
        }
    }
}

fn icon(painter: &Painter, bounds: Rect, tool: Tool) {
    let (fill, speckles) = match tool {
        Tool::Brush(Pixel::Oasis) => (OASIS, Some(OASIS_LIGHT)),
        Tool::Brush(Pixel::Mud) => (MUD, Some(MUD_LIGHT)),
        Tool::Brush(Pixel::Wall) => (STONE, None),
        _ => (INK, None),
    };
    painter.rect(bounds, 6.0, fill, Pen::new(1.5, INK), StrokeKind::Outside);
    speckles.into_iter().for_each(|light| paint::speckle(painter, bounds.shrink(2.0), light));
    let inner = bounds.shrink(6.0);
    match tool {
        Tool::Brush(Pixel::Empty) => _ = painter.circle_stroke(inner.center(), 7.0, Pen::new(1.5, CREAM)),
        Tool::Ruler => {
            _ = painter.line_segment([inner.left_bottom(), inner.right_top()], Pen::new(4.0, STONE))
        }
        Tool::Mark => _ = painter.rect_stroke(inner, 3.0, Pen::new(2.5, BRASS), StrokeKind::Middle),
        Tool::Brush(_) => {}
    }
}
