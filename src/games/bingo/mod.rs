//! Sand Bingo: pour sand to make lines of five, against a bot that studies where you pour.

mod bench;
mod controls;
mod director;
pub(crate) mod film;
mod journal;
mod lobby;
mod replay_screen;
pub(crate) mod rules;
mod screen;
mod showcase;
mod table;
#[cfg(test)]
mod tests;
mod thinker;
mod view;

pub(crate) use journal::latest_unfinished;
pub(crate) use replay_screen::ReplayScreen;
pub(crate) use screen::BingoScreen;
pub(crate) use showcase::Showcase;

use self::rules::{Bot, Stage};
use super::{Entry, Launch};
use crate::app::context::AppContext;
use crate::app::menus::Rules;
use crate::app::screen::Screen;
use crate::base::error::Result;
use crate::render::Graphics;

const RULES: Rules = Rules(&["rules-pour", "rules-own", "rules-lines", "rules-bait", "rules-win"]);
pub(super) const ENTRY: Entry = Entry { name: "bingo", label: "play", open, measure: Some(bench::measure) };

fn open(graphics: &Graphics, app: &mut AppContext, launch: &Launch) -> Result<Box<dyn Screen>> {
    if !launch.at_once {
        return Ok(Box::new(lobby::Lobby::new(graphics, app, lobby::Place::Modes, "")?));
    }
    let stage = launch.stage.clone().unwrap_or_else(|| Stage::against(Bot::EASY));
    Ok(Box::new(BingoScreen::new(graphics, stage, launch.seed)?))
}
