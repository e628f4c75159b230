//! A field of materials in CPU memory.

use std::fmt;

use super::cell::Cell;
use super::material::Material;
use super::particle::{Particle, Site};
use super::rule::air::{AIR_CELL, Air};
use super::set::MaterialSet;
use super::table::{HEAT_UNITS, ROOM_CELSIUS};
use crate::base::error::{Error, ErrorKind, Result};
use crate::sand::engine::Clock;
use crate::sand::{Area, Field};

/// The longest side of a field of materials. A bid for a slot has 13 bits for each coordinate.
pub(crate) const MAX_SIDE: u32 = 8192;

/// A rectangle of [`Cell`]s, with their speeds, their heat and the air between them. `x` counts from the left and
/// `y` from the bottom. Two fields are equal if all of that is.
#[derive(Clone)]
pub struct MaterialField {
    width: u32,
    height: u32,
    /// These three go row by row, the bottom one first.
    pub(super) particles: Vec<Particle>,
    pub(super) heat: Vec<i16>,
    pub(super) air: Vec<Air>,
    pub(super) set: MaterialSet,
    /// Where the run that it was read from had got to.
    pub(super) clock: Option<Clock>,
}

impl MaterialField {
    /// An empty field of the built-in materials.
    ///
    /// # Errors
    /// If a side is not from 1 to 8192.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::check_size(width.into(), height.into())?;
        let pixels = width as usize * height as usize;
        let cells = width.div_ceil(AIR_CELL as u32) * height.div_ceil(AIR_CELL as u32);
        let air = vec![Air::default(); cells as usize];
        Ok(Self::from_planes(
            [width, height],
            bytemuck::zeroed_vec(pixels),
            vec![0; pixels],
            air,
            MaterialSet::default(),
        ))
    }

    /// A field whose cell at `x`, `y` is `cell_at(x, y)`.
    ///
    /// # Errors
    /// If a side is not from 1 to 8192.
    pub fn from_fn(width: u32, height: u32, cell_at: impl FnMut(u32, u32) -> Cell) -> Result<Self> {
        Self::from_fn_in(MaterialSet::built_in(), width, height, cell_at)
    }

    /// As [`from_fn`](Self::from_fn), for cells of the materials of `set`.
    ///
    /// # Errors
    /// If a side is not from 1 to 8192.
    pub fn from_fn_in(
        set: &MaterialSet,
        width: u32,
        height: u32,
        mut cell_at: impl FnMut(u32, u32) -> Cell,
    ) -> Result<Self> {
        let mut field = Self { set: set.clone(), ..Self::new(width, height)? };
        for (x, y) in field.area().points() {
            field.set(x, y, cell_at(x, y));
        }
        Ok(field)
    }

    pub(super) fn from_planes(
        [width, height]: [u32; 2],
        particles: Vec<Particle>,
        heat: Vec<i16>,
        air: Vec<Air>,
        set: MaterialSet,
    ) -> Self {
        Self { width, height, particles, heat, air, set, clock: None }
    }

    pub(crate) fn check_size(width: u64, height: u64) -> Result<()> {
        if [width, height].iter().all(|side| (1..=MAX_SIDE.into()).contains(side)) {
            return Ok(());
        }
        Err(Error::of_kind(
            ErrorKind::OverLimit,
            format!(
                "{width} x {height} pixels is outside the limit for materials: each side must be 1 to {MAX_SIDE}"
            ),
        ))
    }

    /// The materials that it can hold.
    pub fn materials(&self) -> &MaterialSet {
        &self.set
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

    pub(crate) fn area(&self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    /// The cell at a place. Everything outside the field is wall.
    pub fn get(&self, x: u32, y: u32) -> Cell {
        self.index(x as i32, y as i32).map_or(Cell::WALL, |index| Cell::of(self.particles[index]))
    }

    /// Puts a new cell there, at rest and at its own temperature. A place outside the field is ignored.
    pub fn set(&mut self, x: u32, y: u32, cell: impl Into<Cell>) {
        let particle = cell.into().particle(self.set.table());
        self.set_site(x as i32, y as i32, Site { particle, heat: self.set.table().of(particle).heat });
    }

    /// In degrees Celsius. Emptiness, and everything outside the field, is at the room's 20.
    pub fn temperature(&self, x: u32, y: u32) -> f32 {
        let Site { particle, heat } = self.site(x as i32, y as i32);
        ROOM_CELSIUS as f32 + self.set.table().of(particle).temperature(heat) as f32 / HEAT_UNITS as f32
    }

    /// The number of pixels of one material.
    pub fn count(&self, material: Material) -> usize {
        self.cells().filter(|cell| cell.material() == material).count()
    }

    /// The same pixels for the faster two-bit engines, if it holds only their four kinds. Speeds and heat are lost.
    pub fn to_field(&self) -> Option<Field> {
        if self.cells().any(|cell| cell.pixel().is_none()) {
            return None;
        }
        let mut field = Field::new(self.width, self.height).ok()?;
        for (pixel, cell) in field.rows_mut().flatten().zip(self.cells()) {
            *pixel = cell.pixel()?;
        }
        Some(field)
    }

    /// Row by row, from the bottom up.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.particles.iter().map(|&particle| Cell::of(particle))
    }

    /// 64-bit FNV-1a of the whole state, a pixel at a time from the bottom row up and then a cell of air at a time.
    pub(crate) fn digest(&self) -> u64 {
        let word = |low: u32, high: i16| u64::from(low) | u64::from(high as u16) << 32;
        let pixels = self.particles.iter().zip(&self.heat).map(|(particle, &heat)| word(particle.0, heat));
        let air = self.air.iter().map(|air| {
            word(u32::from(air.wind[0] as u16) << 16 | u32::from(air.wind[1] as u16), air.pressure)
        });
        pixels
            .chain(air)
            .fold(0xcbf2_9ce4_8422_2325, |hash, word| (hash ^ word).wrapping_mul(0x0100_0000_01b3))
    }

    /// The seed and the step from which the run that it was saved in goes on.
    pub(crate) fn saved_clock(&self) -> Option<(u32, u32)> {
        self.clock.map(|clock| (clock.seed, clock.steps))
    }

    pub(super) fn extent(&self) -> [i32; 2] {
        [self.width as i32, self.height as i32]
    }

    #[inline]
    pub(super) fn index(&self, x: i32, y: i32) -> Option<usize> {
        ((x as u32) < self.width && (y as u32) < self.height)
            .then(|| y as usize * self.width as usize + x as usize)
    }

    #[inline]
    pub(super) fn particle(&self, x: i32, y: i32) -> Particle {
        self.index(x, y).map_or(Particle::OUTSIDE, |index| self.particles[index])
    }

    #[inline]
    pub(super) fn site(&self, x: i32, y: i32) -> Site {
        Site {
            particle: self.particle(x, y),
            heat: self.index(x, y).map_or(0, |index| self.heat[index].into()),
        }
    }

    #[inline]
    pub(super) fn set_site(&mut self, x: i32, y: i32, site: Site) {
        if let Some(index) = self.index(x, y) {
            self.particles[index] = site.particle;
            self.heat[index] = site.heat as i16;
        }
    }

    /// The cells of air across and up.
    pub(super) fn air_extent(&self) -> [i32; 2] {
        [(self.width as i32 + AIR_CELL - 1) / AIR_CELL, (self.height as i32 + AIR_CELL - 1) / AIR_CELL]
    }

    #[inline]
    pub(super) fn air_index(&self, column: i32, row: i32) -> Option<usize> {
        let [columns, rows] = self.air_extent();
        ((0..columns).contains(&column) && (0..rows).contains(&row))
            .then(|| (row * columns + column) as usize)
    }

    /// The air outside the field is calm.
    #[inline]
    pub(super) fn air_at(&self, column: i32, row: i32) -> Air {
        self.air_index(column, row).map_or(Air::default(), |index| self.air[index])
    }
}

impl PartialEq for MaterialField {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size()
            && self.particles == other.particles
            && self.heat == other.heat
            && self.air == other.air
            && self.set == other.set
    }
}

impl Eq for MaterialField {}

impl TryFrom<&Field> for MaterialField {
    type Error = Error;

    /// Fails if a side is over 8192.
    fn try_from(field: &Field) -> Result<Self> {
        Self::from_fn(field.width(), field.height(), |x, y| field.get(x, y).into())
    }
}

impl fmt::Debug for MaterialField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MaterialField({} x {}, digest {:016x})", self.width, self.height, self.digest())
    }
}
