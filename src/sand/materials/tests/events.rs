//! The engines' record of what has happened.

use super::super::events::{self, Change, EVENTS};
use super::super::{
    CpuMaterials, GpuMaterials, Material, MaterialField, MaterialScene, MaterialSet, Materials,
};
use super::{field_with, kernels, tables};
use crate::gpu;
use crate::sand::Engine;

fn record_of(mut engine: impl Engine<Materials>, steps: u32) -> Vec<u32> {
    engine.step(steps);
    engine.wait().unwrap();
    engine.events()
}

#[test]
fn every_engine_keeps_the_same_record() {
    let gpu = gpu::for_tests();
    let cauldron = "cauldron:70x50".parse::<MaterialScene>().unwrap().build(2).unwrap();
    let made_up = tables::random_field(&tables::random_table(5, 40, 1), 40, [50, 40], 3, 5);
    for field in [cauldron, made_up] {
        let expected = record_of(CpuMaterials::reference(&field, 1), 30);
        assert!(expected.iter().filter(|&&step| step > 0).count() > 10);
        assert!(record_of(CpuMaterials::new(&field, 1), 30) == expected);
        assert!(record_of(GpuMaterials::start(&kernels(&gpu), &field, 1).unwrap(), 30) == expected);
    }
}

#[test]
fn the_record_has_what_happened_and_nothing_else() {
    use Material::*;
    let recipes = MaterialSet::built_in().reactions();
    assert!(events::of_reaction(recipes.len()) < EVENTS - 1, "the built-in reactions have an event each");
    let happened = |first: Material, second: Material| {
        let field: MaterialField = field_with(4, 1, &[([0, 0, 2, 1], first), ([2, 0, 2, 1], second)]);
        let record = record_of(CpuMaterials::new(&field, 1), 3000);
        (0..EVENTS).filter(|&event| record[event] > 0).collect::<Vec<_>>()
    };
    let dissolves = recipes.iter().position(|recipe| recipe.between == [vec![Acid], vec![Water]]).unwrap();
    assert_eq!(happened(Acid, Water), [events::of_reaction(dissolves)]);
    assert_eq!(happened(Water, Cooler), [events::of_change(Water.code(), Change::Cold)]);
    assert_eq!(happened(Oil, Water), [0; 0]);
}
