//! Every kernel gives the scalar rule's field and reports, however it is batched and whatever sleeps.

use super::{field_with, gpu_engines};
use crate::base::random::Rng;
use crate::gpu;
use crate::sand::materials::Material::*;
use crate::sand::materials::{
    Cell, CpuMaterials, Material, MaterialEdit, MaterialEngine, MaterialField, MaterialScene,
};
use crate::sand::{Area, Engine, Stroke};

#[derive(Clone, Debug)]
enum Call {
    Step(u32),
    Edit(MaterialEdit),
    Watch(Vec<Area>),
    Restart(u32),
    Flush,
    Compare,
}

/// Makes the calls on the scalar engine and on every kernel. The scalar engine never skips a pixel,
/// so any pixel that slept when it could have changed shows as a difference.
fn assert_engines_agree(name: &str, field: &MaterialField, seed: u32, calls: &[Call]) {
    let run = |engine: &mut dyn MaterialEngine| {
        engine.load(field, &[field.area()], seed).unwrap();
        let mut seen = Vec::new();
        for call in calls.iter().chain([&Call::Compare]) {
            match call {
                Call::Step(steps) => engine.step(*steps),
                Call::Edit(edit) => engine.edit(edit.clone()),
                Call::Watch(regions) => {
                    engine.watch(regions).unwrap();
                    assert_eq!((engine.report(), engine.size()), (None, field.size()));
                }
                Call::Restart(seed) => engine.restart(*seed),
                Call::Flush => engine.flush().unwrap(),
                Call::Compare => seen.push((engine.read_field().unwrap(), engine.wait().unwrap().clone())),
            }
        }
        seen
    };
    let expected = run(&mut CpuMaterials::new(field, 0));
    let gpu = gpu::for_tests();
    for (kernel, mut engine) in gpu_engines(&gpu) {
        let seen = run(&mut engine);
        gpu.check().unwrap();
        for ((field, report), (right_field, right_report)) in seen.iter().zip(&expected) {
            if let Some((x, y)) =
                field.area().points().find(|&(x, y)| field.get(x, y) != right_field.get(x, y))
            {
                let (found, right, step) = (field.get(x, y), right_field.get(x, y), report.steps);
                panic!("{name} on {kernel}, step {step}: {found:?} at {x}, {y} should be {right:?}");
            }
            assert_eq!(report, right_report, "{name} on {kernel}");
        }
    }
}

fn any_cell(rng: &mut Rng, materials: &[Material]) -> Cell {
    let colour = [0; 3].map(|_| rng.roll(256) as u8);
    match materials[rng.roll(materials.len() as u32) as usize] {
        Sand => Cell::sand(colour),
        Photo => Cell::photo(colour),
        Source => Cell::source_of(Material::ALL[rng.roll(Material::ALL.len() as u32) as usize]),
        material => material.into(),
    }
}

/// Often on the border of a word or of a band.
fn any_area(rng: &mut Rng, [width, height]: [u32; 2]) -> Area {
    let mut place = |side: u32, border: u32| match rng.roll(2) {
        0 => rng.roll(side),
        _ => (rng.roll(side / border + 1) * border + rng.roll(3)).saturating_sub(2),
    };
    let (left, bottom) = (place(width, 32), place(height, 16));
    Area::new(left, bottom, 1 + rng.roll(2) * rng.roll(70), 1 + rng.roll(2) * rng.roll(20))
}

#[test]
fn every_pair_of_materials_meets_alike_at_odd_sizes_and_in_uneven_batches() {
    for (seed, [width, height]) in
        (0..).zip([[1, 1], [1, 40], [31, 17], [33, 1], [64, 16], [65, 33], [300, 70]])
    {
        let mut rng = Rng::new(seed);
        let field = MaterialField::from_fn(width, height, |_, _| match rng.roll(3) {
            0 => Cell::EMPTY,
            _ => any_cell(&mut rng, Material::ALL),
        });
        let calls: Vec<_> =
            [1, 1, 2, 9, 23].into_iter().flat_map(|steps| [Call::Step(steps), Call::Compare]).collect();
        assert_engines_agree(&format!("{width} x {height}"), &field.unwrap(), seed, &calls);
    }
}

#[test]
fn edits_on_borders_wake_all_that_can_move() {
    let calm = [Empty, Empty, Wall, Water, Water, Oil, Sand, Mud, Photo, Wood, Stone];
    for seed in 0..6 {
        let mut rng = Rng::new(seed);
        let size = [130 + rng.roll(200), 20 + rng.roll(40)];
        let ground = [Water, Sand, Oil][seed as usize % 3];
        let field = field_with(size[0], size[1], &[([0, 0, size[0], size[1] / 2], ground)]);
        let materials = if seed < 4 { &calm } else { Material::ALL };
        let mut calls = vec![Call::Step(20), Call::Compare];
        for _ in 0..12 {
            let (area, cell) = (any_area(&mut rng, size), any_cell(&mut rng, materials));
            let [from, to] =
                [[area.left, area.bottom], [area.right, area.top]].map(|at| at.map(|side| side as i32));
            match rng.roll(8) {
                0 => calls.push(Call::Edit(MaterialEdit::erase(area))),
                1 => calls.push(Call::Edit(MaterialEdit::release_photos(field.area()))),
                2 => calls.push(Call::Edit(MaterialEdit::brush(Stroke { from, to, radius: 2 }, cell))),
                3 => calls.push(Call::Watch((0..rng.roll(4)).map(|_| any_area(&mut rng, size)).collect())),
                _ => calls.push(Call::Edit(MaterialEdit::pattern(area, move |_, _| Some(cell)))),
            }
            calls.push(Call::Step(rng.roll(40)));
            calls.push(
                [Call::Flush, Call::Compare, Call::Compare, Call::Step(1)][rng.roll(4) as usize].clone(),
            );
        }
        calls.insert(calls.len() / 2, Call::Restart(seed + 100));
        assert_engines_agree(&format!("seed {seed}"), &field, seed, &calls);
    }
}

#[test]
fn blocks_that_fill_whole_tiles_wake_at_their_seams() {
    // Tall enough for several workgroups in a wave. Sand and liquids come up most, so that much moves.
    let common = [Empty, Empty, Empty, Water, Water, Oil, Sand, Wall, Wood, Gunpowder, Ice];
    for (seed, [width, height]) in (0..).zip([[256, 48], [256, 48], [200, 48], [96, 560]]) {
        let mut rng = Rng::new(seed);
        let mut block = |least: u32| {
            let materials = if rng.roll(5) == 0 { Material::ALL } else { &common };
            let corner = [32 * rng.roll(width / 32 + 1), rng.roll(height)];
            (
                [corner[0], corner[1], 32 * (least + rng.roll(3)), 2 + rng.roll(24)],
                any_cell(&mut rng, materials),
            )
        };
        let blocks: Vec<_> = (0..height / 3).map(|_| block(2)).collect();
        let mut calls = vec![Call::Step(1), Call::Compare, Call::Step(40), Call::Compare];
        for ([left, bottom, width, height], cell) in [1, 1, 3, 3].map(block) {
            let edit = MaterialEdit::pattern(Area::new(left, bottom, width, height), move |_, _| Some(cell));
            calls.extend([Call::Edit(edit), Call::Step(20), Call::Compare]);
        }
        assert_engines_agree(&format!("seed {seed}"), &field_with(width, height, &blocks), seed, &calls);
    }
}

#[test]
fn a_stream_wakes_the_next_tile_before_it_spills_into_it() {
    // Each stream is 96 pixels on from the last and one nearer to the right end of its tile.
    for (poured, ground) in [(Sand, Wall), (Water, Wall), (Lava, Ice), (Fire, Gunpowder), (Acid, Water)] {
        let sources = (0..16).map(|index| ([97 * index + 56, 11, 1, 1], Cell::source_of(poured)));
        let blocks: Vec<_> = sources.chain([([0, 0, 1600, 4], ground.into())]).collect();
        let calls = [Call::Step(30), Call::Compare, Call::Step(70)];
        assert_engines_agree(&format!("{poured:?} on {ground:?}"), &field_with(1600, 12, &blocks), 2, &calls);
    }
}

#[test]
fn a_gap_far_along_a_sleeping_lake_draws_water_from_its_other_end() {
    // Over 4096 pixels wide, tiles are two words.
    for width in [1000, 4200] {
        let field = field_with(width, 5, &[([0, 0, width - 9, 4], Water), ([width - 9, 0, 1, 5], Wall)]);
        let breach = MaterialEdit::pattern(Area::new(width - 9, 1, 1, 1), |_, _| Some(Cell::EMPTY));
        let calls = [Call::Step(30), Call::Compare, Call::Edit(breach), Call::Step(40)];
        assert_engines_agree(&format!("{width} wide"), &field, 3, &calls);
    }
}

#[test]
fn a_settled_pond_is_reported_and_costs_nothing() {
    let field = field_with(70, 30, &[([0, 0, 20, 20], Water), ([40, 20, 6, 6], Oil), ([50, 20, 5, 5], Sand)]);
    assert_engines_agree("a pond", &field, 1, &[Call::Step(100), Call::Compare, Call::Step(1_000_000)]);
    let gpu = gpu::for_tests();
    let mut engine = gpu_engines(&gpu).remove(0).1;
    engine.load(&field, &[], 1).unwrap();
    engine.step(1_000_000);
    assert!(engine.wait().unwrap().settled && engine.is_settled());
    let words = engine.usage().tiles_run;
    engine.step(500);
    assert_eq!((engine.wait().unwrap().steps, engine.usage().tiles_run), (1_000_500, words));
}

#[test]
fn the_benchmark_scenes_are_busy_everywhere_and_nearly_all_asleep() {
    let gpu = gpu::for_tests();
    let mut engine = gpu_engines(&gpu).remove(0).1;
    for (scene, shares) in [("cauldron:256x64", 0.99..=1.0), ("lake:2048x256", 0.001..=0.1)] {
        let field = scene.parse::<MaterialScene>().unwrap().build(1).unwrap();
        engine.load(&field, &[], 1).unwrap();
        engine.step(if scene.starts_with("lake") { 24 } else { 300 });
        engine.wait().unwrap();
        engine.step(16);
        engine.wait().unwrap();
        let pixels = field.width() * field.height();
        let awake = engine.activity().awake * 32.0 / pixels as f32;
        assert!(shares.contains(&awake), "{awake} of {scene} is awake");
        assert!(engine.usage().state_bytes * 8 <= 16 * u64::from(pixels));
    }
}
