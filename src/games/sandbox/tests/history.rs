//! Time, undo and redo, and what outlasts a new device.

use egui::{Key, Modifiers, RawInput};

use super::harness::{SEED, TestHarness};
use crate::app::screen::Screen;
use crate::games::sandbox::action::Action;
use crate::sand::materials::Material;

#[test]
fn steps_and_speed_follow_the_scalar_rule() {
    let mut harness = TestHarness::new("tower:200x150");
    let mut expected = harness.field();
    let mut step = 0;
    let mut expect = |harness: &mut TestHarness, steps| {
        for _ in 0..steps {
            expected.step(SEED, step);
            step += 1;
        }
        assert_eq!(harness.field(), expected, "at step {step}");
    };
    harness.frame(RawInput::default(), 3);
    expect(&mut harness, 0);
    harness.press(Key::N);
    expect(&mut harness, 1);
    harness.press(Key::Space);
    harness.frame(RawInput::default(), 2);
    expect(&mut harness, 6);
    harness.press(Key::Period);
    harness.frame(RawInput::default(), 2);
    expect(&mut harness, 12);

    harness.drag([10.0, 140.0], [190.0, 140.0]);
    harness.command(Key::Z);
    harness.frame(RawInput::default(), 1);
    expect(&mut harness, 6);
}

#[test]
fn redo_has_both_shortcuts_and_undo_crosses_between_the_engines() {
    let mut harness = TestHarness::new("empty:200x100");
    let mut fields = vec![harness.cells()];
    for (key, y) in [(Key::Num3, 20.0), (Key::Num6, 60.0)] {
        harness.press(key);
        harness.drag([20.0, y], [90.0, y]);
        fields.push(harness.cells());
    }
    assert!(harness.screen.simulation.has_materials() && fields[2].count(Material::Water) > 100);
    harness.command(Key::Z);
    harness.command(Key::Z);
    assert!(harness.cells() == fields[0] && !harness.screen.simulation.has_materials());
    harness.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(harness.cells(), fields[1]);
    harness.command(Key::Y);
    assert_eq!(harness.cells(), fields[2]);
    harness.command(Key::Z);
    harness.drag([5.0, 5.0], [5.0, 5.0]);
    assert!(!harness.screen.simulation.can_redo());
}

#[test]
fn a_lost_device_costs_only_what_came_after_the_last_autosave_and_a_living_one_nothing() {
    let mut harness = TestHarness::new("tower:60x60");
    harness.press(Key::N);
    let stepped = harness.field();
    harness.seconds = 20.0;
    harness.send(Vec::new());
    harness.screen.autosave.finish().unwrap();
    harness.press(Key::N);
    let later = harness.field();
    harness.screen.renew(&harness.graphics, &mut harness.app).unwrap();
    assert!(later != stepped && harness.field() == later && harness.app.notices.is_empty());

    harness.lose_device();
    assert_eq!((harness.field(), harness.app.notices.len()), (stepped, 1));
    harness.frame(RawInput::default(), 3);
}

#[test]
fn a_field_counts_as_edited_only_while_it_differs_from_what_was_opened_or_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = TestHarness::new("empty:60x60");
    let save = Action::Save(folder.path().join("saved.png"));
    for (action, is_edited) in [
        (Action::Press([9, 9]), true),
        (Action::Undo, false),
        (Action::Redo, true),
        (save, false),
        (Action::Undo, true),
        (Action::Redo, false),
    ] {
        harness.screen.perform(action.clone(), &mut harness.app);
        assert_eq!(harness.screen.simulation.is_edited, is_edited, "after {action:?}");
    }
}

#[test]
fn a_reload_of_the_shaders_keeps_the_history_and_the_autosave_going() {
    let mut harness = TestHarness::new("empty:60x60");
    harness.seconds = 500.0;
    let empty = harness.field();
    harness.drag([20.0, 20.0], [30.0, 20.0]);
    let drawn = harness.field();
    harness.screen.renew(&harness.graphics, &mut harness.app).unwrap();
    harness.command(Key::Z);
    assert_eq!(harness.field(), empty);
    harness.command(Key::Y);
    assert_eq!(harness.field(), drawn);

    // The window's clock starts again with the new shaders.
    harness.command(Key::Z);
    harness.context = crate::ui::theme::new_context();
    for seconds in [0.0, 20.0] {
        harness.seconds = seconds;
        harness.send(Vec::new());
        harness.screen.autosave.finish().unwrap();
    }
    harness.lose_device();
    assert!(harness.field() == empty && !harness.screen.simulation.can_redo());
}
