use glam::{Vec3, vec3};

use super::*;
use crate::gpu::{self, Gpu};
use crate::render::{Material, Model, Offscreen};
use crate::sky::{Presets, Sky, SunClock};

const QUALITIES: [Quality; 3] = [Quality::Low, Quality::Medium, Quality::High];

/// A slab at noon, and a blue cube as the one actor.
fn slab_and_cube(graphics: &Graphics, cube_at: Vec3, camera_moves: bool) -> RenderScene {
    let cube = graphics.mesh(|model: &mut Model| {
        model.block(Material::matte(0xC0C0C0), [2.0; 3], 0.01);
    });
    RenderScene {
        camera: Camera::looking_at(vec3(0.0, 6.0, 12.0), Vec3::ZERO, 50.0, 1.0),
        camera_moves,
        sky: Sky::at(&SunClock::after(900.0), &Presets::load(None).unwrap()),
        heading: -21.0,
        metres_per_unit: 0.1,
        lamp: Lamp::default(),
        shadow_sphere: (Vec3::ZERO, 10.0),
        hidden: egui::Rect::NOTHING,
        scenery: vec![Item::new(cube.clone(), -Vec3::Y).stretched(vec3(6.0, 1.0, 6.0))],
        actors: vec![Item::new(cube, cube_at).tinted(Vec3::Z, 1.0)],
        signs: Vec::new(),
    }
}

/// Records a frame of `seconds` on a new target, and returns both.
fn record(
    graphics: &Graphics,
    world: &mut WorldRenderer,
    scene: RenderScene,
    (size, seconds): ([u32; 2], f64),
) -> (Offscreen, wgpu::CommandEncoder) {
    let target = Offscreen::new(&graphics.gpu, size);
    let mut encoder = graphics.gpu.device.create_command_encoder(&Default::default());
    let mut frame = FrameTarget::new(&target.view, size);
    world.draw_scenery(graphics, &mut encoder, &mut frame, scene, seconds);
    world.draw_actors(graphics, &mut encoder, &mut frame);
    (target, encoder)
}

fn draw(
    graphics: &Graphics,
    world: &mut WorldRenderer,
    scene: RenderScene,
    frame: ([u32; 2], f64),
) -> Vec<[u8; 3]> {
    let (target, encoder) = record(graphics, world, scene, frame);
    graphics.gpu.queue.submit([encoder.finish()]);
    target.read_rgb(&graphics.gpu).unwrap()
}

fn graphics(gpu: &Gpu) -> Graphics {
    Graphics::new(gpu.clone(), Offscreen::FORMAT)
}

fn mean_difference(first: &[[u8; 3]], second: &[[u8; 3]]) -> f64 {
    let differences =
        first.as_flattened().iter().zip(second.as_flattened()).map(|(a, b)| f64::from(a.abs_diff(*b)));
    differences.sum::<f64>() / (3 * first.len()) as f64
}

#[test]
fn an_actor_casts_a_shadow_and_only_a_moving_camera_lets_scenery_hide_it() {
    let gpu = gpu::for_tests();
    let graphics = graphics(&gpu);
    for (quality, camera_moves) in
        QUALITIES.into_iter().flat_map(|quality| [(quality, true), (quality, false)])
    {
        let mut world = WorldRenderer::new(quality);
        let middle_with = |cube_at| {
            draw(&graphics, &mut world, slab_and_cube(&graphics, cube_at, camera_moves), ([96; 2], 0.0))
                [48 * 96 + 48]
        };
        let [bare, behind, before, above] =
            [vec3(5.0, 1.0, 0.0), vec3(0.0, -2.0, -4.0), vec3(0.0, 2.0, 4.0), vec3(0.0, 4.0, 0.0)]
                .map(middle_with);
        assert_eq!(behind == bare, camera_moves, "{quality:?}");
        assert!(before[0] < bare[0] / 3 && before[2] > 60, "{quality:?}: {before:?}");
        assert!((bare[0] / 3..bare[0] - 30).contains(&above[0]), "{quality:?}: {above:?} in {bare:?}");
    }
}

#[test]
fn on_high_quality_scenery_far_from_the_table_casts_a_shadow() {
    let gpu = gpu::for_tests();
    let graphics = graphics(&gpu);
    let [medium, high] = [Quality::Medium, Quality::High].map(|quality| {
        let mut scene = slab_and_cube(&graphics, vec3(0.0, 4.0, 0.0), false);
        scene.scenery.append(&mut scene.actors);
        scene.shadow_sphere.0 = vec3(0.0, 0.0, 100.0);
        draw(&graphics, &mut WorldRenderer::new(quality), scene, ([96; 2], 0.0))[48 * 96 + 48]
    });
    assert!(high[0] < medium[0] - 30, "{high:?} against {medium:?}");
}

#[test]
fn no_quality_needs_500_mb_at_4k_or_beyond() {
    const SCREEN_BYTES: u64 = 3840 * 2160 * 4;
    // Three frames in the swap chain, one that a game keeps, and the meshes, the panels and the sand.
    const OTHER_BYTES: u64 = 4 * SCREEN_BYTES + 20_000_000;
    let gpu = gpu::for_tests();
    let graphics = graphics(&gpu);
    let megabytes = |quality, camera_moves, size| {
        let mut world = WorldRenderer::new(quality);
        // The frame is never submitted, so it costs no time.
        record(&graphics, &mut world, slab_and_cube(&graphics, Vec3::Y, camera_moves), (size, 0.0));
        let bytes = |texture: &wgpu::Texture| {
            let texel = texture.format().block_copy_size(None).unwrap() * texture.sample_count();
            u64::from(texel) * u64::from(texture.width() * texture.height())
        };
        world.textures().iter().map(bytes).sum::<u64>() / 1_000_000
    };
    let at_4k = QUALITIES.map(|quality| [false, true].map(|moves| megabytes(quality, moves, [3840, 2160])));
    // These are the figures of docs/world.md.
    assert_eq!(at_4k, [[42, 4], [141, 141], [340, 299]]);
    assert!(at_4k.as_flattened().iter().all(|megabytes| megabytes + OTHER_BYTES.div_ceil(1_000_000) < 500));
    assert_eq!(megabytes(Quality::High, false, [5120, 2880]), at_4k[2][0]);
    gpu.check().unwrap();
}

#[test]
fn dragging_the_window_allocates_at_the_start_and_the_end_and_shows_the_right_picture_between() {
    let gpu = gpu::for_tests();
    let graphics = graphics(&gpu);
    for (quality, camera_moves) in [(Quality::Low, false), (Quality::Low, true), (Quality::Medium, false)] {
        let (mut world, scene) =
            (WorldRenderer::new(quality), slab_and_cube(&graphics, Vec3::Y, camera_moves));
        let exact = |side| draw(&graphics, &mut WorldRenderer::new(quality), scene.clone(), ([side; 2], 0.0));
        let mut allocations = Vec::new();
        let mut frame = |side: u32| {
            let pixels = draw(&graphics, &mut world, scene.clone(), ([side; 2], 0.06));
            let mut sizes: Vec<_> = world.textures().iter().map(wgpu::Texture::width).collect();
            sizes.retain(|width| (100..200).contains(width));
            allocations.push(sizes[0]);
            (pixels, world.is_behind())
        };
        let mut last = None;
        for side in [100; 5].into_iter().chain(101..=112) {
            last = Some(frame(side));
        }
        let (stretched, is_behind) = last.unwrap();
        assert!(is_behind && mean_difference(&stretched, &exact(112)) < 2.5, "{quality:?}");
        let [.., (settled, is_behind)] = [112; 4].map(frame);
        assert!(!is_behind && settled == exact(112), "{quality:?}");
        allocations.dedup();
        assert_eq!(allocations, [100, 101, 112], "{quality:?}");
    }
}

#[test]
fn slow_frames_lower_the_resolution_on_every_quality() {
    let gpu = gpu::for_tests();
    let graphics = graphics(&gpu);
    for (quality, camera_moves) in [(Quality::Low, true), (Quality::Medium, false), (Quality::High, false)] {
        let (mut world, scene) =
            (WorldRenderer::new(quality), slab_and_cube(&graphics, Vec3::Y, camera_moves));
        let frame = |world: &mut WorldRenderer| {
            (draw(&graphics, world, scene.clone(), ([200; 2], 0.03)), world.textures()[0].width())
        };
        let (full, _) = frame(&mut world);
        (0..45).for_each(|_| world.note_frame(0.03));
        let (reduced, width) = frame(&mut world);
        assert!(width == 150 && mean_difference(&full, &reduced) < 2.5, "{quality:?}: {width}");
        world.stop_adapting();
        assert!(frame(&mut world) == (full, 200), "{quality:?}");
    }
}

#[test]
fn low_quality_asks_for_frames_until_a_moved_actor_s_shadow_has_followed_it() {
    let gpu = gpu::for_tests();
    let (graphics, mut world) = (graphics(&gpu), WorldRenderer::new(Quality::Low));
    let [first, moved] = [-3.0, 3.0].map(|x| slab_and_cube(&graphics, vec3(x, 3.0, 0.0), false));
    draw(&graphics, &mut world, first, ([300; 2], 0.02));
    assert!(!world.is_behind());
    let (mut pixels, mut frames) = (Vec::new(), 0);
    while frames == 0 || world.is_behind() {
        pixels = draw(&graphics, &mut world, moved.clone(), ([300; 2], 0.02));
        frames += 1;
        assert!(frames < 12);
    }
    let exact = draw(&graphics, &mut WorldRenderer::new(Quality::Low), moved, ([300; 2], 0.0));
    assert!(frames > 4 && mean_difference(&pixels, &exact) < 0.02, "after {frames} frames");
}

#[test]
fn scrolling_ground_follows_a_flight_and_a_jump_of_the_camera() {
    let gpu = gpu::for_tests();
    let graphics = graphics(&gpu);
    let seen_from = |z: f32| {
        let mut scene = slab_and_cube(&graphics, Vec3::ZERO, true);
        let cube = scene.actors.remove(0).mesh;
        let tile = |index: i32| {
            let at = vec3((index % 9 - 4) as f32, 0.0, (index / 9 - 6) as f32) * 4.0;
            Item::new(cube.clone(), at).stretched(vec3(1.0, 0.05, 1.0)).tinted(Vec3::Z, 1.0)
        };
        scene.scenery =
            [(0..108).map(tile).collect(), vec![scene.scenery.remove(0).stretched(vec3(9.0, 1.0, 9.0))]]
                .concat();
        scene.camera = Camera::looking_at(vec3(0.0, 30.0, 6.0 + z), Vec3::Z * z, 45.0, 1.0);
        assert!(ScrollingGround::suits(&scene));
        scene
    };
    // With an actor, though one that is out of sight, the whole frame is drawn anew.
    let exact = |z| {
        let actors = slab_and_cube(&graphics, Vec3::X * 500.0, true).actors;
        draw(
            &graphics,
            &mut WorldRenderer::new(Quality::Low),
            RenderScene { actors, ..seen_from(z) },
            ([300; 2], 0.0),
        )
    };
    let mut world = WorldRenderer::new(Quality::Low);
    for z in [0.0, -0.25, -0.5, -0.75, -1.0, -7.0] {
        let drawn = draw(&graphics, &mut world, seen_from(z), ([300; 2], 0.02));
        let [error, one_frame_late] = [z, z + 0.25].map(|z| mean_difference(&drawn, &exact(z)));
        assert!(error < one_frame_late / 2.0, "{error} against {one_frame_late} at {z}");
    }
}

#[test]
fn apple_silicon_gets_high_quality_and_other_integrated_gpus_medium() {
    let info = gpu::for_tests().adapter.get_info();
    let quality = |name: &str, device_type| {
        Quality::for_adapter(&wgpu::AdapterInfo { name: name.to_owned(), device_type, ..info.clone() })
    };
    assert_eq!(quality("Apple M2", wgpu::DeviceType::IntegratedGpu), Quality::High);
    assert_eq!(quality("Intel(R) Iris(R) Xe Graphics", wgpu::DeviceType::IntegratedGpu), Quality::Medium);
    assert_eq!(quality("NVIDIA GeForce RTX 3060", wgpu::DeviceType::DiscreteGpu), Quality::High);
    assert_eq!(quality("llvmpipe", wgpu::DeviceType::Cpu), Quality::Low);
}
