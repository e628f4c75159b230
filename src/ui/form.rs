//! A column of sliders, dials and buttons that works by mouse, keyboard and gamepad.

use egui::{
    Align2, Color32, Event, Key, Mesh, Painter, PointerButton, Rect, Shape, Stroke, StrokeKind, Ui, pos2,
    vec2,
};

use super::i18n::tr;
use super::scroll::{Cells, Scroll};
use super::theme::{BRASS, CREAM, DARK_BRASS, FAINT, INK, OASIS_LIGHT, RAISED, body, display};
use super::{button_face, name, paint, sense, sounds};

const LINE_HEIGHT: f32 = 33.0;
/// The share of a line's width that its label takes.
const LABEL_SHARE: f32 = 0.4;
const VALUE_WIDTH: f32 = 66.0;

pub(crate) enum Control {
    /// The whole line is the button.
    Button,
    /// A button with a value at its right, which may be a material with its colour.
    Value(String, Option<Color32>),
    Dial(String),
    /// The knob's place from 0 to 1, the value, and the colours of the track if it has any.
    Slider(f32, String, Vec<Color32>),
    Tabs(Vec<String>, usize),
    /// Several buttons side by side, and the one that the arrows are on.
    Buttons(Vec<String>, usize),
}

pub(crate) struct Line<Id> {
    pub id: Id,
    pub label: String,
    /// Shown under the form while the line is selected.
    pub about: String,
    pub control: Control,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    Press,
    /// So many stops up or down.
    Step(isize),
    /// To a place from 0 to 1 along a slider or a row of tabs.
    Slide(f32),
}

impl<Id> Line<Id> {
    /// Its label is the message `text`, and the line about it is that with `-about`.
    pub fn new(id: Id, text: &str, control: Control) -> Self {
        Self { id, label: tr!(text), about: tr!(format!("{text}-about")), control }
    }
}

impl Gesture {
    /// The stop that it leads to, of `count` along a slider.
    pub fn along(self, now: usize, count: usize) -> usize {
        match self {
            Self::Press => now,
            Self::Step(stops) => now.saturating_add_signed(stops).min(count - 1),
            Self::Slide(place) => (place * (count - 1) as f32).round() as usize,
        }
    }

    /// The choice that it leads to, of `count` that wrap round.
    pub fn around(self, now: usize, count: usize) -> usize {
        match self {
            Self::Press => (now + 1) % count,
            Self::Step(stops) => (now as isize + stops).rem_euclid(count as isize) as usize,
            Self::Slide(place) => ((place * count as f32) as usize).min(count - 1),
        }
    }
}

#[derive(Default)]
pub(crate) struct Form {
    pub scroll: Scroll,
    /// The track of the selected slider, while the pointer drags its knob.
    dragged: Option<Rect>,
}

impl Form {
    /// Takes one event. `lines` must not be empty.
    pub fn read<Id: Clone>(
        &mut self,
        ui: &Ui,
        event: &Event,
        area: Rect,
        lines: &[Line<Id>],
    ) -> Option<(Id, Gesture)> {
        let cells = cells(area, lines.len());
        let place_on = |track: Rect, x: f32| ((x - track.left()) / track.width()).clamp(0.0, 1.0);
        self.scroll.show_selected(cells);
        let gesture = match (event, self.dragged) {
            (&Event::PointerMoved(at), Some(track)) => Gesture::Slide(place_on(track, at.x)),
            (Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false), _) => {
                self.dragged = None;
                return None;
            }
            (&Event::PointerButton { pos, button: PointerButton::Primary, .. }, _) => {
                let (index, bounds) = self.scroll.in_view(cells).find(|(_, bounds)| bounds.contains(pos))?;
                self.scroll.selected = index;
                let right = right_part(bounds);
                match lines[index].control {
                    Control::Slider(..) if pos.x < right.left() - 12.0 => return None,
                    Control::Slider(..) => {
                        Gesture::Slide(place_on(*self.dragged.insert(track(bounds)), pos.x))
                    }
                    Control::Tabs(..) | Control::Buttons(..) => Gesture::Slide(place_on(bounds, pos.x)),
                    Control::Dial(_) if pos.x < right.center().x => Gesture::Step(-1),
                    _ => Gesture::Press,
                }
            }
            (&Event::Key { key, pressed: true, repeat, .. }, _) => {
                let is_button =
                    matches!(lines[self.scroll.selected].control, Control::Button | Control::Value(..));
                match key {
                    Key::Enter if !repeat => Gesture::Press,
                    Key::ArrowLeft if !is_button => Gesture::Step(-1),
                    Key::ArrowRight if !is_button => Gesture::Step(1),
                    _ => {
                        self.scroll.read(ui, event, cells);
                        return None;
                    }
                }
            }
            _ => {
                self.scroll.read(ui, event, cells);
                return None;
            }
        };
        if self.dragged.is_none() {
            sounds::request(ui, gesture == Gesture::Press);
        }
        Some((lines[self.scroll.selected].id.clone(), gesture))
    }

    pub fn paint<Id>(&mut self, ui: &Ui, area: Rect, lines: &[Line<Id>]) {
        let cells = cells(area, lines.len());
        self.scroll.show_selected(cells);
        for (index, bounds) in self.scroll.in_view(cells) {
            name(sense(ui, bounds), &lines[index].label);
            paint_line(ui.painter(), bounds, &lines[index], index == self.scroll.selected);
        }
        self.scroll.paint_bar(ui.painter(), cells);
    }
}

fn cells(area: Rect, count: usize) -> Cells {
    Cells { area, columns: 1, row_height: LINE_HEIGHT, count }
}

fn right_part(line: Rect) -> Rect {
    line.with_min_x(line.left() + LABEL_SHARE * line.width()).shrink2(vec2(8.0, 0.0))
}

fn track(line: Rect) -> Rect {
    let right = right_part(line);
    Rect::from_x_y_ranges(
        right.left()..=right.right() - VALUE_WIDTH,
        line.center().y - 4.0..=line.center().y + 4.0,
    )
}

fn paint_line<Id>(painter: &Painter, bounds: Rect, line: &Line<Id>, is_selected: bool) {
    let right = right_part(bounds);
    let value = |area, align, text| paint::fitted_to(painter, area, align, text, body(15.0), OASIS_LIGHT);
    let is_plain = matches!(line.control, Control::Slider(..) | Control::Tabs(..) | Control::Buttons(..));
    painter.rect_filled(bounds, 8.0, if is_plain { INK.gamma_multiply(0.55) } else { RAISED });
    let mut label = bounds.with_max_x(right.left() - 8.0).with_min_x(bounds.left() + 10.0);
    match &line.control {
        Control::Button => paint::fitted(painter, bounds.shrink(6.0), &line.label, body(16.0), CREAM),
        Control::Value(text, swatch) => {
            let mut taken = value(right.with_min_x(right.left() + 20.0), Align2::RIGHT_CENTER, text).left();
            if let Some(colour) = *swatch {
                paint_swatch(painter, pos2(taken - 13.0, bounds.center().y), colour);
                taken -= 20.0;
            }
            label.max.x = taken - 8.0;
        }
        Control::Dial(text) => {
            for (tip, back) in [(right.left(), 6.0), (right.right(), -6.0)] {
                let y = bounds.center().y;
                let corners = vec![pos2(tip, y), pos2(tip + back, y - back), pos2(tip + back, y + back)];
                painter.add(Shape::convex_polygon(corners, FAINT, Stroke::NONE));
            }
            value(right.shrink2(vec2(12.0, 0.0)), Align2::CENTER_CENTER, text);
        }
        Control::Slider(place, text, colours) => {
            paint_slider(painter, track(bounds), *place, colours);
            value(right.with_min_x(right.right() - VALUE_WIDTH + 10.0), Align2::RIGHT_CENTER, text);
        }
        Control::Tabs(names, chosen) => paint_tabs(painter, bounds, names, *chosen),
        Control::Buttons(names, reached) => {
            let pointer = painter.ctx().pointer_hover_pos().filter(|&at| bounds.contains(at));
            for (index, (place, name)) in tab_places(bounds, names.len()).zip(names).enumerate() {
                let is_lit = is_selected && pointer.map_or(index == *reached, |at| place.contains(at));
                button_face(painter, place.shrink2(vec2(2.0, 0.0)), name, is_lit);
            }
            return;
        }
    }
    if !matches!(line.control, Control::Button | Control::Tabs(..)) {
        paint::fitted_to(painter, label, Align2::LEFT_CENTER, &line.label, body(15.0), CREAM);
    }
    if is_selected {
        painter.rect_stroke(bounds, 8.0, Stroke::new(2.0, CREAM), StrokeKind::Middle);
    }
}

/// Cuts `bounds` into so many equal parts, from the left.
pub(crate) fn tab_places(bounds: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let pitch = vec2(bounds.width() / count as f32, bounds.height());
    (0..count).map(move |index| Rect::from_min_size(bounds.min + vec2(pitch.x * index as f32, 0.0), pitch))
}

pub(crate) fn paint_tabs(painter: &Painter, bounds: Rect, names: &[String], chosen: usize) {
    for (index, (tab, name)) in tab_places(bounds, names.len()).zip(names).enumerate() {
        if index == chosen {
            painter.rect_filled(tab, 8.0, BRASS);
        }
        let colour = if index == chosen { INK } else { BRASS };
        paint::fitted(painter, tab.shrink2(vec2(4.0, 0.0)), name, display(16.0), colour);
    }
}

fn paint_slider(painter: &Painter, track: Rect, place: f32, colours: &[Color32]) {
    let knob = pos2(egui::lerp(track.x_range(), place), track.center().y);
    if colours.is_empty() {
        painter.rect_filled(track, 4.0, RAISED);
        painter.rect_filled(track.with_max_x(knob.x), 4.0, DARK_BRASS);
    }
    let mut stripes = Mesh::default();
    for (stripe, &colour) in tab_places(track.expand2(vec2(0.0, 3.0)), colours.len()).zip(colours) {
        stripes.add_colored_rect(stripe, colour);
    }
    painter.add(stripes);
    painter.circle(knob, 7.5, BRASS, Stroke::new(1.5, INK));
}

pub(crate) fn paint_swatch(painter: &Painter, centre: egui::Pos2, colour: Color32) {
    let bounds = Rect::from_center_size(centre, vec2(14.0, 14.0));
    painter.rect(bounds, 4.0, colour, Stroke::new(1.0, CREAM.gamma_multiply(0.45)), StrokeKind::Inside);
}
