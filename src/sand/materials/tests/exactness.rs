//! Every engine gives the plain rule's field and reports, however it is batched and whatever sleeps.

use super::tables::{random_field, random_table};
use super::{engines, field_with, kernels};
use crate::base::random::Rng;
use crate::gpu;
use crate::sand::materials::Material::*;
use crate::sand::materials::table::MAX_MATERIALS;
use crate::sand::materials::{
    Cell, GpuMaterials, Material, MaterialEdit, MaterialField, MaterialKernels, MaterialScene, Materials,
};
use crate::sand::{Area, Engine, Shape, Stroke};

#[derive(Clone, Debug)]
enum Call {
    Step(u32),
    Edit(MaterialEdit),
    Watch(Vec<Area>),
    Restart(u32),
    Flush,
    Compare,
}

/// Makes the calls on every engine. The plain rule never skips a pixel,
/// so any pixel that slept when it could have changed shows as a difference.
fn assert_engines_agree(name: &str, field: &MaterialField, seed: u32, calls: &[Call]) {
    let run = |engine: &mut dyn Engine<Materials>| {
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
    let gpu = gpu::for_tests();
    let mut engines = engines(&gpu);
    let expected = run(&mut *engines.remove(0).1);
    for (kernel, mut engine) in engines {
        let seen = run(&mut *engine);
        gpu.check().unwrap();
        for ((field, report), (right_field, right_report)) in seen.iter().zip(&expected) {
            let place = format!("{name} on {kernel}, step {}", report.steps);
            for (x, y) in field.area().points().map(|(x, y)| (x as i32, y as i32)) {
                let (found, right) = (field.site(x, y), right_field.site(x, y));
                assert!(found == right, "{place}: {found:x?} at {x}, {y} should be {right:x?}");
            }
            assert!(field.air == right_field.air, "{place}: the air differs");
            assert_eq!(report, right_report, "{place}");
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

/// Often on the border of a tile.
fn any_area(rng: &mut Rng, [width, height]: [u32; 2]) -> Area {
    let mut place = |side: u32, border: u32| match rng.roll(2) {
        0 => rng.roll(side),
        _ => (rng.roll(side / border + 1) * border + rng.roll(3)).saturating_sub(2),
    };
    let (left, bottom) = (place(width, 32), place(height, 32));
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
        let size = [100 + rng.roll(100), 40 + rng.roll(50)];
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
fn made_up_materials_behave_alike() {
    for seed in 0..12 {
        let count = [6, 12, 40, MAX_MATERIALS as u32][seed as usize % 4];
        let table = random_table(seed, count, [2, 4, 12][seed as usize % 3]);
        let field =
            random_field(&table, count, [97 + seed, 70 - seed], [1, 3, 7, 20, 40][seed as usize % 5], seed);
        let calls: Vec<_> =
            [1, 1, 7, 20, 35].into_iter().flat_map(|steps| [Call::Step(steps), Call::Compare]).collect();
        assert_engines_agree(&format!("table {seed}"), &field, seed, &calls);
    }
}

/// Lets the field fall asleep, makes one small edit, and checks that it changed something in `afar`.
fn assert_reaches_sleeping_tiles(
    name: &str,
    field: &MaterialField,
    edit: MaterialEdit,
    afar: Area,
    steps: u32,
) {
    let (mut asleep, needed) = super::after(field, 3, 2000);
    assert!(needed.is_some(), "{name} never rests");
    let calls = [Call::Step(12), Call::Edit(edit.clone()), Call::Step(2), Call::Compare, Call::Step(steps)];
    assert_engines_agree(name, &asleep, 3, &calls);
    asleep.edit(&edit);
    let woken = super::after(&asleep, 3, steps).0;
    assert!(afar.points().any(|(x, y)| woken.get(x, y) != asleep.get(x, y)), "{name} changed nothing afar");
}

fn clearing(left: u32, bottom: u32, width: u32, height: u32) -> MaterialEdit {
    MaterialEdit::pattern(Area::new(left, bottom, width, height), |_, _| Some(Cell::EMPTY))
}

#[test]
fn a_breach_draws_water_from_the_far_end_of_a_sleeping_pipe() {
    let blocks = [
        ([0, 0, 300, 40], Wall),
        ([2, 2, 10, 38], Water),
        ([2, 2, 270, 12], Water),
        ([274, 0, 26, 40], Empty),
    ];
    let field = field_with(300, 44, &blocks);
    assert_reaches_sleeping_tiles("a pipe", &field, clearing(272, 4, 2, 3), Area::new(2, 30, 10, 10), 24);
}

#[test]
fn a_tall_sleeping_pile_drops_whole_when_its_floor_goes() {
    // It crosses from one layer of the GPU's texture to the next.
    let field = field_with(14, 330, &[([0, 20, 14, 310], Wall), ([2, 22, 10, 290], Sand)]);
    assert_reaches_sleeping_tiles("a pile", &field, clearing(2, 20, 10, 2), Area::new(2, 305, 10, 7), 12);
}

#[test]
fn a_sleeping_straw_lets_go_of_its_foot_when_its_cap_goes() {
    let blocks = [([0, 30, 12, 200], Wall), ([3, 31, 4, 190], Water), ([3, 30, 4, 1], Stone)];
    let calls = [
        Call::Step(20),
        Call::Edit(clearing(3, 221, 4, 9)),
        Call::Step(3),
        Call::Compare,
        Call::Step(20),
        Call::Edit(clearing(3, 30, 4, 1)),
        Call::Step(20),
    ];
    assert_engines_agree("a straw", &field_with(12, 230, &blocks), 1, &calls);
}

#[test]
fn a_blast_and_a_spark_cross_sleeping_tiles() {
    let blocks = [
        ([0, 0, 200, 2], Metal),
        ([150, 2, 8, 8], Wall),
        ([151, 2, 6, 8], Gunpowder),
        ([170, 2, 3, 30], Glass),
    ];
    let battery = MaterialEdit::pattern(Area::new(50, 0, 1, 1), |_, _| Some(Battery.into()));
    assert_reaches_sleeping_tiles(
        "a fuse wire",
        &field_with(200, 40, &blocks),
        battery,
        Area::new(151, 2, 6, 8),
        190,
    );
}

#[test]
fn heat_wind_and_throws_wake_a_sleeping_field_alike() {
    let field =
        field_with(130, 70, &[([0, 0, 64, 20], Water), ([64, 0, 2, 30], Wall), ([66, 0, 64, 12], Sand)]);
    let disc = |at: [i32; 2]| Shape::Round(Stroke { from: at, to: at, radius: 9 });
    for (name, edit) in [
        ("heat", MaterialEdit::heat(disc([31, 18]), 700)),
        ("cold", MaterialEdit::heat(disc([31, 18]), -200)),
        ("a gale", MaterialEdit::blow(disc([32, 24]), [127, -60])),
        ("a throw", MaterialEdit::throw(disc([96, 10]), [-50, 90])),
        ("a pull", MaterialEdit::pull(disc([96, 10]), [100, 40])),
    ] {
        assert_reaches_sleeping_tiles(name, &field, edit, field.area(), 14);
    }
}

#[test]
fn the_largest_sides_run_within_the_least_limits() {
    // An adapter of its own, since on OpenGL the end of this device would stop the shared one from drawing.
    let gpu = gpu::Gpu::headless(&gpu::GpuOptions::default()).unwrap();
    let least =
        wgpu::DeviceDescriptor { required_limits: wgpu::Limits::downlevel_defaults(), ..Default::default() };
    let (device, queue) = pollster::block_on(gpu.adapter.request_device(&least)).unwrap();
    let kernels = MaterialKernels::new(gpu::Context::new(&device, &queue));
    for [width, height] in [[8192, 5], [5, 8192]] {
        let cell = |x: u32, y: u32| {
            [Water, Water, Water, Water, Empty, Oil, Lava]
                [(x.max(y) / 1000 + x.min(y) / 4 * (x + y)) as usize % 7]
        };
        let mut field = MaterialField::from_fn(width, height, |x, y| cell(x, y).into()).unwrap();
        let mut engine = GpuMaterials::start(&kernels, &field, 5).unwrap();
        Engine::step(&mut engine, 9);
        for step in 0..9 {
            field.step(5, step);
        }
        assert_eq!(Engine::read_field(&mut engine).unwrap(), field);
    }
}

#[test]
fn a_settled_pond_is_reported_and_costs_nothing() {
    let field = field_with(50, 30, &[([0, 0, 20, 12], Water), ([30, 10, 6, 6], Oil), ([40, 10, 5, 5], Sand)]);
    assert_engines_agree("a pond", &field, 1, &[Call::Step(100), Call::Compare, Call::Step(1_000_000)]);
    let gpu = gpu::for_tests();
    let rested = super::after(&field, 1, 1_000_000).0;
    for (name, mut engine) in engines(&gpu) {
        engine.load(&rested, &[], 1).unwrap();
        engine.step(1_000_000);
        assert!(engine.wait().unwrap().settled && engine.is_settled(), "{name}");
        let tiles = engine.usage().tiles_run;
        engine.step(500);
        assert_eq!((engine.wait().unwrap().steps, engine.usage().tiles_run), (1_000_500, tiles), "{name}");
    }
}

#[test]
fn the_benchmark_scenes_are_busy_everywhere_and_asleep_away_from_the_stream_and_the_surface() {
    let gpu = gpu::for_tests();
    for (scene, shares) in [("cauldron:127x63", 0.99..=1.0), ("lake:2047x383", 0.001..=0.55)] {
        let field = scene.parse::<MaterialScene>().unwrap().build(1).unwrap();
        let warm = super::after(&field, 1, 300).0;
        for (name, mut engine) in engines(&gpu)
            .into_iter()
            .enumerate()
            .filter_map(|(index, engine)| (index == 1 || engine.0 == "the shader").then_some(engine))
        {
            engine.load(&warm, &[], 1).unwrap();
            engine.step(12);
            engine.wait().unwrap();
            let awake = engine.activity().dirty_tiles as f32 / engine.usage().tiles as f32;
            assert!(shares.contains(&awake), "{awake} of {scene} is awake on {name}");
        }
    }
}

#[test]
fn a_step_is_a_few_dispatches_at_any_size() {
    let gpu = gpu::for_tests();
    let cost = |side| {
        let engine =
            GpuMaterials::start(&kernels(&gpu), &MaterialField::new(side, side).unwrap(), 0).unwrap();
        engine.batch_cost(1).unwrap()
    };
    assert!(cost(40).dispatches == cost(1024).dispatches && cost(40).dispatches <= 24);
}

#[test]
fn an_engine_whose_kernel_fails_its_trial_never_reports() {
    let gpu = gpu::for_tests();
    let wrong =
        gpu::shaders::tests::edited("materials/sweep.wgsl", "abs(across) > DRIFT", "abs(across) < DRIFT");
    let (kernels, field) = (kernels(&gpu.with_sources(wrong)), MaterialField::new(8, 8).unwrap());
    let mut engine = GpuMaterials::start_on_trial(&kernels, &field, 1).unwrap();
    assert!(engine.wait().unwrap_err().to_string().contains("wrong results"));
    assert!(engine.flush().is_err() && engine.read_field().is_err() && engine.report().is_none());
}

pub(super) fn assert_steps_agree(name: &str, field: &MaterialField, steps: u32) {
    assert_engines_agree(name, field, 1, &[Call::Step(steps)]);
}

#[test]
fn portals_creatures_and_circuits_agree_across_sleeping_tiles() {
    let blocks = [
        ([0, 0, 40, 2], PortalIn),
        ([0, 2, 40, 12], Water),
        ([10, 6, 14, 8], Fish),
        ([5, 20, 20, 6], Sand),
        ([40, 0, 2, 40], Wall),
        ([200, 90, 12, 2], PortalOut),
        ([120, 0, 8, 1], Ant),
        ([130, 40, 4, 2], Bird),
        ([60, 100, 2, 6], Battery),
        ([62, 100, 2, 6], Diode),
        ([64, 100, 3, 6], Blower),
        ([60, 106, 2, 4], Coil),
        ([60, 110, 2, 2], HeatSensor),
        ([62, 110, 2, 2], Delay),
        ([64, 110, 2, 2], Lamp),
        ([160, 0, 3, 1], LitRocket),
        ([100, 60, 4, 4], BlackHole),
    ];
    assert_steps_agree("machines", &field_with(230, 130, &blocks), 170);
}
