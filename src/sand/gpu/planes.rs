//! The memory that holds a field's two bit planes.

use super::layout::{Shape, Span};
use super::tuning::Storage;
use crate::error::{Error, Result};
use crate::gpu::{buffer_with, readback};
use crate::sand::Field;

pub(crate) const TEXTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

pub(crate) enum Planes {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
}

impl Planes {
    pub(super) fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        storage: Storage,
        shape: Shape,
        field: &Field,
    ) -> Result<Self> {
        check_fits(shape, storage, &device.limits())?;
        let spans = shape.pack(field);
        let bytes = bytemuck::cast_slice(&spans);
        if storage == Storage::Buffer {
            let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
            return Ok(Self::Buffer(buffer_with(device, queue, "sand planes", usage, bytes)));
        }
        use wgpu::TextureUsages as Usage;
        let usage = Usage::STORAGE_BINDING | Usage::COPY_SRC | Usage::COPY_DST;
        let view =
            crate::gpu::texture(device, "sand planes", [shape.stride, shape.height], TEXTURE_FORMAT, usage);
        let bytes_per_row = Some(shape.stride * size_of::<Span>() as u32);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        queue.write_texture(view.texture().as_image_copy(), bytes, layout, view.texture().size());
        Ok(Self::Texture(view))
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        match self {
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Texture(view) => wgpu::BindingResource::TextureView(view),
        }
    }

    pub(super) fn read(&self, device: &wgpu::Device, queue: &wgpu::Queue, shape: Shape) -> Result<Field> {
        let words = match self {
            Self::Buffer(buffer) => readback::read_buffer(device, queue, buffer)?,
            Self::Texture(view) => readback::read_texture(device, queue, view.texture())?,
        };
        shape.unpack(bytemuck::cast_slice(&words))
    }
}

pub(super) fn check_fits(shape: Shape, storage: Storage, limits: &wgpu::Limits) -> Result<()> {
    let (what, needed, limit) = match storage {
        Storage::Buffer => (
            "bytes in one buffer",
            shape.plane_bytes(),
            limits.max_storage_buffer_binding_size.min(limits.max_buffer_size),
        ),
        Storage::Texture => {
            ("rows in one texture", shape.height.into(), limits.max_texture_dimension_2d.into())
        }
    };
    if needed <= limit {
        return Ok(());
    }
    Err(Error::new(format!(
        "a field of {} x {} needs {needed} {what}, and this adapter's limit is {limit}; \
         use a smaller field or another adapter",
        shape.width, shape.height
    )))
}
