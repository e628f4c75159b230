//! Iterative-deepening alpha-beta, with quiescence and a transposition table.

use std::cmp::Reverse;

use cozy_chess::{Board, Move, Piece, Rank, Square};

use super::evaluation::evaluate;
use super::{Level, Score, SearchResult, mates};
use crate::base::random::Rng;
use crate::games::chess::rules::{
    History, PIECE_VALUES, after, attackers, can_move, lacks_material, legal_moves,
};

/// The score of mate. The plies needed to reach it are subtracted.
const MATE: i32 = 30_000;
const INFINITY: i32 = MATE + 1;
const MAX_PLY: usize = 96;
/// Added to a randomly picked move, so that it beats everything but mate.
const BLUNDER_BONUS: i32 = 10_000;

/// Move-ordering priorities, highest first. Other quiet moves are ordered by the history heuristic.
const HASH_MOVE: i32 = 3 << 24;
const GOOD_CAPTURE: i32 = 2 << 24;
const KILLER: i32 = 1 << 24;
const BAD_CAPTURE: i32 = -1;

fn is_mate(value: i32) -> bool {
    value.abs() >= MATE - MAX_PLY as i32
}

#[derive(Clone, Copy, Default)]
struct TableEntry {
    hash: u64,
    best: Option<Move>,
    depth: i8,
    /// Lower and upper bounds on the value. Mate distances count from this position.
    bounds: [i16; 2],
}

struct Search<'a> {
    nodes: u64,
    max_nodes: u64,
    must_stop: &'a dyn Fn() -> bool,
    is_stopped: bool,
    table: Vec<TableEntry>,
    /// Hashes of the positions that led here, in the game and then in the search.
    seen: Vec<u64>,
    /// The moves still to try at every ply, each with its priority.
    stack: Vec<(i32, Move)>,
    killers: [Option<Move>; MAX_PLY],
    history: Vec<[i32; Square::NUM]>,
}

/// Returns the best move and the nodes searched, or `None` if there is no legal move.
pub(crate) fn search(
    history: &History,
    level: Level,
    seed: u32,
    must_stop: &dyn Fn() -> bool,
) -> Option<(SearchResult, u64)> {
    let board = &history.end();
    let result = |best, score: Score| SearchResult { best, score: Some(score.seen_by(board.side_to_move())) };
    if let Some((best, moves)) = mates::shortest(board, level.mates_in, must_stop) {
        return Some((result(best, Score::Mate(moves as i32)), 0));
    }
    let mut rng = Rng::new(seed ^ board.hash() as u32);
    let noise = |legal| (legal, rng.roll(2 * level.noise as u32 + 1) as i32 - level.noise);
    let mut roots: Vec<(Move, i32)> = legal_moves(board).into_iter().map(noise).collect();
    roots.sort_by_key(|&(legal, _)| Reverse(gain(board, legal)));
    let mut best = (roots.first()?.0, evaluate(board));
    if rng.roll(100) < level.blunder_percent {
        let chosen = rng.roll(roots.len() as u32) as usize;
        roots[chosen].1 = BLUNDER_BONUS;
    }
    let mut search = Search {
        nodes: 0,
        max_nodes: level.nodes,
        must_stop,
        is_stopped: false,
        table: [TableEntry::default()].repeat((level.nodes as usize / 2).next_power_of_two()),
        seen: history.boards().iter().map(Board::hash_without_ep).collect(),
        stack: Vec::new(),
        killers: [None; MAX_PLY],
        history: vec![[0; Square::NUM]; Square::NUM],
    };
    let max_depth = if roots.len() == 1 { level.depth.min(4) } else { level.depth };
    for depth in 1..=max_depth {
        best = search.search_root(board, &mut roots, depth).unwrap_or(best);
        if search.is_stopped || (is_mate(best.1) && MATE - best.1.abs() <= depth / 2) {
            break;
        }
    }
    let score = match best.1 {
        value if is_mate(value) => Score::Mate(value.signum() * (MATE - value.abs() + 1) / 2),
        value => Score::Centipawns(value),
    };
    Some((result(best.0, score), search.nodes))
}

/// The material that a move gains by capture and promotion.
pub(super) fn gain(board: &Board, Move { from, to, promotion }: Move) -> i32 {
    let taken = match board.colors(!board.side_to_move()).has(to) {
        true => board.piece_on(to),
        false => (board.pieces(Piece::Pawn).has(from) && from.file() != to.file()).then_some(Piece::Pawn),
    };
    taken.map_or(0, |piece| PIECE_VALUES[piece as usize])
        + promotion.map_or(0, |piece| PIECE_VALUES[piece as usize])
}

impl Search<'_> {
    /// Searches all root moves to `depth`. The best is moved to the front, so that the next iteration
    /// improves on it even if it is stopped early.
    fn search_root(&mut self, board: &Board, roots: &mut [(Move, i32)], depth: i32) -> Option<(Move, i32)> {
        let (mut best_noisy, mut best) = (-INFINITY, None);
        for index in 0..roots.len() {
            let (candidate, noise) = roots[index];
            let (next, alpha) =
                (after(board, candidate), if is_mate(best_noisy) { best_noisy } else { best_noisy - noise });
            let may_be_better = index == 0 || -self.negamax(&next, depth - 1, 1, -alpha - 1, -alpha) > alpha;
            let value =
                if may_be_better { -self.negamax(&next, depth - 1, 1, -INFINITY, -alpha) } else { alpha };
            if self.is_stopped {
                break;
            }
            let noisy = if is_mate(value) { value } else { value + noise };
            if value > alpha && noisy > best_noisy {
                best_noisy = noisy;
                best = Some((candidate, value));
                roots[..=index].rotate_right(1);
            }
        }
        best
    }

    fn count_node(&mut self) {
        self.nodes += 1;
        self.is_stopped |=
            self.nodes >= self.max_nodes || (self.nodes.is_multiple_of(1024) && (self.must_stop)());
    }

    /// Whether the position counts as a draw. In the search one repetition is enough, since it could be
    /// repeated.
    fn is_drawn(&self, board: &Board) -> bool {
        let (hash, clock) = (board.hash_without_ep(), board.halfmove_clock());
        self.seen.iter().rev().take(clock.into()).any(|&earlier| earlier == hash)
            || (clock >= 100 && can_move(board))
            || (board.occupied().len() <= 4 && lacks_material(board))
    }

    fn negamax(&mut self, board: &Board, depth: i32, ply: usize, alpha: i32, beta: i32) -> i32 {
        if self.is_stopped || self.is_drawn(board) {
            return 0;
        }
        let is_checked = !board.checkers().is_empty();
        let depth = depth + i32::from(is_checked);
        if depth <= 0 || ply >= MAX_PLY - 1 {
            return self.quiesce(board, ply, alpha, beta);
        }
        self.count_node();
        let (hash, is_null_window) = (board.hash(), beta == alpha + 1);
        let slot = hash as usize & (self.table.len() - 1);
        let known = Some(self.table[slot]).filter(|entry| entry.hash == hash);
        let shifted = |value: i32, by: i32| if is_mate(value) { value + value.signum() * by } else { value };
        if let Some(entry) = known.filter(|entry| is_null_window && i32::from(entry.depth) >= depth) {
            match entry.bounds.map(|bound| shifted(bound.into(), -(ply as i32))) {
                [least, _] if least >= beta => return least,
                [_, most] if most <= alpha => return most,
                _ => {}
            }
        }
        self.seen.push(board.hash_without_ep());
        let (value, best) = match is_null_window && !is_checked && self.can_prune(board, depth, ply, beta) {
            true => (beta, None),
            false => self.try_moves(board, known.and_then(|entry| entry.best), depth, ply, [alpha, beta]),
        };
        self.seen.pop();
        let kept = shifted(value, ply as i32) as i16;
        self.table[slot] = TableEntry {
            hash,
            best: best.or(known.and_then(|entry| entry.best)),
            depth: depth as i8,
            bounds: [if value > alpha { kept } else { i16::MIN }, if value < beta { kept } else { i16::MAX }],
        };
        value
    }

    /// Reverse futility and null-move pruning: whether the side to move is above `beta` even if it passes. It
    /// is skipped with only pawns left, because of zugzwang.
    fn can_prune(&mut self, board: &Board, depth: i32, ply: usize, beta: i32) -> bool {
        let non_pawns = board.colors(board.side_to_move()) & !board.pieces(Piece::Pawn);
        if non_pawns.len() < 2 || is_mate(beta) {
            return false;
        }
        match evaluate(board) - beta {
            ..0 => false,
            spare if depth <= 3 && spare >= 110 * depth => true,
            _ => board.null_move().filter(|_| depth >= 3).is_some_and(|mut passed| {
                // Reset the clock, or the null move could count as a repetition.
                passed.set_halfmove_clock(0);
                -self.negamax(&passed, depth - 3 - depth / 5, ply + 1, -beta, 1 - beta) >= beta
            }),
        }
    }

    fn try_moves(
        &mut self,
        board: &Board,
        hash_move: Option<Move>,
        depth: i32,
        ply: usize,
        [mut alpha, beta]: [i32; 2],
    ) -> (i32, Option<Move>) {
        let (first_index, is_checked) = (self.stack.len(), !board.checkers().is_empty());
        self.push_moves(board, ply, hash_move, false);
        if self.stack.len() == first_index {
            return (if is_checked { ply as i32 - MATE } else { 0 }, None);
        }
        let (mut highest, mut best, mut tried) = (-INFINITY, None, 0);
        while let Some((priority, candidate)) = self.pop_best(first_index) {
            let next = after(board, candidate);
            // Late move reductions: late quiet moves get less depth, unless they turn out to be good.
            let is_late =
                depth >= 3 && tried >= 3 && priority < KILLER && !is_checked && next.checkers().is_empty();
            let reduction = if is_late { 1 + i32::from(tried >= 8 && depth >= 5) } else { 0 };
            let mut value = INFINITY;
            if tried > 0 {
                value = -self.negamax(&next, depth - 1 - reduction, ply + 1, -alpha - 1, -alpha);
            }
            if tried == 0 || (value > alpha && (reduction > 0 || value < beta)) {
                value = -self.negamax(&next, depth - 1, ply + 1, -beta, -alpha);
            }
            highest = highest.max(value);
            tried += 1;
            if value > alpha {
                alpha = value;
                best = Some(candidate);
            }
            if alpha >= beta {
                if gain(board, candidate) == 0 {
                    self.killers[ply] = Some(candidate);
                    self.history[candidate.from as usize][candidate.to as usize] += depth * depth;
                }
                break;
            }
        }
        self.stack.truncate(first_index);
        (highest, best)
    }

    /// Quiescence search: follows captures, promotions and check evasions until the position is quiet.
    fn quiesce(&mut self, board: &Board, ply: usize, alpha: i32, beta: i32) -> i32 {
        self.count_node();
        let is_checked = !board.checkers().is_empty();
        if self.is_stopped || ply >= MAX_PLY - 1 {
            return evaluate(board);
        }
        if board.colors(board.side_to_move()).len() <= 3 && !is_checked && !can_move(board) {
            return 0;
        }
        let stand_pat = if is_checked { ply as i32 - MATE } else { evaluate(board) };
        let (first_index, mut highest) = (self.stack.len(), stand_pat);
        if stand_pat < beta {
            self.push_moves(board, ply, None, !is_checked);
        }
        while let Some((priority, candidate)) = self.pop_best(first_index).filter(|_| highest < beta) {
            if is_checked || (priority != BAD_CAPTURE && stand_pat + gain(board, candidate) + 200 > alpha) {
                highest =
                    highest.max(-self.quiesce(&after(board, candidate), ply + 1, -beta, -alpha.max(highest)));
            }
        }
        self.stack.truncate(first_index);
        highest
    }

    fn push_moves(&mut self, board: &Board, ply: usize, hash_move: Option<Move>, only_gains: bool) {
        let side = board.side_to_move();
        board.generate_moves(|mut moves| {
            if only_gains
                && !(moves.piece == Piece::Pawn && moves.from.rank().relative_to(side) == Rank::Seventh)
            {
                moves.to &= board.colors(!side);
            }
            let at_risk = PIECE_VALUES[moves.piece as usize];
            self.stack.extend(moves.into_iter().map(|legal| {
                let priority = match gain(board, legal) {
                    _ if Some(legal) == hash_move => HASH_MOVE,
                    0 if Some(legal) == self.killers[ply] => KILLER,
                    0 => self.history[legal.from as usize][legal.to as usize].min(KILLER - 1),
                    won if won + 50 < at_risk && !attackers(board, legal.to, !side).is_empty() => BAD_CAPTURE,
                    won => GOOD_CAPTURE + 16 * won - at_risk,
                };
                (priority, legal)
            }));
            false
        });
    }

    fn pop_best(&mut self, first_index: usize) -> Option<(i32, Move)> {
        let best = (first_index..self.stack.len()).max_by_key(|&index| self.stack[index].0)?;
        Some(self.stack.swap_remove(best))
    }
}
