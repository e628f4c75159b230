//! Build puzzles as files that a player names. The rules know only their text.

use std::path::Path;

use super::rules::Puzzle;
use crate::app::share_code::{Shared, SharedKind};
use crate::base::error::Result;
use crate::base::random::hash_bytes;
use crate::base::store::document::Document;
use crate::games::bingo::notes_dialog::one_line;
use crate::games::bingo::rules::Purpose;
use crate::platform::storage::files;

impl Puzzle {
    /// `None` if the file is something else, or cannot be read at all.
    pub fn read(path: &Path) -> Option<Result<Self>> {
        let document = files::read_document(path).ok()?;
        Self::of_player(&document, &path.file_stem().unwrap_or_default().to_string_lossy())
    }

    pub fn shared(&self) -> Shared {
        Shared { kind: SharedKind::Puzzle, bytes: self.to_toml().into() }
    }

    /// A puzzle that a player made, or `None` if `document` is something else. Its id comes from what decides a
    /// win, so results follow a copy of the file and end with a change to it.
    pub fn of_player(document: &Document, default_name: &str) -> Option<Result<Self>> {
        Self::is_in(document).then(|| {
            let mut puzzle = Self::from_document(document, Purpose::Play)?;
            let task = puzzle.task_as_toml();
            let hash = |seed| hash_bytes(seed, task.as_bytes());
            puzzle.id = format!("own-build-{:08x}{:08x}", hash(1), hash(2));
            if puzzle.name.is_empty() {
                puzzle.name = one_line(default_name, Self::MAX_NAME_CHARS);
            }
            Ok(puzzle)
        })
    }
}
