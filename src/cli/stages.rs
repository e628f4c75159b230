//! The `--stage` flag.

use std::path::Path;

use crate::base::console;
use crate::base::error::{Error, Result};
use crate::base::store::text::folded;
use crate::games::bingo::build;
use crate::games::bingo::rules::daily_puzzle::daily_puzzle;
use crate::games::bingo::rules::{Stage, campaign, puzzles};
use crate::platform::clock;

pub(super) const HELP: &str = "A TOML file, a campaign stage's name or number, a puzzle's id, seven-days, daily, daily-puzzle, or either of those two with -YYYY-MM-DD";

/// The build puzzle with this id or in this file, if it is one.
pub(super) fn find_build(given: &Path) -> Result<Option<build::Puzzle>> {
    let by_id = || build::rules::chapters::named(&folded(&given.to_string_lossy()).replace('_', "-"));
    if given.is_file() { build::Puzzle::read(given) } else { by_id() }.transpose()
}

/// Finds a stage by name. Also returns the seed, where the stage has its own. A file that exists wins over a name.
pub(super) fn find(given: &Path) -> Result<(Stage, Option<u32>)> {
    let name = folded(&given.to_string_lossy());
    if given.is_file() || name.contains(['.', '/', '\\']) {
        let (stage, notice) = Stage::read(given)?;
        if let Some(notice) = notice {
            console::notice(format_args!("note: {notice}"));
        }
        return Ok((stage, None));
    }
    let date_after = |prefix| match name.strip_prefix(prefix)? {
        "" => Some(clock::today()),
        rest => rest.strip_prefix('_')?.replace('_', "-").parse().ok(),
    };
    if let Some(puzzle) =
        date_after("daily_puzzle").map(daily_puzzle).or_else(|| puzzles::named(&name.replace('_', "-")))
    {
        return Ok((puzzle?, None));
    }
    if let Some(date) = date_after("daily") {
        return campaign::daily(date).map(|(stage, seed)| (stage, Some(seed)));
    }
    let ids = campaign::STAGES.iter().map(|(id, _)| *id);
    let is_meant = |&(number, id): &(usize, &str)| folded(id) == name || number.to_string() == name;
    match (1..).zip(ids.clone()).find(is_meant) {
        Some((number, _)) => Ok((campaign::stage(number - 1)?, None)),
        None if name == "seven_days" => Ok((Stage::seven_days(), None)),
        None => Err(Error::new(format!(
            "there is no stage or file called '{}'. Name a .toml file, seven-days, daily, daily-YYYY-MM-DD, or one of {}. `sand-bingo puzzles` lists the puzzles.",
            given.display(),
            ids.collect::<Vec<_>>().join(", ")
        ))),
    }
}
