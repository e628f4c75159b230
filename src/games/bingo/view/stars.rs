//! Rows of three stars.

use std::f32::consts::{FRAC_PI_2, PI};

use egui::{Mesh, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use crate::ui::theme::{BRASS, INK, RAISED};

pub(crate) fn star(painter: &Painter, centre: Pos2, radius: f32, is_earned: bool) {
    let corner = |index: u32| {
        centre + radius * [1.0, 0.5][index as usize % 2] * Vec2::angled(index as f32 * PI / 5.0 - FRAC_PI_2)
    };
    let mut mesh = Mesh::default();
    let colour = if is_earned { BRASS } else { RAISED };
    mesh.colored_vertex(
        centre,
        if is_earned { colour.lerp_to_gamma(egui::Color32::WHITE, 0.6) } else { colour },
    );
    for index in 0..10 {
        mesh.colored_vertex(corner(index), colour);
        mesh.add_triangle(0, 1 + index, 1 + (index + 1) % 10);
    }
    painter.add(mesh);
    painter
        .add(Shape::closed_line((0..10).map(corner).collect(), Stroke::new((0.12 * radius).max(1.0), INK)));
}

/// Three stars in an arch, of which `earned` are lit. A fraction shows the next one landing.
pub(crate) fn row(painter: &Painter, centre: Pos2, radius: f32, earned: f32) {
    for (index, offset) in [vec2(-1.9, 0.0), vec2(0.0, -0.35), vec2(1.9, 0.0)].into_iter().enumerate() {
        let landed = (earned - index as f32).clamp(0.0, 1.0);
        star(painter, centre + radius * offset, radius, false);
        if landed > 0.0 {
            let mut painter = painter.clone();
            painter.multiply_opacity(landed);
            star(&painter, centre + radius * offset, radius * (1.0 + (1.0 - landed).powi(2)), true);
        }
    }
}
