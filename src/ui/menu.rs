//! A list of rows that works by mouse and by keyboard, and scrolls if it must.

use egui::{Align2, Event, Key, Painter, Rect, Shape, Stroke, Ui, pos2, vec2};

use super::theme::{BRASS, CREAM, FAINT, INK, OASIS_LIGHT, body};
use super::{button_face, name, paint, sense, sounds};

const ROW_PITCH: f32 = 46.0;
const GAP: f32 = 8.0;
const REFOCUS_SECONDS: f64 = 0.25;

pub(crate) struct Row<Choice> {
    pub label: String,
    /// The value shown at the right.
    value: Option<String>,
    /// Whether Left and Right step through its values.
    is_dial: bool,
    /// `None` for a row that cannot be chosen.
    pub choice: Option<Choice>,
    /// The explanation that the page shows while the row is selected.
    pub about: String,
    pub needs_confirmation: bool,
}

impl<Choice> Row<Choice> {
    pub fn new(label: String, choice: Choice) -> Self {
        Self {
            label,
            value: None,
            is_dial: false,
            choice: Some(choice),
            about: String::new(),
            needs_confirmation: false,
        }
    }

    pub fn stepper(label: String, value: impl ToString, choice: Choice) -> Self {
        Self { is_dial: true, ..Self::new(label, choice).showing(value) }
    }

    pub fn showing(self, value: impl ToString) -> Self {
        Self { value: Some(value.to_string()), ..self }
    }

    pub fn about(self, about: String) -> Self {
        Self { about, ..self }
    }

    /// Makes the pause menu ask before it returns this row's choice.
    pub fn asks_first(self) -> Self {
        Self { needs_confirmation: true, ..self }
    }

    pub fn map<Other>(self, wrap: impl FnOnce(Choice) -> Other) -> Row<Other> {
        let Self { label, value, is_dial, choice, about, needs_confirmation } = self;
        Row { label, value, is_dial, choice: choice.map(wrap), about, needs_confirmation }
    }

    pub fn only_if(self, can_be_chosen: bool) -> Self {
        Self { choice: self.choice.filter(|_| can_be_chosen), ..self }
    }
}

/// The direction in which a row's value was stepped. Choosing any other row gives `Next`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StepDirection {
    Back,
    Next,
}

impl StepDirection {
    /// The neighbour of `value` in `choices`, wrapping around. An unlisted value leads to the first or the last.
    pub fn among<T: PartialEq + Clone>(self, choices: &[T], value: &T) -> T {
        let count = choices.len();
        let index = match (choices.iter().position(|choice| choice == value), self) {
            (Some(index), Self::Next) => index + 1,
            (None, Self::Next) => 0,
            (index, Self::Back) => index.unwrap_or(0) + count - 1,
        };
        choices[index % count].clone()
    }

    /// The next multiple of `step` within `range`.
    pub fn along(self, range: std::ops::RangeInclusive<u32>, step: u32, value: u32) -> u32 {
        let next = if self == Self::Next { value / step + 1 } else { value.div_ceil(step).saturating_sub(1) };
        (next * step).clamp(*range.start(), *range.end())
    }
}

#[derive(Default)]
pub(crate) struct Menu {
    pub selected: usize,
    /// For a menu that appears while the player may still be tapping Space to pour.
    pub ignores_space: bool,
    /// For a menu that appears under the pointer, between the two clicks of a double click.
    pub ignores_double_clicks: bool,
    /// The first row that is in view.
    top: f32,
    /// When the window last got the focus. The click that gave it is not meant for a button.
    focused_at: Option<f64>,
}

impl Menu {
    pub fn at(selected: usize) -> Self {
        Self { selected, ..Self::default() }
    }

    pub fn height(rows: usize) -> f32 {
        ROW_PITCH * rows as f32 - GAP
    }

    /// `rows` must not be empty. Returns what is chosen in this frame.
    pub fn show<Choice: Clone>(
        &mut self,
        ui: &Ui,
        area: Rect,
        rows: &[Row<Choice>],
    ) -> Option<(Choice, StepDirection)> {
        let in_view = (((area.height() + GAP + 0.5) / ROW_PITCH) as usize).clamp(1, rows.len());
        let was_selected = self.selected;
        let mut chosen = self.read(ui, area, rows, in_view);
        if self.selected != was_selected {
            sounds::request(ui, false);
        }
        let is_refocused =
            self.focused_at.is_some_and(|since| ui.input(|input| input.time) - since < REFOCUS_SECONDS);
        for (index, row) in rows.iter().enumerate().skip(self.top as usize).take(in_view) {
            let bounds = self.place(area, index);
            let response = name(sense(ui, bounds), &row.label);
            let middle_of_dial = bounds.right() - 0.24 * bounds.width();
            let is_back = |at: egui::Pos2| row.is_dial && (bounds.center().x..middle_of_dial).contains(&at.x);
            let is_repeat =
                self.ignores_double_clicks && (response.double_clicked() || response.triple_clicked());
            if response.clicked() && !is_refocused && !is_repeat {
                self.selected = index;
                chosen = chosen.or(Some((
                    index,
                    if response.interact_pointer_pos().is_some_and(is_back) {
                        StepDirection::Back
                    } else {
                        StepDirection::Next
                    },
                )));
            }
            paint_row(ui.painter(), bounds, row, index == self.selected);
        }
        if in_view < rows.len() {
            let y = |row: f32| area.top() + Self::height(in_view) * row / rows.len() as f32;
            let bar = |from, to| {
                Rect::from_x_y_ranges(
                    area.right() + 7.0..=area.right() + 12.0,
                    y(from)..=y(to).max(y(from) + 8.0),
                )
            };
            ui.painter().rect_filled(bar(0.0, rows.len() as f32), 2.5, INK.gamma_multiply(0.8));
            ui.painter().rect_filled(bar(self.top.floor(), self.top.floor() + in_view as f32), 2.5, BRASS);
        }
        let (index, turn) = chosen?;
        let choice = rows[index].choice.clone()?;
        sounds::request(ui, true);
        ui.ctx().request_repaint();
        Some((choice, turn))
    }

    fn place(&self, area: Rect, index: usize) -> Rect {
        Rect::from_min_size(
            area.min + vec2(0.0, ROW_PITCH * (index as f32 - self.top.floor())),
            vec2(area.width(), ROW_PITCH - GAP),
        )
    }

    fn scroll_by(&mut self, rows: f32, count: usize, in_view: usize) {
        self.top = (self.top + rows).clamp(0.0, (count - in_view) as f32);
        self.selected = self.selected.clamp(self.top as usize, self.top as usize + in_view - 1);
    }

    /// Takes the events in order, since a slow frame may hold a move and the Enter that follows it.
    fn read<Choice>(
        &mut self,
        ui: &Ui,
        area: Rect,
        rows: &[Row<Choice>],
        in_view: usize,
    ) -> Option<(usize, StepDirection)> {
        let (last, mut chosen) = (rows.len() - 1, None);
        self.selected = self.selected.min(last);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::WindowFocused(true) => self.focused_at = Some(ui.input(|input| input.time)),
                Event::PointerMoved(at) => {
                    let mut shown = (0..=last).skip(self.top as usize).take(in_view);
                    self.selected =
                        shown.find(|&index| self.place(area, index).contains(at)).unwrap_or(self.selected);
                }
                Event::MouseWheel { unit, delta, .. } => {
                    let lines =
                        if unit == egui::MouseWheelUnit::Point { delta.y / ROW_PITCH } else { delta.y };
                    self.scroll_by(-lines, rows.len(), in_view);
                }
                Event::Key { key, physical_key, pressed: true, repeat, modifiers } if chosen.is_none() => {
                    let (here, is_dial) = (self.selected, rows[self.selected].is_dial);
                    match physical_key.unwrap_or(key) {
                        Key::Tab if modifiers.shift => self.selected = here.checked_sub(1).unwrap_or(last),
                        Key::ArrowUp | Key::W => self.selected = here.checked_sub(1).unwrap_or(last),
                        Key::ArrowDown | Key::S | Key::Tab => self.selected = (here + 1) % rows.len(),
                        Key::PageUp => self.selected = here.saturating_sub(in_view),
                        Key::PageDown => self.selected = (here + in_view).min(last),
                        Key::Home => self.selected = 0,
                        Key::End => self.selected = last,
                        Key::ArrowLeft | Key::A if is_dial => chosen = Some((here, StepDirection::Back)),
                        Key::ArrowRight | Key::D if is_dial => chosen = Some((here, StepDirection::Next)),
                        Key::Space if self.ignores_space => {}
                        Key::Enter | Key::Space if !repeat => chosen = Some((here, StepDirection::Next)),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        match super::scroll::swiped_rows(ui, area, ROW_PITCH) {
            0 => {}
            swiped => self.scroll_by(swiped as f32, rows.len(), in_view),
        }
        if !(self.top as usize..self.top as usize + in_view).contains(&self.selected) {
            self.top =
                (self.top as usize).clamp((self.selected + 1).saturating_sub(in_view), self.selected) as f32;
        }
        self.top = self.top.min((rows.len() - in_view) as f32);
        chosen
    }
}

fn paint_row<Choice>(painter: &Painter, bounds: Rect, row: &Row<Choice>, is_selected: bool) {
    let mut painter = painter.clone();
    painter.multiply_opacity(if row.choice.is_some() { 1.0 } else { 0.55 });
    let Some(value) = &row.value else { return button_face(&painter, bounds, &row.label, is_selected) };
    button_face(&painter, bounds, "", is_selected);
    let [lettering, accent, arrows] = if is_selected { [INK; 3] } else { [CREAM, OASIS_LIGHT, FAINT] };
    let inner = bounds.shrink2(vec2(14.0, 0.0));
    let right = inner.with_min_x(bounds.center().x + 8.0);
    let taken = match row.is_dial {
        true => {
            for (tip, back) in [(right.left(), 7.0), (right.right(), -7.0)] {
                let y = bounds.center().y;
                painter.add(Shape::convex_polygon(
                    vec![pos2(tip, y), pos2(tip + back, y - back), pos2(tip + back, y + back)],
                    arrows,
                    Stroke::NONE,
                ));
            }
            paint::fitted(&painter, right.shrink2(vec2(13.0, 0.0)), value, body(17.0), accent);
            right
        }
        false => paint::fitted_to(&painter, right, Align2::RIGHT_CENTER, value, body(15.0), accent),
    };
    paint::fitted_to(
        &painter,
        inner.with_max_x(taken.left() - 10.0),
        Align2::LEFT_CENTER,
        &row.label,
        body(18.0),
        lettering,
    );
}
