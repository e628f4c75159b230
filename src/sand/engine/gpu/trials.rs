//! Short runs that hold a device's kernels to the CPU's result, and that nothing waits for.

use std::sync::Arc;

use super::{GpuEngine, GpuRule};
use crate::base::error::{Error, ErrorKind, Result};
use crate::gpu::{Ticket, adapter};
use crate::sand::engine::Engine;

const STEPS: u32 = 6;

#[derive(Default)]
pub(crate) struct Trials {
    /// Each gives what was wrong, if anything was.
    pending: Vec<Ticket<Option<String>>>,
    fault: Option<String>,
}

impl Trials {
    /// Those of the kernels that would step a field of `size`.
    pub fn start<R: GpuRule>(kernels: &Arc<R::Kernels>, size: [u32; 2]) -> Result<Self>
    where
        R::Field: 'static,
    {
        let mut trials = Self::default();
        for mut on_cpu in R::trial_runs(size)? {
            let mut on_gpu = GpuEngine::<R>::resume(kernels, &on_cpu.snapshot())?;
            on_gpu.step(STEPS);
            on_cpu.step(STEPS);
            let adapter = adapter::describe(&on_gpu.context().device.adapter_info());
            let fault = format!("the {} kernel gives wrong results on {adapter}", on_gpu.kernel_name());
            let right = on_cpu.read_field()?;
            trials.pending.push(on_gpu.request_field().map(move |field| (field != right).then_some(fault)));
        }
        Ok(trials)
    }

    /// Whether all have passed. Once one has failed, so does every call.
    pub fn have_passed(&mut self, waits: bool) -> Result<bool> {
        while let Some(ticket) = self.pending.pop_if(|ticket| waits || ticket.is_ready()) {
            self.fault = self.fault.take().or(ticket.wait().unwrap_or_else(|cause| Some(cause.to_string())));
        }
        match &self.fault {
            Some(fault) => Err(Error::of_kind(ErrorKind::Device, fault.clone())),
            None => Ok(self.pending.is_empty()),
        }
    }
}
