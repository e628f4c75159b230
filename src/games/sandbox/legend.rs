//! The views of heat, pressure, wind and charge: their buttons' names, and the key to their colours.

use egui::{Align2, Mesh, Painter, Rect, Vec2, pos2, vec2};

use super::colour_picker::colour32;
use crate::sand::materials::MaterialView;
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{BRASS, CREAM, body, display};

/// Each with its icon and the name of its messages.
pub(super) const VIEWS: [(MaterialView, &str, &str); 5] = [
    (MaterialView::Natural, "eye", "view-natural"),
    (MaterialView::Heat, "thermometer", "view-heat"),
    (MaterialView::Pressure, "gauge", "view-pressure"),
    (MaterialView::Wind, "arrows", "view-wind"),
    (MaterialView::Charge, "bolt", "view-charge"),
];
const SIZE: Vec2 = vec2(300.0, 64.0);

pub(super) fn next_view(view: MaterialView) -> MaterialView {
    let place = VIEWS.iter().position(|&(other, ..)| other == view).unwrap_or(0);
    VIEWS[(place + 1) % VIEWS.len()].0
}

/// In the top right corner of `field`.
pub(super) fn paint(painter: &Painter, field: Rect, view: MaterialView) {
    let scale = view.scale();
    let Some((.., name)) = VIEWS.into_iter().find(|&(other, ..)| other == view && !scale.is_empty()) else {
        return;
    };
    let bounds = Align2::RIGHT_TOP.align_size_within_rect(SIZE.min(field.size()), field.shrink(8.0));
    paint::panel(painter, bounds, 10.0);
    let title = Rect::from_min_size(bounds.min + vec2(12.0, 5.0), vec2(bounds.width() - 24.0, 20.0));
    paint::fitted_to(
        painter,
        title,
        Align2::LEFT_CENTER,
        &tr!(format!("{name}-legend")),
        display(15.0),
        BRASS,
    );

    let bar = Rect::from_min_size(title.left_bottom() + vec2(0.0, 2.0), vec2(title.width(), 12.0));
    let (pitch, mut colours) = (bar.width() / scale.len() as f32, Mesh::default());
    for (index, &(value, colour)) in scale.iter().enumerate() {
        let part = Rect::from_min_size(bar.min + vec2(pitch * index as f32, 0.0), vec2(pitch, bar.height()));
        let label = if view == MaterialView::Charge {
            colours.add_colored_rect(part.shrink2(vec2(2.0, 0.0)), colour32(colour));
            tr!(format!("view-charge-{index}"))
        } else {
            // The first and the last colour run on to the bar's ends.
            let ends = [
                (index == 0).then_some(bar.left()),
                Some(part.center().x),
                (index + 1 == scale.len()).then_some(bar.right()),
            ];
            for x in ends.into_iter().flatten() {
                let first = colours.vertices.len() as u32;
                colours.colored_vertex(pos2(x, bar.top()), colour32(colour));
                colours.colored_vertex(pos2(x, bar.bottom()), colour32(colour));
                if first > 0 {
                    colours.add_triangle(first - 2, first - 1, first);
                    colours.add_triangle(first - 1, first, first + 1);
                }
            }
            value.to_string()
        };
        paint::fitted(painter, part.translate(vec2(0.0, 16.0)), &label, body(12.0), CREAM);
    }
    painter.add(colours);
}
