//! Lets a menu ask for a sound without depending on the audio code.

use egui::{Context, Id, Ui};

fn id() -> Id {
    Id::unique("menu sound")
}

pub(crate) fn request(ui: &Ui, is_choice: bool) {
    ui.data_mut(|data| data.insert_temp(id(), is_choice));
}

/// Takes the frame's request: `true` if a row was chosen, and `false` if only the selection moved.
pub(crate) fn take(context: &Context) -> Option<bool> {
    context.data_mut(|data| data.remove_temp(id()))
}
