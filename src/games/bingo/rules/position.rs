//! What a player can see of a game: everything but its seed.

use std::sync::Arc;

use super::board::{Board, Side};
use super::bot::{Aim, Bot};
use super::estimate::Estimate;
use super::game::{Game, Phase};
use super::stage::Mode;
use crate::base::error::Result;
use crate::base::random::Rng;
use crate::sand::{Engine, Field};

#[derive(Clone)]
pub(crate) struct Position {
    pub(super) field: Arc<Field>,
    pub(super) board: Board,
    pub(super) bot: Bot,
    pub(super) mode: Mode,
    pub(super) side: Side,
    /// The grains that are left to pour in this turn.
    pub(super) grains: u32,
    /// Those that this turn has poured already. Empty before its first press.
    poured_by_column: Vec<u32>,
    /// Whether a bot will answer the pour in a way that can be foretold.
    pub(super) is_answered: bool,
}

impl Position {
    /// The sand must be at rest. It reads the field back, so a frame asks a [`Match`](super::Match) instead.
    pub fn of(game: &Game, sand: &mut dyn Engine) -> Result<Self> {
        let bot = game.stage.bot;
        let mode = game.stage.mode;
        Ok(Self {
            field: Arc::new(sand.read_field()?),
            board: game.board.clone(),
            bot,
            mode,
            side: game.turn,
            grains: game.grains_left,
            poured_by_column: if game.phase == Phase::Pouring {
                game.poured_by_column.clone()
            } else {
                Vec::new()
            },
            is_answered: game.stage.has_bot() && bot.aim == Aim::Statistics,
        })
    }

    /// Random numbers that depend on the visible board alone.
    pub(super) fn rng(&self) -> Rng {
        Rng::new(self.field.digest() as u32)
    }

    pub(super) fn estimate(&self) -> Estimate {
        let mut estimate = Estimate::new(self.field.clone(), self.board.clone());
        estimate.poured_by_column[..self.poured_by_column.len()].copy_from_slice(&self.poured_by_column);
        estimate
    }
}
