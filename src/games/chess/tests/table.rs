use cozy_chess::Color::{Black, White};
use cozy_chess::{Board, Piece, Square};
use glam::{Vec3, Vec3Swizzles};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;
use crate::games::chess::director::{Mover, Standing};
use crate::games::chess::rules::{Game, Man, Place, Refusal, Trip, legal_moves, man_on};
use crate::games::chess::view::places;
use crate::world::table::{Graveyard, Progress};

/// Both sides can castle, promote and take en passant within a few moves.
const EVENTFUL: &str = "r3k2r/1P1p1pP1/8/2P1P3/2p1p3/8/1p1P1Pp1/R3K2R w KQkq";

/// The same with the colours and the ranks turned over.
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

/// Also checks who carries each piece, for how long, and that the player must wait for the last.
fn commands_of(mut session: Session, turn: &str, expected: Mover) -> String {
    let (side, act) = (session.game.board().side_to_move(), act(session.game.board(), turn));
    begin(&mut session, act);
    let (mut commands, mut ticks) = (Vec::new(), 0);
    loop {
        let next = legal_moves(session.game.board())[0];
        assert_eq!(session.play(Act::Move(next)), Err(Refusal::NotYourTurn));
        ticks += 1;
        for progress in session.director.tick(1.0, &mut Vec::new()) {
            let Progress::Finished((mover, Trip { man, from, to })) = progress else {
                assert!(ticks == 0 && session.director.is_idle());
                return commands.join(", ");
            };
            let due = if to == Place::Graveyard {
                120
            } else if mover == Mover::Hand {
                30
            } else {
                96
            };
            assert_eq!((mover, std::mem::take(&mut ticks)), (expected, due));
            let [from, to] = [from, to].map(|place| match place {
                Place::Square(square) => square.to_string(),
                Place::Graveyard => "grave".to_owned(),
                Place::Spares => "spares".to_owned(),
            });
            let letter = char::from(man.0);
            commands.push(format!(
                "{} {from} {to}",
                if man.1 == side { letter.to_ascii_uppercase() } else { letter }
            ));
        }
    }
}

/// Where every piece should be, worked out from the positions alone and not from any trip.
fn due_on_the_table(game: &Game) -> Vec<Standing> {
    let stand = |man: Man, foot| Standing { man, foot, size: 1.0 };
    let on_board = |square| Some(stand(man_on(game.board(), square)?, places::square(square, game.player)));
    let mut all: Vec<_> = Square::ALL.into_iter().filter_map(on_board).collect();
    let boards: Vec<&Board> = game.turns().iter().map(|turn| &turn.before).chain([game.board()]).collect();
    for side in Color::ALL {
        let count = |board: &Board, piece| board.colored_pieces(side, piece).len();
        let lost = boards.windows(2).filter_map(|pair| {
            Piece::ALL.into_iter().find(|&piece| count(pair[1], piece) < count(pair[0], piece))
        });
        let slot = |index: usize| {
            let [along, across] = [index % 5, index / 5].map(|count| count as f32 * places::SLOT);
            places::graveyard(side == game.player) + Vec3::X * along + Vec3::Z * across
        };
        all.extend(lost.enumerate().map(|(index, piece)| stand((piece, side), slot(index))));
    }
    all
}

/// One in three is a capture, a promotion or a castling, if there is any.
fn some_move(board: &Board, chance: usize) -> Option<Act> {
    let mut moves = legal_moves(board);
    moves.sort_by_key(|legal| {
        let is_pawns_capture =
            board.pieces(Piece::Pawn).has(legal.from) && legal.from.file() != legal.to.file();
        !(board.occupied().has(legal.to) || legal.promotion.is_some() || is_pawns_capture)
    });
    let among = if chance.is_multiple_of(3) { moves.len().min(4) } else { moves.len() };
    moves.get(chance / 3 % among.max(1)).map(|&legal| Act::Move(legal))
}

#[test]
fn whenever_the_queue_is_idle_the_table_agrees_with_the_rules() {
    let speeds = proptest::sample::select(&[0.6, 1.0, 2.0, f32::INFINITY][..]);
    let steps = proptest::collection::vec((0..100, 0..9999_usize, 0..150), 1..250);
    let games = (proptest::sample::select(&[USUAL, EVENTFUL][..]), any::<bool>(), speeds, steps);
    let config =
        Config { cases: 120, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    let interruptions = std::cell::Cell::new(0);
    let outcome = TestRunner::new(config).run(&games, |(start, is_white, speed, steps)| {
        let mut session = session(start, if is_white { White } else { Black }, "");
        for (kind, chance, ticks) in steps {
            interruptions.set(interruptions.get() + u32::from(kind <= 8 && !session.director.is_idle()));
            match kind {
                0 => session.restart(),
                1..=8 => session.take_back(),
                9 => session.resign(),
                10..=13 => session.tick(f32::INFINITY),
                14..=23 => drop(session.play(Act::Remove(Square::index(chance % 64)))),
                _ if session.director.is_idle() && session.game.mover().is_some() => {
                    let chosen = some_move(session.game.board(), chance).unwrap();
                    begin(&mut session, chosen);
                }
                _ => {}
            }
            for _ in 0..ticks {
                if session.director.is_idle() {
                    break;
                }
                session.tick(speed);
            }
            if session.director.is_idle() {
                prop_assert_eq!(session.director.resting(), due_on_the_table(&session.game));
                prop_assert_eq!(session.director.travelling(), None);
            }
        }
        // As after a quit.
        let afresh = crate::games::chess::director::Director::new(&session.game);
        prop_assert_eq!(afresh.resting(), due_on_the_table(&session.game));
        Ok(())
    });
    outcome.unwrap();
    assert!(interruptions.get() > 200, "{interruptions:?}");
}

/// Whether a ball reaches into a standing piece.
fn meets(piece: &Standing, (centre, radius): (Vec3, f32)) -> bool {
    let across = centre.xz().distance(piece.foot.xz());
    [0.13, places::height(piece.man.0)].into_iter().any(|top| {
        let (out, up) = (across - places::girth(top), centre.y - piece.foot.y - top);
        out.max(0.0).hypot(up.max(0.0)) < radius
    })
}

#[test]
fn the_arm_and_the_piece_that_it_carries_clear_every_other_piece() {
    let mut rng = crate::base::random::Rng::new(3);
    // In the third, the arm takes a pawn from beside the king at the far end of its reach.
    for (start, player) in
        [(USUAL, White), (USUAL, Black), ("4k2r/8/8/8/8/8/5QQP/5RKQ b", White), (EVENTFUL, White)]
    {
        let mut session = session(start, player, "");
        while session.game.mover().is_some() && session.game.turns().len() < 70 {
            let (is_arms, chosen) =
                (!session.is_players_move(), some_move(session.game.board(), rng.roll(9999) as usize));
            begin(&mut session, chosen.unwrap());
            while !session.director.is_idle() {
                session.tick(1.0);
                let director = &session.director;
                let mut balls = director.arm.outline(places::GRIP_WIDTH);
                if let Some(Standing { foot, size, .. }) = director.travelling().filter(|_| is_arms) {
                    let rim = (0..12).map(|step| {
                        glam::Vec2::from_angle((30.0 * step as f32).to_radians()) * places::girth(0.0) * size
                    });
                    balls.extend(rim.map(|out| (foot + Vec3::new(out.x, 0.0, out.y), 0.01)));
                }
                let is_low = |ball: &&(Vec3, f32)| ball.0.y - ball.1 < places::OVERHEAD;
                let resting = director.resting();
                for &ball in balls.iter().filter(is_low) {
                    // It still has its fingers round the piece that it has just set down.
                    let is_in_hand =
                        |piece: &&Standing| piece.foot.xz().distance(director.arm.grip.xz()) < 0.01;
                    let hit = resting.iter().find(|piece| !is_in_hand(piece) && meets(piece, ball));
                    assert_eq!(
                        hit,
                        None,
                        "{ball:?} in {:?}",
                        session.game.turns().last().map(|turn| &turn.notation)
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
        Graveyard::new(places::graveyard(true), Vec3::X * places::SLOT, Vec3::Z * places::SLOT);
    (0..15 + 8).for_each(|_| graveyard.bury(()));
    assert!(graveyard.next_slot().z + places::SLOT < places::graveyard(false).z);
}
