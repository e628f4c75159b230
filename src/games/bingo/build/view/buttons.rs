//! Buttons that a [`Pointer`](super::Pointer) presses, whichever device moves it.

use egui::{Pos2, Rect, Ui, vec2};

use crate::ui;

const GAP: f32 = 6.0;

/// The buttons of one frame, painted as they are added.
pub(crate) struct Buttons<'a, Command> {
    pub ui: &'a Ui,
    pointer: Option<Pos2>,
    places: Vec<(Rect, Command)>,
}

impl<'a, Command> Buttons<'a, Command> {
    pub fn new(ui: &'a Ui, pointer: Option<Pos2>) -> Self {
        Self { ui, pointer, places: Vec::new() }
    }

    /// With no command it is greyed out.
    pub fn add(&mut self, bounds: Rect, label: &str, is_lit: bool, command: impl Into<Option<Command>>) {
        let command = command.into();
        let mut painter = self.ui.painter().clone();
        painter.multiply_opacity(if command.is_some() { 1.0 } else { 0.45 });
        ui::button_face(&painter, bounds, label, is_lit);
        if let Some(command) = command {
            self.add_unpainted(bounds, label, command);
        }
    }

    /// For a button that the caller paints first. Returns whether the pointer is on it.
    pub fn add_unpainted(&mut self, bounds: Rect, name: &str, command: Command) -> bool {
        ui::name(ui::sense(self.ui, bounds), name);
        self.places.push((bounds, command));
        let is_pointed_at = self.pointer.is_some_and(|at| bounds.contains(at));
        if is_pointed_at {
            let radius = (bounds.height() * 0.28).min(14.0);
            self.ui.painter().rect_filled(bounds, radius, ui::theme::CREAM.gamma_multiply(0.14));
        }
        is_pointed_at
    }

    /// Where each button is, for the next frame's presses.
    pub fn into_places(self) -> Vec<(Rect, Command)> {
        self.places
    }
}

/// Cuts rows off the top and the bottom of what is left of an area.
pub(crate) struct Rows(pub Rect);

impl Rows {
    pub fn top(&mut self, height: f32) -> Rect {
        let row = self.0.with_max_y(self.0.top() + height);
        self.0.min.y = row.bottom() + GAP;
        row
    }

    pub fn bottom(&mut self, height: f32) -> Rect {
        let row = self.0.with_min_y(self.0.bottom() - height);
        self.0.max.y = row.top() - GAP;
        row
    }

    /// The height, up to `most`, at which so many rows fit.
    pub fn height_for(&self, count: usize, most: f32) -> f32 {
        ((self.0.height() + GAP) / count.max(1) as f32 - GAP).min(most)
    }
}

/// Shares the width of `row` out by weight.
pub(crate) fn columns<const COUNT: usize>(row: Rect, weights: [f32; COUNT]) -> [Rect; COUNT] {
    let unit = (row.width() - GAP * (COUNT as f32 - 1.0)) / weights.iter().sum::<f32>();
    let mut corner = row.min;
    weights.map(|weight| {
        let column = Rect::from_min_size(corner, vec2(unit * weight, row.height()));
        corner.x = column.right() + GAP;
        column
    })
}
