//! A run that is not among the timed ones, and shows where a measurement's time goes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use super::report::PassCost;
use super::simulation::{Kernel, Task};
use crate::base::error::Result;
use crate::gpu::readback;
use crate::gpu::timers::trace::{CpuSpan, Trace};
use crate::gpu::timers::{self, PassTime, TimeSource, Work, laps};
use crate::platform::clock;

/// One run with the pass timers on.
pub(super) struct Profile {
    pub clock: TimeSource,
    pub dispatches_per_batch: u64,
    pub sequential_rows_per_batch: Option<u64>,
    /// The most that ran rows together, if the kernel counts them.
    pub counted_workgroups: Option<u64>,
    passes: Vec<PassTime>,
    spans: Vec<CpuSpan>,
}

const WHOLE_BATCH: &str = "whole batch";

impl Profile {
    pub fn of(kernel: &Kernel, task: &Task, batch: u32, wanted_clock: TimeSource) -> Result<Self> {
        let mut simulation = kernel.load(task)?;
        let mut profile = Self {
            clock: TimeSource::Cpu,
            dispatches_per_batch: 0,
            sequential_rows_per_batch: simulation.batch_cost(batch).map(|cost| cost.sequential_rows.into()),
            counted_workgroups: None,
            passes: Vec::new(),
            spans: Vec::new(),
        };
        match kernel.gpu() {
            Some(gpu) => gpu.timers.start(&gpu.device, wanted_clock),
            None => laps::set_wanted(true),
        }
        let mut most_rows = 0;
        let outcome = task.batches(batch).try_for_each(|steps| {
            let before = simulation.counters().counted;
            let began = clock::now();
            let (outcome, waits) = readback::record_waits(|| simulation.run_batch(task, steps));
            let whole = began..clock::now();
            profile.spans.push((WHOLE_BATCH, whole.clone()));
            if let Some((before, after)) = before.zip(simulation.counters().counted) {
                most_rows = most_rows.max(after.sequential_rows.wrapping_sub(before.sequential_rows));
                profile.sequential_rows_per_batch = Some(most_rows.into());
                profile.counted_workgroups = Some(after.workgroups_at_once.into());
            }
            let Some(gpu) = kernel.gpu() else {
                profile.passes.extend(laps::take());
                return outcome;
            };
            profile.spans.extend(work_and_waits(whole, waits));
            gpu.timers.end_frame(&gpu.device, &gpu.queue);
            readback::poll(&gpu.device, wgpu::PollType::wait_indefinitely())?;
            let passes = gpu.timers.finished_frame(&gpu.queue).unwrap_or_default();
            profile.dispatches_per_batch =
                profile.dispatches_per_batch.max(of_steps(&passes).map(|pass| pass.work.dispatches).sum());
            profile.passes.extend(passes);
            profile.clock = gpu.timers.source();
            outcome
        });
        match kernel.gpu() {
            Some(gpu) => gpu.timers.stop(),
            None => laps::set_wanted(false),
        }
        kernel.checked(outcome.map(|()| profile))
    }

    /// The work of each pass that steps the field on the GPU.
    pub fn step_work(&self) -> impl Iterator<Item = Work> {
        of_steps(&self.passes).map(|pass| pass.work)
    }

    /// The share of the steps' time, or without timestamps of their dispatches, that goes to passes with fewer
    /// than `enough` workgroups at once.
    pub fn narrow_share(&self, enough: u64) -> f64 {
        let weight = |pass: &PassTime| match self.clock {
            TimeSource::Gpu => pass.seconds,
            TimeSource::Cpu => pass.work.dispatches as f64,
        };
        let narrow = of_steps(&self.passes).filter(|pass| pass.work.at_once < enough);
        narrow.map(weight).sum::<f64>() / of_steps(&self.passes).map(weight).sum::<f64>().max(1e-12)
    }

    /// Without timestamps the CPU cannot see between the passes, but it can time whole batches.
    pub fn pass_seconds(&self) -> BTreeMap<String, f64> {
        if self.clock == TimeSource::Gpu || self.passes.iter().any(|pass| pass.ran_on_cpu) {
            return timers::totals(&self.passes).into_iter().map(|pass| (pass.label, pass.seconds)).collect();
        }
        let batches = self.spans.iter().filter(|(label, _)| *label == WHOLE_BATCH);
        [(WHOLE_BATCH.to_owned(), batches.map(|(_, span)| (span.end - span.start).as_secs_f64()).sum())]
            .into()
    }

    pub fn pass_costs(&self) -> Vec<PassCost> {
        pass_costs(&self.passes, self.clock)
    }

    pub fn add_to(&self, trace: &mut Trace, name: &str) {
        trace.add_run(name, &self.spans, &self.passes, self.clock);
    }
}

fn of_steps(passes: &[PassTime]) -> impl Iterator<Item = &PassTime> {
    passes.iter().filter(|pass| pass.label.contains(" step"))
}

pub(super) fn pass_costs(passes: &[PassTime], clock: TimeSource) -> Vec<PassCost> {
    let cost = |PassTime { label, seconds, work, ran_on_cpu, .. }| PassCost {
        name: label,
        seconds: (ran_on_cpu || clock == TimeSource::Gpu).then_some(seconds),
        dispatches: work.dispatches,
        workgroups: work.workgroups,
        fewest_workgroups: Some(work.fewest),
        workgroups_at_once: Some(work.at_once),
        invocations: work.invocations,
    };
    timers::totals(passes).into_iter().map(cost).collect()
}

/// Splits `whole` into the CPU's waits for the GPU, and its work between them.
pub(super) fn work_and_waits(whole: Range<Duration>, waits: Vec<Range<Duration>>) -> Vec<CpuSpan> {
    let (mut spans, mut start) = (Vec::new(), whole.start);
    for wait in waits {
        spans.push(("record and submit", std::mem::replace(&mut start, wait.end)..wait.start));
        spans.push(("wait for the GPU", wait));
    }
    spans.push(("record and submit", start..whole.end));
    spans
}
