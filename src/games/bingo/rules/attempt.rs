//! Pours a list of spots and no more, and keeps the moments that are worth a picture.

use super::SHOW_LINES_TICKS;
use super::board::Board;
use super::command::Command;
use super::game::{Game, Phase};
use super::moves::Spot;
use super::plan::PlanPlayer;
use super::player::{Players, against_statistics};
use crate::base::error::Result;
use crate::sand::{Engine, Field};

/// The sand at rest.
pub(crate) struct Moment {
    pub field: Field,
    pub board: Board,
}

pub(crate) struct Attempt {
    player: PlanPlayer,
    /// The start, each scoring, and the board after each spot.
    pub moments: Vec<Moment>,
}

impl Attempt {
    pub fn new(spots: Vec<Spot>) -> Self {
        Self { player: PlanPlayer::new(spots), moments: Vec::new() }
    }

    /// Keeps the present moment, unless the sand is as it was in the last one.
    pub fn keep_moment(&mut self, game: &Game, sand: &mut dyn Engine) -> Result<()> {
        let field = sand.read_field()?;
        if self.moments.last().is_none_or(|last| last.field != field) {
            self.moments.push(Moment { field, board: game.board.clone() });
        }
        Ok(())
    }
}

impl Players for Attempt {
    fn next(&mut self, game: &Game, sand: &mut dyn Engine) -> Result<Option<Command>> {
        let is_scoring = game.phase == Phase::ShowingLines { ticks_left: SHOW_LINES_TICKS };
        if game.phase == Phase::Aiming || game.is_resting || is_scoring {
            self.keep_moment(game, sand)?;
        }
        let input = self.player.input(game);
        let is_done = self.player.has_run_out() && matches!(game.phase, Phase::Aiming | Phase::Pouring);
        Ok((!is_done).then(|| against_statistics(game, input)))
    }
}
