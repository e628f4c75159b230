//! Sand Bingo: pour sand to make lines of five, against a bot that studies where you pour.

mod controls;
pub(crate) mod rules;
mod screen;
mod table;
mod view;

pub(crate) use screen::BingoScreen;
pub(crate) use table::Table;
pub(crate) use view::BoardPlace;

use super::Launch;
use crate::error::Result;
use crate::render::Graphics;
use crate::screen::Screen;

pub(super) fn open(graphics: &Graphics, launch: &Launch) -> Result<Box<dyn Screen>> {
    Ok(Box::new(BingoScreen::new(graphics, launch)?))
}
