//! The built-in opponent's strength. Effort is counted in nodes, not time, so a seed gives the same game on
//! any machine that finishes within the time limit.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    /// The level's number, from 1.
    pub number: u32,
    /// The search depth in plies, before quiescence.
    pub(super) depth: i32,
    pub(super) nodes: u64,
    /// Each root move's score gets a random error of up to this many centipawns.
    pub(super) noise: i32,
    /// The percentage of moves that are picked at random.
    pub(super) blunder_percent: u32,
    /// Any mate in this many moves is always found.
    pub(super) mates_in: u32,
    /// A UCI engine's time for a move.
    pub(super) engine_millis: u64,
}

impl Level {
    pub const ALL: [Self; 5] = [
        Self {
            number: 1,
            depth: 1,
            nodes: 2_000,
            noise: 150,
            blunder_percent: 45,
            mates_in: 0,
            engine_millis: 50,
        },
        Self {
            number: 2,
            depth: 2,
            nodes: 4_000,
            noise: 60,
            blunder_percent: 7,
            mates_in: 0,
            engine_millis: 100,
        },
        Self {
            number: 3,
            depth: 3,
            nodes: 8_000,
            noise: 18,
            blunder_percent: 0,
            mates_in: 0,
            engine_millis: 200,
        },
        Self {
            number: 4,
            depth: 6,
            nodes: 30_000,
            noise: 6,
            blunder_percent: 0,
            mates_in: 2,
            engine_millis: 400,
        },
        Self {
            number: 5,
            depth: 40,
            nodes: 600_000,
            noise: 3,
            blunder_percent: 0,
            mates_in: 3,
            engine_millis: 1000,
        },
    ];
    pub const DEFAULT: Self = Self::ALL[1];
    /// The level that gives the hint, and the evaluation on the player's move.
    pub const HINT: Self = Self::ALL[3];
    pub const HIGHEST: Self = Self::ALL[4];

    pub fn numbered(number: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.number == number)
    }
}
