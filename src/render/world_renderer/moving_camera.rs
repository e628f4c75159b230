//! The whole scene in one pass, for a camera that moves. Nothing is kept from frame to frame.

use super::dynamic_resolution::DynamicResolution;
use super::layer::{Layer, WHOLE};
use super::painter::{Painter, Role, Staged};
use super::view::WorldView;
use super::{Item, Quality, RenderScene};
use crate::gpu;
use crate::render::{DEPTH_FORMAT, Graphics};

pub(super) struct MovingCameraPass {
    pub canvas: Canvas,
    pub dynamic_resolution: DynamicResolution,
    painter: Painter,
    quality: Quality,
    screen: [u32; 2],
}

pub(super) struct Canvas {
    pub layer: Layer,
    /// The layer's own picture, where a pixel has one sample.
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
}

impl Canvas {
    fn new(graphics: &Graphics, quality: Quality, size: [u32; 2], screen: [u32; 2]) -> Self {
        let (layer, count) = (Layer::new(graphics, size, screen, None), quality.roving_style().samples);
        let target = |format| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            gpu::sampled_texture(&graphics.gpu.device, "roving", size, format, usage, count)
        };
        let samples = if count == 1 { layer.picture.clone() } else { target(graphics.format) };
        Self { layer, samples, depth: target(DEPTH_FORMAT) }
    }
}

impl MovingCameraPass {
    pub fn new(graphics: &Graphics, quality: Quality, screen: [u32; 2]) -> Self {
        Self {
            canvas: Canvas::new(graphics, quality, quality.roving_size(screen, 1.0), screen),
            dynamic_resolution: DynamicResolution::default(),
            painter: Painter::new(graphics, quality.roving_style()),
            quality,
            screen,
        }
    }

    pub fn paint(&mut self, graphics: &Graphics, encoder: &mut wgpu::CommandEncoder, scene: &RenderScene) {
        let size = self.quality.roving_size(self.screen, self.dynamic_resolution.share());
        if size != gpu::texture_size(&self.canvas.depth) {
            self.canvas = Canvas::new(graphics, self.quality, size, self.screen);
        }
        let (gpu, Canvas { layer, samples, depth }) = (&graphics.gpu, &self.canvas);
        let (painter, side) = (&self.painter, self.painter.shadow_side());
        // Actors first, since they hide scenery that then need not be shaded.
        let items = || (0..).zip(scene.actors.iter().chain(&scene.scenery));
        let view = WorldView::of(scene, side).steadied(side);
        let staged = Staged::new(gpu, view, items().map(|(_, item)| item.instance()));

        let (centre, radius) = scene.shadowed;
        let is_near = |item: &Item| {
            let [low, high] = item.mesh.bounds.map(|corner| item.place.transform_point3(corner));
            !scene.actors.is_empty()
                && low.midpoint(high).distance(centre) < radius + low.distance(high) / 2.0
        };
        let is_clear = |item: &Item| item.tint.w > 0.0 && item.tint.w < 1.0;
        let casters = items().take(scene.actors.len()).filter(|(_, item)| is_near(item) && !is_clear(item));
        painter.cast_shadows(gpu, encoder, &staged, casters);

        let (mut near, mut far, mut clear) = (Vec::new(), Vec::new(), Vec::new());
        for (index, item) in items().filter(|(_, item)| item.bounds(scene.camera).intersects(WHOLE)) {
            match (is_clear(item), is_near(item)) {
                (true, _) => clear.push((index, item)),
                (false, true) => near.push((index, item)),
                (false, false) => far.push((index, item)),
            }
        }
        let colour = Some([samples, &layer.picture]);
        gpu.timers.depth_pass(encoder, "paint roving scene", colour, depth, |pass| {
            painter.draw_meshes(gpu, pass, &staged, Role::Near, near.into_iter());
            painter.draw_meshes(gpu, pass, &staged, Role::Far, far.into_iter());
            painter.draw_sky(gpu, pass, &staged);
            painter.draw_meshes(gpu, pass, &staged, Role::Actor, clear.into_iter());
        });
    }
}

#[test]
fn at_every_quality_scenery_hides_an_actor_behind_it_and_takes_the_shadow_of_one_above() {
    use glam::{Vec3, vec3};

    use super::{Camera, Material, Model, WorldRenderer};
    use crate::render::Offscreen;
    use crate::sky::{Presets, Sky, SunClock};

    const SIZE: [u32; 2] = [96, 96];
    let gpu = gpu::for_tests();
    let graphics = Graphics::new(gpu.clone(), Offscreen::FORMAT);
    let cube = graphics.mesh(|model: &mut Model| {
        model.block(Material::matte(0xC0C0C0), [2.0; 3], 0.01);
    });
    let noon = Sky::at(&SunClock::after(900.0), &Presets::load(None).unwrap());
    let camera = Camera::looking_at(vec3(0.0, 6.0, 12.0), Vec3::ZERO, 50.0, 1.0);
    for quality in [Quality::Low, Quality::Medium, Quality::High] {
        let (target, mut world) = (Offscreen::new(&gpu, SIZE), WorldRenderer::new(&graphics, quality, SIZE));
        let mut middle_with = |actor_at: Vec3| {
            let scene = RenderScene {
                is_roving: true,
                shadowed: (Vec3::ZERO, 10.0),
                scenery: vec![Item::new(cube.clone(), -Vec3::Y).stretched(vec3(6.0, 1.0, 6.0))],
                actors: vec![Item::new(cube.clone(), actor_at).tinted(Vec3::Z, 1.0)],
                ..crate::world::table::scene(&graphics, camera, noon, Vec::new())
            };
            target.draw_scene(&graphics, &mut world, scene);
            target.read_rgb(&gpu).unwrap()[48 * 96 + 48]
        };
        let [bare, behind, before, above] =
            [vec3(5.0, 1.0, 0.0), vec3(0.0, -2.0, -4.0), vec3(0.0, 2.0, 4.0), vec3(0.0, 4.0, 0.0)]
                .map(&mut middle_with);
        assert_eq!(behind, bare, "{quality:?}");
        assert!(before[0] < bare[0] / 3 && before[2] > 60, "{quality:?}: {before:?}");
        assert!((bare[0] / 3..bare[0] - 30).contains(&above[0]), "{quality:?}: {above:?} in {bare:?}");
    }
}
