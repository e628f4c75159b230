//! The stages that come with the game: the campaign, and a board for each date.

use std::sync::Arc;

use jiff::civil::Date;

use super::Aim;
use super::board::{CELL, SIDE};
use super::stage::{self, Stage};
use crate::base::error::{Error, Result};
use crate::base::random::{self, Rng};
use crate::sand::{Area, Field, Pixel};

macro_rules! embedded {
    ($include:ident, $extension:literal, $($name:literal),*) => {
        &[$(($name, $include!(concat!("../../../../assets/stages/", $name, $extension)))),*]
    };
}

/// The id and the file of each stage. Saved progress goes by the ids and `--stage` by the order, so
/// new stages go at the end. [`TRAIL`] has the order of play.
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
    "hard",
    "bridge",
    "hourglass",
    "canyon",
    "pegboard",
    "boulder",
    "pyramid",
    "organ",
    "hailstorm"
);
/// The campaign proper, in the order of its difficulty for `match --player ghost`.
pub(crate) const TRAIL: &[&str] = &[
    "first-light",
    "old-dunes",
    "pillars",
    "caravan",
    "hourglass",
    "medium",
    "pegboard",
    "mudflat",
    "bridge",
    "boulder",
    "pyramid",
    "canyon",
    "three-sisters",
    "hailstorm",
    "organ",
    "oracle",
];
/// Stages beside the trail that chance alone can win, and those that are harder than its end.
pub(crate) const PRACTICE: &[&str] = &["dry-well", "easy", "terraces"];
pub(crate) const TRIALS: &[&str] = &["sandstorm", "four-winds", "hard"];
/// A win gets its third star within one round for each this many points of the stage's target.
const POINTS_PER_ROUND: u32 = 15;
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
    Stage::built_in(id, text, BOARDS.iter().find(|(name, _)| *name == id).map(|&(_, picture)| picture))
}

pub(crate) fn named(id: &str) -> Result<Stage> {
    stage(index_of(id).ok_or_else(|| Error::new(format!("there is no stage called '{id}'")))?)
}

/// The picture that the story ends on.
pub(crate) fn oasis() -> Result<Stage> {
    Stage::built_in("oasis", include_str!("../../../../assets/stages/oasis.toml"), None)
}

/// The stage to offer after a win on `id`.
pub(crate) fn after(id: &str) -> Option<&'static str> {
    let order = PRACTICE.iter().chain(TRAIL).chain(TRIALS);
    order.skip_while(|&&other| other != id).nth(1).copied()
}

/// The most rounds that a win may take for three stars. Only the campaign's stages have stars.
pub(crate) fn par(stage: &Stage) -> Option<u32> {
    index_of(&stage.id).map(|_| stage.bot.target / POINTS_PER_ROUND)
}

/// The par of version 0.1, whose results were stored without their stars.
pub(crate) fn released_par(id: &str) -> u32 {
    match id {
        "first-light" => 13,
        "dry-well" => 16,
        "medium" | "sandstorm" | "four-winds" => 23,
        "hard" => 26,
        _ => 20,
    }
}

/// The stars for a win: one, a second with no round taken back, and a third within `par` as well.
pub(crate) fn stars(par: u32, rounds: u32, is_assisted: bool) -> u32 {
    if is_assisted { 1 } else { 2 + u32::from(rounds <= par) }
}

pub(crate) fn index_of(id: &str) -> Option<usize> {
    STAGES.iter().position(|(name, _)| *name == id)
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
        board: Arc::new(stage::settled(&board)?),
        ..Stage::custom(blocks, block_height, 300, Aim::Statistics)
    };
    Ok((stage, seed))
}
