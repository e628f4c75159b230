//! Threads in a web page. Real ones need headers that static hosts do not send, so these take turns on the page's
//! one thread. Each has a stack of its own, which WebAssembly's promise integration suspends while it waits.

use std::cell::Cell;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvError, RecvTimeoutError, SendError, TryRecvError};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use js_sys::Promise;
use wasm_bindgen::{JsCast, JsValue};

use crate::platform::js;

/// A task that has run for so long lets the browser draw a frame, if one is due.
const SLICE_MILLISECONDS: f64 = 3.0;

thread_local! {
    /// When the running thread's slice ends. The frames' own thread has no limit.
    static SLICE_END: Cell<Option<f64>> = const { Cell::new(None) };
}

/// Lets others run until `promise` has settled. The error is its message.
pub(in crate::platform) fn wait_for(promise: &Promise) -> Result<JsValue, String> {
    let outcome = suspend(promise);
    // What woke a task may have been a frame, which the browser has yet to show.
    if must_give_way() {
        let _ = suspend(&js::next_turn());
    }
    outcome.map_err(|cause| match cause.dyn_ref::<js_sys::Error>() {
        Some(error) => error.message().into(),
        None => format!("{cause:?}"),
    })
}

fn suspend(promise: &Promise) -> Result<JsValue, JsValue> {
    let is_task = SLICE_END.take().is_some();
    #[expect(deprecated, reason = "that marks it as experimental, and the version is pinned")]
    let outcome = js_sys::futures::jspi_block_on_promise(promise);
    SLICE_END.set(is_task.then(|| js::milliseconds() + SLICE_MILLISECONDS));
    outcome
}

pub(crate) fn must_give_way() -> bool {
    SLICE_END.get().is_some()
}

pub(crate) fn give_way() {
    if SLICE_END.get().is_some_and(|end| js::milliseconds() >= end) {
        let _ = suspend(&js::next_turn());
    }
}

pub(crate) fn sleep(time: Duration) {
    // Its address names it, and one on the stack would be shared with other threads.
    Arc::<Signal>::default().wait_until(time, || false);
}

pub(crate) struct JoinHandle<T>(Receiver<T>);

impl<T> JoinHandle<T> {
    pub fn join(self) -> Result<T, RecvError> {
        self.0.recv()
    }

    pub fn is_finished(&self) -> bool {
        Arc::strong_count(&self.0.signal) == 1
    }
}

pub(super) fn spawn(_name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    let (done, ended) = channel();
    js_sys::futures::spawn_local(async move {
        // Its first slice is over before it has begun, so it starts after the frame that has spawned it.
        SLICE_END.set(Some(0.0));
        give_way();
        work();
        SLICE_END.set(None);
        let _ = done.send(());
    });
    Ok(JoinHandle(ended))
}

/// Wakes those who wait for something to become true. It is known by its address.
#[derive(Default)]
pub(crate) struct Signal {
    is_awaited: AtomicBool,
}

impl Signal {
    pub fn notify(&self) {
        if self.is_awaited.swap(false, Ordering::Relaxed) {
            js::notify_at(std::ptr::from_ref(self).addr());
        }
    }

    pub fn wait_until(&self, timeout: Duration, mut is_true: impl FnMut() -> bool) {
        let end = js::milliseconds() + timeout.as_secs_f64() * 1000.0;
        while !is_true() {
            let left = end - js::milliseconds();
            if left <= 0.0 {
                return;
            }
            self.is_awaited.store(true, Ordering::Relaxed);
            let _ = wait_for(&js::wait_at(std::ptr::from_ref(self).addr(), left));
        }
    }
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.notify();
    }
}

pub(crate) fn block_on<T>(future: impl Future<Output = T>) -> T {
    let (signal, mut future, mut output) = (Arc::<Signal>::default(), pin!(future), None);
    let waker = Waker::from(Arc::clone(&signal));
    loop {
        signal.wait_until(Duration::MAX, || {
            if let Poll::Ready(ready) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
                output = Some(ready);
            }
            output.is_some()
        });
        if let Some(output) = output.take() {
            return output;
        }
    }
}

/// As the standard library's, whose receiver cannot wait here.
pub(crate) fn channel<T>() -> (Sender<T>, Receiver<T>) {
    let ((outbox, inbox), signal) = (mpsc::channel(), Arc::<Signal>::default());
    (Sender { outbox, signal: Arc::clone(&signal) }, Receiver { inbox, signal })
}

pub(crate) struct Sender<T> {
    outbox: mpsc::Sender<T>,
    signal: Arc<Signal>,
}

impl<T> Sender<T> {
    pub fn send(&self, message: T) -> Result<(), SendError<T>> {
        self.signal.notify();
        self.outbox.send(message)
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self { outbox: self.outbox.clone(), signal: Arc::clone(&self.signal) }
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        self.signal.notify();
    }
}

pub(crate) struct Receiver<T> {
    inbox: mpsc::Receiver<T>,
    signal: Arc<Signal>,
}

impl<T> Receiver<T> {
    pub fn try_recv(&self) -> Result<T, TryRecvError> {
        self.inbox.try_recv()
    }

    pub fn recv(&self) -> Result<T, RecvError> {
        self.recv_timeout(Duration::MAX).map_err(|_| RecvError)
    }

    pub fn recv_timeout(&self, timeout: Duration) -> Result<T, RecvTimeoutError> {
        let mut received = Err(TryRecvError::Empty);
        self.signal.wait_until(timeout, || {
            received = self.inbox.try_recv();
            !matches!(received, Err(TryRecvError::Empty))
        });
        received.map_err(|cause| match cause {
            TryRecvError::Empty => RecvTimeoutError::Timeout,
            TryRecvError::Disconnected => RecvTimeoutError::Disconnected,
        })
    }
}

impl<T> std::fmt::Debug for Receiver<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.inbox.fmt(f)
    }
}
