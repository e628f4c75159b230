//! Sand Bingo's grid of 15 x 15 cells, on a field of materials.

use crate::games::bingo::rules::Cell;
use crate::games::bingo::rules::board::CELLS;
use crate::sand::Area;

/// Pixels along each side of a cell.
pub(crate) const CELL: u32 = 10;
/// Pixels along each side of the field.
pub(crate) const SIDE: u32 = CELLS * CELL;

pub(crate) fn area(cell: Cell) -> Area {
    Area::new(cell.column * CELL, cell.row * CELL, CELL, CELL)
}

/// The cell that holds a pixel of the field.
pub(crate) fn cell_at(x: u32, y: u32) -> Cell {
    Cell { column: x / CELL, row: y / CELL }
}

/// A bit for each cell, in a word for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet([u16; CELLS as usize]);

impl CellSet {
    /// The cells of `[column, row, width, height]`, if all are on the grid.
    pub fn block([column, row, width, height]: [u32; 4]) -> Option<Self> {
        let fits = |start: u32, length: u32| length > 0 && start.saturating_add(length) <= CELLS;
        let is_inside = |cell: &Cell| {
            (column..column + width).contains(&cell.column) && (row..row + height).contains(&cell.row)
        };
        (fits(column, width) && fits(row, height)).then(|| Cell::all().filter(is_inside).collect())
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.row as usize] >> cell.column & 1 == 1
    }

    pub fn set(&mut self, cell: Cell, is_in: bool) {
        let row = &mut self.0[cell.row as usize];
        *row = *row & !(1 << cell.column) | u16::from(is_in) << cell.column;
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(move |&cell| self.contains(cell))
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    /// A few blocks that together are this set.
    pub fn blocks(mut self) -> Vec<[u32; 4]> {
        let mut blocks = Vec::new();
        while let Some(Cell { column, row }) = self.cells().next() {
            let width = (self.0[row as usize] >> column).trailing_ones();
            let bits = ((1 << width) - 1) << column;
            let mut height = 0;
            for row in self.0[row as usize..].iter_mut().take_while(|row| **row & bits == bits) {
                *row &= !bits;
                height += 1;
            }
            blocks.push([column, row, width, height]);
        }
        blocks
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<Cells: IntoIterator<Item = Cell>>(cells: Cells) -> Self {
        let mut set = Self::default();
        for cell in cells {
            set.set(cell, true);
        }
        set
    }
}
