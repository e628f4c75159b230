//! Each sitting at a game has a file of its own, so two copies of the program never write the same one.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

/// As in `2026-12-25-180412-9c41e07a.json`.
pub(crate) fn new_name(extension: &str) -> String {
    let (now, chance) = (jiff::ZonedDateTime::now().datetime(), RandomState::new().hash_one(0) as u32);
    format!("{}-{:02}{:02}{:02}-{chance:08x}.{extension}", now.date(), now.hour(), now.minute(), now.second())
}

/// By when they were last written.
pub(crate) fn newest_first(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let listing = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> =
        listing.map(|entry| entry.path()).filter(|path| super::has_extension(path, extension)).collect();
    paths.sort_by_cached_key(|path| {
        std::cmp::Reverse((path.metadata().and_then(|file| file.modified()).ok(), path.clone()))
    });
    paths
}
