//! The parameters of single dispatches, and the schedule that turns steps into waves.

use bytemuck::{Pod, Zeroable};

use super::layout::{Shape, TILE};
use super::tuning::StepKernel;
use crate::sand::{Area, Edit};

/// Invocations in a workgroup of the serial kernel.
const SERIAL_LANES: u32 = 8;
/// llvmpipe silently ends an invocation's loops after 65,535 iterations in all.
const LOOP_BUDGET: u32 = 60_000;

/// Mirrors `Waves` in shaders/sand/wave.wgsl: some of the waves of a batch of steps.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Waves {
    pub seed: u32,
    pub first_step: u32,
    pub steps: u32,
    pub first_wave: u32,
    pub end_wave: u32,
}

/// Mirrors `EditJob` in shaders/sand/edit.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct EditJob {
    pub left: u32,
    pub bottom: u32,
    pub right: u32,
    pub top: u32,
    pub replaces: u32,
    pub pixel: u32,
    pub stroke_from: [i32; 2],
    pub stroke_to: [i32; 2],
    pub radius: i32,
    pub cross_limit: i32,
}

impl EditJob {
    pub fn new(Edit { area: Area { left, bottom, right, top }, stroke, replaces, pixel }: Edit) -> Self {
        let job = Self { left, bottom, right, top, replaces, pixel: pixel as u32, ..Self::zeroed() };
        stroke.map_or(job, |stroke| Self {
            stroke_from: stroke.from,
            stroke_to: stroke.to,
            radius: stroke.radius as i32,
            cross_limit: stroke.cross_limit(),
            ..job
        })
    }
}

/// Mirrors `TilePass` in shaders/sand/step_tiles.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TilePass {
    pub seed: u32,
    pub step: u32,
    pub first_column: u32,
    pub first_band: u32,
}

/// Mirrors `PourJob` in shaders/sand/pour.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PourJob {
    pub first: [u32; 2],
    pub second: [u32; 2],
    pub third: [u32; 2],
    pub pixel: u32,
    pub limit: u32,
    pub step: u32,
    pub unused: u32,
}

/// One dispatch of the step kernel.
pub(super) struct StepJob {
    pub waves: Waves,
    pub workgroups: u32,
    /// Runs of one band for one step.
    pub turns: u32,
}

/// The dispatches that take a field through `steps` steps, at least one, from `first_step`.
///
/// Band b at step t needs band b - 1 at step t and band b + 1 at step t - 1, so it runs in wave
/// 2t + b.
pub(super) fn step_jobs(
    seed: u32,
    first_step: u32,
    steps: u32,
    shape: Shape,
    kernel: StepKernel,
) -> impl Iterator<Item = StepJob> {
    let lanes = if kernel == StepKernel::Serial { SERIAL_LANES } else { 1 };
    let fits_one_workgroup = kernel == StepKernel::Serial && steps.min(shape.bands.div_ceil(2)) <= lanes;
    let length = if fits_one_workgroup { waves_a_dispatch(shape) } else { 1 };
    let all = 2 * (steps - 1) + shape.bands;
    (0..all).step_by(length as usize).map(move |first_wave| {
        let end_wave = (first_wave + length).min(all);
        let turns = (first_wave..end_wave).map(|wave| turns_in(wave, steps, shape.bands));
        StepJob {
            waves: Waves { seed, first_step, steps, first_wave, end_wave },
            workgroups: turns.clone().max().unwrap_or(0).div_ceil(lanes),
            turns: turns.sum(),
        }
    })
}

/// Twin of `turn_in_wave` in shaders/sand/wave.wgsl.
fn turns_in(wave: u32, steps: u32, bands: u32) -> u32 {
    let newest = (wave / 2).min(steps - 1);
    (bands - (wave - 2 * newest)).div_ceil(2).min(newest + 1)
}

/// A dispatch costs a software adapter as much as a small wave, so a lone workgroup runs many waves
/// with barriers between them. Each may pass over its band three times: to test for free fall, to
/// drop some lanes' bands, and to scan the others'.
fn waves_a_dispatch(shape: Shape) -> u32 {
    (LOOP_BUDGET / (3 * (TILE + 4) * (shape.spans + 2))).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sand::Field;

    #[test]
    fn the_dispatches_hold_every_wave_once_and_every_turn() {
        for kernel in [StepKernel::Serial, StepKernel::Wide] {
            for (steps, bands) in (1..20).flat_map(|steps| (1..20).map(move |bands| (steps, bands))) {
                let shape = Shape::new(&Field::new(1000, bands * TILE).unwrap());
                let (mut next_wave, mut turns) = (0, 0);
                for job in step_jobs(0, 0, steps, shape, kernel) {
                    assert_eq!(job.waves.first_wave, next_wave);
                    assert!(
                        job.waves.end_wave == next_wave + 1 || job.workgroups == 1,
                        "workgroups cannot wait for each other"
                    );
                    (next_wave, turns) = (job.waves.end_wave, turns + job.turns);
                }
                assert_eq!((next_wave, turns), (2 * (steps - 1) + bands, steps * bands));
            }
        }
    }
}
