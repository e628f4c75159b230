//! Through the real screen.

use egui::{Event, Key, vec2};

use super::game::{Sisyphus, Start};
use super::records::{best_time, time_text};
use super::rules::CameraAngles;
use crate::app::screen::Screen;
use crate::app::user_data::Progress;
use crate::games::arcade::Game;
use crate::games::arcade::test_harness::{ArcadeHarness, key};

#[test]
fn the_same_inputs_give_the_same_run_at_14_60_and_144_frames_a_second() {
    let step = |step: usize| {
        let extra = [Key::A, Key::Space, Key::D][step / 2 % 3];
        let turn = Event::MouseMoved(vec2(if step % 4 < 2 { 40.0 } else { -40.0 }, 3.0));
        vec![key(Key::W, true), key(extra, step.is_multiple_of(2)), turn]
    };
    let script: Vec<_> = (0..16).map(step).collect();
    let runs = [14, 60, 144].map(|rate| {
        let mut harness = ArcadeHarness::<Sisyphus>::new(Start::position(1));
        harness.play_at(rate, &script);
        let climb = &harness.screen.game.climb;
        assert!(climb.ticks == 960 && climb.player.body.position.z > 3.0 && !climb.debris.is_empty());
        let debris: Vec<_> = climb.debris.iter().map(|debris| (debris.mark, debris.body)).collect();
        format!("{:?} {:?} {debris:?}", climb.player.body, climb.boulder)
    });
    assert_eq!([&runs[1], &runs[2]], [&runs[0]; 2]);
}

#[test]
fn the_mouse_turns_the_camera_and_the_body_together_even_in_a_frame_with_no_tick() {
    let mut harness = ArcadeHarness::<Sisyphus>::new(Start::position(0));
    harness.frame(0, vec![Event::MouseMoved(vec2(300.0, 100.0))]);
    let (scene, look) = (harness.screen.take_scene().unwrap(), harness.screen.game.look);
    let seen = scene.camera.ray(egui::pos2(0.5, 0.5));
    assert!(
        seen.x < -0.5
            && seen.y < CameraAngles::UPHILL.direction().y
            && seen.abs_diff_eq(look.direction(), 1e-3)
    );
    let facing = scene.actors[0].transform.z_axis.truncate();
    assert!(facing.abs_diff_eq(seen.with_y(0.0).normalize(), 1e-3), "{facing}");

    harness.app.user_data.settings.look_speed = 200;
    harness.app.user_data.settings.invert_look = true;
    harness.frame(0, vec![Event::MouseMoved(vec2(-150.0, 50.0))]);
    assert!(harness.screen.game.look.direction().abs_diff_eq(CameraAngles::UPHILL.direction(), 1e-4));
}

#[test]
fn a_pause_frees_the_cursor_stops_the_clock_and_lets_go_of_the_keys() {
    for pause in [vec![key(Key::Escape, true), key(Key::Escape, false)], vec![Event::WindowFocused(false)]] {
        let mut harness = ArcadeHarness::<Sisyphus>::new(Start::position(0));
        harness.frame(3, vec![key(Key::D, true)]);
        assert!(harness.screen.captures_cursor() && harness.wants_frames);
        harness.frame(0, pause);
        (0..4).for_each(|_| drop(harness.frame(3, vec![])));
        assert!(!harness.screen.captures_cursor() && !harness.wants_frames);
        harness.frame(3, vec![key(Key::D, false), Event::MouseMoved(vec2(50.0, 0.0))]);
        assert_eq!((harness.screen.game.climb.ticks, harness.screen.game.look), (3, CameraAngles::UPHILL));
        harness.frame(0, vec![key(Key::P, true)]);
        harness.frame(120, vec![]);
        assert!(
            harness.screen.captures_cursor()
                && harness.screen.game.climb.player.body.velocity.length() < 0.05
        );
    }
}

#[test]
fn each_stage_keeps_its_best_time_and_only_a_climb_from_the_foot_counts_as_whole() {
    let (harness, mut progress) = (ArcadeHarness::<Sisyphus>::new(Start::position(0)), Progress::default());
    let open =
        |progress: &Progress| Sisyphus::starts(progress).iter().filter(|row| row.choice.is_some()).count();
    let finish = |start, ticks, progress: &mut Progress| {
        let mut game = Sisyphus::new(&harness.graphics, start, 1).unwrap();
        assert!(game.ending(progress).is_none());
        game.climb.time = Some(ticks);
        let ending = game.ending(progress).unwrap();
        game.record(progress);
        (ending.rows[0].choice.unwrap(), ending.page.text.contains("new best"))
    };
    assert_eq!(open(&progress), 1);
    let (second, _) = finish(Start::position(0), 1000, &mut progress);
    assert_eq!(open(&progress), 2);
    let (third, _) = finish(second, 2000, &mut progress);
    finish(third, 3000, &mut progress);
    assert!(
        finish(Start::position(2), 500, &mut progress).1
            && !finish(Start::position(0), 1001, &mut progress).1
    );
    let bests =
        ["sisyphus-1", "sisyphus-2", "sisyphus-3", "sisyphus"].map(|record| best_time(&progress, record));
    assert_eq!(bests, [1000, 2000, 500, 6000].map(Some));
    assert_eq!([0, 7199, 7200, 432_012].map(time_text), ["0:00.0", "0:59.9", "1:00.0", "60:00.1"]);
}
