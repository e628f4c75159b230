//! The gallery's scenes do what their captions say, at half their size.

use super::lab::Lab;
use crate::sand::Area;
use crate::sand::materials::Material::{self, *};
use crate::sand::materials::MaterialScene;

fn scene(name: &str) -> Lab {
    Lab::new(format!("{name}:336x216").parse::<MaterialScene>().unwrap().build(1).unwrap(), 1)
}

fn count(lab: &Lab, material: Material, [left, bottom, right, top]: [u32; 4]) -> u32 {
    lab.field.counts(Area { left, bottom, right, top }).of(material)
}

/// Whether `is_so` holds at the end of one of so many seconds.
fn within(lab: &mut Lab, seconds: u32, is_so: impl Fn(&Lab) -> bool) -> bool {
    (0..seconds).any(|_| {
        lab.run(1.0);
        is_so(lab)
    })
}

#[test]
fn the_dam_holds_until_its_fuse_has_burnt_and_then_floods_the_village() {
    let mut lab = scene("dam");
    let (masonry, village) = (lab.field.count(Photo), [160, 0, 336, 100]);
    lab.run(4.0);
    assert!(lab.field.count(Photo) == masonry && count(&lab, Water, village) < 20);
    assert!(within(&mut lab, 20, |lab| count(lab, Water, village) > 1000));
}

#[test]
fn lava_goes_on_filling_the_volcanos_basin() {
    let (mut lab, basin) = (scene("volcano"), [88, 48, 122, 70]);
    let start = count(&lab, Lava, basin);
    assert!(within(&mut lab, 20, |lab| count(lab, Lava, basin) > start + 150));
}

#[test]
fn the_forest_burns_and_the_garden_grows() {
    let mut forest = scene("forest");
    let leaves = forest.field.count(Plant);
    assert!(within(&mut forest, 15, |lab| lab.field.count(Plant) < leaves * 3 / 4));
    let mut garden = scene("garden");
    let leaves = garden.field.count(Plant);
    assert!(within(&mut garden, 10, |lab| lab.field.count(Plant) > leaves + 100));
}

#[test]
fn the_sea_freezes_round_the_iceberg_and_the_hourglass_runs() {
    let (mut glacier, sea) = (scene("glacier"), [60, 10, 98, 45]);
    assert!(count(&glacier, Ice, sea) == 0 && within(&mut glacier, 10, |lab| count(lab, Ice, sea) > 200));
    assert!(within(&mut scene("hourglass"), 10, |lab| count(lab, Sand, [110, 0, 230, 60]) > 50));
}

#[test]
fn a_slow_flame_sets_off_the_fireworks_and_brings_the_sunset_down() {
    let mut fireworks = scene("fireworks");
    let powder = fireworks.field.count(Gunpowder);
    assert!(within(&mut fireworks, 15, |lab| lab.field.count(Gunpowder) < powder - 50));
    let mut mosaic = scene("mosaic");
    mosaic.run(2.0);
    assert!(mosaic.field.count(Sand) == 0 && within(&mut mosaic, 30, |lab| lab.field.count(Sand) > 1000));
}
