//! The 3D renderer that all games share. docs/world.md explains its three ways of drawing.

mod cached;
mod camera;
mod dynamic_resolution;
mod full_frame;
mod noise;
mod painter;
mod quality;
mod scene;
mod scrolling_ground;
#[cfg(test)]
mod tests;
mod view;

use self::cached::CachedLayers;
pub(crate) use self::camera::Camera;
use self::dynamic_resolution::DynamicResolution;
use self::full_frame::FullFrame;
pub(crate) use self::quality::Quality;
pub(crate) use self::scene::{Item, Lamp, RenderScene, WorldPanel};
use self::scrolling_ground::ScrollingGround;
use super::{FrameTarget, Graphics};

/// A window counts as being dragged until its size has held for this long.
const RESIZE_SECONDS: f64 = 0.2;

/// Which [`Method`] a scene calls for.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    FullFrame { camera_moves: bool },
    Cached,
    ScrollingGround,
}

/// A way of drawing, with all that it keeps between frames.
enum Method {
    FullFrame(Box<FullFrame>),
    Cached(Box<CachedLayers>),
    ScrollingGround(Box<ScrollingGround>),
}

impl Method {
    fn new(graphics: &Graphics, quality: Quality, kind: Kind) -> Self {
        match kind {
            Kind::FullFrame { camera_moves } => {
                Self::FullFrame(Box::new(FullFrame::new(graphics, quality, camera_moves)))
            }
            Kind::Cached => Self::Cached(Box::new(CachedLayers::new(graphics))),
            Kind::ScrollingGround => Self::ScrollingGround(Box::new(ScrollingGround::new(graphics))),
        }
    }
}

/// In each frame, call [`Self::draw_scenery`] and then [`Self::draw_actors`].
pub(crate) struct WorldRenderer {
    pub quality: Quality,
    method: Option<(Method, Kind)>,
    screen: [u32; 2],
    seconds_since_resize: f64,
    /// The screen size that the targets are made for. While the window is dragged it lags behind
    /// `screen`, and the picture is scaled to fit.
    sized_for: [u32; 2],
}

impl WorldRenderer {
    pub fn new(quality: Quality) -> Self {
        Self { quality, method: None, screen: [0; 2], seconds_since_resize: f64::INFINITY, sized_for: [0; 2] }
    }

    fn dynamic_resolution(&mut self) -> Option<&mut DynamicResolution> {
        match &mut self.method.as_mut()?.0 {
            Method::FullFrame(full_frame) => Some(&mut full_frame.resolution),
            Method::ScrollingGround(ground) => Some(&mut ground.resolution),
            Method::Cached(_) => None,
        }
    }

    /// Call with the time between two frames, if the second was wanted at once.
    pub fn note_frame(&mut self, seconds: f64) {
        if let Some(resolution) = self.dynamic_resolution() {
            resolution.note_frame(seconds);
        }
    }

    /// Goes back to the quality's full resolution.
    pub fn stop_adapting(&mut self) {
        if let Some(resolution) = self.dynamic_resolution() {
            resolution.reset();
        }
    }

    /// Whether it needs further frames to catch up with a scene that has stopped changing.
    pub fn is_behind(&self) -> bool {
        self.sized_for != self.screen
            || matches!(&self.method, Some((Method::Cached(layers), _)) if layers.is_behind())
    }

    /// Covers all of `frame` that the scene does not call hidden. `seconds` is the time since the last
    /// frame. A frame in which none has passed is a still picture, so nothing is left for later frames.
    pub fn draw_scenery(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        frame: &mut FrameTarget<'_>,
        scene: RenderScene,
        seconds: f64,
    ) {
        self.seconds_since_resize += seconds;
        if self.seconds_since_resize >= RESIZE_SECONDS || seconds == 0.0 {
            self.sized_for = frame.size;
        }
        if std::mem::replace(&mut self.screen, frame.size) != frame.size {
            self.seconds_since_resize = 0.0;
        }

        let kind = match (self.quality, scene.camera_moves) {
            (Quality::Low, false) => Kind::Cached,
            (Quality::Low, true) if ScrollingGround::suits(&scene) => Kind::ScrollingGround,
            (_, camera_moves) => Kind::FullFrame { camera_moves },
        };
        self.method.take_if(|(_, old_kind)| *old_kind != kind);
        let (method, _) =
            self.method.get_or_insert_with(|| (Method::new(graphics, self.quality, kind), kind));
        let screen = self.sized_for;
        match method {
            Method::FullFrame(full_frame) => full_frame.draw_scenery(graphics, encoder, frame, scene, screen),
            Method::Cached(layers) => layers.draw_scenery(graphics, encoder, frame, scene, screen, seconds),
            Method::ScrollingGround(ground) => {
                ground.draw(graphics, encoder, frame, &scene, screen, seconds == 0.0)
            }
        }
    }

    /// Draws the actors and the signs over whatever `frame` holds.
    pub fn draw_actors(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        frame: &mut FrameTarget<'_>,
    ) {
        match &mut self.method {
            Some((Method::FullFrame(full_frame), _)) => full_frame.draw_actors(graphics, encoder, frame),
            Some((Method::Cached(layers), _)) => layers.draw_actors(&graphics.gpu, encoder, frame),
            Some((Method::ScrollingGround(_), _)) | None => {}
        }
    }

    /// All the textures that it holds.
    #[cfg(test)]
    pub fn textures(&self) -> Vec<wgpu::Texture> {
        let views = match &self.method {
            Some((Method::FullFrame(full_frame), _)) => full_frame.textures(),
            Some((Method::Cached(layers), _)) => layers.textures(),
            Some((Method::ScrollingGround(ground), _)) => ground.textures(),
            None => Vec::new(),
        };
        views.into_iter().map(|view| view.texture().clone()).collect()
    }
}
