//! How cells are packed into twelve bit planes.

use super::cell::{CELL_BITS, Cell};
use super::field::MaterialField;
use crate::sand::Area;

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
    pub fn of([width, height]: [u32; 2]) -> Self {
        Self { width, height }
    }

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

    /// The words that hold `area`, and at the right edge the padding too.
    fn words_of(self, area: Area) -> Area {
        let words = area.in_blocks([32, 1]);
        Area { right: if area.right == self.width { self.columns() } else { words.right }, ..words }
    }

    pub fn window(self, area: Area) -> Area {
        let words = self.words_of(area);
        Area { left: words.left * CELL_BITS as u32, right: words.right * CELL_BITS as u32, ..words }
    }

    pub fn pack(self, field: &MaterialField, area: Area) -> Vec<u32> {
        let area = self.words_of(area);
        let mut words: Vec<[u32; CELL_BITS]> = Vec::with_capacity(area.pixels());
        for row in field.rows().take(area.top as usize).skip(area.bottom as usize) {
            let mut chunks = row.chunks(32).skip(area.left as usize);
            words.extend((area.left..area.right).map(|_| {
                let (mut cells, chunk) = ([Cell::WALL; 32], chunks.next().unwrap_or_default());
                cells[..chunk.len()].copy_from_slice(chunk);
                std::array::from_fn(|plane| {
                    (0..32).fold(0, |bits, x| bits | u32::from(cells[x].0 >> plane & 1) << x)
                })
            }));
        }
        words.into_flattened()
    }

    pub fn unpack(self, area: Area, words: &[u32]) -> Vec<Cell> {
        let columns = (self.words_of(area).right - area.left / 32) as usize;
        let mut cells = Vec::with_capacity(area.pixels());
        for words in words.as_chunks::<CELL_BITS>().0.chunks(columns) {
            let mut row = vec![Cell::EMPTY; 32 * columns];
            for (cells, planes) in row.chunks_mut(32).zip(words) {
                for (plane, bits) in planes.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
                    (0..)
                        .zip(&mut *cells)
                        .for_each(|(x, cell)| cell.0 |= (bits >> x & 1) as u16 * (1 << plane));
                }
            }
            cells.extend_from_slice(&row[area.left as usize % 32..][..(area.right - area.left) as usize]);
        }
        cells
    }
}
