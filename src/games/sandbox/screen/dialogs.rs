//! Shows whichever dialog is open, and turns its answer into an action.

use super::SandboxScreen;
use crate::app::screen::Frame;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::discoveries::Book;
use crate::games::sandbox::name_dialog::NameDialog;
use crate::games::sandbox::picture_dialog::PictureDialog;
use crate::games::sandbox::scene_dialog::SceneDialog;
use crate::games::sandbox::shelf::Shelf;
use crate::ui::file_dialog::{Answer, FileDialog};
use crate::ui::i18n::tr;
use crate::ui::{Confirmation, Menu, Page, Row, paint};

pub(super) enum Dialog {
    Scene(SceneDialog),
    File {
        dialog: FileDialog,
        then_leaves: bool,
    },
    Shelf(Shelf),
    /// These two ask about an item, and hold the shelf to go back to.
    Name(NameDialog, Shelf),
    Remove(Confirmation, String, Shelf),
    Picture(PictureDialog),
    Book(Book),
    Leave(Menu),
}

impl SandboxScreen {
    pub(super) fn close_dialog(&mut self) {
        self.dialog = None;
        self.closed_dialogs += 1;
    }

    pub(super) fn show_dialog(&mut self, frame: &Frame<'_>) -> Option<Action> {
        let (ui, screen) = (frame.ui, frame.ui.ctx().content_rect());
        // The other dialogs dim the screen themselves.
        if matches!(self.dialog, Some(Dialog::Remove(..) | Dialog::Leave(_))) {
            paint::dim(ui.painter(), screen);
        }
        match self.dialog.as_mut()? {
            Dialog::Scene(dialog) => dialog.show(ui, screen),
            Dialog::Shelf(shelf) => {
                shelf.show(ui, frame.pad, &mut self.thumbnails, self.art.as_ref().map(|art| &art.icons)?)
            }
            Dialog::Book(book) => book.show(ui, frame.pad),
            Dialog::Name(dialog, _) => dialog.show(ui, screen),
            Dialog::Remove(question, name, _) => Some(match question.show(ui, Page::room(ui))? {
                true => Action::Remove(name.clone()),
                false => Action::BackToShelf,
            }),
            Dialog::File { dialog, .. } => dialog.show(ui, screen).map(|answer| match answer {
                Answer::Open(path) => Action::Open(path),
                Answer::Save(path) => Action::Save(path),
                Answer::Cancel => Action::CloseDialog,
            }),
            Dialog::Picture(dialog) => {
                let (way, path) = (dialog.show(ui)?, dialog.path.clone());
                if way.is_some() {
                    // This dialog closes at once, which must not cancel its answer.
                    self.dialog = None;
                    self.open(path, way);
                }
                Some(Action::CloseDialog)
            }
            Dialog::Leave(menu) => {
                let text = match frame.app.unsaved() {
                    Some(_) => tr!("sandbox-leave-about"),
                    None if self.simulation.player_revision == 0 => tr!("sandbox-leave-untouched"),
                    None => tr!("sandbox-leave-kept"),
                };
                let rows = [
                    Row::new(tr!("sandbox-save-and-leave"), Action::SaveAndLeave),
                    Row::new(tr!("leave"), Action::Leave),
                    Row::new(tr!("cancel"), Action::CloseDialog),
                ];
                let page = Page { text, ..Page::new(tr!("sandbox-leave")) };
                page.show(ui, Page::room(ui), menu, &rows, Action::CloseDialog).map(|(action, _)| action)
            }
        }
    }
}
