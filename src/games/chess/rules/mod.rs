//! The rules of chess, the handicap of removal, and the notations. Moves come from cozy-chess.

pub(crate) mod fen;
mod game;
pub(crate) mod pgn;
pub(crate) mod pgn_reader;
#[cfg(test)]
pub(crate) mod tests;
mod transfers;

use cozy_chess::{BitBoard, Board, Color, Move, Piece, Square};
pub(crate) use game::{Ending, Game, History, Refusal, Turn, TurnAction};
pub(crate) use transfers::{ColouredPiece, Location, Transfer, landing};

/// Piece values in centipawns, indexed by [`Piece`].
pub(crate) const PIECE_VALUES: [i32; 6] = [100, 320, 330, 500, 950, 0];

pub(crate) fn piece_at(board: &Board, square: Square) -> Option<ColouredPiece> {
    board.piece_on(square).zip(board.color_on(square))
}

/// All legal moves. Castling is encoded as the king moving onto its own rook.
pub(crate) fn legal_moves(board: &Board) -> Vec<Move> {
    let mut all = Vec::new();
    board.generate_moves(|moves| {
        all.extend(moves);
        false
    });
    all
}

pub(crate) fn can_move(board: &Board) -> bool {
    board.generate_moves(|_| true)
}

pub(crate) fn after(board: &Board, legal: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(legal);
    next
}

/// The pieces of `side` that attack `square`.
pub(crate) fn attackers(board: &Board, square: Square, side: Color) -> BitBoard {
    let (all, of) = (board.occupied(), |piece| board.pieces(piece));
    board.colors(side)
        & (cozy_chess::get_pawn_attacks(square, !side) & of(Piece::Pawn)
            | cozy_chess::get_knight_moves(square) & of(Piece::Knight)
            | cozy_chess::get_bishop_moves(square, all) & (of(Piece::Bishop) | of(Piece::Queen))
            | cozy_chess::get_rook_moves(square, all) & (of(Piece::Rook) | of(Piece::Queen))
            | cozy_chess::get_king_moves(square) & of(Piece::King))
}

/// Whether no series of moves could mate: a lone knight at most, or bishops all on one colour.
pub(crate) fn lacks_material(board: &Board) -> bool {
    let (others, bishops) = (board.occupied() ^ board.pieces(Piece::King), board.pieces(Piece::Bishop));
    let on_one_colour = [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES].map(|half| bishops.is_subset(half));
    (others == bishops && on_one_colour.contains(&true))
        || (others.len() == 1 && others == board.pieces(Piece::Knight))
}

pub(crate) fn material(board: &Board, side: Color) -> i32 {
    Piece::ALL
        .iter()
        .map(|&piece| PIECE_VALUES[piece as usize] * board.colored_pieces(side, piece).len() as i32)
        .sum()
}
