//! A puzzle for each date. A hidden plan is poured on a random board, and the cells that it wins are
//! marked, so every one has a solution. Only whole numbers are used, so all machines agree.

use std::sync::Arc;

use jiff::civil::Date;

use super::board::{Board, CELL, Cell, GRAINS_TO_OWN, POINTER_Y, SIDE, Side};
use super::bot::Bot;
use super::estimate::{Estimate, cpu_sand};
use super::moves::Spot;
use super::puzzle::{Goal, Puzzle};
use super::stage::{Mode, Stage};
use super::{score, solver};
use crate::base::error::{Error, Result};
use crate::base::random::{self, Rng};
use crate::sand::{Area, Engine, Field, Pixel};

pub(crate) const ID_PREFIX: &str = "daily-puzzle-";
const SPOTS: u32 = 3;
/// A cell is marked only if the plan wins it by this many grains.
const SPARE_GRAINS: u32 = 22;
/// About one board in five will do, so this many are never needed.
const MAX_BOARDS: u32 = 500;
/// The search for a par ends after this many trials, and not after a time, so that all machines agree.
const PAR_TRIALS: u32 = 3000;

pub(crate) fn id(date: Date) -> String {
    format!("{ID_PREFIX}{date}")
}

/// The date of the daily puzzle with this id.
pub(crate) fn date_of(id: &str) -> Option<Date> {
    id.strip_prefix(ID_PREFIX)?.parse().ok()
}

/// The grains that the solver needs, or the hidden plan if that is thriftier. It means nothing once
/// `keep_going` has said no.
pub(crate) fn par(stage: &Stage, keep_going: &dyn Fn() -> bool) -> Result<u32> {
    let hidden = stage.puzzle.iter().flat_map(|puzzle| &puzzle.solution).map(|spot| spot.grains).sum();
    let trials = std::cell::Cell::new(0);
    let solution =
        solver::solve(stage, 0, &|| trials.replace(trials.get() + 1) < PAR_TRIALS && keep_going())?;
    Ok(solution.map_or(hidden, |solution| solution.grains.next_multiple_of(10).min(hidden)))
}

pub(crate) fn daily_puzzle(date: Date) -> Result<Stage> {
    let seed = random::draw(!(date.year() as u32), date.month() as u32 * 32 + date.day() as u32);
    let mut rng = Rng::new(seed);
    let mut sand = cpu_sand();
    for _ in 0..MAX_BOARDS {
        let field = Arc::new(random_board(&mut rng));
        sand.load(&field, &Board::regions(), 0)?;
        let start = Estimate::new(field.clone(), Board::from_report(sand.wait()?));
        let Some((spots, goal)) = hidden_plan(start, &mut rng) else { continue };
        let grains: u32 = spots.iter().map(|spot| spot.grains).sum();
        let with_spare = |spare: u32| {
            let mut puzzle = Puzzle {
                goal: goal.clone(),
                pours: 1,
                grains: (grains + spare).next_multiple_of(50),
                has_bot: false,
                stars: [0; 2],
                solution: Vec::new(),
            };
            puzzle.adopt(spots.clone(), grains);
            Stage {
                id: id(date),
                name: date.to_string(),
                mode: Mode::Puzzle,
                board: field.clone(),
                puzzle: Some(Arc::new(puzzle)),
                ..Stage::against(Bot::EASY)
            }
        };
        // The player gets sand for mistakes, but the plan must not owe its success to that sand.
        let [tight, roomy] = [300, 700].map(with_spare);
        if solver::verify(&tight, &spots, seed, &mut sand)?.is_some()
            && solver::verify(&roomy, &spots, seed, &mut sand)?.is_some()
        {
            return Ok(roomy);
        }
    }
    Err(Error::new(format!("no puzzle could be made for {date}")))
}

/// Bins on the floor, cups in the air, and ramps over both.
fn random_board(rng: &mut Rng) -> Field {
    let mut field = Field::filled(SIDE, SIDE, Pixel::Empty);
    let mut wall = |x, y, width, height| field.fill(Area::new(x, y, width, height), Pixel::Wall);
    let mut column = 1 + rng.roll(2);
    while column < 15 {
        wall(column * CELL - 1, 0, 2, CELL + 4 + 10 * rng.roll(3));
        column += 1 + rng.roll(3);
    }
    for third in 0..3 {
        let x = (1 + 5 * third + rng.roll(3)) * CELL - 1;
        let y = (2 + rng.roll(2)) * CELL + 18;
        wall(x, y, CELL + 2, 2);
        [x, x + CELL].into_iter().for_each(|side| wall(side, y, 2, CELL + 2));
    }
    for (bottom, first) in [(95, 8), (148, 40)] {
        for quarter in 0..3 {
            let left = first + 86 * quarter + rng.roll(30);
            let length = 32 + rng.roll(14);
            let rises = rng.roll(2) == 0;
            (0..length)
                .for_each(|step| wall(left + step, bottom + if rises { step } else { length - step }, 1, 4));
        }
    }
    field
}

/// Three pours that each win cells of their own, of which at least two are not straight below them.
fn hidden_plan(mut estimate: Estimate, rng: &mut Rng) -> Option<(Vec<Spot>, Goal)> {
    let mut spots = Vec::new();
    let mut marks = Vec::<(Cell, Side)>::new();
    let mut deflected = 0;
    for third in 0..SPOTS {
        let spot =
            Spot { x: 20 + 90 * third + rng.roll(80), y: *POINTER_Y.end(), grains: 270 + 60 * rng.roll(6) };
        estimate.pour(Side::Oasis, [spot.x, spot.y], spot.ticks(), spot.grains, rng);
        let is_won = |&cell: &Cell| estimate.board.grains(cell, Side::Oasis) >= GRAINS_TO_OWN + SPARE_GRAINS;
        let won: Vec<Cell> =
            Cell::all().filter(is_won).filter(|&cell| !marks.contains(&(cell, Side::Oasis))).collect();
        deflected += u32::from(won.first()?.column.abs_diff(spot.x / CELL) > 1);
        marks.extend(won.into_iter().map(|cell| (cell, Side::Oasis)));
        spots.push(spot);
    }
    (deflected >= 2 && score::lines(&estimate.board).is_empty()).then_some((spots, Goal::Cells(marks)))
}
