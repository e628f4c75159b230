//! The title screen, with a game that plays itself beside the menu.

use egui::{Key, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use crate::app::context::AppContext;
use crate::app::menus::{self, SettingsPage, TransferPage};
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::Result;
use crate::games::bingo::{self, LobbyPage, Route, SavedGame, Showcase};
use crate::games::{self, Launch};
use crate::platform::IS_BROWSER;
use crate::platform::rooms::RoomAddress;
use crate::render::{Graphics, RenderScene};
use crate::ui::i18n::tr;
use crate::ui::theme::{BRASS, CREAM, INK, OASIS, OASIS_LIGHT, body, display};
use crate::ui::{self, Menu, Row, paint};

const LOGO_HEIGHT: f32 = 236.0;
/// The games on the first page. The rest are under "More games".
const FIRST_GAMES: [&str; 2] = ["bingo", "sandbox"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Menu,
    MoreGames,
    Settings,
    Transfer,
    Credits,
}

#[derive(Clone)]
enum TitleRow {
    Bingo(Route),
    Game(&'static games::Entry),
    Topic(Topic),
    Quit,
}

pub(super) struct Title {
    topic: Topic,
    menu: Menu,
    settings: SettingsPage,
    transfer: TransferPage,
    unfinished: Option<SavedGame>,
    /// A remote game that the player has dropped out of, whose seat still waits.
    way_back: Option<RoomAddress>,
    showcase: Showcase,
}

impl Title {
    pub fn new(graphics: &Graphics, app: &mut AppContext, topic: Topic) -> Result<Self> {
        let (unfinished, showcase) = (bingo::latest_unfinished(app), Showcase::new(graphics)?);
        Ok(Self {
            topic,
            menu: Menu::default(),
            settings: SettingsPage::default(),
            transfer: TransferPage::default(),
            unfinished,
            way_back: bingo::remote::room_to_go_back_to(app),
            showcase,
        })
    }

    fn show_menu(&mut self, frame: &Frame<'_>, area: Rect) -> Transition {
        let game = |game: &'static games::Entry| Row::new(tr!(game.label), TitleRow::Game(game));
        let (first, others): (Vec<_>, Vec<_>) =
            games::ALL.iter().partition(|game| FIRST_GAMES.contains(&game.name));
        let mut rows: Vec<_>;
        if self.topic == Topic::MoreGames {
            rows = others.into_iter().map(game).collect();
            rows.push(Row::new(tr!("back"), TitleRow::Topic(Topic::Menu)));
        } else {
            rows = first
                .into_iter()
                .map(|first| game(first).about(tr!(format!("title-{}", first.name))))
                .collect();
            let puzzles = Route::Lobby(LobbyPage::Puzzles, String::new());
            rows.insert(1, Row::new(tr!("puzzles"), TitleRow::Bingo(puzzles)).about(tr!("title-puzzles")));
            let achievements = Route::Lobby(LobbyPage::Achievements, String::new());
            rows.push(Row::new(tr!("achievements"), TitleRow::Bingo(achievements)));
            if let Some(saved) = self.unfinished.clone() {
                rows.insert(0, Row::new(tr!("continue"), TitleRow::Bingo(Route::Continue(Box::new(saved)))));
            }
            if let Some(room) = self.way_back.clone() {
                let row = Row::new(tr!("remote-go-back"), TitleRow::Bingo(Route::Room(room)));
                rows.insert(0, row.about(tr!("remote-go-back-about")));
            }
            let topics = [
                ("more-games", Topic::MoreGames),
                ("settings", Topic::Settings),
                ("transfer", Topic::Transfer),
                ("credits", Topic::Credits),
            ];
            rows.extend(topics.map(|(id, topic)| Row::new(tr!(id), TitleRow::Topic(topic))));
            rows.extend((!IS_BROWSER).then(|| Row::new(tr!("quit"), TitleRow::Quit)));
        }

        // The same on both pages, so that the logo stays where it is.
        let height = (LOGO_HEIGHT + Menu::height(10) + 20.0).min(area.height());
        let (painter, all) = (frame.ui.painter(), Rect::from_center_size(area.center(), vec2(280.0, height)));
        logo(painter, all.center_top() + vec2(0.0, 90.0));
        let list = all.with_min_y(all.top() + LOGO_HEIGHT);
        let chosen = self.menu.show(frame.ui, list, &rows).map(|(choice, _)| choice);
        let about = &rows[self.menu.selected].about;
        let under = list.center_top() + vec2(0.0, Menu::height(rows.len()) + 26.0);
        let over = list.center_top() - vec2(0.0, 28.0);
        // A long menu leaves no room under it, so the words take the tagline's place.
        let has_room = under.y + 16.0 <= area.bottom();
        if has_room || about.is_empty() {
            paint::outlined(painter, over, &tr!("tagline"), body(20.0), CREAM);
        }
        if !about.is_empty() {
            paint::pill(
                painter,
                if has_room { under } else { over },
                area.width() - 32.0,
                about,
                body(16.0),
                CREAM,
            );
        }
        let is_back = self.topic == Topic::MoreGames && ui::pressed(frame.ui, &[Key::Escape]);
        match chosen.or(is_back.then_some(TitleRow::Topic(Topic::Menu))) {
            Some(TitleRow::Bingo(route)) => route.open(),
            Some(TitleRow::Game(game)) => {
                Transition::Open(Box::new(|graphics, app| (game.open)(graphics, app, &Launch::default())))
            }
            Some(TitleRow::Topic(topic @ (Topic::Menu | Topic::MoreGames))) => {
                self.topic = topic;
                self.menu = Menu::default();
                self.menu.ignores_double_clicks = true;
                frame.ui.ctx().request_repaint();
                Transition::Stay
            }
            Some(TitleRow::Topic(topic)) => {
                Transition::open(move |graphics, app| Self::new(graphics, app, topic))
            }
            Some(TitleRow::Quit) => Transition::Quit,
            None => Transition::Stay,
        }
    }
}

/// The five letters of BINGO are five cells in a line.
fn logo(painter: &Painter, centre: Pos2) {
    paint::shadowed(painter, centre - vec2(0.0, 42.0), "SAND", display(118.0), BRASS);
    for (index, letter) in (-2..).zip("BINGO".chars()) {
        let cell = Rect::from_center_size(centre + vec2(index as f32 * 76.0, 54.0), Vec2::splat(70.0));
        painter.rect_filled(cell.translate(vec2(0.0, 6.0)), 12.0, INK.gamma_multiply(0.75));
        painter.rect(cell, 12.0, OASIS, Stroke::new(2.0, OASIS_LIGHT), StrokeKind::Inside);
        paint::speckle(painter, cell.shrink(5.0), OASIS_LIGHT);
        paint::centred(painter, cell.center(), letter, display(58.0), INK);
    }
}

impl Screen for Title {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let area = self.showcase.update(frame)?;
        if let Some(route) = Route::of_dropped_file(frame) {
            return Ok(route.open());
        }
        let is_done = match self.topic {
            Topic::Menu | Topic::MoreGames => return Ok(self.show_menu(frame, area)),
            Topic::Settings => self.settings.show(frame.ui, area, frame.app),
            Topic::Transfer => self.transfer.show(frame.ui, area, frame.app),
            Topic::Credits => menus::credits(frame.ui, area, &mut self.menu),
        };
        Ok(if is_done { Transition::Title } else { Transition::Stay })
    }

    fn renew(&mut self, graphics: &Graphics, _: &mut AppContext) -> Result<()> {
        self.showcase = Showcase::new(graphics)?;
        Ok(())
    }

    fn leave(&mut self, app: &mut AppContext) {
        self.transfer.leave(app);
    }

    fn take_scene(&mut self) -> Option<RenderScene> {
        self.showcase.take_scene()
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        self.showcase.custom_pass()
    }
}
