//! The sandbox's buttons: how they look, and how the arrows move among them.

use egui::{Align2, Color32, Context, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::action::Action;
use super::colour_picker::{ColourPicker, Part, colour32};
use super::icons::Icons;
use crate::app::toolbox::Shade;
use crate::sand::materials::Cell;
use crate::ui;
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, PANEL, RAISED, body};

pub(super) enum Face {
    Icon(&'static str),
    /// An icon that has a colour of its own until it is chosen.
    Tinted(&'static str, Color32),
    /// The same on a dark tile.
    Tab(&'static str, Color32),
    /// The same with no tile.
    Glyph(&'static str, Color32),
    Chip(Chip),
    /// A part of the colour picker, with the shade that it marks.
    Picker(Part, Shade),
    Rainbow,
    /// The last ten seconds, with the shares of them that can be reached and that have been wound back.
    Timeline {
        reach: f32,
        back: f32,
    },
    Text,
    /// Something else is painted there.
    Bare,
}

/// A material in the palette.
pub(super) struct Chip {
    pub icon: &'static str,
    pub colour: Color32,
    pub label: String,
    /// Of the key that chooses it.
    pub digit: Option<usize>,
}

pub(super) struct Button {
    pub bounds: Rect,
    pub face: Face,
    pub action: Action,
    /// The id of its name. That of the line about it is the same with `-about`. A chip has neither.
    pub message: String,
    pub is_chosen: bool,
    pub is_enabled: bool,
}

/// The textures that buttons are painted from.
pub(super) struct Art {
    pub icons: Icons,
    picker: ColourPicker,
}

impl Art {
    pub fn new(context: &Context) -> Self {
        Self { icons: Icons::new(context), picker: ColourPicker::default() }
    }
}

impl Button {
    pub fn new(bounds: Rect, face: Face, message: impl Into<String>, action: Action) -> Self {
        Self { bounds, face, action, message: message.into(), is_chosen: false, is_enabled: true }
    }

    /// Paints all but the icon. Icons have a texture of their own, so painting them together saves draw calls.
    fn paint_tile(&self, ui: &Ui, is_pointed_at: bool, is_gripped: bool) {
        let (painter, bounds) = (ui.painter(), self.bounds);
        let name = match &self.face {
            Face::Chip(chip) => chip.label.clone(),
            _ => ui::i18n::tr!(self.message),
        };
        ui::name(ui::sense(ui, bounds), &name);
        match self.face {
            Face::Icon(_) | Face::Tinted(..) => {
                let lit = if is_pointed_at { RAISED.lerp_to_gamma(CREAM, 0.2) } else { RAISED };
                painter.rect_filled(bounds, 7.0, if self.is_chosen { BRASS } else { lit });
            }
            Face::Tab(_, colour) => {
                let fill = if self.is_chosen { colour } else { INK.lerp_to_gamma(colour, 0.08) };
                painter.rect_filled(bounds, 7.0, fill);
            }
            Face::Chip(ref chip) => chip.paint_tile(painter, bounds, self.is_chosen || is_pointed_at),
            Face::Picker(..) | Face::Glyph(..) | Face::Bare => {}
            Face::Rainbow => {
                let mut stripes = Mesh::default();
                for stripe in 0..8u8 {
                    let [top, bottom] = [stripe, stripe + 1]
                        .map(|edge| bounds.top() + bounds.height() * f32::from(edge) / 8.0);
                    let colour = colour32(Cell::rainbow(f32::from(stripe) / 9.0));
                    stripes.add_colored_rect(Rect::from_x_y_ranges(bounds.x_range(), top..=bottom), colour);
                }
                painter.add(stripes);
            }
            Face::Timeline { reach, back } => paint_timeline(painter, bounds, reach, back, is_gripped),
            Face::Text => ui::button_face(painter, bounds, &name, is_pointed_at),
        }
    }
}

impl Chip {
    fn paint_tile(&self, painter: &Painter, bounds: Rect, is_lit: bool) {
        painter.rect_filled(
            bounds,
            7.0,
            RAISED.lerp_to_gamma(INK, 0.4).lerp_to_gamma(self.colour, if is_lit { 0.26 } else { 0.08 }),
        );
        let mut text =
            bounds.with_min_x(bounds.left() + bounds.height() + 4.0).with_max_x(bounds.right() - 4.0);
        if let Some(digit) = self.digit {
            let key = painter.text(
                text.right_center() - vec2(2.0, 0.0),
                Align2::RIGHT_CENTER,
                digit,
                body(11.0),
                FAINT.gamma_multiply(0.7),
            );
            text.max.x = key.left() - 2.0;
        }
        // A long name takes two lines, as the room is too narrow to set it smaller.
        let lines = painter.layout(self.label.clone(), body(11.5), CREAM, text.width());
        let is_long = painter.layout_no_wrap(self.label.clone(), body(12.5), CREAM).size().x > text.width();
        if is_long && lines.rows.len() == 2 && self.label.contains(' ') {
            painter.galley(text.left_center() - vec2(0.0, lines.size().y / 2.0), lines, CREAM);
        } else {
            ui::paint::fitted_to(painter, text, Align2::LEFT_CENTER, &self.label, body(13.5), CREAM);
        }
    }
}

fn paint_timeline(painter: &Painter, bounds: Rect, reach: f32, back: f32, is_gripped: bool) {
    let track = Rect::from_center_size(bounds.center(), vec2(bounds.width(), 8.0));
    let [start, marker] = [reach, back].map(|share| track.right() - share * track.width());
    painter.rect_filled(track, 4.0, INK);
    painter.rect_filled(track.with_min_x(start), 4.0, RAISED.lerp_to_gamma(CREAM, 0.12));
    painter.rect_filled(track.with_min_x(start).with_max_x(marker), 4.0, BRASS.lerp_to_gamma(RAISED, 0.25));
    for second in 1..10u8 {
        painter.vline(track.left() + track.width() * f32::from(second) / 10.0, track.y_range(), (1.5, PANEL));
    }
    let (radius, colour) = if is_gripped { (9.0, BRASS) } else { (7.0, CREAM) };
    painter.circle(pos2(marker, track.center().y), radius, colour, Stroke::new(2.0, INK));
}

/// `pointed_at` is the button under the pointer or the keyboard's focus. `is_gripping` says that it is a
/// slider, and that the pointer or the arrows are moving its marker. Those within `hidden` are left out.
pub(super) fn paint(
    ui: &Ui,
    buttons: &[Button],
    hidden: Option<Rect>,
    art: &mut Art,
    pointed_at: Option<usize>,
    is_gripping: bool,
) {
    let shown = (0..)
        .zip(buttons)
        .filter(|(_, button)| hidden.is_none_or(|hidden| !hidden.contains_rect(button.bounds)));
    for (index, button) in shown.clone() {
        button.paint_tile(ui, pointed_at == Some(index), is_gripping && pointed_at == Some(index));
    }
    for (_, button) in shown.clone() {
        let (name, tint) = match button.face {
            Face::Icon(name) | Face::Tinted(name, _) | Face::Tab(name, _) if button.is_chosen => (name, INK),
            Face::Icon(name) => (name, CREAM),
            Face::Tinted(name, colour) | Face::Tab(name, colour) | Face::Glyph(name, colour) => {
                (name, colour)
            }
            Face::Chip(Chip { icon, colour, .. }) => (icon, colour),
            _ => continue,
        };
        let Rect { min, max } = button.bounds;
        let middle = match button.face {
            Face::Chip(_) => min + vec2(2.0, 0.0) + Vec2::splat((max.y - min.y) / 2.0),
            _ => button.bounds.center(),
        };
        art.icons.paint(
            ui.painter(),
            middle,
            name,
            tint.gamma_multiply(if button.is_enabled { 1.0 } else { 0.3 }),
        );
    }
    for (index, button) in shown {
        if let Face::Picker(part, shade) = button.face {
            art.picker.paint(ui, button.bounds, part, shade, is_gripping && pointed_at == Some(index));
        }
        let edge = match (button.is_chosen, pointed_at == Some(index)) {
            (_, true) if is_gripping => continue,
            (_, true) => Stroke::new(2.0, CREAM),
            (true, _) if !matches!(button.face, Face::Tab(..)) => Stroke::new(2.5, BRASS),
            _ => continue,
        };
        let radius = if matches!(button.face, Face::Picker(..) | Face::Rainbow) { 2.0 } else { 7.0 };
        ui.painter().rect_stroke(button.bounds, radius, edge, StrokeKind::Middle);
    }
}

pub(super) fn at(buttons: &[Button], point: Pos2) -> Option<usize> {
    buttons.iter().position(|button| button.bounds.contains(point))
}

/// The button that is nearest to a point.
pub(super) fn nearest(buttons: &[Button], point: Pos2) -> Option<usize> {
    (0..buttons.len()).min_by_key(|&index| buttons[index].bounds.distance_sq_to_pos(point) as u32)
}

/// The nearest button in a direction from button `from`, or `from` if there is none.
pub(super) fn neighbour(buttons: &[Button], from: usize, direction: Vec2) -> usize {
    let cost = |button: &Button| {
        let (own, other) = (buttons[from].bounds, button.bounds);
        let (offset, sideways) = (other.center() - own.center(), direction.rot90());
        let reach = (own.size() + other.size()) / 2.0;
        // Buttons differ in size, so the gaps between them count, and their middles only break a tie.
        let ahead = offset.dot(direction) - reach.dot(direction.abs());
        let aside = (offset.dot(sideways).abs() - reach.dot(sideways.abs()) + 6.0).max(0.0);
        (ahead > -1.0).then_some((16.0 * (ahead + 1.0 + 3.0 * aside) + offset.dot(sideways).abs()) as u32)
    };
    (0..)
        .zip(buttons)
        .filter_map(|(index, button)| Some((cost(button)?, index)))
        .min()
        .map_or(from, |(_, index)| index)
}
