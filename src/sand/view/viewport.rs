//! Where a field appears on a render target.

use crate::sand::{Area, TILE};

/// A texel is never drawn smaller than this many target pixels, or the picture would shimmer.
const MIN_TEXEL_SIZE: f32 = 0.8;

/// The place and the scale of a field on a render target. Points on the target are in its pixels,
/// from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewport {
    /// The part of the target to draw, as `[left, top, right, bottom]`.
    pub rect: [f32; 4],
    /// The point of the target at which the field's bottom left corner lies. It may be outside `rect`.
    pub origin: [f32; 2],
    /// Target pixels for each field pixel.
    pub zoom: f32,
}

impl Viewport {
    /// Covers a whole target, with all of the field centred in it. Both sizes are `[width, height]`.
    pub fn fit(field: [u32; 2], [width, height]: [u32; 2]) -> Self {
        Self::fit_in(field, [0, 0, width.max(1), height.max(1)].map(|edge| edge as f32))
    }

    /// Covers `rect` of a target, with all of the field centred in it.
    pub fn fit_in(field: [u32; 2], rect: [f32; 4]) -> Self {
        let ([width, height], [left, top, right, bottom]) = (field.map(|side| side.max(1) as f32), rect);
        let zoom = ((right - left) / width).min((bottom - top) / height);
        let origin =
            [left + right - width * zoom, top + bottom + height * zoom].map(|twice| (twice / 2.0).round());
        Self { rect, origin, zoom }
    }

    /// The `[x, y]` of the field pixel under a point of the target, such as the pointer. It may lie
    /// outside the field.
    pub fn field_pixel(&self, [x, y]: [f32; 2]) -> [i32; 2] {
        [x - self.origin[0], self.origin[1] - y].map(|distance| (distance / self.zoom).floor() as i32)
    }

    /// The level of detail to draw from: a texel is 2^level field pixels a side, and at most a tile.
    pub(in crate::sand) fn level(&self) -> u32 {
        ((MIN_TEXEL_SIZE / self.zoom).log2().ceil() as u32).min(TILE.ilog2())
    }

    /// The field pixels in view, and one texel more on each side for the blending.
    pub(in crate::sand) fn visible(&self) -> Area {
        let ([left, top, right, bottom], margin) = (self.rect, 1 << self.level());
        let [left, bottom] =
            self.field_pixel([left, bottom]).map(|low| low.saturating_sub(margin).max(0) as u32);
        let [right, top] =
            self.field_pixel([right, top]).map(|high| high.saturating_add(margin + 1).max(0) as u32);
        Area { left, bottom, right, top }
    }

    /// The most texels of a field that can be in view at any zoom, so that zooming allocates nothing.
    pub(in crate::sand) fn max_texels(&self, field: [u32; 2]) -> [u32; 2] {
        let [left, top, right, bottom] = self.rect;
        let texels = |side: f32, pixels: u32| {
            ((side / MIN_TEXEL_SIZE) as u32).saturating_add(5).max(pixels.div_ceil(TILE)).min(pixels)
        };
        [texels(right - left, field[0]), texels(bottom - top, field[1])]
    }
}
