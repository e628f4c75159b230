//! The form in which every edit reaches a kernel. Twin of shaders/shared/runs.wgsl.

use crate::base::wgsl::from_wgsl;

/// So many fit in the smallest uniform buffer that a device may offer.
pub(super) const MAX_RUNS: usize = from_wgsl!("shared/runs", MAX_EDIT_RUNS);

/// A set of kinds of pixel, by their codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KindSet(pub [u32; 8]);

impl KindSet {
    pub const ALL: Self = Self([u32::MAX; 8]);

    pub fn of(codes: impl IntoIterator<Item = u8>) -> Self {
        let mut words = [0; 8];
        for code in codes {
            words[usize::from(code / 32)] |= 1 << (code % 32);
        }
        Self(words)
    }

    pub fn contains(self, code: u8) -> bool {
        self.0[usize::from(code / 32)] >> (code % 32) & 1 == 1
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }

    pub fn complement(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// The pixels of row `y` with `left <= x < right`, and what they get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Run<Cell> {
    pub y: u32,
    pub left: u32,
    pub right: u32,
    pub cell: Cell,
}

impl<Cell> Run<Cell> {
    pub fn holding<Other>(&self, cell: Other) -> Run<Other> {
        Run { y: self.y, left: self.left, right: self.right, cell }
    }
}

/// Part of an edit.
pub(crate) struct Runs<'a, Cell> {
    /// From 1 to [`MAX_RUNS`], sorted by row and then by column. They lie in the field, none is empty, and
    /// none overlaps another.
    pub runs: &'a [Run<Cell>],
    /// Pixels of other kinds stay as they are.
    pub replaces: KindSet,
    /// Photos become sand of their own colour, and the runs' cells mean nothing.
    pub releases: bool,
}

impl<Cell: Copy> Runs<'_, Cell> {
    /// Each pixel's `x`, `y` and new cell.
    pub fn pixels(&self) -> impl Iterator<Item = (u32, u32, Cell)> {
        self.runs.iter().flat_map(|run| (run.left..run.right).map(|x| (x, run.y, run.cell)))
    }
}
