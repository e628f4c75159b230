//! What the renderer draws.

use super::field_with;
use crate::gpu::{self, readback};
use crate::sand::materials::Material::*;
use crate::sand::materials::{GpuMaterials, MaterialRenderer};
use crate::sand::{Background, Viewport};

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
