//! `doctor`, and the sandbox's check of the materials, against the faults of tests/cases/shader-faults.txt.

use std::sync::Mutex;

use super::checks::{Checker, fails_the_sandboxs_check};
use crate::bench::simulation::Kernel;
use crate::gpu::shaders::{Sources, all_files};
use crate::gpu::tuning::{Storage, Tuning};
use crate::gpu::{self, Gpu};
use crate::sand::materials::MaterialKernels;

const MATERIALS: &str = "materials";

struct Fault {
    about: String,
    kernel: String,
    /// The start of the name of the scene that catches it, or nothing for the sandbox's check.
    scene: String,
    path: &'static str,
    sources: Sources,
}

fn faults() -> Vec<Fault> {
    let list = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/shader-faults.txt"));
    let list = list.unwrap().replace('\r', "");
    let parse = |paragraph: &str| {
        let [about, place, old, new] = Vec::from_iter(paragraph.lines())[..] else { panic!("{paragraph}") };
        let mut words = place.splitn(3, ' ');
        let [kernel, path, scene] = [(); 3].map(|()| words.next().unwrap_or_default());
        let [old, new] = [old.strip_prefix('-'), new.strip_prefix('+')].map(|text| text.expect(about).trim());
        let file = all_files().into_iter().find(|file| file.path == path).expect(about);
        assert_eq!(file.embedded.matches(old).count(), 1, "{path} must hold `{old}` once: {about}");
        let sources = Sources::with_edits([(file, file.embedded.replace(old, new))]);
        Fault {
            about: about.to_owned(),
            kernel: kernel.to_owned(),
            scene: scene.to_owned(),
            path: file.path,
            sources,
        }
    };
    list.split("\n\n").filter(|paragraph| !paragraph.starts_with('#')).map(parse).collect()
}

impl Fault {
    fn kernel_on(&self, gpu: &Gpu) -> Kernel {
        let is_named =
            |tuning: &Tuning| tuning.kernel.name() == self.kernel && tuning.storage == Storage::Buffer;
        match self.kernel.as_str() {
            MATERIALS => Kernel::for_materials(gpu),
            name => Kernel::on_gpu(
                gpu,
                Tuning::all_that_work_on(&gpu.device).into_iter().find(is_named).expect(name),
            ),
        }
    }
}

/// Only a wrong result counts as caught. A fault that the device refuses fails the test.
#[test]
fn every_seeded_fault_is_caught() {
    let (shared, checker) = (gpu::for_tests(), Checker::new(false, None).unwrap());
    let (adapter, faults) = (&shared.adapter, Mutex::new(faults().into_iter()));
    let next_fault = || faults.lock().unwrap().next();
    let find_missed = || {
        // Each fault compiles only the pipelines that differ from the last one's.
        let (mut gpu, mut missed) = (Gpu::open(adapter.clone()).unwrap(), Vec::new());
        while let Some(fault) = next_fault() {
            gpu = gpu.with_sources(fault.sources.clone());
            let kernel = fault.kernel_on(&gpu);
            let is_caught = match fault.scene.as_str() {
                "" => fails_the_sandboxs_check(&kernel),
                scene => checker.first_wrong_scene(&kernel, scene).map(|wrong| wrong.is_some()),
            };
            missed.extend((!is_caught.expect(&fault.about)).then(|| fault.about.clone()));
            gpu.check().expect(&fault.about);
        }
        missed
    };
    // lavapipe compiles on one thread for each device.
    let missed = std::thread::scope(|threads| {
        let other = threads.spawn(find_missed);
        [find_missed(), other.join().unwrap()].concat()
    });
    assert_eq!(missed, [""; 0]);
}

#[test]
fn every_kernel_and_every_file_of_the_materials_step_has_a_fault() {
    use clap::ValueEnum;
    let faults = faults();
    for kernel in gpu::tuning::StepKernel::value_variants() {
        assert!(faults.iter().any(|fault| fault.kernel == kernel.name()), "{kernel:?}");
    }
    for file in MaterialKernels::step_shaders().into_iter().flat_map(|shader| shader.files()) {
        let is_seeded = faults.iter().any(|fault| fault.path == file.path);
        assert!(is_seeded || file.path.starts_with("shared/"), "{}", file.path);
    }
}
