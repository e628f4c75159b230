//! Brings the reduction's results back from the GPU without waiting for them.

use super::buffers::FieldBuffers;
use super::layout::{Region, Status};
use crate::base::error::Result;
use crate::gpu::readback::Ring;
use crate::sand::{Counts, Report};

/// What the CPU knew when it asked for a report.
struct Stamp {
    restarts: u64,
    changes: u64,
    steps: u32,
}

/// What only the GPU engine knows, as of its newest report.
#[derive(Clone, Copy, Default)]
pub(crate) struct Activity {
    pub dirty_tiles: u32,
    /// Awake tiles, summed over the steps since the last restart. It wraps round.
    pub tiles_run: u32,
}

pub(super) struct Reports {
    ring: Ring<Stamp>,
    status_bytes: usize,
    pieces_by_region: Vec<u32>,
    restarts: u64,
    /// Edits and pours so far.
    changes: u64,
    /// The value of `changes` in the latest report that found the field settled.
    settled_at: Option<u64>,
    /// The newest report, and the value of `changes` when it was asked for.
    newest: Option<(Report, u64)>,
    pub activity: Activity,
}

impl Reports {
    pub fn new(device: &wgpu::Device, buffers: &FieldBuffers) -> Self {
        Self {
            ring: Ring::new(device, buffers.status.size() + buffers.regions.size()),
            status_bytes: buffers.status.size() as usize,
            pieces_by_region: buffers.pieces_by_region.clone(),
            restarts: 0,
            changes: 0,
            settled_at: None,
            newest: None,
            activity: Activity::default(),
        }
    }

    /// Carries on with `buffers`, which have other regions. Reports that are on their way are dropped.
    pub fn switch_to(&mut self, device: &wgpu::Device, buffers: &FieldBuffers) {
        let Self { changes, settled_at, activity, .. } = *self;
        *self = Self { changes, settled_at, activity, ..Self::new(device, buffers) };
    }

    pub fn restart(&mut self) {
        self.restarts += 1;
        self.newest = None;
    }

    pub fn note_change(&mut self) {
        self.changes += 1;
    }

    /// If so, steps would do nothing and need not be dispatched.
    pub fn is_known_settled(&self) -> bool {
        self.settled_at == Some(self.changes)
    }

    /// Whether the newest report has seen every edit and `steps` steps.
    pub fn is_current(&self, steps: u32) -> bool {
        self.newest
            .as_ref()
            .is_some_and(|(report, changes)| (*changes, report.steps) == (self.changes, steps))
    }

    pub fn newest(&self) -> Option<&Report> {
        self.newest.as_ref().map(|(report, _)| report)
    }

    /// Whether the newest report already describes the sand at `steps`, as it does for any number
    /// of steps once the field is settled. If so, it is made to say `steps`.
    pub fn extend_if_current(&mut self, steps: u32) -> bool {
        match &mut self.newest {
            Some((report, changes))
                if *changes == self.changes && (report.settled || report.steps == steps) =>
            {
                report.steps = steps;
                true
            }
            _ => false,
        }
    }

    /// If every staging buffer is still on its way, this report is dropped; a later one covers it.
    pub fn request(&mut self, encoder: &mut wgpu::CommandEncoder, buffers: &FieldBuffers, steps: u32) {
        let stamp = Stamp { restarts: self.restarts, changes: self.changes, steps };
        self.ring.request(encoder, &[&buffers.status, &buffers.regions], stamp);
    }

    pub fn collect(&mut self, device: &wgpu::Device, poll: wgpu::PollType) -> Result<()> {
        for (stamp, words) in self.ring.collect(device, poll)? {
            let (status, regions) = words.split_at(self.status_bytes / 4);
            let (status, columns) = status.split_at(size_of::<Status>() / 4);
            let status: Status = bytemuck::cast_slice(status)[0];
            let mut pieces = bytemuck::cast_slice::<_, Region>(regions).iter();
            let settled = status.dirty_tiles == 0;
            self.activity = Activity { dirty_tiles: status.dirty_tiles, tiles_run: status.tiles_run };
            if settled {
                self.settled_at = Some(stamp.changes);
            }
            if stamp.restarts == self.restarts {
                let add = |sum: Counts, piece: &Region| Counts {
                    oasis: sum.oasis + piece.oasis,
                    mud: sum.mud + piece.mud,
                    empty: sum.empty + piece.empty,
                };
                let total = |&count: &u32| pieces.by_ref().take(count as usize).fold(Counts::default(), add);
                let report = Report {
                    steps: stamp.steps,
                    busy_until: status.busy_until,
                    settled,
                    poured: status.poured,
                    blocked_pours: status.blocked_pours,
                    poured_by_column: columns.to_vec(),
                    regions: self.pieces_by_region.iter().map(total).collect(),
                };
                self.newest = Some((report, stamp.changes));
            }
        }
        Ok(())
    }
}
