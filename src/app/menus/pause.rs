//! The pause menu of every game.

use egui::Rect;

use super::{Rules, SettingsPage};
use crate::app::screen::Frame;
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::{Menu, Page, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paused<Own> {
    Resume,
    Title,
    Own(Own),
}

#[derive(Clone)]
enum Choice<Own> {
    Done(Paused<Own>),
    Rules,
    Settings,
}

enum Place {
    Menu,
    Rules,
    Settings(SettingsPage),
}

pub(crate) struct PauseMenu {
    rules: Rules,
    /// What becomes of the game if the player leaves.
    leaving: &'static str,
    place: Place,
    menu: Menu,
}

impl PauseMenu {
    pub fn new(rules: Rules, leaving: &'static str) -> Self {
        Self { rules, leaving, place: Place::Menu, menu: Menu::default() }
    }

    /// The game's `own` rows come after Resume.
    pub fn show<Own: Clone>(
        &mut self,
        frame: &mut Frame<'_>,
        room: Rect,
        own: Vec<Row<Own>>,
    ) -> Option<Paused<Own>> {
        let (ui, resume) = (frame.ui, Choice::Done(Paused::Resume));
        let rules_row = own.len() + 1;
        (self.place, self.menu) = match &mut self.place {
            Place::Rules => {
                self.rules.show(ui, room, &mut self.menu).then(|| (Place::Menu, Menu::at(rules_row)))?
            }
            Place::Settings(page) => {
                page.show(ui, room, frame.app).then(|| (Place::Menu, Menu::at(rules_row + 1)))?
            }
            Place::Menu => {
                let mut rows = vec![Row::new(tr!("resume"), resume.clone())];
                rows.extend(own.into_iter().map(|row| row.map(|own| Choice::Done(Paused::Own(own)))));
                rows.push(Row::new(tr!("rules"), Choice::Rules));
                rows.push(Row::new(tr!("settings"), Choice::Settings));
                rows.push(
                    Row::new(tr!("title-screen"), Choice::Done(Paused::Title)).about(tr!(self.leaving)),
                );
                let chosen = Page::new(tr!("paused")).show(ui, room, &mut self.menu, &rows, resume.clone());
                match chosen.map(|(choice, _)| choice).or(frame.asks_for(Action::Pause).then_some(resume))? {
                    Choice::Rules => (Place::Rules, Menu::default()),
                    Choice::Settings => (Place::Settings(SettingsPage::default()), Menu::default()),
                    Choice::Done(choice) => {
                        ui.ctx().request_repaint();
                        return Some(choice);
                    }
                }
            }
        };
        ui.ctx().request_repaint();
        None
    }
}
