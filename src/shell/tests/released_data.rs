//! The settings and data folders that version 0.1 wrote while it was played.

use std::path::Path;

use super::player::Player;
use crate::app::user_data::{Best, Settings};
use crate::games::{self, Launch};
use crate::sand::tests::case_path;

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

#[test]
fn the_settings_results_and_saved_games_of_version_0_1_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&case_path("formats/user-data-0.1"), folder.path());
    let mut player = Player::in_folder(folder, |_| {});
    let user_data = &player.harness.state().app.user_data;
    assert_eq!(user_data.settings, Settings { mute: true, flat_view: true, ..Settings::default() });
    assert_eq!(user_data.progress.best("first-light"), Some((Best { score: 250, rounds: 6 }, false)));

    player.click(&["Continue"]);
    assert!(player.sees("Pause"));
    player.open(games::ALL.iter().find(|game| game.name == "chess").unwrap(), &Launch::default());
    player.click(&["Continue"]);
    assert!(!player.sees("Continue"));
    assert_eq!(player.harness.state().app.notices, [""; 0]);
}
