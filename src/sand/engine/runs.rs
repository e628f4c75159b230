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

/// What an edit does to the pixels that it covers. The sand rule knows only `Paint`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Paint,
    /// Photos become sand of their own colour, and the runs' cells mean nothing.
    Release,
    /// As `Paint`, but a powder, a liquid or a gas goes only into empty pixels.
    Brush,
    /// The rest are forces, for which the runs' cells mean nothing either. This one has degrees Celsius.
    Heat(i16),
    /// These two have a speed.
    Blow([i8; 2]),
    Throw([i8; 2]),
    /// Toward a pixel.
    Pull([i16; 2]),
}

impl Effect {
    /// As shaders and recordings have it.
    pub fn tag(self) -> u32 {
        match self {
            Self::Paint => 0,
            Self::Release => from_wgsl!("shared/runs", RELEASE),
            Self::Brush => from_wgsl!("shared/runs", BRUSH),
            Self::Heat(_) => from_wgsl!("shared/runs", HEATING),
            Self::Blow(_) => from_wgsl!("shared/runs", BLOWING),
            Self::Throw(_) => from_wgsl!("shared/runs", THROWING),
            Self::Pull(_) => from_wgsl!("shared/runs", PULLING),
        }
    }

    /// Two signed words, if it is a force.
    pub fn amount(self) -> Option<[u32; 2]> {
        match self {
            Self::Paint | Self::Release | Self::Brush => None,
            Self::Heat(degrees) => Some([degrees as u32, 0]),
            Self::Blow(speed) | Self::Throw(speed) => Some(speed.map(|along| along as u32)),
            Self::Pull(toward) => Some(toward.map(|along| along as u32)),
        }
    }

    /// The effect with this tag, with as much of `amount` as it can hold.
    pub fn tagged(tag: u32, amount: [u32; 2]) -> Option<Self> {
        let (bytes, halves) = (amount.map(|word| word as i8), amount.map(|word| word as i16));
        let forces = [Self::Heat(halves[0]), Self::Blow(bytes), Self::Throw(bytes), Self::Pull(halves)];
        [Self::Paint, Self::Release, Self::Brush].into_iter().chain(forces).find(|effect| effect.tag() == tag)
    }
}

/// Part of an edit.
pub(crate) struct Runs<'a, Cell> {
    /// From 1 to [`MAX_RUNS`], sorted by row and then by column. They lie in the field, none is empty, and
    /// none overlaps another.
    pub runs: &'a [Run<Cell>],
    /// Pixels of other kinds stay as they are.
    pub replaces: KindSet,
    pub effect: Effect,
}

impl<Cell: Copy> Runs<'_, Cell> {
    /// Each pixel's `x`, `y` and new cell.
    pub fn pixels(&self) -> impl Iterator<Item = (u32, u32, Cell)> {
        self.runs.iter().flat_map(|run| (run.left..run.right).map(|x| (x, run.y, run.cell)))
    }
}
