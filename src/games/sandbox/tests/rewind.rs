//! Winding the last ten seconds back and forth, and going on from there.

use egui::{Key, Modifiers, Pos2, RawInput, Rect, vec2};

use super::harness::{TestHarness, stroke};
use crate::games::sandbox::action::Action;
use crate::games::sandbox::timeline::MAX_TICKS_BACK;
use crate::sand::materials::MaterialField;

const TICKS_A_FRAME: u32 = 2;

/// Runs so many frames, with a stroke in every tenth. Returns the field before each.
fn play(harness: &mut TestHarness, frames: u32) -> Vec<MaterialField> {
    harness.screen.simulation.is_paused = false;
    let frame = |frame: u32| {
        let before = harness.cells();
        if frame % 10 == 5 {
            harness.drag([5.0, 36.0], [30.0, 36.0]);
        }
        harness.frame(RawInput::default(), TICKS_A_FRAME);
        before
    };
    (0..frames).map(frame).collect()
}

fn wind(harness: &mut TestHarness, action: Action) -> MaterialField {
    harness.perform(action);
    while harness.screen.simulation.timeline.is_seeking() {
        harness.send(Vec::new());
    }
    harness.cells()
}

fn frames_back(frames: usize) -> Action {
    Action::RewindTo(frames as u32 * TICKS_A_FRAME + 1)
}

#[test]
fn every_moment_comes_back_exactly_and_the_field_goes_on_from_it() {
    for (scene, is_on_cpu) in [("rain:40x400", true), ("lake:40x40", true), ("lake:40x40", false)] {
        let mut harness = TestHarness::new(scene);
        if !is_on_cpu {
            harness.screen.simulation.move_materials_to_gpu().unwrap();
        }
        let past = play(&mut harness, 36);
        let present = harness.cells();
        for back in [1, 20, 36, 31, 30, 2] {
            assert!(wind(&mut harness, frames_back(back)) == past[36 - back], "{scene}, {back} back");
        }
        assert!(wind(&mut harness, Action::RewindTo(0)) == present && past[16] != present);

        wind(&mut harness, frames_back(16));
        assert!(play(&mut harness, 4) == past[20..24], "{scene} goes on as it did");
        assert!(wind(&mut harness, frames_back(10)) == past[14], "{scene} winds back past the cut");
        harness.command(Key::Z);
        assert!(harness.cells() == past[24], "undo takes the second rewind back");
        harness.command(Key::Z);
        assert!(harness.cells() == present, "and then the first");
    }
}

#[test]
fn a_device_that_is_lost_during_a_rewind_costs_neither_that_moment_nor_the_present() {
    let mut harness = TestHarness::new("rain:40x400");
    let past = play(&mut harness, 20);
    let present = harness.cells();
    wind(&mut harness, frames_back(3));
    harness.lose_device();
    assert!(harness.cells() == past[17]);
    harness.command(Key::Z);
    assert!(harness.cells() == present);
}

#[test]
fn the_keys_and_the_slider_reach_ten_seconds_back_and_no_further() {
    let mut harness = TestHarness::new("cauldron:40x40");
    harness.press(Key::Backspace);
    assert_eq!(harness.app.notices.len(), 1, "nothing has happened yet");
    harness.screen.simulation.is_paused = false;
    for _ in 0..1500 / 4 {
        harness.screen.simulation.advance(4).unwrap();
    }
    let ticks_back = |harness: &TestHarness| harness.screen.simulation.timeline.ticks_back();
    let present = harness.screen.simulation.world.steps();
    harness.press(Key::Backspace);
    assert!(ticks_back(&harness) > 0 && harness.screen.simulation.is_paused);
    harness.press_with(Modifiers::SHIFT, Key::Backspace);
    assert_eq!((ticks_back(&harness), harness.screen.simulation.world.steps()), (0, present));

    let buttons = harness.screen.lay_out(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0))).buttons;
    let slider = buttons.iter().find(|button| button.message == "tool-timeline").unwrap().bounds;
    harness.send(stroke(slider.right_center() - vec2(2.0, 0.0), slider.center()));
    assert!(ticks_back(&harness).abs_diff(MAX_TICKS_BACK / 2) <= 1);
    wind(&mut harness, Action::Rewind(i32::MAX));
    assert!((present - harness.screen.simulation.world.steps()).abs_diff(MAX_TICKS_BACK) <= 4);
}
