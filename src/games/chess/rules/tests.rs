use cozy_chess::Color::{Black, White};
use cozy_chess::util::parse_san_move;
use cozy_chess::{Board, Color, Square};

use super::*;

pub(crate) const START_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Parses a move in SAN, or a removal written as in `-d8`.
pub(crate) fn action(board: &Board, written: &str) -> TurnAction {
    match written.strip_prefix('-') {
        Some(square) => TurnAction::Remove(square.parse().unwrap()),
        None => TurnAction::Move(
            parse_san_move(board, written).unwrap_or_else(|_| panic!("{written} in {board}")),
        ),
    }
}

pub(crate) fn played(start: &str, player: Color, turns: &str) -> Game {
    let mut game = Game::new(fen::parse(start).unwrap(), player, 2);
    for written in turns.split_whitespace() {
        game.apply(action(game.board(), written)).unwrap();
    }
    game
}

#[test]
fn a_game_ends_in_every_way_and_not_a_turn_sooner() {
    use Ending::*;
    let shuffle = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8";
    for (start, turns, ending, result) in [
        (START_FEN, "f3 e5 g4 Qh4", Checkmate, "0-1"),
        ("7k/8/5K2/8/8/8/8/6Q1 w", "Qg6", Stalemate, "1/2-1/2"),
        (START_FEN, shuffle, Repetition, "1/2-1/2"),
        // The first time, both sides could still castle.
        ("r3k3/8/8/8/8/8/8/R3K3 w Qq", "Kd1 Kd8 Ke1 Ke8 Kd1 Kd8 Ke1 Ke8 Kd1 Kd8", Repetition, "1/2-1/2"),
        // The first time, a pawn could take en passant.
        ("4k3/8/8/8/3p4/8/4P3/4K3 w", "e4 Kd8 Kd1 Ke8 Ke1 Kd8 Kd1 Ke8 Ke1 Kd8", Repetition, "1/2-1/2"),
        // A bishop cannot, so the first time counts.
        ("4k3/8/8/8/3b4/8/4P3/4K3 w", "e4 Kd8 Kd1 Ke8 Ke1 Kd8 Kd1 Ke8 Ke1", Repetition, "1/2-1/2"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 98 80", "Rb1 Kg8", FiftyMoves, "1/2-1/2"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8", Checkmate, "1-0"),
        ("7k/8/8/8/8/8/r7/K7 w", "Kxa2", InsufficientMaterial, "1/2-1/2"),
        ("7k/8/8/8/8/8/r7/KN6 w", "Kxa2", InsufficientMaterial, "1/2-1/2"),
        ("5b1k/8/8/8/8/8/r7/K1B5 w", "Kxa2", InsufficientMaterial, "1/2-1/2"),
    ] {
        // Each turn but the last is applied to a game that is not over.
        let mut game = played(start, White, turns);
        assert_eq!((game.ending(), game.result()), (Some(ending), result), "{start}: {turns}");
        assert_eq!(game.apply(TurnAction::Move("e2e4".parse().unwrap())).err(), Some(Refusal::GameOver));
    }
    for can_still_mate in
        ["4b2k/8/8/8/8/8/8/K1B5 w", "6nk/8/8/8/8/8/8/KN6 w", "7k/8/8/8/8/8/8/KNN5 w", "7k/8/8/8/8/8/P7/K7 w"]
    {
        assert_eq!(played(can_still_mate, White, "").ending(), None, "{can_still_mate}");
    }
}

#[test]
fn a_removal_is_counted_keeps_the_move_and_leaves_a_game_to_play() {
    let mut game = played(START_FEN, White, "-h8");
    assert_eq!(game.board().to_string(), "rnbqkbn1/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQq - 0 1");
    game.apply(TurnAction::Remove(Square::D8)).unwrap();
    assert_eq!(game.without(Square::A8), Err(Refusal::NoRemovalsLeft));
    game.take_back();
    assert_eq!(game.removals_left(), 1);
    assert_eq!(played(START_FEN, White, "e4 a6 e5 d5 -d5").board().en_passant(), None);
    assert!(played(START_FEN, White, "e4 a6 e5 d5 -a6").board().en_passant().is_some());

    for (start, square, refusal) in [
        (START_FEN, Square::E8, Refusal::King),
        (START_FEN, Square::E2, Refusal::NotTheComputers),
        (START_FEN, Square::E4, Refusal::NotTheComputers),
        ("4k3/4n3/8/8/8/8/8/K3R3 b", Square::E7, Refusal::NotYourTurn),
        ("4k3/4n3/8/8/8/8/8/K3R3 w", Square::E7, Refusal::ExposesKing),
        // Too few pieces, the player mated, and the player stalemated.
        ("4k3/4r3/8/8/8/8/8/K7 w", Square::E7, Refusal::Unplayable),
        ("4k3/8/8/8/8/8/PP6/K2n3r w", Square::D1, Refusal::Unplayable),
        ("4k3/8/8/1pp5/1P6/8/2q5/K7 w", Square::C5, Refusal::Unplayable),
    ] {
        let mut game = played(start, White, "");
        assert_eq!(game.apply(TurnAction::Remove(square)).err(), Some(refusal), "{start}");
        assert_eq!(game, played(start, White, ""));
    }
}

#[test]
fn taking_back_undoes_the_players_last_deed_and_its_answer() {
    for (player, turns, left) in [
        (White, "e4 e5 Nf3 Nc6", "e4 e5"),
        (White, "e4 e5 Nf3", "e4 e5"),
        (White, "e4 e5 -d8", "e4 e5"),
        (White, "f3 e5 g4 Qh4", "f3 e5"),
        (Black, "e4 e5 Nf3", "e4"),
        (Black, "e4", "e4"),
    ] {
        let mut game = played(START_FEN, player, turns);
        assert_eq!(game.can_take_back(), turns != left);
        game.take_back();
        assert_eq!(game, played(START_FEN, player, left));
    }
    let mut game = played(START_FEN, White, "e4 e5");
    game.resign();
    assert_eq!(game.result(), "0-1");
    game.take_back();
    assert_eq!(game, played(START_FEN, White, "e4 e5"));
}

#[test]
fn a_line_goes_back_to_the_last_capture_pawns_move_or_removal() {
    for (start, turns, length) in [
        (START_FEN, "e4 e5 Nf3 Nc6 Bb5", 3),
        (START_FEN, "Nf3 Nc6 -d8 Nc3", 1),
        ("7k/8/6K1/8/8/8/8/R7 w - - 40 80", "Rb1", 1),
    ] {
        let game = played(start, White, turns);
        assert_eq!((game.history().moves.len(), &game.history().end()), (length, game.board()));
    }
}

#[test]
fn a_fen_reads_the_same_however_it_was_pasted() {
    let clean = "r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 1";
    for pasted in [
        "\u{feff}  r3k3/8/8/3pP3/8/8/8/4K2R\tw  Kq d6 0 1\r\n",
        "r3k3/8/8/3pP3/8/8/8/4K2R W qK D6",
        "r3k3/8/8/3pP3/8/8/8/4K2R/\u{a0}w Kq d6 0 0",
        "[FEN \"r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 1\"]",
    ] {
        assert_eq!(fen::parse(pasted).unwrap().to_string(), clean);
    }
}

#[test]
fn pgn_has_its_seven_tags_numbers_its_moves_and_keeps_names_as_text() {
    let game = played("r3k3/1P6/8/8/8/8/8/4K2R b Kq - 3 20", White, "Kd7 bxa8=N Kd6 O-O");
    let expected = r#"[Event "Casual game"]
[Site "Sand Bingo"]
[Date "2026.12.25"]
[Round "-"]
[White "Player"]
[Black "a \"b\"] \\ c"]
[Result "*"]
[SetUp "1"]
[FEN "r3k3/1P6/8/8/8/8/8/4K2R b Kq - 3 20"]

20... Kd7 21. bxa8=N Kd6 22. O-O *

"#;
    assert_eq!(pgn::write(&game, "2026.12.25", "a \"b\"] \\\nc"), expected);
}

#[test]
fn in_pgn_the_moves_after_a_removal_start_from_a_fen() {
    let written =
        pgn::write(&played(START_FEN, White, "e4 e5 Bc4 Nc6 Qh5 Nf6 -f6 -a7 Qxf7"), "2026.12.25", "Arm");
    let wanted = ["[Round", "[Result", "[FEN", "1.", "{"];
    let lines: Vec<_> =
        written.lines().filter(|line| wanted.iter().any(|start| line.starts_with(start))).collect();
    let expected = [
        "[Round \"1.1\"]",
        "[Result \"*\"]",
        "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 *",
        "[Round \"1.2\"]",
        "[Result \"1-0\"]",
        "[FEN \"r1bqkb1r/1ppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 0 4\"]",
        "{Nf6 is removed} {a7 is removed} 4. Qxf7# 1-0",
    ];
    assert_eq!(lines, expected);
}
