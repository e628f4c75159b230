//! The review of a finished game: its score by round, the round that decided it, and better pours.

use super::estimate::{self, cpu_sand};
use super::game::{Game, Outcome, Phase};
use super::moves::{Move, Spot};
use super::planner::{self, Care};
use super::player::{Playback, Players};
use super::position::Position;
use super::replay::Replay;
use super::{evaluation, ghost};
use crate::base::error::Result;
use crate::sand::{Area, Field};

/// Of a longer game, only this many last rounds are reviewed.
const MAX_ROUNDS: u32 = 100;
/// A pour is called better only if it gains at least this many points.
const CLEAR_GAIN: i64 = 10;

pub(crate) struct Review {
    /// Not empty, if the player poured at all.
    pub rounds: Vec<Round>,
    /// An index into `rounds`: the greatest gain of a won game, or the costliest miss of another.
    pub decisive: usize,
}

pub(crate) struct Round {
    /// The game as the player's turn began, without its moves.
    pub game: Game,
    position: Position,
    /// The net score once the bot had answered.
    pub score_after: i64,
    /// What the round gained, in points made and points promised by open lines.
    pub swing: i64,
    /// About where the player's sand came to rest.
    pub played: Vec<Area>,
    pub better: Option<BetterPour>,
}

pub(crate) struct BetterPour {
    pub spots: Vec<Spot>,
    pub pile: Vec<Area>,
    /// The points by which it beats the pour that was made, counted as for `swing`.
    pub gain: i64,
}

impl Round {
    pub fn field(&self) -> &Field {
        &self.position.field
    }
}

fn standing(game: &Game) -> i64 {
    game.net_score() + evaluation::promise(&game.board).round() as i64
}

/// Plays `replay` again, and searches each of the player's turns. It stops early if `keep_going` says no.
pub(crate) fn review(replay: &Replay, keep_going: &dyn Fn() -> bool) -> Result<Review> {
    let (mut sand, mut scratch) = (cpu_sand(), cpu_sand());
    let (mut game, mut rounds) = (replay.start(&mut sand)?, Vec::<Round>::new());
    while keep_going() {
        let turn = game.turns;
        let mut is_next_turn = |game: &Game| game.phase == Phase::Aiming && game.turns > turn;
        Playback(&replay.moves).play(&mut game, &mut sand, &mut is_next_turn)?;
        if let Some(round) = rounds.last_mut().filter(|round| round.game.turns == turn) {
            (round.score_after, round.swing) = (game.net_score(), standing(&game) - standing(&round.game));
        }
        let next_move = replay.moves.get(game.moves.len()).filter(|_| is_next_turn(&game));
        let Some(Move::Pour(holds)) = next_move else { break };
        if game.round + MAX_ROUNDS <= replay.summary.round {
            continue;
        }
        let position = Position::of(&game, &mut sand)?;
        let (mut played, rng) = (position.estimate(), &mut position.rng());
        ghost::pour_holds(&mut played, &position, holds, rng);
        let (mut spots, best) = planner::plan_turn(&position, Care::THOROUGH, &mut scratch, rng)?;
        // Parts that went to about the same place are one spot to a person.
        spots.dedup_by(|next, kept| {
            let is_same = next.x.abs_diff(kept.x) <= 3;
            kept.grains += if is_same { next.grains } else { 0 };
            is_same
        });
        let [played_pile, pile] = [&played, &best].map(|estimate| estimate::runs(&estimate.added));
        let gain = planner::value(best, &position, &mut scratch, rng)?
            - planner::value(played, &position, &mut scratch, rng)?;
        let mut before = game.clone();
        before.moves = Vec::new();
        rounds.push(Round {
            game: before,
            position,
            score_after: game.net_score(),
            swing: 0,
            played: played_pile,
            better: (gain >= CLEAR_GAIN).then_some(BetterPour { spots, pile, gain }),
        });
    }
    let weight = |round: &Round| match replay.summary.outcome {
        Some(Outcome::Victory) => round.swing,
        _ => round.better.as_ref().map_or(0, |better| better.gain),
    };
    let decisive = (0..rounds.len()).max_by_key(|&index| weight(&rounds[index])).unwrap_or(0);
    Ok(Review { rounds, decisive })
}
