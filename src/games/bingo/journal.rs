//! Records every game. Each sitting has a file of its own, so two copies never write the same one.

use std::path::{Path, PathBuf};

use super::rules::{Game, Mode, Outcome, Replay};
use crate::home::Home;
use crate::profile::{Best, Folders, make_folder};
use crate::store::sittings;

const UNFINISHED: &str = "unfinished";
const FINISHED: &str = "replays";
/// Lists show only the newest. No file is ever removed to make room.
const MOST_LISTED: usize = 60;

pub(super) struct Journal {
    name: String,
    /// The file that holds the game as last saved, and goes once a newer one is safely written.
    unfinished: Option<PathBuf>,
    is_closed: bool,
}

impl Journal {
    pub fn new(continues: Option<PathBuf>) -> Self {
        Self { name: sittings::new_name(Replay::EXTENSION), unfinished: continues, is_closed: false }
    }

    /// Saves `game` to be continued or, once it is over or `is_given_up`, to be watched.
    pub fn keep(&mut self, game: &Game, is_given_up: bool, home: &mut Home) {
        let result = match (game.stage.mode, game.outcome()) {
            (Mode::SevenDays, Some(_)) => Some(game.oasis_points.into()),
            (Mode::Duel, Some(Outcome::Victory)) => Some(game.net_score()),
            _ => None,
        };
        if let Some(score) = result.filter(|_| !game.stage.id.is_empty()) {
            home.profile.progress.record(&game.stage.id, Best { score, rounds: game.round }, game.assisted);
            home.save();
        }
        let Some(folders) = &home.profile.folders else { return };
        if self.is_closed || (game.moves.is_empty() && self.unfinished.is_none()) {
            return;
        }
        let is_done = is_given_up || game.outcome().is_some();
        let folder = folders.data.join(if is_done { FINISHED } else { UNFINISHED });
        let path = folder.join(&self.name);
        if let Err(problem) = make_folder(&folder).and_then(|()| Replay::of(game).write(&path)) {
            return home.report(&problem);
        }
        if let Some(older) = self.unfinished.replace(path.clone()).filter(|older| *older != path) {
            let _ = std::fs::remove_file(older);
        }
        self.is_closed = is_done;
    }
}

/// The last written first. Files that cannot be read are reported and left as they are.
fn read_all<'a>(home: &'a mut Home, folder: &str) -> impl Iterator<Item = (PathBuf, Replay)> + use<'a> {
    let listing = |folders: &Folders| sittings::newest_first(&folders.data.join(folder), Replay::EXTENSION);
    let paths = home.profile.folders.as_ref().map(listing).unwrap_or_default();
    paths.into_iter().take(MOST_LISTED).filter_map(|path| {
        let replay = Replay::read(&path).inspect_err(|problem| home.report(problem)).ok()?;
        Some((path, replay))
    })
}

pub(crate) fn latest_unfinished(home: &mut Home) -> Option<(PathBuf, Replay)> {
    read_all(home, UNFINISHED).next()
}

/// Those that can be continued come first, each with `true`.
pub(super) fn all(home: &mut Home) -> Vec<(PathBuf, Replay, bool)> {
    let mut games: Vec<_> = read_all(home, UNFINISHED).map(|(path, replay)| (path, replay, true)).collect();
    games.extend(read_all(home, FINISHED).map(|(path, replay)| (path, replay, false)));
    games
}

/// As in "2026-12-25 18:04", or the file's own name if the player has changed it.
pub(super) fn when(path: &Path) -> String {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    match name.is_ascii() && name.len() == 26 && name[..10].parse::<jiff::civil::Date>().is_ok() {
        true => format!("{} {}:{}", &name[..10], &name[11..13], &name[13..15]),
        false => name.into_owned(),
    }
}
