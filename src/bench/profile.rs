//! Runs that are not among the timed ones, and show where a measurement's time goes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use super::report::PassCost;
use super::simulation::{Kernel, Run, Task};
use super::statistics::percentile;
use super::table::percent;
use crate::base::error::Result;
use crate::gpu::readback;
use crate::gpu::timers::trace::{CpuSpan, Trace};
use crate::gpu::timers::{self, PassTime, TimeSource};
use crate::platform::clock;

/// One span of the bit planes: the narrowest field that still fills a lane.
const STRIP_WIDTH: u32 = 64;
/// The share of the time, or of the copy rate, from which latency or memory counts as the limit.
const DECISIVE_SHARE: f64 = 0.5;

/// One run with the pass timers on.
pub(super) struct Profile {
    pub clock: TimeSource,
    pub dispatches_per_batch: u64,
    pub sequential_rows_per_batch: Option<u64>,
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
            passes: Vec::new(),
            spans: Vec::new(),
        };
        if let Some(gpu) = kernel.gpu() {
            gpu.timers.start(&gpu.device, wanted_clock);
        }
        let outcome = task.batches(batch).try_for_each(|steps| {
            let began = clock::now();
            let (outcome, waits) = readback::record_waits(|| simulation.run_batch(task, steps));
            let whole = began..clock::now();
            profile.spans.push((WHOLE_BATCH, whole.clone()));
            let Some(gpu) = kernel.gpu() else { return outcome };
            profile.spans.extend(work_and_waits(whole, waits));
            gpu.timers.end_frame(&gpu.device, &gpu.queue);
            readback::poll(&gpu.device, wgpu::PollType::wait_indefinitely())?;
            let passes = gpu.timers.finished_frame(&gpu.queue).unwrap_or_default();
            let steps = passes.iter().filter(|pass| pass.label.contains(" step"));
            profile.dispatches_per_batch =
                profile.dispatches_per_batch.max(steps.map(|pass| pass.work.dispatches).sum());
            profile.passes.extend(passes);
            profile.clock = gpu.timers.source();
            outcome
        });
        if let Some(gpu) = kernel.gpu() {
            gpu.timers.stop();
        }
        kernel.checked(outcome.map(|()| profile))
    }

    /// Without timestamps the CPU cannot see between the passes, but it can time whole batches.
    pub fn pass_seconds(&self) -> BTreeMap<String, f64> {
        if self.clock == TimeSource::Gpu {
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

pub(super) fn pass_costs(passes: &[PassTime], clock: TimeSource) -> Vec<PassCost> {
    let cost = |PassTime { label, seconds, work, .. }| PassCost {
        name: label,
        seconds: (clock == TimeSource::Gpu).then_some(seconds),
        dispatches: work.dispatches,
        workgroups: work.workgroups,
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

/// The share of a run's time that does not depend on how much sand there is in a row.
///
/// A narrow strip of the scene has the same batches and the same rows one after another, but few of
/// the tiles. The two times give a line, and this is its value at no tiles.
pub(super) fn fixed_share(
    kernel: &Kernel,
    task: &Task,
    batch: u32,
    seconds: &[f64],
    tiles_run: u64,
) -> Result<f64> {
    let mut strip = task.middle_strip(STRIP_WIDTH)?;
    let mut runs = vec![Run::of(kernel, &strip, batch)?];
    // Sand can be held up by the strip's new walls, and a settled field dispatches nothing.
    if runs[0].counters.busy_steps < task.steps / 2 {
        strip = strip.busy_field()?;
        runs.clear();
    }
    while runs.len() < 5 {
        runs.push(Run::of(kernel, &strip, batch)?);
    }
    // The fastest runs are the least disturbed by other processes.
    let time = runs.iter().map(|run| run.seconds).fold(f64::MAX, f64::min) / percentile(seconds, 10);
    Ok(intercept(runs[0].tiles_run as f64 / tiles_run.max(1) as f64, time))
}

/// Where the line through (1, 1) and (`work`, `time`) meets no work. A field that is hardly more than
/// the strip has no work to spare, so all its time is fixed.
fn intercept(work: f64, time: f64) -> f64 {
    if work > 0.9 { 1.0 } else { ((time - work) / (1.0 - work)).clamp(0.0, 1.0) }
}

/// What limits a run, and the evidence for that.
pub(super) fn bound(fixed_share: f64, copy_share: f64) -> (&'static str, String) {
    let bound = match (fixed_share >= DECISIVE_SHARE, copy_share >= DECISIVE_SHARE) {
        (true, _) => "latency",
        (false, true) => "memory",
        (false, false) => "arithmetic",
    };
    let [fixed, copy] = [fixed_share, copy_share].map(percent);
    (bound, format!("{fixed} of the time stays on a narrow strip; it moves {copy} of the copy rate"))
}

#[test]
fn the_bound_follows_the_strip_and_the_copy_rate() {
    // A tenth of the work in the same time, in a tenth of it, and in 55% of it.
    assert_eq!([1.0, 0.1, 0.55].map(|time| (intercept(0.1, time) * 100.0).round()), [100.0, 0.0, 50.0]);
    let bounds = [(0.8, 0.9), (0.2, 0.9), (0.2, 0.3)].map(|(fixed, copy)| bound(fixed, copy).0);
    assert_eq!(bounds, ["latency", "memory", "arithmetic"]);
}
