use super::cache::{MAX_ADAPTERS, MAX_FILE_BYTES, NAME, Times};
use super::timing::Purpose;
use super::*;
use crate::gpu::{self, tuning};
use crate::sand::{Engine, Field, GpuSand};

const SAMPLES: [&str; 2] = [
    include_str!("../../../tests/cases/formats/tuning-v1.json"),
    include_str!("../../../tests/cases/formats/tuning-v2.json"),
];
const QUICK: [Workload; 2] = [
    Workload { scene: "churn:100x200", purpose: Purpose::Frames(1), is_for_hardware: false },
    Workload { scene: "rain:40x40", purpose: Purpose::LongBatch, is_for_hardware: false },
];
const SERIAL: Tuning = in_buffer(StepKernel::Serial);
const WIDE: Tuning = in_buffer(StepKernel::Wide);
const FUSED: Tuning = in_buffer(StepKernel::Fused);
/// It is not the rule, so it stands for a kernel that a driver gets wrong.
const WRONG: Tuning = in_buffer(StepKernel::Tiles);

const fn in_buffer(kernel: StepKernel) -> Tuning {
    Tuning { kernel, storage: tuning::Storage::Buffer }
}

fn exact(frame: [f64; 3]) -> Outcome {
    Outcome::Exact(Times { frame, long_batch: 1.0 })
}

fn key(gpu: &Gpu) -> String {
    adapter_key(&gpu.device.adapter_info())
}

fn stored(gpu: &Gpu, storage: &MemoryStorage, tuning: Tuning) -> Option<Outcome> {
    Cache::read(storage).findings(&key(gpu)).outcome(tuning)
}

fn storage_with(gpu: &Gpu, outcomes: &[(Tuning, Outcome)]) -> MemoryStorage {
    let (storage, mut findings) = (MemoryStorage::default(), Findings::default());
    for &(tuning, outcome) in outcomes {
        findings.record(tuning, outcome);
    }
    Cache::read(&storage).store(&storage, &key(gpu), &findings);
    storage
}

#[test]
fn the_first_start_times_and_later_ones_read_the_cache_unless_it_is_damaged_or_of_version_1() {
    let (gpu, storage) = (gpu::for_tests(), MemoryStorage::default());
    let start = || cached_or_timed(&gpu, &storage, &[SERIAL], &QUICK).unwrap();
    let (first, contents) = (start(), storage.contents());
    assert_eq!(first.tunings, SERIAL.into());
    assert_eq!((start(), storage.contents()), (first, contents));

    let mut old: serde_json::Value = serde_json::from_str(SAMPLES[0]).unwrap();
    old["program_version"] = env!("CARGO_PKG_VERSION").into();
    old["adapters"][key(&gpu)] =
        serde_json::json!({"kernel": "fused", "storage": "buffer", "faster_than_cpu": true});
    for bytes in [old.to_string().into_bytes(), b"{".to_vec(), vec![b' '; MAX_FILE_BYTES as usize + 1]] {
        storage.write(NAME, &bytes).unwrap();
        assert_eq!(start().tunings, SERIAL.into());
        assert!(matches!(stored(&gpu, &storage, SERIAL), Some(Outcome::Exact(_))));
        assert!(String::from_utf8_lossy(&storage.contents()[NAME]).contains("\"version\": 2"));
    }
    storage.remove(NAME).unwrap();
    storage.refuse_writes(Some("the disk is full"));
    assert_eq!(start().tunings, SERIAL.into());
}

#[test]
fn each_height_gets_the_kernel_with_its_quickest_frame() {
    let gpu = gpu::for_tests();
    let storage = storage_with(
        &gpu,
        &[(WIDE, exact([3.0, 3.0, 3.0])), (FUSED, exact([1.0, 2.0, 9.0])), (WRONG, exact([0.1; 3]))],
    );
    let tunings = cached_or_timed(&gpu, &storage, &[WIDE, FUSED], &QUICK).unwrap().tunings;
    let mut sand =
        GpuSand::start(&Kernels::new(gpu.with_tuning(tunings)), &Field::new(1, 1).unwrap(), 1).unwrap();
    for (height, kernel) in [(300, "fused"), (1537, "wide"), (1536, "fused")] {
        let mut field = format!("churn:9x{height}").parse::<crate::sand::Scene>().unwrap().build(1).unwrap();
        sand.load(&field, &[], 1).unwrap();
        sand.step(1);
        field.step(1, 0);
        assert_eq!((sand.kernel_name(), sand.read_field().unwrap()), (kernel, field));
    }
}

#[test]
fn every_class_of_heights_is_timed_on_hardware() {
    let height = |workload: &Workload| workload.scene.rsplit('x').next().unwrap().parse().unwrap();
    let frames = WORKLOADS.iter().filter(|workload| matches!(workload.purpose, Purpose::Frames(_)));
    let classes: Vec<_> = frames.map(height).map(Tunings::class_of).collect();
    assert_eq!(classes, [0, 0, 1, 1, 2, 2]);
}

#[test]
fn a_kernel_with_a_wrong_result_is_never_chosen() {
    let gpu = gpu::for_tests();
    let choose = |candidates| cached_or_timed(&gpu, &MemoryStorage::default(), candidates, &QUICK);
    assert_eq!(choose(&[WRONG, SERIAL]).unwrap().tunings, SERIAL.into());
    assert!(choose(&[WRONG]).unwrap_err().to_string().contains("no sand kernel gives the right result"));
}

#[test]
fn a_candidate_that_loses_the_device_is_skipped_from_then_on_and_the_others_are_kept() {
    let gpu = gpu::for_tests();
    let storage = storage_with(&gpu, &[(SERIAL, exact([1e3; 3]))]);
    let lost = gpu.open_another().unwrap();
    lost.device.destroy();
    assert!(cached_or_timed(&lost, &storage, &[SERIAL, WIDE, FUSED], &QUICK).is_err());
    assert_eq!(stored(&gpu, &storage, FUSED), None);

    let next = cached_or_timed(&gpu, &storage, &[SERIAL, WIDE, FUSED], &QUICK).unwrap();
    assert_eq!(next.tunings, FUSED.into());
    assert_eq!(stored(&gpu, &storage, WIDE), Some(Outcome::Unfinished { attempts: 1 }));
    assert_eq!(stored(&gpu, &storage, SERIAL), Some(exact([1e3; 3])));
}

#[test]
fn the_only_candidate_gets_three_attempts() {
    let gpu = gpu::for_tests();
    let after = |attempts| {
        let storage = storage_with(&gpu, &[(SERIAL, Outcome::Unfinished { attempts })]);
        cached_or_timed(&gpu, &storage, &[SERIAL], &QUICK)
    };
    assert_eq!(after(2).unwrap().tunings, SERIAL.into());
    assert!(after(3).unwrap_err().to_string().contains("delete tuning.json"));
}

#[test]
fn a_candidate_that_another_copy_is_timing_is_waited_for() {
    let gpu = gpu::for_tests();
    let storage =
        storage_with(&gpu, &[(SERIAL, exact([2.0; 3])), (WIDE, Outcome::Unfinished { attempts: 1 })]);
    let finished = storage_with(&gpu, &[(SERIAL, exact([2.0; 3])), (WIDE, exact([1.0; 3]))]).contents();
    let (lock, operations) = (Cache::lock(&storage), storage.operations());
    std::thread::scope(|scope| {
        scope.spawn(|| {
            // Until the other has read the cache and asked for the lock.
            while storage.operations() < operations + 2 {
                std::thread::yield_now();
            }
            storage.write(NAME, &finished[NAME]).unwrap();
            drop(lock);
        });
        assert_eq!(cached_or_timed(&gpu, &storage, &[SERIAL, WIDE], &QUICK).unwrap().tunings, WIDE.into());
    });
}

#[test]
fn a_full_cache_is_within_its_own_limit() {
    let (storage, mut findings) = (MemoryStorage::default(), Findings::default());
    for tuning in [WIDE, FUSED, in_buffer(StepKernel::Subgroup)] {
        findings.record(tuning, exact([1e-4 / 3.0; 3]));
    }
    for number in 0..MAX_ADAPTERS {
        Cache::read(&storage).store(&storage, &format!("{number:200}"), &findings);
    }
    assert_eq!(Cache::read(&storage).adapters.len(), MAX_ADAPTERS);
}

#[test]
fn an_override_names_an_exact_kernel_in_any_letter_case() {
    let gpu = gpu::for_tests();
    assert_eq!(named_tuning(&gpu.device, " Wide").unwrap().kernel, StepKernel::Wide);
    assert!(named_tuning(&gpu.device, "tiles").unwrap_err().to_string().contains("serial, wide, fused"));
}

#[test]
fn the_samples_read_however_they_were_saved_and_no_damage_causes_a_panic() {
    let subgroup = in_buffer(StepKernel::Subgroup);
    for (sample, chosen) in SAMPLES.into_iter().zip([None, Some(Tunings([FUSED, WIDE, WIDE]))]) {
        let cache = Cache::parse(sample.as_bytes()).unwrap();
        let fastest = cache.adapters.values().next().unwrap().fastest(&[WIDE, FUSED, subgroup]);
        assert_eq!(fastest.map(|fastest| fastest.tunings), chosen);
        let windows = format!("\u{feff}{}\r\n", sample.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(Cache::parse(windows.as_bytes()).unwrap(), cache);
        assert_eq!(Cache::parse(&utf16).unwrap(), cache);
        let refused = crate::base::store::mutation::mutants(sample.as_bytes(), 500)
            .filter(|bytes| Cache::parse(bytes).is_err());
        assert!(refused.count() > 100);
    }
}
