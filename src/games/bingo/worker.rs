//! Looks ahead on a thread and a device of its own, so that no frame queues behind it.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use super::rules::lookahead::{Lookahead, Position};
use crate::base::error::{Error, Result};
use crate::gpu::Gpu;
use crate::sand::{Field, GpuSand};

type Job = Box<dyn FnOnce(&mut Result<(Lookahead, Gpu)>) + Send>;

pub(super) struct Worker {
    adapter: wgpu::Adapter,
    /// Started by the first question.
    worker: Option<(Sender<Job>, JoinHandle<()>)>,
}

/// An answer on its way. Dropping it forgets the question.
pub(super) struct Pending<Answer>(Receiver<Result<Answer>>);

impl<Answer> Pending<Answer> {
    pub fn poll(&self) -> Option<Result<Answer>> {
        match self.0.try_recv() {
            Err(std::sync::mpsc::TryRecvError::Empty) => None,
            answer => {
                Some(answer.unwrap_or_else(|_| Err(Error::new("cannot look ahead: its thread has stopped"))))
            }
        }
    }
}

impl Worker {
    pub fn new(gpu: &Gpu) -> Self {
        Self { adapter: gpu.adapter.clone(), worker: None }
    }

    pub fn ask<Answer: Send + 'static>(
        &mut self,
        position: Position,
        question: fn(&mut Lookahead, &Position) -> Result<Answer>,
    ) -> Pending<Answer> {
        let (reply, answer) = channel();
        let job: Job = Box::new(move |opened| {
            let answer = opened.as_mut().map_err(|cause| cause.clone()).and_then(|(lookahead, gpu)| {
                let answer = question(lookahead, &position);
                gpu.check().and(answer)
            });
            let _ = reply.send(answer);
        });
        if self.worker.is_none() {
            self.worker = start(self.adapter.clone());
        }
        // With no worker the job is dropped, which the thought reports.
        self.worker.iter().next().map(|(jobs, _)| jobs.send(job));
        Pending(answer)
    }
}

fn start(adapter: wgpu::Adapter) -> Option<(Sender<Job>, JoinHandle<()>)> {
    let (jobs, inbox) = channel::<Job>();
    let work = move || {
        let mut opened = Gpu::open(adapter).and_then(|gpu| {
            let sand = GpuSand::new(&gpu.device, &gpu.queue, &Field::new(1, 1)?, 0)?;
            Ok((Lookahead::new(Box::new(sand)), gpu))
        });
        // Only the latest question is still wanted.
        while let Ok(job) = inbox.recv() {
            inbox.try_iter().last().unwrap_or(job)(&mut opened);
        }
    };
    Some((jobs, std::thread::Builder::new().name("lookahead".into()).spawn(work).ok()?))
}

impl Drop for Worker {
    /// A driver that is still at work when the program ends may crash.
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}
