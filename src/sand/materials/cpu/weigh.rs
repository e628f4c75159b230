//! The load that enters each tile from above, kept from step to step. A change wakes the tiles that it reaches.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::super::particle::{Particle, Phase};
use super::super::rule::load::{GAP_SHIFT, Load, MAX_DEPTH, MAX_GAP, OF_LIQUID, ROOF_SHIFT, Roof};
use super::grid::{Grid, TILE, in_parallel};
use super::lanes::{Ints, Particles, has, load, splat, store, width};
use super::sleep::Sleep;

/// [`Load::onto`], a vector at a time.
#[inline(always)]
pub(super) fn onto<S: Simd>(simd: S, above: Ints<S>, particles: Particles<S>) -> Ints<S> {
    let (depth, gap, roof) = (above & 0xff, above & (3 << GAP_SHIFT), above & (3 << ROOF_SHIFT));
    let hangs = (gap | roof).simd_eq(Load::UNDER_SOLID.0);
    let weighs = particles.is_heavy() & (particles.is_grounded() | hangs);
    let is_liquid = particles.is(Phase::Liquid);
    let is_new_pile = depth.simd_gt(0) & (is_liquid ^ has::<S>(above, OF_LIQUID as u32));
    let new_pile = is_liquid.select(splat(simd, 1 | (Roof::Powder as i32) << ROOF_SHIFT), splat(simd, 1));
    let piled = is_new_pile.select(new_pile, (depth + 1).min(MAX_DEPTH) | roof)
        | is_liquid.select(splat(simd, OF_LIQUID), splat(simd, 0));
    let is_bridged = depth.simd_gt(0) & gap.simd_lt(MAX_GAP << GAP_SHIFT);
    let bridged = is_bridged.select(above + (1 << GAP_SHIFT), splat(simd, 0));
    particles.is_solid().select(splat(simd, Load::UNDER_SOLID.0), weighs.select(piled, bridged))
}

pub(super) fn weigh(
    level: Level,
    threads: usize,
    grid: Grid,
    sleep: &Sleep,
    particles: &[Particle],
    tile_loads: &mut [[Load; TILE]],
) {
    let strips = tile_loads.chunks_mut(grid.bands).enumerate();
    in_parallel(threads, strips, |(column, tile_loads)| {
        dispatch!(level, simd => {
            let mut has_changed = false;
            for band in (1..grid.bands).rev() {
                if has_changed || sleep.is_awake(band * grid.columns + column) {
                    let mut loads = tile_loads[band];
                    let first = grid.index((column * TILE) as i32, (band * TILE) as i32);
                    weigh_tile(simd, &mut loads, &particles[first..], grid.stride);
                    has_changed = std::mem::replace(&mut tile_loads[band - 1], loads) != loads;
                    if has_changed {
                        sleep.wake((band - 1) * grid.columns + column);
                    }
                }
            }
        });
    });
}

#[inline(always)]
fn weigh_tile<S: Simd>(simd: S, loads: &mut [Load; TILE], particles: &[Particle], stride: usize) {
    for row in (0..TILE).rev() {
        for lane in (0..TILE).step_by(width::<S>()) {
            let below =
                onto(simd, load(simd, loads, lane), Particles::load(simd, particles, row * stride + lane));
            store::<S, _>(below, loads, lane);
        }
    }
}
