//! An engine with its settings, from which simulations are made.

use std::sync::Arc;
use std::time::Instant;

use super::{Simulation, Task, materials, sand};
use crate::base::error::{Error, Result};
use crate::bench::report::Settings;
use crate::gpu::Gpu;
use crate::gpu::shaders::{self, Sources};
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{CpuMaterials, GpuMaterials, MaterialField, MaterialKernels};
use crate::sand::{CpuSand, Field, GpuSand, Kernels, ReferenceSand, Schedule, StepKernel, Storage, Tuning};

#[derive(Clone)]
pub(crate) enum Kernel {
    /// The rule itself, which all the others must match.
    Scalar(Schedule),
    /// With no `instruction_set`, the engine chooses the widest.
    Cpu {
        threads: usize,
        instruction_set: Option<&'static str>,
    },
    Gpu(Gpu, Arc<Kernels>),
    Materials(Gpu, Arc<MaterialKernels>),
}

impl Kernel {
    /// Uses the current shader sources.
    pub fn on_gpu(gpu: &Gpu, tuning: Tuning) -> Self {
        Self::Gpu(gpu.clone(), Arc::new(Kernels::new(&gpu.device, tuning, gpu.timers.clone())))
    }

    /// The kernel for materials that goes with each of `tunings`. All the kernels for hardware share
    /// one, and the tiles schedule has none.
    pub fn for_materials(gpu: &Gpu, tunings: &[Tuning]) -> Vec<Self> {
        let mut forms = Vec::new();
        for tuning in tunings.iter().filter(|tuning| tuning.kernel.schedule() == Schedule::Bands) {
            let form = (tuning.kernel == StepKernel::Serial, tuning.storage);
            if !forms.contains(&form) {
                forms.push(form);
            }
        }
        forms.into_iter().map(|(is_serial, storage)| Self::materials(gpu, is_serial, storage)).collect()
    }

    fn materials(gpu: &Gpu, is_serial: bool, storage: Storage) -> Self {
        Self::Materials(
            gpu.clone(),
            MaterialKernels::new(&gpu.device, is_serial, storage, gpu.timers.clone()),
        )
    }

    /// The same kernel on `gpu`, from the current shader sources, if it is a shader.
    pub(in crate::bench) fn rebuilt_on(&self, gpu: &Gpu) -> Option<Self> {
        match self {
            Self::Gpu(_, kernels) => Some(Self::on_gpu(gpu, kernels.tuning)),
            Self::Materials(_, kernels) => Some(Self::materials(gpu, kernels.is_serial, kernels.storage)),
            Self::Scalar(_) | Self::Cpu { .. } => None,
        }
    }

    /// Whether an edited file is part of a shader that this kernel's timed runs use.
    pub fn is_edited(&self) -> bool {
        let (used, storage): (&[_], _) = match self {
            Self::Scalar(_) | Self::Cpu { .. } => return false,
            Self::Gpu(_, kernels) => match kernels.tuning {
                Tuning { kernel: StepKernel::Serial, storage } => (&[shaders::STEP_SERIAL], storage),
                Tuning { kernel: StepKernel::Wide, storage } => (&[shaders::STEP_WIDE], storage),
                Tuning { kernel: StepKernel::Tiles, storage } => (&[shaders::STEP_TILES], storage),
                Tuning { kernel: StepKernel::Fused, storage } => (&[shaders::STEP_FUSED], storage),
                Tuning { kernel: StepKernel::Subgroup, storage } => {
                    (&[shaders::STEP_FUSED, shaders::STEP_SUBGROUP], storage)
                }
            },
            Self::Materials(_, kernels) if kernels.is_serial => {
                (&[shaders::materials::STEP_SERIAL], kernels.storage)
            }
            Self::Materials(_, kernels) => (&[shaders::materials::STEP_WIDE], kernels.storage),
        };
        // Each batch of sand ends with a report.
        let report = matches!(self, Self::Gpu(..)).then_some(shaders::REDUCE);
        let mut files =
            used.iter().copied().chain(report).flat_map(|shader| storage.complete(shader).files());
        let edited = Sources::current().edited_paths();
        files.any(|file| edited.contains(&file.path))
    }

    /// The same kernel from the embedded shaders, if it is a shader.
    pub(in crate::bench) fn built_in(&self) -> Option<Self> {
        Sources::default().scope(|| self.rebuilt_on(self.gpu()?))
    }

    pub(in crate::bench) fn gpu(&self) -> Option<&Gpu> {
        match self {
            Self::Gpu(gpu, _) | Self::Materials(gpu, _) => Some(gpu),
            Self::Scalar(_) | Self::Cpu { .. } => None,
        }
    }

    pub(in crate::bench) fn schedule(&self) -> Schedule {
        match self {
            Self::Scalar(schedule) => *schedule,
            Self::Cpu { .. } | Self::Materials(..) => Schedule::Bands,
            Self::Gpu(_, kernels) => kernels.tuning.kernel.schedule(),
        }
    }

    pub(in crate::bench) fn settings(&self) -> Settings {
        let in_memory =
            |kernel: &str, threads| Settings { kernel: kernel.into(), storage: "buffer".into(), threads };
        match self {
            Self::Scalar(_) => in_memory("scalar", Some(1)),
            Self::Cpu { threads, instruction_set: None } => in_memory("cpu", Some(*threads)),
            Self::Cpu { threads, instruction_set: Some(name) } => {
                in_memory(&format!("cpu-{name}"), Some(*threads))
            }
            Self::Gpu(_, kernels) => Settings {
                kernel: format!("{:?}", kernels.tuning.kernel).to_lowercase(),
                storage: format!("{:?}", kernels.tuning.storage).to_lowercase(),
                threads: None,
            },
            Self::Materials(_, kernels) => Settings {
                kernel: format!("materials-{}", if kernels.is_serial { "serial" } else { "wide" }),
                storage: format!("{:?}", kernels.storage).to_lowercase(),
                threads: None,
            },
        }
    }

    /// Whether this kernel is for the kind of field that `task` has.
    pub(in crate::bench) fn can_run(&self, task: &Task) -> bool {
        match self {
            Self::Scalar(_) => true,
            Self::Cpu { .. } | Self::Gpu(..) => matches!(task.field, AnyField::Sand(_)),
            Self::Materials(..) => matches!(task.field, AnyField::Materials(_)),
        }
    }

    /// An engine at the start of `task`. All but the scalar rules have been warmed up on its field.
    pub(in crate::bench) fn load(&self, task: &Task) -> Result<Box<dyn Simulation>> {
        let simulation = match (self, &task.field) {
            (Self::Scalar(schedule), AnyField::Sand(field)) => {
                sand::start(ReferenceSand::new(Field::new(1, 1)?, *schedule, 0), field, task)
            }
            (Self::Scalar(_), AnyField::Materials(field)) => {
                materials::start(CpuMaterials::new(&MaterialField::new(1, 1)?, 0), |_| (0, 0), field, task)
            }
            (Self::Cpu { threads, instruction_set }, AnyField::Sand(field)) => {
                let named = instruction_set.and_then(|name| {
                    let engines = CpuSand::for_each_instruction_set(field, task.seed);
                    engines.into_iter().find(|engine| engine.instruction_set() == name)
                });
                let mut engine = named.unwrap_or_else(|| CpuSand::new(field, task.seed));
                engine.set_threads(*threads);
                sand::start(engine, field, task)
            }
            (Self::Gpu(gpu, kernels), AnyField::Sand(field)) => {
                GpuSand::with_kernels(Arc::clone(kernels), &gpu.queue, field, task.seed)
                    .and_then(|engine| sand::start(engine, field, task))
            }
            (Self::Materials(gpu, kernels), AnyField::Materials(field)) => {
                let usage = |engine: &GpuMaterials| (engine.words_run(), engine.state_bytes());
                GpuMaterials::with_kernels(Arc::clone(kernels), &gpu.queue, field, task.seed)
                    .and_then(|engine| materials::start(engine, usage, field, task))
            }
            _ => Err(Error::new(format!("the {} kernel cannot run {}", self.settings(), task.name))),
        };
        self.checked(simulation)
    }

    /// Prefers the device's own error, which is the cause of any in `result`.
    pub(in crate::bench) fn checked<T>(&self, result: Result<T>) -> Result<T> {
        self.gpu().map_or(Ok(()), Gpu::check).and(result)
    }

    /// Bytes a second that this engine's memory can read and write when nothing else is done.
    pub(in crate::bench) fn copy_rate(&self) -> Result<f64> {
        // Large enough that dispatching does not count.
        const SIDE: u32 = 4096;
        const BYTES: usize = (SIDE * SIDE / 4) as usize;
        const COPIES: usize = 8;
        let mut copy: Box<dyn FnMut() -> Result<()>> = match self {
            Self::Materials(gpu, kernels) => {
                return Self::on_gpu(gpu, Tuning { kernel: StepKernel::Serial, storage: kernels.storage })
                    .copy_rate();
            }
            Self::Gpu(gpu, kernels) => {
                let mut sand =
                    GpuSand::with_kernels(Arc::clone(kernels), &gpu.queue, &Field::new(SIDE, SIDE)?, 0)?;
                Box::new(move || {
                    (0..COPIES).for_each(|_| sand.copy_in_place());
                    sand.finish()
                })
            }
            Self::Scalar(_) | Self::Cpu { .. } => {
                let (from, mut to) = (vec![1_u8; BYTES], vec![0; BYTES]);
                Box::new(move || {
                    (0..COPIES).for_each(|_| std::hint::black_box(&mut to).copy_from_slice(&from));
                    Ok(())
                })
            }
        };
        // The fastest run is the nearest to the limit, and is never the first, which compiles the shader.
        let mut fastest = f64::MAX;
        for _ in 0..4 {
            let began = Instant::now();
            copy()?;
            fastest = fastest.min(began.elapsed().as_secs_f64());
        }
        Ok((COPIES * 2 * BYTES) as f64 / fastest)
    }
}
