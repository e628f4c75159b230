//! Sand Bingo: pour sand to make lines of five, against a bot that studies where you pour.

mod achievements;
mod bench;
pub(crate) mod build;
mod controls;
mod daily;
mod editor;
mod files;
mod foresight;
pub(crate) mod gif_export;
mod hints;
mod lobby;
mod notes_dialog;
mod own_puzzles;
pub(crate) mod picture;
pub(crate) mod remote;
mod replay_screen;
mod results;
mod review_screen;
pub(crate) mod rules;
mod saved_games;
mod screen;
mod showcase;
mod story;
mod table;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;

pub(crate) use files::shared_file;
pub(crate) use replay_screen::ReplayScreen;
pub(crate) use saved_games::{SavedGame, latest_unfinished};
pub(crate) use screen::BingoScreen;
pub(crate) use showcase::Showcase;

use self::rules::tutorial::Lesson;
use self::rules::versus::Series;
use self::rules::{Bot, Mode, Replay, Stage, campaign, daily_puzzle};
use super::{Entry, Launch};
use crate::app::context::AppContext;
use crate::app::menus::Rules;
use crate::app::screen::{Frame, Screen, Transition};
use crate::base::error::Result;
use crate::base::store::has_extension;
use crate::platform::rooms::RoomAddress;
use crate::platform::storage;
use crate::render::Graphics;
use crate::ui;

/// In the data folder: where the editor saves, unless the player chooses another.
const STAGES_FOLDER: &str = "stages";
const RULES: Rules =
    Rules(&["rules-pour", "rules-own", "rules-lines", "rules-ghost", "rules-bait", "rules-win"]);
pub(super) const ENTRY: Entry = Entry { name: "bingo", label: "play", open, measure: Some(bench::measure) };

fn open(graphics: &Graphics, app: &mut AppContext, launch: &Launch) -> Result<Box<dyn Screen>> {
    if let Some(room) = launch.room.clone() {
        return Ok(Box::new(remote::RemoteScreen::joining(graphics, app, room, launch.seed)?));
    }
    if !launch.at_once {
        return Ok(Box::new(lobby::Lobby::new(graphics, app, LobbyPage::Modes, "")?));
    }
    if let Some(puzzle) = &launch.build {
        return Route::Build(Box::new(own_puzzles::receive_build(puzzle.clone(), app))).screen(graphics, app);
    }
    let stage = launch.stage.clone().unwrap_or_else(|| Stage::against(Bot::EASY));
    Ok(Box::new(BingoScreen::new(graphics, own_puzzles::receive(stage, app), launch.seed)?))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LobbyPage {
    Modes,
    Campaign,
    Quick,
    Custom,
    Replays,
    Versus,
    Story,
    Achievements,
    /// The list of the kinds of puzzle, which are the pages that follow.
    Puzzles,
    Builds,
    Pouring,
    Daily,
    Own,
}

impl LobbyPage {
    /// The page on which `stage` is chosen.
    fn of(stage: &Stage) -> Self {
        match stage.id.as_str() {
            _ if stage.mode == Mode::Versus => Self::Versus,
            id if daily_puzzle::date_of(id).is_some() => Self::Daily,
            id if own_puzzles::is_own(id) => Self::Own,
            "" if stage.mode == Mode::Puzzle => Self::Own,
            _ if stage.mode == Mode::Puzzle => Self::Pouring,
            "" => Self::Custom,
            id if campaign::index_of(id).is_some() => Self::Campaign,
            id if id.starts_with("quick-") => Self::Quick,
            _ => Self::Modes,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Modes => "play",
            Self::Campaign => "campaign",
            Self::Quick => "quick-game",
            Self::Custom => "custom-stage",
            Self::Replays => "replays",
            Self::Versus => "stage-versus",
            Self::Story => "story",
            Self::Achievements => "achievements",
            Self::Puzzles => "puzzles",
            Self::Builds => "build-puzzles",
            Self::Pouring => "pouring-puzzles",
            Self::Daily => "stage-daily-puzzle",
            Self::Own => "own-puzzles",
        }
    }

    /// The page that leads to this one. `None` is the title screen.
    fn parent(self) -> Option<Self> {
        match self {
            Self::Modes | Self::Puzzles | Self::Achievements => None,
            Self::Builds | Self::Pouring | Self::Daily | Self::Own => Some(Self::Puzzles),
            _ => Some(Self::Modes),
        }
    }
}

/// A screen of Sand Bingo to go to. Screens name each other through this, and import none.
#[derive(Clone)]
pub(crate) enum Route {
    /// A page of the lobby, and the name of the choice to select.
    Lobby(LobbyPage, String),
    /// A stage, with its seed if that is fixed.
    Play(Stage, Option<u32>),
    /// The next game of a series of Versus.
    Versus(Series),
    /// The options of Versus, with a series that goes on.
    VersusMenu(Series),
    /// The menu of remote Versus, for games with these options.
    WithFriend(Series),
    Room(RoomAddress),
    Daily(jiff::civil::Date),
    /// The scenes of the story that are due, if any are, and then another screen.
    Story(Box<Self>),
    /// A scene that has been told before, by its id.
    Retell(&'static str),
    /// A stage from the editor, and the way back there.
    Try(Stage, Box<Self>),
    Lesson(Lesson),
    Continue(Box<SavedGame>),
    /// A new game that goes on from the end of a replay.
    Branch(Box<Replay>),
    Watch(PathBuf, Box<Replay>),
    Review(Box<Replay>),
    /// The editor, as it was before a try or on the draft that was last left.
    Editor(Option<Box<editor::EditorState>>),
    /// The editor of build puzzles, likewise.
    BuildEditor(Option<Box<build::Papers>>),
    /// The draft of that editor, for its maker to solve.
    BuildProof(Box<build::Papers>),
    Build(Box<build::Puzzle>),
}

impl Route {
    pub fn open(self) -> Transition {
        Transition::Open(Box::new(|graphics, app| self.screen(graphics, app)))
    }

    fn screen(self, graphics: &Graphics, app: &mut AppContext) -> Result<Box<dyn Screen>> {
        achievements::review(app);
        Ok(match self {
            Self::Versus(series) => Box::new(BingoScreen::for_series(graphics, series)?),
            Self::VersusMenu(series) => Box::new(lobby::Lobby::for_series(graphics, app, series)?),
            Self::WithFriend(series) => Box::new(remote::FriendMenu::new(graphics, app, series)?),
            Self::Room(room) => Box::new(remote::RemoteScreen::joining(graphics, app, room, None)?),
            Self::Daily(date) => {
                Box::new(BingoScreen::new(graphics, daily_puzzle::daily_puzzle(date)?, None)?)
            }
            Self::Story(next) => match story::StoryScreen::of_due_scenes(graphics, app, &next)? {
                Some(story) => Box::new(story),
                None => next.screen(graphics, app)?,
            },
            Self::Retell(id) => Box::new(story::StoryScreen::retelling(graphics, id)?),
            Self::Lobby(page, choice) => Box::new(lobby::Lobby::new(graphics, app, page, &choice)?),
            Self::Play(stage, seed) => Box::new(BingoScreen::new(graphics, stage, seed)?),
            Self::Try(stage, back) => Box::new(BingoScreen::for_editor(graphics, stage, *back)?),
            Self::Lesson(lesson) => Box::new(BingoScreen::for_lesson(graphics, lesson)?),
            Self::Continue(saved) => Box::new(BingoScreen::continuing(graphics, &saved, app)?),
            Self::Branch(replay) => Box::new(BingoScreen::branching(graphics, &replay)?),
            Self::Watch(path, replay) => Box::new(ReplayScreen::new(graphics, path, *replay)?),
            Self::Review(replay) => Box::new(review_screen::ReviewScreen::new(graphics, *replay)?),
            Self::Editor(state) => Box::new(editor::Editor::new(graphics, app, state.map(|state| *state))?),
            Self::BuildEditor(papers) => Box::new(build::Editor::new(
                graphics,
                papers.map_or_else(|| build::Papers::open(app), |papers| *papers),
            )),
            Self::BuildProof(papers) => Box::new(build::BuildScreen::for_editor(graphics, *papers)),
            Self::Build(puzzle) => Box::new(build::BuildScreen::new(graphics, app, *puzzle)),
        })
    }

    /// Plays a stage or a puzzle, or watches a replay.
    pub fn of_file(path: PathBuf, is_replay: bool, app: &mut AppContext) -> Result<Self> {
        if is_replay || has_extension(&path, Replay::EXTENSION) {
            return Replay::read(&path).map(|replay| Self::Watch(path, Box::new(replay)));
        }
        if let Some(puzzle) = build::Puzzle::read(&path) {
            return Ok(Self::Build(Box::new(own_puzzles::receive_build(puzzle?, app))));
        }
        let (stage, notice) = Stage::read(&path)?;
        app.notices.extend(notice);
        Ok(Self::Play(own_puzzles::receive(stage, app), None))
    }

    /// Where a file that was dropped on the window in this frame leads. A wrong one gets a notice.
    pub fn of_dropped_file(frame: &mut Frame<'_>) -> Option<Self> {
        if let Some(room) = remote::pasted_room(frame.ui) {
            return Some(Self::Room(room));
        }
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

/// Where the editors' dialogs open.
fn stages_folder(app: &AppContext) -> PathBuf {
    if let Some(folder) = app.storage.path(STAGES_FOLDER) {
        // If it cannot be made, the dialog opens elsewhere and the stage can still be saved.
        let _ = storage::files::make_folder(&folder);
    }
    dialog_folder(app, STAGES_FOLDER)
}

fn dropped_path(frame: &Frame<'_>) -> Option<PathBuf> {
    frame.ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
}
