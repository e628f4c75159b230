//! The real window on a display of its own, driven by xdotool and watched through its pixels.

use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// Only a hang takes this long. No test depends on speed.
const TIMEOUT: Duration = Duration::from_secs(90);

pub struct Desktop {
    server: Child,
    display: String,
    folder: tempfile::TempDir,
    game: Option<Child>,
    pub window: String,
}

impl Desktop {
    pub fn new() -> Self {
        Self::with_screen("1280x1040")
    }

    pub fn with_screen(size: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                &format!("{size}x24"),
                "-nolisten",
                "tcp",
                "-noreset",
                "-fbdir",
            ])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is needed; scripts/test installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { server, display: format!(":{}", number.trim()), folder, game: None, window: String::new() }
    }

    pub fn program(&self, arguments: &[&str]) -> Command {
        let mut command = super::program(arguments);
        command.env("DISPLAY", &self.display).current_dir(self.folder.path());
        command
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("XDG_DATA_HOME", self.path("data"))
            .env("LANGUAGE", "en")
            // No sound device, even on a machine that has one.
            .env("ALSA_CONFIG_PATH", "/dev/null");
        command
    }

    /// A path in the folder that the program runs in, which holds its `config` and `data`.
    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.folder.path().join(name)
    }

    pub fn start(&mut self, mut command: Command) {
        self.game = Some(command.spawn().unwrap());
    }

    /// Starts the program and gives its window, which is at the top left, the focus.
    pub fn open(&mut self, command: Command) {
        self.start(command);
        self.wait_until("the window opens", |desktop| {
            desktop.window = desktop.xdotool("search --onlyvisible --name Bingo");
            !desktop.window.is_empty()
        });
        self.xdotool(&format!("windowmove {0} 0 0 windowfocus --sync {0}", self.window));
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = self.tool("xdotool").args(arguments.split(' ')).output();
        String::from_utf8(output.expect("xdotool is needed; scripts/test installs it").stdout)
            .unwrap()
            .trim()
            .to_owned()
    }

    /// How many pixels of a part of the screen pass `test`.
    pub fn count(&self, columns: Range<usize>, rows: Range<usize>, test: fn([u8; 3]) -> bool) -> usize {
        // An XWD file: a header of big-endian words, a colour table, then rows of BGRX.
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
        let (start, row_bytes) = (word(0) + 12 * word(19), word(12));
        let offsets = rows.flat_map(|y| columns.clone().map(move |x| start + y * row_bytes + 4 * x));
        offsets.filter(|&at| test([dump[at + 2], dump[at + 1], dump[at]])).count()
    }

    pub fn wait_until(&mut self, what: &str, mut happened: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            let ended = self.exit_status();
            if happened(self) {
                return;
            }
            assert!(ended.is_none(), "the program ended ({ended:?}) before this: {what}");
            assert!(Instant::now() < deadline, "this never happened: {what}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// The CPU time that the program has used, in hundredths of a second.
    pub fn cpu_time(&self) -> u64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/stat", self.game.as_ref().unwrap().id())).unwrap();
        status.split(' ').skip(13).take(2).map(|part| part.parse::<u64>().unwrap()).sum()
    }

    pub fn signal(&self, name: &str) {
        send_signal(self.game.as_ref().unwrap(), name);
    }

    /// Another program on this display.
    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn kill(&mut self) {
        if let Some(game) = &mut self.game {
            let _ = game.kill();
            let _ = game.wait();
        }
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.game.as_mut().and_then(|game| game.try_wait().unwrap())
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.kill();
        // Unlike a kill, this lets the server remove its socket.
        send_signal(&self.server, "TERM");
        let _ = self.server.wait();
    }
}

pub fn send_signal(child: &Child, name: &str) {
    let _ = Command::new("sh").args(["-c", &format!("kill -s {name} {}", child.id())]).status();
}
