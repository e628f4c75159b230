//! A few pixels that were read from a running field.

use crate::sand::field::Area;

/// The pixels of part of a field after an exact number of steps, from
/// [`Engine::request_region`](crate::Engine::request_region).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region<Cell> {
    pub(super) area: Area,
    pub(super) step: u32,
    /// Row by row, the bottom one first.
    pub(super) cells: Vec<Cell>,
}

impl<Cell: Copy> Region<Cell> {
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
        Region { area: self.area, step: self.step, cells: self.cells.into_iter().map(convert).collect() }
    }
}
