//! The `--engine` flag.

use clap::ValueEnum;

use super::Common;
use crate::base::console;
use crate::base::error::{Error, ErrorKind, Result};
use crate::bench::simulation::CommandRule;
use crate::gpu::Gpu;
use crate::sand::{CpuSand, Engine, Field, GpuEngine, GpuRule, Sand, Schedule, autotune};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum EngineChoice {
    /// Whichever of the GPU and the CPU is faster here
    Auto,
    /// The GPU, or fail
    Gpu,
    /// The scalar rule on one CPU thread
    Reference,
    /// The fast CPU engine, with vector instructions and threads
    Cpu,
}

pub(super) struct OpenEngine<R: CommandRule = Sand> {
    pub sand: Box<dyn Engine<R>>,
    gpu: Option<Gpu>,
}

impl EngineChoice {
    pub fn open(self, common: &Common, field: &Field, seed: u32) -> Result<OpenEngine> {
        self.open_with(common, field, Schedule::Bands, seed)
    }

    pub fn open_with<R: CommandRule>(
        self,
        common: &Common,
        field: &R::Field,
        schedule: Schedule,
        seed: u32,
    ) -> Result<OpenEngine<R>> {
        let is_exact = schedule == Schedule::Bands;
        if self == Self::Cpu && !is_exact {
            return Err(Error::new(
                "the CPU engine has no tiles schedule; use --engine gpu or --engine reference",
            ));
        }
        let is_fast_on_cpu = is_exact && self != Self::Reference;
        let Some(gpu) = self.open_gpu(common, is_fast_on_cpu)? else {
            let engine =
                if is_fast_on_cpu { R::on_cpu(field, seed) } else { R::reference(field, schedule, seed) };
            return Ok(OpenEngine { sand: Box::new(engine), gpu: None });
        };
        let kernels = R::kernels(schedule.context_on(&gpu));
        let engine = GpuEngine::<R>::start(&kernels, field, seed)
            .and_then(|mut engine| engine.finish().map(|()| engine));
        gpu.check()?;
        Ok(OpenEngine { sand: Box::new(engine?), gpu: Some(gpu) })
    }

    /// The GPU, if the run is to use it.
    fn open_gpu(self, common: &Common, has_fast_rival: bool) -> Result<Option<Gpu>> {
        let options = common.gpu_options();
        let open = || Gpu::headless(&options).and_then(|gpu| autotune::tune(&gpu).map(|()| gpu));
        match self {
            Self::Cpu | Self::Reference => Ok(None),
            Self::Gpu => open().map(Some),
            // Someone who names an adapter wants that one or an error.
            Self::Auto if options.wanted_name().is_some() => open().map(Some),
            Self::Auto => match open() {
                // With no timing, a kernel was named or edited, and is there to be run.
                Ok(gpu) => Ok((!has_fast_rival || gpu.is_faster_than_cpu() != Some(false)).then_some(gpu)),
                Err(error) if error.kind() == ErrorKind::InvalidInput => Err(error),
                Err(error) => {
                    let engine = if has_fast_rival { "the CPU engine" } else { "the scalar rule" };
                    console::notice(format_args!(
                        "note: using {engine}, which gives the same result, because {error}"
                    ));
                    Ok(None)
                }
            },
        }
    }
}

impl<R: CommandRule> OpenEngine<R> {
    /// For the JSON key `engine`: the engine that runs.
    pub fn name(&self) -> &'static str {
        match self.kernel() {
            "scalar" => "reference",
            _ if self.gpu.is_some() => "gpu",
            _ => "cpu",
        }
    }

    /// For the JSON key `kernel`: the code that steps the sand.
    pub fn kernel(&self) -> &'static str {
        self.sand.kernel_name()
    }

    /// What the sand runs on, for people.
    pub fn description(&self) -> String {
        let on_cpu = if self.name() == "cpu" { "the CPU engine" } else { "the scalar rule" };
        self.adapter().unwrap_or_else(|| on_cpu.to_owned())
    }

    pub fn adapter(&self) -> Option<String> {
        self.gpu.as_ref().map(Gpu::name)
    }

    /// Call before trusting any result.
    pub fn check(&self) -> Result<()> {
        self.gpu.as_ref().map_or(Ok(()), Gpu::check)
    }
}

impl OpenEngine {
    /// A second engine of the same kind, for looking ahead.
    pub fn another(&self) -> Result<Box<dyn Engine>> {
        let blank = Field::new(1, 1)?;
        Ok(match &self.gpu {
            Some(gpu) => Box::new(GpuEngine::<Sand>::start(&Sand::kernels(gpu.context.clone()), &blank, 0)?),
            None if self.name() == "cpu" => Box::new(CpuSand::new(&blank, 0)),
            None => Box::new(CpuSand::reference(&blank, Schedule::Bands, 0)),
        })
    }

    /// The digest of the present field, in hexadecimal.
    pub fn digest(&mut self) -> Result<String> {
        let digest = self.sand.read_field()?.digest();
        self.check().map(|()| format!("{digest:016x}"))
    }
}
