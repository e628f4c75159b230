//! Static evaluation of a quiet position, in centipawns.

use cozy_chess::{BitBoard, Board, Color, Piece, Rank, Square};

use crate::games::chess::rules::{PIECE_VALUES, material};

/// The value of [`phase`] with all pieces on the board.
const FULL_PHASE: i32 = 24;
/// The bonus for a passed pawn, indexed by its rank as its own side counts.
const PASSED_PAWN: [i32; 8] = [0, 8, 12, 22, 42, 75, 120, 0];
const TEMPO: i32 = 10;

#[derive(Clone, Copy, Default)]
struct TaperedScore {
    middlegame: i32,
    endgame: i32,
}

impl TaperedScore {
    fn add(&mut self, middlegame: i32, endgame: i32) {
        self.middlegame += middlegame;
        self.endgame += endgame;
    }
}

/// The position's value for the side to move.
pub(super) fn evaluate(board: &Board) -> i32 {
    let side = board.side_to_move();
    let (ours, theirs, phase) = (evaluate_side(board, side), evaluate_side(board, !side), phase(board));
    let lead = ((ours.middlegame - theirs.middlegame) * phase
        + (ours.endgame - theirs.endgame) * (FULL_PHASE - phase))
        / FULL_PHASE;
    let leader = if lead > 0 { side } else { !side };
    let has_no_pawns = board.colored_pieces(leader, Piece::Pawn).is_empty();
    // Without pawns, a lead of one minor piece seldom wins.
    if has_no_pawns && material(board, leader) - material(board, !leader) < 400 {
        return lead / 8;
    }
    let is_won_endgame = lead.abs() > 400 && phase <= 10;
    lead + TEMPO + if is_won_endgame { lead.signum() * mop_up(board, leader) } else { 0 }
}

fn phase(board: &Board) -> i32 {
    let count = |piece| board.pieces(piece).len() as i32;
    (count(Piece::Knight) + count(Piece::Bishop) + 2 * count(Piece::Rook) + 4 * count(Piece::Queen))
        .min(FULL_PHASE)
}

/// How central a square is, from 0 in a corner to 6 in the middle.
fn centrality(square: Square) -> i32 {
    let inward = |index: i32| index.min(7 - index);
    inward(square.file() as i32) + inward(square.rank() as i32)
}

/// A bonus in won endgames for driving the losing king to the edge and bringing the other king near it.
fn mop_up(board: &Board, leader: Color) -> i32 {
    let (winning_king, losing_king) = (board.king(leader), board.king(!leader));
    let apart = (winning_king.file() as i32 - losing_king.file() as i32).abs()
        + (winning_king.rank() as i32 - losing_king.rank() as i32).abs();
    12 * (6 - centrality(losing_king)) + 8 * (14 - apart)
}

/// The ranks in front of `square`, as `side` sees them.
fn ahead(square: Square, side: Color) -> BitBoard {
    let rank = square.rank() as u32;
    BitBoard(if side == Color::White { !0xFF << (8 * rank) } else { (1 << (8 * rank)) - 1 })
}

fn evaluate_side(board: &Board, side: Color) -> TaperedScore {
    let (all, own) = (board.occupied(), board.colors(side));
    let [pawns, their_pawns] = [side, !side].map(|side| board.colored_pieces(side, Piece::Pawn));
    let near_their_king = cozy_chess::get_king_moves(board.king(!side));
    let mut worth = TaperedScore::default();
    for square in pawns {
        let (file, rank) = (square.file(), square.rank().relative_to(side) as usize);
        let inward = (file as i32).min(7 - file as i32);
        worth.add(90 + (rank.min(3) as i32 - 1) * [0, 0, 5, 13][inward as usize], 110 + 4 * rank as i32);
        let before = ahead(square, side);
        if (their_pawns & before).is_disjoint(file.bitboard() | file.adjacent()) {
            worth.add(PASSED_PAWN[rank] / 2, PASSED_PAWN[rank]);
        }
        let weaknesses = i32::from(!(pawns & before).is_disjoint(file.bitboard()))
            + i32::from(pawns.is_disjoint(file.adjacent()));
        worth.add(-11 * weaknesses, -15 * weaknesses);
    }
    let mut pressure = 0;
    for piece in [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
        for square in board.colored_pieces(side, piece) {
            let is_at_home = i32::from(square.rank().relative_to(side) == Rank::First);
            let diagonals = || cozy_chess::get_bishop_moves(square, all);
            let lines = || cozy_chess::get_rook_moves(square, all);
            let (reach, mobility, placement) = match piece {
                Piece::Knight => {
                    (cozy_chess::get_knight_moves(square), 3, 7 * centrality(square) - 35 - 10 * is_at_home)
                }
                Piece::Bishop => (diagonals(), 4, 2 * centrality(square) - 25 - 14 * is_at_home),
                Piece::Rook => (lines(), 3, 18 * i32::from(pawns.is_disjoint(square.file().bitboard())) - 20),
                _ => (diagonals() | lines(), 1, 0),
            };
            let sum = PIECE_VALUES[piece as usize] + placement + mobility * (reach & !own).len() as i32;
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
