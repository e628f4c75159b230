//! Times a game's frames, pass by pass.

use std::time::Instant;

use super::measure::Workload;
use super::profile::{pass_costs, work_and_waits};
use super::report::{FieldPace, FrameReport};
use super::statistics::{median, percentile};
use crate::base::error::Result;
use crate::games::{Launch, MaterialsEngine};
use crate::gpu::timers::trace::{CpuSpan, Trace};
use crate::gpu::timers::{self, PassTime, TimeSource};
use crate::gpu::{Gpu, readback};
use crate::platform::clock;
use crate::render::Quality;
use crate::shell::demo::{self, ScriptedGame};

pub(crate) struct FramePlan {
    /// A name on the command line.
    pub game: &'static str,
    /// What the sandbox opens, and what runs it if it has materials.
    pub scene: Option<Workload>,
    pub engine: MaterialsEngine,
    pub quality: Quality,
    /// At least 1.
    pub frames: u32,
    pub clock: TimeSource,
}

/// Frames with the timers on.
struct Profile {
    passes: Vec<PassTime>,
    spans: Vec<CpuSpan>,
    clock: TimeSource,
}

/// Timing the passes slows a frame, so the same frames are played twice.
pub(crate) fn measure(gpu: &Gpu, plan: &FramePlan, trace: &mut Trace) -> Result<FrameReport> {
    let (mut game, frames) = (plan.open(gpu)?, f64::from(plan.frames));
    let before = game.field_run();
    let timed_frame = |_| {
        let began = Instant::now();
        game.frame().map(|()| began.elapsed().as_secs_f64())
    };
    let (seconds, waits) =
        readback::record_waits(|| (0..plan.frames).map(timed_frame).collect::<Result<Vec<_>>>());
    let (seconds, waited): (_, f64) =
        (seconds?, waits.iter().map(|wait| (wait.end - wait.start).as_secs_f64()).sum());
    let field = before.zip(game.field_run()).map(|(before, after)| FieldPace {
        kernel: after.kernel.to_owned(),
        steps_per_frame: f64::from(after.steps.wrapping_sub(before.steps)) / frames,
        full_steps_per_frame: f64::from(after.steps_per_two_ticks * demo::TICKS_PER_FRAME) / 2.0,
        settled: after.is_settled,
    });
    drop(game);

    let Profile { passes, spans, clock } = plan.profile(gpu)?;
    gpu.check()?;
    let total: f64 = seconds.iter().sum();
    let report = FrameReport {
        game: plan.game.to_owned(),
        scene: plan.scene.as_ref().map(|scene| scene.source.to_string()),
        scene_digest: plan.scene.as_ref().and_then(|scene| scene.digest.clone()),
        field,
        quality: format!("{:?}", plan.quality).to_lowercase(),
        width: demo::SIZE[0],
        height: demo::SIZE[1],
        frames: plan.frames,
        mean_seconds: total / frames,
        median_seconds: median(&seconds),
        slow_seconds: percentile(&seconds, 95),
        pass_clock: format!("{clock:?}").to_lowercase(),
        pass_seconds: timers::totals(&passes)
            .into_iter()
            .map(|pass| (pass.label, pass.seconds / frames))
            .collect(),
        seconds,
        cpu_seconds: Some((total - waited) / frames),
        passes: pass_costs(&passes, clock),
    };
    trace.add_run(
        &format!("frames of {}, {} quality", report.name(), report.quality),
        &spans,
        &passes,
        clock,
    );
    Ok(report)
}

impl FramePlan {
    fn open(&self, gpu: &Gpu) -> Result<ScriptedGame> {
        let launch = Launch {
            scene: self.scene.as_ref().map(|scene| scene.source.clone()),
            read_as: self.scene.as_ref().and_then(|scene| scene.read_as),
            packs: self.scene.iter().flat_map(|scene| scene.packs.clone()).collect(),
            timed_on: Some(self.engine),
            ..Default::default()
        };
        ScriptedGame::new(gpu, self.game, launch, self.quality)
    }

    fn profile(&self, gpu: &Gpu) -> Result<Profile> {
        let (mut game, mut passes) = (self.open(gpu)?, Vec::new());
        gpu.timers.start(&gpu.device, self.clock);
        let began = clock::now();
        let (outcome, waits) = readback::record_waits(|| {
            (0..self.frames).try_for_each(|_| {
                game.frame()?;
                passes.extend(std::iter::from_fn(|| gpu.timers.finished_frame(&gpu.queue)).flatten());
                Ok(())
            })
        });
        let (spans, clock) = (work_and_waits(began..clock::now(), waits), gpu.timers.source());
        gpu.timers.stop();
        outcome.map(|()| Profile { passes, spans, clock })
    }
}
