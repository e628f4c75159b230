//! The ghost: where the rest of a pour would come to rest, and what that would do.
//!
//! It never sees the game's seed. It estimates the pour several times with random numbers of its
//! own, and calls a cell sure only if every one of them wins it with grains to spare.

use super::board::{Board, Cell, GRAINS_TO_OWN, Side};
use super::bot::PourStats;
use super::estimate::{self, Estimate};
use super::moves::Hold;
use super::position::Position;
use super::score::{self, Line};
use crate::base::error::Result;
use crate::base::random::Rng;
use crate::sand::Area;

const SAMPLES: usize = 6;
/// How far an estimate may be off, in grains of one cell, for a pour and for the bot's denser blocks.
const POUR_MARGIN: u32 = 8;
const DROP_MARGIN: u32 = 14;

/// A cell that would get an owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub cell: Cell,
    pub side: Side,
    pub is_sure: bool,
    /// Whether the grains that have entered are enough, so that the player can let go.
    pub is_made: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ghost {
    /// Where the grains will lie that have entered already, and where the rest would.
    pub poured: Vec<Area>,
    pub rest: Vec<Area>,
    pub claims: Vec<Claim>,
    /// The lines that the pour would make, each with whether all its cells are sure.
    pub lines: Vec<(Line, bool)>,
    /// The bot's answer, and where it would come to rest if no line is cleared first.
    pub blocks: Vec<Area>,
    pub mud: Vec<Area>,
}

/// `holds` is the pour since `position`, with ticks counted from there. The rest enters at `pointer`.
pub(crate) fn forecast(position: &Position, holds: &[Hold], pointer: [u32; 2]) -> Result<Ghost> {
    let start = position.estimate();
    let side = position.side;
    let mut rng = Rng::new(0);
    let mut ghost = Ghost::default();
    let mut sand = estimate::cpu_sand();
    // Each sample's board after the pour so far, after all of it, and after the bot's answer.
    let mut boards: [Vec<Board>; 3] = Default::default();
    for sample in 0..SAMPLES {
        let mut estimate = start.clone();
        let left = position.grains - pour_holds(&mut estimate, position, holds, &mut rng);
        let poured = estimate.added.len();
        boards[0].push(estimate.board.clone());
        estimate.pour(side, pointer, left, left, &mut rng);
        boards[1].push(estimate.board.clone());
        if position.is_answered {
            ghost.blocks = position.bot.block_areas(PourStats::of(&estimate.poured_by_column));
            if score::lines(&estimate.board).is_empty() {
                let (board, landed) = estimate.try_drop(&ghost.blocks, &mut sand, &mut rng)?;
                boards[2].push(board);
                if sample == 0 {
                    ghost.mud = estimate::runs(&landed);
                }
            }
        }
        if sample == 0 {
            let (so_far, rest) = estimate.added.split_at(poured);
            ghost.poured = estimate::runs(so_far);
            ghost.rest = estimate::runs(rest);
        }
    }

    let [so_far, after_pour, after_answer] = &boards;
    for cell in Cell::all().filter(|&cell| start.board.owner(cell).is_none()) {
        // `Some(true)` if every board gives the cell to `side` by `margin`, `Some(false)` if any comes near.
        let judge = |boards: &[Board], side, margin| {
            let before = start.board.grains(cell, side);
            let counts = || boards.iter().map(|board| board.grains(cell, side));
            counts()
                .any(|count| count > before && count + margin / 2 >= GRAINS_TO_OWN)
                .then(|| boards.len() == SAMPLES && counts().all(|count| count >= GRAINS_TO_OWN + margin))
        };
        let is_made = judge(so_far, side, POUR_MARGIN) == Some(true);
        let poured =
            judge(after_pour, side, POUR_MARGIN).map(|is_sure| Claim { cell, side, is_sure, is_made });
        let dropped = || {
            judge(after_answer, Side::Mud, DROP_MARGIN).map(|is_sure| Claim {
                cell,
                side: Side::Mud,
                is_sure,
                is_made: false,
            })
        };
        ghost.claims.extend(poured.or_else(dropped));
    }
    let is_doubtful = |cell: &Cell| ghost.claims.iter().any(|claim| claim.cell == *cell && !claim.is_sure);
    let lines = after_pour.iter().map(score::lines).max_by_key(|lines| score::points(lines, side));
    let judged = |line: Line| {
        let is_sure = !line.cells.iter().any(is_doubtful);
        (line, is_sure)
    };
    ghost.lines = lines.into_iter().flatten().map(judged).collect();
    Ok(ghost)
}

/// Repeats a recorded pour on `estimate`. Returns the grains that entered.
pub(super) fn pour_holds(estimate: &mut Estimate, position: &Position, holds: &[Hold], rng: &mut Rng) -> u32 {
    let mut tick = 0;
    let mut poured = 0;
    for hold in holds {
        let ticks = hold.until - std::mem::replace(&mut tick, hold.until);
        poured +=
            hold.at.map_or(0, |at| estimate.pour(position.side, at, ticks, position.grains - poured, rng));
    }
    poured
}
