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
}

/// The stars that a stage of the campaign has earned.
pub(super) fn duel_stars(id: &str, progress: &Progress) -> u32 {
    let from_rounds = |(best, is_assisted): (Best, bool)| {
        campaign::stars(campaign::released_par(id), best.cost, is_assisted)
    };
    progress.stars(id).or(progress.best(id).map(from_rounds)).unwrap_or(0)
}

/// The stars that a puzzle of either kind has earned.
pub(super) fn puzzle_stars(id: &str, progress: &Progress) -> u32 {
    progress.best(id).map_or(0, |(best, _)| best.score.clamp(1, 3) as u32)
}

/// The stars of a game that has been won, if its stage gives any.
pub(super) fn stars_won(game: &Game) -> Option<u32> {
    let par = campaign::par(&game.stage).filter(|_| game.outcome() == Some(Outcome::Victory));
    game.puzzle_stars().or(par.map(|par| campaign::stars(par, game.round, game.assisted)))
}

/// How many stages of the trail lie up to the farthest one that is cleared.
pub(super) fn trail_reached(progress: &Progress) -> usize {
    campaign::TRAIL.iter().rposition(|id| progress.best(id).is_some()).map_or(0, |last| last + 1)
}

pub(super) fn count_cleared<'a>(ids: impl IntoIterator<Item = &'a str>, progress: &Progress) -> usize {
    ids.into_iter().filter(|id| progress.best(id).is_some()).count()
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
    if let Some(stars) = stars_won(game).filter(|_| game.stage.mode == Mode::Duel) {
        progress.record_stars(&game.stage.id, stars.max(duel_stars(&game.stage.id, progress)));
    }
    progress.record(&game.stage.id, Best { score, cost }, game.assisted);
    true
}

pub(super) fn record_tutorial(progress: &mut Progress) {
    progress.record(TUTORIAL, Best { score: 0, cost: 0 }, false);
}

pub(super) fn has_done_tutorial(progress: &Progress) -> bool {
    progress.best(TUTORIAL).is_some()
}
