use cozy_chess::Color::{Black, White};
use cozy_chess::{Board, Piece, Square};
use glam::{Vec3, Vec3Swizzles};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;
use crate::games::chess::animator::{Mover, PlacedPiece};
use crate::games::chess::geometry;
use crate::games::chess::rules::{ColouredPiece, Game, Location, Refusal, Transfer, legal_moves, piece_at};
use crate::world::table::{Graveyard, QueueEvent};

/// A position in which both sides can castle, promote and capture en passant within a few moves.
const EVENTFUL: &str = "r3k2r/1P1p1pP1/8/2P1P3/2p1p3/8/1p1P1Pp1/R3K2R w KQkq";

/// `text` with its ranks mirrored.
fn mirrored(text: &str) -> String {
    let turn_over = |letter: char| match letter {
        '1'..='8' => char::from(b'1' + b'8' - letter as u8),
        _ => letter,
    };
    text.chars().map(turn_over).collect()
}

fn mirrored_fen(fen: &str) -> String {
    let other_case =
        |letter: char| if letter.is_ascii_alphabetic() { char::from(letter as u8 ^ 32) } else { letter };
    let [rows, _, castling, behind] = fen.split(' ').collect::<Vec<_>>()[..] else { panic!("{fen}") };
    let rows = rows.rsplit('/').collect::<Vec<_>>().join("/");
    let [rows, castling] = [&rows, castling].map(|text| text.chars().map(other_case).collect::<String>());
    format!("{rows} b {castling} {}", mirrored(behind))
}

#[test]
fn each_special_move_of_either_side_runs_its_commands_in_order_and_then_ends_the_turn() {
    let start = "r3k3/1P6/8/3pP3/8/8/7p/R3K2R w KQ d6";
    // A capital is a piece of the mover's.
    for (turn, commands) in [
        ("Rxa8", "r a8 grave, R a1 a8"),
        ("exd6", "p d5 grave, P e5 d6"),
        ("O-O-O", "K e1 c1, R a1 d1"),
        ("Rxh2", "p h2 grave, R h1 h2"),
        ("b8=Q", "P b7 b8, P b8 grave, Q spares b8"),
        ("bxa8=N", "r a8 grave, P b7 a8, P a8 grave, N spares a8"),
        ("-a8", "r a8 grave"),
        ("O-O", "K e1 g1, R h1 f1"),
    ] {
        let start = if turn == "O-O" { start.replace("7p", "8") } else { start.to_owned() };
        let for_black = (mirrored_fen(&start), mirrored(turn), mirrored(commands));
        for (side, (start, turn, commands)) in
            [(White, (start, turn.into(), commands.into())), (Black, for_black)]
        {
            for (mover, player) in [(Mover::Hand, side), (Mover::Arm, !side)] {
                if mover == Mover::Hand || !turn.starts_with('-') {
                    assert_eq!(commands_of(session(&start, player, ""), &turn, mover), commands, "{start}");
                }
            }
        }
    }
}

/// The queue's commands for `turn`. Also checks who moves each piece, for how long, and that the player must
/// wait.
fn commands_of(mut session: Session, turn: &str, expected: Mover) -> String {
    let (side, action) = (session.game().board().side_to_move(), action(session.game().board(), turn));
    begin(&mut session, action);
    let (mut commands, mut ticks) = (Vec::new(), 0);
    loop {
        let next = legal_moves(session.game().board())[0];
        assert_eq!(session.apply(Command::Play(TurnAction::Move(next))), Err(Refusal::NotYourTurn));
        ticks += 1;
        for progress in session.animator.tick(1.0, &mut Vec::new()) {
            let QueueEvent::Finished((mover, Transfer { piece, from, to })) = progress else {
                assert!(ticks == 0 && session.animator.is_idle());
                return commands.join(", ");
            };
            let due = if to == Location::Graveyard {
                120
            } else if mover == Mover::Hand {
                30
            } else {
                96
            };
            assert_eq!((mover, std::mem::take(&mut ticks)), (expected, due));
            let [from, to] = [from, to].map(|place| match place {
                Location::Square(square) => square.to_string(),
                Location::Graveyard => "grave".to_owned(),
                Location::Spares => "spares".to_owned(),
            });
            let letter = char::from(piece.0);
            commands.push(format!(
                "{} {from} {to}",
                if piece.1 == side { letter.to_ascii_uppercase() } else { letter }
            ));
        }
    }
}

/// Where every piece should be, worked out from the positions alone and not from the transfers.
fn expected_pieces(game: &Game) -> Vec<PlacedPiece> {
    let stand = |piece: ColouredPiece, base| PlacedPiece { piece, base, size: 1.0 };
    let on_board =
        |square| Some(stand(piece_at(game.board(), square)?, geometry::square(square, game.player)));
    let mut all: Vec<_> = Square::ALL.into_iter().filter_map(on_board).collect();
    let boards: Vec<&Board> = game.turns().iter().map(|turn| &turn.before).chain([game.board()]).collect();
    for side in Color::ALL {
        let count = |board: &Board, piece| board.colored_pieces(side, piece).len();
        let lost = boards.windows(2).filter_map(|pair| {
            Piece::ALL.into_iter().find(|&piece| count(pair[1], piece) < count(pair[0], piece))
        });
        let slot = |index: usize| {
            let [along, across] = [index % 5, index / 5].map(|count| count as f32 * geometry::SLOT);
            geometry::graveyard(side == game.player) + Vec3::X * along + Vec3::Z * across
        };
        all.extend(lost.enumerate().map(|(index, piece)| stand((piece, side), slot(index))));
    }
    all
}

/// A random legal move. One in three is a capture, a promotion or castling, if there is any.
fn some_move(board: &Board, chance: usize) -> Option<TurnAction> {
    let mut moves = legal_moves(board);
    moves.sort_by_key(|legal| {
        let is_pawns_capture =
            board.pieces(Piece::Pawn).has(legal.from) && legal.from.file() != legal.to.file();
        !(board.occupied().has(legal.to) || legal.promotion.is_some() || is_pawns_capture)
    });
    let among = if chance.is_multiple_of(3) { moves.len().min(4) } else { moves.len() };
    moves.get(chance / 3 % among.max(1)).map(|&legal| TurnAction::Move(legal))
}

#[test]
fn whenever_the_queue_is_idle_the_table_agrees_with_the_rules() {
    let speeds = proptest::sample::select(&[0.6, 1.0, 2.0, f32::INFINITY][..]);
    let steps = proptest::collection::vec((0..100, 0..9999_usize, 0..150), 1..250);
    let games = (proptest::sample::select(&[START_FEN, EVENTFUL][..]), any::<bool>(), speeds, steps);
    let config =
        Config { cases: 120, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    let interruptions = std::cell::Cell::new(0);
    let result = TestRunner::new(config).run(&games, |(start, is_white, speed, steps)| {
        let mut session = session(start, if is_white { White } else { Black }, "");
        for (kind, chance, ticks) in steps {
            interruptions.set(interruptions.get() + u32::from(kind <= 8 && !session.animator.is_idle()));
            match kind {
                0 => session.apply(Command::Restart).unwrap(),
                1..=8 => session.apply(Command::TakeBack).unwrap(),
                9 => session.apply(Command::Resign).unwrap(),
                10..=13 => session.tick(f32::INFINITY),
                14..=23 => drop(session.apply(Command::Play(TurnAction::Remove(Square::index(chance % 64))))),
                _ if session.animator.is_idle() && session.game().mover().is_some() => {
                    let chosen = some_move(session.game().board(), chance).unwrap();
                    begin(&mut session, chosen);
                }
                _ => {}
            }
            for _ in 0..ticks {
                if session.animator.is_idle() {
                    break;
                }
                session.tick(speed);
            }
            if session.animator.is_idle() {
                prop_assert_eq!(session.animator.resting(), expected_pieces(session.game()));
                prop_assert_eq!(session.animator.moving(1.0), None);
            }
        }
        // As after a quit.
        let afresh = crate::games::chess::animator::Animator::new(session.game());
        prop_assert_eq!(afresh.resting(), expected_pieces(session.game()));
        Ok(())
    });
    result.unwrap();
    assert!(interruptions.get() > 200, "{interruptions:?}");
}

/// Whether a sphere intersects a standing piece.
fn meets(piece: &PlacedPiece, (centre, radius): (Vec3, f32)) -> bool {
    let across = centre.xz().distance(piece.base.xz());
    [0.13, geometry::height(piece.piece.0)].into_iter().any(|top| {
        let (out, up) = (across - geometry::radius_at(top), centre.y - piece.base.y - top);
        out.max(0.0).hypot(up.max(0.0)) < radius
    })
}

#[test]
fn the_arm_and_the_piece_that_it_carries_clear_every_other_piece() {
    let mut rng = crate::base::random::Rng::new(3);
    // In the third, the arm takes a pawn from beside the king at the far end of its reach.
    for (start, player) in
        [(START_FEN, White), (START_FEN, Black), ("4k2r/8/8/8/8/8/5QQP/5RKQ b", White), (EVENTFUL, White)]
    {
        let mut session = session(start, player, "");
        while session.game().mover().is_some() && session.game().turns().len() < 70 {
            let (is_arms, chosen) =
                (!session.is_players_move(), some_move(session.game().board(), rng.roll(9999) as usize));
            begin(&mut session, chosen.unwrap());
            while !session.animator.is_idle() {
                session.tick(1.0);
                let animator = &session.animator;
                let mut balls = animator.arm.outline(geometry::GRIP_WIDTH);
                if let Some(PlacedPiece { base, size, .. }) = animator.moving(1.0).filter(|_| is_arms) {
                    let rim = (0..12).map(|step| {
                        glam::Vec2::from_angle((30.0 * step as f32).to_radians())
                            * geometry::radius_at(0.0)
                            * size
                    });
                    balls.extend(rim.map(|out| (base + Vec3::new(out.x, 0.0, out.y), 0.01)));
                }
                let is_low = |ball: &&(Vec3, f32)| ball.0.y - ball.1 < geometry::CLEAR_HEIGHT;
                let resting = animator.resting();
                for &ball in balls.iter().filter(is_low) {
                    // It still has its fingers round the piece that it has just set down.
                    let is_in_hand =
                        |piece: &&PlacedPiece| piece.base.xz().distance(animator.arm.grip.xz()) < 0.01;
                    let hit = resting.iter().find(|piece| !is_in_hand(piece) && meets(piece, ball));
                    assert_eq!(
                        hit,
                        None,
                        "{ball:?} in {:?}",
                        session.game().turns().last().map(|turn| &turn.notation)
                    );
                }
            }
        }
    }
}

#[test]
fn a_graveyard_has_room_for_every_piece_that_a_side_can_lose() {
    // All but the king, and each pawn again as what it became.
    let mut graveyard =
        Graveyard::new(geometry::graveyard(true), Vec3::X * geometry::SLOT, Vec3::Z * geometry::SLOT);
    (0..15 + 8).for_each(|_| graveyard.bury(()));
    assert!(graveyard.next_slot().z + geometry::SLOT < geometry::graveyard(false).z);
}
