//! Sand Bingo: pour sand to make lines of five, against a bot that studies where you pour.

mod bench;
mod controls;
mod editor;
mod files;
mod foresight;
pub(crate) mod gif_export;
mod lobby;
mod replay_screen;
mod results;
mod review_screen;
pub(crate) mod rules;
mod saved_games;
mod screen;
mod showcase;
mod table;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;

pub(crate) use replay_screen::ReplayScreen;
pub(crate) use saved_games::{SavedGame, latest_unfinished};
pub(crate) use screen::BingoScreen;
pub(crate) use showcase::Showcase;

use self::rules::tutorial::Lesson;
use self::rules::{Bot, Mode, Replay, Stage, campaign};
use super::{Entry, Launch};
use crate::app::context::AppContext;
use crate::app::menus::Rules;
use crate::app::screen::{Frame, Screen, Transition};
use crate::base::error::Result;
use crate::base::store::has_extension;
use crate::platform::storage;
use crate::render::Graphics;
use crate::ui;

/// In the data folder: where the editor saves, unless the player chooses another.
const STAGES_FOLDER: &str = "stages";
const RULES: Rules =
    Rules(&["rules-pour", "rules-own", "rules-lines", "rules-ghost", "rules-bait", "rules-win"]);
pub(super) const ENTRY: Entry = Entry { name: "bingo", label: "play", open, measure: Some(bench::measure) };

fn open(graphics: &Graphics, app: &mut AppContext, launch: &Launch) -> Result<Box<dyn Screen>> {
    if !launch.at_once {
        return Ok(Box::new(lobby::Lobby::new(graphics, app, LobbyPage::Modes, "")?));
    }
    let stage = launch.stage.clone().unwrap_or_else(|| Stage::against(Bot::EASY));
    Ok(Box::new(BingoScreen::new(graphics, stage, launch.seed)?))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LobbyPage {
    Modes,
    Campaign,
    Quick,
    Custom,
    Replays,
    Puzzles,
}

impl LobbyPage {
    /// The page on which `stage` is chosen.
    fn of(stage: &Stage) -> Self {
        match stage.id.as_str() {
            _ if stage.mode == Mode::Puzzle => Self::Puzzles,
            "" => Self::Custom,
            id if campaign::index_of(id).is_some() => Self::Campaign,
            id if id.starts_with("quick-") => Self::Quick,
            _ => Self::Modes,
        }
    }

    fn name(self) -> &'static str {
        ["play", "campaign", "quick-game", "custom-stage", "replays", "puzzles"][self as usize]
    }
}

/// A screen of Sand Bingo to go to. Screens name each other through this, and import none.
#[derive(Clone)]
pub(crate) enum Route {
    /// A page of the lobby, and the name of the choice to select.
    Lobby(LobbyPage, String),
    /// A stage, with its seed if that is fixed.
    Play(Stage, Option<u32>),
    /// A stage from the editor, and the way back there.
    Try(Stage, Box<Self>),
    Lesson(Lesson),
    Continue(SavedGame),
    /// A new game that goes on from the end of a replay.
    Branch(Replay),
    Watch(PathBuf, Replay),
    Review(Replay),
    /// The editor, as it was before a try or on the draft that was last left.
    Editor(Option<Box<editor::EditorState>>),
}

impl Route {
    pub fn open(self) -> Transition {
        Transition::Open(Box::new(|graphics, app| {
            Ok(match self {
                Self::Lobby(page, choice) => Box::new(lobby::Lobby::new(graphics, app, page, &choice)?),
                Self::Play(stage, seed) => Box::new(BingoScreen::new(graphics, stage, seed)?),
                Self::Try(stage, back) => Box::new(BingoScreen::for_editor(graphics, stage, *back)?),
                Self::Lesson(lesson) => Box::new(BingoScreen::for_lesson(graphics, lesson)?),
                Self::Continue(saved) => Box::new(BingoScreen::continuing(graphics, &saved, app)?),
                Self::Branch(replay) => Box::new(BingoScreen::branching(graphics, &replay)?),
                Self::Watch(path, replay) => Box::new(ReplayScreen::new(graphics, path, replay)?),
                Self::Review(replay) => Box::new(review_screen::ReviewScreen::new(graphics, replay)?),
                Self::Editor(state) => {
                    Box::new(editor::Editor::new(graphics, app, state.map(|state| *state))?)
                }
            })
        }))
    }

    /// Plays a stage or a puzzle, or watches a replay.
    fn of_file(path: PathBuf, is_replay: bool, app: &mut AppContext) -> Result<Self> {
        if is_replay || has_extension(&path, Replay::EXTENSION) {
            return Replay::read(&path).map(|replay| Self::Watch(path, replay));
        }
        let (stage, notice) = Stage::read(&path)?;
        app.notices.extend(notice);
        Ok(Self::Play(stage, None))
    }

    /// Where a file that was dropped on the window in this frame leads. A wrong one gets a notice.
    pub fn of_dropped_file(frame: &mut Frame<'_>) -> Option<Self> {
        let route = Self::of_file(dropped_path(frame)?, false, frame.app);
        route.inspect_err(|problem| frame.app.notices.push(ui::capitalised(&problem.to_string()))).ok()
    }
}

/// Where a file dialog opens: in the data folder's `name` if that exists, or else in the current folder.
fn dialog_folder(app: &AppContext, name: &str) -> PathBuf {
    app.storage
        .path(name)
        .filter(|folder| storage::files::is_folder(folder))
        .unwrap_or_else(storage::files::current_folder)
}

fn dropped_path(frame: &Frame<'_>) -> Option<PathBuf> {
    frame.ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
}
