//! The GPU buffers of one loaded field.

use super::kernels::{JOB_BYTES, Kernels};
use super::layout::{Region, Shape, Status};
use super::planes::Planes;
use crate::base::error::Result;
use crate::gpu::{bind_group, buffer_with};
use crate::sand::{Area, Field, Schedule};

/// The most dispatches in one submission, each with a slot of parameters.
pub(super) const JOB_SLOTS: usize = 1024;

pub(crate) struct FieldBuffers {
    pub shape: Shape,
    pub schedule: Schedule,
    pub shape_uniform: wgpu::Buffer,
    pub planes: Planes,
    pub bitmaps: wgpu::Buffer,
    pub(super) status: wgpu::Buffer,
    pub(super) regions: wgpu::Buffer,
    pub(super) jobs: wgpu::Buffer,
    pub(super) job_stride: usize,
    pub(super) bind_group: wgpu::BindGroup,
}

impl FieldBuffers {
    pub(super) fn new(kernels: &Kernels, queue: &wgpu::Queue, field: &Field, areas: &[Area]) -> Result<Self> {
        let shape = Shape::new(field);
        let planes = Planes::new(&kernels.device, queue, kernels.tuning.storage, shape, &shape.pack(field))?;
        Ok(Self::around(kernels, queue, shape, planes, areas))
    }

    /// All the memory that the simulation keeps, but for the fixed ring of job parameters.
    pub fn state_bytes(&self) -> u64 {
        self.shape.plane_bytes() + self.bitmaps.size() + self.status.size() + self.regions.size()
    }

    /// Every tile starts dirty.
    pub(super) fn around(
        kernels: &Kernels,
        queue: &wgpu::Queue,
        shape: Shape,
        planes: Planes,
        areas: &[Area],
    ) -> Self {
        use wgpu::BufferUsages as Usage;
        let device = &kernels.device;
        let limits = device.limits();
        let shape = Shape { regions: areas.len() as u32, ..shape };
        let clipped = areas.iter().map(|area| Region::new(area.clipped(shape.width, shape.height)));
        // A binding may not be empty, so there is always one spare region.
        let regions: Vec<Region> = clipped.chain([Region::default()]).collect();
        let status = vec![0; size_of::<Status>() + 4 * shape.width as usize];
        let job_stride =
            (JOB_BYTES as u32).next_multiple_of(limits.min_uniform_buffer_offset_alignment) as usize;

        let storage =
            |label, bytes| buffer_with(device, queue, label, Usage::STORAGE | Usage::COPY_SRC, bytes);
        let uniform = |label, bytes| buffer_with(device, queue, label, Usage::UNIFORM, bytes);
        let (fresh, no_jobs) = (shape.fresh_bitmaps(), vec![0; JOB_SLOTS * job_stride]);
        let shape_uniform = uniform("sand shape", bytemuck::bytes_of(&shape));
        let jobs = uniform("sand jobs", &no_jobs);
        let bitmaps = storage("sand tile bitmaps", bytemuck::cast_slice(&fresh));
        let status = storage("sand status", &status);
        let regions = storage("sand regions", bytemuck::cast_slice(&regions));

        let one_job =
            wgpu::BufferBinding { buffer: &jobs, offset: 0, size: wgpu::BufferSize::new(JOB_BYTES) };
        let resources = [
            shape_uniform.as_entire_binding(),
            wgpu::BindingResource::Buffer(one_job),
            planes.binding(),
            bitmaps.as_entire_binding(),
            status.as_entire_binding(),
            regions.as_entire_binding(),
        ];
        let bind_group = bind_group(device, "sand", &kernels.bindings, resources);
        Self {
            shape,
            schedule: kernels.tuning.kernel.schedule(),
            shape_uniform,
            planes,
            bitmaps,
            status,
            regions,
            jobs,
            job_stride,
            bind_group,
        }
    }
}
