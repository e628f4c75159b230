//! The load that enters each tile from above, kept from step to step. A change wakes the tiles that it reaches.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::super::particle::Phase;
use super::super::rule::load::{GAP_SHIFT, Load, MAX_DEPTH, MAX_GAP, OF_LIQUID, ROOF_SHIFT, Roof};
use super::grid::{Grid, TILE, in_parallel};
use super::lanes::{Kinds, LANES, Lanes, has, load, only, splat, store};
use super::sleep::Sleep;

/// [`Load::onto`], a vector at a time.
#[inline(always)]
pub(super) fn onto<S: Simd>(simd: S, above: Lanes<S>, kinds: Kinds<S>) -> Lanes<S> {
    let (depth, gap, roof) = (above & 0xff, above & (3 << GAP_SHIFT), above & (3 << ROOF_SHIFT));
    let under_solid = splat(simd, Load::UNDER_SOLID.0);
    let weighs = kinds.is_grounded() | kinds.is_heavy() & (gap | roof).simd_eq(under_solid);
    let is_liquid = kinds.is(Phase::Liquid);
    let is_new_pile = depth.simd_gt(0) & (is_liquid ^ has(above, OF_LIQUID as u32));
    let new_pile = only(is_liquid, splat(simd, (Roof::Powder as i32) << ROOF_SHIFT)) | 1;
    let piled = is_new_pile.select(new_pile, (depth + 1).min(MAX_DEPTH as i16) | roof)
        | only(is_liquid, splat(simd, OF_LIQUID));
    let is_bridged = depth.simd_gt(0) & gap.simd_lt((MAX_GAP << GAP_SHIFT) as i16);
    kinds.is_solid().select(under_solid, weighs.select(piled, only(is_bridged, above + (1 << GAP_SHIFT))))
}

/// `tile_loads` go column by column.
pub(super) fn weigh(
    level: Level,
    threads: usize,
    grid: Grid,
    sleep: &Sleep,
    kinds: &[i16],
    mut tile_loads: &mut [[i16; TILE]],
) {
    let strips = sleep.even_strips(threads).into_iter().map(|columns| {
        let loads = tile_loads.split_off_mut(..columns.len() * grid.bands).unwrap_or_default();
        (columns, loads)
    });
    in_parallel(threads, strips, |(columns, tile_loads)| {
        let (mut has_changed, mut visited) = (vec![false; columns.len()], Vec::new());
        for band in (1..grid.bands).rev() {
            let is_visited = |&index: &usize| {
                has_changed[index] || sleep.is_awake(band * grid.columns + columns.start + index)
            };
            visited.clear();
            visited.extend(
                (0..columns.len())
                    .filter(is_visited)
                    .map(|index| (index, tile_loads[index * grid.bands + band])),
            );
            let first = grid.index((columns.start * TILE) as i32, (band * TILE) as i32);
            dispatch!(level, simd => weigh_tiles(simd, &mut visited, &kinds[first..], grid.stride));
            for &(index, loads) in &visited {
                has_changed[index] =
                    std::mem::replace(&mut tile_loads[index * grid.bands + band - 1], loads) != loads;
                if has_changed[index] {
                    sleep.wake((band - 1) * grid.columns + columns.start + index);
                }
            }
        }
    });
}

/// Takes the loads of some tiles of a band from their tops to their bottoms.
#[inline(always)]
fn weigh_tiles<S: Simd>(simd: S, tiles: &mut [(usize, [i16; TILE])], kinds: &[i16], stride: usize) {
    for row in (0..TILE).rev() {
        for (column, loads) in &mut *tiles {
            let kinds = &kinds[row * stride + *column * TILE..][..TILE];
            for lane in [0, LANES] {
                store(onto(simd, load(simd, loads, lane), Kinds::load(simd, kinds, lane)), loads, lane);
            }
        }
    }
}
