//! A remote game with no window, at the speed of its engine.

use std::time::Duration;

use super::session::Session;
use crate::base::error::Result;
use crate::games::bingo::rules::{Game, Players};
use crate::sand::Engine;

/// The most ticks between two looks at the network.
const TICKS_PER_STEP: u32 = 2000;

pub(crate) struct Headless {
    pub session: Session,
    /// `None` until both players have come.
    pub game: Option<Game>,
}

impl Headless {
    pub fn new(session: Session) -> Self {
        Self { session, game: None }
    }

    /// Plays what can be played now, with `player` making this end's moves. Returns whether any tick ran.
    pub fn step(&mut self, sand: &mut dyn Engine, player: &mut dyn Players, now: Duration) -> Result<bool> {
        self.session.update(now);
        if let Some((terms, _)) = self.session.take_new_game() {
            self.game = Some(Game::new(terms.options.stage()?, terms.seed, sand)?);
            sand.wait()?;
        }
        let Some(game) = &mut self.game else { return Ok(false) };
        for tick in 0..TICKS_PER_STEP {
            let Some(command) = self.session.next(game, sand, |sand| player.next(game, sand))? else {
                return Ok(tick > 0);
            };
            game.tick(&command, sand);
            sand.wait()?;
        }
        Ok(true)
    }
}
