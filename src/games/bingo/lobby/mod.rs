//! The menus between the title screen and a game. Each page is a screen of its own.

mod calendar;
mod map;
mod maps;
mod medals;
mod puzzle_rows;
mod rows;
mod versus;

use self::calendar::Calendar;
use self::map::Map;
use super::rules::versus::Series;
use super::rules::{Aim, Stage};
use super::showcase::Showcase;
use super::{LobbyPage, Route, STAGES_FOLDER, build, dialog_folder, dropped_path, saved_games};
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
    /// For what is there only to be looked at.
    Stay,
    Change(fn(&mut Stage, StepDirection)),
    ChangeSeries(fn(&mut Series, StepDirection)),
    TurnMonth(StepDirection),
    CopyDaily,
    /// Asks for a file with this extension.
    AskForFile(&'static str),
}

impl LobbyAction {
    /// The name by which a screen that comes back here can ask to have this selected.
    fn name(&self) -> String {
        match self {
            Self::Go(Route::Lobby(page, _)) => page.name().to_owned(),
            Self::Go(Route::Play(stage, _)) => stage.id.clone(),
            Self::Go(Route::Build(puzzle)) => puzzle.id.clone(),
            Self::Go(Route::BuildEditor(_)) => "build-editor".to_owned(),
            Self::Go(Route::Retell(id)) => (*id).to_owned(),
            Self::Go(Route::Editor(_)) => "editor".to_owned(),
            Self::Go(Route::Watch(path, _)) => path.to_string_lossy().into_owned(),
            _ => String::new(),
        }
    }
}

enum Body {
    List(Vec<Row<LobbyAction>>, Menu),
    Map(Map<LobbyAction>),
    Calendar(Box<Calendar>),
}

pub(super) struct Lobby {
    page: LobbyPage,
    body: Body,
    custom: Stage,
    series: Series,
    /// The stage that the series would play next.
    versus: Stage,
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
            LobbyPage::Builds => map(maps::builds(&app.user_data.progress)?),
            LobbyPage::Pouring => map(maps::pouring(&app.user_data.progress)?),
            LobbyPage::Achievements => map(medals::achievements(&app.user_data.progress)),
            LobbyPage::Daily => Body::Calendar(Box::new(Calendar::new(selected, &app.user_data.progress))),
            LobbyPage::Puzzles => list((puzzle_rows::kinds(&app.user_data.progress), 0)),
            LobbyPage::Own => list((puzzle_rows::own(app), 0)),
            LobbyPage::Story => list((rows::story(&app.user_data.progress), 0)),
            LobbyPage::Versus => list((versus::rows(Series::default()), 0)),
            LobbyPage::Modes => list(rows::modes(&app.user_data.progress)?),
            LobbyPage::Quick => list((rows::quick_games(&app.user_data.progress), 0)),
            LobbyPage::Custom => list((rows::custom_stage(&custom), 0)),
            LobbyPage::Replays => list((rows::replays(app), 0)),
        };
        let showcase = Showcase::new(graphics)?;
        Ok(Self {
            page,
            body,
            custom,
            series: Series::default(),
            versus: Stage::versus(),
            files: None,
            showcase,
        })
    }

    pub fn for_series(graphics: &Graphics, app: &mut AppContext, series: Series) -> Result<Self> {
        let mut lobby = Self::new(graphics, app, LobbyPage::Versus, "")?;
        lobby.set_series(series)?;
        Ok(lobby)
    }

    fn set_series(&mut self, series: Series) -> Result<()> {
        self.series = series;
        self.versus = series.options.stage()?;
        if let Body::List(rows, _) = &mut self.body {
            *rows = versus::rows(series);
        }
        Ok(())
    }

    fn follow(
        &mut self,
        choice: LobbyAction,
        turn: StepDirection,
        frame: &mut Frame<'_>,
    ) -> Result<Transition> {
        let app = &mut *frame.app;
        match choice {
            LobbyAction::Back => {
                let up = |parent| Route::Lobby(parent, self.page.name().into()).open();
                return Ok(self.page.parent().map_or(Transition::Title, up));
            }
            LobbyAction::Go(route) => return Ok(route.open()),
            LobbyAction::Stay => {}
            LobbyAction::ChangeSeries(change) => {
                let mut series = self.series;
                change(&mut series, turn);
                self.set_series(series)?;
            }
            LobbyAction::TurnMonth(way) => {
                if let Body::Calendar(calendar) = &mut self.body {
                    calendar.turn_month(way, &app.user_data.progress);
                }
            }
            LobbyAction::CopyDaily => {
                if let Body::Calendar(calendar) = &self.body {
                    calendar.copy_todays_line(frame.ui, app);
                }
            }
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
        frame.ui.ctx().request_repaint();
        Ok(Transition::Stay)
    }

    fn show_body(&mut self, ui: &egui::Ui, area: egui::Rect) -> Option<(LobbyAction, StepDirection)> {
        let map = match &mut self.body {
            Body::List(rows, menu) => {
                return Page::new(tr!(self.page.name())).show(ui, area, menu, rows, LobbyAction::Back);
            }
            Body::Map(map) => map,
            Body::Calendar(calendar) => &mut calendar.map,
        };
        let back = ui::pressed(ui, &[egui::Key::Escape]).then_some(LobbyAction::Back);
        map.show(ui, area).or(back).map(|choice| (choice, StepDirection::Next))
    }

    /// Puts the board of whatever is selected on the table.
    fn preview(&mut self, frame: &mut Frame<'_>) -> Result<()> {
        let selected = match &mut self.body {
            Body::List(rows, menu) => rows[menu.selected].choice.as_ref(),
            Body::Map(map) => Some(&map.nodes[map.selected].choice),
            Body::Calendar(calendar) => {
                return calendar
                    .update(frame.ui, frame.app)
                    .map_or(Ok(()), |stage| self.showcase.preview(stage));
            }
        };
        match (self.page, selected) {
            (LobbyPage::Modes, _) => Ok(()),
            (LobbyPage::Custom, _) => self.showcase.preview(&self.custom),
            (LobbyPage::Versus, _) => self.showcase.preview(&self.versus),
            (_, Some(LobbyAction::Go(Route::Play(stage, _)))) => self.showcase.preview(stage),
            (_, Some(LobbyAction::Go(Route::Build(puzzle)))) => {
                let picture = || build::picture::picture(puzzle, &puzzle.scene);
                self.showcase.preview_picture(frame.ui.ctx(), &puzzle.id, picture)
            }
            _ => Ok(()),
        }
    }
}

impl Screen for Lobby {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        self.preview(frame)?;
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
        chosen.map_or(Ok(Transition::Stay), |(choice, turn)| self.follow(choice, turn, frame))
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
