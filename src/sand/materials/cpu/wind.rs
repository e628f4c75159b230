//! What the wind does to a vector of particles. It needs 32 bits, so the even and the odd lanes go in turn.

use fearless_simd::i16x8;
use fearless_simd::prelude::*;

use super::super::rule::accelerate::{BREEZE, STATIC_FRICTION};
use super::super::rule::air::{AIR_CELL, WIND_UNITS};
use super::air::{AIR_PLANES, air_index, divided};
use super::grid::{CELLS_A_TILE, Grid};
use super::lanes::{Lanes, Mask, Wide, Words, bits, halves, only, signed_like, splat, wide_numbers, widened};

/// A weaker wind raises no spray, and has no grip on what has no drag.
const LEAST_FELT: i32 = 12;

/// The air of some pixels of a row, of which the first is at `x`, `y`.
#[derive(Clone, Copy)]
pub(super) struct Wind<'a> {
    pub air: &'a [i16],
    pub grid: Grid,
    pub x: i32,
    pub y: i32,
}

impl Wind<'_> {
    /// Where the winds across the near and the far faces of the cells begin.
    #[inline(always)]
    fn faces(self, axis: usize) -> [usize; 2] {
        let (column, row) = (self.x / AIR_CELL, self.y / AIR_CELL);
        let [right, up] = if axis == 0 { [1, 0] } else { [0, 1] };
        [
            air_index(self.grid, AIR_PLANES, axis, column - right, row - up),
            air_index(self.grid, AIR_PLANES, axis, column, row),
        ]
    }

    /// A bit for each of a tile's row of cells in which the wind may move even what has no drag.
    #[inline(always)]
    pub fn felt_in_tile<S: Simd>(self, simd: S) -> u8 {
        let mut strongest = i16x8::splat(simd, 0);
        for axis in 0..2 {
            for at in self.faces(axis) {
                strongest = strongest.max(i16x8::from_slice(simd, &self.air[at..at + CELLS_A_TILE]).abs());
            }
        }
        strongest.simd_ge((LEAST_FELT * WIND_UNITS) as i16).to_bitmask() as u8
    }

    /// [`wind_at`](super::super::rule::air::wind_at) for the even and the odd lanes.
    #[inline(always)]
    fn along<S: Simd>(self, simd: S, axis: usize) -> [Wide<S>; 2] {
        let mut faces = [Wide::splat(simd, 0); 2];
        for (face, at) in faces.iter_mut().zip(self.faces(axis)) {
            // The cells past the fourth go unused.
            let cells = i16x8::from_slice(simd, &self.air[at..at + CELLS_A_TILE]);
            let (low, high) = cells.zip_low(cells).widen();
            *face = low.combine(high);
        }
        let (near, rise) = (faces[0] << 3, faces[1] - faces[0]);
        if axis == 0 {
            let even = near + rise + ((wide_numbers(simd) & 1).simd_gt(0).to_vector() & (rise << 2));
            [divided(even, 8 * WIND_UNITS), divided(even + rise + rise, 8 * WIND_UNITS)]
        } else {
            [divided(near + rise * (1 + 2 * (self.y % AIR_CELL)), 8 * WIND_UNITS); 2]
        }
    }

    /// The speeds after spray and grip.
    #[inline(always)]
    pub fn blown<S: Simd>(
        self,
        simd: S,
        mut speed: [Lanes<S>; 2],
        [is_grounded, is_surface]: [Mask<S>; 2],
        drag: Lanes<S>,
        draw: Words<S>,
    ) -> [Lanes<S>; 2] {
        let (wind, second_draw) = ([self.along(simd, 0), self.along(simd, 1)], draw.mixed());
        let across = halves(wind[0])[0];
        let excess = across.abs() - BREEZE as i16;
        let is_sprayed = is_surface & excess.simd_gt(0);
        if is_sprayed.any_true() {
            let torn = (across.abs().min(20) * (bits(draw.bits_from(24), 0, 3) + 6)) >> 2;
            let lift = bits(second_draw.bits_from(20), 0, 3).simd_lt(excess).select(torn, splat(simd, 1));
            // A third, for numbers this small.
            speed[0] += only(is_sprayed, signed_like(((lift * 171) >> 9) + 1, across));
            speed[1] += only(is_sprayed, lift);
        }
        let mut squares = wind[0];
        for half in 0..2 {
            squares[half] = (wind[0][half] * wind[0][half] + wind[1][half] * wind[1][half]) >> 8;
        }
        let grip = widened((drag + halves(squares)[0]).min(512));
        let lag = [across - speed[0], halves(wind[1])[0] - speed[1]];
        let lag = [lag[0], is_grounded.select(lag[1].max(0), lag[1])];
        let (mut gains, mut hardest) = (lag, splat(simd, 0));
        for axis in 0..2 {
            let (mut pushes, mut sizes) = (widened(lag[axis].abs()), grip);
            for half in 0..2 {
                pushes[half] *= grip[half];
                sizes[half] = (pushes[half] + ((second_draw.0[half] >> (10 * axis as u32)) & 1023)) >> 10;
                pushes[half] = pushes[half].min(STATIC_FRICTION);
            }
            hardest = hardest.max(halves(pushes)[0]);
            gains[axis] = signed_like(halves(sizes)[0], lag[axis]);
        }
        let is_pushed = !is_grounded | hardest.simd_eq(STATIC_FRICTION as i16);
        [speed[0] + only(is_pushed, gains[0]), speed[1] + only(is_pushed, gains[1])]
    }
}
