//! The players of `match`, which need no person.

use super::bot::Aim;
use super::game::{Game, Input, Phase};
use super::lookahead::{self, Lookahead, Position};
use super::moves::MudDrop;
use super::player::{Players, RandomPlayer};
use super::stroke::Stroke;
use crate::base::error::Result;
use crate::sand::Engine;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Style {
    /// One straight stroke a turn, between random points
    Random,
    /// The best of 4 strokes, a round ahead
    Glance,
    /// The best of 48 strokes, a round ahead
    Lookahead,
}

/// A player of any style against any bot.
pub(crate) struct Automatic<'a> {
    style: Style,
    random: RandomPlayer,
    lookahead: &'a mut Lookahead,
    stroke: Stroke,
}

impl<'a> Automatic<'a> {
    /// Only the random style uses `seed`.
    pub fn new(style: Style, seed: u32, lookahead: &'a mut Lookahead) -> Self {
        Self { style, random: RandomPlayer { seed }, lookahead, stroke: Stroke::default() }
    }
}

impl Players for Automatic<'_> {
    fn next(&mut self, game: &mut Game, sand: &mut dyn Engine) -> Result<Option<Input>> {
        if game.awaits_drop() && game.stage.bot.aim == Aim::Oracle {
            let blocks = self.lookahead.best_drop(&Position::of(game, sand)?)?;
            game.plan(MudDrop { blocks, ..game.statistical_drop() });
        }
        let random = self.random.next(game, sand)?;
        let candidates = match self.style {
            Style::Random => return Ok(random),
            Style::Glance => 4,
            Style::Lookahead => lookahead::CANDIDATES,
        };
        if game.phase == Phase::Aiming {
            self.stroke = self.lookahead.best_pour(&Position::of(game, sand)?, candidates)?;
        }
        Ok(Some(self.stroke.input(game)))
    }
}
