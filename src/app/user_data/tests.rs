//! Settings and results, through real files.

use std::fs;
use std::path::PathBuf;

use egui::Key;

use super::settings::Animation;
use super::*;
use crate::app::keeper::trial::survives_every_failure;
use crate::base::store::document::as_people_save;
use crate::base::store::mutation::mutants;
use crate::platform::storage::files::make_folder;
use crate::render::Quality;
use crate::sand::tests::case_path;
use crate::ui::i18n::Language;
use crate::ui::input::{Action, Bindings};

const SETTINGS: &str = "config/settings.toml";
const PROGRESS: &str = "data/progress.json";
const RESULT: Best = Best { score: 400, cost: 9 };

struct Disk(tempfile::TempDir);

impl Disk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn holding(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let disk = Self::new();
        make_folder(disk.path(name).parent().unwrap()).unwrap();
        fs::write(disk.path(name), bytes).unwrap();
        disk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn open(&self) -> (UserData, String) {
        let (user_data, problems) = UserData::open(Folders::under(self.0.path()));
        (user_data, problems.iter().map(|problem| format!("{problem}\n")).collect())
    }
}

fn sample(name: &str) -> String {
    fs::read_to_string(case_path(&format!("formats/{name}"))).unwrap()
}

#[test]
fn the_version_1_settings_read_the_same_however_they_are_saved_and_are_written_back_whole() {
    let mut keys = Bindings::default();
    keys.bind(Action::Pour, Key::Q);
    keys.bind(Action::Hint, Key::Space);
    let expected = Settings {
        language: Some(Language::Korean),
        fullscreen: true,
        resolution: [1600, 900],
        vsync: false,
        quality: Some(Quality::Medium),
        adapter: "Générique 그래픽".into(),
        ui_scale: 110,
        flat_view: true,
        crt_effects: false,
        time_scale: 3,
        sky_presets: "sky.toml".into(),
        animation: Animation::Fast,
        volume: 30,
        music: 0,
        mute: true,
        patterns: true,
        reduced_motion: true,
        look_speed: 150,
        invert_look: true,
        chess_level: 4,
        chess_as_black: true,
        chess_engine: "stockfish".into(),
        player_name: "Zoé 민수".to_owned(),
        last_server: "[::1]:4000".to_owned(),
        teleport_tiles: 3,
        keys,
        ..Settings::default()
    };
    for bytes in as_people_save(&sample("settings-v1.toml")) {
        let disk = Disk::holding(SETTINGS, bytes);
        let (mut user_data, problems) = disk.open();
        assert_eq!((&user_data.settings, &*problems), (&expected, ""));
        user_data.settings.volume = 70;
        user_data.save().unwrap();
        assert_eq!(disk.open().0.settings, Settings { volume: 70, ..expected.clone() });
    }
    let disk = Disk::new();
    let mut user_data = disk.open().0;
    user_data.settings = expected.clone();
    user_data.save().unwrap();
    assert_eq!(disk.open().0.settings, expected);
}

#[test]
fn a_wrong_setting_is_reported_with_its_line_and_key_and_its_file_is_kept() {
    for (line, cause) in [
        ("volume = 101", "key `volume`: it must be a whole number from 0 to 100"),
        ("quality = 'ultra'", "key `quality`: it must be one of"),
        ("resolution = '12x12'", "key `resolution`"),
        ("key_pour = 'Escape'", "key `key_pour`"),
        ("fulscreen = true", "key `fulscreen`: there is no such key; did you mean `fullscreen`?"),
    ] {
        let text = format!("music = 20\n{line}\n");
        let disk = Disk::holding(SETTINGS, &text);
        let (mut user_data, problems) = disk.open();
        assert!(problems.contains(&format!("settings.toml, line 2, {cause}")), "{problems}");
        assert_eq!(user_data.settings, Settings { music: 20, ..Settings::default() });
        user_data.settings.mute = true;
        assert!(user_data.save().is_err());
        assert_eq!(fs::read_to_string(disk.path(SETTINGS)).unwrap(), text);
    }
}

#[test]
fn the_version_1_results_open() {
    let (user_data, problems) =
        Disk::holding(PROGRESS, format!("\u{feff}{}", sample("progress-v1.json"))).open();
    assert_eq!(problems, "");
    assert_eq!(
        ["first-light", "easy", "hard"].map(|stage| user_data.progress.best(stage)),
        [Some((Best { score: 250, cost: 4 }, false)), Some((Best { score: 300, cost: 11 }, true)), None]
    );
}

#[test]
fn the_version_2_results_are_written_again_whole() {
    let text = sample("progress-v2.json");
    let (user_data, problems) = Disk::holding(PROGRESS, &text).open();
    let [read, written] = [text.into_bytes(), user_data.progress.to_json()]
        .map(|json| serde_json::from_slice::<serde_json::Value>(&json).unwrap());
    assert_eq!((written, &*problems), (read, ""));
}

#[test]
fn damaged_and_newer_results_are_reported_and_kept_and_new_ones_go_beside_them() {
    let whole = sample("progress-v1.json");
    for (text, cause) in [(&whole[..60], "not a whole"), (&whole.replace(": 1,", ": 3,"), "version 3")] {
        let disk = Disk::holding(PROGRESS, text);
        let (mut user_data, problems) = disk.open();
        assert!(problems.contains("progress.json") && problems.contains(cause), "{problems}");
        user_data.progress.record("hard", RESULT, false);
        user_data.save().unwrap();
        assert_eq!(fs::read_to_string(disk.path(PROGRESS)).unwrap(), text);
        assert_eq!(disk.open().0.progress.best("hard"), Some((RESULT, false)));
    }
}

#[test]
fn two_copies_that_save_at_once_lose_nothing_and_keep_the_comments() {
    let disk = Disk::holding(SETTINGS, "# mine\nvolume = 10 # quiet\n");
    let copies = [disk.open().0, disk.open().0];
    std::thread::scope(|threads| {
        for (copy, mut user_data) in copies.into_iter().enumerate() {
            threads.spawn(move || {
                *[&mut user_data.settings.volume, &mut user_data.settings.music][copy] = 90;
                for stage in 0..10 {
                    user_data.progress.record(&format!("{copy}-{stage}"), RESULT, false);
                    // On a slow disk the other copy may hold the lock past this one's patience.
                    assert!((0..20).any(|_| user_data.save().is_ok()));
                }
            });
        }
    });
    let UserData { settings, progress, .. } = disk.open().0;
    assert_eq!((settings.volume, settings.music), (90, 90));
    assert!((0..20).all(|index| progress.best(&format!("{}-{}", index / 10, index % 10)).is_some()));
    assert!(fs::read_to_string(disk.path(SETTINGS)).unwrap().starts_with("# mine\nvolume = 90 # quiet\n"));
}

#[test]
fn a_save_that_fails_is_made_good_by_the_next() {
    let disk = Disk::holding("data", "a file where the folder should be");
    let mut user_data = disk.open().0;
    user_data.progress.record("hard", RESULT, false);
    assert!(user_data.save().unwrap_err().to_string().contains("cannot make the folder"));
    fs::remove_file(disk.path("data")).unwrap();
    user_data.save().unwrap();
    assert_eq!(disk.open().0.progress.best("hard"), Some((RESULT, false)));
}

#[test]
fn mutated_saves_open_or_are_reported_by_name_and_kept() {
    for (name, original) in [(SETTINGS, sample("settings-v1.toml")), (PROGRESS, sample("progress-v1.json"))] {
        let mut refused = 0;
        for bytes in mutants(original.as_bytes(), 150) {
            let disk = Disk::holding(name, &bytes);
            let (mut user_data, problems) = disk.open();
            user_data.progress.record("hard", RESULT, false);
            user_data.settings.volume ^= 1;
            let saved = user_data.save();
            if problems.is_empty() {
                saved.unwrap();
                assert_eq!((disk.open().0.settings, disk.open().1), (user_data.settings, problems));
            } else {
                let file = name.rsplit('/').next().unwrap();
                assert!(problems.lines().all(|line| line.contains(file) && line.len() < 900), "{problems}");
                assert_eq!(fs::read(disk.path(name)).unwrap(), bytes);
                refused += 1;
            }
        }
        assert!((30..150).contains(&refused), "{name}: {refused}");
    }
}

#[test]
fn results_and_readable_settings_survive_the_failure_of_any_operation_and_a_kill_after_any() {
    survives_every_failure(
        |app, trial| {
            app.user_data = UserData::read(Arc::clone(&app.storage), Arc::clone(&app.storage)).0;
            for number in 1..=2 {
                app.user_data.settings.volume = number;
                app.user_data.progress.record("hard", Best { score: number.into(), cost: 1 }, false);
                app.save();
                trial.changed(app, i64::from(number));
            }
        },
        |app| {
            let (user_data, problems) = UserData::read(Arc::clone(&app.storage), Arc::clone(&app.storage));
            assert!(problems.is_empty(), "{problems:?}");
            user_data.progress.best("hard").map(|(best, _)| best.score).into_iter().collect()
        },
    );
}
