//! An external engine, driven through the Universal Chess Interface.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use cozy_chess::util::{display_uci_move, parse_uci_move};

use super::command::EngineCommand;
use super::levels::Level;
use super::{Score, SearchRequest, SearchResult};
use crate::platform::child_process::{ChildProcess, Output};
use crate::platform::clock::Stopwatch;
use crate::platform::storage::files;

const MAX_NAME_CHARS: usize = 40;
const MAX_QUOTE_CHARS: usize = 160;
/// Scores are clamped to this, so that they can be negated and subtracted.
const MAX_SCORE: i64 = 1_000_000;
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long an engine has to obey `stop` or `quit`.
const GRACE_PERIOD: Duration = Duration::from_millis(1500);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EngineError {
    Missing,
    CannotStart(String),
    /// It did not complete the handshake.
    NotUci,
    Died,
    Hung,
    /// It played this illegal move.
    Illegal(String),
}

/// Why the engine gave no answer.
pub(super) enum NoAnswer {
    Failed(EngineError),
    Cancelled,
}

pub(super) struct Engine {
    pub command: EngineCommand,
    pub name: Option<String>,
    /// The latest line that is no part of the protocol. It often says why an engine failed.
    pub last_words: Option<String>,
    /// Whether every command has had its reply. If not, a late reply could be taken for a new one.
    pub is_idle: bool,
    has_shaken_hands: bool,
    skill_levels: Option<RangeInclusive<i32>>,
    /// The game that `ucinewgame` was last sent for.
    game_id: Option<u32>,
    /// How late any reply may be.
    timeout: Duration,
    process: ChildProcess,
}

/// Joins an engine's words into a short line that is safe to show. `None` if nothing is left.
fn printable(words: &[&str], max_chars: usize) -> Option<String> {
    let line: String =
        words.join(" ").chars().filter(|letter| !letter.is_control()).take(max_chars).collect();
    (!line.is_empty()).then_some(line)
}

/// The number that follows `key`.
fn number_after<T: std::str::FromStr>(words: &[&str], key: &str) -> Option<T> {
    words.windows(2).find(|pair| pair[0] == key)?[1].parse().ok()
}

impl Engine {
    /// Starts the process in the program's own folder, where engines look for their books and networks.
    pub fn spawn(command: &EngineCommand, timeout: Duration) -> Result<Self, EngineError> {
        let EngineCommand { program, arguments } = command.resolved().ok_or(EngineError::Missing)?;
        let real_path = files::canonical(&program);
        let process = ChildProcess::spawn(&program, &arguments, real_path.parent().unwrap_or(Path::new(".")));
        Ok(Self {
            command: command.clone(),
            name: None,
            last_words: None,
            is_idle: true,
            has_shaken_hands: false,
            skill_levels: None,
            game_id: None,
            timeout,
            process: process.map_err(|cause| EngineError::CannotStart(cause.to_string()))?,
        })
    }

    /// Returns the engine's move. For a hint it only does the handshake, and returns `None`.
    pub fn answer(
        &mut self,
        request: &SearchRequest,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<SearchResult>, NoAnswer> {
        if !self.has_shaken_hands {
            self.handshake(is_cancelled).map_err(|no_answer| match no_answer {
                NoAnswer::Failed(_) => NoAnswer::Failed(EngineError::NotUci),
                NoAnswer::Cancelled => NoAnswer::Cancelled,
            })?;
        }
        if request.is_hint {
            return Ok(None);
        }
        self.prepare(request, is_cancelled)?;
        self.search(request, is_cancelled).map(Some)
    }

    fn handshake(&mut self, is_cancelled: &dyn Fn() -> bool) -> Result<(), NoAnswer> {
        let (mut name, mut skill_levels) = (None, None);
        self.send("uci");
        self.wait_for(self.timeout, is_cancelled, |words| {
            match words {
                ["id", "name", rest @ ..] => name = printable(rest, MAX_NAME_CHARS),
                ["option", "name", "Skill", "Level", "type", "spin", rest @ ..] => {
                    let limit = |key, default| i32::from(number_after::<i16>(rest, key).unwrap_or(default));
                    skill_levels = Some(limit("min", 0)..=limit("max", 20));
                }
                _ => {}
            }
            (words == ["uciok"]).then_some(())
        })?;
        self.name = name;
        self.skill_levels = skill_levels;
        self.has_shaken_hands = true;
        Ok(())
    }

    fn prepare(&mut self, request: &SearchRequest, is_cancelled: &dyn Fn() -> bool) -> Result<(), NoAnswer> {
        if let Some((weakest, strongest)) = self.skill_levels.clone().map(RangeInclusive::into_inner) {
            let [step, steps] = [request.level, Level::HIGHEST].map(|level| level.number as i32 - 1);
            let skill = weakest + (strongest - weakest) * step / steps;
            self.send(&format!("setoption name Skill Level value {skill}"));
        }
        if self.game_id.replace(request.game_id) != Some(request.game_id) {
            self.send("ucinewgame");
        }
        self.send("isready");
        self.wait_for(self.timeout, is_cancelled, |words| (words == ["readyok"]).then_some(()))
    }

    fn search(
        &mut self,
        SearchRequest { history, level, .. }: &SearchRequest,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<SearchResult, NoAnswer> {
        let mut position = format!("position fen {}", history.start);
        for (index, (board, &played)) in history.boards().iter().zip(&history.moves).enumerate() {
            position +=
                &format!("{} {}", if index == 0 { " moves" } else { "" }, display_uci_move(board, played));
        }
        self.send(&position);
        self.send(&format!("go movetime {}", level.engine_millis));
        let mut score = None;
        let mut read = |words: &[&str]| {
            score = score_in(words).or(score);
            let best = || printable(words.get(1..2).unwrap_or_default(), MAX_NAME_CHARS).unwrap_or_default();
            (words.first() == Some(&"bestmove")).then(best)
        };
        let answer =
            self.wait_for(self.timeout + Duration::from_millis(level.engine_millis), is_cancelled, &mut read);
        if matches!(answer, Err(NoAnswer::Cancelled)) {
            // An engine that does not stop is left not idle, and so is replaced.
            self.send("stop");
            let _ = self.wait_for(GRACE_PERIOD, &|| false, &mut read);
        }
        let (said, board) = (answer?, history.end());
        match parse_uci_move(&board, &said.to_lowercase()).ok().filter(|&best| board.is_legal(best)) {
            Some(best) => {
                Ok(SearchResult { best, score: score.map(|score| score.seen_by(board.side_to_move())) })
            }
            None => Err(NoAnswer::Failed(EngineError::Illegal(said))),
        }
    }

    fn send(&mut self, line: &str) {
        self.is_idle = false;
        self.process.send_line(line);
    }

    /// Reads lines, split into words, until `parse` returns something for one.
    fn wait_for<T>(
        &mut self,
        mut time_left: Duration,
        is_cancelled: &dyn Fn() -> bool,
        mut parse: impl FnMut(&[&str]) -> Option<T>,
    ) -> Result<T, NoAnswer> {
        while !is_cancelled() {
            let began = Stopwatch::start();
            match self.process.next_output(POLL_INTERVAL) {
                Output::Closed => return Err(NoAnswer::Failed(EngineError::Died)),
                Output::NothingYet => {}
                Output::Stderr(line) => {
                    self.note_words(&String::from_utf8_lossy(&line).split_whitespace().collect::<Vec<_>>())
                }
                Output::Stdout(line) => {
                    let line = String::from_utf8_lossy(&line);
                    let words: Vec<&str> = line.split_whitespace().collect();
                    if let Some(found) = parse(&words) {
                        self.is_idle = true;
                        return Ok(found);
                    }
                    match words[..] {
                        ["info", "string", ref text @ ..] => self.note_words(text),
                        ["id" | "option" | "info", ..] => {}
                        _ => self.note_words(&words),
                    }
                }
            }
            // The wait is capped, so that time in which the whole machine slept does not count.
            let waited = began.elapsed().min(10 * POLL_INTERVAL);
            time_left = time_left.checked_sub(waited).ok_or(NoAnswer::Failed(EngineError::Hung))?;
        }
        Err(NoAnswer::Cancelled)
    }

    fn note_words(&mut self, words: &[&str]) {
        self.last_words = printable(words, MAX_QUOTE_CHARS).or(self.last_words.take());
    }
}

/// The score in an `info` line about the best move, for the side to move.
fn score_in(words: &[&str]) -> Option<Score> {
    let is_other_move = number_after::<u32>(words, "multipv").is_some_and(|rank| rank != 1);
    if words.first() != Some(&"info") || words.contains(&"string") || is_other_move {
        return None;
    }
    let number = |unit| Some(number_after::<i64>(words, unit)?.clamp(-MAX_SCORE, MAX_SCORE) as i32);
    number("cp").map(Score::Centipawns).or(number("mate").map(Score::Mate))
}

impl Drop for Engine {
    /// Asks the engine to quit, and gives it time to close its output before it is killed.
    fn drop(&mut self) {
        self.send("quit");
        self.process.close_input();
        let _ = self.wait_for(GRACE_PERIOD, &|| false, |_| None::<()>);
    }
}
