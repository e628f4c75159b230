//! The `wide` kernel's guess, its repairs and its fall-back, by the rows that the GPU counts.

use super::*;
use crate::gpu::tuning::{StepKernel, Storage};
use crate::sand::{CountedWork, Scene};

fn scene(name: &str) -> Field {
    name.parse::<Scene>().unwrap().build(1).unwrap()
}

/// Runs one batch on the `wide` kernel, checks its sand, and returns what it counted.
fn run_wide(field: &Field, steps: u32) -> CountedWork {
    let gpu = gpu::for_tests();
    let storage = if Storage::Texture.works_on(&gpu.device) { Storage::Texture } else { Storage::Buffer };
    let kernels = Kernels::new(gpu.with_tuning(Tuning { kernel: StepKernel::Wide, storage }));
    let (mut wide, mut cpu) = (GpuSand::start(&kernels, field, 1).unwrap(), CpuSand::new(field, 1));
    wide.step(steps);
    cpu.step(steps);
    assert!(wide.read_field().unwrap() == cpu.read_field().unwrap());
    assert_eq!(wide.wait().unwrap(), cpu.wait().unwrap());
    let counted = wide.counted_work().unwrap();
    assert!(counted.sequential_rows <= wide.batch_cost(steps).unwrap().sequential_rows);
    counted
}

#[test]
fn a_frame_of_falling_sand_runs_every_band_at_once_in_at_most_300_rows() {
    for name in ["churn:4096x4096", "rain:4096x4096"] {
        let counted = run_wide(&scene(name), 6);
        assert!(counted.workgroups_at_once >= 100 && counted.sequential_rows <= 300, "{name}: {counted:?}");
    }
}

#[test]
fn a_tower_defeats_the_guess_and_takes_at_most_half_as_many_rows_again_as_the_plain_chain() {
    // The plain chain climbs the tower's 96 bands, with each of five more steps two bands behind.
    let plain = (96 + 2 * 5) * 32;
    let rows = run_wide(&scene("tower:4096x4096"), 6).sequential_rows;
    assert!((plain..=plain * 3 / 2).contains(&rows), "{rows}");
}

/// A plug of sand, `bands` tall, that falls down a shaft for `delay` steps. The guess is that it goes on falling.
fn shaft(bands: u32, delay: u32) -> Field {
    let (plug, walls) = (Area::new(1, 1 + delay, 1, 32 * bands - 4 - delay), Area::new(0, 0, 3, 2048));
    field_with(3, 2048, &[(walls, Pixel::Wall), (Area::new(1, 1, 1, 2047), Pixel::Empty), (plug, Pixel::Mud)])
}

#[test]
fn rows_are_counted_as_they_ran_with_every_repair_and_the_chain() {
    assert_eq!(run_wide(&shaft(20, 6), 6).sequential_rows, 6 * (8 + 32));
    // When the plug lands, the news climbs a band with each repair.
    for bands in [2, 3, 5] {
        assert_eq!(run_wide(&shaft(bands, 0), 1).sequential_rows, 8 + 32 + (bands - 1) * 32);
    }
    // After eight repairs the chain runs all 64 bands, since a field starts dirty. Row 0 never runs.
    assert_eq!(run_wide(&shaft(20, 0), 1).sequential_rows, 8 + 32 + 8 * 32 + 2047);
}

#[test]
fn the_chain_takes_over_from_any_step_of_a_batch() {
    for delay in 0..6 {
        let mut field = shaft(20, delay);
        // Sand that is still falling when the chain takes over.
        field.fill(Area::new(1, 1500, 1, 70), Pixel::Oasis);
        assert!(run_wide(&field, 6).sequential_rows > (delay + 1) * 40 + 20 * 32);
    }
}
