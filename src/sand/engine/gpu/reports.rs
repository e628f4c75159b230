//! Reports on their way back from the GPU, and what the newest one tells.

use std::collections::VecDeque;

use crate::base::error::Result;
use crate::gpu::readback::Readback;
use crate::sand::engine::Rule;
use crate::sand::engine::state::Clock;

/// Enough for the frames that a driver keeps in flight.
const MAX_PENDING: usize = 4;

/// What the CPU knew when it asked for a report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp {
    /// Edits, pours and restarts so far.
    pub changes: u64,
    pub clock: Clock,
}

pub(super) struct Reports<R: Rule> {
    pending: VecDeque<(Stamp, Readback)>,
    /// Those that have arrived, to be used again.
    idle: Vec<Readback>,
    newest: Option<(Stamp, R::Report)>,
    /// The `changes` of the latest report that found the field settled.
    settled_at: Option<u64>,
}

impl<R: Rule> Reports<R> {
    pub fn new() -> Self {
        Self { pending: VecDeque::new(), idle: Vec::new(), newest: None, settled_at: None }
    }

    /// Drops the reports so far, those on their way included. A field that was known to be settled still is.
    pub fn forget(&mut self) {
        self.pending.clear();
        self.newest = None;
    }

    pub fn newest(&self) -> Option<&R::Report> {
        self.newest.as_ref().map(|(_, report)| report)
    }

    pub fn is_current(&self, now: Stamp) -> bool {
        self.newest.as_ref().is_some_and(|(stamp, _)| *stamp == now)
    }

    pub fn is_settled(&self, now: Stamp) -> bool {
        self.settled_at == Some(now.changes)
    }

    /// Whether the report for `now` is here or on its way. That of a settled field holds for every later
    /// step, and is brought forward.
    pub fn cover(&mut self, now: Stamp) -> bool {
        if self.is_settled(now)
            && let Some((stamp, report)) = &mut self.newest
        {
            R::set_steps(report, now.clock.steps);
            *stamp = now;
        }
        self.is_current(now) || self.pending.back().is_some_and(|(stamp, _)| *stamp == now)
    }

    /// With no room a report is left out, and a later one covers it.
    pub fn has_room(&self) -> bool {
        self.pending.len() < MAX_PENDING
    }

    pub fn free_readback(&mut self, device: &wgpu::Device) -> Readback {
        self.idle.pop().unwrap_or_else(|| Readback::new(device))
    }

    pub fn expect(&mut self, stamp: Stamp, readback: Readback) {
        self.pending.push_back((stamp, readback));
    }

    /// Takes in the reports that have arrived, or all of them after a wait for the GPU.
    pub fn collect(
        &mut self,
        has_waited: bool,
        mut parse: impl FnMut(Clock, &[Vec<u32>]) -> R::Report,
    ) -> Result<()> {
        while let Some((stamp, mut readback)) =
            self.pending.pop_front_if(|(_, next)| has_waited || next.has_arrived())
        {
            let report = parse(stamp.clock, &readback.take()?);
            self.idle.push(readback);
            // It tells nothing new, and may be behind one that was brought forward.
            if self.is_settled(stamp) && self.newest.is_some() {
                continue;
            }
            if R::progress(&report).settled {
                self.settled_at = Some(stamp.changes);
            }
            self.newest = Some((stamp, report));
        }
        Ok(())
    }
}
