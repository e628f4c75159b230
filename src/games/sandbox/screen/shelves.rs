//! Keeps, names and removes the player's own scenes and stamps.

use std::path::Path;

use super::SandboxScreen;
use super::dialogs::Dialog;
use crate::app::context::AppContext;
use crate::base::error::Result;
use crate::games::sandbox::folder::{self, Kind};
use crate::games::sandbox::name_dialog::NameDialog;
use crate::games::sandbox::names;
use crate::games::sandbox::shelf::Shelf;
use crate::sand::materials::files::{AnyField, to_png};
use crate::ui::Confirmation;
use crate::ui::i18n::tr;

impl SandboxScreen {
    /// Lists the folder afresh, and selects the item with the name `selected`.
    pub(super) fn show_shelf(&mut self, kind: Kind, selected: Option<&str>, app: &mut AppContext) {
        let own = app.storage.newest_first(kind.folder(), "png").inspect_err(|problem| app.report(problem));
        let mut shelf = match kind {
            Kind::Scenes => Shelf::gallery(own.unwrap_or_default(), self.usual_size),
            Kind::Stamps => Shelf::stamps(own.unwrap_or_default(), self.toolbox.stamp().is_some()),
        };
        if let Some(name) = selected {
            shelf.select(name);
        }
        self.dialog = Some(Dialog::Shelf(shelf));
    }

    pub(super) fn keep_stamp(&mut self, app: &mut AppContext) -> Result<()> {
        let Some(stamp) = self.toolbox.stamp() else { return Ok(()) };
        let name = folder::new_name(Kind::Stamps.folder(), "png");
        app.storage.write(&name, &to_png(&AnyField::Materials((**stamp).clone()))?)?;
        self.ask_to_name_new(Kind::Stamps, name, app);
        Ok(())
    }

    /// It has been written already, so cancelling loses nothing.
    pub(super) fn ask_to_name_new(&mut self, kind: Kind, name: String, app: &mut AppContext) {
        self.show_shelf(kind, Some(&name), app);
        self.ask_for_name(name);
    }

    fn take_shelf(&mut self) -> Option<Shelf> {
        match self.dialog.take()? {
            Dialog::Shelf(shelf) | Dialog::Name(_, shelf) | Dialog::Remove(.., shelf) => Some(shelf),
            _ => None,
        }
    }

    pub(super) fn back_to_shelf(&mut self) {
        self.dialog = self.take_shelf().map(Dialog::Shelf);
    }

    pub(super) fn ask_for_name(&mut self, name: String) {
        self.dialog = self.take_shelf().map(|shelf| Dialog::Name(NameDialog::new(name), shelf));
    }

    pub(super) fn rename(&mut self, name: &str, title: &str, app: &mut AppContext) -> Result<()> {
        let Some(Dialog::Name(_, Shelf { kind, .. })) = self.dialog else { return Ok(()) };
        let renamed = folder::rename(&*app.storage, kind, name, title)?;
        self.show_shelf(kind, Some(&renamed), app);
        Ok(())
    }

    pub(super) fn ask_to_remove(&mut self, name: String) {
        let consequence = tr!("sandbox-remove-consequence", name = names::of_file(Path::new(&name)));
        let question = Confirmation::new(tr!("sandbox-remove"), consequence);
        self.dialog = self.take_shelf().map(|shelf| Dialog::Remove(question, name, shelf));
    }

    pub(super) fn remove(&mut self, name: &str, app: &mut AppContext) -> Result<()> {
        self.back_to_shelf();
        if let Some(Dialog::Shelf(shelf)) = &mut self.dialog {
            let removed = folder::remove(&*app.storage, name)?;
            app.notices.push(tr!("sandbox-removed", file = app.storage.describe(&removed)));
            shelf.forget(name);
        }
        Ok(())
    }
}
