//! Names and lists saved games. Each has a unique name, so two copies of the program never write one file.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

/// A name such as `2026-12-25-180412-9c41e07a.json`.
pub(crate) fn new_name(extension: &str) -> String {
    let (now, unique) = (jiff::ZonedDateTime::now().datetime(), RandomState::new().hash_one(0) as u32);
    format!("{}-{:02}{:02}{:02}-{unique:08x}.{extension}", now.date(), now.hour(), now.minute(), now.second())
}

/// The files in `folder` with this extension, the most recently written first.
pub(crate) fn newest_first(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let listing = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> =
        listing.map(|entry| entry.path()).filter(|path| super::has_extension(path, extension)).collect();
    paths.sort_by_cached_key(|path| {
        std::cmp::Reverse((path.metadata().and_then(|file| file.modified()).ok(), path.clone()))
    });
    paths
}
