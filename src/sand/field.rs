//! A field of pixels in CPU memory.

use std::fmt;

use crate::base::error::{Error, ErrorKind, Result};

/// The longest side of a field, in pixels.
pub(crate) const MAX_SIDE: u32 = 16384;

/// What one place in a field holds.
// Bit 0 is the GPU's grain plane and bit 1 its tint plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Pixel {
    /// Nothing.
    Empty = 0,
    /// Turquoise sand. Both sands fall alike.
    Oasis = 1,
    /// Never moves.
    Wall = 2,
    /// Brown sand.
    Mud = 3,
}

impl Pixel {
    /// In the order of their values.
    pub(crate) const ALL: [Self; 4] = [Self::Empty, Self::Oasis, Self::Wall, Self::Mud];

    pub(crate) fn is_grain(self) -> bool {
        self as u8 & 1 == 1
    }
}

/// The pixels with `left <= x < right` and `bottom <= y < top`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The first column.
    pub left: u32,
    /// The first row, counted from the bottom.
    pub bottom: u32,
    /// One past the last column.
    pub right: u32,
    /// One past the last row.
    pub top: u32,
}

impl Area {
    /// From its bottom left corner and its size.
    pub const fn new(left: u32, bottom: u32, width: u32, height: u32) -> Self {
        Self { left, bottom, right: left.saturating_add(width), top: bottom.saturating_add(height) }
    }

    /// The part inside a field of this size. Its edges are always in order.
    pub(crate) fn clipped(self, width: u32, height: u32) -> Self {
        let (left, bottom) = (self.left.min(width), self.bottom.min(height));
        Self { left, bottom, right: self.right.clamp(left, width), top: self.top.clamp(bottom, height) }
    }

    /// All of a field of this size.
    pub(crate) const fn whole([width, height]: [u32; 2]) -> Self {
        Self::new(0, 0, width, height)
    }

    /// The columns and the rows of the blocks of this size that it touches.
    pub(crate) fn in_blocks(self, [width, height]: [u32; 2]) -> Self {
        let Self { left, bottom, right, top } = self;
        Self {
            left: left / width,
            bottom: bottom / height,
            right: right.div_ceil(width),
            top: top.div_ceil(height),
        }
    }

    /// Its edges must be in order.
    pub(crate) fn pixels(self) -> usize {
        (self.right - self.left) as usize * (self.top - self.bottom) as usize
    }

    pub(crate) fn is_empty(self) -> bool {
        self.left >= self.right || self.bottom >= self.top
    }

    pub(crate) fn points(self) -> impl Iterator<Item = (u32, u32)> {
        (self.bottom..self.top).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }
}

/// A rectangle of pixels. `x` counts from the left and `y` from the bottom.
#[derive(Clone, PartialEq, Eq)]
pub struct Field {
    width: u32,
    height: u32,
    /// Row by row, the bottom one first.
    pub(super) pixels: Vec<Pixel>,
}

impl Field {
    /// An empty field.
    ///
    /// # Errors
    /// If a side is not from 1 to 16384.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self::filled(width, height, Pixel::Empty))
    }

    /// For sizes that are known to be within the limits.
    pub(crate) fn filled(width: u32, height: u32, pixel: Pixel) -> Self {
        Self { width, height, pixels: [pixel].repeat(width as usize * height as usize) }
    }

    /// `pixels` are all the rows, the bottom one first.
    pub(super) fn of_pixels([width, height]: [u32; 2], pixels: Vec<Pixel>) -> Self {
        Self { width, height, pixels }
    }

    pub(crate) fn fill(&mut self, area: Area, pixel: Pixel) {
        area.points().for_each(|(x, y)| self.set(x, y, pixel));
    }

    pub(crate) fn check_size(width: u64, height: u64) -> Result<()> {
        if [width, height].iter().all(|side| (1..=MAX_SIDE.into()).contains(side)) {
            return Ok(());
        }
        Err(Error::of_kind(
            if width == 0 || height == 0 { ErrorKind::InvalidInput } else { ErrorKind::OverLimit },
            format!("{width} x {height} pixels is outside the limit: each side must be 1 to {MAX_SIDE}"),
        ))
    }

    /// Pixels in a row.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// The pixel at a place. Everything outside the field is wall.
    pub fn get(&self, x: u32, y: u32) -> Pixel {
        self.index(x, y).map_or(Pixel::Wall, |index| self.pixels[index])
    }

    /// Changes a pixel. A place outside the field is ignored.
    pub fn set(&mut self, x: u32, y: u32, pixel: Pixel) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = pixel;
        }
    }

    fn index(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }

    /// The rows, from the bottom up.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, Pixel> {
        self.pixels.chunks_exact(self.width as usize)
    }

    pub(crate) fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, Pixel> {
        self.pixels.chunks_exact_mut(self.width as usize)
    }

    /// How many pixels are of this kind.
    pub fn count(&self, kind: Pixel) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == kind).count()
    }

    /// 64-bit FNV-1a of the pixel values, bottom row first. Scripts compare it, so it is fixed.
    pub(crate) fn digest(&self) -> u64 {
        self.pixels
            .iter()
            .fold(0xcbf2_9ce4_8422_2325, |hash, &pixel| (hash ^ pixel as u64).wrapping_mul(0x0100_0000_01b3))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field({} x {}, digest {:016x})", self.width, self.height, self.digest())
    }
}
