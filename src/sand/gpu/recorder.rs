//! Gathers dispatches and sends them to the GPU in short submissions.

use bytemuck::Pod;

use super::buffers::{FieldBuffers, JOB_SLOTS};
use super::kernels::{Kernels, Pass};
use crate::gpu::timers::Dispatch;

/// Pixel-steps in one submission: a fraction of a second even on a weak GPU, so that no driver's
/// watchdog resets the device.
const WORK_LIMIT: u64 = 1 << 31;

enum Command {
    Run(Pass, Vec<Dispatch>),
    /// Zeroes the start of the status buffer, or all of it.
    ClearStatus {
        bytes: Option<u64>,
    },
}

#[derive(Default)]
pub(super) struct Recorder {
    commands: Vec<Command>,
    jobs: Vec<u8>,
    slots: usize,
    work: u64,
}

impl Recorder {
    pub fn dispatch(&mut self, buffers: &FieldBuffers, pass: Pass, job: impl Pod, workgroups: [u32; 2]) {
        let slot = self.jobs.len();
        self.jobs.extend_from_slice(bytemuck::bytes_of(&job));
        self.jobs.resize(slot + buffers.job_stride, 0);
        self.slots += 1;
        let dispatch = Dispatch { offset: Some(slot as u32), workgroups };
        match self.commands.last_mut() {
            Some(Command::Run(last, dispatches)) if *last == pass => dispatches.push(dispatch),
            _ => self.commands.push(Command::Run(pass, vec![dispatch])),
        }
    }

    pub fn clear_status(&mut self, bytes: Option<u64>) {
        self.commands.push(Command::ClearStatus { bytes });
    }

    pub fn add_work(&mut self, pixel_steps: u64) {
        self.work += pixel_steps;
    }

    pub fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    /// Whether it is time to submit. A few slots are still free then, enough for a report.
    pub fn is_full(&self) -> bool {
        self.slots + 4 >= JOB_SLOTS || self.work >= WORK_LIMIT
    }

    /// Encodes and forgets everything gathered. The result must be submitted before the next call,
    /// which reuses the parameter slots.
    pub fn encode(
        &mut self,
        kernels: &Kernels,
        buffers: &FieldBuffers,
        queue: &wgpu::Queue,
    ) -> wgpu::CommandEncoder {
        let Self { commands, jobs, .. } = std::mem::take(self);
        queue.write_buffer(&buffers.jobs, 0, &jobs);
        let mut encoder = kernels.device.create_command_encoder(&Default::default());
        for command in commands {
            match command {
                Command::ClearStatus { bytes } => encoder.clear_buffer(&buffers.status, 0, bytes),
                Command::Run(pass, dispatches) => {
                    let pipeline = kernels.pipeline(pass, buffers.shape);
                    kernels.timers.compute_pass(
                        &mut encoder,
                        pass.label(),
                        (&pipeline, &buffers.bind_group),
                        &dispatches,
                    );
                }
            }
        }
        encoder
    }
}
