//! Stages and replays as files that a player names. The rules know only their bytes.

use std::path::Path;

use super::build;
use super::notes_dialog::one_line;
use super::rules::board::SIDE;
use super::rules::stage::MAX_NAME_CHARS;
use super::rules::{Purpose, Replay, Stage};
use crate::app::share_code::{Shared, SharedKind};
use crate::base::error::Result;
use crate::base::store::{has_extension, text};
use crate::platform::storage::files;
use crate::sand::picture;

impl Stage {
    /// Reads a stage file. Also returns a notice if its picture has colours that are not exact.
    pub fn read(path: &Path) -> Result<(Self, Option<String>)> {
        Self::read_as(path, Self::name_of_file(path), Purpose::Play)
    }

    /// The name of a stage whose file gives it none.
    pub(super) fn name_of_file(path: &Path) -> String {
        one_line(&path.file_stem().unwrap_or_default().to_string_lossy(), MAX_NAME_CHARS)
    }

    /// Reads the editor's draft, which need not have a name or anything to solve yet.
    pub fn read_draft(path: &Path) -> Result<Self> {
        Ok(Self::read_as(path, String::new(), Purpose::Draft)?.0)
    }

    fn read_as(path: &Path, default_name: String, purpose: Purpose) -> Result<(Self, Option<String>)> {
        let folder = path.parent().unwrap_or(Path::new(""));
        Self::from_document(&files::read_document(path)?, default_name, purpose, |file| {
            picture::read_sized(&files::find(folder, file), [SIDE; 2])
        })
    }

    pub fn shared(&self) -> Shared {
        Shared { kind: SharedKind::Puzzle, bytes: self.to_toml().into() }
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write(path, |out| out.write_all(self.to_toml().as_bytes()))
    }
}

impl Replay {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(files::read(path, Self::MAX_BYTES)?).map_err(|cause| text::cannot_read(path, cause))
    }

    pub fn shared(&self) -> Shared {
        Shared { kind: SharedKind::Replay, bytes: self.to_bytes() }
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write(path, |out| out.write_all(&self.to_bytes()))
    }
}

/// A replay, a puzzle or a stage, checked and written anew, so that it needs no other file.
pub(crate) fn shared_file(path: &Path) -> Result<Shared> {
    if has_extension(path, Replay::EXTENSION) {
        return Ok(Replay::read(path)?.shared());
    }
    match build::Puzzle::read(path) {
        Some(puzzle) => Ok(puzzle?.shared()),
        None => Ok(Stage::read(path)?.0.shared()),
    }
}
