//! Takes a ticket's result without holding up a frame.

use crate::base::error::Result;
use crate::platform::tasks::Task;
use crate::sand::Ticket;

/// So many pixels are unpacked and gone through in about a millisecond.
const MAX_PIXELS_IN_A_FRAME: usize = 100_000;

/// Waits for the GPU by polling, and then leaves the work that was mapped onto the ticket to a task.
pub(crate) struct Reading<T> {
    ticket: Option<Ticket<Result<T>>>,
    task: Option<Task<T>>,
    is_quick: bool,
}

impl<T: Send + 'static> Reading<T> {
    pub fn new(ticket: Ticket<Result<T>>) -> Self {
        Self { ticket: Some(ticket), task: None, is_quick: false }
    }

    /// For work that goes once through `pixels`. If they are few, it needs no task.
    pub fn of_pixels(pixels: usize, ticket: Ticket<Result<T>>) -> Self {
        Self { is_quick: pixels <= MAX_PIXELS_IN_A_FRAME, ..Self::new(ticket) }
    }

    /// Takes the result of the reading in `slot` once it has come, and empties `slot`. Never waits.
    pub fn poll(slot: &mut Option<Self>) -> Option<Result<T>> {
        let reading = slot.as_mut()?;
        let result = match reading.ticket.take_if(|ticket| ticket.is_ready()) {
            Some(ticket) if reading.is_quick => ticket.wait().flatten(),
            Some(ticket) => {
                reading.task = Some(Task::spawn("reading", |_| ticket.wait()?));
                return None;
            }
            None => Task::poll(&mut reading.task)?,
        };
        *slot = None;
        Some(result)
    }
}
