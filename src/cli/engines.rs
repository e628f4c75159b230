//! The `--engine` flag.

use clap::ValueEnum;
use serde_json::json;

use super::Common;
use crate::base::console;
use crate::base::error::{Error, ErrorKind, Result};
use crate::gpu::Gpu;
use crate::sand::{CpuSand, Engine, Field, GpuSand, Kernels, ReferenceSand, Schedule, Tuning, autotune};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum EngineChoice {
    /// The GPU, or the fast CPU engine if there is no usable adapter
    Auto,
    /// The GPU, or fail
    Gpu,
    /// The scalar rule on one CPU thread
    Reference,
    /// The fast CPU engine, with vector instructions and threads
    Cpu,
}

pub(super) struct OpenEngine {
    pub sand: Box<dyn Engine>,
    gpu: Option<Gpu>,
    choice: EngineChoice,
    schedule: Schedule,
}

impl EngineChoice {
    pub fn open(self, common: &Common, field: Field, schedule: Schedule, seed: u32) -> Result<OpenEngine> {
        if self == Self::Cpu && schedule == Schedule::Tiles {
            return Err(Error::new(
                "the CPU engine has no tiles schedule; use --engine gpu or --engine reference",
            ));
        }
        let gpu = self.open_gpu(common, "the scalar rule in its fast CPU form")?;
        Ok(OpenEngine {
            sand: self.sand_on(gpu.as_ref(), field, schedule, seed)?,
            gpu,
            choice: self,
            schedule,
        })
    }

    /// The GPU, if this choice wants one. `fallback` names what runs when `auto` finds none.
    pub fn open_gpu(self, common: &Common, fallback: &str) -> Result<Option<Gpu>> {
        let options = common.gpu_options();
        // Someone who names an adapter wants that one or an error.
        let may_fall_back = self == Self::Auto && options.wanted_name().is_none();
        let open_gpu = || Gpu::headless(&options).and_then(|gpu| autotune::tune(&gpu).map(|()| gpu));
        match matches!(self, Self::Auto | Self::Gpu).then(open_gpu).transpose() {
            Err(error) if may_fall_back && error.kind() != ErrorKind::InvalidInput => {
                console::notice(format_args!(
                    "note: using {fallback}, which gives the same result, because {error}"
                ));
                Ok(None)
            }
            gpu => gpu,
        }
    }

    fn uses_scalar_rule(self, schedule: Schedule) -> bool {
        self == Self::Reference || schedule == Schedule::Tiles
    }

    fn sand_on(
        self,
        gpu: Option<&Gpu>,
        field: Field,
        schedule: Schedule,
        seed: u32,
    ) -> Result<Box<dyn Engine>> {
        let Some(gpu) = gpu else {
            return Ok(match self.uses_scalar_rule(schedule) {
                true => Box::new(ReferenceSand::new(field, schedule, seed)),
                false => Box::new(CpuSand::new(&field, seed)),
            });
        };
        let kernels = Kernels::suited_to(&gpu.device, schedule, gpu.timers.clone());
        let sand = GpuSand::with_kernels(kernels, &gpu.queue, &field, seed);
        gpu.check()?;
        Ok(Box::new(sand?))
    }
}

impl OpenEngine {
    /// For the JSON key `engine`. Scripts know only `gpu` and `reference` unless they ask for `cpu`.
    pub fn name(&self) -> &'static str {
        match (&self.gpu, self.choice) {
            (Some(_), _) => "gpu",
            (None, EngineChoice::Cpu) => "cpu",
            (None, _) => "reference",
        }
    }

    /// For the JSON key `kernel`: the code that steps the sand.
    pub fn kernel(&self) -> serde_json::Value {
        match &self.gpu {
            Some(gpu) => json!(Tuning::suited_to(&gpu.device, self.schedule).kernel),
            None if self.choice.uses_scalar_rule(self.schedule) => json!("scalar"),
            None => json!("cpu"),
        }
    }

    /// What the sand runs on, for people.
    pub fn description(&self) -> String {
        let on_cpu =
            if self.choice.uses_scalar_rule(self.schedule) { "the scalar rule" } else { "the CPU engine" };
        self.adapter().unwrap_or_else(|| on_cpu.to_owned())
    }

    pub fn adapter(&self) -> Option<String> {
        self.gpu.as_ref().map(Gpu::name)
    }

    /// A second engine, for looking ahead. Under `auto` it is whichever is faster on this machine.
    pub fn another(&self) -> Result<Box<dyn Engine>> {
        let is_wanted = |gpu: &&Gpu| {
            self.choice == EngineChoice::Gpu || autotune::is_faster_than_cpu(&gpu.adapter.get_info())
        };
        self.choice.sand_on(self.gpu.as_ref().filter(is_wanted), Field::new(1, 1)?, Schedule::Bands, 0)
    }

    /// The digest of the present field, in hexadecimal.
    pub fn digest(&mut self) -> Result<String> {
        let digest = self.sand.read_field()?.digest();
        self.check().map(|()| format!("{digest:016x}"))
    }

    /// Call before trusting any result.
    pub fn check(&self) -> Result<()> {
        self.gpu.as_ref().map_or(Ok(()), Gpu::check)
    }
}
