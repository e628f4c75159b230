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
    let wanted = options.wanted_name().unwrap_or_default().trim().to_lowercase();
    if !adapter::describe(&info).to_lowercase().contains(&wanted) {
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
    for tuning in Tuning::all_that_work_on(&gpu.device) {
        // A device keeps its first error, which must not count against the next kernel.
        if gpu.check().is_err() {
            gpu = Gpu::open(adapter.clone())?;
        }
        let kernel = Kernel::on_gpu(&gpu, tuning);
        send(Message::Checking(kernel.settings()))?;
        send(Message::Checked(checker.check(&kernel)))?;
    }
    Ok(())
}

fn send(message: Message) -> Result<()> {
    console::result(serde_json::json!(message))
}
