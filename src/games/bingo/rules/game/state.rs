//! What can be read of a game.

use crate::games::bingo::rules::board::{Board, Side};
use crate::games::bingo::rules::bot::PourStats;
use crate::games::bingo::rules::moves::{Hold, Move, MudDrop};
use crate::games::bingo::rules::score::Line;
use crate::games::bingo::rules::stage::{Mode, Stage};
use crate::games::bingo::rules::{GRAINS_PER_TURN, week};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// The first count of the board has not arrived.
    Opening,
    /// A person's turn, before the first press.
    Aiming,
    /// From the first press until the last grain has come to rest.
    Pouring,
    /// After a drop or a clearing.
    Settling,
    ShowingLines {
        ticks_left: u32,
    },
    BotWaiting {
        ticks_left: u32,
    },
    Over {
        outcome: Outcome,
        board_full: bool,
    },
}

/// How a game ended, from the side of Oasis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Victory,
    Defeat,
    Draw,
}

/// The high and low points of a game, from the side of Oasis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Feats {
    /// In cells.
    pub longest_line: usize,
    pub most_lines_at_once: usize,
    /// The deepest step of a cascade at which Oasis scored.
    pub deepest_scoring: u32,
    pub lowest_score: i64,
}

/// A [`Game`](super::Game) lends it out only to be read.
#[derive(Clone)]
pub(crate) struct GameState {
    pub stage: Stage,
    pub phase: Phase,
    pub turn: Side,
    /// The round's number, from 1. A round is the player's turn and the bot's.
    pub round: u32,
    pub oasis_points: u32,
    pub mud_points: u32,
    /// Lines scored so far, indexed by [`Side`].
    pub lines_made: [u32; 2],
    /// The lines last scored, and how many scorings there have been in this turn.
    pub lines: Vec<Line>,
    pub cascade: u32,
    pub clearings: u32,
    pub deepest_cascade: u32,
    pub feats: Feats,
    /// The grains of all the pours that have come to rest.
    pub grains_used: u32,
    /// Whether a puzzle's goal has been met, which ends it once the cascade is over.
    pub(super) has_met_goal: bool,
    /// The grains that this turn has to pour.
    pub grains: u32,
    /// This field and the next three follow the engine's reports, so they may lag while sand moves.
    pub board: Board,
    pub grains_left: u32,
    pub blocked: bool,
    pub poured_by_column: Vec<u32>,
    /// Ticks since the last pour, drop or clearing began.
    pub event_ticks: u32,
    /// Whether the button is up and the sand at rest in mid-pour, which stops the pour's clock.
    pub is_resting: bool,
    /// Whether the player has taken back a round, or has been shown a puzzle's solution.
    pub assisted: bool,
    /// What to call the sides, indexed by [`Side`], if not Oasis and Mud. The rules do not read it.
    pub names: Option<[String; 2]>,
    pub moves: Vec<Move>,
    /// Turns begun so far. Each is one move, so `moves` is one shorter until this turn's is made.
    pub turns: usize,
    pub(in crate::games::bingo::rules) seed: u32,
    /// The pours, drops and clearings so far.
    pub(super) events: u32,
}

impl GameState {
    pub(super) fn new(stage: Stage, seed: u32) -> Self {
        Self {
            turn: stage.versus.first,
            stage,
            phase: Phase::Opening,
            round: 0,
            oasis_points: 0,
            mud_points: 0,
            lines_made: [0; 2],
            lines: Vec::new(),
            cascade: 0,
            clearings: 0,
            deepest_cascade: 0,
            feats: Feats::default(),
            grains_used: 0,
            has_met_goal: false,
            board: Board::blank(),
            grains: GRAINS_PER_TURN,
            grains_left: GRAINS_PER_TURN,
            blocked: false,
            poured_by_column: Vec::new(),
            event_ticks: 0,
            is_resting: false,
            assisted: false,
            names: None,
            moves: Vec::new(),
            turns: 0,
            events: 0,
            seed,
        }
    }

    pub fn net_score(&self) -> i64 {
        i64::from(self.oasis_points) - i64::from(self.mud_points)
    }

    pub fn points(&self, side: Side) -> u32 {
        [self.oasis_points, self.mud_points][side as usize]
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Over { outcome, .. } => Some(outcome),
            _ => None,
        }
    }

    /// Whether holding the button would pour now.
    pub fn can_pour(&self) -> bool {
        matches!(self.phase, Phase::Opening | Phase::Aiming | Phase::Pouring) && self.grains_left > 0
    }

    /// The present pour from tick `since` on, with its ticks counted from there.
    pub fn holds_since(&self, since: u32) -> Vec<Hold> {
        let (Phase::Pouring, Some(Move::Pour(holds))) = (self.phase, self.moves.last()) else {
            return Vec::new();
        };
        holds
            .iter()
            .filter(|hold| hold.until > since)
            .map(|hold| Hold { until: hold.until - since, ..*hold })
            .collect()
    }

    /// The grains that the player has poured so far, counting those that are still falling.
    pub fn grains_poured(&self) -> u32 {
        self.grains_used + if self.phase == Phase::Pouring { self.grains - self.grains_left } else { 0 }
    }

    /// The share of the funnel that is left. A puzzle's pour goes on after a scoring, as a turn with fewer grains.
    pub fn funnel_level(&self) -> f32 {
        self.grains_left as f32
            / self.stage.puzzle.as_ref().map_or(self.grains, |puzzle| puzzle.grains) as f32
    }

    /// The stars that a solved puzzle has earned.
    pub fn puzzle_stars(&self) -> Option<u32> {
        let puzzle = self.stage.puzzle.as_ref().filter(|_| self.outcome() == Some(Outcome::Victory))?;
        Some(puzzle.stars_for(self.grains_used, self.assisted))
    }

    pub fn pour_stats(&self) -> PourStats {
        PourStats::of(&self.poured_by_column)
    }

    /// Whether the bot's turn has come and it has not said what it drops.
    pub fn awaits_drop(&self) -> bool {
        matches!(self.phase, Phase::BotWaiting { .. }) && self.moves.len() < self.turns
    }

    /// What a statistics bot drops in this turn, with the raid if one is due.
    pub fn statistical_drop(&self) -> MudDrop {
        let rain = if self.stage.mode == Mode::SevenDays { week::rain_in(self.round) } else { 0 };
        MudDrop { blocks: self.stage.bot.block_areas(self.pour_stats()), rain }
    }

    /// Once a raid is announced: the rounds after this one until it comes, and about its grains.
    pub fn raid_warning(&self) -> Option<(u32, u32)> {
        (self.stage.mode == Mode::SevenDays).then(|| week::warning(self.round, self.turn)).flatten()
    }

    /// What the bot is about to drop.
    pub fn planned(&self) -> Option<&MudDrop> {
        match (self.phase, self.moves.last()) {
            (Phase::BotWaiting { .. }, Some(Move::Drop(drop))) => Some(drop),
            _ => None,
        }
    }
}
