//! The rules of a puzzle, the puzzles that come with the game, and the solver.

use jiff::civil::date;

use super::super::daily_puzzle::{self, daily_puzzle};
use super::super::plan::PlanPlayer;
use super::super::puzzle::late_grains;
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
        let with_a_slow_hand =
            puzzle.solution.iter().map(|spot| spot.grains).sum::<u32>() + late_grains(&puzzle.solution);
        assert!(puzzle.has_bot || with_a_slow_hand <= puzzle.stars[1], "{id}");
        assert!(score::lines(&counted(&stage.board)).is_empty() && !boards.contains(&stage.board), "{id}");
        assert!(tr!(format!("stage-{id}")) == stage.name);
        assert!(
            ["about", "hint-1", "hint-2"].iter().all(|text| !tr!(format!("stage-{id}-{text}")).is_empty())
        );
        boards.push(stage.board);
    }
    assert!(boards.len() >= 24);
}

#[test]
fn a_puzzle_is_judged_whenever_its_sand_rests_and_alike_on_every_engine() {
    let mut ends = Vec::new();
    on_every_engine(|sand| {
        // A scoring comes in mid-pour, and the pour goes on after it.
        let game = play("candelabra", &[(70, 210), (110, 210), (190, 210), (150, 210)], sand);
        assert_eq!((game.puzzle_stars(), game.grains_used, game.turns, game.round), (Some(3), 840, 2, 1));
        ends.push(sand.read_field().unwrap());
    });
    assert!(ends.iter().all(|end| *end == ends[0]));
}

#[test]
fn more_sand_earns_fewer_stars_and_the_wrong_order_none() {
    let sand = &mut cpu_sand();
    let stars = [300, 540, 720]
        .map(|grains| play("keystone", &[(70, 210), (230, 210), (150, grains)], sand).puzzle_stars());
    assert_eq!(stars, [Some(3), Some(2), Some(1)]);
    let hasty = play("keystone", &[(150, 220), (70, 220), (230, 220)], sand);
    assert_eq!((hasty.outcome(), hasty.net_score(), hasty.grains_used), (Some(Outcome::Defeat), 250, 1200));
    let unbaited = play("longhorn", &[(66, 320); 3], sand);
    assert_eq!((unbaited.outcome(), unbaited.round), (Some(Outcome::Defeat), 3));
}

#[test]
fn the_better_plan_with_a_slow_hand_earns_more_stars_than_the_worse_with_a_quick_one() {
    let sand = &mut cpu_sand();
    let plans = [[(160, 290), (230, 290)], [(230, 210), (36, 690)]];
    assert_eq!(plans.map(|plan| play("two-cups", &plan, sand).puzzle_stars()), [Some(3), Some(2)]);
}

#[test]
fn the_pour_that_the_board_or_the_ghost_suggests_first_earns_no_third_star_and_later_fails() {
    let sand = &mut cpu_sand();
    assert_eq!(play("under-the-eaves", &[(134, 210), (265, 780)], sand).puzzle_stars(), Some(2));
    assert_eq!(play("fountain", &[(115, 630), (151, 900)], sand).puzzle_stars(), Some(2));
    assert_eq!(play("sorting-office", &[(221, 210), (170, 210), (95, 780)], sand).puzzle_stars(), Some(2));
    let first_tries: &[(&str, &[(u32, u32)])] = &[
        ("staircase", &[(150, 250), (130, 630)]),
        ("sunny-side", &[(210, 310), (70, 570), (130, 110)]),
        ("keystone", &[(70, 220), (150, 220), (230, 220)]),
        ("candelabra", &[(70, 220), (150, 220), (110, 220)]),
        ("crossroads", &[(190, 510), (90, 600)]),
        ("layer-cake", &[(210, 180), (170, 370)]),
        ("teapot", &[(150, 220), (58, 580)]),
        ("fault-line", &[(92, 480), (164, 600)]),
        ("chain-works", &[(150, 700), (190, 200)]),
        ("deep-seam", &[(186, 460), (108, 560)]),
        ("tomb", &[(186, 280), (130, 620)]),
        ("granary", &[(170, 240), (116, 760)]),
        ("drawbridge", &[(130, 220), (90, 580)]),
        ("saguaro", &[(210, 330), (110, 500)]),
        ("spread-thin", &[(230, 180), (90, 400)]),
        ("even-keel", &[(190, 220), (70, 220), (110, 220)]),
        ("steam-engine", &[(190, 250), (90, 700)]),
        ("balance-point", &[(50, 210), (250, 210), (289, 100)]),
        ("longhorn", &[(66, 160), (234, 160), (66, 320)]),
        ("wide-berth", &[(270, 220), (50, 340), (130, 340)]),
        ("pitcher", &[(230, 270), (65, 230), (90, 500)]),
        ("gramophone", &[(90, 240), (276, 360), (130, 220)]),
    ];
    for (id, plan) in first_tries {
        assert_eq!(play(id, plan, sand).outcome(), Some(Outcome::Defeat), "{id}");
    }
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
    for stage in [without("under-the-eaves", 800), without("balance-point", 520)] {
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
fn a_daily_par_is_the_same_each_time_and_asks_for_less_than_three_stars_do() {
    let stage = daily_puzzle(date(2026, 1, 1)).unwrap();
    let puzzle = stage.puzzle.clone().unwrap();
    let [par, again] = [(); 2].map(|()| daily_puzzle::par(&stage, &|| true).unwrap());
    let hidden_plan = puzzle.solution.iter().map(|spot| spot.grains).sum();
    assert!(par == again && (200 * puzzle.goal.marks().len() as u32..hidden_plan).contains(&par), "{par}");
}

#[test]
fn a_hint_counts_down_place_by_place() {
    let mut puzzle = (*named("keystone").unwrap().unwrap().puzzle.unwrap()).clone();
    puzzle.solution = [200, 300].map(|grains| Spot { x: 50, y: 279, grains }).to_vec();
    let left = |poured| puzzle.hint_after(poured).iter().map(|spot| spot.grains).collect::<Vec<_>>();
    assert_eq!([0, 150, 260, 900].map(left), [[200, 300], [50, 300], [0, 240], [0, 0]]);
}
