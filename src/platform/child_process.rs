//! Other programs, such as a chess engine, spoken to in lines.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use super::tasks::start_thread;

/// A longer line is read in pieces.
const MAX_LINE_BYTES: u64 = 16 << 10;
/// Where Debian installs games, and Homebrew everything. A program started from a desktop has neither on its PATH.
const USUAL_FOLDERS: [&str; 3] = ["/usr/games", "/opt/homebrew/bin", "/usr/local/bin"];

/// What a program has written. A line includes its end.
pub(crate) enum Output {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    NothingYet,
    /// It has closed both, as it does when it ends.
    Closed,
}

/// A running program. Dropping it kills the program and all that it has started.
pub(crate) struct ChildProcess {
    child: Child,
    output: Receiver<Output>,
}

impl ChildProcess {
    /// Starts `program` in `folder`, with no console window.
    pub fn spawn(program: &Path, arguments: &[impl AsRef<OsStr>], folder: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        let (lines, output) = sync_channel(256);
        let mut process = Self { child: command.spawn()?, output };
        forward(process.child.stdout.take(), Output::Stdout, lines.clone())?;
        forward(process.child.stderr.take(), Output::Stderr, lines)?;
        Ok(process)
    }

    /// A failed write is ignored: the program has ended then, which its output tells.
    pub fn send_line(&mut self, line: &str) {
        if let Some(input) = &mut self.child.stdin {
            let _ = input.write_all(format!("{line}\n").as_bytes());
        }
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// Blocks for up to `timeout`, so call it from a task.
    pub fn next_output(&self, timeout: Duration) -> Output {
        self.output.recv_timeout(timeout).unwrap_or_else(|cause| match cause {
            RecvTimeoutError::Timeout => Output::NothingYet,
            RecvTimeoutError::Disconnected => Output::Closed,
        })
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = nix::sys::signal::killpg(
            nix::unistd::Pid::from_raw(self.child.id() as i32),
            nix::sys::signal::SIGKILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Starts a thread that sends each line of `pipe` to `lines`.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    wrap: fn(Vec<u8>) -> Output,
    lines: SyncSender<Output>,
) -> io::Result<()> {
    let mut pipe = BufReader::new(pipe.ok_or(io::ErrorKind::BrokenPipe)?);
    let work = move || {
        let mut line = Vec::new();
        while pipe.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
            if lines.send(wrap(std::mem::take(&mut line))).is_err() {
                return;
            }
        }
    };
    start_thread("child's output", work).map(drop)
}

/// The file of this program.
pub(crate) fn own_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// The absolute path of `program`. A bare name is looked for on the PATH, in the usual folders and in the
/// current one.
pub(crate) fn find_program(program: &Path) -> Option<PathBuf> {
    if super::IS_BROWSER {
        return None;
    }
    places_of(program, &std::env::var_os("PATH").unwrap_or_default()).find_map(|path| absolute_file(&path))
}

fn places_of(program: &Path, search_path: &OsStr) -> impl Iterator<Item = PathBuf> {
    let is_bare = program.parent().is_some_and(|folder| folder.as_os_str().is_empty());
    let folders =
        std::env::split_paths(search_path).chain(USUAL_FOLDERS.map(PathBuf::from)).filter(move |_| is_bare);
    let paths = folders.map(move |folder| folder.join(program)).chain([program.to_owned()]);
    paths.flat_map(|path| [path.with_added_extension(std::env::consts::EXE_EXTENSION), path])
}

/// The absolute path of a file that exists, for a program that runs in another folder. Links are kept.
pub(crate) fn absolute_file(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path).ok().filter(|path| path.is_file())
}

#[cfg(unix)]
#[test]
fn an_app_that_finder_starts_looks_in_both_of_homebrews_folders() {
    let places: Vec<_> = places_of("stockfish".as_ref(), "/usr/bin:/bin".as_ref()).collect();
    let rank = |path| places.iter().position(|place| place == Path::new(path)).expect(path);
    assert!(
        ["/bin/stockfish", "/opt/homebrew/bin/stockfish", "/usr/local/bin/stockfish"].map(rank).is_sorted()
    );
}
