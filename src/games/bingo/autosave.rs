//! Saves every game as it is played. Each one that is opened gets a new file, so two copies of the
//! program never write the same one.

use std::path::{Path, PathBuf};

use super::rules::{Game, Mode, Outcome, Replay};
use crate::app::context::AppContext;
use crate::app::user_data::{Best, Folders, make_folder};
use crate::base::store::save_files;

const UNFINISHED: &str = "unfinished";
pub(super) const FINISHED: &str = "replays";
/// Lists show only the newest. No file is ever removed to make room.
const MAX_LISTED: usize = 60;

pub(super) struct Autosave {
    name: String,
    /// The file that holds the game as last saved, and goes once a newer one is safely written.
    unfinished: Option<PathBuf>,
    is_closed: bool,
}

impl Autosave {
    pub fn new(continues: Option<PathBuf>) -> Self {
        Self { name: save_files::new_name(Replay::EXTENSION), unfinished: continues, is_closed: false }
    }

    /// Saves `game` to be continued or, once it is over or `is_given_up`, to be watched.
    pub fn save(&mut self, game: &Game, is_given_up: bool, app: &mut AppContext) {
        let result = match (game.stage.mode, game.outcome()) {
            (Mode::Puzzle, _) => game.puzzle_stars().map(i64::from),
            (Mode::SevenDays, Some(_)) => Some(game.oasis_points.into()),
            (Mode::Duel, Some(Outcome::Victory)) => Some(game.net_score()),
            _ => None,
        };
        if let Some(score) = result.filter(|_| !game.stage.id.is_empty()) {
            let rounds = if game.stage.mode == Mode::Puzzle { game.grains_used } else { game.round };
            app.user_data.progress.record(&game.stage.id, Best { score, rounds }, game.assisted);
            app.save();
        }
        let Some(folders) = &app.user_data.folders else { return };
        // A puzzle is over in a minute, and its many tries would bury the games in the list.
        if self.is_closed
            || game.stage.mode == Mode::Puzzle
            || (game.moves.is_empty() && self.unfinished.is_none())
        {
            return;
        }
        let is_done = is_given_up || game.outcome().is_some();
        let folder = folders.data.join(if is_done { FINISHED } else { UNFINISHED });
        let path = folder.join(&self.name);
        if let Err(problem) = make_folder(&folder).and_then(|()| Replay::of(game).write(&path)) {
            return app.report(&problem);
        }
        if let Some(older) = self.unfinished.replace(path.clone()).filter(|older| *older != path) {
            let _ = std::fs::remove_file(older);
        }
        self.is_closed = is_done;
    }
}

/// The replays in `folder`, newest first. Files that cannot be read are reported and left as they are.
fn read_all<'a>(app: &'a mut AppContext, folder: &str) -> impl Iterator<Item = (PathBuf, Replay)> + use<'a> {
    let listing = |folders: &Folders| save_files::newest_first(&folders.data.join(folder), Replay::EXTENSION);
    let paths = app.user_data.folders.as_ref().map(listing).unwrap_or_default();
    paths.into_iter().take(MAX_LISTED).filter_map(|path| {
        let replay = Replay::read(&path).inspect_err(|problem| app.report(problem)).ok()?;
        Some((path, replay))
    })
}

pub(crate) fn latest_unfinished(app: &mut AppContext) -> Option<(PathBuf, Replay)> {
    read_all(app, UNFINISHED).next()
}

/// All saved games. Those that can be continued come first, and are marked with `true`.
pub(super) fn all(app: &mut AppContext) -> Vec<(PathBuf, Replay, bool)> {
    let mut games: Vec<_> = read_all(app, UNFINISHED).map(|(path, replay)| (path, replay, true)).collect();
    games.extend(read_all(app, FINISHED).map(|(path, replay)| (path, replay, false)));
    games
}

/// When a game was saved, as in "2026-12-25 18:04", or the file's own name if the player has changed it.
pub(super) fn when(path: &Path) -> String {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    match name.is_ascii() && name.len() == 26 && name[..10].parse::<jiff::civil::Date>().is_ok() {
        true => format!("{} {}:{}", &name[..10], &name[11..13], &name[13..15]),
        false => name.into_owned(),
    }
}
