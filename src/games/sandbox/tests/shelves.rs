//! The player's own scenes: keeping, naming and removing them, and their thumbnails.

use egui::{Key, pos2};

use super::harness::TestHarness;
use crate::app::screen::Screen;
use crate::sand::materials::Material;
use crate::sand::materials::files::{self, AnyField};
use crate::sand::tests::case_path;

#[test]
fn work_is_there_at_the_next_visit_and_goes_to_the_gallery_when_it_is_replaced() {
    let root = tempfile::tempdir().unwrap();
    let sandbox = root.path().join("data/sandbox");
    let kept = || crate::base::store::save_files::newest_first(&sandbox.join("scenes"), "png");
    let mut harness = TestHarness::with_data(Some("empty:200x100"), Some(root.path()));
    harness.press(Key::Num8);
    harness.drag([20.0, 20.0], [90.0, 50.0]);
    let work = harness.cells();
    // As after a kill: only the autosave has run.
    harness.seconds = 20.0;
    harness.send(Vec::new());
    harness.screen.autosave.finish().unwrap();
    drop(harness);

    let mut harness = TestHarness::with_data(None, Some(root.path()));
    assert_eq!(harness.cells(), work);
    harness.drop_file(case_path("sand/hourglass.png"));
    harness.drag([20.0, 20.0], [30.0, 20.0]);
    let more_work = harness.screen.simulation.read().unwrap();
    harness.screen.leave(&mut harness.app);
    assert_eq!(files::read(&kept()[0], None).unwrap().field, AnyField::Materials(work.clone()));
    drop(harness);

    let mut harness = TestHarness::with_data(Some("rain:30x30"), Some(root.path()));
    assert!(kept().iter().any(|path| files::read(path, None).unwrap().field == more_work));
    // The last of the gallery is the oldest of the player's own. What was not edited is not kept.
    harness.command(Key::G);
    (0..5).for_each(|_| _ = harness.press(Key::ArrowDown));
    harness.press(Key::Enter);
    assert_eq!((harness.cells(), kept().len()), (work, 2));
    harness.screen.leave(&mut harness.app);
    drop(harness);

    std::fs::write(sandbox.join("in-progress.png"), "damaged").unwrap();
    let mut harness = TestHarness::with_data(None, Some(root.path()));
    assert!(harness.app.notices[0].contains("removed") && harness.cells().count(Material::Lava) > 0);
}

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
    // The last two cards of the third row.
    let (keep, newest) = (pos2(740.0, 500.0), pos2(950.0, 500.0));
    let (pencil, bin) = (pos2(997.0, 459.0), pos2(1031.0, 459.0));
    harness.command(Key::G);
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
    use crate::games::sandbox::folder::{Folder, Kind, new_file};
    use crate::games::sandbox::thumbnails::{Subject, Thumbnails};
    let root = tempfile::tempdir().unwrap();
    let (folder, context) = (Folder::under(root.path()), egui::Context::default());
    let path = new_file(&folder.shelf(Kind::Scenes), "png").unwrap();
    // Whether it had to be made, and its width.
    let look = |thumbnails: &mut Thumbnails| {
        let subject = Subject::file(path.clone(), &folder);
        thumbnails.prepare(&context, &[&subject]);
        let was_made = thumbnails.finish();
        thumbnails.prepare(&context, &[&subject]);
        (was_made, thumbnails.get(&subject).map(|texture| texture.resolution_vec2().x))
    };
    let date = |seconds| {
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(seconds);
        std::fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    };
    let save =
        |width| files::write(&AnyField::Sand(crate::sand::Field::new(width, 21).unwrap()), &path).unwrap();
    let thumbnails = &mut Thumbnails::default();
    save(21);
    date(1_000_000_000);
    assert_eq!([look(thumbnails), look(thumbnails)], [(true, Some(189.0)), (false, Some(189.0))]);

    std::fs::write(&path, "damaged").unwrap();
    date(1_000_000_000);
    assert_eq!(look(&mut Thumbnails::default()).1, Some(189.0), "the next visit reads only the cache");
    save(7);
    assert_eq!(look(thumbnails), (true, Some(63.0)));
    std::fs::write(folder.thumbnail_of(&path), "damaged").unwrap();
    assert_eq!(look(&mut Thumbnails::default()).1, Some(63.0));
}
