//! Asks what to call one of the player's scenes or stamps.

use std::path::Path;

use egui::{Rect, Ui, vec2};

use super::action::Action;
use super::names;
use crate::ui::i18n::tr;
use crate::ui::theme::{ALARM, body};
use crate::ui::{fields, paint};

pub(super) struct NameDialog {
    /// In the storage.
    name: String,
    title: String,
    /// Why the last name was refused.
    pub problem: Option<String>,
}

impl NameDialog {
    pub fn new(name: String) -> Self {
        Self { title: names::of_file(Path::new(&name)), name, problem: None }
    }

    pub fn show(&mut self, ui: &Ui, behind: Rect) -> Option<Action> {
        let room = fields::dialog_box(ui.painter(), behind, vec2(500.0, 250.0), &tr!("sandbox-name"));
        let place = room.with_max_y(room.top() + 44.0);
        if fields::text_field(ui, "name", place, &mut self.title, true) {
            self.problem = None;
        }
        if let Some(problem) = &self.problem {
            let top = place.center_bottom() + vec2(0.0, 10.0);
            paint::paragraph(ui.painter(), top, room.width(), problem, body(15.0), ALARM);
        }
        Some(match fields::confirm_or_cancel(ui, room, &tr!("save"))? {
            true => Action::Rename { name: self.name.clone(), title: self.title.clone() },
            false => Action::BackToShelf,
        })
    }
}
