//! A band of 32 rows in bit planes: the unit that a thread locks, steps and lets sleep.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use super::row::{RowPair, RowPlanes, drop_column};
use super::span_set::{MAX_SPANS, SpanSet};
use crate::sand::bit_planes;

/// Spans in the widest vector, which is also a cache line.
const LINE_SPANS: usize = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u64; LINE_SPANS]);

/// A tile is one span wide and one band high.
#[derive(Clone)]
pub(super) struct Band {
    /// Each row is its grain plane and then its tint plane, both padded with wall.
    lines: Box<[CacheLine]>,
    /// Words in one plane of a row.
    plane_words: usize,
    /// Words from one row to the next.
    stride: usize,
    bottom: u32,
    /// The tiles that a grain left in the band's latest step, or that were edited since.
    pub dirty: SpanSet,
    /// The tiles that have been dirty since the regions were last counted.
    pub uncounted: SpanSet,
    /// The tiles that have left `uncounted` since a mirror last asked.
    pub undrawn: SpanSet,
}

/// One thread's working memory.
pub(super) struct Scratch {
    runs: Vec<Range<usize>>,
    /// All zero between bands.
    movers: [CacheLine; MAX_SPANS / LINE_SPANS],
}

impl Default for Scratch {
    fn default() -> Self {
        Self { runs: Vec::new(), movers: Zeroable::zeroed() }
    }
}

impl Band {
    /// `packed` is whole rows of so many spans, from row `bottom` up. Every tile starts dirty.
    pub fn new(packed: &[[u32; 4]], spans: usize, bottom: u32) -> Self {
        let plane_words = spans.next_multiple_of(LINE_SPANS);
        // An odd number of lines keeps a column of a wide field from crowding into a few cache sets.
        let stride = 2 * plane_words + if spans > 2 * LINE_SPANS { LINE_SPANS } else { 0 };
        let rows = packed.chunks_exact(spans);
        let mut lines = vec![CacheLine::zeroed(); rows.len() * stride / LINE_SPANS].into_boxed_slice();
        for (row, words) in rows.zip(bytemuck::cast_slice_mut::<_, u64>(&mut lines).chunks_exact_mut(stride))
        {
            words[plane_words..].fill(u64::MAX);
            for (span, packed) in row.iter().enumerate() {
                [words[span], words[plane_words + span]] = bit_planes::planes_of(packed);
            }
        }
        let all = SpanSet::of(0..spans);
        Self { lines, plane_words, stride, bottom, dirty: all, uncounted: all, undrawn: all }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.lines) + size_of::<Self>()
    }

    /// The grain word and the tint word. `y` is a row of the field that lies in this band.
    #[inline(always)]
    pub fn span(&self, span: usize, y: u32) -> [u64; 2] {
        let (words, at) =
            (bytemuck::cast_slice(&self.lines), (y - self.bottom) as usize * self.stride + span);
        [words[at], words[at + self.plane_words]]
    }

    pub fn set_span(&mut self, span: usize, y: u32, planes: [u64; 2]) {
        let at = (y - self.bottom) as usize * self.stride + span;
        let words = bytemuck::cast_slice_mut(&mut self.lines);
        [words[at], words[at + self.plane_words]] = planes;
    }

    /// Runs one step on the tiles at or beside `dirty_nearby`, and returns how many spans that took.
    /// Grains fall out into `band_below`, which the lowest band lacks.
    #[inline(always)]
    pub fn step<S: Simd>(
        &mut self,
        simd: S,
        mut band_below: Option<&mut Self>,
        dirty_nearby: SpanSet,
        step_key: u32,
        scratch: &mut Scratch,
    ) -> usize {
        let (plane_words, stride, lanes) = (self.plane_words, self.stride, S::u64s::LEN);
        dirty_nearby.widened().cover(lanes, plane_words, &mut scratch.runs);
        self.dirty = SpanSet::default();
        let mut spans_run = 0;
        for run in &scratch.runs {
            let movers = &mut bytemuck::cast_slice_mut::<_, u64>(&mut scratch.movers)[..run.len()];
            let mut below = band_below.as_mut().and_then(|band| {
                let words = bytemuck::cast_slice_mut::<_, u64>(&mut band.lines);
                words.rchunks_exact_mut(stride).next().map(|row| planes_of(row, plane_words, run))
            });
            let rows = bytemuck::cast_slice_mut::<_, u64>(&mut self.lines).chunks_exact_mut(stride);
            let mut rows = (self.bottom..).zip(rows.map(|row| planes_of(row, plane_words, run))).peekable();
            if run.len() == lanes
                && let Some(floor) = below
            {
                below = Some(drop_column(simd, floor, &mut rows, movers));
            }
            for (y, (grain, tint)) in rows {
                if let Some((grain_below, tint_below)) = below {
                    RowPair { grain, tint, grain_below, tint_below, movers, first_span: run.start }
                        .step(simd, step_key, y);
                }
                below = Some((grain, tint));
            }
            for (first, words) in (run.start..).step_by(lanes).zip(movers.chunks_exact_mut(lanes)) {
                self.dirty.insert_bits(first, S::u64s::from_slice(simd, words).simd_ne(0).to_bitmask());
                words.fill(0);
            }
            spans_run += run.len();
        }
        self.uncounted = self.uncounted | self.dirty;
        spans_run
    }
}

#[inline(always)]
fn planes_of<'a>(row: &'a mut [u64], plane_words: usize, run: &Range<usize>) -> RowPlanes<'a> {
    let (grain, tint) = row.split_at_mut(plane_words);
    (&mut grain[run.clone()], &mut tint[run.clone()])
}
