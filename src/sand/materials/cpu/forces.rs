//! The first half of the air's pass, and acceleration.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::super::particle::{Particle, Phase};
use super::super::rule::accelerate::held;
use super::super::rule::air::{self, AIR_CELL, Air, Contents, Forecast, WIND_UNITS};
use super::super::rule::draws::{Draws, Purpose};
use super::super::rule::load::Load;
use super::super::table::Table;
use super::accelerate::{Lookups, Scene};
use super::grid::{CELLS_A_TILE, Grid, TILE, in_parallel};
use super::lanes::{Ints, Particles, bits_of, lane_numbers, load, ones, signed_like, splat, store, width};
use super::sleep::Sleep;
use super::weigh::onto;

/// What every band shares in a step.
#[derive(Clone, Copy)]
pub(super) struct Forces<'a> {
    pub table: &'a Table,
    pub lookups: &'a Lookups,
    pub air: &'a [Air],
    pub tile_loads: &'a [[Load; TILE]],
    pub sleep: &'a Sleep,
    pub grid: Grid,
    pub draws: Draws,
}

impl Forces<'_> {
    /// A band reads the rows next to it, so the even bands run first and then the odd ones.
    pub fn apply(
        &self,
        level: Level,
        threads: usize,
        particles: &mut [Particle],
        forecasts: &mut [Forecast],
    ) {
        let Self { grid, sleep, .. } = *self;
        for parity in 0..2 {
            let forecasts = forecasts[grid.air_stride..].chunks_mut(CELLS_A_TILE * grid.air_stride);
            let bands = ((0..grid.bands).zip(forecasts).skip(parity).step_by(2))
                .zip(particles[parity * TILE * grid.stride..].chunks_mut(2 * TILE * grid.stride))
                .filter(|((band, _), _)| sleep.awake_in(*band).len() > 0);
            in_parallel(threads, bands, |((band, forecasts), particles)| {
                dispatch!(level, simd => for column in sleep.awake_in(band) {
                    let is_gusty = self.forecast_tile(simd, [column, band], particles, forecasts);
                    if self.accelerate_tile(simd, [column, band], particles) | is_gusty {
                        sleep.note_busy(band * grid.columns + column);
                    }
                });
            });
        }
    }

    /// `particles` are the band's with their margins, and `forecasts` are its own.
    #[inline(always)]
    fn forecast_tile<S: Simd>(
        &self,
        simd: S,
        [column, band]: [usize; 2],
        particles: &[Particle],
        forecasts: &mut [Forecast],
    ) -> bool {
        let (grid, [air_width, air_height]) = (self.grid, self.grid.air_size());
        let (left, bottom, mut is_gusty) = (column * CELLS_A_TILE, band * CELLS_A_TILE, false);
        for row in bottom..air_height.min(bottom + CELLS_A_TILE) {
            let first = grid.index((column * TILE) as i32, AIR_CELL * (row - bottom) as i32);
            // For each column of pixels: the powder and liquid in it, and above them their plunges' puff.
            let (mut sums, mut others) = ([0; TILE], 0);
            for lane in (0..TILE).step_by(width::<S>()) {
                let mut sum = splat(simd, 0);
                for y in 0..AIR_CELL as usize {
                    let here = Particles::load(simd, particles, first + y * grid.stride + lane);
                    let plunge = here.is_grounded().select((-here.speed(1)).max(0), splat(simd, 0));
                    let puff = (here.is(Phase::Liquid).select(splat(simd, 0), plunge) + plunge + plunge) >> 2;
                    sum += here.is_heavy().select((puff << 8) + 1, splat(simd, 0));
                    let is_clutter =
                        if self.lookups.does_clutter_stir { here.is_empty() } else { here.is_heavy() };
                    others |= bits_of::<S>(!(is_clutter | here.is_empty())) << lane;
                }
                store::<S, i32>(sum, &mut sums, lane);
            }
            for column in left..air_width.min(left + CELLS_A_TILE) {
                let offset = AIR_CELL as usize * (column - left);
                let sum = sums[offset] + sums[offset + 1] + sums[offset + 2] + sums[offset + 3];
                let contents = match others >> offset & 15 {
                    0 => Contents::of_clutter(sum as u16 & 0xff, sum >> 8),
                    _ => Contents::of(self.table, |x, y| {
                        particles[first + offset + y as usize * grid.stride + x as usize]
                    }),
                };
                is_gusty |= contents.is_gusty();
                let at = grid.air_index(column as i32, row as i32);
                let air = |x: i32, y: i32| {
                    self.air[at.wrapping_add_signed(y as isize * grid.air_stride as isize + x as isize)]
                };
                let is_vent = air::is_vent(column as i32, row as i32, [air_width as i32, air_height as i32]);
                forecasts[at - (bottom + 1) * grid.air_stride] =
                    air::forecast(contents, air, is_vent, self.draws.gust(column as i32, row as i32));
            }
        }
        is_gusty
    }

    #[inline(always)]
    fn accelerate_tile<S: Simd>(
        &self,
        simd: S,
        [column, band]: [usize; 2],
        particles: &mut [Particle],
    ) -> bool {
        let grid = self.grid;
        // The tile's loads, and one more on each side.
        let mut loads = [Load::default(); TILE + 2];
        let entering =
            |column: usize| self.tile_loads.get(column.wrapping_mul(grid.bands).wrapping_add(band));
        loads[1..=TILE].copy_from_slice(&self.tile_loads[column * grid.bands + band]);
        loads[0] = entering(column.wrapping_sub(1)).map_or(Load::default(), |loads| loads[TILE - 1]);
        loads[TILE + 1] = entering(column + 1).map_or(Load::default(), |loads| loads[0]);
        let (stream, mut is_busy) = (self.draws.stream(Purpose::Accelerate), false);
        let mut winds = Winds::default();
        for row in (0..TILE as i32).rev() {
            let (first, y) = (grid.index((column * TILE) as i32, row), (band * TILE) as i32 + row);
            loads[0] = loads[0].onto(particles[first - 1]);
            loads[TILE + 1] = loads[TILE + 1].onto(particles[first + TILE]);
            let mut loose = 0;
            for lane in (0..TILE).step_by(width::<S>()) {
                let here = Particles::load(simd, particles, first + lane);
                store::<S, _>(onto(simd, load(simd, &loads, 1 + lane), here), &mut loads, 1 + lane);
                loose |= bits_of::<S>(here.is_loose()) << lane;
            }
            if loose == 0 {
                continue;
            }
            winds.move_to(self.air, grid, column, y >> 2);
            for lane in (0..TILE).step_by(width::<S>()) {
                let (at, x) = (first + lane, (column * TILE + lane) as i32);
                let scene = Scene {
                    simd,
                    here: Particles::load(simd, particles, at),
                    sides: [
                        Particles::load(simd, particles, at - 1),
                        Particles::load(simd, particles, at + 1),
                    ],
                    corners: [
                        Particles::load(simd, particles, at - grid.stride - 1),
                        Particles::load(simd, particles, at - grid.stride + 1),
                    ],
                    loads: [
                        load(simd, &loads, lane),
                        load(simd, &loads, lane + 1),
                        load(simd, &loads, lane + 2),
                    ],
                    wind: winds.at(simd, lane, y),
                };
                let (mut new, roofed) = scene.accelerate(self.lookups, stream, x, y);
                for lane in ones(roofed) {
                    let around = |x: i32, y: i32| {
                        particles
                            [(at + lane).wrapping_add_signed(y as isize * grid.stride as isize + x as isize)]
                    };
                    if let Some(held) = held(around) {
                        new.0.as_mut_slice()[lane] = held.0 as i32;
                    }
                }
                is_busy |= (new.0.simd_ne(scene.here.0) | new.is_restless()).any_true();
                store::<S, _>(new.0, particles, at);
            }
        }
        is_busy
    }
}

/// The air of one row of a tile's cells, spread out to a value for each pixel across.
#[derive(Default)]
struct Winds {
    row: Option<i32>,
    /// Across the left, the right, the bottom and the top of each pixel's cell.
    faces: [[i32; TILE]; 4],
}

impl Winds {
    #[inline(always)]
    fn move_to(&mut self, air: &[Air], grid: Grid, column: usize, row: i32) {
        if self.row.replace(row) != Some(row) {
            let first = grid.air_index((column * CELLS_A_TILE) as i32, row);
            let sources = [(first - 1, 0), (first, 0), (first - grid.air_stride, 1), (first, 1)];
            for (face, (first, axis)) in self.faces.iter_mut().zip(sources) {
                for (pixels, air) in face.as_chunks_mut::<4>().0.iter_mut().zip(&air[first..]) {
                    *pixels = [air.wind[axis].into(); 4];
                }
            }
        }
    }

    /// [`air::wind_at`], a vector at a time.
    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, lane: usize, y: i32) -> [Ints<S>; 2] {
        let offsets = [(lane_numbers(simd) & 3) * 2, splat(simd, (y & 3) * 2)];
        let mut wind = offsets;
        for axis in 0..2 {
            let [near, far] =
                [load(simd, &self.faces[2 * axis], lane), load(simd, &self.faces[2 * axis + 1], lane)];
            let sum = near * (splat(simd, 7) - offsets[axis]) + far * (offsets[axis] + 1);
            wind[axis] = signed_like::<S>(sum.abs() >> (8 * WIND_UNITS).ilog2(), sum);
        }
        wind
    }
}
