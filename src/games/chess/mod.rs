//! Chess against the robotic arm.

mod animator;
mod autosave;
mod controls;
mod geometry;
mod import;
mod layout;
mod menus;
mod opponent;
mod options;
mod remarks;
mod rules;
mod screen;
mod session;
mod setup;
#[cfg(test)]
mod tests;
mod view;

use self::import::Import;
use self::opponent::{EngineCommand, Level};
use self::options::GameOptions;
use self::rules::Game;
use self::screen::ChessScreen;
use super::{Entry, Launch};
use crate::app::context::AppContext;
use crate::app::screen::Screen;
use crate::base::error::Result;
use crate::render::Graphics;

pub(super) const ENTRY: Entry =
    Entry { name: "chess", label: "chess", open, measure: Some(|_| opponent::measure::measure()) };

fn open(graphics: &Graphics, app: &mut AppContext, launch: &Launch) -> Result<Box<dyn Screen>> {
    let screen = match new_game_of(launch, &mut app.notices)? {
        Some((options, game)) => ChessScreen::start(graphics, app, options, game)?,
        None => ChessScreen::resume(graphics, app)?,
    };
    Ok(Box::new(if launch.at_once { screen } else { screen.with_opening_menu() }))
}

/// The new game that the flags ask for, if any is given. With no flags, the unfinished game continues.
fn new_game_of(launch: &Launch, notices: &mut Vec<String>) -> Result<Option<(GameOptions, Game)>> {
    let Launch { seed, level, fen, pgn, engine, .. } = launch;
    if seed.is_none() && level.is_none() && fen.is_none() && pgn.is_none() && engine.is_none() {
        return Ok(None);
    }
    let mut options = GameOptions { seed: *seed, ..GameOptions::standard() };
    options.level = match launch.level_index("chess", Level::ALL.len())? {
        Some(index) => Level::ALL[index],
        None if engine.is_some() => Level::HIGHEST,
        None => options.level,
    };
    // Store absolute paths, since the saved game may be continued from another folder.
    options.engine = engine.as_ref().map(EngineCommand::parse).map(|given| given.resolved().unwrap_or(given));
    let game = match pgn.as_deref().map(import::read).transpose()? {
        Some(Import::Games(file)) => {
            let first = file.game(0)?;
            notices.extend(import::notice(&first));
            first.replay(usize::MAX, first.players_side().unwrap_or(options.player), options.removals)
        }
        Some(Import::Position(start)) => Game::new(start, options.player, options.removals),
        None => {
            options.start = fen.as_deref().map_or(Ok(options.start), import::parse_fen)?;
            options.new_game()
        }
    };
    Ok(Some((GameOptions { start: game.start().clone(), player: game.player, ..options }, game)))
}
