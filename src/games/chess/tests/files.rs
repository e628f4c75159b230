use std::path::{Path, PathBuf};

use cozy_chess::Color::{Black, White};

use super::*;
use crate::app::context::AppContext;
use crate::app::user_data::Folders;
use crate::base::store::document::as_people_save;
use crate::base::store::mutation::mutants;
use crate::base::store::save_files::newest_first;
use crate::games::Launch;
use crate::games::chess::autosave::Autosave;
use crate::games::chess::opponent::Level;
use crate::games::chess::{options_of, position};

const SAMPLE: &str = include_str!("../../../../tests/cases/formats/chess-v1.json");

fn app_in(folder: &Path) -> (AppContext, PathBuf) {
    let folders = Folders::under(folder);
    (AppContext::open(Some(folders.clone())).unwrap(), folders.data.join("chess"))
}

#[test]
fn a_bad_fen_says_what_is_wrong() {
    for (fen, cause) in [
        (" ", "it is empty"),
        (&"8/".repeat(200), "over the limit of 200 characters"),
        ("4k3/8/8/8/8/8/4K3 w", "needs 8 ranks with / between them, and has 7"),
        ("4k3/8/8/9/8/8/8/4K3 w", "rank 5 needs 8 squares, and has 9"),
        ("4k3/8/8/8/8/8/\u{1b}7/4K3 w", "\"\\u{1b}\" in rank 2 is neither"),
        ("4k3/8/8/8/8/8/8/4K3", "does not say whose move it is"),
        ("4k3/8/8/8/8/8/8/4K3 white", "must be w or b, not \"white\""),
        ("8/8/8/8/8/8/8/4K3 w", "Black needs one king, and has 0"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w", "White has more than 8 pawns"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "a pawn cannot stand on a8"),
        ("8/8/8/8/8/8/4k3/4K3 w", "the kings stand next to each other"),
        ("4k3/8/8/8/8/8/8/K3R3 w", "Black is in check, but it is the other side's move"),
        ("4k3/8/3N1N2/8/8/8/8/K3R3 b", "more than two pieces give check"),
        ("4k3/8/8/8/8/8/8/4K2R w H", "letters from KQkq, not \"H\""),
        ("4k3/8/8/8/8/8/8/3K3R w K", "castling K needs a king on e1 and its rook on h1"),
        ("4k3/8/8/8/8/8/8/4K2R w - e6", "a pawn has just passed, not \"e6\""),
        ("4k3/8/8/8/8/8/8/4K2R w - - -1 1", "numbers from 0 to 65535, not \"-1\""),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1 e4", "it has 7 fields"),
    ] {
        let message = position::parse(fen).unwrap_err().to_string();
        assert!(message.starts_with("The FEN is wrong: ") && message.contains(cause), "{message}");
    }
    let accepted = mutants(START_FEN.as_bytes(), 3000)
        .filter_map(|bytes| fen::parse(&String::from_utf8_lossy(&bytes)).ok());
    assert!(
        accepted.inspect(|board| assert_eq!(board.to_string().parse().ok().as_ref(), Some(board))).count()
            > 100
    );
}

#[test]
fn a_fen_file_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    for bytes in as_people_save(&format!("{START_FEN}\nfrom a book\n")) {
        std::fs::write(folder.path().join("a.fen"), bytes).unwrap();
        assert_eq!(position::read(&folder.path().join("a.fen")).unwrap().to_string(), START_FEN);
    }
}

#[test]
fn any_option_starts_a_new_game_and_a_level_out_of_range_is_refused() {
    assert_eq!(options_of(&Launch::default()).unwrap(), None);
    let with_engine =
        options_of(&Launch { engine: Some("absent".into()), ..Launch::default() }).unwrap().unwrap();
    assert_eq!(
        with_engine,
        GameOptions { level: Level::HIGHEST, engine: Some("absent".into()), ..GameOptions::standard() }
    );
    let refusal = options_of(&Launch { level: Some(6), ..Launch::default() }).unwrap_err();
    assert!(refusal.to_string().contains("1 to 5"));
}

#[test]
fn a_game_goes_on_as_it_was_left_and_is_kept_as_pgn_once_it_ends() {
    let folder = tempfile::tempdir().unwrap();
    let (mut app, saves) = app_in(folder.path());
    let counts = || ["json", "pgn"].map(|kind| newest_first(&saves, kind).len());
    let mut left = session("r3k3/8/8/8/8/8/1p4PP/4K2R w Kq", Black, "O-O -h2 b1=N");
    left.options = GameOptions { level: Level::HIGHEST, engine: Some("엔진 \"1\"".into()), ..left.options };
    Autosave::new().save(&left, false, &mut app);

    // Two copies go on with it, and neither loses its game.
    let mut copies =
        [(); 2].map(|()| Autosave::latest(&mut app).unwrap()).map(|(autosave, options, game)| {
            assert_eq!((&options, &game), (&left.options, &left.game));
            (autosave, Session::new(options, game).unwrap())
        });
    for ((autosave, session), turn) in copies.iter_mut().zip(["g3", "g4"]) {
        begin(session, turn_action(left.game.board(), turn));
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
