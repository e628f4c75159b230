//! The sign while work is unsaved, and the question on leaving.

use egui::{Event, Key, PointerButton, pos2};

use super::player::Player;
use crate::app::user_data::Best;
use crate::games::{self, Launch};
use crate::sand::materials::{Material, files};

const QUESTION: &str = "Save elsewhere";

/// A sandbox with a stroke of wall that cannot be saved, since a file is in place of its folder.
fn with_unsaved_drawing() -> Player {
    let mut player = Player::new(|_| {});
    std::fs::create_dir_all(player.data("")).unwrap();
    std::fs::write(player.data("sandbox"), "in the way").unwrap();
    let scene = Some(crate::sand::Source::parse("empty:60x40".into()).unwrap());
    player.open(
        games::ALL.iter().find(|game| game.name == "sandbox").unwrap(),
        &Launch { scene, ..Default::default() },
    );
    player.press(&[Key::Num3]);
    for pressed in [true, false] {
        let (pos, button) = (pos2(700.0, 400.0), PointerButton::Primary);
        player.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Default::default() });
    }
    player
}

fn leave_sandbox(player: &mut Player) {
    player.press(&[Key::Escape, Key::ArrowDown, Key::Enter]);
    player.wait_until(|player| player.sees(QUESTION) || player.sees("Quit"));
}

fn has_walls(path: &std::path::Path) -> bool {
    files::read(path, None).unwrap().field.count(Material::Wall) > 0
}

#[test]
fn the_sign_stays_up_until_a_retry_succeeds() {
    let mut player = with_unsaved_drawing();
    player.wait_until(|player| player.shows_text("Not saved yet"));
    // Far longer than any notice lasts.
    player.harness.run_steps(100);
    assert!(player.shows_text("Not saved yet"));
    std::fs::remove_file(player.data("sandbox")).unwrap();
    player.wait_until(|player| !player.shows_text("Not saved yet"));
    assert!(has_walls(&player.data("sandbox/in-progress.png")));
}

#[test]
fn leaving_unsaved_work_offers_to_stay_or_to_save_it_elsewhere() {
    let mut player = with_unsaved_drawing();
    leave_sandbox(&mut player);
    player.click(&["Stay"]);
    assert!(!player.sees(QUESTION) && !player.sees("Quit"));

    leave_sandbox(&mut player);
    player.click(&[QUESTION]);
    let elsewhere = player.data("rescued.png");
    player.harness.event(Event::Text(elsewhere.display().to_string()));
    player.press(&[Key::Enter]);
    assert!(has_walls(&elsewhere) && player.sees("Quit") && !player.shows_text("Not saved yet"));
}

#[test]
fn work_that_was_left_unsaved_is_asked_about_again_only_at_the_end() {
    let mut player = with_unsaved_drawing();
    leave_sandbox(&mut player);
    player.click(&["Leave anyway", "Credits"]);
    assert!(!player.sees(QUESTION) && player.shows_text("Not saved yet"));
    player.close_window();
    assert!(player.sees(QUESTION) && !player.harness.state().has_quit);
    player.click(&["Quit without saving"]);
    assert!(player.harness.state().has_quit);
}

#[test]
fn results_that_cannot_be_saved_are_asked_about_at_the_end() {
    let mut player =
        Player::new(|app| app.user_data.progress.record("easy", Best { score: 1, cost: 1 }, false));
    std::fs::write(player.data("").components().as_path(), "in the way").unwrap();
    player.click(&["Credits"]);
    assert!(!player.sees(QUESTION) && player.shows_text("Not saved yet"));
    player.close_window();
    assert!(player.sees(QUESTION));
    std::fs::remove_file(player.data("").components().as_path()).unwrap();
    player.wait_until(|player| player.harness.state().has_quit);
    assert!(player.data("progress.json").exists());
}
