//! The editor's tools: their buttons, and how the mouse works the shared toolbox with each.

use egui::{Event, Key, Painter, PointerButton, Pos2, Rect, Stroke as Pen, StrokeKind, Ui, pos2, vec2};

use super::workbench::Workbench;
use crate::app::toolbox::{self, Toolbox};
use crate::base::error::Result;
use crate::games::bingo::rules::Cell;
use crate::games::bingo::rules::board::{CELL, CELLS, SIDE};
use crate::games::bingo::table::BoardRect;
use crate::sand::materials::{self, Material};
use crate::sand::{Area, Pixel};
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

/// What the player has chosen.
#[derive(Clone, Copy)]
pub(super) struct Selection {
    pub radius: u32,
    tool: Tool,
    shape: Shape,
}

impl Default for Selection {
    fn default() -> Self {
        Self { radius: 4, tool: Tool::Ruler, shape: Shape::Brush }
    }
}

/// What is in use while a button is down, and the point of the board where it went down.
#[derive(Clone, Copy)]
struct Press {
    tool: Tool,
    shape: Shape,
    at: Pos2,
}

pub(super) struct Tools {
    pub selection: Selection,
    press: Option<Press>,
    toolbox: Toolbox,
}

fn pixel_at(at: Pos2) -> [i32; 2] {
    [at.x.floor() as i32, at.y.floor() as i32]
}

/// The pixels between two corners, each snapped to half cells.
fn snapped_area(from: Pos2, to: Pos2) -> Area {
    let Rect { min, max } = Rect::from_two_pos(snapped(from), snapped(to));
    Area { left: min.x as u32, bottom: min.y as u32, right: max.x as u32, top: max.y as u32 }
}

fn snapped(at: Pos2) -> Pos2 {
    (at / SNAP).round() * SNAP
}

impl Tools {
    pub const HEIGHT: f32 = 3.0 * (BUTTON_HEIGHT + 8.0);

    pub fn new(selection: Selection) -> Self {
        Self { selection, press: None, toolbox: Toolbox::new(SIDE, Material::Wall) }
    }

    pub fn is_dragging(&self) -> bool {
        self.press.is_some()
    }

    pub fn let_go(&mut self) {
        self.press = None;
        self.toolbox.drag = None;
    }

    pub fn help(&self) -> String {
        match (self.selection.tool, self.selection.shape) {
            (Tool::Paint(_), Shape::Brush) => tr!("editor-brush-help"),
            (Tool::Paint(_), Shape::Rectangle) => tr!("editor-rectangle-help"),
            (Tool::Paint(_), Shape::Fill) => tr!("editor-fill-help"),
            (Tool::Ruler, _) => tr!("editor-ruler-help"),
            (Tool::Mark, _) => tr!("editor-mark-help"),
        }
    }

    /// The ruler and the mark have no shape, so they give way to wall.
    fn choose_shape(&mut self, shape: Shape) {
        self.selection.shape = shape;
        if !matches!(self.selection.tool, Tool::Paint(_)) {
            self.selection.tool = Tool::Paint(Pixel::Wall);
        }
    }

    pub fn read(&mut self, event: &Event, board: BoardRect, bench: &mut Workbench) -> Result<()> {
        match *event {
            Event::Key { key, physical_key, pressed: true, .. } => {
                let key = physical_key.unwrap_or(key);
                if let Some(&(tool, ..)) = TOOLS.iter().find(|tool| tool.2 == key) {
                    self.selection.tool = tool;
                } else if let Some(&(shape, ..)) = SHAPES.iter().find(|shape| shape.2 == key) {
                    self.choose_shape(shape);
                }
            }
            Event::PointerButton { pos, button, pressed: true, .. }
                if self.press.is_none() && board.rect.contains(pos) =>
            {
                let at = board.to_board(pos);
                let press = match button {
                    PointerButton::Primary => {
                        Press { tool: self.selection.tool, shape: self.selection.shape, at }
                    }
                    _ => Press { tool: Tool::Paint(Pixel::Empty), shape: Shape::Brush, at },
                };
                self.begin(press, bench)?;
            }
            Event::PointerMoved(pos) => self.toolbox.move_to(pixel_at(board.to_board(pos)), bench)?,
            Event::PointerButton { pos, pressed: false, .. } => self.end(board.to_board(pos), bench)?,
            Event::WindowFocused(false) => self.let_go(),
            _ => {}
        }
        Ok(())
    }

    /// Sand keeps coming while the brush stands still.
    pub fn hold(&mut self, bench: &mut Workbench) -> Result<()> {
        self.toolbox.hold(0.0, bench)
    }

    fn take_up(&mut self, tool: toolbox::Tool, pixel: Pixel, radius: u32) {
        self.toolbox.choose_tool(tool);
        self.toolbox.choose_material(materials::Cell::from(pixel).material());
        self.toolbox.radius = radius;
    }

    fn begin(&mut self, press: Press, bench: &mut Workbench) -> Result<()> {
        self.press = Some(press);
        match (press.tool, press.shape) {
            (Tool::Paint(pixel), Shape::Brush) => {
                self.take_up(toolbox::Tool::Round, pixel, self.selection.radius)
            }
            (Tool::Paint(pixel), Shape::Fill) => self.take_up(toolbox::Tool::Fill, pixel, 0),
            (Tool::Mark, _) => {
                let [column, row] =
                    [press.at.x, press.at.y].map(|along| (along as u32 / CELL).min(CELLS - 1));
                return bench.change(|draft| draft.cycle_mark(Cell { column, row }));
            }
            (Tool::Paint(_), Shape::Rectangle) | (Tool::Ruler, _) => return Ok(()),
        }
        self.toolbox.press(pixel_at(press.at), bench)
    }

    /// The ruler and the box are drawn only now, when both of their ends can be snapped.
    fn end(&mut self, to: Pos2, bench: &mut Workbench) -> Result<()> {
        let Some(Press { tool, shape, at }) = self.press.take() else { return Ok(()) };
        let area = snapped_area(at, to);
        let [first, last] = match (tool, shape) {
            (Tool::Ruler, _) => {
                self.take_up(toolbox::Tool::Line, Pixel::Wall, RULER_RADIUS);
                [at, to].map(|end| pixel_at(snapped(end)))
            }
            (Tool::Paint(pixel), Shape::Rectangle) if !area.is_empty() => {
                self.take_up(toolbox::Tool::Rectangle, pixel, 0);
                [[area.left, area.bottom], [area.right - 1, area.top - 1]]
                    .map(|corner| corner.map(|along| along as i32))
            }
            _ => return self.toolbox.release(bench),
        };
        self.toolbox.press(first, bench)?;
        self.toolbox.move_to(last, bench)?;
        self.toolbox.release(bench)
    }

    /// Shows on the board what a click would do.
    pub fn paint_cursor(&self, ui: &Ui, board: BoardRect) {
        let Some(pos) = ui.ctx().pointer_hover_pos().filter(|&pos| board.rect.contains(pos)) else { return };
        let (painter, at, pen) =
            (ui.painter().with_clip_rect(board.rect), board.to_board(pos), Pen::new(1.5, CREAM));
        let on_screen = |at: Pos2| board.to_screen(at.x + 0.5, at.y + 0.5);
        let press =
            self.press.unwrap_or(Press { tool: self.selection.tool, shape: self.selection.shape, at });
        match (press.tool, press.shape, press.at) {
            (Tool::Paint(_), Shape::Rectangle, from) => {
                painter.rect_stroke(board.area(snapped_area(from, at)), 0.0, pen, StrokeKind::Middle);
                painter.circle_stroke(on_screen(snapped(at)), 5.0, pen);
            }
            (Tool::Paint(_), Shape::Fill, _) => _ = painter.circle_filled(pos, 3.0, CREAM),
            (Tool::Paint(_), Shape::Brush, _) => {
                _ = painter.circle_stroke(pos, (self.selection.radius as f32 + 0.5) * board.scale(), pen)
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
            if button(ui, area, index, name, tool == self.selection.tool, |bounds| {
                tool_icon(ui.painter(), bounds, tool)
            }) {
                self.selection.tool = tool;
            }
        }
        for (index, (shape, name, _)) in (TOOLS.len()..).zip(SHAPES) {
            let is_selected = shape == self.selection.shape && matches!(self.selection.tool, Tool::Paint(_));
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
    if let Some(light) = speckles {
        paint::speckle(painter, bounds.shrink(2.0), light);
    }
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
