//! The storage on disk and the one in memory keep the same promises.

use std::sync::atomic::{AtomicBool, Ordering};

use super::*;

fn on_both(test: impl Fn(&dyn Storage)) {
    test(&MemoryStorage::default());
    test(&DiskStorage::open(&tempfile::tempdir().unwrap().path().join("not yet made")));
}

#[test]
fn bytes_are_written_listed_moved_and_removed_by_name() {
    on_both(|storage| {
        let names = |folder| {
            let entries = storage.newest_first(folder, "png").unwrap();
            entries.into_iter().map(|entry| entry.name).collect::<Vec<_>>()
        };
        assert_eq!((storage.read("a/1.png", 9).unwrap(), names("a")), (None, vec![]));
        for name in ["a/1.png", "a/2.PNG", "a/3.txt", "a/b/4.png", "5.png"] {
            storage.write(name, &[7; 2048]).unwrap();
        }
        assert_eq!([names("a"), names("")], [vec!["a/2.PNG", "a/1.png"], vec!["5.png"]]);
        let refusal = storage.read("5.png", 1024).unwrap_err().to_string();
        assert!(refusal.contains("5.png: it is over the limit of 1 KiB"), "{refusal}");

        storage.rename("a/1.png", "c/1.png").unwrap();
        assert_eq!(storage.read("c/1.png", 2048).unwrap(), Some(vec![7; 2048]));
        assert!(storage.rename("a/1.png", "c/1.png").is_err());
        for _ in 0..2 {
            storage.remove("a/2.PNG").unwrap();
        }
        assert_eq!(names("a"), [""; 0]);
    });
}

#[test]
fn a_lock_has_one_holder_at_a_time_and_leaves_nothing_behind() {
    on_both(|storage| {
        let held = storage.try_lock("a/work").unwrap();
        assert!(held.is_some() && storage.try_lock("a/work").unwrap().is_none());
        assert!(storage.try_lock("a/other").unwrap().is_some() && storage.list("a").unwrap().is_empty());
        drop(held);

        let is_held = AtomicBool::new(false);
        let contend = || {
            for _lock in std::iter::repeat_with(|| storage.try_lock("a/work").unwrap()).flatten().take(200) {
                assert!(!is_held.swap(true, Ordering::SeqCst));
                std::thread::yield_now();
                is_held.store(false, Ordering::SeqCst);
            }
        };
        std::thread::scope(|threads| {
            threads.spawn(contend);
            contend();
        });
        assert!(storage.path("a").is_none_or(|folder| files::list(&folder).unwrap().is_empty()));
    });
}

#[test]
fn opening_a_folder_removes_what_a_kill_left_and_nothing_that_is_in_use() {
    let root = tempfile::tempdir().unwrap();
    let _held = DiskStorage::open(root.path()).try_lock("a/work").unwrap();
    for left in [".sand-bingo-old-lock", ".sand-bingo-a1B2c3-partial"] {
        std::fs::write(root.path().join("a").join(left), "").unwrap();
    }
    let storage = DiskStorage::open(root.path());
    assert_eq!(files::list(&root.path().join("a")).unwrap(), [root.path().join("a/.sand-bingo-work-lock")]);
    assert!(storage.try_lock("a/work").unwrap().is_none());
}
