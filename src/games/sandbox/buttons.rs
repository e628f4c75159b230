//! The sandbox's buttons: how they look, and how the arrows move among them.

use egui::{Color32, Context, Mesh, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2};

use super::action::Action;
use super::colour_picker::{ColourPicker, Part, colour32};
use super::icons::Icons;
use crate::app::toolbox::Shade;
use crate::sand::materials::Cell;
use crate::ui;
use crate::ui::theme::{BRASS, CREAM, INK, RAISED};

pub(super) enum Face {
    Icon(&'static str),
    /// An icon in a material's own colour, on a dark tile.
    Material(&'static str, Color32),
    /// A part of the colour picker, with the shade that it marks.
    Picker(Part, Shade),
    Rainbow,
    Text,
}

pub(super) struct Button {
    pub bounds: Rect,
    pub face: Face,
    pub action: Action,
    /// The id of its name. That of the line about it is the same with `-about`.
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
    /// Paints all but the icon. Icons have a texture of their own, so painting them together saves draw calls.
    fn paint_tile(&self, ui: &Ui, is_pointed_at: bool) {
        let (painter, bounds, name) = (ui.painter(), self.bounds, ui::i18n::tr!(self.message));
        ui::name(ui::sense(ui, bounds), &name);
        match self.face {
            Face::Icon(_) => {
                let lit = if is_pointed_at { RAISED.lerp_to_gamma(CREAM, 0.2) } else { RAISED };
                painter.rect_filled(bounds, 7.0, if self.is_chosen { BRASS } else { lit });
            }
            Face::Material(_, colour) => {
                _ = painter.rect_filled(bounds, 7.0, INK.lerp_to_gamma(colour, 0.14))
            }
            Face::Picker(..) => {}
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
            Face::Text => ui::button_face(painter, bounds, &name, is_pointed_at),
        }
    }
}

/// `pointed_at` is the button under the pointer or the keyboard's focus. `is_picking` says that it is a
/// part of the colour picker, and that the pointer or the arrows are moving its marker.
pub(super) fn paint(ui: &Ui, buttons: &[Button], art: &mut Art, pointed_at: Option<usize>, is_picking: bool) {
    (0..).zip(buttons).for_each(|(index, button)| button.paint_tile(ui, pointed_at == Some(index)));
    for button in buttons {
        let (name, tint) = match button.face {
            Face::Icon(name) if button.is_chosen => (name, INK),
            Face::Icon(name) => (name, CREAM.gamma_multiply(if button.is_enabled { 1.0 } else { 0.3 })),
            Face::Material(name, colour) => (name, colour),
            _ => continue,
        };
        art.icons.paint(ui.painter(), button.bounds.center(), name, tint);
    }
    for (index, button) in (0..).zip(buttons) {
        if let Face::Picker(part, shade) = button.face {
            art.picker.paint(ui, button.bounds, part, shade, is_picking && pointed_at == Some(index));
        }
        let edge = match (button.is_chosen, pointed_at == Some(index)) {
            (_, true) if is_picking => continue,
            (_, true) => Stroke::new(2.0, CREAM),
            (true, _) => Stroke::new(2.5, BRASS),
            _ => continue,
        };
        let radius = if matches!(button.face, Face::Picker(..) | Face::Rainbow) { 2.0 } else { 7.0 };
        ui.painter().rect_stroke(button.bounds, radius, edge, StrokeKind::Middle);
    }
}

pub(super) fn at(buttons: &[Button], point: Pos2) -> Option<usize> {
    buttons.iter().position(|button| button.bounds.contains(point))
}

/// The nearest button in a direction from button `from`, or `from` if there is none.
pub(super) fn neighbour(buttons: &[Button], from: usize, direction: Vec2) -> usize {
    let cost = |button: &Button| {
        let offset = button.bounds.center() - buttons[from].bounds.center();
        let (ahead, aside) = (offset.dot(direction), offset.dot(direction.rot90()).abs());
        (ahead > 4.0).then_some((ahead + 3.0 * aside) as u32)
    };
    (0..)
        .zip(buttons)
        .filter_map(|(index, button)| Some((cost(button)?, index)))
        .min()
        .map_or(from, |(_, index)| index)
}
