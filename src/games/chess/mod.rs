//! Chess against the robotic arm.

mod animator;
mod autosave;
mod controls;
mod geometry;
mod layout;
mod menus;
mod opponent;
mod position;
mod remarks;
mod rules;
mod screen;
mod session;
mod setup;
#[cfg(test)]
mod tests;
mod view;

use self::opponent::Level;
use self::screen::ChessScreen;
use self::session::GameOptions;
use super::{Entry, Launch};
use crate::app::context::AppContext;
use crate::app::screen::Screen;
use crate::base::error::Result;
use crate::render::Graphics;

pub(super) const ENTRY: Entry =
    Entry { name: "chess", label: "chess", open, measure: Some(|_| opponent::measure::measure()) };

fn open(graphics: &Graphics, app: &mut AppContext, launch: &Launch) -> Result<Box<dyn Screen>> {
    let screen = match options_of(launch)? {
        Some(options) => ChessScreen::start(graphics, options)?,
        None => ChessScreen::resume(graphics, app)?,
    };
    Ok(Box::new(if launch.at_once { screen } else { screen.with_opening_menu() }))
}

/// The options of a new game, if any flag asks for one. With no flags, the unfinished game continues.
fn options_of(launch: &Launch) -> Result<Option<GameOptions>> {
    let Launch { seed, level, fen, engine, .. } = launch;
    if seed.is_none() && level.is_none() && fen.is_none() && engine.is_none() {
        return Ok(None);
    }
    let standard = GameOptions::standard();
    let level = match launch.level_index("chess", Level::ALL.len())? {
        Some(index) => Level::ALL[index],
        None if engine.is_some() => Level::HIGHEST,
        None => standard.level,
    };
    let start = fen.as_deref().map_or(Ok(standard.start), position::parse)?;
    // Store an absolute path, since the saved game may be continued from another folder.
    let engine = engine.as_ref().map(|given| opponent::find_engine(given).unwrap_or_else(|| given.clone()));
    Ok(Some(GameOptions { level, start, engine, seed: *seed, ..standard }))
}
