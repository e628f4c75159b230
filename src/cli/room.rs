//! `--room`, and the game that `sand-bingo match` plays there.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::engines::{EngineChoice, OpenEngine};
use super::{Common, result_word};
use crate::base::console;
use crate::base::error::{Error, Result};
use crate::games::bingo::remote::{Headless, SeatFile, Session, Terms};
use crate::games::bingo::rules::lookahead::Lookahead;
use crate::games::bingo::rules::{ComputerPlayer, Game, Outcome, Phase, Replay, Side, Stage, Style};
use crate::platform::clock::{self, Stopwatch};
use crate::platform::rooms::RoomAddress;
use crate::platform::storage::{DiskStorage, Folders, MemoryStorage, Storage, unique_stem};

pub(super) const HELP: &str =
    "Play Versus in the room at ws://HOST:PORT/CODE or wss://. The first to come makes it";
const IDLE_TIME: Duration = Duration::from_millis(5);
/// How long to wait for the other's last digest, and then for the relay to take the own.
const FAREWELL_TIME: Duration = Duration::from_secs(20);

pub(super) fn parse(given: &str) -> std::result::Result<RoomAddress, &'static str> {
    RoomAddress::parse(given)
        .ok_or("it must be like ws://HOST:PORT/CODE, where the code has 1 to 64 letters, digits, - or _")
}

pub(super) struct RoomGame<'a> {
    pub room: RoomAddress,
    pub style: Style,
    pub name: Option<&'a str>,
    pub seed: u32,
    pub engine: EngineChoice,
    pub record: Option<&'a Path>,
}

/// What a person at the terminal is waiting for, if it is not a move.
fn news(session: &Session) -> Option<String> {
    match session.absentee() {
        _ if session.time_to_reconnect().is_some() => Some("the connection is lost; trying again".to_owned()),
        Some((side, _)) => {
            Some(format!("{:?} has dropped out; their seat waits for two minutes", session.name(side)))
        }
        None if !session.is_in_room() => None,
        None if !session.has_both_players() => {
            Some(format!("waiting for a friend at {}", session.room.socket_url()))
        }
        None => {
            session.own_side().is_none().then(|| "both seats are taken, so this is only watching".to_owned())
        }
    }
}

impl RoomGame<'_> {
    pub fn play(self, common: &Common) -> Result<()> {
        // The rules need a report at every tick, which the CPU gives soonest.
        let choice = if self.engine == EngineChoice::Auto { EngineChoice::Cpu } else { self.engine };
        let mut engine = choice.open(common, &Stage::versus().board, 0)?;
        let mut lookahead = Lookahead::new(engine.another()?);
        let storage: Arc<dyn Storage> = match Folders::of_the_platform() {
            Some(folders) => Arc::new(DiskStorage::open(&folders.data)),
            None => Arc::new(MemoryStorage::default()),
        };
        let name = self.name.map_or_else(|| format!("{:?}", self.style).to_lowercase(), str::to_owned);
        let seat = SeatFile::open(Arc::clone(&storage), &self.room, &format!("match {name}"))?;
        let mut session =
            Session::new(self.room.clone(), seat, &name, Terms { seed: self.seed, ..Terms::default() });
        while !session.is_in_room() && session.stop().is_none() {
            session.update(clock::now());
            clock::sleep(IDLE_TIME);
        }

        // Two players of one style and seed would copy each other.
        let seed = if session.own_side() == Some(Side::Mud) { !self.seed } else { self.seed };
        let mut player = ComputerPlayer::new(self.style, seed, &mut lookahead);
        let mut headless = Headless::new(session);
        let mut told = None;
        let mut over_since = None;
        while headless.session.stop().is_none() && !headless.session.is_result_confirmed() {
            if !headless.step(&mut *engine.sand, &mut player, clock::now())? {
                clock::sleep(IDLE_TIME);
            }
            let news = news(&headless.session);
            if let Some(news) = news.as_ref().filter(|_| news != told) {
                console::notice(format_args!("note: {news}"));
            }
            told = news;
            let is_over = headless.game.as_ref().is_some_and(|game| game.outcome().is_some());
            if is_over && over_since.get_or_insert_with(Stopwatch::start).elapsed() > FAREWELL_TIME {
                console::notice("note: the other player has not confirmed the last turn");
                break;
            }
        }
        let Headless { mut session, game } = headless;
        let stop = session.stop().cloned();
        session.leave_and_wait(FAREWELL_TIME);
        engine.check()?;
        match (stop, game) {
            (None, Some(game)) => self.report(&session, &game, &mut engine, common),
            (stop, game) => {
                let cause = stop.map(|stop| stop.message()).unwrap_or_default();
                let kept = game.filter(|game| !game.moves.is_empty()).map(|game| self.keep(&game, &*storage));
                Err(Error::new(match kept {
                    None => cause,
                    Some(Ok(place)) => format!("{cause} The game so far is in {place}."),
                    Some(Err(problem)) => format!("{cause} The game could not be kept: {problem}"),
                }))
            }
        }
    }

    /// Saves a game that was stopped, and says where.
    fn keep(&self, game: &Game, storage: &dyn Storage) -> Result<String> {
        let replay = Replay::of(game);
        if let Some(path) = self.record {
            return replay.write(path).map(|()| path.display().to_string());
        }
        let name = format!("replays/{}.{}", unique_stem(), Replay::EXTENSION);
        storage.write(&name, &replay.to_bytes()).map(|()| storage.describe(&name))
    }

    /// The result is the own side's, or for a watcher that of Oasis.
    fn report(&self, session: &Session, game: &Game, engine: &mut OpenEngine, common: &Common) -> Result<()> {
        if let Some(path) = self.record {
            Replay::of(game).write(path)?;
        }
        let side = session.own_side().unwrap_or(Side::Oasis);
        let score = if side == Side::Oasis { game.net_score() } else { -game.net_score() };
        let outcome = match score {
            1.. => Outcome::Victory,
            0 => Outcome::Draw,
            _ => Outcome::Defeat,
        };
        let count = |wanted| u32::from(outcome == wanted);
        let digest = engine.digest()?;
        let [name, opponent] = [side, side.other()].map(|side| session.name(side));
        let json = json!({
            "wins": count(Outcome::Victory), "losses": count(Outcome::Defeat), "draws": count(Outcome::Draw),
            "full_boards": u32::from(matches!(game.phase, Phase::Over { board_full: true, .. })),
            "mean_rounds": f64::from(game.round), "mean_oasis": f64::from(game.oasis_points),
            "mean_mud": f64::from(game.mud_points), "engine": engine.name(), "adapter": engine.adapter(),
            "kernel": engine.kernel(), "score": score, "digest": digest, "side": session.own_side(),
            "opponent": opponent,
        });
        let word = result_word(outcome);
        let round = game.round;
        common.print(
            json,
            format_args!("{name} {word} against {opponent} in round {round}\nscore {score}, digest {digest}"),
        )
    }
}
