//! The editor's tools: their buttons, and what the mouse does with each on the board.

use egui::{Event, Key, Painter, PointerButton, Pos2, Rect, Stroke as Pen, StrokeKind, Ui, pos2, vec2};

use crate::games::bingo::rules::Cell;
use crate::games::bingo::rules::board::{CELL, CELLS};
use crate::games::bingo::table::BoardRect;
use crate::sand::{Area, Edit, Pixel, Stroke};
use crate::ui::i18n::tr;
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, MUD, MUD_LIGHT, OASIS, OASIS_LIGHT, STONE, body};
use crate::ui::{self, paint};

pub(super) const RADII: std::ops::RangeInclusive<u32> = 1..=20;
/// The ruler's ends and a rectangle's corners snap to half cells.
const SNAP: f32 = CELL as f32 / 2.0;
const RULER_RADIUS: u32 = 1;
const BUTTON_HEIGHT: f32 = 62.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    /// Draws with the chosen [`Shape`].
    Paint(Pixel),
    /// Draws a straight wall.
    Ruler,
    Mark,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Brush,
    Rectangle,
    Fill,
}

const SHAPES: [(Shape, &str, Key); 3] = [
    (Shape::Brush, "editor-brush", Key::Num7),
    (Shape::Rectangle, "editor-rectangle", Key::Num8),
    (Shape::Fill, "editor-fill", Key::Num9),
];

/// Each tool with its name and its key. The first four keys are those of the sandbox.
const TOOLS: [(Tool, &str, Key); 6] = [
    (Tool::Paint(Pixel::Oasis), "oasis", Key::Num1),
    (Tool::Paint(Pixel::Mud), "mud", Key::Num2),
    (Tool::Paint(Pixel::Wall), "editor-wall", Key::Num3),
    (Tool::Paint(Pixel::Empty), "editor-eraser", Key::Num4),
    (Tool::Ruler, "editor-ruler", Key::Num5),
    (Tool::Mark, "editor-mark", Key::Num6),
];

/// What the mouse asks for, in the order of its events.
pub(super) enum Action {
    /// A stroke or a mark begins, so this is a point to undo to.
    Begin,
    Draw(Edit),
    /// Flood fills from a pixel of the board.
    Fill([i32; 2], Pixel),
    Mark(Cell),
}

#[derive(Clone)]
pub(super) struct Tools {
    pub radius: u32,
    selected: Tool,
    shape: Shape,
    /// What is in use while a button is down, and the board pixel where it was last applied or began.
    drag: Option<(Tool, Shape, Pos2)>,
}

impl Default for Tools {
    fn default() -> Self {
        Self { radius: 4, selected: Tool::Ruler, shape: Shape::Brush, drag: None }
    }
}

fn pixel_at(at: Pos2) -> [i32; 2] {
    [at.x.floor() as i32, at.y.floor() as i32]
}

/// The pixels between two corners, each snapped to half cells.
fn snapped_area(from: Pos2, to: Pos2) -> Area {
    let Rect { min, max } = Rect::from_two_pos(snapped(from), snapped(to));
    Area { left: min.x as u32, bottom: min.y as u32, right: max.x as u32, top: max.y as u32 }
}

fn line(from: Pos2, to: Pos2, radius: u32, pixel: Pixel) -> Action {
    let [from, to] = [from, to].map(pixel_at);
    Action::Draw(Edit::brush(Stroke { from, to, radius }, pixel))
}

fn snapped(at: Pos2) -> Pos2 {
    (at / SNAP).round() * SNAP
}

impl Tools {
    pub const HEIGHT: f32 = 3.0 * (BUTTON_HEIGHT + 8.0);

    /// The same choices, with no button down.
    pub fn released(&self) -> Self {
        Self { drag: None, ..*self }
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn help(&self) -> String {
        match (self.selected, self.shape) {
            (Tool::Paint(_), Shape::Brush) => tr!("editor-brush-help"),
            (Tool::Paint(_), Shape::Rectangle) => tr!("editor-rectangle-help"),
            (Tool::Paint(_), Shape::Fill) => tr!("editor-fill-help"),
            (Tool::Ruler, _) => tr!("editor-ruler-help"),
            (Tool::Mark, _) => tr!("editor-mark-help"),
        }
    }

    /// The ruler and the mark have no shape, so they give way to wall.
    fn choose_shape(&mut self, shape: Shape) {
        self.shape = shape;
        if !matches!(self.selected, Tool::Paint(_)) {
            self.selected = Tool::Paint(Pixel::Wall);
        }
    }

    pub fn read(&mut self, events: &[Event], board: BoardRect) -> Vec<Action> {
        let mut actions = Vec::new();
        for event in events {
            match (event, &mut self.drag) {
                (&Event::Key { key, physical_key, pressed: true, .. }, _) => {
                    let key = physical_key.unwrap_or(key);
                    if let Some(&(tool, ..)) = TOOLS.iter().find(|tool| tool.2 == key) {
                        self.selected = tool;
                    } else if let Some(&(shape, ..)) = SHAPES.iter().find(|shape| shape.2 == key) {
                        self.choose_shape(shape);
                    }
                }
                (&Event::PointerButton { pos, button, pressed: true, .. }, None)
                    if board.rect.contains(pos) =>
                {
                    let (tool, shape) = if button == PointerButton::Primary {
                        (self.selected, self.shape)
                    } else {
                        (Tool::Paint(Pixel::Empty), Shape::Brush)
                    };
                    let at = board.to_board(pos);
                    let [column, row] = [at.x, at.y].map(|along| (along as u32 / CELL).min(CELLS - 1));
                    actions.push(Action::Begin);
                    actions.extend(match (tool, shape) {
                        (Tool::Paint(pixel), Shape::Brush) => Some(line(at, at, self.radius, pixel)),
                        (Tool::Paint(pixel), Shape::Fill) => Some(Action::Fill(pixel_at(at), pixel)),
                        (Tool::Mark, _) => Some(Action::Mark(Cell { column, row })),
                        (Tool::Paint(_), Shape::Rectangle) | (Tool::Ruler, _) => None,
                    });
                    self.drag = Some((tool, shape, at));
                }
                (&Event::PointerMoved(pos), Some((Tool::Paint(pixel), Shape::Brush, last))) => {
                    let at = board.to_board(pos);
                    actions.push(line(std::mem::replace(last, at), at, self.radius, *pixel));
                }
                (&Event::PointerButton { pos, pressed: false, .. }, &mut Some((tool, shape, from))) => {
                    let to = board.to_board(pos);
                    actions.extend(match (tool, shape) {
                        (Tool::Ruler, _) => Some(line(snapped(from), snapped(to), RULER_RADIUS, Pixel::Wall)),
                        (Tool::Paint(pixel), Shape::Rectangle) => {
                            Some(Action::Draw(Edit::paint(snapped_area(from, to), pixel)))
                        }
                        _ => None,
                    });
                    self.drag = None;
                }
                (Event::WindowFocused(false), _) => self.drag = None,
                _ => {}
            }
        }
        // Sand keeps coming while the brush stands still.
        if let Some((Tool::Paint(pixel), Shape::Brush, at)) = self.drag {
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
        match self.drag.unwrap_or((self.selected, self.shape, at)) {
            (Tool::Paint(_), Shape::Rectangle, from) => {
                painter.rect_stroke(board.area(snapped_area(from, at)), 0.0, pen, StrokeKind::Middle);
                painter.circle_stroke(on_screen(snapped(at)), 5.0, pen);
            }
            (Tool::Paint(_), Shape::Fill, _) => _ = painter.circle_filled(pos, 3.0, CREAM),
            (Tool::Paint(_), Shape::Brush, _) => {
                _ = painter.circle_stroke(pos, (self.radius as f32 + 0.5) * board.scale(), pen)
            }
            (Tool::Ruler, _, from) => {
                let ends = [from, at].map(|end| on_screen(snapped(end)));
                painter.line_segment(ends, Pen::new(3.0 * board.scale(), STONE));
                ends.into_iter().for_each(|end| _ = painter.circle_stroke(end, 5.0, pen));
            }
            (Tool::Mark, ..) => {
                let cell = Cell { column: at.x as u32 / CELL, row: at.y as u32 / CELL };
                painter.rect_stroke(board.area(cell.area()), 4.0, pen, StrokeKind::Middle);
            }
        }
    }

    /// Two rows of tools and one of shapes, at the top of `area`.
    pub fn show_buttons(&mut self, ui: &Ui, area: Rect) {
        for (index, (tool, name, _)) in TOOLS.into_iter().enumerate() {
            if button(ui, area, index, name, tool == self.selected, |bounds| {
                tool_icon(ui.painter(), bounds, tool)
            }) {
                self.selected = tool;
            }
        }
        for (index, (shape, name, _)) in (TOOLS.len()..).zip(SHAPES) {
            let is_selected = shape == self.shape && matches!(self.selected, Tool::Paint(_));
            if button(ui, area, index, name, is_selected, |bounds| shape_icon(ui.painter(), bounds, shape)) {
                self.choose_shape(shape);
            }
        }
    }
}

/// Button `index` of a grid three wide. Returns whether it was clicked.
fn button(ui: &Ui, area: Rect, index: usize, name: &str, is_selected: bool, icon: impl FnOnce(Rect)) -> bool {
    let (painter, name, size) = (ui.painter(), tr!(name), vec2((area.width() - 16.0) / 3.0, BUTTON_HEIGHT));
    let corner = area.min + (size + vec2(8.0, 8.0)) * vec2((index % 3) as f32, (index / 3) as f32);
    let bounds = Rect::from_min_size(corner, size);
    let (lettering, numbering) = if is_selected { (INK, INK) } else { (CREAM, FAINT) };
    ui::button_face(painter, bounds, "", is_selected);
    icon(Rect::from_center_size(pos2(bounds.center().x, bounds.top() + 22.0), vec2(30.0, 28.0)));
    paint::fitted(
        painter,
        bounds.shrink(4.0).with_min_y(bounds.bottom() - 24.0),
        &name,
        body(14.0),
        lettering,
    );
    paint::centred(painter, corner + vec2(11.0, 13.0), index + 1, body(12.0), numbering);
    ui::name(ui::sense(ui, bounds), &name).clicked()
}

fn shape_icon(painter: &Painter, bounds: Rect, shape: Shape) {
    painter.rect(bounds, 6.0, INK, Pen::new(1.5, INK), StrokeKind::Outside);
    let inner = bounds.shrink(6.0);
    match shape {
        Shape::Brush => _ = painter.circle_filled(inner.center(), 7.0, CREAM),
        Shape::Rectangle => _ = painter.rect_filled(inner.shrink2(vec2(0.0, 2.0)), 1.0, CREAM),
        Shape::Fill => {
            painter.rect_filled(inner.with_min_y(inner.center().y - 2.0), 0.0, OASIS);
            let cup = vec![inner.left_top(), inner.left_bottom(), inner.right_bottom(), inner.right_top()];
            painter.line(cup, Pen::new(2.0, CREAM));
        }
    }
}

fn tool_icon(painter: &Painter, bounds: Rect, tool: Tool) {
    let (fill, speckles) = match tool {
        Tool::Paint(Pixel::Oasis) => (OASIS, Some(OASIS_LIGHT)),
        Tool::Paint(Pixel::Mud) => (MUD, Some(MUD_LIGHT)),
        Tool::Paint(Pixel::Wall) => (STONE, None),
        _ => (INK, None),
    };
    painter.rect(bounds, 6.0, fill, Pen::new(1.5, INK), StrokeKind::Outside);
    speckles.into_iter().for_each(|light| paint::speckle(painter, bounds.shrink(2.0), light));
    let inner = bounds.shrink(6.0);
    match tool {
        Tool::Paint(Pixel::Empty) => _ = painter.circle_stroke(inner.center(), 7.0, Pen::new(1.5, CREAM)),
        Tool::Ruler => {
            _ = painter.line_segment([inner.left_bottom(), inner.right_top()], Pen::new(4.0, STONE))
        }
        Tool::Mark => _ = painter.rect_stroke(inner, 3.0, Pen::new(2.5, BRASS), StrokeKind::Middle),
        Tool::Paint(_) => {}
    }
}
