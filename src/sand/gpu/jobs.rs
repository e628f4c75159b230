//! The parameters of single dispatches, and the schedule that turns steps into waves.

use bytemuck::{Pod, Zeroable};

use crate::sand::{Area, Edit};

/// Mirrors `Wave` in shaders/sand/wave.wgsl. Band `first_band + 2i` runs step `first_step - i`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Wave {
    pub seed: u32,
    pub first_band: u32,
    pub first_step: u32,
    pub bands: u32,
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

/// The waves that take a field of `bands` bands through `steps` steps from `first_step`.
///
/// Band b at step t needs band b - 1 at step t and band b + 1 at step t - 1, so it runs in wave
/// 2t + b.
pub(super) fn waves(seed: u32, first_step: u32, steps: u32, bands: u32) -> impl Iterator<Item = Wave> {
    let (steps, bands) = (u64::from(steps), u64::from(bands));
    let count = if steps == 0 { 0 } else { 2 * (steps - 1) + bands };
    (0..count).filter_map(move |wave| {
        let newest = (wave / 2).min(steps - 1);
        let first_band = wave - 2 * newest;
        let running = (bands - first_band).div_ceil(2).min(newest + 1);
        (running > 0).then(|| Wave {
            seed,
            first_band: first_band as u32,
            first_step: first_step.wrapping_add(newest as u32),
            bands: running as u32,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_band_runs_each_step_once_and_after_what_it_needs() {
        for (steps, bands) in (0..8).flat_map(|steps| (1..12).map(move |bands| (steps, bands))) {
            let mut done = vec![0; bands as usize];
            for wave in waves(0, 0, steps, bands) {
                let before = done.clone();
                for index in 0..wave.bands {
                    let (band, step) = ((wave.first_band + 2 * index) as usize, wave.first_step - index);
                    assert_eq!(before[band], step);
                    assert!(band == 0 || before[band - 1] == step + 1);
                    assert!(before.get(band + 1).is_none_or(|&above| above == step));
                    done[band] += 1;
                }
            }
            assert_eq!(done, vec![steps; bands as usize]);
        }
    }
}
