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
use crate::error::Result;
use crate::home::Home;
use crate::pages::Rules;
use crate::render::Graphics;
use crate::screen::Screen;

const RULES: Rules = Rules(&["rules-pour", "rules-own", "rules-lines", "rules-bait", "rules-win"]);
pub(super) const ENTRY: Entry = Entry { name: "bingo", label: "play", open, measure: Some(bench::measure) };

fn open(graphics: &Graphics, home: &mut Home, launch: &Launch) -> Result<Box<dyn Screen>> {
    if !launch.at_once {
        return Ok(Box::new(lobby::Lobby::new(graphics, home, lobby::Place::Modes, "")?));
    }
    let stage = launch.stage.clone().unwrap_or_else(|| Stage::against(Bot::EASY));
    Ok(Box::new(BingoScreen::new(graphics, stage, launch.seed)?))
}
