//! Gathers a rule's dispatches, and sends them to the GPU in short submissions. It never waits.

use bytemuck::Pod;

use super::Rule;
use super::runs::{MAX_RUNS, Runs};
use crate::gpu::timers::Launch;
use crate::gpu::{self, Context};

/// Pixel-steps in one submission: a fraction of a second even on a weak GPU, so that no driver's
/// watchdog resets the device.
const WORK_LIMIT: u64 = 1 << 31;
/// The uniforms of one submission.
const UNIFORM_BYTES: usize = 256 << 10;
/// The largest job.
const JOB_BYTES: usize = 256;
/// The size of `Runs` in shaders/shared/runs.wgsl.
const RUNS_BYTES: usize = 48 + 16 * MAX_RUNS;

/// A pipeline with its group 0, whose one dynamic uniform is [`Recorder::job_binding`]. Dispatches that
/// follow one another under one label share a compute pass, which the timers measure.
#[derive(Clone)]
pub(crate) struct Pass {
    pub label: &'static str,
    pub pipeline: wgpu::ComputePipeline,
    pub bindings: wgpu::BindGroup,
}

pub(crate) enum Workgroups {
    Direct([u32; 2]),
    /// Three words of a buffer, from a byte on. The timers count them by a copy after the pass, so the
    /// buffer needs the usage `COPY_SRC`.
    Indirect(wgpu::Buffer, u64),
}

impl From<[u32; 2]> for Workgroups {
    fn from(counts: [u32; 2]) -> Self {
        Self::Direct(counts)
    }
}

struct Dispatch {
    pass: Pass,
    job_offset: u32,
    runs_offset: Option<u32>,
    workgroups: Workgroups,
}

enum Command {
    Compute(Vec<Dispatch>),
    Clear { buffer: wgpu::Buffer, offset: u64, bytes: Option<u64> },
    Copy { from: wgpu::Buffer, to: wgpu::Buffer, bytes: u64 },
}

pub(crate) struct Recorder {
    context: Context,
    uniform_buffer: wgpu::Buffer,
    runs_bindings: wgpu::BindGroup,
    alignment: usize,
    commands: Vec<Command>,
    /// What `uniform_buffer` is to hold for the commands.
    uniforms: Vec<u8>,
    pixel_steps: u64,
}

impl Recorder {
    /// For a rule's bind group layout.
    pub const JOB_TYPE: wgpu::BindingType = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: true,
        min_binding_size: None,
    };

    pub(super) fn new(context: &Context) -> Self {
        let device = &context.device;
        let uniform_buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("jobs"),
            // The last dispatch starts below the limit, and is bound with room for the largest job and edit.
            size: (UNIFORM_BYTES + 2 * JOB_BYTES + RUNS_BYTES) as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let runs = [first_bytes(&uniform_buffer, RUNS_BYTES)];
        Self {
            context: context.clone(),
            runs_bindings: gpu::bind_group(device, "runs", &Self::runs_layout(device), runs),
            uniform_buffer,
            alignment: device.limits().min_uniform_buffer_offset_alignment as usize,
            commands: Vec::new(),
            uniforms: Vec::new(),
            pixel_steps: 0,
        }
    }

    /// Group 1 of a pipeline that includes shaders/shared/runs.wgsl.
    pub fn runs_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
        gpu::compute_bindings(device, "runs", [Self::JOB_TYPE])
    }

    /// The uniform in which a dispatch finds its job, of at most 256 bytes.
    pub fn job_binding(&self) -> wgpu::BindingResource<'_> {
        first_bytes(&self.uniform_buffer, JOB_BYTES)
    }

    pub fn dispatch(&mut self, pass: &Pass, job: impl Pod, workgroups: impl Into<Workgroups>) {
        let job_offset = self.add_uniform(bytemuck::bytes_of(&job));
        self.add(Dispatch {
            pass: pass.clone(),
            job_offset,
            runs_offset: None,
            workgroups: workgroups.into(),
        });
    }

    /// A dispatch that also finds `runs` in group 1.
    pub fn dispatch_edit<R: Rule>(
        &mut self,
        pass: &Pass,
        job: impl Pod,
        runs: &Runs<'_, R::Cell>,
        workgroups: [u32; 2],
    ) {
        let mut words = runs.replaces.0.to_vec();
        words.extend([runs.runs.len() as u32, runs.effect.tag()]);
        words.extend(runs.effect.amount().unwrap_or_default());
        words.extend(runs.runs.iter().flat_map(|run| [run.y, run.left, run.right, R::cell_bits(run.cell)]));
        let job_offset = self.add_uniform(bytemuck::bytes_of(&job));
        let runs_offset = Some(self.add_uniform(bytemuck::cast_slice(&words)));
        self.add(Dispatch { pass: pass.clone(), job_offset, runs_offset, workgroups: workgroups.into() });
    }

    /// Zeroes so many bytes from `offset` on, or all the rest.
    pub fn clear(&mut self, buffer: &wgpu::Buffer, offset: u64, bytes: Option<u64>) {
        self.commands.push(Command::Clear { buffer: buffer.clone(), offset, bytes });
    }

    /// Copies the first bytes of one buffer to the start of another.
    pub fn copy(&mut self, from: &wgpu::Buffer, to: &wgpu::Buffer, bytes: u64) {
        self.commands.push(Command::Copy { from: from.clone(), to: to.clone(), bytes });
    }

    /// Counts the work of the next dispatch, so that a long batch is cut into submissions.
    pub fn add_work(&mut self, pixel_steps: u64) {
        self.pixel_steps += pixel_steps;
    }

    pub fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    pub(super) fn discard(&mut self) {
        self.commands.clear();
        self.uniforms.clear();
        self.pixel_steps = 0;
    }

    pub(super) fn submit(&mut self) {
        if !self.is_empty() {
            self.submit_with(|_| {});
        }
    }

    /// Submits all that has been gathered, and after it what `more` encodes.
    pub(super) fn submit_with<T>(&mut self, more: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        if !self.uniforms.is_empty() {
            self.context.queue.write_buffer(&self.uniform_buffer, 0, &self.uniforms);
        }
        let mut encoder = self.context.device.create_command_encoder(&Default::default());
        for command in &self.commands {
            match command {
                Command::Compute(dispatches) => self.encode_pass(&mut encoder, dispatches),
                Command::Clear { buffer, offset, bytes } => encoder.clear_buffer(buffer, *offset, *bytes),
                Command::Copy { from, to, bytes } => encoder.copy_buffer_to_buffer(from, 0, to, 0, *bytes),
            }
        }
        let result = more(&mut encoder);
        self.context.queue.submit([encoder.finish()]);
        self.discard();
        result
    }

    fn add_uniform(&mut self, bytes: &[u8]) -> u32 {
        let offset = self.uniforms.len();
        self.uniforms.extend_from_slice(bytes);
        self.uniforms.resize((offset + bytes.len().max(1)).next_multiple_of(self.alignment), 0);
        offset as u32
    }

    fn add(&mut self, dispatch: Dispatch) {
        match self.commands.last_mut() {
            Some(Command::Compute(dispatches)) if dispatches[0].pass.label == dispatch.pass.label => {
                dispatches.push(dispatch);
            }
            _ => self.commands.push(Command::Compute(vec![dispatch])),
        }
        if self.uniforms.len() >= UNIFORM_BYTES || self.pixel_steps >= WORK_LIMIT {
            self.submit();
        }
    }

    fn encode_pass(&self, encoder: &mut wgpu::CommandEncoder, dispatches: &[Dispatch]) {
        let launches = dispatches.iter().map(|dispatch| match &dispatch.workgroups {
            Workgroups::Direct(counts) => Launch::Direct(*counts),
            Workgroups::Indirect(buffer, offset) => Launch::Indirect(buffer, *offset),
        });
        self.context.timers.compute_with(
            encoder,
            dispatches[0].pass.label,
            launches,
            |pass, start_timing| {
                let mut pipeline = None;
                for dispatch in dispatches {
                    let previous = pipeline.replace(&dispatch.pass.pipeline);
                    if previous != pipeline {
                        pass.set_pipeline(&dispatch.pass.pipeline);
                    }
                    pass.set_bind_group(0, &dispatch.pass.bindings, &[dispatch.job_offset]);
                    if let Some(offset) = dispatch.runs_offset {
                        pass.set_bind_group(1, &self.runs_bindings, &[offset]);
                    }
                    if previous.is_none() {
                        start_timing(pass);
                    }
                    match &dispatch.workgroups {
                        Workgroups::Direct([x, y]) => pass.dispatch_workgroups(*x, *y, 1),
                        Workgroups::Indirect(buffer, offset) => {
                            pass.dispatch_workgroups_indirect(buffer, *offset)
                        }
                    }
                }
            },
        );
    }
}

fn first_bytes(buffer: &wgpu::Buffer, bytes: usize) -> wgpu::BindingResource<'_> {
    wgpu::BindingResource::Buffer(wgpu::BufferBinding {
        buffer,
        offset: 0,
        size: wgpu::BufferSize::new(bytes as u64),
    })
}

#[test]
fn dispatches_find_their_own_jobs_across_submissions_and_an_indirect_one_follows_the_gpu() {
    let gpu = gpu::for_tests();
    let source = "@group(0) @binding(0) var<uniform> job: u32;
        @group(0) @binding(1) var<storage, read_write> sum: atomic<u32>;
        @compute @workgroup_size(1) fn main() { atomicAdd(&sum, job); }";
    let module =
        wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Wgsl(source.into()) };
    let ty = wgpu::BufferBindingType::Storage { read_only: false };
    let types = [
        Recorder::JOB_TYPE,
        wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
    ];
    let layout = gpu::compute_bindings(&gpu.device, "test", types);
    let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&gpu::pipeline_layout(&gpu.device, "test", &[&layout])),
        module: &gpu.device.create_shader_module(module),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let mut recorder = Recorder::new(&gpu);
    let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT | wgpu::BufferUsages::COPY_SRC;
    let [(counting, workgroups), (adding, sum)] = [(); 2].map(|()| {
        let buffer =
            gpu::buffer_with(&gpu.device, &gpu.queue, "test", usage, bytemuck::bytes_of(&[0u32, 1, 1]));
        let bindings = gpu::bind_group(
            &gpu.device,
            "test",
            &layout,
            [recorder.job_binding(), buffer.as_entire_binding()],
        );
        (Pass { label: "test", pipeline: pipeline.clone(), bindings }, buffer)
    });
    for job in 0..3000u32 {
        recorder.dispatch(&counting, job % 3, [1, 1]);
    }
    recorder.dispatch(&adding, 7u32, Workgroups::Indirect(workgroups, 0));
    let mut readback = gpu::readback::Readback::new(&gpu.device);
    recorder.submit_with(|encoder| readback.add_buffer(encoder, &sum));
    assert_eq!(gpu::Ticket::after(readback, |words| words[0][0]).wait().unwrap(), 7 * 3000);
    gpu.check().unwrap();
}
