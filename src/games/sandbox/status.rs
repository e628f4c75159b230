//! What is painted over and under the field: the outline of the tool, and the status line.

use std::sync::{Arc, Weak};

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, TextureHandle, Ui, vec2};

use super::camera::Camera;
use super::catalogue;
use super::colour_picker::colour32;
use super::controls::pixel_under;
use super::probe::Sample;
use super::simulation::Simulation;
use super::thumbnails::{paint_fitted, thumbnail};
use crate::app::toolbox::{Force, Tool, Toolbox, stamp_corners};
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{Material, MaterialField, MaterialView};
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, body};

pub(super) fn paint_line(
    painter: &Painter,
    bounds: Rect,
    simulation: &Simulation,
    zoom: f32,
    under_pointer: Option<Sample>,
) {
    let [width, height] = simulation.world.size();
    let state = match (simulation.is_paused, simulation.world.is_settled()) {
        (true, _) => tr!("sandbox-paused"),
        (_, true) => tr!("sandbox-settled"),
        _ => {
            let share = simulation.world.activity().awake * 32.0 / (width as f32 * height as f32);
            tr!("sandbox-moving", percent = (100.0 * share).ceil().min(100.0))
        }
    };
    let (zoom, step) = ((zoom * 100.0).round(), simulation.world.steps());
    let status =
        tr!("sandbox-status", width = width, height = height, zoom = zoom, step = step, state = state);
    painter.rect_filled(bounds, 10.0, INK.gamma_multiply(0.8));
    let inner = bounds.shrink2(vec2(10.0, 0.0));
    let used = paint::fitted_to(painter, inner, Align2::LEFT_CENTER, &status, body(13.0), CREAM);
    let reading = under_pointer.and_then(|sample| reading(simulation, sample));
    let (text, colour) = reading.map_or_else(|| (tr!("sandbox-hint"), FAINT), |reading| (reading, BRASS));
    paint::fitted_to(
        painter,
        inner.with_min_x(used.right() + 16.0),
        Align2::RIGHT_CENTER,
        &text,
        body(13.0),
        colour,
    );
}

/// The material with its temperature, and what the view shows of the air there.
pub(super) fn reading(simulation: &Simulation, sample: Sample) -> Option<String> {
    /// From 1/32 pixel a step.
    const TO_PIXELS_A_SECOND: f32 = 120.0 / 32.0;
    let is_matter = sample.material != Material::Empty;
    let air = match simulation.view() {
        MaterialView::Pressure => {
            sample.pressure.map(|pressure| tr!("sandbox-pressure", pressure = pressure))
        }
        MaterialView::Wind => sample
            .wind
            .map(|[right, up]| tr!("sandbox-wind", speed = (right.hypot(up) * TO_PIXELS_A_SECOND).round())),
        _ => None,
    };
    let name = is_matter.then(|| catalogue::label(simulation.materials(), sample.material));
    let celsius = sample.celsius.filter(|_| is_matter || simulation.view() == MaterialView::Heat);
    let temperature = celsius.map(|celsius| format!("{} °C", celsius.round() as i32));
    [name, temperature, air].into_iter().flatten().reduce(|text, more| format!("{text}, {more}"))
}

/// Shows what the tool would change.
#[derive(Default)]
pub(super) struct Outline {
    /// A picture of the stamp, and the stamp that it was made from.
    stamp: Option<(TextureHandle, Weak<MaterialField>)>,
}

impl Outline {
    /// `pointer` is in screen pixels, of which a point has `scale`.
    pub fn paint(&mut self, ui: &Ui, toolbox: &Toolbox, camera: &Camera, pointer: Pos2, scale: f32) {
        let (painter, zoom) = (ui.painter().with_clip_rect(camera.viewport / scale), camera.zoom / scale);
        let middle_of =
            |[x, y]: [i32; 2]| camera.origin() / scale + vec2(x as f32 + 0.5, -y as f32 - 0.5) * zoom;
        let box_of = |one, other| Rect::from_two_pos(middle_of(one), middle_of(other)).expand(zoom / 2.0);
        let (pixel, radius) =
            (pixel_under(camera, pointer), ((toolbox.reach() as f32 + 0.5) * zoom).max(2.0));
        let (at, tint) = (
            middle_of(pixel),
            colour32(toolbox.cell().screen_colour(toolbox.materials())).gamma_multiply(0.5),
        );

        let mut rectangle = None;
        match (toolbox.tool, toolbox.drag, toolbox.preview()) {
            (Tool::Line, Some(drag), _) => drop(
                painter.line_segment([drag.start, drag.end].map(middle_of), Stroke::new(2.0 * radius, tint)),
            ),
            (Tool::Rectangle | Tool::Copy, Some(drag), _) => {
                let bounds = *rectangle.insert(box_of(drag.start, drag.end));
                painter.rect_filled(
                    bounds,
                    0.0,
                    if toolbox.tool == Tool::Copy { CREAM.gamma_multiply(0.08) } else { tint },
                );
            }
            (Tool::Paste, _, Some(stamp)) => {
                self.stamp.take_if(|(_, shown)| shown.as_ptr() != Arc::as_ptr(stamp));
                let (texture, _) = self.stamp.get_or_insert_with(|| {
                    let image = thumbnail(&AnyField::Materials(MaterialField::clone(stamp)));
                    (ui.ctx().load_texture("stamp", image, Default::default()), Arc::downgrade(stamp))
                });
                let [first, last] = stamp_corners(stamp, pixel);
                paint_fitted(
                    &painter,
                    *rectangle.insert(box_of(first, last)),
                    texture,
                    Color32::WHITE.gamma_multiply(0.65),
                );
            }
            (Tool::Square, ..) => rectangle = Some(Rect::from_pos(at).expand(radius)),
            (Tool::Force(force), drag, _) => {
                let strength = if drag.is_some() { 0.28 } else { 0.1 };
                painter.circle_filled(at, radius, colour_of(force).gamma_multiply(strength));
            }
            _ => {}
        }
        for stroke in [Stroke::new(3.0, INK.gamma_multiply(0.6)), Stroke::new(1.2, CREAM)] {
            match (rectangle, toolbox.tool) {
                (Some(bounds), _) => painter.rect_stroke(bounds, 0.0, stroke, StrokeKind::Middle),
                (_, Tool::Round | Tool::Line | Tool::LetGo | Tool::Spray | Tool::Force(_)) => {
                    painter.circle_stroke(at, radius, stroke)
                }
                _ => {
                    painter.hline(at.x - 7.0..=at.x + 7.0, at.y, stroke);
                    painter.vline(at.x, at.y - 7.0..=at.y + 7.0, stroke)
                }
            };
            if let Some([right, up]) = toolbox.aim() {
                painter.arrow(at + vec2(right, -up) * (radius + 3.0), vec2(right, -up) * 20.0, stroke);
            }
        }
    }
}

pub(super) fn colour_of(force: Force) -> Color32 {
    colour32(match force {
        Force::Heat => [255, 140, 84],
        Force::Cool => [124, 204, 255],
        Force::Blow => [150, 236, 206],
        Force::Grab => [244, 206, 160],
    })
}
