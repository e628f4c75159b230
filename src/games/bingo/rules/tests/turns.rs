//! Scoring, the bots, and the course of a turn.

use std::collections::VecDeque;

use super::super::bot::PourStats;
use super::*;
use crate::sand::tests::{case_field, read_cases};
use crate::sand::{Edit, Report};

#[test]
fn every_score_case_holds_on_every_engine() {
    on_every_engine(|sand| {
        for case in read_cases("score.json") {
            sand.load(&case_field(&case["board"]), &Board::regions(), 0).unwrap();
            let board = Board::from_report(sand.wait().unwrap());
            let lines = score::lines(&board);
            assert_eq!(serde_json::json!(board.owners_as_text()), case["cells"]);
            assert_eq!(score::points(&lines, Side::Oasis), case["oasis"], "{}", case["board"]);
            assert_eq!(score::points(&lines, Side::Mud), case["mud"], "{}", case["board"]);
        }
    });
}

#[test]
fn each_diagonal_is_one_line_with_its_points_and_ends() {
    let cell = |column, row| Cell { column, row };
    let falling = (0..6).map(|step| cell(9 - step, 2 + step));
    let rising = (0..5).map(|step| cell(step, step));
    for (diagonal, points) in [(falling.collect::<Vec<_>>(), 150), (rising.collect(), 100)] {
        let areas: Vec<_> = diagonal.iter().map(|cell| (cell.area(), Pixel::Mud)).collect();
        let lines = score::lines(&counted(&board_with(&areas)));
        let found: Vec<_> = lines.iter().map(|line| (line.points(), line.ends())).collect();
        assert_eq!(found, [(points, [diagonal[0], diagonal[diagonal.len() - 1]])]);
    }
}

#[test]
fn the_bots_are_as_released_and_a_single_block_falls_on_the_mean() {
    assert_eq!(
        Bot::ALL.map(|bot| (bot.name, bot.blocks, bot.block_height, bot.target, bot.aim, bot.grains())),
        [
            ("easy", 2, 16, 300, Aim::Statistics, 640),
            ("medium", 2, 24, 350, Aim::Statistics, 960),
            ("hard", 3, 20, 400, Aim::Statistics, 1200),
            ("oracle", 2, 24, 350, Aim::Oracle, 960),
        ]
    );
    for (mean, centre) in [(9.0, 10.0), (123.5, 123.5), (295.0, 290.0)] {
        assert_eq!(Bot { blocks: 1, ..Bot::EASY }.centres(PourStats { mean, sigma: 40.0 }), [centre]);
    }
}

#[test]
fn every_bot_case_holds() {
    for case in read_cases("bot.json") {
        let numbers = |key: &str| -> Vec<f64> { serde_json::from_value(case[key].clone()).unwrap() };
        let mut columns = [0; SIDE as usize];
        numbers("samples").into_iter().for_each(|x| columns[x as usize] += 1);
        let stats = PourStats::of(&columns);
        let two = numbers("easy_and_medium_centres");
        for (found, expected) in [
            (
                vec![stats.mean, stats.sigma],
                ["mean", "sigma"].map(|key| case[key].as_f64().unwrap()).to_vec(),
            ),
            (Bot::EASY.centres(stats), two.clone()),
            (Bot::MEDIUM.centres(stats), two),
            (Bot::HARD.centres(stats), numbers("hard_centres")),
        ] {
            assert_eq!(found.len(), expected.len());
            assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-4), "{found:?} in {case}");
        }
    }
}

#[test]
fn blocks_round_halves_up_and_never_overlap_or_leave_the_board() {
    let areas = Bot::MEDIUM.block_areas(PourStats { mean: 100.5, sigma: 0.0 });
    assert_eq!(areas, [Area::new(81, 238, 20, 24), Area::new(101, 238, 20, 24)]);
    for bot in Bot::ALL {
        for (mean, sigma) in
            (18..=580).flat_map(|half| [0.0, 10.3, 19.5, 140.0].map(|sigma| (f64::from(half) / 2.0, sigma)))
        {
            let areas = bot.block_areas(PourStats { mean, sigma });
            assert!(
                areas.is_sorted_by(|a, b| a.right <= b.left) && areas.iter().all(|area| area.right <= SIDE)
            );
        }
    }
}

#[test]
fn a_turn_adds_exactly_its_grains_however_it_is_interrupted() {
    on_every_engine(|sand| {
        let mut game = begin(Stage::against(Bot::HARD), 1, sand);
        run_until(&mut game, sand, pour_at(0, 0), |_| true);
        run_until(&mut game, sand, IDLE, |game| game.is_resting);
        assert_eq!((game.phase, game.grains_left), (Phase::Pouring, 797));
        run_until(&mut game, sand, pour_at(999, 999), bot_waits);
        assert_eq!(game.poured_by_column[9..12], [1, 1, 1]);
        assert_eq!(game.poured_by_column[288..=290].iter().sum::<u32>(), 797);
        run_until(&mut game, sand, IDLE, |game| game.round == 2);
        let field = sand.read_field().unwrap();
        assert_eq!([Pixel::Oasis, Pixel::Mud].map(|pixel| field.count(pixel)), [800, 1200]);
    });
}

#[test]
fn each_wait_lasts_its_ticks() {
    let sand = &mut reference_engine();
    let line = [(cells(0, 0, 5, 1), Pixel::Mud), (Area::new(100, 0, 1, 20), Pixel::Wall)];
    let mut game = begin(easy_on(&board_with(&line)), 1, sand);
    let ticks = run_until(&mut game, sand, pour_at(220, 200), shows_lines);
    assert_eq!(ticks - 1, sand.wait().unwrap().busy_until.div_ceil(3) + 48);
    assert_eq!(run_until(&mut game, sand, IDLE, |game| game.clearings == 1), 72);
    assert_eq!(run_until(&mut game, sand, IDLE, bot_waits), 48);
    assert_eq!(run_until(&mut game, sand, IDLE, |game| game.phase == Phase::Settling), 60);
}

#[test]
fn a_whole_game_with_a_cascade_ends_alike_on_every_engine() {
    // The lowest cells are a line. Clearing it lets a layer that straddles two rows fall into one.
    let start = board_with(&[
        (Area::new(0, 0, 101, 45), Pixel::Wall),
        (Area::new(0, 10, 100, 35), Pixel::Oasis),
        (Area::new(40, 20, 20, 15), Pixel::Mud),
    ]);
    assert!(start.is_settled());
    let mut results = Vec::new();
    on_every_engine(|sand| {
        let mut game = begin(easy_on(&start), 4, sand);
        run_until(&mut game, sand, pour_at(250, 240), bot_waits);
        assert_eq!((game.clearings, game.oasis_points, game.mud_points), (2, 200, 0));
        RandomPlayer { seed: 4 }.play(&mut game, sand, &mut |_| false).unwrap();
        assert!(game.net_score() >= 300);
        assert_eq!(game.phase, Phase::Over { outcome: Outcome::Victory, board_full: false });
        results.push((game.round, game.net_score(), sand.read_field().unwrap()));
    });
    assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
}

#[test]
fn the_target_is_judged_only_after_the_cascades() {
    // Mud's 600 points would lose at once, but Oasis falls into a line as long.
    let sand = &mut reference_engine();
    let start = board_with(&[
        (Area::new(0, 0, 300, 11), Pixel::Mud),
        (Area::new(0, 11, 300, 9), Pixel::Wall),
        (Area::new(0, 20, 300, 9), Pixel::Oasis),
    ]);
    let mut game = begin(easy_on(&start), 1, sand);
    run_until(&mut game, sand, pour_at(150, 240), shows_lines);
    assert_eq!((game.net_score(), game.outcome()), (-600, None));
    run_until(&mut game, sand, IDLE, |game| game.clearings == 1);
    sand.edit(Edit::fill(Area::new(0, 0, 300, 11), Pixel::Oasis));
    run_until(&mut game, sand, IDLE, |game| game.clearings == 2);
    assert_eq!((game.oasis_points, game.mud_points), (600, 600));
    run_until(&mut game, sand, IDLE, bot_waits);
}

#[test]
fn reaching_minus_the_target_loses() {
    let sand = &mut reference_engine();
    let nine = [(cells(0, 0, 9, 1), Pixel::Mud), (Area::new(180, 0, 1, 20), Pixel::Wall)];
    let mut game = begin(easy_on(&board_with(&nine)), 1, sand);
    run_until(&mut game, sand, pour_at(250, 240), |game| game.outcome().is_some());
    assert_eq!((game.net_score(), game.outcome()), (-300, Some(Outcome::Defeat)));
}

/// Solid wall up to the top of the pouring rows, but for a pocket.
fn walled_up(pocket: Area, extra: &[(Area, Pixel)]) -> Field {
    board_with(&[&[(Area::new(0, 0, SIDE, 280), Pixel::Wall), (pocket, Pixel::Empty)], extra].concat())
}

#[test]
fn a_full_board_goes_by_the_sign_of_the_score() {
    let sand = &mut reference_engine();
    let pocket = Area::new(100, 200, 10, 80);
    let one_short = walled_up(pocket, &[(Area::new(100, 200, 1, 1), Pixel::Wall)]);
    let game = begin(easy_on(&one_short), 1, sand);
    assert_eq!(game.phase, Phase::Over { outcome: Outcome::Draw, board_full: true });

    for (pixel, outcome) in [(Pixel::Oasis, Outcome::Victory), (Pixel::Mud, Outcome::Defeat)] {
        let mut game = begin(easy_on(&walled_up(pocket, &[(cells(0, 0, 5, 1), pixel)])), 1, sand);
        run_until(&mut game, sand, pour_at(105, 279), |game| game.grains_left < 100);
        RandomPlayer { seed: 1 }.play(&mut game, sand, &mut |_| false).unwrap();
        assert_eq!((game.grains_left, game.phase), (0, Phase::Over { outcome, board_full: true }));
    }
}

#[test]
fn a_blocked_pour_says_so_and_ends_early_when_nothing_in_reach_is_empty() {
    // Two chimneys beyond reach keep the board from being full.
    let chimneys = [0, 291].map(|left| (Area::new(left, 200, 9, 80), Pixel::Empty));
    on_every_engine(|sand| {
        let mut game = begin(easy_on(&walled_up(Area::new(149, 250, 3, 1), &chimneys)), 1, sand);
        run_until(&mut game, sand, pour_at(50, 250), |game| game.event_ticks == 200);
        assert_eq!((game.phase, game.blocked, game.grains_left), (Phase::Pouring, true, 800));
        run_until(&mut game, sand, pour_at(150, 250), bot_waits);
        assert_eq!(game.grains_left, 797);
        // With no room from the start, the turn passes without a press.
        run_until(&mut game, sand, IDLE, |game| game.round == 2 && bot_waits(game));
    });
}

/// Two rounds in frames, with each report `delay` frames late. Gives each tick's phase, and the board.
fn play_in_frames(
    sand: &mut dyn Engine,
    frames_a_second: f64,
    delay: usize,
    thinking_ticks: u32,
) -> (Vec<Phase>, Field) {
    let mut game = Game::new(Stage::against(Bot::MEDIUM), 7, sand).unwrap();
    let mut clock = crate::base::clock::TickClock::default();
    let mut phases = Vec::new();
    let mut thought = 0;
    // The front one has arrived.
    let mut reports: VecDeque<Option<Report>> = vec![None; delay + 1].into();
    while game.round < 3 {
        for _ in 0..clock.advance(std::time::Duration::from_secs_f64(1.0 / frames_a_second)) {
            thought = if game.phase == Phase::Aiming { thought + 1 } else { 0 };
            let thinks = (1..=thinking_ticks).contains(&thought);
            let command = RandomPlayer { seed: 7 }.next(&game, sand).unwrap().filter(|_| !thinks);
            if game.round == 3 {
                break;
            }
            let Some(calls) = game.advance(&command.unwrap_or_default(), reports[0].as_ref()) else {
                continue;
            };
            phases.push(game.phase);
            for call in calls {
                if matches!(call, SandCall::Restart(_)) {
                    reports.iter_mut().for_each(|report| *report = None);
                }
                call.run(sand);
            }
        }
        sand.flush().unwrap();
        reports.pop_front();
        reports.push_back(sand.report().cloned());
    }
    (phases, sand.read_field().unwrap())
}

#[test]
fn frame_rate_report_delay_and_thinking_time_change_nothing() {
    let expected = play_in_frames(&mut reference_engine(), 60.0, 0, 0);
    for (frames_a_second, delay) in [(30.0, 0), (144.0, 1), (60.0, 3), (30.0, 50)] {
        let played = play_in_frames(&mut reference_engine(), frames_a_second, delay, 0);
        assert!(played == expected, "{frames_a_second} Hz, {delay} late");
    }
    assert_eq!(play_in_frames(&mut reference_engine(), 60.0, 0, 101).1, expected.1);
    on_the_gpu(|sand, _| {
        for frames_a_second in [30.0, 60.0, 144.0] {
            assert!(
                play_in_frames(sand, frames_a_second, 0, 0) == expected,
                "{frames_a_second} Hz on the GPU"
            );
        }
    });
}
