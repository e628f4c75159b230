//! The one texture that all surfaces share: grain in red, ripples in green and clouds in blue.

use std::f32::consts::TAU;

use crate::base::random;
use crate::gpu::Gpu;

const SIDE: u32 = 256;

/// Value noise that repeats after `cells` cells.
fn noise(x: f32, y: f32, cells: u32) -> f32 {
    let (x, y) = (x * cells as f32, y * cells as f32);
    let corner = |right: u32, up: u32| {
        let index = (x as u32 + right) % cells + (y as u32 + up) % cells * cells;
        (random::draw(cells, index) >> 8) as f32 / (1 << 24) as f32
    };
    let blend = |from: f32, to: f32, t: f32| from + (to - from) * t * t * (3.0 - 2.0 * t);
    let row = |up| blend(corner(0, up), corner(1, up), x.fract());
    blend(row(0), row(1), y.fract())
}

/// The texture and its sampler. A GPU gets mipmaps and anisotropic filtering, without which the grain would
/// shimmer on a floor. A software adapter would take several times as long for them.
pub(super) fn texture(gpu: &Gpu) -> (wgpu::TextureView, wgpu::Sampler) {
    let texel = |index: u32| {
        let [x, y] = [index % SIDE, index / SIDE].map(|along| along as f32 / SIDE as f32);
        let octaves = [5, 11, 23, 47, 97].map(|cells| noise(x, y, cells));
        let sum =
            |weights: [f32; 5]| weights.iter().zip(octaves).map(|(weight, octave)| weight * octave).sum();
        let ripples = 0.5 + 0.5 * (TAU * (y * 12.0 + 1.5 * octaves[0] + 0.3 * octaves[1])).sin();
        [sum([0.2, 0.2, 0.2, 0.2, 0.2]), ripples, sum([0.45, 0.28, 0.15, 0.08, 0.04]), 1.0]
            .map(|value: f32| (value * 255.0) as u8)
    };
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("noise"),
        size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        mip_level_count: if gpu.is_software() { 1 } else { SIDE.ilog2() + 1 },
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    });
    let mut texels: Vec<[u8; 4]> = (0..SIDE * SIDE).map(texel).collect();
    for mip_level in 0..texture.mip_level_count() {
        let side = SIDE >> mip_level;
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            texels.as_flattened(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * side), ..Default::default() },
            wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
        );
        texels = halved(&texels, side as usize);
    }
    let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        anisotropy_clamp: if gpu.is_software() { 1 } else { 16 },
        ..Default::default()
    });
    (texture.create_view(&Default::default()), sampler)
}

/// The next mipmap of a square texture.
fn halved(texels: &[[u8; 4]], side: usize) -> Vec<[u8; 4]> {
    let mean = |first: usize| {
        let four = [0, 1, side, side + 1].map(|offset| texels[first + offset]);
        std::array::from_fn(|channel| {
            ((four.iter().map(|texel| u32::from(texel[channel])).sum::<u32>() + 2) / 4) as u8
        })
    };
    (0..side / 2).flat_map(|y| (0..side / 2).map(move |x| 2 * (y * side + x))).map(mean).collect()
}

#[test]
fn a_mipmap_is_the_mean_of_each_four_texels() {
    let texels: Vec<_> = (0..16).map(|index| [10 * index, 255, 0, index % 2]).collect();
    assert_eq!(halved(&texels, 4), [25, 45, 105, 125].map(|red| [red, 255, 0, 1]));
    assert!(halved(&texels[..1], 1).is_empty());
}
