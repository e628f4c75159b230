//! One pixel of a field of materials.

use std::fmt;

use super::table::{Material, Set};
use crate::sand::Pixel;

/// Bits that a cell takes in GPU memory.
pub(crate) const CELL_BITS: usize = 12;

const COLOURED: u16 = 1 << 11;
const HELD: u16 = 1 << 10;
/// Levels of red, of green and of blue in sand.
const LEVELS: u16 = 10;

/// One pixel: a [`Material`], with the colour of sand or the material that a source pours.
// Twin of shaders/materials/word.wgsl. With `COLOURED` set it is sand, or a photo if `HELD` is set
// too, and bits 0 to 9 are its colour. Otherwise bits 0 to 4 are the material's code, and bits 5 to
// 9 are the code of what a source pours.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Cell(pub(super) u16);

impl Cell {
    /// Nothing.
    pub const EMPTY: Self = Self::new(Material::Empty);
    pub(crate) const WALL: Self = Self::new(Material::Wall);

    /// Sand and photos get the colour of a dune, and a source has nothing to pour yet.
    pub const fn new(material: Material) -> Self {
        let [_, red, green, blue] = material.properties().screen_colour.to_be_bytes();
        match material {
            Material::Sand => Self::sand([red, green, blue]),
            Material::Photo => Self::photo([red, green, blue]),
            _ => Self(material as u16),
        }
    }

    /// Sand of the nearest colour with ten levels each of red, green and blue.
    pub const fn sand([red, green, blue]: [u8; 3]) -> Self {
        const fn level(channel: u8) -> u16 {
            (channel as u16 * (LEVELS - 1) + 127) / 255
        }
        Self(COLOURED | ((level(red) * LEVELS + level(green)) * LEVELS + level(blue)))
    }

    /// Like [`sand`](Self::sand), but it holds still until something touches it.
    pub const fn photo(colour: [u8; 3]) -> Self {
        Self(Self::sand(colour).0 | HELD)
    }

    /// A source that pours `material`. Given anything but a powder, a liquid or a gas, it waits to be touched.
    pub const fn source_of(material: Material) -> Self {
        let poured = if Set::LOOSE.has(material) { material } else { Material::Empty };
        Self(Material::Source as u16 | (poured as u16) << 5)
    }

    /// What it is made of.
    #[inline]
    pub fn material(self) -> Material {
        match self.0 & COLOURED {
            0 => material_of(self.0),
            _ if self.0 & HELD == 0 => Material::Sand,
            _ => Material::Photo,
        }
    }

    /// The colour of sand or of a photo, as red, green and blue.
    pub fn colour(self) -> Option<[u8; 3]> {
        let index = self.0 % HELD;
        let channel = |place: u16| ((index / place % LEVELS * 255 + 4) / (LEVELS - 1)) as u8;
        (self.0 & COLOURED != 0).then(|| [LEVELS * LEVELS, LEVELS, 1].map(channel))
    }

    /// What a source pours, once it has been touched.
    pub fn pours(self) -> Option<Material> {
        (self.0 & COLOURED == 0 && self.0 >> 5 != 0).then(|| material_of(self.0 >> 5))
    }

    /// The same in a two-bit field, if it is one of those four kinds.
    pub fn pixel(self) -> Option<Pixel> {
        Pixel::ALL.get(usize::from(self.0)).copied()
    }

    /// Whether a constructor could have made these bits.
    pub(super) fn is_sound(self) -> bool {
        self == match (self.material(), self.colour()) {
            (Material::Sand, Some(colour)) => Self::sand(colour),
            (_, Some(colour)) => Self::photo(colour),
            (Material::Source, None) => Self::source_of(material_of(self.0 >> 5)),
            (material, None) => Self::new(material),
        }
    }

    /// The result of a reaction. A photo keeps its colour as it turns to sand.
    pub(crate) fn turned_to(self, material: Material) -> Self {
        match (self.material(), material) {
            (Material::Photo, Material::Sand) => Self(self.0 & !HELD),
            _ => Self::new(material),
        }
    }

    /// `colour`, moved by an ordered dither so that the cells round `x`, `y` have it as their average.
    pub(crate) fn dithered(colour: [u8; 3], x: u32, y: u32) -> [u8; 3] {
        const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
        let offset = (2 * BAYER[y as usize % 4][x as usize % 4] - 15) * 255 / (32 * i32::from(LEVELS - 1));
        colour.map(|channel| channel.saturating_add_signed(offset as i8))
    }

    /// A bright colour. `hue` goes round the spectrum once from 0 to 1.
    pub(crate) fn rainbow(hue: f32) -> [u8; 3] {
        let level = |offset: f32| ((hue + offset).rem_euclid(1.0) * 6.0 - 3.0).abs() - 1.0;
        [0.0, 2.0 / 3.0, 1.0 / 3.0].map(|offset| (57.0 + 198.0 * level(offset).clamp(0.0, 1.0)) as u8)
    }

    pub(crate) fn screen_colour(self) -> [u8; 3] {
        self.colour().unwrap_or_else(|| channels(self.material().properties().screen_colour))
    }
}

/// 0xRRGGBB as red, green and blue.
pub(crate) fn channels(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

/// From the low five bits.
#[inline]
fn material_of(bits: u16) -> Material {
    Material::ALL.get(usize::from(bits & 31)).copied().unwrap_or(Material::Wall)
}

impl From<Material> for Cell {
    fn from(material: Material) -> Self {
        Self::new(material)
    }
}

impl From<Pixel> for Cell {
    fn from(pixel: Pixel) -> Self {
        Self(pixel as u16)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.material())?;
        self.colour().map_or(Ok(()), |colour| write!(f, "{colour:?}"))?;
        self.pours().map_or(Ok(()), |poured| write!(f, "({poured:?})"))
    }
}
