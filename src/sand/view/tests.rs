//! The shaded texture against a full redraw.

use super::*;
use crate::base::random::Rng;
use crate::gpu::readback::read_texture;
use crate::gpu::{self, Gpu};
use crate::sand::tests::field_with;
use crate::sand::{Area, Edit, Engine, GpuSand, Pixel, Scene, TILE};

const WHOLE: Area = Area::new(0, 0, 300, 300);

/// The texels of `pixels`, bottom row first.
fn shade(gpu: &Gpu, picture: &mut SandTexture, sand: &mut GpuSand, pixels: Area, level: u32) -> Vec<u32> {
    sand.flush().unwrap();
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    picture.update(sand, &mut encoder, pixels, level);
    gpu.queue.submit([encoder.finish()]);
    gpu.check().unwrap();
    let texture = picture.view.texture();
    let texels = read_texture(&gpu.device, &gpu.queue, texture).unwrap();
    let corners = pixels.points().filter(|(x, y)| (x | y) % (1 << level) == 0);
    corners
        .map(|(x, y)| {
            texels[((y >> level) % texture.height() * texture.width() + (x >> level) % texture.width())
                as usize]
        })
        .collect()
}

#[test]
fn two_views_drawn_from_changed_tiles_both_equal_a_full_redraw() {
    let gpu = gpu::for_tests();
    let start = field_with(300, 300, &[(Area::new(0, 0, 300, 95), Pixel::Mud)]);
    let mut sand = GpuSand::new(&gpu.device, &gpu.queue, &start, 1).unwrap();
    let mut picture = SandTexture::new(&gpu.device, [300; 2]);
    // A second view, which is drawn less often, must neither miss a change nor hide one from the first.
    let mut rare_view = SandTexture::new(&gpu.device, [300; 2]);
    let mut rng = Rng::new(1);
    let mut previous = Vec::new();
    for frame in 0..60 {
        let mut near_border = || (rng.roll(9) * 32 + rng.roll(4)).saturating_sub(2);
        let area = Area::new(near_border(), near_border(), 3, 2);
        match frame % 6 {
            0 => [Edit::erase(area), Edit::fill(area, Pixel::Oasis)]
                .into_iter()
                .for_each(|edit| sand.edit(edit)),
            3 => sand.edit(Edit::erase(area)),
            _ => sand.step(rng.roll(9)),
        }
        let rare = (frame % 7 == 3).then(|| shade(&gpu, &mut rare_view, &mut sand, WHOLE, 0));
        let shaded = shade(&gpu, &mut picture, &mut sand, WHOLE, 0);
        assert!(rare.is_none_or(|rare| rare == shaded), "frame {frame}");
        assert!(
            shaded == shade(&gpu, &mut SandTexture::new(&gpu.device, [300; 2]), &mut sand, WHOLE, 0),
            "frame {frame}"
        );
        assert!(frame % 6 != 0 || shaded != previous);
        previous = shaded;
    }
}

#[test]
fn panning_and_zooming_leave_nothing_stale_and_move_no_texel() {
    let gpu = gpu::for_tests();
    let mut sand = GpuSand::new(
        &gpu.device,
        &gpu.queue,
        &"funnels:1100x500".parse::<Scene>().unwrap().build(1).unwrap(),
        1,
    )
    .unwrap();
    let mut picture = SandTexture::new(&gpu.device, [60; 2]);
    for frame in 0..36 {
        let level = frame / 6;
        let pixels = Area::new(frame * 149 % 230 + 200, 200 + frame * 23 % 90, 60 << level, 60 << level)
            .clipped(1100, 500);
        sand.step(3);
        let shaded = shade(&gpu, &mut picture, &mut sand, pixels, level);
        let large = &mut SandTexture::new(&gpu.device, [900; 2]);
        assert!(shaded == shade(&gpu, large, &mut sand, pixels, level), "frame {frame}");
    }
}

#[test]
fn a_far_texel_is_the_average_of_its_pixels() {
    let gpu = gpu::for_tests();
    let field = "churn:300x300".parse::<Scene>().unwrap().build(1).unwrap();
    let mut sand = GpuSand::new(&gpu.device, &gpu.queue, &field, 1).unwrap();
    for level in 1..=TILE.ilog2() {
        let texels = shade(&gpu, &mut SandTexture::new(&gpu.device, [300; 2]), &mut sand, WHOLE, level);
        let side = 1 << level;
        for (texel, (x, y)) in texels.into_iter().zip(WHOLE.points().filter(|(x, y)| (x | y) % side == 0)) {
            let block: Vec<_> = Area::new(x, y, side, side).clipped(300, 300).points().collect();
            let filled = block.iter().filter(|&&(x, y)| field.get(x, y) != Pixel::Empty).count();
            assert!(usize::from(texel.to_ne_bytes()[3]).abs_diff(255 * filled / block.len()) <= 1);
        }
    }
}

#[test]
fn tiles_far_from_any_change_are_not_shaded_again() {
    let gpu = gpu::for_tests();
    let mut sand =
        GpuSand::new(&gpu.device, &gpu.queue, &field_with(300, 300, &[(WHOLE, Pixel::Mud)]), 1).unwrap();
    let mut picture = SandTexture::new(&gpu.device, [300; 2]);
    shade(&gpu, &mut picture, &mut sand, WHOLE, 0);
    // On a blank texture, whatever shows was shaded after this edit.
    picture.view = SandTexture::new(&gpu.device, [300; 2]).view;
    sand.edit(Edit::overwrite(Area::new(100, 100, 1, 1), Pixel::Oasis));
    let texels = shade(&gpu, &mut picture, &mut sand, WHOLE, 0);
    assert_eq!(texels.iter().filter(|&&texel| texel != 0).count(), 9 * 32 * 32);
}

#[test]
fn at_any_zoom_the_texels_in_view_fit_the_texture_and_are_large_enough() {
    for field in [[16384; 2], [3000, 40], [1, 1]] {
        for doublings in -12..12 {
            let zoom = 1.5f32.powi(doublings);
            let viewport = Viewport { rect: [10.0, 20.0, 910.0, 620.0], origin: [-37.0, 700.0], zoom };
            let (seen, level) = (viewport.visible().clipped(field[0], field[1]), viewport.level());
            let texels = [seen.right - seen.left, seen.top - seen.bottom].map(|side| side >> level);
            let room = viewport.max_texels(field);
            assert!(texels[0] <= room[0] && texels[1] <= room[1], "{field:?} at {zoom}");
            assert!(level == 5 || zoom * (1 << level) as f32 >= 0.8);
        }
    }
}
