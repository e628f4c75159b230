//! Storage that lasts as long as the program, and fails when it is told to.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::files::{self, Stamp};
use super::named::{Entry, Lock, Storage};
use crate::base::error::{Error, Result};

/// Its clones share their contents, as two copies of the program share a disk.
#[derive(Clone, Default)]
pub(crate) struct MemoryStorage(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    contents: BTreeMap<String, (Vec<u8>, Stamp)>,
    locked: BTreeSet<String>,
    /// The operations so far, and the numbers of those that fail.
    operations: u64,
    failing: Range<u64>,
    /// Why nothing can be written.
    refusal: Option<&'static str>,
}

impl MemoryStorage {
    /// Makes every write fail with this cause, or with `None` succeed again.
    pub fn refuse_writes(&self, cause: Option<&'static str>) {
        self.state().refusal = cause;
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn begin(&self, verb: &str, name: &str) -> Result<MutexGuard<'_, State>> {
        let mut state = self.state();
        let fails = state.failing.contains(&state.operations);
        state.operations += 1;
        match state.refusal.filter(|_| verb == "write").or(fails.then_some("the storage has failed")) {
            Some(cause) => Err(Error::new(format!("cannot {verb} {name}: {cause}"))),
            None => Ok(state),
        }
    }
}

#[cfg(test)]
impl MemoryStorage {
    pub fn operations(&self) -> u64 {
        self.state().operations
    }

    /// Operations are numbered from 0. With all from one on, the contents are what a kill then would leave.
    pub fn fail_operations(&self, numbers: Range<u64>) {
        self.state().failing = numbers;
    }

    /// Everything that is stored. Looking is no operation.
    pub fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        self.state().contents.iter().map(|(name, (bytes, _))| (name.clone(), bytes.clone())).collect()
    }

    /// What the next start finds: the same contents, no locks and no failures.
    pub fn after_restart(&self) -> Self {
        let state = self.state();
        let state =
            State { contents: state.contents.clone(), operations: state.operations, ..State::default() };
        Self(Arc::new(Mutex::new(state)))
    }
}

impl Storage for MemoryStorage {
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        match self.begin("read", name)?.contents.get(name) {
            Some((_, stamp)) if stamp.bytes > limit => {
                Err(self.cannot_read(name, &files::over_the_limit(limit)))
            }
            found => Ok(found.map(|(bytes, _)| bytes.clone())),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut state = self.begin("write", name)?;
        let stamp = Stamp { modified_nanos: state.operations.into(), bytes: bytes.len() as u64 };
        state.contents.insert(name.to_owned(), (bytes.to_vec(), stamp));
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<()> {
        self.begin("remove", name)?.contents.remove(name);
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> Result<()> {
        let mut state = self.begin("move", from)?;
        let missing = || Error::new(format!("cannot move {from}: it does not exist"));
        let moved = state.contents.remove(from).ok_or_else(missing)?;
        state.contents.insert(to.to_owned(), moved);
        Ok(())
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>> {
        let state = self.begin("list", folder)?;
        let is_inside = |name: &str| name.rsplit_once('/').map_or("", |(parent, _)| parent) == folder;
        let inside = state.contents.iter().filter(|(name, _)| is_inside(name));
        Ok(inside.map(|(name, &(_, stamp))| Entry { name: name.clone(), stamp }).collect())
    }

    fn list_all(&self) -> Result<Vec<Entry>> {
        let state = self.begin("list", "")?;
        Ok(state.contents.iter().map(|(name, &(_, stamp))| Entry { name: name.clone(), stamp }).collect())
    }

    fn try_lock(&self, name: &str) -> Result<Option<Lock>> {
        let was_free = self.begin("lock", name)?.locked.insert(name.to_owned());
        Ok(was_free.then(|| Box::new(MemoryLock { storage: self.clone(), name: name.to_owned() }) as Lock))
    }

    fn path(&self, _: &str) -> Option<PathBuf> {
        None
    }
}

struct MemoryLock {
    storage: MemoryStorage,
    name: String,
}

impl Drop for MemoryLock {
    fn drop(&mut self) {
        self.storage.state().locked.remove(&self.name);
    }
}
