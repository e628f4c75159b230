//! Keeps, names and removes the player's own scenes and stamps.

use std::path::{Path, PathBuf};

use super::SandboxScreen;
use super::dialogs::Dialog;
use crate::app::context::AppContext;
use crate::base::error::Result;
use crate::games::sandbox::folder::{self, Kind};
use crate::games::sandbox::name_dialog::NameDialog;
use crate::games::sandbox::names;
use crate::games::sandbox::shelf::Shelf;
use crate::sand::materials::files::{self, AnyField};
use crate::ui::Confirmation;
use crate::ui::i18n::tr;

impl SandboxScreen {
    /// Lists the folder afresh, and selects the item with the file `selected`.
    pub(super) fn show_shelf(&mut self, kind: Kind, selected: Option<&Path>) -> Result<()> {
        self.autosave.finish()?;
        let folder = self.autosave.folder.as_ref();
        let mut shelf = match kind {
            Kind::Scenes => Shelf::gallery(folder, self.usual_size),
            Kind::Stamps => Shelf::stamps(folder, self.toolbox.stamp.is_some()),
        };
        selected.into_iter().for_each(|path| shelf.select(path));
        self.dialog = Some(Dialog::Shelf(shelf));
        Ok(())
    }

    /// Writes the field or the copy first and asks for its name second, so cancelling loses nothing.
    pub(super) fn keep(&mut self, kind: Kind) -> Result<()> {
        let Some(folder) = &self.autosave.folder else { return Ok(()) };
        let path = folder::new_file(&folder.shelf(kind), "png")?;
        match (kind, self.toolbox.stamp.as_deref()) {
            (Kind::Scenes, _) => {
                files::write(&self.simulation.read()?, &path)?;
                self.simulation.is_edited = false;
            }
            (Kind::Stamps, Some(stamp)) => files::write(&AnyField::Materials(stamp.clone()), &path)?,
            (Kind::Stamps, None) => return Ok(()),
        }
        self.show_shelf(kind, Some(&path))?;
        self.ask_for_name(path);
        Ok(())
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

    pub(super) fn ask_for_name(&mut self, path: PathBuf) {
        self.dialog = self.take_shelf().map(|shelf| Dialog::Name(NameDialog::new(path), shelf));
    }

    pub(super) fn rename(&mut self, path: &Path, name: &str) -> Result<()> {
        let (Some(folder), Some(Dialog::Name(_, shelf))) = (&self.autosave.folder, &self.dialog) else {
            return Ok(());
        };
        let renamed = folder.rename(path, name)?;
        self.show_shelf(shelf.kind, Some(&renamed))
    }

    pub(super) fn ask_to_remove(&mut self, path: PathBuf) {
        let consequence = tr!("sandbox-remove-consequence", name = names::of_file(&path));
        let question = Confirmation::new(tr!("sandbox-remove"), consequence);
        self.dialog = self.take_shelf().map(|shelf| Dialog::Remove(question, path, shelf));
    }

    pub(super) fn remove(&mut self, path: &Path, app: &mut AppContext) -> Result<()> {
        self.back_to_shelf();
        if let (Some(folder), Some(Dialog::Shelf(shelf))) = (&self.autosave.folder, &mut self.dialog) {
            app.notices.push(tr!("sandbox-removed", file = folder.remove(path)?.display().to_string()));
            shelf.forget(path);
        }
        Ok(())
    }
}
