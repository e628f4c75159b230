//! The process that checks one adapter. `WGPU_BACKEND` limits it to one backend.

use std::path::PathBuf;

use super::checks::Checker;
use super::{AdapterCheck, Message};
use crate::base::console;
use crate::base::error::Result;
use crate::bench::simulation::Kernel;
use crate::gpu::{Gpu, GpuOptions, adapter};
use crate::sand::Tuning;

/// Checks the backend's adapter number `index`, and prints its findings for the supervisor.
pub(crate) fn run(options: &GpuOptions, index: usize, picture: Option<PathBuf>) -> Result<()> {
    let Some(found) = adapter::ranked(&options.instance(None)).into_iter().nth(index) else {
        return send(Message::NoSuchAdapter);
    };
    let (info, problem) = (found.get_info(), adapter::shortcoming(&found));
    if !adapter::is_named(&adapter::describe(&info), &options.wanted_name().unwrap_or_default()) {
        return send(Message::NotWanted);
    }
    let usable = problem.is_none();
    send(Message::Found(AdapterCheck {
        backend: info.backend.to_string(),
        driver: adapter::driver(&info),
        software: info.device_type == wgpu::DeviceType::Cpu,
        name: info.name,
        usable,
        problem,
        ..Default::default()
    }))?;
    match usable.then(|| check_kernels(found, picture)) {
        Some(Err(error)) => send(Message::Failed(error.to_string())),
        _ => send(Message::Done),
    }
}

fn check_kernels(adapter: wgpu::Adapter, picture: Option<PathBuf>) -> Result<()> {
    let mut gpu = Gpu::open(adapter.clone())?;
    let mut checker = Checker::new(!gpu.is_software(), picture)?;
    let tunings = Tuning::all_that_work_on(&gpu.device);
    let mut kernels: Vec<Kernel> = tunings.iter().map(|&tuning| Kernel::on_gpu(&gpu, tuning)).collect();
    kernels.extend(Kernel::for_materials(&gpu, &tunings));
    for kernel in kernels {
        // A device keeps its first error, which must not count against the next kernel.
        if gpu.check().is_err() {
            gpu = Gpu::open(adapter.clone())?;
        }
        let kernel = kernel.rebuilt_on(&gpu).unwrap_or(kernel);
        send(Message::Checking(kernel.settings()))?;
        send(Message::Checked(checker.check(&kernel)))?;
    }
    Ok(())
}

fn send(message: Message) -> Result<()> {
    console::result(serde_json::json!(message))
}
