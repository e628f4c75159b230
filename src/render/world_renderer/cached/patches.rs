//! Paints a rectangle of a layer through a multisampled target of about its own size. A software adapter
//! clears and resolves the whole of a target, however little is drawn on it.

use std::collections::HashMap;

use egui::{Rect, Vec2, pos2};

use crate::gpu;
use crate::render::layer::Layer;
use crate::render::world_renderer::painter::Painter;
use crate::render::{DEPTH_FORMAT, Graphics, SAMPLES, transient_target};

/// The widths and heights that targets come in.
const TARGET_SIDES: [u32; 6] = [32, 64, 96, 128, 192, 256];
const MAX_SIDE: f32 = TARGET_SIDES[TARGET_SIDES.len() - 1] as f32;
/// Starting a pass costs about as much as clearing and resolving this many pixels.
const PASS_COST: f32 = 5000.0;

/// The samples, the depth and the resolved colour, for each size that has been needed.
#[derive(Default)]
pub(super) struct PatchTargets(HashMap<[u32; 2], [wgpu::TextureView; 3]>);

/// What painting needs during one frame.
pub(super) struct Painting<'a> {
    pub graphics: &'a Graphics,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub painter: &'a Painter,
    targets: &'a mut PatchTargets,
}

impl PatchTargets {
    pub fn begin<'a>(
        &'a mut self,
        graphics: &'a Graphics,
        encoder: &'a mut wgpu::CommandEncoder,
        painter: &'a Painter,
    ) -> Painting<'a> {
        Painting { graphics, encoder, painter, targets: self }
    }
}

impl Painting<'_> {
    /// Replaces `patch` of `layer`. The patch is in whole pixels, and comes from [`cut`] or [`cover`].
    /// `record` draws as if on the whole layer.
    pub fn paint(
        &mut self,
        label: &str,
        layer: &Layer,
        patch: Rect,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        let (gpu, format) = (&self.graphics.gpu, self.graphics.format);
        let [x, y, width, height] =
            [patch.left(), patch.top(), patch.width(), patch.height()].map(|pixels| pixels as u32);
        let fitting = |side| TARGET_SIDES.into_iter().find(|&target| target >= side).unwrap_or(side);
        let [samples, depth, resolved] =
            &*self.targets.0.entry([width, height].map(fitting)).or_insert_with_key(|&size| {
                let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
                let [samples, depth] =
                    [format, DEPTH_FORMAT].map(|format| transient_target(gpu, size, format, SAMPLES));
                [samples, depth, gpu::texture(&gpu.device, "patch", size, format, usage)]
            });
        gpu.timers.depth_pass(self.encoder, label, Some([samples, resolved]), depth, |pass| {
            pass.set_viewport(
                -patch.left(),
                -patch.top(),
                layer.size[0] as f32,
                layer.size[1] as f32,
                0.0,
                1.0,
            );
            pass.set_scissor_rect(0, 0, width, height);
            record(pass);
        });
        self.encoder.copy_texture_to_texture(
            resolved.texture().as_image_copy(),
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..layer.texture.texture().as_image_copy()
            },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }
}

pub(super) fn round_outward(rect: Rect) -> Rect {
    Rect::from_min_max(rect.min.floor(), rect.max.ceil())
}

/// Cuts a rectangle of whole pixels into tiles of `size`, with smaller ones at its right and bottom.
pub(super) fn cut(rect: Rect, size: Vec2) -> impl Iterator<Item = Rect> {
    let counts = (rect.size() / size).ceil();
    (0..counts.y as u32).flat_map(move |row| {
        (0..counts.x as u32).map(move |column| {
            Rect::from_min_size(rect.min + size * pos2(column as f32, row as f32).to_vec2(), size)
                .intersect(rect)
        })
    })
}

/// Patches that cover all of `dirty`, which are rectangles of whole pixels. Two are merged wherever one pass
/// over both is cheaper than a pass over each.
pub(super) fn cover(dirty: impl IntoIterator<Item = Rect>) -> Vec<Rect> {
    let mut patches: Vec<Rect> = Vec::new();
    for mut patch in dirty {
        let is_worth_merging = |a: Rect, b: Rect| a.union(b).area() <= a.area() + b.area() + PASS_COST;
        while let Some(index) = patches.iter().position(|&other| is_worth_merging(patch, other)) {
            patch = patch.union(patches.swap_remove(index));
        }
        patches.push(patch);
    }
    patches.into_iter().flat_map(|patch| cut(patch, Vec2::splat(MAX_SIDE))).collect()
}

#[test]
fn patches_cover_every_dirty_pixel_and_merge_only_what_is_close() {
    let square = |x: f32, y: f32, side: f32| Rect::from_min_size(pos2(x, y), Vec2::splat(side));
    assert_eq!(
        cover([square(0.0, 0.0, 40.0), square(600.0, 300.0, 40.0), square(10.0, 10.0, 40.0)]),
        [square(600.0, 300.0, 40.0), square(0.0, 0.0, 50.0)]
    );
    let mut rng = crate::base::random::Rng::new(1);
    for _ in 0..50 {
        let dirty =
            [(); 12].map(|()| square(rng.roll(900) as f32, rng.roll(500) as f32, 1.0 + rng.roll(300) as f32));
        let patches = cover(dirty);
        assert!(patches.iter().all(|patch| patch.is_positive() && patch.size().max_elem() <= MAX_SIDE));
        for rect in dirty {
            let corners = [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()];
            let mut points = corners
                .into_iter()
                .flat_map(|corner| [0.0, 0.4, 0.999].map(|t| rect.center().lerp(corner, t)));
            assert!(points.all(|point| patches.iter().any(|patch| patch.contains(point))));
        }
    }
}
