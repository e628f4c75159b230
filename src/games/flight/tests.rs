//! Through the real screen.

use egui::Key;

use super::game::Flight;
use super::records::best_score;
use super::rules::{Kind, Outcome, WAVES};
use crate::app::screen::{Screen, Transition};
use crate::games::arcade::Game;
use crate::games::arcade::test_harness::{ArcadeHarness, key};
use crate::ui::input::Action;

#[test]
fn the_same_inputs_give_the_same_run_at_14_60_and_144_frames_a_second() {
    let keys = [Key::J, Key::A, Key::K, Key::W, Key::D, Key::S, Key::ArrowLeft];
    let script: Vec<_> =
        (0..16).map(|step| vec![key(keys[step % 7], true), key(keys[(step + 4) % 7], false)]).collect();
    let runs = [14, 60, 144].map(|rate| {
        let mut harness = ArcadeHarness::<Flight>::new(4);
        harness.play_at(rate, &script);
        let battle = &harness.screen.game.battle;
        assert!(battle.ticks == 960 && !battle.enemies.is_empty() && battle.plane.body.position.x != 0.0);
        format!("{battle:?}")
    });
    assert_eq!([&runs[1], &runs[2]], [&runs[0]; 2]);
}

#[test]
fn rebound_keys_and_a_gamepad_fly_and_fire_and_a_tap_between_ticks_counts() {
    let mut harness = ArcadeHarness::<Flight>::new(0);
    harness.app.user_data.settings.keys.bind(Action::Fire, Key::X);
    harness.frame(1, vec![key(Key::J, true)]);
    assert!(harness.screen.game.battle.bullets.is_empty());
    harness.pad.pressed = vec![Action::Missiles];
    harness.frame(0, vec![key(Key::X, true), key(Key::X, false)]);
    harness.pad.pressed = Vec::new();
    harness.pad.stick = egui::vec2(0.5, 0.0);
    harness.frame(200, Vec::new());
    let battle = &harness.screen.game.battle;
    assert!(battle.plane.missile_charge() == 1.0 && (battle.plane.body.velocity.x - 5.64).abs() < 0.01);

    harness.pad.pressed = vec![Action::Missiles];
    harness.frame(0, vec![key(Key::X, true), key(Key::X, false)]);
    harness.pad.pressed.clear();
    harness.frame(30, Vec::new());
    let battle = &harness.screen.game.battle;
    assert_eq!((battle.bullets.len(), battle.missiles.len()), (1, 2));
}

#[test]
fn the_bosss_fall_ends_the_game_and_only_a_higher_score_replaces_the_best() {
    let mut harness = ArcadeHarness::<Flight>::new(WAVES.len() - 1);
    harness.screen.game.battle.spawn(Kind::Boss, glam::Vec2::ZERO);
    harness.screen.game.battle.enemies[0].health = 0;
    harness.frame(1, Vec::new());
    assert_eq!(harness.screen.game.battle.outcome, Some(Outcome::Won));
    assert_eq!(best_score(&harness.app.user_data.progress, WAVES.len() - 1), Some(25_000));
    assert_eq!(best_score(&harness.app.user_data.progress, 0), None, "a late start is kept apart");
    assert!(matches!(
        harness.frame(1, vec![key(Key::Enter, true), key(Key::Enter, false)]),
        Transition::Stay
    ));
    (0..6).for_each(|_| drop(harness.frame(100, Vec::new())));
    assert!(!harness.wants_frames);
    assert!(matches!(harness.frame(1, vec![key(Key::Enter, true)]), Transition::Open(_)));

    let again = harness.screen.game.ending(&harness.app.user_data.progress).unwrap().rows[0].choice;
    assert_eq!(again, Some(WAVES.len() - 1));

    harness.screen.game.battle.score = 300;
    harness.screen.leave(&mut harness.app);
    assert_eq!(best_score(&harness.app.user_data.progress, WAVES.len() - 1), Some(25_000));
}

#[test]
fn a_record_is_saved_while_it_is_made_and_is_still_new_at_the_end() {
    let mut harness = ArcadeHarness::<Flight>::new(0);
    harness.screen.game.battle.score = 700;
    for _ in 0..3 {
        harness.frame(120, Vec::new());
    }
    let storage = || std::sync::Arc::clone(&harness.app.storage);
    let after_a_kill = crate::app::context::AppContext::with_storage(storage(), storage()).unwrap();
    assert_eq!(best_score(&after_a_kill.user_data.progress, 0), Some(700));

    harness.screen.game.battle.outcome = Some(Outcome::Lost);
    let ending = harness.screen.game.ending(&harness.app.user_data.progress).unwrap();
    assert!(ending.page.text.ends_with(&crate::ui::i18n::tr!("new-best")));
}
