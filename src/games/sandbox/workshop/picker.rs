//! A grid of materials to choose one from. Typing narrows it.

use egui::{Align2, Color32, Event, Key, PointerButton, Rect, Stroke, StrokeKind, Ui, vec2};

use crate::base::store::text::folded;
use crate::ui::form::paint_swatch;
use crate::ui::i18n::tr;
use crate::ui::scroll::{Cells, Scroll};
use crate::ui::theme::{CREAM, FAINT, RAISED, body};
use crate::ui::{self, fields, paint, sounds};

const COLUMN_WIDTH: f32 = 112.0;
const SEARCH_HEIGHT: f32 = 36.0;

pub(super) struct Choice<T> {
    pub value: T,
    pub label: String,
    pub about: String,
    pub colour: Option<Color32>,
}

pub(super) struct Picker<T> {
    choices: Vec<Choice<T>>,
    search: String,
    scroll: Scroll,
}

impl<T: Clone + PartialEq> Picker<T> {
    pub fn new(choices: Vec<Choice<T>>, selected: &T) -> Self {
        let mut scroll = Scroll::default();
        scroll.selected = choices.iter().position(|choice| choice.value == *selected).unwrap_or(0);
        Self { choices, search: String::new(), scroll }
    }

    fn matches(&self) -> Vec<&Choice<T>> {
        let search = folded(&self.search);
        let mut found: Vec<_> =
            self.choices.iter().filter(|choice| folded(&choice.label).contains(&search)).collect();
        found.sort_by_cached_key(|choice| !folded(&choice.label).starts_with(&search));
        found
    }

    fn cells(&self, area: Rect) -> Cells {
        let (columns, area) =
            ((area.width() / COLUMN_WIDTH) as usize, area.with_min_y(area.top() + SEARCH_HEIGHT));
        Cells { area, columns: columns.max(1), row_height: 29.0, count: self.matches().len() }
    }

    fn cancel_button(area: Rect) -> Rect {
        Rect::from_min_size(area.right_top() - vec2(92.0, 0.0), vec2(90.0, 30.0))
    }

    /// The answer, once there is one. `Some(None)` is Cancel.
    pub fn read(&mut self, ui: &Ui, event: &Event, area: Rect) -> Option<Option<T>> {
        let cells = self.cells(area);
        let chosen = match event {
            Event::Key { key: Key::Escape, pressed: true, .. } => return Some(None),
            Event::Key { key: Key::Enter, pressed: true, repeat: false, .. } => self.scroll.selected,
            &Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                if Self::cancel_button(area).contains(pos) {
                    return Some(None);
                }
                self.scroll.in_view(cells).find(|(_, bounds)| bounds.contains(pos))?.0
            }
            _ => {
                self.scroll.read(ui, event, cells);
                return None;
            }
        };
        sounds::request(ui, true);
        self.matches().get(chosen).map(|choice| Some(choice.value.clone()))
    }

    /// Returns the line about the selected choice.
    pub fn paint(&mut self, ui: &Ui, area: Rect) -> String {
        let (painter, cancel) = (ui.painter(), Self::cancel_button(area));
        let search = Rect::from_x_y_ranges(area.left() + 1.5..=cancel.left() - 6.0, cancel.y_range());
        if fields::text_field(ui, "material to pick", search, &mut self.search, true) {
            self.scroll = Scroll::default();
        }
        if self.search.is_empty() {
            let (room, hint) = (search.shrink2(vec2(14.0, 0.0)), tr!("workshop-search"));
            paint::fitted_to(painter, room, Align2::LEFT_CENTER, &hint, body(15.0), FAINT);
        }
        let cells = self.cells(area);
        self.scroll.show_selected(cells);
        ui::button(ui, cancel, &tr!("cancel"));
        let matches = self.matches();
        for (index, bounds) in self.scroll.in_view(cells) {
            let Choice { label, colour, .. } = matches[index];
            ui::name(ui::sense(ui, bounds), label);
            painter.rect_filled(bounds, 7.0, RAISED);
            if let Some(colour) = *colour {
                paint_swatch(painter, bounds.left_center() + vec2(13.0, 0.0), colour);
            }
            let room =
                bounds.shrink(3.0).with_min_x(bounds.left() + if colour.is_some() { 25.0 } else { 8.0 });
            paint::fitted_to(painter, room, Align2::LEFT_CENTER, label, body(14.0), CREAM);
            if index == self.scroll.selected {
                painter.rect_stroke(bounds, 7.0, Stroke::new(2.0, CREAM), StrokeKind::Middle);
            }
        }
        self.scroll.paint_bar(painter, cells);
        matches.get(self.scroll.selected).map(|choice| choice.about.clone()).unwrap_or_default()
    }
}
