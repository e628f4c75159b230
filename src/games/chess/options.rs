//! The options of a game.

use cozy_chess::{Board, Color};

use super::opponent::{EngineCommand, Level};
use super::rules::Game;
use crate::app::user_data::Settings;

/// The options chosen before a game.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct GameOptions {
    pub player: Color,
    pub level: Level,
    pub engine: Option<EngineCommand>,
    pub removals: u32,
    pub start: Board,
    /// With no seed, the computer plays differently each time.
    pub seed: Option<u32>,
}

impl GameOptions {
    pub const MAX_REMOVALS: u32 = 9;

    pub fn standard() -> Self {
        let start = Board::startpos();
        Self { player: Color::White, level: Level::DEFAULT, engine: None, removals: 3, start, seed: None }
    }

    /// The defaults, with the side, level and engine that were last chosen.
    pub fn remembered(settings: &Settings) -> Self {
        Self {
            player: if settings.chess_as_black { Color::Black } else { Color::White },
            level: Level::numbered(settings.chess_level).unwrap_or(Level::DEFAULT),
            engine: Some(&settings.chess_engine).filter(|path| !path.is_empty()).map(EngineCommand::parse),
            ..Self::standard()
        }
    }

    pub fn remember(&self, settings: &mut Settings) {
        settings.chess_as_black = self.player == Color::Black;
        settings.chess_level = self.level.number;
        settings.chess_engine = self.engine.as_ref().map(ToString::to_string).unwrap_or_default();
    }

    pub fn new_game(&self) -> Game {
        Game::new(self.start.clone(), self.player, self.removals)
    }
}
