//! Has the driver compile the sandbox's shaders before a frame needs them.

use std::sync::{Mutex, PoisonError};

use super::screen::suited_to;
use super::world::{Engines, snapshot_of};
use crate::base::error::Result;
use crate::gpu::{self, adapter::speed_class};
use crate::platform::tasks::{cores, share_work};
use crate::render::Graphics;
use crate::sand::Field;
use crate::sand::materials::MaterialField;
use crate::sand::materials::files::AnyField;

/// A kernel is compiled for the width of the field and the length of the batch, both rounded up.
const BATCHES: [u32; 5] = [1, 2, 3, 6, 8];

/// For a field of the usual size. It may take seconds. The steps of the materials wait for their own check.
pub(crate) fn compile(graphics: &Graphics) -> Result<()> {
    let (engines, device) = (Engines::new(graphics), &graphics.gpu.device);
    let ([width, height], _) = suited_to(speed_class(&graphics.gpu.adapter.get_info()));
    let sand = snapshot_of(&AnyField::Sand(Field::new(width, height)?), 0);
    let materials = snapshot_of(&AnyField::Materials(MaterialField::new(64, 64)?), 0);
    let jobs = Mutex::new(BATCHES.map(|steps| (&sand, steps)).into_iter().chain([(&materials, 1)]));
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || -> Result<()> {
        while let Some((snapshot, steps)) = next_job() {
            let mut world = snapshot.resume(&engines)?;
            world.step(steps);
            world.flush()?;
            // Close up, and zoomed out.
            for size in [world.size(), [8, 8]] {
                let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
                world.render(&gpu::texture(device, "sandbox", size, engines.format, usage));
            }
        }
        Ok(())
    };
    let failure = Mutex::new(None);
    share_work(cores().min(BATCHES.len()), &|| {
        if let Err(cause) = work() {
            *failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(cause);
        }
    });
    failure.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
}
