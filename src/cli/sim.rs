//! `sand-bingo sim`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use serde_json::json;

use super::engines::EngineChoice;
use super::{Common, counted, load, path_ending_in, progress_bar, scene_parser};
use crate::base::error::Result;
use crate::base::store;
use crate::sand::{Engine, MAX_BATCH_STEPS, Pixel, Schedule, Source, animation, picture};

/// Batches grow from the first size to the second, until each takes about this long. Long batches
/// are fastest, and short ones keep the progress bar alive.
const BATCH_STEPS: [u32; 2] = [32, MAX_BATCH_STEPS];
const BATCH_TIME: Duration = Duration::from_millis(500);

#[derive(Args)]
pub(super) struct Sim {
    /// A PNG file, or a built-in scene (churn, rain, tower, trickle, funnels, empty) with a size, as in churn:4096x4096
    #[arg(value_parser = scene_parser())]
    scene: Source,
    /// Steps to run [default: until the sand settles]
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    /// Seeds the sand's random stream, and the fill of a built-in scene
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    #[arg(long, value_enum, ignore_case = true, default_value_t = EngineChoice::Auto)]
    engine: EngineChoice,
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    schedule: Schedule,
    /// Write the final field as a .png, or the whole run as a .gif
    #[arg(long, value_name = "FILE", value_parser = path_ending_in(&["png", "gif"]))]
    out: Option<PathBuf>,
}

impl Sim {
    pub fn run(self, common: &Common) -> Result<()> {
        self.out.as_deref().map(store::check_writable).transpose()?;
        let start = load(&self.scene, self.seed)?;
        let gif = self
            .out
            .as_ref()
            .filter(|path| store::has_extension(path, "gif"))
            .map(|path| (path, start.clone()));
        let mut engine = self.engine.open(common, start, self.schedule, self.seed)?;
        let started = Instant::now();
        let moving_steps = run_steps(&mut *engine.sand, self.steps)?;
        let steps = self.steps.unwrap_or(moving_steps);
        let seconds = started.elapsed().as_secs_f64();
        let field = engine.sand.read_field()?;
        engine.check()?;
        if let Some((path, start)) = gif {
            // Only now is the length known, and with it the steps between frames. So run it again.
            let bar = progress_bar(Some(moving_steps), "steps recorded");
            engine.sand.load(&start, &[], self.seed)?;
            animation::record(&mut *engine.sand, moving_steps, path, |done| bar.set_position(done.into()))?;
            engine.check()?;
        } else if let Some(path) = &self.out {
            picture::write(&field, path)?;
        }

        let (width, height, settled) = (field.width(), field.height(), field.is_settled());
        let (oasis, mud) = (field.count(Pixel::Oasis), field.count(Pixel::Mud));
        let adapter = engine.adapter();
        let mut text = format!(
            "{width} x {height}: {} after {}, with {oasis} Oasis and {mud} Mud grains\n{seconds:.3} s on {}",
            if settled { "settled" } else { "still moving" },
            counted(moving_steps, "step"),
            adapter.as_deref().unwrap_or("the scalar rule"),
        );
        text.extend(self.out.map(|path| format!("\nWrote {}", path.display())));
        let json = json!({
            "width": width, "height": height, "steps": steps, "settled": settled, "oasis": oasis, "mud": mud,
            "schedule": self.schedule, "engine": engine.name(), "adapter": adapter, "seconds": seconds,
        });
        common.print(json, text)
    }
}

/// Stops early if the sand settles. Returns the number of steps that moved a grain.
fn run_steps(sand: &mut dyn Engine, wanted: Option<u32>) -> Result<u32> {
    let bar = progress_bar(wanted, "steps");
    let limit = wanted.unwrap_or(u32::MAX);
    let (mut done, mut batch) = (0, BATCH_STEPS[0]);
    while done < limit {
        let started = Instant::now();
        sand.step(batch.min(limit - done));
        let report = sand.wait()?;
        if report.settled {
            return Ok(report.busy_until);
        }
        done = report.steps;
        bar.set_position(done.into());
        if started.elapsed() < BATCH_TIME {
            batch = (batch * 2).min(BATCH_STEPS[1]);
        }
    }
    Ok(limit)
}
