//! The gallery's scenes do what the manual says.

use super::gpu_engines;
use crate::gpu;
use crate::sand::Area;
use crate::sand::materials::Material::{Ember, Fuse};
use crate::sand::materials::{MaterialField, MaterialScene};

#[test]
fn the_blast_leaves_too_little_of_the_dam_to_hold_the_lake() {
    let gpu = gpu::for_tests();
    let mut engine = gpu_engines(&gpu).remove(0).1;
    let scene = "dam:672x432".parse::<MaterialScene>().unwrap().build(1).unwrap();
    // Only the dam and the water beside it, lit at its crest.
    let mut field = MaterialField::new(96, 240).unwrap();
    field.area().points().for_each(|(x, y)| field.set(x, y, scene.get(200 + x, 96 + y)));
    field.set(45, 223, Ember);
    let lake_side = Area::new(36, 40, 1, 170);
    assert_eq!(field.counts(lake_side).of(Fuse), 170);
    for seed in 0..4 {
        engine.load(&field, &[lake_side], seed).unwrap();
        engine.step(400);
        let left = engine.wait().unwrap().regions[0].of(Fuse);
        assert!(left < 170 / 4, "{left} pixels of the wall stand with seed {seed}");
    }
}
