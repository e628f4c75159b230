//! The stages that come with the game: the campaign, and a board for each date.

use std::sync::Arc;

use jiff::civil::Date;

use super::Aim;
use super::board::{CELL, SIDE};
use super::stage::{self, Stage};
use crate::base::error::{Error, Result};
use crate::base::random::{self, Rng};
use crate::base::store::document::Document;
use crate::sand::{Area, Field, Pixel, picture};

macro_rules! embedded {
    ($include:ident, $extension:literal, $($name:literal),*) => {
        &[$(($name, $include!(concat!("../../../../assets/stages/", $name, $extension)))),*]
    };
}

/// The name and the file of each stage, in order. Saved progress goes by these names.
pub(crate) const STAGES: &[(&str, &str)] = embedded!(
    include_str,
    ".toml",
    "first-light",
    "old-dunes",
    "dry-well",
    "easy",
    "terraces",
    "pillars",
    "caravan",
    "mudflat",
    "three-sisters",
    "medium",
    "sandstorm",
    "oracle",
    "four-winds",
    "hard"
);
const BOARDS: &[(&str, &[u8])] = embedded!(
    include_bytes,
    ".png",
    "first-light",
    "dry-well",
    "old-dunes",
    "terraces",
    "pillars",
    "mudflat"
);

/// Loads the stage at this index of [`STAGES`].
pub(crate) fn stage(index: usize) -> Result<Stage> {
    let (id, text) = STAGES[index];
    let load = |file: &str| {
        let found = BOARDS.iter().find(|(name, _)| file.strip_suffix(".png") == Some(name));
        picture::decode(
            std::io::Cursor::new(found.ok_or_else(|| Error::new("it is not built in"))?.1),
            Some([SIDE; 2]),
        )
    };
    let (stage, _) = Stage::from_document(&Document::parse(id, text.to_owned())?, id.to_owned(), load)?;
    Ok(Stage { id: id.to_owned(), ..stage })
}

pub(crate) fn index_of(id: &str) -> Option<usize> {
    STAGES.iter().position(|(name, _)| *name == id)
}

/// The date in the player's own time zone.
pub(crate) fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

/// The same stage and the same seed for everyone on one date.
pub(crate) fn daily(date: Date) -> Result<(Stage, u32)> {
    let seed = random::draw(date.year() as u32, date.month() as u32 * 32 + date.day() as u32);
    let mut rng = Rng::new(seed);
    let mut board = Field::filled(SIDE, SIDE, Pixel::Empty);
    for heap in 0..6 {
        let area = Area::new(rng.roll(SIDE - 2 * CELL), heap * 30, CELL + rng.roll(CELL), 24);
        board.fill(area, [Pixel::Mud, Pixel::Oasis][heap as usize % 2]);
    }
    for _ in 0..2 + rng.roll(3) {
        let (width, height) = [(2 * CELL, 5), (6, 2 * CELL), (3 * CELL, 5)][rng.roll(3) as usize];
        board.fill(Area::new(rng.roll(13) * CELL, rng.roll(6) * CELL, width, height), Pixel::Wall);
    }
    let (blocks, block_height) = [(2, 18), (2, 20), (3, 13), (3, 14), (4, 10)][rng.roll(5) as usize];
    let stage = Stage {
        id: format!("daily-{date}"),
        name: date.to_string(),
        board: Arc::new(stage::settled(board)?),
        ..Stage::custom(blocks, block_height, 300, Aim::Statistics)
    };
    Ok((stage, seed))
}
