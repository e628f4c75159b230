//! A live UI drawn into a texture, for showing in the scene.

use egui::epaint::ClippedShape;
use egui::{Event, Pos2, RawInput, Rect, Ui, Vec2};
use glam::Mat4;

use super::{Graphics, UiLayer, WorldPanel};
use crate::gpu;

pub(crate) struct Panel {
    /// The size of its layout, in points.
    size: Vec2,
    /// Texels per point.
    scale: f32,
    context: egui::Context,
    layer: UiLayer,
    picture: wgpu::TextureView,
    drawn: Vec<ClippedShape>,
    revision: u32,
}

impl Panel {
    /// `context` must have the fonts loaded.
    pub fn new(graphics: &Graphics, context: egui::Context, size: Vec2, scale: f32) -> Self {
        let texels = <[f32; 2]>::from(size * scale).map(|side| side.round() as u32);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let picture = gpu::texture(&graphics.gpu.device, "panel", texels, graphics.format, usage);
        context.options_mut(|options| options.zoom_factor = scale);
        Self { size, scale, context, layer: UiLayer::new(graphics), picture, drawn: Vec::new(), revision: 0 }
    }

    /// Converts texture coordinates, from 0 to 1, to the panel's points.
    pub fn to_points(&self, uv: Pos2) -> Pos2 {
        (uv.to_vec2() * self.size).to_pos2()
    }

    /// Runs the UI, and redraws the texture only if the shapes have changed.
    pub fn show(
        &mut self,
        graphics: &Graphics,
        background: wgpu::Color,
        events: Vec<Event>,
        contents: impl FnMut(&mut Ui),
    ) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let mut output =
            self.context.run_ui(RawInput { screen_rect, events, ..Default::default() }, contents);
        assert!(output.pixels_per_point == self.scale || !crate::gpu::is_debug_build());
        if output.shapes == self.drawn && output.textures_delta.is_empty() {
            return;
        }
        self.drawn.clone_from(&output.shapes);
        self.revision = self.revision.wrapping_add(1);
        let gpu = &graphics.gpu;
        self.layer.prepare(gpu, &self.context, &mut output, gpu::texture_size(&self.picture));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let clear = wgpu::LoadOp::Clear(background);
        gpu.timers
            .render_pass(&mut encoder, "paint panels", &self.picture, clear, |pass| self.layer.draw(pass));
        gpu.queue.submit([encoder.finish()]);
    }

    /// The panel as a flat, opaque sign, on a unit quad that `transform` puts into the scene.
    pub fn sign(&self, transform: Mat4) -> WorldPanel {
        WorldPanel {
            picture: self.picture.clone(),
            revision: self.revision,
            transform,
            opacity: 1.0,
            curvature: 0.0,
            scan_lines: 0.0,
        }
    }
}
