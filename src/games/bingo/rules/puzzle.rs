//! What makes a stage a puzzle: a goal, a limit of sand, and stars for using less.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::{Board, CELLS, Cell, Side};
use super::estimate::{Estimate, cpu_sand};
use super::moves::Spot;
use super::score;
use crate::base::random::Rng;
use crate::sand::Field;

pub(crate) const POURS: RangeInclusive<u32> = 1..=9;
/// The grains that one pour of a puzzle may have.
pub(crate) const GRAINS: RangeInclusive<u32> = 50..=2400;
pub(crate) const DEPTHS: RangeInclusive<u32> = 2..=9;
/// A cascade depends on chance, so that of a starting board is tried this many times.
const START_CASCADES: u32 = 8;
pub(super) const MAX_SPOTS: usize = 24;

/// What three stars allow for letting go late: 0.4 s of a puzzle's pour at each place, up to three times.
pub(super) fn late_grains(solution: &[Spot]) -> u32 {
    72 * solution.len().min(3) as u32
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Goal {
    /// A net score of at least this.
    Points(u32),
    /// This many scorings in a row.
    Cascade(u32),
    /// Each of these cells owned by its side, all at once.
    Cells(Vec<(Cell, Side)>),
    /// No cell owned by Mud.
    NoMud,
}

impl Goal {
    /// Judges a settled board. Points and Mud count only once a cascade is over, as its lines may undo them.
    pub(super) fn is_met(&self, board: &Board, has_lines: bool, net_score: i64, cascade: u32) -> bool {
        match self {
            Self::Points(points) => !has_lines && net_score >= i64::from(*points),
            Self::Cascade(depth) => cascade >= *depth,
            Self::Cells(marks) => self.marks_won(board) == marks.len(),
            Self::NoMud => !has_lines && board.cells_of(Side::Mud) == 0,
        }
    }

    /// Whether a puzzle that starts on `field` could be solved without aiming a grain: as it stands, or
    /// by the lines that it has already and all that follows from them.
    pub fn is_met_from_the_start(&self, field: &Field) -> bool {
        let board = Board::of_grains(field);
        if score::lines(&board).is_empty() {
            return self.is_met(&board, false, 0, 0);
        }
        let start = Estimate::new(Arc::new(field.clone()), board);
        let mut sand = cpu_sand();
        let mut is_met = false;
        for seed in 0..START_CASCADES {
            let cascade = start.clone().cascade(&mut sand, &mut Rng::new(seed), |board, lines, scored| {
                is_met |= self.is_met(board, !lines.is_empty(), scored.net, scored.depth);
            });
            // The CPU engine refuses only too many regions, and a board has a fixed few.
            assert!(cascade.is_ok());
        }
        is_met
    }

    pub fn marks(&self) -> &[(Cell, Side)] {
        if let Self::Cells(marks) = self { marks } else { &[] }
    }

    pub fn marks_won(&self, board: &Board) -> usize {
        self.marks().iter().filter(|&&(cell, side)| board.owner(cell) == Some(side)).count()
    }

    /// The value of `goal` in a stage file.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Points(_) => "points",
            Self::Cascade(_) => "cascade",
            Self::Cells(_) => "cells",
            Self::NoMud => "no-mud",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Puzzle {
    pub goal: Goal,
    pub pours: u32,
    /// The grains of each pour.
    pub grains: u32,
    /// Whether the stage's bot answers each pour.
    pub has_bot: bool,
    /// The most grains that may be used for two stars, and for three.
    pub stars: [u32; 2],
    /// One way to solve it, or nothing if none is known.
    pub solution: Vec<Spot>,
}

impl Puzzle {
    pub fn all_grains(&self) -> u32 {
        self.pours * self.grains
    }

    /// The solution as it is shown.
    pub fn hint(&self) -> Vec<Spot> {
        Spot::in_tens(&self.solution, self.grains)
    }

    /// The hint with only the grains that remain at each place, once `poured` have gone in its order.
    pub fn hint_after(&self, mut poured: u32) -> Vec<Spot> {
        let count_down = |spot: Spot| {
            let gone = poured.min(spot.grains);
            poured -= gone;
            Spot { grains: spot.grains - gone, ..spot }
        };
        self.hint().into_iter().map(count_down).collect()
    }

    /// The stars for solving it with `grains`. With help there are two at most.
    pub fn stars_for(&self, grains: u32, is_assisted: bool) -> u32 {
        let stars = 1 + self.stars.iter().filter(|&&most| grains <= most).count() as u32;
        if is_assisted { stars.min(2) } else { stars }
    }

    /// Stores a solution that uses `grains`, and sets the stars so that a hand can match it.
    pub fn adopt(&mut self, solution: Vec<Spot>, grains: u32) {
        let three = (grains + late_grains(&solution)).next_multiple_of(10).min(self.all_grains());
        self.stars = [three.midpoint(self.all_grains()) / 10 * 10, three].map(|most| most.max(three));
        self.solution = solution;
    }

    pub(super) fn has_valid_stars(&self) -> bool {
        let [two, three] = self.stars;
        (1..=two).contains(&three) && two <= self.all_grains()
    }

    /// Whether it is within the limits that a stage file has.
    pub(super) fn is_valid(&self) -> bool {
        POURS.contains(&self.pours)
            && GRAINS.contains(&self.grains)
            && self.has_valid_stars()
            && self.goal.marks().iter().all(|(cell, _)| cell.column.max(cell.row) < CELLS)
            && self.solution.len() <= MAX_SPOTS
            && self.solution.iter().all(|spot| spot.is_valid())
    }
}
