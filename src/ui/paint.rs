//! Small pieces of 2D drawing.

use std::f32::consts::TAU;
use std::sync::Arc;

use egui::{
    Align, Align2, Color32, FontId, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};

use super::theme::{BRASS, INK, PANEL};

pub(crate) fn panel(painter: &Painter, rect: Rect, radius: f32) {
    let edge = Stroke::new(1.5, BRASS.gamma_multiply(0.35));
    painter.rect(rect, radius, PANEL.gamma_multiply(0.93), edge, StrokeKind::Inside);
}

/// Darkens what a dialog stands in front of.
pub(crate) fn dim(painter: &Painter, behind: Rect) {
    painter.rect_filled(behind, 0.0, INK.gamma_multiply(0.45));
}

/// Dims `behind`, and returns the panel painted in its middle.
pub(crate) fn dialog_panel(painter: &Painter, behind: Rect, size: Vec2) -> Rect {
    let place = Rect::from_center_size(behind.center(), size);
    dim(painter, behind);
    painter.rect(place, 20.0, PANEL, Stroke::new(2.0, BRASS.gamma_multiply(0.6)), StrokeKind::Inside);
    place
}

pub(crate) fn centred(
    painter: &Painter,
    at: Pos2,
    text: impl ToString,
    font: FontId,
    colour: Color32,
) -> Rect {
    painter.text(at, Align2::CENTER_CENTER, text, font, colour)
}

/// Paints one line within `area`. Text that is too wide is set smaller, and then cut with an ellipsis.
pub(crate) fn fitted_to(
    painter: &Painter,
    area: Rect,
    align: Align2,
    text: &str,
    font: FontId,
    colour: Color32,
) -> Rect {
    let line = fit_line(painter, area.width(), text, font, colour);
    let place = align.anchor_size(align.pos_in_rect(&area), line.size());
    painter.galley(place.min, line, colour);
    place
}

fn fit_line(painter: &Painter, width: f32, text: &str, font: FontId, colour: Color32) -> Arc<Galley> {
    const MIN_SCALE: f32 = 0.7;
    let full = painter.layout_no_wrap(text.to_owned(), font.clone(), colour);
    if full.size().x <= width {
        return full;
    }
    let (needed, smallest) = (font.size * width / full.size().x, (MIN_SCALE * font.size).floor().max(1.0));
    let font = FontId { size: needed.floor().max(smallest), ..font };
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, colour);
    if needed < smallest {
        job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(0.0));
    }
    painter.layout_job(job)
}

pub(crate) fn fitted(painter: &Painter, area: Rect, text: &str, font: FontId, colour: Color32) {
    fitted_to(painter, area, Align2::CENTER_CENTER, text, font, colour);
}

/// Text on a dark pill, with its middle `at`. It wraps at `width`.
pub(crate) fn pill(painter: &Painter, at: Pos2, width: f32, text: &str, font: FontId, colour: Color32) {
    let mut job = egui::text::LayoutJob::simple(text.to_owned(), font, colour, width);
    job.halign = Align::Center;
    let words = painter.layout_job(job);
    let place = Rect::from_center_size(at, words.size());
    painter.rect_filled(place.expand2(vec2(16.0, 4.0)), 13.0, INK.gamma_multiply(0.85));
    painter.galley(place.center_top(), words, colour);
}

/// Centred text that stands out from any background.
pub(crate) fn shadowed(painter: &Painter, at: Pos2, text: &str, font: FontId, colour: Color32) {
    let drop = vec2(0.0, (font.size * 0.06).max(1.5));
    centred(painter, at + drop, text, font.clone(), INK.gamma_multiply(0.75));
    centred(painter, at, text, font, colour);
}

/// Centred text with a dark edge all round, for use over the sand.
pub(crate) fn outlined(painter: &Painter, at: Pos2, text: &str, font: FontId, colour: Color32) {
    let width = (font.size * 0.07).min(3.5);
    for corner in 0..8 {
        let offset = width * Vec2::angled(corner as f32 * TAU / 8.0) + vec2(0.0, width * 0.4);
        centred(painter, at + offset, text, font.clone(), INK);
    }
    centred(painter, at, text, font, colour);
}

/// Wrapped, centred text whose first line is at `top`.
pub(crate) fn paragraph(painter: &Painter, top: Pos2, width: f32, text: &str, font: FontId, colour: Color32) {
    let mut job = egui::text::LayoutJob::simple(text.to_owned(), font, colour, width);
    job.halign = Align::Center;
    painter.galley(top, painter.layout_job(job), colour);
}

/// An additive glow that fades outward.
pub(crate) fn glow(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    const CORNERS: u32 = 20;
    let mut mesh = Mesh::default();
    mesh.colored_vertex(centre, colour.additive());
    for corner in 0..CORNERS {
        mesh.colored_vertex(
            centre + radius * Vec2::angled(corner as f32 * TAU / CORNERS as f32),
            Color32::TRANSPARENT,
        );
        mesh.add_triangle(0, 1 + corner, 1 + (corner + 1) % CORNERS);
    }
    painter.add(mesh);
}

pub(crate) fn dashes(painter: &Painter, points: &[Pos2], stroke: Stroke) {
    painter.extend(Shape::dashed_line(points, stroke, 6.0, 5.0));
}

/// Covers `rect` with grains a little lighter and darker than whatever is there. The pattern
/// belongs to the bottom left corner, so it stays still as the top moves.
pub(crate) fn speckle(painter: &Painter, rect: Rect, light: Color32) {
    const SPACING: f32 = 6.0;
    let mut mesh = Mesh::default();
    for row in 0..(rect.height() / SPACING) as u32 {
        for column in 0..(rect.width() / SPACING) as u32 {
            let chance = crate::base::random::draw(row, column);
            let jitter = vec2((chance % 5) as f32, (chance / 5 % 5) as f32);
            let corner = rect.left_bottom() + vec2(column as f32, -1.0 - row as f32) * SPACING + jitter;
            let colour = if chance & 256 == 0 { light.gamma_multiply(0.55) } else { INK.gamma_multiply(0.2) };
            mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(2.0)), colour);
        }
    }
    painter.add(mesh);
}

#[test]
fn a_long_name_stays_readable_and_inside_its_room() {
    let mut output = super::theme::new_context().run_ui(Default::default(), |ui| {
        let fit =
            |letters| fit_line(ui.painter(), 200.0, &"W".repeat(letters), super::theme::body(20.0), INK);
        let [short, wide, long] = [5, 13, 45].map(fit);
        assert_eq!([&short, &wide, &long].map(|line| line.elided), [false, false, true]);
        assert!(
            [&wide, &long].iter().all(|line| line.size().x <= 202.0 && line.size().y > 0.65 * short.size().y)
        );
    });
    output.textures_delta.clear();
}
