//! What two people agree on before a game of Versus, and the tally of their games.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::Side;
use super::campaign;
use super::game::Outcome;
use super::stage::{Stage, VersusTerms};
use crate::base::error::Result;
use crate::sand::{Field, Pixel};

/// The targets that the menu offers.
pub(crate) const TARGETS: [Option<u32>; 4] = [None, Some(200), Some(300), Some(500)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum VersusBoard {
    Open,
    Pillars,
    Hourglass,
    Bridge,
    Pegboard,
    Pyramid,
    Canyon,
    Organ,
}

impl VersusBoard {
    pub const ALL: [Self; 8] = [
        Self::Open,
        Self::Pillars,
        Self::Hourglass,
        Self::Bridge,
        Self::Pegboard,
        Self::Pyramid,
        Self::Canyon,
        Self::Organ,
    ];

    /// The id of the campaign stage whose walls it has.
    pub fn stage_id(self) -> Option<&'static str> {
        match self {
            Self::Open => None,
            Self::Pillars => Some("pillars"),
            Self::Hourglass => Some("hourglass"),
            Self::Bridge => Some("bridge"),
            Self::Pegboard => Some("pegboard"),
            Self::Pyramid => Some("pyramid"),
            Self::Canyon => Some("canyon"),
            Self::Organ => Some("organ"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct VersusOptions {
    pub board: VersusBoard,
    /// The lead that wins. With none, the first line does.
    pub target: Option<u32>,
    pub first: Side,
}

impl Default for VersusOptions {
    fn default() -> Self {
        Self { board: VersusBoard::Open, target: None, first: Side::Oasis }
    }
}

impl VersusOptions {
    pub fn terms(self) -> VersusTerms {
        VersusTerms { first: self.first, target: self.target }
    }

    pub fn stage(self) -> Result<Stage> {
        let mut stage = Stage { versus: self.terms(), ..Stage::versus() };
        if let Some(id) = self.board.stage_id() {
            stage.board = Arc::new(walls_of(&campaign::named(id)?.board));
        }
        Ok(stage)
    }
}

/// Sand that a stage starts with would favour one side.
fn walls_of(board: &Field) -> Field {
    let mut walls = board.clone();
    for pixel in walls.rows_mut().flatten().filter(|pixel| **pixel != Pixel::Wall) {
        *pixel = Pixel::Empty;
    }
    walls
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// Indexed by [`Side`].
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Tally {
    pub fn count(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Victory => self.wins[Side::Oasis as usize] += 1,
            Outcome::Defeat => self.wins[Side::Mud as usize] += 1,
            Outcome::Draw => self.draws += 1,
        }
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// The games of one sitting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Series {
    /// Those of the coming game.
    pub options: VersusOptions,
    /// Whether the first move changes sides after each game.
    pub takes_turns: bool,
    pub tally: Tally,
}

impl Series {
    /// A series that begins with a game on `stage`, such as a saved one.
    pub fn starting_with(stage: &Stage) -> Self {
        let VersusTerms { first, target } = stage.versus;
        let on = |board| VersusOptions { board, target, first };
        let is_it = |options: &VersusOptions| options.stage().is_ok_and(|other| other.board == stage.board);
        let options = VersusBoard::ALL.into_iter().map(on).find(is_it).unwrap_or(on(VersusBoard::Open));
        Self { options, ..Self::default() }
    }

    /// Enters a game's outcome, and sets up the next game.
    pub fn finish_game(&mut self, outcome: Outcome) {
        self.tally.count(outcome);
        if self.takes_turns {
            self.options.first = self.options.first.other();
        }
    }
}
