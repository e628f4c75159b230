//! A turn as the trips of single pieces, in the order in which the table makes them.

use cozy_chess::{Board, Color, File, Move, Piece, Square};

use super::{Act, Turn, man_on};

pub(crate) type Man = (Piece, Color);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Square(Square),
    /// That of the piece's own colour.
    Graveyard,
    /// Where the pieces for promotions come from.
    Spares,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trip {
    pub man: Man,
    pub from: Place,
    pub to: Place,
}

impl Trip {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// Where the piece that makes a legal move ends up.
pub(crate) fn landing(board: &Board, Move { from, to, .. }: Move) -> Square {
    match board.colors(board.side_to_move()).has(to) {
        true => Square::new(if to > from { File::G } else { File::C }, from.rank()),
        false => to,
    }
}

impl Turn {
    pub fn trips(&self) -> Vec<Trip> {
        let board = &self.before;
        let lift =
            |square, to| man_on(board, square).map(|man| Trip { man, from: Place::Square(square), to });
        let played @ Move { from, to, promotion } = match self.act {
            Act::Remove(square) => return Vec::from_iter(lift(square, Place::Graveyard)),
            Act::Move(played) => played,
        };
        let (side, end) = (board.side_to_move(), landing(board, played));
        let mover = lift(from, Place::Square(end));
        if end != to {
            let beside = Square::new(if to > from { File::F } else { File::D }, from.rank());
            return [mover, lift(to, Place::Square(beside))].into_iter().flatten().collect();
        }
        let is_en_passant =
            board.pieces(Piece::Pawn).has(from) && from.file() != to.file() && !board.occupied().has(to);
        let taken = if is_en_passant { Square::new(to.file(), from.rank()) } else { to };
        let exchange = promotion.map(|piece| {
            [
                Trip { man: (Piece::Pawn, side), from: Place::Square(to), to: Place::Graveyard },
                Trip { man: (piece, side), from: Place::Spares, to: Place::Square(to) },
            ]
        });
        lift(taken, Place::Graveyard).into_iter().chain(mover).chain(exchange.into_iter().flatten()).collect()
    }
}
