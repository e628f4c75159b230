//! What the renderer draws.

use super::field_with;
use crate::gpu::{self, readback};
use crate::sand::materials::Material::*;
use crate::sand::materials::{GpuMaterials, MaterialEdit, MaterialField, MaterialRenderer, MaterialView};
use crate::sand::{Area, Background, Shape, Viewport};

#[test]
fn lava_lights_its_surroundings_water_deepens_and_zooming_out_keeps_the_colours() {
    let gpu = gpu::for_tests();
    let blocks = [
        ([0, 0, 64, 128], Water),
        ([200, 0, 56, 40], Lava),
        ([96, 0, 32, 64], Mud),
        ([96, 96, 32, 32], Steam),
    ];
    let engine = GpuMaterials::new(&gpu.device, &gpu.queue, &field_with(256, 160, &blocks), 1).unwrap();
    let format = wgpu::TextureFormat::Rgba8Unorm;
    let mut renderer = MaterialRenderer::new(&gpu.device, format, Background::Glass);
    let mut draw = |shrink: u32| {
        let (size, usage) = (
            [256 / shrink, 160 / shrink],
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        );
        let target = gpu::texture(&gpu.device, "test", size, format, usage);
        renderer.render(&engine, &target, Viewport::fit([256, 160], size));
        let texels = readback::read_texture(&gpu.device, &gpu.queue, target.texture()).unwrap();
        gpu.check().unwrap();
        move |x: u32, y: u32| {
            texels[((size[1] - 1 - y / shrink) * size[0] + x / shrink) as usize].to_ne_bytes()
        }
    };
    let (near, far) = (draw(1), draw(4));
    assert!(near(228, 46)[0] > near(80, 46)[0] + 30, "light");
    assert!(
        near(30, 127)[0] > near(30, 120)[0] + 30 && near(30, 120)[2] > near(30, 10)[2] + 40,
        "surface and depth"
    );
    assert!((96..128).any(|x| near(x, 30)[0].abs_diff(near(100, 30)[0]) > 15), "grain");
    assert!(near(130, 112)[2] > near(170, 112)[2] + 20, "soft steam");
    for [x, y] in [[30, 60], [112, 30], [112, 112], [228, 50], [160, 150]] {
        assert!((0..3).all(|channel| near(x, y)[channel].abs_diff(far(x, y)[channel]) < 32), "{x}, {y}");
    }
}

#[test]
fn a_device_still_draws_after_others_have_come_and_gone() {
    let gpu = gpu::for_tests();
    for _ in 0..2 {
        drop(gpu.open_another().unwrap());
    }
    let field = field_with(32, 32, &[([0, 0, 32, 32], Lava)]);
    let engine = GpuMaterials::new(&gpu.device, &gpu.queue, &field, 1).unwrap();
    let format = wgpu::TextureFormat::Rgba8Unorm;
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let target = gpu::texture(&gpu.device, "test", [32; 2], format, usage);
    let mut renderer = MaterialRenderer::new(&gpu.device, format, Background::Glass);
    renderer.render(&engine, &target, Viewport::fit([32; 2], [32; 2]));
    let texels = readback::read_texture(&gpu.device, &gpu.queue, target.texture()).unwrap();
    assert!(texels.iter().all(|texel| texel.to_ne_bytes()[0] > 128));
}

/// The red, green and blue of each pixel, by its place.
fn drawn(gpu: &gpu::Gpu, field: &MaterialField, view: MaterialView) -> impl Fn(u32, u32) -> [u8; 3] + use<> {
    let (format, size) = (wgpu::TextureFormat::Rgba8Unorm, field.size());
    let engine = GpuMaterials::start(&super::kernels(gpu), field, 1).unwrap();
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let target = gpu::texture(&gpu.device, "test", size, format, usage);
    let mut renderer = MaterialRenderer::new(&gpu.device, format, Background::Glass);
    renderer.set_view(view);
    renderer.render(&engine, &target, Viewport::fit(size, size));
    let texels = readback::read_texture(&gpu.device, &gpu.queue, target.texture()).unwrap();
    gpu.check().unwrap();
    move |x, y| {
        let [red, green, blue, _] = texels[((size[1] - 1 - y) * size[0] + x) as usize].to_ne_bytes();
        [red, green, blue]
    }
}

#[test]
fn a_flame_has_its_own_colour_and_lights_the_air_with_it() {
    let flames =
        [([10, 10, 12, 12], RedFlame), ([170, 10, 12, 12], GreenFlame), ([330, 10, 12, 12], BlueFlame)];
    let colour_at = drawn(&gpu::for_tests(), &field_with(352, 48, &flames), MaterialView::Natural);
    for (channel, ([left, ..], flame)) in flames.into_iter().enumerate() {
        let (lit, unlit) = (colour_at(left + 6, 26), colour_at(96, 26));
        for colour in
            [colour_at(left + 6, 21), [0, 1, 2].map(|index| lit[index].saturating_sub(unlit[index]))]
        {
            assert!(
                (0..3).all(|other| other == channel || colour[other] < colour[channel]),
                "{flame:?}: {colour:?}"
            );
        }
    }
}

#[test]
fn each_view_shows_its_quantity_in_the_colours_of_its_scale() {
    let gpu = gpu::for_tests();
    let mut field =
        field_with(64, 48, &[([0, 0, 8, 8], Water), ([16, 0, 8, 8], Wire), ([32, 0, 8, 8], Battery)]);
    field.edit(&MaterialEdit::heat(Shape::Rectangle(Area::new(0, 0, 4, 8)), 400));
    // The fastest wind on the scale, or more.
    field.edit(&MaterialEdit::blow(Shape::Rectangle(Area::new(0, 24, 24, 24)), [120, 0]));
    for (column, row) in Area::new(10, 6, 4, 4).points() {
        let index = field.air_index(column as i32, row as i32).unwrap();
        field.air[index].pressure = 1000;
    }
    for (view, [x, y], value) in [
        (MaterialView::Heat, [2, 2], 100),
        (MaterialView::Heat, [6, 2], 20),
        (MaterialView::Pressure, [48, 32], 1000),
        (MaterialView::Pressure, [12, 36], 0),
        (MaterialView::Wind, [12, 36], 400),
        (MaterialView::Wind, [48, 32], 0),
        (MaterialView::Charge, [20, 4], 0),
        (MaterialView::Charge, [36, 4], 1),
    ] {
        let found = drawn(&gpu, &field, view)(x, y);
        let (_, expected) = view.scale().iter().find(|&&(stop, _)| stop == value).unwrap();
        assert!(
            (0..3).all(|channel| found[channel].abs_diff(expected[channel]) < 12),
            "{view:?} {value}: {found:?}"
        );
    }
}
