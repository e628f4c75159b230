//! Text entry, and the box that dialogs sit in.

use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Painter, Rect, Stroke, StrokeKind, TextEdit, Ui, UiBuilder, Vec2, vec2};

use super::button::{button, button_face, sense};
use super::keys::pressed;
use super::paint;
use super::theme::{BRASS, CREAM, INK, RAISED, body, display};
use crate::platform::page;
use crate::ui::i18n::tr;

/// A child of `ui` that can be restyled or disabled on its own.
pub(crate) fn child(ui: &Ui, name: &str, bounds: Rect) -> Ui {
    Ui::new(
        ui.ctx().clone(),
        ui.scope_id().with(name),
        UiBuilder::new().layer_id(ui.layer_id()).max_rect(bounds),
    )
}

/// A one-line text field. Returns whether its text changed.
pub(crate) fn text_field(ui: &Ui, name: &str, bounds: Rect, text: &mut String, takes_focus: bool) -> bool {
    ui.painter().rect_filled(bounds, 8.0, INK);
    let inner = bounds.shrink2(vec2(10.0, 0.0));
    let id = ui.scope_id().with((name, "text"));
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let typed = has_focus.then(|| page::offer_keyboard(text)).flatten();
    let is_replaced = typed.map(|typed| *text = typed).is_some();
    let edit = TextEdit::singleline(text).id(id).frame(egui::Frame::NONE).font(body(17.0)).text_color(CREAM);
    let response =
        child(ui, name, inner).add_sized(inner.size(), edit.align(Align2::LEFT_CENTER).char_limit(1024));
    let takes_focus = takes_focus && ui.memory(|memory| memory.focused().is_none());
    if takes_focus {
        response.request_focus();
        ui.ctx().request_repaint();
    }
    // Typing replaces the suggestion, unless a click has put the cursor somewhere.
    if takes_focus || (response.gained_focus() && !response.hovered()) {
        let mut state = TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
        state
            .cursor
            .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        state.store(ui.ctx(), response.id);
    }
    let edge = if response.has_focus() { BRASS } else { RAISED };
    ui.painter().rect_stroke(bounds, 8.0, Stroke::new(1.5, edge), StrokeKind::Inside);
    is_replaced || response.changed()
}

/// Dims `behind` and paints a box with a heading in its middle. Returns the room under the heading.
pub(crate) fn dialog_box(painter: &Painter, behind: Rect, size: Vec2, heading: &str) -> Rect {
    let bounds = paint::dialog_panel(painter, behind, size);
    let line = Rect::from_center_size(bounds.center_top() + vec2(0.0, 40.0), vec2(size.x - 48.0, 48.0));
    paint::fitted_to(painter, line, egui::Align2::CENTER_CENTER, heading, display(34.0), CREAM);
    bounds.shrink(24.0).with_min_y(bounds.top() + 76.0)
}

/// Two buttons at the foot of a dialog's `area`. Enter confirms and Esc cancels.
pub(crate) fn confirm_or_cancel(ui: &Ui, area: Rect, verb: &str) -> Option<bool> {
    let bounds = |side: f32| {
        Rect::from_center_size(area.center_bottom() + vec2(side * 90.0, -22.0), vec2(164.0, 44.0))
    };
    let cancels = button(ui, bounds(-1.0), &tr!("cancel")) || pressed(ui, &[egui::Key::Escape]);
    let confirms = sense(ui, bounds(1.0)).clicked() || pressed(ui, &[egui::Key::Enter]);
    button_face(ui.painter(), bounds(1.0), verb, true);
    (cancels || confirms).then_some(!cancels)
}
