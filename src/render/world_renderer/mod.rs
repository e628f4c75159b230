//! The 3D renderer that all games share. docs/world.md explains its two layers and their tiles.

mod actors;
mod camera;
mod dynamic_resolution;
mod layer;
mod model;
mod moving_camera;
mod noise;
mod painter;
mod quality;
mod scene;
mod scenery;
mod view;

use self::actors::Actors;
pub(crate) use self::camera::Camera;
pub(crate) use self::model::{Material, Mesh, Model};
use self::moving_camera::MovingCameraPass;
use self::painter::Painter;
pub(crate) use self::quality::Quality;
pub(crate) use self::scene::{Item, Lamp, RenderScene, Sign};
use self::scenery::Scenery;
use super::Graphics;

pub(crate) struct WorldRenderer {
    quality: Quality,
    size: [u32; 2],
    painter: Painter,
    scenery: Scenery,
    actors: Actors,
    /// In place of the two layers, while the camera moves.
    moving_camera: Option<MovingCameraPass>,
}

impl WorldRenderer {
    pub fn new(graphics: &Graphics, quality: Quality, size: [u32; 2]) -> Self {
        Self {
            quality,
            size,
            painter: Painter::new(graphics, quality.style()),
            scenery: Scenery::new(graphics, quality, size),
            actors: Actors::new(graphics, quality, size),
            moving_camera: None,
        }
    }

    pub fn suits(&self, quality: Quality, size: [u32; 2]) -> bool {
        (self.quality, self.size) == (quality, size)
    }

    /// Brings the layers toward `scene`, or with `at_once` all the way.
    pub fn prepare(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        scene: RenderScene,
        at_once: bool,
    ) {
        if scene.is_roving {
            let moving_camera = self
                .moving_camera
                .get_or_insert_with(|| MovingCameraPass::new(graphics, self.quality, self.size));
            return moving_camera.paint(graphics, encoder, &scene);
        }
        self.moving_camera = None;
        // An actor's tile is mostly empty, so it counts for less.
        let most = self.quality.pixels_a_frame();
        let budget = (!at_once).then_some(most.saturating_sub(self.actors.pixels_painted / 5).max(most / 8));
        let view = self.scenery.prepare(&graphics.gpu, encoder, &self.painter, &scene, budget);
        self.actors.prepare(
            &graphics.gpu,
            encoder,
            &self.painter,
            scene,
            view,
            at_once || self.quality != Quality::Low,
        );
    }

    /// Call with the time between two frames, the second of which was wanted at once.
    pub fn note_frame(&mut self, seconds: f64) {
        self.moving_camera
            .iter_mut()
            .for_each(|moving_camera| moving_camera.dynamic_resolution.note_frame(seconds));
    }

    /// Covers all that the scene does not call hidden.
    pub fn draw_scenery(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.moving_camera
            .as_ref()
            .map_or(&self.scenery.shown, |moving_camera| &moving_camera.canvas.layer)
            .draw(pass);
    }

    pub fn draw_actors(&self, pass: &mut wgpu::RenderPass<'_>) {
        if self.moving_camera.is_none() {
            self.actors.layer.draw(pass);
        }
    }
}
