//! What feeds a game its commands, and the two simplest sources: a recording and random strokes.

use super::command::{Command, Input};
use super::game::{Game, Phase, Tick};
use super::moves::{Hold, Move};
use super::stroke::Stroke;
use crate::base::error::Result;
use crate::base::random::{self, Rng};
use crate::sand::Engine;

/// Makes both sides' moves.
pub(crate) trait Players {
    /// The command for the coming tick, or `None` if there are no more moves. `sand` is only to be read.
    fn next(&mut self, game: &Game, sand: &mut dyn Engine) -> Result<Option<Command>>;

    /// Plays as fast as the engine goes, until the game or the moves end, or `stop` says so after a tick.
    fn play(
        &mut self,
        game: &mut Game,
        sand: &mut dyn Engine,
        stop: &mut dyn FnMut(&Game) -> bool,
    ) -> Result<()> {
        while game.outcome().is_none() {
            let Some(command) = self.next(game, sand)? else { break };
            if game.tick(&command, sand) == Tick::Held {
                sand.wait()?;
            } else if stop(game) {
                break;
            }
        }
        Ok(())
    }
}

/// The drop of a bot that aims by statistics when one is awaited, and otherwise the player's `input`.
pub(crate) fn against_statistics(game: &Game, input: Input) -> Command {
    if game.awaits_drop() { Command::Drop(game.statistical_drop()) } else { input.into() }
}

/// Pours each turn between two random points, against a bot that aims by statistics.
#[derive(Clone, Copy)]
pub(crate) struct RandomPlayer {
    pub seed: u32,
}

impl Players for RandomPlayer {
    fn next(&mut self, game: &Game, _: &mut dyn Engine) -> Result<Option<Command>> {
        let mut rng = Rng::new(random::draw(!self.seed, game.round));
        let [from, to, depth] = [Stroke::REACH, Stroke::REACH, Stroke::DEPTHS].map(|sides| rng.roll(sides));
        Ok(Some(against_statistics(game, Stroke { from, to, depth }.input(game))))
    }
}

/// Plays recorded moves. Who made them, and how that bot is tuned today, does not matter.
pub(crate) struct Playback<'a>(pub &'a [Move]);

impl Players for Playback<'_> {
    fn next(&mut self, game: &Game, _: &mut dyn Engine) -> Result<Option<Command>> {
        let made = game.moves.len();
        let pour_at = |holds: &[Hold], tick| {
            let [x, y] = holds.get(holds.partition_point(|hold| hold.until <= tick))?.at?;
            Some(Command::Pour { x, y })
        };
        let wait_if = |can_wait: bool| can_wait.then_some(Command::Wait);
        Ok(match (game.phase, self.0.get(made)) {
            (Phase::Aiming, Some(Move::Pour(holds))) => {
                pour_at(holds, 0).or(wait_if(game.board.room_in_reach() == 0))
            }
            (Phase::Aiming, _) => None,
            (Phase::Pouring, _) => match self.0.get(made - 1) {
                // At rest the pour's clock stands, so a button that is up now would stay up.
                Some(Move::Pour(holds)) => pour_at(holds, game.event_ticks).or(wait_if(!game.is_resting)),
                _ => None,
            },
            (_, Some(Move::Drop(drop))) if game.awaits_drop() => Some(Command::Drop(drop.clone())),
            _ => wait_if(!game.awaits_drop()),
        })
    }
}
