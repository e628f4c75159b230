//! How well the built-in opponent plays. Effort is counted in positions, so a seed gives the same game
//! on any machine that is not cut short.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    /// From 1.
    pub number: u32,
    /// In half-moves, before captures are followed to their end.
    pub(super) depth: i32,
    pub(super) positions: u64,
    /// Each move is misjudged by up to this many hundredths of a pawn.
    pub(super) whim: i32,
    /// The share of moves, in percent, that it picks by chance.
    pub(super) lapses: u32,
    /// It is sure to see any mate in this many moves.
    pub(super) mates_in: u32,
    /// For a UCI engine: its time for a move.
    pub(super) milliseconds: u64,
}

impl Level {
    pub const ALL: [Self; 5] = [
        Self { number: 1, depth: 1, positions: 2_000, whim: 150, lapses: 45, mates_in: 0, milliseconds: 50 },
        Self { number: 2, depth: 2, positions: 4_000, whim: 60, lapses: 7, mates_in: 0, milliseconds: 100 },
        Self { number: 3, depth: 3, positions: 8_000, whim: 18, lapses: 0, mates_in: 0, milliseconds: 200 },
        Self { number: 4, depth: 6, positions: 30_000, whim: 6, lapses: 0, mates_in: 2, milliseconds: 400 },
        Self {
            number: 5,
            depth: 40,
            positions: 600_000,
            whim: 3,
            lapses: 0,
            mates_in: 3,
            milliseconds: 1000,
        },
    ];
    pub const USUAL: Self = Self::ALL[1];
    /// It gives the evaluation and the hint on the player's move.
    pub const ADVISER: Self = Self::ALL[3];
    pub const HIGHEST: Self = Self::ALL[4];

    pub fn numbered(number: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.number == number)
    }
}
