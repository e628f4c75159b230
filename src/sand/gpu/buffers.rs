//! The GPU buffers of one loaded field.

use super::kernels::{JOB_BYTES, Kernels};
use super::layout::{Region, Shape, Status};
use crate::error::{Error, Result};
use crate::gpu::{bind_group, buffer_with};
use crate::sand::{Area, Field};

/// The most dispatches in one submission, each with a slot of parameters.
pub(super) const JOB_SLOTS: usize = 1024;

pub(crate) struct FieldBuffers {
    pub shape: Shape,
    pub shape_uniform: wgpu::Buffer,
    pub planes: wgpu::Buffer,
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
        check_fits(shape, &limits)?;

        let clipped = areas.iter().map(|area| Region::new(area.clipped(shape.width, shape.height)));
        // A binding may not be empty, so there is always one spare region.
        let regions: Vec<Region> = clipped.chain([Region::default()]).collect();
        let status = vec![0; size_of::<Status>() + 4 * shape.width as usize];
        let job_stride = limits.min_uniform_buffer_offset_alignment.max(JOB_BYTES as u32) as usize;

        let storage = |label, bytes| buffer_with(device, queue, label, Usage::STORAGE | Usage::COPY_SRC, bytes);
        let uniform = |label, bytes| buffer_with(device, queue, label, Usage::UNIFORM, bytes);
        let (packed, fresh, no_jobs) = (shape.pack(field), shape.fresh_bitmaps(), vec![0; JOB_SLOTS * job_stride]);
        let shape_uniform = uniform("sand shape", bytemuck::bytes_of(&shape));
        let jobs = uniform("sand jobs", &no_jobs);
        let planes = storage("sand planes", bytemuck::cast_slice(&packed));
        let bitmaps = storage("sand tile bitmaps", bytemuck::cast_slice(&fresh));
        let status = storage("sand status", &status);
        let regions = storage("sand regions", bytemuck::cast_slice(&regions));

        let one_job = wgpu::BufferBinding { buffer: &jobs, offset: 0, size: wgpu::BufferSize::new(JOB_BYTES) };
        let resources = [
            shape_uniform.as_entire_binding(),
            wgpu::BindingResource::Buffer(one_job),
            planes.as_entire_binding(),
            bitmaps.as_entire_binding(),
            status.as_entire_binding(),
            regions.as_entire_binding(),
        ];
        let bind_group = bind_group(device, "sand", &kernels.bindings, resources);
        Ok(Self { shape, shape_uniform, planes, bitmaps, status, regions, jobs, job_stride, bind_group })
    }
}

pub(super) fn check_fits(shape: Shape, limits: &wgpu::Limits) -> Result<()> {
    let limit = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
    if shape.plane_bytes() <= limit {
        return Ok(());
    }
    Err(Error::new(format!(
        "a field of {} x {} needs a buffer of {} bytes, and this adapter's limit is {limit}; \
         use a smaller field or another adapter",
        shape.width,
        shape.height,
        shape.plane_bytes()
    )))
}
