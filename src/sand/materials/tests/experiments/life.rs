//! What grows, and what creatures do.

use super::{EVERYWHERE, benches};
use crate::sand::materials::Material::*;

#[test]
fn grass_needs_water_and_dies_back_without_it() {
    for mut bench in benches(&[([0, 0, 42, 30], Wall), ([0, 0, 40, 30], Empty), ([0, 0, 40, 4], Soil)]) {
        assert_eq!(bench.run(2.0).count(Grass, EVERYWHERE), 0);
        bench.paint([0, 4, 40, 6], Water);
        let grown = bench.run(10.0).count(Grass, EVERYWHERE);
        assert!(grown > 12, "{grown}");
        bench.paint([0, 0, 40, 4], Soil);
        assert!(bench.run(60.0).count(Grass, EVERYWHERE) < grown / 3);
    }
}

#[test]
fn fish_swim_all_over_a_pond_and_breed_only_on_algae() {
    let pond =
        [([0, 0, 62, 40], Wall), ([0, 0, 60, 40], Empty), ([0, 0, 60, 30], Water), ([2, 10, 6, 12], Fish)];
    for mut bench in benches(&pond) {
        assert!(bench.within(15.0, |bench| bench.count(Fish, [50, 0, 60, 30]) > 0));
        assert!(bench.count(Fish, EVERYWHERE) <= 8);
    }
    for mut bench in benches(&[&pond[..], &[([40, 5, 56, 25], Algae)]].concat()) {
        bench.run(180.0);
        assert!(
            bench.count(Fish, EVERYWHERE) > 10 && bench.count(Algae, EVERYWHERE) > 10,
            "the pond has died"
        );
    }
}

#[test]
fn ants_walk_over_a_wall_to_sugar_and_breed() {
    let yard =
        [([10, 0, 30, 1], Ant), ([50, 0, 53, 5], Wall), ([70, 0, 90, 6], Sugar), ([100, 0, 102, 200], Wall)];
    for mut bench in benches(&yard) {
        assert!(bench.within(30.0, |bench| bench.count(Ant, EVERYWHERE) > 24));
        assert!(bench.count(Sugar, EVERYWHERE) < 120);
    }
}

#[test]
fn birds_take_off_and_stay_in_the_air() {
    for mut bench in benches(&[([150, 0, 170, 1], Bird)]) {
        bench.run(10.0);
        let (all, aloft) = (bench.count(Bird, EVERYWHERE), bench.count(Bird, [0, 6, 320, 400]));
        assert!(aloft * 2 > all && bench.count(Bird, [130, 0, 190, 400]) * 2 < all, "{aloft} of {all}");
    }
}

#[test]
fn worms_burrow_down_to_buried_ash_and_make_soil_of_it() {
    let bed = [
        ([0, 0, 32, 40], Wall),
        ([0, 0, 30, 40], Empty),
        ([0, 0, 30, 4], Ash),
        ([0, 4, 30, 12], Sand),
        ([5, 12, 25, 13], Worm),
    ];
    for mut bench in benches(&bed) {
        assert!(bench.within(30.0, |bench| bench.count(Soil, EVERYWHERE) > 20));
    }
}
