//! Draws a field through a window that pans and zooms: its sand, or which of its tiles are awake.

use bytemuck::{Pod, Zeroable};
use egui::{Pos2, Rect, vec2};

use super::{DrawPipeline, Graphics, draw_quads};
use crate::gpu::{self, Gpu, shaders};
use crate::sand::{FieldBuffers, Schedule, TILE};

/// A field and its place on the screen, in screen pixels.
#[derive(Clone, Copy)]
pub(crate) struct FieldOnScreen<'a> {
    pub buffers: &'a FieldBuffers,
    pub viewport: Rect,
    /// Of the bottom left corner.
    pub origin: Pos2,
    /// Screen pixels to a field pixel.
    pub zoom: f32,
}

/// Mirrors `FieldView` in shaders/render/field.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FieldView {
    viewport: [f32; 4],
    screen: [f32; 2],
    origin: [f32; 2],
    field: [f32; 2],
    image: [f32; 2],
    texel: f32,
    unused_a: f32,
    unused_b: [f32; 2],
}

pub(crate) struct FieldLayer {
    pipeline: wgpu::RenderPipeline,
    view: wgpu::Buffer,
    sampler: wgpu::Sampler,
    bindings: Option<wgpu::BindGroup>,
}

impl FieldLayer {
    /// For a [`SandPicture`](super::SandPicture).
    pub fn for_sand(graphics: &Graphics) -> Self {
        Self::new(graphics, "sand_fragment", None)
    }

    /// The same with no glass behind it.
    pub fn for_loose_sand(graphics: &Graphics) -> Self {
        Self::new(graphics, "loose_fragment", Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING))
    }

    fn new(graphics: &Graphics, fragment: &'static str, blend: Option<wgpu::BlendState>) -> Self {
        let wanted = DrawPipeline {
            entries: ["vertex", fragment],
            blend,
            ..DrawPipeline::opaque_quads(shaders::FIELD)
        };
        Self {
            pipeline: graphics.draw_pipeline(wanted),
            view: graphics.gpu.uniform("field view", FieldView::zeroed()),
            sampler: super::smooth_sampler(&graphics.gpu.device, wgpu::AddressMode::Repeat),
            bindings: None,
        }
    }

    /// A texel of `image` is `texel_pixels` field pixels a side.
    pub fn place(
        &mut self,
        gpu: &Gpu,
        screen: [u32; 2],
        field: FieldOnScreen<'_>,
        image: &wgpu::TextureView,
        texel_pixels: u32,
    ) {
        let FieldOnScreen { buffers, viewport, origin, zoom } = field;
        let texel = zoom * texel_pixels as f32;
        let view = FieldView {
            viewport: [viewport.min.x, viewport.min.y, viewport.max.x, viewport.max.y],
            screen: screen.map(|side| side as f32),
            origin: origin.into(),
            field: (vec2(buffers.shape.width as f32, buffers.shape.height as f32) * zoom).into(),
            image: gpu::texture_size(image).map(|side| side as f32 * texel),
            texel,
            ..Zeroable::zeroed()
        };
        gpu.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&view));
        let resources = [
            self.view.as_entire_binding(),
            wgpu::BindingResource::TextureView(image),
            wgpu::BindingResource::Sampler(&self.sampler),
        ];
        self.bindings = Some(gpu::bind_group(
            &gpu.device,
            "field view",
            &self.pipeline.get_bind_group_layout(0),
            resources,
        ));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(bindings) = &self.bindings {
            draw_quads(pass, &self.pipeline, bindings, 1);
        }
    }
}

/// Tints the tiles that are awake, straight from the dirty bitmap.
pub(crate) struct AwakeTiles {
    pub layer: FieldLayer,
    states: wgpu::TextureView,
}

impl AwakeTiles {
    pub fn new(graphics: &Graphics) -> Self {
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        let size = [crate::sand::MAX_SIDE / TILE; 2];
        Self {
            layer: FieldLayer::new(
                graphics,
                "tiles_fragment",
                Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ),
            states: gpu::texture(
                &graphics.gpu.device,
                "tile states",
                size,
                wgpu::TextureFormat::Rgba8Unorm,
                usage,
            ),
        }
    }

    pub fn prepare(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        screen: [u32; 2],
        field: FieldOnScreen<'_>,
    ) {
        let (gpu, buffers) = (&graphics.gpu, field.buffers);
        let constants = [("DIRTY_MEANS_AWAKE", u32::from(buffers.schedule == Schedule::Tiles))];
        let pipeline = graphics.compute_pipeline(shaders::TILE_STATES, "main", &constants);
        let resources = [
            buffers.shape_uniform.as_entire_binding(),
            wgpu::BindingResource::TextureView(&self.states),
            buffers.bitmaps.as_entire_binding(),
        ];
        let workgroups = [buffers.shape.tiles_across().div_ceil(32), buffers.shape.bands];
        super::dispatch(gpu, encoder, "find awake tiles", &pipeline, resources, workgroups);
        self.layer.place(gpu, screen, field, &self.states, TILE);
    }
}

#[test]
fn the_view_has_the_same_layout_in_rust_and_wgsl() {
    shaders::tests::assert_mirrors!(
        shaders::FIELD,
        FieldView { viewport, screen, origin, field, image, texel, unused_a, unused_b }
    );
}
