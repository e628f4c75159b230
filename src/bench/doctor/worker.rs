//! The process that checks one adapter. `WGPU_BACKEND` limits it to one backend.

use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::ScopedJoinHandle;

use super::checks::Checker;
use super::{AdapterCheck, Message};
use crate::base::console;
use crate::base::error::Result;
use crate::bench::measure::cpu_threads;
use crate::bench::simulation::Kernel;
use crate::gpu::tuning::Tuning;
use crate::gpu::{Gpu, GpuOptions, adapter};

const MAX_THREADS: usize = 4;
const SOFTWARE_CAVEAT: &str = "A software adapter checks the arithmetic and the schedule. It runs few invocations at \
    once and its memory is always coherent, so it cannot show a missing barrier, a stale read or most data races. \
    Its rates say nothing of a GPU's.";

/// Checks the `wanted` kernels, or all, on the backend's adapter number `index`, and prints the
/// findings for the supervisor.
pub(crate) fn run(
    options: &GpuOptions,
    index: usize,
    wanted: &[String],
    picture: Option<PathBuf>,
) -> Result<()> {
    let Some(found) = adapter::ranked(&options.instance(None)).into_iter().nth(index) else {
        return send(Message::NoSuchAdapter);
    };
    if !adapter::is_named(&adapter::describe(&found.get_info()), &options.wanted_name().unwrap_or_default()) {
        return send(Message::NotWanted);
    }
    let check = unchecked(&found);
    let usable = check.usable;
    send(Message::Found(check))?;
    match usable.then(|| check_kernels(options, &found, wanted, picture)) {
        Some(Err(error)) => send(Message::Failed(error.to_string())),
        _ => send(Message::Done),
    }
}

/// What is known of an adapter before any kernel has run.
pub(super) fn unchecked(found: &wgpu::Adapter) -> AdapterCheck {
    let (info, problem) = (found.get_info(), adapter::unusable_reason(found));
    let usable = problem.is_none();
    let software = info.device_type == wgpu::DeviceType::Cpu;
    AdapterCheck {
        name: adapter::name(&info),
        backend: info.backend.to_string(),
        driver: adapter::driver(&info),
        software,
        caveat: (software && usable).then(|| SOFTWARE_CAVEAT.to_owned()),
        usable,
        problem,
        ..Default::default()
    }
}

/// Every kernel that `gpu` can run.
pub(super) fn kernels_of(gpu: &Gpu) -> Vec<Kernel> {
    let of_sand = Tuning::all_that_work_on(&gpu.device).into_iter().map(|tuning| Kernel::on_gpu(gpu, tuning));
    of_sand.chain([Kernel::for_materials(gpu)]).collect()
}

fn check_kernels(
    options: &GpuOptions,
    adapter: &wgpu::Adapter,
    wanted: &[String],
    picture: Option<PathBuf>,
) -> Result<()> {
    let open = || Gpu::open(adapter.clone()).map(|gpu| gpu.with_sources(options.shaders.clone()));
    let gpu = open()?;
    let checker = Checker::new(!gpu.is_software(), picture)?;
    let mut kernels = kernels_of(&gpu);
    kernels.retain(|kernel| wanted.is_empty() || wanted.contains(&kernel.settings().kernel));

    let next = AtomicUsize::new(0);
    let work = |mut gpu: Gpu| -> Result<()> {
        while let Some(kernel) = kernels.get(next.fetch_add(1, Ordering::Relaxed)) {
            // A device keeps its first error, which must not count against the next kernel.
            if gpu.check().is_err() {
                gpu = open()?;
            }
            send(Message::Checking(kernel.settings()))?;
            send(Message::Checked(checker.check(kernel.rebuilt_on(&gpu).as_ref().unwrap_or(kernel))))?;
        }
        Ok(())
    };
    // lavapipe spends most of the time compiling, on one thread for each device.
    let is_lavapipe = gpu.is_software() && adapter.get_info().backend == wgpu::Backend::Vulkan;
    let threads = if is_lavapipe { cpu_threads().min(MAX_THREADS) } else { 1 };
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(|| work(open()?))).collect();
        let own = work(gpu);
        let join = |other: ScopedJoinHandle<'_, _>| other.join().unwrap_or_else(|panic| resume_unwind(panic));
        others.into_iter().try_for_each(join).and(own)
    })
}

fn send(message: Message) -> Result<()> {
    console::result(serde_json::json!(message))
}
