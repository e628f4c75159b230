//! The games. Each is one folder and one line in [`ALL`], and none imports another.

mod arcade;
pub(crate) mod bingo;
mod chess;
mod flight;
pub(crate) mod paint;
mod sandbox;
mod sisyphus;

use std::path::PathBuf;

pub(crate) use self::sandbox::shaders::compile as compile_sandbox;
use crate::app::context::AppContext;
use crate::app::screen::Screen;
use crate::base::error::{Error, Result};
use crate::gpu::GpuOptions;
use crate::platform::timings::Metric;
use crate::render::Graphics;

pub(crate) const ALL: &[Entry] =
    &[bingo::ENTRY, sandbox::ENTRY, chess::ENTRY, paint::ENTRY, sisyphus::ENTRY, flight::ENTRY];

pub(crate) const SANDBOX: Entry = sandbox::ENTRY;

type Open = fn(&Graphics, &mut AppContext, &Launch) -> Result<Box<dyn Screen>>;
pub(crate) type Measure = fn(&GpuOptions) -> Result<Vec<Metric>>;

pub(crate) struct Entry {
    /// The game's name in the `play` command.
    pub name: &'static str,
    /// The id of its label in the title menu.
    pub label: &'static str,
    pub open: Open,
    /// The game's benchmark, for `bench --game`.
    pub measure: Option<Measure>,
}

#[derive(Clone, Default)]
pub(crate) struct Launch {
    /// Skip the game's own opening menu.
    pub at_once: bool,
    /// With no seed, every game is different.
    pub seed: Option<u32>,
    pub stage: Option<bingo::rules::Stage>,
    /// A build puzzle, in place of a stage.
    pub build: Option<bingo::build::Puzzle>,
    /// The room in which Sand Bingo plays Versus.
    pub room: Option<crate::platform::rooms::RoomAddress>,
    pub scene: Option<crate::sand::Source>,
    /// How the sandbox reads the picture in `scene`.
    pub read_as: Option<crate::sand::materials::files::ReadAs>,
    /// Packs to add to the sandbox's.
    pub packs: Vec<crate::sand::materials::files::PackFile>,
    /// Set when the sandbox's frames are to be timed. Its field then runs from the first, and on this engine.
    pub timed_on: Option<MaterialsEngine>,
    /// The level, counted from 1: the opponent in chess and Paint War, the stage in Sisyphus, the wave in Flight Shooter.
    pub level: Option<u32>,
    pub fen: Option<String>,
    /// A file with the game that chess continues.
    pub pgn: Option<PathBuf>,
    /// The UCI engine for chess: a program, perhaps with arguments.
    pub engine: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MaterialsEngine {
    Cpu,
    Shader,
}

impl Launch {
    /// The index of the level that was asked for, if any. `game` has `count` levels.
    fn level_index(&self, game: &str, count: usize) -> Result<Option<usize>> {
        match self.level.map(|level| level as usize) {
            Some(level) if !(1..=count).contains(&level) => {
                Err(Error::new(format!("{game} has no level {level}; its levels are 1 to {count}")))
            }
            level => Ok(level.map(|level| level - 1)),
        }
    }
}
