//! What holds of the rule whatever the field.

use super::tables::{random_field, random_table};
use super::{after, field_with};
use crate::base::random::Rng;
use crate::sand::materials::Material::*;
use crate::sand::materials::{Cell, CpuMaterials, Material, MaterialField, MaterialScene};

/// Blocks of these materials, anywhere.
fn jumble(seed: u32, materials: &[Material]) -> MaterialField {
    let mut rng = Rng::new(seed);
    let block = |_| {
        let cell = match materials[rng.roll(materials.len() as u32) as usize] {
            Sand => Cell::sand([0; 3].map(|_| rng.roll(256) as u8)),
            material => material.into(),
        };
        let most = if cell == Cell::WALL { 12 } else { 30 };
        ([rng.roll(90), rng.roll(70), 1 + rng.roll(30), 1 + rng.roll(most)], cell)
    };
    field_with(101, 83, &(0..24).map(block).collect::<Vec<_>>())
}

#[test]
fn matter_and_colours_are_kept_and_every_jumble_comes_to_rest() {
    let census = |field: &MaterialField| {
        let mut cells: Vec<_> = field.cells().map(|cell| cell.bits()).collect();
        cells.sort_unstable();
        cells
    };
    for seed in 0..24 {
        let field = jumble(seed, &[Water, Water, Oil, Sand, Oasis, Mud, Wall, Wall, Empty, Rubble]);
        let (rested, needed) = after(&field, seed, 7200);
        assert!(needed.is_some(), "jumble {seed} is still busy");
        assert!(census(&rested) == census(&field), "jumble {seed}");
    }
}

#[test]
fn conduction_and_motion_keep_heat_where_no_air_cools_it() {
    let mut field =
        field_with(40, 40, &[([0, 0, 40, 40], Metal), ([5, 5, 30, 15], Oil), ([5, 20, 30, 15], Rubble)]);
    for (index, heat) in field.heat.iter_mut().enumerate() {
        *heat = (index * 37 % 1500) as i16;
    }
    let total = |field: &MaterialField| field.heat.iter().map(|&heat| i64::from(heat)).sum::<i64>();
    let (evened, needed) = after(&field, 1, 100_000);
    assert_eq!(total(&evened), total(&field));
    let spread = evened.heat.iter().max().unwrap() - evened.heat.iter().min().unwrap();
    assert!(needed.is_some() && spread < 80, "{spread}");
}

#[test]
fn a_settled_field_stays_as_it_is_under_every_seed() {
    let blocks = [
        ([0, 0, 60, 9], Water),
        ([9, 20, 9, 9], Oil),
        ([30, 20, 9, 9], Sand),
        ([50, 20, 4, 4], MoltenWax),
        ([2, 30, 3, 3], Lava),
    ];
    let (mut field, needed) = after(&field_with(60, 40, &blocks), 1, 60_000);
    assert!(needed.is_some());
    let rested = field.clone();
    for (seed, step) in (0..40).flat_map(|seed| (0..8).map(move |step| (seed, 37 * seed + step))) {
        assert!(!field.step(seed, step) && field == rested);
    }
}

#[test]
fn eight_quiet_steps_mean_that_nothing_can_change_with_any_table() {
    let mut settled = 0;
    for seed in 0..40 {
        let table = random_table(seed, 5, 8);
        let mut engine = CpuMaterials::new(&random_field(&table, 5, [24, 20], 4, seed), seed);
        engine.step(1500);
        if engine.wait().unwrap().settled {
            settled += 1;
            let rested = engine.read_field().unwrap();
            let mut field = rested.clone();
            assert!((0..64).all(|step| !field.step(step, 3 * step)) && field == rested, "table {seed}");
        }
    }
    assert!(settled >= 10, "{settled}");
}

#[test]
fn no_side_is_favoured() {
    const SEEDS: u32 = 48;
    let pour = |material| vec![([26, 20, 12, 16], material)];
    let bomb = vec![([0, 0, 64, 20], Sand), ([29, 8, 6, 6], Gunpowder), ([31, 10, 2, 2], Blast)];
    for (blocks, material) in [(pour(Water), Water), (pour(Sand), Sand), (pour(Smoke), Smoke), (bomb, Sand)] {
        let field = field_with(64, 48, &blocks);
        let lean = |seed| {
            let field = after(&field, seed, 90).0;
            let places = field.area().points().filter(|&(x, y)| field.get(x, y).material() == material);
            places.map(|(x, _)| f64::from(x) - 31.5).sum::<f64>()
        };
        let leans: Vec<_> = (0..SEEDS).map(lean).collect();
        let mean = leans.iter().sum::<f64>() / f64::from(SEEDS);
        let variance = leans.iter().map(|lean| (lean - mean).powi(2)).sum::<f64>() / f64::from(SEEDS - 1);
        let error = (variance / f64::from(SEEDS)).sqrt();
        assert!(error > 0.0 && mean.abs() < 3.5 * error, "{blocks:?} leans by {mean:.1} ± {error:.1}");
    }
}

#[test]
fn every_state_that_the_rule_reaches_is_accepted_when_it_is_loaded() {
    let mut field = "cauldron:64x64".parse::<MaterialScene>().unwrap().build(1).unwrap();
    for (x, &material) in (0..).zip(Material::ALL) {
        field.set(x, 30, material);
    }
    for steps in [1, 5, 20, 100] {
        assert!(
            after(&field, 1, steps).0.is_sound()
                && after(&jumble(steps, Material::ALL), 1, steps).0.is_sound()
        );
    }
}
