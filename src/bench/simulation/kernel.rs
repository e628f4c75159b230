//! An engine with its settings, from which simulations are made.

use std::sync::Arc;
use std::time::Instant;

use super::{Simulation, Task};
use crate::base::error::{Error, Result};
use crate::bench::report::Settings;
use crate::gpu::Gpu;
use crate::gpu::shaders::{self, Sources};
use crate::gpu::tuning::{StepKernel, Storage, Tuning};
use crate::sand::materials::files::AnyField;
use crate::sand::materials::{CpuMaterials, GpuMaterials, MaterialField, MaterialKernels};
use crate::sand::{CpuSand, Field, GpuSand, Kernels, Schedule};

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
    pub fn on_gpu(gpu: &Gpu, tuning: Tuning) -> Self {
        Self::Gpu(gpu.clone(), Kernels::new(gpu.with_tuning(tuning)))
    }

    pub fn for_materials(gpu: &Gpu) -> Self {
        Self::Materials(gpu.clone(), MaterialKernels::new(gpu.with_tuning(gpu.tuning())))
    }

    /// The same kernel on `gpu`, from its shader sources, if it is a shader.
    pub(in crate::bench) fn rebuilt_on(&self, gpu: &Gpu) -> Option<Self> {
        match self {
            Self::Gpu(_, kernels) => Some(Self::on_gpu(gpu, kernels.tuning)),
            Self::Materials(..) => Some(Self::for_materials(gpu)),
            Self::Scalar(_) | Self::Cpu { .. } => None,
        }
    }

    /// Whether an edited file is part of a shader that this kernel's timed runs use.
    pub fn is_edited(&self) -> bool {
        let (used, storage): (&[_], _) = match self {
            Self::Scalar(_) | Self::Cpu { .. } => return false,
            Self::Gpu(_, kernels) => match kernels.tuning {
                Tuning { kernel: StepKernel::Serial, storage } => (&[shaders::STEP_SERIAL], storage),
                Tuning { kernel: StepKernel::Wide, storage } => {
                    (&[shaders::STEP_WIDE, shaders::STEP_GUESS], storage)
                }
                Tuning { kernel: StepKernel::Tiles, storage } => (&[shaders::STEP_TILES], storage),
                Tuning { kernel: StepKernel::Fused, storage } => (&[shaders::STEP_FUSED], storage),
                Tuning { kernel: StepKernel::Subgroup, storage } => {
                    (&[shaders::STEP_FUSED, shaders::STEP_SUBGROUP], storage)
                }
            },
            Self::Materials(..) => (&MaterialKernels::step_shaders(), Storage::Texture),
        };
        // Each batch of sand ends with a report.
        let report = matches!(self, Self::Gpu(..)).then_some(shaders::REDUCE);
        let mut files =
            used.iter().copied().chain(report).flat_map(|shader| storage.complete(shader).files());
        let edited = self.gpu().map(|gpu| gpu.sources().edited_paths()).unwrap_or_default();
        files.any(|file| edited.contains(&file.path))
    }

    /// The same kernel from the embedded shaders, if it is a shader.
    pub(in crate::bench) fn built_in(&self) -> Option<Self> {
        self.rebuilt_on(&self.gpu()?.with_sources(Sources::default()))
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
            Self::Gpu(_, kernels) => Schedule::of(kernels.tuning.kernel),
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
                kernel: kernels.tuning.kernel.name().into(),
                storage: format!("{:?}", kernels.tuning.storage).to_lowercase(),
                threads: None,
            },
            Self::Materials(..) => {
                Settings { kernel: "materials-wide".into(), storage: "texture".into(), threads: None }
            }
        }
    }

    /// Whether this kernel is for the kind of field that `task` has.
    pub(in crate::bench) fn can_run(&self, task: &Task) -> bool {
        self.is_for(matches!(task.field, AnyField::Materials(_)))
    }

    pub fn is_for(&self, materials: bool) -> bool {
        match self {
            Self::Scalar(_) | Self::Cpu { .. } => true,
            Self::Gpu(..) => !materials,
            Self::Materials(..) => materials,
        }
    }

    /// An engine at the start of `task`. All but the scalar rules have been warmed up on its field.
    pub(in crate::bench) fn load(&self, task: &Task) -> Result<Box<dyn Simulation>> {
        let simulation = match (self, &task.field) {
            (Self::Scalar(schedule), AnyField::Sand(field)) => {
                task.start(CpuSand::reference(&Field::new(1, 1)?, *schedule, 0), field)
            }
            (Self::Scalar(_), AnyField::Materials(field)) => {
                task.start(CpuMaterials::reference(&MaterialField::new(1, 1)?, 0), field)
            }
            (Self::Cpu { threads, instruction_set }, AnyField::Sand(field)) => {
                let mut engine =
                    CpuSand::with_instruction_set(instruction_set.unwrap_or_default(), field, task.seed);
                engine.set_threads(*threads);
                task.start(engine, field)
            }
            (Self::Cpu { threads, instruction_set }, AnyField::Materials(field)) => {
                let mut engine =
                    CpuMaterials::with_instruction_set(instruction_set.unwrap_or_default(), field, task.seed);
                engine.set_threads(*threads);
                task.start(engine, field)
            }
            (Self::Gpu(_, kernels), AnyField::Sand(field)) => {
                GpuSand::start(kernels, field, task.seed).and_then(|engine| task.start(engine, field))
            }
            (Self::Materials(_, kernels), AnyField::Materials(field)) => {
                GpuMaterials::start(kernels, field, task.seed).and_then(|engine| task.start(engine, field))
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
            Self::Materials(gpu, _) => {
                return Self::on_gpu(gpu, Tuning { kernel: StepKernel::Serial, ..gpu.tuning() }).copy_rate();
            }
            Self::Gpu(_, kernels) => {
                let mut sand = GpuSand::start(kernels, &Field::new(SIDE, SIDE)?, 0)?;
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
