//! The layer of what moves. Only the patches in which something has changed are painted again.

use egui::{Pos2, Rect, Vec2};

use super::patches::{Painting, cover, cut, round_outward};
use crate::gpu::Gpu;
use crate::render::layer::{Layer, normalised, scaled};
use crate::render::world_renderer::view::WorldView;
use crate::render::world_renderer::{Camera, Item, RenderScene, WorldPanel};
use crate::render::{FrameTarget, Graphics, to_vec2};
use crate::sky::Sky;

/// The layer is drawn, and relit, in tiles of this size.
const TILE: Vec2 = Vec2::splat(128.0);
/// A long item is bounded in pieces of about this many pixels, since one box around a slanting limb is
/// mostly empty.
const PIECE_LENGTH: f32 = 110.0;
/// While the sun moves, the actors are relit only once their light is off by this much.
const LIGHT_TOLERANCE: f32 = 0.04;

pub(super) struct Actors {
    pub layer: Layer,
    /// What the layer holds.
    painted: Option<Painted>,
    /// For each tile, the rectangle around what it holds, in pixels.
    covered: Vec<Option<Rect>>,
    /// The tiles that were painted under an older light, longest waiting first.
    to_relight: Vec<usize>,
}

struct Painted {
    camera: Camera,
    view: WorldView,
    sky: Sky,
    actors: Vec<Item>,
    signs: Vec<WorldPanel>,
    /// The rectangles of whole pixels that each actor and then each sign may cover.
    footprints: Vec<Vec<Rect>>,
}

impl Painted {
    /// The footprints of the actors and signs that `other` does not have.
    fn missing_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Rect> {
        let actors = self.actors.iter().map(|item| !other.actors.contains(item));
        let is_missing = actors.chain(self.signs.iter().map(|sign| !other.signs.contains(sign)));
        self.footprints
            .iter()
            .zip(is_missing)
            .filter(|(_, is_missing)| *is_missing)
            .flat_map(|(rects, _)| rects)
            .copied()
    }
}

impl Actors {
    pub fn new(graphics: &Graphics, screen: [u32; 2]) -> Self {
        Self {
            layer: Layer::see_through(graphics, screen),
            painted: None,
            covered: Vec::new(),
            to_relight: Vec::new(),
        }
    }

    /// `view` has the light of the scenery. Unless `is_still_picture`, a new light reaches one tile a frame.
    pub fn update(
        &mut self,
        painting: &mut Painting<'_>,
        scene: RenderScene,
        view: WorldView,
        is_still_picture: bool,
    ) {
        let RenderScene { camera, sky, actors, signs, .. } = scene;
        let size = to_vec2(self.layer.size);
        let whole = Rect::from_min_size(Pos2::ZERO, size);
        let in_pixels = |rects: Vec<Rect>| -> Vec<Rect> {
            let rects = rects.into_iter().map(|rect| round_outward(scaled(rect, size).intersect(whole)));
            rects.filter(Rect::is_positive).collect()
        };
        let of_actors = actors.iter().map(|item| item.bounds_in_pieces(camera, size / PIECE_LENGTH));
        let footprints =
            of_actors.chain(signs.iter().map(|sign| vec![sign.bounds(camera)])).map(in_pixels).collect();
        let mut now = Painted { camera, view, sky, actors, signs, footprints };

        self.covered = cut(whole, TILE)
            .map(|tile| {
                let inside = now.footprints.iter().flatten().map(|rect| rect.intersect(tile));
                inside.filter(Rect::is_positive).reduce(Rect::union)
            })
            .collect();
        let patches = match self.painted.take().filter(|before| before.camera == camera) {
            Some(before) => {
                let is_close = before.sky != sky && before.view.light_difference(&view) < LIGHT_TOLERANCE;
                if is_close && !is_still_picture {
                    now.view = before.view;
                } else if before.view != view {
                    let is_due =
                        |tile: &usize| self.covered[*tile].is_some() && !self.to_relight.contains(tile);
                    let due: Vec<_> = (0..self.covered.len()).filter(is_due).collect();
                    self.to_relight.extend(due);
                }
                let count = self.to_relight.len().min(if is_still_picture { usize::MAX } else { 1 });
                let relit = self.to_relight.drain(..count).filter_map(|tile| self.covered[tile]);
                cover(before.missing_from(&now).chain(now.missing_from(&before)).chain(relit))
            }
            None => {
                let clear = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
                painting.graphics.gpu.timers.render_pass(
                    painting.encoder,
                    "paint actors",
                    &self.layer.texture,
                    clear,
                    |_| {},
                );
                self.to_relight.clear();
                cover(self.covered.iter().flatten().copied())
            }
        };
        if !patches.is_empty() {
            self.paint(painting, &now, &patches);
        }
        self.painted = Some(now);
    }

    fn paint(
        &self,
        painting: &mut Painting<'_>,
        Painted { view, actors, signs, footprints, .. }: &Painted,
        patches: &[Rect],
    ) {
        let (gpu, painter) = (&painting.graphics.gpu, painting.painter);
        let batch = painter.upload(
            gpu,
            *view,
            actors.iter().map(Item::instance).chain(signs.iter().map(WorldPanel::instance)),
        );
        for &patch in patches {
            let is_here = |index: u32| {
                footprints[index as usize].iter().any(|rect| rect.intersect(patch).is_positive())
            };
            painting.paint("paint actors", &self.layer, patch, |pass| {
                painter.draw_meshes(
                    pass,
                    &batch,
                    painter.style.front,
                    (0..).zip(actors).filter(|&(index, _)| is_here(index)),
                );
                let here = (actors.len() as u32..).zip(signs).filter(|&(index, _)| is_here(index));
                here.for_each(|sign| painter.draw_sign(gpu, pass, &batch, sign));
            });
        }
    }

    pub fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, frame: &mut FrameTarget<'_>) {
        let parts: Vec<_> =
            self.covered.iter().flatten().map(|&part| normalised(part, self.layer.size)).collect();
        self.layer.show(gpu, &parts, frame.size);
        frame.pass(gpu, encoder, "draw actors", |pass| self.layer.draw(pass));
    }
}
