//! The user's own files, by path. What the program keeps for itself goes through [`Storage`](super::Storage).

#[cfg_attr(target_family = "wasm", path = "../../browser/files.rs")]
mod disk;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(crate) use self::disk::*;
use crate::base::error::Result;
#[cfg(feature = "game")]
use crate::base::store::document::{self, Document};
use crate::base::store::text::{self, cannot_read};

/// Tells one version of a file from another. A later one is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stamp {
    pub(in crate::platform) modified_nanos: u128,
    pub bytes: u64,
}

/// The folder that holds `path`, which for a bare name is the current one.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The whole of a file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_within(path, limit).map_err(|cause| cannot_read(path, cause))
}

pub(in crate::platform) fn read_within(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = open(path)?;
    let mut bytes = Vec::new();
    // A pipe or a device has no length, so the reading is limited too.
    if stamp(path).is_some_and(|stamp| stamp.bytes > limit)
        || file.take(limit.saturating_add(1)).read_to_end(&mut bytes)? as u64 > limit
    {
        return Err(io::Error::other(over_the_limit(limit)));
    }
    Ok(bytes)
}

pub(crate) fn over_the_limit(limit: u64) -> String {
    match limit >> 20 {
        0 => format!("it is over the limit of {} KiB", limit >> 10),
        mebibytes => format!("it is over the limit of {mebibytes} MiB"),
    }
}

/// A text file, whatever editor saved it.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String> {
    read(path, limit).map(|bytes| text::decode(&bytes))
}

#[cfg(feature = "game")]
pub(crate) fn read_document(path: &Path) -> Result<Document> {
    Document::parse(path.display(), read_text(path, document::MAX_FILE_BYTES)?)
}

/// Finds `name` under `folder`, whatever its letter case, its accents' form and its kind of slash.
pub(crate) fn find(folder: &Path, name: &str) -> PathBuf {
    let step = |folder: PathBuf, part: std::path::Component<'_>| {
        let exact = folder.join(part);
        let plain = |name: &std::ffi::OsStr| text::composed(&name.to_string_lossy()).to_lowercase();
        let alike = || {
            let entries = list(&folder.join(".")).ok()?;
            let names = entries.iter().filter_map(|entry| entry.file_name());
            names
                .filter(|name| plain(name) == plain(part.as_os_str()))
                .min()
                .map(|name| folder.join(".").join(name))
        };
        if exists(&exact) { exact } else { alike().unwrap_or(exact) }
    };
    Path::new(&name.replace('\\', "/")).components().fold(folder.to_owned(), step)
}

pub(crate) fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<()> {
    write(path, |out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}
