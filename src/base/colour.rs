//! Converts sRGB colours to linear ones, and to text.

use glam::Vec3;

/// As `#RRGGBB`.
pub(crate) fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// Converts sRGB `0xRRGGBB` to linear RGB.
pub(crate) fn linear(colour: u32) -> Vec3 {
    let [_, red, green, blue] = colour.to_be_bytes();
    Vec3::from([red, green, blue].map(|level| match f32::from(level) / 255.0 {
        level @ ..=0.04045 => level / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    }))
}
