//! The player's own scenes: keeping, naming and removing them, and their thumbnails.

use std::sync::Arc;

use egui::{Key, pos2};

use super::harness::TestHarness;
use crate::games::sandbox::thumbnails::{Subject, Thumbnails};
use crate::platform::storage::{MemoryStorage, Storage};
use crate::sand::Field;
use crate::sand::materials::files::{AnyField, to_png};

fn files_in(folder: &std::path::Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_kept_scene_is_named_and_the_mouse_renames_and_removes_it() {
    let root = tempfile::tempdir().unwrap();
    let [scenes, removed] = ["scenes", "removed"].map(|name| root.path().join("data/sandbox").join(name));
    let mut harness = TestHarness::with_data(Some("rain:40x30"), Some(root.path()));
    let name = |harness: &mut TestHarness, name: &str| {
        harness.retype(name);
        harness.press(Key::Enter);
    };
    // The first two cards of the row after the built-in scenes, once that has scrolled into view.
    let (keep, newest) = (pos2(320.0, 500.0), pos2(530.0, 500.0));
    let (pencil, bin) = (pos2(577.0, 459.0), pos2(611.0, 459.0));
    harness.command(Key::G);
    for _ in 0..4 {
        harness.press(Key::ArrowDown);
    }
    harness.click(keep);
    name(&mut harness, "Rain: a/b");
    assert_eq!(files_in(&scenes), ["Rain%3A a%2Fb.png"]);

    harness.click(keep);
    for refused in ["rain: A/B", " "] {
        name(&mut harness, refused);
        assert!(files_in(&scenes)[0].starts_with("20") && harness.app.notices.is_empty(), "{refused}");
    }
    name(&mut harness, "비");
    harness.send(vec![egui::Event::PointerMoved(newest)]);
    harness.click(pencil);
    name(&mut harness, "소나기");
    assert_eq!(files_in(&scenes), ["Rain%3A a%2Fb.png", "소나기.png"]);

    harness.click(bin);
    harness.press(Key::Enter);
    assert_eq!(files_in(&scenes).len(), 2, "it asks first, and Cancel is selected");
    harness.click(bin);
    [Key::ArrowDown, Key::Enter].into_iter().for_each(|key| _ = harness.press(key));
    assert_eq!([files_in(&scenes), files_in(&removed)], [["Rain%3A a%2Fb.png"], ["소나기.png"]]);
}

#[test]
fn a_thumbnail_is_made_once_and_again_only_when_its_file_changes() {
    let memory = MemoryStorage::default();
    let storage: Arc<dyn Storage> = Arc::new(memory.clone());
    let context = egui::Context::default();
    // The operations that it took, and its width.
    let look = |thumbnails: &mut Thumbnails| {
        let subject = Subject::Own(storage.list("sandbox/scenes").unwrap().remove(0));
        let before = memory.operations();
        thumbnails.prepare(&context, &[&subject]);
        while thumbnails.is_busy() {
            std::thread::yield_now();
            thumbnails.prepare(&context, &[&subject]);
        }
        (memory.operations() - before, thumbnails.get(&subject).unwrap().resolution_vec2().x)
    };
    let save = |width| {
        let png = to_png(&AnyField::Sand(Field::new(width, 21).unwrap())).unwrap();
        storage.write("sandbox/scenes/a.png", &png).unwrap();
    };
    let thumbnails = &mut Thumbnails::new(&storage);
    save(21);
    assert_eq!([look(thumbnails), look(thumbnails)], [(3, 189.0), (0, 189.0)]);
    assert_eq!(look(&mut Thumbnails::new(&storage)), (1, 189.0), "the next visit reads only the cache");
    save(7);
    assert_eq!(look(thumbnails), (3, 63.0));
    storage.write("sandbox/thumbnails/scenes/a.png", b"damaged").unwrap();
    assert_eq!(look(&mut Thumbnails::new(&storage)), (3, 63.0));
}
