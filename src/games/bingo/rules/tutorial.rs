//! Five lessons of one pour each: a prepared board, and something to achieve on it.

use std::ops::Range;
use std::sync::Arc;

use super::board::{CELL, CELLS, SIDE};
use super::{Aim, Cell, GRAINS_PER_TURN, Game, Side, Stage};
use crate::sand::{Area, Field, Pixel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lesson {
    Own,
    Line,
    Ghost,
    Cascade,
    Bait,
}

/// The cup that the lesson on the ghost is to fill.
pub(crate) const HIDDEN_CUP: Cell = Cell { column: 9, row: 0 };

/// A column of cells with this much Oasis is part of a pile.
const PILE_GRAINS: u32 = 120;
/// The bot has missed if no more of its Mud than this has rolled into the columns of a pile.
const STRAY_MUD: u32 = 64;

impl Lesson {
    /// The column at which the funnel starts. No lesson can be passed without moving it from there.
    pub const FUNNEL_START: u32 = 250;
    pub const ALL: [Self; 5] = [Self::Own, Self::Line, Self::Ghost, Self::Cascade, Self::Bait];

    pub fn name(self) -> &'static str {
        ["own", "line", "ghost", "cascade", "bait"][self as usize]
    }

    /// The columns over which to pour.
    pub fn spot(self) -> Range<u32> {
        match self {
            Self::Own => 120..180,
            Self::Line | Self::Cascade => 180..200,
            Self::Ghost => 112..160,
            Self::Bait => 40..100,
        }
    }

    pub fn stage(self) -> Stage {
        let mut board = Field::filled(SIDE, SIDE, Pixel::Empty);
        // A trough with four cells of sand, and a well for the fifth.
        let mut trough = |depth: u32| {
            board.fill(Area::new(5 * CELL - 4, 0, 5 * CELL + 8, depth + 4), Pixel::Wall);
            board.fill(Area::new(9 * CELL, 0, CELL, depth + 4), Pixel::Empty);
            board.fill(Area::new(5 * CELL, 0, 4 * CELL - 2, depth + 4), Pixel::Empty);
            board.fill(Area::new(5 * CELL, 0, 4 * CELL - 2, depth), Pixel::Oasis);
        };
        match self {
            Self::Own | Self::Bait => {}
            Self::Line => trough(CELL),
            Self::Ghost => {
                // A cup, a roof over it, and a ramp that leads under the roof.
                let ramp = |left: u32, top: u32, length: u32| {
                    (0..length).map(move |step| Area::new(left + step, top - step, 1, 4))
                };
                let cup = [179, 199].map(|left| Area::new(left, 0, 2, 26));
                ramp(110, 104, 74)
                    .chain(ramp(166, 90, 50))
                    .chain(cup)
                    .for_each(|wall| board.fill(wall, Pixel::Wall));
            }
            Self::Cascade => {
                trough(2 * CELL + 9);
                // A raised floor makes everything fall by less than a cell once the lowest row has
                // gone, so the Mud that spoils the second row drops out of it.
                board.fill(Area::new(5 * CELL, 0, 5 * CELL, 7), Pixel::Wall);
                board.fill(Area::new(7 * CELL, CELL, CELL, 13), Pixel::Mud);
                board.fill(Area::new(9 * CELL, 7, CELL, 8), Pixel::Oasis);
            }
        }
        let id = format!("lesson-{}", self.name());
        Stage { name: id.clone(), id, board: Arc::new(board), ..Stage::custom(2, 16, 1000, Aim::Statistics) }
    }

    /// Whether the lesson was passed, once that is known.
    pub fn is_passed(self, game: &Game) -> Option<bool> {
        // Only in the last lesson does the bot get its turn.
        let is_over = if self == Self::Bait { game.round > 1 } else { game.turn == Side::Mud };
        (is_over || game.outcome().is_some()).then(|| match self {
            Self::Own => self.is_aimed(game) && game.board.cells_of(Side::Oasis) > 0,
            Self::Line => game.clearings >= 1,
            Self::Ghost => game.board.owner(HIDDEN_CUP) == Some(Side::Oasis),
            Self::Cascade => game.clearings >= 2,
            Self::Bait => self.is_aimed(game) && mud_on_piles(game) <= STRAY_MUD,
        })
    }

    /// Whether most of the sand was poured in the frame.
    fn is_aimed(self, game: &Game) -> bool {
        let in_frame = self.spot().filter_map(|x| game.poured_by_column.get(x as usize));
        2 * in_frame.sum::<u32>() > GRAINS_PER_TURN
    }
}

fn mud_on_piles(game: &Game) -> u32 {
    let grains = |column, side| (0..CELLS).map(|row| game.board.grains(Cell { column, row }, side)).sum();
    let mud = |column| {
        let [oasis, mud]: [u32; 2] = Side::BOTH.map(|side| grains(column, side));
        if oasis >= PILE_GRAINS { mud } else { 0 }
    };
    (0..CELLS).map(mud).sum()
}
