//! The book of discoveries.

use egui::{Key, RawInput};

use super::harness::TestHarness;
use crate::app::toolbox::Tool;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::discoveries::ENTRIES;
use crate::sand::materials::Material;

fn run(harness: &mut TestHarness, frames: u32) {
    harness.screen.simulation.is_paused = false;
    for _ in 0..frames {
        harness.frame(RawInput::default(), 10);
    }
}

#[test]
fn what_the_player_causes_is_entered_told_and_kept() {
    let root = tempfile::tempdir().unwrap();
    let mut harness = TestHarness::with_data(Some("empty:24x24"), Some(root.path()));
    harness.perform(Action::Tool(Tool::Rectangle));
    for (material, bottom) in [(Material::Acid, 0.0), (Material::Water, 4.0)] {
        harness.perform(Action::Material(material));
        harness.drag([0.0, bottom], [23.0, bottom + 3.0]);
    }
    run(&mut harness, 10);
    assert!(harness.app.notices.iter().any(|notice| notice.contains("Acid + Water → Water")));
    harness.close();
    drop(harness);

    let mut harness = TestHarness::with_data(None, Some(root.path()));
    assert_eq!(Vec::from_iter(&harness.app.user_data.progress.discoveries), ["acid+water>water"]);
    // What has been found comes first in the book, and gives its material.
    harness.press(Key::J);
    harness.press(Key::Enter);
    assert_eq!(harness.screen.toolbox.material, Material::Acid);
}

#[test]
fn a_scene_gives_nothing_away_when_it_runs_alone_or_gets_a_dab_of_wall() {
    let mut harness = TestHarness::new("cauldron:48x48");
    run(&mut harness, 4);
    harness.perform(Action::Material(Material::Wall));
    harness.drag([5.0, 5.0], [5.0, 5.0]);
    run(&mut harness, 4);
    assert!(harness.screen.simulation.world.events().iter().filter(|&&step| step > 0).count() > 10);
    let found = &harness.app.user_data.progress.discoveries;
    assert!(found.is_empty(), "{found:?}");
}

#[test]
fn every_page_of_the_book_shows_and_there_is_enough_to_find() {
    let mut harness = TestHarness::new("empty:8x8");
    assert!(ENTRIES.len() > 150 && ENTRIES.iter().any(|entry| entry.key == "water+heat>steam"));
    harness
        .app
        .user_data
        .progress
        .discoveries
        .extend(ENTRIES.iter().step_by(2).map(|entry| entry.key.clone()));
    harness.press(Key::J);
    for key in [Key::End, Key::Tab].repeat(5).into_iter().chain([Key::End, Key::Enter]) {
        harness.press(key);
    }
    assert!(harness.screen.simulation.has_materials(), "a hint puts its material in hand");
}
