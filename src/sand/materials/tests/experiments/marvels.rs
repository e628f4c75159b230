//! Fireworks, weather, the kitchen and portals.

use super::{EVERYWHERE, benches};
use crate::sand::materials::Cell;
use crate::sand::materials::Material::*;

#[test]
fn a_rocket_climbs_and_bursts_in_colours() {
    for mut bench in
        benches(&[([140, 0, 158, 1], Fuse), ([139, 0, 140, 1], Ember), ([158, 0, 162, 2], Rocket)])
    {
        assert!(bench.within(5.0, |bench| bench.count(RedFlame, [0, 90, 320, 400]) > 10));
        assert!(bench.run(0.3).count(GreenFlame, [0, 90, 320, 400]) > 10);
        let across: Vec<_> = bench.places(RedFlame, EVERYWHERE).map(|[x, _]| x).collect();
        assert!(across.iter().max().unwrap() - across.iter().min().unwrap() > 40);
    }
}

#[test]
fn thermite_cuts_through_iron_that_burning_coal_cannot_melt() {
    for (fuel, cuts) in [(Thermite, true), (Coal, false)] {
        let crucible = [
            ([8, 20, 24, 50], Wall),
            ([10, 20, 22, 24], Iron),
            ([10, 24, 22, 36], fuel),
            ([10, 36, 22, 50], RedFlame),
        ];
        for mut bench in benches(&crucible) {
            assert_eq!(bench.within(8.0, |bench| bench.count(Iron, [10, 20, 22, 24]) < 24), cuts, "{fuel:?}");
        }
    }
}

#[test]
fn nitro_lies_quietly_until_something_heavy_falls_in_it() {
    for mut bench in benches(&[([0, 0, 42, 20], Wall), ([0, 0, 40, 20], Empty), ([0, 0, 40, 10], Nitro)]) {
        assert_eq!(bench.run(2.0).count(Nitro, EVERYWHERE), 400);
        bench.paint([14, 120, 26, 132], Rubble);
        assert!(bench.within(3.0, |bench| bench.count(Nitro, EVERYWHERE) < 100));
    }
}

#[test]
fn a_cloud_hangs_and_rains_and_a_storm_strikes_the_ground() {
    for mut bench in benches(&[([130, 150, 190, 160], Cloud)]) {
        assert!(bench.run(5.0).count(Water, EVERYWHERE) > 30);
        assert!(bench.count(Cloud, [120, 135, 200, 170]) > 450);
    }
    for mut bench in benches(&[([130, 150, 190, 160], StormCloud), ([0, 0, 320, 3], Sand)]) {
        assert!(bench.within(25.0, |bench| bench.count(Lightning, [0, 0, 320, 20]) > 0));
    }
}

#[test]
fn boiling_brine_leaves_its_salt() {
    let pan =
        [([8, 0, 42, 30], Wall), ([10, 0, 40, 2], Heater), ([10, 2, 40, 30], Empty), ([10, 2, 40, 6], Brine)];
    for mut bench in benches(&pan) {
        assert!(bench.within(20.0, |bench| bench.count(Brine, EVERYWHERE) == 0));
        assert!((15..60).contains(&bench.count(Salt, EVERYWHERE)));
    }
}

#[test]
fn a_portal_keeps_every_grain_and_its_colour_and_reaches_sleeping_tiles() {
    let red = Cell::sand([255, 0, 0]);
    let room = [
        ([8, 0, 32, 40], Wall.into()),
        ([10, 0, 30, 2], PortalIn.into()),
        ([10, 2, 30, 40], Cell::EMPTY),
        ([270, 150, 290, 152], PortalOut.into()),
        ([270, 152, 290, 153], Wall.into()),
    ];
    for mut bench in benches(&room) {
        bench.run(1.0).paint([10, 10, 30, 30], red);
        assert_eq!(bench.run(8.0).count(Sand, [200, 0, 320, 100]), 400);
        assert_eq!(bench.lab.field.cells().filter(|&cell| cell == red).count(), 400);
    }
}
