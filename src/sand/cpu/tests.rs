//! What only the CPU engine has: threads, instruction sets and its own sleeping tiles.

use super::span_set::SpanSet;
use super::*;
use crate::sand::engine::Rule;
use crate::sand::tests::{field_with, settle};
use crate::sand::{Edit, Engine, Scene};

fn scene(name: &str) -> Field {
    name.parse::<Scene>().unwrap().build(1).unwrap()
}

fn loaded(level: Level, field: &Field) -> FastSand {
    let mut sand = FastSand::new(level);
    sand.load(&Sand::pack(field, 0));
    sand
}

fn field_of(sand: &mut FastSand) -> Field {
    let size = [sand.planes.width, sand.planes.height];
    Field::of_pixels(size, Sand::unpack_cells(size, Area::whole(size), &sand.export(Area::whole(size))))
}

#[test]
fn any_number_of_threads_gives_the_rule_and_finds_the_step_in_which_it_settles() {
    for (name, steps) in
        [("churn:700x900", 41), ("rain:70x700", 2000), ("funnels:600x400", 97), ("churn:90x20", 9)]
    {
        let (start, mut expected) = (scene(name), scene(name));
        let moving_steps = (0..steps).take_while(|&step| expected.step(5, step)).count() as u32;
        for threads in [1, 2, 3, 7] {
            let mut sand = loaded(Level::new(), &start);
            let progress = sand.batch(Clock::at(5, 0), steps).run_on(threads);
            assert_eq!(progress.moving_steps.into_inner(), moving_steps, "{name} on {threads}");
            assert_eq!(field_of(&mut sand), expected, "{name} on {threads}");
        }
    }
}

#[test]
fn the_portable_path_is_among_the_engines_that_are_tested() {
    assert_eq!(instruction_sets().last(), Some(&"portable"));
    assert_eq!(instruction_sets()[0], name_of(Level::new()));
}

#[test]
fn sleeping_tiles_are_really_skipped() {
    let near = (Area::new(10, 40, 1, 1), Pixel::Oasis);
    let [beside, above] = [Area::new(900, 40, 1, 1), Area::new(10, 140, 1, 1)].map(|area| (area, Pixel::Mud));
    for level in levels() {
        let mut sand = loaded(level, &field_with(1000, 300, &[near, beside, above]));
        // Behind the engine's back, put every tile to sleep but the first of band 1.
        for (index, band) in sand.planes.all_bands().enumerate() {
            band.dirty = SpanSet::of((index == 1).then_some(0));
        }
        sand.step(Clock::at(1, 0), 5);
        let fallen = (Area::new(10, 35, 1, 1), Pixel::Oasis);
        assert_eq!(field_of(&mut sand), field_with(1000, 300, &[fallen, beside, above]));
    }
}

#[test]
fn a_settled_field_runs_no_tile_however_many_steps_are_asked_for() {
    let mut sand = CpuSand::new(&scene("tower:200x300"), 1);
    settle(&mut sand);
    let before = sand.usage().tiles_run;
    assert!(before > 0);
    sand.step(u32::MAX / 2);
    assert_eq!(sand.usage().tiles_run, before);

    sand.edit(Edit::erase(Area::new(100, 0, 1, 1)));
    sand.step(u32::MAX / 4);
    assert!(sand.is_settled() && sand.read_field().unwrap().is_settled());
}

#[test]
fn a_wide_field_takes_under_three_bits_a_pixel() {
    for width in [1024, 1300, 4096, 16384] {
        let bits = 8 * CpuSand::new(&Field::new(width, 64).unwrap(), 0).usage().state_bytes;
        assert!((2..3).contains(&(bits / u64::from(width * 64))), "{width}");
    }
}
