//! Keeps what a fragment shader has drawn over a field, and redraws only the tiles whose sand has changed.

use bytemuck::{Pod, Zeroable};
use egui::Rect;

use super::layer::{Layer, normalised};
use super::{DrawPipeline, FieldOnScreen, Graphics, draw_quads, set_viewport};
use crate::gpu::{self, shaders::Shader};
use crate::sand::TILE;

/// Mirrors `ChangedTiles` in shaders/render/changed_tiles.wgsl, which explains the members.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ChangedTiles {
    viewport: Rect,
    forced: Rect,
    screen: [f32; 2],
    origin: [f32; 2],
    tiles: [u32; 2],
    tile_side: f32,
    first_revision: u32,
    revision: u32,
    unused_a: u32,
    unused_b: [u32; 2],
}

/// Everything that the whole cache depends on: the field, the screen's size, and the field's place on it.
type Placement = (wgpu::Buffer, [u32; 2], Rect, egui::Pos2, f32);

pub(crate) struct FieldCache {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
    uniform: wgpu::Buffer,
    layer: Option<Layer>,
    /// What the layer shows, and at which revision of the field.
    held: Option<(Placement, u32)>,
}

impl FieldCache {
    /// `shader` must include render/changed_tiles. Its entry point `fragment` draws opaque colours from
    /// the pixel's position alone, and `resources` are its group 0.
    /// Returns `None` for a GPU, which draws the whole field as fast as it could copy it.
    pub fn new<const N: usize>(
        graphics: &Graphics,
        shader: Shader,
        fragment: &'static str,
        resources: [wgpu::BindingResource<'_>; N],
    ) -> Option<Self> {
        let gpu = &graphics.gpu;
        gpu.is_software().then(|| {
            let pipeline = graphics.draw_pipeline(DrawPipeline {
                entries: ["changed_tile_vertex", fragment],
                ..DrawPipeline::opaque_quads(shader)
            });
            let bindings =
                gpu::bind_group(&gpu.device, "field cache", &pipeline.get_bind_group_layout(0), resources);
            let uniform = gpu.uniform("changed tiles", ChangedTiles::zeroed());
            Self { pipeline, bindings, uniform, layer: None, held: None }
        })
    }

    /// Redraws the tiles that have changed, and the screen pixels in `forced`, whose look has changed for
    /// some other reason.
    pub fn update(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        screen: [u32; 2],
        FieldOnScreen { buffers, viewport, origin, zoom }: FieldOnScreen<'_>,
        forced: Rect,
    ) {
        let (gpu, shape) = (&graphics.gpu, buffers.shape);
        let placement = (buffers.bitmaps.clone(), screen, viewport, origin, zoom);
        let held = self.held.replace((placement.clone(), buffers.revision));
        // The revision goes down only when it wraps round. No tile's revision is above `u32::MAX`.
        let (revision, forced) =
            match held.filter(|(old, revision)| *old == placement && *revision <= buffers.revision) {
                Some(_) if forced.contains_rect(viewport) => (u32::MAX, viewport),
                Some((_, revision)) if forced.intersects(viewport) => (revision, forced.intersect(viewport)),
                Some((_, revision)) if revision == buffers.revision => return,
                Some((_, revision)) => (revision, Rect::ZERO),
                None => (u32::MAX, viewport),
            };
        let tiles = [shape.tiles_across(), shape.bands];
        let changed = ChangedTiles {
            viewport,
            forced,
            screen: screen.map(|side| side as f32),
            origin: origin.into(),
            tiles,
            tile_side: zoom * TILE as f32,
            first_revision: shape.first_revision(),
            revision,
            ..Zeroable::zeroed()
        };
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&changed));
        let resources = [self.uniform.as_entire_binding(), buffers.bitmaps.as_entire_binding()];
        let revisions =
            gpu::bind_group(&gpu.device, "changed tiles", &self.pipeline.get_bind_group_layout(1), resources);
        let layer = Layer::resize(&mut self.layer, graphics, screen);
        gpu.timers.render_pass(encoder, "paint sand", &layer.texture, wgpu::LoadOp::Load, |pass| {
            set_viewport(pass, screen);
            pass.set_bind_group(1, &revisions, &[]);
            draw_quads(pass, &self.pipeline, &self.bindings, tiles[0] * tiles[1] + 1);
        });
        layer.show(gpu, &[normalised(viewport, screen)], screen);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(layer) = &self.layer {
            layer.draw(pass);
        }
    }
}

#[test]
fn the_uniform_has_the_same_layout_in_rust_and_wgsl() {
    gpu::shaders::tests::assert_mirrors!(
        gpu::shaders::BOARD,
        ChangedTiles {
            viewport,
            forced,
            screen,
            origin,
            tiles,
            tile_side,
            first_revision,
            revision,
            unused_a,
            unused_b
        }
    );
}
