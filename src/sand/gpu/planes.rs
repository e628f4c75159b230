//! The memory that holds a field's two bit planes.

use super::layout::{Shape, Span};
use super::tuning::Storage;
use crate::base::error::{Error, ErrorKind, Result};
use crate::gpu::{self, readback};

pub(crate) const TEXTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

#[derive(Clone)]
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
        spans: &[Span],
    ) -> Result<Self> {
        check_fits(shape, storage, &device.limits())?;
        let planes = Self::allocate(device, storage, shape);
        let bytes = bytemuck::cast_slice(spans);
        match &planes {
            Self::Buffer(buffer) => queue.write_buffer(buffer, 0, bytes),
            Self::Texture(view) => {
                let bytes_per_row = Some(shape.stride * size_of::<Span>() as u32);
                let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
                queue.write_texture(view.texture().as_image_copy(), bytes, layout, view.texture().size());
            }
        }
        Ok(planes)
    }

    fn allocate(device: &wgpu::Device, storage: Storage, shape: Shape) -> Self {
        use wgpu::{BufferUsages as Buffer, TextureUsages as Texture};
        let label = "sand planes";
        match storage {
            Storage::Buffer => Self::Buffer(device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size: shape.plane_bytes(),
                usage: Buffer::STORAGE | Buffer::COPY_SRC | Buffer::COPY_DST,
                mapped_at_creation: false,
            })),
            Storage::Texture => {
                let usage = Texture::STORAGE_BINDING | Texture::COPY_SRC | Texture::COPY_DST;
                Self::Texture(gpu::texture(
                    device,
                    label,
                    [shape.stride, shape.height],
                    TEXTURE_FORMAT,
                    usage,
                ))
            }
        }
    }

    /// A copy that is made on the GPU.
    pub(super) fn duplicate(&self, device: &wgpu::Device, queue: &wgpu::Queue, shape: Shape) -> Self {
        let copy = Self::allocate(device, self.storage(), shape);
        let mut encoder = device.create_command_encoder(&Default::default());
        if let (Self::Buffer(from), Self::Buffer(to)) = (self, &copy) {
            encoder.copy_buffer_to_buffer(from, 0, to, 0, None);
        } else if let (Self::Texture(from), Self::Texture(to)) = (self, &copy) {
            let (from, to) = (from.texture(), to.texture());
            encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        }
        queue.submit([encoder.finish()]);
        copy
    }

    pub fn storage(&self) -> Storage {
        match self {
            Self::Buffer(_) => Storage::Buffer,
            Self::Texture(_) => Storage::Texture,
        }
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        match self {
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Texture(view) => wgpu::BindingResource::TextureView(view),
        }
    }

    /// Waits for the GPU. Four words make a [`Span`].
    pub(super) fn read(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Vec<u32>> {
        match self {
            Self::Buffer(buffer) => readback::read_buffer(device, queue, buffer),
            Self::Texture(view) => readback::read_texture(device, queue, view.texture()),
        }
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
    Err(Error::of_kind(
        ErrorKind::OverLimit,
        format!(
            "a field of {} x {} needs {needed} {what}, and this adapter's limit is {limit}; \
         use a smaller field or another adapter",
            shape.width, shape.height
        ),
    ))
}
