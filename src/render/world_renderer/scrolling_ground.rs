//! How low quality draws a flight over ground on which nothing moves. Each frame paints one band of the
//! screen, and reprojects the other bands from the frames before.

use egui::{Pos2, Rect, pos2, vec2};

use super::dynamic_resolution::DynamicResolution;
use super::full_frame::FullFrame;
use super::{Camera, Quality, RenderScene};
use crate::render::layer::{Layer, WHOLE};
use crate::render::{FrameTarget, Graphics, to_vec2};

const BANDS: usize = 3;
/// A band's picture reaches this far beyond the band, as a fraction of the screen, so that it can scroll.
const MARGIN: egui::Vec2 = vec2(0.005, 0.025);
/// A band is drawn as this many rectangles, which follow the perspective to within a pixel.
const STRIPS_PER_BAND: usize = 3;
/// A band is painted out of turn once the sun has moved by this many degrees, or its edge would show.
const MAX_SUN_LAG: f32 = 1.0;

pub(super) struct ScrollingGround {
    pub resolution: DynamicResolution,
    band_renderer: FullFrame,
    bands: [Option<Band>; BANDS],
    next_band: usize,
}

struct Band {
    layer: Layer,
    /// The camera whose whole view is the layer's picture, and the sun's angle in that picture.
    camera: Camera,
    sun_angle: f32,
}

/// The `index`th of `count` equal rows of `rect`.
fn row(rect: Rect, index: usize, count: usize) -> Rect {
    let edge = |index: usize| egui::lerp(rect.y_range(), index as f32 / count as f32);
    rect.with_min_y(edge(index)).with_max_y(edge(index + 1))
}

impl Band {
    /// Each strip of `part` of the screen, with the rectangle of the layer that shows the same ground.
    fn quads(&self, part: Rect, scene: &RenderScene) -> [[Rect; 2]; STRIPS_PER_BAND] {
        let (eye, ground_level) = (scene.camera.eye, scene.shadow_sphere.0.y);
        let in_layer = |at: Pos2| {
            let ray = scene.camera.ray(at);
            self.camera.project(eye + ray * (ground_level - eye.y) / ray.y)
        };
        std::array::from_fn(|index| {
            let strip = row(part, index, STRIPS_PER_BAND);
            let [left, top, right, bottom] =
                [strip.left_center(), strip.center_top(), strip.right_center(), strip.center_bottom()]
                    .map(in_layer);
            [strip, Rect::from_min_max(pos2(left.x, top.y), pos2(right.x, bottom.y))]
        })
    }
}

impl ScrollingGround {
    /// Whether `scene` has no actors, and a camera that looks steeply down.
    pub fn suits(scene: &RenderScene) -> bool {
        scene.camera_moves
            && scene.actors.is_empty()
            && scene.camera.ray(WHOLE.center_top()).normalize().y < -0.5
    }

    pub fn new(graphics: &Graphics) -> Self {
        Self {
            resolution: DynamicResolution::new(Quality::Low.min_scale()),
            band_renderer: FullFrame::new(graphics, Quality::Low, true),
            bands: Default::default(),
            next_band: 0,
        }
    }

    pub fn draw(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        frame: &mut FrameTarget<'_>,
        scene: &RenderScene,
        screen: [u32; 2],
        is_still_picture: bool,
    ) {
        let pixels = to_vec2(Quality::Low.full_frame_size(screen, self.resolution.scale()));
        let band_pixels = (row(WHOLE, 0, BANDS).expand2(MARGIN).size() * pixels).ceil();
        let size = [band_pixels.x as u32, band_pixels.y as u32];
        for (index, slot) in self.bands.iter_mut().enumerate() {
            let part = row(WHOLE, index, BANDS);
            slot.take_if(|band| band.layer.size != size);
            let is_usable = |band: &Band| {
                (band.sun_angle - scene.sky.angle).abs() < MAX_SUN_LAG
                    && band.quads(part, scene).iter().all(|&[_, in_layer]| WHOLE.contains_rect(in_layer))
            };
            if index == self.next_band || is_still_picture || !slot.as_ref().is_some_and(is_usable) {
                let layer = slot.take().map_or_else(|| Layer::opaque(graphics, size), |band| band.layer);
                let camera = scene.camera.cropped(part.expand2(MARGIN));
                let (mut target, seen) =
                    (FrameTarget::new(&layer.texture, size), RenderScene { camera, ..scene.clone() });
                self.band_renderer.draw_scenery(graphics, encoder, &mut target, seen, size);
                *slot = Some(Band { layer, camera, sun_angle: scene.sky.angle });
            }
            if let Some(band) = slot {
                band.layer.show_quads(&graphics.gpu, band.quads(part, scene).into(), true);
            }
        }
        self.next_band = (self.next_band + 1) % BANDS;
        let bands = self.bands.iter().flatten();
        frame.pass(&graphics.gpu, encoder, "draw scenery", |pass| {
            bands.for_each(|band| band.layer.draw(pass))
        });
    }

    #[cfg(test)]
    pub fn textures(&self) -> Vec<&wgpu::TextureView> {
        self.bands
            .iter()
            .flatten()
            .map(|band| &band.layer.texture)
            .chain(self.band_renderer.textures())
            .collect()
    }
}
