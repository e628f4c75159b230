//! Converts between pixels and the two bit planes that both fast engines use.

use crate::base::wgsl::from_wgsl;
use std::ops::Range;

use super::field::{Area, Field, Pixel};

/// The side of a tile and the height of a band.
pub(crate) const TILE: u32 = from_wgsl!("shared/layout", TILE);
/// The pixels of a row that share one 64-bit word of each plane.
pub(crate) const SPAN: u32 = from_wgsl!("shared/layout", SPAN);

/// The grain word and the tint word of up to 64 pixels, leftmost in bit 0. The rest is wall.
fn pack_span(pixels: &[Pixel]) -> [u64; 2] {
    let mut bytes = [Pixel::Wall as u8; SPAN as usize];
    bytes.iter_mut().zip(pixels).for_each(|(byte, &pixel)| *byte = pixel as u8);
    // The multiplication gathers bit 0 of all eight bytes in the top byte.
    let low_bits = |eight: u64| (eight & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let mut words = [0; 2];
    for (index, &eight) in bytes.as_chunks::<8>().0.iter().enumerate() {
        let eight = u64::from_le_bytes(eight);
        words[0] |= low_bits(eight) << (8 * index);
        words[1] |= low_bits(eight >> 1) << (8 * index);
    }
    words
}

/// A span as the GPU and snapshots hold it: the grain plane and then the tint plane, low words first.
#[inline(always)]
pub(super) fn words_of([grain, tint]: [u64; 2]) -> [u32; 4] {
    [grain as u32, (grain >> 32) as u32, tint as u32, (tint >> 32) as u32]
}

#[inline(always)]
pub(super) fn planes_of(words: &[u32; 4]) -> [u64; 2] {
    [u64::from(words[1]) << 32 | u64::from(words[0]), u64::from(words[3]) << 32 | u64::from(words[2])]
}

#[inline(always)]
pub(super) fn spans_of(area: Area) -> Range<usize> {
    (area.left / SPAN) as usize..area.right.div_ceil(SPAN) as usize
}

/// The words of the spans that `area` touches, bottom row first.
pub(super) fn pack_rows(field: &Field, area: Area) -> Vec<u32> {
    let (spans, rows) = (spans_of(area), (area.top - area.bottom) as usize);
    let mut words = Vec::with_capacity(rows * spans.len());
    for row in field.rows().skip(area.bottom as usize).take(rows) {
        for pixels in row.chunks(SPAN as usize).skip(spans.start).take(spans.len()) {
            words.push(words_of(pack_span(pixels)));
        }
    }
    words.into_flattened()
}

/// The pixels of an area that is not empty, from what [`pack_rows`] gave for it.
pub(super) fn unpack_rows(area: Area, words: &[u32]) -> Vec<Pixel> {
    let (spans, mut pixels) = (spans_of(area).len(), Vec::with_capacity(area.pixels()));
    let mut row = vec![[Pixel::Empty; SPAN as usize]; spans];
    for row_words in words.as_chunks().0.chunks_exact(spans) {
        for (span, words) in row.iter_mut().zip(row_words) {
            let [grain, tint] = planes_of(words);
            for (bit, pixel) in span.iter_mut().enumerate() {
                *pixel = Pixel::ALL[(grain >> bit & 1 | (tint >> bit & 1) << 1) as usize];
            }
        }
        pixels.extend_from_slice(
            &row.as_flattened()[(area.left % SPAN) as usize..][..(area.right - area.left) as usize],
        );
    }
    pixels
}
