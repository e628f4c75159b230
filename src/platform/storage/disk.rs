//! Storage in a folder of the file system.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::files;
use super::named::{Entry, Lock, Storage};
use super::partial_file::{self, PREFIX};
use crate::base::error::{Error, Result};

const LOCK_SUFFIX: &str = "-lock";
/// The program's own folders go no deeper.
const MAX_DEPTH: u32 = 3;

/// Where the settings go, and everything else.
#[derive(Clone)]
pub(crate) struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn of_the_platform() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "sand-bingo")?;
        Some(Self { config: folders.config_dir().to_owned(), data: folders.data_dir().to_owned() })
    }

    #[cfg(test)]
    pub fn under(root: &Path) -> Self {
        Self { config: root.join("config"), data: root.join("data") }
    }
}

pub(crate) struct DiskStorage {
    root: PathBuf,
}

impl DiskStorage {
    /// Removes the temporary files that a kill has left. The folder is made at the first write.
    pub fn open(root: &Path) -> Self {
        tidy(root, MAX_DEPTH);
        Self { root: root.to_owned() }
    }

    fn place(&self, name: &str) -> PathBuf {
        name.split('/').filter(|part| !part.is_empty()).fold(self.root.clone(), |path, part| path.join(part))
    }

    fn place_to_write(&self, name: &str) -> Result<PathBuf> {
        let path = self.place(name);
        files::make_folder(files::folder_of(&path))?;
        Ok(path)
    }

    fn cannot(&self, verb: &str, name: &str, cause: &io::Error) -> Error {
        Error::new(format!("cannot {verb} {}: {cause}", self.describe(name)))
    }
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

impl Storage for DiskStorage {
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        match files::read_within(&self.place(name), limit) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(cause) if is_missing(&cause) => Ok(None),
            Err(cause) => Err(self.cannot("read", name, &cause)),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        files::write(&self.place_to_write(name)?, |out| out.write_all(bytes))
    }

    fn remove(&self, name: &str) -> Result<()> {
        match fs::remove_file(self.place(name)) {
            Err(cause) if !is_missing(&cause) => Err(self.cannot("remove", name, &cause)),
            _ => Ok(()),
        }
    }

    fn rename(&self, from: &str, to: &str) -> Result<()> {
        fs::rename(self.place(from), self.place_to_write(to)?)
            .map_err(|cause| self.cannot("move", from, &cause))
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>> {
        let entry = |path: &PathBuf| {
            let file = path.file_name()?.to_str().filter(|file| !file.starts_with(PREFIX))?;
            let name = if folder.is_empty() { file.to_owned() } else { format!("{folder}/{file}") };
            Some(Entry { name, stamp: files::stamp(path)? })
        };
        match files::list(&self.place(folder)) {
            Ok(paths) => Ok(paths.iter().filter_map(entry).collect()),
            Err(cause) if is_missing(&cause) => Ok(Vec::new()),
            Err(cause) => Err(self.cannot("list", folder, &cause)),
        }
    }

    fn list_all(&self) -> Result<Vec<Entry>> {
        let (mut folders, mut entries) = (vec![String::new()], Vec::new());
        while let Some(folder) = folders.pop() {
            entries.extend(self.list(&folder)?);
            // A link to a folder is not followed, since it could lead in a circle.
            let inner = files::list(&self.place(&folder)).unwrap_or_default();
            let inner = inner.iter().filter(|path| path.is_dir() && !path.is_symlink());
            let names = inner.filter_map(|path| path.file_name()?.to_str());
            folders.extend(names.map(|name| format!("{folder}/{name}").trim_start_matches('/').to_owned()));
        }
        Ok(entries)
    }

    fn try_lock(&self, name: &str) -> Result<Option<Lock>> {
        let path = self.place_to_write(name)?;
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        match LockFile::try_take(&path.with_file_name(format!("{PREFIX}{file}{LOCK_SUFFIX}"))) {
            Ok(lock) => Ok(lock.map(|lock| Box::new(lock) as Lock)),
            Err(cause) => Err(self.cannot("write", name, &cause)),
        }
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.place(name))
    }
}

/// An empty, locked file, which is removed on release.
struct LockFile {
    file: File,
    path: PathBuf,
}

impl LockFile {
    fn try_take(path: &Path) -> io::Result<Option<Self>> {
        // Windows locks only a file that is open for reading or writing, which appending is not.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Where there are no locks, as on some network drives, the work must still be saved.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        let was_removed = file.metadata()?.len() > 0;
        if was_removed && files::stamp(path).is_none_or(|stamp| stamp.bytes == 0) {
            return Self::try_take(path);
        }
        Ok(Some(Self { file, path: path.to_owned() }))
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        // Another copy may have opened the file just before. Its length tells that one to open it again.
        if fs::remove_file(&self.path).is_ok() {
            let _ = self.file.set_len(1);
        }
    }
}

fn tidy(folder: &Path, depth: u32) {
    partial_file::remove_abandoned(folder);
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let is_lock = |name: &str| name.starts_with(PREFIX) && name.ends_with(LOCK_SUFFIX);
        if depth > 0 && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            tidy(&entry.path(), depth - 1);
        } else if entry.file_name().to_str().is_some_and(is_lock) {
            drop(LockFile::try_take(&entry.path()));
        }
    }
}
