//! The `--engine` flag.

use clap::ValueEnum;

use super::Common;
use crate::base::console;
use crate::base::error::Result;
use crate::gpu::Gpu;
use crate::sand::{Engine, Field, GpuSand, Kernels, ReferenceSand, Schedule};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum EngineChoice {
    /// The GPU, or the scalar rule if there is no usable adapter
    Auto,
    /// The GPU, or fail
    Gpu,
    /// The scalar rule on one CPU thread
    Reference,
}

pub(super) struct OpenEngine {
    pub sand: Box<dyn Engine>,
    gpu: Option<Gpu>,
}

impl EngineChoice {
    pub fn open(self, common: &Common, field: Field, schedule: Schedule, seed: u32) -> Result<OpenEngine> {
        let options = common.gpu_options();
        // Someone who names an adapter wants that one or an error.
        let may_fall_back = self == Self::Auto && options.wanted_name().is_none();
        let gpu = match (self != Self::Reference).then(|| Gpu::headless(&options)).transpose() {
            Err(error) if may_fall_back => {
                console::notice(format_args!(
                    "note: using the scalar rule, which gives the same result, because {error}"
                ));
                None
            }
            gpu => gpu?,
        };
        Ok(OpenEngine { sand: sand_on(gpu.as_ref(), field, schedule, seed)?, gpu })
    }
}

fn sand_on(gpu: Option<&Gpu>, field: Field, schedule: Schedule, seed: u32) -> Result<Box<dyn Engine>> {
    let Some(gpu) = gpu else { return Ok(Box::new(ReferenceSand::new(field, schedule, seed))) };
    let kernels = Kernels::suited_to(&gpu.device, schedule, gpu.timers.clone());
    let sand = GpuSand::with_kernels(kernels, &gpu.queue, &field, seed);
    gpu.check()?;
    Ok(Box::new(sand?))
}

impl OpenEngine {
    pub fn name(&self) -> &'static str {
        if self.gpu.is_some() { "gpu" } else { "reference" }
    }

    pub fn adapter(&self) -> Option<String> {
        self.gpu.as_ref().map(Gpu::name)
    }

    /// A second engine of the same kind.
    pub fn another(&self) -> Result<Box<dyn Engine>> {
        sand_on(self.gpu.as_ref(), Field::new(1, 1)?, Schedule::Bands, 0)
    }

    /// Of the present field.
    pub fn digest(&mut self) -> Result<String> {
        let digest = self.sand.read_field()?.digest();
        self.check().map(|()| format!("{digest:016x}"))
    }

    /// Call before trusting any result.
    pub fn check(&self) -> Result<()> {
        self.gpu.as_ref().map_or(Ok(()), Gpu::check)
    }
}
