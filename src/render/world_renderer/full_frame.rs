//! Draws the whole scene anew in every frame, as suits a GPU, and as any moving camera needs.

use super::dynamic_resolution::DynamicResolution;
use super::painter::{Indexed, InstanceBatch, Painter};
use super::quality::Shading;
use super::{Item, Quality, RenderScene, WorldPanel};
use crate::gpu;
use crate::render::layer::{Layer, WHOLE};
use crate::render::{DEPTH_FORMAT, FrameTarget, Graphics, transient_target};

pub(super) struct FullFrame {
    pub resolution: DynamicResolution,
    quality: Quality,
    painter: Painter,
    targets: Option<Targets>,
    /// The frame's scene under a fixed camera, from when its scenery is drawn until its actors are.
    unfinished: Option<(RenderScene, InstanceBatch)>,
}

/// The scenery and the actors take turns with the same targets.
struct Targets {
    /// `None` where a pixel has one sample.
    samples: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
    /// Made only once something cannot be resolved straight into the frame.
    layer: Option<Layer>,
}

impl Targets {
    fn size(&self) -> [u32; 2] {
        gpu::texture_size(&self.depth)
    }

    /// One pass, which ends with its picture in `resolved`.
    fn paint(
        &self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        label: &str,
        resolved: &wgpu::TextureView,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        let colour = [self.samples.as_ref().unwrap_or(resolved), resolved];
        graphics.gpu.timers.depth_pass(encoder, label, Some(colour), &self.depth, record);
    }

    /// Paints into the layer, and then draws that on `frame`. Each of the two passes has a label.
    fn paint_through_layer(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        frame: &mut FrameTarget<'_>,
        (labels, is_see_through): ([&str; 2], bool),
        record: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        // Opaque scenery comes through a see-through layer unchanged, so one layer serves both.
        let new = if is_see_through { Layer::see_through } else { Layer::opaque };
        let mut layer = self.layer.take().unwrap_or_else(|| new(graphics, self.size()));
        self.paint(graphics, encoder, labels[0], &layer.texture, record);
        layer.show(&graphics.gpu, &[WHOLE], frame.size);
        frame.pass(&graphics.gpu, encoder, labels[1], |pass| layer.draw(pass));
        self.layer = Some(layer);
    }
}

impl FullFrame {
    pub fn new(graphics: &Graphics, quality: Quality, camera_moves: bool) -> Self {
        let mut style = quality.full_frame_style();
        if camera_moves && style.far == Shading::WideShadows {
            // Its scenery casts no shadows, so there would be nothing in the wide map.
            style.far = style.near;
        }
        Self {
            resolution: DynamicResolution::new(quality.min_scale()),
            quality,
            painter: Painter::new(graphics, style),
            targets: None,
            unfinished: None,
        }
    }

    /// Under a moving camera this draws the actors too, in the same pass.
    pub fn draw_scenery(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        frame: &mut FrameTarget<'_>,
        scene: RenderScene,
        screen: [u32; 2],
    ) {
        let (gpu, painter, style) = (&graphics.gpu, &self.painter, self.painter.style);
        let size = self.quality.full_frame_size(screen, self.resolution.scale());
        self.targets.take_if(|targets| targets.size() != size);
        let targets = self.targets.get_or_insert_with(|| Targets {
            samples: (style.samples > 1).then(|| transient_target(gpu, size, graphics.format, style.samples)),
            depth: transient_target(gpu, size, DEPTH_FORMAT, style.samples),
            layer: None,
        });

        // Actors come first, since they hide scenery that then need not be shaded.
        let items: Vec<Indexed<'_>> = (0..).zip(scene.actors.iter().chain(&scene.scenery)).collect();
        let instances =
            items.iter().map(|(_, item)| item.instance()).chain(scene.signs.iter().map(WorldPanel::instance));
        let batch = painter.upload(gpu, painter.view_of(&scene), instances);
        let (actors, scenery) = items.split_at(scene.actors.len());
        let is_near = |item: &Item| match scene.camera_moves {
            true => !actors.is_empty() && item.distance_from(scene.shadow_sphere.0) < scene.shadow_sphere.1,
            false => scene.is_in_shadow_sphere(item),
        };
        if !scene.camera_moves {
            painter.cast_shadows(
                gpu,
                encoder,
                &batch,
                items.iter().copied().filter(|(_, item)| is_near(item)),
            );
        } else if !actors.is_empty() || style.far == style.near {
            let casters = actors.iter().copied().filter(|(_, item)| is_near(item) && !item.is_see_through());
            painter.cast_shadows(gpu, encoder, &batch, casters);
        }
        if style.far == Shading::WideShadows {
            painter.cast_wide_shadows(
                gpu,
                encoder,
                &batch,
                scenery.iter().copied().filter(|(_, item)| !is_near(item)),
            );
        }

        let (mut near, mut far, mut see_through) = (Vec::new(), Vec::new(), Vec::new());
        for &(index, item) in if scene.camera_moves { &items } else { scenery } {
            match (item.bounds(scene.camera).intersects(WHOLE), item.is_see_through(), is_near(item)) {
                (false, ..) => {}
                (_, true, _) => see_through.push((index, item)),
                (.., true) => near.push((index, item)),
                (.., false) => far.push((index, item)),
            }
        }
        let record = |pass: &mut wgpu::RenderPass<'_>| {
            painter.draw_meshes(pass, &batch, style.near, near.into_iter());
            painter.draw_meshes(pass, &batch, style.far, far.into_iter());
            painter.draw_sky(pass, &batch);
            painter.draw_meshes(pass, &batch, style.front, see_through.into_iter());
        };
        let label = if scene.camera_moves { "paint scene" } else { "paint scenery" };
        match frame.overwrite(size) {
            Some(view) => targets.paint(graphics, encoder, label, view, record),
            None => {
                let layer = ([label, "draw scenery"], !scene.camera_moves);
                targets.paint_through_layer(graphics, encoder, frame, layer, record);
            }
        }
        let has_actors_to_draw = !scene.camera_moves && scene.actors.len() + scene.signs.len() > 0;
        self.unfinished = has_actors_to_draw.then_some((scene, batch));
    }

    pub fn draw_actors(
        &mut self,
        graphics: &Graphics,
        encoder: &mut wgpu::CommandEncoder,
        frame: &mut FrameTarget<'_>,
    ) {
        let (Some((scene, batch)), Some(targets)) = (self.unfinished.take(), &mut self.targets) else {
            return;
        };
        let (painter, first_sign) = (&self.painter, (scene.actors.len() + scene.scenery.len()) as u32);
        targets.paint_through_layer(
            graphics,
            encoder,
            frame,
            (["paint actors", "draw actors"], true),
            |pass| {
                let visible = (0..).zip(&scene.actors).filter(|(_, item)| item.tint.w > 0.0);
                painter.draw_meshes(pass, &batch, painter.style.front, visible);
                (first_sign..)
                    .zip(&scene.signs)
                    .for_each(|sign| painter.draw_sign(&graphics.gpu, pass, &batch, sign));
            },
        );
    }

    #[cfg(test)]
    pub fn textures(&self) -> Vec<&wgpu::TextureView> {
        let targets = self.targets.iter().flat_map(|Targets { samples, depth, layer }| {
            samples.iter().chain([depth]).chain(layer.iter().map(|layer| &layer.texture))
        });
        targets.chain(self.painter.textures()).collect()
    }
}
