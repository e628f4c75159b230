use std::path::{Path, PathBuf};

use cozy_chess::Color::{Black, White};

use super::*;
use crate::app::context::AppContext;
use crate::app::user_data::Folders;
use crate::base::store::mutation::mutants;
use crate::base::store::save_files::newest_first;
use crate::games::Launch;
use crate::games::chess::autosave::Autosave;
use crate::games::chess::new_game_of;
use crate::games::chess::opponent::{EngineCommand, Level};

const SAMPLE: &str = include_str!("../../../../tests/cases/formats/chess-v1.json");

fn app_in(folder: &Path) -> (AppContext, PathBuf) {
    let folders = Folders::under(folder);
    (AppContext::open(Some(folders.clone())).unwrap(), folders.data.join("chess"))
}

#[test]
fn any_option_starts_a_new_game_and_a_level_out_of_range_is_refused() {
    assert_eq!(new_game_of(&Launch::default()).unwrap(), None);
    let with_engine =
        new_game_of(&Launch { engine: Some("absent".into()), ..Launch::default() }).unwrap().unwrap().0;
    assert_eq!(
        with_engine,
        GameOptions {
            level: Level::HIGHEST,
            engine: Some(EngineCommand::parse("absent")),
            ..GameOptions::standard()
        }
    );
    let refusal = new_game_of(&Launch { level: Some(6), ..Launch::default() }).unwrap_err();
    assert!(refusal.to_string().contains("1 to 5"));
}

#[test]
fn a_game_goes_on_as_it_was_left_and_is_kept_as_pgn_once_it_ends() {
    let folder = tempfile::tempdir().unwrap();
    let (mut app, saves) = app_in(folder.path());
    let counts = || ["json", "pgn"].map(|kind| newest_first(&saves, kind).len());
    let mut left = session("r3k3/8/8/8/8/8/1p4PP/4K2R w Kq", Black, "O-O -h2 b1=N");
    left.options = GameOptions {
        level: Level::HIGHEST,
        engine: Some(EngineCommand::parse("엔진 \"1 2\"")),
        ..left.options
    };
    Autosave::new().save(&left, false, &mut app);

    // Two copies go on with it, and neither loses its game.
    let mut copies =
        [(); 2].map(|()| Autosave::latest(&mut app).unwrap()).map(|(autosave, options, game)| {
            assert_eq!((&options, &game), (&left.options, &left.game));
            (autosave, Session::new(options, game).unwrap())
        });
    for ((autosave, session), turn) in copies.iter_mut().zip(["g3", "g4"]) {
        begin(session, action(left.game.board(), turn));
        autosave.save(session, false, &mut app);
    }
    assert_eq!(counts(), [2, 0]);
    let (autosave, session) = &mut copies[0];
    session.resign();
    autosave.save(session, false, &mut app);
    assert_eq!(counts(), [1, 1]);
    assert!(std::fs::read_to_string(&newest_first(&saves, "pgn")[0]).unwrap().ends_with("2. g3 1-0\n\n"));
    assert_eq!(Autosave::latest(&mut app).unwrap().2, copies[1].1.game);
    assert_eq!(app.notices, [""; 0]);
}

#[test]
fn the_sample_opens_and_damaged_or_newer_saves_are_reported_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (mut app, saves) = app_in(folder.path());
    std::fs::create_dir_all(&saves).unwrap();
    let path = saves.join("game.json");
    std::fs::write(&path, SAMPLE).unwrap();
    let (_, options, game) = Autosave::latest(&mut app).unwrap();
    assert_eq!(
        game.board().to_string(),
        "r1b1kb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 1 4"
    );
    assert_eq!((options.level.number, game.removals_left()), (3, 2));

    for (contents, cause) in [
        (SAMPLE.replace("\"version\": 1", "\"version\": 2"), "it is of version 2"),
        (SAMPLE.replace("g1f3", "g1g3"), "turn 3 is against the rules"),
        (SAMPLE[..90].to_owned(), "it is not a saved game of chess"),
    ] {
        std::fs::write(&path, &contents).unwrap();
        assert!(Autosave::latest(&mut app).is_none());
        assert!(app.notices.last().unwrap().contains(cause), "{:?}", app.notices);
        Autosave::new().close(&session(START_FEN, White, "e4"), &mut app);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), contents);
    }
    let opens = |bytes: &Vec<u8>| std::fs::write(&path, bytes).is_ok() && Autosave::read(&path).is_ok();
    assert!((1..200).contains(&mutants(SAMPLE.as_bytes(), 300).filter(opens).count()));
}

#[test]
fn a_save_that_fails_is_reported_and_tried_again_on_leaving() {
    let folder = tempfile::tempdir().unwrap();
    let (mut app, saves) = app_in(folder.path());
    std::fs::create_dir_all(saves.parent().unwrap()).unwrap();
    std::fs::write(&saves, "in the way").unwrap();
    let (mut autosave, session) = (Autosave::new(), session(START_FEN, White, "e4"));
    autosave.save(&session, false, &mut app);
    assert!(app.notices[0].contains("cannot make the folder"));
    std::fs::remove_file(&saves).unwrap();
    autosave.save(&session, true, &mut app);
    assert_eq!(Autosave::latest(&mut app).unwrap().2, session.game);
}
