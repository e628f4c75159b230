//! The puzzles that come with the game, in chapters that each teach one idea.

use super::stage::Stage;
use crate::base::error::Result;

pub(crate) struct Chapter {
    pub name: &'static str,
    /// The id and the file of each puzzle. Saved progress goes by these ids.
    pub puzzles: &'static [(&'static str, &'static str)],
}

macro_rules! chapter {
    ($name:literal: $($id:literal),*) => {
        Chapter {
            name: $name,
            puzzles: &[$(($id, include_str!(concat!("../../../../assets/puzzles/", $id, ".toml")))),*],
        }
    };
}

pub(crate) const CHAPTERS: &[Chapter] = &[
    chapter!("funnels": "first-pour", "two-cups", "under-the-eaves", "fountain", "sorting-office"),
    chapter!("lines": "keystone", "staircase", "sunny-side", "candelabra", "crossroads"),
    chapter!("cascades": "layer-cake", "teapot", "fault-line", "chain-works"),
    chapter!("buried": "deep-seam", "tomb", "granary", "drawbridge"),
    chapter!("mud": "saguaro", "spread-thin", "even-keel", "steam-engine"),
    chapter!("bait": "balance-point", "longhorn", "wide-berth", "pitcher", "gramophone"),
];

impl Chapter {
    pub fn stages(&self) -> impl Iterator<Item = Result<Stage>> {
        self.puzzles.iter().map(|(id, file)| Stage::built_in(id, file, None))
    }
}

fn files() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    CHAPTERS.iter().flat_map(|chapter| chapter.puzzles)
}

/// The ids of all puzzles, in order.
pub(crate) fn ids() -> impl Iterator<Item = &'static str> {
    files().map(|&(id, _)| id)
}

pub(crate) fn named(id: &str) -> Option<Result<Stage>> {
    files().find(|(name, _)| *name == id).map(|(id, file)| Stage::built_in(id, file, None))
}
