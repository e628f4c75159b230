//! Iterative-deepening alpha-beta, with quiescence and a transposition table.

use std::cmp::Reverse;

use cozy_chess::{Board, Move, Piece, Rank, Square};

use super::evaluation::evaluate;
use super::{Level, Score, Verdict, mates};
use crate::base::random::Rng;
use crate::games::chess::rules::{Line, WORTH, after, attackers, can_move, lacks_material, legal_moves};

/// Less the half-moves that it takes.
const MATE: i32 = 30_000;
const BEYOND: i32 = MATE + 1;
const DEEPEST: usize = 96;
/// Makes a move picked by chance look better than all but mate.
const LAPSE: i32 = 10_000;

/// Moves are tried in this order, and then the quiet ones by their history.
const REMEMBERED: i32 = 3 << 24;
const WINNING: i32 = 2 << 24;
const KILLER: i32 = 1 << 24;
const LOSING: i32 = -1;

fn is_mate(value: i32) -> bool {
    value.abs() >= MATE - DEEPEST as i32
}

#[derive(Clone, Copy, Default)]
struct Entry {
    hash: u64,
    best: Option<Move>,
    depth: i8,
    /// The value lies between these two. Mates count from this position.
    bounds: [i16; 2],
}

struct Search<'a> {
    positions: u64,
    most_positions: u64,
    must_stop: &'a dyn Fn() -> bool,
    is_stopped: bool,
    table: Vec<Entry>,
    /// The positions that led here, in the game and then in the search.
    seen: Vec<u64>,
    /// The moves still to try at every ply, each with its promise.
    stack: Vec<(i32, Move)>,
    killers: [Option<Move>; DEEPEST],
    history: Vec<[i32; Square::NUM]>,
}

/// The move, and how many positions it took. `None` if there is no move.
pub(crate) fn search(
    line: &Line,
    level: Level,
    seed: u32,
    must_stop: &dyn Fn() -> bool,
) -> Option<(Verdict, u64)> {
    let board = &line.end();
    let verdict = |best, score: Score| Verdict { best, score: Some(score.seen_by(board.side_to_move())) };
    if let Some((best, moves)) = mates::shortest(board, level.mates_in, must_stop) {
        return Some((verdict(best, Score::Mate(moves as i32)), 0));
    }
    let mut rng = Rng::new(seed ^ board.hash() as u32);
    let whim = |legal| (legal, rng.roll(2 * level.whim as u32 + 1) as i32 - level.whim);
    let mut roots: Vec<(Move, i32)> = legal_moves(board).into_iter().map(whim).collect();
    roots.sort_by_key(|&(legal, _)| Reverse(gain(board, legal)));
    let mut best = (roots.first()?.0, evaluate(board));
    if rng.roll(100) < level.lapses {
        let chosen = rng.roll(roots.len() as u32) as usize;
        roots[chosen].1 = LAPSE;
    }
    let mut search = Search {
        positions: 0,
        most_positions: level.positions,
        must_stop,
        is_stopped: false,
        table: vec![Entry::default(); (level.positions as usize / 2).next_power_of_two()],
        seen: line.boards().iter().map(Board::hash_without_ep).collect(),
        stack: Vec::new(),
        killers: [None; DEEPEST],
        history: vec![[0; Square::NUM]; Square::NUM],
    };
    let deepest = if roots.len() == 1 { level.depth.min(4) } else { level.depth };
    for depth in 1..=deepest {
        best = search.choose(board, &mut roots, depth).unwrap_or(best);
        if search.is_stopped || (is_mate(best.1) && MATE - best.1.abs() <= depth / 2) {
            break;
        }
    }
    let score = match best.1 {
        value if is_mate(value) => Score::Mate(value.signum() * (MATE - value.abs() + 1) / 2),
        value => Score::Hundredths(value),
    };
    Some((verdict(best.0, score), search.positions))
}

/// What a move takes and promotes to.
pub(super) fn gain(board: &Board, Move { from, to, promotion }: Move) -> i32 {
    let taken = match board.colors(!board.side_to_move()).has(to) {
        true => board.piece_on(to),
        false => (board.pieces(Piece::Pawn).has(from) && from.file() != to.file()).then_some(Piece::Pawn),
    };
    taken.map_or(0, |piece| WORTH[piece as usize]) + promotion.map_or(0, |piece| WORTH[piece as usize])
}

impl Search<'_> {
    /// One iteration. It puts its choice first, so whatever an unfinished one prefers is better still.
    fn choose(&mut self, board: &Board, roots: &mut [(Move, i32)], depth: i32) -> Option<(Move, i32)> {
        let (mut liking, mut best) = (-BEYOND, None);
        for index in 0..roots.len() {
            let (candidate, whim) = roots[index];
            let (next, alpha) =
                (after(board, candidate), if is_mate(liking) { liking } else { liking - whim });
            let may_be_better = index == 0 || -self.value(&next, depth - 1, 1, -alpha - 1, -alpha) > alpha;
            let value = if may_be_better { -self.value(&next, depth - 1, 1, -BEYOND, -alpha) } else { alpha };
            if self.is_stopped {
                break;
            }
            let liked = if is_mate(value) { value } else { value + whim };
            if value > alpha && liked > liking {
                (liking, best) = (liked, Some((candidate, value)));
                roots[..=index].rotate_right(1);
            }
        }
        best
    }

    fn count_position(&mut self) {
        self.positions += 1;
        self.is_stopped |= self.positions >= self.most_positions
            || (self.positions.is_multiple_of(1024) && (self.must_stop)());
    }

    /// One repetition is enough: what was worth doing twice is worth doing again.
    fn is_drawn(&self, board: &Board) -> bool {
        let (hash, clock) = (board.hash_without_ep(), board.halfmove_clock());
        self.seen.iter().rev().take(clock.into()).any(|&earlier| earlier == hash)
            || (clock >= 100 && can_move(board))
            || (board.occupied().len() <= 4 && lacks_material(board))
    }

    fn value(&mut self, board: &Board, depth: i32, ply: usize, alpha: i32, beta: i32) -> i32 {
        if self.is_stopped || self.is_drawn(board) {
            return 0;
        }
        let is_checked = !board.checkers().is_empty();
        let depth = depth + i32::from(is_checked);
        if depth <= 0 || ply >= DEEPEST - 1 {
            return self.quiesce(board, ply, alpha, beta);
        }
        self.count_position();
        let (hash, is_scout) = (board.hash(), beta == alpha + 1);
        let slot = hash as usize & (self.table.len() - 1);
        let known = Some(self.table[slot]).filter(|entry| entry.hash == hash);
        let shifted = |value: i32, by: i32| if is_mate(value) { value + value.signum() * by } else { value };
        if let Some(entry) = known.filter(|entry| is_scout && i32::from(entry.depth) >= depth) {
            match entry.bounds.map(|bound| shifted(bound.into(), -(ply as i32))) {
                [least, _] if least >= beta => return least,
                [_, most] if most <= alpha => return most,
                _ => {}
            }
        }
        self.seen.push(board.hash_without_ep());
        let (value, best) = match is_scout && !is_checked && self.is_plainly_enough(board, depth, ply, beta) {
            true => (beta, None),
            false => self.try_moves(board, known.and_then(|entry| entry.best), depth, ply, [alpha, beta]),
        };
        self.seen.pop();
        let kept = shifted(value, ply as i32) as i16;
        self.table[slot] = Entry {
            hash,
            best: best.or(known.and_then(|entry| entry.best)),
            depth: depth as i8,
            bounds: [if value > alpha { kept } else { i16::MIN }, if value < beta { kept } else { i16::MAX }],
        };
        value
    }

    /// Whether the side to move is so far ahead that it could even pass. With only pawns it might have to move.
    fn is_plainly_enough(&mut self, board: &Board, depth: i32, ply: usize, beta: i32) -> bool {
        let officers = board.colors(board.side_to_move()) & !board.pieces(Piece::Pawn);
        if officers.len() < 2 || is_mate(beta) {
            return false;
        }
        match evaluate(board) - beta {
            ..0 => false,
            spare if depth <= 3 && spare >= 110 * depth => true,
            _ => board.null_move().filter(|_| depth >= 3).is_some_and(|mut passed| {
                // Or a pass would make a repetition of its own.
                passed.set_halfmove_clock(0);
                -self.value(&passed, depth - 3 - depth / 5, ply + 1, -beta, 1 - beta) >= beta
            }),
        }
    }

    fn try_moves(
        &mut self,
        board: &Board,
        remembered: Option<Move>,
        depth: i32,
        ply: usize,
        [mut alpha, beta]: [i32; 2],
    ) -> (i32, Option<Move>) {
        let (floor, is_checked) = (self.stack.len(), !board.checkers().is_empty());
        self.stack_moves(board, ply, remembered, false);
        if self.stack.len() == floor {
            return (if is_checked { ply as i32 - MATE } else { 0 }, None);
        }
        let (mut highest, mut best, mut tried) = (-BEYOND, None, 0);
        while let Some((promise, candidate)) = self.take_best(floor) {
            let next = after(board, candidate);
            // Late quiet moves are seldom best, so they get less depth until they prove otherwise.
            let is_late =
                depth >= 3 && tried >= 3 && promise < KILLER && !is_checked && next.checkers().is_empty();
            let saving = if is_late { 1 + i32::from(tried >= 8 && depth >= 5) } else { 0 };
            let mut value = BEYOND;
            if tried > 0 {
                value = -self.value(&next, depth - 1 - saving, ply + 1, -alpha - 1, -alpha);
            }
            if tried == 0 || (value > alpha && (saving > 0 || value < beta)) {
                value = -self.value(&next, depth - 1, ply + 1, -beta, -alpha);
            }
            (highest, tried) = (highest.max(value), tried + 1);
            if value > alpha {
                (alpha, best) = (value, Some(candidate));
            }
            if alpha >= beta {
                if gain(board, candidate) == 0 {
                    self.killers[ply] = Some(candidate);
                    self.history[candidate.from as usize][candidate.to as usize] += depth * depth;
                }
                break;
            }
        }
        self.stack.truncate(floor);
        (highest, best)
    }

    /// Follows captures, promotions and ways out of check until the position is quiet.
    fn quiesce(&mut self, board: &Board, ply: usize, alpha: i32, beta: i32) -> i32 {
        self.count_position();
        let is_checked = !board.checkers().is_empty();
        if self.is_stopped || ply >= DEEPEST - 1 {
            return evaluate(board);
        }
        if board.colors(board.side_to_move()).len() <= 3 && !is_checked && !can_move(board) {
            return 0;
        }
        let standing = if is_checked { ply as i32 - MATE } else { evaluate(board) };
        let (floor, mut highest) = (self.stack.len(), standing);
        if standing < beta {
            self.stack_moves(board, ply, None, !is_checked);
        }
        while let Some((promise, candidate)) = self.take_best(floor).filter(|_| highest < beta) {
            if is_checked || (promise != LOSING && standing + gain(board, candidate) + 200 > alpha) {
                highest =
                    highest.max(-self.quiesce(&after(board, candidate), ply + 1, -beta, -alpha.max(highest)));
            }
        }
        self.stack.truncate(floor);
        highest
    }

    fn stack_moves(&mut self, board: &Board, ply: usize, remembered: Option<Move>, only_gains: bool) {
        let side = board.side_to_move();
        board.generate_moves(|mut moves| {
            if only_gains
                && !(moves.piece == Piece::Pawn && moves.from.rank().relative_to(side) == Rank::Seventh)
            {
                moves.to &= board.colors(!side);
            }
            let stake = WORTH[moves.piece as usize];
            self.stack.extend(moves.into_iter().map(|legal| {
                let promise = match gain(board, legal) {
                    _ if Some(legal) == remembered => REMEMBERED,
                    0 if Some(legal) == self.killers[ply] => KILLER,
                    0 => self.history[legal.from as usize][legal.to as usize].min(KILLER - 1),
                    won if won + 50 < stake && !attackers(board, legal.to, !side).is_empty() => LOSING,
                    won => WINNING + 16 * won - stake,
                };
                (promise, legal)
            }));
            false
        });
    }

    fn take_best(&mut self, floor: usize) -> Option<(i32, Move)> {
        let best = (floor..self.stack.len()).max_by_key(|&index| self.stack[index].0)?;
        Some(self.stack.swap_remove(best))
    }
}
