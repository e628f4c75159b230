//! The sandbox's folder among the player's data, and the files in it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::names;
use crate::app::user_data::make_folder;
use crate::base::error::{Error, Result};
use crate::base::store::{self, save_files, text};
use crate::sand::materials::files::{self, AnyField};
use crate::ui::i18n::tr;

/// The two shelves that hold the player's own files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Scenes,
    Stamps,
}

#[derive(Clone)]
pub(super) struct Folder(PathBuf);

impl Folder {
    pub fn under(data: &Path) -> Self {
        Self(data.join("sandbox"))
    }

    pub fn shelf(&self, kind: Kind) -> PathBuf {
        self.0.join(match kind {
            Kind::Scenes => "scenes",
            Kind::Stamps => "stamps",
        })
    }

    /// Where the thumbnail of a file on a shelf is cached.
    pub fn thumbnail_of(&self, path: &Path) -> PathBuf {
        let on_shelf = path.strip_prefix(&self.0).ok().or(path.file_name().map(Path::new));
        self.0.join("thumbnails").join(on_shelf.unwrap_or(Path::new("")))
    }

    pub fn captures(&self) -> PathBuf {
        self.0.join("captures")
    }

    fn in_progress(&self) -> PathBuf {
        self.0.join("in-progress.png")
    }

    /// An empty file, which is there while the field in progress has work that is saved nowhere else.
    fn edited_flag(&self) -> PathBuf {
        self.0.join("in-progress.edited")
    }

    /// The field of the last visit, and whether it was edited. One that cannot be read is set aside.
    pub fn resume(&self) -> Result<Option<(AnyField, bool)>> {
        let path = self.in_progress();
        if !path.exists() {
            return Ok(None);
        }
        files::read(&path, None).map(|opened| Some((opened.field, self.edited_flag().exists()))).map_err(
            |cause| {
                let aside = move_to(&path, &self.0.join("removed"))
                    .map(|aside| format!(". It is now {}", aside.display()));
                Error::new(format!("{cause}{}", aside.unwrap_or_default()))
            },
        )
    }

    /// Moves an edited field of the last visit to the gallery, before another takes its place.
    pub fn keep_last_visit(&self) -> Result<()> {
        if self.edited_flag().exists() && self.in_progress().exists() {
            move_to(&self.in_progress(), &self.shelf(Kind::Scenes))?;
        }
        Ok(())
    }

    /// A scene or a stamp is never deleted, but moved to a folder from which the player can fetch it.
    pub fn remove(&self, path: &Path) -> Result<PathBuf> {
        let removed = self.0.join("removed");
        let same_name = removed.join(path.file_name().unwrap_or_default());
        make_folder(&removed)?;
        let destination = if same_name.exists() { new_file(&removed, "png")? } else { same_name };
        self.move_from_shelf(path, destination)
    }

    /// Returns the new path. It never replaces another file.
    pub fn rename(&self, path: &Path, name: &str) -> Result<PathBuf> {
        if name == names::of_file(path) {
            return Ok(path.to_owned());
        }
        let (shelf, file_name) = (path.parent().unwrap_or(&self.0), names::file_name(name)?);
        // Windows and macOS take names that differ only in case for one, and a folder may be copied there.
        let plain = |name: &OsStr| text::composed(&name.to_string_lossy()).to_lowercase();
        let mut others =
            shelf.read_dir().into_iter().flatten().flatten().filter(|entry| entry.path() != path);
        if others.any(|other| plain(&other.file_name()) == plain(file_name.as_ref())) {
            return Err(Error::new(tr!("sandbox-name-taken")));
        }
        self.move_from_shelf(path, shelf.join(file_name))
    }

    fn move_from_shelf(&self, path: &Path, destination: PathBuf) -> Result<PathBuf> {
        let moved = move_file(path, destination)?;
        // A thumbnail that stays costs only its few kilobytes.
        let _ = std::fs::remove_file(self.thumbnail_of(path));
        Ok(moved)
    }

    /// Writes the field in progress.
    pub fn save(&self, field: &AnyField, is_edited: bool) -> Result<()> {
        make_folder(&self.0)?;
        if is_edited && !self.edited_flag().exists() {
            store::write_atomically(&self.edited_flag(), |_| Ok(()))?;
        }
        files::write(field, &self.in_progress())?;
        if !is_edited {
            // A flag that stays costs only a spare scene in the gallery.
            let _ = std::fs::remove_file(self.edited_flag());
        }
        Ok(())
    }
}

/// A path in `folder` that no file has.
pub(super) fn new_file(folder: &Path, extension: &str) -> Result<PathBuf> {
    make_folder(folder).map(|()| folder.join(save_files::new_name(extension)))
}

fn move_to(path: &Path, folder: &Path) -> Result<PathBuf> {
    move_file(path, new_file(folder, "png")?)
}

fn move_file(path: &Path, destination: PathBuf) -> Result<PathBuf> {
    std::fs::rename(path, &destination)
        .map_err(|cause| Error::new(format!("cannot move {}: {cause}", path.display())))?;
    Ok(destination)
}
