//! Splits a turn into transfers of single pieces, in the order in which they are animated.

use cozy_chess::{Board, Color, File, Move, Piece, Square};

use super::{Turn, TurnAction, piece_at};

pub(crate) type ColouredPiece = (Piece, Color);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Square(Square),
    /// The graveyard of the piece's own colour.
    Graveyard,
    /// The box that promoted pieces come from.
    Spares,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transfer {
    pub piece: ColouredPiece,
    pub from: Location,
    pub to: Location,
}

impl Transfer {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// The square on which the moving piece ends up. It differs from `to` when castling.
pub(crate) fn landing(board: &Board, Move { from, to, .. }: Move) -> Square {
    match board.colors(board.side_to_move()).has(to) {
        true => Square::new(if to > from { File::G } else { File::C }, from.rank()),
        false => to,
    }
}

impl Turn {
    pub fn transfers(&self) -> Vec<Transfer> {
        let board = &self.before;
        let lift = |square, to| {
            piece_at(board, square).map(|piece| Transfer { piece, from: Location::Square(square), to })
        };
        let played @ Move { from, to, promotion } = match self.action {
            TurnAction::Remove(square) => return Vec::from_iter(lift(square, Location::Graveyard)),
            TurnAction::Move(played) => played,
        };
        let (side, end) = (board.side_to_move(), landing(board, played));
        let mover = lift(from, Location::Square(end));
        if end != to {
            let beside = Square::new(if to > from { File::F } else { File::D }, from.rank());
            return [mover, lift(to, Location::Square(beside))].into_iter().flatten().collect();
        }
        let is_en_passant =
            board.pieces(Piece::Pawn).has(from) && from.file() != to.file() && !board.occupied().has(to);
        let taken = if is_en_passant { Square::new(to.file(), from.rank()) } else { to };
        let exchange = promotion.map(|piece| {
            [
                Transfer { piece: (Piece::Pawn, side), from: Location::Square(to), to: Location::Graveyard },
                Transfer { piece: (piece, side), from: Location::Spares, to: Location::Square(to) },
            ]
        });
        lift(taken, Location::Graveyard)
            .into_iter()
            .chain(mover)
            .chain(exchange.into_iter().flatten())
            .collect()
    }
}
