//! Measures the ghost against real games: how often what it shows comes true.

use crate::base::error::Result;
use crate::base::random::Rng;
use crate::games::bingo::rules::board::{POINTER_X, POINTER_Y};
use crate::games::bingo::rules::ghost::{self, Ghost};
use crate::games::bingo::rules::{
    Board, Cell, Game, Input, Phase, Position, Side, Stage, Stroke, Tick, against_statistics, cpu_sand,
};
use crate::platform::timings::Timings;
use crate::sand::Engine;

/// How many of some predictions came true.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hits {
    pub right: u32,
    pub all: u32,
}

impl Hits {
    fn add(&mut self, is_right: bool) {
        self.right += u32::from(is_right);
        self.all += 1;
    }

    pub fn percent(self) -> f64 {
        100.0 * f64::from(self.right) / f64::from(self.all)
    }
}

#[derive(Default)]
pub(super) struct GhostAccuracy {
    /// The cells shown as sure, indexed by the [`Side`] that was to win them.
    pub sure: [Hits; 2],
    pub doubtful: Hits,
    /// The cells that a pour won, and how many of them the ghost had shown at all.
    pub foreseen: Hits,
    /// How long each ghost took to compute.
    pub timings: Timings,
}

impl GhostAccuracy {
    /// Plays at most `pours` pours on `stage`. Each begins in one random place and ends in another,
    /// and the ghost is taken as the pointer gets there, with sand in flight.
    pub fn measure(&mut self, stage: &Stage, seed: u32, pours: u32) -> Result<()> {
        let sand = &mut cpu_sand();
        let mut rng = Rng::new(seed);
        let mut game = Game::new(stage.clone(), seed, sand)?;
        for _ in 0..pours {
            run(&mut game, sand, None, |game| game.phase == Phase::Aiming || game.outcome().is_some())?;
            if game.outcome().is_some() {
                break;
            }
            let position = Position::of(&game, sand)?;
            let before = game.board.clone();
            let [first, second] =
                [(); 2].map(|()| [POINTER_X.start() + rng.roll(Stroke::REACH), *POINTER_Y.end()]);
            let ticks = rng.roll(2) * rng.roll(game.grains / 3);
            if ticks > 0 {
                run(&mut game, sand, Some(first), |game| {
                    game.phase == Phase::Pouring && game.event_ticks == ticks
                })?;
            }
            let ghost = self.timings.time(|| ghost::forecast(&position, &game.holds_since(0), second))?;
            let turn = game.turns;
            let is_poured = |game: &Game| game.phase != Phase::Aiming && game.phase != Phase::Pouring;
            run(&mut game, sand, Some(second), |game| game.turns != turn || is_poured(game) || game.blocked)?;
            if game.blocked {
                break;
            }
            self.judge(&ghost, Side::Oasis, &game.board);
            let is_won =
                |&cell: &Cell| before.owner(cell).is_none() && game.board.owner(cell) == Some(Side::Oasis);
            for cell in Cell::all().filter(is_won) {
                self.foreseen
                    .add(ghost.claims.iter().any(|claim| (claim.cell, claim.side) == (cell, Side::Oasis)));
            }
            if game.awaits_drop() {
                run(&mut game, sand, None, |game| {
                    !matches!(game.phase, Phase::BotWaiting { .. } | Phase::Settling)
                })?;
                self.judge(&ghost, Side::Mud, &game.board);
            }
        }
        Ok(())
    }

    fn judge(&mut self, ghost: &Ghost, side: Side, board: &Board) {
        for claim in ghost.claims.iter().filter(|claim| claim.side == side) {
            let hits = if claim.is_sure { &mut self.sure[side as usize] } else { &mut self.doubtful };
            hits.add(board.owner(claim.cell) == Some(side));
        }
    }
}

/// Pours at one place, or waits, until `is_done`.
fn run(
    game: &mut Game,
    sand: &mut dyn Engine,
    at: Option<[u32; 2]>,
    is_done: impl Fn(&Game) -> bool,
) -> Result<()> {
    let input = at.map_or_else(Input::default, |[x, y]| Input { x, y, pouring: true });
    while !is_done(game) && game.outcome().is_none() {
        if game.tick(&against_statistics(game, input), sand) == Tick::Held {
            sand.wait()?;
        }
    }
    Ok(())
}

#[test]
fn sure_cells_come_true_for_both_sides() {
    use crate::games::bingo::rules::campaign;
    let mut accuracy = GhostAccuracy::default();
    for (seed, id) in (0..).zip(["hard", "pegboard", "hourglass", "old-dunes"]) {
        accuracy.measure(&campaign::named(id).unwrap(), seed, 14).unwrap();
    }
    for hits in [accuracy.sure[0], accuracy.sure[1], accuracy.foreseen] {
        assert!(hits.all > 50 && hits.percent() >= 95.0, "{hits:?}");
    }
}
