//! Tells a window that the GPU has caught up, without waiting for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::error::Result;
use crate::gpu::{Gpu, readback};

pub(super) struct Fence(Arc<AtomicBool>);

impl Fence {
    pub fn after_submitted_work(gpu: &Gpu) -> Self {
        let is_passed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_passed);
        gpu.queue.on_submitted_work_done(move || flag.store(true, Ordering::Relaxed));
        Self(is_passed)
    }

    /// Fails if the device has. A destroyed device says so when the fence is passed, and no sooner.
    pub fn is_passed(&self, gpu: &Gpu) -> Result<bool> {
        readback::poll(&gpu.device, wgpu::PollType::Poll)?;
        gpu.check().map(|()| self.0.load(Ordering::Relaxed))
    }
}
