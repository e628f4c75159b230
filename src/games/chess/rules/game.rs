//! One game: its turns, how it ends, removal and taking back.

use cozy_chess::util::display_san_move;
use cozy_chess::{Board, BoardBuilder, Color, File, Move, Piece, Rank, Square};

use super::{after, can_move, lacks_material, legal_moves, piece_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnAction {
    Move(Move),
    /// Removes one of the computer's pieces. It is still the player's move afterwards.
    Remove(Square),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Turn {
    pub before: Board,
    pub action: TurnAction,
    /// The move in SAN, or for a removal the piece's letter and its square.
    pub notation: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Checkmate,
    Resignation,
    Stalemate,
    Repetition,
    FiftyMoves,
    InsufficientMaterial,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    GameOver,
    NotYourTurn,
    Illegal,
    NoRemovalsLeft,
    NotTheComputers,
    King,
    /// The computer's king would stand in check on the player's move.
    ExposesKing,
    Unplayable,
}

/// The current position, given as the moves since the last capture, pawn move or removal. That is enough to
/// detect repetitions.
#[derive(Clone, Debug)]
pub(crate) struct History {
    pub start: Board,
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Game {
    pub player: Color,
    removals: u32,
    board: Board,
    turns: Vec<Turn>,
    ending: Option<Ending>,
}

impl Game {
    pub fn new(start: Board, player: Color, removals: u32) -> Self {
        Self { player, removals, ending: ending_of(&start), board: start, turns: Vec::new() }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn start(&self) -> &Board {
        self.turns.first().map_or(&self.board, |turn| &turn.before)
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn winner(&self) -> Option<Color> {
        match self.ending? {
            Ending::Checkmate => Some(!self.board.side_to_move()),
            Ending::Resignation => Some(!self.player),
            _ => None,
        }
    }

    /// The result as PGN writes it.
    pub fn result(&self) -> &'static str {
        match (self.ending, self.winner()) {
            (None, _) => "*",
            (_, Some(Color::White)) => "1-0",
            (_, Some(Color::Black)) => "0-1",
            (_, None) => "1/2-1/2",
        }
    }

    /// The side to move, or `None` once the game is over.
    pub fn mover(&self) -> Option<Color> {
        self.ending.is_none().then(|| self.board.side_to_move())
    }

    pub fn removals_left(&self) -> u32 {
        self.removals
            - self.turns.iter().filter(|turn| matches!(turn.action, TurnAction::Remove(_))).count() as u32
    }

    /// Plays a turn for whichever side is to move.
    pub fn apply(&mut self, action: TurnAction) -> Result<&Turn, Refusal> {
        self.mover().ok_or(Refusal::GameOver)?;
        let (next, notation) = match action {
            TurnAction::Move(wanted) if !self.board.is_legal(wanted) => return Err(Refusal::Illegal),
            TurnAction::Move(legal) => {
                (after(&self.board, legal), display_san_move(&self.board, legal).to_string())
            }
            TurnAction::Remove(square) => {
                let letter = self.board.piece_on(square).filter(|&piece| piece != Piece::Pawn);
                let letter = letter.map(|piece| piece.to_string().to_uppercase()).unwrap_or_default();
                (self.without(square)?, format!("{letter}{square}"))
            }
        };
        let before = std::mem::replace(&mut self.board, next);
        self.turns.push(Turn { before, action, notation });
        let here = repetition_key(&self.board);
        let reversible = self.turns.iter().rev().take(self.board.halfmove_clock().into());
        let is_third_time = reversible.filter(|turn| repetition_key(&turn.before) == here).count() >= 2;
        self.ending = ending_of(&self.board).or(is_third_time.then_some(Ending::Repetition));
        Ok(&self.turns[self.turns.len() - 1])
    }

    /// The position that removing the piece on `square` would leave.
    pub fn without(&self, square: Square) -> Result<Board, Refusal> {
        let computer = !self.player;
        if self.mover().ok_or(Refusal::GameOver)? == computer {
            return Err(Refusal::NotYourTurn);
        }
        match piece_at(&self.board, square) {
            _ if self.removals_left() == 0 => return Err(Refusal::NoRemovalsLeft),
            Some((Piece::King, side)) if side == computer => return Err(Refusal::King),
            Some((_, side)) if side == computer => {}
            _ => return Err(Refusal::NotTheComputers),
        }
        let mut builder = BoardBuilder { halfmove_clock: 0, ..BoardBuilder::from_board(&self.board) };
        *builder.square_mut(square) = None;
        let is_gone = |file: &mut File| Square::new(*file, Rank::First.relative_to(computer)) == square;
        let rights = builder.castle_rights_mut(computer);
        rights.short.take_if(is_gone);
        rights.long.take_if(is_gone);
        let without_en_passant = BoardBuilder { en_passant: None, ..builder.clone() };
        let board =
            builder.build().or_else(|_| without_en_passant.build()).map_err(|_| Refusal::ExposesKing)?;
        match board.checkers().len() > 2 || ending_of(&board).is_some() {
            true => Err(Refusal::Unplayable),
            false => Ok(board),
        }
    }

    pub fn resign(&mut self) {
        self.ending.get_or_insert(Ending::Resignation);
    }

    fn players_last_turn(&self) -> Option<usize> {
        self.turns.iter().rposition(|turn| turn.before.side_to_move() == self.player)
    }

    pub fn can_take_back(&self) -> bool {
        self.ending == Some(Ending::Resignation) || self.players_last_turn().is_some()
    }

    /// Undoes the player's last move, removal or resignation, and the computer's reply. Returns the undone
    /// turns.
    pub fn take_back(&mut self) -> Vec<Turn> {
        let has_resigned = self.ending.take_if(|ending| *ending == Ending::Resignation).is_some();
        let Some(index) = self.players_last_turn().filter(|_| !has_resigned) else { return Vec::new() };
        self.board = self.turns[index].before.clone();
        self.ending = None;
        self.turns.split_off(index)
    }

    pub fn history(&self) -> History {
        let recent = &self.turns[self.turns.len().saturating_sub(self.board.halfmove_clock().into())..];
        let moves = recent.iter().filter_map(|turn| match turn.action {
            TurnAction::Move(played) => Some(played),
            TurnAction::Remove(_) => None,
        });
        History {
            start: recent.first().map_or(&self.board, |turn| &turn.before).clone(),
            moves: moves.collect(),
        }
    }
}

impl History {
    /// Every position from `start` to the current one.
    pub fn boards(&self) -> Vec<Board> {
        let mut boards = vec![self.start.clone()];
        for (index, &played) in self.moves.iter().enumerate() {
            boards.push(after(&boards[index], played));
        }
        boards
    }

    pub fn end(&self) -> Board {
        self.moves.iter().fold(self.start.clone(), |board, &played| after(&board, played))
    }
}

/// How `board` ends the game, if it does. Mate is tested first, since it counts even on the fiftieth move.
fn ending_of(board: &Board) -> Option<Ending> {
    if !can_move(board) {
        Some(if board.checkers().is_empty() { Ending::Stalemate } else { Ending::Checkmate })
    } else if lacks_material(board) {
        Some(Ending::InsufficientMaterial)
    } else {
        (board.halfmove_clock() >= 100).then_some(Ending::FiftyMoves)
    }
}

/// A hash that is equal for positions that count as repetitions. `Board::same_position` would not do: it
/// treats any piece that can reach the en passant square as able to capture there.
fn repetition_key(board: &Board) -> u64 {
    let behind =
        board.en_passant().map(|file| Square::new(file, Rank::Sixth.relative_to(board.side_to_move())));
    let takes = |legal: &Move| Some(legal.to) == behind && board.pieces(Piece::Pawn).has(legal.from);
    if behind.is_some() && legal_moves(board).iter().any(takes) {
        board.hash()
    } else {
        board.hash_without_ep()
    }
}
