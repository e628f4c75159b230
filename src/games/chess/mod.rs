//! Chess against the robotic arm.

mod controls;
mod director;
mod journal;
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
use self::session::Terms;
use super::{Entry, Launch};
use crate::app::context::AppContext;
use crate::app::screen::Screen;
use crate::base::error::Result;
use crate::render::Graphics;

pub(super) const ENTRY: Entry =
    Entry { name: "chess", label: "chess", open, measure: Some(|_| opponent::measure::measure()) };

fn open(graphics: &Graphics, app: &mut AppContext, launch: &Launch) -> Result<Box<dyn Screen>> {
    let screen = match terms_of(launch)? {
        Some(terms) => ChessScreen::start(graphics, terms)?,
        None => ChessScreen::go_on(graphics, app)?,
    };
    Ok(Box::new(if launch.at_once { screen } else { screen.with_opening_menu() }))
}

/// Any option asks for a new game. With none, an unfinished one goes on.
fn terms_of(launch: &Launch) -> Result<Option<Terms>> {
    let Launch { seed, level, fen, engine, .. } = launch;
    if seed.is_none() && level.is_none() && fen.is_none() && engine.is_none() {
        return Ok(None);
    }
    let usual = Terms::usual();
    let level = match launch.level_index("chess", Level::ALL.len())? {
        Some(index) => Level::ALL[index],
        None if engine.is_some() => Level::HIGHEST,
        None => usual.level,
    };
    let start = fen.as_deref().map_or(Ok(usual.start), position::parse)?;
    // A saved game may go on from another folder.
    let engine = engine.as_ref().map(|given| opponent::find_engine(given).unwrap_or_else(|| given.clone()));
    Ok(Some(Terms { level, start, engine, seed: *seed, ..usual }))
}
