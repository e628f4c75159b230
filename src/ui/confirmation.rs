//! Asks before something that cannot be undone.

use egui::{Rect, Ui};

use super::i18n::tr;
use super::menu::{Menu, Row};
use super::page::Page;

pub(crate) struct Confirmation {
    /// The label of the button that goes ahead.
    action: String,
    page: Page,
    menu: Menu,
}

impl Confirmation {
    /// Cancel is selected, so a key that is pressed twice destroys nothing. Nor does a double click.
    pub fn new(action: String, consequence: String) -> Self {
        let page = Page { text: consequence, ..Page::new(tr!("are-you-sure")) };
        let mut menu = Menu::default();
        menu.ignores_double_clicks = true;
        Self { action, page, menu }
    }

    /// Returns whether to go ahead, once the player has answered.
    pub fn show(&mut self, ui: &Ui, area: Rect) -> Option<bool> {
        let rows = [Row::new(tr!("cancel"), false), Row::new(self.action.clone(), true)];
        self.page.show(ui, area, &mut self.menu, &rows, false).map(|(is_confirmed, _)| is_confirmed)
    }
}
