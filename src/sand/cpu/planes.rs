//! A whole field as bands of bit planes, and all that touches it between steps: edits and counts.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::band::Band;
use crate::sand::bit_planes::{SPAN, TILE};
use crate::sand::{Area, Counts, Edit, Field, Pixel};

pub(super) struct Planes {
    pub width: u32,
    pub height: u32,
    /// From the bottom up. The locks matter only during a batch of steps.
    pub bands: Vec<Mutex<Band>>,
}

impl Planes {
    pub fn new(field: &Field) -> Self {
        let (width, height) = (field.width(), field.height());
        let bands = field.pixels.chunks((width * TILE) as usize).zip((0..).step_by(TILE as usize));
        let bands = bands.map(|(pixels, bottom)| Mutex::new(Band::new(pixels, width, bottom))).collect();
        Self { width, height, bands }
    }

    pub fn unpack(&mut self) -> Field {
        let mut field = Field::filled(self.width, self.height, Pixel::Empty);
        for (y, row) in (0..).zip(field.rows_mut()) {
            self.band(y / TILE).unpack_row(y, row);
        }
        field
    }

    #[inline(always)]
    fn band(&mut self, index: u32) -> &mut Band {
        self.bands[index as usize].get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn all_bands(&mut self) -> impl Iterator<Item = &mut Band> {
        self.bands.iter_mut().map(|band| band.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Applies one of [`Edit::pieces`]. Returns whether any pixel changed.
    pub fn apply(&mut self, edit: Edit) -> bool {
        let area = edit.area.clipped(self.width, self.height);
        let mut has_changed = false;
        for y in area.bottom..area.top {
            for span in spans_of(area) {
                let [grain, tint] = self.band(y / TILE).span(span, y);
                let kinds = [!grain & !tint, grain & !tint, !grain & tint, grain & tint];
                let gives_way =
                    |pixel: &&Pixel| edit.replaces >> **pixel as u32 & 1 == 1 && **pixel != edit.pixel;
                let replaceable =
                    Pixel::ALL.iter().filter(gives_way).fold(0, |all, &pixel| all | kinds[pixel as usize]);
                let mut mask = replaceable & columns_in(span, area);
                if let Some(stroke) = edit.stroke {
                    let is_covered =
                        |bit: &u32| mask >> bit & 1 == 1 && stroke.covers(span as u32 * SPAN + bit, y);
                    mask = (0..SPAN).filter(is_covered).fold(0, |covered, bit| covered | 1 << bit);
                }
                if mask != 0 {
                    self.overwrite(span, y, mask, edit.pixel);
                    has_changed = true;
                }
            }
        }
        has_changed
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

#[inline(always)]
fn spans_of(area: Area) -> Range<usize> {
    (area.left / SPAN) as usize..area.right.div_ceil(SPAN) as usize
}

/// The pixels of a span that lie between the sides of `area`.
#[inline(always)]
fn columns_in(span: usize, area: Area) -> u64 {
    let from = |x: u32| u64::MAX.unbounded_shl(x.saturating_sub(span as u32 * SPAN));
    from(area.left) & !from(area.right)
}
