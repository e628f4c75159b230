//! The rules and credits pages. Each returns true when the player closes it.

use egui::{Rect, Ui};

use crate::ui::i18n::tr;
use crate::ui::{Menu, Page, Row};

/// A game's rules, as the ids of messages. Each names a topic, and `ID-about` explains it.
#[derive(Clone, Copy)]
pub(crate) struct Rules(pub &'static [&'static str]);

impl Rules {
    pub fn show(self, ui: &Ui, area: Rect, menu: &mut Menu) -> bool {
        let row = |topic: &&str| Row::new(tr!(topic), false).about(tr!(format!("{topic}-about")));
        let rows: Vec<_> = self.0.iter().map(row).chain([Row::new(tr!("back"), true)]).collect();
        Page::new(tr!("rules")).show(ui, area, menu, &rows, true).is_some_and(|(is_done, _)| is_done)
    }
}

pub(crate) fn credits(ui: &Ui, area: Rect, menu: &mut Menu) -> bool {
    let text = ["credits-design", "credits-making", "credits-fonts", "credits-libraries"]
        .map(|id| tr!(id))
        .join("\n\n");
    Page { text, ..Page::new(tr!("credits")) }
        .show(ui, area, menu, &[Row::new(tr!("back"), ())], ())
        .is_some()
}
