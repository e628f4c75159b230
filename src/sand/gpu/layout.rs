//! How a field lies in GPU memory. Twin of shaders/shared/layout.wgsl.

use bytemuck::{Pod, Zeroable};

use crate::base::wgsl::from_wgsl;
use crate::sand::Area;
use crate::sand::bit_planes::{SPAN, TILE};
use crate::sand::report::REGION_PIECE;

/// Stands in `Region::empty` until the region has been counted.
const NOT_COUNTED: u32 = from_wgsl!("sand/reduce", NOT_COUNTED);
const BITMAPS: u32 = from_wgsl!("shared/layout", BITMAPS);
pub(super) const DIRTY: u32 = from_wgsl!("shared/layout", DIRTY);
const UNCOUNTED: u32 = from_wgsl!("shared/layout", UNCOUNTED);

/// Mirrors `Shape` in shaders/shared/layout.wgsl.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shape {
    pub width: u32,
    pub height: u32,
    pub spans: u32,
    pub stride: u32,
    pub bands: u32,
    pub band_words: u32,
    pub bitmap_words: u32,
    pub regions: u32,
}

/// Mirrors the fixed part of `Status` in shaders/sand/state.wgsl. A count for each column follows.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Status {
    pub dirty_tiles: u32,
    pub tiles_run: u32,
    pub steps_agreed: u32,
    pub latest_change: u32,
    pub dispatch_rows: [u32; 2],
    pub dispatch_workgroups: [u32; 2],
    pub sequential_rows: u32,
    pub workgroups_at_once: u32,
    pub busy_until: u32,
    pub edited: u32,
    pub poured: u32,
    pub blocked_pours: u32,
}

/// Mirrors `Region` in shaders/sand/reduce.wgsl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Region {
    pub left: u32,
    pub bottom: u32,
    pub right: u32,
    pub top: u32,
    pub oasis: u32,
    pub mud: u32,
    pub empty: u32,
}

impl Region {
    /// One invocation counts one entry, so a large area is cut up. That also keeps each within
    /// llvmpipe's limit on loops, and lets the parts that have not changed be skipped.
    pub fn pieces(area: Area) -> impl Iterator<Item = Self> {
        let [width, height] = REGION_PIECE;
        (area.bottom..area.top).step_by(height as usize).flat_map(move |bottom| {
            (area.left..area.right).step_by(width as usize).map(move |left| {
                let (right, top) = (area.right.min(left + width), area.top.min(bottom + height));
                Self { left, bottom, right, top, empty: NOT_COUNTED, ..Self::default() }
            })
        })
    }
}

impl Shape {
    pub(super) fn new([width, height]: [u32; 2]) -> Self {
        let spans = width.div_ceil(SPAN);
        let bands = height.div_ceil(TILE);
        let band_words = width.div_ceil(TILE * 32);
        // An odd stride keeps the bands that run side by side out of each other's cache sets.
        let stride = spans | 1;
        let bitmap_words = (bands + 2) * band_words;
        Self { width, height, spans, stride, bands, band_words, bitmap_words, regions: 0 }
    }

    pub fn tiles_across(self) -> u32 {
        self.width.div_ceil(TILE)
    }

    /// Where the tiles' revisions begin. Twin of `revision_index` in shaders/shared/layout.wgsl.
    pub fn first_revision(self) -> u32 {
        BITMAPS * self.bitmap_words
    }

    /// The first contents of the bitmaps' buffer: every tile is dirty and uncounted, and the rest is zero.
    pub(super) fn fresh_bitmaps(self) -> Vec<u32> {
        let band: Vec<u32> = (0..self.band_words)
            .map(|word| u32::MAX >> 32u32.saturating_sub(self.tiles_across() - word * 32))
            .collect();
        let all_tiles = band.repeat(self.bands as usize);
        let mut words = vec![0; (self.first_revision() + self.bands * self.tiles_across()) as usize];
        for bitmap in [DIRTY, UNCOUNTED] {
            // After the spare band.
            let first = (bitmap * self.bitmap_words + self.band_words) as usize;
            words[first..][..all_tiles.len()].copy_from_slice(&all_tiles);
        }
        words
    }
}
