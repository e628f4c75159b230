//! The menus between the title screen and a game. Each place is a screen of its own.

mod rows;

use std::path::PathBuf;

use super::rules::tutorial::Lesson;
use super::rules::{Aim, Replay, Stage, stage};
use super::showcase::Showcase;
use super::{LobbyPage, Route};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Flow, Frame, Screen};
use crate::base::error::{Error, Result};
use crate::render::{Graphics, RenderScene};
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::{self, Menu, Page, Row, Turn};

#[derive(Clone)]
enum Choice {
    Go(LobbyPage),
    Back,
    Tutorial,
    /// Starts a stage, with its seed if that is fixed.
    Start(Stage, Option<u32>),
    Resume(PathBuf, Replay),
    Watch(PathBuf, Replay),
    Change(fn(&mut Stage, Turn)),
    AskForFile(&'static str),
}

impl Choice {
    /// What a screen that comes back here can ask to have selected.
    fn name(&self) -> String {
        match self {
            Self::Go(place) => place.name().to_owned(),
            Self::Start(stage, _) => stage.id.clone(),
            Self::Watch(path, _) | Self::Resume(path, _) => path.to_string_lossy().into_owned(),
            _ => String::new(),
        }
    }
}

pub(super) struct Lobby {
    place: LobbyPage,
    rows: Vec<Row<Choice>>,
    menu: Menu,
    custom: Stage,
    files: Option<FileDialog>,
    showcase: Showcase,
}

impl Lobby {
    /// The row called `selected` is, if there is one.
    pub fn new(graphics: &Graphics, app: &mut AppContext, place: LobbyPage, selected: &str) -> Result<Self> {
        let custom = Stage::custom(3, 14, 300, Aim::Statistics);
        let (rows, usual) = rows::of(place, app, &custom)?;
        let named = rows.iter().position(|row| {
            !selected.is_empty() && row.choice.as_ref().is_some_and(|choice| choice.name() == selected)
        });
        Ok(Self {
            place,
            rows,
            menu: Menu::at(named.unwrap_or(usual)),
            custom,
            files: None,
            showcase: Showcase::new(graphics)?,
        })
    }

    fn follow(&mut self, choice: Choice, turn: Turn, app: &mut AppContext) -> Result<Flow> {
        match choice {
            Choice::Back if self.place == LobbyPage::Modes => return Ok(Flow::Title),
            Choice::Back => return Ok(Route::Lobby(LobbyPage::Modes, self.place.name().into()).open()),
            Choice::Go(place) => return Ok(Route::Lobby(place, String::new()).open()),
            Choice::Tutorial => return Ok(Route::Lesson(Lesson::Own).open()),
            Choice::Start(stage, seed) => return Ok(Route::Play(stage, seed).open()),
            Choice::Resume(path, replay) => return Ok(Route::Resume(path, replay).open()),
            Choice::Watch(path, replay) => {
                return Ok(Route::Watch(path, replay).open());
            }
            Choice::AskForFile(extension) => {
                self.files =
                    Some(FileDialog::to_open(&std::env::current_dir().unwrap_or_default(), extension));
            }
            Choice::Change(change) => {
                change(&mut self.custom, turn);
                self.rows = rows::of(self.place, app, &self.custom)?.0;
            }
        }
        Ok(Flow::Stay)
    }

    fn read_file(&self, path: PathBuf, app: &mut AppContext) -> Result<Choice> {
        if self.place == LobbyPage::Replays || crate::base::store::has_extension(&path, Replay::EXTENSION) {
            return Replay::read(&path).map(|replay| Choice::Watch(path, replay));
        }
        let (stage, notice) = stage::Stage::read(&path)?;
        app.notices.extend(notice);
        Ok(Choice::Start(stage, None))
    }
}

impl Screen for Lobby {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Flow> {
        match &self.rows[self.menu.selected].choice {
            _ if self.place == LobbyPage::Custom => self.showcase.preview(frame.graphics, &self.custom)?,
            Some(Choice::Start(stage, _)) if self.place != LobbyPage::Modes => {
                self.showcase.preview(frame.graphics, stage)?
            }
            _ => {}
        }
        let (room, ui) = (self.showcase.update(frame)?, frame.ui);
        let mut file = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let mut chosen = None;
        match self.files.as_mut().map(|dialog| dialog.show(ui, ui.ctx().content_rect())) {
            None => {
                chosen =
                    Page::new(tr!(self.place.name())).show(ui, room, &mut self.menu, &self.rows, Choice::Back)
            }
            Some(Some(Answer::Open(path))) => file = Some(path),
            Some(Some(_)) => self.files = None,
            Some(None) => {}
        }
        let explain = |problem: Error| ui::capitalised(&problem.to_string());
        match (file.map(|path| self.read_file(path, frame.app)), &mut self.files) {
            (Some(Ok(choice)), _) => chosen = Some((choice, Turn::Onward)),
            (Some(Err(problem)), Some(dialog)) => dialog.problem = Some(problem.to_string()),
            (Some(Err(problem)), None) => frame.app.notices.push(explain(problem)),
            (None, _) => {}
        }
        chosen.map_or(Ok(Flow::Stay), |(choice, turn)| self.follow(choice, turn, frame.app))
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.showcase = Showcase::new(graphics)?;
        Ok(())
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.showcase.take_scene()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        self.showcase.custom_pass()
    }
}
