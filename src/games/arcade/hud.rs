//! HUD widgets that the action games share.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};

use crate::ui::input::{Action, Bindings};
use crate::ui::paint;
use crate::ui::theme::{CREAM, FAINT, INK, RAISED, body, display};

const MARGIN: f32 = 14.0;

/// Paints a large number under its caption, in a `corner` of `area`. Returns the panel's rectangle.
pub(crate) fn readout(painter: &Painter, area: Rect, corner: Align2, caption: &str, figure: &str) -> Rect {
    let bounds = corner.align_size_within_rect(vec2(158.0, 62.0), area.shrink(MARGIN));
    let inner = bounds.shrink2(vec2(14.0, 6.0));
    paint::panel(painter, bounds, 14.0);
    paint::fitted_to(painter, inner, Align2::LEFT_TOP, caption, body(14.0), FAINT);
    paint::fitted_to(painter, inner, Align2::LEFT_BOTTOM, figure, display(31.0), CREAM);
    bounds
}

/// Paints a heading with a line under it. They fade in at `age` 0 and are gone after three seconds.
pub(crate) fn announce(painter: &Painter, at: Pos2, age: f32, [heading, line]: [&str; 2], colour: Color32) {
    let opacity = (age * 5.0).min((3.0 - age) * 2.0).min(1.0);
    if opacity > 0.0 {
        let mut painter = painter.clone();
        painter.set_opacity(opacity);
        paint::shadowed(&painter, at, heading, display(56.0), colour);
        paint::pill(&painter, at + vec2(0.0, 52.0), 480.0, line, body(19.0), CREAM);
    }
}

/// Paints a line of advice, `rise` points above the bottom of `area`.
pub(crate) fn advise(painter: &Painter, area: Rect, rise: f32, text: &str) {
    paint::pill(
        painter,
        area.center_bottom() - vec2(0.0, rise),
        area.width() - 80.0,
        text,
        body(17.0),
        CREAM,
    );
}

/// The names of the four steering keys, as in "W A S D".
pub(crate) fn steering_keys(keys: &Bindings) -> String {
    [Action::Up, Action::Left, Action::Down, Action::Right].map(|action| keys.key(action).name()).join(" ")
}

/// Paints a progress bar that is `fraction` full.
pub(crate) fn gauge(painter: &Painter, bounds: Rect, fraction: f32, colour: Color32) {
    let radius = bounds.height() / 2.0;
    painter.rect(bounds, radius, RAISED, Stroke::new(2.0, INK), StrokeKind::Outside);
    painter.rect_filled(
        bounds.with_max_x(bounds.left() + bounds.width() * fraction.clamp(0.0, 1.0)),
        radius,
        colour,
    );
}
