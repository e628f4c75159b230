//! Changes of state, and life.

use super::{Bounds, EVERYWHERE, benches};
use crate::sand::materials::Cell;
use crate::sand::materials::Material::{self, *};

fn pan_over(pan: Material, stove: &[(Bounds, Cell)]) -> Vec<(Bounds, Cell)> {
    [
        stove,
        &[
            ([100, 24, 160, 60], pan.into()),
            ([103, 27, 157, 60], Cell::EMPTY),
            ([103, 27, 157, 47], Water.into()),
        ],
    ]
    .concat()
}

#[test]
fn a_kettle_boils_over_a_heater_fire_or_lava() {
    let stoves = [
        vec![([100, 20, 160, 24], Heater.into())],
        vec![([105, 12, 155, 14], Cell::source_of(Fire))],
        vec![([90, 0, 170, 26], Wall.into()), ([94, 4, 166, 24], Lava.into())],
    ];
    for (pan, stove) in
        [Metal, Glass].into_iter().flat_map(|pan| stoves.iter().map(move |stove| (pan, stove)))
    {
        for mut bench in benches(&pan_over(pan, stove)) {
            assert!(
                bench.within(10.0, |bench| bench.count(Steam, [0, 47, 320, 400]) >= 5),
                "{pan:?} over {stove:?}"
            );
            assert_eq!(bench.count(pan, [100, 26, 160, 27]), 60, "{pan:?} over {stove:?} has a hole");
        }
    }
}

#[test]
fn steam_condenses_on_something_cold() {
    let rain = |roof: Material| {
        let blocks = [
            ([100, 0, 160, 50], Wall),
            ([102, 2, 158, 46], Empty),
            ([102, 46, 158, 50], roof),
            ([102, 40, 158, 46], Steam),
        ];
        benches(&blocks).map(|mut bench| bench.run(1.0).count(Water, EVERYWHERE)).collect::<Vec<_>>()
    };
    let (cold, insulating) = (rain(Metal), rain(Wall));
    assert!(
        cold.iter().all(|&drops| drops > 25) && insulating.iter().all(|&drops| drops < 5),
        "{cold:?}, {insulating:?}"
    );
}

#[test]
fn a_cooler_freezes_a_pan() {
    for mut bench in benches(&pan_over(Metal, &[([100, 20, 160, 24], Cooler.into())])) {
        assert!(bench.within(30.0, |bench| bench.count(Ice, EVERYWHERE) == 54 * 20));
    }
}

#[test]
fn lava_sets_in_the_shape_of_its_mould() {
    for mut bench in benches(&[
        ([20, 0, 120, 30], Wall),
        ([24, 4, 116, 30], Empty),
        ([24, 4, 116, 24], Lava),
        ([60, 4, 70, 12], Wall),
    ]) {
        assert_eq!(bench.run(60.0).count(Stone, [24, 4, 116, 24]), 92 * 20 - 80);
    }
}

#[test]
fn metal_glass_and_wax_melt_and_set_again() {
    for (solid, molten) in [(Metal, MoltenMetal), (Glass, MoltenGlass), (Wax, MoltenWax)] {
        for mut bench in benches(&[
            ([20, 0, 50, 20], Wall),
            ([24, 2, 46, 4], Heater),
            ([24, 4, 46, 20], Empty),
            ([24, 4, 46, 10], solid),
        ]) {
            assert!(bench.within(30.0, |bench| bench.count(molten, EVERYWHERE) > 100), "{solid:?}");
            bench.paint([24, 2, 46, 4], Wall);
            assert!(bench.within(60.0, |bench| bench.count(solid, EVERYWHERE) == 22 * 6), "{solid:?}");
        }
    }
}

#[test]
fn an_ice_cube_melts_and_does_not_freeze_its_pond() {
    for mut bench in benches(&[([0, 0, 120, 50], Water), ([120, 0, 122, 60], Wall), ([50, 25, 70, 45], Ice)])
    {
        assert!(bench.within(60.0, |bench| {
            assert!(bench.count(Ice, EVERYWHERE) <= 400);
            bench.count(Ice, EVERYWHERE) == 0
        }));
    }
}

#[test]
fn a_terrarium_is_still_alive_after_ten_minutes() {
    let jar = [
        ([2, 0, 60, 56], Glass),
        ([4, 2, 58, 54], Empty),
        ([4, 2, 58, 12], Water),
        ([10, 4, 12, 5], Heater),
        ([34, 2, 58, 15], Stone),
        ([36, 13, 56, 15], Mud),
        ([38, 15, 54, 16], Seed),
    ];
    for mut bench in benches(&jar) {
        let water = bench.count(Water, EVERYWHERE);
        let (mut plants, mut rain) = (Vec::new(), Vec::new());
        for _ in 0..40 {
            plants.push(bench.run(15.0).count(Plant, EVERYWHERE));
            rain.push(
                bench.count(Steam, EVERYWHERE) > 0
                    && bench.within(0.5, |bench| bench.count(Water, [4, 20, 34, 54]) > 0),
            );
        }
        let last = &plants[24..];
        assert!(
            last.windows(2).any(|pair| pair[1] > pair[0] + 3)
                && last.windows(2).any(|pair| pair[1] + 3 < pair[0]),
            "{plants:?}"
        );
        assert!(rain[32..].contains(&true) && !bench.lab.is_settled(), "{rain:?}");
        assert!(bench.count(Water, [4, 2, 58, 54]) + bench.count(Steam, [4, 2, 58, 54]) > water * 9 / 10);
    }
}

#[test]
fn a_speck_of_plant_does_not_fill_a_pond() {
    for mut bench in benches(&[([0, 0, 60, 30], Water), ([60, 0, 62, 40], Wall), ([30, 0, 32, 2], Plant)]) {
        assert!(bench.run(60.0).count(Water, EVERYWHERE) > 60 * 30 - 20);
    }
}

#[test]
fn a_thick_layer_of_seeds_sprouts() {
    for mut bench in benches(&[([0, 0, 60, 6], Mud), ([0, 6, 60, 26], Seed), ([60, 0, 62, 40], Wall)]) {
        assert!(bench.within(15.0, |bench| bench.count(Plant, [0, 28, 60, 400]) > 50));
    }
}
