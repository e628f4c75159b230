//! Makes one frame of a screen, for the window or for a picture.

use super::overlay::Overlay;
use crate::error::Result;
use crate::gpu::texture_size;
use crate::render::{Backdrop, CLEAR, Graphics, UiLayer};
use crate::screen::{Exhibit, Flow, Frame, Screen};
use crate::ui::theme;

pub(super) struct Compositor {
    pub graphics: Graphics,
    pub context: egui::Context,
    backdrop: Backdrop,
    ui_layer: UiLayer,
    overlay: Option<Overlay>,
}

impl Compositor {
    pub fn new(graphics: Graphics) -> Self {
        let (backdrop, ui_layer) = (Backdrop::new(&graphics), UiLayer::new(&graphics));
        Self { graphics, context: theme::new_context(), backdrop, ui_layer, overlay: None }
    }

    /// Call before taking input for a target of this size.
    pub fn fit(&self, size: [u32; 2], desktop_scale: f32) {
        self.context
            .options_mut(|options| options.zoom_factor = crate::ui::pixels_per_point(size) / desktop_scale);
    }

    pub fn frame(
        &mut self,
        screen: &mut dyn Screen,
        input: egui::RawInput,
        ticks: u32,
        target: &wgpu::TextureView,
    ) -> Result<(Flow, egui::FullOutput)> {
        let (graphics, gpu) = (&self.graphics, &self.graphics.gpu);
        let size = texture_size(target);
        let mut flow = Ok(Flow::Stay);
        let mut output = self.context.run_ui(input, |ui| {
            Overlay::toggle_on_key(&mut self.overlay, ui, graphics);
            flow = screen.update(&Frame { graphics, ui, ticks });
            if let Some(overlay) = &mut self.overlay {
                overlay.update(ui, graphics);
            }
        });

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let exhibit = screen.exhibit().map(|exhibit| {
            exhibit.prepare(graphics, &mut encoder, size);
            &*exhibit
        });
        self.backdrop.prepare(gpu, &mut encoder, size, exhibit.map(Exhibit::glass_case));
        self.ui_layer.prepare(gpu, &self.context, &mut output, size);
        let tiles = self.overlay.as_mut().zip(exhibit.map(Exhibit::field)).map(|(overlay, field)| {
            overlay.tiles.prepare(graphics, &mut encoder, size, field);
            &overlay.tiles.layer
        });

        let mut draw = |label, load, record: &dyn Fn(&mut wgpu::RenderPass<'_>)| {
            gpu.timers.render_pass(&mut encoder, label, target, load, record)
        };
        draw("draw backdrop", CLEAR, &|pass| self.backdrop.draw(pass));
        if let Some(exhibit) = exhibit {
            draw("draw sand", wgpu::LoadOp::Load, &|pass| exhibit.draw(pass));
        }
        if let Some(tiles) = tiles {
            draw("draw awake tiles", wgpu::LoadOp::Load, &|pass| tiles.draw(pass));
        }
        draw("draw UI", wgpu::LoadOp::Load, &|pass| self.ui_layer.draw(pass));
        gpu.queue.submit([encoder.finish()]);
        gpu.timers.end_frame(&gpu.device, &gpu.queue);
        gpu.check()?;
        Ok((flow?, output))
    }

    /// A frame with no window, no input and no time passing.
    pub fn still_frame(&mut self, screen: &mut dyn Screen, target: &wgpu::TextureView) -> Result<()> {
        let size = texture_size(target);
        self.fit(size, 1.0);
        let points = egui::vec2(size[0] as f32, size[1] as f32) / crate::ui::pixels_per_point(size);
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        self.frame(screen, egui::RawInput { screen_rect, ..Default::default() }, 0, target).map(drop)
    }
}
