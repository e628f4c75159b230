use std::path::Path;
#[cfg(target_os = "linux")]
use std::path::PathBuf;

use cozy_chess::Color::{Black, White};

use super::measure::{Contestant, MATES_IN_THREE, play_match};
use std::time::Instant;

use super::*;
use crate::games::chess::rules::tests::{START_FEN, played};
use crate::games::chess::rules::{Ending, Game, TurnAction};

fn result(game: &Game, level: Level) -> SearchResult {
    search(&game.history(), level, 1, &|| false).unwrap().0
}

/// Plays both sides to the end, and returns the number of turns.
fn play_out(game: &mut Game, level: Level) -> usize {
    while game.mover().is_some() {
        game.apply(TurnAction::Move(result(game, level).best)).unwrap();
    }
    game.turns().len()
}

#[test]
fn the_highest_level_finds_mates_in_three_and_carries_them_out() {
    for start in MATES_IN_THREE {
        let mut game = played(start, White, "");
        let side = game.board().side_to_move();
        assert_eq!(result(&game, Level::HIGHEST).score, Some(Score::Mate(3).seen_by(side)), "{start}");
        assert_eq!((play_out(&mut game, Level::HIGHEST), game.winner()), (5, Some(side)), "{start}");
    }
}

#[test]
fn the_search_alone_sees_mates_tactics_and_draws() {
    let level = Level { mates_in: 0, ..Level::HINT };
    for (start, turns, best, score) in [
        ("r5rk/5p1p/5R2/4B3/8/8/7P/7K w", "", "f6a6", Some(Score::Mate(3))),
        ("r5rk/5p1p/5R2/4B3/8/8/7P/7K w", "Ra6", "f7f6", Some(Score::Mate(2))),
        // A fork, a promotion to a knight, and a perpetual check that saves a lost game.
        ("q3k3/pp6/8/3N4/8/8/PP6/4K3 w", "", "d5c7", None),
        ("8/2q1P1k1/7p/8/8/8/PP5P/1K6 w", "", "e7e8n", None),
        ("6k1/6p1/8/7Q/8/1r6/qr4PP/7K w", "", "h5e8", Some(Score::Centipawns(0))),
    ] {
        let found = result(&played(start, White, turns), level);
        assert_eq!(found.best.to_string(), best, "{start}");
        assert!(score.is_none() || found.score == score, "{start}: {found:?}");
    }
}

#[test]
fn quiescence_sees_that_a_guarded_pawn_costs_the_queen() {
    let shallow = Level { depth: 1, ..Level::HINT };
    let takes = |start| result(&played(start, White, ""), shallow).best.to_string() == "d1d5";
    assert_eq!(["7k/6pp/4p3/3r4/8/8/6PP/3Q2K1 w", "7k/6pp/8/3r4/8/8/6PP/3Q2K1 w"].map(takes), [false, true]);
}

#[test]
fn it_wins_with_a_lone_rook() {
    let mut game = played("8/8/8/4k3/8/8/8/R3K3 w", White, "");
    play_out(&mut game, Level::ALL[3]);
    assert_eq!(game.ending(), Some(Ending::Checkmate));
}

#[test]
fn a_search_that_is_stopped_or_swamped_still_gives_a_legal_move() {
    let game = played("qqqqkqqq/qq6/8/8/8/8/QQ6/QQQQKQQQ w", White, "");
    for (level, is_stopped) in [(Level::ALL[0], false), (Level::HIGHEST, true)] {
        let (found, nodes) = search(&game.history(), level, 1, &|| is_stopped).unwrap();
        assert!(game.board().is_legal(found.best) && nodes < 3000);
    }
}

/// The benchmark plays longer matches, and the highest level's too.
#[test]
fn a_novice_beats_the_lowest_level_and_each_level_beats_the_one_below() {
    let [first, second, third, fourth, _] = Level::ALL.map(Contestant::Computer);
    for (pair, games) in
        [([Contestant::Novice, first], 20), ([second, first], 4), ([third, second], 4), ([fourth, third], 2)]
    {
        let [wins, draws, losses] = play_match(pair, games);
        assert!(
            wins > losses && wins + draws + losses == games,
            "{wins} wins, {draws} draws, {losses} losses"
        );
    }
}

fn request(game: &Game, engine: Option<&Path>) -> SearchRequest {
    SearchRequest {
        history: game.history(),
        level: Level::DEFAULT,
        seed: 1,
        engine: engine.map(EngineCommand::parse),
        game_id: 0,
        is_hint: false,
    }
}

fn wait_for(opponent: &mut Opponent, request: SearchRequest) -> SearchReply {
    opponent.ask(request);
    let began = Instant::now();
    loop {
        match opponent.poll().unwrap() {
            Some(answer) => return answer,
            None if began.elapsed() > Duration::from_secs(120) => panic!("no answer"),
            None => std::thread::sleep(Duration::from_millis(5)),
        }
    }
}

#[test]
fn only_the_latest_request_is_answered() {
    let mut opponent = Opponent::new(ENGINE_TIMEOUT);
    opponent.ask(SearchRequest { level: Level::HIGHEST, ..request(&played(START_FEN, White, ""), None) });
    let answer = wait_for(&mut opponent, request(&played(START_FEN, White, "f3 e5 g4"), None));
    assert_eq!((answer.result.best.to_string(), answer.result.score), ("d8h4".into(), Some(Score::Mate(-1))));
    assert!(opponent.poll().unwrap().is_none());
}

#[cfg(target_os = "linux")]
#[test]
fn stockfish_drives_the_arm_through_castling_promotion_and_removal() {
    let mut opponent = Opponent::new(Duration::from_secs(100));
    for (start, player, turns, best) in [
        (START_FEN, White, "f3 e5 g4", "d8h4"),
        // Castling mates, and so does the rook alone.
        ("2rkr3/2p1p3/8/8/8/8/8/R3K2n w Q", Black, "", "a1d1 e1a1"),
        ("6br/5Ppk/6pp/8/8/8/8/K7 w", Black, "", "f7f8n"),
        ("r3k3/p7/8/8/8/8/5PPP/3RK2R w Kq", White, "-a7 O-O Ra2 Rd8 Kxd8 Rc1 Rb2 Rc8 Kxc8 Kh1", "b2b1"),
    ] {
        let asked = request(&played(start, player, turns), Some(Path::new("stockfish")));
        let answer = wait_for(&mut opponent, SearchRequest { level: Level::HIGHEST, ..asked });
        assert_eq!(answer.engine_error, None, "stockfish is needed; scripts/test installs it");
        assert!(answer.engine_name.unwrap().starts_with("Stockfish"));
        assert!(best.contains(&answer.result.best.to_string()), "{start}: {:?}", answer.result);
        assert_eq!(answer.result.score, Some(Score::Mate(1).seen_by(!player)));
    }
}

/// Writes a mock engine that does the handshake, logs its input beside itself, and runs `on_go` for a move.
#[cfg(target_os = "linux")]
fn script(folder: &Path, name: &str, on_go: &str) -> PathBuf {
    let text = format!(
        "#!/bin/sh\necho $$ > \"$0.pid\"\nwhile read -r line; do\necho \"$line\" >> \"$0.heard\"\ncase $line in\n\
         uci) printf 'id name Mock\\r\\n\\377\\nuciok\\r\\n';;\nisready) echo readyok;;\ngo*) {on_go};;\n\
         stop) echo bestmove 0000;;\nquit) sleep 0.1; echo saved >> \"$0.heard\"; exit;;\nesac\ndone\n"
    );
    // Written by another process: a file that this one has open for writing may not be run.
    let write = ["-c", "printf %s \"$1\" > \"$0\" && chmod +x \"$0\""];
    assert!(
        std::process::Command::new("sh")
            .args(write)
            .arg(folder.join(name))
            .arg(text)
            .status()
            .unwrap()
            .success()
    );
    folder.join(name)
}

#[cfg(target_os = "linux")]
fn is_running(script: &Path) -> bool {
    let pid = std::fs::read_to_string(script.with_added_extension("pid")).unwrap();
    Path::new("/proc").join(pid.trim()).exists()
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_is_told_the_history_and_its_castling_and_score_are_understood() {
    let folder = tempfile::tempdir().unwrap();
    let says = "echo info score cp 40000; echo info multipv 2 score cp -90; echo bestmove e8c8 ponder a2a3";
    let (engine, mut opponent) =
        (script(folder.path(), "an engine", says), Opponent::new(Duration::from_secs(100)));
    let game = played("r3k3/8/8/8/8/8/P7/4K2R w Kq", White, "O-O");
    let SearchReply { result, engine_name, engine_error } =
        wait_for(&mut opponent, request(&game, Some(&engine)));
    assert_eq!((result.best.to_string(), result.score), ("e8a8".into(), Some(Score::Centipawns(-40_000))));
    assert_eq!((engine_name.as_deref(), engine_error), (Some("Mock"), None));
    let heard = std::fs::read_to_string(engine.with_added_extension("heard")).unwrap();
    assert_eq!(
        heard,
        "uci\nucinewgame\nisready\nposition fen r3k3/8/8/8/8/8/P7/4K2R w Kq - 0 1 moves e1g1\ngo movetime 100\n"
    );
    assert!(is_running(&engine));
    drop(opponent);
    assert!(!is_running(&engine));
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_that_fails_is_named_for_it_and_the_built_in_search_answers() {
    let folder = tempfile::tempdir().unwrap();
    let (game, folder) = (played(START_FEN, White, "f3 e5 g4"), folder.path());
    let error_of = |engine: &Path, seconds| {
        let answer = wait_for(&mut Opponent::new(Duration::from_secs(seconds)), request(&game, Some(engine)));
        assert_eq!((answer.result.best.to_string(), answer.engine_name), ("d8h4".into(), None));
        answer.engine_error.unwrap().0
    };
    assert_eq!(error_of(&folder.join("absent"), 100), EngineError::Missing);
    std::fs::write(folder.join("notes.txt"), "not a program").unwrap();
    assert!(matches!(error_of(&folder.join("notes.txt"), 100), EngineError::CannotStart(_)));
    assert_eq!(error_of(Path::new("true"), 100), EngineError::NotUci);
    assert_eq!(error_of(Path::new("cat"), 0), EngineError::NotUci);
    for (name, on_go, seconds, engine_error) in [
        ("dies", "exit 3", 100, EngineError::Died),
        ("hangs", ":", 3, EngineError::Hung),
        ("babbles", "while echo info depth 1; do sleep 0.005; done", 3, EngineError::Hung),
        ("cheats", "echo bestmove d8d1", 100, EngineError::Illegal("d8d1".into())),
        ("passes", "echo 'bestmove (none)'", 100, EngineError::Illegal("(none)".into())),
    ] {
        let engine = script(folder, name, on_go);
        assert_eq!((error_of(&engine, seconds), is_running(&engine)), (engine_error, false), "{name}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_that_hangs_behind_a_script_is_ended_too() {
    let folder = tempfile::tempdir().unwrap();
    let wrapper = script(folder.path(), "wrapper", "sleep 600 & echo $! > \"$0.inner\"; wait");
    let asked = request(&played(START_FEN, White, "e4"), Some(&wrapper));
    assert_eq!(
        wait_for(&mut Opponent::new(Duration::from_secs(3)), asked).engine_error,
        Some((EngineError::Hung, Some("\u{FFFD}".into())))
    );
    let inner = std::fs::read_to_string(wrapper.with_added_extension("inner")).unwrap();
    // One that has ended has no command line, even while nobody has collected it.
    let has_ended = |_| {
        std::thread::sleep(Duration::from_millis(20));
        std::fs::read(format!("/proc/{}/cmdline", inner.trim())).unwrap_or_default().is_empty()
    };
    assert!((0..1000).any(has_ended));
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_starts_in_its_own_folder_with_its_arguments() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my book"), "e7e6").unwrap();
    let engine = script(folder.path(), "it's an engine", "echo bestmove $(cat \"$2\")");
    let typed = shell_words::join([engine.to_str().unwrap(), "--book", "my book"]);
    let command = EngineCommand::parse(&typed);
    assert_eq!((&command.program, command.arguments.len(), command.to_string()), (&engine, 2, typed.clone()));
    let asked = request(&played(START_FEN, White, "e4"), Some(Path::new(&typed)));
    let reply = wait_for(&mut Opponent::new(Duration::from_secs(100)), asked);
    assert_eq!((reply.result.best.to_string(), reply.engine_error), ("e7e6".into(), None));

    // A file that is named from the current folder is still found from the engine's.
    let resolved = EngineCommand::parse("sh Cargo.toml --uci").resolved().unwrap();
    assert_eq!(resolved.arguments, [concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"), "--uci"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failure_quotes_the_engines_last_words() {
    let folder = tempfile::tempdir().unwrap();
    let error_of = |engine: &Path| {
        let asked = request(&played(START_FEN, White, "e4"), Some(engine));
        wait_for(&mut Opponent::new(Duration::from_secs(100)), asked).engine_error.unwrap()
    };
    let complains =
        script(folder.path(), "complains", "echo info string no network; echo info depth 1; exit");
    assert_eq!(error_of(&complains), (EngineError::Died, Some("no network".into())));
    let at_once = Path::new(r#"sh -c 'printf "loading\n\033no  book\n\n" >&2'"#);
    assert_eq!(error_of(at_once), (EngineError::NotUci, Some("no book".into())));
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_is_stopped_told_of_each_new_game_and_given_time_to_quit() {
    let folder = tempfile::tempdir().unwrap();
    let engine = script(folder.path(), "slow", "[ -e started ] && echo bestmove e7e5; : > started");
    let mut opponent = Opponent::new(Duration::from_secs(100));
    let asked =
        |game_id| SearchRequest { game_id, ..request(&played(START_FEN, White, "e4"), Some(&engine)) };
    opponent.ask(asked(0));
    let has_started =
        |_| (std::thread::sleep(Duration::from_millis(10)), folder.path().join("started").exists()).1;
    assert!((0..9000).any(has_started));
    for game_id in [0, 1] {
        assert_eq!(wait_for(&mut opponent, asked(game_id)).result.best.to_string(), "e7e5");
    }
    drop(opponent);
    let heard = std::fs::read_to_string(engine.with_added_extension("heard")).unwrap();
    let commands: Vec<_> = heard.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(
        commands.join(" "),
        "uci ucinewgame isready position go stop isready position go ucinewgame isready position go quit saved"
    );
}
