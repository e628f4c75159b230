//! FEN and PGN as people paste and save them.

use cozy_chess::Color::{Black, White};

use super::*;
use crate::base::store::document::as_people_save;
use crate::base::store::mutation::mutants;
use crate::games::Launch;
use crate::games::chess::import::{self, Import, PgnFile};
use crate::games::chess::new_game_of;
use crate::games::chess::rules::pgn;
use crate::games::chess::rules::pgn_reader::MAX_PLIES;
use crate::games::chess::rules::tests::played;

/// It has castling, en passant, a promotion, and a move that needs its file.
const MOVES: &str = "e4 Nf6 e5 d5 exd6 Nbd7 dxc7 e6 cxd8=N Be7 Nf3 O-O";
pub const ANNOTATED: &str = r#"[Event "A \"quoted\"] name"]
[White "Müller, A."]
[Black "김민수"]
[Result "1/2-1/2"]

{ Before (the) first move: 1. d4 } 1. e4 $1 Nf6!? 2. e5 ( 2. Nc3 d5 { ) } ( 2... e5 1-0 ) ) 2... d5 ; 3. h4
3. exd6 { [%clk 0:03:00] } Nbd7 4. dxc7 e6 5. cxd8=N Be7 6. Nf3 O-O +- 1/2-1/2
"#;

fn games(import: Import) -> PgnFile {
    let Import::Games(file) = import else { panic!("it was read as a FEN") };
    file
}

fn position(import: Import) -> String {
    let Import::Position(board) = import else { panic!("it was read as PGN") };
    board.to_string()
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
        let message = import::parse_fen(fen).unwrap_err().to_string();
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
        assert_eq!(position(import::read(&folder.path().join("a.fen")).unwrap()), START_FEN);
    }
}

#[test]
fn a_position_is_read_from_epd_and_from_a_url() {
    let rows = "4k3/8/8/8/8/8/8/R3K3";
    for (given, rest) in [
        (format!("{rows} w - - bm Ra7; id \"one\";"), "w - - 0 1"),
        (
            format!("{rows} w Q - c0 \"it's a/b\"; hmvc 7; fmvn 40; c1 \"{}\";", "long ".repeat(60)),
            "w Q - 7 40",
        ),
        (format!("{rows} b - - 3 9 ;D1 5 ;D2 80"), "b - - 3 9"),
        (format!("{rows} b - - 3 9 bm Kd7"), "b - - 3 9"),
        (format!("{rows}_b_Q_-_0_2"), "b Q - 0 2"),
        (format!("FEN: {rows} b"), "b - - 0 1"),
        (format!("[FEN \"{rows} b\"]"), "b - - 0 1"),
        (format!("https://example.org/analysis/standard/{rows}_b_Q_-_0_2?color=black"), "b Q - 0 2"),
        (format!("https://example.org/?fen={}+b%20Q+-+0+2&flip=1", rows.replace('/', "%2F")), "b Q - 0 2"),
    ] {
        assert_eq!(position(import::parse(&given).unwrap()), format!("{rows} {rest}"), "{given}");
    }
}

#[test]
fn a_game_reads_the_same_however_it_was_written_or_saved() {
    let (expected, folder) = (played(START_FEN, White, MOVES), tempfile::tempdir().unwrap());
    let path = folder.path().join("game.pgn");
    let written = [
        ANNOTATED,
        MOVES,
        &pgn::write(&expected, "2026.12.25", "Arm"),
        &format!("My best game\n\n{ANNOTATED}\nSent from my phone"),
        "1.e4 ♞f6 2.e5 2…d5 3.exd6 e.p. Nbd7 4.dxc7 e6 5.cxd8♘ Be7 6.♘f3 0-0 ½–½",
        "1. e2-e4 Ng8-f6 2. e4-e5 d7-d5 3. e5xd6 Nb8-d7 4. d6xc7 e7-e6 5. c7xd8N Bf8-e7 6. Ng1-f3 o-o",
        "e2e4 g8f6 e4e5 d7d5 e5d6 b8d7 d6c7 e7e6 c7d8n f8e7 g1f3 e8g8",
    ];
    for text in written {
        for bytes in as_people_save(text) {
            std::fs::write(&path, bytes).unwrap();
            let file = games(import::read(&path).unwrap());
            assert_eq!(
                (file.count(), &file.game(0).unwrap().replay(usize::MAX, White, 2)),
                (1, &expected),
                "{text}"
            );
        }
    }
    assert_eq!(games(import::parse(ANNOTATED).unwrap()).game(0).unwrap().names, ["Müller, A.", "김민수"]);
}

#[test]
fn an_exported_game_opens_with_its_side_and_its_parts_and_one_bad_game_spoils_no_other() {
    let game = played("r3k3/1P6/8/8/8/8/P7/4K2R b Kq - 3 20", Black, "Kd7 bxa8=R -a2 Kd6 O-O");
    let text = format!("{}[Event \"\"]\n1. e5 *\n{ANNOTATED}", pgn::write(&game, "2026.12.25", "Arm"));
    let file = games(import::parse(&text).unwrap());
    assert_eq!(
        Vec::from_iter((0..file.count()).map(|index| file.game(index).is_ok())),
        [true, true, false, true]
    );
    assert_eq!(file.game(1).unwrap().replay(usize::MAX, Black, 0).board(), game.board());

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.pgn"), text).unwrap();
    let launch = Launch { pgn: Some(folder.path().join("a.pgn")), ..Launch::default() };
    let (options, opened) = new_game_of(&launch, &mut Vec::new()).unwrap().unwrap();
    assert_eq!((options.player, &options.start, opened.turns()), (Black, game.start(), &game.turns()[..2]));
}

#[test]
fn a_game_goes_on_past_a_draw_that_nobody_claimed() {
    let text = format!("{}e4 e5", "Nf3 Nf6 Ng1 Ng8 ".repeat(40));
    let game = games(import::parse(&text).unwrap()).game(0).unwrap().replay(usize::MAX, White, 0);
    assert_eq!(
        (game.ending(), game.board().hash()),
        (None, played(START_FEN, White, "e4 e5").board().hash())
    );
}

#[test]
fn the_moves_before_a_null_move_are_read_and_the_player_is_told() {
    for null in ["--", "Z0", "0000", "@@@@", "2...--"] {
        let text = format!("1. e4 e5 (1... -- 2. d4) 2. Nf3 {null} 3. Nxe5 *\n\n1. d4 *");
        let file = games(import::parse(&text).unwrap());
        let game = file.game(0).unwrap();
        assert_eq!((game.moves.len(), file.count()), (3, 2), "{null}");
        assert!(import::notice(&game).unwrap().contains("null move at 2..."));
        assert_eq!(import::notice(&file.game(1).unwrap()), None);
    }
}

#[test]
fn a_bad_pgn_says_what_is_wrong() {
    for (text, cause) in [
        (" \n", "No FEN or PGN"),
        ("1. e4 e5 2. Nf3 Nf3", "2... \"Nf3\" is not a legal move"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2", "3. \"Nd2\" is not a legal move, or could mean two"),
        (
            "[FEN \"bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w GEge - 0 1\"]\n[Variant \"Chess960\"]\n1. e4",
            "the variant \"Chess960\"",
        ),
        ("1. e4 { a note", "a { is never closed"),
        ("1. e4 ( 1. d4", "a ( is never closed"),
        ("[White \"A\n1. e4", "a [ is never closed"),
        ("[Variant \"Chess960\"]\n1. e4", "the variant \"Chess960\""),
        ("[FEN \"8/8/8/8/8/8/8/4K3 w\"]\n1. Ke2", "in its FEN tag, Black needs one king"),
        (&"Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_PLIES / 4 + 1), "over the limit of 6000 moves"),
        (&" ".repeat((8 << 20) + 1), "over the limit of 8 MiB"),
    ] {
        let message = import::parse(text).err().map(|error| error.to_string()).unwrap_or_default();
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn a_damaged_pgn_is_refused_or_gives_a_legal_game() {
    let mut opened = 0;
    for bytes in mutants(ANNOTATED.repeat(2).as_bytes(), 3000) {
        let Ok(Import::Games(file)) = import::parse(&String::from_utf8_lossy(&bytes)) else { continue };
        for game in (0..file.count()).filter_map(|index| file.game(index).ok()) {
            assert_eq!(game.replay(usize::MAX, White, 0).turns().len(), game.moves.len());
            opened += 1;
        }
    }
    assert!((1000..5900).contains(&opened), "{opened}");
}
