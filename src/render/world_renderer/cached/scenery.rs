//! The layer of what stands still. Only the light and the shadows change it, so it is repainted a tile at
//! a time into a second layer, and the two swap when that is complete.

use egui::{Pos2, Rect, Vec2, vec2};

use super::patches::{Painting, cut, round_outward};
use crate::gpu::Gpu;
use crate::render::layer::{Layer, WHOLE, around, normalised, scaled};
use crate::render::world_renderer::painter::InstanceBatch;
use crate::render::world_renderer::quality::Shading;
use crate::render::world_renderer::view::WorldView;
use crate::render::world_renderer::{Item, RenderScene};
use crate::render::{FrameTarget, Graphics, to_vec2};

const MAX_ROWS: u32 = 720;
const TILE: Vec2 = vec2(192.0, 128.0);
/// The pace of repainting goes by time, so that a higher frame rate does not add to the work.
const PIXELS_PER_SECOND: f32 = 600_000.0;
/// A slow frame must not make the next one slower still.
const MAX_PIXELS_PER_FRAME: f32 = 34_000.0;
/// An item whose radius is under this fraction of its distance has triangles small enough to light by the vertex.
const MAX_VERTEX_LIT_SIZE: f32 = 0.22;

pub(super) struct Scenery {
    /// The layer that is shown, and the one that is being painted.
    pub layers: [Layer; 2],
    pub has_old_shadows: bool,
    /// The light and the actors of the layer that is shown.
    shown: (WorldView, Vec<Item>),
    /// The parts of the layers that are not hidden, in pixels.
    parts: Vec<Rect>,
    job: Option<Job>,
    /// The pixels that earlier frames were allowed to paint and did not.
    credit: f32,
}

/// One moment of the scene, on its way into the second layer.
struct Job {
    scene: RenderScene,
    batch: InstanceBatch,
    /// For each item of the scenery: its bounds in pixels, and how it is shaded.
    items: Vec<(Rect, Shading)>,
    tiles_left: Vec<Rect>,
}

impl Scenery {
    pub fn new(graphics: &Graphics, screen: [u32; 2]) -> Self {
        let rows = screen[1].min(MAX_ROWS);
        let size = [(screen[0] * rows).div_ceil(screen[1]), rows];
        Self {
            layers: [(); 2].map(|()| Layer::opaque(graphics, size)),
            has_old_shadows: false,
            shown: (bytemuck::Zeroable::zeroed(), Vec::new()),
            parts: Vec::new(),
            job: None,
            credit: 0.0,
        }
    }

    /// Paints the tiles that `seconds` pay for, or all of them in a still picture. Returns the view of
    /// the layer that is then shown.
    pub fn update(&mut self, painting: &mut Painting<'_>, scene: &RenderScene, seconds: f64) -> WorldView {
        // Old light can pass for a moment, but an old point of view cannot.
        self.job.take_if(|Job { scene: old, .. }| {
            (old.camera, old.hidden, &old.scenery) != (scene.camera, scene.hidden, &scene.scenery)
        });
        let is_urgent = self.job.is_none() || seconds == 0.0;
        let is_stale = |job: &Job| job.scene.sky != scene.sky || job.scene.actors != scene.actors;
        self.job.take_if(|job| (is_urgent || job.tiles_left.is_empty()) && is_stale(job));
        let size = self.layers[0].size;
        let job = self.job.get_or_insert_with(|| {
            // The hole is a little smaller than what is hidden, so that scaling leaves no gap at its edge.
            let hole = round_outward(scaled(scene.hidden.intersect(WHOLE), to_vec2(size)).shrink(3.0));
            self.parts = around(Rect::from_min_size(Pos2::ZERO, to_vec2(size)), hole);
            Job::begin(painting, scene, size, &self.parts)
        });

        let earned = (PIXELS_PER_SECOND * seconds as f32).min(MAX_PIXELS_PER_FRAME);
        self.credit = (self.credit + earned).min(TILE.x * TILE.y + earned);
        while let Some(tile) = job.tiles_left.pop_if(|tile| is_urgent || tile.area() <= self.credit) {
            self.credit = (self.credit - tile.area()).max(0.0);
            job.paint(painting, &self.layers[1], tile);
            if job.tiles_left.is_empty() {
                self.layers.swap(0, 1);
                self.shown = (job.batch.view, job.scene.actors.clone());
            }
        }
        self.has_old_shadows = self.shown.1 != scene.actors;
        self.shown.0
    }

    pub fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, frame: &mut FrameTarget<'_>) {
        let layer = &mut self.layers[0];
        if frame.copy_from(encoder, &layer.texture) {
            return;
        }
        let parts: Vec<_> = self.parts.iter().map(|&part| normalised(part, layer.size)).collect();
        layer.show(gpu, &parts, frame.size);
        frame.pass(gpu, encoder, "draw scenery", |pass| layer.draw(pass));
    }
}

impl Job {
    fn begin(painting: &mut Painting<'_>, scene: &RenderScene, size: [u32; 2], parts: &[Rect]) -> Self {
        let (gpu, painter) = (&painting.graphics.gpu, painting.painter);
        let items = || scene.scenery.iter().chain(&scene.actors);
        let batch = painter.upload(gpu, painter.view_of(scene), items().map(Item::instance));
        let casters = (0..).zip(items()).filter(|(_, item)| scene.is_in_shadow_sphere(item));
        painter.cast_shadows(gpu, painting.encoder, &batch, casters);
        let place = |item: &Item| {
            let (middle, radius) = item.bounding_sphere();
            let is_small = radius < MAX_VERTEX_LIT_SIZE * middle.distance(scene.camera.eye);
            let shading = match (scene.is_in_shadow_sphere(item), is_small) {
                (true, true) => Shading::VertexLitShadows,
                (true, false) => painter.style.near,
                (false, true) => Shading::VertexLitGrain,
                (false, false) => painter.style.far,
            };
            (scaled(item.bounds(scene.camera), to_vec2(size)), shading)
        };
        Self {
            scene: scene.clone(),
            batch,
            items: scene.scenery.iter().map(place).collect(),
            tiles_left: parts.iter().flat_map(|&part| cut(part, TILE)).collect(),
        }
    }

    fn paint(&self, painting: &mut Painting<'_>, layer: &Layer, tile: Rect) {
        let painter = painting.painter;
        painting.paint("paint scenery", layer, tile, |pass| {
            let all = (0..).zip(&self.scene.scenery).zip(&self.items);
            let here: Vec<_> = all
                .filter(|(_, (bounds, _))| bounds.intersects(tile))
                .map(|(item, &(_, shading))| (item, shading))
                .collect();
            for run in here.chunk_by(|a, b| a.1 == b.1) {
                painter.draw_meshes(pass, &self.batch, run[0].1, run.iter().map(|&(item, _)| item));
            }
            painter.draw_sky(pass, &self.batch);
        });
    }
}
