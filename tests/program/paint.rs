//! Paint War from the outside. Every address is on loopback, and belongs to the test that uses it.

use std::io::{BufRead, BufReader, Lines};
use std::net::UdpSocket;
use std::process::{Child, ChildStderr, Stdio};

use super::xvfb::Desktop;
use super::*;

const LOBBY_FIRST: std::ops::Range<usize> = 180..240;
const HOST_FIRST: std::ops::Range<usize> = 230..290;

struct Server {
    process: Child,
    address: String,
    notices: Lines<BufReader<ChildStderr>>,
}

impl Server {
    /// With no display and no adapter, on a free port.
    fn start(arguments: &[&str]) -> Self {
        Self::start_on("0", arguments)
    }

    fn start_on(address: &str, arguments: &[&str]) -> Self {
        let mut command = without_adapters(program(&["serve", "--json", "--bind", address]));
        let mut process =
            command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address =
            serde_json::from_str::<serde_json::Value>(&line).unwrap()["address"].as_str().unwrap().to_owned();
        Self { notices: BufReader::new(process.stderr.take().unwrap()).lines(), process, address }
    }

    fn next_notice(&mut self) -> String {
        self.notices.next().unwrap().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The first seat's paint, and not the darker home.
fn is_blue_paint([red, green, blue]: [u8; 3]) -> bool {
    red < 70 && green > 125 && blue > 140
}

fn is_lit_button(pixel: [u8; 3]) -> bool {
    pixel == [240, 190, 104]
}

fn shows_a_menu(desktop: &mut Desktop) -> bool {
    desktop.count(440..840, 100..620, is_lit_button) > 8000
}

/// With the sun held still.
fn desktop() -> Desktop {
    let desktop = Desktop::new();
    std::fs::create_dir_all(desktop.path("config/sand-bingo")).unwrap();
    std::fs::write(desktop.path("config/sand-bingo/settings.toml"), "time_scale = 0").unwrap();
    desktop
}

/// From the first seat's home, on the arena of seed 1.
fn paint_eastward(desktop: &mut Desktop) {
    let (columns, rows) = (484..524, 474..492);
    desktop.wait_until("the player's card", |desktop| desktop.count(26..48, 402..424, is_blue_paint) > 200);
    desktop.xdotool("keydown d");
    desktop
        .wait_until("a trail", |desktop| desktop.count(columns.clone(), rows.clone(), is_blue_paint) > 250);
    desktop.xdotool("keyup d");
}

#[test]
fn a_server_needs_no_gpu_and_each_refusal_is_one_message() {
    let mut server = Server::start(&["--password", "open sesame"]);
    assert!(server.address.starts_with("127.0.0.1:") && server.next_notice().contains("only this computer"));
    let join = |password: &str| {
        program(&["join", &server.address, "--password", password, "--name", "Ana\n\u{1B}María"])
    };
    fail(join("guess"), &["password is wrong"]);
    fail(join(&"long".repeat(9)), &["too long", "32"]);
    fail(program(&["serve", "--bind", &server.address]), &["is in use"]);
    fail(program(&["serve", "--bind", "127.0.0.1:x"]), &["'127.0.0.1:x' is not an address"]);
    fail(join(" open sesame "), &["no display"]);
    assert_eq!(server.next_notice(), "\"Ana María\" took seat 1");
    assert!(server.next_notice().starts_with("\"Ana María\" left seat 1 to a bot"));

    Command::new("sh").args(["-c", &format!("kill {}", server.process.id())]).status().unwrap();
    assert!(server.process.wait().unwrap().success());

    let mute = UdpSocket::bind("127.0.0.1:0").unwrap();
    fail(program(&["join", &mute.local_addr().unwrap().to_string(), "--name", ""]), &["no server answered"]);
}

#[test]
fn the_benchmark_shows_a_client_under_thirty_kilobytes_a_second() {
    let (figures, _) = succeed(without_adapters(program(&["bench", "--game", "paint"])));
    let figure = |name: &str| figures[name].as_f64().unwrap();
    assert!(
        (3.0..30.0).contains(&figure("most_received_kb_a_second")) && figure("mean_tick_ms") > 0.0,
        "{figures}"
    );
}

#[test]
fn a_player_joins_paints_and_is_told_when_the_server_dies() {
    let (server, mut desktop) = (Server::start(&["--seed", "1", "--bots", "easy"]), desktop());
    desktop.open(desktop.program(&["join", &server.address]));
    paint_eastward(&mut desktop);
    assert!(!shows_a_menu(&mut desktop));
    drop(server);
    desktop.wait_until("the message", shows_a_menu);
}

#[test]
fn a_solo_match_starts_at_once_and_the_keyboard_alone_goes_on_to_host_one_that_answers_while_paused() {
    let mut desktop = desktop();
    desktop.open(desktop.program(&["play", "paint", "--seed", "1"]));
    paint_eastward(&mut desktop);
    desktop.xdotool("key Escape");
    desktop.wait_until("the pause menu", shows_a_menu);
    desktop.xdotool("key Down Down Return");
    desktop.wait_until("the question", |desktop| {
        desktop.count(440..840, 100..260, |pixel| pixel == [255, 244, 224]) < 100
    });
    desktop.xdotool("key Down Return");
    let shows_a_card = |desktop: &mut Desktop| desktop.count(26..48, 402..424, is_blue_paint) > 200;
    let lit_between = |rows: std::ops::Range<usize>| {
        move |desktop: &mut Desktop| desktop.count(440..840, rows.clone(), is_lit_button) > 8000
    };
    desktop
        .wait_until("the game's menu", |desktop| lit_between(LOBBY_FIRST)(desktop) && !shows_a_card(desktop));
    desktop.xdotool("key Down Return");
    desktop.wait_until("the host's page", lit_between(HOST_FIRST));
    desktop.xdotool("key Down Down Return");
    desktop.wait_until("the port's box", |desktop| {
        !shows_a_menu(desktop) && desktop.count(640..840, 390..450, is_lit_button) > 3000
    });
    let port = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
    desktop.xdotool(&format!("type {port}"));
    desktop.xdotool("key Return");
    desktop.wait_until("the host's page again", shows_a_menu);
    desktop.xdotool("key Home Return");
    desktop.wait_until("the hosted match", shows_a_card);
    desktop.xdotool("key Escape");
    desktop.wait_until("its pause menu", shows_a_menu);
    // It is given a seat, and only then finds that it has nowhere to show it.
    fail(program(&["join", &format!("127.0.0.1:{port}"), "--name", ""]), &["no display"]);
}

#[test]
fn localhost_reaches_a_server_on_either_loopback_address() {
    // A machine may have no IPv6 at all.
    for address in ["127.0.0.1:0", "[::1]:0"].into_iter().filter(|address| UdpSocket::bind(address).is_ok()) {
        let server = Server::start_on(address, &[]);
        let port = server.address.rsplit(':').next().unwrap();
        // It is given a seat, and only then finds that it has nowhere to show it.
        fail(program(&["join", &format!("localhost:{port}"), "--name", ""]), &["no display"]);
    }
}
