//! The computer's side: the built-in search or a UCI engine, on a thread of its own.

mod evaluation;
mod levels;
mod mates;
pub(super) mod measure;
mod search;
#[cfg(test)]
mod tests;
mod uci;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use cozy_chess::{Color, Move};
pub(super) use levels::Level;
use search::search;
use uci::{Engine, Silence};
pub(super) use uci::{Fault, find as find_engine};

use super::rules::Line;
use crate::base::error::{Error, Result};

/// How long an engine may be late with any answer.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
/// On a slow machine the built-in search settles for what it has by then.
const LONGEST_THOUGHT: Duration = Duration::from_millis(1900);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    /// Of a pawn.
    Hundredths(i32),
    /// In so many moves. Negative for the side that is mated.
    Mate(i32),
}

impl Score {
    /// Turns White's view into that of `side`, and back.
    pub fn seen_by(self, side: Color) -> Self {
        match (self, side) {
            (_, Color::White) => self,
            (Self::Hundredths(count), _) => Self::Hundredths(-count),
            (Self::Mate(moves), _) => Self::Mate(-moves),
        }
    }

    /// A mate counts as twenty pawns, and nothing counts as more.
    pub fn hundredths(self) -> i32 {
        match self {
            Self::Hundredths(count) => count.clamp(-2000, 2000),
            Self::Mate(moves) => 2000 * moves.signum(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub best: Move,
    /// As White sees it. An engine need not give one.
    pub score: Option<Score>,
}

pub(super) struct Question {
    pub line: Line,
    pub level: Level,
    pub seed: u32,
    pub engine: Option<PathBuf>,
    /// The built-in search gives advice. The engine is only started, so that a bad one is reported early.
    pub is_advice: bool,
}

pub(super) struct Answer {
    pub verdict: Verdict,
    pub engine_name: Option<String>,
    /// With one, the verdict is the built-in search's.
    pub fault: Option<Fault>,
}

/// It works on one question at a time.
pub(super) struct Opponent {
    questions: Option<Sender<(u64, Question)>>,
    answers: Receiver<(u64, Answer)>,
    /// The number of the only question that is still wanted.
    latest: Arc<AtomicU64>,
    thread: Option<JoinHandle<()>>,
}

impl Opponent {
    pub fn new(patience: Duration) -> Result<Self> {
        let ((questions, inbox), (outbox, answers)) = (channel::<(u64, Question)>(), channel());
        let latest = Arc::new(AtomicU64::new(0));
        let wanted = Arc::clone(&latest);
        let work = move || {
            let mut engine = None;
            for (number, question) in inbox {
                let is_withdrawn = || wanted.load(Ordering::Relaxed) != number;
                if let Some(found) = answer(&question, &mut engine, patience, &is_withdrawn) {
                    let _ = outbox.send((number, found));
                }
            }
        };
        let thread = std::thread::Builder::new().name("chess".into()).spawn(work);
        let thread =
            thread.map_err(|cause| Error::new(format!("cannot start the opponent's thread: {cause}")))?;
        Ok(Self { questions: Some(questions), answers, latest, thread: Some(thread) })
    }

    /// In place of any earlier question.
    pub fn ask(&self, question: Question) {
        self.withdraw();
        if let Some(questions) = &self.questions {
            let _ = questions.send((self.latest.load(Ordering::Relaxed), question));
        }
    }

    pub fn withdraw(&self) {
        self.latest.fetch_add(1, Ordering::Relaxed);
    }

    pub fn poll(&self) -> Option<Answer> {
        let latest = self.latest.load(Ordering::Relaxed);
        self.answers.try_iter().find(|(number, _)| *number == latest).map(|(_, answer)| answer)
    }
}

impl Drop for Opponent {
    /// No engine is left running.
    fn drop(&mut self) {
        self.withdraw();
        self.questions = None;
        self.thread.take().map(JoinHandle::join);
    }
}

fn answer(
    question: &Question,
    running: &mut Option<Engine>,
    patience: Duration,
    is_withdrawn: &dyn Fn() -> bool,
) -> Option<Answer> {
    if is_withdrawn() {
        return None;
    }
    // An engine that fails or is interrupted is dropped, so no late answer can pass for a new one.
    let kept = running.take().filter(|engine| Some(&engine.program) == question.engine.as_ref());
    let consult = |program: &PathBuf| {
        let mut engine = kept.map_or_else(|| Engine::start(program, patience, is_withdrawn), Ok)?;
        let verdict =
            (!question.is_advice).then(|| engine.choose(&question.line, question.level, is_withdrawn));
        let verdict = verdict.transpose()?;
        *running = Some(engine);
        Ok(verdict)
    };
    let (verdict, fault) = match question.engine.as_ref().map_or(Ok(None), consult) {
        Ok(verdict) => (verdict, None),
        Err(Silence::Fault(fault)) => (None, Some(fault)),
        Err(Silence::Withdrawn) => return None,
    };
    let began = Instant::now();
    let must_stop = || is_withdrawn() || began.elapsed() > LONGEST_THOUGHT;
    let verdict =
        verdict.or_else(|| Some(search(&question.line, question.level, question.seed, &must_stop)?.0))?;
    Some(Answer { verdict, engine_name: running.as_ref().and_then(|engine| engine.name.clone()), fault })
}
