//! The build puzzles that come with the game, in chapters that each teach one idea.

use super::puzzle::Puzzle;
use crate::base::error::Result;
use crate::base::store::document::Document;
use crate::games::bingo::rules::Purpose;

pub(crate) struct Chapter {
    /// Its heading is the message `build-chapter-NAME`.
    pub name: &'static str,
    /// The id and the file of each puzzle. Saved progress goes by these ids.
    pub puzzles: &'static [(&'static str, &'static str)],
}

macro_rules! chapter {
    ($name:literal: $($file:literal),*) => {
        Chapter {
            name: $name,
            puzzles: &[$((
                concat!("build-", $file),
                include_str!(concat!("../../../../../assets/builds/", $file, ".toml")),
            )),*],
        }
    };
}

pub(crate) const CHAPTERS: &[Chapter] = &[
    chapter!("ramps": "first-ramp", "fair-shares", "umbrella", "five-tall"),
    chapter!("pressure": "four-spouts", "fountain", "water-tower", "skimmer"),
    chapter!("heat": "snowmelt", "ice-tray", "dewfall", "glassworks"),
    chapter!("blasts": "piggy-bank", "cannon", "spillway", "powder-keg"),
    chapter!("wind": "drift", "windbreak", "winnow", "blowtorch"),
    chapter!("circuits": "scrapyard", "tripwire", "two-wrongs", "bath-night"),
    chapter!("together": "meltwater", "acid-test", "trapdoor", "doorbell", "full-house"),
];

fn files() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    CHAPTERS.iter().flat_map(|chapter| chapter.puzzles)
}

/// The ids of all build puzzles, in order.
pub(crate) fn ids() -> impl Iterator<Item = &'static str> {
    files().map(|&(id, _)| id)
}

pub(crate) fn named(id: &str) -> Option<Result<Puzzle>> {
    files().find(|(name, _)| *name == id).map(|&(id, file)| {
        let puzzle = Puzzle::from_document(&Document::parse(id, file.to_owned())?, Purpose::Play)?;
        Ok(Puzzle { id: id.to_owned(), ..puzzle })
    })
}
