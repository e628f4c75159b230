//! What a quiet position is worth, in hundredths of a pawn.

use cozy_chess::{BitBoard, Board, Color, Piece, Rank, Square};

use crate::games::chess::rules::{WORTH, material};

/// The pieces of a full board, counted as in [`phase`].
const OPENING: i32 = 24;
/// By the pawn's rank, from its own side.
const PASSED_PAWN: [i32; 8] = [0, 8, 12, 22, 42, 75, 120, 0];
const TO_MOVE: i32 = 10;

#[derive(Clone, Copy, Default)]
struct Worth {
    early: i32,
    late: i32,
}

impl Worth {
    fn add(&mut self, early: i32, late: i32) {
        self.early += early;
        self.late += late;
    }
}

/// For the side to move.
pub(super) fn evaluate(board: &Board) -> i32 {
    let side = board.side_to_move();
    let (ours, theirs, phase) = (army(board, side), army(board, !side), phase(board));
    let lead =
        ((ours.early - theirs.early) * phase + (ours.late - theirs.late) * (OPENING - phase)) / OPENING;
    let leader = if lead > 0 { side } else { !side };
    let has_no_pawns = board.colored_pieces(leader, Piece::Pawn).is_empty();
    // Without pawns, a minor piece more seldom wins.
    if has_no_pawns && material(board, leader) - material(board, !leader) < 400 {
        return lead / 8;
    }
    let is_hunt = lead.abs() > 400 && phase <= 10;
    lead + TO_MOVE + if is_hunt { lead.signum() * hunt(board, leader) } else { 0 }
}

fn phase(board: &Board) -> i32 {
    let count = |piece| board.pieces(piece).len() as i32;
    (count(Piece::Knight) + count(Piece::Bishop) + 2 * count(Piece::Rook) + 4 * count(Piece::Queen))
        .min(OPENING)
}

/// From 0 in a corner to 6 in the middle.
fn centrality(square: Square) -> i32 {
    let inward = |index: i32| index.min(7 - index);
    inward(square.file() as i32) + inward(square.rank() as i32)
}

/// Mate needs the losing king at the edge and the other near it.
fn hunt(board: &Board, leader: Color) -> i32 {
    let (hunter, prey) = (board.king(leader), board.king(!leader));
    let apart =
        (hunter.file() as i32 - prey.file() as i32).abs() + (hunter.rank() as i32 - prey.rank() as i32).abs();
    12 * (6 - centrality(prey)) + 8 * (14 - apart)
}

/// The ranks before `square`, as `side` sees them.
fn ahead(square: Square, side: Color) -> BitBoard {
    let rank = square.rank() as u32;
    BitBoard(if side == Color::White { !0xFF << (8 * rank) } else { (1 << (8 * rank)) - 1 })
}

fn army(board: &Board, side: Color) -> Worth {
    let (all, own) = (board.occupied(), board.colors(side));
    let [pawns, their_pawns] = [side, !side].map(|side| board.colored_pieces(side, Piece::Pawn));
    let near_their_king = cozy_chess::get_king_moves(board.king(!side));
    let mut worth = Worth::default();
    for square in pawns {
        let (file, rank) = (square.file(), square.rank().relative_to(side) as usize);
        let inward = (file as i32).min(7 - file as i32);
        worth.add(90 + (rank.min(3) as i32 - 1) * [0, 0, 5, 13][inward as usize], 110 + 4 * rank as i32);
        let before = ahead(square, side);
        if (their_pawns & before).is_disjoint(file.bitboard() | file.adjacent()) {
            worth.add(PASSED_PAWN[rank] / 2, PASSED_PAWN[rank]);
        }
        let flaws = i32::from(!(pawns & before).is_disjoint(file.bitboard()))
            + i32::from(pawns.is_disjoint(file.adjacent()));
        worth.add(-11 * flaws, -15 * flaws);
    }
    let mut pressure = 0;
    for piece in [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
        for square in board.colored_pieces(side, piece) {
            let is_at_home = i32::from(square.rank().relative_to(side) == Rank::First);
            let diagonals = || cozy_chess::get_bishop_moves(square, all);
            let lines = || cozy_chess::get_rook_moves(square, all);
            let (reach, for_each_move, for_its_place) = match piece {
                Piece::Knight => {
                    (cozy_chess::get_knight_moves(square), 3, 7 * centrality(square) - 35 - 10 * is_at_home)
                }
                Piece::Bishop => (diagonals(), 4, 2 * centrality(square) - 25 - 14 * is_at_home),
                Piece::Rook => (lines(), 3, 18 * i32::from(pawns.is_disjoint(square.file().bitboard())) - 20),
                _ => (diagonals() | lines(), 1, 0),
            };
            let sum = WORTH[piece as usize] + for_its_place + for_each_move * (reach & !own).len() as i32;
            worth.add(sum, sum);
            pressure += (reach & near_their_king).len() as i32;
        }
    }
    worth.add((2 * pressure * pressure).min(250), 0);
    if board.colored_pieces(side, Piece::Bishop).len() >= 2 {
        worth.add(28, 45);
    }
    let king = board.king(side);
    let shelter = (cozy_chess::get_king_moves(king) & ahead(king, side) & pawns).len() as i32;
    let corner = [20, 34, 18, -12, 0, -8, 38, 22][king.file() as usize];
    worth.add(corner + 12 * shelter - 28 * king.rank().relative_to(side) as i32, 11 * centrality(king));
    worth
}
