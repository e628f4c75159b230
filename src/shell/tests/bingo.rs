//! Sand Bingo's puzzles, editor and review, played with the mouse and the keys.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, pos2};

use super::player::Player;
use crate::games::bingo::rules::{Cell, Goal, Side, Stage};
use crate::sand::Pixel;
use crate::ui::dropped_file::DroppedFile;

impl Player {
    /// Presses or releases the mouse at a pixel of the board, which is at (340, 70) and twice its size.
    fn mouse(&mut self, [x, y]: [f32; 2], pressed: bool) {
        let pos = pos2(341.0 + 2.0 * x, 669.0 - 2.0 * y);
        let button =
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        self.harness.input_mut().events.extend([Event::PointerMoved(pos), button]);
        self.harness.step();
    }

    /// A frame pours nine grains, or half as many in a puzzle.
    pub fn pour(&mut self, x: f32, frames: usize) {
        self.mouse([x, 210.0], true);
        self.harness.run_steps(frames);
        self.mouse([x, 210.0], false);
    }

    pub fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let began = std::time::Instant::now();
        while !is_done(self) {
            assert!(began.elapsed().as_secs() < 120, "it never happened");
            self.harness.step();
        }
        // Long enough for a result to fade in.
        self.harness.run_steps(12);
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(DroppedFile(path.to_owned())));
        self.harness.run_steps(6);
    }

    pub fn data(&self, name: &str) -> PathBuf {
        self.harness.state().app.storage.path(name).unwrap()
    }
}

#[test]
fn a_retry_after_a_hint_can_earn_three_stars_which_are_kept_and_open_another_puzzle() {
    let mut player = Player::new(|app| app.user_data.settings.flat_view = true);
    player.click(&["Puzzles", "Pouring puzzles", "Fountain"]);
    assert!(!player.sees("Pause"));
    player.click(&["First Pour", "Hint", "Hint", "Hint"]);
    player.pour(150.0, 20);
    // The second retry comes before any sand has been poured.
    player.press(&[Key::U, Key::H, Key::U]);
    player.pour(150.0, 54);
    player.wait_until(|player| player.sees("Next puzzle"));
    let (best, is_assisted) = player.harness.state().app.user_data.progress.best("first-pour").unwrap();
    assert!(best.score == 3 && !is_assisted && (220..270).contains(&best.cost), "{best:?}");
    player.click(&["Back to the map", "Fountain"]);
    assert!(player.sees("Pause") && !player.data("replays").exists());
}

#[test]
fn the_editor_draws_boxes_and_fills_only_what_they_enclose() {
    let mut player = Player::new(|app| app.user_data.settings.flat_view = true);
    player.click(&["Puzzles", "Pouring editor"]);
    for (button, from, to) in [("Box", [101.0, 2.0], [159.0, 61.0]), ("Eraser", [150.0, 50.0], [110.0, 10.0])]
    {
        player.click(&[button]);
        player.mouse(from, true);
        player.mouse(to, false);
    }
    player.click(&["Mud", "Fill"]);
    [true, false].into_iter().for_each(|pressed| player.mouse([130.0, 30.0], pressed));
    player.click(&["Back"]);
    let board = Stage::read_draft(&player.data("editor-draft.toml")).unwrap().board;
    assert_eq!([Pixel::Wall, Pixel::Mud].map(|pixel| board.count(pixel)), [60 * 60 - 40 * 40, 40 * 40]);
}

#[test]
fn a_board_from_the_editor_is_kept_with_undo_and_plays_when_its_file_is_dropped() {
    let mut player = Player::new(|app| app.user_data.settings.flat_view = true);
    player.click(&["Puzzles", "Pouring editor"]);
    for x in [100.0, 120.0, 200.0] {
        player.mouse([x, 1.0], true);
        player.mouse([x, 40.0], false);
    }
    player.click(&["Mark"]);
    [true, false].into_iter().for_each(|pressed| player.mouse([110.0, 10.0], pressed));
    // The mark and the third wall are taken back after a try, and the mark is made again.
    player.click(&["Try it", "Pause", "Back to the editor", "Undo", "Undo"]);
    [true, false].into_iter().for_each(|pressed| player.mouse([110.0, 10.0], pressed));
    player.click(&["Save"]);
    player.press(&[Key::Enter]);
    player.click(&["Back"]);

    let file = player.data("stages/puzzle-1.toml");
    assert_eq!(std::fs::read(&file).unwrap(), std::fs::read(player.data("editor-draft.toml")).unwrap());
    let (stage, _) = Stage::read(&file).unwrap();
    assert_eq!([100, 120, 200].map(|x| stage.board.get(x, 20)), [Pixel::Wall, Pixel::Wall, Pixel::Empty]);
    assert_eq!(stage.puzzle.unwrap().goal, Goal::Cells(vec![(Cell { column: 5, row: 0 }, Side::Oasis)]));
    player.press(&[Key::Escape]);
    player.drop_file(&file);
    player.pour(110.0, 54);
    player.wait_until(|player| player.sees("Try again"));

    std::fs::write(&file, "\ngoal = 7").unwrap();
    player.drop_file(&file);
    assert!(player.harness.state().app.notices.iter().any(|notice| notice.contains("line 2, key `goal`")));
}

#[test]
fn a_replay_is_reviewed_and_goes_on_as_an_assisted_game() {
    let mut player = Player::new(|_| {});
    player.drop_file(&crate::sand::tests::case_path("formats/replay-v1.replay"));
    player.click(&["Menu", "Review"]);
    // It opens on the winning line, from which there is no playing on.
    player.wait_until(|player| {
        player.sees("Pause") || {
            player.press(&[Key::Home, Key::ArrowLeft]);
            player.click(&["Play from here"]);
            false
        }
    });
    player.pour(150.0, 22);
    player.click(&["Pause"]);
    let app = &mut player.harness.state_mut().app;
    app.wait_for_saves();
    let saved = crate::games::bingo::latest_unfinished(app).unwrap().replay;
    assert!(saved.assisted && saved.summary.outcome.is_none());
}

#[test]
fn the_campaigns_pause_menu_leads_back_to_the_map_and_the_game_can_be_continued() {
    let mut player = Player::new(|app| app.user_data.settings.flat_view = true);
    player.click(&["Play", "Campaign", "First Light"]);
    player.pour(150.0, 10);
    player.click(&["Pause", "Back to the map"]);
    player.wait_until(|player| player.sees("Old Dunes"));
    let saved = crate::games::bingo::latest_unfinished(&mut player.harness.state_mut().app).unwrap();
    assert_eq!((&*saved.replay.stage.id, saved.replay.moves.len()), ("first-light", 1));
}

#[test]
fn the_oracle_answers_in_the_window() {
    let mut player = Player::new(|app| app.user_data.settings.flat_view = true);
    player.click(&["Play", "Quick game", "Oracle"]);
    player.pour(150.0, 95);
    player.wait_until(|player| {
        let saved = crate::games::bingo::latest_unfinished(&mut player.harness.state_mut().app);
        saved.is_some_and(|saved| saved.replay.summary.round == 2)
    });
}
