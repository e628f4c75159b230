//! The settings and data folders that version 0.1 wrote while it was played.

use std::path::{Path, PathBuf};

use egui::{Event, Key, Modifiers};

use super::player::Player;
use crate::app::user_data::{Best, Settings};
use crate::games::bingo::rules::{Replay, Stage};
use crate::games::{self, Launch};
use crate::sand::materials::{Material, files};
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
    assert_eq!(user_data.progress.best("first-light"), Some((Best { score: 250, cost: 6 }, false)));

    player.click(&["Continue"]);
    assert!(player.sees("Pause"));
    player.open(games::ALL.iter().find(|game| game.name == "chess").unwrap(), &Launch::default());
    player.click(&["Continue"]);
    assert!(!player.sees("Continue"));
    assert_eq!(player.harness.state().app.notices, ["★ Damp Sand: Win a stage of the trail."]);
}

fn player_with_drawings() -> Player {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&case_path("formats/user-data-0.1-drawings"), folder.path());
    Player::in_folder(folder, |app| app.user_data.settings.flat_view = true)
}

/// Answers the open file dialog with a path, and waits until that exists and the dialog has closed.
fn save_as(player: &mut Player, name: &str) -> PathBuf {
    let path = player.data(name);
    player.harness.event(Event::Text(path.display().to_string()));
    player.press(&[Key::Enter]);
    player.wait_until(|player| path.exists() && !player.shows_text("Cancel"));
    path
}

/// The counts are those that version 0.1 gives for these files.
#[test]
fn the_field_scenes_and_stamps_of_version_0_1_open_whole() {
    let mut player = player_with_drawings();
    let counts = |path: &Path| {
        let field = files::read(path, None).unwrap().field;
        [Material::Wall, Material::Sand, Material::Water, Material::Wood, Material::Source]
            .map(|kind| field.count(kind))
    };
    let command = |player: &mut Player, key| {
        player.harness.key_press_modifiers(Modifiers::COMMAND, key);
        player.settle();
    };
    player.click(&["Sandbox"]);
    command(&mut player, Key::G);
    player.press(&[Key::ArrowDown; 5]);
    player.click(&["Wall: a/b"]);
    player.wait_until(|player| !player.sees("Wall: a/b"));
    command(&mut player, Key::S);
    assert_eq!(counts(&save_as(&mut player, "wall.png")), [144, 0, 0, 0, 0]);

    player.press(&[Key::K]);
    player.press(&[Key::ArrowDown; 6]);
    player.click(&["Log"]);
    player.press(&[Key::Enter]);
    command(&mut player, Key::S);
    assert_eq!(counts(&save_as(&mut player, "stamped.png")), [144, 0, 0, 144, 0]);

    let scenes = player.data("sandbox/scenes").read_dir().unwrap();
    let mut scenes: Vec<_> = scenes.map(|scene| counts(&scene.unwrap().path())).collect();
    scenes.sort_unstable();
    assert_eq!(scenes, [[144, 0, 0, 0, 0], [144, 84, 72, 144, 6], [168, 84, 72, 144, 6]]);
}

#[test]
fn the_draft_puzzle_and_unfinished_game_of_version_0_1_open_whole() {
    let mut player = player_with_drawings();
    let original = |name| {
        let text = std::fs::read_to_string(case_path("formats/user-data-0.1-drawings/data").join(name));
        text.unwrap().replace("version = 2", "version = 3").into_bytes()
    };
    player.click(&["Puzzles", "Pouring editor", "Save"]);
    // A stage takes its file's name, so this is the one that it had.
    assert_eq!(std::fs::read(save_as(&mut player, "puzzle-1.toml")).unwrap(), original("editor-draft.toml"));
    let (puzzle, notice) = Stage::read(&player.data("stages/puzzle-1.toml")).unwrap();
    assert_eq!((puzzle.to_toml().into_bytes(), notice), (original("stages/puzzle-1.toml"), None));

    player.click(&["Back"]);
    while !player.sees("Credits") {
        player.press(&[Key::Escape]);
    }
    player.click(&["Continue"]);
    assert!(player.sees("Pause"));
    let replay = Replay::read(&player.data("unfinished/2026-12-29-162530-86ccfc98.replay")).unwrap();
    assert_eq!(replay.moves.len(), 2);
    assert!(player.harness.state().app.notices.iter().all(|notice| notice.starts_with("Saved")));
}
