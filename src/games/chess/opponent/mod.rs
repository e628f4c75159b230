//! The computer's side: the built-in search or a UCI engine, on a thread of its own.

mod command;
mod evaluation;
mod levels;
mod mates;
pub(super) mod measure;
mod search;
#[cfg(test)]
mod tests;
mod uci;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub(super) use command::{EngineCommand, split_words};
use cozy_chess::{Color, Move};
pub(super) use levels::Level;
use search::search;
pub(super) use uci::EngineError;
use uci::{Engine, NoAnswer};

use super::rules::History;
use crate::base::error::{Error, Result};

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

/// A handle to the search thread, which works on one request at a time.
pub(super) struct Opponent {
    requests: Option<Sender<(u64, SearchRequest)>>,
    replies: Receiver<(u64, SearchReply)>,
    /// The id of the only request that is not cancelled.
    latest: Arc<AtomicU64>,
    thread: Option<JoinHandle<()>>,
}

impl Opponent {
    pub fn new(timeout: Duration) -> Result<Self> {
        let ((requests, inbox), (outbox, replies)) = (channel::<(u64, SearchRequest)>(), channel());
        let latest = Arc::new(AtomicU64::new(0));
        let wanted = Arc::clone(&latest);
        let work = move || {
            let mut engine = None;
            for (number, request) in inbox {
                let is_cancelled = || wanted.load(Ordering::Relaxed) != number;
                if let Some(found) = answer(&request, &mut engine, timeout, &is_cancelled) {
                    let _ = outbox.send((number, found));
                }
            }
        };
        let thread = std::thread::Builder::new().name("chess".into()).spawn(work);
        let thread =
            thread.map_err(|cause| Error::new(format!("cannot start the opponent's thread: {cause}")))?;
        Ok(Self { requests: Some(requests), replies, latest, thread: Some(thread) })
    }

    /// Sends a request, and cancels any earlier one.
    pub fn ask(&self, request: SearchRequest) {
        self.cancel();
        if let Some(requests) = &self.requests {
            let _ = requests.send((self.latest.load(Ordering::Relaxed), request));
        }
    }

    pub fn cancel(&self) {
        self.latest.fetch_add(1, Ordering::Relaxed);
    }

    pub fn poll(&self) -> Option<SearchReply> {
        let latest = self.latest.load(Ordering::Relaxed);
        self.replies.try_iter().find(|(number, _)| *number == latest).map(|(_, answer)| answer)
    }
}

impl Drop for Opponent {
    /// Waits for the thread, so that no engine process is left running.
    fn drop(&mut self) {
        self.cancel();
        self.requests = None;
        self.thread.take().map(JoinHandle::join);
    }
}

fn answer(
    request: &SearchRequest,
    running: &mut Option<Engine>,
    timeout: Duration,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<SearchReply> {
    if is_cancelled() {
        return None;
    }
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
    let began = Instant::now();
    let must_stop = || is_cancelled() || began.elapsed() > MAX_SEARCH_TIME;
    let result =
        result.or_else(|| Some(search(&request.history, request.level, request.seed, &must_stop)?.0))?;
    Some(SearchReply {
        result,
        engine_name: running.as_ref().and_then(|engine| engine.name.clone()),
        engine_error,
    })
}
