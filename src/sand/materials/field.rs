//! A field of materials in CPU memory.

use std::fmt;

use super::cell::Cell;
use super::table::Material;
use crate::base::error::{Error, ErrorKind, Result};
use crate::sand::{Area, Field};

/// The longest side of a field of materials: the widest row that one workgroup can hold.
pub(crate) const MAX_SIDE: u32 = 8192;

/// A rectangle of [`Cell`]s. `x` counts from the left and `y` from the bottom.
#[derive(Clone, PartialEq, Eq)]
pub struct MaterialField {
    width: u32,
    height: u32,
    /// Row by row, the bottom one first.
    pub(super) cells: Vec<Cell>,
}

impl MaterialField {
    /// An empty field.
    ///
    /// # Errors
    /// If a side is not from 1 to 8192.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self { width, height, cells: vec![Cell::EMPTY; width as usize * height as usize] })
    }

    /// A field whose cell at `x`, `y` is `cell_at(x, y)`.
    ///
    /// # Errors
    /// If a side is not from 1 to 8192.
    pub fn from_fn(width: u32, height: u32, mut cell_at: impl FnMut(u32, u32) -> Cell) -> Result<Self> {
        let mut field = Self::new(width, height)?;
        for (y, row) in (0..).zip(field.rows_mut()) {
            (0..).zip(row).for_each(|(x, cell)| *cell = cell_at(x, y));
        }
        Ok(field)
    }

    /// `cells` are all the rows, the bottom one first.
    pub(super) fn of_cells([width, height]: [u32; 2], cells: Vec<Cell>) -> Self {
        Self { width, height, cells }
    }

    pub(crate) fn check_size(width: u64, height: u64) -> Result<()> {
        if [width, height].iter().all(|side| (1..=MAX_SIDE.into()).contains(side)) {
            return Ok(());
        }
        Err(Error::of_kind(
            ErrorKind::OverLimit,
            format!(
                "{width} x {height} pixels is outside the limit for materials: each side must be 1 to {MAX_SIDE}"
            ),
        ))
    }

    /// Pixels in a row.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub(crate) fn area(&self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    /// The cell at a place. Everything outside the field is wall.
    pub fn get(&self, x: u32, y: u32) -> Cell {
        self.index(x, y).map_or(Cell::WALL, |index| self.cells[index])
    }

    /// Changes a cell. A place outside the field is ignored.
    pub fn set(&mut self, x: u32, y: u32, cell: impl Into<Cell>) {
        if let Some(index) = self.index(x, y) {
            self.cells[index] = cell.into();
        }
    }

    fn index(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }

    /// The number of pixels of one material.
    pub fn count(&self, material: Material) -> usize {
        self.cells.iter().filter(|cell| cell.material() == material).count()
    }

    /// The same field for the faster two-bit engines, if it holds only their four kinds of pixel.
    pub fn to_field(&self) -> Option<Field> {
        if self.cells.iter().any(|cell| cell.pixel().is_none()) {
            return None;
        }
        let mut field = Field::new(self.width, self.height).ok()?;
        for (pixel, cell) in field.rows_mut().flatten().zip(&self.cells) {
            *pixel = cell.pixel()?;
        }
        Some(field)
    }

    /// From the bottom up.
    pub(crate) fn rows(&self) -> std::slice::ChunksExact<'_, Cell> {
        self.cells.chunks_exact(self.width as usize)
    }

    pub(crate) fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, Cell> {
        self.cells.chunks_exact_mut(self.width as usize)
    }

    /// 64-bit FNV-1a of the cells, bottom row first.
    pub(crate) fn digest(&self) -> u64 {
        let add = |hash: u64, cell: &Cell| (hash ^ u64::from(cell.0)).wrapping_mul(0x0100_0000_01b3);
        self.cells.iter().fold(0xcbf2_9ce4_8422_2325, add)
    }
}

impl TryFrom<&Field> for MaterialField {
    type Error = Error;

    /// Fails if a side is over 8192.
    fn try_from(field: &Field) -> Result<Self> {
        Self::from_fn(field.width(), field.height(), |x, y| field.get(x, y).into())
    }
}

impl fmt::Debug for MaterialField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MaterialField({} x {}, digest {:016x})", self.width, self.height, self.digest())
    }
}
