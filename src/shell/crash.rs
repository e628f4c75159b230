//! Turns panics into errors. wgpu has panics that only mean a lost device or a broken driver, and after any
//! other the game can still be saved and the player told.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::task::{Context, Poll, Waker};

use crate::base::error::{Error, Result};

pub(super) fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        let first_line = text.and_then(|text| text.lines().next()).unwrap_or("a panic");
        Err(Error::new(format!("the game met a bug: {first_line}.")))
    })
}

/// Ends an error scope without waiting. On a desktop the answer is there at once.
pub(super) fn caught_by(scope: wgpu::ErrorScopeGuard) -> Option<wgpu::Error> {
    match std::pin::pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(error) => error,
        Poll::Pending => None,
    }
}
