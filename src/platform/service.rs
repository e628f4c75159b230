//! Work that lasts and keeps its own time, such as sound or a networked match, whatever the frames do.

use std::io;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::thread::{JoinHandle, Receiver, Sender, channel};
use super::{clock, tasks};

/// What a [`Service`] runs. Each call returns soon, since in a browser it shares the frames' thread.
pub(crate) trait Routine {
    type Message: Send + 'static;

    /// Called at the start, and then after the time that it returns. `None` ends the service.
    fn wake(&mut self) -> Option<Duration>;

    fn receive(&mut self, _message: Self::Message) {}
}

/// The handle of a running [`Routine`]. Dropping it ends the routine, and does not wait for it.
pub(crate) struct Service<Message> {
    messages: Sender<Message>,
    thread: JoinHandle<()>,
}

impl<Message: Send + 'static> Service<Message> {
    /// `make` runs where the routine will, so it may take its time, and the routine need not be `Send`.
    pub fn start<R: Routine<Message = Message>>(
        name: &str,
        make: impl FnOnce() -> R + Send + 'static,
    ) -> io::Result<Self> {
        let (messages, inbox) = channel();
        Ok(Self { messages, thread: tasks::start_thread(name, move || run(make(), &inbox))? })
    }

    pub fn send(&self, message: Message) {
        let _ = self.messages.send(message);
    }

    /// Whether the routine has ended by itself, or crashed.
    pub fn has_ended(&self) -> bool {
        self.thread.is_finished()
    }
}

fn run<R: Routine>(mut routine: R, inbox: &Receiver<R::Message>) {
    while let Some(delay) = routine.wake() {
        let due = clock::now() + delay;
        loop {
            match inbox.recv_timeout(due.saturating_sub(clock::now())) {
                Ok(message) => routine.receive(message),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

#[test]
fn a_routine_is_woken_gets_its_messages_in_order_and_ends_with_its_handle() {
    struct Echo(Sender<u32>);
    impl Routine for Echo {
        type Message = u32;
        fn wake(&mut self) -> Option<Duration> {
            self.0.send(0).ok().map(|()| Duration::from_secs(3600))
        }
        fn receive(&mut self, message: u32) {
            self.0.send(message).unwrap();
        }
    }
    let (echo, heard) = channel();
    let service = Service::start("echo", || Echo(echo)).unwrap();
    service.send(1);
    service.send(2);
    drop(service);
    assert_eq!(Vec::from_iter(heard), [0, 1, 2]);
}
