//! The same checks in a web page, which has one adapter and no other processes.

use super::checks::Checker;
use super::{Diagnosis, worker};
use crate::base::error::Result;
use crate::bench::simulation::Kernel;
use crate::gpu::{Gpu, adapter};
use crate::sand::instruction_sets;

/// `system` names the browser. `progress` is told what is about to be done.
pub(crate) fn examine(system: String, progress: &dyn Fn(String)) -> Result<Diagnosis> {
    let found = adapter::ranked(&wgpu::Instance::default()).pop().ok_or_else(adapter::none_found)?;
    let mut adapter = worker::unchecked(&found);
    progress("the scalar rule".to_owned());
    let mut checker = Checker::new(!adapter.software, None)?;
    if let Some(caveat) = adapter.caveat.as_mut().filter(|_| adapter.software) {
        checker.shorten();
        caveat.push_str(" The largest field of materials was left out, since it would take minutes.");
    }
    adapter.driver = "the browser does not tell".to_owned();
    progress("the CPU engine".to_owned());
    let on_cpu = |name| checker.check(&Kernel::Cpu { threads: 1, instruction_set: Some(name) });
    let cpu: Vec<_> = instruction_sets().into_iter().map(on_cpu).collect();
    if adapter.usable {
        for kernel in worker::kernels_of(&Gpu::open(found.clone())?) {
            progress(kernel.settings().to_string());
            // A device keeps its first error, which must not count against the next kernel.
            let gpu = Gpu::open(found.clone())?;
            adapter.kernels.extend(kernel.rebuilt_on(&gpu).map(|kernel| checker.check(&kernel)));
            gpu.device.destroy();
        }
        adapter.exact = adapter.kernels.iter().all(|check| check.exact);
    }
    Ok(Diagnosis {
        exact: adapter.exact && cpu.iter().all(|check| check.exact),
        program_version: env!("CARGO_PKG_VERSION"),
        optimised: !crate::gpu::is_debug_build(),
        system,
        cpu_threads: 1,
        edited_shaders: Vec::new(),
        cpu,
        problem: (!adapter.usable).then(|| "the browser's adapter is not usable.".to_owned()),
        adapters: vec![adapter],
    })
}
