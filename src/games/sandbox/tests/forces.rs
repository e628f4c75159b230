//! The tools that heat, cool, blow and throw, and what the status line reads.

use egui::{Key, Modifiers, RawInput};

use super::harness::TestHarness;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::probe::Probe;
use crate::games::sandbox::status;
use crate::games::sandbox::world::snapshot_of;
use crate::sand::materials::Material::{self, *};
use crate::sand::materials::files::AnyField;
use crate::sand::materials::tests::field_with;

fn running(blocks: &[([u32; 4], Material)]) -> TestHarness {
    let mut harness = TestHarness::new("empty:40x40");
    harness
        .screen
        .simulation
        .load(snapshot_of(&AnyField::Materials(field_with(160, 80, blocks)), 1))
        .unwrap();
    harness.screen.toolbox.radius = 4;
    harness.press(Key::Space);
    harness
}

/// Presses the tool of `key` at the first place, has it at each for a frame, and lets go.
fn sweep(harness: &mut TestHarness, key: Key, places: impl IntoIterator<Item = [i32; 2]>) {
    harness.press(key);
    for (frame, at) in places.into_iter().enumerate() {
        harness.perform(if frame == 0 { Action::Press(at) } else { Action::Drag(at) });
        harness.frame(RawInput::default(), 2);
    }
    harness.perform(Action::Release);
}

#[test]
fn heating_melts_wax_cooling_freezes_water_and_the_status_line_has_the_temperature() {
    let mut harness = running(&[([10, 0, 10, 10], Wax), ([60, 0, 100, 10], Wall), ([70, 2, 10, 8], Water)]);
    sweep(&mut harness, Key::T, [[15, 5]; 30]);
    sweep(&mut harness, Key::Y, [[75, 5]; 30]);
    let field = harness.cells();
    assert_eq!([Wax, MoltenWax, Water, Ice].map(|material| field.count(material)), [0, 100, 0, 80]);

    let (simulation, mut probe) = (&mut harness.screen.simulation, Probe::default());
    let sample = std::iter::repeat_with(|| probe.follow(Some([75, 5]), simulation).unwrap()).flatten().next();
    let expected = format!("Ice, {} °C", field.temperature(75, 5).round());
    assert!(field.temperature(75, 5) < -10.0);
    assert_eq!(status::reading(simulation, sample.unwrap()), Some(expected));

    harness.press_with(Modifiers::SHIFT, Key::V);
    let view = harness.screen.simulation.view();
    harness.lose_device();
    assert!(
        harness.cells() == field && view != Default::default() && harness.screen.simulation.view() == view
    );
}

#[test]
fn a_grab_throws_sand_over_a_wall_and_a_gale_sweeps_snow_the_way_of_the_drag() {
    let count_in = |harness: &mut TestHarness, material, left, width| {
        harness.cells().counts(crate::sand::Area::new(left, 0, width, 80)).of(material)
    };
    let mut harness = running(&[([10, 0, 12, 10], Sand), ([70, 0, 2, 25], Wall)]);
    let (lift, swing) = ((0..20).map(|frame| [16, 5 + 2 * frame]), (1..9).map(|frame| [16 + 4 * frame, 45]));
    sweep(&mut harness, Key::O, lift.chain(swing));
    harness.screen.simulation.step(120);
    assert!(count_in(&mut harness, Sand, 72, 88) > 100);
    drop(harness);

    let mut harness = running(&[([100, 0, 20, 4], Snow)]);
    sweep(&mut harness, Key::U, (0..40).map(|frame| [(130 - 5 * frame).max(110), 4]));
    assert!(count_in(&mut harness, Snow, 0, 95) > 40);
}
