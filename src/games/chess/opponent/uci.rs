//! An outside engine, spoken to in the Universal Chess Interface.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use cozy_chess::util::{display_uci_move, parse_uci_move};

use super::{Level, Score, SearchResult};
use crate::games::chess::rules::History;

/// Debian installs engines here, and it is often not on the PATH.
const GAMES_FOLDER: &str = "/usr/games";
/// A longer line is read in pieces.
const LONGEST_LINE: u64 = 16 << 10;
const GLANCE: Duration = Duration::from_millis(20);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EngineError {
    Missing,
    CannotStart(String),
    /// It did not answer the greeting.
    NotUci,
    Died,
    Hung,
    Illegal(String),
}

/// Why a question got no answer.
pub(super) enum Silence {
    EngineError(EngineError),
    Cancelled,
}

pub(super) struct Engine {
    pub program: PathBuf,
    pub name: Option<String>,
    has_skill_levels: bool,
    /// How long it may be late.
    timeout: Duration,
    child: Child,
    lines: Receiver<String>,
}

/// A path, or a bare name on the PATH, in Debian's folder of games or in the present folder.
pub(crate) fn find(program: &Path) -> Option<PathBuf> {
    let is_bare = program.parent().is_some_and(|folder| folder.as_os_str().is_empty());
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&search_path).chain([GAMES_FOLDER.into()]).filter(|_| is_bare);
    let geometry = folders.map(|folder| folder.join(program)).chain([program.to_owned()]);
    let mut spellings =
        geometry.flat_map(|path| [path.with_added_extension(std::env::consts::EXE_EXTENSION), path]);
    std::path::absolute(spellings.find(|path| path.is_file())?).ok()
}

fn forward(output: ChildStdout, lines: SyncSender<String>) {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
        && lines.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
    {
        line.clear();
    }
}

/// Short, and safe to show.
fn tidied(words: &[&str]) -> String {
    words.join(" ").chars().filter(|letter| !letter.is_control()).take(40).collect()
}

impl Engine {
    pub fn start(
        program: &Path,
        timeout: Duration,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Self, Silence> {
        let cannot_start =
            |cause: io::Error| Silence::EngineError(EngineError::CannotStart(cause.to_string()));
        let mut command = Command::new(find(program).ok_or(Silence::EngineError(EngineError::Missing))?);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let (child, (sender, lines)) = (command.spawn().map_err(cannot_start)?, sync_channel(256));
        let mut engine =
            Self { program: program.to_owned(), name: None, has_skill_levels: false, timeout, child, lines };
        let output = engine.child.stdout.take();
        let reader = std::thread::Builder::new().name("chess engine's output".into());
        reader.spawn(move || output.map(|output| forward(output, sender))).map_err(cannot_start)?;

        let (mut name, mut has_skill_levels) = (None, false);
        let greeted = engine.ask("uci", Duration::ZERO, is_cancelled, |words| {
            match words {
                ["id", "name", rest @ ..] => name = Some(tidied(rest)).filter(|name| !name.is_empty()),
                ["option", "name", "Skill", "Level", "type", "spin", ..] => has_skill_levels = true,
                _ => {}
            }
            (words == ["uciok"]).then_some(())
        });
        greeted.map_err(|silence| match silence {
            Silence::EngineError(_) => Silence::EngineError(EngineError::NotUci),
            withdrawn => withdrawn,
        })?;
        (engine.name, engine.has_skill_levels) = (name, has_skill_levels);
        Ok(engine)
    }

    pub fn choose(
        &mut self,
        line: &History,
        level: Level,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<SearchResult, Silence> {
        let skill = format!("setoption name Skill Level value {}\nisready", 5 * (level.number - 1));
        let preparation = if self.has_skill_levels { &skill } else { "isready" };
        self.ask(preparation, Duration::ZERO, is_cancelled, |words| (words == ["readyok"]).then_some(()))?;

        let mut orders = format!("position fen {}", line.start);
        for (index, (board, &played)) in line.boards().iter().zip(&line.moves).enumerate() {
            orders +=
                &format!("{} {}", if index == 0 { " moves" } else { "" }, display_uci_move(board, played));
        }
        orders += &format!("\ngo movetime {}", level.engine_millis);
        let mut score = None;
        let said = self.ask(&orders, Duration::from_millis(level.engine_millis), is_cancelled, |words| {
            score = score_in(words).or(score);
            (words.first() == Some(&"bestmove")).then(|| tidied(words.get(1..2).unwrap_or_default()))
        })?;
        let board = line.end();
        match parse_uci_move(&board, &said.to_lowercase()).ok().filter(|&best| board.is_legal(best)) {
            Some(best) => {
                Ok(SearchResult { best, score: score.map(|score| score.seen_by(board.side_to_move())) })
            }
            None => Err(Silence::EngineError(EngineError::Illegal(said))),
        }
    }

    /// Sends `orders`, and reads lines until `answer` makes something of one.
    fn ask<T>(
        &mut self,
        orders: &str,
        allowed: Duration,
        is_cancelled: &dyn Fn() -> bool,
        mut answer: impl FnMut(&[&str]) -> Option<T>,
    ) -> Result<T, Silence> {
        let sent = self
            .child
            .stdin
            .as_mut()
            .and_then(|input| input.write_all(format!("{orders}\n").as_bytes()).ok());
        sent.ok_or(Silence::EngineError(EngineError::Died))?;
        let mut left = allowed + self.timeout;
        while !is_cancelled() {
            let began = Instant::now();
            match self.lines.recv_timeout(GLANCE) {
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::EngineError(EngineError::Died)),
                Err(RecvTimeoutError::Timeout) => {}
                Ok(line) => {
                    if let Some(found) = answer(&line.split_whitespace().collect::<Vec<_>>()) {
                        return Ok(found);
                    }
                }
            }
            // Time in which the whole machine slept is not the engine's fault.
            left = left
                .checked_sub(began.elapsed().min(10 * GLANCE))
                .ok_or(Silence::EngineError(EngineError::Hung))?;
        }
        Err(Silence::Cancelled)
    }
}

/// Of the best line only, and for the side to move.
fn score_in(words: &[&str]) -> Option<Score> {
    let is_other_line = words.windows(2).any(|pair| pair[0] == "multipv" && pair[1] != "1");
    if words.first() != Some(&"info") || words.contains(&"string") || is_other_line {
        return None;
    }
    words.windows(3).find_map(|three| match (three[0], three[1], three[2].parse::<i16>().ok()?) {
        ("score", "cp", count) => Some(Score::Centipawns(count.into())),
        ("score", "mate", count) => Some(Score::Mate(count.into())),
        _ => None,
    })
}

impl Drop for Engine {
    /// An engine may run behind a script, so its whole group goes.
    fn drop(&mut self) {
        if let Some(mut input) = self.child.stdin.take() {
            let _ = input.write_all(b"quit\n");
        }
        #[cfg(unix)]
        let _ = nix::sys::signal::killpg(
            nix::unistd::Pid::from_raw(self.child.id() as i32),
            nix::sys::signal::SIGKILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
