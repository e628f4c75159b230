//! A selection in a grid of equal cells, which the arrows, the wheel and the pointer move.

use egui::{Event, Key, Painter, Pos2, Rect, Ui, vec2};

use super::sounds;
use super::theme::{BRASS, INK};

/// Where the cells of a list go.
#[derive(Clone, Copy)]
pub(crate) struct Cells {
    pub area: Rect,
    pub columns: usize,
    pub row_height: f32,
    pub count: usize,
}

impl Cells {
    fn rows(self) -> usize {
        self.count.div_ceil(self.columns)
    }

    fn rows_in_view(self) -> usize {
        ((self.area.height() / self.row_height) as usize).max(1)
    }
}

/// The rows by which a list scrolls down in this frame, under a finger that went down in `area`.
pub(crate) fn swiped_rows(ui: &Ui, area: Rect, row_height: f32) -> isize {
    let swipe = |pointer: &egui::PointerState| {
        let origin = pointer.press_origin().filter(|&at| pointer.primary_down() && area.contains(at))?;
        let now = pointer.latest_pos()?;
        let before = if pointer.primary_pressed() { origin } else { now - pointer.delta() };
        // Whole rows, so that a tap that trembles stays on its row.
        let rows = |at: Pos2| ((origin.y - at.y) / row_height) as isize;
        Some(rows(now) - rows(before))
    };
    ui.input(|input| swipe(&input.pointer)).unwrap_or(0)
}

#[derive(Default)]
pub(crate) struct Scroll {
    pub selected: usize,
    /// The first row in view.
    top: f32,
}

impl Scroll {
    /// Left and Right move the selection only where there is more than one column.
    pub fn read(&mut self, ui: &Ui, event: &Event, cells: Cells) {
        let (before, last) = (self.selected, cells.count.saturating_sub(1));
        let (across, page) = (cells.columns, cells.columns * cells.rows_in_view());
        match *event {
            Event::PointerMoved(at) => self.selected = self.index_at(at, cells).unwrap_or(before),
            Event::MouseWheel { unit, delta, .. } if ui.rect_contains_pointer(cells.area) => {
                let is_smooth = unit == egui::MouseWheelUnit::Point;
                self.top -= if is_smooth { delta.y / cells.row_height } else { 2.0 * delta.y };
                self.top = self.top.clamp(0.0, cells.rows().saturating_sub(cells.rows_in_view()) as f32);
                let first = self.top as usize * across;
                self.selected = before.clamp(first, first + page - 1);
            }
            Event::Key { key, pressed: true, .. } => {
                self.selected = match key {
                    Key::ArrowUp => before.checked_sub(across).unwrap_or(last),
                    Key::ArrowDown if before / across == last / across => before % across,
                    Key::ArrowDown => before + across,
                    Key::ArrowLeft if across > 1 => before.saturating_sub(1),
                    Key::ArrowRight if across > 1 => before + 1,
                    Key::PageUp => before.saturating_sub(page),
                    Key::PageDown => before + page,
                    Key::Home => 0,
                    Key::End => last,
                    _ => before,
                };
                if self.selected != before {
                    sounds::request(ui, false);
                }
            }
            _ => {}
        }
        self.show_selected(cells);
    }

    pub fn show_selected(&mut self, cells: Cells) {
        self.selected = self.selected.min(cells.count.saturating_sub(1));
        let (row, in_view) = (self.selected / cells.columns, cells.rows_in_view());
        if !(self.top as usize..self.top as usize + in_view).contains(&row) {
            self.top = (self.top as usize).clamp((row + 1).saturating_sub(in_view), row) as f32;
        }
        self.top = self.top.min(cells.rows().saturating_sub(in_view) as f32);
    }

    /// The index and the place of each cell in view.
    pub fn in_view(&self, cells: Cells) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let (first, columns) = (self.top as usize * cells.columns, cells.columns);
        let pitch = vec2(cells.area.width() / columns as f32, cells.row_height);
        (first..cells.count.min(first + cells.rows_in_view() * columns)).map(move |index| {
            let corner = pitch * vec2((index % columns) as f32, ((index - first) / columns) as f32);
            (index, Rect::from_min_size(cells.area.min + corner, pitch).shrink(1.5))
        })
    }

    fn index_at(&self, at: Pos2, cells: Cells) -> Option<usize> {
        self.in_view(cells).find(|(_, bounds)| bounds.contains(at)).map(|(index, _)| index)
    }

    /// Paints a bar at the right of the area, unless all is in view.
    pub fn paint_bar(&self, painter: &Painter, cells: Cells) {
        let (area, rows, in_view) = (cells.area, cells.rows() as f32, cells.rows_in_view() as f32);
        let bar = |from: f32, to: f32| {
            let [top, bottom] = [from, to].map(|row| area.top() + in_view * cells.row_height * row / rows);
            Rect::from_x_y_ranges(area.right() + 2.0..=area.right() + 6.0, top..=bottom)
        };
        if in_view < rows {
            painter.rect_filled(bar(0.0, rows), 2.0, INK);
            painter.rect_filled(bar(self.top.floor(), self.top.floor() + in_view), 2.0, BRASS);
        }
    }
}
