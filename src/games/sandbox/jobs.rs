//! Work that must not hold up a frame: reading fields back, and reading and writing files.

use std::collections::VecDeque;
use std::thread::JoinHandle;

use crate::base::error::{Error, Result};

/// Runs jobs one after another on another thread, and hands back their results in order.
pub(super) struct Jobs<Done> {
    running: Option<JoinHandle<Result<Done>>>,
    waiting: VecDeque<Box<dyn FnOnce() -> Result<Done> + Send>>,
    /// Why the last job could not be started.
    refused: Option<Error>,
}

impl<Done> Default for Jobs<Done> {
    fn default() -> Self {
        Self { running: None, waiting: VecDeque::new(), refused: None }
    }
}

impl<Done: Send + 'static> Jobs<Done> {
    pub fn add(&mut self, job: impl FnOnce() -> Result<Done> + Send + 'static) {
        self.waiting.push_back(Box::new(job));
        self.start_next();
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.waiting.is_empty() && self.refused.is_none()
    }

    /// The next result, if it is ready.
    pub fn poll(&mut self) -> Option<Result<Done>> {
        self.running.as_ref().is_none_or(JoinHandle::is_finished).then(|| self.wait())?
    }

    /// The next result, or `None` if there is no job.
    pub fn wait(&mut self) -> Option<Result<Done>> {
        let failed = |_| Err(Error::new("a background task of the sandbox failed"));
        let result =
            self.refused.take().map(Err).or_else(|| Some(self.running.take()?.join().unwrap_or_else(failed)));
        self.start_next();
        result
    }

    fn start_next(&mut self) {
        if self.running.is_none()
            && let Some(job) = self.waiting.pop_front()
        {
            match std::thread::Builder::new().name("sandbox".into()).spawn(job) {
                Ok(thread) => self.running = Some(thread),
                Err(cause) => self.refused = Some(Error::new(format!("cannot start a thread: {cause}"))),
            }
        }
    }
}
