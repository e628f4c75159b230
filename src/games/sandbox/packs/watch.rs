//! Looks beside the frames whether the files of packs have been saved.

use std::path::PathBuf;
use std::time::Duration;

use crate::base::error::Result;
use crate::platform::clock;
use crate::platform::storage::files::{self as user_files, Stamp};
use crate::platform::tasks::Task;
use crate::sand::materials::files::PackFile;

pub(in super::super) const WATCH_PERIOD: Duration = Duration::from_millis(400);
/// Many editors empty a file before they write it.
const SETTLING_TIME: Duration = Duration::from_millis(80);

#[derive(Clone)]
pub(super) struct WatchedFile {
    pub path: PathBuf,
    /// Its text when it was last read without fault.
    pub text: String,
    /// When it was last read, if it has been in this visit.
    pub stamp: Option<Stamp>,
}

pub(super) struct Change {
    pub path: PathBuf,
    pub stamp: Stamp,
    pub read: Result<PackFile>,
}

#[derive(Default)]
pub(super) struct Watch {
    task: Option<Task<Vec<Change>>>,
    due_at: Duration,
}

impl Watch {
    /// The files that have changed, once that is known. One that is gone has not changed.
    pub fn poll<'a>(&mut self, files: impl Iterator<Item = &'a WatchedFile>) -> Vec<Change> {
        if let Some(changes) = Task::poll(&mut self.task) {
            return changes.unwrap_or_default();
        }
        if self.task.is_none() && clock::now() >= self.due_at {
            self.due_at = clock::now() + WATCH_PERIOD;
            let known: Vec<_> = files.map(|file| (file.path.clone(), file.stamp)).collect();
            self.task = (!known.is_empty())
                .then(|| Task::spawn("packs", |_| Ok(known.into_iter().filter_map(change_of).collect())));
        }
        Vec::new()
    }

    /// What a look that is under way finds may be older than what the caller knows.
    pub fn cancel(&mut self) {
        self.task = None;
    }
}

fn change_of((path, known): (PathBuf, Option<Stamp>)) -> Option<Change> {
    let stamp = user_files::stamp(&path).filter(|&stamp| Some(stamp) != known)?;
    clock::sleep(SETTLING_TIME);
    let read = PackFile::read(&path);
    (user_files::stamp(&path) == Some(stamp)).then_some(Change { path, stamp, read })
}
