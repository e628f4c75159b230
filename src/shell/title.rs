//! The title screen, with a game that plays itself beside the menu.

use std::path::PathBuf;

use egui::{Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use crate::app::context::AppContext;
use crate::app::menus::{self, SettingsPage};
use crate::app::screen::{CustomPass, Flow, Frame, Screen};
use crate::base::error::Result;
use crate::games::bingo::rules::Replay;
use crate::games::bingo::{self, BingoScreen, Showcase};
use crate::games::{self, Launch};
use crate::render::{Graphics, RenderScene};
use crate::ui::i18n::tr;
use crate::ui::theme::{BRASS, CREAM, INK, OASIS, OASIS_LIGHT, body, display};
use crate::ui::{Menu, Row, paint};

const LOGO_HEIGHT: f32 = 236.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Menu,
    Settings,
    Credits,
}

#[derive(Clone)]
enum Choice {
    Continue,
    Game(&'static games::Entry),
    Topic(Topic),
    Quit,
}

pub(super) struct Title {
    topic: Topic,
    menu: Menu,
    settings: SettingsPage,
    unfinished: Option<(PathBuf, Replay)>,
    showcase: Showcase,
}

impl Title {
    pub fn new(graphics: &Graphics, app: &mut AppContext, topic: Topic) -> Result<Self> {
        let (unfinished, showcase) = (bingo::latest_unfinished(app), Showcase::new(graphics)?);
        Ok(Self { topic, menu: Menu::default(), settings: SettingsPage::default(), unfinished, showcase })
    }

    fn main_menu(&mut self, frame: &Frame<'_>, room: Rect) -> Flow {
        let mut rows =
            Vec::from_iter(self.unfinished.is_some().then(|| Row::new(tr!("continue"), Choice::Continue)));
        rows.extend(games::ALL.iter().map(|game| Row::new(tr!(game.label), Choice::Game(game))));
        let topics = [("settings", Topic::Settings), ("credits", Topic::Credits)];
        rows.extend(topics.map(|(id, topic)| Row::new(tr!(id), Choice::Topic(topic))));
        rows.push(Row::new(tr!("quit"), Choice::Quit));

        let height = (LOGO_HEIGHT + Menu::height(rows.len())).min(room.height());
        let all = Rect::from_center_size(room.center(), vec2(280.0, height));
        logo(frame.ui.painter(), all.center_top() + vec2(0.0, 90.0));
        match self
            .menu
            .show(frame.ui, all.with_min_y(all.top() + LOGO_HEIGHT), &rows)
            .map(|(choice, _)| choice)
        {
            Some(Choice::Continue) => {
                self.unfinished.clone().map_or(Flow::Stay, |(path, replay)| BingoScreen::resume(path, replay))
            }
            Some(Choice::Game(game)) => {
                Flow::Open(Box::new(|graphics, app| (game.open)(graphics, app, &Launch::default())))
            }
            Some(Choice::Topic(topic)) => Flow::open(move |graphics, app| Self::new(graphics, app, topic)),
            Some(Choice::Quit) => Flow::Quit,
            None => Flow::Stay,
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
    paint::outlined(painter, centre + vec2(0.0, 118.0), &tr!("tagline"), body(20.0), CREAM);
}

impl Screen for Title {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Flow> {
        let room = self.showcase.update(frame)?;
        let is_done = match self.topic {
            Topic::Menu => return Ok(self.main_menu(frame, room)),
            Topic::Settings => self.settings.show(frame.ui, room, frame.app),
            Topic::Credits => menus::credits(frame.ui, room, &mut self.menu),
        };
        Ok(if is_done { Flow::Title } else { Flow::Stay })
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
