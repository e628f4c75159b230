//! Tests that hold every engine to the rule, and what other modules' tests need to make engines.

mod cases;
mod exactness;
mod faults;
mod guessing;
pub(crate) mod histories;
mod pictures;
mod storing;

use std::path::{Path, PathBuf};

use super::{Area, CpuSand, Engine, Field, GpuSand, Kernels, Pixel, Schedule, instruction_sets};
use crate::gpu::tuning::Tuning;
use crate::gpu::{self, Gpu};

pub(crate) fn case_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

pub(crate) fn read_cases(name: &str) -> Vec<serde_json::Value> {
    let cases: Vec<_> = serde_json::from_slice(&std::fs::read(case_path(name)).unwrap()).unwrap();
    assert!(!cases.is_empty());
    cases
}

pub(crate) fn case_field(name: &serde_json::Value) -> Field {
    let picture = super::picture::read(&case_path(name.as_str().unwrap())).unwrap();
    assert_eq!(picture.recoloured, 0);
    picture.field
}

pub(crate) fn field_with(width: u32, height: u32, areas: &[(Area, Pixel)]) -> Field {
    let mut field = Field::new(width, height).unwrap();
    for &(area, pixel) in areas {
        field.fill(area, pixel);
    }
    field
}

/// One engine for each tuning of the exact rule that works here, the adapter's own choice first.
pub(crate) fn gpu_engines(gpu: &Gpu) -> Vec<(String, GpuSand)> {
    gpu_engines_for(gpu, Schedule::Bands)
}

pub(crate) fn gpu_engines_for(gpu: &Gpu, schedule: Schedule) -> Vec<(String, GpuSand)> {
    let mut tunings = Tuning::all_that_work_on(&gpu.device);
    tunings.retain(|tuning| Schedule::of(tuning.kernel) == schedule);
    tunings.sort_by_key(|&tuning| tuning != gpu.tuning());
    let engine = |tuning| {
        let sand = GpuSand::start(&Kernels::new(gpu.with_tuning(tuning)), &Field::new(1, 1).unwrap(), 0);
        gpu.check().unwrap();
        (format!("{tuning:?}"), sand.unwrap())
    };
    tunings.into_iter().map(engine).collect()
}

pub(crate) fn reference_engine() -> CpuSand {
    CpuSand::reference(&Field::new(1, 1).unwrap(), Schedule::Bands, 0)
}

/// One CPU engine for each instruction set that this machine has.
pub(crate) fn cpu_engines() -> Vec<(String, CpuSand)> {
    let engine =
        |name: &str| (name.to_owned(), CpuSand::with_instruction_set(name, &Field::new(1, 1).unwrap(), 0));
    instruction_sets().into_iter().map(engine).collect()
}

/// Runs `test` on the scalar engine, on every form of the CPU engine and on every GPU tuning.
pub(crate) fn on_every_engine(mut test: impl FnMut(&mut dyn Engine)) {
    test(&mut reference_engine());
    for (name, mut sand) in cpu_engines() {
        println!("on {name}");
        test(&mut sand);
    }
    let gpu = gpu::for_tests();
    for (name, mut sand) in gpu_engines(&gpu) {
        println!("on {name}");
        test(&mut sand);
        gpu.check().unwrap();
    }
}

pub(crate) fn settle(sand: &mut dyn Engine) -> Field {
    for _ in 0..1000 {
        sand.step(64);
        if sand.wait().unwrap().settled {
            return sand.read_field().unwrap();
        }
    }
    panic!("the sand never settled");
}
