//! The GPU buffers of one loaded field.

use super::kernels::{JOB_BYTES, Kernels};
use super::layout::{Region, Shape, Status};
use super::planes::Planes;
use crate::error::Result;
use crate::gpu::{bind_group, buffer_with};
use crate::sand::{Area, Field};

/// The most dispatches in one submission, each with a slot of parameters.
pub(super) const JOB_SLOTS: usize = 1024;

pub(crate) struct FieldBuffers {
    pub shape: Shape,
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
        use wgpu::BufferUsages as Usage;
        let device = &kernels.device;
        let shape = Shape::new(field, areas.len());
        let limits = device.limits();
        let planes = Planes::new(device, queue, kernels.tuning.storage, shape, field)?;

        let clipped = areas.iter().map(|area| Region::new(area.clipped(shape.width, shape.height)));
        // A binding may not be empty, so there is always one spare region.
        let regions: Vec<Region> = clipped.chain([Region::default()]).collect();
        let status = vec![0; size_of::<Status>() + 4 * shape.width as usize];
        let job_stride = limits.min_uniform_buffer_offset_alignment.max(JOB_BYTES as u32) as usize;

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
        Ok(Self { shape, shape_uniform, planes, bitmaps, status, regions, jobs, job_stride, bind_group })
    }
}
