//! Asks a puzzle's maker for its texts, such as their name and its caption.

use egui::{Align2, Rect, Ui, vec2};

use crate::base::store::text;
use crate::ui::i18n::tr;
use crate::ui::theme::{FAINT, body};
use crate::ui::{fields, paint};

const PITCH: f32 = 72.0;

struct Note {
    /// The id of its label.
    label: &'static str,
    text: String,
    max_chars: usize,
}

pub(super) struct NotesDialog {
    notes: Vec<Note>,
}

/// As much of `given` as a text in a puzzle's file may hold.
pub(super) fn one_line(given: &str, max_chars: usize) -> String {
    text::composed(given).chars().filter(|letter| !letter.is_control()).take(max_chars).collect()
}

impl NotesDialog {
    /// Each with the id of its label, its present text, and the most characters.
    pub fn new<'a>(notes: impl IntoIterator<Item = (&'static str, &'a String, usize)>) -> Self {
        let note = |(label, text, max_chars): (_, &String, _)| Note { label, text: text.clone(), max_chars };
        Self { notes: notes.into_iter().map(note).collect() }
    }

    /// Once it is closed, gives the texts in their order, or `None` if it was cancelled.
    pub fn show(&mut self, ui: &Ui, behind: Rect) -> Option<Option<Vec<String>>> {
        let size = vec2(600.0, 160.0 + PITCH * self.notes.len() as f32);
        let room = fields::dialog_box(ui.painter(), behind, size, &tr!("editor-notes"));
        for (index, Note { label, text, max_chars }) in self.notes.iter_mut().enumerate() {
            let place =
                Rect::from_min_size(room.min + vec2(0.0, PITCH * index as f32), vec2(room.width(), 62.0));
            let (heading, field) = place.split_top_bottom_at_y(place.top() + 24.0);
            let count = format!("{} / {max_chars}", text.chars().count());
            paint::fitted_to(ui.painter(), heading, Align2::LEFT_CENTER, &tr!(label), body(15.0), FAINT);
            paint::fitted_to(ui.painter(), heading, Align2::RIGHT_CENTER, &count, body(13.0), FAINT);
            if fields::text_field(ui, label, field, text, index == 0) {
                *text = text.chars().take(*max_chars).collect();
            }
        }
        let is_confirmed = fields::confirm_or_cancel(ui, room, &tr!("save"))?;
        Some(
            is_confirmed
                .then(|| self.notes.iter().map(|note| one_line(&note.text, note.max_chars)).collect()),
        )
    }
}
