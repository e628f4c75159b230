//! The GPU and CPU engines against the scalar rule, on random fields and on the worst cases of their designs.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::histories::{
    Action, Engines, Tested, area, check_random_histories, check_resuming, coordinate, perform, stroke,
};
use super::*;
use crate::base::random::Rng;
use crate::sand::{Command, Edit, Pour, Sand, Scene};

impl Tested for Sand {
    const SETTLING_STEPS: u32 = 100_000;

    fn cell() -> BoxedStrategy<Pixel> {
        select(&Pixel::ALL[..]).boxed()
    }

    fn kinds() -> BoxedStrategy<Vec<Pixel>> {
        subsequence(&Pixel::ALL[..], 0..=4).boxed()
    }

    fn own_command(size: [u32; 2]) -> BoxedStrategy<Command<Self>> {
        let edit = prop_oneof![
            (area(size), Self::cell()).prop_map(|(area, pixel)| Edit::fill(area, pixel)),
            (area(size), Self::cell()).prop_map(|(area, pixel)| Edit::overwrite(area, pixel)),
            area(size).prop_map(Edit::erase),
            (stroke(size), Self::cell()).prop_map(|(stroke, pixel)| Edit::brush(stroke, pixel)),
        ];
        let place = (coordinate(size[0]), coordinate(size[1]));
        let pour =
            (place, Self::cell(), 0..12u32, any::<bool>()).prop_map(|((x, y), pixel, limit, is_slanted)| {
                let pour = Pour::at(x, y, pixel).up_to(limit);
                if is_slanted {
                    Pour { places: [[x, y], [x + 1, y + 1], [x.wrapping_sub(1), y]], ..pour }
                } else {
                    pour
                }
            });
        prop_oneof![3 => edit.prop_map(|edit| Command::Edit(edit.into())), 2 => pour.prop_map(Command::Pour)]
            .boxed()
    }

    fn field([width, height]: [u32; 2]) -> BoxedStrategy<Field> {
        (any::<u32>(), select(&[0, 3, 50, 85, 100][..]), select(&[0, 2, 25][..]))
            .prop_map(move |(seed, sand, wall)| random_field(width, height, seed, sand, wall))
            .boxed()
    }

    fn cell_at(field: &Field, x: u32, y: u32) -> Pixel {
        field.get(x, y)
    }
}

fn engines(gpu: &Gpu, schedule: Schedule) -> Engines<Sand> {
    let reference = CpuSand::reference(&Field::new(1, 1).unwrap(), schedule, 0);
    let mut engines: Engines<Sand> = vec![("the plain rule".to_owned(), Box::new(reference))];
    engines
        .extend(gpu_engines_for(gpu, schedule).into_iter().map(|(name, sand)| (name, Box::new(sand) as _)));
    if schedule == Schedule::Bands {
        engines.extend(cpu_engines().into_iter().map(|(name, sand)| (name, Box::new(sand) as _)));
    }
    engines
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

fn odd_size() -> impl Strategy<Value = [u32; 2]> {
    let side = || prop_oneof![1..4u32, 30..35u32, 62..67u32, 1..260u32];
    [side(), side()]
}

fn wide_size() -> impl Strategy<Value = [u32; 2]> {
    (prop_oneof![1020..1030u32, 2040..2200u32], 30..70u32).prop_map(Into::into)
}

#[test]
fn random_histories_match_on_small_and_odd_fields() {
    check_random_histories(|gpu| engines(gpu, Schedule::Bands), 120, odd_size());
}

#[test]
fn random_histories_match_across_bitmap_words() {
    check_random_histories(|gpu| engines(gpu, Schedule::Bands), 10, wide_size());
}

#[test]
fn a_run_that_is_saved_and_resumed_on_another_engine_equals_the_unbroken_one() {
    check_resuming(|gpu| engines(gpu, Schedule::Bands), 8);
}

#[test]
fn the_tiles_schedule_matches_its_own_twin() {
    check_random_histories(|gpu| engines(gpu, Schedule::Tiles), 80, odd_size());
    check_random_histories(|gpu| engines(gpu, Schedule::Tiles), 6, wide_size());
}

#[test]
fn the_tiles_schedule_keeps_every_grain_but_is_not_the_rule() {
    let tower = case_field(&"sand/tower.png".into());
    let mut sand = CpuSand::reference(&tower, Schedule::Tiles, 1);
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
    let [low, high] = [Area::new(70, 95, 2, 1), Area::new(3, 899, 1, 1)]
        .map(|area| Action::Run(Command::Edit(Edit::overwrite(area, Pixel::Empty).into())));
    let step = |steps| Action::Run(Command::Step(steps));
    let actions = [step(2), Action::Check, low, step(50), Action::Check, high, step(70)];
    let run = |sand: &mut dyn Engine| perform(sand, None, (&field, &[piles[0].0], 4), &actions);
    let expected = run(&mut reference_engine());
    assert!(expected.checks[0].0.settled && !expected.checks[2].0.settled);
    on_every_engine(|sand| assert_eq!(run(sand), expected));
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
