//! The temporary file behind an atomic write, and the removal of those that a signal or a kill left.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

const PREFIX: &str = ".sand-bingo-";
const SUFFIX: &str = "-partial";

/// The partial files that this process has open.
static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn open_files() -> MutexGuard<'static, Vec<PathBuf>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Creates a hidden file in `folder`. It stays locked while it is open, which marks it as in use.
pub(super) fn create(folder: &Path) -> io::Result<NamedTempFile> {
    #[cfg(feature = "game")]
    crate::base::interrupt::before_exit(remove_open_files);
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
    open.iter().for_each(|path| drop(fs::remove_file(path)));
    // The process is about to end, and no thread may begin another file meanwhile.
    std::mem::forget(open);
}

/// Removes the partial files that killed processes left in `folder`, which may hold the user's own files.
pub(crate) fn remove_abandoned(folder: &Path) {
    remove_unlocked(folder, SUFFIX, 0);
}

/// The same for one of the program's own folders and all under it. Version 0.1 gave its files no suffix.
pub(crate) fn remove_abandoned_under(own_folder: &Path) {
    remove_unlocked(own_folder, "", 3);
}

fn remove_unlocked(folder: &Path, suffix: &str, depth: u32) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let (path, Ok(kind)) = (entry.path(), entry.file_type()) else { continue };
        let is_partial =
            entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(suffix));
        if kind.is_dir() && depth > 0 {
            remove_unlocked(&path, suffix, depth - 1);
        } else if kind.is_file()
            && is_partial
            && let Ok(file) = File::options().append(true).open(&path)
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(&path);
        }
    }
}

#[test]
fn only_partial_files_that_nobody_is_writing_are_removed() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("replays");
    fs::create_dir(&inner).unwrap();
    let [abandoned, users, old] = [
        folder.path().join(".sand-bingo-a1B2c3-partial"),
        folder.path().join(".sand-bingo-backup"),
        inner.join(".sand-bingo-a1B2c3"),
    ];
    [&abandoned, &users, &old].iter().for_each(|path| fs::write(path, "x").unwrap());
    let in_use = [create(folder.path()).unwrap(), create(&inner).unwrap()];

    remove_abandoned(folder.path());
    assert_eq!([&abandoned, &users, &old].map(|path| path.exists()), [false, true, true]);
    remove_abandoned_under(folder.path());
    assert!(!old.exists() && in_use.iter().all(|file| file.path().exists()));
}
