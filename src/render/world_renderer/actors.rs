//! The layer of what moves. Only the tiles in which something has changed are drawn again.

use egui::Rect;

use super::layer::{Layer, RenderTarget};
use super::painter::{Painter, Role, Staged};
use super::view::WorldView;
use super::{Camera, Item, Quality, RenderScene, Sign};
use crate::gpu::Gpu;
use crate::render::Graphics;

const TILES_RELIT_PER_FRAME: usize = 1;

pub(super) struct Actors {
    pub layer: Layer,
    /// In the latest frame.
    pub pixels_painted: u32,
    render_target: RenderTarget,
    drawn: Option<(Camera, Vec<Item>, Vec<Sign>)>,
    view: WorldView,
    views_seen: u64,
    /// For each tile, `views_seen` when it was painted.
    lit_by: Vec<u64>,
}

/// What is in only one of two lists.
fn changed<'a, T: PartialEq>(before: &'a [T], now: &'a [T]) -> impl Iterator<Item = &'a T> {
    let only_in = |these: &'a [T], others: &'a [T]| these.iter().filter(move |thing| !others.contains(thing));
    only_in(before, now).chain(only_in(now, before))
}

impl Actors {
    pub fn new(graphics: &Graphics, quality: Quality, screen: [u32; 2]) -> Self {
        let layer =
            Layer::new(graphics, screen, screen, Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING));
        let render_target = RenderTarget::new(graphics, screen, quality.tile_sizes()[1]);
        let (view, lit_by) = (bytemuck::Zeroable::zeroed(), vec![0; render_target.tiles.len()]);
        Self { layer, pixels_painted: 0, render_target, drawn: None, view, views_seen: 0, lit_by }
    }

    /// Unless `relights_at_once`, a change of light alone reaches only a few tiles in each frame.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        painter: &Painter,
        RenderScene { camera, actors, signs, .. }: RenderScene,
        view: WorldView,
        relights_at_once: bool,
    ) {
        let dirty: Vec<Rect> = match self.drawn.take() {
            Some((old_camera, old_actors, old_signs)) if old_camera == camera => {
                let moved = changed(&old_actors, &actors).map(|item| item.bounds(camera));
                moved.chain(changed(&old_signs, &signs).map(|sign| sign.bounds(camera))).collect()
            }
            _ => vec![Rect::EVERYTHING],
        };
        if std::mem::replace(&mut self.view, view) != view {
            self.views_seen += 1;
        }
        let bounds: Vec<Rect> = actors
            .iter()
            .map(|item| item.bounds(camera))
            .chain(signs.iter().map(|sign| sign.bounds(camera)))
            .collect();
        let (mut covered, mut due, mut stale) = (Vec::new(), Vec::new(), Vec::new());
        for (index, tile) in self.render_target.tiles.iter().enumerate() {
            let here = bounds.iter().filter(|bounds| bounds.intersects(tile.part));
            let Some(extent) = here.copied().reduce(Rect::union) else { continue };
            covered.push(self.render_target.in_whole_pixels(extent).intersect(tile.part));
            if dirty.iter().any(|part| part.intersects(tile.part)) {
                due.push(index);
            } else if self.lit_by[index] != self.views_seen {
                stale.push(index);
            }
        }
        stale.sort_by_key(|&index| self.lit_by[index]);
        due.extend(stale.into_iter().take(if relights_at_once { usize::MAX } else { TILES_RELIT_PER_FRAME }));

        let staged =
            Staged::new(gpu, view, actors.iter().map(Item::instance).chain(signs.iter().map(Sign::instance)));
        self.pixels_painted = 0;
        for index in due {
            let tile = self.render_target.tiles[index];
            let is_here = |index: u32| bounds[index as usize].intersects(tile.part);
            self.render_target.paint(gpu, encoder, "paint actors", (&self.layer, tile), |pass| {
                painter.draw_meshes(
                    gpu,
                    pass,
                    &staged,
                    Role::Actor,
                    (0..).zip(&actors).filter(|&(index, _)| is_here(index)),
                );
                for (index, sign) in (actors.len() as u32..).zip(&signs).filter(|&(index, _)| is_here(index))
                {
                    painter.draw_sign(gpu, pass, &staged, index, sign);
                }
            });
            self.lit_by[index] = self.views_seen;
            self.pixels_painted += tile.pixels();
        }
        if !dirty.is_empty() {
            self.layer.show_only(gpu, &covered);
        }
        self.drawn = Some((camera, actors, signs));
    }
}
