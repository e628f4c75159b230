//! A shader that never changes, timed just before and after each run of a kernel. Its time shows how
//! fast a software adapter was at that moment, whatever else shared its CPU.

use std::time::Instant;

use crate::base::error::Result;
use crate::gpu::timers::Dispatch;
use crate::gpu::{self, Gpu, readback};
use crate::sand::BatchCost;

/// Goes up with any change to control.wgsl or to how it is run.
pub(super) const VERSION: u32 = 1;
/// Enough to keep a small CPU's threads busy, as a kernel with many workgroups does.
const MAX_WORKGROUPS: u32 = 4;
const BYTES_PER_WORKGROUP: u32 = 8 * 512 * 16;

pub(super) struct Control {
    gpu: Gpu,
    pipeline: wgpu::ComputePipeline,
    bindings: wgpu::BindGroup,
}

impl Control {
    /// It is not among the files of `--shader-dir`, because an edit must not reach it.
    pub fn new(gpu: &Gpu) -> Self {
        let (device, queue, label) = (&gpu.device, &gpu.queue, Some("benchmark control"));
        let source = wgpu::ShaderSource::Wgsl(include_str!("control.wgsl").into());
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label,
            layout: None,
            module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let zeroes = vec![0; (MAX_WORKGROUPS * BYTES_PER_WORKGROUP) as usize];
        let words = gpu::buffer_with(device, queue, "control", wgpu::BufferUsages::STORAGE, &zeroes);
        let bindings = gpu::bind_group(
            device,
            "control",
            &pipeline.get_bind_group_layout(0),
            [words.as_entire_binding()],
        );
        Self { gpu: gpu.clone(), pipeline, bindings }
    }

    /// As many as the kernel runs at once, so that the adapter uses as many threads for both.
    pub fn workgroups_like(cost: Option<BatchCost>) -> u32 {
        cost.map_or(1, |cost| cost.workgroups_at_once.clamp(1, MAX_WORKGROUPS))
    }

    pub fn seconds(&self, workgroups: u32) -> Result<f64> {
        let (crate::gpu::Context { device, queue, timers, .. }, began) = (&self.gpu.context, Instant::now());
        let mut encoder = device.create_command_encoder(&Default::default());
        let dispatch = Dispatch { offset: None, workgroups: [workgroups, 1] };
        timers.compute_pass(&mut encoder, "control", (&self.pipeline, &self.bindings), &[dispatch]);
        queue.submit([encoder.finish()]);
        readback::poll(device, wgpu::PollType::wait_indefinitely())?;
        Ok(began.elapsed().as_secs_f64())
    }
}
