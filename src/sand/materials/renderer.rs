//! Draws materials straight from GPU memory. It only reads the engine, so any number of views stay fresh.

use bytemuck::{Pod, Zeroable};
use wgpu::BindingResource::{Sampler, TextureView};

use super::Materials;
use super::cell::{CELL_BITS, Cell};
use super::gpu::MaterialBuffers;
use crate::gpu::timers::Dispatch;
use crate::gpu::{self, shaders};
use crate::sand::engine::{Clock, Shading, Sight};
use crate::sand::{Area, Renderer};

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

/// Draws a [`GpuMaterials`](super::GpuMaterials), with firelight, deep water, grain and haze.
pub type MaterialRenderer = Renderer<Materials>;

pub(crate) struct MaterialShading {
    /// Premultiplied, bottom row first. Pixel (x, y) is in texel (x, y) >> level, wrapped round.
    picture: wgpu::TextureView,
    /// The passes that make the atmosphere write to these in turn.
    atmosphere: [wgpu::TextureView; 2],
    palette: Option<wgpu::TextureView>,
    sampler: wgpu::Sampler,
}

impl Shading<Materials> for MaterialShading {
    const LABEL: &str = "draw materials";

    fn new(device: &wgpu::Device) -> Self {
        let linear = wgpu::FilterMode::Linear;
        let sampler =
            wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        Self {
            picture: canvas(device, [1, 1]),
            atmosphere: [(); 2].map(|()| canvas(device, [1, 1])),
            palette: None,
            sampler: device.create_sampler(&sampler),
        }
    }

    fn shade(
        &mut self,
        field: &MaterialBuffers,
        clock: Clock,
        encoder: &mut wgpu::CommandEncoder,
        sight: Sight,
    ) -> &wgpu::TextureView {
        let (device, width, height) =
            (&field.kernels.context.device, field.layout.width, field.layout.height);
        // Whole words and whole workgroups are shaded, so the picture has room for one more on each side.
        let limit = device.limits().max_texture_dimension_2d;
        let texels = sight.max_texels.map(|side| (side + 64).next_multiple_of(32).min(limit));
        let blocks = [width.div_ceil(32) * 32 / BLOCK, height.div_ceil(BLOCK)];
        let [first, second] = &mut self.atmosphere;
        for (texture, size) in [(&mut self.picture, texels), (first, blocks), (second, blocks)] {
            if gpu::texture_size(texture) != size {
                *texture = canvas(device, size);
            }
        }
        let visible = sight.visible.clipped(width, height);
        if !visible.is_empty() {
            self.record(field, clock.steps, encoder, visible, sight.level);
        }
        &self.picture
    }
}

impl MaterialShading {
    fn record(
        &mut self,
        materials: &MaterialBuffers,
        step: u32,
        encoder: &mut wgpu::CommandEncoder,
        visible: Area,
        level: u32,
    ) {
        let (context, planes, layout) = (&materials.kernels.context, &materials.planes, materials.layout);
        let (device, queue) = (&context.device, &context.queue);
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
            step,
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
        let ([first, second], field) = (&self.atmosphere, || (2, planes.binding()));
        let lookups =
            vec![field(), (3, TextureView(first)), (4, Sampler(&self.sampler)), (5, TextureView(palette))];
        for (entry, output, inputs, workgroups) in [
            ("gather", first, vec![field()], [across.div_ceil(32), up.div_ceil(4)]),
            ("blur_across", second, vec![(3, TextureView(first))], [across.div_ceil(8), up.div_ceil(4)]),
            ("blur_up", first, vec![(3, TextureView(second))], [across.div_ceil(8), up.div_ceil(4)]),
            (last_entry, &self.picture, lookups, last_workgroups),
        ] {
            let shader = planes.storage().complete(shaders::materials::SHADE);
            let pipeline = context.compute_pipeline(shader, None, entry, &[]);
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
            context.timers.compute_pass(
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
