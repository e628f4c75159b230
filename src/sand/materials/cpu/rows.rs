//! The sweeps of the rows. Where anything moves sideways, sixteen rows are turned on their side, so that each is
//! a lane. Those that sweep to the right first are mirrored too, so all lanes go the same way.

use std::ops::Range;

use fearless_simd::i16x8;
use fearless_simd::prelude::*;

use super::super::rule::draws::Purpose;
use super::super::rule::sweep::Heading;
use super::grid::{MARGIN, TILE};
use super::lanes::{Kinds, LANES, Mask, Speeds, Wide, Words, is_zero, load, negated, only, splat, widened};
use super::pixels::{Pixels, Planes};
use super::travel::{SIGHT, Sweeper, Track};

/// The side of the squares that are turned at once.
const SQUARE: usize = 8;

/// A pixel of each of the rows.
pub(super) type Line = Planes<[i16; LANES]>;

/// A line with those ahead of it.
struct Row<'a, S: Simd, const IS_FIRST_SWEEP: bool> {
    lines: &'a mut [Line],
    is_mirrored: Mask<S>,
    /// What each lane's draw is hashed from in the first line of all, and how many lines come before this one.
    first_inputs: Words<S>,
    along: i32,
}

impl<S: Simd, const IS_FIRST_SWEEP: bool> Row<'_, S, IS_FIRST_SWEEP> {
    #[inline(always)]
    fn line(&mut self, distance: usize) -> &mut Line {
        &mut self.lines[if IS_FIRST_SWEEP { SIGHT - distance } else { distance }]
    }
}

impl<S: Simd, const IS_FIRST_SWEEP: bool> Track<S> for Row<'_, S, IS_FIRST_SWEEP> {
    const HEADING: Heading = Heading::RIGHT;

    #[inline(always)]
    fn kinds(&mut self, distance: usize) -> &mut [i16; LANES] {
        &mut self.line(distance).kinds
    }

    #[inline(always)]
    fn speeds(&mut self, distance: usize) -> &mut [i16; LANES] {
        &mut self.line(distance).speeds
    }

    #[inline(always)]
    fn heat(&mut self, distance: usize) -> &mut [i16; LANES] {
        &mut self.line(distance).heat
    }

    #[inline(always)]
    fn is_backward(&self, _: S) -> Mask<S> {
        if IS_FIRST_SWEEP { !self.is_mirrored } else { self.is_mirrored }
    }

    #[inline(always)]
    fn inputs(&self, simd: S) -> Words<S> {
        let offsets = widened(negated(self.is_mirrored, splat(simd, self.along)));
        Words([self.first_inputs.0[0] + offsets[0], self.first_inputs.0[1] + offsets[1]])
    }
}

/// A stretch of the rows that is turned.
struct Stretch {
    /// Counted from the left of the margin.
    pixels: Range<usize>,
    stride: usize,
    /// A bit for each row.
    mirrored: u32,
}

impl Sweeper<'_> {
    /// Both sweeps of the sixteen rows from `lowest`, in the tiles that are awake in `band`. `lines` is room to work in.
    #[inline(always)]
    pub fn sweep_rows<S: Simd>(
        &self,
        simd: S,
        band: usize,
        lowest: i32,
        pixels: &mut Pixels<'_>,
        lines: &mut Vec<Line>,
    ) {
        const { assert!(2 * SIGHT <= LANES && LANES <= MARGIN) };
        let (stride, parity) = (self.grid.stride, self.draws.stream(Purpose::ScanParity));
        // Both sweeps together reach less than a vector beyond what moves.
        let mut stretches: Vec<Range<usize>> = Vec::new();
        for column in self.sleep.awake_in(band) {
            for at in (MARGIN + column * TILE..).step_by(LANES).take(TILE / LANES) {
                let mut speeds = splat(simd, 0);
                for at in (at..).step_by(stride).take(LANES) {
                    speeds |= only(
                        Kinds::load(simd, pixels.kinds, at).is_loose(),
                        Speeds::load(simd, pixels.speeds, at).0,
                    );
                }
                if (speeds & 0xff).simd_gt(0).any_true() {
                    self.sleep.note_busy(band * self.grid.columns + column);
                    match stretches.last_mut() {
                        Some(last) if last.end > at - LANES => last.end = at + 2 * LANES,
                        _ => stretches.push(at - LANES..at + 2 * LANES),
                    }
                }
            }
        }
        let is_mirrored =
            |row: &usize| Heading::along_row(parity.at(0, lowest + *row as i32))[0] == Heading::RIGHT;
        let mirrored = (0..LANES).filter(is_mirrored).fold(0, |all, row| all | 1 << row);
        for range in stretches {
            lines.resize(lines.len().max(range.len()), Line::default());
            let (lines, stretch) = (&mut lines[..range.len()], Stretch { pixels: range, stride, mirrored });
            let is_warm = stretch.is_warm(simd, pixels.heat);
            stretch.turn(simd, pixels.kinds, lines, |line| &mut line.kinds);
            stretch.turn(simd, pixels.speeds, lines, |line| &mut line.speeds);
            if is_warm {
                stretch.turn(simd, pixels.heat, lines, |line| &mut line.heat);
            }
            self.sweep_lines(simd, &stretch, lowest, lines);
            stretch.turn_back(simd, pixels.kinds, lines, |line| &mut line.kinds);
            stretch.turn_back(simd, pixels.speeds, lines, |line| &mut line.speeds);
            if is_warm {
                stretch.turn_back(simd, pixels.heat, lines, |line| &mut line.heat);
                lines.iter_mut().for_each(|line| line.heat = [0; LANES]);
            }
        }
    }

    #[inline(always)]
    fn sweep_lines<S: Simd>(&self, simd: S, stretch: &Stretch, lowest: i32, lines: &mut [Line]) {
        let (stream, is_mirrored) =
            (self.draws.stream(Purpose::RowHit), Mask::from_bitmask(simd, stretch.mirrored.into()));
        let mut first_inputs = Words([Wide::splat(simd, 0); 2]);
        for row in 0..LANES {
            let first = if stretch.is_mirrored(row) { stretch.pixels.end - 1 } else { stretch.pixels.start };
            first_inputs.0[row % 2].as_mut_slice()[row / 2] =
                stream.input(first as i32 - MARGIN as i32, lowest + row as i32) as i32;
        }
        for along in LANES..lines.len() - LANES {
            let lines = &mut lines[along - SIGHT..=along];
            self.travel(simd, &mut Row::<S, true> { lines, is_mirrored, first_inputs, along: along as i32 });
        }
        for along in (LANES - SIGHT..lines.len() - LANES).rev() {
            let lines = &mut lines[along..=along + SIGHT];
            self.travel(simd, &mut Row::<S, false> { lines, is_mirrored, first_inputs, along: along as i32 });
        }
    }
}

impl Stretch {
    #[inline(always)]
    fn is_mirrored(&self, row: usize) -> bool {
        self.mirrored >> row & 1 == 1
    }

    #[inline(always)]
    fn is_warm<S: Simd>(&self, simd: S, heat: &[i16]) -> bool {
        let mut all = splat(simd, 0);
        for row in heat.chunks(self.stride) {
            for vector in row[self.pixels.clone()].as_chunks::<LANES>().0 {
                all |= load(simd, vector, 0);
            }
        }
        !is_zero(all)
    }

    /// Where a row's part of the square that is `along` lines from the first begins.
    #[inline(always)]
    fn place(&self, row: usize, along: usize) -> usize {
        row * self.stride
            + if self.is_mirrored(row) { self.pixels.end - SQUARE - along } else { self.pixels.start + along }
    }

    /// The order in which each row's pixels are read.
    #[inline(always)]
    fn in_order<S: Simd>(&self, row: usize, pixels: i16x8<S>) -> i16x8<S> {
        const ORDERS: [[u8; 16]; 2] = [
            [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
            [14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1],
        ];
        pixels.swizzle_dyn_within_blocks(ORDERS[usize::from(self.is_mirrored(row))])
    }

    #[inline(always)]
    fn turn<S: Simd>(
        &self,
        simd: S,
        plane: &[i16],
        lines: &mut [Line],
        part: impl Fn(&mut Line) -> &mut [i16; LANES],
    ) {
        for lowest in [0, SQUARE] {
            for (index, lines) in lines.as_chunks_mut::<SQUARE>().0.iter_mut().enumerate() {
                let mut square = [i16x8::splat(simd, 0); SQUARE];
                for (row, pixels) in (lowest..).zip(&mut square) {
                    let at = self.place(row, index * SQUARE);
                    *pixels = self.in_order(row, i16x8::from_slice(simd, &plane[at..at + SQUARE]));
                }
                for (line, pixels) in lines.iter_mut().zip(&transposed(square)) {
                    pixels.store_slice(&mut part(line)[lowest..lowest + SQUARE]);
                }
            }
        }
    }

    #[inline(always)]
    fn turn_back<S: Simd>(
        &self,
        simd: S,
        plane: &mut [i16],
        lines: &mut [Line],
        part: impl Fn(&mut Line) -> &mut [i16; LANES],
    ) {
        for lowest in [0, SQUARE] {
            for (index, lines) in lines.as_chunks_mut::<SQUARE>().0.iter_mut().enumerate() {
                let mut square = [i16x8::splat(simd, 0); SQUARE];
                for (line, pixels) in lines.iter_mut().zip(&mut square) {
                    *pixels = i16x8::from_slice(simd, &part(line)[lowest..lowest + SQUARE]);
                }
                for (row, &pixels) in (lowest..).zip(&transposed(square)) {
                    let at = self.place(row, index * SQUARE);
                    self.in_order(row, pixels).store_slice(&mut plane[at..at + SQUARE]);
                }
            }
        }
    }
}

#[inline(always)]
fn transposed<S: Simd>(mut square: [i16x8<S>; SQUARE]) -> [i16x8<S>; SQUARE] {
    for _ in 0..SQUARE.ilog2() {
        let before = square;
        for row in 0..SQUARE / 2 {
            (square[2 * row], square[2 * row + 1]) = before[row].interleave(before[row + SQUARE / 2]);
        }
    }
    square
}
