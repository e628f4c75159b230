//! The menus, through egui_kittest.

use egui::Key;

use super::player::Player;
use crate::app::user_data::Best;
use crate::ui::input::Action;

#[test]
fn every_page_of_the_lobby_opens_and_closes_by_keyboard_alone() {
    let mut player = Player::new(|_| {});
    player.press(&[Key::Enter]);
    for (down, label) in [(1, "First Light"), (1, "Oracle"), (4, "Target"), (1, "Open a replay file")] {
        player.press(&[Key::ArrowDown].repeat(down));
        player.press(&[Key::Enter]);
        assert!(player.sees(label) && !player.sees("Tutorial"), "{label}");
        player.press(&[Key::Escape]);
    }
    player.press(&[Key::Escape, Key::ArrowUp]);
    assert!(!player.harness.state().has_quit);
    player.press(&[Key::Enter]);
    assert!(player.harness.state().has_quit);
}

#[test]
fn a_stage_is_locked_until_one_near_it_is_cleared() {
    for (cleared, starts) in [("nothing", false), ("first-light", true)] {
        let mut player =
            Player::new(|app| app.user_data.progress.record(cleared, Best { score: 200, cost: 3 }, false));
        player.click(&["Play", "Campaign", "Pillars"]);
        assert_eq!(player.sees("Pause"), starts);
    }
}

#[test]
fn settings_change_by_keyboard_alone_and_are_saved_at_once() {
    let mut player = Player::new(|_| {});
    player.press(&[Key::End, Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    player.press(&[Key::Tab, Key::Tab, Key::Tab, Key::Enter, Key::ArrowLeft, Key::ArrowLeft, Key::Escape]);
    player.press(&[Key::Tab, Key::Tab, Key::Enter, Key::Enter, Key::F11, Key::I, Key::Escape]);
    let saved = player.settings_on_disk();
    assert_eq!((saved.volume, saved.keys.key(Action::Up)), (60, Key::I));
    player.press(&[Key::Home, Key::ArrowLeft]);
    assert!(player.sees("뒤로") && !player.sees("Back"));
}

#[test]
fn a_game_that_is_left_is_offered_on_the_title_screen() {
    let mut player = Player::new(|_| {});
    assert!(!player.sees("Continue"));
    player.click(&["Play", "Quick game", "Medium"]);
    player.harness.key_down(Key::Space);
    player.harness.run_steps(30);
    player.harness.key_up(Key::Space);
    player.press(&[Key::Escape]);
    player.click(&["Title screen", "Continue"]);
    assert!(player.sees("Pause") && player.harness.state().app.notices.is_empty());
}

#[test]
fn a_screen_that_cannot_be_opened_leaves_the_player_where_they_were_with_the_reason() {
    let mut player = Player::new(|app| {
        let mut replay = crate::games::bingo::rules::Replay::read(&crate::sand::tests::case_path(
            "formats/replay-v1.replay",
        ))
        .unwrap();
        replay.moves.truncate(2);
        replay.moves.reverse();
        let folder = app.storage.path("unfinished").unwrap();
        std::fs::create_dir_all(&folder).unwrap();
        replay.write(&folder.join("broken.replay")).unwrap();
    });
    player.click(&["Continue"]);
    assert!(player.sees("Continue") && player.harness.state().app.notices[0].contains("broken.replay"));
}
