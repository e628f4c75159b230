//! What limits a run.

use super::figures::percent;
use super::simulation::{Kernel, Run, Task};
use super::statistics::percentile;
use crate::base::error::Result;
use crate::gpu::Gpu;
use crate::platform::tasks;

/// One span of the bit planes: the narrowest field that still fills a lane.
const STRIP_WIDTH: u32 = 64;
/// The share of the time, or of the copy rate, from which something counts as the limit.
const DECISIVE_SHARE: f64 = 0.5;
/// wgpu does not tell a GPU's multiprocessors. A middling one has about so many.
const WORKGROUPS_FOR_A_GPU: u64 = 64;

/// How well a shader's dispatches fill the adapter.
#[derive(Clone, Copy)]
pub(super) struct Parallelism {
    pub at_once: u64,
    pub enough: u64,
    /// The share of the time that has fewer than `enough` workgroups at once.
    pub narrow_share: f64,
}

/// A software adapter runs a workgroup on each thread.
pub(super) fn workgroups_to_fill(gpu: &Gpu) -> u64 {
    if gpu.is_software() { tasks::cores() as u64 } else { WORKGROUPS_FOR_A_GPU }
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
pub(super) fn of(
    parallelism: Option<Parallelism>,
    fixed_share: f64,
    copy_share: f64,
) -> (&'static str, String) {
    let narrow_share = parallelism.map_or(0.0, |parallelism| parallelism.narrow_share);
    let shares = [("parallelism", narrow_share), ("latency", fixed_share), ("memory", copy_share)];
    let bound =
        shares.iter().find(|(_, share)| *share >= DECISIVE_SHARE).map_or("arithmetic", |(name, _)| name);
    let [narrow, fixed, copy] = shares.map(|(_, share)| percent(share));
    let evidence = match parallelism.filter(|_| bound == "parallelism") {
        Some(Parallelism { at_once, enough, .. }) => format!(
            "{narrow} of the time has fewer than the {enough} workgroups that fill this adapter; the most at once is {at_once}"
        ),
        None => format!("{fixed} of the time stays on a narrow strip; it moves {copy} of the copy rate"),
    };
    (bound, evidence)
}

#[test]
fn the_bound_follows_the_workgroups_the_strip_and_the_copy_rate() {
    // A tenth of the work in the same time, in a tenth of it, and in 55% of it.
    assert_eq!([1.0, 0.1, 0.55].map(|time| (intercept(0.1, time) * 100.0).round()), [100.0, 0.0, 50.0]);
    let bounds = [(0.9, 0.2, 0.3), (0.1, 0.8, 0.9), (0.1, 0.2, 0.9), (0.1, 0.2, 0.3)].map(
        |(narrow_share, fixed, copy)| {
            of(Some(Parallelism { at_once: 3, enough: 64, narrow_share }), fixed, copy).0
        },
    );
    assert_eq!(bounds, ["parallelism", "latency", "memory", "arithmetic"]);
}
