//! Falling, splashing and pressure.

use super::{EVERYWHERE, benches};
use crate::sand::materials::Material::*;

#[test]
fn a_block_speeds_up_as_it_falls_and_stays_in_one_piece() {
    for material in [Sand, Water] {
        for mut bench in benches(&[([100, 150, 140, 195], material)]) {
            let tops = [0; 3].map(|_| bench.run(0.25).top(material, EVERYWHERE));
            assert!(
                tops[1] - tops[2] > (tops[0] - tops[1]) + 20 && tops[0] - tops[1] > (195 - tops[0]) + 20,
                "{tops:?}"
            );
            assert_eq!(bench.count(material, [100, tops[2] - 45, 140, tops[2]]), 40 * 45);
        }
    }
}

#[test]
fn a_dam_break_runs_to_the_far_wall_throws_spray_and_levels() {
    for mut bench in benches(&[([0, 0, 90, 150], Water)]) {
        assert!(bench.within(4.0, |bench| bench.count(Water, [319, 0, 320, 200]) > 0));
        let is_spray =
            |bench: &super::Bench, [x, y]: [u32; 2]| y > 8 && bench.count(Water, [x, y - 8, x + 1, y]) == 0;
        assert!(bench.within(1.0, |bench| {
            bench.places(Water, [90, 0, 320, 200]).filter(|&at| is_spray(bench, at)).count() > 20
        }));
        // Depths are taken over eight columns, so that a drop in the air is no tooth of a comb.
        for _ in 0..4 {
            bench.run(0.5);
            let depths: Vec<_> =
                (0..40).map(|x| bench.count(Water, [8 * x, 0, 8 * x + 8, 200]) / 8).collect();
            assert!(depths.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 12), "a cliff in {depths:?}");
        }
        let [lowest, highest] = bench.run(13.0).levels(Water, 0..320);
        assert!(bench.lab.is_settled() && highest - lowest <= 1);
    }
}

#[test]
fn sand_that_is_dropped_in_a_pond_splashes() {
    for side in [16, 30, 60] {
        for mut bench in benches(&[([0, 0, 320, 30], Water), ([130, 130, 130 + side, 130 + side], Sand)]) {
            // Water that has only welled up through the sand does not count.
            let thrown = |bench: &super::Bench| {
                bench.count(Water, [0, 45, 126, 400]) + bench.count(Water, [134 + side, 45, 320, 400])
            };
            assert!(bench.within(2.0, |bench| thrown(bench) >= 10), "a block of {side}");
            assert!(
                bench.within(25.0, |bench| bench.lab.is_settled()),
                "a block of {side} leaves the pond restless"
            );
        }
    }
}

#[test]
fn a_u_tube_levels() {
    let tube = [
        ([40, 0, 280, 195], Wall),
        ([50, 20, 80, 195], Empty),
        ([240, 20, 270, 195], Empty),
        ([50, 20, 270, 34], Water),
        ([50, 20, 80, 184], Water),
    ];
    for mut bench in benches(&tube) {
        bench.run(15.0);
        let [left, right] = [50, 240].map(|x| bench.levels(Water, x..x + 30));
        assert!(left[1].max(right[1]) - left[0].min(right[0]) <= 2, "{left:?} and {right:?}");
    }
}

#[test]
fn a_pipe_drains_through_a_ragged_surface() {
    let mut blocks = vec![([0, 0, 320, 40], Water)];
    blocks.extend((0..160).map(|tooth| ([2 * tooth, 40, 2 * tooth + 1, 41], Water)));
    blocks.extend([([143, 10, 149, 120], Wall), ([144, 10, 148, 120], Water)]);
    for mut bench in benches(&blocks) {
        assert!(bench.run(15.0).top(Water, EVERYWHERE) <= 43);
    }
}

#[test]
fn a_room_under_water_fills_through_its_door() {
    let blocks = [
        ([0, 0, 320, 120], Water),
        ([200, 0, 260, 50], Wall),
        ([204, 0, 256, 46], Empty),
        ([200, 0, 204, 16], Empty),
    ];
    for mut bench in benches(&blocks) {
        assert_eq!(bench.run(15.0).count(Water, [204, 0, 256, 46]), 52 * 46);
    }
}

#[test]
fn a_deeper_hole_throws_a_faster_arc() {
    let reach = |hole: u32| {
        let tank = [
            ([0, 0, 64, 196], Wall),
            ([2, 60, 60, 190], Water),
            ([2, 190, 60, 196], Empty),
            ([60, hole, 64, hole + 3], Empty),
        ];
        // How far the jet has gone when it has fallen by 10 pixels, and by 40.
        let arcs = benches(&tank).map(|mut bench| {
            bench.run(0.6);
            [10, 40].map(|fall| bench.middle(Water, [64, hole - fall - 4, 320, hole - fall + 4])[0] - 64.0)
        });
        arcs.collect::<Vec<_>>()
    };
    for (shallow, deep) in reach(160).into_iter().zip(reach(70)) {
        assert!(deep[1] > 1.6 * shallow[1] && shallow[0] > 20.0, "{shallow:?} and {deep:?}");
        assert!(
            [shallow, deep].iter().all(|arc| (1.6..2.4).contains(&(arc[1] / arc[0]))),
            "no parabola: {shallow:?}, {deep:?}"
        );
    }
}

#[test]
fn an_upward_nozzle_keeps_reaching_half_the_head() {
    let fountain = [
        ([0, 0, 190, 40], Wall),
        ([0, 0, 104, 195], Wall),
        ([2, 8, 100, 190], Water),
        ([2, 190, 100, 195], Empty),
        ([100, 8, 180, 16], Water),
        ([177, 8, 180, 40], Water),
    ];
    for mut bench in benches(&fountain) {
        for _ in 0..3 {
            assert!(bench.within(1.0, |bench| bench.count(Water, [140, 115, 220, 400]) > 10));
            bench.run(0.5);
        }
    }
}

#[test]
fn a_primed_siphon_empties_a_tank_down_to_its_inlet() {
    let siphon = [
        ([20, 80, 130, 170], Wall),
        ([24, 84, 126, 150], Water),
        ([24, 150, 126, 170], Empty),
        ([100, 96, 114, 194], Wall),
        ([100, 180, 170, 194], Wall),
        ([156, 40, 170, 194], Wall),
        ([104, 96, 110, 190], Water),
        ([104, 184, 166, 190], Water),
        ([160, 40, 166, 190], Water),
    ];
    for mut bench in benches(&siphon) {
        let level = bench.run(25.0).top(Water, [24, 84, 100, 170]);
        assert!((93..=98).contains(&level) && bench.lab.is_settled(), "{level}");
        assert_eq!(bench.count(Water, [160, 40, 166, 180]), 0);
    }
}

#[test]
fn layers_sort_themselves_and_gas_bubbles_up() {
    let upside_down = [
        ([160, 0, 320, 200], Wall),
        ([0, 0, 160, 20], Oil),
        ([10, 20, 90, 70], Water),
        ([60, 70, 100, 80], Sand),
        ([130, 0, 140, 6], Smoke),
    ];
    for mut bench in benches(&upside_down) {
        assert!(bench.within(2.0, |bench| bench.count(Smoke, [0, 80, 160, 400]) > 10));
        bench.run(40.0);
        let [lowest, highest] = bench.levels(Oil, 0..160);
        let surface = bench.top(Water, EVERYWHERE);
        assert!(
            highest - lowest <= 1 && bench.count(Oil, [0, 0, 160, surface - 4]) == 0,
            "{lowest}, {highest}, {surface}"
        );
        let lies_on_liquid = |&[x, y]: &[u32; 2]| y > 0 && bench.count(Sand, [x, y - 1, x + 1, y]) == 0;
        assert_eq!(bench.places(Sand, EVERYWHERE).filter(lies_on_liquid).count(), 0);
    }
}

#[test]
fn a_tank_with_oil_on_top_leaks_water() {
    let tank = [
        ([0, 0, 64, 150], Wall),
        ([2, 30, 60, 100], Water),
        ([2, 100, 60, 120], Oil),
        ([2, 120, 60, 150], Empty),
        ([60, 32, 64, 35], Empty),
    ];
    for mut bench in benches(&tank) {
        assert!(
            bench.run(3.0).count(Water, [64, 0, 320, 200]) > 300 && bench.count(Oil, [64, 0, 320, 200]) == 0
        );
    }
}
