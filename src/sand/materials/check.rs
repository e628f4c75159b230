//! Whether a device can be trusted with a player's field.

use super::{
    Cell, CpuMaterials, Facing, GpuMaterials, Material, MaterialEdit, MaterialField, MaterialKernels,
    Materials,
};
use crate::base::error::{Error, Result};
use crate::base::random::Rng;
use crate::gpu::Gpu;
use crate::sand::{Area, Engine};

/// The sizes of the [`proving_ground`], each with its steps. The first reaches into a second layer of the
/// particles' texture. The second is the sandbox's largest, which gives every pass more than one workgroup.
pub(crate) const TRIALS: [([u32; 2], u32); 2] = [([205, 270], 32), ([1344, 864], 24)];
const STEPS_A_ROUND: u32 = 8;

/// Runs every pass on a device of its own, where a failure harms nothing, and compares the result with the
/// CPU's. Then it compiles the passes for `gpu`, so that no frame has to. It takes seconds.
pub(crate) fn check_shader(gpu: &Gpu) -> Result<()> {
    let trial = gpu.open_another()?;
    let verdict = matches_the_cpu(&trial);
    if !trial.check().and(verdict)? {
        return Err(Error::new(format!("{} gives wrong results for materials", gpu.name())));
    }
    start_on(gpu, &MaterialField::new(1, 1)?).map(drop)
}

pub(crate) fn matches_the_cpu(gpu: &Gpu) -> Result<bool> {
    for (size @ [width, height], steps) in TRIALS {
        let field = proving_ground(size)?;
        let (mut on_gpu, mut on_cpu) = (start_on(gpu, &field)?, CpuMaterials::new(&field, 1));
        for round in 0..steps / STEPS_A_ROUND {
            let run = |engine: &mut dyn Engine<Materials>| -> Result<_> {
                engine.watch(&[Area::new(0, 0, 150, 60), Area::new(width - 90, height - 60, 90, 60)])?;
                engine
                    .edit(MaterialEdit::fill(Area::new(9 + 31 * round, height - 40, 70, 2), Material::Lava));
                engine.edit(MaterialEdit::erase(Area::new(width - 50, 30 + 32 * round, 40, 3)));
                engine.step(STEPS_A_ROUND);
                Ok((engine.wait()?.clone(), engine.read_field()?))
            };
            if run(&mut on_gpu)? != run(&mut on_cpu)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn start_on(gpu: &Gpu, field: &MaterialField) -> Result<GpuMaterials> {
    GpuMaterials::start(&MaterialKernels::new(gpu.context.clone()), field, 1)
}

/// A field that gives every pass something to get wrong, across the borders of words and tiles. Its experiments
/// stand in the bottom left corner and, if there is room, in the top right one. Most of a large field sleeps.
pub(crate) fn proving_ground([width, height]: [u32; 2]) -> Result<MaterialField> {
    let ([across, up], _) = TRIALS[0];
    let (mut field, mut rng) = (MaterialField::new(width, height)?, Rng::new(1));
    let mut corners = vec![[0, 0]];
    if width >= 2 * across {
        corners.push([width - across, height.saturating_sub(up)]);
        for (index, x) in (0..).zip((40..width - 2 * across).step_by(128)) {
            // This grain falls into a tile that nothing else wakes.
            field.set(x, height.saturating_sub(64) / 32 * 32, Material::Sand);
            pile_on_a_fuse(&mut field, [x, height / 2], 1 + index / 2);
        }
    }
    for [left, bottom] in corners {
        for (x, y) in Area::new(0, 0, across, up).points() {
            field.set(left + x, bottom + y, experiments(x, y, &mut rng));
        }
    }
    Ok(field)
}

/// With a fuse of the right `length`, the top of the pile has fallen asleep by the time that it drops.
fn pile_on_a_fuse(field: &mut MaterialField, [x, bottom]: [u32; 2], length: u32) {
    for y in bottom + 1..bottom + 160 {
        for (x, material) in [(x - 1, Material::Wall), (x, Material::Salt), (x + 1, Material::Wall)] {
            field.set(x, y, material);
        }
    }
    for (x, y) in Area::new(x - 1, bottom - 1, 3, 2).points() {
        field.set(x, y, Material::Wall);
    }
    (bottom..bottom + 4).for_each(|y| field.set(x, y, Material::Gunpowder));
    (x + 1..=x + length).for_each(|x| field.set(x, bottom, Material::Fuse));
    field.set(x + length + 1, bottom, Material::Ember);
}

fn experiments(x: u32, y: u32, rng: &mut Rng) -> Cell {
    use Material::*;
    let mut any_of = |materials: &[Material]| {
        let facing = [Facing::Right, Facing::Up, Facing::Left, Facing::Down][rng.roll(4) as usize];
        Cell::new(materials[rng.roll(materials.len() as u32) as usize]).pointing(facing)
    };
    match (x, y) {
        // A tank with a nozzle, whose oil must level on its water.
        (2..32, 30..52) | (64..72, 20..52) => Oil.into(),
        (2..72, 2..52) | (72..100, 4..7) => Water.into(),
        (0..100, 0..60) => Wall.into(),
        (100..140, 0..40) => Cell::EMPTY,
        // Machines.
        (141.., 0..28) => {
            any_of(&[Battery, Metal, Metal, Gate, Pump, Pump, Pump, Source, Water, Water, Empty])
        }
        // A deep pile on ice that melts.
        (5..45, 60..62) => Heater.into(),
        (5..45, 62..64) => Ice.into(),
        (5..45, 64..200) => any_of(&[Sand, Salt]),
        (4..46, 60..200) => Wall.into(),
        // Portals, creatures and powered machines.
        (52..76, 62..64) => PortalIn.into(),
        (52..76, 64..70) => any_of(&[Sand, Water]),
        (80..98, 90..92) => PortalOut.into(),
        (52..98, 104..120) => any_of(&[Ant, Bird, Fish, Worm, Water, Water, Soil, Wall, Empty, Empty]),
        (52..98, 130..142) => any_of(&[Battery, Wire, Diode, Coil, HeatSensor, Blower, Valve, Water, Empty]),
        // Every reaction at once, in still air and in free fall.
        (140.., 40..110) if x / 3 % 3 != y / 3 % 3 => any_of(Material::ALL),
        (110.., 236..266) => {
            any_of(&[Empty, Empty, Empty, Empty, Sand, Water, Water, Oil, Steam, Lava, Snow])
        }
        // Blasts among things that break and at the top, and a wind over water.
        (150..180, 150..170) => any_of(&[Gunpowder, Gunpowder, Blast, Empty]),
        (60..70, 262..) => Blast.into(),
        (146..184, 146..174) => any_of(&[Glass, Stone, Wood]),
        (140..143, 196..210) => Fan.into(),
        (143..200, 190..198) => Water.into(),
        (140..202, 188..198) => Wall.into(),
        _ => Cell::EMPTY,
    }
}

#[test]
fn the_shader_passes_and_one_wrong_line_does_not() {
    let gpu = crate::gpu::for_tests();
    check_shader(&gpu).unwrap();
    let wrong = crate::gpu::shaders::tests::edited("materials/pressure.wgsl", "/ 3u + 1u", "/ 4u + 1u");
    assert!(check_shader(&gpu.with_sources(wrong)).unwrap_err().to_string().contains("wrong results"));
}
