//! The lesson, through the real screen.

use egui::Key;

use super::rules::{Lesson, Skill, State, Tile, ticks};
use super::*;
use crate::games::arcade::test_harness::{TestHarness, key};

fn state(harness: &TestHarness<PaintScreen>) -> State {
    harness.screen.session.render_state(1.0).unwrap().state
}

#[test]
fn the_first_match_waits_until_a_mine_is_stolen_and_later_ones_do_not() {
    for seed in 0..4 {
        let mut harness = TestHarness::with(|graphics, app| {
            PaintScreen::new(graphics, Session::with_lesson(options(app, Skill::Hard, seed), ""))
        });
        let run = |harness: &mut TestHarness<PaintScreen>, events, seconds| {
            harness.frame(9, events);
            (0..ticks(seconds) / 9).for_each(|_| drop(harness.frame(9, Vec::new())));
            harness.screen.session.lesson()
        };
        assert_eq!(run(&mut harness, Vec::new(), 9.0), Some(Lesson::WalkToMine));
        assert!(
            needs_lesson(&harness.app) && state(&harness).players.iter().all(|player| player.score == 25)
        );
        assert_eq!(run(&mut harness, vec![key(Key::D, true)], 3.0), Some(Lesson::Teleport));
        assert_eq!(
            run(&mut harness, vec![key(Key::D, false), key(Key::E, true)], 0.5),
            Some(Lesson::GetClear)
        );
        assert_eq!(run(&mut harness, Vec::new(), 7.0), None);
        let end = state(&harness);
        assert_eq!(end.grid.get(Lesson::mine_cell() + 2 * rules::Cell::Y), Tile::Paint(0));
        assert!(!needs_lesson(&harness.app) && end.players[1].score > 25);
    }
}
