use cozy_chess::Color::{Black, White};

use super::*;
use crate::app::context::AppContext;
use crate::app::keeper::trial::survives_every_failure;
use crate::base::store::mutation::mutants;
use crate::games::Launch;
use crate::games::chess::autosave::Autosave;
use crate::games::chess::new_game_of;
use crate::games::chess::opponent::{EngineCommand, Level};
use crate::games::chess::rules::pgn_reader;
use crate::platform::storage::MemoryStorage;

const SAMPLE: &str = include_str!("../../../../tests/cases/formats/chess-v1.json");

/// The names of the saves of one kind, once all are written.
fn saves(app: &mut AppContext, extension: &str) -> Vec<String> {
    app.wait_for_saves();
    app.storage.newest_first("chess", extension).unwrap().into_iter().map(|entry| entry.name).collect()
}

fn text_of(app: &AppContext, name: &str) -> String {
    String::from_utf8(app.storage.read(name, u64::MAX).unwrap().unwrap()).unwrap()
}

#[test]
fn any_option_starts_a_new_game_and_a_level_out_of_range_is_refused() {
    assert_eq!(new_game_of(&Launch::default(), &mut Vec::new()).unwrap(), None);
    let with_engine =
        new_game_of(&Launch { engine: Some("absent".into()), ..Launch::default() }, &mut Vec::new())
            .unwrap()
            .unwrap()
            .0;
    assert_eq!(
        with_engine,
        GameOptions {
            level: Level::HIGHEST,
            engine: Some(EngineCommand::parse("absent")),
            ..GameOptions::standard()
        }
    );
    let refusal = new_game_of(&Launch { level: Some(6), ..Launch::default() }, &mut Vec::new()).unwrap_err();
    assert!(refusal.to_string().contains("1 to 5"));
}

#[test]
fn a_game_goes_on_as_it_was_left_and_is_kept_as_pgn_once_it_ends() {
    let storage = MemoryStorage::default();
    let app = &mut AppContext::in_memory(&storage);
    let counts = |app: &mut AppContext| ["json", "pgn"].map(|kind| saves(app, kind).len());
    let mut left = session("r3k3/8/8/8/8/8/1p4PP/4K2R w Kq", Black, "O-O -h2 b1=N");
    left.options.level = Level::HIGHEST;
    left.options.engine = Some(EngineCommand::parse("엔진 \"1 2\""));
    Autosave::new(app).save(&left);
    assert_eq!(counts(app), [1, 0]);

    // Two copies go on with it. Neither writes before it is touched, and neither loses its game.
    let untouched = storage.contents();
    let mut copies = [(); 2].map(|()| {
        let (mut autosave, options, game) = Autosave::latest(app).unwrap();
        assert_eq!((&options, &game), (&left.options, left.game()));
        let session = Session::new(options, game);
        autosave.save(&session);
        (autosave, session)
    });
    app.wait_for_saves();
    assert_eq!(storage.contents(), untouched);
    for ((autosave, session), turn) in copies.iter_mut().zip(["g3", "g4"]) {
        begin(session, action(left.game().board(), turn));
        autosave.save(session);
    }
    assert_eq!(counts(app), [2, 0]);
    let (autosave, session) = &mut copies[0];
    session.apply(Command::Resign).unwrap();
    autosave.save(session);
    assert_eq!(counts(app), [1, 1]);
    let archived = saves(app, "pgn").remove(0);
    assert!(text_of(app, &archived).ends_with("2. g3 1-0\n\n"));
    assert_eq!(Autosave::latest(app).unwrap().2, *copies[1].1.game());
    assert_eq!(app.notices, [""; 0]);
}

#[test]
fn the_sample_opens_and_damaged_or_newer_saves_are_reported_and_kept() {
    const NAME: &str = "chess/game.json";
    let app = &mut AppContext::headless().unwrap();
    app.storage.write(NAME, SAMPLE.as_bytes()).unwrap();
    let (_, options, game) = Autosave::latest(app).unwrap();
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
        app.storage.write(NAME, contents.as_bytes()).unwrap();
        assert!(Autosave::latest(app).is_none());
        assert!(app.notices.last().unwrap().contains(cause), "{:?}", app.notices);
        Autosave::new(app).archiver(&session(START_FEN, White, "e4"))();
        app.wait_for_saves();
        assert_eq!(text_of(app, NAME), contents);
    }
    let opens = |bytes: &Vec<u8>| app.storage.write(NAME, bytes).is_ok() && Autosave::latest(app).is_some();
    assert!((1..200).contains(&mutants(SAMPLE.as_bytes(), 300).filter(opens).count()));
}

/// A game is played, left, continued and resigned. Its state is its number of turns, and whether it is archived.
#[test]
fn the_last_saved_game_opens_whichever_storage_operation_fails_or_is_the_last() {
    survives_every_failure(
        |app, trial| {
            let mut autosave = Autosave::new(app);
            let mut playing = session(START_FEN, White, "");
            for (index, turn) in ["e4", "e5", "Nf3", "Nc6"].into_iter().enumerate() {
                if index == 2 && app.unsaved().is_none() {
                    drop(autosave);
                    app.wait_for_saves();
                    let Some((resumed, options, game)) = Autosave::latest(app) else { return };
                    autosave = resumed;
                    playing = Session::new(options, game);
                }
                let action = action(playing.game().board(), turn);
                begin(&mut playing, action);
                playing.tick(f32::INFINITY);
                autosave.save(&playing);
                trial.changed(app, (index + 1, false));
            }
            playing.apply(Command::Resign).unwrap();
            autosave.save(&playing);
            trial.changed(app, (4, true));
        },
        |app| {
            let plies = |name: &String| pgn_reader::read_game(&text_of(app, name)).unwrap().moves.len();
            let archived = app.storage.newest_first("chess", "pgn").unwrap();
            let mut found: Vec<_> = archived.iter().map(|entry| (plies(&entry.name), true)).collect();
            found.extend(Autosave::latest(app).map(|(.., game)| (game.turns().len(), false)));
            found
        },
    );
}
