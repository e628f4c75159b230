//! Work that runs beside the frames.
//!
//! All work gives a [`Task`], which a frame polls. Dropping a task cancels it, so where only the newest
//! request matters, keep one `Option<Task>` and overwrite it. Callers share nothing with their work but
//! what they move into it, and never count on when it runs: a browser runs it in slices between frames.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::TryRecvError;
use std::sync::{Arc, LazyLock};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::thread::{self, JoinHandle, Receiver, Sender, channel};
use crate::base::error::{Error, Result};

/// Tells long work that its result is no longer wanted.
#[derive(Clone, Debug, Default)]
pub(crate) struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// Long work asks every few milliseconds, which also [gives way](thread::give_way) to the frames.
    pub fn is_cancelled(&self) -> bool {
        thread::give_way();
        self.0.load(Ordering::Relaxed)
    }
}

/// A result on its way. Dropping it cancels the work, and does not wait for it.
#[must_use = "dropping a task cancels it"]
#[derive(Debug)]
pub(crate) struct Task<T> {
    name: &'static str,
    result: Receiver<Result<T>>,
    token: CancelToken,
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work` at once. `name` is for profilers and messages.
    pub fn spawn(name: &'static str, work: impl FnOnce(&CancelToken) -> Result<T> + Send + 'static) -> Self {
        let (task, job) = Self::with_job(name, |(), token| work(token));
        // With no thread the job is dropped, which `poll` reports.
        let _ = start_thread(name, move || job(&mut ()));
        task
    }

    fn with_job<State>(
        name: &'static str,
        work: impl FnOnce(&mut State, &CancelToken) -> Result<T> + Send + 'static,
    ) -> (Self, Job<State>) {
        let (sender, result) = channel();
        let token = CancelToken::default();
        let task = Self { name, result, token: token.clone() };
        let job = move |state: &mut State| {
            if !token.is_cancelled() {
                let _ = sender.send(work(state, &token));
            }
        };
        (task, Box::new(job))
    }
}

impl<T> Task<T> {
    /// Takes the result of the task in `slot` once it has come, and empties `slot`. Never waits.
    pub fn poll(slot: &mut Option<Self>) -> Option<Result<T>> {
        let result = slot.as_ref()?.try_result()?;
        *slot = None;
        Some(result)
    }

    /// Blocks until the work has ended. For commands, tests and the program's end, and never for a frame.
    pub fn wait(self) -> Result<T> {
        self.result.recv().unwrap_or_else(|_| Err(self.stopped()))
    }

    fn try_result(&self) -> Option<Result<T>> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(self.stopped())),
        }
    }

    fn stopped(&self) -> Error {
        Error::new(format!("the background task {:?} could not start, or has crashed", self.name))
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.token.0.store(true, Ordering::Relaxed);
    }
}

type Job<State> = Box<dyn FnOnce(&mut State) + Send>;

/// Runs work in the order given, one piece at a time, on a `State` that lasts from one to the next.
///
/// Dropping it waits for the work whose tasks are still alive, and for the end of the state, so that no
/// file is left half written and no driver is at work when the program ends. To end it quickly, drop
/// its tasks first: in a struct, declare them before it.
pub(crate) struct Worker<State = ()> {
    name: &'static str,
    /// Started by the first work.
    thread: Option<WorkerThread<State>>,
}

struct WorkerThread<State> {
    jobs: Sender<Job<State>>,
    handle: JoinHandle<()>,
}

impl<State: Default + 'static> Worker<State> {
    /// The state is made where the work runs, so it need not be `Send`. Make a costly one an `Option`.
    pub fn new(name: &'static str) -> Self {
        Self { name, thread: None }
    }

    /// Work that is cancelled before its turn never starts.
    pub fn run<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut State, &CancelToken) -> Result<T> + Send + 'static,
    ) -> Task<T> {
        if self.thread.is_none() {
            let (jobs, inbox) = channel();
            self.thread =
                start_thread(self.name, || serve(inbox)).ok().map(|handle| WorkerThread { jobs, handle });
        }
        let (task, job) = Task::with_job(self.name, work);
        if let Some(thread) = &self.thread {
            let _ = thread.jobs.send(job);
        }
        task
    }
}

fn serve<State: Default>(inbox: Receiver<Job<State>>) {
    let mut state = State::default();
    while let Ok(job) = inbox.recv() {
        // One crash must not take the saves behind it along.
        if std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| job(&mut state))).is_err() {
            state = State::default();
        }
    }
}

impl<State> Drop for Worker<State> {
    fn drop(&mut self) {
        if let Some(WorkerThread { jobs, handle }) = self.thread.take() {
            drop(jobs);
            let _ = handle.join();
        }
    }
}

/// A [`Worker`] all of whose results are wanted, in order. Dropping it finishes the work that is left.
#[cfg(feature = "game")]
pub(crate) struct TaskQueue<T> {
    worker: Worker,
    tasks: VecDeque<Task<T>>,
}

#[cfg(feature = "game")]
impl<T: Send + 'static> TaskQueue<T> {
    pub fn new(name: &'static str) -> Self {
        Self { worker: Worker::new(name), tasks: VecDeque::new() }
    }

    pub fn add(&mut self, work: impl FnOnce() -> Result<T> + Send + 'static) {
        self.tasks.push_back(self.worker.run(|(), _| work()));
    }

    /// Whether every result has been taken.
    pub fn is_idle(&self) -> bool {
        self.tasks.is_empty()
    }

    /// The next result, if it has come.
    pub fn poll(&mut self) -> Option<Result<T>> {
        let result = self.tasks.front()?.try_result()?;
        self.tasks.pop_front();
        Some(result)
    }

    /// The next result, or `None` if there is no work. Blocks, as [`Task::wait`] does.
    #[cfg(test)]
    pub fn wait(&mut self) -> Option<Result<T>> {
        self.tasks.pop_front().map(Task::wait)
    }
}

pub(super) fn start_thread(
    name: &str,
    work: impl FnOnce() + Send + 'static,
) -> std::io::Result<JoinHandle<()>> {
    thread::spawn(name, work).inspect_err(|cause| log::warn!("cannot start the thread {name:?}: {cause}"))
}

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
    *CORES
}

/// Calls `work` on up to `threads` threads at once, the caller's among them, and returns when all are done.
/// It may be called only once, so each call must take pieces of the whole until none is left.
pub(crate) fn share_work(threads: usize, work: &(dyn Fn() + Sync)) {
    // Not rayon's global pool: the work would have to wait for the caller's own jobs there. The caller takes one
    // core, and a spare thread would only be woken for nothing.
    static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
        let pool = ThreadPoolBuilder::new().num_threads((cores() - 1).max(1));
        pool.thread_name(|index| format!("sand {index}")).build().ok()
    });
    match (threads > 1).then(|| POOL.as_ref()).flatten() {
        Some(pool) => pool.in_place_scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|_| work());
            }
            work();
        }),
        None => work(),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn a_task_is_polled_until_its_result_comes() {
        let (open, gate) = channel();
        let mut slot = Some(Task::spawn("test", move |_| Ok(gate.recv().unwrap())));
        assert!(Task::poll(&mut slot).is_none() && slot.is_some());
        open.send(7).unwrap();
        let result = std::iter::repeat_with(|| Task::poll(&mut slot)).flatten().next();
        assert_eq!(result.unwrap().unwrap(), 7);
        assert!(slot.is_none());
    }

    #[test]
    fn a_dropped_task_stops_if_it_has_started_and_otherwise_never_starts() {
        let mut worker = Worker::<Vec<&str>>::new("test");
        let (has_started, started) = channel();
        let running = worker.run(move |log, token| {
            has_started.send(()).unwrap();
            while !token.is_cancelled() {
                std::thread::yield_now();
            }
            log.push("stopped");
            Ok(())
        });
        started.recv().unwrap();
        drop(worker.run(|log, _| {
            log.push("outdated");
            Ok(())
        }));
        let newest = worker.run(|log, _| Ok(log.clone()));
        drop(running);
        assert_eq!(newest.wait().unwrap(), ["stopped"]);
    }

    #[test]
    #[cfg(feature = "game")]
    fn a_queue_keeps_its_order_outlives_a_crash_and_finishes_when_dropped() {
        let mut queue = TaskQueue::new("saving");
        queue.add(|| Ok(1));
        queue.add(|| panic!("on purpose"));
        queue.add(|| Ok(3));
        let results: Vec<_> = std::iter::from_fn(|| queue.wait()).collect();
        assert!(matches!(&results[..], [Ok(1), Err(crash), Ok(3)] if crash.to_string().contains("saving")));
        assert!(queue.is_idle());

        let done = Arc::new(Mutex::new(Vec::new()));
        for number in 0..50 {
            let done = Arc::clone(&done);
            queue.add(move || {
                done.lock().unwrap().push(number);
                Ok(0)
            });
        }
        drop(queue);
        assert_eq!(*done.lock().unwrap(), Vec::from_iter(0..50));
    }
}
