//! Circuits.

use super::{Bench, EVERYWHERE, benches};
use crate::sand::materials::Material::*;
use crate::sand::materials::{Cell, Facing};

fn is_lit(bench: &Bench, [x, y]: [u32; 2]) -> bool {
    bench.lab.field.particle((x + bench.corner[0]) as i32, (y + bench.corner[1]) as i32).power() > 0
}

#[test]
fn a_battery_lights_gunpowder_through_a_whole_wire() {
    let circuit = [([10, 0, 14, 4], Battery), ([14, 0, 220, 2], Metal), ([214, 2, 218, 4], Gunpowder)];
    for mut bench in benches(&circuit) {
        assert!(bench.within(5.0, |bench| bench.count(Gunpowder, EVERYWHERE) < 4));
    }
    for mut bench in benches(&[&circuit[..], &[([100, 0, 101, 2], Empty)]].concat()) {
        assert_eq!(bench.run(10.0).count(Gunpowder, EVERYWHERE), 8);
    }
}

#[test]
fn a_switch_turns_a_lamp_on_and_off() {
    let circuit = [
        ([10, 10, 14, 14], Battery),
        ([14, 10, 60, 13], Metal),
        ([30, 9, 34, 14], Switch),
        ([60, 5, 80, 25], Lamp),
    ];
    for mut bench in benches(&circuit) {
        assert!(!bench.within(2.0, |bench| is_lit(bench, [79, 24])));
        bench.paint([30, 9, 34, 14], ClosedSwitch);
        assert!(!bench.run(1.0).within(2.0, |bench| !is_lit(bench, [79, 24])), "the lamp flickers");
        bench.paint([30, 9, 34, 14], Switch);
        assert!(!is_lit(bench.run(1.5), [79, 24]));
    }
}

#[test]
fn a_gate_that_is_wired_to_itself_is_a_clock() {
    let clock = [
        ([10, 10, 70, 40], Metal),
        ([13, 13, 67, 37], Empty),
        ([30, 8, 37, 15], Gate),
        ([70, 20, 76, 26], Lamp),
    ];
    for mut bench in benches(&clock) {
        let lit: Vec<_> = (0..240).map(|_| is_lit(bench.run(0.05), [72, 22])).collect();
        let flashes: Vec<_> = (1..lit.len()).filter(|&at| lit[at] && !lit[at - 1]).collect();
        let periods: Vec<_> = flashes.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert!(
            periods.len() >= 3 && periods.iter().all(|period| period.abs_diff(periods[0]) <= 3),
            "{flashes:?}"
        );
    }
}

#[test]
fn a_pump_stops_when_its_tank_is_full() {
    let machine = [
        ([0, 0, 140, 50], Wall.into()),
        ([2, 2, 80, 50], Cell::EMPTY),
        ([2, 2, 80, 44], Water.into()),
        ([84, 2, 114, 50], Cell::EMPTY),
        // The pump reaches from the bottom of the well, through the wall, into the tank.
        ([70, 36, 86, 40], Pump.into()),
        ([114, 8, 116, 10], Sensor.into()),
        ([116, 8, 122, 10], Metal.into()),
        ([120, 8, 122, 62], Metal.into()),
        ([81, 60, 122, 62], Metal.into()),
        ([81, 54, 83, 62], Metal.into()),
        ([79, 50, 85, 54], Cell::new(Gate).pointing(Facing::Down)),
        ([81, 40, 83, 50], Metal.into()),
        // A lip keeps the splashes off the sensor.
        ([110, 10, 114, 11], Wall.into()),
    ];
    for mut bench in benches(&machine) {
        let tank = |bench: &Bench| bench.count(Water, [84, 2, 114, 50]);
        let filled = tank(bench.run(20.0));
        assert!((30 * 6..30 * 18).contains(&filled) && tank(bench.run(5.0)) == filled, "{filled}");
        bench.paint([84, 2, 110, 30], Empty);
        assert!(bench.within(10.0, |bench| tank(bench) > 120), "it does not start again");
    }
}
