//! Chooses the step kernel by a short timing at the first start on an adapter, and caches the choice.

use std::collections::BTreeMap;
use std::path::Path;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::{CpuSand, Engine, Field, GpuSand, Kernels, Scene};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::store::text;
use crate::gpu::Gpu;
use crate::gpu::tuning::{StepKernel, Storage, Tuning, adapter_key};
use crate::platform::clock::Stopwatch;
use crate::platform::storage::files;

/// Names a kernel to use in place of the timing's choice.
const OVERRIDE_VARIABLE: &str = "SAND_BINGO_KERNEL";
const FORMAT: (&str, u32) = ("sand-bingo-tuning", 1);
const MAX_FILE_BYTES: u64 = 64 << 10;
const MAX_CACHED_ADAPTERS: usize = 32;
const SEED: u32 = 1;
/// Each workload is timed this often, and its quickest run counts. The first run also warms it up.
const RUNS: usize = 3;

/// A scene, its batches and the steps in each.
type Workload = (&'static str, u32, u32);
/// Frames of six steps, from a row that fits any subgroup to one that needs the largest workgroup. The
/// last is the long batch of a look-ahead.
const WORKLOADS: [Workload; 5] = [
    ("churn:250x100", 2, 6),
    ("churn:300x300", 4, 6),
    ("funnels:1100x700", 2, 6),
    ("churn:8192x192", 1, 6),
    ("rain:1280x640", 1, 40),
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Fastest {
    kernel: StepKernel,
    storage: Storage,
    faster_than_cpu: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Cache {
    format: String,
    version: u32,
    /// Another version has other kernels, so it times them again.
    program_version: String,
    adapters: BTreeMap<String, Fastest>,
}

/// Makes the best kernel for `gpu` the one that its new engines use.
pub(crate) fn tune(gpu: &Gpu) -> Result<()> {
    let info = gpu.device.adapter_info();
    let wanted = std::env::var(OVERRIDE_VARIABLE).ok().filter(|name| !name.trim().is_empty());
    if let Some(name) = wanted {
        gpu.set_tuning(named_tuning(&gpu.device, &name)?, None);
        return Ok(());
    }
    // Whoever edits the kernels wants to see them run, right or wrong, and must not spoil the cache.
    if gpu.sources().is_edited() {
        return Ok(());
    }
    let fastest =
        cached_or_timed(gpu, files::cache_folder().map(|folder| folder.join("tuning.json")).as_deref())?;
    log::info!("the sand runs as {fastest:?} on {}", adapter_key(&info));
    gpu.set_tuning(fastest.tuning(), Some(fastest.faster_than_cpu));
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

/// The cache can always be made again, so trouble with its file is only logged.
fn cached_or_timed(gpu: &Gpu, path: Option<&Path>) -> Result<Fastest> {
    let key = adapter_key(&gpu.device.adapter_info());
    let cache = path.filter(|path| files::exists(path)).map(Cache::read);
    let mut cache =
        cache.and_then(|read| read.inspect_err(|cause| log::warn!("{cause}")).ok()).unwrap_or_default();
    let usable = exact_tunings(&gpu.device);
    if let Some(&fastest) = cache.adapters.get(&key).filter(|fastest| usable.contains(&fastest.tuning())) {
        return Ok(fastest);
    }
    // A software adapter emulates barriers, so only the serial kernel has a chance there.
    let has_a_chance = |tuning: &Tuning| (tuning.kernel == StepKernel::Serial) == gpu.is_software();
    let candidates = usable.into_iter().filter(has_a_chance);
    let fastest = time_candidates(gpu, candidates)?;
    if cache.adapters.len() >= MAX_CACHED_ADAPTERS {
        cache.adapters.clear();
    }
    cache.adapters.insert(key, fastest);
    if let Some(Err(cause)) = path.map(|path| cache.write(path)) {
        log::warn!("{cause}");
    }
    Ok(fastest)
}

/// The quickest of the candidates that give the right sand.
fn time_candidates(gpu: &Gpu, candidates: impl Iterator<Item = Tuning>) -> Result<Fastest> {
    let mut trials = Vec::new();
    let mut cpu_seconds = 0.0;
    for workload in WORKLOADS {
        let start = workload.0.parse::<Scene>()?.build(SEED)?;
        let mut cpu = CpuSand::new(&start, SEED);
        cpu_seconds = time_workload(&mut cpu, &start, workload)?;
        trials.push((workload, start, cpu.read_field()?));
    }
    let mut timed = Vec::new();
    for tuning in candidates {
        // A driver that rejects one kernel must not fail the device for the others.
        let scopes = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal]
            .map(|kind| gpu.device.push_error_scope(kind));
        let seconds = time_kernels(gpu, tuning, &trials);
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        gpu.check()?;
        match (seconds, errors.first()) {
            (Ok(seconds), None) => timed.push((tuning, seconds)),
            (_, Some(cause)) => log::warn!("{tuning:?} is not used: {cause}"),
            (Err(cause), _) => log::warn!("{tuning:?} is not used: {cause}"),
        }
    }
    log::info!("seconds for {WORKLOADS:?}: {timed:?}");
    // The product weighs each workload equally, however long it is.
    let score = |(_, seconds): &(Tuning, Vec<f64>)| seconds.iter().product::<f64>();
    let (Tuning { kernel, storage }, seconds) =
        timed.into_iter().min_by(|a, b| score(a).total_cmp(&score(b))).ok_or_else(|| {
            let name = gpu.name();
            let message =
                format!("no sand kernel gives the right result on {name}. `sand-bingo doctor` tells more.");
            Error::of_kind(ErrorKind::Device, message)
        })?;
    Ok(Fastest {
        kernel,
        storage,
        faster_than_cpu: seconds.last().is_some_and(|&long_batch| long_batch < cpu_seconds),
    })
}

/// The seconds for each trial, which is a workload, its first field and its right result.
fn time_kernels(gpu: &Gpu, tuning: Tuning, trials: &[(Workload, Field, Field)]) -> Result<Vec<f64>> {
    let mut sand = GpuSand::start(&Kernels::new(gpu.with_tuning(tuning)), &Field::new(1, 1)?, SEED)?;
    let time = |(workload, start, expected): &(Workload, Field, Field)| {
        let seconds = time_workload(&mut sand, start, *workload)?;
        let is_exact = sand.read_field()? == *expected;
        is_exact
            .then_some(seconds)
            .ok_or_else(|| Error::new(format!("its result on {} is wrong", workload.0)))
    };
    trials.iter().map(time).collect()
}

fn time_workload(sand: &mut dyn Engine, start: &Field, (_, batches, steps): Workload) -> Result<f64> {
    let mut quickest = f64::INFINITY;
    for _ in 0..RUNS {
        sand.load(start, &[], SEED)?;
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

impl Fastest {
    fn tuning(self) -> Tuning {
        Tuning { kernel: self.kernel, storage: self.storage }
    }
}

impl Default for Cache {
    fn default() -> Self {
        let program_version = env!("CARGO_PKG_VERSION").to_owned();
        Self { format: FORMAT.0.to_owned(), version: FORMAT.1, program_version, adapters: BTreeMap::new() }
    }
}

impl Cache {
    fn parse(bytes: &[u8]) -> std::result::Result<Self, String> {
        text::versioned_json(&text::decode(bytes), FORMAT, "it is not a tuning cache")
    }

    fn read(path: &Path) -> Result<Self> {
        let cache = Self::parse(&files::read(path, MAX_FILE_BYTES)?)
            .map_err(|cause| text::cannot_read(path, cause))?;
        Ok(if cache.program_version == env!("CARGO_PKG_VERSION") { cache } else { Self::default() })
    }

    fn write(&self, path: &Path) -> Result<()> {
        files::make_folder(files::folder_of(path))?;
        files::write_json(path, self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu;

    const SAMPLE: &str = include_str!("../../tests/cases/formats/tuning-v1.json");

    #[test]
    fn the_first_start_times_and_later_ones_read_the_cache_unless_it_is_damaged() {
        let (gpu, folder) = (gpu::for_tests(), tempfile::tempdir().unwrap());
        let (path, key) = (folder.path().join("new/tuning.json"), adapter_key(&gpu.device.adapter_info()));
        let timed = cached_or_timed(&gpu, Some(&path)).unwrap();
        let mut cache = Cache::read(&path).unwrap();
        assert_eq!(cache.adapters[&key], timed);

        let edited = Fastest { kernel: StepKernel::Wide, storage: Storage::Buffer, faster_than_cpu: true };
        cache.adapters.insert(key.clone(), edited);
        cache.write(&path).unwrap();
        assert_eq!(cached_or_timed(&gpu, Some(&path)).unwrap(), edited);

        // The tiles kernel is not the rule, so no cache may choose it.
        cache.adapters.insert(key.clone(), Fastest { kernel: StepKernel::Tiles, ..edited });
        for bytes in [serde_json::to_vec(&cache).unwrap(), vec![b' '; MAX_FILE_BYTES as usize + 1]] {
            std::fs::write(&path, bytes).unwrap();
            let again = cached_or_timed(&gpu, Some(&path)).unwrap();
            assert!(again.kernel.is_exact());
            assert_eq!(Cache::read(&path).unwrap().adapters[&key], again);
        }
    }

    #[test]
    fn a_kernel_with_a_wrong_result_is_never_chosen() {
        let gpu = gpu::for_tests();
        let (wrong, right) = (Tuning { kernel: StepKernel::Tiles, storage: Storage::Buffer }, gpu.tuning());
        assert_eq!(time_candidates(&gpu, [wrong, right].into_iter()).unwrap().tuning(), right);
        assert_eq!(time_candidates(&gpu, [wrong].into_iter()).unwrap_err().kind(), ErrorKind::Device);
    }

    #[test]
    fn an_override_names_an_exact_kernel_in_any_letter_case() {
        let gpu = gpu::for_tests();
        assert_eq!(named_tuning(&gpu.device, " Wide").unwrap().kernel, StepKernel::Wide);
        assert!(named_tuning(&gpu.device, "tiles").unwrap_err().to_string().contains("serial, wide, fused"));
    }

    #[test]
    fn the_sample_reads_however_it_was_saved_and_no_damage_causes_a_panic() {
        let cache = Cache::parse(SAMPLE.as_bytes()).unwrap();
        assert_eq!(cache.adapters.values().next().unwrap().kernel, StepKernel::Serial);
        let windows = format!("\u{feff}{}\r\n", SAMPLE.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(Cache::parse(windows.as_bytes()).unwrap(), cache);
        assert_eq!(Cache::parse(&utf16).unwrap(), cache);
        let refused = crate::base::store::mutation::mutants(SAMPLE.as_bytes(), 500)
            .filter(|bytes| Cache::parse(bytes).is_err());
        assert!(refused.count() > 100);
    }
}
