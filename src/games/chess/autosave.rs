//! Saves each game after every turn: as JSON while it can be continued, and as PGN once it is over or
//! abandoned.

use std::path::{Path, PathBuf};

use cozy_chess::util::{display_uci_move, parse_uci_move};
use cozy_chess::{Color, Square};
use serde::{Deserialize, Serialize};

use super::import;
use super::opponent::{EngineCommand, Level};
use super::options::GameOptions;
use super::rules::{Game, Turn, TurnAction, pgn};
use super::session::Session;
use crate::app::context::AppContext;
use crate::app::user_data::make_folder;
use crate::base::error::{Error, Result};
use crate::base::store::{self, save_files, text};

const FORMAT: &str = "sand-bingo-chess";
const VERSION: u32 = 1;
/// The longest game that the rules allow takes a fifth of this.
const MAX_FILE_BYTES: u64 = 1 << 20;
const FOLDER: &str = "chess";
const REMOVAL: &str = "remove ";

#[derive(Serialize, Deserialize)]
struct Record {
    format: String,
    version: u32,
    date: String,
    start: String,
    plays_white: bool,
    level: u32,
    engine: Option<String>,
    removals: u32,
    seed: Option<u32>,
    /// Moves as UCI writes them, and removals as in `remove d8`.
    turns: Vec<String>,
}

pub(super) struct Autosave {
    name: String,
    /// The day on which the game began, in PGN's form.
    date: String,
    /// The game's last save. It is deleted once a newer file has been written.
    unfinished: Option<PathBuf>,
    /// The session's revision at the last attempt to save, and at the last success.
    tried: u32,
    kept: u32,
}

impl Autosave {
    pub fn new() -> Self {
        let name = save_files::new_name("json");
        let date = jiff::ZonedDateTime::now().datetime().date().to_string().replace('-', ".");
        Self { name, date, unfinished: None, tried: 0, kept: 0 }
    }

    /// The game that was saved last. Files that cannot be read are reported and left as they are.
    pub fn latest(app: &mut AppContext) -> Option<(Self, GameOptions, Game)> {
        let paths = save_files::newest_first(&app.user_data.folders.as_ref()?.data.join(FOLDER), "json");
        let keep_aside = |problem: &Error| Error::new(format!("{problem}. It is kept as it is."));
        paths
            .iter()
            .find_map(|path| Self::read(path).inspect_err(|problem| app.report(&keep_aside(problem))).ok())
    }

    pub fn read(path: &Path) -> Result<(Self, GameOptions, Game)> {
        let contents = text::decode(&text::read_bytes(path, MAX_FILE_BYTES)?);
        let record: Record =
            text::versioned_json(&contents, (FORMAT, VERSION), "it is not a saved game of chess")
                .map_err(|cause| text::cannot_read(path, cause))?;
        let damaged =
            |cause: &str| text::cannot_read(path, format!("it is damaged: {}", cause.trim_end_matches('.')));
        let options = GameOptions {
            player: if record.plays_white { Color::White } else { Color::Black },
            level: Level::numbered(record.level).ok_or_else(|| damaged("there is no such level"))?,
            engine: record.engine.map(EngineCommand::parse),
            removals: record.removals.min(GameOptions::MAX_REMOVALS),
            start: import::parse_fen(&record.start).map_err(|cause| damaged(&cause.to_string()))?,
            seed: record.seed,
        };
        let mut game = options.new_game();
        for (number, written) in (1..).zip(&record.turns) {
            let action = match written.strip_prefix(REMOVAL) {
                Some(square) => square.parse::<Square>().ok().map(TurnAction::Remove),
                None => parse_uci_move(game.board(), written).ok().map(TurnAction::Move),
            };
            action
                .filter(|&action| game.apply(action).is_ok())
                .ok_or_else(|| damaged(&format!("turn {number} is against the rules")))?;
        }
        Ok((Self { date: record.date, unfinished: Some(path.to_owned()), ..Self::new() }, options, game))
    }

    pub fn pgn(&self, session: &Session) -> String {
        let built_in = || format!("Robotic arm, level {}", session.options.level.number);
        pgn::write(&session.game, &self.date, &session.engine_name().unwrap_or_else(built_in))
    }

    pub fn export(&self, session: &Session, path: &Path) -> Result<()> {
        store::write_atomically(path, |out| out.write_all(self.pgn(session).as_bytes()))
    }

    /// Saves the game if it has changed. A failed save is retried at the next change, or when
    /// `is_last_chance`.
    pub fn save(&mut self, session: &Session, is_last_chance: bool, app: &mut AppContext) {
        if session.revision != if is_last_chance { self.kept } else { self.tried } {
            self.write(session, session.game.ending().is_some(), app);
        }
    }

    /// Archives the game as PGN, and starts a new file for the next game.
    pub fn close(&mut self, session: &Session, app: &mut AppContext) {
        self.write(session, true, app);
        *self = Self { tried: session.revision, kept: session.revision, ..Self::new() };
    }

    fn write(&mut self, session: &Session, is_done: bool, app: &mut AppContext) {
        self.tried = session.revision;
        let Some(folder) = app.user_data.folders.as_ref().map(|folders| folders.data.join(FOLDER)) else {
            return;
        };
        let path = folder.join(&self.name);
        let written = match (session.game.turns().is_empty(), is_done) {
            (true, _) => Ok(None),
            (_, true) => make_folder(&folder)
                .and_then(|()| self.export(session, &path.with_extension("pgn")))
                .map(|()| None),
            (_, false) => make_folder(&folder)
                .and_then(|()| store::write_json(&path, &self.record(session)))
                .map(|()| Some(path)),
        };
        match written {
            Ok(unfinished) => {
                let older = std::mem::replace(&mut self.unfinished, unfinished);
                if let Some(older) = older.filter(|older| Some(older) != self.unfinished.as_ref()) {
                    let _ = std::fs::remove_file(older);
                }
                self.kept = session.revision;
            }
            Err(problem) => app.report(&problem),
        }
    }

    fn record(&self, Session { options, game, .. }: &Session) -> Record {
        let written = |turn: &Turn| match turn.action {
            TurnAction::Move(played) => display_uci_move(&turn.before, played).to_string(),
            TurnAction::Remove(square) => format!("{REMOVAL}{square}"),
        };
        Record {
            format: FORMAT.to_owned(),
            version: VERSION,
            date: self.date.clone(),
            start: game.start().to_string(),
            plays_white: options.player == Color::White,
            level: options.level.number,
            engine: options.engine.as_ref().map(ToString::to_string),
            removals: options.removals,
            seed: options.seed,
            turns: game.turns().iter().map(written).collect(),
        }
    }
}
