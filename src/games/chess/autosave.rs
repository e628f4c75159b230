//! Saves each game after every turn: as JSON while it can be continued, and as PGN once it is over or
//! abandoned.

use cozy_chess::util::{display_uci_move, parse_uci_move};
use cozy_chess::{Color, Square};
use serde::{Deserialize, Serialize};

use super::import;
use super::opponent::{EngineCommand, Level};
use super::options::GameOptions;
use super::rules::{Game, Turn, TurnAction, pgn};
use super::session::Session;
use crate::app::context::AppContext;
use crate::app::keeper::{Work, WorkKind};
use crate::base::error::{Error, Result};
use crate::base::store::text;
use crate::platform::clock;

const FORMAT: &str = "sand-bingo-chess";
const VERSION: u32 = 1;
/// The longest game that the rules allow takes a fifth of the limit.
const GAMES: WorkKind = WorkKind { folder: "chess", extension: "json", max_bytes: 1 << 20, slot: None };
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
    work: Work,
    /// The day on which the game began, in PGN's form.
    date: String,
    /// The session's revision when the keeper was last given it.
    revision: u32,
}

impl Autosave {
    pub fn new(app: &mut AppContext) -> Self {
        Self {
            work: app.keeper.begin(&GAMES),
            date: clock::today().to_string().replace('-', "."),
            revision: 0,
        }
    }

    /// The game that was saved last. Those that cannot be read are reported and left as they are.
    pub fn latest(app: &mut AppContext) -> Option<(Self, GameOptions, Game)> {
        let saves = app.storage.newest_first(GAMES.folder, GAMES.extension);
        saves.inspect_err(|problem| app.report(problem)).ok()?.iter().find_map(|save| {
            let resumed = Self::resume(&save.name, app);
            resumed
                .inspect_err(|problem| app.report(&Error::new(format!("{problem}. It is kept as it is."))))
                .ok()?
        })
    }

    /// `None` if another copy of the program has just finished that game.
    fn resume(name: &str, app: &mut AppContext) -> Result<Option<(Self, GameOptions, Game)>> {
        let Some(bytes) = app.storage.read(name, GAMES.max_bytes)? else { return Ok(None) };
        let unreadable = |cause: String| app.storage.cannot_read(name, &cause);
        let record: Record =
            text::versioned_json(&text::decode(&bytes), (FORMAT, VERSION), "it is not a saved game of chess")
                .map_err(unreadable)?;
        let damaged = |cause: &str| unreadable(format!("it is damaged: {}", cause.trim_end_matches('.')));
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
        let work = app.keeper.resume(&GAMES, name, &bytes);
        Ok(Some((Self { work, date: record.date, revision: 0 }, options, game)))
    }

    pub fn pgn(&self, session: &Session) -> String {
        let built_in = || format!("Robotic arm, level {}", session.options.level.number);
        pgn::write(session.game(), &self.date, &session.engine_name().unwrap_or_else(built_in))
    }

    /// Gives the keeper the game, if it has changed.
    pub fn save(&mut self, session: &Session) {
        if std::mem::replace(&mut self.revision, session.revision) == session.revision {
            return;
        }
        if session.game().ending().is_some() || session.game().turns().is_empty() {
            return self.archiver(session)();
        }
        let mut json = serde_json::to_vec_pretty(&self.record(session)).expect("a record is plain data");
        json.push(b'\n');
        self.work.save(json);
    }

    /// A function that keeps the game, as it is now, as PGN in place of its save. A game with no turns leaves nothing.
    pub fn archiver(&self, session: &Session) -> impl FnOnce() + use<> {
        let work = self.work.clone();
        let pgn = (!session.game().turns().is_empty()).then(|| self.pgn(session));
        move || match pgn {
            Some(pgn) => work.finish(GAMES.folder, "pgn", pgn.into_bytes()),
            None => work.discard(),
        }
    }

    fn record(&self, session: &Session) -> Record {
        let options = &session.options;
        let game = session.game();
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
