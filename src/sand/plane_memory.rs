//! The GPU memory that holds a field's bit planes: rows of `vec4<u32>`, in a buffer or a texture.

use super::MAX_SIDE;
use crate::base::error::{Error, ErrorKind, Result};
use crate::gpu::shaders::{self, Shader};
use crate::gpu::{self, readback};

const TEXTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
const TEXEL_BYTES: u32 = 16;
const LABEL: &str = "bit planes";

/// Where the bit planes are kept. It changes no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "game", derive(serde::Serialize, serde::Deserialize, clap::ValueEnum))]
#[cfg_attr(feature = "game", serde(rename_all = "lowercase"))]
pub(crate) enum Storage {
    /// Portable.
    Buffer,
    /// For llvmpipe, which before Mesa 26 loads texels with SIMD and buffer words one by one.
    Texture,
}

impl Storage {
    pub(super) fn works_on(self, device: &wgpu::Device) -> bool {
        let info = device.adapter_info();
        self == Self::Buffer
            || (info.name.starts_with("llvmpipe")
                && info.backend == wgpu::Backend::Vulkan
                && device.features().contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES)
                && device.limits().max_texture_dimension_2d >= MAX_SIDE)
    }

    /// Completes a shader that calls `load_span` or `store_span`.
    pub fn complete(self, shader: Shader) -> Shader {
        shader.with_planes(match self {
            Self::Buffer => shaders::PLANES_IN_BUFFER,
            Self::Texture => shaders::PLANES_IN_TEXTURE,
        })
    }

    /// How a compute shader that reads and writes the planes binds them.
    pub(super) fn binding_type(self) -> wgpu::BindingType {
        match self {
            Self::Buffer => wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: false },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            Self::Texture => wgpu::BindingType::StorageTexture {
                access: wgpu::StorageTextureAccess::ReadWrite,
                format: TEXTURE_FORMAT,
                view_dimension: wgpu::TextureViewDimension::D2,
            },
        }
    }
}

/// A field's size in pixels, and the number of `vec4`s from one of its rows to the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PlaneSize {
    pub width: u32,
    pub height: u32,
    pub stride: u32,
}

impl PlaneSize {
    pub fn bytes(self) -> u64 {
        u64::from(TEXEL_BYTES * self.stride) * u64::from(self.height)
    }

    fn check_fits(self, storage: Storage, limits: &wgpu::Limits) -> Result<()> {
        let (what, needed, limit) = match storage {
            Storage::Buffer => (
                "bytes in one buffer",
                self.bytes(),
                limits.max_storage_buffer_binding_size.min(limits.max_buffer_size),
            ),
            Storage::Texture => {
                ("rows in one texture", self.height.into(), limits.max_texture_dimension_2d.into())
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
                self.width, self.height
            ),
        ))
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum PlaneMemory {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
}

impl PlaneMemory {
    pub(super) fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        storage: Storage,
        size: PlaneSize,
        bytes: &[u8],
    ) -> Result<Self> {
        size.check_fits(storage, &device.limits())?;
        Ok(match storage {
            Storage::Buffer => {
                let buffer = storage_buffer(device, LABEL, size.bytes());
                queue.write_buffer(&buffer, 0, bytes);
                Self::Buffer(buffer)
            }
            Storage::Texture => {
                let view = storage_texture(device, [size.stride, size.height]);
                let bytes_per_row = Some(TEXEL_BYTES * size.stride);
                let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
                queue.write_texture(view.texture().as_image_copy(), bytes, layout, view.texture().size());
                Self::Texture(view)
            }
        })
    }

    /// A copy that is made on the GPU, after the work that has been submitted.
    pub(super) fn duplicate(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let mut encoder = device.create_command_encoder(&Default::default());
        let copy = match self {
            Self::Buffer(from) => {
                let to = storage_buffer(device, LABEL, from.size());
                encoder.copy_buffer_to_buffer(from, 0, &to, 0, None);
                Self::Buffer(to)
            }
            Self::Texture(view) => {
                let from = view.texture();
                let to = storage_texture(device, [from.width(), from.height()]);
                encoder.copy_texture_to_texture(
                    from.as_image_copy(),
                    to.texture().as_image_copy(),
                    from.size(),
                );
                Self::Texture(to)
            }
        };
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

    /// Waits for the GPU.
    pub(super) fn read(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Vec<u32>> {
        match self {
            Self::Buffer(buffer) => readback::read_buffer(device, queue, buffer),
            Self::Texture(view) => readback::read_texture(device, queue, view.texture()),
        }
    }
}

/// Starts as zeros.
pub(super) fn storage_buffer(device: &wgpu::Device, label: &str, size: u64) -> wgpu::Buffer {
    use wgpu::BufferUsages as Usage;
    let usage = Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}

fn storage_texture(device: &wgpu::Device, size: [u32; 2]) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usage;
    gpu::texture(
        device,
        LABEL,
        size,
        TEXTURE_FORMAT,
        Usage::STORAGE_BINDING | Usage::COPY_SRC | Usage::COPY_DST,
    )
}

#[test]
fn a_field_past_the_adapters_limit_is_refused_with_the_limit() {
    let size = PlaneSize { width: 2048, height: 2048, stride: 32 };
    let limits = wgpu::Limits { max_storage_buffer_binding_size: 1_000_000, ..Default::default() };
    let message = size.check_fits(Storage::Buffer, &limits).unwrap_err().to_string();
    assert!(message.contains("2048 x 2048") && message.contains("1000000"), "{message}");
}
