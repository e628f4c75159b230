//! One piece of work: what is still to be written of it, and how that has gone.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::place::{Moved, Place, WorkKind};
use super::{POLL_PERIOD, RETRY_PERIOD};
use crate::base::error::{Error, Result};
use crate::platform::clock;
use crate::platform::storage::{Storage, files};
use crate::platform::tasks::Task;

type Bytes = Arc<Vec<u8>>;

/// A screen's handle on its work. No call waits, and a request replaces one that is not yet written. What is
/// still to be written outlasts the handle.
#[derive(Clone)]
pub(crate) struct Work(Rc<RefCell<State>>);

struct State {
    kind: &'static WorkKind,
    place: Arc<Mutex<Place>>,
    request: Option<Rc<Request>>,
    /// The write that is under way, and the request that it serves.
    writing: Option<Task<()>>,
    served: Option<Rc<Request>>,
    /// Why the last write failed, until one succeeds.
    problem: Option<Error>,
    /// Set once the present request has failed.
    retry_at: Option<Duration>,
    /// The request of which the player has saved a copy elsewhere.
    rescued: Option<Rc<Request>>,
    to_shelve: Option<Bytes>,
    shelving: Option<Task<String>>,
    shelved: Option<Result<String>>,
}

#[derive(Clone)]
enum Request {
    Save { bytes: Bytes, is_precious: bool },
    Finish { folder: &'static str, extension: &'static str, bytes: Bytes },
    Discard,
}

/// Work whose save has failed.
pub(crate) struct Unsaved {
    pub problem: Error,
    pub extension: &'static str,
    bytes: Bytes,
    source: Option<(Work, Rc<Request>)>,
}

impl Unsaved {
    /// For what is not a [`Work`].
    pub fn new(problem: Error, extension: &'static str, bytes: Vec<u8>) -> Self {
        Self { problem, extension, bytes: bytes.into(), source: None }
    }

    pub fn is_work(&self) -> bool {
        self.source.is_some()
    }

    /// Afterwards the work no longer counts as unsaved, though the keeper goes on trying.
    pub fn save_elsewhere(&self, path: &Path) -> Result<()> {
        files::write(path, |out| out.write_all(&self.bytes))?;
        if let Some((work, request)) = &self.source {
            work.0.borrow_mut().rescued = Some(Rc::clone(request));
        }
        Ok(())
    }
}

impl Work {
    pub fn save(&self, bytes: Vec<u8>) {
        self.request(Request::Save { bytes: bytes.into(), is_precious: true });
    }

    /// Saves what the player has not made, or has saved elsewhere. It is no loss if that fails, or if other
    /// work takes its slot.
    pub fn save_replaceable(&self, bytes: Vec<u8>) {
        self.request(Request::Save { bytes: bytes.into(), is_precious: false });
    }

    /// Writes the finished work into `folder`, and only then removes the work in progress.
    pub fn finish(&self, folder: &'static str, extension: &'static str, bytes: Vec<u8>) {
        self.request(Request::Finish { folder, extension, bytes: bytes.into() });
    }

    /// Removes the work in progress, for a game in which every move has been taken back.
    pub fn discard(&self) {
        self.request(Request::Discard);
    }

    /// Tries once to put a copy in the folder of its kind, where no later save replaces it.
    pub fn shelve(&self, bytes: Vec<u8>) {
        let state = &mut *self.0.borrow_mut();
        state.to_shelve = Some(bytes.into());
        state.shelved = None;
    }

    /// The name of that copy, once it has been written.
    pub fn take_shelved(&self) -> Option<Result<String>> {
        let state = &mut *self.0.borrow_mut();
        let is_latest = state.to_shelve.is_none() && state.shelving.is_none();
        state.shelved.take().filter(|_| is_latest)
    }

    fn request(&self, request: Request) {
        let state = &mut *self.0.borrow_mut();
        state.request = Some(request.into());
        state.retry_at = None;
        state.rescued = None;
    }
}

/// The keeper's side.
impl Work {
    pub(super) fn new(place: Place) -> Self {
        Self(Rc::new(RefCell::new(State {
            kind: place.kind,
            place: Arc::new(Mutex::new(place)),
            request: None,
            writing: None,
            served: None,
            problem: None,
            retry_at: None,
            rescued: None,
            to_shelve: None,
            shelving: None,
            shelved: None,
        })))
    }

    pub(super) fn is_needed(&self) -> bool {
        Rc::strong_count(&self.0) > 1 || self.0.borrow().request.is_some() || !self.has_tried()
    }

    pub(super) fn has_tried(&self) -> bool {
        let state = self.0.borrow();
        let is_untried = state.to_shelve.is_some() || (state.request.is_some() && state.retry_at.is_none());
        !is_untried && !state.is_busy()
    }

    pub(super) fn retry_now(&self) {
        self.0.borrow_mut().retry_at = None;
    }

    /// The bytes of a save that is not written yet, and whether they are precious.
    pub(super) fn waiting_save(&self, kind: &WorkKind) -> Option<(Bytes, bool)> {
        let state = self.0.borrow();
        match state.request.as_deref().filter(|_| state.kind == kind)? {
            Request::Save { bytes, is_precious } => Some((Arc::clone(bytes), *is_precious)),
            _ => None,
        }
    }

    pub(super) fn unsaved(&self) -> Option<Unsaved> {
        let state = self.0.borrow();
        let request = state.request.as_ref()?;
        if state.rescued.as_ref().is_some_and(|rescued| Rc::ptr_eq(rescued, request)) {
            return None;
        }
        let (extension, bytes) = match &**request {
            Request::Save { bytes, is_precious: true } => (state.kind.extension, bytes),
            Request::Finish { extension, bytes, .. } => (*extension, bytes),
            Request::Save { .. } | Request::Discard => return None,
        };
        let source = Some((self.clone(), Rc::clone(request)));
        Some(Unsaved { problem: state.problem.clone()?, extension, bytes: Arc::clone(bytes), source })
    }

    pub(super) fn take_moved(&self) -> Vec<Moved> {
        let state = self.0.borrow();
        if state.is_busy() {
            return Vec::new();
        }
        std::mem::take(&mut state.place.lock().unwrap_or_else(PoisonError::into_inner).moved)
    }

    pub(super) fn take_result(&self) {
        let state = &mut *self.0.borrow_mut();
        if let Some(outcome) = Task::poll(&mut state.writing) {
            state.end_write(outcome);
        }
        if let Some(outcome) = Task::poll(&mut state.shelving) {
            state.shelved = Some(outcome);
        }
    }

    pub(super) fn wait(&self) {
        let state = &mut *self.0.borrow_mut();
        if let Some(task) = state.writing.take() {
            state.end_write(task.wait());
        }
        if let Some(task) = state.shelving.take() {
            state.shelved = Some(task.wait());
        }
    }

    /// Returns when there will next be something to do.
    pub(super) fn start_if_due(&self, storage: &Arc<dyn Storage>, now: Duration) -> Option<Duration> {
        let state = &mut *self.0.borrow_mut();
        if state.is_busy() {
            return Some(POLL_PERIOD);
        }
        if let Some(bytes) = state.to_shelve.take() {
            state.shelving = Some(state.spawn(storage, move |place, storage| place.shelve(storage, &bytes)));
            return Some(POLL_PERIOD);
        }
        let request = Request::clone(state.request.as_ref()?);
        if let Some(due) = state.retry_at.filter(|&due| due > now) {
            return Some(due - now);
        }
        state.served = state.request.clone();
        state.writing = Some(state.spawn(storage, move |place, storage| match request {
            Request::Save { bytes, is_precious } => place.save(storage, &bytes, is_precious),
            Request::Finish { folder, extension, bytes } => place.finish(storage, folder, extension, &bytes),
            Request::Discard => place.discard(storage),
        }));
        Some(POLL_PERIOD)
    }
}

impl State {
    fn is_busy(&self) -> bool {
        self.writing.is_some() || self.shelving.is_some()
    }

    fn spawn<T: Send + 'static>(
        &self,
        storage: &Arc<dyn Storage>,
        write: impl FnOnce(&mut Place, &dyn Storage) -> Result<T> + Send + 'static,
    ) -> Task<T> {
        let place = Arc::clone(&self.place);
        let storage = Arc::clone(storage);
        Task::spawn("keeper", move |_| {
            write(&mut place.lock().unwrap_or_else(PoisonError::into_inner), &*storage)
        })
    }

    fn end_write(&mut self, outcome: Result<()>) {
        let served = self.served.take();
        let was_latest =
            served.zip(self.request.as_ref()).is_some_and(|(served, latest)| Rc::ptr_eq(&served, latest));
        match &outcome {
            Ok(()) if was_latest => self.request = None,
            Err(_) if was_latest => self.retry_at = Some(clock::now() + RETRY_PERIOD),
            _ => {}
        }
        self.problem = outcome.err();
    }
}
