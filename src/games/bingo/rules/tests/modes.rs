//! Versus, Seven Days, the lessons, and whole games.

use super::super::tutorial::Lesson;
use super::super::versus::{Series, VersusBoard, VersusOptions};
use super::*;

fn grains(sand: &mut dyn Engine) -> [usize; 2] {
    let field = sand.read_field().unwrap();
    Side::BOTH.map(|side| field.count(side.pixel()))
}

#[test]
fn in_versus_both_pour_and_the_turns_grow_to_full_size() {
    let sand = &mut reference_engine();
    let mut game = begin(Stage::versus(), 1, sand);
    for (turn, x) in (1..=5).zip([30, 90, 150, 210, 270]) {
        assert_eq!((game.turn, game.phase), (Side::BOTH[(turn + 1) % 2], Phase::Aiming));
        run_until(&mut game, sand, pour_at(x, 200), |game| game.turns > turn);
    }
    assert_eq!(grains(sand), [200 + 600 + 800, 400 + 800]);
}

#[test]
fn in_versus_the_first_line_wins_whoever_poured() {
    let sand = &mut reference_engine();
    let line = board_with(&[(cells(0, 0, 5, 1), Pixel::Mud), (Area::new(100, 0, 1, 20), Pixel::Wall)]);
    let mut game = begin(Stage { board: Arc::new(line), ..Stage::versus() }, 1, sand);
    run_until(&mut game, sand, pour_at(250, 200), |game| game.outcome().is_some());
    assert_eq!((game.turns, game.outcome()), (1, Some(Outcome::Defeat)));
}

#[test]
fn in_versus_mud_can_begin_and_a_target_takes_more_than_a_line() {
    let sand = &mut cpu_sand();
    let options = VersusOptions { target: Some(200), first: Side::Mud, ..VersusOptions::default() };
    for (length, outcome) in [(5, None), (7, Some(Outcome::Victory))] {
        let line =
            [(cells(0, 0, length, 1), Pixel::Oasis), (Area::new(length * CELL, 0, 1, 20), Pixel::Wall)];
        let mut game =
            begin(Stage { board: Arc::new(board_with(&line)), ..options.stage().unwrap() }, 1, sand);
        assert_eq!((game.turn, game.round, game.grains), (Side::Mud, 1, 200));
        run_until(&mut game, sand, pour_at(250, 200), |game| game.turns == 2 || game.outcome().is_some());
        assert_eq!((game.outcome(), game.round, grains(sand)), (outcome, 1, [0, 200]));
        assert_eq!(game.feats.longest_line, length as usize);
    }
}

#[test]
fn a_series_keeps_its_tally_changes_sides_if_asked_and_knows_each_board_again() {
    let mut series = Series { takes_turns: true, ..Series::default() };
    for outcome in [Outcome::Defeat, Outcome::Draw, Outcome::Defeat] {
        series.finish_game(outcome);
    }
    assert_eq!((series.tally.wins, series.tally.draws, series.options.first), ([0, 2], 1, Side::Mud));
    for board in VersusBoard::ALL {
        let options = VersusOptions { board, ..series.options };
        let stage = options.stage().unwrap();
        assert_eq!(Series::starting_with(&stage).options, options);
        assert_eq!(Side::BOTH.map(|side| stage.board.count(side.pixel())), [0, 0]);
    }
}

#[test]
fn a_raid_comes_every_13_or_14_rounds_heavier_each_week_and_announced_a_day_ahead() {
    let game = begin(Stage::seven_days(), 1, &mut reference_engine());
    let in_round = |round| game.clone().with(|state| state.round = round);
    let mut raids = Vec::new();
    for round in 1..=140 {
        let rain = in_round(round).statistical_drop().rain;
        if rain > 0 {
            raids.push((round, rain));
            // A day is about two rounds.
            let warnings =
                [5, 1, 0].map(|before| in_round(round - before).raid_warning().map(|(wait, _)| wait));
            assert_eq!(warnings, [None, Some(1), Some(0)], "round {round}");
        }
    }
    assert_eq!(raids.len(), 10);
    assert!(raids.is_sorted_by(|a, b| (13..=14).contains(&(b.0 - a.0)) && a.1 < b.1), "{raids:?}");

    let game = in_round(raids[0].0).with(|state| state.stage.mode = Mode::Duel);
    assert_eq!((game.statistical_drop().rain, game.raid_warning()), (0, None));
}

#[test]
fn seven_days_goes_on_past_any_lead_and_ends_500_behind() {
    for (pixel, expected) in [(Pixel::Oasis, (600, None)), (Pixel::Mud, (-500, Some(Outcome::Defeat)))] {
        let sand = &mut reference_engine();
        let row = board_with(&[(cells(0, 0, 13, 1), pixel), (Area::new(260, 0, 1, 200), Pixel::Wall)]);
        let mut game = begin(Stage { board: Arc::new(row), ..Stage::seven_days() }, 1, sand);
        run_until(&mut game, sand, pour_at(280, 200), |game| bot_waits(game) || game.outcome().is_some());
        assert_eq!((game.net_score(), game.outcome()), expected);
    }
}

#[test]
fn a_raid_adds_mud_and_thinking_does_not_move_the_sun() {
    let sand = &mut reference_engine();
    let mut game = begin(Stage::seven_days(), 1, sand);
    let morning = week::seconds(game.round, game.turn);
    (0..1000).for_each(|_| assert_eq!(game.tick(&Command::Wait, sand), Tick::Ran));
    assert_eq!(week::seconds(game.round, game.turn), morning);
    run_until(&mut game, sand, pour_at(150, 200), bot_waits);
    game.tick(&Command::Drop(MudDrop { blocks: Vec::new(), rain: 100 }), sand);
    run_until(&mut game, sand, IDLE, |game| game.round == 2);
    assert!((1100..=1200).contains(&grains(sand)[1]) && week::seconds(game.round, game.turn) > morning);
}

/// Plays a lesson with the funnel at `x` of each tick.
fn take_lesson(lesson: Lesson, x: &dyn Fn(u32) -> u32) -> (bool, Field) {
    let sand = &mut cpu_sand();
    let mut game = begin(lesson.stage(), 1, sand);
    assert!(game.stage.board.is_settled() && score::lines(&game.board).is_empty());
    loop {
        if let Some(is_passed) = lesson.is_passed(&game) {
            return (is_passed, sand.read_field().unwrap());
        }
        let input = pour_at(x(game.event_ticks), 220);
        run_until(&mut game, sand, input, |_| true);
    }
}

#[test]
fn each_lesson_is_passed_in_its_frame_and_neither_by_a_sweep_nor_with_the_funnel_left_alone() {
    for lesson in Lesson::ALL {
        let middle = lesson.spot().start.midpoint(lesson.spot().end);
        assert_eq!(take_lesson(lesson, &|_| middle).0, lesson != Lesson::Bait, "{lesson:?}");
        assert!(!take_lesson(lesson, &|tick| 10 + tick).0, "{lesson:?}");
        assert!(!take_lesson(lesson, &|_| Lesson::FUNNEL_START).0, "{lesson:?}");
    }
}

#[test]
fn the_bait_lesson_is_passed_as_it_is_told_and_never_with_mud_on_the_piles() {
    for x in [42, 70, 97] {
        for bait in [30, 110, 150, 190, 270, 310, 350] {
            let (is_passed, field) =
                take_lesson(Lesson::Bait, &|tick| if 3 * tick < 800 - bait { x } else { 280 });
            let lies_on_oasis =
                |&(x, y): &(u32, u32)| field.get(x, y) == Pixel::Mud && field.get(x, 3) == Pixel::Oasis;
            let on_piles = Area::new(0, 0, SIDE, 60).points().filter(lies_on_oasis).count();
            let case = format!("{on_piles} of the 640 grains of Mud, with {bait} of bait from {x}");
            assert!(if is_passed { on_piles < 100 } else { !(110..=190).contains(&bait) }, "{case}");
        }
    }
}

#[test]
fn fifty_games_end_and_account_for_every_grain() {
    on_the_gpu(|sand, _| {
        for seed in 0..50 {
            let mut stage = campaign::stage(seed as usize % campaign::STAGES.len()).unwrap();
            stage.bot.aim = Aim::Statistics;
            let mut game = begin(stage, seed, sand);
            let mut player = RandomPlayer { seed };
            let mut expected = grains(sand);
            while game.outcome().is_none() {
                assert!(game.round < 500, "seed {seed}");
                let before = game.phase;
                let command = player.next(&game, sand).unwrap().unwrap();
                if before == (Phase::BotWaiting { ticks_left: 0 }) {
                    let field = sand.read_field().unwrap();
                    let blocks = &game.planned().unwrap().blocks;
                    let places = blocks.iter().flat_map(|block| block.points());
                    expected[1] += places.filter(|&(x, y)| field.get(x, y) == Pixel::Empty).count();
                }
                while game.tick(&command, sand) == Tick::Held {
                    sand.wait().unwrap();
                }
                if before == Phase::Pouring && game.phase != before {
                    expected[0] += (game.grains - game.grains_left) as usize;
                }
                if game.phase == (Phase::ShowingLines { ticks_left: 0 }) {
                    for cell in
                        Cell::all().filter(|cell| game.lines.iter().any(|line| line.cells.contains(cell)))
                    {
                        expected[0] -= game.board.counts(cell).oasis as usize;
                        expected[1] -= game.board.counts(cell).mud as usize;
                    }
                }
            }
            assert_eq!(grains(sand), expected, "seed {seed}");
        }
    });
}
