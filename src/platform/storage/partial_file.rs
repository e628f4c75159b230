//! The temporary file behind an atomic write, and the removal of those that a signal or a kill left.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

pub(super) const PREFIX: &str = ".sand-bingo-";
const SUFFIX: &str = "-partial";

/// The partial files that this process has open.
static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn open_files() -> MutexGuard<'static, Vec<PathBuf>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Creates a hidden file in `folder`. It stays locked while it is open, which marks it as in use.
pub(super) fn create(folder: &Path) -> io::Result<NamedTempFile> {
    #[cfg(feature = "game")]
    crate::platform::signals::before_exit(remove_open_files);
    let mut open = open_files();
    // Opened by hand so that the file gets the usual permissions, not a temporary file's.
    let file = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| {
        let file = File::create_new(path)?;
        // Where there are no locks, no other process can take one to remove the file either.
        let _ = file.lock();
        // Another process may have removed it just before the lock. This error asks for a new name.
        if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
    })?;
    open.retain(|path| path.exists());
    open.push(file.path().to_owned());
    Ok(file)
}

fn remove_open_files() {
    let open = open_files();
    for path in open.iter() {
        let _ = fs::remove_file(path);
    }
    // The process is about to end, and no thread may begin another file meanwhile.
    std::mem::forget(open);
}

/// Removes the partial files that killed processes left in `folder`, which may hold the user's own files.
pub(crate) fn remove_abandoned(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let is_partial =
            entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        // Windows locks only a file that is open for reading or writing, which appending is not.
        if is_partial
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::options().read(true).write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[test]
fn only_partial_files_that_nobody_is_writing_are_removed() {
    let folder = tempfile::tempdir().unwrap();
    let abandoned = folder.path().join(".sand-bingo-a1B2c3-partial");
    let users = folder.path().join(".sand-bingo-backup");
    for path in [&abandoned, &users] {
        fs::write(path, "x").unwrap();
    }
    let in_use = create(folder.path()).unwrap();

    remove_abandoned(folder.path());
    assert!(!abandoned.exists() && users.exists() && in_use.path().exists());
}
