//! The drawings that `match` tries, which need no person.

use super::drawing::{Drawing, Mark};
use super::grid::{self, CELL};
use super::puzzle::Puzzle;
use crate::base::random::Rng;
use crate::games::bingo::rules::Cell as GridCell;
use crate::sand::materials::{Cell, Facing};

const SLIPS: [[i32; 2]; 8] = [[2, 0], [-2, 0], [0, 2], [0, -2], [2, 2], [-2, -2], [2, -2], [-2, 2]];
const MAX_RANDOM_MARKS: u32 = 4;
/// Along each axis, in pixels.
const MAX_RANDOM_LENGTH: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Player {
    /// In a puzzle: its stored solution
    Solution,
    /// In a puzzle: that solution, with a hand that is a little off in a way that the seed picks
    Shaky,
    /// In a puzzle: nothing at all
    Idle,
    /// In a build puzzle: random strokes within the budget
    Random,
}

impl Player {
    pub fn draw(self, puzzle: &Puzzle, seed: u32) -> Drawing {
        match self {
            Self::Solution => puzzle.solution.clone(),
            Self::Shaky => {
                let slip = SLIPS[seed as usize % SLIPS.len()];
                within_budget(puzzle, puzzle.solution.marks.iter().map(|mark| mark.moved(slip)))
            }
            Self::Idle => Drawing::default(),
            Self::Random => within_budget(puzzle, random_marks(puzzle, &mut Rng::new(seed))),
        }
    }
}

/// Each mark stops where its material runs out, as the pen does.
fn within_budget(puzzle: &Puzzle, marks: impl IntoIterator<Item = Mark>) -> Drawing {
    let mut drawing = Drawing::default();
    for mark in marks {
        drawing.marks.push(mark);
        if !puzzle.trim_last_mark(&mut drawing) {
            drawing.marks.pop();
        }
    }
    drawing
}

/// A few straight marks of each material, which start in open cells.
fn random_marks(puzzle: &Puzzle, rng: &mut Rng) -> Vec<Mark> {
    let open: Vec<_> =
        GridCell::all().filter(|&cell| !puzzle.closed.contains(cell)).map(grid::area).collect();
    let mut marks = Vec::new();
    for supply in puzzle.budget.iter().filter(|_| !open.is_empty()) {
        for _ in 0..=rng.roll(MAX_RANDOM_MARKS) {
            let area = open[rng.roll(open.len() as u32) as usize];
            let from = [area.left, area.bottom].map(|edge| (edge + rng.roll(CELL)) as i32);
            let to = from
                .map(|along| along + rng.roll(2 * MAX_RANDOM_LENGTH + 1) as i32 - MAX_RANDOM_LENGTH as i32);
            let facing = [Facing::Right, Facing::Up, Facing::Left, Facing::Down][rng.roll(4) as usize];
            marks.push(Mark {
                cell: Cell::new(supply.material).pointing(facing),
                points: vec![from, Mark::clamped(to)],
            });
        }
    }
    marks
}
