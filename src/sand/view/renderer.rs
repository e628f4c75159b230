//! The public way to draw the sand.

use super::layer::{Background, FieldLayer};
use super::texture::SandTexture;
use super::viewport::Viewport;
use crate::gpu;
use crate::sand::{Engine, GpuSand};

/// Draws a [`GpuSand`] into a texture of the caller's, with no readback.
///
/// It shows the sand as of the engine's last [`flush`](crate::Engine::flush), and shades again only
/// the tiles that have changed. Use one renderer for each view; all the views of a field stay fresh.
pub struct SandRenderer {
    layer: FieldLayer,
    texture: SandTexture,
}

impl std::fmt::Debug for SandRenderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SandRenderer").finish_non_exhaustive()
    }
}

impl SandRenderer {
    /// For targets of `format` that have one sample a pixel. Colours come out the same whether or
    /// not the format is sRGB. A transparent background needs a format that can be blended;
    /// otherwise wgpu raises a validation error.
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat, background: Background) -> Self {
        let layer = FieldLayer::on(device, format, background);
        Self { layer, texture: SandTexture::new(device, [1, 1]) }
    }

    /// Draws on `target`, a view of a whole texture that is a render attachment, and submits the work.
    /// What lies outside the viewport is kept.
    pub fn render(&mut self, sand: &GpuSand, target: &wgpu::TextureView, viewport: Viewport) {
        let mut encoder = sand.device().create_command_encoder(&Default::default());
        self.prepare(sand, &mut encoder, gpu::texture_size(target), viewport);
        let timers = &sand.kernels().timers;
        timers.render_pass(&mut encoder, "draw sand", target, wgpu::LoadOp::Load, |pass| self.draw(pass));
        sand.queue().submit([encoder.finish()]);
    }

    /// Shades what [`draw`](Self::draw) needs, for a target of `target_size` pixels. `encoder` must be
    /// submitted before the next call, even if the frame is abandoned, or some tiles stay stale.
    pub fn prepare(
        &mut self,
        sand: &GpuSand,
        encoder: &mut wgpu::CommandEncoder,
        target_size: [u32; 2],
        viewport: Viewport,
    ) {
        let texels = viewport.max_texels(sand.size());
        if !self.texture.suits(sand.device(), texels) {
            self.texture = SandTexture::new(sand.device(), texels);
        }
        self.texture.update(sand, encoder, viewport.visible(), viewport.level());
        let image = (&self.texture.view, 1 << viewport.level());
        self.layer.place(sand.queue(), sand.size(), target_size, viewport, image);
    }

    /// Draws what was last [prepared](Self::prepare), in a pass of the caller's that has no depth buffer.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.layer.draw(pass);
    }
}
