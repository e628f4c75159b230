//! The GPU memory that holds a field: rows of words, in a buffer or a texture.

use super::layers::Layers;
use crate::base::error::{Error, ErrorKind, Result};
use crate::gpu::readback::{Readback, Rows};
use crate::gpu::tuning::Storage;
use crate::gpu::{self, Context};
use crate::sand::field::Area;

const TEXEL_WORDS: u32 = 4;
const LABEL: &str = "field";

/// Rows of words. A *window* is an [`Area`] of them; in a texture, its sides are at multiples of four.
#[derive(Clone, PartialEq)]
pub(crate) struct Grid {
    memory: Memory,
    /// Words from one row to the next. It may be a little more than a row needs.
    stride: u32,
    rows: u32,
}

#[derive(Clone, PartialEq)]
enum Memory {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
    Layers(Layers),
}

impl From<Layers> for Grid {
    fn from(layers: Layers) -> Self {
        Self { stride: layers.size[0], rows: layers.size[1], memory: Memory::Layers(layers) }
    }
}

impl Grid {
    /// It starts as zeros. `field` is the size that a message names if the device has no room.
    pub fn new(
        device: &wgpu::Device,
        storage: Storage,
        [stride, rows]: [u32; 2],
        field: [u32; 2],
    ) -> Result<Self> {
        check_fits(storage, [stride, rows], field, &device.limits())?;
        Ok(Self::allocate(device, storage, [stride, rows]))
    }

    fn allocate(device: &wgpu::Device, storage: Storage, [stride, rows]: [u32; 2]) -> Self {
        use wgpu::TextureUsages as Usage;
        let memory = match storage {
            Storage::Buffer => {
                Memory::Buffer(storage_buffer(device, LABEL, 4 * u64::from(stride) * u64::from(rows)))
            }
            Storage::Texture => {
                let usage = Usage::STORAGE_BINDING | Usage::COPY_SRC | Usage::COPY_DST;
                Memory::Texture(gpu::texture(
                    device,
                    LABEL,
                    [stride / TEXEL_WORDS, rows],
                    Storage::TEXTURE_FORMAT,
                    usage,
                ))
            }
        };
        Self { memory, stride, rows }
    }

    /// Frees its memory once the submitted work is done, whatever still refers to it.
    pub fn destroy(&self) {
        match &self.memory {
            Memory::Buffer(buffer) => buffer.destroy(),
            Memory::Texture(view) => view.texture().destroy(),
            Memory::Layers(layers) => layers.view.texture().destroy(),
        }
    }

    pub fn storage(&self) -> Storage {
        match self.memory {
            Memory::Buffer(_) => Storage::Buffer,
            Memory::Texture(_) | Memory::Layers(_) => Storage::Texture,
        }
    }

    pub fn bytes(&self) -> u64 {
        4 * u64::from(self.stride) * u64::from(self.rows)
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        match &self.memory {
            Memory::Buffer(buffer) => buffer.as_entire_binding(),
            Memory::Texture(view) | Memory::Layers(Layers { view, .. }) => {
                wgpu::BindingResource::TextureView(view)
            }
        }
    }

    pub(super) fn duplicate(&self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) -> Self {
        let copy = match &self.memory {
            Memory::Layers(layers) => Layers::new(device, layers.size).into(),
            _ => Self::allocate(device, self.storage(), [self.stride, self.rows]),
        };
        self.copy_to(encoder, &copy);
        copy
    }

    /// `other` has the same size and storage.
    pub(super) fn copy_to(&self, encoder: &mut wgpu::CommandEncoder, other: &Self) {
        match (&self.memory, &other.memory) {
            (Memory::Buffer(from), Memory::Buffer(to)) => encoder.copy_buffer_to_buffer(from, 0, to, 0, None),
            (Memory::Texture(from), Memory::Texture(to))
            | (Memory::Layers(Layers { view: from, .. }), Memory::Layers(Layers { view: to, .. })) => {
                let (from, to) = (from.texture(), to.texture());
                encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
            }
            _ => unreachable!("grids of different storage are copied through the CPU"),
        }
    }

    pub(super) fn read(&self, encoder: &mut wgpu::CommandEncoder, readback: &mut Readback, window: Area) {
        match &self.memory {
            Memory::Buffer(buffer) => readback.add_rows(encoder, buffer, self.rows_of(window)),
            Memory::Texture(view) => {
                let (corner, size) = texels_of(view, window);
                readback.add_texels(encoder, corner, size);
            }
            Memory::Layers(layers) => {
                let size = [window.right - window.left, window.top - window.bottom];
                let (buffer, stride) = readback.add_room_for_texels(encoder, size);
                layers.read(encoder, window, buffer, stride);
            }
        }
    }

    /// The words may arrive before the work that `encoder` already holds.
    pub(super) fn write(
        &self,
        context: &Context,
        encoder: &mut wgpu::CommandEncoder,
        window: Area,
        words: &[u32],
    ) {
        let Rows { first, length, stride, .. } = self.rows_of(window);
        let bytes = bytemuck::cast_slice(words);
        match &self.memory {
            Memory::Texture(view) => {
                let (corner, size) = texels_of(view, window);
                let layout =
                    wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * length), ..Default::default() };
                context.queue.write_texture(corner, bytes, layout, size);
            }
            Memory::Layers(layers) => layers.write(context, window, words),
            Memory::Buffer(buffer) if length == stride => {
                context.queue.write_buffer(buffer, 4 * u64::from(first), bytes)
            }
            Memory::Buffer(buffer) => {
                let usage = wgpu::BufferUsages::COPY_SRC;
                let rows = gpu::buffer_with(&context.device, &context.queue, "upload", usage, bytes);
                let [first, length, stride] = [first, length, stride].map(|words| 4 * u64::from(words));
                for row in 0..u64::from(window.top - window.bottom) {
                    encoder.copy_buffer_to_buffer(&rows, row * length, buffer, first + row * stride, length);
                }
            }
        }
    }

    fn rows_of(&self, Area { left, bottom, right, top }: Area) -> Rows {
        Rows {
            first: bottom * self.stride + left,
            length: right - left,
            stride: self.stride,
            count: top - bottom,
        }
    }
}

fn texels_of(view: &wgpu::TextureView, window: Area) -> (wgpu::TexelCopyTextureInfo<'_>, wgpu::Extent3d) {
    let Area { left, bottom, right, top } = window.in_blocks([TEXEL_WORDS, 1]);
    let origin = wgpu::Origin3d { x: left, y: bottom, z: 0 };
    let size = wgpu::Extent3d { width: right - left, height: top - bottom, depth_or_array_layers: 1 };
    (wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() }, size)
}

fn check_fits(
    storage: Storage,
    [stride, rows]: [u32; 2],
    [width, height]: [u32; 2],
    limits: &wgpu::Limits,
) -> Result<()> {
    let (what, needed, limit) = match storage {
        Storage::Buffer => (
            "bytes in one buffer",
            4 * u64::from(stride) * u64::from(rows),
            limits.max_storage_buffer_binding_size.min(limits.max_buffer_size),
        ),
        Storage::Texture => ("rows in one texture", rows.into(), limits.max_texture_dimension_2d.into()),
    };
    if needed <= limit {
        return Ok(());
    }
    Err(Error::of_kind(
        ErrorKind::OverLimit,
        format!(
            "a field of {width} x {height} needs {needed} {what}, and this adapter's limit is {limit}; \
             use a smaller field or another adapter"
        ),
    ))
}

/// Starts as zeros.
pub(crate) fn storage_buffer(device: &wgpu::Device, label: &str, size: u64) -> wgpu::Buffer {
    use wgpu::BufferUsages as Usage;
    let usage = Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}

#[test]
fn a_field_past_the_adapters_limit_is_refused_with_the_limit() {
    let limits = wgpu::Limits { max_storage_buffer_binding_size: 1_000_000, ..Default::default() };
    let message = check_fits(Storage::Buffer, [128, 2048], [2048; 2], &limits).unwrap_err().to_string();
    assert!(message.contains("2048 x 2048") && message.contains("1000000"), "{message}");
}
