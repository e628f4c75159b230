//! A player that needs no person, for matches and demonstrations.

use super::GRAINS_PER_TURN;
use super::board::{POINTER_X, POINTER_Y};
use super::game::{Game, Input, Phase, Tick};
use crate::error::Result;
use crate::sand::Engine;
use crate::sand::random::{self, Dice};

/// An unblocked pour lets in three grains a tick.
const STROKE_TICKS: u32 = GRAINS_PER_TURN.div_ceil(3);

/// Pours each turn in one straight stroke between two random points.
#[derive(Clone, Copy)]
pub(crate) struct RandomPlayer {
    pub seed: u32,
}

impl RandomPlayer {
    /// Depends on the game's own time alone, never on how late the sand's reports are.
    pub fn input(self, game: &Game) -> Input {
        let tick = match game.phase {
            Phase::Aiming => 0,
            Phase::Pouring => game.event_ticks,
            _ => return Input::default(),
        };
        let (left, width) = (*POINTER_X.start(), POINTER_X.count() as u32);
        let (top, height) = (*POINTER_Y.end(), POINTER_Y.count() as u32);
        let mut dice = Dice::new(random::draw(!self.seed, game.round));
        let (from, to, depth) = (dice.roll(width), dice.roll(width), dice.roll(height));
        let (x, depth) = match tick.checked_sub(STROKE_TICKS) {
            None => ((from * (STROKE_TICKS - tick) + to * tick) / STROKE_TICKS, depth),
            // Whatever the stroke could not place goes in sweeps, which find every empty pixel.
            Some(extra) => ((to + extra % width) % width, extra / width % height),
        };
        Input { x: left + x, y: top - depth, pouring: true }
    }

    /// Plays as fast as the engine goes, until the game ends or `stop` says so after a tick.
    pub fn play(
        self,
        game: &mut Game,
        sand: &mut dyn Engine,
        mut stop: impl FnMut(&Game) -> bool,
    ) -> Result<()> {
        while game.outcome().is_none() {
            if game.tick(self.input(game), sand) == Tick::Held {
                sand.wait()?;
            } else if stop(game) {
                break;
            }
        }
        Ok(())
    }
}
