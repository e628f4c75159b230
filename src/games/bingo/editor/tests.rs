//! The draft is never lost.

use super::draft::Draft;
use super::workbench::{DRAFTS, Papers, Workbench};
use crate::app::context::AppContext;
use crate::app::keeper::trial::survives_every_failure;
use crate::app::toolbox::{Tool, Toolbox};
use crate::base::store::text;
use crate::games::bingo::rules::Stage;
use crate::platform::clock;
use crate::platform::storage::{MemoryStorage, Storage};
use crate::render::{Graphics, Offscreen};
use crate::sand::Pixel;
use crate::sand::materials::Material;

fn with_graphics(test: impl FnOnce(&Graphics)) {
    let gpu = crate::gpu::for_tests();
    test(&Graphics::new(gpu.clone(), Offscreen::FORMAT));
}

fn open(graphics: &Graphics, app: &mut AppContext) -> Workbench {
    Workbench::new(graphics, Papers::open(app)).unwrap()
}

/// A row of so many pixels on the floor.
fn draw(bench: &mut Workbench, material: Material, length: i32) {
    let mut toolbox = Toolbox::new(300, material);
    toolbox.choose_tool(Tool::Rectangle);
    toolbox.press([0, 0], bench).unwrap();
    toolbox.move_to([length - 1, 0], bench).unwrap();
    toolbox.release(bench).unwrap();
}

fn walls(bench: &mut Workbench) -> usize {
    bench.board.field().unwrap().count(Pixel::Wall)
}

fn close(mut bench: Workbench, app: &mut AppContext) {
    assert!(bench.save_work(true).unwrap());
    drop(bench);
    app.finish_saves();
}

fn new_board(bench: &mut Workbench, app: &mut AppContext) {
    bench.replace(Draft::blank()).unwrap();
    app.wait_for_saves();
    bench.go_on_replacing(app).unwrap();
}

/// The walls of the draft that a new visit opens, and of those that were put aside.
fn stored_walls(app: &mut AppContext) -> Vec<usize> {
    let aside = app.storage.newest_first(DRAFTS.folder, "toml").unwrap();
    let names = ["editor-draft.toml"].into_iter().chain(aside.iter().map(|entry| &*entry.name));
    let texts = names.filter_map(|name| app.storage.read(name, DRAFTS.max_bytes).unwrap());
    texts
        .map(|bytes| Stage::draft_from_text("", text::decode(&bytes)).unwrap().board.count(Pixel::Wall))
        .collect()
}

#[test]
fn two_editors_keep_both_drafts_and_an_untouched_one_writes_nothing() {
    with_graphics(|graphics| {
        let storage = MemoryStorage::default();
        let mut apps = [0, 1, 2].map(|_| AppContext::in_memory(&storage));
        let [mut first, mut second, untouched] = apps.each_mut().map(|app| open(graphics, app));
        draw(&mut first, Material::Wall, 10);
        close(first, &mut apps[0]);
        let contents = storage.contents();
        close(untouched, &mut apps[2]);
        assert_eq!(storage.contents(), contents);
        draw(&mut second, Material::Wall, 20);
        close(second, &mut apps[1]);
        assert_eq!(stored_walls(&mut apps[0]), [20, 10]);
    });
}

#[test]
fn a_draft_is_saved_without_leaving_and_outlasts_a_new_device() {
    with_graphics(|graphics| {
        let app = &mut AppContext::headless().unwrap();
        let mut bench = open(graphics, app);
        draw(&mut bench, Material::Wall, 10);
        bench.board.renew(graphics).unwrap();
        while !bench.save_work(false).unwrap() {
            clock::sleep(std::time::Duration::from_millis(10));
        }
        app.wait_for_saves();
        assert_eq!(stored_walls(app), [10]);
    });
}

#[test]
fn a_new_board_comes_only_once_the_draft_is_kept() {
    with_graphics(|graphics| {
        let storage = MemoryStorage::default();
        let app = &mut AppContext::in_memory(&storage);
        let mut bench = open(graphics, app);
        draw(&mut bench, Material::Wall, 10);
        storage.refuse_writes(Some("the disk is full"));
        new_board(&mut bench, app);
        assert!(walls(&mut bench) == 10 && app.notices.pop().unwrap().contains("The draft stays"));
        storage.refuse_writes(None);
        for _ in 0..2 {
            new_board(&mut bench, app);
        }
        assert_eq!(walls(&mut bench), 0);
        close(bench, app);
        assert_eq!(stored_walls(app), [10]);
    });
}

#[test]
fn two_unreadable_drafts_in_a_row_are_both_kept_and_named() {
    let storage = MemoryStorage::default();
    let mut app = AppContext::in_memory(&storage);
    for damaged in ["goal = 1", "goal = 2"] {
        storage.write("editor-draft.toml", damaged.as_bytes()).unwrap();
        Papers::open(&mut app);
    }
    let named =
        app.notices.iter().map(|notice| storage.contents()[notice.rsplit(' ').next().unwrap()].clone());
    assert_eq!(named.collect::<Vec<_>>(), [b"goal = 1", b"goal = 2"]);
}

#[test]
fn what_changes_nothing_is_no_step() {
    with_graphics(|graphics| {
        let mut bench = open(graphics, &mut AppContext::headless().unwrap());
        draw(&mut bench, Material::Wall, 10);
        draw(&mut bench, Material::Wall, 20);
        bench.undo().unwrap();
        draw(&mut bench, Material::Wall, 5);
        draw(&mut bench, Material::Oasis, 5);
        bench.change(|_| {}).unwrap();
        let after = [Workbench::redo, Workbench::undo, Workbench::undo].map(|go| {
            go(&mut bench).unwrap();
            walls(&mut bench)
        });
        assert_eq!(after, [20, 10, 0]);
    });
}

#[test]
fn the_draft_survives_the_failure_of_any_operation_and_a_kill_after_any() {
    with_graphics(|graphics| {
        survives_every_failure(
            |app, trial| {
                let mut bench = open(graphics, app);
                for length in [10, 20, 30] {
                    draw(&mut bench, Material::Wall, length);
                    bench.save_work(true).unwrap();
                    trial.changed(app, length as usize);
                    if length == 20 {
                        new_board(&mut bench, app);
                        if walls(&mut bench) == 0 {
                            trial.kept(20);
                        }
                    }
                }
            },
            stored_walls,
        );
    });
}
