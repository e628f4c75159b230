//! The keeper alone, on work that is a word.

pub(crate) mod trial;

use std::collections::BTreeMap;

use self::trial::survives_every_failure;
use super::*;
use crate::app::context::AppContext;
use crate::platform::storage::{Folders, MemoryStorage};

const GAME: WorkKind = WorkKind { folder: "games", extension: "txt", max_bytes: 1024, slot: None };
const DRAWING: WorkKind = WorkKind {
    folder: "gallery",
    slot: Some(Slot {
        name: "latest.txt",
        marker: Some("edited"),
        damaged_prefix: "damaged/",
        kept_notice: "earlier-work-kept",
    }),
    ..GAME
};

fn parse(_: &str, bytes: &[u8]) -> Result<String> {
    String::from_utf8(bytes.to_vec()).map_err(|_| Error::new("it is no word"))
}

fn words_in(app: &AppContext, folder: &str) -> Vec<String> {
    let read =
        |name: &str| String::from_utf8_lossy(&app.storage.read(name, 9999).unwrap().unwrap()).into_owned();
    let entries = app.storage.newest_first(folder, "txt").unwrap();
    let mut words: Vec<_> = entries.iter().map(|entry| read(&entry.name)).collect();
    words.sort();
    words
}

fn save(app: &mut AppContext, work: &Work, word: &str) {
    work.save(word.into());
    app.wait_for_saves();
}

fn open_drawing(app: &mut AppContext) -> Work {
    match app.keeper.resume_slot(&DRAWING, parse) {
        Ok(Some(resumed)) => resumed.work,
        _ => app.keeper.begin(&DRAWING),
    }
}

fn resume_game(app: &mut AppContext) -> Work {
    let name = app.storage.newest_first("games", "txt").unwrap().remove(0).name;
    app.keeper.resume(&GAME, &name, &app.storage.read(&name, 99).unwrap().unwrap())
}

fn close(app: &mut AppContext, work: Work) {
    drop(work);
    app.finish_saves();
}

/// Two copies of the program, on a real disk with its real locks.
fn two_copies() -> (tempfile::TempDir, [AppContext; 2]) {
    let root = tempfile::tempdir().unwrap();
    let copies = [0, 1].map(|_| AppContext::open(Some(Folders::under(root.path()))).unwrap());
    (root, copies)
}

#[test]
fn two_copies_both_keep_their_drawings_whether_or_not_the_first_has_closed() {
    for has_closed in [false, true] {
        let (_root, [mut first, mut second]) = two_copies();
        let mut drawing = open_drawing(&mut first);
        let other = open_drawing(&mut second);
        save(&mut first, &drawing, "first");
        if has_closed {
            drawing = first.keeper.begin(&DRAWING);
            first.finish_saves();
        }
        save(&mut second, &other, "second");
        save(&mut second, &other, "second, later");
        let expected = if has_closed { ["second, later", "first"] } else { ["first", "second, later"] };
        assert_eq!([words_in(&first, ""), words_in(&first, "gallery")].concat(), expected);
        assert!(matches!(&second.notices[..], [notice] if notice.contains("gallery")));
        close(&mut first, drawing);
    }
}

#[test]
fn two_copies_that_go_on_with_one_game_both_keep_it() {
    for has_closed in [false, true] {
        let (_root, [mut first, mut second]) = two_copies();
        let game = first.keeper.begin(&GAME);
        save(&mut first, &game, "e4");
        let other = resume_game(&mut second);
        save(&mut first, &game, "e4 e5");
        if has_closed {
            close(&mut first, game);
        }
        save(&mut second, &other, "e4 c5");
        assert_eq!(words_in(&first, "games"), ["e4 c5", "e4 e5"]);
        other.finish("done", "txt", "e4 c5 1-0".into());
        second.wait_for_saves();
        assert_eq!([words_in(&first, "games"), words_in(&first, "done")], [["e4 e5"], ["e4 c5 1-0"]]);
    }
}

#[test]
fn an_untouched_copy_writes_nothing_and_work_that_goes_on_keeps_its_one_file() {
    let storage = MemoryStorage::default();
    storage.write("latest.txt", b"old").unwrap();
    storage.write("games/a.txt", b"e4").unwrap();
    let mut app = AppContext::in_memory(&storage);
    let (drawing, game) = (open_drawing(&mut app), resume_game(&mut app));
    let operations = storage.operations();
    app.finish_saves();
    assert_eq!(storage.operations(), operations);

    save(&mut app, &drawing, "new");
    save(&mut app, &game, "e4 e5");
    let expected = [("edited", ""), ("games/a.txt", "e4 e5"), ("latest.txt", "new")];
    assert_eq!(storage.contents(), BTreeMap::from(expected.map(|(name, word)| (name.into(), word.into()))));
}

#[test]
fn replaceable_work_is_neither_moved_to_the_gallery_nor_missed() {
    let storage = MemoryStorage::default();
    let mut app = AppContext::in_memory(&storage);
    let scene = app.keeper.begin(&DRAWING);
    scene.save_replaceable("volcano".into());
    close(&mut app, scene);
    assert!(!app.keeper.resume_slot(&DRAWING, parse).unwrap().unwrap().is_precious);
    let drawing = app.keeper.begin(&DRAWING);
    save(&mut app, &drawing, "mine");
    assert_eq!([words_in(&app, ""), words_in(&app, "gallery")].concat(), ["mine"]);

    storage.refuse_writes(Some("the disk is full"));
    drawing.save_replaceable("dam".into());
    app.wait_for_saves();
    assert!(app.unsaved().is_none());
}

#[test]
fn each_unreadable_drawing_is_set_aside_under_the_name_that_the_message_gives() {
    let storage = MemoryStorage::default();
    let mut app = AppContext::in_memory(&storage);
    let damaged = [[0xFF, 1], [0xFF, 2]];
    let messages = damaged.map(|bytes| {
        storage.write("latest.txt", &bytes).unwrap();
        app.keeper.resume_slot(&DRAWING, parse).err().unwrap().to_string()
    });
    for (message, bytes) in messages.iter().zip(damaged) {
        let name = message.strip_prefix("it is no word. It is kept as ").unwrap();
        assert_eq!(storage.contents()[name], bytes);
    }

    storage.write("latest.txt", &[b'x'; 2000]).unwrap();
    let drawing = open_drawing(&mut app);
    save(&mut app, &drawing, "new");
    assert_eq!(words_in(&app, "gallery"), ["x".repeat(2000)], "one that is too large to read");
}

#[test]
fn a_failed_save_stays_unsaved_outlasts_its_screen_and_is_retried() {
    let storage = MemoryStorage::default();
    let mut app = AppContext::in_memory(&storage);
    storage.refuse_writes(Some("the disk is full"));
    let drawing = open_drawing(&mut app);
    save(&mut app, &drawing, "mine");
    drop(drawing);
    assert!(app.keep_work().is_some_and(|wait| wait <= RETRY_PERIOD));
    assert!(app.unsaved().unwrap().problem.to_string().contains("the disk is full"));
    assert_eq!(app.keeper.resume_slot(&DRAWING, parse).unwrap().unwrap().value, "mine");

    storage.refuse_writes(None);
    while let Some(wait) = app.keep_work() {
        clock::sleep(wait);
    }
    assert!(app.unsaved().is_none() && words_in(&app, "") == ["mine"]);
}

#[test]
fn work_survives_the_failure_of_any_operation_and_a_kill_after_any() {
    survives_every_failure(
        |app, trial| {
            let first = open_drawing(app);
            for word in ["a", "ab"] {
                first.save(word.into());
                trial.changed(app, word.to_owned());
            }
            if app.unsaved().is_none() {
                trial.kept("ab".to_owned());
            }
            drop(first);
            let second = app.keeper.begin(&DRAWING);
            second.save("c".into());
            trial.changed(app, "c".to_owned());
            second.shelve("cd".into());
            app.wait_for_saves();
            if second.take_shelved().unwrap().is_ok() {
                trial.kept("cd".to_owned());
            }
            second.save("e".into());
            trial.changed(app, "e".to_owned());
        },
        |app| [words_in(app, ""), words_in(app, "gallery")].concat(),
    );
    survives_every_failure(
        |app, trial| {
            let game = app.keeper.begin(&GAME);
            game.save("e4".into());
            trial.changed(app, "e4".to_owned());
            game.finish("done", "txt", "e4 1-0".into());
            trial.changed(app, "e4 1-0".to_owned());
        },
        |app| [words_in(app, "games"), words_in(app, "done")].concat(),
    );
}

#[test]
#[should_panic(expected = "failing, found []")]
fn the_trial_catches_a_save_that_removes_before_it_writes() {
    survives_every_failure(
        |app, trial| {
            for word in ["a", "ab"] {
                let _ = app.storage.remove("latest.txt");
                let drawing = app.keeper.begin(&DRAWING);
                drawing.save(word.into());
                trial.changed(app, word.to_owned());
            }
        },
        |app| [words_in(app, ""), words_in(app, "gallery")].concat(),
    );
}
