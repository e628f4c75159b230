//! The review of a finished game: its score by round, the round that decided it, and better pours.

use std::sync::Arc;

use super::board::{Board, Side};
use super::estimate::{self, cpu_sand};
use super::game::{Game, Outcome, Phase};
use super::moves::{Hold, Move, Spot};
use super::planner::{self, Care};
use super::player::{Playback, Players};
use super::position::Position;
use super::replay::Replay;
use super::score::Line;
use super::{evaluation, ghost};
use crate::base::error::Result;
use crate::sand::{Area, CpuSand, Engine, Field};

/// Of a longer game, only this many last rounds are reviewed.
const MAX_ROUNDS: u32 = 100;
/// A pour is called better only if it gains at least this many points.
const CLEAR_GAIN: i64 = 10;

pub(crate) struct Review {
    /// Not empty, if the player poured at all.
    pub rounds: Vec<Round>,
    /// An index into `rounds`: the greatest gain of a won game, or the costliest miss of another.
    pub decisive: usize,
    /// The scoring that reached the target, if the game was won so.
    pub win: Option<Win>,
}

pub(crate) struct Win {
    /// The sand just before the lines burst.
    pub field: Field,
    pub lines: Vec<Line>,
}

pub(crate) struct Round {
    pub number: u32,
    /// The game's turn in which the player poured.
    pub turn: usize,
    /// The sand and its counts as that turn began.
    pub field: Arc<Field>,
    pub board: Board,
    /// The net score before the pour, and once the bot had answered.
    pub score_before: i64,
    pub score_after: i64,
    /// About where the player's sand came to rest.
    pub played: Vec<Area>,
    pub better: Option<BetterPour>,
}

pub(crate) struct BetterPour {
    /// They ask for no more than the turn's grains.
    pub spots: Vec<Spot>,
    pub pile: Vec<Area>,
    /// The points by which it beats the pour that was made, counting those that open lines promise.
    pub gain: i64,
}

/// Plays `replay` again, and searches each of the player's turns. It stops early if `keep_going` says no.
pub(crate) fn review(replay: &Replay, keep_going: &dyn Fn() -> bool) -> Result<Review> {
    let mut sand = cpu_sand();
    let mut scratch = cpu_sand();
    let mut game = replay.start(&mut sand)?;
    let mut rounds = Vec::<Round>::new();
    let mut win = play_to_next_pour(replay, &mut game, &mut sand)?;
    while let (Phase::Aiming, Some(Move::Pour(holds))) = (game.phase, replay.moves.get(game.moves.len())) {
        let position = Position::of(&game, &mut sand)?;
        let before = game.clone();
        win = play_to_next_pour(replay, &mut game, &mut sand)?;
        if game.moves.len() == before.moves.len() || !keep_going() {
            break;
        }
        if before.round + MAX_ROUNDS > replay.summary.round {
            rounds.push(judge(position, holds, &before, &game, &mut scratch)?);
        }
    }
    let is_victory = replay.summary.outcome == Some(Outcome::Victory);
    let weight = |round: &Round| match is_victory {
        true => round.score_after - round.score_before,
        false => round.better.as_ref().map_or(0, |better| better.gain),
    };
    let decisive = (0..rounds.len()).max_by_key(|&index| weight(&rounds[index])).unwrap_or(0);
    // The round that a win is owed to is not faulted.
    if let Some(round) = rounds.get_mut(decisive).filter(|_| is_victory) {
        round.better = None;
    }
    let is_won = game.phase == Phase::Over { outcome: Outcome::Victory, board_full: false };
    Ok(Review { rounds, decisive, win: win.filter(|_| is_won) })
}

/// Returns the last scoring on the way that took the player up to the target.
fn play_to_next_pour(replay: &Replay, game: &mut Game, sand: &mut CpuSand) -> Result<Option<Win>> {
    let turn = game.turns;
    let target = i64::from(game.stage.bot.target);
    let mut win = None;
    loop {
        let score = game.net_score();
        let mut stops =
            |game: &Game| game.net_score() != score || (game.phase == Phase::Aiming && game.turns > turn);
        Playback(&replay.moves).play(game, sand, &mut stops)?;
        if game.net_score() == score {
            return Ok(win);
        }
        if score < target && game.net_score() >= target {
            let lines = game.lines.iter().filter(|line| line.owner == Side::Oasis).cloned().collect();
            win = Some(Win { field: sand.read_field()?, lines });
        }
    }
}

/// Judges the pour `holds`, which took the game from `before` to `after`.
fn judge(
    position: Position,
    holds: &[Hold],
    before: &Game,
    after: &Game,
    sand: &mut CpuSand,
) -> Result<Round> {
    let rng = &mut position.rng();
    let mut played = position.estimate();
    ghost::pour_holds(&mut played, &position, holds, rng);
    let played_pile = estimate::runs(&played.added);
    let real_value =
        after.net_score() - before.net_score() + evaluation::promise(&after.board).round() as i64;
    let mut better = None;
    // Nothing is better than winning.
    if after.outcome() != Some(Outcome::Victory) {
        let (spots, best) = planner::plan_turn(&position, Care::THOROUGH, sand, rng)?;
        let pile = estimate::runs(&best.added);
        // An estimate can miss a line that the pour really made.
        let played_value = planner::value(played, &position, sand, rng)?.max(real_value);
        let gain = planner::value(best, &position, sand, rng)? - played_value;
        better =
            (gain >= CLEAR_GAIN).then(|| BetterPour { spots: as_shown(spots, position.grains), pile, gain });
    }
    Ok(Round {
        number: before.round,
        turn: before.turns,
        score_before: before.net_score(),
        score_after: after.net_score(),
        field: position.field,
        board: position.board,
        played: played_pile,
        better,
    })
}

/// A turn's plan as a person can follow it with a funnel of `grains`.
fn as_shown(mut spots: Vec<Spot>, grains: u32) -> Vec<Spot> {
    // Parts that went to about the same place are one spot to a person.
    spots.dedup_by(|next, kept| {
        let is_same = next.x.abs_diff(kept.x) <= 3;
        kept.grains += if is_same { next.grains } else { 0 };
        is_same
    });
    // The planner hands the grains that a blocked spot could not place on to the next.
    let mut left = grains;
    spots.retain_mut(|spot| {
        spot.grains = spot.grains.min(left);
        left -= spot.grains;
        spot.grains > 0
    });
    Spot::in_tens(&spots, grains)
}
