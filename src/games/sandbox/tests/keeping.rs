//! The field in progress is never lost.

use std::time::Duration;

use egui::{Key, RawInput};

use super::harness::{self, TestHarness};
use crate::app::context::AppContext;
use crate::app::keeper::trial::survives_every_failure;
use crate::app::screen::Screen;
use crate::app::toolbox::Tool;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::folder::{self, Kind};
use crate::games::sandbox::screen::SandboxScreen;
use crate::platform::clock;
use crate::platform::storage::{MemoryStorage, Storage};
use crate::render::{Graphics, Offscreen};
use crate::sand::materials::Material;

const SLOT: &str = "sandbox/in-progress.png";
const EMPTY: Option<&str> = Some("empty:60x40");

/// A row of so many pixels of wall.
fn draw(screen: &mut SandboxScreen, app: &mut AppContext, length: i32) {
    let (tool, wall) = (Action::Tool(Tool::Rectangle), Action::Material(Material::Wall));
    for action in [tool, wall, Action::Press([0, 0]), Action::Drag([length - 1, 0]), Action::Release] {
        screen.perform(action, app);
    }
    harness::settle(screen, app);
}

/// The walls of the field in progress, and then of the gallery's own scenes.
fn stored_walls(storage: &dyn Storage) -> Vec<usize> {
    let scenes = storage.newest_first(Kind::Scenes.folder(), "png").unwrap();
    let slot = storage.read(SLOT, u64::MAX).unwrap().map(|_| SLOT);
    let names = slot.into_iter().chain(scenes.iter().map(|entry| &*entry.name));
    names.map(|name| folder::read(storage, name).unwrap().field.count(Material::Wall)).collect()
}

fn visit(scene: Option<&str>, storage: &MemoryStorage) -> TestHarness {
    TestHarness::with_app(scene, AppContext::in_memory(storage))
}

#[test]
fn two_sandboxes_keep_both_drawings_and_an_untouched_one_writes_nothing() {
    let storage = MemoryStorage::default();
    let mut untouched = visit(Some("rain:60x40"), &storage);
    let mut apps = [0, 1].map(|_| AppContext::in_memory(&storage));
    let screens = apps.each_mut().map(|app| harness::open(&untouched.graphics, app, EMPTY));
    for ((mut screen, app), length) in screens.into_iter().zip(&mut apps).zip([10, 20]) {
        draw(&mut screen, app, length);
        screen.leave(app);
        drop(screen);
        app.finish_saves();
    }
    let contents = storage.contents();
    untouched.press(Key::Num6);
    untouched.press(Key::Space);
    untouched.frame(RawInput::default(), 4);
    untouched.close();
    assert_eq!((storage.contents(), stored_walls(&storage)), (contents, vec![20, 10]));
}

#[test]
fn a_stroke_is_saved_with_no_further_frame_and_is_there_at_the_next_visit() {
    let storage = MemoryStorage::default();
    let mut first = visit(EMPTY, &storage);
    first.press(Key::Num8);
    let events = first.drag_events([10.0, 10.0], [50.0, 30.0]);
    first.hasty_frame(RawInput { events, ..Default::default() }, 0);
    while !first.screen.save_work(&mut first.app, false) {
        clock::sleep(Duration::from_millis(10));
    }
    first.app.wait_for_saves();
    let work = first.cells();
    drop(first);

    let mut second = visit(None, &storage);
    assert!(work.count(Material::Wood) > 50 && second.cells() == work && second.screen.simulation.is_edited);
    second.perform(Action::Build("empty:30x30".into()));
    second.perform(Action::Build("rain:30x30".into()));
    // The last of the gallery is the player's own. What was not edited is not kept.
    second.command(Key::G);
    (0..5).for_each(|_| _ = second.press(Key::ArrowDown));
    second.press(Key::Enter);
    assert_eq!((second.cells(), storage.list(Kind::Scenes.folder()).unwrap().len()), (work, 1));
}

#[test]
fn a_drawing_is_neither_replaced_nor_called_kept_until_its_copy_is_stored() {
    let storage = MemoryStorage::default();
    let mut harness = visit(EMPTY, &storage);
    draw(&mut harness.screen, &mut harness.app, 10);
    storage.refuse_writes(Some("the disk is full"));
    harness.perform(Action::Build("empty:30x30".into()));
    assert!(matches!(&harness.app.notices[..], [notice] if notice.starts_with("The field stays")));
    assert_eq!(harness.cells().count(Material::Wall), 10);
    storage.refuse_writes(None);
    harness.perform(Action::Build("empty:30x30".into()));
    assert_eq!(harness.app.notices[1], "Your last field is kept in the gallery.");
    harness.close();
    assert_eq!(stored_walls(&storage), [0, 10]);
}

#[test]
fn with_a_file_in_place_of_the_gallery_another_scene_does_not_replace_the_last_drawing() {
    let root = tempfile::tempdir().unwrap();
    let scenes = root.path().join("data/sandbox/scenes");
    let draw_and_close = |length| {
        let mut harness = TestHarness::with_data(EMPTY, Some(root.path()));
        draw(&mut harness.screen, &mut harness.app, length);
        harness.close();
        harness
    };
    drop(draw_and_close(10));
    std::fs::write(&scenes, "a file").unwrap();
    let mut harness = draw_and_close(20);
    assert!(harness.app.unsaved().is_some() && stored_walls(&*harness.app.storage) == [10]);
    std::fs::remove_file(scenes).unwrap();
    harness.close();
    assert_eq!(stored_walls(&*harness.app.storage), [20, 10]);
}

#[test]
fn a_damaged_field_is_set_aside_and_the_volcano_opens() {
    let storage = MemoryStorage::default();
    storage.write(SLOT, b"damaged").unwrap();
    let mut harness = visit(None, &storage);
    let aside = harness.app.notices[0].rsplit(' ').next().unwrap();
    assert!(aside.starts_with("sandbox/removed/") && storage.contents()[aside] == b"damaged");
    assert!(harness.cells().count(Material::Lava) > 0);
}

#[test]
fn the_field_survives_the_failure_of_any_operation_and_a_kill_after_any() {
    let gpu = crate::gpu::for_tests();
    let graphics = Graphics::new(gpu.clone(), Offscreen::FORMAT);
    survives_every_failure(
        |app, trial| {
            let mut screen = harness::open(&graphics, app, EMPTY);
            for length in [10, 20, 30] {
                draw(&mut screen, app, length);
                screen.leave(app);
                trial.changed(app, length as usize);
                if length == 10 {
                    screen.perform(Action::Build("empty:50x40".into()), app);
                    harness::settle(&mut screen, app);
                    if harness::read(&mut screen).count(Material::Wall) == 0 {
                        trial.kept(10);
                    }
                } else if length == 20 && app.unsaved().is_none() {
                    trial.kept(20);
                    screen = harness::open(&graphics, app, EMPTY);
                }
            }
        },
        |app| stored_walls(&*app.storage),
    );
}
