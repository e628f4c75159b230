//! Proves short mates by trying everything. The main search prunes, and could pass over a quiet sacrifice.

use cozy_chess::{Board, Move};

use crate::games::chess::rules::{after, can_move, legal_moves};

/// The first move and the length of the shortest mate in at most `max_moves` moves.
pub(super) fn shortest(board: &Board, max_moves: u32, must_stop: &dyn Fn() -> bool) -> Option<(Move, u32)> {
    let candidates = legal_moves(board);
    (1..=max_moves).find_map(|moves| {
        let mates = |&&first: &&Move| !must_stop() && is_lost(&after(board, first), moves - 1);
        Some((*candidates.iter().find(mates)?, moves))
    })
}

/// Whether the side to move is mated now, or after at most `moves` more moves of its opponent.
fn is_lost(board: &Board, moves: u32) -> bool {
    if moves == 0 || board.halfmove_clock() >= 100 || !can_move(board) {
        return !board.checkers().is_empty() && !can_move(board);
    }
    !any_move(board, |defended| {
        defended.halfmove_clock() >= 100 || !any_move(defended, |attacked| is_lost(attacked, moves - 1))
    })
}

fn any_move(board: &Board, leads_to: impl Fn(&Board) -> bool) -> bool {
    board.generate_moves(|moves| moves.into_iter().any(|legal| leads_to(&after(board, legal))))
}
