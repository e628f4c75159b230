//! The `--engine` flag.

use clap::ValueEnum;

use super::Common;
use crate::console;
use crate::error::Result;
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
        let sand: Box<dyn Engine> = match &gpu {
            Some(gpu) => {
                let kernels = Kernels::suited_to(&gpu.device, schedule, gpu.timers.clone());
                let sand = GpuSand::with_kernels(kernels, &gpu.queue, &field, seed);
                gpu.check()?;
                Box::new(sand?)
            }
            None => Box::new(ReferenceSand::new(field, schedule, seed)),
        };
        Ok(OpenEngine { sand, gpu })
    }
}

impl OpenEngine {
    pub fn name(&self) -> &'static str {
        if self.gpu.is_some() { "gpu" } else { "reference" }
    }

    pub fn adapter(&self) -> Option<String> {
        self.gpu.as_ref().map(Gpu::name)
    }

    /// Call before trusting any result.
    pub fn check(&self) -> Result<()> {
        self.gpu.as_ref().map_or(Ok(()), Gpu::check)
    }
}
