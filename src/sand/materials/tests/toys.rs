//! The materials do what the palette says of them.

use super::lab::Lab;
use super::{after, field_with};
use crate::sand::materials::Material::{self, *};

#[test]
fn each_pair_gives_what_it_should() {
    // Two blocks, one on the other, and what there must then be more of and less of.
    for (lower, upper, more, less) in [
        (Lava, Water, &[Rubble, Steam][..], &[Lava, Water][..]),
        (Sand, Lava, &[Glass], &[Sand]),
        (Lava, Wood, &[Ember, Fire], &[Wood]),
        (Lava, Oil, &[Fire], &[Oil]),
        (Lava, Gunpowder, &[Blast], &[Gunpowder]),
        (Lava, Methane, &[Blast], &[Methane]),
        (Lava, Fuse, &[Ember], &[Fuse]),
        (Lava, Ice, &[Steam], &[Ice]),
        (Ember, Water, &[Ash, Steam], &[Ember]),
        (Blast, Stone, &[Rubble], &[Stone]),
        (Plant, Salt, &[Ash], &[Plant]),
        (Plant, Acid, &[Methane], &[Plant, Acid]),
        (Steam, Plant, &[Straw], &[Plant]),
        (Mud, Seed, &[Sprout, Flower], &[Seed]),
        (Ash, Seed, &[Sprout, Flower], &[Seed]),
        (Ice, Salt, &[Water], &[Ice]),
        (Steam, Ice, &[Snow], &[Steam]),
        (Water, Snow, &[Water], &[Snow]),
        (Ash, Water, &[Mud], &[Ash]),
        (Heater, Shards, &[MoltenGlass], &[Shards]),
        (Photo, Water, &[Sand], &[Photo]),
        (Drain, Oil, &[Empty], &[Oil]),
    ] {
        let start = field_with(24, 40, &[([0, 0, 24, 6], lower), ([0, 6, 24, 6], upper)]);
        let (mut lab, mut unseen) = (Lab::new(start.clone(), 1), [more, less].map(<[Material]>::to_vec));
        for _ in 0..200 {
            lab.run(0.025);
            unseen[0].retain(|&material| lab.field.count(material) <= start.count(material));
            unseen[1].retain(|&material| lab.field.count(material) >= start.count(material));
        }
        assert_eq!(unseen, [[], []], "{upper:?} on {lower:?}");
    }
    let tank = after(&field_with(20, 20, &[([0, 0, 20, 4], Glass), ([0, 4, 20, 4], Acid)]), 1, 100);
    assert!(tank.1.is_some() && tank.0.count(Glass) == 80, "glass holds acid");
}

#[test]
fn lava_that_is_poured_on_water_lays_no_lid_on_it() {
    let field = after(&field_with(60, 80, &[([0, 0, 60, 40], Water), ([28, 50, 4, 30], Lava)]), 1, 400).0;
    assert!(field.count(Lava) == 0 && field.count(Stone) < 20, "{} pixels of stone", field.count(Stone));
}

#[test]
fn a_whole_source_pours_what_first_touched_any_of_it() {
    let field = after(&field_with(30, 40, &[([10, 30, 10, 2], Source), ([14, 32, 1, 1], Oil)]), 1, 120).0;
    assert!((10..20).all(|x| field.get(x, 30).pours() == Some(Oil)) && field.count(Oil) > 100);
}
