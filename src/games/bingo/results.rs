//! The player's best results, in the terms of each mode.

use super::rules::{Game, Mode, Outcome, Stage, campaign};
use crate::app::user_data::{Best, Progress};

const TUTORIAL: &str = "tutorial";

/// Each figure is the best of its kind, so they may come from different games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figures {
    Duel { score: i64, rounds: u32 },
    SevenDays { points: i64 },
    Puzzle { stars: u32, grains: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BestResult {
    pub figures: Figures,
    pub is_assisted: bool,
}

impl BestResult {
    pub fn on(stage: &Stage, progress: &Progress) -> Option<Self> {
        let (Best { score, cost }, is_assisted) = progress.best(&stage.id)?;
        let figures = match stage.mode {
            Mode::Puzzle => Figures::Puzzle { stars: score.clamp(1, 3) as u32, grains: cost },
            Mode::SevenDays => Figures::SevenDays { points: score },
            Mode::Duel | Mode::Versus => Figures::Duel { score, rounds: cost },
        };
        Some(Self { figures, is_assisted })
    }

    pub fn stars(self, stage: &Stage) -> u32 {
        match self.figures {
            Figures::Puzzle { stars, .. } => stars,
            Figures::Duel { rounds, .. } => campaign::stars(stage, rounds, self.is_assisted),
            Figures::SevenDays { .. } => 0,
        }
    }
}

/// Enters the result of `game`, if it has one that counts. Returns whether it had.
pub(super) fn record(game: &Game, progress: &mut Progress) -> bool {
    let (score, cost) = match (game.stage.mode, game.outcome(), game.puzzle_stars()) {
        _ if game.stage.id.is_empty() => return false,
        (_, _, Some(stars)) => (stars.into(), game.grains_used),
        (Mode::SevenDays, Some(_), _) => (game.oasis_points.into(), game.round),
        (Mode::Duel, Some(Outcome::Victory), _) => (game.net_score(), game.round),
        _ => return false,
    };
    progress.record(&game.stage.id, Best { score, cost }, game.assisted);
    true
}

pub(super) fn record_tutorial(progress: &mut Progress) {
    progress.record(TUTORIAL, Best { score: 0, cost: 0 }, false);
}

pub(super) fn has_done_tutorial(progress: &Progress) -> bool {
    progress.best(TUTORIAL).is_some()
}
