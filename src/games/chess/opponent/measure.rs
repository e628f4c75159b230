//! The chess benchmark: the time to find mates in three, and a match between each level and the one below.

use cozy_chess::{Board, Color, Move};

use super::search::{gain, search};
use super::{Level, Score};
use crate::base::error::{Error, Result};
use crate::base::random::Rng;
use crate::games::chess::import;
use crate::games::chess::rules::{Game, PIECE_VALUES, TurnAction, after, attackers, can_move, legal_moves};
use crate::platform::clock::Stopwatch;
use crate::platform::timings::Metric;

/// Each opening is this many random plies, and is played with both colours.
const OPENING_PLIES: usize = 2;

/// Positions whose shortest mate is in three. They cover quiet first moves, sacrifices, zugzwang and full
/// boards.
pub(super) const MATES_IN_THREE: [&str; 8] = [
    "r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq",
    "r3k2r/ppp2Npp/1b5n/4p2b/2B1P2q/BQP2P2/P5PP/RN5K w kq",
    "r2n1rk1/1ppb2pp/1p1p4/3Ppq1n/2B3P1/2P4P/PP1N1P1K/R2Q1RN1 b",
    "3q1r1k/2p4p/1p1pBrp1/p2Pp3/2PnP3/5PP1/PP1Q2K1/5R1R w",
    "6k1/ppp2ppp/8/2n2K1P/2P2P1P/2Bpr3/PP4r1/4RR2 b",
    "r5rk/5p1p/5R2/4B3/8/8/7P/7K w",
    "2r3k1/p4p2/3Rp2p/1p2P1pK/8/1P4P1/P3Q2P/1q6 b",
    "4k3/8/4K3/8/8/8/8/4R3 w",
];

#[derive(Clone, Copy)]
pub(super) enum Contestant {
    Computer(Level),
    /// A model of a beginner. It sees a mate in one, a capture, and whether the piece that it moves can be
    /// taken. It has no plan, and sees no other threat.
    Novice,
}

impl Contestant {
    fn choose(self, game: &Game, rng: &mut Rng) -> Option<Move> {
        let board = game.board();
        let rating = |legal: Move| {
            let next = after(board, legal);
            let is_exposed = !attackers(&next, legal.to, next.side_to_move()).is_empty();
            let at_risk = next
                .piece_on(legal.to)
                .filter(|_| is_exposed)
                .map_or(0, |piece| PIECE_VALUES[piece as usize]);
            match (can_move(&next), next.checkers().is_empty()) {
                (false, false) => 10_000,
                _ => gain(board, legal) - at_risk,
            }
        };
        match self {
            Self::Computer(level) => {
                Some(search(&game.history(), level, rng.roll(u32::MAX), &|| false)?.0.best)
            }
            Self::Novice => {
                legal_moves(board).into_iter().max_by_key(|&legal| rating(legal) + rng.roll(50) as i32)
            }
        }
    }
}

/// Plays `games` games. Returns the first contestant's wins, draws and losses.
pub(super) fn play_match(contestants: [Contestant; 2], games: u32) -> [u32; 3] {
    let play = |number: u32| {
        let (side, mut rng) = (Color::index(number as usize % 2), Rng::new(number / 2));
        let mut game = Game::new(Board::startpos(), side, 0);
        while let Some(mover) = game.mover() {
            let all = legal_moves(game.board());
            let chosen = match game.turns().len() < OPENING_PLIES {
                true => all.get(rng.roll(all.len() as u32) as usize).copied(),
                false => contestants[usize::from(mover != side)].choose(&game, &mut rng),
            };
            game.apply(TurnAction::Move(chosen?)).ok()?;
        }
        Some(game.winner().map_or(1, |winner| if winner == side { 0 } else { 2 }))
    };
    let results: Vec<usize> = (0..games).filter_map(play).collect();
    [0, 1, 2].map(|kind| results.iter().filter(|&&result| result == kind).count() as u32)
}

/// Searches at the highest level. Returns the score for the side to move, the nodes searched and the seconds.
fn think(board: Board) -> (Option<Score>, u64, f64) {
    let (side, began) = (board.side_to_move(), Stopwatch::start());
    let found = search(&Game::new(board, side, 0).history(), Level::HIGHEST, 1, &|| false);
    let score = found.and_then(|(result, _)| result.score).map(|score| score.seen_by(side));
    (score, found.map_or(0, |(_, nodes)| nodes), began.elapsed().as_secs_f64())
}

pub(crate) fn measure() -> Result<Vec<Metric>> {
    let mut slowest: f64 = 0.0;
    for fen in MATES_IN_THREE {
        match think(import::parse_fen(fen)?) {
            (Some(Score::Mate(3)), _, seconds) => slowest = slowest.max(seconds),
            _ => return Err(Error::new(format!("the highest level missed the mate in {fen}"))),
        }
    }
    let (_, nodes, seconds) =
        think(import::parse_fen("r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/2NBPN2/PP3PPP/R1BQ1RK1 w")?);
    let mut figures = vec![
        Metric { name: "slowest_mate_in_three_seconds", value: slowest },
        Metric { name: "level_5_move_seconds", value: seconds },
        Metric { name: "positions_a_second", value: nodes as f64 / seconds },
    ];
    let [first, second, third, fourth, fifth] = Level::ALL.map(Contestant::Computer);
    for (name, pair, games) in [
        ("novice_against_level_1_percent", [Contestant::Novice, first], 100),
        ("level_2_against_level_1_percent", [second, first], 40),
        ("level_3_against_level_2_percent", [third, second], 40),
        ("level_4_against_level_3_percent", [fourth, third], 20),
        ("level_5_against_level_4_percent", [fifth, fourth], 6),
    ] {
        let [wins, draws, _] = play_match(pair, games);
        figures.push(Metric { name, value: f64::from(100 * wins + 50 * draws) / f64::from(games) });
    }
    Ok(figures)
}
