//! A few pixels that were read from a running field.

use super::Rule;
use crate::sand::field::Area;

/// The pixels of part of a field after an exact number of steps, from
/// [`Engine::request_region`](crate::Engine::request_region).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region<Cell> {
    area: Area,
    step: u32,
    /// Row by row, the bottom one first.
    cells: Vec<Cell>,
    /// The windows after the first: for materials, the heat and the air.
    pub(in crate::sand) further_grids: Vec<Vec<u32>>,
}

impl<Cell: Copy> Region<Cell> {
    /// From the words of the [windows](Rule::windows) of `area` in a field of this size. An empty area has none.
    pub(super) fn unpack<R: Rule<Cell = Cell>>(
        size: [u32; 2],
        area: Area,
        step: u32,
        windows: Vec<Vec<u32>>,
    ) -> Self {
        let cells = if windows.is_empty() { Vec::new() } else { R::unpack_cells(size, area, &windows) };
        Self { area, step, cells, further_grids: windows.into_iter().skip(1).collect() }
    }

    /// What was asked for, less what lay outside the field.
    pub fn area(&self) -> Area {
        self.area
    }

    /// The steps that had run when the pixels were read.
    pub fn step(&self) -> u32 {
        self.step
    }

    /// The pixel at (`x`, `y`) of the field, if that is in the region.
    pub fn get(&self, x: u32, y: u32) -> Option<Cell> {
        let Area { left, bottom, right, top } = self.area;
        let is_inside = (left..right).contains(&x) && (bottom..top).contains(&y);
        is_inside.then(|| self.cells[(y - bottom) as usize * (right - left) as usize + (x - left) as usize])
    }

    /// The same region, with each pixel converted.
    pub fn map<Other>(self, convert: impl FnMut(Cell) -> Other) -> Region<Other> {
        let Self { area, step, cells, further_grids } = self;
        Region { area, step, cells: cells.into_iter().map(convert).collect(), further_grids }
    }
}
