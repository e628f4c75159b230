//! Time, undo and redo, the change of rule, and what outlasts a new device.

use egui::{Key, Modifiers, RawInput};

use super::harness::{SEED, TestHarness};
use crate::app::screen::Screen;
use crate::app::toolbox::Tool;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::capture;
use crate::platform::clock;
use crate::sand::materials::{Material, MaterialField};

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
fn picking_a_material_turns_a_classic_field_into_materials_as_one_step() {
    let mut harness = TestHarness::new("tower:200x100");
    let state = |harness: &mut TestHarness| (harness.screen.simulation.has_materials(), harness.cells());
    let classic = state(&mut harness);
    harness.press(Key::Num6);
    let converted = state(&mut harness);
    assert!(converted == (true, classic.1.clone()) && !harness.screen.simulation.is_edited);
    harness.drag([5.0, 90.0], [30.0, 90.0]);
    let drawn = state(&mut harness);
    assert!(!classic.0 && drawn.1.count(Material::Water) > 50);

    let (plain, shifted) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
    for (modifiers, key, expected) in [
        (plain, Key::Z, &converted),
        (plain, Key::Z, &classic),
        (shifted, Key::Z, &converted),
        (plain, Key::Y, &drawn),
        (plain, Key::Z, &converted),
        (plain, Key::Z, &classic),
    ] {
        harness.press_with(modifiers, key);
        assert!(state(&mut harness) == *expected);
    }
    // Water is still in hand.
    harness.drag([5.0, 90.0], [30.0, 90.0]);
    assert!(state(&mut harness) == drawn && !harness.screen.simulation.can_redo());
}

#[test]
fn a_field_that_is_too_large_for_materials_says_so_and_stays_as_it_is() {
    let mut harness = TestHarness::new("empty:8200x4");
    harness.press(Key::Num6);
    harness.perform(Action::Press([5, 2]));
    assert!(matches!(&harness.app.notices[..], [first, second] if first == second && first.contains("8192")));
    assert!(!harness.screen.simulation.has_materials() && !harness.screen.simulation.can_undo());
}

#[test]
fn what_changes_nothing_is_no_step() {
    for wall in [Key::Num3, Key::Num8] {
        let mut harness = TestHarness::new("empty:100x100");
        harness.press(wall);
        let mut fields = vec![harness.cells()];
        for y in [20.0, 60.0] {
            harness.drag([20.0, y], [80.0, y]);
            fields.push(harness.cells());
        }
        harness.command(Key::Z);
        let revision = harness.screen.simulation.player_revision;
        // The margin, wall on wall, a fill with the same, sand on wall, an eraser in the air, and no photo.
        harness.drag([-15.0, 50.0], [-15.0, 50.0]);
        harness.drag([30.0, 20.0], [40.0, 20.0]);
        for (keys, y) in [([Key::G, wall], 20.0), ([Key::Z, Key::Num1], 20.0), ([Key::B, Key::Num4], 90.0)] {
            keys.into_iter().for_each(|key| _ = harness.press(key));
            harness.drag([50.0, y], [50.0, y]);
        }
        harness.perform(Action::LetAllGo);
        assert_eq!(harness.screen.simulation.player_revision, revision);
        for (key, expected) in [(Key::Y, 2), (Key::Z, 1), (Key::Z, 0)] {
            harness.command(key);
            assert_eq!(harness.cells(), fields[expected]);
        }
    }
}

/// Three strokes on a moving field. `between` comes after each. Returns the field, and those that undo gives.
fn draw_and_undo(
    scene: &str,
    key: Key,
    mut between: impl FnMut(&mut TestHarness, u32),
) -> Vec<MaterialField> {
    let mut harness = TestHarness::new(scene);
    harness.press(key);
    harness.press(Key::Space);
    for stroke in 0..3 {
        let y = 50.0 + 20.0 * stroke as f32;
        harness.drag([10.0, y], [90.0, y]);
        harness.frame(RawInput::default(), 2);
        between(&mut harness, stroke);
    }
    let mut fields = vec![harness.cells()];
    for key in [Key::Z, Key::Z, Key::Z, Key::Y] {
        harness.command(key);
        fields.push(harness.cells());
    }
    assert!(fields[..4].windows(2).all(|pair| pair[0] != pair[1]));
    assert!(
        harness.app.notices.iter().all(|notice| notice.starts_with("Discovered")),
        "{:?}",
        harness.app.notices
    );
    fields
}

#[test]
fn a_lost_device_costs_no_stroke_no_step_and_no_undo() {
    for (scene, key) in [("rain:100x100", Key::Num2), ("lake:100x100", Key::Num7)] {
        let unbroken = draw_and_undo(scene, key, |_, _| {});
        let broken = draw_and_undo(scene, key, |harness, stroke| match stroke {
            // The journal starts anew from this copy.
            0 => harness.close(),
            _ => harness.lose_device(),
        });
        assert!(broken == unbroken, "{scene}");
    }
}

#[test]
fn a_fill_that_waits_for_the_device_as_it_is_lost_is_made_on_the_next() {
    let mut harness = TestHarness::new("empty:400x300");
    for action in [Action::Material(Material::Wall), Action::Tool(Tool::Fill), Action::Press([5, 5])] {
        harness.screen.perform(action, &mut harness.app);
    }
    assert!(harness.screen.toolbox.is_waiting());
    harness.lose_device();
    harness.send(Vec::new());
    assert!(harness.cells().count(Material::Wall) == 400 * 300 && harness.screen.simulation.is_edited);
}

#[test]
fn strokes_that_are_made_while_a_copy_is_read_back_are_in_the_journal() {
    let mut harness = TestHarness::new("empty:100x100");
    harness.drag([10.0, 50.0], [90.0, 50.0]);
    assert!(!harness.screen.save_work(&mut harness.app, true));
    harness.drag([10.0, 80.0], [90.0, 80.0]);
    let drawn = harness.field();
    while harness.app.keep_work().is_none() {
        harness.screen.save_work(&mut harness.app, false);
        clock::sleep(std::time::Duration::from_millis(1));
    }
    harness.lose_device();
    assert_eq!(harness.field(), drawn);
}

#[test]
fn an_engine_on_the_cpu_runs_undoes_and_is_drawn_as_the_one_on_the_gpu() {
    let [on_gpu, on_cpu] = [false, true].map(|is_on_cpu| {
        let mut picture = Vec::new();
        let fields = draw_and_undo("lake:100x100", Key::Num8, |harness, stroke| {
            let simulation = &mut harness.screen.simulation;
            let mut engines = simulation.engines.clone();
            engines.runs_materials_on_cpu = is_on_cpu;
            match stroke {
                0 => simulation.renew(engines).unwrap(),
                _ => picture = capture::screenshot(engines, &*simulation.world.snapshot()).unwrap(),
            }
        });
        (fields, picture)
    });
    assert!(on_gpu == on_cpu);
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
        harness.perform(action.clone());
        assert_eq!(harness.screen.simulation.is_edited, is_edited, "after {action:?}");
    }
}
