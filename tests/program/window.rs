//! Sand Bingo in the real window.

use std::ops::Range;

use super::xvfb::Desktop;
use super::*;

/// At 1280 x 720 the board spans x = 340 to 940 and y = 70 to 670.
pub const LEFT: Range<usize> = 345..640;
pub const RIGHT: Range<usize> = 645..935;
pub const FLOOR: Range<usize> = 560..665;

/// The columns of the panel that shows a result, beside the board.
const RESULT: Range<usize> = 970..1270;

fn is_lit_button(pixel: [u8; 3]) -> bool {
    pixel == [240, 190, 104]
}

pub fn shows_menu(desktop: &mut Desktop, columns: Range<usize>) -> bool {
    desktop.count(columns, 100..700, is_lit_button) > 6000
}

/// Over 1500 when it is full.
pub fn gauge(desktop: &Desktop) -> usize {
    desktop.count(70..290, 10..70, |pixel| pixel == [92, 199, 214])
}

pub fn wait_for_the_turn(desktop: &mut Desktop) {
    desktop.wait_until("the gauge is full", |desktop| gauge(desktop) > 1500);
}

#[test]
fn the_player_pours_with_the_mouse_and_the_bot_answers_there() {
    let mut desktop = Desktop::new();
    desktop.open(desktop.program(&["play", "bingo", "--seed", "1"]));
    wait_for_the_turn(&mut desktop);
    // The ghost is in the middle, where the pointer starts. The first frame comes from the top down, over the
    // dunes behind the start's notice.
    desktop.wait_until("an empty floor", |desktop| {
        desktop.count(345..520, FLOOR, |pixel| is_oasis(pixel) || is_mud(pixel)) == 0
    });

    desktop.xdotool("mousemove 480 200 mousedown 1");
    desktop.wait_until("a pile of Oasis", |desktop| desktop.count(LEFT, FLOOR, is_oasis) > 1500);
    desktop.wait_until("Mud lands on it", |desktop| desktop.count(LEFT, FLOOR, is_mud) > 1200);
    desktop.xdotool("mouseup 1");
    assert_eq!(desktop.count(RIGHT, FLOOR, |pixel| is_oasis(pixel) || is_mud(pixel)), 0);

    // In a tall window the board is at x = 40 to 640, with the same sand in it.
    desktop.xdotool(&format!("windowsize {} 680 1040", desktop.window));
    desktop.wait_until("the board moves", |desktop| desktop.count(140..220, 610..665, is_oasis) > 600);
}

#[test]
fn the_keyboard_alone_goes_from_the_title_to_a_victory_that_is_kept_and_replays() {
    let mut desktop = Desktop::new();
    std::fs::create_dir_all(desktop.path("config/sand-bingo")).unwrap();
    std::fs::write(desktop.path("config/sand-bingo/settings.toml"), "reduced_motion = true\ntime_scale = 0")
        .unwrap();
    desktop.open(desktop.program(&[]));
    desktop.wait_until("the title", |desktop| shows_menu(desktop, 60..440));
    desktop.xdotool("key Return");
    desktop.wait_until("the modes", |desktop| desktop.count(60..85, 100..700, is_lit_button) > 600);
    desktop.xdotool("key Down Return");
    desktop.wait_until("the campaign", |desktop| desktop.count(68..116, 415..470, is_lit_button) > 600);
    desktop.xdotool("key Return");

    let results = desktop.path("data/sand-bingo/progress.json");
    for turn in 0.. {
        assert!(turn < 60, "no victory");
        desktop.wait_until("a turn or the result", |desktop| {
            gauge(desktop) > 1500 || shows_menu(desktop, RESULT)
        });
        desktop.xdotool("keyup Return");
        if results.exists() {
            break;
        }
        // Enter pours, and after a defeat it plays again.
        desktop.xdotool("keydown Return");
        desktop
            .wait_until("the gauge is empty", |desktop| gauge(desktop) < 100 && !shows_menu(desktop, RESULT));
    }
    assert!(std::fs::read_to_string(results).unwrap().contains("first-light"));
    desktop.xdotool("key End Return");
    desktop.wait_until("the title again", |desktop| shows_menu(desktop, 60..440));
    desktop.xdotool("key End Return");
    desktop
        .wait_until("a clean exit", |desktop| desktop.exit_status().is_some_and(|status| status.success()));

    let replay = desktop.path("data/sand-bingo/replays").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(succeed(program(&["replay", "--headless", replay.to_str().unwrap()])).0["result"], "won");
}

#[test]
fn the_first_start_shows_a_notice_while_it_waits_and_then_the_title() {
    let mut desktop = Desktop::new();
    let mut command = desktop.program(&[]);
    command.env("XDG_CACHE_HOME", desktop.path("cache"));
    // As if another copy were timing the kernels, for as long as the test likes.
    std::fs::create_dir_all(desktop.path("cache/sand-bingo")).unwrap();
    let lock = std::fs::File::create(desktop.path("cache/sand-bingo/.sand-bingo-tuning.json-lock")).unwrap();
    lock.lock().unwrap();
    desktop.start(command);
    desktop.wait_until("the notice", |desktop| {
        !desktop.xdotool("search --onlyvisible --name Preparing").is_empty()
            && desktop.count(300..980, 300..420, |pixel| pixel == [255, 244, 224]) > 200
    });
    drop(lock);
    desktop.wait_until("the title", |desktop| shows_menu(desktop, 60..440));
    assert!(!desktop.xdotool("search --onlyvisible --name Bingo").is_empty());
}

#[test]
fn a_display_without_the_right_adapter_gets_one_message() {
    let desktop = Desktop::new();
    fail(
        without_adapters(desktop.program(&["play", "bingo"])),
        &["no graphics adapter", "mesa-vulkan-drivers"],
    );
    fail(desktop.program(&["--adapter", "abacus"]), &["no adapter is called 'abacus'"]);
}
