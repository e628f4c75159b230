//! Solves puzzles by search, with a player's inputs and no sight of a stored solution.
//!
//! A population of plans evolves on the quick [`Estimate`]. A plan counts only if it also works
//! when the hand is off, and the answer has been played through in real games.

use super::board::{Board, CELL, Cell, GRAINS_TO_OWN, POINTER_X, POINTER_Y, Side};
use super::estimate::{Estimate, Scored, cpu_sand};
use super::evaluation;
use super::game::{Game, Outcome};
use super::moves::Spot;
use super::plan::PlanPlayer;
use super::player::Players;
use super::puzzle::{Goal, Puzzle};
use super::score::Line;
use super::stage::Stage;
use super::stroke::Stroke;
use crate::base::error::Result;
use crate::base::random::Rng;
use crate::sand::{CpuSand, Engine};

/// The ways in which a hand may be off: in pixels at even and at odd spots, and in grains.
pub(crate) const HAND_ERRORS: [([i32; 2], i32); 4] =
    [([3, 3], -9), ([-3, -3], -9), ([3, -3], 12), ([-3, 3], 12)];
const POPULATION: usize = 16;
const MAX_TRIALS: u32 = 24_000;
/// A population that has not improved for this many trials is replaced.
const PATIENCE: u32 = 600;
/// The trials spent on using less sand, once a plan works.
const POLISHING_TRIALS: u32 = 400;
const MAX_PLAN_SPOTS: usize = 8;
const FEWEST_GRAINS: u32 = 30;
/// Above any unsolved plan's fitness, and above the grains of any plan.
const SOLVED: i64 = 1_000_000;

pub(crate) struct Solution {
    pub spots: Vec<Spot>,
    /// The most that it used in any of the real games.
    pub grains: u32,
}

/// `keep_going` is asked between trials. `None` if it says no, or if the search finds nothing.
pub(crate) fn solve(stage: &Stage, seed: u32, keep_going: &dyn Fn() -> bool) -> Result<Option<Solution>> {
    let Some(puzzle) = stage.puzzle.as_deref() else { return Ok(None) };
    let mut sand = cpu_sand();
    sand.load(&stage.board, &Board::regions(), 0)?;
    let start = Estimate::new(stage.board.clone(), Board::from_report(sand.wait()?));
    let mut search = Search { stage, puzzle, start, sand, rng: Rng::new(!seed) };
    let mut population: Vec<(i64, Vec<Spot>)> = Vec::new();
    // The plans that work with every hand error, as far as the estimate can tell.
    let mut working = Vec::new();
    let mut last_gain = 0;
    let mut deadline = MAX_TRIALS;
    for trial in (0..MAX_TRIALS).take_while(|_| keep_going()) {
        let mut plan = search.offspring(&population);
        let (fitness, works) = search.fitness(&mut plan)?;
        if works {
            working.push((-fitness, plan.clone()));
            deadline = deadline.min(trial + POLISHING_TRIALS);
        }
        if population.first().is_none_or(|(best, _)| fitness > best + 20) {
            last_gain = trial;
        }
        // A new plan goes before its equals, so that the population drifts over plateaus.
        population.insert(population.partition_point(|(other, _)| *other > fitness), (fitness, plan));
        population.truncate(POPULATION);
        if trial == deadline.min(MAX_TRIALS - 1) {
            working.sort_by_key(|(order, _)| *order);
            // The thriftiest plans are the likeliest to fail, so ever safer ones are tried.
            let ranks = std::iter::successors(Some(0), |rank| Some(2 * rank + 1));
            for (_, spots) in ranks.map_while(|rank| working.get(rank)) {
                for spots in [search.centred(spots.clone())?, spots.clone()] {
                    if let Some(grains) = verify(stage, &spots, search.rng.roll(u32::MAX), &mut search.sand)?
                    {
                        return Ok(Some(Solution { spots, grains }));
                    }
                }
            }
            deadline = MAX_TRIALS;
            working.clear();
            population.clear();
        } else if trial - last_gain > PATIENCE && working.is_empty() {
            population.clear();
        }
    }
    Ok(None)
}

/// Plays `spots` in real games, as they are and with each hand error. Returns the most grains that
/// any game used, if all were solved.
pub(crate) fn verify(stage: &Stage, spots: &[Spot], seed: u32, sand: &mut dyn Engine) -> Result<Option<u32>> {
    let mut most = 0;
    for (index, error) in (0..).zip(HAND_ERRORS.into_iter().chain([([0, 0], 0)])) {
        let mut game = Game::new(stage.clone(), seed.wrapping_add(index), sand)?;
        PlanPlayer::new(with_error(spots, error)).play(&mut game, sand, &mut |_| false)?;
        if game.outcome() != Some(Outcome::Victory) {
            return Ok(None);
        }
        most = most.max(game.grains_used);
    }
    Ok(Some(most))
}

pub(crate) fn with_error(spots: &[Spot], (pixels, grains): ([i32; 2], i32)) -> Vec<Spot> {
    spots
        .iter()
        .zip(pixels.into_iter().cycle())
        .map(|(spot, pixels)| spot.missed_by(pixels, grains))
        .collect()
}

struct Search<'a> {
    stage: &'a Stage,
    puzzle: &'a Puzzle,
    start: Estimate,
    sand: CpuSand,
    rng: Rng,
}

/// How a plan fared on the estimate.
struct Trial {
    is_solved: bool,
    /// The nearest that it came to the goal, in units that differ from goal to goal.
    progress: f32,
    grains: u32,
    /// The spots that were played before it ended.
    spots: usize,
}

impl Search<'_> {
    fn random_spot(&mut self) -> Spot {
        let rng = &mut self.rng;
        let x = POINTER_X.start() + rng.roll(Stroke::REACH);
        Spot {
            // The middles of cells are the likeliest places.
            x: if rng.roll(2) == 0 { x } else { x / CELL * CELL + CELL / 2 },
            y: [*POINTER_Y.end(), *POINTER_Y.start()][usize::from(rng.roll(8) == 0)],
            grains: match rng.roll(2) {
                0 => GRAINS_TO_OWN + 30,
                _ => FEWEST_GRAINS + rng.roll(self.puzzle.grains),
            },
        }
    }

    /// A random plan while the population is filling, and otherwise a change to one of its fitter plans.
    fn offspring(&mut self, population: &[(i64, Vec<Spot>)]) -> Vec<Spot> {
        if population.len() < POPULATION {
            return (0..=self.rng.roll(3)).map(|_| self.random_spot()).collect();
        }
        let rank = self.rng.roll(POPULATION as u32).min(self.rng.roll(POPULATION as u32));
        let mut plan = population[rank as usize].1.clone();
        for _ in 0..[1, 1, 2, 3][self.rng.roll(4) as usize] {
            let fresh = self.random_spot();
            let rng = &mut self.rng;
            let count = plan.len();
            let [at, other, gap] = [count, count, count + 1].map(|choices| rng.roll(choices as u32) as usize);
            let [small, large] = [6, 90].map(|most| rng.roll(2 * most + 1) as i32 - most as i32);
            match rng.roll(10) {
                0..=2 if count < MAX_PLAN_SPOTS => plan.insert(gap, fresh),
                3 if count > 1 => drop(plan.remove(at)),
                4 if at != other => plan.swap(at, other),
                5 => plan[at] = Spot { grains: plan[at].grains, ..fresh },
                6 => plan[at] = plan[at].missed_by(small, 0),
                7 => plan[at] = plan[at].missed_by(4 * small, 0),
                8 => plan[at] = plan[at].missed_by(0, 3 * small),
                _ => plan[at] = plan[at].missed_by(0, large),
            }
            plan[at.min(count - 1)..]
                .iter_mut()
                .for_each(|spot| spot.grains = spot.grains.max(FEWEST_GRAINS));
        }
        plan
    }

    /// Also says whether the plan works with every hand error. Drops the spots that it has no use for.
    fn fitness(&mut self, plan: &mut Vec<Spot>) -> Result<(i64, bool)> {
        let trial = self.rehearse(plan)?;
        plan.truncate(trial.spots);
        // Less sand leaves room for further spots, and few short spots are easier to follow.
        let awkwardness = |spot: &Spot| 25 + spot.grains / 10 + u32::from(spot.y != *POINTER_Y.end());
        let cost = i64::from(trial.grains + plan.iter().map(awkwardness).sum::<u32>());
        if !trial.is_solved {
            return Ok(((100.0 * trial.progress).round().min(SOLVED as f32) as i64 - cost / 2, false));
        }
        let mut passed = 0;
        for error in HAND_ERRORS {
            passed += usize::from(self.rehearse(&with_error(plan, error))?.is_solved);
        }
        Ok(((2 + passed as i64) * SOLVED - cost, passed == HAND_ERRORS.len()))
    }

    /// Moves each spot to the middle of the stretch in which the plan works, and gives it a little more sand.
    fn centred(&mut self, mut plan: Vec<Spot>) -> Result<Vec<Spot>> {
        for index in 0..plan.len() {
            let spot = plan[index];
            let mut reach = [0; 2];
            for (way, reach) in [-2, 2].into_iter().zip(&mut reach) {
                for offset in (1..=15).map(|step| way * step) {
                    plan[index] = spot.missed_by(offset, 0);
                    if !self.rehearse(&plan)?.is_solved {
                        break;
                    }
                    *reach = plan[index].x as i32 - spot.x as i32;
                }
            }
            plan[index] = spot.missed_by((reach[0] + reach[1]) / 2, 0);
            plan[index].grains = (spot.grains + 3).next_multiple_of(10).min(Spot::MAX_GRAINS);
        }
        Ok(plan)
    }

    /// Follows the rules of a puzzle in [`Game`], on the estimate.
    fn rehearse(&mut self, plan: &[Spot]) -> Result<Trial> {
        let Self { stage, puzzle, start, sand, rng } = self;
        let mut trial = Trial { is_solved: false, progress: f32::MIN, grains: 0, spots: 0 };
        let mut estimate = start.clone();
        let mut left = puzzle.grains;
        let mut net = 0;
        let mut deepest = 0;
        let mut score = |estimate: &mut Estimate, trial: &mut Trial, rng: &mut Rng| -> Result<Scored> {
            let scored = estimate.cascade(sand, rng, |board: &Board, lines: &[Line], scored: Scored| {
                trial.is_solved |=
                    puzzle.goal.is_met(board, !lines.is_empty(), net + scored.net, scored.depth);
            })?;
            net += scored.net;
            deepest = scored.depth.max(deepest);
            trial.progress = trial.progress.max(progress(&puzzle.goal, &estimate.board, net, deepest));
            Ok(scored)
        };
        for spot in plan {
            let poured = estimate.pour(Side::Oasis, [spot.x, spot.y], spot.ticks(), left, rng);
            left -= poured;
            trial.grains += poured;
            trial.spots += 1;
            if score(&mut estimate, &mut trial, rng)?.depth > 0 && left > 0 {
                estimate.poured_by_column.fill(0);
            }
            if left == 0 && puzzle.has_bot && !trial.is_solved {
                estimate.answer(stage.bot, rng);
                score(&mut estimate, &mut trial, rng)?;
            }
            if trial.is_solved || trial.grains == puzzle.all_grains() {
                break;
            }
            left = if left == 0 { puzzle.grains } else { left };
        }
        Ok(trial)
    }
}

/// How near a settled board is to `goal`, in about the points of a line for each step toward it.
fn progress(goal: &Goal, board: &Board, net: i64, deepest_cascade: u32) -> f32 {
    let lines = net as f32 + evaluation::LINE_WEIGHT * evaluation::worth(board, Side::Oasis);
    match goal {
        Goal::Points(_) => lines,
        Goal::Cascade(_) => 300.0 * deepest_cascade as f32 + lines,
        Goal::Cells(marks) => {
            let filled = |&(cell, side): &(Cell, Side)| board.grains(cell, side).min(GRAINS_TO_OWN + 15);
            2.0 * marks.iter().map(filled).sum::<u32>() as f32 + 0.1 * lines
        }
        Goal::NoMud => {
            let grains: u32 = Cell::all().map(|cell| board.grains(cell, Side::Mud)).sum();
            0.5 * lines - 150.0 * board.cells_of(Side::Mud) as f32 - 0.1 * grains as f32
        }
    }
}
