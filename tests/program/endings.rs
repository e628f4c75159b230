//! Signals, kills, crashes and lost devices: nothing is lost, and nothing is left behind.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use super::desktops::{notices, playing, pour_on_the_left};
use super::window::shows_menu;
use super::xvfb::{Desktop, send_signal};
use super::*;

fn exit_code(desktop: &mut Desktop) -> Option<i32> {
    desktop.wait_until("the program ends", |desktop| desktop.exit_status().is_some());
    desktop.exit_status()?.code()
}

#[test]
fn a_signal_and_a_crash_both_save_first() {
    for signal in [Some("TERM"), None] {
        let mut desktop = playing(&["--fault-key"], &[]);
        // F11's change of setting is saved only when the screen is left.
        desktop.xdotool("key F11 key Escape");
        desktop.wait_until("the pause menu", |desktop| shows_menu(desktop, 440..840));
        let settings = desktop.path("config/sand-bingo/settings.toml");
        assert!(!settings.exists());
        match signal {
            Some(signal) => desktop.signal(signal),
            None => drop(desktop.xdotool("key F10")),
        }
        assert_eq!(exit_code(&mut desktop), Some(i32::from(signal.is_none())));
        assert_eq!(notices(&desktop, "error: the game met a bug"), usize::from(signal.is_none()));
        assert!(fs::read_to_string(settings).unwrap().contains("fullscreen = true"));
    }
}

#[test]
fn a_loss_straight_after_a_recovery_is_one_more_loss_and_the_sixth_is_explained() {
    let mut desktop = playing(&["--fault-key"], &[]);
    desktop.xdotool("key F9");
    desktop.wait_until("a recovery", |desktop| notices(desktop, "started again") == 1);
    // The last press waits in the queue, and destroys the new device before its first frame.
    desktop.xdotool("key F9 sleep 0.3 key F9");
    desktop.wait_until("another", |desktop| notices(desktop, "started again") >= 2);
    pour_on_the_left(&mut desktop);
    desktop.wait_until("the program gives up", |desktop| {
        desktop.xdotool("key F9");
        desktop.exit_status().is_some()
    });
    assert_eq!(exit_code(&mut desktop), Some(1));
    assert_eq!([notices(&desktop, "lost 6 times within a minute"), notices(&desktop, "panicked")], [1, 0]);
}

fn names_in(folder: &Path) -> Vec<String> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// Starts a long export after the shell has run `prelude`, and waits until it has written something.
fn start_export(folder: &Path, prelude: &str) -> Child {
    // Under `nohup`, or in a script's background job, the tests themselves inherit ignored signals.
    let mut command = Command::new("env");
    command.args(["--default-signal", "sh"]);
    command.args(["-c", &format!("{prelude} exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_sand-bingo")]);
    command.args("sim churn:1024x1024 --engine reference --steps 1500 --out a.gif".split(' '));
    let mut child = command.current_dir(folder).stdout(Stdio::null()).spawn().unwrap();
    while !folder.read_dir().unwrap().flatten().any(|file| file.metadata().is_ok_and(|file| file.len() > 0)) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    child
}

#[test]
fn a_signal_leaves_no_temporary_file_and_the_next_start_removes_that_of_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    for signal in ["INT", "TERM", "HUP", "KILL"] {
        let mut export = start_export(folder.path(), "");
        send_signal(&export, signal);
        assert!(export.wait().unwrap().signal().is_some());
        assert_eq!(names_in(folder.path()).len(), usize::from(signal == "KILL"), "{signal}");
    }
    let mut next = program(&["sim", "tower:20x20", "--engine", "reference", "--out", "b.png"]);
    next.current_dir(&folder);
    succeed(next);
    assert_eq!(names_in(folder.path()), ["b.png"]);
}

#[test]
fn nohup_still_protects_an_export() {
    let folder = tempfile::tempdir().unwrap();
    let mut export = start_export(folder.path(), "trap '' HUP;");
    send_signal(&export, "HUP");
    std::thread::sleep(Duration::from_millis(300));
    let ended = export.try_wait().unwrap();
    export.kill().and_then(|()| export.wait()).unwrap();
    assert!(ended.is_none_or(|status| status.success()));
}
