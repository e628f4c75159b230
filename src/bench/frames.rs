//! Times a game's frames, pass by pass.

use super::measure::Workload;
use super::profile::{pass_costs, work_and_waits};
use super::report::FrameReport;
use super::statistics::{median, percentile};
use crate::base::error::Result;
use crate::games::Launch;
use crate::gpu::timers::trace::Trace;
use crate::gpu::timers::{self, TimeSource};
use crate::gpu::{Gpu, readback};
use crate::render::Quality;
use crate::shell::demo;

pub(crate) struct FramePlan {
    /// A name on the command line.
    pub game: &'static str,
    /// What the sandbox opens.
    pub scene: Option<Workload>,
    pub quality: Quality,
    /// At least 1.
    pub frames: u32,
    pub clock: TimeSource,
}

pub(crate) fn measure(gpu: &Gpu, plan: FramePlan, trace: &mut Trace) -> Result<FrameReport> {
    let FramePlan { game, scene, quality, frames, clock } = plan;
    let launch = Launch {
        scene: scene.as_ref().map(|scene| scene.source.clone()),
        read_as: scene.as_ref().and_then(|scene| scene.read_as),
        ..Default::default()
    };
    let (times, mut waits) =
        readback::record_waits(|| demo::time_frames_of(gpu, game, launch, quality, frames, clock));
    let demo::FrameTimes { seconds, passes, pass_clock } = times?;
    let quality = format!("{quality:?}").to_lowercase();

    // The profiled frames come last, and begin after the last wait before their first pass.
    let first_pass = passes.first().map(|pass| pass.recorded.start);
    let profiled = waits.split_off(waits.partition_point(|wait| Some(wait.end) <= first_pass));
    let timed_end = waits.last().map(|wait| wait.end);
    let whole = timed_end.zip(profiled.last()).map(|(start, last)| start..last.end);
    let spans = whole.map(|whole| work_and_waits(whole, profiled)).unwrap_or_default();
    // The timed frames come just before them. Reading timestamps would add to the CPU's time.
    let total: f64 = seconds.iter().sum();
    let cpu_seconds = timed_end.map(|end| {
        let timed = waits.iter().filter(|wait| (end - wait.start).as_secs_f64() < total);
        (total - timed.map(|wait| (wait.end - wait.start).as_secs_f64()).sum::<f64>()) / f64::from(frames)
    });
    trace.add_run(&format!("frames of {game}, {quality} quality"), &spans, &passes, pass_clock);

    let mean = |pass: timers::PassTime| (pass.label, pass.seconds / f64::from(frames));
    Ok(FrameReport {
        game: game.to_owned(),
        scene: scene.as_ref().map(|scene| scene.source.to_string()),
        scene_digest: scene.and_then(|scene| scene.digest),
        field: None,
        quality,
        width: demo::SIZE[0],
        height: demo::SIZE[1],
        frames,
        mean_seconds: total / f64::from(frames),
        median_seconds: median(&seconds),
        slow_seconds: percentile(&seconds, 95),
        pass_clock: format!("{pass_clock:?}").to_lowercase(),
        pass_seconds: timers::totals(&passes).into_iter().map(mean).collect(),
        seconds,
        cpu_seconds,
        passes: pass_costs(&passes, pass_clock),
    })
}
