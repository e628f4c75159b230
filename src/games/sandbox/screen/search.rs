//! Hands the keyboard to the palette's search field, and takes it back.

use egui::{Event, Key, Ui};

use super::SandboxScreen;
use crate::app::context::AppContext;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::buttons::Face;
use crate::games::sandbox::palette::Tab;
use crate::games::sandbox::toolbar::Toolbar;
use crate::ui;

impl SandboxScreen {
    /// Whether an event is the search field's. A click ends the typing, and then does what it always does.
    pub(super) fn is_typed(&mut self, event: &Event) -> bool {
        if matches!(event, Event::PointerButton { pressed: true, .. }) {
            self.palette.is_typing = false;
        }
        self.palette.is_typing
            && matches!(event, Event::Key { pressed: true, .. } | Event::Copy | Event::Paste(_))
    }

    /// Call once the field has taken the frame's text. Enter chooses the first result, and Tab or the down arrow
    /// goes to it.
    pub(super) fn follow_typing(&mut self, ui: &Ui, toolbar: &Toolbar, app: &mut AppContext) {
        let found = self.palette.list(self.toolbox.materials());
        if ui::pressed(ui, &[Key::Escape]) {
            self.palette.query.clear();
            self.palette.open(Tab::Favourites);
        } else if ui::pressed(ui, &[Key::Enter]) {
            if let Some(&first) = found.first().filter(|_| !self.palette.query.trim().is_empty()) {
                self.perform(Action::Material(first), app);
            }
        } else if ui::pressed(ui, &[Key::Tab, Key::ArrowDown]) {
            if let Some(chip) = toolbar.buttons.iter().find(|button| matches!(button.face, Face::Chip(_))) {
                self.controls.focus_on(chip.bounds.center());
            }
        } else {
            return;
        }
        self.palette.is_typing = false;
        self.has_news = true;
    }
}
