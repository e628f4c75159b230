//! A whole field as bands of bit planes, and all that touches it between steps: edits and counts.

use std::sync::{Mutex, PoisonError};

use super::band::Band;
use super::span_set::SpanSet;
use super::waves::lock;
use crate::sand::bit_planes::{SPAN, TILE, spans_of, words_of};
use crate::sand::edit::gives_way;
use crate::sand::engine::{Packed, Runs};
use crate::sand::{Area, Counts, Pixel};

#[derive(Default)]
pub(super) struct Planes {
    pub width: u32,
    pub height: u32,
    /// From the bottom up. The locks matter only during a batch of steps.
    pub bands: Vec<Mutex<Band>>,
}

impl Clone for Planes {
    fn clone(&self) -> Self {
        Self { bands: self.bands.iter().map(|band| Mutex::new(lock(band).clone())).collect(), ..*self }
    }
}

impl Planes {
    pub fn new(packed: &Packed) -> Self {
        let [width, height] = packed.size;
        let spans = width.div_ceil(SPAN) as usize;
        let bands =
            packed.grids[0].as_chunks().0.chunks(spans * TILE as usize).zip((0..).step_by(TILE as usize));
        let bands = bands.map(|(rows, bottom)| Mutex::new(Band::new(rows, spans, bottom))).collect();
        Self { width, height, bands }
    }

    pub fn export(&mut self, area: Area) -> Vec<u32> {
        let mut words = Vec::with_capacity(spans_of(area).len() * (area.top - area.bottom) as usize);
        for y in area.bottom..area.top {
            let band = self.band(y / TILE);
            words.extend(spans_of(area).map(|span| words_of(band.span(span, y))));
        }
        words.into_flattened()
    }

    /// A grain is marked in the tile that it leaves, so each area reaches one pixel down and to each side.
    pub fn take_undrawn(&mut self) -> Vec<Area> {
        let mut areas = Vec::new();
        for (bottom, band) in (0..).step_by(TILE as usize).zip(self.all_bands()) {
            for left in (std::mem::take(&mut band.undrawn)).members().map(|span| span as u32 * SPAN) {
                let (right, top) = (left + SPAN + 1, bottom + TILE);
                areas.push(Area {
                    left: left.saturating_sub(1),
                    bottom: u32::saturating_sub(bottom, 1),
                    right,
                    top,
                });
            }
        }
        areas
    }

    /// The regions have been counted.
    pub fn clear_uncounted(&mut self) {
        for band in self.all_bands() {
            band.undrawn = band.undrawn | band.uncounted;
            band.uncounted = SpanSet::default();
        }
    }

    #[inline(always)]
    fn band(&mut self, index: u32) -> &mut Band {
        self.bands[index as usize].get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn all_bands(&mut self) -> impl Iterator<Item = &mut Band> {
        self.bands.iter_mut().map(|band| band.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Returns how many pixels changed.
    pub fn apply(&mut self, runs: &Runs<'_, Pixel>) -> u32 {
        let mut changed = 0;
        for run in runs.runs {
            let area = Area { left: run.left, bottom: run.y, right: run.right, top: run.y + 1 };
            let [empty, oasis, wall, mud] =
                Pixel::ALL.map(|old| u64::MAX * u64::from(gives_way(runs.replaces, old, run.cell)));
            for span in spans_of(area) {
                let [grain, tint] = self.band(run.y / TILE).span(span, run.y);
                let replaceable =
                    !grain & (!tint & empty | tint & wall) | grain & (!tint & oasis | tint & mud);
                let mask = replaceable & columns_in(span, area);
                if mask != 0 {
                    self.overwrite(span, run.y, mask, run.cell);
                    changed += mask.count_ones();
                }
            }
        }
        changed
    }

    /// Puts `pixel` at a place if that is empty, and says whether it was.
    pub fn place(&mut self, [x, y]: [u32; 2], pixel: Pixel) -> bool {
        if x >= self.width || y >= self.height {
            return false;
        }
        let (span, mask) = ((x / SPAN) as usize, 1 << (x % SPAN));
        let [grain, tint] = self.band(y / TILE).span(span, y);
        let is_empty = (grain | tint) & mask == 0;
        if is_empty {
            self.overwrite(span, y, mask, pixel);
        }
        is_empty
    }

    fn overwrite(&mut self, span: usize, y: u32, mask: u64, pixel: Pixel) {
        let band = self.band(y / TILE);
        let [grain, tint] = band.span(span, y);
        let value = pixel as u64;
        band.set_span(span, y, [grain & !mask | (mask * (value & 1)), tint & !mask | (mask * (value >> 1))]);
        band.dirty.insert(span);
        band.uncounted.insert(span);
        // This band replaces its dirty bits before the band above reads them, so wake that one too.
        if y / TILE + 1 < self.bands.len() as u32 {
            self.band(y / TILE + 1).dirty.insert(span);
        }
    }

    /// Whether `area` may have changed since `uncounted` was cleared. A grain is marked in the tile
    /// that it leaves, so this looks one pixel up and to each side as well.
    #[inline(always)]
    pub fn may_have_changed(&mut self, area: Area) -> bool {
        let spans = (area.left.saturating_sub(1) / SPAN) as usize..=(area.right / SPAN) as usize;
        (area.bottom / TILE..=area.top.min(self.height - 1) / TILE).any(|band| {
            let uncounted = &self.band(band).uncounted;
            spans.clone().any(|span| uncounted.contains(span))
        })
    }

    /// `area` lies inside the field.
    #[inline(always)]
    pub fn count(&mut self, area: Area) -> Counts {
        let mut counts = Counts::default();
        for span in spans_of(area) {
            let inside = columns_in(span, area);
            for y in area.bottom..area.top {
                let [grain, tint] = self.band(y / TILE).span(span, y);
                counts.oasis += (inside & grain & !tint).count_ones();
                counts.mud += (inside & grain & tint).count_ones();
                counts.empty += (inside & !(grain | tint)).count_ones();
            }
        }
        counts
    }
}

/// The pixels of a span that lie between the sides of `area`.
#[inline(always)]
fn columns_in(span: usize, area: Area) -> u64 {
    let from = |x: u32| u64::MAX.unbounded_shl(x.saturating_sub(span as u32 * SPAN));
    from(area.left) & !from(area.right)
}
