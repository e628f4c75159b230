//! A field's place on the screen, and the overlay that shows which of its tiles are awake.

use egui::{Pos2, Rect};

use super::Graphics;
use crate::gpu::{self, shaders};
use crate::sand::{FieldBuffers, FieldLayer, TILE, TargetFormat, Viewport};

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

impl FieldOnScreen<'_> {
    pub fn placement(&self) -> Viewport {
        let Rect { min, max } = self.viewport;
        Viewport { rect: [min.x, min.y, max.x, max.y], origin: self.origin.into(), zoom: self.zoom }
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
                &graphics.gpu,
                TargetFormat::plain(graphics.format),
                "tile_states",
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
        let pipeline = graphics.compute_pipeline(shaders::TILE_STATES, "main", &[]);
        let resources = [
            buffers.shape_uniform.as_entire_binding(),
            wgpu::BindingResource::TextureView(&self.states),
            buffers.bitmaps.as_entire_binding(),
        ];
        let workgroups = [buffers.shape.tiles_across().div_ceil(32), buffers.shape.bands];
        super::dispatch(gpu, encoder, "find awake tiles", &pipeline, resources, workgroups);
        let size = [buffers.shape.width, buffers.shape.height];
        self.layer.place(&gpu.queue, size, screen, field.placement(), (&self.states, TILE));
    }
}
