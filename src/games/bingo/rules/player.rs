//! Players that need no person, for matches and demonstrations.

use super::board::{POINTER_X, POINTER_Y};
use super::game::{Game, Input, Phase, Tick};
use super::lookahead::{self, Lookahead, Position};
use super::{Aim, MudDrop};
use crate::base::error::Result;
use crate::base::random::{self, Rng};
use crate::sand::Engine;

/// Makes both sides' moves.
pub(crate) trait Players {
    /// The input for the coming tick, after planning the drop if one is awaited. `None` if there
    /// are no more moves.
    fn next(&mut self, game: &mut Game, sand: &mut dyn Engine) -> Result<Option<Input>>;

    /// Plays as fast as the engine goes, until the game or the moves end, or `stop` says so after a tick.
    fn play(
        &mut self,
        game: &mut Game,
        sand: &mut dyn Engine,
        stop: &mut dyn FnMut(&Game) -> bool,
    ) -> Result<()> {
        while game.outcome().is_none() {
            let Some(input) = self.next(game, sand)? else { break };
            if game.tick(input, sand) == Tick::Held {
                sand.wait()?;
            } else if stop(game) {
                break;
            }
        }
        Ok(())
    }
}

/// A whole pour in one straight move. Places count from the top left of where the pointer may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stroke {
    pub from: u32,
    pub to: u32,
    pub depth: u32,
}

impl Stroke {
    pub(super) const REACH: u32 = *POINTER_X.end() - *POINTER_X.start() + 1;
    const DEPTHS: u32 = *POINTER_Y.end() - *POINTER_Y.start() + 1;

    /// An unblocked pour lets in three grains a tick.
    fn ticks(grains: u32) -> u32 {
        grains.div_ceil(3)
    }

    pub fn ends(self) -> [u32; 2] {
        [self.from, self.to].map(|along| POINTER_X.start() + along)
    }

    pub(super) fn at_tick(self, tick: u32, grains: u32) -> Input {
        let (Self { from, to, depth }, ticks) = (self, Self::ticks(grains));
        let (x, depth) = match tick.checked_sub(ticks) {
            None => ((from * (ticks - tick) + to * tick) / ticks, depth),
            // Whatever the stroke could not place goes in sweeps, which find every empty pixel.
            Some(extra) => ((to + extra % Self::REACH) % Self::REACH, extra / Self::REACH % Self::DEPTHS),
        };
        Input { x: POINTER_X.start() + x, y: POINTER_Y.end() - depth, pouring: true }
    }

    /// Depends on the game's own time alone, never on how late the sand's reports are.
    pub fn input(self, game: &Game) -> Input {
        match game.phase {
            Phase::Aiming => self.at_tick(0, game.grains),
            Phase::Pouring => self.at_tick(game.event_ticks, game.grains),
            _ => Input::default(),
        }
    }
}

/// Pours each turn between two random points, against a bot that aims by statistics.
#[derive(Clone, Copy)]
pub(crate) struct RandomPlayer {
    pub seed: u32,
}

impl Players for RandomPlayer {
    fn next(&mut self, game: &mut Game, _: &mut dyn Engine) -> Result<Option<Input>> {
        if game.awaits_drop() {
            game.plan(game.usual_drop());
        }
        let mut rng = Rng::new(random::draw(!self.seed, game.round));
        let [from, to, depth] = [Stroke::REACH, Stroke::REACH, Stroke::DEPTHS].map(|sides| rng.roll(sides));
        Ok(Some(Stroke { from, to, depth }.input(game)))
    }
}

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
            game.plan(MudDrop { blocks, ..game.usual_drop() });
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
