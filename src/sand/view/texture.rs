//! A shaded texture of part of a field, kept up to date from GPU memory.

use bytemuck::{Pod, Zeroable};

use crate::gpu::timers::Dispatch;
use crate::gpu::{self, shaders};
use crate::sand::engine::{Clock, Sand, Shading, Sight};
use crate::sand::{Area, FieldBuffers, GpuSand, TILE};

/// Mirrors `ShadeJob` in shaders/sand_view/shade_sand.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ShadeJob {
    wanted: [u32; 4],
    held: [u32; 4],
    size: [u32; 2],
    level: u32,
    revision: u32,
}

/// What the texture shows.
struct Contents {
    tiles: Area,
    level: u32,
    /// Identifies the field, since each load makes a new buffer.
    bitmaps: wgpu::Buffer,
    revision: u32,
}

pub(crate) struct SandTexture {
    /// Premultiplied, bottom row first. Pixel (x, y) is in texel (x, y) >> level, wrapped round.
    pub view: wgpu::TextureView,
    job: wgpu::Buffer,
    contents: Option<Contents>,
}

impl SandTexture {
    /// Has room for `texels` however they lie across the tiles.
    pub fn new(device: &wgpu::Device, texels: [u32; 2]) -> Self {
        use wgpu::TextureUsages as Usage;
        let usage = Usage::STORAGE_BINDING | Usage::TEXTURE_BINDING | Usage::COPY_SRC;
        let size = Self::size_for(device, texels);
        Self {
            view: gpu::texture(device, "shaded sand", size, wgpu::TextureFormat::Rgba8Unorm, usage),
            job: uniform_buffer::<ShadeJob>(device, "shade job"),
            contents: None,
        }
    }

    /// Whether it can hold `texels`, and is not far larger.
    fn suits(&self, device: &wgpu::Device, texels: [u32; 2]) -> bool {
        Self::size_for(device, texels) == gpu::texture_size(&self.view)
    }

    fn size_for(device: &wgpu::Device, texels: [u32; 2]) -> [u32; 2] {
        texels.map(|side| (side + 2 * TILE).next_power_of_two().min(device.limits().max_texture_dimension_2d))
    }

    /// Brings `pixels` up to the engine's last flush. A texel is 2^`level` pixels a side: level 0
    /// is lit grain by grain, and the others are averages.
    pub fn update(&mut self, sand: &GpuSand, encoder: &mut wgpu::CommandEncoder, pixels: Area, level: u32) {
        self.update_from(sand.buffers(), encoder, pixels, level);
    }

    fn update_from(
        &mut self,
        field: &FieldBuffers,
        encoder: &mut wgpu::CommandEncoder,
        pixels: Area,
        level: u32,
    ) {
        let context = &field.kernels.context;
        let tiles = pixels.clipped(field.shape.width, field.shape.height).in_blocks([TILE; 2]);
        let wanted = Contents { tiles, level, bitmaps: field.bitmaps.clone(), revision: field.revision };
        // The revision goes down only when it wraps round.
        let is_reusable = |old: &Contents| {
            old.level == level && old.bitmaps == field.bitmaps && old.revision <= field.revision
        };
        let (held, revision) = match self.contents.replace(wanted).filter(is_reusable) {
            Some(old) if old.tiles == tiles && old.revision == field.revision => return,
            Some(old) => (old.tiles, old.revision),
            None => (Area::new(0, 0, 0, 0), 0),
        };
        let [wanted, held] = [tiles, held].map(|tiles| [tiles.left, tiles.bottom, tiles.right, tiles.top]);
        let job = ShadeJob { wanted, held, size: gpu::texture_size(&self.view), level, revision };
        context.queue.write_buffer(&self.job, 0, bytemuck::bytes_of(&job));

        let shader = field.planes.storage().complete(shaders::SHADE_SAND);
        let entry = if level == 0 { "lit" } else { "averaged" };
        let pipeline = context.compute_pipeline(shader, None, entry, &[]);
        let resources = [
            field.shape_uniform.as_entire_binding(),
            wgpu::BindingResource::TextureView(&self.view),
            field.planes.binding(),
            field.bitmaps.as_entire_binding(),
            self.job.as_entire_binding(),
        ];
        let bindings =
            gpu::bind_group(&context.device, "shade sand", &pipeline.get_bind_group_layout(0), resources);
        let texel_rows = (tiles.top - tiles.bottom) * (TILE >> level);
        let dispatch =
            Dispatch { offset: None, workgroups: [texel_rows.div_ceil(32), tiles.right - tiles.left] };
        context.timers.compute_pass(encoder, "shade sand", (&pipeline, &bindings), &[dispatch]);
    }
}

impl Shading<Sand> for SandTexture {
    const LABEL: &str = "draw sand";

    fn new(device: &wgpu::Device) -> Self {
        Self::new(device, [1, 1])
    }

    fn shade(
        &mut self,
        field: &FieldBuffers,
        _: Clock,
        encoder: &mut wgpu::CommandEncoder,
        sight: Sight,
    ) -> &wgpu::TextureView {
        let device = &field.kernels.context.device;
        if !self.suits(device, sight.max_texels) {
            *self = Self::new(device, sight.max_texels);
        }
        self.update_from(field, encoder, sight.visible, sight.level);
        &self.view
    }
}

pub(super) fn uniform_buffer<Contents>(device: &wgpu::Device, label: &str) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size_of::<Contents>() as u64,
        usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

#[test]
fn the_job_has_the_same_layout_in_rust_and_wgsl() {
    shaders::tests::assert_mirrors!(shaders::SHADE_SAND, ShadeJob { wanted, held, size, level, revision });
}
