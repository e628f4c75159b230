//! The meetings, which skip the blocks where nothing can happen, and then the sweeps of the same rows.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::super::particle::{Particle, Site};
use super::super::rule::air::{self, Air, Forecast};
use super::super::rule::draws::{Draws, Purpose};
use super::super::rule::meet::{block_offset, meet_block};
use super::super::table::Table;
use super::blocks::{Blocks, Prospects};
use super::grid::{CELLS_A_TILE, Grid, MARGIN, TILE, in_parallel};
use super::lanes::{ones, warm_bits, width};
use super::sleep::Sleep;
use super::sweeps::Sweeper;

/// What every meeting of a step shares.
#[derive(Clone, Copy)]
pub(super) struct Meetings<'a> {
    pub table: &'a Table,
    pub prospects: &'a Prospects,
    pub forecasts: &'a [Forecast],
    pub sweeper: Sweeper<'a>,
    pub sleep: &'a Sleep,
    pub grid: Grid,
    pub draws: Draws,
}

impl Meetings<'_> {
    /// The second half of the air's pass, the meetings and the sweeps of the rows. Each needs only its own rows.
    pub fn run(
        &self,
        level: Level,
        threads: usize,
        particles: &mut [Particle],
        heat: &mut [i16],
        air: &mut [Air],
    ) {
        let Self { grid, sleep, sweeper, draws, .. } = *self;
        let lowest = -block_offset(draws.step);
        let first = grid.index(-(MARGIN as i32), lowest);
        let bands = (0..grid.bands)
            .zip(particles[first..].chunks_mut(TILE * grid.stride))
            .zip(heat[first..].chunks_mut(TILE * grid.stride))
            .zip(air[grid.air_stride..].chunks_mut(CELLS_A_TILE * grid.air_stride))
            .filter(|(((band, _), _), _)| sleep.awake_in(*band).len() > 0);
        in_parallel(threads, bands, |(((band, particles), heat), air)| {
            dispatch!(level, simd => {
                let is_pressed = self.blow(band, air);
                let pairs = particles.chunks_mut(2 * grid.stride).zip(heat.chunks_mut(2 * grid.stride));
                for (y, (particles, heat)) in ((band * TILE) as i32 + lowest..).step_by(2).zip(pairs) {
                    for (column, &is_pressed) in sleep.awake_in(band).zip(&is_pressed) {
                        if self.meet_word(simd, column, y, is_pressed, particles, heat) {
                            sleep.note_busy(band * grid.columns + column);
                        }
                    }
                    for (y, (particles, heat)) in (y..).zip(particles.chunks_mut(grid.stride).zip(heat.chunks_mut(grid.stride))) {
                        sweeper.sweep_row(simd, band, y, particles, heat);
                    }
                }
            });
        });
    }

    /// Renews a band's air. Returns, for each of its awake tiles, whether the pressure could break anything there.
    #[inline(always)]
    fn blow(&self, band: usize, air: &mut [Air]) -> Vec<bool> {
        let (grid, [air_width, air_height]) = (self.grid, self.grid.air_size());
        let mut is_pressed = Vec::new();
        for column in self.sleep.awake_in(band) {
            let (left, bottom, mut is_busy) = (column * CELLS_A_TILE, band * CELLS_A_TILE, false);
            for row in bottom..air_height.min(bottom + CELLS_A_TILE) {
                for column in left..air_width.min(left + CELLS_A_TILE) {
                    let at = grid.air_index(column as i32, row as i32);
                    let beyond = [self.forecasts[at + 1], self.forecasts[at + grid.air_stride]];
                    let new = air::blow(self.forecasts[at], beyond);
                    is_busy |= std::mem::replace(&mut air[at - (bottom + 1) * grid.air_stride], new) != new;
                }
            }
            if is_busy {
                self.sleep.note_busy(band * grid.columns + column);
            }
            // Blocks reach one cell into the tiles to the left and below. These places count from the margin.
            let round_about = (bottom.saturating_sub(1)..bottom + CELLS_A_TILE + 2).flat_map(|row| {
                &self.forecasts[row * grid.air_stride..][left.saturating_sub(1)..left + CELLS_A_TILE + 2]
            });
            let highest = round_about.fold(0, |highest, forecast| forecast.pressure.max(highest));
            is_pressed.push(i32::from(highest) >= self.prospects.least_strength);
        }
        is_pressed
    }

    /// Runs a tile's share of the blocks of two rows, of which `y` is the lower. Returns whether they were busy.
    #[inline(always)]
    fn meet_word<S: Simd>(
        &self,
        simd: S,
        column: usize,
        y: i32,
        is_pressed: bool,
        particles: &mut [Particle],
        heat: &mut [i16],
    ) -> bool {
        let (stride, left) = (self.grid.stride, (column * TILE) as i32 - block_offset(self.draws.step));
        let first = (MARGIN as i32 + left) as usize;
        let stream = self.draws.stream(Purpose::Meet);
        let warm = warm_bits(simd, heat, first) | warm_bits(simd, heat, first + stride);
        let mut is_busy = false;
        for start in (0..TILE).step_by(2 * width::<S>()) {
            let rows = [first + start, first + start + stride];
            let mut blocks = Blocks::load(simd, particles, rows);
            if blocks.are_empty() {
                continue;
            }
            let x = left + start as i32;
            let eventful = blocks.sink_if_dull(
                self.prospects,
                warm >> start,
                is_pressed,
                stream.input(x, y),
                &mut is_busy,
            );
            blocks.store(particles, rows);
            for index in ones(eventful) {
                let (at, x) = (rows[0] + 2 * index, x + 2 * index as i32);
                let site = |at: usize| Site { particle: particles[at], heat: heat[at].into() };
                let mut block = [site(at), site(at + 1), site(at + stride), site(at + stride + 1)];
                let pressure = |corner: usize| {
                    let pressure = |column, row| self.forecasts[self.grid.air_index(column, row)].pressure;
                    air::pressure_at(pressure, x + (corner & 1) as i32, y + (corner >> 1) as i32)
                };
                is_busy |= meet_block(self.table, &mut block, pressure, self.draws.step, stream.at(x, y));
                for (at, site) in [at, at + 1, at + stride, at + stride + 1].into_iter().zip(block) {
                    particles[at] = site.particle;
                    heat[at] = site.heat as i16;
                }
            }
        }
        is_busy
    }
}
