//! Draws materials straight from GPU memory. It only reads the engine, so any number of views stay fresh.

use bytemuck::{Pod, Zeroable};
use wgpu::BindingResource::{Sampler, TextureView};

use super::cell::{CELL_BITS, Cell};
use super::engine::MaterialEngine;
use super::gpu::GpuMaterials;
use crate::gpu::timers::Dispatch;
use crate::gpu::{self, shaders};
use crate::sand::{Area, Background, FieldLayer, Viewport};

/// Twin of `BLOCK` in shaders/materials/shade.wgsl.
const BLOCK: u32 = 8;
/// How many blocks light and depth reach, and one more for the blending.
const REACH: u32 = 10;

/// Mirrors `ShadeJob` in shaders/materials/shade.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ShadeJob {
    pixels: [u32; 4],
    blocks: [u32; 4],
    columns: u32,
    stride: u32,
    width: u32,
    height: u32,
    level: u32,
    step: u32,
    unused: [u32; 2],
}

/// Draws a [`GpuMaterials`] into a texture of the caller's, with no readback: firelight, deep water,
/// grain and haze. It shows the field as of the engine's last [`flush`](MaterialEngine::flush).
pub struct MaterialRenderer {
    layer: FieldLayer,
    /// Premultiplied, bottom row first. Pixel (x, y) is in texel (x, y) >> level, wrapped round.
    picture: wgpu::TextureView,
    /// The passes that make the atmosphere write to these in turn.
    atmosphere: [wgpu::TextureView; 2],
    palette: Option<wgpu::TextureView>,
    sampler: wgpu::Sampler,
}

impl std::fmt::Debug for MaterialRenderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("MaterialRenderer").finish_non_exhaustive()
    }
}

impl MaterialRenderer {
    /// For targets of `format` that have one sample a pixel. Colours come out the same whether or
    /// not the format is sRGB.
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat, background: Background) -> Self {
        let linear = wgpu::FilterMode::Linear;
        let sampler =
            wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        Self {
            layer: FieldLayer::on(device, format, background),
            picture: canvas(device, [1, 1]),
            atmosphere: [(); 2].map(|()| canvas(device, [1, 1])),
            palette: None,
            sampler: device.create_sampler(&sampler),
        }
    }

    /// Draws on `target`, a view of a whole texture that is a render attachment, and submits the work.
    /// What lies outside the viewport is kept.
    pub fn render(&mut self, materials: &GpuMaterials, target: &wgpu::TextureView, viewport: Viewport) {
        let kernels = materials.kernels();
        let mut encoder = kernels.device.create_command_encoder(&Default::default());
        self.prepare(materials, &mut encoder, gpu::texture_size(target), viewport);
        kernels
            .timers
            .render_pass(&mut encoder, "draw materials", target, wgpu::LoadOp::Load, |pass| self.draw(pass));
        materials.queue().submit([encoder.finish()]);
    }

    /// Shades what [`draw`](Self::draw) needs, for a target of `target_size` pixels. Submit `encoder`
    /// before preparing this renderer again.
    pub fn prepare(
        &mut self,
        materials: &GpuMaterials,
        encoder: &mut wgpu::CommandEncoder,
        target_size: [u32; 2],
        viewport: Viewport,
    ) {
        let (device, size @ [width, height]) = (&materials.kernels().device, materials.size());
        // Whole words and whole workgroups are shaded, so the picture has room for one more on each side.
        let limit = device.limits().max_texture_dimension_2d;
        let texels = viewport.max_texels(size).map(|side| (side + 64).next_multiple_of(32).min(limit));
        let blocks = [width.div_ceil(32) * 32 / BLOCK, height.div_ceil(BLOCK)];
        let [first, second] = &mut self.atmosphere;
        for (texture, size) in [(&mut self.picture, texels), (first, blocks), (second, blocks)] {
            if gpu::texture_size(texture) != size {
                *texture = canvas(device, size);
            }
        }
        let visible = viewport.visible().clipped(width, height);
        if !visible.is_empty() {
            self.shade(materials, encoder, visible, viewport.level());
        }
        self.layer.place(
            materials.queue(),
            size,
            target_size,
            viewport,
            (&self.picture, 1 << viewport.level()),
        );
    }

    /// Draws what was last [prepared](Self::prepare), in a pass of the caller's that has no depth buffer.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.layer.draw(pass);
    }

    fn shade(
        &mut self,
        materials: &GpuMaterials,
        encoder: &mut wgpu::CommandEncoder,
        visible: Area,
        level: u32,
    ) {
        let (kernels, queue, planes) = (materials.kernels(), materials.queue(), materials.planes());
        let (device, layout) = (&kernels.device, planes.layout);
        let Area { left, bottom, right, top } = visible;
        let blocks = [
            (left / BLOCK).saturating_sub(REACH) / 4 * 4,
            (bottom / BLOCK).saturating_sub(REACH),
            (right.div_ceil(BLOCK) + REACH).min(layout.width.div_ceil(BLOCK)),
            (top.div_ceil(BLOCK) + REACH).min(layout.height.div_ceil(BLOCK)),
        ];
        let job = ShadeJob {
            pixels: [left, bottom, right, top],
            blocks,
            columns: layout.columns(),
            stride: layout.stride(),
            width: layout.width,
            height: layout.height,
            level,
            step: materials.steps(),
            unused: [0; 2],
        };
        let job = gpu::buffer_with(
            device,
            queue,
            "shade job",
            wgpu::BufferUsages::UNIFORM,
            bytemuck::bytes_of(&job),
        );
        let palette = &*self.palette.get_or_insert_with(|| palette(device, queue));

        let [across, up] = [blocks[2] - blocks[0], blocks[3] - blocks[1]];
        let texels = |low: u32, high: u32| high.div_ceil(1 << level) - (low >> level);
        let (last_entry, last_workgroups) = match level {
            0 => ("close_up", [right.div_ceil(32) - left / 32, (top - bottom).div_ceil(32)]),
            _ => ("zoomed_out", [texels(left, right).div_ceil(8), texels(bottom, top).div_ceil(4)]),
        };
        let ([first, second], field) = (&self.atmosphere, || (2, planes.memory.binding()));
        let lookups =
            vec![field(), (3, TextureView(first)), (4, Sampler(&self.sampler)), (5, TextureView(palette))];
        for (entry, output, inputs, workgroups) in [
            ("gather", first, vec![field()], [across.div_ceil(32), up.div_ceil(4)]),
            ("blur_across", second, vec![(3, TextureView(first))], [across.div_ceil(8), up.div_ceil(4)]),
            ("blur_up", first, vec![(3, TextureView(second))], [across.div_ceil(8), up.div_ceil(4)]),
            (last_entry, &self.picture, lookups, last_workgroups),
        ] {
            let shader = planes.memory.storage().complete(shaders::materials::SHADE);
            let pipeline = kernels.pipelines.get(device, shader, None, entry, &[]);
            let entries: Vec<_> = ([(0, job.as_entire_binding()), (1, TextureView(output))].into_iter())
                .chain(inputs)
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
                .collect();
            let (label, layout) = ("shade materials", &pipeline.get_bind_group_layout(0));
            let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(label),
                layout,
                entries: &entries,
            });
            kernels.timers.compute_pass(
                encoder,
                label,
                (&pipeline, &bindings),
                &[Dispatch { offset: None, workgroups }],
            );
        }
    }
}

fn canvas(device: &wgpu::Device, size: [u32; 2]) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usage;
    let usage = Usage::STORAGE_BINDING | Usage::TEXTURE_BINDING | Usage::COPY_DST;
    gpu::texture(device, "shaded materials", size, wgpu::TextureFormat::Rgba8Unorm, usage)
}

/// The colour and the grain of every value of a cell, 64 to a row.
fn palette(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    let entry = |cell: Cell| {
        let [red, green, blue] = cell.screen_colour();
        [red, green, blue, (u32::from(cell.material().properties().grain) * 255 / 100) as u8]
    };
    let entries: Vec<u8> = (0..1 << CELL_BITS).map(Cell).flat_map(entry).collect();
    let view = canvas(device, [64, 64]);
    let rows = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * 64), ..Default::default() };
    queue.write_texture(view.texture().as_image_copy(), &entries, rows, view.texture().size());
    view
}

#[test]
fn the_job_has_the_same_layout_in_rust_and_wgsl() {
    shaders::tests::assert_mirrors!(
        shaders::materials::SHADE,
        ShadeJob { pixels, blocks, columns, stride, width, height, level, step, unused }
    );
}
