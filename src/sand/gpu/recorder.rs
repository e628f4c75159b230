//! Gathers dispatches and sends them to the GPU in short submissions.

use bytemuck::Pod;

use super::buffers::{FieldBuffers, JOB_SLOTS};
use super::kernels::{Kernels, Pass};

/// Pixel-steps in one submission: a fraction of a second even on a weak GPU, so that no driver's
/// watchdog resets the device.
const WORK_LIMIT: u64 = 1 << 31;

enum Command {
    Dispatch {
        pass: Pass,
        slot: u32,
        workgroups: [u32; 2],
    },
    /// Zeroes the start of the status buffer, or all of it.
    ClearStatus {
        bytes: Option<u64>,
    },
}

#[derive(Default)]
pub(super) struct Recorder {
    commands: Vec<Command>,
    jobs: Vec<u8>,
    work: u64,
}

impl Recorder {
    pub fn dispatch(&mut self, buffers: &FieldBuffers, pass: Pass, job: impl Pod, workgroups: [u32; 2]) {
        let slot = self.jobs.len();
        self.jobs.extend_from_slice(bytemuck::bytes_of(&job));
        self.jobs.resize(slot + buffers.job_stride, 0);
        self.commands.push(Command::Dispatch { pass, slot: slot as u32, workgroups });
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
        self.commands.len() + 4 >= JOB_SLOTS || self.work >= WORK_LIMIT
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
        let same_pass = |a: &Command, b: &Command| matches!((a, b), (Command::Dispatch { pass: a, .. }, Command::Dispatch { pass: b, .. }) if a == b);
        for run in commands.chunk_by(same_pass) {
            match run[0] {
                Command::ClearStatus { bytes } => encoder.clear_buffer(&buffers.status, 0, bytes),
                Command::Dispatch { pass, .. } => {
                    let descriptor =
                        wgpu::ComputePassDescriptor { label: Some(pass.label()), timestamp_writes: None };
                    let mut compute = encoder.begin_compute_pass(&descriptor);
                    compute.set_pipeline(kernels.pipeline(pass, buffers.shape));
                    for command in run {
                        if let Command::Dispatch { slot, workgroups: [x, y], .. } = *command {
                            compute.set_bind_group(0, &buffers.bind_group, &[slot]);
                            compute.dispatch_workgroups(x, y, 1);
                        }
                    }
                }
            }
        }
        encoder
    }
}
