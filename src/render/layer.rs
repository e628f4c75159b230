//! A picture that is kept in a texture, and drawn on the screen in every frame.

use egui::{Rect, Vec2, pos2};

use super::{DrawPipeline, Graphics, draw_quads, smooth_sampler, to_vec2};
use crate::gpu::{self, Gpu, shaders};

/// Each quad is a rectangle of the screen and a rectangle of the texture.
const QUADS: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<[Rect; 2]>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
};
/// A layer that follows the window's size grows its texture in steps of this many pixels.
const GROWTH_STEP: u32 = 512;

/// The whole screen, in normalised coordinates.
pub(super) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub(super) struct Layer {
    pub texture: wgpu::TextureView,
    /// The size of the picture, which lies at the texture's top left corner.
    pub size: [u32; 2],
    pipeline: wgpu::RenderPipeline,
    /// The bindings for drawing pixel for pixel, and for drawing scaled.
    bindings: [wgpu::BindGroup; 2],
    shown: Option<Shown>,
}

struct Shown {
    quads: Vec<[Rect; 2]>,
    buffer: wgpu::Buffer,
    is_scaled: bool,
}

impl Layer {
    pub fn opaque(graphics: &Graphics, size: [u32; 2]) -> Self {
        Self::new(graphics, size, None)
    }

    /// A layer of premultiplied colours, which is blended over the screen.
    pub fn see_through(graphics: &Graphics, size: [u32; 2]) -> Self {
        Self::new(graphics, size, Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING))
    }

    fn new(graphics: &Graphics, size: [u32; 2], blend: Option<wgpu::BlendState>) -> Self {
        use wgpu::TextureUsages as Usage;
        let device = &graphics.gpu.device;
        let usage = Usage::TEXTURE_BINDING | Usage::COPY_SRC | Usage::COPY_DST | Usage::RENDER_ATTACHMENT;
        let texture = gpu::texture(device, "layer", size, graphics.format, usage);
        let pipeline = graphics.draw_pipeline(DrawPipeline {
            buffers: vec![QUADS],
            blend,
            ..DrawPipeline::opaque_quads(shaders::LAYER)
        });
        let samplers = [
            device.create_sampler(&Default::default()),
            smooth_sampler(device, wgpu::AddressMode::ClampToEdge),
        ];
        let bindings = samplers.map(|sampler| {
            let resources =
                [wgpu::BindingResource::TextureView(&texture), wgpu::BindingResource::Sampler(&sampler)];
            gpu::bind_group(device, "layer", &pipeline.get_bind_group_layout(0), resources)
        });
        Self { texture, size, pipeline, bindings, shown: None }
    }

    /// Makes `layer` an opaque one of `size`, and keeps its texture if that is large enough.
    /// So dragging a window's edge allocates only now and then.
    pub fn resize<'a>(layer: &'a mut Option<Self>, graphics: &Graphics, size: [u32; 2]) -> &'a mut Self {
        let old = layer.as_ref().map_or([0; 2], |layer| gpu::texture_size(&layer.texture));
        let max_side = graphics.gpu.device.limits().max_texture_dimension_2d;
        let capacity =
            [0, 1].map(|axis| size[axis].next_multiple_of(GROWTH_STEP).min(max_side).max(old[axis]));
        layer.take_if(|_| capacity != old);
        let layer = layer.get_or_insert_with(|| Self::opaque(graphics, capacity));
        layer.size = size;
        layer
    }

    /// Chooses what [`Self::draw`] puts on a screen of `screen` pixels: `parts`, which are in
    /// normalised coordinates and must not overlap.
    pub fn show(&mut self, gpu: &Gpu, parts: &[Rect], screen: [u32; 2]) {
        let is_scaled = screen != self.size;
        // Half a texel is left out at each edge, so that filtering never reads beyond the picture.
        let texels =
            Rect::from_min_size(egui::Pos2::ZERO, to_vec2(self.size)).shrink(0.5 * f32::from(is_scaled));
        let capacity = to_vec2(gpu::texture_size(&self.texture));
        let uv = |at: egui::Pos2| (texels.lerp_inside(at.to_vec2()).to_vec2() / capacity).to_pos2();
        let quads: Vec<_> =
            parts.iter().map(|&part| [part, Rect::from_min_max(uv(part.min), uv(part.max))]).collect();
        self.show_quads(gpu, quads, is_scaled);
    }

    /// Like [`Self::show`], for any pairs of a rectangle of the screen and a rectangle of the texture.
    pub fn show_quads(&mut self, gpu: &Gpu, quads: Vec<[Rect; 2]>, is_scaled: bool) {
        if self.shown.as_ref().is_none_or(|shown| shown.quads != quads || shown.is_scaled != is_scaled) {
            let (usage, bytes) = (wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(&quads));
            let upload = || gpu::buffer_with(&gpu.device, &gpu.queue, "layer quads", usage, bytes);
            self.shown = (!quads.is_empty()).then(upload).map(|buffer| Shown { quads, buffer, is_scaled });
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(Shown { quads, buffer, is_scaled }) = &self.shown {
            pass.set_vertex_buffer(0, buffer.slice(..));
            draw_quads(pass, &self.pipeline, &self.bindings[usize::from(*is_scaled)], quads.len() as u32);
        }
    }
}

/// Converts a rectangle in a picture of `size` pixels to normalised coordinates.
pub(super) fn normalised(pixels: Rect, size: [u32; 2]) -> Rect {
    scaled(pixels, Vec2::splat(1.0) / to_vec2(size))
}

pub(super) fn scaled(rect: Rect, by: Vec2) -> Rect {
    Rect::from_min_max((rect.min.to_vec2() * by).to_pos2(), (rect.max.to_vec2() * by).to_pos2())
}

/// Up to four rectangles that together cover `whole` but for `hole`.
pub(super) fn around(whole: Rect, hole: Rect) -> Vec<Rect> {
    let hole = hole.intersect(whole);
    if !hole.is_positive() {
        return vec![whole];
    }
    let column = Rect::from_x_y_ranges(hole.x_range(), whole.y_range());
    let parts = [
        whole.with_max_x(hole.left()),
        whole.with_min_x(hole.right()),
        column.with_max_y(hole.top()),
        column.with_min_y(hole.bottom()),
    ];
    parts.into_iter().filter(Rect::is_positive).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::{FrameTarget, Offscreen};

    /// llvmpipe draws a layer through other code in the window's format than in the pictures'.
    #[test]
    fn a_layer_is_drawn_pixel_for_pixel_in_both_formats_and_only_where_it_is_shown() {
        const SIZE: [u32; 2] = [333, 207];
        let gpu = gpu::for_tests();
        let level = |index: u32| (crate::base::random::draw(1, index) % 255) as u8 + 1;
        let texels: Vec<_> = (0..SIZE[0] * SIZE[1]).map(|index| [level(index); 4]).collect();
        let hole = Rect::from_min_max(pos2(70.0, 31.0), pos2(201.0, 160.0));
        for format in [Offscreen::FORMAT, Offscreen::WINDOW_FORMAT] {
            let (graphics, mut layer) = (Graphics::new(gpu.clone(), format), None);
            let layer = Layer::resize(&mut layer, &graphics, SIZE);
            gpu.queue.write_texture(
                layer.texture.texture().as_image_copy(),
                texels.as_flattened(),
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE[0]), ..Default::default() },
                wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
            );
            layer.show(&gpu, &around(WHOLE, normalised(hole, SIZE)), SIZE);
            let target = Offscreen::with_format(&gpu, SIZE, format);
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            FrameTarget::new(&target.view, SIZE).pass(&gpu, &mut encoder, "layer", |pass| layer.draw(pass));
            gpu.queue.submit([encoder.finish()]);
            for (index, drawn) in (0..).zip(target.read_rgb(&gpu).unwrap()) {
                let at = pos2((index % SIZE[0]) as f32 + 0.5, (index / SIZE[0]) as f32 + 0.5);
                assert_eq!(
                    drawn,
                    [if hole.contains(at) { 0 } else { level(index) }; 3],
                    "{format:?} at {at}"
                );
            }
        }
    }

    #[test]
    fn a_layer_that_follows_a_dragged_window_seldom_allocates() {
        let gpu = gpu::for_tests();
        let (graphics, mut layer) = (Graphics::new(gpu.clone(), Offscreen::FORMAT), None);
        let mut textures: Vec<_> = (600..1100)
            .chain((300..1100).rev())
            .map(|width| Layer::resize(&mut layer, &graphics, [width, 400]).texture.clone())
            .collect();
        textures.dedup();
        assert_eq!(textures.iter().map(gpu::texture_size).collect::<Vec<_>>(), [[1024, 512], [1536, 512]]);
    }
}
