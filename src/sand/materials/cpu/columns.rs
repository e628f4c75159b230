//! The sweeps of the columns.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::super::rule::draws::{Purpose, Stream};
use super::super::rule::sweep::Heading;
use super::grid::{MARGIN, TILE, in_parallel};
use super::lanes::{Kinds, LANES, Mask, Speeds, Words, load};
use super::pixels::{Pixels, Planes};
use super::travel::{SIGHT, Sweeper, Track};

/// Some whole columns of tiles, margins included, as a slice for each row.
struct Strip<'a> {
    columns: Range<usize>,
    rows: Vec<Pixels<'a>>,
}

/// A row of a strip with those ahead of it, from the lowest, and which of its vectors is meant.
struct Column<'a, 'b, const IS_DOWN: bool> {
    rows: &'a mut [Pixels<'b>],
    vector: usize,
    first_input: u32,
}

impl<'b, const IS_DOWN: bool> Column<'_, 'b, IS_DOWN> {
    #[inline(always)]
    fn row(&mut self, distance: usize) -> &mut Pixels<'b> {
        &mut self.rows[if IS_DOWN { SIGHT - distance } else { distance }]
    }
}

impl<S: Simd, const IS_DOWN: bool> Track<S> for Column<'_, '_, IS_DOWN> {
    const HEADING: Heading = if IS_DOWN { Heading::DOWN } else { Heading::UP };

    #[inline(always)]
    fn kinds(&mut self, distance: usize) -> &mut [i16; LANES] {
        let vector = self.vector;
        &mut self.row(distance).kinds.as_chunks_mut().0[vector]
    }

    #[inline(always)]
    fn speeds(&mut self, distance: usize) -> &mut [i16; LANES] {
        let vector = self.vector;
        &mut self.row(distance).speeds.as_chunks_mut().0[vector]
    }

    #[inline(always)]
    fn heat(&mut self, distance: usize) -> &mut [i16; LANES] {
        let vector = self.vector;
        &mut self.row(distance).heat.as_chunks_mut().0[vector]
    }

    #[inline(always)]
    fn is_backward(&self, simd: S) -> Mask<S> {
        Mask::splat(simd, IS_DOWN)
    }

    #[inline(always)]
    fn inputs(&self, simd: S) -> Words<S> {
        Words::counting(simd, self.first_input)
    }
}

impl Sweeper<'_> {
    pub fn sweep_columns(&self, level: Level, threads: usize, pixels: &mut Planes<Vec<i16>>) {
        let (grid, stream) = (self.grid, self.draws.stream(Purpose::ColumnHit));
        let strip = |columns| Strip { columns, rows: Vec::with_capacity(grid.pixels() / grid.stride) };
        let mut strips: Vec<_> = self.sleep.even_strips(threads).into_iter().map(strip).collect();
        for mut row in pixels.chunks(0, grid.stride) {
            row.split_off(MARGIN);
            for strip in &mut strips {
                strip.rows.push(row.split_off(strip.columns.len() * TILE));
            }
        }
        in_parallel(threads, strips.into_iter(), |mut strip| {
            dispatch!(level, simd => self.sweep_up(simd, stream, &mut strip));
            dispatch!(level, simd => self.sweep_down(simd, stream, &mut strip));
        });
    }

    #[inline(always)]
    fn sweep_up<S: Simd>(&self, simd: S, stream: Stream, strip: &mut Strip<'_>) {
        let mut visited = Vec::new();
        for band in (0..self.grid.bands).rev() {
            visited.clear();
            visited.extend(self.sleep.awake_in(band).filter(|column| strip.columns.contains(column)));
            for y in (band * TILE..(band + 1) * TILE).rev() {
                for &column in &visited {
                    self.sweep_across::<S, false>(simd, stream, strip, column, y);
                }
            }
        }
    }

    #[inline(always)]
    fn sweep_down<S: Simd>(&self, simd: S, stream: Stream, strip: &mut Strip<'_>) {
        // A whole pile drops at once, so a fall goes on up into tiles that were asleep.
        let (mut has_dropped, mut visited) = (vec![false; self.grid.columns], Vec::new());
        for band in 0..self.grid.bands {
            let is_visited = |&column: &usize| {
                has_dropped[column] || self.sleep.is_awake(band * self.grid.columns + column)
            };
            visited.clear();
            visited.extend(strip.columns.clone().filter(is_visited));
            for y in band * TILE..(band + 1) * TILE {
                for &column in &visited {
                    has_dropped[column] = self.sweep_across::<S, true>(simd, stream, strip, column, y);
                }
            }
        }
    }

    /// One row of a tile takes its turn in the sweeps of its columns. Returns whether it changed.
    #[inline(always)]
    fn sweep_across<S: Simd, const IS_DOWN: bool>(
        &self,
        simd: S,
        stream: Stream,
        strip: &mut Strip<'_>,
        column: usize,
        y: usize,
    ) -> bool {
        let rows = &mut strip.rows[MARGIN + y - if IS_DOWN { SIGHT } else { 0 }..][..=SIGHT];
        // Most rows have nothing that could go this way.
        let (own, first) = (&rows[if IS_DOWN { SIGHT } else { 0 }], (column - strip.columns.start) * TILE);
        let telling = if IS_DOWN { &own.kinds[first..][..TILE] } else { &own.speeds[first..][..TILE] };
        let could_move = match IS_DOWN {
            true => Kinds(load(simd, telling, 0) | load(simd, telling, LANES)).is_loose(),
            false => Speeds(load(simd, telling, 0).max(load(simd, telling, LANES))).along(1).simd_gt(0),
        };
        if !could_move.any_true() {
            return false;
        }
        let mut is_busy = false;
        for x in (column * TILE..(column + 1) * TILE).step_by(LANES) {
            let (vector, first_input) =
                ((x - strip.columns.start * TILE) / LANES, stream.input(x as i32, y as i32));
            is_busy |= self.travel(simd, &mut Column::<IS_DOWN> { rows, vector, first_input });
        }
        if is_busy {
            self.sleep.note_busy(y / TILE * self.grid.columns + column);
        }
        is_busy
    }
}
