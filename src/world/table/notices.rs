//! Text in the scene: the banner before the camera, and labels that stand on the table.

use egui::{Color32, Rect, Stroke, StrokeKind, Vec2, vec2};
use glam::{Mat4, Quat, Vec3, vec3};

use super::hand::ease;
use crate::render::{Camera, Graphics, Panel, WorldPanel};
use crate::ui::paint;
use crate::ui::theme::{self, BRASS, INK};

/// One line of text on a plate.
struct Plate {
    panel: Panel,
    shown: Option<(String, Color32)>,
}

impl Plate {
    fn new(graphics: &Graphics, size: Vec2) -> Self {
        Self { panel: Panel::new(graphics, theme::new_context(), size, 2.0), shown: None }
    }

    fn sign(&mut self, graphics: &Graphics, words: (String, Color32), transform: Mat4) -> WorldPanel {
        if self.shown.as_ref() != Some(&words) {
            let (text, colour) = self.shown.insert(words);
            self.panel.show(graphics, wgpu::Color::TRANSPARENT, Vec::new(), |ui| {
                let plate = ui.ctx().content_rect().shrink(1.0);
                let edge = Stroke::new(2.0, BRASS);
                ui.painter().rect(
                    plate,
                    plate.height() * 0.3,
                    INK.gamma_multiply(0.92),
                    edge,
                    StrokeKind::Inside,
                );
                paint::fitted(
                    ui.painter(),
                    plate.shrink2(vec2(10.0, 0.0)),
                    text,
                    theme::display(plate.height() * 0.62),
                    *colour,
                );
            });
        }
        self.panel.sign(transform)
    }
}

/// A line of text on a plane before the camera, so that nearer things hide it and the fog tints it.
pub(crate) struct Banner(Plate);

impl Banner {
    pub const TICKS: u32 = 130;
    /// The banner's size, in points.
    pub const SIZE: Vec2 = vec2(270.0, 46.0);
    const FADE_TICKS: f32 = 14.0;

    pub fn new(graphics: &Graphics) -> Self {
        Self(Plate::new(graphics, Self::SIZE))
    }

    /// The banner at `age` ticks, covering `part` of the screen (from 0 to 1). `None` once its time is up.
    pub fn sign(
        &mut self,
        graphics: &Graphics,
        words: (String, Color32),
        age: u32,
        (camera, distance, part): (Camera, f32, Rect),
    ) -> Option<WorldPanel> {
        let opacity = ease(age.min(Self::TICKS.checked_sub(age)?) as f32 / Self::FADE_TICKS);
        Some(WorldPanel { opacity, ..self.0.sign(graphics, words, camera.plane_before(distance, part)) })
    }
}

/// A line of text on a plate that leans on the table's top.
pub(crate) struct Label(Plate);

impl Label {
    const SIZE: Vec2 = vec2(150.0, 28.0);

    pub fn new(graphics: &Graphics) -> Self {
        Self(Plate::new(graphics, Self::SIZE))
    }

    pub fn sign(&mut self, graphics: &Graphics, words: (String, Color32), foot: Vec3) -> WorldPanel {
        let size = vec3(Self::SIZE.x, Self::SIZE.y, 100.0) / 100.0;
        let transform = Mat4::from_scale_rotation_translation(
            size,
            Quat::from_rotation_x(-0.3),
            foot + Vec3::Y * size.y / 2.0,
        );
        self.0.sign(graphics, words, transform)
    }
}
