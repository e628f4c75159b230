//! The texture that a frame is drawn on, pass by pass.

use super::CLEAR;
use crate::gpu::{self, Gpu};

pub(crate) struct FrameTarget<'a> {
    view: &'a wgpu::TextureView,
    /// The size of the viewport, which starts at the top left corner.
    pub size: [u32; 2],
    /// The first pass clears the texture, and the others keep it.
    load: wgpu::LoadOp<wgpu::Color>,
}

impl<'a> FrameTarget<'a> {
    pub fn new(view: &'a wgpu::TextureView, size: [u32; 2]) -> Self {
        Self { view, size, load: CLEAR }
    }

    pub fn pass(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        label: &str,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        let load = std::mem::replace(&mut self.load, wgpu::LoadOp::Load);
        gpu.timers.render_pass(encoder, label, self.view, load, |pass| {
            super::set_viewport(pass, self.size);
            record(pass);
        });
    }

    /// Fills the frame with a copy of `picture`, which a software adapter does several times as fast as it
    /// draws one. Returns false, and does nothing, unless the frame has the same size and takes copies.
    pub(super) fn copy_from(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
    ) -> bool {
        let (from, to) = (picture.texture(), self.view.texture());
        let can_copy = to.usage().contains(wgpu::TextureUsages::COPY_DST)
            && self.overwrite(gpu::texture_size(picture)).is_some();
        if can_copy {
            encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        }
        can_copy
    }

    /// The texture itself, if a picture of `size` pixels fills it. The caller must then write every pixel.
    pub(super) fn overwrite(&mut self, size: [u32; 2]) -> Option<&'a wgpu::TextureView> {
        (size == self.size && size == gpu::texture_size(self.view)).then(|| {
            self.load = wgpu::LoadOp::Load;
            self.view
        })
    }
}
