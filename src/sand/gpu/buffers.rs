//! The GPU buffers of one loaded field.

use std::sync::Arc;

use super::guess::GuessPlan;
use super::kernels::{Job, Kernels};
use super::layout::{Region, Shape, Status};
use crate::base::error::Result;
use crate::gpu::tuning::StepKernel;
use crate::gpu::{bind_group, buffer_with};
use crate::sand::engine::{Grid, Pass, Recorder, storage_buffer};
use crate::sand::field::Area;

const STORAGE_USAGE: wgpu::BufferUsages = wgpu::BufferUsages::STORAGE.union(wgpu::BufferUsages::COPY_SRC);

pub(crate) struct FieldBuffers {
    pub kernels: Arc<Kernels>,
    pub shape: Shape,
    pub shape_uniform: wgpu::Buffer,
    pub planes: Grid,
    pub bitmaps: wgpu::Buffer,
    /// Counts the reductions that have been recorded. Each stamps the tiles that changed before it.
    pub revision: u32,
    pub(super) status: wgpu::Buffer,
    /// As of the newest report.
    pub(super) last_status: Status,
    pub(super) regions: wgpu::Buffer,
    /// For each watched region, how many entries of `regions` it was cut into.
    pub(super) pieces_by_region: Vec<u32>,
    /// Where the `wide` kernel keeps a step until its bands agree.
    pub(super) drafts: Option<wgpu::Buffer>,
    /// Whether the latest batch went through them.
    pub(super) is_drafting: bool,
    /// Which of two places the latest dispatch of the `wide` kernel counted its rows in.
    slot: u32,
    bindings: wgpu::BindGroup,
    /// With the drafts in place of the regions, since a device need only have four storage buffers.
    draft_bindings: Option<wgpu::BindGroup>,
}

impl FieldBuffers {
    /// Every tile starts dirty.
    pub(super) fn allocate(kernels: &Arc<Kernels>, recorder: &Recorder, size: [u32; 2]) -> Result<Self> {
        let (context, shape) = (&kernels.context, Shape::new(size));
        let planes =
            Grid::new(&context.device, kernels.tuning.storage, [4 * shape.stride, shape.height], size)?;
        let fresh = shape.fresh_bitmaps();
        let bitmaps = buffer_with(
            &context.device,
            &context.queue,
            "sand tile bitmaps",
            STORAGE_USAGE,
            bytemuck::cast_slice(&fresh),
        );
        let status_bytes = size_of::<Status>() as u64 + 4 * u64::from(shape.width);
        let status = storage_buffer(&context.device, "sand status", status_bytes);
        let drafts = (kernels.kernel(shape) == StepKernel::Wide)
            .then(|| storage_buffer(&context.device, "sand drafts", GuessPlan::draft_bytes(shape)));
        Ok(Self::bind(kernels, recorder, shape, planes, [bitmaps, status], drafts, &[]))
    }

    /// The same field and state, with other regions to count.
    pub(super) fn with_regions(&self, recorder: &Recorder, areas: &[Area]) -> Self {
        let state = [self.bitmaps.clone(), self.status.clone()];
        Self {
            revision: self.revision,
            last_status: self.last_status,
            slot: self.slot,
            ..Self::bind(
                &self.kernels,
                recorder,
                self.shape,
                self.planes.clone(),
                state,
                self.drafts.clone(),
                areas,
            )
        }
    }

    pub(super) fn pass(&self, job: Job) -> Pass {
        let draft_bindings = self.draft_bindings.as_ref().filter(|_| matches!(job, Job::Draft | Job::Commit));
        Pass {
            label: job.label(),
            pipeline: self.kernels.pipeline(job, self.shape),
            bindings: draft_bindings.unwrap_or(&self.bindings).clone(),
        }
    }

    pub(super) fn next_slot(&mut self) -> u32 {
        self.slot ^= 1;
        self.slot
    }

    fn bind(
        kernels: &Arc<Kernels>,
        recorder: &Recorder,
        shape: Shape,
        planes: Grid,
        [bitmaps, status]: [wgpu::Buffer; 2],
        drafts: Option<wgpu::Buffer>,
        areas: &[Area],
    ) -> Self {
        let (device, queue) = (&kernels.context.device, &kernels.context.queue);
        let (mut regions, mut pieces_by_region) = (Vec::new(), Vec::new());
        for &area in areas {
            let before = regions.len();
            regions.extend(Region::pieces(area));
            pieces_by_region.push((regions.len() - before) as u32);
        }
        let shape = Shape { regions: regions.len() as u32, ..shape };
        // A binding may not be empty, so there is always one spare region.
        regions.push(Region::default());
        let regions =
            buffer_with(device, queue, "sand regions", STORAGE_USAGE, bytemuck::cast_slice(&regions));
        let shape_uniform =
            buffer_with(device, queue, "sand shape", wgpu::BufferUsages::UNIFORM, bytemuck::bytes_of(&shape));
        let bind_with = |last: &wgpu::Buffer| {
            let resources = [
                shape_uniform.as_entire_binding(),
                recorder.job_binding(),
                planes.binding(),
                bitmaps.as_entire_binding(),
                status.as_entire_binding(),
                last.as_entire_binding(),
            ];
            bind_group(device, "sand", &kernels.bindings, resources)
        };
        Self {
            bindings: bind_with(&regions),
            draft_bindings: drafts.as_ref().map(bind_with),
            drafts,
            is_drafting: false,
            slot: 0,
            kernels: Arc::clone(kernels),
            shape,
            shape_uniform,
            planes,
            bitmaps,
            revision: 0,
            status,
            last_status: Status::default(),
            regions,
            pieces_by_region,
        }
    }
}
