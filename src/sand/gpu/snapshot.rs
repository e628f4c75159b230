//! Copies of a field that stay in GPU memory, for undo.

use std::sync::Arc;

use super::layout::Shape;
use super::{FieldBuffers, GpuSand, Kernels};
use crate::base::error::Result;
use crate::sand::plane_memory::PlaneMemory;
use crate::sand::{Area, Field};

pub(crate) struct Snapshot {
    shape: Shape,
    planes: PlaneMemory,
    steps: u32,
}

impl Snapshot {
    /// Waits for the GPU, so a frame leaves this to another thread.
    pub fn read(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Field> {
        self.shape.unpack(bytemuck::cast_slice(&self.planes.read(device, queue)?))
    }

    pub fn bytes(&self) -> u64 {
        self.shape.plane_bytes()
    }
}

impl GpuSand {
    /// The field after all the work so far. It does not wait.
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        self.submit_with_report();
        let FieldBuffers { shape, planes, .. } = &self.buffers;
        Snapshot {
            shape: *shape,
            planes: planes.duplicate(&self.kernels.device, &self.queue),
            steps: self.steps,
        }
    }

    /// Goes back to a snapshot, of any size, and to its step. Regions are no longer counted.
    pub(crate) fn restore(&mut self, snapshot: Snapshot) -> Result<()> {
        self.continue_from(snapshot, Arc::clone(&self.kernels))
    }

    /// Goes back to a snapshot of this engine's, which can be used again. It does not wait.
    pub(crate) fn rewind(&mut self, Snapshot { shape, planes, .. }: &Snapshot, regions: &[Area]) {
        let planes = planes.duplicate(&self.kernels.device, &self.queue);
        self.start_on(FieldBuffers::around(&self.kernels, &self.queue, *shape, planes, regions), self.seed);
    }

    /// Carries on with the same field under other kernels.
    pub(crate) fn retune(&mut self, kernels: Arc<Kernels>) -> Result<()> {
        self.submit_with_report();
        let present =
            Snapshot { shape: self.buffers.shape, planes: self.buffers.planes.clone(), steps: self.steps };
        self.continue_from(present, kernels)
    }

    /// Waits for the GPU only if the planes have to move between a buffer and a texture.
    fn continue_from(
        &mut self,
        Snapshot { shape, mut planes, steps }: Snapshot,
        kernels: Arc<Kernels>,
    ) -> Result<()> {
        let (device, storage) = (&kernels.device, kernels.tuning.storage);
        if planes.storage() != storage {
            let words = planes.read(device, &self.queue)?;
            planes = PlaneMemory::new(
                device,
                &self.queue,
                storage,
                shape.plane_size(),
                bytemuck::cast_slice(&words),
            )?;
        }
        let buffers = FieldBuffers::around(&kernels, &self.queue, shape, planes, &[]);
        self.kernels = kernels;
        self.start_on(buffers, self.seed);
        self.steps = steps;
        Ok(())
    }
}
