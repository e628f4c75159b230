//! The computer's side: the built-in search or a UCI engine, beside the frames.

mod command;
mod evaluation;
mod levels;
mod mates;
pub(super) mod measure;
mod search;
#[cfg(test)]
mod tests;
mod uci;

use std::time::Duration;

pub(super) use command::{EngineCommand, split_words};
use cozy_chess::{Color, Move};
pub(super) use levels::Level;
use search::search;
pub(super) use uci::EngineError;
use uci::{Engine, NoAnswer};

use super::rules::History;
use crate::base::error::Result;
use crate::platform::clock::Stopwatch;
use crate::platform::tasks::{Task, Worker};

/// How long an engine may be late with any answer.
pub(super) const ENGINE_TIMEOUT: Duration = Duration::from_secs(10);
/// The built-in search's time limit, which only a slow machine reaches.
const MAX_SEARCH_TIME: Duration = Duration::from_millis(1900);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// Mate in this many moves. Negative for the side that is mated.
    Mate(i32),
}

impl Score {
    /// Converts a score from White's point of view to that of `side`, or back.
    pub fn seen_by(self, side: Color) -> Self {
        match (self, side) {
            (_, Color::White) => self,
            (Self::Centipawns(count), _) => Self::Centipawns(-count),
            (Self::Mate(moves), _) => Self::Mate(-moves),
        }
    }

    /// The score in centipawns, clamped to twenty pawns. A mate counts as twenty.
    pub fn centipawns(self) -> i32 {
        match self {
            Self::Centipawns(count) => count.clamp(-2000, 2000),
            Self::Mate(moves) => 2000 * moves.signum(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SearchResult {
    pub best: Move,
    /// The score from White's point of view. A UCI engine may give none.
    pub score: Option<Score>,
}

pub(super) struct SearchRequest {
    pub history: History,
    pub level: Level,
    pub seed: u32,
    pub engine: Option<EngineCommand>,
    /// Differs from one game to the next, so that a UCI engine can be told of a new game.
    pub game_id: u32,
    /// Whether this is for the player's hint. The built-in search answers, but the engine is still started,
    /// so that a bad one is reported early.
    pub is_hint: bool,
}

pub(super) struct SearchReply {
    pub result: SearchResult,
    pub engine_name: Option<String>,
    /// Why the UCI engine failed, and its last words. If it did, the result is from the built-in search.
    pub engine_error: Option<(EngineError, Option<String>)>,
}

/// Works on the newest request alone. Dropping it waits, so that no engine process is left running.
pub(super) struct Opponent {
    search: Option<Task<Option<SearchReply>>>,
    worker: Worker<Option<Engine>>,
    timeout: Duration,
}

impl Opponent {
    pub fn new(timeout: Duration) -> Self {
        Self { search: None, worker: Worker::new("chess"), timeout }
    }

    /// Cancels any earlier request.
    pub fn ask(&mut self, request: SearchRequest) {
        let timeout = self.timeout;
        let search = self
            .worker
            .run(move |engine, cancel| Ok(answer(&request, engine, timeout, &|| cancel.is_cancelled())));
        self.search = Some(search);
    }

    pub fn cancel(&mut self) {
        self.search = None;
    }

    pub fn poll(&mut self) -> Result<Option<SearchReply>> {
        Task::poll(&mut self.search).unwrap_or(Ok(None))
    }
}

fn answer(
    request: &SearchRequest,
    running: &mut Option<Engine>,
    timeout: Duration,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<SearchReply> {
    running.take_if(|engine| !engine.is_idle || Some(&engine.command) != request.engine.as_ref());
    let ask_engine = |command| match running {
        Some(engine) => engine.answer(request, is_cancelled),
        None => {
            let engine = Engine::spawn(command, timeout).map_err(NoAnswer::Failed)?;
            running.insert(engine).answer(request, is_cancelled)
        }
    };
    let (result, engine_error) = match request.engine.as_ref().map_or(Ok(None), ask_engine) {
        Ok(result) => (result, None),
        Err(NoAnswer::Failed(error)) => {
            (None, Some((error, running.take().and_then(|mut engine| engine.last_words.take()))))
        }
        Err(NoAnswer::Cancelled) => return None,
    };
    let began = Stopwatch::start();
    let must_stop = || is_cancelled() || began.elapsed() > MAX_SEARCH_TIME;
    let result =
        result.or_else(|| Some(search(&request.history, request.level, request.seed, &must_stop)?.0))?;
    Some(SearchReply {
        result,
        engine_name: running.as_ref().and_then(|engine| engine.name.clone()),
        engine_error,
    })
}
