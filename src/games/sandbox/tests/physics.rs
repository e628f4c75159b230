//! How the sandbox chooses a field's rule and engine.

use egui::{Key, RawInput};

use super::harness::TestHarness;
use crate::app::context::AppContext;
use crate::base::error::Error;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::folder::Kind;
use crate::platform::storage::{MemoryStorage, Storage};
use crate::platform::tasks::Task;
use crate::sand::materials::{Facing, Material};
use crate::sand::tests::case_path;

#[test]
fn a_field_from_before_the_physics_opens_paused_and_its_bytes_are_kept() {
    let (storage, png) =
        (MemoryStorage::default(), std::fs::read(case_path("formats/field-materials-v1.png")).unwrap());
    storage.write("sandbox/in-progress.png", &png).unwrap();
    for visit in 0..3 {
        let mut harness = TestHarness::with_app(None, AppContext::in_memory(&storage));
        // The harness has pressed Space once.
        assert_eq!(!harness.screen.simulation.is_paused, visit < 2);
        if visit == 1 {
            harness.perform(Action::Material(Material::Wall));
            harness.perform(Action::Press([30, 20]));
            harness.perform(Action::Release);
        }
        harness.close();
        let scenes = storage.newest_first(Kind::Scenes.folder(), "png").unwrap();
        let kept: Vec<_> =
            scenes.iter().map(|scene| storage.read(&scene.name, u64::MAX).unwrap().unwrap()).collect();
        assert!(kept == [png.clone()], "visit {visit}");
    }
}

#[test]
fn a_new_field_has_physics_unless_classic_sand_is_chosen() {
    let mut harness = TestHarness::new("empty:60x40");
    for (keys, has_materials) in [(&[Key::Enter][..], true), (&[Key::PageDown, Key::Enter], false)] {
        harness.command(Key::N);
        for &key in keys {
            harness.press(key);
        }
        assert_eq!(harness.screen.simulation.has_materials(), has_materials);
    }
}

#[test]
fn a_field_moves_to_the_shader_only_after_its_check_and_goes_on_unchanged() {
    let fields = [Err(Error::new("it is wrong")), Ok(())].map(|verdict| {
        let (mut harness, has_passed) = (TestHarness::new("cauldron:60x40"), verdict.is_ok());
        harness.frame(RawInput::default(), 5);
        harness.screen.check = Some(Task::spawn("test", move |_| verdict));
        while harness.screen.check.is_some() {
            harness.frame(RawInput::default(), 0);
        }
        assert_eq!(harness.screen.simulation.engines.runs_materials_on_cpu, !has_passed);
        assert_eq!(harness.app.notices.iter().any(|notice| notice.contains("it is wrong")), !has_passed);
        harness.frame(RawInput::default(), 5);
        harness.cells()
    });
    assert_eq!(fields[0], fields[1]);
}

#[test]
fn picking_a_machine_again_turns_it() {
    let mut harness = TestHarness::new("lake:60x40");
    for facing in [Facing::Right, Facing::Up, Facing::Left, Facing::Down, Facing::Right] {
        for action in [Action::Material(Material::Fan), Action::Press([10, 34]), Action::Release] {
            harness.perform(action);
        }
        assert_eq!(harness.cells().get(10, 34).facing(), Some(facing));
    }
}
