//! Atomic writes, and reading text files whatever editor saved them.

#[cfg(feature = "game")]
pub(crate) mod document;
#[cfg(test)]
#[path = "../../../tests/program/mutation.rs"]
pub(crate) mod mutation;
pub(crate) mod partial_file;
#[cfg(feature = "game")]
pub(crate) mod save_files;
pub(crate) mod text;

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::base::error::{Error, Result};

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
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

/// Replaces `path` with what `write` produces. On any failure the old file stays as it was.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let attempt = || {
        let (partial, destination) = begin_write(path)?;
        let mut writer = BufWriter::new(partial.as_file());
        write(&mut writer)?;
        writer.into_inner().map_err(|error| error.into_error())?.sync_all()?;
        partial.persist(destination).map(drop).map_err(|error| error.error)
    };
    attempt().map_err(|cause| cannot_write(path, &cause))
}

pub(crate) fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<()> {
    write_atomically(path, |out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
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
    let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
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
        let error = write_atomically(&path, |out| {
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
        write_atomically(&link, |out| out.write_all(b"old")).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
