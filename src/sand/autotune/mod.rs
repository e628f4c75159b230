//! Chooses the step kernels by a short timing at the first start on an adapter, and caches what it found.

mod cache;
#[cfg(test)]
mod tests;
mod timing;

use clap::ValueEnum;

use self::cache::{Cache, Findings, Outcome};
use self::timing::{Course, WORKLOADS, Workload};
use super::Kernels;
use super::check::check_kernel;
use crate::base::error::{Error, ErrorKind, Result};
use crate::gpu::Gpu;
use crate::gpu::tuning::{StepKernel, Tuning, Tunings, adapter_key};
use crate::platform::storage::{DiskStorage, MemoryStorage, Storage, files};

/// Names a kernel to use in place of the timing's choice.
const OVERRIDE_VARIABLE: &str = "SAND_BINGO_KERNEL";
/// A named kernel is checked on a row that fits any subgroup, and on one that fits none.
const OVERRIDE_CHECK_WIDTHS: [u32; 2] = [250, 2100];
/// How often a candidate may fail to finish while no other works. The user may only have stopped the program.
const MAX_ATTEMPTS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Fastest {
    tunings: Tunings,
    faster_than_cpu: bool,
}

/// Makes the best kernels for `gpu` the ones that its new engines use. Each has given the right sand there.
pub(crate) fn tune(gpu: &Gpu) -> Result<()> {
    // Whoever edits the kernels wants to see them run, right or wrong, and must not spoil the cache.
    let is_edited = gpu.sources().is_edited();
    if let Some(name) = std::env::var(OVERRIDE_VARIABLE).ok().filter(|name| !name.trim().is_empty()) {
        let tuning = named_tuning(&gpu.device, &name)?;
        if !is_edited {
            let kernels = Kernels::new(gpu.with_tuning(tuning));
            let checked =
                OVERRIDE_CHECK_WIDTHS.into_iter().try_for_each(|width| check_kernel(&kernels, width));
            gpu.check().and(checked)?;
        }
        gpu.set_tuning(tuning, None);
        return Ok(());
    }
    if is_edited {
        return Ok(());
    }
    let storage: Box<dyn Storage> = match files::cache_folder() {
        Some(folder) => Box::new(DiskStorage::open(&folder)),
        None => Box::new(MemoryStorage::default()),
    };
    // A software adapter emulates barriers, so only the serial kernel has a chance there.
    let mut candidates = exact_tunings(&gpu.device);
    candidates.retain(|tuning| (tuning.kernel == StepKernel::Serial) == gpu.is_software());
    let mut workloads = WORKLOADS.to_vec();
    workloads.retain(|workload| !(workload.is_for_hardware && gpu.is_software()));

    let fastest = cached_or_timed(gpu, &*storage, &candidates, &workloads)?;
    log::info!("the sand runs as {fastest:?} on {}", adapter_key(&gpu.device.adapter_info()));
    gpu.set_tuning(fastest.tunings, Some(fastest.faster_than_cpu));
    Ok(())
}

fn exact_tunings(device: &wgpu::Device) -> Vec<Tuning> {
    let mut tunings = Tuning::all_that_work_on(device);
    tunings.retain(|tuning| tuning.kernel.is_exact());
    tunings
}

fn named_tuning(device: &wgpu::Device, name: &str) -> Result<Tuning> {
    let storage = Tuning::guess(device).storage;
    let usable = exact_tunings(device).into_iter().filter(|tuning| tuning.storage == storage);
    let named: Vec<_> =
        usable.filter_map(|tuning| Some((tuning.kernel.to_possible_value()?, tuning))).collect();
    let found = named.iter().find(|(value, _)| value.matches(name.trim(), true));
    found.map(|&(_, tuning)| tuning).ok_or_else(|| {
        let names: Vec<_> = named.iter().map(|(value, _)| value.get_name()).collect();
        let message =
            format!("{OVERRIDE_VARIABLE} is '{name}'; this adapter's kernels are {}", names.join(", "));
        Error::of_kind(ErrorKind::InvalidInput, message)
    })
}

fn cached_or_timed(
    gpu: &Gpu,
    storage: &dyn Storage,
    candidates: &[Tuning],
    workloads: &[Workload],
) -> Result<Fastest> {
    let key = adapter_key(&gpu.device.adapter_info());
    let known = Cache::read(storage).findings(&key);
    let has_finished = |&tuning: &Tuning| known.outcome(tuning).is_some_and(Outcome::is_finished);
    if let Some(fastest) = known.fastest(candidates).filter(|_| candidates.iter().all(has_finished)) {
        return Ok(fastest);
    }

    // Without it, a candidate that another copy is timing would look like one that crashed.
    let _lock = Cache::lock(storage);
    let mut cache = Cache::read(storage);
    let mut findings = cache.findings(&key);
    let (untried, tried): (Vec<Tuning>, _) =
        candidates.iter().partition(|&&tuning| findings.outcome(tuning).is_none());
    let mut course = None;
    for tuning in untried.into_iter().chain(tried) {
        let nothing_works = findings.fastest(candidates).is_none();
        let attempts = match findings.outcome(tuning) {
            None => 0,
            Some(Outcome::Refused) if nothing_works => 0,
            Some(Outcome::Unfinished { attempts }) if nothing_works && attempts < MAX_ATTEMPTS => attempts,
            Some(Outcome::Unfinished { .. }) => {
                log::warn!("{tuning:?} is not used: its timing never finished");
                continue;
            }
            Some(_) => continue,
        };
        let course = match &mut course {
            Some(course) => course,
            None => course.insert(Course::run_on_cpu(workloads)?),
        };
        // If the device is lost or its driver crashes, this note is all that is left.
        findings.record(tuning, Outcome::Unfinished { attempts: attempts + 1 });
        cache.store(storage, &key, &findings);
        findings.record(tuning, course.try_out(gpu, tuning)?);
        findings.faster_than_cpu = beats_the_cpu(&findings, candidates, course);
        cache.store(storage, &key, &findings);
    }
    findings.fastest(candidates).ok_or_else(|| {
        let (name, file) = (gpu.name(), storage.describe(cache::NAME));
        let is_unfinished =
            |&tuning: &Tuning| matches!(findings.outcome(tuning), Some(Outcome::Unfinished { .. }));
        let message = if candidates.iter().any(is_unfinished) {
            format!("the sand kernels crashed or were stopped on {name}. To try them again, delete {file}.")
        } else {
            format!("no sand kernel gives the right result on {name}. `sand-bingo doctor` tells more.")
        };
        Error::of_kind(ErrorKind::Device, message)
    })
}

/// In the long batch, with the kernel that would run it.
fn beats_the_cpu(findings: &Findings, candidates: &[Tuning], course: &Course) -> bool {
    let (height, cpu_seconds) = course.long_batch_on_cpu();
    let chosen = findings.fastest(candidates).map(|fastest| fastest.tunings.for_height(height));
    let outcome = chosen.and_then(|tuning| findings.outcome(tuning));
    matches!(outcome, Some(Outcome::Exact(times)) if times.long_batch < cpu_seconds)
}
