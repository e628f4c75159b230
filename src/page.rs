//! What `web/main.js` calls: the browser's counterpart of the command line. Each gives a promise.

#![allow(deprecated, reason = "that marks `jspi` as experimental, and the version is pinned")]

use wasm_bindgen::prelude::*;

use crate::app::screen::Opener;
use crate::base::error::{Error, Result};
use crate::bench::doctor::in_browser;
use crate::games::bingo::build::rules::chapters;
use crate::games::bingo::rules::{Replay, puzzles};
use crate::games::{self, Launch};
use crate::gpu::{Gpu, GpuOptions};
use crate::platform::js;
use crate::platform::tasks::Task;
use crate::sand::materials::files::{self, AnyField};
use crate::sand::materials::{CpuMaterials, GpuMaterials};
use crate::sand::{CpuSand, Engine, GpuSand, Rule, Snapshot};
use crate::shell::{self, WindowOptions};

struct Console;

impl log::Log for Console {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        js::warn(&record.args().to_string());
    }

    fn flush(&self) {}
}

#[wasm_bindgen(start)]
fn start() {
    let _ = log::set_logger(&Console).map(|()| log::set_max_level(log::LevelFilter::Warn));
    std::panic::set_hook(Box::new(|panic| js::show_failure(&format!("the game met a bug: {panic}"))));
}

fn thrown(error: Error) -> JsError {
    JsError::new(&error.to_string())
}

/// Opens a game by its name in `play`, or a puzzle of either kind by its id.
fn opener(name: &str) -> Option<Opener> {
    let puzzle = puzzles::ids().find(|&id| id == name);
    let build = chapters::named(name);
    let name = if puzzle.is_some() || build.is_some() { "bingo" } else { name };
    let game = games::ALL.iter().find(|game| game.name == name)?;
    Some(Box::new(move |graphics, app| {
        let stage = puzzle.and_then(puzzles::named).transpose()?;
        (game.open)(
            graphics,
            app,
            &Launch { at_once: true, stage, build: build.transpose()?, ..Launch::default() },
        )
    }))
}

#[wasm_bindgen(js_name = isGame)]
pub fn is_game(name: &str) -> bool {
    opener(name).is_some()
}

/// Runs the game or the puzzle called `name`, or else the title screen, until the player quits.
#[wasm_bindgen(jspi)]
pub fn play(name: String) -> std::result::Result<(), JsError> {
    shell::run(WindowOptions { first: opener(&name), ..WindowOptions::default() }).map_err(thrown)
}

/// The report of the self-check.
#[wasm_bindgen(jspi)]
pub fn doctor() -> std::result::Result<String, JsError> {
    let examine = |_: &_| in_browser::examine(js::browser_name(), &|what| js::show_checking(&what));
    Task::spawn("doctor", examine).wait().map(|diagnosis| diagnosis.to_string()).map_err(thrown)
}

/// The digest that `replay --headless` prints for this file.
#[wasm_bindgen(jspi, js_name = replayDigest)]
pub fn replay_digest(file: Vec<u8>, on_gpu: bool) -> std::result::Result<String, JsError> {
    digest(on_gpu, move |gpu| {
        let replay = Replay::parse(file).map_err(|cause| Error::new(cause.to_string()))?;
        let mut sand: Box<dyn Engine> = match gpu {
            Some(gpu) => Box::new(GpuSand::new(&gpu.device, &gpu.queue, &replay.stage.board, 0)?),
            None => Box::new(CpuSand::new(&replay.stage.board, 0)),
        };
        replay.finish(&mut replay.start(&mut *sand)?, &mut *sand, &mut |_| {})?;
        Ok(sand.read_field()?.digest())
    })
}

/// The digest of a saved field of materials after so many more steps.
#[wasm_bindgen(jspi, js_name = fieldDigest)]
pub fn field_digest(png: Vec<u8>, steps: u32, on_gpu: bool) -> std::result::Result<String, JsError> {
    digest(on_gpu, move |gpu| {
        let AnyField::Materials(field) = files::decode(&png, None)?.field else {
            return Err(Error::new("it is not a saved field of materials"));
        };
        let (seed, step) = field.saved_clock().unwrap_or_default();
        let start = Snapshot::of(&field, seed, step);
        let field = match gpu {
            Some(gpu) => run(GpuMaterials::new(&gpu.device, &gpu.queue, &field, seed)?, &start, steps)?,
            None => run(CpuMaterials::new(&field, seed), &start, steps)?,
        };
        Ok(field.digest())
    })
}

fn run<R: Rule>(mut engine: impl Engine<R>, start: &Snapshot<R>, steps: u32) -> Result<R::Field> {
    engine.restore(start)?;
    engine.step(steps);
    engine.read_field()
}

fn digest(
    on_gpu: bool,
    work: impl FnOnce(Option<&Gpu>) -> Result<u64> + Send + 'static,
) -> std::result::Result<String, JsError> {
    let task = Task::spawn("digest", move |_| {
        let gpu = on_gpu.then(|| Gpu::headless(&GpuOptions::default())).transpose()?;
        let digest = work(gpu.as_ref());
        gpu.as_ref().map_or(Ok(()), Gpu::check).and(digest)
    });
    task.wait().map(|digest| format!("{digest:016x}")).map_err(thrown)
}
