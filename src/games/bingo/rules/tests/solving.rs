//! The rules of a puzzle, the puzzles that come with the game, and the solver.

use jiff::civil::date;

use super::super::daily_puzzle::daily_puzzle;
use super::super::plan::PlanPlayer;
use super::super::puzzle::LATE_GRAINS;
use super::super::puzzles::{CHAPTERS, named};
use super::*;
use crate::ui::i18n::tr;

fn play(id: &str, spots: &[(u32, u32)], sand: &mut dyn Engine) -> Game {
    let mut game = Game::new(named(id).unwrap().unwrap(), 1, sand).unwrap();
    let spots = spots.iter().map(|&(x, grains)| Spot { x, y: 279, grains }).collect();
    PlanPlayer::new(spots).play(&mut game, sand, &mut |_| false).unwrap();
    game
}

#[test]
fn every_stored_solution_earns_three_stars_with_a_hand_that_is_off() {
    let sand = &mut cpu_sand();
    let mut boards = Vec::new();
    for stage in CHAPTERS.iter().flat_map(|chapter| chapter.stages()).map(Result::unwrap) {
        let id = &stage.id;
        let puzzle = stage.puzzle.clone().unwrap();
        let grains = solver::verify(&stage, &puzzle.solution, 77, sand).unwrap();
        assert_eq!(grains.map(|grains| puzzle.stars_for(grains, false)), Some(3), "{id}");
        // Against a bot the funnel is poured out, so there is no letting go to be late with.
        let with_a_slow_hand: u32 = puzzle.solution.iter().map(|spot| spot.grains + LATE_GRAINS).sum();
        assert!(puzzle.has_bot || with_a_slow_hand <= puzzle.stars[1], "{id}");
        assert!(score::lines(&counted(&stage.board)).is_empty() && !boards.contains(&stage.board), "{id}");
        assert!(tr!(format!("stage-{id}")) == stage.name && !tr!(format!("stage-{id}-about")).is_empty());
        boards.push(stage.board);
    }
    assert!(boards.len() >= 24);
}

#[test]
fn a_puzzle_is_judged_whenever_its_sand_rests_and_alike_on_every_engine() {
    let mut ends = Vec::new();
    on_every_engine(|sand| {
        // Two lines come in mid-pour, and the pour goes on after each.
        let game = play("granary", &[(236, 210); 3], sand);
        assert_eq!((game.puzzle_stars(), game.grains_used, game.turns, game.round), (Some(3), 630, 3, 1));
        ends.push(sand.read_field().unwrap());
    });
    assert!(ends.iter().all(|end| *end == ends[0]));
}

#[test]
fn more_sand_earns_fewer_stars_and_the_wrong_order_none() {
    let sand = &mut cpu_sand();
    let stars = [300, 420, 540].map(|grains| play("layer-cake", &[(212, grains)], sand).puzzle_stars());
    assert_eq!(stars, [Some(3), Some(2), Some(1)]);
    let hasty = play("keystone", &[(150, 220), (24, 220), (246, 220)], sand);
    assert_eq!((hasty.outcome(), hasty.net_score(), hasty.grains_used), (Some(Outcome::Defeat), 200, 1400));
    let unbaited = play("longhorn", &[(66, 320); 3], sand);
    assert_eq!((unbaited.outcome(), unbaited.round), (Some(Outcome::Defeat), 3));
}

#[test]
fn the_better_plan_with_a_slow_hand_earns_more_stars_than_the_worse_with_a_quick_one() {
    let sand = &mut cpu_sand();
    let plans = [[(126, 330), (20, 300)], [(20, 210), (126, 690)]];
    assert_eq!(plans.map(|plan| play("drawbridge", &plan, sand).puzzle_stars()), [Some(3), Some(2)]);
}

#[test]
fn the_first_puzzle_is_solved_from_either_edge_of_the_board() {
    for x in [10, 289] {
        assert_eq!(play("first-pour", &[(x, 300)], &mut cpu_sand()).puzzle_stars(), Some(3));
    }
}

#[test]
fn the_solver_needs_no_stored_solution_and_finds_none_where_there_is_none() {
    let without = |id, grains: u32| {
        let stage = named(id).unwrap().unwrap();
        let puzzle = Puzzle { solution: Vec::new(), grains, ..Puzzle::clone(stage.puzzle.as_ref().unwrap()) };
        Stage { puzzle: Some(Arc::new(puzzle)), ..stage }
    };
    for stage in [without("under-the-eaves", 800), without("balance-point", 600)] {
        let solution = solver::solve(&stage, 5, &|| true).unwrap().unwrap();
        assert!(
            solver::verify(&stage, &solution.spots, 1234, &mut cpu_sand()).unwrap().is_some(),
            "{}",
            stage.id
        );
    }
    let trials = std::cell::Cell::new(0);
    let keep_going = || trials.replace(trials.get() + 1) < 1000;
    assert!(solver::solve(&without("two-cups", 390), 5, &keep_going).unwrap().is_none());
}

#[test]
fn each_date_has_a_puzzle_of_its_own_that_is_solved_on_other_seeds_too() {
    let stages = [1, 2, 3, 4, 5, 6].map(|day| daily_puzzle(date(2026, 1, day)).unwrap());
    for (index, stage) in stages.iter().enumerate() {
        let solution = &stage.puzzle.as_ref().unwrap().solution;
        assert!(solver::verify(stage, solution, 9, &mut cpu_sand()).unwrap().is_some(), "{}", stage.id);
        assert!(stages[..index].iter().all(|earlier| earlier.board != stage.board));
    }
    // Players compare results, so a date's board must be the same on every machine and in every version.
    assert_eq!(stages[0].board.digest(), 0x7f38_ef03_87ee_3eb5);
}

#[test]
fn a_hint_counts_down_place_by_place() {
    let mut puzzle = (*named("keystone").unwrap().unwrap().puzzle.unwrap()).clone();
    puzzle.solution = [200, 300].map(|grains| Spot { x: 50, y: 279, grains }).to_vec();
    let left = |poured| puzzle.hint_after(poured).iter().map(|spot| spot.grains).collect::<Vec<_>>();
    assert_eq!([0, 150, 260, 900].map(left), [[200, 300], [50, 300], [0, 240], [0, 0]]);
}
