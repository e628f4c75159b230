//! Plays a list of spots with a player's own inputs: point, hold, let go, and wait for the sand.

use super::board::POINTER_X;
use super::command::{Command, Input};
use super::game::{Game, Phase};
use super::moves::Spot;
use super::player::{Players, against_statistics};
use super::stroke::Stroke;
use crate::base::error::Result;
use crate::sand::Engine;

#[derive(Default)]
pub(crate) struct PlanPlayer {
    spots: Vec<Spot>,
    index: usize,
    /// The turn and the tick at which the present spot began.
    began: Option<(usize, u32)>,
}

impl PlanPlayer {
    /// A spot ends early with its turn. Grains that the spots leave over are poured at the last one.
    pub fn new(spots: Vec<Spot>) -> Self {
        Self { spots, ..Self::default() }
    }

    pub fn has_run_out(&self) -> bool {
        self.index >= self.spots.len()
    }

    /// The input for the coming tick. It depends on the game's own time alone.
    pub fn input(&mut self, game: &Game) -> Input {
        let now = match game.phase {
            Phase::Aiming => 0,
            Phase::Pouring => game.event_ticks,
            _ => return Input::default(),
        };
        let is_over =
            |&mut (turn, tick): &mut (usize, u32)| turn != game.turns || (game.is_resting && now > tick);
        if self.began.take_if(is_over).is_some() {
            self.index += 1;
        }
        let ticks = now - self.began.get_or_insert((game.turns, now)).1;
        match self.spots.get(self.index) {
            Some(spot) => Input { x: spot.x, y: spot.y, pouring: ticks < spot.ticks() },
            None => {
                let along = self.spots.last().map_or(0, |spot| spot.x - POINTER_X.start());
                Stroke { from: along, to: along, depth: 0 }.at_tick(ticks, game.grains)
            }
        }
    }
}

impl Players for PlanPlayer {
    fn next(&mut self, game: &Game, _: &mut dyn Engine) -> Result<Option<Command>> {
        Ok(Some(against_statistics(game, self.input(game))))
    }
}
