//! The GPU and CPU engines against the scalar rule, on random fields and on the worst cases of their designs.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;
use crate::base::random::Rng;
use crate::sand::{Edit, Pour, Report, Scene, Stroke};

#[derive(Clone, Copy, Debug)]
enum Action {
    Step(u32),
    Edit(Edit),
    Brush(Stroke, Pixel),
    Pour(Pour),
    Restart(u32),
    /// The last few of the regions.
    Watch(usize),
    Settle,
    Flush,
    Check,
}

/// Mostly on or beside a tile border.
fn coordinate(size: u32) -> impl Strategy<Value = u32> {
    let near_border =
        (0..=size / 32, 0..4u32).prop_map(|(tile, offset)| (tile * 32 + offset).saturating_sub(2));
    prop_oneof![3 => near_border, 1 => 0..=size]
}

fn area(width: u32, height: u32) -> impl Strategy<Value = Area> {
    let side = || prop_oneof![0..4u32, 1..90u32];
    (coordinate(width), coordinate(height), side(), side()).prop_map(|(x, y, w, h)| Area::new(x, y, w, h))
}

fn action(width: u32, height: u32) -> impl Strategy<Value = Action> {
    let pixel = proptest::sample::select(&Pixel::ALL[..]);
    let edit = (area(width, height), 1..16u32, pixel)
        .prop_map(|(area, replaces, pixel)| Action::Edit(Edit { area, stroke: None, replaces, pixel }));
    let point =
        move || (coordinate(width), coordinate(height)).prop_map(|(x, y)| [x as i32 - 3, y as i32 - 3]);
    let brush = (point(), point(), 0..20u32, proptest::sample::select(&Pixel::ALL[..]))
        .prop_map(|(from, to, radius, pixel)| Action::Brush(Stroke { from, to, radius }, pixel));
    let pour = (coordinate(width), coordinate(height), 0..12u32).prop_map(|(x, y, limit)| {
        Action::Pour(Pour {
            places: [[x, y], [x + 1, y + 1], [x.wrapping_sub(1), y]],
            pixel: Pixel::Oasis,
            limit,
        })
    });
    prop_oneof![
        5 => prop_oneof![0..4u32, 4..40u32].prop_map(Action::Step),
        4 => edit,
        2 => area(width, height).prop_map(|area| Action::Edit(Edit::erase(area))),
        2 => brush,
        3 => pour,
        1 => any::<u32>().prop_map(Action::Restart),
        1 => (0..4usize).prop_map(Action::Watch),
        1 => Just(Action::Settle),
        2 => Just(Action::Flush),
        2 => Just(Action::Check),
    ]
}

fn random_field(width: u32, height: u32, seed: u32, sand_percent: u32, wall_percent: u32) -> Field {
    let mut field = Field::new(width, height).unwrap();
    let mut rng = Rng::new(seed);
    for pixel in field.rows_mut().flatten() {
        if rng.roll(100) < wall_percent {
            *pixel = Pixel::Wall;
        } else if rng.roll(100) < sand_percent {
            *pixel = [Pixel::Oasis, Pixel::Mud][rng.roll(2) as usize];
        }
    }
    field
}

fn perform(
    sand: &mut dyn Engine,
    field: &Field,
    regions: &[Area],
    seed: u32,
    actions: &[Action],
) -> Vec<(Report, Field)> {
    sand.load(field, regions, seed).unwrap();
    let mut seen = Vec::new();
    for &action in actions.iter().chain(&[Action::Step(1), Action::Check]) {
        match action {
            Action::Step(steps) => sand.step(steps),
            Action::Edit(edit) => sand.edit(edit),
            Action::Brush(stroke, pixel) => sand.edit(Edit::brush(stroke, pixel)),
            Action::Pour(pour) => sand.pour(pour),
            Action::Restart(seed) => sand.restart(seed),
            Action::Watch(count) => sand.watch(&regions[regions.len().saturating_sub(count)..]).unwrap(),
            Action::Settle => drop(settle(sand)),
            Action::Flush => sand.flush().unwrap(),
            Action::Check => seen.push((sand.wait().unwrap().clone(), sand.read_field().unwrap())),
        }
    }
    seen
}

fn check_random_histories(schedule: Schedule, cases: u32, sizes: impl Strategy<Value = (u32, u32)>) {
    let gpu = gpu::for_tests();
    let mut engines: Vec<(String, Box<dyn Engine>)> = Vec::new();
    engines
        .extend(gpu_engines_for(&gpu, schedule).into_iter().map(|(name, sand)| (name, Box::new(sand) as _)));
    if schedule == Schedule::Bands {
        engines.extend(cpu_engines().into_iter().map(|(name, sand)| (name, Box::new(sand) as _)));
    }
    let engines = RefCell::new(engines);
    let histories = sizes.prop_flat_map(|(width, height)| {
        let shares =
            (proptest::sample::select(&[0, 3, 50, 85, 100][..]), proptest::sample::select(&[0, 2, 25][..]));
        let regions = proptest::collection::vec(area(width, height), 0..6);
        let actions = proptest::collection::vec(action(width, height), 1..24);
        (Just((width, height)), any::<u32>(), shares, regions, actions)
    });
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(2),
        max_shrink_iters: 200,
        failure_persistence: None,
        ..Config::default()
    };
    let outcome =
        TestRunner::new(config).run(&histories, |((width, height), seed, shares, regions, actions)| {
            let field = random_field(width, height, seed, shares.0, shares.1);
            let expected = perform(
                &mut ReferenceSand::new(field.clone(), schedule, 0),
                &field,
                &regions,
                seed,
                &actions,
            );
            for (name, sand) in engines.borrow_mut().iter_mut() {
                prop_assert_eq!(
                    &perform(&mut **sand, &field, &regions, seed, &actions),
                    &expected,
                    "on {}",
                    name
                );
            }
            Ok(())
        });
    gpu.check().unwrap();
    outcome.unwrap();
}

#[test]
fn random_histories_match_on_small_and_odd_fields() {
    let side = || prop_oneof![1..4u32, 30..35u32, 62..67u32, 1..260u32];
    check_random_histories(Schedule::Bands, 120, (side(), side()));
}

#[test]
fn random_histories_match_across_bitmap_words() {
    check_random_histories(Schedule::Bands, 10, (prop_oneof![1020..1030u32, 2040..2200u32], 30..70u32));
}

#[test]
fn the_tiles_schedule_matches_its_own_twin() {
    let side = || prop_oneof![1..4u32, 30..35u32, 62..67u32, 1..260u32];
    check_random_histories(Schedule::Tiles, 80, (side(), side()));
    check_random_histories(Schedule::Tiles, 6, (prop_oneof![1020..1030u32, 2040..2200u32], 30..100u32));
}

#[test]
fn the_tiles_schedule_keeps_every_grain_but_is_not_the_rule() {
    let tower = case_field(&"sand/tower.png".into());
    let mut sand = ReferenceSand::new(tower.clone(), Schedule::Tiles, 1);
    let settled = settle(&mut sand);
    assert!(settled.is_settled());
    assert_eq!(sand.wait().unwrap().busy_until, 3269, "the rule takes 549");
    assert_eq!(Pixel::ALL.map(|pixel| settled.count(pixel)), Pixel::ALL.map(|pixel| tower.count(pixel)));
}

fn assert_matches_the_rule(field: &Field, seed: u32, steps: u32) {
    let mut expected = field.clone();
    for step in 0..steps {
        expected.step(seed, step);
    }
    assert_ne!(&expected, field);
    on_every_engine(|sand| {
        sand.load(field, &[], seed).unwrap();
        sand.step(steps);
        assert_eq!(sand.read_field().unwrap(), expected);
    });
}

#[test]
fn the_widest_and_the_tallest_fields_match() {
    for scene in ["churn:16384x70", "churn:4100x40", "churn:5x16384", "tower:16383x33"] {
        assert_matches_the_rule(&scene.parse::<Scene>().unwrap().build(3).unwrap(), 3, 6);
    }
}

#[test]
fn a_shove_runs_the_whole_width_of_the_widest_field() {
    // Each full row hangs over an empty one with a peg at either end, so the first grain scanned
    // shoves all the others.
    let mut field = Field::new(16384, 40).unwrap();
    for y in (1..40).step_by(3) {
        (0..16384).for_each(|x| field.set(x, y, [Pixel::Oasis, Pixel::Mud][(x % 3 % 2) as usize]));
        field.set(0, y - 1, Pixel::Wall);
        field.set(16383, y - 1, Pixel::Wall);
    }
    assert_matches_the_rule(&field, 5, 3);
}

#[test]
fn scattered_streams_with_sleeping_tiles_between_them_match() {
    let streams: Vec<_> =
        (0..60).map(|n| (Area::new(n * 271 + 30, n % 7 * 30, 2, 100), Pixel::Mud)).collect();
    assert_matches_the_rule(&field_with(16384, 300, &streams), 9, 12);
}

#[test]
fn a_batch_too_long_for_one_submission_matches() {
    assert_matches_the_rule(&case_field(&"sand/hourglass.png".into()), 7, 1100);
}

#[test]
fn bands_that_fall_freely_beside_bands_that_do_not_match() {
    // Rain with a wall at the far end of some bands. One workgroup then takes the longest way through
    // every wave, which is the worst case for llvmpipe's limit on loops.
    for (width, height, steps) in [(16384, 330, 6), (4096, 1300, 8), (1000, 500, 40), (60, 8000, 8)] {
        let mut field = random_field(width, height, 1, 2, 0);
        for y in (70..height).step_by(96) {
            field.set(width - 1, y, Pixel::Wall);
            (1..20).for_each(|up| field.set(width - 1, y + up, Pixel::Mud));
        }
        assert_matches_the_rule(&field, 1, steps);
    }
}

#[test]
fn long_batches_match_on_a_field_with_many_workgroups() {
    for (scene, steps) in [("rain:130x2100", 1100), ("churn:70x4200", 75)] {
        assert_matches_the_rule(&scene.parse::<Scene>().unwrap().build(1).unwrap(), 1, steps);
    }
}

#[test]
fn holes_climb_through_sleeping_sand_from_one_dispatch_and_thread_to_the_next() {
    // Two full piles with a gap between them, so that whole bands sleep below, between and above the holes.
    let piles = [(Area::new(0, 0, 150, 700), Pixel::Mud), (Area::new(0, 900, 150, 500), Pixel::Oasis)];
    let field = field_with(150, 1500, &[piles[0], piles[1], (Area::new(0, 899, 150, 1), Pixel::Wall)]);
    let holes = [Area::new(70, 95, 2, 1), Area::new(3, 899, 1, 1)]
        .map(|area| Action::Edit(Edit { replaces: !0, ..Edit::erase(area) }));
    let actions = [
        Action::Step(2),
        Action::Check,
        holes[0],
        Action::Step(50),
        Action::Check,
        holes[1],
        Action::Step(70),
    ];
    let expected = perform(&mut reference_engine(), &field, &[piles[0].0], 4, &actions);
    assert!(expected[0].0.settled && !expected[2].0.settled);
    on_every_engine(|sand| assert_eq!(perform(sand, &field, &[piles[0].0], 4, &actions), expected));
}

#[test]
fn a_region_as_large_as_a_large_field_is_counted_whole_and_kept_current() {
    let field = field_with(4096, 1500, &[(Area::new(0, 0, 4096, 100), Pixel::Oasis)]);
    let gpu = gpu::for_tests();
    let (_, mut sand) = gpu_engines(&gpu).swap_remove(0);
    sand.load(&field, &[Area::new(5, 5, 0, 9), Area::new(0, 0, 4096, 1500), Area::new(1, 99, 2, 2)], 1)
        .unwrap();
    for mud in [0, 30] {
        sand.edit(Edit::fill(Area::new(2040, 1400, mud, 1), Pixel::Mud));
        let counts: Vec<_> =
            sand.wait().unwrap().regions.iter().map(|all| [all.oasis, all.mud, all.empty]).collect();
        assert_eq!(counts, [[0; 3], [409_600, mud, 4096 * 1400 - mud], [2, 0, 2]]);
    }
}
