//! One game. Anyone may read its state, and only a command at a tick changes it.

mod course;
mod state;

pub(crate) use self::state::{GameState, Outcome, Phase};
use super::board::Board;
use super::command::{Command, SandCall};
use super::stage::Stage;
use crate::base::error::Result;
use crate::sand::{Engine, Report};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tick {
    Ran,
    /// A report or the bot's drop is overdue. No time passed and the command was not used.
    Held,
}

#[derive(Clone)]
pub(crate) struct Game(GameState);

/// There is no `DerefMut`: that is what keeps the state read-only.
impl std::ops::Deref for Game {
    type Target = GameState;

    fn deref(&self) -> &GameState {
        &self.0
    }
}

impl Game {
    /// Loads the stage's board into `sand`, which is this game's from then on.
    pub fn new(stage: Stage, seed: u32, sand: &mut dyn Engine) -> Result<Self> {
        sand.load(&stage.board, &Board::regions(), seed)?;
        Ok(Self(GameState::new(stage, seed)))
    }

    /// Runs one tick, given the sand's newest report. Returns the calls that the sand must now get,
    /// or `None` if the tick is [held](Tick::Held).
    pub fn advance(&mut self, command: &Command, report: Option<&Report>) -> Option<Vec<SandCall>> {
        self.0.advance(command, report)
    }

    /// [`Self::advance`], with the reports of `sand` and the calls made on it.
    pub fn tick(&mut self, command: &Command, sand: &mut dyn Engine) -> Tick {
        let Some(calls) = self.advance(command, sand.report()) else { return Tick::Held };
        calls.iter().for_each(|call| call.run(sand));
        Tick::Ran
    }

    pub(super) fn name_players(&mut self, names: [String; 2]) {
        self.0.names = Some(names);
    }

    /// A copy to come back to. It leaves out the moves, which any later game begins with.
    pub(super) fn bookmark(&self) -> Bookmark {
        Bookmark(GameState { moves: Vec::new(), ..self.0.clone() })
    }

    /// The game as it was at the start of an earlier turn. Help that was accepted stays so.
    pub(super) fn back_at(&self, Bookmark(earlier): &Bookmark) -> Self {
        let moves = self.moves[..earlier.turns.saturating_sub(1)].to_vec();
        Self(GameState { moves, assisted: self.assisted, ..earlier.clone() })
    }

    /// For showing a view some state that would take long to play to.
    #[cfg(test)]
    pub fn with(mut self, change: impl FnOnce(&mut GameState)) -> Self {
        change(&mut self.0);
        self
    }
}

/// A game at the start of one of its turns.
pub(super) struct Bookmark(GameState);

impl Bookmark {
    pub fn turn(&self) -> usize {
        self.0.turns
    }

    pub fn is_persons_turn(&self) -> bool {
        self.0.phase == Phase::Aiming
    }
}
