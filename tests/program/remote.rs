//! The relay and remote Versus from the outside. Every address is on loopback, and belongs to the test that uses it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::Value;

use super::xvfb::Desktop;
use super::*;

struct Running(Child);

impl Running {
    fn start(mut command: Command) -> Self {
        Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    fn first_line_of_json(&mut self) -> Value {
        let line = BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next();
        serde_json::from_str(&line.expect("it printed nothing").unwrap()).unwrap()
    }

    fn wait_for_notice(&mut self, part: &str) {
        let mut notices = BufReader::new(self.0.stderr.as_mut().unwrap()).lines();
        assert!(notices.any(|notice| notice.unwrap().contains(part)), "it never said {part:?}");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// With no display and no adapter, on a free port. Returns its address too.
fn start_relay(arguments: &[&str]) -> (Running, String) {
    let mut relay =
        Running::start(without_adapters(program(&[&["relay", "--json", "--bind", "0"], arguments].concat())));
    let address = relay.first_line_of_json()["address"].as_str().unwrap().to_owned();
    (relay, address)
}

fn player(room: &str, data: &Path, arguments: &[&str]) -> Command {
    let mut command = without_adapters(program(&["match", "--player", "random", "--room", room]));
    command.args(arguments).env("XDG_DATA_HOME", data);
    command
}

#[test]
fn two_programs_play_a_game_with_no_gpu_and_one_that_is_killed_gets_its_seat_back() {
    let folder = tempfile::tempdir().unwrap();
    let (_relay, address) = start_relay(&[]);
    assert!(address.starts_with("127.0.0.1:"));
    let room = format!("ws://{address}/game-1");
    let record = folder.path().join("game.replay");
    let ana = || {
        Running::start(player(
            &room,
            folder.path(),
            &["--json", "--name", "Ana", "--record", record.to_str().unwrap()],
        ))
    };
    let mut first = ana();
    first.wait_for_notice("waiting for a friend");
    let seats = folder.path().join("sand-bingo/seats");
    let has_seat = || {
        seats
            .read_dir()
            .into_iter()
            .flatten()
            .any(|file| file.unwrap().path().extension() == Some("json".as_ref()))
    };
    assert!(
        (0..3000).any(|_| has_seat() || (std::thread::sleep(std::time::Duration::from_millis(10)), false).1)
    );
    drop(first);

    let mut mud = Running::start(player(&room, folder.path(), &["--json", "--engine", "reference"]));
    mud.wait_for_notice("\"Ana\" has dropped out");
    let [oasis, mud] = [ana().first_line_of_json(), mud.first_line_of_json()];
    assert_eq!(
        [&oasis["side"], &mud["side"], &mud["opponent"], &mud["engine"]],
        ["oasis", "mud", "Ana", "reference"]
    );
    assert_eq!(
        [&oasis["digest"], &oasis["wins"], &oasis["losses"]],
        [&mud["digest"], &mud["losses"], &mud["wins"]]
    );
    let replayed = succeed(program(&["replay", "--headless", "--engine", "cpu", record.to_str().unwrap()])).0;
    assert_eq!(replayed["digest"], oasis["digest"]);
}

#[test]
fn each_refusal_is_one_message() {
    let folder = tempfile::tempdir().unwrap();
    let (relay, address) = start_relay(&["--max-rooms", "1"]);
    fail(program(&["relay", "--bind", &address]), &["is in use"]);
    fail(program(&["relay", "--bind", "127.0.0.1:x"]), &["is not an address"]);
    fail(
        program(&["relay", "--bind", "0", "--web", folder.path().to_str().unwrap()]),
        &["has no index.html"],
    );
    let mut waiting = Running::start(player(&format!("ws://{address}/one"), folder.path(), &[]));
    waiting.wait_for_notice("waiting for a friend");
    fail(player(&format!("ws://{address}/two"), folder.path(), &[]), &["the relay is full"]);
    fail(player(&format!("wss://{address}/two"), folder.path(), &[]), &["cannot reach a relay", &address]);
    drop(relay);
}

#[test]
fn the_benchmark_carries_its_games() {
    let figures = succeed(without_adapters(program(&["relay", "--bench", "3", "--seconds", "1"]))).0;
    assert!((0.3..2.0).contains(&figures["player_kb_a_second_with_headers"].as_f64().unwrap()), "{figures}");
    assert!(figures["games"] == 3.0 && figures["peak_memory_mb"].as_f64().unwrap() > 1.0, "{figures}");
}

#[test]
fn the_window_plays_a_turn_against_a_program_and_keeps_the_game_when_that_is_stopped() {
    let (_relay, address) = start_relay(&[]);
    let room = format!("ws://{address}/game");
    let mut desktop = Desktop::new();
    std::fs::create_dir_all(desktop.path("config/sand-bingo")).unwrap();
    std::fs::write(desktop.path("config/sand-bingo/settings.toml"), "flat_view = true\nghost = false")
        .unwrap();
    let mut friend = Running::start(player(&room, &desktop.path("friend"), &[]));
    friend.wait_for_notice("waiting for a friend");
    desktop.open(desktop.program(&["play", "bingo", "--room", &room]));
    let on_the_floor = |desktop: &mut Desktop, test| desktop.count(345..935, 640..668, test);
    desktop.wait_until("the friend's pour lands", |desktop| on_the_floor(desktop, is_oasis) > 300);
    let before = on_the_floor(&mut desktop, is_oasis);
    // A press counts only once the turn has come.
    desktop.wait_until("the friend answers the own pour", |desktop| {
        desktop.xdotool("mousemove 400 200 mouseup 1 mousedown 1 sleep 0.5");
        on_the_floor(desktop, is_oasis) > before + 500
    });
    desktop.xdotool("mouseup 1 key Escape sleep 0.5 key Down Down Down Return sleep 0.5 key Down Return");
    friend.wait_for_notice("Mud has left. The game so far is in");
    let replays = desktop.path("data/sand-bingo/replays");
    desktop.wait_until("the replay is kept", |_| replays.read_dir().is_ok_and(|files| files.count() > 0));
}
