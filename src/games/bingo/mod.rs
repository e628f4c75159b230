//! Sand Bingo: pour sand to make lines of five, against a bot that studies where you pour.

mod autosave;
mod bench;
mod controls;
pub(crate) mod gif_export;
mod lobby;
mod replay_screen;
pub(crate) mod rules;
mod screen;
mod showcase;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod worker;

use std::path::PathBuf;

pub(crate) use autosave::latest_unfinished;
pub(crate) use replay_screen::ReplayScreen;
pub(crate) use screen::BingoScreen;
pub(crate) use showcase::Showcase;

use self::rules::tutorial::Lesson;
use self::rules::{Bot, Replay, Stage, campaign};
use super::{Entry, Launch};
use crate::app::context::AppContext;
use crate::app::menus::Rules;
use crate::app::screen::{Flow, Screen};
use crate::base::error::Result;
use crate::render::Graphics;

const RULES: Rules = Rules(&["rules-pour", "rules-own", "rules-lines", "rules-bait", "rules-win"]);
pub(super) const ENTRY: Entry = Entry { name: "bingo", label: "play", open, measure: Some(bench::measure) };

fn open(graphics: &Graphics, app: &mut AppContext, launch: &Launch) -> Result<Box<dyn Screen>> {
    if !launch.at_once {
        return Ok(Box::new(lobby::Lobby::new(graphics, app, LobbyPage::Modes, "")?));
    }
    let stage = launch.stage.clone().unwrap_or_else(|| Stage::against(Bot::EASY));
    Ok(Box::new(BingoScreen::new(graphics, stage, launch.seed)?))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LobbyPage {
    Modes,
    Campaign,
    Quick,
    Custom,
    Replays,
}

impl LobbyPage {
    /// The page on which `stage` is chosen.
    fn of(stage: &Stage) -> Self {
        match stage.id.as_str() {
            "" => Self::Custom,
            id if campaign::index_of(id).is_some() => Self::Campaign,
            id if id.starts_with("quick-") => Self::Quick,
            _ => Self::Modes,
        }
    }

    fn name(self) -> &'static str {
        ["play", "campaign", "quick-game", "custom-stage", "replays"][self as usize]
    }
}

/// A screen of Sand Bingo to go to. Screens name each other through this, and import none.
enum Route {
    /// A page of the lobby, and the name of the row to select.
    Lobby(LobbyPage, String),
    /// A stage, with its seed if that is fixed.
    Play(Stage, Option<u32>),
    Lesson(Lesson),
    Resume(PathBuf, Replay),
    Watch(PathBuf, Replay),
}

impl Route {
    fn open(self) -> Flow {
        match self {
            Self::Lobby(page, row) => {
                Flow::open(move |graphics, app| lobby::Lobby::new(graphics, app, page, &row))
            }
            Self::Play(stage, seed) => BingoScreen::start(stage, seed),
            Self::Lesson(lesson) => BingoScreen::teach(lesson),
            Self::Resume(path, replay) => BingoScreen::resume(path, replay),
            Self::Watch(path, replay) => Flow::open(|graphics, _| ReplayScreen::new(graphics, path, replay)),
        }
    }
}
