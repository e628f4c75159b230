//! A texture that stands in for the window.

use std::path::Path;

use super::{FrameTarget, Graphics, RenderScene, WorldRenderer};
use crate::base::error::Result;
use crate::gpu::{self, Gpu, Ticket, readback};
use crate::platform::storage::files;

pub(crate) struct Offscreen {
    pub view: wgpu::TextureView,
}

impl Offscreen {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
    /// The format that desktops give a window, and so the one to time frames in.
    pub const WINDOW_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        Self::with_format(gpu, size, Self::FORMAT)
    }

    /// `format` is [`Self::FORMAT`] or [`Self::WINDOW_FORMAT`].
    pub fn with_format(gpu: &Gpu, size: [u32; 2], format: wgpu::TextureFormat) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::COPY_SRC
            | wgpu::TextureUsages::COPY_DST;
        Self { view: gpu::texture(&gpu.device, "offscreen", size, format, usage) }
    }

    /// Draws a 3D scene alone, with no UI.
    pub fn draw_scene(&self, graphics: &Graphics, world: &mut WorldRenderer, scene: RenderScene) {
        let mut encoder = graphics.gpu.device.create_command_encoder(&Default::default());
        let mut frame = FrameTarget::new(&self.view, gpu::texture_size(&self.view));
        world.draw_scenery(graphics, &mut encoder, &mut frame, scene, 0.0);
        world.draw_actors(graphics, &mut encoder, &mut frame);
        graphics.gpu.queue.submit([encoder.finish()]);
    }

    /// Copies all of `part` into this texture, with its top left corner at (x, y).
    pub fn paste(&self, gpu: &Gpu, part: &Self, [x, y]: [u32; 2]) {
        let (mut encoder, source) =
            (gpu.device.create_command_encoder(&Default::default()), part.view.texture());
        let place = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z: 0 },
            ..self.view.texture().as_image_copy()
        };
        encoder.copy_texture_to_texture(source.as_image_copy(), place, source.size());
        gpu.queue.submit([encoder.finish()]);
    }

    /// Asks for the pixels, top row first. Call [`Gpu::check`] before trusting them.
    pub fn request_rgb(&self, gpu: &Gpu) -> Ticket<Vec<[u8; 3]>> {
        let order = if self.view.texture().format() == Self::WINDOW_FORMAT { [2, 1, 0] } else { [0, 1, 2] };
        Ticket::after(readback::request_texture(&gpu.device, &gpu.queue, self.view.texture()), move |parts| {
            parts.iter().flatten().map(|texel| order.map(|channel| texel.to_ne_bytes()[channel])).collect()
        })
    }

    /// Waits for the pixels, top row first.
    pub fn read_rgb(&self, gpu: &Gpu) -> Result<Vec<[u8; 3]>> {
        let pixels = self.request_rgb(gpu).wait();
        gpu.check().and(pixels)
    }

    pub fn save(&self, gpu: &Gpu, path: &Path) -> Result<()> {
        let pixels = self.read_rgb(gpu)?;
        files::write(path, |out| {
            let mut encoder =
                png::Encoder::new(out, self.view.texture().width(), self.view.texture().height());
            encoder.set_color(png::ColorType::Rgb);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(pixels.as_flattened())?;
            Ok(writer.finish()?)
        })
    }
}
