//! What a person plays at, here or with a friend: the table, its picture, the controls and the ghost.

use crate::app::screen::Frame;
use crate::base::error::Result;
use crate::games::bingo::controls::Controls;
use crate::games::bingo::foresight::Foresight;
use crate::games::bingo::rules::{Game, Match};
use crate::games::bingo::table::Table;
use crate::games::bingo::view::{Button, Layout, Presenter};
use crate::render::Graphics;
use crate::ui::i18n::tr;
use crate::ui::input::Action;

/// The last board is left alone for a moment before the result appears.
pub(in crate::games::bingo) const RESULT_DELAY_TICKS: u32 = 90;

pub(in crate::games::bingo) struct Desk {
    pub table: Table,
    pub presenter: Presenter,
    pub controls: Controls,
    pub foresight: Foresight,
}

impl Desk {
    pub fn new(graphics: &Graphics, game_match: &mut Match, controls: Controls) -> Result<Self> {
        Ok(Self {
            table: Table::new(graphics, game_match)?,
            presenter: Presenter::new(graphics),
            controls,
            foresight: Foresight::new(&graphics.gpu),
        })
    }

    /// Goes on with the match on another device.
    pub fn renew(&mut self, graphics: &Graphics, game_match: &mut Match) -> Result<()> {
        self.table = Table::new(graphics, game_match)?;
        self.presenter = Presenter::new(graphics);
        self.foresight = Foresight::new(&graphics.gpu);
        self.controls.release();
        Ok(())
    }

    pub fn read_input(&mut self, frame: &Frame<'_>, layout: &Layout, game: &Game) {
        let keys = &frame.app.user_data.settings.keys;
        let is_pressed = frame.ui.input(|input| self.controls.read(&input.events, keys, layout.board));
        self.controls.stick = frame.pad.stick;
        if is_pressed || frame.asks_for(Action::Skip) {
            self.table.skip(game);
        }
    }

    /// The funnel follows the mouse behind a menu too, or it would jump at the next move.
    pub fn follow_pointer(&mut self, frame: &Frame<'_>, layout: &Layout) {
        frame.ui.input(|input| self.controls.follow_pointer(&input.events, layout.board));
    }

    /// Changes between the table and the flat view.
    pub fn view_button(layout: &Layout, is_live: bool) -> Button {
        Button {
            label: if layout.is_flat { tr!("table-view") } else { tr!("flat") },
            is_enabled: is_live && layout.is_wide,
        }
    }
}
