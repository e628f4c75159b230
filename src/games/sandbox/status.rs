//! What is painted over and under the field: the outline of the tool, and the status line.

use std::sync::{Arc, Weak};

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, TextureHandle, Ui, vec2};

use super::camera::Camera;
use super::colour_picker::colour32;
use super::controls::pixel_under;
use super::simulation::Simulation;
use super::thumbnails::{paint_fitted, thumbnail};
use crate::app::toolbox::{Tool, Toolbox, stamp_corners};
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{Material, MaterialField};
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, body};

pub(super) fn paint_line(
    painter: &Painter,
    bounds: Rect,
    simulation: &Simulation,
    zoom: f32,
    under_pointer: Option<Material>,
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
    let (text, colour) = match under_pointer {
        None | Some(Material::Empty) => (tr!("sandbox-hint"), FAINT),
        Some(material) => (tr!(format!("material-{}", material.name())), BRASS),
    };
    paint::fitted_to(
        painter,
        inner.with_min_x(used.right() + 16.0),
        Align2::RIGHT_CENTER,
        &text,
        body(13.0),
        colour,
    );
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
        let (pixel, radius) = (pixel_under(camera, pointer), ((toolbox.radius as f32 + 0.5) * zoom).max(2.0));
        let (at, tint) = (middle_of(pixel), colour32(toolbox.cell().screen_colour()).gamma_multiply(0.5));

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
            _ => {}
        }
        for stroke in [Stroke::new(3.0, INK.gamma_multiply(0.6)), Stroke::new(1.2, CREAM)] {
            match (rectangle, toolbox.tool) {
                (Some(bounds), _) => painter.rect_stroke(bounds, 0.0, stroke, StrokeKind::Middle),
                (_, Tool::Round | Tool::Line | Tool::LetGo) => painter.circle_stroke(at, radius, stroke),
                (_, Tool::Spray) => painter.circle_stroke(at, 2.0 * radius + 2.5 * zoom, stroke),
                _ => {
                    painter.hline(at.x - 7.0..=at.x + 7.0, at.y, stroke);
                    painter.vline(at.x, at.y - 7.0..=at.y + 7.0, stroke)
                }
            };
        }
    }
}
