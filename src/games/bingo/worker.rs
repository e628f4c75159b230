//! Work that runs beside the frames, so that no frame queues behind it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread::JoinHandle;

use super::rules::Position;
use super::rules::lookahead::Lookahead;
use crate::base::error::{Error, Result};
use crate::gpu::Gpu;
use crate::sand::{CpuSand, Field, GpuSand};

/// An answer on its way. Dropping it tells the work that it is no longer wanted.
pub(super) struct Pending<Answer> {
    answer: Receiver<Result<Answer>>,
    is_wanted: Arc<()>,
}

impl<Answer: Send + 'static> Pending<Answer> {
    /// Runs `work` on a new thread. It is given a function that says whether the answer is still wanted.
    pub fn spawn(work: impl FnOnce(&dyn Fn() -> bool) -> Result<Answer> + Send + 'static) -> Self {
        let (reply, pending) = Self::new();
        let is_wanted = Arc::downgrade(&pending.is_wanted);
        // If no thread can be made, `reply` is dropped, which `poll` reports.
        let _ = std::thread::Builder::new().spawn(move || reply.send(work(&|| is_wanted.strong_count() > 0)));
        pending
    }

    fn new() -> (Sender<Result<Answer>>, Self) {
        let (reply, answer) = channel();
        (reply, Self { answer, is_wanted: Arc::new(()) })
    }

    /// Takes the answer once it has come, and empties `slot`.
    pub fn poll(slot: &mut Option<Self>) -> Option<Result<Answer>> {
        let answer = match slot.as_ref()?.answer.try_recv() {
            Err(TryRecvError::Empty) => return None,
            answer => answer.unwrap_or_else(|_| Err(Error::new("cannot look ahead: its thread has stopped"))),
        };
        *slot = None;
        Some(answer)
    }
}

/// The look-ahead on whichever engine is faster here, and its device if that is the GPU.
pub(super) fn fastest_lookahead(gpu: Gpu) -> Result<(Lookahead, Option<Gpu>)> {
    let field = Field::new(1, 1)?;
    if gpu.is_faster_than_cpu() != Some(true) {
        return Ok((Lookahead::new(Box::new(CpuSand::new(&field, 0))), None));
    }
    let gpu = gpu.open_another()?;
    Ok((Lookahead::new(Box::new(GpuSand::new(&gpu.device, &gpu.queue, &field, 0)?)), Some(gpu)))
}

type Job = Box<dyn FnOnce(&mut Result<(Lookahead, Option<Gpu>)>) + Send>;

/// A thread that keeps a [`Lookahead`] and answers questions with it.
pub(super) struct LookaheadWorker {
    adapter: Gpu,
    /// Started by the first question.
    thread: Option<(Sender<Job>, JoinHandle<()>)>,
}

impl LookaheadWorker {
    pub fn new(gpu: &Gpu) -> Self {
        Self { adapter: gpu.clone(), thread: None }
    }

    pub fn ask<Answer: Send + 'static>(
        &mut self,
        position: Position,
        question: fn(&mut Lookahead, &Position) -> Result<Answer>,
    ) -> Pending<Answer> {
        let (reply, pending) = Pending::new();
        let job: Job = Box::new(move |opened| {
            let answer = opened.as_mut().map_err(|cause| cause.clone()).and_then(|(lookahead, gpu)| {
                let answer = question(lookahead, &position);
                gpu.iter().try_for_each(Gpu::check).and(answer)
            });
            let _ = reply.send(answer);
        });
        if self.thread.is_none() {
            self.thread = start(self.adapter.clone());
        }
        // With no thread the job is dropped, which `poll` reports.
        self.thread.iter().next().map(|(jobs, _)| jobs.send(job));
        pending
    }
}

fn start(adapter: Gpu) -> Option<(Sender<Job>, JoinHandle<()>)> {
    let (jobs, inbox) = channel::<Job>();
    let work = move || {
        let mut opened = fastest_lookahead(adapter);
        // Only the latest question is still wanted.
        while let Ok(job) = inbox.recv() {
            inbox.try_iter().last().unwrap_or(job)(&mut opened);
        }
    };
    Some((jobs, std::thread::Builder::new().name("lookahead".into()).spawn(work).ok()?))
}

impl Drop for LookaheadWorker {
    /// A driver that is still at work when the program ends may crash.
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.thread.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}
