//! The compute pipelines of the materials engine, compiled once for a device.

use std::sync::Arc;

use super::state::{Buffers, Job};
use crate::gpu::shaders::materials as shaders;
use crate::gpu::timers::{Dispatch, Timers};
use crate::gpu::{self, Pipelines};
use crate::sand::{Schedule, StepKernel, Storage, Tuning};

/// Jobs lie this far apart in their buffer: the largest alignment that a device may ask for.
const JOB_STRIDE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Step,
    Edit,
    Wake,
    Count,
}

pub(crate) struct MaterialKernels {
    pub(crate) device: wgpu::Device,
    /// The serial kernel runs the steps, and not the wide one.
    pub(crate) is_serial: bool,
    pub(crate) storage: Storage,
    pub(crate) timers: Timers,
    pub(crate) pipelines: Pipelines,
    bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
}

impl MaterialKernels {
    /// With the kernel and the storage that the two-bit engine chooses for this device.
    pub fn suited_to(device: &wgpu::Device, timers: Timers) -> Arc<Self> {
        let tuning = Tuning::suited_to(device, Schedule::Bands);
        Self::new(device, tuning.kernel == StepKernel::Serial, tuning.storage, timers)
    }

    /// Both kernels, each with every storage that works on the device.
    #[cfg(test)]
    pub fn all_that_work_on(device: &wgpu::Device, timers: &Timers) -> Vec<Arc<Self>> {
        let tunings = Tuning::all_that_work_on(device).into_iter();
        let storages =
            tunings.filter(|tuning| tuning.kernel == StepKernel::Serial).map(|tuning| tuning.storage);
        let both =
            |storage| [true, false].map(|is_serial| Self::new(device, is_serial, storage, timers.clone()));
        storages.flat_map(both).collect()
    }

    pub fn new(device: &wgpu::Device, is_serial: bool, storage: Storage, timers: Timers) -> Arc<Self> {
        use wgpu::BufferBindingType::{Storage as Stored, Uniform};
        let entry = |binding| {
            let kind = if binding == 0 { Uniform } else { Stored { read_only: false } };
            let ty = match binding {
                2 => storage.binding_type(),
                _ => wgpu::BindingType::Buffer {
                    ty: kind,
                    has_dynamic_offset: binding == 0,
                    min_binding_size: None,
                },
            };
            wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
        };
        let label = Some("materials");
        let entries = &[0, 1, 2, 3, 4].map(entry);
        let bindings = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
        let bind_group_layouts = &[Some(&bindings)];
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts,
            immediate_size: 0,
        });
        let pipelines = Pipelines::default();
        Arc::new(Self { device: device.clone(), is_serial, storage, timers, pipelines, bindings, layout })
    }

    #[cfg(test)]
    pub fn name(&self) -> String {
        format!("{} ({:?})", if self.is_serial { "serial" } else { "wide" }, self.storage).to_lowercase()
    }

    /// Records one dispatch for each job, with its number of workgroups. `Pass::Edit` has no use for
    /// the row tiles, and finds its `cells` in their place: a downlevel device has only four storage buffers.
    pub(super) fn record(
        &self,
        (queue, encoder): (&wgpu::Queue, &mut wgpu::CommandEncoder),
        buffers: &Buffers,
        pass: Pass,
        cells: Option<&wgpu::Buffer>,
        jobs: &[(Job, [u32; 2])],
    ) {
        let lanes = [("LANES", buffers.planes.layout.columns().next_power_of_two().max(32))];
        let (label, shader, entry, constants): (_, _, _, &[_]) = match pass {
            Pass::Step if self.is_serial => ("materials step", shaders::STEP_SERIAL, "main", &[]),
            Pass::Step => ("materials step", shaders::STEP_WIDE, "main", &lanes),
            Pass::Edit => ("materials edit", shaders::EDIT, "edit", &[]),
            Pass::Wake => ("materials edit", shaders::EDIT, "wake", &[]),
            Pass::Count => ("count materials", shaders::EDIT, "count", &[]),
        };
        let shader = self.storage.complete(shader);
        let pipeline = self.pipelines.get(&self.device, shader, Some(&self.layout), entry, constants);

        let mut bytes = vec![0; JOB_STRIDE * jobs.len()];
        let mut dispatches = Vec::with_capacity(jobs.len());
        for (offset, (job, workgroups)) in (0..).step_by(JOB_STRIDE).zip(jobs) {
            bytes[offset..][..size_of::<Job>()].copy_from_slice(bytemuck::bytes_of(job));
            dispatches.push(Dispatch { offset: Some(offset as u32), workgroups: *workgroups });
        }
        let buffer =
            &gpu::buffer_with(&self.device, queue, "material jobs", wgpu::BufferUsages::UNIFORM, &bytes);
        let size = wgpu::BufferSize::new(size_of::<Job>() as u64);
        let resources = [
            wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size }),
            buffers.status.as_entire_binding(),
            buffers.planes.memory.binding(),
            cells.unwrap_or(&buffers.row_tiles).as_entire_binding(),
            buffers.band_state.as_entire_binding(),
        ];
        let bindings = gpu::bind_group(&self.device, label, &self.bindings, resources);
        self.timers.compute_pass(encoder, label, (&pipeline, &bindings), &dispatches);
    }
}
