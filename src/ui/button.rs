//! Buttons.

use egui::{CursorIcon, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::paint;
use super::theme::{self, BRASS, CREAM, DARK_BRASS, INK, RAISED};

/// A button outside a menu. It takes only clicks, so the caller must also give its action a key.
pub(crate) fn button(ui: &Ui, bounds: Rect, label: &str) -> bool {
    let response = name(sense(ui, bounds), label);
    button_face(ui.painter(), bounds, label, response.hovered());
    response.clicked()
}

pub(crate) fn button_face(painter: &Painter, bounds: Rect, label: &str, lit: bool) {
    let (face, edge, text_colour) = if lit { (BRASS, DARK_BRASS, INK) } else { (RAISED, INK, CREAM) };
    let radius = bounds.height() * 0.28;
    painter.rect_filled(bounds.translate(vec2(0.0, bounds.height() * 0.08)), radius, edge);
    painter.rect(bounds, radius, face, Stroke::new(1.0, CREAM.gamma_multiply(0.18)), StrokeKind::Inside);
    paint::fitted(
        painter,
        bounds.shrink2(vec2(6.0, 0.0)),
        label,
        theme::body((bounds.height() * 0.5).min(21.0)),
        text_colour,
    );
}

/// Makes `bounds` clickable but not focusable, or egui would act on Tab and Enter as well.
pub(crate) fn sense(ui: &Ui, bounds: Rect) -> Response {
    let id = ui.scope_id().with([bounds.min.x, bounds.min.y, bounds.max.x].map(f32::to_bits));
    ui.interact(bounds, id, Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand)
}

/// Gives a button its name in the accessibility tree.
pub(crate) fn name(response: Response, label: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Button, true, label));
    response
}
