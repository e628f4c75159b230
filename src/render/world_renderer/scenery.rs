//! The layer of what stands still. Only the light changes it, so it may be renewed over many frames.

use egui::Rect;

use super::layer::{Layer, RenderTarget};
use super::painter::{Painter, Role, Staged};
use super::view::WorldView;
use super::{Item, Quality, RenderScene};
use crate::gpu::Gpu;
use crate::render::Graphics;

pub(super) struct Scenery {
    pub shown: Layer,
    /// What `shown` was lit by.
    shown_view: WorldView,
    next: Layer,
    render_target: RenderTarget,
    job: Option<Job>,
    /// What earlier frames were allowed and did not use, in pixels.
    spare: u32,
}

/// One moment of the scene, on its way into the next layer.
struct Job {
    scene: RenderScene,
    view: WorldView,
    staged: Staged,
    bounds: Vec<Rect>,
    is_near: Vec<bool>,
    tiles_done: usize,
}

impl Scenery {
    pub fn new(graphics: &Graphics, quality: Quality, screen: [u32; 2]) -> Self {
        let size = quality.scenery_size(screen);
        let [shown, next] = [(); 2].map(|()| Layer::new(graphics, size, screen, None));
        let render_target = RenderTarget::new(graphics, size, quality.tile_sizes()[0]);
        let shown_view = bytemuck::Zeroable::zeroed();
        Self { shown, shown_view, next, render_target, job: None, spare: 0 }
    }

    /// Paints about `budget` pixels, or with none all that are due. Returns the view that goes with what is shown.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        painter: &Painter,
        scene: &RenderScene,
        budget: Option<u32>,
    ) -> WorldView {
        // Old light can pass for a moment, but not an old point of view.
        let is_same_place = |job: &Job| {
            (job.scene.camera, job.scene.hidden, &job.scene.scenery)
                == (scene.camera, scene.hidden, &scene.scenery)
        };
        let budget = budget.filter(|_| self.job.as_ref().is_some_and(is_same_place));
        let mut allowed =
            budget.map_or(u32::MAX, |pixels| pixels.saturating_add(std::mem::take(&mut self.spare)));
        if self.job.take_if(|job| !is_same_place(job)).is_some() || self.job.is_none() {
            let parts = self.render_target.around(scene.hidden);
            self.render_target.lay_tiles(&parts);
            [&mut self.shown, &mut self.next].into_iter().for_each(|layer| layer.show_only(gpu, &parts));
        }
        let tiles = &self.render_target.tiles;
        let is_stale = |job: &Job| job.scene.sky != scene.sky || job.scene.actors != scene.actors;
        self.job.take_if(|job| (budget.is_none() || job.tiles_done == tiles.len()) && is_stale(job));
        let job = self.job.get_or_insert_with(|| Job::begin(gpu, encoder, painter, scene));

        let due = &tiles[job.tiles_done..];
        for &tile in due {
            let Some(left) = allowed.checked_sub(tile.pixels()) else {
                self.spare = allowed;
                break;
            };
            allowed = left;
            self.render_target.paint(gpu, encoder, "paint scenery", (&self.next, tile), |pass| {
                for (role, is_near) in [(Role::Near, true), (Role::Far, false)] {
                    let is_wanted = |index: usize| {
                        job.is_near[index] == is_near && job.bounds[index].intersects(tile.part)
                    };
                    let items = (0..).zip(&job.scene.scenery).filter(|&(index, _)| is_wanted(index as usize));
                    painter.draw_meshes(gpu, pass, &job.staged, role, items);
                }
                painter.draw_sky(gpu, pass, &job.staged);
            });
            job.tiles_done += 1;
        }
        if !due.is_empty() && job.tiles_done == tiles.len() {
            std::mem::swap(&mut self.shown, &mut self.next);
            self.shown_view = job.view;
        }
        self.shown_view
    }
}

impl Job {
    fn begin(gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, painter: &Painter, scene: &RenderScene) -> Self {
        let view = WorldView::of(scene, painter.shadow_side());
        let items = || scene.scenery.iter().chain(&scene.actors);
        let staged = Staged::new(gpu, view, items().map(Item::instance));
        let (centre, radius) = scene.shadowed;
        let is_near = |item: &Item| {
            let [low, high] = item.mesh.bounds.map(|corner| item.place.transform_point3(corner));
            low.midpoint(high).distance(centre) < radius && low.distance(high) < 4.0 * radius
        };
        painter.cast_shadows(gpu, encoder, &staged, (0..).zip(items()).filter(|(_, item)| is_near(item)));
        let bounds = scene.scenery.iter().map(|item| item.bounds(scene.camera)).collect();
        Self {
            scene: scene.clone(),
            view,
            staged,
            bounds,
            is_near: scene.scenery.iter().map(is_near).collect(),
            tiles_done: 0,
        }
    }
}
