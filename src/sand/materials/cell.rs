//! What one pixel of a field of materials is made of.

use std::fmt;

use super::material::Material;
use super::particle::{COLOURED, PHASE_SHIFT, Particle, Phase};
use crate::sand::Pixel;

/// Levels of red, of green and of blue in sand.
const LEVELS: u32 = 10;
const COLOUR_BITS: u32 = COLOURED - 1;

/// One pixel: a [`Material`], with the colour of sand, the material that a source pours, or the way that a
/// machine points. Its speed and its heat are the [field's](super::MaterialField).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Cell(Particle);

/// The way that a fan, a gate or a pump points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Facing {
    /// Toward higher `x`.
    #[default]
    Right,
    /// Toward higher `y`.
    Up,
    /// Toward lower `x`.
    Left,
    /// Toward lower `y`.
    Down,
}

impl Cell {
    /// Nothing.
    pub const EMPTY: Self = Self::new(Material::Empty);
    pub(crate) const WALL: Self = Self::new(Material::Wall);

    /// Sand and photos get the colour of a dune, a source has nothing to pour yet, and a machine points right.
    pub const fn new(material: Material) -> Self {
        let [_, red, green, blue] = material.look().screen_colour.to_be_bytes();
        match material {
            Material::Sand => Self::sand([red, green, blue]),
            Material::Photo => Self::photo([red, green, blue]),
            _ => Self(Particle(material as u32 | (material.look().phase as u32) << PHASE_SHIFT)),
        }
    }

    /// Sand of the nearest colour with ten levels each of red, green and blue.
    pub const fn sand(colour: [u8; 3]) -> Self {
        Self(Particle(Self::photo(colour).0.0 | (Phase::Powder as u32) << PHASE_SHIFT))
    }

    /// Like [`sand`](Self::sand), but it holds still until something touches it.
    pub const fn photo([red, green, blue]: [u8; 3]) -> Self {
        const fn level(channel: u8) -> u32 {
            (channel as u32 * (LEVELS - 1) + 127) / 255
        }
        Self(Particle(COLOURED | ((level(red) * LEVELS + level(green)) * LEVELS + level(blue))))
    }

    /// A source that pours `material`. Given anything but a powder, a liquid or a gas, it waits to be touched.
    pub const fn source_of(material: Material) -> Self {
        let poured = if material.is_loose() { material } else { Material::Empty };
        Self(Particle(Material::Source as u32 | (poured as u32) << 24))
    }

    /// The same cell, turned if it is a fan, a gate or a pump.
    #[must_use]
    pub fn pointing(self, facing: Facing) -> Self {
        if self.facing().is_some() { Self(Particle(self.0.0 & !0x300 | (facing as u32) << 8)) } else { self }
    }

    /// What it is made of.
    #[inline]
    pub fn material(self) -> Material {
        match self.0.0 & COLOURED {
            0 => Material::of_code(self.0.0 as u8).unwrap_or(Material::Wall),
            _ if self.0.is_loose() => Material::Sand,
            _ => Material::Photo,
        }
    }

    /// The colour of sand or of a photo, as red, green and blue.
    pub fn colour(self) -> Option<[u8; 3]> {
        let index = self.0.0 & COLOUR_BITS;
        let channel = |place: u32| ((index / place % LEVELS * 255 + 4) / (LEVELS - 1)) as u8;
        (self.0.0 & COLOURED != 0).then(|| [LEVELS * LEVELS, LEVELS, 1].map(channel))
    }

    /// What a source pours, once it has been touched.
    pub fn pours(self) -> Option<Material> {
        Material::of_code(self.0.carried()).filter(|&material| material != Material::Empty)
    }

    /// The way that a fan, a gate or a pump points.
    pub fn facing(self) -> Option<Facing> {
        let facings = [Facing::Right, Facing::Up, Facing::Left, Facing::Down];
        matches!(self.material(), Material::Fan | Material::Gate | Material::Pump)
            .then(|| facings[(self.0.0 >> 8 & 3) as usize])
    }

    /// The same in a two-bit field, if it is one of those four kinds.
    pub fn pixel(self) -> Option<Pixel> {
        Pixel::ALL.get(self.material() as usize).copied()
    }

    /// The cell with these bits, if a constructor could have made them.
    pub(super) fn from_bits(bits: u32) -> Option<Self> {
        Some(Self(Particle(bits))).filter(|cell| cell.is_sound())
    }

    pub(super) fn is_sound(self) -> bool {
        self == match (self.material(), self.colour()) {
            (Material::Sand, Some(colour)) => Self::sand(colour),
            (_, Some(colour)) => Self::photo(colour),
            (Material::Source, None) => Self::source_of(self.pours().unwrap_or(Material::Empty)),
            (material, None) => Self::new(material).pointing(self.facing().unwrap_or_default()),
        }
    }

    /// `colour`, moved by an ordered dither so that the cells round `x`, `y` have it as their average.
    pub(crate) fn dithered(colour: [u8; 3], x: u32, y: u32) -> [u8; 3] {
        const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
        let offset = (2 * BAYER[y as usize % 4][x as usize % 4] - 15) * 255 / (32 * (LEVELS as i32 - 1));
        colour.map(|channel| channel.saturating_add_signed(offset as i8))
    }

    /// A bright colour. `hue` goes round the spectrum once from 0 to 1.
    pub(crate) fn rainbow(hue: f32) -> [u8; 3] {
        let level = |offset: f32| ((hue + offset).rem_euclid(1.0) * 6.0 - 3.0).abs() - 1.0;
        [0.0, 2.0 / 3.0, 1.0 / 3.0].map(|offset| (57.0 + 198.0 * level(offset).clamp(0.0, 1.0)) as u8)
    }

    pub(super) const fn particle(self) -> Particle {
        self.0
    }

    /// Leaves out what the particle is doing just now.
    #[inline]
    pub(super) fn of(particle: Particle) -> Self {
        let is_source = particle.identity() == Self::new(Material::Source).0;
        Self(particle.identity().with_carried(if is_source { particle.carried() } else { 0 }))
    }

    pub(crate) fn screen_colour(self) -> [u8; 3] {
        self.colour().unwrap_or_else(|| channels(self.material().look().screen_colour))
    }
}

/// 0xRRGGBB as red, green and blue.
pub(crate) fn channels(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

impl From<Material> for Cell {
    fn from(material: Material) -> Self {
        Self::new(material)
    }
}

impl From<Pixel> for Cell {
    fn from(pixel: Pixel) -> Self {
        Self::new(Material::ALL[pixel as usize])
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.material())?;
        self.colour().map_or(Ok(()), |colour| write!(f, "{colour:?}"))?;
        self.facing().map_or(Ok(()), |facing| write!(f, "({facing:?})"))?;
        self.pours().map_or(Ok(()), |poured| write!(f, "({poured:?})"))
    }
}
