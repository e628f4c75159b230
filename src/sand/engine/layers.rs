//! A word for each pixel, in an array texture. One buffer could not hold the largest field within the default
//! limits, nor one layer within the least.

use crate::base::wgsl::from_wgsl;
use crate::gpu::Context;
use crate::sand::field::Area;

const LAYER_ROWS: u32 = from_wgsl!("materials/particle", LAYER_ROWS);

/// The layers lie side by side, and then row above row.
#[derive(Clone, PartialEq)]
pub(crate) struct Layers {
    pub view: wgpu::TextureView,
    pub(super) size: [u32; 2],
    /// A layer holds up to 2 to the power of this many columns.
    pub shift: u32,
    pub across: u32,
}

/// The part of a window that lies in one layer.
struct Piece<'a> {
    corner: wgpu::TexelCopyTextureInfo<'a>,
    size: wgpu::Extent3d,
    /// Where it lies among the window's words.
    layout: wgpu::TexelCopyBufferLayout,
}

impl Layers {
    /// It starts as zeros.
    pub fn new(device: &wgpu::Device, size @ [width, height]: [u32; 2]) -> Self {
        use wgpu::TextureUsages as Usage;
        let shift = device.limits().max_texture_dimension_2d.ilog2();
        let across = width.div_ceil(1 << shift);
        // On OpenGL, wgpu takes one layer for a plain texture, and square layers for the faces of cubes.
        let layers = (across * height.div_ceil(LAYER_ROWS)).max(2);
        let [width, height] = [width.min(1 << shift), height.min(LAYER_ROWS)];
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("field"),
            size: wgpu::Extent3d {
                width: width + u32::from(width == height),
                height,
                depth_or_array_layers: layers,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R32Uint,
            usage: Usage::STORAGE_BINDING | Usage::TEXTURE_BINDING | Usage::COPY_SRC | Usage::COPY_DST,
            view_formats: &[],
        });
        Self { view: texture.create_view(&Default::default()), size, shift, across }
    }

    /// Copies a window to `buffer`, with `stride` words from one row to the next.
    pub(super) fn read(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        window: Area,
        buffer: &wgpu::Buffer,
        stride: u32,
    ) {
        for Piece { corner, size, layout } in self.pieces(window, stride) {
            encoder.copy_texture_to_buffer(corner, wgpu::TexelCopyBufferInfo { buffer, layout }, size);
        }
    }

    pub(super) fn write(&self, context: &Context, window: Area, words: &[u32]) {
        for Piece { corner, size, layout } in self.pieces(window, window.right - window.left) {
            context.queue.write_texture(corner, bytemuck::cast_slice(words), layout, size);
        }
    }

    fn pieces(&self, window: Area, stride: u32) -> impl Iterator<Item = Piece<'_>> {
        let columns = 1 << self.shift;
        window.in_blocks([columns, LAYER_ROWS]).points().map(move |(across, up)| {
            let (left, bottom) = (window.left.max(across * columns), window.bottom.max(up * LAYER_ROWS));
            let (right, top) =
                (window.right.min((across + 1) * columns), window.top.min((up + 1) * LAYER_ROWS));
            let origin =
                wgpu::Origin3d { x: left % columns, y: bottom % LAYER_ROWS, z: up * self.across + across };
            let offset = 4 * u64::from((bottom - window.bottom) * stride + left - window.left);
            Piece {
                corner: wgpu::TexelCopyTextureInfo { origin, ..self.view.texture().as_image_copy() },
                size: wgpu::Extent3d { width: right - left, height: top - bottom, depth_or_array_layers: 1 },
                layout: wgpu::TexelCopyBufferLayout {
                    offset,
                    bytes_per_row: Some(4 * stride),
                    rows_per_image: None,
                },
            }
        })
    }
}
