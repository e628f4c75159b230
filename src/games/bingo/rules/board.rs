//! The board's geometry, and what the sand's reports say about its cells.

use std::ops::RangeInclusive;

use crate::base::wgsl::from_wgsl;
use crate::sand::{Area, Counts, Field, Pixel, Report};

/// Cells along each side.
pub(crate) const CELLS: u32 = from_wgsl!("render/board", CELLS);
/// Pixels along each side of a cell.
pub(crate) const CELL: u32 = from_wgsl!("render/board", CELL);
/// Pixels along each side of the board.
pub(crate) const SIDE: u32 = CELLS * CELL;
pub(crate) const GRAINS_TO_OWN: u32 = 200;

/// Where the pointer may be.
pub(crate) const POINTER_X: RangeInclusive<u32> = 10..=289;
pub(crate) const POINTER_Y: RangeInclusive<u32> = 200..=279;
/// The cell rows that `POINTER_Y` covers.
const POUR_ROWS: RangeInclusive<u32> = *POINTER_Y.start() / CELL..=*POINTER_Y.end() / CELL;
/// Columns at each wall that no pour reaches.
const MARGIN: u32 = *POINTER_X.start() - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Side {
    Oasis,
    Mud,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Oasis, Self::Mud];

    pub fn pixel(self) -> Pixel {
        if self == Self::Oasis { Pixel::Oasis } else { Pixel::Mud }
    }

    pub fn other(self) -> Self {
        if self == Self::Oasis { Self::Mud } else { Self::Oasis }
    }
}

/// One cell of the board. `row` counts from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Cell {
    pub column: u32,
    pub row: u32,
}

impl Cell {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CELLS * CELLS).map(|index| Self { column: index % CELLS, row: index / CELLS })
    }

    pub fn area(self) -> Area {
        Area::new(self.column * CELL, self.row * CELL, CELL, CELL)
    }

    /// The cell at this offset, or `None` if that is off the board.
    pub fn moved(self, columns: i32, rows: i32) -> Option<Self> {
        let along = |start: u32, by| start.checked_add_signed(by).filter(|&end| end < CELLS);
        Some(Self { column: along(self.column, columns)?, row: along(self.row, rows)? })
    }
}

/// The grain counts of a board at one moment.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// Pixel counts, in the order of [`Board::regions`].
    counts: Vec<Counts>,
}

impl Board {
    /// What the engine must count: the cells, then the margins of the pouring rows.
    pub fn regions() -> Vec<Area> {
        let margins = POUR_ROWS
            .flat_map(|row| [0, SIDE - MARGIN].map(|left| Area::new(left, row * CELL, MARGIN, CELL)));
        Cell::all().map(Cell::area).chain(margins).collect()
    }

    /// A board on which nothing has been counted yet.
    pub fn blank() -> Self {
        Self { counts: vec![Counts::default(); Self::regions().len()] }
    }

    /// Counts the grains of each cell with no engine. Empty pixels and the margins are not counted.
    pub(super) fn of_grains(field: &Field) -> Self {
        let mut board = Self::blank();
        for (y, row) in field.rows().enumerate() {
            let cells = &mut board.counts[y / CELL as usize * CELLS as usize..];
            for (counts, pixels) in cells.iter_mut().zip(row.chunks(CELL as usize)) {
                let count = |side: Side| pixels.iter().filter(|&&pixel| pixel == side.pixel()).count() as u32;
                counts.oasis += count(Side::Oasis);
                counts.mud += count(Side::Mud);
            }
        }
        board
    }

    pub fn from_report(report: &Report) -> Self {
        Self::from_counts(&report.regions)
    }

    pub(super) fn from_counts(counts: &[Counts]) -> Self {
        Self { counts: counts.to_vec() }
    }

    pub fn counts(&self, cell: Cell) -> Counts {
        self.counts[(cell.row * CELLS + cell.column) as usize]
    }

    pub fn grains(&self, cell: Cell, side: Side) -> u32 {
        if side == Side::Oasis { self.counts(cell).oasis } else { self.counts(cell).mud }
    }

    /// Counts a grain that has come to rest on an empty pixel. The margins are not kept up.
    pub(super) fn add_grain(&mut self, x: u32, y: u32, side: Side) {
        let counts = &mut self.counts[(y / CELL * CELLS + x / CELL) as usize];
        counts.empty -= 1;
        *(if side == Side::Oasis { &mut counts.oasis } else { &mut counts.mud }) += 1;
    }

    /// How many cells `side` owns.
    pub fn cells_of(&self, side: Side) -> usize {
        Cell::all().filter(|&cell| self.owner(cell) == Some(side)).count()
    }

    pub fn owner(&self, cell: Cell) -> Option<Side> {
        let Counts { oasis, mud, .. } = self.counts(cell);
        if oasis >= GRAINS_TO_OWN { Some(Side::Oasis) } else { (mud >= GRAINS_TO_OWN).then_some(Side::Mud) }
    }

    /// Empty pixels in the pouring rows.
    pub fn room(&self) -> u32 {
        Cell::all().filter(|cell| POUR_ROWS.contains(&cell.row)).map(|cell| self.counts(cell).empty).sum()
    }

    /// Empty pixels that a pour can reach.
    pub fn room_in_reach(&self) -> u32 {
        let margins = &self.counts[(CELLS * CELLS) as usize..];
        self.room() - margins.iter().map(|counts| counts.empty).sum::<u32>()
    }

    /// One string of `O`, `M` and `.` for each row, top row first.
    pub fn owners_as_text(&self) -> Vec<String> {
        let letter = |cell| match self.owner(cell) {
            Some(Side::Oasis) => 'O',
            Some(Side::Mud) => 'M',
            None => '.',
        };
        (0..CELLS).rev().map(|row| (0..CELLS).map(|column| letter(Cell { column, row })).collect()).collect()
    }
}
