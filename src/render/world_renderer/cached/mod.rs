//! Keeps the scenery and the actors in two layers, and repaints only patches of them. It is how low
//! quality draws under a fixed camera, since a software adapter pays for every pixel and every triangle.

mod actors;
mod patches;
mod scenery;

use self::actors::Actors;
use self::patches::PatchTargets;
use self::scenery::Scenery;
use super::RenderScene;
use super::painter::Painter;
use super::quality::Style;
use crate::gpu::Gpu;
use crate::render::{FrameTarget, Graphics};

pub(super) struct CachedLayers {
    painter: Painter,
    targets: PatchTargets,
    layers: Option<(Scenery, Actors)>,
}

impl CachedLayers {
    pub fn new(graphics: &Graphics) -> Self {
        Self {
            painter: Painter::new(graphics, Style::CACHED),
            targets: PatchTargets::default(),
            layers: None,
        }
    }

    /// Brings both layers toward `scene`, at sizes that suit `screen`, and draws the scenery's.
    pub fn draw_scenery(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        frame: &mut FrameTarget<'_>,
        scene: RenderScene,
        screen: [u32; 2],
        seconds: f64,
    ) {
        self.layers.take_if(|(_, actors)| actors.layer.size != screen);
        let (scenery, actors) = self
            .layers
            .get_or_insert_with(|| (Scenery::new(graphics, screen), Actors::new(graphics, screen)));
        let mut painting = self.targets.begin(graphics, encoder, &self.painter);
        let view = scenery.update(&mut painting, &scene, seconds);
        actors.update(&mut painting, scene, view, seconds == 0.0);
        scenery.draw(&graphics.gpu, encoder, frame);
    }

    pub fn draw_actors(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &mut FrameTarget<'_>,
    ) {
        if let Some((_, actors)) = &mut self.layers {
            actors.draw(gpu, encoder, frame);
        }
    }

    /// Whether the shadows on the scenery are those of actors that have since moved.
    pub fn is_behind(&self) -> bool {
        self.layers.as_ref().is_some_and(|(scenery, _)| scenery.has_old_shadows)
    }

    #[cfg(test)]
    pub fn textures(&self) -> Vec<&wgpu::TextureView> {
        let layers =
            self.layers.iter().flat_map(|(scenery, actors)| scenery.layers.iter().chain([&actors.layer]));
        layers.map(|layer| &layer.texture).chain(self.painter.textures()).collect()
    }
}
