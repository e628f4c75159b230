//! The games. Each is one folder and one line in [`ALL`], and none imports another.

pub(crate) mod bingo;
mod sandbox;

use std::hash::{BuildHasher, RandomState};

use crate::error::Result;
use crate::home::Home;
use crate::render::Graphics;
use crate::screen::Screen;

pub(crate) const ALL: &[Entry] = &[
    Entry { name: "bingo", label: "play", open: bingo::open },
    Entry { name: "sandbox", label: "sandbox", open: sandbox::open },
];

type Open = fn(&Graphics, &mut Home, &Launch) -> Result<Box<dyn Screen>>;

pub(crate) struct Entry {
    /// For the `play` command.
    pub name: &'static str,
    /// Its message, for the title menu.
    pub label: &'static str,
    pub open: Open,
}

#[derive(Clone, Default)]
pub(crate) struct Launch {
    /// Skip the game's own opening menu.
    pub at_once: bool,
    /// Without one, every game is different.
    pub seed: Option<u32>,
    pub stage: Option<bingo::rules::Stage>,
    pub scene: Option<crate::sand::Source>,
}

impl Launch {
    pub fn next_seed(&self) -> u32 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) as u32)
    }
}
