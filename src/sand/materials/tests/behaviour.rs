//! What the materials do, on the scalar rule.

use super::{field_with, settle};
use crate::base::random::Rng;
use crate::sand::materials::Material::*;
use crate::sand::materials::table::{DECAYS, REACTIONS};
use crate::sand::materials::{Cell, Material, MaterialField, Set};
use crate::sand::{Pixel, Scene};

fn run(field: &mut MaterialField, steps: u32) {
    (0..steps).for_each(|step| _ = field.step(1, step));
}

/// The height of the highest pixel of `material` in each column.
fn levels(field: &MaterialField, material: Material) -> Vec<u32> {
    let level =
        |x| (0..field.height()).rfind(|&y| field.get(x, y).material() == material).map_or(0, |y| y + 1);
    (0..field.width()).map(level).collect()
}

fn spread(levels: &[u32]) -> u32 {
    levels.iter().max().unwrap() - levels.iter().min().unwrap()
}

#[test]
fn sand_of_any_colours_and_wall_follow_the_released_rule() {
    let mut pixels = "churn:97x60".parse::<Scene>().unwrap().build(4).unwrap();
    let mut plain = MaterialField::try_from(&pixels).unwrap();
    let mut coloured = MaterialField::from_fn(97, 60, |x, y| match pixels.get(x, y) {
        Pixel::Mud => Cell::sand([x as u8, 4 * y as u8, 200]),
        pixel => pixel.into(),
    })
    .unwrap();
    for step in 0..80 {
        let moved = pixels.step(9, step);
        assert_eq!((plain.step(9, step), coloured.step(9, step)), (moved, moved));
        assert_eq!(plain.to_field().as_ref(), Some(&pixels));
        let is_sand = |(x, y)| (coloured.get(x, y).material() == Sand) == (pixels.get(x, y) == Pixel::Mud);
        assert!(coloured.area().points().all(is_sand));
    }
}

#[test]
fn matter_and_colours_are_kept_where_nothing_reacts() {
    let sorted = |field: &MaterialField| {
        let mut cells: Vec<_> = field.cells.iter().map(|cell| cell.0).collect();
        cells.sort_unstable();
        cells
    };
    for (seed, width) in (0..).zip([1, 31, 33, 90]) {
        let mut rng = Rng::new(seed);
        let mut field = MaterialField::from_fn(width, 40, |x, y| match rng.roll(12) as usize {
            0 => Cell::sand([2 * x as u8, 6 * y as u8, 0]),
            kind => Cell::new(*[Water, Water, Oil, Oasis, Gunpowder, Wall].get(kind - 1).unwrap_or(&Empty)),
        })
        .unwrap();
        let before = sorted(&field);
        for step in 0..150 {
            field.step(seed, step);
            assert_eq!(sorted(&field), before, "step {step} at width {width}");
        }
    }
}

#[test]
fn a_broken_dam_slumps_from_its_wall_and_levels() {
    let mut field = field_with(200, 80, &[([0, 0, 60, 70], Water)]);
    for step in 0..400 {
        field.step(1, step);
        let levels = levels(&field, Water);
        let peak = levels.iter().max().unwrap();
        assert!(levels[..8].iter().max().unwrap() + 6 >= *peak, "a hump left the wall at step {step}");
    }
    assert!(spread(&levels(&field, Water)) <= 8, "it still stands in a heap");
    settle(&mut field, 2000);
    assert_eq!(spread(&levels(&field, Water)), 0);
    assert_eq!(field.count(Water), 60 * 70);
}

#[test]
fn water_does_not_drift_to_one_side() {
    let mut lean = 0;
    for seed in 0..32 {
        let mut field = field_with(100, 24, &[([40, 0, 20, 20], Water), ([45, 20, 10, 4], Smoke)]);
        (0..30).for_each(|step| _ = field.step(seed, step));
        let side = |(x, y)| i32::from(field.get(x, y) != Cell::EMPTY) * if x < 50 { -1 } else { 1 };
        lean += field.area().points().map(side).sum::<i32>();
    }
    assert!(lean.abs() < 32 * 440 / 50, "{lean} more pixels went right than left");
}

#[test]
fn oil_lies_level_on_water_and_sand_sinks_through_both() {
    let mut field =
        field_with(60, 60, &[([0, 0, 60, 8], Oil), ([0, 10, 20, 30], Water), ([28, 45, 4, 4], Sand)]);
    settle(&mut field, 5000);
    assert!(spread(&levels(&field, Water)) <= 1 && spread(&levels(&field, Oil)) <= 1);
    assert!(
        levels(&field, Oil)[0] > levels(&field, Water)[0] && levels(&field, Sand).iter().all(|&top| top < 8)
    );
}

#[test]
fn a_settled_field_stays_as_it_is_under_every_seed() {
    let mut rng = Rng::new(5);
    let mixture = [Empty, Empty, Empty, Water, Water, Oil, Sand, Snow, Ash, Wall, Stone, Salt];
    let mut field = MaterialField::from_fn(50, 30, |_, _| mixture[rng.roll(12) as usize].into()).unwrap();
    settle(&mut field, 30_000);
    let settled = field.clone();
    assert!((0..200).all(|step| !field.step(step / 3, step)) && field == settled);
}

#[test]
fn each_toy_does_what_the_palette_says() {
    // Two blocks, one on the other, and what there must then be more of and less of.
    for (lower, upper, more, less) in [
        (Lava, Water, &[Wall, Steam][..], &[Lava, Water][..]),
        (Sand, Lava, &[Glass], &[Sand]),
        (Lava, Wood, &[Ember, Fire], &[Wood]),
        (Lava, Oil, &[Fire], &[Oil]),
        (Lava, Gunpowder, &[Blast], &[Gunpowder]),
        (Lava, Methane, &[Blast], &[Methane]),
        (Lava, Fuse, &[Ember], &[Fuse]),
        (Lava, Ice, &[Steam], &[Ice]),
        (Ember, Water, &[Ash, Steam], &[Ember]),
        (Blast, Stone, &[Sand], &[Stone]),
        (Plant, Water, &[Plant], &[Water]),
        (Plant, Salt, &[Ash], &[Plant]),
        (Plant, Acid, &[Methane], &[Plant, Acid]),
        (Mud, Seed, &[Sprout, Flower], &[Seed]),
        (Ash, Seed, &[Sprout, Flower], &[Seed]),
        (Ice, Water, &[Ice], &[Water]),
        (Ice, Salt, &[Water], &[Ice]),
        (Steam, Ice, &[Snow], &[Steam]),
        (Steam, Wall, &[Water], &[Steam]),
        (Ash, Water, &[Mud], &[Ash]),
        (Photo, Water, &[Sand], &[Photo]),
        (Drain, Oil, &[Empty], &[Oil]),
    ] {
        let start = field_with(24, 40, &[([0, 0, 24, 6], lower), ([0, 6, 24, 6], upper)]);
        let (mut field, mut unseen) = (start.clone(), [more, less].map(<[_]>::to_vec));
        for step in 0..600 {
            field.step(1, step);
            unseen[0].retain(|&material| field.count(material) <= start.count(material));
            unseen[1].retain(|&material| field.count(material) >= start.count(material));
        }
        assert_eq!(unseen, [[], []], "{upper:?} on {lower:?}");
    }
    let mut tank = field_with(20, 20, &[([0, 0, 20, 4], Glass), ([0, 4, 20, 4], Acid)]);
    assert_eq!(settle(&mut tank, 20), 0, "glass holds acid");
}

#[test]
fn lava_that_is_poured_on_water_lays_no_lid_on_it() {
    let mut field = field_with(60, 80, &[([0, 0, 60, 40], Water), ([28, 50, 4, 30], Lava)]);
    run(&mut field, 400);
    assert_eq!(field.count(Lava), 0);
    assert!(field.count(Wall) < 20, "{} pixels of wall", field.count(Wall));
}

#[test]
fn a_whole_source_pours_what_first_touched_any_of_it() {
    let mut field = field_with(30, 40, &[([10, 30, 10, 2], Source), ([10, 32, 1, 1], Oil)]);
    run(&mut field, 60);
    assert!((10..20).all(|x| field.get(x, 30).pours() == Some(Oil)) && field.count(Oil) > 100);
}

#[test]
fn every_material_takes_part_in_something() {
    let reacts = |material| {
        REACTIONS
            .iter()
            .any(|reaction| reaction.between.iter().any(|set| *set != Set::LOOSE && set.has(material)))
    };
    let decays = |material| DECAYS.iter().any(|decay| decay.from == material);
    let idle: Vec<_> =
        Set::ALL.members().filter(|&material| !reacts(material) && !decays(material)).collect();
    assert_eq!(idle, [Oasis, Wall, Source]);
}
