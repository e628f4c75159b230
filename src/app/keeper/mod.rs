//! Keeps all work in progress: the sandbox's field, the editor's draft and unfinished games.
//!
//! A screen holds a [`Work`] and gives it bytes. The keeper writes them beside the frames, never over
//! another copy's work, and tries again until it succeeds. The shell shows what is still unsaved.

mod place;
#[cfg(test)]
mod tests;
mod work;

use std::sync::Arc;
use std::time::Duration;

use self::place::Place;
pub(crate) use self::place::{Slot, WorkKind};
#[cfg(test)]
pub(crate) use self::tests::trial;
pub(crate) use self::work::{Unsaved, Work};
use crate::base::error::{Error, Result};
use crate::platform::clock;
use crate::platform::storage::{Storage, unique_stem};
use crate::ui::i18n::tr;

pub(crate) const RETRY_PERIOD: Duration = Duration::from_secs(2);
/// How often to look whether work in the background has ended.
pub(crate) const POLL_PERIOD: Duration = Duration::from_millis(15);

pub(crate) struct Keeper {
    storage: Arc<dyn Storage>,
    /// All that a screen holds, or that still has something to write.
    works: Vec<Work>,
}

impl Keeper {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self { storage, works: Vec::new() }
    }

    /// New work. Nothing is written until it is saved.
    pub fn begin(&mut self, kind: &'static WorkKind) -> Work {
        self.adopt(Place::new(kind))
    }

    /// Goes on with the work that was read from `name` as `bytes`. Nothing is written until it is saved.
    pub fn resume(&mut self, kind: &'static WorkKind, name: &str, bytes: &[u8]) -> Work {
        self.adopt(Place::continuing(kind, name, bytes))
    }

    /// Goes on with the work in the slot of `kind`, if there is any. `parse` is given its name for messages,
    /// and its bytes. What that refuses is set aside.
    pub fn resume_slot<T>(
        &mut self,
        kind: &'static WorkKind,
        parse: impl FnOnce(&str, &[u8]) -> Result<T>,
    ) -> Result<Option<Resumed<T>>> {
        let Some(slot) = &kind.slot else { return Ok(None) };
        let described = self.storage.describe(slot.name);
        // The newest work may not have reached the storage yet.
        let waiting = self.works.iter().rev().find_map(|work| Some((work, work.waiting_save(kind)?)));
        if let Some((work, (bytes, is_precious))) = waiting {
            return Ok(Some(Resumed { work: work.clone(), value: parse(&described, &bytes)?, is_precious }));
        }
        let Some(bytes) = self.storage.read(slot.name, kind.max_bytes)? else { return Ok(None) };
        match parse(&described, &bytes) {
            Ok(value) => {
                let is_precious = slot.is_precious(&*self.storage);
                Ok(Some(Resumed { work: self.resume(kind, slot.name, &bytes), value, is_precious }))
            }
            Err(cause) => Err(self.set_aside(kind, slot, &cause)),
        }
    }

    /// What cannot be moved now is put with the finished work of its kind before the slot is written.
    fn set_aside(&self, kind: &WorkKind, slot: &Slot, cause: &Error) -> Error {
        let aside = format!("{}{}.{}", slot.damaged_prefix, unique_stem(), kind.extension);
        let lock = self.storage.try_lock(slot.name);
        let cause = cause.to_string();
        if matches!(lock, Ok(Some(_))) && self.storage.rename(slot.name, &aside).is_ok() {
            let cause = cause.trim_end_matches('.');
            return Error::new(format!("{cause}. It is kept as {}", self.storage.describe(&aside)));
        }
        Error::new(cause)
    }

    fn adopt(&mut self, place: Place) -> Work {
        let work = Work::new(place);
        self.works.push(work.clone());
        work
    }

    /// Takes the results of writes and starts those that are due. Never waits. Returns when to call again.
    pub fn poll(&mut self, notices: &mut Vec<String>) -> Option<Duration> {
        for work in &self.works {
            work.take_result();
        }
        self.collect_notices(notices);
        // This comes first, as it releases the locks that the next work may want.
        self.works.retain(Work::is_needed);
        let now = clock::now();
        self.works.iter().filter_map(|work| work.start_if_due(&self.storage, now)).min()
    }

    fn collect_notices(&self, notices: &mut Vec<String>) {
        let moved = self.works.iter().flat_map(Work::take_moved);
        notices.extend(moved.map(|moved| tr!(moved.notice, file = self.storage.describe(&moved.name))));
    }

    /// Makes the next poll try again all that has failed.
    pub fn retry_now(&self) {
        self.works.iter().for_each(Work::retry_now);
    }

    /// Whether every request has been tried since it was made, or since [`Self::retry_now`].
    pub fn has_tried_all(&self) -> bool {
        self.works.iter().all(Work::has_tried)
    }

    /// Blocks until [`Self::has_tried_all`]. For the program's end and for tests, and never for a frame.
    pub fn wait(&mut self, notices: &mut Vec<String>) {
        self.poll(notices);
        while !self.has_tried_all() {
            self.works.iter().for_each(Work::wait);
            self.poll(notices);
        }
    }

    /// The work whose save has failed and that has no copy elsewhere, oldest first.
    pub fn unsaved(&self) -> impl Iterator<Item = Unsaved> {
        self.works.iter().filter_map(Work::unsaved)
    }
}

pub(crate) struct Resumed<T> {
    pub work: Work,
    pub value: T,
    /// It was saved with [`Work::save`], and not as replaceable.
    pub is_precious: bool,
}
