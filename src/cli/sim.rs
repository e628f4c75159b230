//! `sand-bingo sim`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use serde_json::json;

use super::engines::EngineChoice;
use super::{Common, counted, png_path, progress_bar, read_field};
use crate::error::Result;
use crate::sand::{Engine, Field, Pixel, Scene, picture};
use crate::store;

/// Batches grow from the first size to the second, until each takes about this long. Long batches
/// are fastest, and short ones keep the progress bar alive.
const BATCH_STEPS: [u32; 2] = [32, 4096];
const BATCH_TIME: Duration = Duration::from_millis(500);

#[derive(Args)]
pub(super) struct Sim {
    /// A PNG file, or churn, rain, tower or trickle with a size, as in churn:4096x4096
    #[arg(value_parser = PathBufValueParser::new().try_map(Source::parse))]
    scene: Source,
    /// Steps to run [default: until the sand settles]
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    /// Seeds the sand's random stream, and the fill of a built-in scene
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    #[arg(long, value_enum, ignore_case = true, default_value_t = EngineChoice::Auto)]
    engine: EngineChoice,
    /// Write the final field to this PNG file
    #[arg(long, value_name = "FILE", value_parser = png_path())]
    out: Option<PathBuf>,
}

#[derive(Clone)]
enum Source {
    BuiltIn(Scene),
    File(PathBuf),
}

impl Source {
    fn parse(path: PathBuf) -> Result<Self> {
        match path.to_str() {
            Some(text) if Scene::is_meant_by(text) && !path.is_file() => text.parse().map(Self::BuiltIn),
            _ => Ok(Self::File(path)),
        }
    }

    fn field(&self, seed: u32) -> Result<Field> {
        match self {
            Self::BuiltIn(scene) => scene.build(seed),
            Self::File(path) => read_field(path),
        }
    }
}

impl Sim {
    pub fn run(self, common: &Common) -> Result<()> {
        self.out.as_deref().map(store::check_writable).transpose()?;
        let mut engine = self.engine.open(common, self.scene.field(self.seed)?, self.seed)?;
        let started = Instant::now();
        let steps = run_steps(&mut *engine.sand, self.steps)?;
        let seconds = started.elapsed().as_secs_f64();
        let field = engine.sand.read_field()?;
        engine.check()?;
        if let Some(path) = &self.out {
            picture::write(&field, path)?;
        }

        let (width, height, settled) = (field.width(), field.height(), field.is_settled());
        let (oasis, mud) = (field.count(Pixel::Oasis), field.count(Pixel::Mud));
        let adapter = engine.adapter();
        let mut text = format!(
            "{width} x {height}: {} after {}, with {oasis} Oasis and {mud} Mud grains\n{seconds:.3} s on {}",
            if settled { "settled" } else { "still moving" },
            counted(steps, "step"),
            adapter.as_deref().unwrap_or("the scalar rule"),
        );
        text.extend(self.out.map(|path| format!("\nWrote {}", path.display())));
        let json = json!({
            "width": width, "height": height, "steps": steps, "settled": settled, "oasis": oasis, "mud": mud,
            "engine": engine.name(), "adapter": adapter, "seconds": seconds,
        });
        common.print(json, text)
    }
}

/// Returns `wanted`, or without it the number of steps that moved a grain.
fn run_steps(sand: &mut dyn Engine, wanted: Option<u32>) -> Result<u32> {
    let bar = progress_bar(wanted, "steps");
    let limit = wanted.unwrap_or(u32::MAX);
    let (mut done, mut batch) = (0, BATCH_STEPS[0]);
    while done < limit {
        let started = Instant::now();
        sand.step(batch.min(limit - done));
        let report = sand.wait()?;
        if report.settled {
            return Ok(wanted.unwrap_or(report.busy_until));
        }
        done = report.steps;
        bar.set_position(done.into());
        if started.elapsed() < BATCH_TIME {
            batch = (batch * 2).min(BATCH_STEPS[1]);
        }
    }
    Ok(limit)
}
