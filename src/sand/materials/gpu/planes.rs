//! The GPU memory that holds a field's twelve bit planes, and how cells are packed into it.

use crate::base::error::{Error, ErrorKind, Result};
use crate::gpu::{self, readback};
use crate::sand::materials::cell::{CELL_BITS, Cell};
use crate::sand::materials::field::MaterialField;
use crate::sand::{Area, Storage};

pub(super) const TEXTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
/// Twin of `BAND_ROWS` in shaders/materials/state.wgsl.
pub(super) const BAND_ROWS: u32 = 16;
/// A row's awake tiles are the bits of one `vec4<u32>`.
const MAX_TILES_PER_ROW: u32 = 128;

/// The size of a field, and its layout: each row is a series of *words*, and a word is 32 pixels in
/// twelve planes, which make three `vec4<u32>`. Rows are padded with wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub width: u32,
    pub height: u32,
}

impl Layout {
    /// A tile is 2 to this power words wide.
    pub fn tile_shift(self) -> u32 {
        u32::from(self.width > 32 * MAX_TILES_PER_ROW)
    }

    /// Words in a row: a whole number of tiles.
    pub fn columns(self) -> u32 {
        self.width.div_ceil(32).next_multiple_of(1 << self.tile_shift())
    }

    /// `vec4`s in a row.
    pub fn stride(self) -> u32 {
        3 * self.columns()
    }

    pub fn bands(self) -> u32 {
        self.height.div_ceil(BAND_ROWS)
    }

    pub fn area(self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    pub fn plane_bytes(self) -> u64 {
        16 * u64::from(self.stride()) * u64::from(self.height)
    }

    fn pack(self, field: &MaterialField) -> Vec<[u32; CELL_BITS]> {
        let mut words = Vec::with_capacity((self.columns() * self.height) as usize);
        for row in field.rows() {
            let mut chunks = row.chunks(32);
            words.extend((0..self.columns()).map(|_| {
                let (mut cells, chunk) = ([Cell::WALL; 32], chunks.next().unwrap_or_default());
                cells[..chunk.len()].copy_from_slice(chunk);
                std::array::from_fn(|plane| {
                    (0..32).fold(0, |bits, x| bits | u32::from(cells[x].0 >> plane & 1) << x)
                })
            }));
        }
        words
    }

    fn unpack(self, words: &[[u32; CELL_BITS]]) -> Result<MaterialField> {
        let mut field = MaterialField::new(self.width, self.height)?;
        for (row, words) in field.rows_mut().zip(words.chunks(self.columns() as usize)) {
            for (cells, planes) in row.chunks_mut(32).zip(words) {
                for (plane, bits) in planes.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
                    (0..)
                        .zip(&mut *cells)
                        .for_each(|(x, cell)| cell.0 |= (bits >> x & 1) as u16 * (1 << plane));
                }
            }
        }
        Ok(field)
    }
}

#[derive(Clone, PartialEq)]
enum Memory {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Planes {
    pub layout: Layout,
    memory: Memory,
}

impl Planes {
    pub(super) fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        storage: Storage,
        field: &MaterialField,
    ) -> Result<Self> {
        let (layout, limits) = (Layout { width: field.width(), height: field.height() }, device.limits());
        let limit = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        if storage == Storage::Buffer && layout.plane_bytes() > limit {
            return Err(Error::of_kind(
                ErrorKind::OverLimit,
                format!(
                    "{} x {} pixels of materials need {} bytes in one buffer, and this adapter's limit is \
                 {limit}; use a smaller field or another adapter",
                    layout.width,
                    layout.height,
                    layout.plane_bytes()
                ),
            ));
        }
        let (planes, words) = (Self::allocate(device, storage, layout), layout.pack(field));
        let bytes = bytemuck::cast_slice(&words);
        match &planes.memory {
            Memory::Buffer(buffer) => queue.write_buffer(buffer, 0, bytes),
            Memory::Texture(view) => {
                let rows = wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(16 * layout.stride()),
                    ..Default::default()
                };
                queue.write_texture(view.texture().as_image_copy(), bytes, rows, view.texture().size());
            }
        }
        Ok(planes)
    }

    fn allocate(device: &wgpu::Device, storage: Storage, layout: Layout) -> Self {
        let label = "material planes";
        let memory = if storage == Storage::Texture {
            use wgpu::TextureUsages as Usage;
            let usage = Usage::STORAGE_BINDING | Usage::COPY_SRC | Usage::COPY_DST;
            Memory::Texture(gpu::texture(
                device,
                label,
                [layout.stride(), layout.height],
                TEXTURE_FORMAT,
                usage,
            ))
        } else {
            Memory::Buffer(storage_buffer(device, label, layout.plane_bytes()))
        };
        Self { layout, memory }
    }

    /// A copy that is made on the GPU.
    pub(super) fn duplicate(&self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) -> Self {
        let copy = Self::allocate(device, self.storage(), self.layout);
        if let (Memory::Buffer(from), Memory::Buffer(to)) = (&self.memory, &copy.memory) {
            encoder.copy_buffer_to_buffer(from, 0, to, 0, None);
        } else if let (Memory::Texture(from), Memory::Texture(to)) = (&self.memory, &copy.memory) {
            let (from, to) = (from.texture(), to.texture());
            encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        }
        copy
    }

    pub fn storage(&self) -> Storage {
        if matches!(self.memory, Memory::Texture(_)) { Storage::Texture } else { Storage::Buffer }
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        match &self.memory {
            Memory::Buffer(buffer) => buffer.as_entire_binding(),
            Memory::Texture(view) => wgpu::BindingResource::TextureView(view),
        }
    }

    /// Waits for the GPU.
    pub(super) fn read(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<MaterialField> {
        let words = match &self.memory {
            Memory::Buffer(buffer) => readback::read_buffer(device, queue, buffer),
            Memory::Texture(view) => readback::read_texture(device, queue, view.texture()),
        }?;
        self.layout.unpack(words.as_chunks().0)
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
