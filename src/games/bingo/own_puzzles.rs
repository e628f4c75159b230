//! The puzzles that the player has made or been given, which are files in the data folder.

use std::path::Path;

use super::rules::board::SIDE;
use super::rules::{Purpose, Puzzle, Stage};
use super::{STAGES_FOLDER, build};
use crate::app::context::AppContext;
use crate::base::error::{Error, Result};
use crate::base::random::hash_bytes;
use crate::base::store::document::{self, Document};
use crate::base::store::text;
use crate::platform::storage::Storage;
use crate::sand::picture;

const ID_PREFIX: &str = "own-";
/// Where a copy goes of each puzzle that is opened from elsewhere.
const GIVEN_FOLDER: &str = "stages/given";
/// Of each folder, only the newest are listed.
const MAX_LISTED: usize = 100;
const MAX_PICTURE_BYTES: u64 = 4 << 20;

pub(super) struct OwnPuzzle {
    /// Its name in the data folder.
    pub file: String,
    pub is_given: bool,
    pub puzzle: Result<AnyPuzzle>,
}

pub(super) enum AnyPuzzle {
    Pouring(Box<Stage>),
    Build(Box<build::Puzzle>),
}

impl AnyPuzzle {
    pub fn id(&self) -> &str {
        match self {
            Self::Pouring(stage) => &stage.id,
            Self::Build(puzzle) => &puzzle.id,
        }
    }

    pub fn maker(&self) -> &str {
        match self {
            Self::Pouring(stage) => &stage.notes.maker,
            Self::Build(puzzle) => &puzzle.maker,
        }
    }
}

pub(super) fn is_own(id: &str) -> bool {
    id.starts_with(ID_PREFIX)
}

/// The id comes from what decides a win, so results follow a copy of the file and end with a change to it.
fn identified(stage: Stage) -> Option<Stage> {
    let Puzzle { goal, pours, grains, has_bot, .. } = stage.puzzle.as_deref()?;
    let bot = has_bot.then_some([stage.bot.blocks, stage.bot.block_height]);
    let terms = hash_bytes(0, &serde_json::to_vec(&(goal, pours, grains, bot)).ok()?);
    Some(Stage { id: format!("{ID_PREFIX}{:016x}{terms:08x}", stage.board.digest()), ..stage })
}

/// Makes a puzzle from a file one whose results are kept, and keeps a copy. Any other stage stays as it is.
pub(super) fn receive(stage: Stage, app: &mut AppContext) -> Stage {
    let Some(own) = stage.id.is_empty().then(|| identified(stage.clone())).flatten() else { return stage };
    keep_copy(&own.id, &own.to_toml(), app);
    own
}

/// Keeps a copy of a build puzzle from a file.
pub(super) fn receive_build(puzzle: build::Puzzle, app: &mut AppContext) -> build::Puzzle {
    if is_own(&puzzle.id) {
        keep_copy(&puzzle.id, &puzzle.to_toml(), app);
    }
    puzzle
}

fn keep_copy(id: &str, text: &str, app: &mut AppContext) {
    if list(app).iter().any(|own| own.puzzle.as_ref().is_ok_and(|listed| listed.id() == id)) {
        return;
    }
    let name = format!("{GIVEN_FOLDER}/{id}.{}", Stage::EXTENSION);
    if let Err(problem) = app.storage.write(&name, text.as_bytes()) {
        app.report(&problem);
    }
}

/// The player's own and then the given ones, each newest first. Of two files of one puzzle, the first is listed.
pub(super) fn list(app: &mut AppContext) -> Vec<OwnPuzzle> {
    let mut found = Vec::<OwnPuzzle>::new();
    for folder in [STAGES_FOLDER, GIVEN_FOLDER] {
        let entries = app.storage.newest_first(folder, Stage::EXTENSION);
        for entry in entries
            .inspect_err(|problem| app.report(problem))
            .unwrap_or_default()
            .into_iter()
            .take(MAX_LISTED)
        {
            let Some(puzzle) = read(&*app.storage, folder, &entry.name).transpose() else { continue };
            let is_same = |other: &OwnPuzzle| matches!((&other.puzzle, &puzzle), (Ok(left), Ok(right)) if left.id() == right.id());
            if !found.iter().any(is_same) {
                found.push(OwnPuzzle { file: entry.name, is_given: folder == GIVEN_FOLDER, puzzle });
            }
        }
    }
    found
}

/// `None` for a stage against a bot, or a file that has just gone.
fn read(storage: &dyn Storage, folder: &str, name: &str) -> Result<Option<AnyPuzzle>> {
    let Some(bytes) = storage.read(name, document::MAX_FILE_BYTES)? else { return Ok(None) };
    let document = Document::parse(storage.describe(name), text::decode(&bytes))?;
    let default_name = Stage::name_of_file(Path::new(name));
    if let Some(puzzle) = build::Puzzle::of_player(&document, &default_name) {
        return Ok(Some(AnyPuzzle::Build(Box::new(puzzle?))));
    }
    let load = |file: &str| {
        let bytes = storage.read(&format!("{folder}/{file}"), MAX_PICTURE_BYTES)?;
        let bytes = bytes.ok_or_else(|| Error::new(format!("there is no {file} beside it")))?;
        picture::decode(std::io::Cursor::new(bytes), Some([SIDE; 2]))
    };
    let (stage, _) = Stage::from_document(&document, default_name, Purpose::Play, load)?;
    Ok(identified(stage).map(|stage| AnyPuzzle::Pouring(Box::new(stage))))
}
