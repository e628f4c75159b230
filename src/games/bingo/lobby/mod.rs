//! The menus between the title screen and a game. Each page is a screen of its own.

mod map;
mod maps;
mod rows;

use self::map::Map;
use super::rules::{Aim, Stage};
use super::showcase::Showcase;
use super::{LobbyPage, Route, STAGES_FOLDER, dialog_folder, dropped_path, saved_games};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::Result;
use crate::render::{Graphics, RenderScene};
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::{self, Menu, Page, Row, StepDirection};

#[derive(Clone)]
enum LobbyAction {
    Go(Route),
    Back,
    Change(fn(&mut Stage, StepDirection)),
    /// Asks for a file with this extension.
    AskForFile(&'static str),
}

impl LobbyAction {
    /// The name by which a screen that comes back here can ask to have this selected.
    fn name(&self) -> String {
        match self {
            Self::Go(Route::Lobby(page, _)) => page.name().to_owned(),
            Self::Go(Route::Play(stage, _)) => stage.id.clone(),
            Self::Go(Route::Editor(_)) => "editor".to_owned(),
            Self::Go(Route::Watch(path, _)) => path.to_string_lossy().into_owned(),
            _ => String::new(),
        }
    }
}

enum Body {
    List(Vec<Row<LobbyAction>>, Menu),
    Map(Map<LobbyAction>),
}

pub(super) struct Lobby {
    page: LobbyPage,
    body: Body,
    custom: Stage,
    files: Option<FileDialog>,
    showcase: Showcase,
}

impl Lobby {
    /// Selects the choice whose name is `selected`, if there is one.
    pub fn new(graphics: &Graphics, app: &mut AppContext, page: LobbyPage, selected: &str) -> Result<Self> {
        let custom = Stage::custom(3, 14, 300, Aim::Statistics);
        let is_selected = |choice: &LobbyAction| !selected.is_empty() && choice.name() == selected;
        let map = |map: Map<LobbyAction>| {
            let selected =
                map.nodes.iter().position(|node| is_selected(&node.choice)).unwrap_or(map.selected);
            Body::Map(Map { selected, ..map })
        };
        let list = |(rows, first): (Vec<Row<LobbyAction>>, usize)| {
            let selected = rows.iter().position(|row| row.choice.as_ref().is_some_and(is_selected));
            Body::List(rows, Menu::at(selected.unwrap_or(first)))
        };
        let body = match page {
            LobbyPage::Campaign => map(maps::campaign(&app.user_data.progress)?),
            LobbyPage::Puzzles => map(maps::puzzles(&app.user_data.progress)?),
            LobbyPage::Modes => list(rows::modes(&app.user_data.progress)?),
            LobbyPage::Quick => list((rows::quick_games(&app.user_data.progress), 0)),
            LobbyPage::Custom => list((rows::custom_stage(&custom), 0)),
            LobbyPage::Replays => list((rows::replays(app), 0)),
        };
        Ok(Self { page, body, custom, files: None, showcase: Showcase::new(graphics)? })
    }

    fn follow(&mut self, choice: LobbyAction, turn: StepDirection, app: &AppContext) -> Transition {
        match choice {
            LobbyAction::Back if matches!(self.page, LobbyPage::Modes | LobbyPage::Puzzles) => {
                return Transition::Title;
            }
            LobbyAction::Back => return Route::Lobby(LobbyPage::Modes, self.page.name().into()).open(),
            LobbyAction::Go(route) => return route.open(),
            LobbyAction::AskForFile(extension) => {
                let name = if extension == Stage::EXTENSION { STAGES_FOLDER } else { saved_games::FINISHED };
                self.files = Some(FileDialog::to_open(&dialog_folder(app, name), extension));
            }
            LobbyAction::Change(change) => {
                change(&mut self.custom, turn);
                if let Body::List(rows, _) = &mut self.body {
                    *rows = rows::custom_stage(&self.custom);
                }
            }
        }
        Transition::Stay
    }

    fn show_body(&mut self, ui: &egui::Ui, area: egui::Rect) -> Option<(LobbyAction, StepDirection)> {
        match &mut self.body {
            Body::List(rows, menu) => {
                Page::new(tr!(self.page.name())).show(ui, area, menu, rows, LobbyAction::Back)
            }
            Body::Map(map) => {
                let back = ui::pressed(ui, &[egui::Key::Escape]).then_some(LobbyAction::Back);
                map.show(ui, area).or(back).map(|choice| (choice, StepDirection::Next))
            }
        }
    }
}

impl Screen for Lobby {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let selected = match &self.body {
            Body::List(rows, menu) => rows[menu.selected].choice.as_ref(),
            Body::Map(map) => Some(&map.nodes[map.selected].choice),
        };
        match selected {
            _ if self.page == LobbyPage::Custom => self.showcase.preview(&self.custom)?,
            Some(LobbyAction::Go(Route::Play(stage, _))) if self.page != LobbyPage::Modes => {
                self.showcase.preview(stage)?
            }
            _ => {}
        }
        let area = self.showcase.update(frame)?;
        let ui = frame.ui;
        let mut file = dropped_path(frame);
        let mut chosen = None;
        match self.files.as_mut().map(|dialog| dialog.show(ui, ui.ctx().content_rect())) {
            None => chosen = self.show_body(ui, area),
            Some(Some(Answer::Open(path))) => file = Some(path),
            Some(Some(_)) => self.files = None,
            Some(None) => {}
        }
        let wants_replay = self.page == LobbyPage::Replays && self.files.is_some();
        match (file.map(|path| Route::of_file(path, wants_replay, frame.app)), &mut self.files) {
            (Some(Ok(route)), _) => return Ok(route.open()),
            (Some(Err(problem)), Some(dialog)) => dialog.problem = Some(problem.to_string()),
            (Some(Err(problem)), None) => frame.app.notices.push(ui::capitalised(&problem.to_string())),
            (None, _) => {}
        }
        Ok(chosen.map_or(Transition::Stay, |(choice, turn)| self.follow(choice, turn, frame.app)))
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
