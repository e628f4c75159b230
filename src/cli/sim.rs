//! `sand-bingo sim`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use serde_json::json;

use super::engines::EngineChoice;
use super::materials::PackFlag;
use super::{Common, counted, path_ending_in, progress_bar, scene_parser};
use crate::base::error::{Error, Result};
use crate::base::{console, store};
use crate::bench::figures::significant;
use crate::bench::simulation::CommandRule;
use crate::platform::storage;
use crate::sand::materials::files::{self, AnyField, ReadAs};
use crate::sand::materials::{Material, Materials};
use crate::sand::{GpuRule, Sand, Schedule, Snapshot, Source, animation};

/// Batches grow from the first size to the second, until each takes about this long. Long batches
/// are fastest, and short ones keep the progress bar alive.
const BATCH_STEPS: [u32; 2] = [32, Sand::MAX_BATCH_STEPS];
const BATCH_TIME: Duration = Duration::from_millis(500);
const STEPS_WITH_SOURCES: u32 = 10_000;

#[derive(Args)]
pub(super) struct Sim {
    /// A picture file, a .scene file, or a built-in scene with a size, as in churn:4096x4096. Of sand: churn, rain, tower, trickle, funnels, empty. Of materials: cauldron, lake, mix, and the gallery's, such as volcano
    #[arg(value_parser = scene_parser())]
    scene: Source,
    /// What the pixels of a picture become [default: classic, unless the sandbox saved it]
    #[arg(long, value_enum, ignore_case = true, value_name = "WAY")]
    read_as: Option<ReadAs>,
    #[command(flatten)]
    packs: PackFlag,
    /// Steps to run [default: until the sand settles]
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    /// Seeds the sand's random stream, and the fill of a built-in scene [default: 0, or a saved field goes on with its own]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    #[arg(long, value_enum, ignore_case = true, default_value_t = EngineChoice::Auto)]
    engine: EngineChoice,
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    schedule: Schedule,
    /// Write the final field as a .png, or the whole run as a .gif
    #[arg(long, value_name = "FILE", value_parser = path_ending_in(&["png", "gif"]))]
    out: Option<PathBuf>,
}

/// What a run came to.
struct Outcome {
    field: AnyField,
    /// The steps up to the last one in which anything moved.
    busy_steps: u32,
    is_settled: bool,
    seconds: f64,
    engine: &'static str,
    kernel: &'static str,
    adapter: Option<String>,
    /// What it ran on, for people.
    description: String,
}

impl Sim {
    pub fn run(self, common: &Common) -> Result<()> {
        self.out.as_deref().map(storage::files::check_writable).transpose()?;
        if self.read_as.is_some() && !matches!(self.scene, Source::File(_)) {
            console::notice(format_args!("note: --read-as is for picture files, so it is ignored"));
        }
        let opened = self.scene.open_with(self.seed.unwrap_or(0), self.read_as, &self.packs.set()?)?;
        self.packs.note_effect_on(&opened.field);
        if let Some(notice) = opened.notice(&self.scene) {
            console::notice(format_args!("note: {notice}"));
        }
        if self.schedule == Schedule::Tiles && matches!(opened.field, AnyField::Materials(_)) {
            return Err(Error::new("the tiles schedule is for sand and wall alone; leave out --schedule"));
        }
        let mut steps = self.steps;
        if steps.is_none() && may_never_settle(&opened.field) {
            console::notice(format_args!(
                "note: sources, machines, life and packs may run for ever, so this stops after {STEPS_WITH_SOURCES} steps; choose with --steps"
            ));
            steps = Some(STEPS_WITH_SOURCES);
        }
        let clock =
            opened.field.saved_clock().filter(|_| self.seed.is_none()).unwrap_or((self.seed.unwrap_or(0), 0));
        let outcome = match opened.field {
            AnyField::Sand(field) => self.simulate::<Sand>(common, field, clock, steps)?,
            AnyField::Materials(field) => self.simulate::<Materials>(common, field, clock, steps)?,
        };
        if let Some(path) = self.out.as_ref().filter(|_| self.gif().is_none()) {
            files::write(&outcome.field, path)?;
        }

        let Outcome { field, busy_steps, is_settled, seconds, engine, kernel, adapter, description } =
            outcome;
        let ([width, height], set) = (field.size(), field.materials());
        let counts: Vec<_> =
            set.iter().map(|material| &*set.properties(material).name).zip(counts_of(&field)).collect();
        let [oasis, mud] =
            [Material::Oasis, Material::Mud].map(|material| counts[usize::from(material.code())].1);
        let contents = match field {
            AnyField::Sand(_) => format!("{oasis} Oasis and {mud} Mud grains"),
            AnyField::Materials(_) => {
                let present = counts.iter().filter(|&&(_, count)| count > 0);
                present.map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
            }
        };
        let mut text = format!(
            "{width} x {height}: {} after {}, with {contents}\n{} s on {description}",
            if is_settled { "settled" } else { "still moving" },
            counted(busy_steps, "step"),
            significant(seconds),
        );
        text.extend(self.out.map(|path| format!("\nWrote {}", path.display())));
        let json = json!({
            "width": width, "height": height, "steps": self.steps.unwrap_or(busy_steps), "settled": is_settled,
            "oasis": oasis, "mud": mud, "materials": BTreeMap::from_iter(counts), "schedule": self.schedule,
            "engine": engine, "kernel": kernel, "adapter": adapter, "seconds": seconds,
        });
        common.print(json, text)
    }

    fn gif(&self) -> Option<&Path> {
        self.out.as_deref().filter(|path| store::has_extension(path, "gif"))
    }

    fn simulate<R: CommandRule>(
        &self,
        common: &Common,
        start: R::Field,
        (seed, first_step): (u32, u32),
        steps: Option<u32>,
    ) -> Result<Outcome> {
        let mut engine = self.engine.open_with::<R>(common, &start, self.schedule, seed)?;
        let start =
            (first_step > 0 || self.gif().is_some()).then(|| Snapshot::<R>::of(&start, seed, first_step));
        if let Some(start) = &start {
            engine.sand.restore(start)?;
        }
        let gif = self.gif().zip(start);
        let started = Instant::now();
        let busy_steps = run_steps(steps, |steps| {
            engine.sand.step(steps);
            let progress = R::progress(engine.sand.wait()?);
            Ok(progress.settled.then_some(progress.busy_until.saturating_sub(first_step)))
        })?;
        let seconds = started.elapsed().as_secs_f64();
        let field = R::any_field(engine.sand.read_field()?);
        // Sand shows that it is at rest even if its last move was in the last step.
        let is_settled =
            engine.sand.is_settled() || matches!(&field, AnyField::Sand(sand) if sand.is_settled());
        engine.check()?;
        if let Some((path, start)) = gif {
            engine.sand.restore(&start)?;
            record(busy_steps, path, |steps| {
                engine.sand.step(steps);
                engine.sand.read_field().map(R::any_field)
            })?;
            engine.check()?;
        }
        Ok(Outcome {
            field,
            busy_steps,
            is_settled,
            seconds,
            engine: engine.name(),
            kernel: engine.kernel(),
            adapter: engine.adapter(),
            description: engine.description(),
        })
    }
}

/// The pixels of each material of the field's set.
fn counts_of(field: &AnyField) -> Vec<usize> {
    match field {
        AnyField::Sand(_) => Material::ALL.iter().map(|&material| field.count(material)).collect(),
        AnyField::Materials(field) => {
            let counts = field.counts(field.area());
            field.materials().iter().map(|material| counts.of(material) as usize).collect()
        }
    }
}

/// Only the materials that are known to come to rest are run for as long as that takes.
fn may_never_settle(field: &AnyField) -> bool {
    use Material::*;
    const RESTFUL: &[Material] = &[
        Empty,
        Oasis,
        Wall,
        Mud,
        Sand,
        Photo,
        Water,
        Oil,
        Lava,
        Acid,
        Gunpowder,
        Salt,
        Snow,
        Ash,
        Wood,
        Plant,
        Flower,
        Ice,
        Glass,
        Stone,
        Fuse,
        Ember,
        Fire,
        Blast,
        Steam,
        Smoke,
        Methane,
        Drain,
        Metal,
        MoltenMetal,
        MoltenGlass,
        Wax,
        MoltenWax,
        Rubble,
        Shards,
        Straw,
        Switch,
        ClosedSwitch,
        Lamp,
        Pump,
    ];
    let AnyField::Materials(field) = field else { return false };
    !files::needed_packs(field).is_empty()
        || field.materials_held().iter().any(|material| !RESTFUL.contains(material))
}

/// Only after a run is its length known, and with it the steps between frames. So this runs it again.
fn record(steps: u32, path: &Path, mut advance: impl FnMut(u32) -> Result<AnyField>) -> Result<()> {
    let bar = progress_bar(Some(steps), "steps recorded");
    animation::record(steps, path, |steps| advance(steps).inspect(|_| bar.inc(steps.into())))
}

/// `advance` runs some steps, and gives the number of busy ones once the field has settled.
/// Returns that number, or `wanted` if it did not settle.
fn run_steps(wanted: Option<u32>, mut advance: impl FnMut(u32) -> Result<Option<u32>>) -> Result<u32> {
    let bar = progress_bar(wanted, "steps");
    let limit = wanted.unwrap_or(u32::MAX);
    let (mut done, mut batch) = (0, BATCH_STEPS[0]);
    while done < limit {
        let (started, steps) = (Instant::now(), batch.min(limit - done));
        if let Some(busy_steps) = advance(steps)? {
            return Ok(busy_steps);
        }
        done += steps;
        bar.set_position(done.into());
        if started.elapsed() < BATCH_TIME {
            batch = (batch * 2).min(BATCH_STEPS[1]);
        }
    }
    Ok(limit)
}
