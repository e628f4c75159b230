//! What Sand Bingo hands to the keeper and when, and the games that it finds there.

use std::path::Path;
use std::time::Duration;

use super::rules::{Game, Mode, Phase, Replay};
use crate::app::context::AppContext;
use crate::app::keeper::{Work, WorkKind};
use crate::base::error::Result;
use crate::platform::clock;

const UNFINISHED: WorkKind =
    WorkKind { folder: "unfinished", extension: Replay::EXTENSION, max_bytes: Replay::MAX_BYTES, slot: None };
pub(super) const FINISHED: &str = "replays";
/// Lists show only the newest. No game is ever removed to make room.
const MAX_LISTED: usize = 60;
/// While sand pours, the game is saved this often. Any other change is saved at once.
const POURING_PERIOD: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(crate) struct SavedGame {
    /// Its name in the data folder.
    pub name: String,
    pub replay: Replay,
    bytes: Vec<u8>,
}

impl SavedGame {
    /// When it was saved, as in "2026-12-25 18:04", or its own name if the player has changed that.
    pub(super) fn when(&self) -> String {
        let name = Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy();
        match name.is_ascii() && name.len() == 26 && name[..10].parse::<jiff::civil::Date>().is_ok() {
            true => format!("{} {}:{}", &name[..10], &name[11..13], &name[13..15]),
            false => name.into_owned(),
        }
    }
}

/// The games in `folder`, newest first. Those that cannot be read are reported and left as they are.
fn list<'a>(app: &'a mut AppContext, folder: &str) -> impl Iterator<Item = SavedGame> + use<'a> {
    let entries = app.storage.newest_first(folder, Replay::EXTENSION);
    let entries = entries.inspect_err(|problem| app.report(problem)).unwrap_or_default();
    entries
        .into_iter()
        .take(MAX_LISTED)
        .filter_map(|entry| read(app, entry.name).inspect_err(|problem| app.report(problem)).ok()?)
}

/// `None` if another copy of the program has just finished it.
fn read(app: &AppContext, name: String) -> Result<Option<SavedGame>> {
    let Some(bytes) = app.storage.read(&name, Replay::MAX_BYTES)? else { return Ok(None) };
    let replay = Replay::parse(bytes.clone()).map_err(|cause| app.storage.cannot_read(&name, &cause))?;
    Ok(Some(SavedGame { name, replay, bytes }))
}

pub(crate) fn latest_unfinished(app: &mut AppContext) -> Option<SavedGame> {
    list(app, UNFINISHED.folder).next()
}

pub(super) fn unfinished(app: &mut AppContext) -> Vec<SavedGame> {
    list(app, UNFINISHED.folder).collect()
}

pub(super) fn finished(app: &mut AppContext) -> Vec<SavedGame> {
    list(app, FINISHED).collect()
}

/// Enough of a game to tell whether its replay has changed.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Revision {
    moves: usize,
    turns: usize,
    pour_ticks: u32,
    is_assisted: bool,
    is_over: bool,
}

impl Revision {
    fn of(game: &Game) -> Self {
        Self {
            moves: game.moves.len(),
            turns: game.turns,
            pour_ticks: if game.phase == Phase::Pouring { game.event_ticks } else { 0 },
            is_assisted: game.assisted,
            is_over: game.outcome().is_some(),
        }
    }
}

/// Hands one game to the keeper whenever it has changed.
pub(super) struct GameSaver {
    /// `None` while there is nothing to continue.
    work: Option<Work>,
    saved: Revision,
    saved_at: Duration,
}

impl GameSaver {
    pub fn new(game: &Game) -> Self {
        // A game that was left with sand still falling may end as it is opened, and that must be saved.
        Self { work: None, saved: Revision { is_over: false, ..Revision::of(game) }, saved_at: clock::now() }
    }

    /// `game` is what `origin` leads to.
    pub fn continuing(game: &Game, origin: &SavedGame, app: &mut AppContext) -> Self {
        Self { work: Some(app.keeper.resume(&UNFINISHED, &origin.name, &origin.bytes)), ..Self::new(game) }
    }

    /// Returns false while a pour's change is waiting for its time, which `at_once` cuts short.
    pub fn save(&mut self, game: &Game, at_once: bool, app: &mut AppContext) -> bool {
        let now = Revision::of(game);
        if now == self.saved {
            return true;
        }
        let has_only_poured =
            !game.is_resting && Revision { pour_ticks: now.pour_ticks, ..self.saved } == now;
        if has_only_poured && !at_once && clock::now() < self.saved_at + POURING_PERIOD {
            return false;
        }
        if now.is_over || (game.stage.mode == Mode::Puzzle && game.moves.is_empty()) {
            self.finish(game, app);
        } else if let Some(bytes) = self.hand_over(game) {
            self.work.get_or_insert_with(|| app.keeper.begin(&UNFINISHED)).save(bytes);
        }
        true
    }

    /// Keeps the game to be watched and not continued. Should it go on after all, it is saved anew.
    pub fn finish(&mut self, game: &Game, app: &mut AppContext) {
        let bytes = self.hand_over(game);
        // A puzzle's many tries would bury the games in the list.
        match (self.work.take(), bytes.filter(|_| game.stage.mode != Mode::Puzzle)) {
            (work, Some(bytes)) => work.unwrap_or_else(|| app.keeper.begin(&UNFINISHED)).finish(
                FINISHED,
                Replay::EXTENSION,
                bytes,
            ),
            (Some(work), None) => work.discard(),
            (None, None) => {}
        }
    }

    /// The bytes to save, unless the game has never had a move.
    fn hand_over(&mut self, game: &Game) -> Option<Vec<u8>> {
        self.saved = Revision::of(game);
        self.saved_at = clock::now();
        (!game.moves.is_empty() || self.work.is_some()).then(|| Replay::of(game).to_bytes())
    }
}
