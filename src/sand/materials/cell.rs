//! What one pixel of a field of materials is made of.

use std::fmt;

use super::material::Material;
use super::particle::{COLOURED, LEVELS, Particle, Phase};
use super::properties::MaterialProperties;
use super::set::MaterialSet;
use super::table::{Table, traits};
use crate::sand::Pixel;

const DUNE: [u8; 3] = [0xE3, 0xC6, 0x71];
const FACING_BITS: u32 = 0x300;

/// One pixel: a [`Material`], with the colour of sand, the material that a source pours, or the way that a
/// machine points. Its speed and its heat are the [field's](super::MaterialField).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Cell(Particle);

/// The way that a machine points, such as a fan, a gate or a pump.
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
        match material {
            Material::Sand => Self::sand(DUNE),
            Material::Photo => Self::photo(DUNE),
            _ => Self(Particle(material.code() as u32)),
        }
    }

    /// Sand of the nearest colour with ten levels each of red, green and blue.
    pub const fn sand(colour: [u8; 3]) -> Self {
        Self(Particle::coloured(colour, Phase::Powder))
    }

    /// Like [`sand`](Self::sand), but it holds still until something touches it.
    pub const fn photo(colour: [u8; 3]) -> Self {
        Self(Particle::coloured(colour, Phase::Still))
    }

    /// A source that pours `material`. Given anything but a powder, a liquid or a gas, it waits to be touched.
    pub const fn source_of(material: Material) -> Self {
        Self(Particle(Material::Source.code() as u32 | (material.code() as u32) << 24))
    }

    /// The same cell, turned if its material [points](super::MaterialProperties::points).
    #[must_use]
    pub fn pointing(self, facing: Facing) -> Self {
        if self.facing().is_some() {
            Self(Particle(self.0.0 & !FACING_BITS | (facing as u32) << 8))
        } else {
            self
        }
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
        self.0.colour()
    }

    /// What a source pours, once it has been touched.
    pub fn pours(self) -> Option<Material> {
        Material::of_code(self.0.carried()).filter(|&material| may_be(material, MaterialProperties::is_loose))
    }

    /// The way that it points, if its material [does](super::MaterialProperties::points). A cell does not know
    /// what a custom material is like, so that always has one.
    pub fn facing(self) -> Option<Facing> {
        let facings = [Facing::Right, Facing::Up, Facing::Left, Facing::Down];
        may_be(self.material(), MaterialProperties::points).then(|| facings[(self.0.0 >> 8 & 3) as usize])
    }

    /// The same in a two-bit field, if it is one of those four kinds.
    pub fn pixel(self) -> Option<Pixel> {
        Pixel::ALL.get(usize::from(self.material().code())).copied()
    }

    /// The cell with these bits, if a constructor could have made them.
    pub(super) fn from_bits(bits: u32) -> Option<Self> {
        Some(Self(Particle(bits))).filter(|cell| cell.is_sound())
    }

    pub(super) fn is_sound(self) -> bool {
        self == match (self.material(), self.colour()) {
            (Material::Sand, Some(colour)) => Self::sand(colour),
            (_, Some(colour)) => Self::photo(colour),
            (Material::Source, None) => {
                Self::source_of(Material::of_code(self.0.carried()).unwrap_or(Material::Empty))
            }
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

    /// Those of its particle, but for a phase that the table gives.
    pub(super) const fn bits(self) -> u32 {
        self.0.0
    }

    /// What drawing it puts in a field. Twin of `placed` in shaders/materials/edit.wgsl.
    #[inline]
    pub(super) fn particle(self, table: &Table) -> Particle {
        if self.0.0 & COLOURED != 0 {
            return self.0;
        }
        let row = table.of(self.0);
        let facing = if row.has(traits::POINTS) { self.0.0 & FACING_BITS } else { 0 };
        let pours = row.has(traits::SOURCE) && table.row(self.0.carried()).fresh.is_loose();
        Particle(row.fresh.0 | facing).with_carried(if pours { self.0.carried() } else { 0 })
    }

    /// Leaves out what the particle is doing just now.
    #[inline]
    pub(super) fn of(particle: Particle) -> Self {
        let kind = particle.identity();
        match kind.0 & COLOURED {
            0 if kind == Self::new(Material::Source).0 => Self(kind.with_carried(particle.carried())),
            0 => Self(Particle(kind.0 & (COLOURED - 1))),
            _ => Self(kind),
        }
    }

    pub(crate) fn screen_colour(self, set: &MaterialSet) -> [u8; 3] {
        self.colour().unwrap_or_else(|| set.properties(self.material()).colour)
    }

    /// Its colour in a saved picture.
    pub(crate) fn picture_colour(self, set: &MaterialSet) -> [u8; 3] {
        self.0.picture_colour().unwrap_or_else(|| set.properties(self.material()).picture_colour)
    }

    /// The sand or the photo that has exactly this colour in a saved picture.
    pub(crate) fn grain_of(picture_colour: [u8; 3]) -> Option<Self> {
        Particle::of_picture_colour(picture_colour).map(Self)
    }
}

/// Whether a built-in material is so. Any custom one may be.
fn may_be(material: Material, is_so: impl Fn(&MaterialProperties) -> bool) -> bool {
    matches!(material, Material::Custom(_)) || is_so(MaterialSet::built_in().properties(material))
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
