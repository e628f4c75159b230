//! What feeds a game its input, and the two simplest sources: a recording and random strokes.

use super::game::{Game, Input, Phase, Tick};
use super::moves::{Hold, Move};
use super::stroke::Stroke;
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

/// Pours each turn between two random points, against a bot that aims by statistics.
#[derive(Clone, Copy)]
pub(crate) struct RandomPlayer {
    pub seed: u32,
}

impl Players for RandomPlayer {
    fn next(&mut self, game: &mut Game, _: &mut dyn Engine) -> Result<Option<Input>> {
        if game.awaits_drop() {
            game.plan(game.statistical_drop());
        }
        let mut rng = Rng::new(random::draw(!self.seed, game.round));
        let [from, to, depth] = [Stroke::REACH, Stroke::REACH, Stroke::DEPTHS].map(|sides| rng.roll(sides));
        Ok(Some(Stroke { from, to, depth }.input(game)))
    }
}

/// Plays recorded moves. Who made them, and how that bot is tuned today, does not matter.
pub(crate) struct Playback<'a>(pub &'a [Move]);

impl Players for Playback<'_> {
    fn next(&mut self, game: &mut Game, _: &mut dyn Engine) -> Result<Option<Input>> {
        let made = game.moves.len();
        let at_tick = |holds: &[Hold], tick| {
            let at = holds.get(holds.partition_point(|hold| hold.until <= tick)).and_then(|hold| hold.at);
            at.map_or_else(Input::default, |[x, y]| Input { x, y, pouring: true })
        };
        Ok(match (game.phase, self.0.get(made)) {
            (Phase::Aiming, Some(Move::Pour(holds))) => {
                Some(at_tick(holds, 0)).filter(|input| input.pouring || game.board.room_in_reach() == 0)
            }
            (Phase::Aiming, _) => None,
            (Phase::Pouring, _) => match self.0.get(made - 1) {
                // At rest the pour's clock stands, so a button that is up now would stay up.
                Some(Move::Pour(holds)) => {
                    Some(at_tick(holds, game.event_ticks)).filter(|input| input.pouring || !game.is_resting)
                }
                _ => None,
            },
            (_, Some(Move::Drop(drop))) if game.awaits_drop() => {
                game.plan(drop.clone());
                Some(Input::default())
            }
            _ => (!game.awaits_drop()).then(Input::default),
        })
    }
}
