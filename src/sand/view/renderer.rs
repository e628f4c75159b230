//! The public way to draw a field.

use std::fmt;

use super::layer::{Background, FieldLayer, TargetFormat};
use super::viewport::Viewport;
use crate::gpu;
use crate::sand::engine::{Engine, GpuEngine, GpuRule, Sand, Shading, Sight};

/// Draws a [`GpuSand`](crate::GpuSand). It shades again only the tiles that have changed.
pub type SandRenderer = Renderer<Sand>;

/// Draws a [`GpuEngine`] into a texture of the caller's, with no readback. An engine on the CPU is drawn
/// through a [`Mirror`](crate::Mirror).
///
/// It shows the field as of the engine's last [`flush`](Engine::flush). Use one renderer for each view; all
/// the views of a field stay fresh.
#[expect(private_bounds, reason = "every rule has it")]
pub struct Renderer<R: GpuRule> {
    target: TargetFormat,
    background: Background,
    /// Made for the first frame, from the shaders of that engine's device.
    layer: Option<FieldLayer>,
    pub(in crate::sand) shading: R::Shading,
}

#[expect(private_bounds, reason = "every rule has it")]
impl<R: GpuRule> Renderer<R> {
    /// For targets of `format`, with one sample a pixel and no depth buffer. Colours come out the same
    /// whether or not the format is sRGB. A transparent background needs a format that can be blended;
    /// otherwise wgpu raises a validation error.
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat, background: Background) -> Self {
        Self { target: TargetFormat::plain(format), background, layer: None, shading: Shading::new(device) }
    }

    /// For targets with this many samples a pixel.
    #[must_use]
    pub fn with_samples(self, samples: u32) -> Self {
        Self { target: TargetFormat { samples, ..self.target }, layer: None, ..self }
    }

    /// For [drawing](Self::draw) in a pass that has a depth buffer of this format. The field neither tests
    /// nor writes it.
    #[must_use]
    pub fn with_depth(self, format: wgpu::TextureFormat) -> Self {
        Self { target: TargetFormat { depth: Some(format), ..self.target }, layer: None, ..self }
    }

    /// Draws on `target`, a view of a whole texture that is a render attachment, in a pass with no depth
    /// buffer, and submits the work. What lies outside the viewport is kept.
    pub fn render(&mut self, engine: &GpuEngine<R>, target: &wgpu::TextureView, viewport: Viewport) {
        let context = engine.context();
        let mut encoder = context.device.create_command_encoder(&Default::default());
        self.prepare(engine, &mut encoder, gpu::texture_size(target), viewport);
        context
            .timers
            .render_pass(&mut encoder, R::Shading::LABEL, target, wgpu::LoadOp::Load, |pass| self.draw(pass));
        context.queue.submit([encoder.finish()]);
    }

    /// Shades what [`draw`](Self::draw) needs, for a target of `target_size` pixels. `encoder` must be
    /// submitted before the next call, even if the frame is abandoned, or some tiles stay stale.
    pub fn prepare(
        &mut self,
        engine: &GpuEngine<R>,
        encoder: &mut wgpu::CommandEncoder,
        target_size: [u32; 2],
        viewport: Viewport,
    ) {
        let (context, size, level) = (engine.context(), engine.size(), viewport.level());
        let sight = Sight { visible: viewport.visible(), level, max_texels: viewport.max_texels(size) };
        let picture = self.shading.shade(&engine.state, engine.clock, encoder, sight);
        let layer = self.layer.get_or_insert_with(|| FieldLayer::on(context, self.target, self.background));
        layer.place(&context.queue, size, target_size, viewport, (picture, 1 << level));
    }

    /// Draws what was last [prepared](Self::prepare), in a pass of the caller's.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(layer) = &self.layer {
            layer.draw(pass);
        }
    }
}

impl<R: GpuRule> fmt::Debug for Renderer<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("background", &self.background).finish_non_exhaustive()
    }
}
