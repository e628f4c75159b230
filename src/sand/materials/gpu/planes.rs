//! A field's twelve bit planes on the GPU, and how cells are packed into them.

use crate::base::error::Result;
use crate::sand::materials::cell::{CELL_BITS, Cell};
use crate::sand::materials::field::MaterialField;
use crate::sand::plane_memory::{PlaneMemory, PlaneSize};
use crate::sand::{Area, Storage};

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

    fn plane_size(self) -> PlaneSize {
        PlaneSize { width: self.width, height: self.height, stride: self.stride() }
    }

    pub fn plane_bytes(self) -> u64 {
        self.plane_size().bytes()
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
pub(crate) struct Planes {
    pub layout: Layout,
    pub memory: PlaneMemory,
}

impl Planes {
    pub(super) fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        storage: Storage,
        field: &MaterialField,
    ) -> Result<Self> {
        let layout = Layout { width: field.width(), height: field.height() };
        let words = layout.pack(field);
        let memory =
            PlaneMemory::new(device, queue, storage, layout.plane_size(), bytemuck::cast_slice(&words))?;
        Ok(Self { layout, memory })
    }

    /// Waits for the GPU.
    pub(super) fn read(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<MaterialField> {
        self.layout.unpack(self.memory.read(device, queue)?.as_chunks().0)
    }
}
