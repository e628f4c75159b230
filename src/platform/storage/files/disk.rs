//! The user's files in a file system.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::UNIX_EPOCH;

use tempfile::NamedTempFile;

use super::{Stamp, folder_of};
use crate::base::error::{Error, Result};
use crate::platform::storage::partial_file;
pub(crate) use crate::platform::storage::partial_file::remove_abandoned;

/// Files that came as codes, which are small.
static HELD: Mutex<Vec<(PathBuf, Arc<[u8]>)>> = Mutex::new(Vec::new());

/// Keeps a file in memory, and returns a path that reads as it.
pub(crate) fn take_in(name: &str, bytes: Vec<u8>) -> PathBuf {
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    held.retain(|(path, _)| path != Path::new(name));
    held.push((name.into(), bytes.into()));
    name.into()
}

fn held(path: &Path) -> Option<Arc<[u8]>> {
    let held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    held.iter().find(|(known, _)| known == path).map(|(_, bytes)| Arc::clone(bytes))
}

pub(crate) trait Readable: io::BufRead + io::Seek + Send {}

impl<T: io::BufRead + io::Seek + Send> Readable for T {}

/// `None` if there is no such file. Compare two to see whether a file has changed.
pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Some(Stamp { modified_nanos: modified.unwrap_or_default().as_nanos(), bytes: metadata.len() })
}

pub(crate) fn exists(path: &Path) -> bool {
    path.exists() || held(path).is_some()
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file() || held(path).is_some()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub(crate) fn current_folder() -> PathBuf {
    std::env::current_dir().unwrap_or_else(|_| ".".into())
}

pub(crate) fn home_folder() -> Option<PathBuf> {
    std::env::home_dir()
}

/// For what the program can make again.
#[cfg(feature = "game")]
pub(crate) fn cache_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "sand-bingo")?.cache_dir().to_owned())
}

/// With no links and no `..`, or as it is if it leads nowhere.
#[cfg(feature = "game")]
pub(crate) fn canonical(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The paths of all that is in `folder`, in no order.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(folder.read_dir()?.flatten().map(|entry| entry.path()).collect())
}

/// The roots of the drives, which on Windows have no common parent.
#[cfg(all(windows, feature = "game"))]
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

pub(crate) fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .map_err(|cause| Error::new(format!("cannot make the folder {}: {cause}", folder.display())))
}

/// For a file that is read piece by piece. The caller limits how much it takes, and names the file in errors.
pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Readable>> {
    if let Some(bytes) = held(path) {
        return Ok(Box::new(io::Cursor::new(bytes)));
    }
    if path.is_dir() {
        return Err(io::Error::other("it is a folder; name a file"));
    }
    Ok(Box::new(BufReader::new(File::open(path)?)))
}

/// Whether two paths lead to one file, which need not exist yet.
pub(crate) fn is_same_place(first: &Path, second: &Path) -> bool {
    let place = |path: &Path| {
        let path = std::path::absolute(follow_links(path)).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    place(first).is_some_and(|first| Some(first) == place(second))
}

/// Fails if `path` could not be written now, so that long work is not done in vain.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    let refusal = |cause| Error::new(format!("{} Choose another place for it.", cannot_write(path, &cause)));
    begin_write(path).map(drop).map_err(refusal)
}

/// Replaces `path` with what `contents` writes. On any failure the old file stays as it was.
pub(crate) fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let attempt = || {
        let (partial, destination) = begin_write(path)?;
        let mut writer = BufWriter::new(partial.as_file());
        contents(&mut writer)?;
        writer.into_inner().map_err(|error| error.into_error())?.sync_all()?;
        partial.persist(&destination).map_err(|error| error.error)?;
        // The new name outlasts a power cut only once its folder is on disk. Windows cannot open a folder.
        let _ = File::open(folder_of(&destination)).and_then(|folder| folder.sync_all());
        Ok(())
    };
    attempt().map_err(|cause| cannot_write(path, &cause))
}

/// Opens a temporary file beside the destination, which is `path` with links followed.
fn begin_write(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let destination = follow_links(path);
    let existing = match fs::metadata(&destination) {
        Ok(metadata) if !metadata.is_file() => {
            return Err(io::Error::other("it is a folder or a device, not a file"));
        }
        // Renaming would replace a protected file, so its protection is honoured here.
        Ok(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::other("the file is read-only"));
        }
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let folder = folder_of(&destination);
    if !folder.is_dir() {
        return Err(io::Error::other(format!("the folder {} does not exist", folder.display())));
    }
    partial_file::remove_abandoned(folder);
    let partial = partial_file::create(folder)?;
    if let Some(metadata) = existing {
        partial.as_file().set_permissions(metadata.permissions())?;
    }
    Ok((partial, destination))
}

/// Also follows a link to a file that does not exist yet. A circle of links fails when it is opened.
fn follow_links(path: &Path) -> PathBuf {
    let target = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(40).last().unwrap_or_default()
}

/// Gives no advice, since the player does not choose where an autosave goes.
fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    Error::new(format!("cannot write {}: {cause}.", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_midway_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.png");
        fs::write(&path, "old").unwrap();
        let error = write(&path, |out| {
            out.write_all(&[0; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        let message = error.unwrap_err().to_string();
        assert!(message.contains("kept.png") && !message.contains("Choose"), "{message}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn writing_through_a_link_keeps_the_link_and_the_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        symlink("file", &link).unwrap();
        write(&link, |out| out.write_all(b"old")).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        write(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
