//! The interface of a storage. A name is relative, with `/` after each folder.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::files::Stamp;
use crate::base::error::{Error, Result};
use crate::base::random;
use crate::base::store::has_extension;
use crate::platform::clock::{self, Stopwatch};

/// Another copy of the program holds such a lock only while it writes one small file.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    /// With its folder.
    pub name: String,
    pub stamp: Stamp,
}

/// Held until it is dropped, or the program ends in any way.
pub(crate) type Lock = Box<dyn Any + Send>;

/// Each operation happens whole or not at all, and each error names what it was about.
pub(crate) trait Storage: Send + Sync {
    /// `None` if there is no such name. Fails past `limit` bytes.
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>>;

    /// Once it has succeeded, the bytes outlast the program.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<()>;

    /// Writes what the program never reads again, such as a screenshot, where the user can get at it. In a
    /// browser that is a download. Returns what to call it in a message.
    fn export(&self, name: &str, bytes: &[u8]) -> Result<String> {
        self.write(name, bytes).map(|()| self.describe(name))
    }

    /// Succeeds if there is no such name.
    fn remove(&self, name: &str) -> Result<()>;

    /// Replaces `to` if that exists.
    fn rename(&self, from: &str, to: &str) -> Result<()>;

    /// What is directly in `folder`, in no order. A folder that does not exist is empty.
    fn list(&self, folder: &str) -> Result<Vec<Entry>>;

    /// What is in any folder, in no order.
    fn list_all(&self) -> Result<Vec<Entry>>;

    /// `None` while anything else holds the lock for `name`, in this copy of the program or another.
    fn try_lock(&self, name: &str) -> Result<Option<Lock>>;

    /// Where the user can find `name`, if it is in their file system.
    fn path(&self, name: &str) -> Option<PathBuf>;

    /// What to call `name` in a message.
    fn describe(&self, name: &str) -> String {
        self.path(name).map_or_else(|| name.to_owned(), |path| path.display().to_string())
    }

    fn cannot_read(&self, name: &str, cause: &dyn std::fmt::Display) -> Error {
        Error::new(format!("cannot read {}: {cause}", self.describe(name)))
    }

    /// The entries of `folder` with this extension, the most recently written first.
    fn newest_first(&self, folder: &str, extension: &str) -> Result<Vec<Entry>> {
        let mut entries = self.list(folder)?;
        entries.retain(|entry| has_extension(Path::new(&entry.name), extension));
        entries
            .sort_by_cached_key(|entry| std::cmp::Reverse((entry.stamp.modified_nanos, entry.name.clone())));
        Ok(entries)
    }

    /// For a lock that is held only briefly.
    fn wait_for_lock(&self, name: &str) -> Result<Lock> {
        let began = Stopwatch::start();
        loop {
            if let Some(lock) = self.try_lock(name)? {
                return Ok(lock);
            }
            if began.elapsed() > LOCK_TIMEOUT {
                let name = self.describe(name);
                return Err(Error::new(format!(
                    "cannot save {name}: another copy of the game is holding it"
                )));
            }
            clock::sleep(Duration::from_millis(2));
        }
    }
}

/// A name that nothing else has, such as `2026-12-25-180412-9c41e07a`.
pub(crate) fn unique_stem() -> String {
    let now = clock::local_time();
    let unique = random::entropy() as u32;
    format!("{}-{:02}{:02}{:02}-{unique:08x}", now.date(), now.hour(), now.minute(), now.second())
}
