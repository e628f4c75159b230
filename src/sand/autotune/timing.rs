//! Times a candidate on a few scenes, and checks each result against the CPU engine's.

use super::cache::{Outcome, Times};
use crate::base::error::{Error, Result};
use crate::gpu::Gpu;
use crate::gpu::tuning::{Tuning, Tunings};
use crate::platform::clock::Stopwatch;
use crate::platform::thread;
use crate::sand::{CpuSand, Engine, Field, GpuSand, Kernels, Sand, Scene, Snapshot};

const SEED: u32 = 1;
/// A workload is timed this often, and its quickest run counts. The first run also warms it up.
const RUNS: usize = 3;
const FRAME_STEPS: u32 = 6;
const LONG_BATCH_STEPS: u32 = 40;

#[derive(Clone, Copy)]
pub(super) struct Workload {
    pub scene: &'static str,
    pub purpose: Purpose,
    /// A software adapter has one kernel for every size, and would be slow over these.
    pub is_for_hardware: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// So many frames, which choose the kernel for fields of about this height.
    Frames(u32),
    /// One frame that is only checked, since a wide field has a kernel compiled for it.
    Check,
    /// The batch of a look-ahead, which chooses between the GPU and the CPU.
    LongBatch,
}

/// Each class of heights has a scene on which `wide` guesses well, and one with piles that defeat it.
pub(super) const WORKLOADS: [Workload; 10] = [
    Workload { scene: "churn:250x100", purpose: Purpose::Check, is_for_hardware: false },
    Workload { scene: "churn:300x300", purpose: Purpose::Frames(4), is_for_hardware: false },
    Workload { scene: "tower:300x300", purpose: Purpose::Frames(4), is_for_hardware: false },
    Workload { scene: "churn:1344x864", purpose: Purpose::Frames(2), is_for_hardware: true },
    Workload { scene: "funnels:1100x700", purpose: Purpose::Frames(2), is_for_hardware: false },
    Workload { scene: "churn:4096x2048", purpose: Purpose::Frames(1), is_for_hardware: true },
    Workload { scene: "tower:4096x2048", purpose: Purpose::Frames(1), is_for_hardware: true },
    Workload { scene: "churn:8192x192", purpose: Purpose::Check, is_for_hardware: false },
    Workload { scene: "tower:16384x200", purpose: Purpose::Check, is_for_hardware: true },
    Workload { scene: "rain:1280x640", purpose: Purpose::LongBatch, is_for_hardware: false },
];

/// The workloads, as every candidate must run them.
pub(super) struct Course(Vec<Leg>);

struct Leg {
    workload: Workload,
    start: Snapshot<Sand>,
    expected: Field,
    cpu_seconds: f64,
}

impl Course {
    pub fn run_on_cpu(workloads: &[Workload]) -> Result<Self> {
        let run = |&workload: &Workload| {
            let mut cpu = CpuSand::new(&workload.scene.parse::<Scene>()?.build(SEED)?, SEED);
            let start = cpu.snapshot();
            let cpu_seconds = workload.time(&mut cpu, &start)?;
            Ok(Leg { workload, start, expected: cpu.read_field()?, cpu_seconds })
        };
        workloads.iter().map(run).collect::<Result<_>>().map(Self)
    }

    /// The height of its field, and its seconds.
    pub fn long_batch_on_cpu(&self) -> (u32, f64) {
        let leg = self.0.iter().find(|leg| leg.workload.purpose == Purpose::LongBatch);
        leg.map_or((1, 0.0), |leg| (leg.expected.height(), leg.cpu_seconds))
    }

    /// Fails only if the device is of no more use.
    pub fn try_out(&self, gpu: &Gpu, tuning: Tuning) -> Result<Outcome> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        // A driver that rejects one kernel must not fail the device for the others.
        let scopes = [Validation, Internal, OutOfMemory].map(|kind| gpu.device.push_error_scope(kind));
        let times = self.time(gpu, tuning);
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| thread::block_on(scope.pop())).collect();
        let is_lost = gpu.is_lost();
        gpu.check()?;
        match (times, errors.first()) {
            (Ok(times), None) => {
                log::info!("{tuning:?} takes {times:?}");
                return Ok(Outcome::Exact(times));
            }
            (Err(cause), _) if is_lost => return Err(cause),
            (_, Some(cause)) => log::warn!("{tuning:?} is not used: {cause}"),
            (Err(cause), _) => log::warn!("{tuning:?} is not used: {cause}"),
        }
        Ok(Outcome::Refused)
    }

    fn time(&self, gpu: &Gpu, tuning: Tuning) -> Result<Times> {
        let mut sand = GpuSand::start(&Kernels::new(gpu.with_tuning(tuning)), &Field::new(1, 1)?, SEED)?;
        let (mut by_class, mut long_batch) = ([const { Vec::new() }; Tunings::CLASSES], 0.0);
        for Leg { workload, start, expected, .. } in &self.0 {
            let seconds = workload.time(&mut sand, start)?;
            if sand.read_field()? != *expected {
                return Err(Error::new(format!("its result on {} is wrong", workload.scene)));
            }
            match workload.purpose {
                Purpose::Frames(frames) => {
                    by_class[Tunings::class_of(expected.height())].push(seconds / f64::from(frames));
                }
                Purpose::Check => {}
                Purpose::LongBatch => long_batch = seconds,
            }
        }
        // The geometric mean weighs each scene equally. A class with no scene goes by the one before it.
        let mut mean = 0.0;
        let frame = by_class.map(|seconds| {
            if !seconds.is_empty() {
                mean = seconds.iter().product::<f64>().powf(1.0 / seconds.len() as f64);
            }
            mean
        });
        Ok(Times { frame, long_batch })
    }
}

impl Workload {
    fn time(self, sand: &mut dyn Engine, start: &Snapshot<Sand>) -> Result<f64> {
        let (runs, batches, steps) = match self.purpose {
            Purpose::Frames(frames) => (RUNS, frames, FRAME_STEPS),
            Purpose::Check => (1, 1, FRAME_STEPS),
            Purpose::LongBatch => (RUNS, 1, LONG_BATCH_STEPS),
        };
        let mut quickest = f64::INFINITY;
        for _ in 0..runs {
            sand.restore(start)?;
            sand.wait()?;
            let began = Stopwatch::start();
            for _ in 0..batches {
                sand.step(steps);
                sand.flush()?;
            }
            sand.wait()?;
            quickest = quickest.min(began.elapsed().as_secs_f64());
        }
        Ok(quickest)
    }
}
