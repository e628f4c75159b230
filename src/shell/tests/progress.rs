//! The story, the achievements, the calendar, the player's own puzzles and Versus, as a player meets them.

use egui::Key;

use super::player::Player;
use crate::app::user_data::Best;
use crate::games::bingo::rules::daily_puzzle;
use crate::platform::clock;
use crate::sand::tests::case_path;

fn flat_player(cleared: &[&str]) -> Player {
    Player::new(|app| {
        app.user_data.settings.flat_view = true;
        for id in cleared {
            app.user_data.progress.record(id, Best { score: 3, cost: 900 }, false);
        }
    })
}

#[test]
fn a_scene_is_told_once_after_a_win_can_be_skipped_and_is_kept_to_be_read() {
    let mut player = flat_player(&["two-cups", "fountain"]);
    player.click(&["Puzzles", "Pouring puzzles"]);
    for is_told in [true, false] {
        player.click(&["First Pour"]);
        player.pour(150.0, 54);
        player.wait_until(|player| player.sees("Next puzzle"));
        player.click(&["Back to the map"]);
        assert_eq!(player.shows_text("You found my boards"), is_told);
        if is_told {
            player.press(&[Key::Escape]);
        }
    }
    player.press(&[Key::Escape, Key::Escape]);
    player.click(&["Play"]);
    player.press(&[Key::End, Key::ArrowUp, Key::Enter]);
    player.click(&["The Night Shift"]);
    player.press(&[Key::Enter; 3]);
    assert!(player.shows_text("the cup in the right place"));
    player.press(&[Key::Enter]);
    assert!(player.sees("The Night Shift"));
}

#[test]
fn an_older_result_has_its_achievement_and_its_day_on_the_calendar() {
    let today = clock::today();
    let mut player = flat_player(&["first-light", &daily_puzzle::id(today)]);
    player.click(&["Achievements", "Damp Sand"]);
    assert!(player.shows_text("Earned") && player.shows_text("2 / "));
    player.click(&["Back", "Puzzles", "Daily puzzle"]);
    player.wait_until(|player| player.shows_text(" grains\nDays in a row: 1"));
    player.click(&["Copy"]);
    let line = format!("Sand Bingo {today} ★★★ 900 grains, par ");
    assert!(player.harness.state().app.notices.iter().any(|notice| notice.contains(&line)));
    player.click(&["Earlier", &today.first_of_month().yesterday().unwrap().to_string()]);
    assert!(player.sees("Pause"));
}

#[test]
fn a_dropped_puzzle_stands_under_puzzles_with_its_maker_caption_and_result() {
    let mut player = flat_player(&[]);
    player.drop_file(&case_path("formats/stage-v3.toml"));
    player.pour(150.0, 54);
    player.wait_until(|player| player.sees("Try again"));
    player.click(&["Choose another"]);
    assert!(player.sees("One Cup"));
    for text in ["By Zoë 김", "Fill the \"cup\". { $x }", "★★★"] {
        assert!(player.shows_text(text), "{text}");
    }
}

#[test]
fn versus_is_played_with_the_options_chosen_and_comes_back_to_them() {
    let mut player = flat_player(&[]);
    player.click(&["Play", "Versus"]);
    player.press(&[Key::Home, Key::Tab, Key::Tab, Key::Tab, Key::ArrowRight, Key::Tab, Key::ArrowRight]);
    player.click(&["At this computer"]);
    assert!(["Mud +200", "Oasis 0 : 0 Mud"].iter().all(|text| player.shows_text(text)));
    player.click(&["Pause", "Change the options"]);
    player.press(&[Key::Home]);
    assert!(player.shows_text("Lead by 200") && player.shows_text("Mud pours first"));
}

#[test]
fn build_puzzles_open_from_their_map_and_a_dropped_one_is_listed() {
    let mut player = flat_player(&[]);
    player.click(&["Puzzles", "Build puzzles"]);
    player.press(&[Key::Enter]);
    assert!(player.sees("Run"));
    let file = case_path("formats/build-v1.toml");
    player.drop_file(&file);
    assert_eq!(player.data("stages/given").read_dir().unwrap().count(), 1);
}
