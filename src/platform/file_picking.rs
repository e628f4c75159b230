//! What a dialog needs to know of the user's folders.

use std::io;
use std::path::{Path, PathBuf};

pub(crate) struct Entry {
    /// Relative to its folder, but for a drive.
    pub name: PathBuf,
    pub is_folder: bool,
}

pub(crate) fn current_folder() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}

pub(crate) fn home_folder() -> Option<PathBuf> {
    std::env::home_dir()
}

/// The whole path of `folder`. The empty path, which is the parent of a bare file name, is the current folder.
pub(crate) fn resolve(folder: &Path) -> PathBuf {
    dunce::canonicalize(Path::new(".").join(folder)).unwrap_or_else(|_| folder.to_owned())
}

pub(crate) fn is_taken(path: &Path) -> bool {
    path.exists()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// What is in `folder` and not hidden, in no order.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<Entry>> {
    let visible =
        folder.read_dir()?.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    Ok(visible
        .map(|entry| Entry { name: entry.file_name().into(), is_folder: entry.path().is_dir() })
        .collect())
}

/// The roots of the drives, which on Windows have no common parent.
#[cfg(windows)]
pub(crate) fn drives() -> Vec<PathBuf> {
    // SAFETY: the call takes no arguments and only returns a bit mask.
    let mask = unsafe { windows_sys::Win32::Storage::FileSystem::GetLogicalDrives() };
    let present = ('A'..='Z').enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
    present.map(|(_, letter)| format!("{letter}:\\").into()).collect()
}

#[cfg(not(windows))]
pub(crate) fn drives() -> Vec<PathBuf> {
    Vec::new()
}
