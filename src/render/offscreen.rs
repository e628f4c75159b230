//! A texture that stands in for the window.

use std::path::Path;

use crate::error::Result;
use crate::gpu::{self, Gpu, readback};
use crate::store;

pub(crate) struct Offscreen {
    pub view: wgpu::TextureView,
}

impl Offscreen {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        Self { view: gpu::texture(&gpu.device, "offscreen", size, Self::FORMAT, usage) }
    }

    /// Top row first.
    fn read_rgb(&self, gpu: &Gpu) -> Result<Vec<[u8; 3]>> {
        let texels = readback::read_texture(&gpu.device, &gpu.queue, self.view.texture())?;
        gpu.check()?;
        Ok(texels.into_iter().map(u32::to_ne_bytes).map(|[red, green, blue, _]| [red, green, blue]).collect())
    }

    pub fn save(&self, gpu: &Gpu, path: &Path) -> Result<()> {
        let pixels = self.read_rgb(gpu)?;
        store::write_atomically(path, |out| {
            let mut encoder =
                png::Encoder::new(out, self.view.texture().width(), self.view.texture().height());
            encoder.set_color(png::ColorType::Rgb);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(pixels.as_flattened())?;
            Ok(writer.finish()?)
        })
    }
}
