//! Sand Bingo and the sandbox in the real window.

use std::ops::Range;

use super::xvfb::Desktop;
use super::*;

/// At 1280 x 720 the board spans x = 340 to 940 and y = 70 to 670.
pub const LEFT: Range<usize> = 345..640;
pub const RIGHT: Range<usize> = 645..935;
pub const FLOOR: Range<usize> = 560..665;

pub fn shows_menu(desktop: &mut Desktop, columns: Range<usize>) -> bool {
    desktop.count(columns, 100..700, |pixel| pixel == [240, 190, 104]) > 6000
}

pub fn wait_for_the_turn(desktop: &mut Desktop) {
    desktop.wait_until("the gauge is full", |desktop| desktop.count(70..290, 10..70, is_oasis) > 1500);
}

#[test]
fn the_player_pours_with_the_mouse_and_the_bot_answers_there() {
    let mut desktop = Desktop::new();
    desktop.open(desktop.program(&["play", "bingo", "--seed", "1"]));
    wait_for_the_turn(&mut desktop);
    assert_eq!(desktop.count(345..935, FLOOR, |pixel| is_oasis(pixel) || is_mud(pixel)), 0);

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
    let first_line =
        |desktop: &mut Desktop| desktop.count(60..100, 100..700, |pixel| pixel == [240, 190, 104]);
    desktop.wait_until("the title", |desktop| shows_menu(desktop, 60..440));
    // A key that comes during a fade is dropped, so each is pressed until its page shows.
    let press_until =
        |desktop: &mut Desktop, keys: &str, what: &str, shown: &dyn Fn(&mut Desktop) -> bool| {
            desktop.xdotool(keys);
            desktop.wait_until(what, shown);
        };
    press_until(&mut desktop, "key Return", "the modes", &|desktop| first_line(desktop) > 1200);
    press_until(&mut desktop, "key Down Return", "the campaign", &|desktop| {
        desktop.count(60..100, 100..180, |pixel| pixel == [240, 190, 104]) > 1200
    });
    desktop.xdotool("key Return");

    let results = desktop.path("data/sand-bingo/progress.json");
    while !results.exists() {
        wait_for_the_turn(&mut desktop);
        desktop.xdotool("keydown space");
        desktop.wait_until("the pour ends", |desktop| desktop.count(70..290, 10..70, is_oasis) < 100);
        desktop.xdotool("keyup space");
        desktop.wait_until("the next turn or the end", |desktop| {
            results.exists() || desktop.count(70..290, 10..70, is_oasis) > 1500
        });
    }
    assert!(std::fs::read_to_string(results).unwrap().contains("first-light"));
    desktop.wait_until("the result", |desktop| shows_menu(desktop, 440..840));
    desktop.xdotool("key End Return");
    desktop.wait_until("the title again", |desktop| shows_menu(desktop, 60..440));
    desktop.xdotool("key End Return");
    desktop
        .wait_until("a clean exit", |desktop| desktop.exit_status().is_some_and(|status| status.success()));

    let replay = desktop.path("data/sand-bingo/replays").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(succeed(program(&["replay", "--headless", replay.to_str().unwrap()])).0["result"], "won");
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

#[test]
fn the_sandbox_takes_a_brush_stroke_and_f3_shows_the_awake_tiles() {
    let is_dirty_tile = |[red, green, blue]: [u8; 3]| red > 65 && green < 45 && blue < red;
    let mut desktop = Desktop::new();
    desktop.open(desktop.program(&["play", "sandbox", "--scene", "empty:300x200"]));
    desktop.wait_until("the tools", |desktop| desktop.count(20..70, 80..140, is_oasis) > 500);
    desktop.xdotool("key 2 mousemove 700 200 mousedown 1");
    desktop.wait_until("a pile of Mud", |desktop| desktop.count(600..800, 600..665, is_mud) > 3000);
    assert!(desktop.count(600..800, 250..400, is_dirty_tile) < 1000);
    desktop.xdotool("key F3");
    desktop
        .wait_until("the stream's tiles", |desktop| desktop.count(600..800, 250..400, is_dirty_tile) > 8000);
    assert_eq!(desktop.count(300..400, 50..150, is_dirty_tile), 0);
}
