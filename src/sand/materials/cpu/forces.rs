//! The first half of the air's pass, and acceleration, for each band of tiles.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::super::particle::Phase;
use super::super::rule::accelerate::{PIPE_WIDTH, held};
use super::super::rule::air::AIR_CELL;
use super::super::rule::draws::Purpose;
use super::super::rule::load::Load;
use super::accelerate::{Lookups, ROOF_BITS, Scene};
use super::air::{FORECAST_PLANES, Forecaster};
use super::grid::{CELLS_A_TILE, MARGIN, TILE, in_parallel};
use super::lanes::{Kinds, LANES, Lanes, Speeds, bits_of, load, ones, store};
use super::pixels::{Band, Planes, halves_of, particle_of};
use super::sleep::Sleep;
use super::weigh::onto;
use super::wind::Wind;

/// What every band shares in a step.
#[derive(Clone, Copy)]
pub(super) struct Forces<'a> {
    pub forecaster: Forecaster<'a>,
    pub lookups: &'a Lookups,
    pub tile_loads: &'a [[i16; TILE]],
    pub sleep: &'a Sleep,
}

impl Forces<'_> {
    /// A band reads the kinds of the rows next to it, so their few changes are written once all bands have run.
    pub fn apply(&self, level: Level, threads: usize, pixels: &mut Planes<Vec<i16>>, forecasts: &mut [i16]) {
        let (grid, sleep) = (self.forecaster.grid, self.sleep);
        let (forecast_row, first, band_pixels) =
            (FORECAST_PLANES * grid.air_stride, MARGIN * grid.stride, TILE * grid.stride);
        let mut new_kinds = vec![Vec::new(); grid.bands];
        let bands = (new_kinds.iter_mut().enumerate())
            .zip(forecasts[forecast_row..].chunks_mut(CELLS_A_TILE * forecast_row))
            .zip(pixels.speeds[first..].chunks_mut(band_pixels))
            .filter(|(((band, _), _), _)| sleep.awake_in(*band).len() > 0);
        in_parallel(threads, bands, |(((band, new_kinds), forecasts), speeds)| {
            let mut pixels = Band { kinds: &pixels.kinds[band * band_pixels..], speeds, first };
            dispatch!(level, simd => self.forecast_band(simd, band, &pixels, forecasts));
            for span in sleep.spans_in(band) {
                dispatch!(level, simd => self.accelerate_span(simd, band, span, &mut pixels, new_kinds));
            }
        });
        for (band, new_kinds) in new_kinds.iter().enumerate() {
            for (at, kinds) in new_kinds {
                pixels.kinds[band * band_pixels + at..][..LANES].copy_from_slice(kinds);
            }
        }
    }

    /// `forecasts` are the band's own.
    #[inline(always)]
    fn forecast_band<S: Simd>(&self, simd: S, band: usize, pixels: &Band<'_>, forecasts: &mut [i16]) {
        let (grid, bottom) = (self.forecaster.grid, band * CELLS_A_TILE);
        let rows = (bottom..grid.air_size()[1]).zip(forecasts.chunks_mut(FORECAST_PLANES * grid.air_stride));
        for (row, forecasts) in rows {
            for column in self.sleep.awake_in(band) {
                let first = grid.index((column * TILE) as i32, AIR_CELL * (row - bottom) as i32);
                let place = [(column * CELLS_A_TILE) as i32, row as i32];
                if self.forecaster.forecast(simd, place, pixels, first, forecasts) {
                    self.sleep.note_busy(band * grid.columns + column);
                }
            }
        }
    }

    /// Goes down the rows of some tiles that lie side by side.
    #[inline(always)]
    fn accelerate_span<S: Simd>(
        &self,
        simd: S,
        band: usize,
        span: Range<usize>,
        pixels: &mut Band<'_>,
        new_kinds: &mut Vec<(usize, [i16; LANES])>,
    ) {
        let Forecaster { table, air, grid, draws, .. } = self.forecaster;
        let (left, width, stream) = (span.start * TILE, span.len() * TILE, draws.stream(Purpose::Accelerate));
        // The loads of the span, and of a vector more on each side.
        let mut loads = vec![0; width + 2 * TILE];
        for (loads, column) in loads.chunks_mut(TILE).zip(span.start as isize - 1..) {
            if (0..grid.columns as isize).contains(&column) {
                loads.copy_from_slice(&self.tile_loads[column as usize * grid.bands + band]);
            }
        }
        let loads = &mut loads[TILE - LANES..];
        let mut windy_cells = vec![0; span.len()];
        for row in (0..TILE as i32).rev() {
            let (first, y) = (grid.index(left as i32, row), (band * TILE) as i32 + row);
            if row % AIR_CELL == AIR_CELL - 1 {
                for (cells, column) in windy_cells.iter_mut().zip(span.clone()) {
                    *cells = Wind { air, grid, x: (column * TILE) as i32, y }.felt_in_tile(simd);
                }
            }
            for (loads, kinds) in (loads.as_chunks_mut::<LANES>().0.iter_mut())
                .zip(pixels.kinds[first - LANES..first + width + LANES].as_chunks::<LANES>().0)
            {
                store(onto(simd, load(simd, loads, 0), Kinds::load(simd, kinds, 0)), loads, 0);
            }
            for offset in (0..width).step_by(LANES) {
                let (at, x) = (first + offset, (left + offset) as i32);
                let here = Kinds::load(simd, pixels.kinds, at);
                if !here.is_loose().any_true() {
                    continue;
                }
                let beside = &pixels.kinds[at - 1..at + LANES + 1];
                let below = &pixels.kinds[at - grid.stride - 1..at - grid.stride + LANES + 1];
                let near_loads = &loads[LANES + offset - 1..2 * LANES + offset + 1];
                let scene = Scene {
                    simd,
                    table,
                    lookups: self.lookups,
                    here,
                    speeds: Speeds::load(simd, pixels.speeds_from(at), 0),
                    sides: [Kinds::load(simd, beside, 0), Kinds::load(simd, beside, 2)],
                    corners: [Kinds::load(simd, below, 0), Kinds::load(simd, below, 2)],
                    loads: [load(simd, near_loads, 0), load(simd, near_loads, 1), load(simd, near_loads, 2)],
                    wind: Wind { air, grid, x, y },
                    is_windy: windy_cells[offset / TILE] >> (offset % TILE / AIR_CELL as usize) & 15 != 0,
                };
                let (old_speeds, own_loads) = (scene.speeds, scene.loads[1]);
                let (mut kinds, mut speeds) =
                    scene.accelerate(stream.input(x, y)).unwrap_or((here, old_speeds));
                for lane in ones(self.may_be_held(simd, pixels, at, own_loads)) {
                    let offset = |x: i32, y: i32| y as isize * grid.stride as isize + x as isize;
                    if let Some(held) = held(|x, y| {
                        particle_of(pixels.kinds[(at + lane).wrapping_add_signed(offset(x, y))], 0)
                    }) {
                        (kinds.0.as_mut_slice()[lane], speeds.0.as_mut_slice()[lane]) = halves_of(held);
                    }
                }
                let is_restless =
                    here.is_loose() & ((speeds.0 | old_speeds.0).simd_ne(0) | !here.is_grounded());
                let has_new_kinds = kinds.0.simd_ne(here.0).any_true();
                if has_new_kinds {
                    new_kinds.push((at, kinds.0.into()));
                }
                if has_new_kinds || is_restless.any_true() {
                    store(speeds.0, pixels.speeds, at - pixels.first);
                    self.sleep.note_busy(band * grid.columns + span.start + offset / TILE);
                }
            }
        }
    }

    /// A bit for each pixel of liquid that is under a solid, and near enough to one to be in a pipe.
    #[inline(always)]
    fn may_be_held<S: Simd>(&self, simd: S, pixels: &Band<'_>, at: usize, loads: Lanes<S>) -> u32 {
        const { assert!(2 * PIPE_WIDTH as usize <= LANES) };
        let is_roofed = Kinds::load(simd, pixels.kinds, at).is(Phase::Liquid)
            & (loads & ROOF_BITS).simd_eq(Load::UNDER_SOLID.0 as i16);
        if !is_roofed.any_true() {
            return 0;
        }
        let solids = u64::from(bits_of(Kinds::load(simd, pixels.kinds, at - LANES / 2).is_solid()))
            | u64::from(bits_of(Kinds::load(simd, pixels.kinds, at + LANES / 2).is_solid())) << LANES;
        let (mut to_the_left, mut to_the_right) = (0, 0);
        for distance in 1..=PIPE_WIDTH as usize {
            to_the_left |= solids >> (LANES / 2 - distance);
            to_the_right |= solids >> (LANES / 2 + distance);
        }
        let is_shallow = (loads & 0xff).simd_le(PIPE_WIDTH as i16);
        bits_of(is_roofed) & (bits_of(is_shallow) | (to_the_left & to_the_right) as u32)
    }
}
