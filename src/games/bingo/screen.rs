//! The flow of a sitting: choose a bot, play, pause, see the result.

use egui::Key;

use super::controls::Controls;
use super::rules::{Bot, Phase};
use super::table::Table;
use super::view::menus::{self, Choice};
use super::view::{Layout, hud};
use crate::error::Result;
use crate::games::Launch;
use crate::render::Graphics;
use crate::screen::{Exhibit, Flow, Frame, Screen};
use crate::ui::{self, Menu};

/// The last board is left in view for a moment before the result covers it.
const RESULT_DELAY_TICKS: u32 = 70;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Choosing,
    Playing,
    Paused,
}

pub(crate) struct BingoScreen {
    pub table: Table,
    launch: Launch,
    mode: Mode,
    /// Where Back leads from the choice of bot. `None` is the title screen.
    came_from: Option<Mode>,
    menu: Menu,
    controls: Controls,
    shows_board: bool,
}

impl BingoScreen {
    pub fn new(graphics: &Graphics, launch: &Launch) -> Result<Self> {
        Ok(Self {
            table: Table::new(graphics, None, launch.bot.unwrap_or(Bot::EASY), launch.next_seed())?,
            launch: launch.clone(),
            mode: if launch.at_once { Mode::Playing } else { Mode::Choosing },
            came_from: None,
            menu: Menu::default(),
            controls: Controls::default(),
            shows_board: false,
        })
    }

    fn play(&mut self, frame: &Frame<'_>, layout: &Layout) -> Result<Option<Choice>> {
        let ui = frame.ui;
        ui.input(|input| self.controls.read(&input.events, layout.board));
        self.table.advance(frame.ticks, |game| self.controls.tick(game))?;
        self.paint_game(ui, layout);

        let Table { game, effects, .. } = &self.table;
        if game.outcome().is_some() {
            let shown_for = effects.phase_ticks.checked_sub(RESULT_DELAY_TICKS);
            if shown_for.is_none_or(|ticks| ticks < menus::RESULT_FADE_TICKS) || !effects.is_at_rest() {
                ui.ctx().request_repaint();
            }
            return Ok(shown_for.and_then(|ticks| menus::result(ui, layout, &mut self.menu, game, ticks)));
        }
        if game.phase != Phase::Aiming
            || !self.controls.is_idle()
            || !effects.is_at_rest()
            || frame.ticks == 0
        {
            ui.ctx().request_repaint();
        }
        let pauses = ui::button(ui, layout.pause_button, "Pause")
            || ui::pressed(ui, &[Key::Escape, Key::P])
            || ui::lost_focus(ui);
        Ok(pauses.then_some(Choice::Pause))
    }

    fn paint_game(&mut self, ui: &egui::Ui, layout: &Layout) {
        hud::paint(ui.painter(), layout, &self.table.game, &self.table.effects);
        if self.mode == Mode::Playing {
            hud::paint_hint(ui.painter(), layout, &self.table.game);
        }
        self.table.place = layout.board;
        self.table.paint(ui.painter());
    }

    fn follow(&mut self, choice: Choice, graphics: &Graphics) -> Result<Flow> {
        self.menu = Menu::default();
        self.controls.release();
        self.mode = match choice {
            Choice::Title => return Ok(Flow::Title),
            Choice::Back => match self.came_from {
                Some(mode) => mode,
                None => return Ok(Flow::Title),
            },
            Choice::Pause => Mode::Paused,
            Choice::Resume => Mode::Playing,
            Choice::Start(bot) => {
                self.table = Table::new(graphics, None, bot, self.launch.next_seed())?;
                Mode::Playing
            }
            Choice::ChooseBot => {
                self.came_from = Some(self.mode);
                self.menu.selected = Bot::ALL.iter().position(|&bot| bot == self.table.game.bot).unwrap_or(0);
                Mode::Choosing
            }
        };
        Ok(Flow::Stay)
    }
}

impl Screen for BingoScreen {
    fn update(&mut self, frame: &Frame<'_>) -> Result<Flow> {
        let ui = frame.ui;
        let layout = Layout::new(ui.ctx().content_rect(), ui.pixels_per_point());
        self.shows_board = self.mode != Mode::Choosing;
        if self.mode != Mode::Playing {
            // The funnel follows the mouse behind a menu too, or it would jump at the next move.
            let mut moves = ui.input(|input| input.events.clone());
            moves.retain(|event| matches!(event, egui::Event::PointerMoved(_)));
            self.controls.read(&moves, layout.board);
        }
        let choice = match self.mode {
            Mode::Choosing => menus::choose_bot(ui, &mut self.menu),
            Mode::Playing => self.play(frame, &layout)?,
            Mode::Paused => {
                self.paint_game(ui, &layout);
                menus::pause(ui, &layout, &mut self.menu, self.table.game.bot)
            }
        };
        let Some(choice) = choice else { return Ok(Flow::Stay) };
        ui.ctx().request_repaint();
        let flow = self.follow(choice, frame.graphics);
        // The choice may have made a new table.
        self.table.place = layout.board;
        flow
    }

    fn exhibit(&mut self) -> Option<&mut dyn Exhibit> {
        self.shows_board.then_some(&mut self.table)
    }
}
