//! Blasts and wind.

use super::{Bounds, EVERYWHERE, benches};
use crate::sand::materials::Cell;
use crate::sand::materials::Material::{self, *};

#[test]
fn nothing_passes_a_wall_one_pixel_thick() {
    // Each is a line as a paint program draws it, whose pixels touch only at their corners.
    for (rise, run) in [(1, 1), (1, 3), (3, 1), (0, 1)] {
        let is_wall =
            |x: u32, y: u32| if rise > run { x == y * run / rise } else { y == 20 + x * rise / run };
        let is_beyond =
            |[x, y]: [u32; 2]| if rise > run { x > y * run / rise } else { y < 20 + x * rise / run };
        let points = (0..100).flat_map(|x| (0..130).map(move |y| [x, y]));
        let filling = |[x, y]: [u32; 2]| match [Water, Sand, Gunpowder, Empty, Oil, Gunpowder, Ember]
            [(x / 6 + y / 6 * 3) as usize % 7]
        {
            _ if is_wall(x, y) => Some(Wall),
            _ if is_beyond([x, y]) => None,
            material => Some(material),
        };
        let mut blocks: Vec<(Bounds, Material)> =
            vec![([100, 0, 101, 131], Wall), ([0, 130, 100, 131], Wall)];
        blocks.extend(points.filter_map(|[x, y]| Some(([x, y, x + 1, y + 1], filling([x, y])?))));
        for mut bench in benches(&blocks) {
            let has_leaked = |bench: &super::Bench| {
                let mut loose = [Water, Sand, Oil, Fire, Blast, Smoke, Steam].into_iter();
                loose.any(|material| {
                    bench.places(material, EVERYWHERE).any(|at| is_beyond(at) || at[0] > 100 || at[1] > 130)
                })
            };
            assert!(!bench.within(1.5, has_leaked), "a slope of {rise} in {run}");
            assert!(bench.count(Gunpowder, EVERYWHERE) < 100);
        }
    }
}

#[test]
fn a_buried_bomb_throws_sand_digs_a_crater_and_shatters_what_is_near() {
    let ground = [([0, 0, 320, 70], Sand), ([150, 30, 170, 50], Gunpowder), ([150, 30, 151, 31], Fire)];
    for mut bench in benches(&ground) {
        assert!(bench.within(1.5, |bench| bench.count(Sand, [0, 110, 320, 400]) > 100));
        // The powder's own room would be a hollow of 400 pixels.
        let hollow = bench.run(6.0).count(Empty, [100, 0, 220, 70]);
        assert!(hollow > 600 && bench.top(Sand, [155, 0, 165, 400]) < 58, "{hollow}");
    }
    let beside =
        [&ground[..], &[([132, 20, 138, 90], Glass), ([180, 20, 188, 90], Stone), ([20, 70, 26, 90], Glass)]]
            .concat();
    for mut bench in benches(&beside) {
        bench.run(1.0);
        let pieces = [Shards, Rubble].map(|material| bench.count(material, EVERYWHERE));
        assert!(pieces.iter().all(|&pieces| pieces > 30), "{pieces:?}");
        assert_eq!(bench.count(Glass, [20, 70, 26, 90]), 120);
    }
}

#[test]
fn a_cannon_shoots_along_its_barrel() {
    let level = [
        ([10, 100, 110, 122], Wall),
        ([15, 105, 110, 117], Empty),
        ([15, 105, 35, 117], Gunpowder),
        ([35, 105, 50, 117], Sand),
        ([15, 110, 16, 111], Ember),
    ];
    for mut bench in benches(&level) {
        assert!(bench.within(1.5, |bench| bench.count(Sand, [180, 40, 320, 160]) > 90));
    }
    let upright = [
        ([150, 0, 170, 70], Wall),
        ([155, 5, 165, 70], Empty),
        ([155, 5, 165, 25], Gunpowder),
        ([155, 25, 165, 40], Sand),
        ([160, 5, 161, 6], Ember),
    ];
    for mut bench in benches(&upright) {
        assert!(bench.within(1.5, |bench| bench.count(Sand, [120, 140, 200, 400]) > 75));
    }
}

#[test]
fn a_fan_blows_light_things_aside_and_a_wall_shelters_them() {
    // Where each is poured, and where it is looked for.
    for (material, spout, watched) in
        [(Smoke, 20, [0, 60, 320, 90]), (Snow, 75, [0, 0, 320, 60]), (Fire, 40, [0, 42, 320, 90])]
    {
        let drift = |fan: Material, screen: Material| {
            let blocks = [
                ([20, 25, 30, 85], fan.into()),
                ([60, 0, 62, 231], screen.into()),
                ([80, spout, 84, spout + 1], Cell::source_of(material)),
            ];
            benches(&blocks)
                .map(|mut bench| bench.run(4.0).middle(material, watched)[0] - 82.0)
                .collect::<Vec<_>>()
        };
        let (blown, sheltered) = (drift(Fan, Empty), drift(Fan, Wall));
        assert!(blown.iter().all(|&drift| drift > 10.0), "{material:?}: {blown:?}");
        assert!(sheltered.iter().all(|&drift| drift.abs() < 8.0), "{material:?}: {sheltered:?}");
    }
}

#[test]
fn smoke_rises_from_a_fire_and_sways() {
    for mut bench in
        benches(&[([150, 0, 170, 2], Cell::source_of(Fire)), ([156, 6, 164, 7], Cell::source_of(Smoke))])
    {
        bench.run(3.0);
        let sway: Vec<_> = (0..24).map(|_| bench.run(0.25).middle(Smoke, [0, 60, 320, 100])[0]).collect();
        let [least, most] =
            sway.iter().fold([f32::MAX, 0.0], |[least, most], &x| [least.min(x), x.max(most)]);
        assert!(most - least > 6.0 && least > 110.0 && most < 210.0, "{sway:?}");
        // The air goes up through the fire and comes down beside it, which is what curls the smoke.
        let rise = |x: u32| bench.lab.field.air_at((x + bench.corner[0]) as i32 / 4, 18).wind[1];
        assert!((140..180).any(|x| rise(x) > 100) && (40..140).any(|x| rise(x) < 0));
    }
}

#[test]
fn a_sealed_vessel_of_steam_bursts_and_an_open_one_does_not() {
    let sealed = [
        ([130, 0, 190, 60], Glass),
        ([133, 3, 187, 57], Empty),
        ([133, 3, 187, 30], Water),
        ([145, 8, 175, 11], Heater),
    ];
    for mut bench in benches(&sealed) {
        assert!(bench.within(20.0, |bench| bench.count(Shards, EVERYWHERE) > 0));
        assert!(bench.within(5.0, |bench| bench.count(Steam, [0, 70, 320, 400]) > 50));
    }
    for mut bench in benches(&[&sealed[..], &[([150, 57, 170, 60], Empty)]].concat()) {
        assert_eq!(bench.run(12.0).count(Shards, EVERYWHERE), 0);
    }
}
