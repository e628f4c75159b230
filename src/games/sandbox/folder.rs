//! What the sandbox keeps in the data folder, and under which names.

use std::path::Path;

use super::names;
use crate::app::keeper::{Slot, WorkKind};
use crate::base::error::{Error, Result};
use crate::base::store::text;
use crate::platform::storage::{Storage, unique_stem};
use crate::sand::materials::files::{self, Opened};
use crate::ui::i18n::tr;

pub(super) const FIELD_IN_PROGRESS: WorkKind = WorkKind {
    folder: Kind::Scenes.folder(),
    extension: "png",
    max_bytes: 256 << 20,
    slot: Some(Slot {
        name: "sandbox/in-progress.png",
        marker: Some("sandbox/in-progress.edited"),
        damaged_prefix: "sandbox/removed/",
        kept_notice: "sandbox-kept",
    }),
};
/// Where the field in progress is kept as it was, if it was saved before materials had physics.
const BEFORE_PHYSICS: &str = "sandbox/scenes/Before the new physics.png";
pub(super) const CAPTURES: &str = "sandbox/captures";
const REMOVED: &str = "sandbox/removed";

/// The two shelves that hold the player's own files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Scenes,
    Stamps,
}

impl Kind {
    pub const fn folder(self) -> &'static str {
        match self {
            Self::Scenes => "sandbox/scenes",
            Self::Stamps => "sandbox/stamps",
        }
    }
}

/// A name in `folder` that nothing has.
pub(super) fn new_name(folder: &str, extension: &str) -> String {
    format!("{folder}/{}.{extension}", unique_stem())
}

/// Where the thumbnail of a scene or a stamp is cached.
pub(super) fn thumbnail_of(name: &str) -> String {
    name.replacen('/', "/thumbnails/", 1)
}

pub(super) fn read(storage: &dyn Storage, name: &str) -> Result<Opened> {
    let png = storage.read(name, FIELD_IN_PROGRESS.max_bytes)?;
    let png = png.ok_or_else(|| storage.cannot_read(name, &"it is no longer there"))?;
    files::decode(&png, None).map_err(|cause| storage.cannot_read(name, &cause))
}

/// Puts a field that was saved before materials had physics in the gallery, once.
pub(super) fn keep_older_field(storage: &dyn Storage, png: &[u8]) -> Result<()> {
    match storage.read(BEFORE_PHYSICS, FIELD_IN_PROGRESS.max_bytes)? {
        None => storage.write(BEFORE_PHYSICS, png),
        Some(kept) if kept == png => Ok(()),
        Some(_) => storage.write(&new_name(Kind::Scenes.folder(), "png"), png),
    }
}

/// A scene or a stamp is never deleted, but moved to a folder from which the player can fetch it.
pub(super) fn remove(storage: &dyn Storage, name: &str) -> Result<String> {
    let same_name = format!("{REMOVED}/{}", name.rsplit('/').next().unwrap_or(name));
    let destination = if is_taken(storage, &same_name, name)? { new_name(REMOVED, "png") } else { same_name };
    move_from_shelf(storage, name, destination)
}

/// Gives a scene or a stamp the player's `title`, and returns its new name. It never replaces another.
pub(super) fn rename(storage: &dyn Storage, kind: Kind, name: &str, title: &str) -> Result<String> {
    if title == names::of_file(Path::new(name)) {
        return Ok(name.to_owned());
    }
    let destination = format!("{}/{}", kind.folder(), names::file_name(title)?);
    if is_taken(storage, &destination, name)? {
        return Err(Error::new(tr!("sandbox-name-taken")));
    }
    move_from_shelf(storage, name, destination)
}

/// Windows and macOS take names that differ only in case for one, and a folder may be copied there.
fn is_taken(storage: &dyn Storage, wanted: &str, but_for: &str) -> Result<bool> {
    let plain = |name: &str| text::composed(name).to_lowercase();
    let others = storage.list(wanted.rsplit_once('/').map_or("", |(folder, _)| folder))?;
    Ok(others.iter().any(|other| other.name != but_for && plain(&other.name) == plain(wanted)))
}

fn move_from_shelf(storage: &dyn Storage, name: &str, destination: String) -> Result<String> {
    storage.rename(name, &destination)?;
    // A thumbnail that stays costs only its few kilobytes.
    let _ = storage.remove(&thumbnail_of(name));
    Ok(destination)
}
