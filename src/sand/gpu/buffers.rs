//! The GPU buffers of one loaded field.

use super::kernels::{JOB_BYTES, Kernels};
use super::layout::{Region, Shape, Status};
use crate::base::error::Result;
use crate::gpu::{bind_group, buffer_with};
use crate::sand::engine::check_region_count;
use crate::sand::plane_memory::PlaneMemory;
use crate::sand::{Area, Field, Schedule};

/// The most dispatches in one submission, each with a slot of parameters.
pub(super) const JOB_SLOTS: usize = 1024;

const STORAGE_USAGE: wgpu::BufferUsages = wgpu::BufferUsages::STORAGE.union(wgpu::BufferUsages::COPY_SRC);

pub(crate) struct FieldBuffers {
    pub shape: Shape,
    pub schedule: Schedule,
    pub shape_uniform: wgpu::Buffer,
    pub planes: PlaneMemory,
    pub bitmaps: wgpu::Buffer,
    /// Counts the reports that have been submitted. Each stamps the tiles that changed before it.
    pub revision: u32,
    pub(super) status: wgpu::Buffer,
    pub(super) regions: wgpu::Buffer,
    /// For each watched region, how many entries of `regions` it was cut into.
    pub(super) pieces_by_region: Vec<u32>,
    pub(super) jobs: wgpu::Buffer,
    pub(super) job_stride: usize,
    pub(super) bind_group: wgpu::BindGroup,
}

impl FieldBuffers {
    pub(super) fn new(kernels: &Kernels, queue: &wgpu::Queue, field: &Field, areas: &[Area]) -> Result<Self> {
        check_region_count(areas, [field.width(), field.height()])?;
        let shape = Shape::new(field);
        let spans = shape.pack(field);
        let (storage, bytes) = (kernels.tuning.storage, bytemuck::cast_slice(&spans));
        let planes = PlaneMemory::new(&kernels.device, queue, storage, shape.plane_size(), bytes)?;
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
        planes: PlaneMemory,
        areas: &[Area],
    ) -> Self {
        let storage = |label, bytes| buffer_with(&kernels.device, queue, label, STORAGE_USAGE, bytes);
        let (fresh, zeros) = (shape.fresh_bitmaps(), vec![0; size_of::<Status>() + 4 * shape.width as usize]);
        let state =
            [storage("sand tile bitmaps", bytemuck::cast_slice(&fresh)), storage("sand status", &zeros)];
        Self::bind(kernels, queue, shape, planes, state, areas)
    }

    /// The same field and state, with other regions to count.
    pub(super) fn with_regions(&self, kernels: &Kernels, queue: &wgpu::Queue, areas: &[Area]) -> Self {
        let state = [self.bitmaps.clone(), self.status.clone()];
        Self {
            revision: self.revision,
            ..Self::bind(kernels, queue, self.shape, self.planes.clone(), state, areas)
        }
    }

    fn bind(
        kernels: &Kernels,
        queue: &wgpu::Queue,
        shape: Shape,
        planes: PlaneMemory,
        [bitmaps, status]: [wgpu::Buffer; 2],
        areas: &[Area],
    ) -> Self {
        let device = &kernels.device;
        let (mut regions, mut pieces_by_region) = (Vec::new(), Vec::new());
        for area in areas {
            let before = regions.len();
            regions.extend(Region::pieces(area.clipped(shape.width, shape.height)));
            pieces_by_region.push((regions.len() - before) as u32);
        }
        let shape = Shape { regions: regions.len() as u32, ..shape };
        // A binding may not be empty, so there is always one spare region.
        regions.push(Region::default());
        let regions =
            buffer_with(device, queue, "sand regions", STORAGE_USAGE, bytemuck::cast_slice(&regions));
        let job_stride =
            (JOB_BYTES as u32).next_multiple_of(device.limits().min_uniform_buffer_offset_alignment) as usize;
        let uniform =
            |label, bytes: &[u8]| buffer_with(device, queue, label, wgpu::BufferUsages::UNIFORM, bytes);
        let shape_uniform = uniform("sand shape", bytemuck::bytes_of(&shape));
        let jobs = uniform("sand jobs", &vec![0; JOB_SLOTS * job_stride]);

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
            revision: 0,
            status,
            regions,
            pieces_by_region,
            jobs,
            job_stride,
            bind_group,
        }
    }
}
