//! The one texture that all surfaces share: grain in red, ripples in green and clouds in blue.

use std::f32::consts::TAU;

use crate::base::random;
use crate::gpu::{self, Gpu};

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

pub(super) fn texture(gpu: &Gpu) -> wgpu::TextureView {
    let texel = |index: u32| {
        let [x, y] = [index % SIDE, index / SIDE].map(|along| along as f32 / SIDE as f32);
        let octaves = [5, 11, 23, 47, 97].map(|cells| noise(x, y, cells));
        let sum =
            |weights: [f32; 5]| weights.iter().zip(octaves).map(|(weight, octave)| weight * octave).sum();
        let ripples = 0.5 + 0.5 * (TAU * (y * 12.0 + 1.5 * octaves[0] + 0.3 * octaves[1])).sin();
        [sum([0.2, 0.2, 0.2, 0.2, 0.2]), ripples, sum([0.45, 0.28, 0.15, 0.08, 0.04]), 1.0]
            .map(|value: f32| (value * 255.0) as u8)
    };
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let view = gpu::texture(&gpu.device, "noise", [SIDE; 2], wgpu::TextureFormat::Rgba8Unorm, usage);
    gpu.queue.write_texture(
        view.texture().as_image_copy(),
        (0..SIDE * SIDE).map(texel).collect::<Vec<_>>().as_flattened(),
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIDE), ..Default::default() },
        view.texture().size(),
    );
    view
}
