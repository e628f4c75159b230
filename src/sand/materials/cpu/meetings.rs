//! The second half of the air's pass, the meetings and the sweeps of the rows, for each band of tiles.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::super::events::EventRecord;
use super::super::rule::air::pressure_at;
use super::super::rule::draws::Purpose;
use super::super::rule::meet::{block_offset, meet_block};
use super::super::rule::portals::Portals;
use super::air::{AIR_PLANES, FORECAST_PLANES, PRESSURE, air_index, blow, highest_pressure};
use super::blocks::{Blocks, offset_of};
use super::grid::{CELLS_A_TILE, MARGIN, TILE, in_parallel};
use super::lanes::{LANES, ones};
use super::pixels::{Pixels, Planes};
use super::prospects::Prospects;
use super::travel::Sweeper;

/// What every meeting of a step shares.
#[derive(Clone, Copy)]
pub(super) struct Meetings<'a> {
    pub prospects: &'a Prospects,
    pub forecasts: &'a [i16],
    pub sweeper: Sweeper<'a>,
    pub portals: &'a Portals,
    pub events: &'a EventRecord,
}

impl Meetings<'_> {
    /// Each band needs only its own rows.
    pub fn run(&self, level: Level, threads: usize, pixels: &mut Planes<Vec<i16>>, air: &mut [i16]) {
        let Sweeper { grid, sleep, draws, .. } = self.sweeper;
        let (lowest, air_row) = (-block_offset(draws.step), AIR_PLANES * grid.air_stride);
        let bands = (0..grid.bands)
            .zip(pixels.chunks(grid.index(-(MARGIN as i32), lowest), TILE * grid.stride))
            .zip(air[air_row..].chunks_mut(CELLS_A_TILE * air_row))
            .filter(|((band, _), _)| sleep.awake_in(*band).len() > 0);
        in_parallel(threads, bands, |((band, mut pixels), air)| {
            let is_pressed = dispatch!(level, simd => self.blow(simd, band, air));
            let mut lines = Vec::new();
            for (y, mut pixels) in
                ((band * TILE) as i32 + lowest..).step_by(LANES).zip(pixels.chunks(0, LANES * grid.stride))
            {
                dispatch!(level, simd => self.meet_rows(simd, band, y, &is_pressed, &mut pixels));
                dispatch!(level, simd => self.sweeper.sweep_rows(simd, band, y, &mut pixels, &mut lines));
            }
        });
    }

    /// Renews a band's air. Returns, for each of its awake tiles, whether the pressure could break anything there.
    #[inline(always)]
    fn blow<S: Simd>(&self, simd: S, band: usize, air: &mut [i16]) -> Vec<bool> {
        let (Sweeper { grid, sleep, .. }, bottom) = (self.sweeper, band * CELLS_A_TILE);
        for (row, air) in (bottom..grid.air_size()[1]).zip(air.chunks_mut(AIR_PLANES * grid.air_stride)) {
            for column in sleep.awake_in(band) {
                if blow(simd, grid, self.forecasts, [(column * CELLS_A_TILE) as i32, row as i32], air) {
                    sleep.note_busy(band * grid.columns + column);
                }
            }
        }
        let mut is_pressed = Vec::with_capacity(sleep.awake_in(band).len());
        for column in sleep.awake_in(band) {
            let corner = [(column * CELLS_A_TILE) as i32, bottom as i32];
            is_pressed
                .push(highest_pressure(simd, grid, self.forecasts, corner) >= self.prospects.least_strength);
        }
        is_pressed
    }

    /// Runs the blocks of some rows, of which `lowest` is the first.
    #[inline(always)]
    fn meet_rows<S: Simd>(
        &self,
        simd: S,
        band: usize,
        lowest: i32,
        is_pressed: &[bool],
        pixels: &mut Pixels<'_>,
    ) {
        let Sweeper { table, grid, sleep, draws, .. } = self.sweeper;
        let stream = draws.stream(Purpose::Meet);
        for row in (0..LANES).step_by(2) {
            for (column, &is_pressed) in sleep.awake_in(band).zip(is_pressed) {
                let (x, y) = ((column * TILE) as i32 - block_offset(draws.step), lowest + row as i32);
                let first = row * grid.stride + (MARGIN as i32 + x) as usize;
                let (rows, first_input) = ([first, first + grid.stride], stream.input(x, y));
                let blocks = Blocks { simd, table, prospects: self.prospects, rows, is_pressed, first_input };
                let (mut is_busy, eventful) = blocks.run_if_dull(pixels);
                for offset in ones(eventful).map(offset_of) {
                    let x = x + offset as i32;
                    is_busy |= self.meet_one([x, y], stream.at(x, y), first + offset, pixels);
                }
                if is_busy {
                    sleep.note_busy(band * grid.columns + column);
                }
            }
        }
    }

    /// Runs the block at `x`, `y` by the plain rule. `first` is its first pixel.
    #[inline(never)]
    fn meet_one(&self, [x, y]: [i32; 2], draw: u32, first: usize, pixels: &mut Pixels<'_>) -> bool {
        let Sweeper { table, grid, draws, .. } = self.sweeper;
        let corners = [first, first + 1, first + grid.stride, first + grid.stride + 1];
        let mut block = corners.map(|at| pixels.site(at));
        let in_cell = |column, row| self.forecasts[air_index(grid, FORECAST_PLANES, PRESSURE, column, row)];
        let pressure =
            |corner: usize| pressure_at(in_cell, x + (corner & 1) as i32, y + (corner >> 1) as i32);
        let note = |event| self.events.note(event, draws.step);
        let is_busy = meet_block(table, &mut block, pressure, note, draws.step, draw)
            | self.portals.take_bids(table, &block, [x, y], draws);
        for (at, site) in corners.into_iter().zip(block) {
            pixels.set_site(at, site);
        }
        is_busy
    }
}
