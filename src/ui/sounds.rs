//! Lets a menu ask for a sound without knowing who plays it.

use egui::{Context, Id, Ui};

fn id() -> Id {
    Id::unique("menu sound")
}

pub(super) fn note(ui: &Ui, is_choice: bool) {
    ui.data_mut(|data| data.insert_temp(id(), is_choice));
}

/// `true` if something was chosen in the last frame, and `false` if only the selection moved.
pub(crate) fn take(context: &Context) -> Option<bool> {
    context.data_mut(|data| data.remove_temp(id()))
}
