//! Threads, and the ways in which one waits.

use std::io;
pub(crate) use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Condvar, Mutex, PoisonError};
pub(crate) use std::thread::{JoinHandle, sleep};
use std::time::Duration;

pub(crate) use pollster::block_on;

pub(super) fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    std::thread::Builder::new().name(name.to_owned()).spawn(work)
}

/// Whether frames are held up until the caller waits or calls [`give_way`]. Only in a browser's tasks.
pub(crate) fn must_give_way() -> bool {
    false
}

/// Long work calls this every few milliseconds, with no lock held that another thread may want. In a browser
/// it lets a frame run.
pub(crate) fn give_way() {}

/// Wakes those who wait for something to become true.
#[derive(Default)]
pub(crate) struct Signal {
    lock: Mutex<()>,
    change: Condvar,
}

impl Signal {
    /// Call after the change.
    pub fn notify(&self) {
        // A waiter that has just found its condition false is asleep by the time that it gives up the lock.
        drop(self.lock.lock());
        self.change.notify_all();
    }

    pub fn wait_until(&self, timeout: Duration, mut is_true: impl FnMut() -> bool) {
        let guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.change.wait_timeout_while(guard, timeout, |()| !is_true()));
    }
}
