//! A result that the GPU may still be working on.

use std::fmt;

use super::readback::{self, Readback};
use crate::base::error::{Error, ErrorKind, Result};

type Unpack<T> = Box<dyn FnOnce(Vec<Vec<u32>>) -> T + Send + Sync>;

/// A result that has been asked for. From the GPU it arrives a few frames later, and from the CPU at once.
///
/// It does not need its engine, and it can be sent to another thread. Whoever takes the result does the work
/// of unpacking it, which for a huge field is too much for a frame. To give it up, drop the ticket.
#[must_use]
pub struct Ticket<T> {
    readback: Option<Readback>,
    /// `None` once the result has been taken.
    unpack: Option<Unpack<T>>,
}

impl<T: 'static> Ticket<T> {
    pub(crate) fn ready(value: T) -> Self
    where
        T: Send + Sync,
    {
        Self { readback: None, unpack: Some(Box::new(move |_| value)) }
    }

    /// The work of `readback` must have been submitted.
    pub(crate) fn after(
        readback: Readback,
        unpack: impl FnOnce(Vec<Vec<u32>>) -> T + Send + Sync + 'static,
    ) -> Self {
        Self { readback: Some(readback), unpack: Some(Box::new(unpack)) }
    }

    /// Whether the result, or a failure, can be taken without waiting.
    pub fn is_ready(&self) -> bool {
        self.unpack.is_some() && self.readback.as_ref().is_none_or(Readback::is_ready)
    }

    /// The result, if it has arrived and has not been taken yet. It never waits.
    ///
    /// # Errors
    /// If the device fails.
    pub fn try_take(&mut self) -> Option<Result<T>> {
        self.is_ready().then(|| Self { readback: self.readback.take(), unpack: self.unpack.take() }.wait())
    }

    /// Waits for the result.
    ///
    /// # Errors
    /// If the device fails, or the result has been taken.
    pub fn wait(self) -> Result<T> {
        let taken = || Error::of_kind(ErrorKind::InvalidInput, "the ticket's result has already been taken");
        let unpack = self.unpack.ok_or_else(taken)?;
        let Some(mut pending) = self.readback else { return Ok(unpack(Vec::new())) };
        if !pending.has_arrived() {
            readback::poll(pending.device(), wgpu::PollType::wait_indefinitely())?;
        }
        let words = pending.take()?;
        // A huge field's staging buffers are not kept while it is unpacked.
        drop(pending);
        Ok(unpack(words))
    }

    /// A ticket for `convert` of the result. That runs when the result is taken.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U + Send + Sync + 'static) -> Ticket<U> {
        let unpack = self.unpack.map(|unpack| -> Unpack<U> { Box::new(move |words| convert(unpack(words))) });
        Ticket { readback: self.readback, unpack }
    }
}

impl<T> fmt::Debug for Ticket<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ticket").field("is_taken", &self.unpack.is_none()).finish_non_exhaustive()
    }
}
