//! Converts between pixels and the two bit planes that both fast engines use.

use super::field::Pixel;

/// The side of a tile and the height of a band.
pub(crate) const TILE: u32 = 32;
/// The pixels of a row that share one 64-bit word of each plane.
pub(crate) const SPAN: u32 = 64;

/// The grain word and the tint word of up to 64 pixels, leftmost in bit 0. The rest is wall.
pub(super) fn pack_span(pixels: &[Pixel]) -> [u64; 2] {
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

/// The inverse of [`pack_span`].
pub(super) fn unpack_span([grain, tint]: [u64; 2], pixels: &mut [Pixel]) {
    for (bit, pixel) in pixels.iter_mut().enumerate() {
        *pixel = Pixel::ALL[(grain >> bit & 1 | (tint >> bit & 1) << 1) as usize];
    }
}
