//! Buttons.

use egui::{CursorIcon, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::paint;
use super::theme::{self, BRASS, CREAM, DARK_BRASS, INK, RAISED};

/// A button outside a menu. It takes only clicks, so the caller must also give its action a key.
pub(crate) fn button(ui: &Ui, place: Rect, label: &str) -> bool {
    let response = name(sense(ui, place), label);
    button_face(ui.painter(), place, label, response.hovered());
    response.clicked()
}

pub(crate) fn button_face(painter: &Painter, place: Rect, label: &str, lit: bool) {
    let (face, edge, text_colour) = if lit { (BRASS, DARK_BRASS, INK) } else { (RAISED, INK, CREAM) };
    let radius = place.height() * 0.28;
    painter.rect_filled(place.translate(vec2(0.0, place.height() * 0.08)), radius, edge);
    painter.rect(place, radius, face, Stroke::new(1.0, CREAM.gamma_multiply(0.18)), StrokeKind::Inside);
    paint::fitted(
        painter,
        place.shrink2(vec2(6.0, 0.0)),
        label,
        theme::body((place.height() * 0.5).min(21.0)),
        text_colour,
    );
}

/// Makes `place` clickable but not focusable, or egui would act on Tab and Enter as well.
pub(crate) fn sense(ui: &Ui, place: Rect) -> Response {
    let id = ui.scope_id().with([place.min.x, place.min.y, place.max.x].map(f32::to_bits));
    ui.interact(place, id, Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand)
}

/// Gives a button its name in the accessibility tree.
pub(crate) fn name(response: Response, label: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Button, true, label));
    response
}
