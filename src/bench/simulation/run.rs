//! One timed run of a task.

use super::kernel::Kernel;
use super::{Counters, State, Task};
use crate::base::error::Result;
use crate::bench::control::Control;
use crate::gpu::readback;
use crate::platform::clock::Stopwatch;

pub(in crate::bench) struct Run {
    pub seconds: f64,
    /// The part of `seconds` in which the CPU was not waiting for the GPU.
    pub cpu_seconds: f64,
    /// Awake tiles, summed over the steps.
    pub tiles_run: u64,
    pub counters: Counters,
    pub state: State,
    /// The control's workgroups, and the mean of its times before and after the run.
    pub control: Option<(u32, f64)>,
}

impl Run {
    pub fn of(kernel: &Kernel, task: &Task, batch: u32) -> Result<Self> {
        Self::with_control(kernel, task, batch, None)
    }

    pub fn with_control(kernel: &Kernel, task: &Task, batch: u32, control: Option<&Control>) -> Result<Self> {
        let mut simulation = kernel.load(task)?;
        let workgroups = Control::workgroups_like(simulation.batch_cost(batch));
        let time_control = || control.map(|control| control.seconds(workgroups)).transpose();
        let before = time_control()?;
        let (mut counters, mut tiles_run, began) = (simulation.counters(), 0, Stopwatch::start());
        let (outcome, waits) = readback::record_waits(|| {
            task.batches(batch).try_for_each(|steps| {
                simulation.run_batch(task, steps)?;
                let before = std::mem::replace(&mut counters, simulation.counters());
                tiles_run += u64::from(counters.usage.tiles_run.wrapping_sub(before.usage.tiles_run));
                Ok(())
            })
        });
        // A clock may be too coarse to see a tiny scene at all.
        let seconds = began.elapsed().as_secs_f64().max(1e-9);
        let control = before.zip(time_control()?).map(|(before, after)| (workgroups, before.midpoint(after)));
        let waited: f64 = waits.iter().map(|wait| (wait.end - wait.start).as_secs_f64()).sum();
        let state = kernel.checked(outcome.and_then(|()| simulation.read(task)))?;
        counters.busy_steps = counters.busy_steps.saturating_sub(task.lead_in);
        Ok(Self { seconds, cpu_seconds: seconds - waited, tiles_run, counters, state, control })
    }
}
