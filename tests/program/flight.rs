//! Flight Shooter in the real window.

use super::window::shows_menu;
use super::xvfb::Desktop;
use super::*;

#[test]
fn wrecks_pile_up_as_sand_and_the_last_life_ends_a_run_whose_score_is_kept() {
    let mut desktop = Desktop::new();
    desktop.open(desktop.program(&["play", "flight", "--level", "5", "--seed", "1"]));
    desktop.wait_until("the plane", |desktop| desktop.count(600..680, 530..610, is_oasis) > 100);
    let heap = |desktop: &Desktop| desktop.count(0..1280, 706..720, is_oasis);
    assert_eq!(heap(&desktop), 0);

    desktop.xdotool("keydown j keydown k");
    desktop.wait_until("the result", |desktop| shows_menu(desktop, 440..840));
    assert!(heap(&desktop) > 300);
    let results = std::fs::read(desktop.path("data/sand-bingo/progress.json")).unwrap();
    let results: serde_json::Value = serde_json::from_slice(&results).unwrap();
    assert!(results["unassisted"]["flight-from-5"]["score"].as_u64().unwrap() >= 300, "{results}");
}

#[test]
fn a_level_that_a_game_lacks_is_refused() {
    let desktop = Desktop::new();
    for (game, last) in [("flight", "8"), ("sisyphus", "3"), ("paint", "3")] {
        fail(desktop.program(&["play", game, "--level", "9"]), &["9", &format!("1 to {last}")]);
    }
}
