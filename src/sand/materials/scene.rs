//! The built-in scenes of materials, named like `cauldron:1024x1024`.

use std::fmt;
use std::str::FromStr;

use super::cell::Cell;
use super::field::MaterialField;
use super::gallery::{self, Drawing};
use super::material::Material;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::random::Rng;

/// A built-in scene of materials and its size. Parse one from `NAME:WxH`, where the name is
/// `cauldron`, which stays busy everywhere, `lake`, which rests but for one stream, `mix`, a cloud of sand, water
/// and oil, or that of a scene in the sandbox's gallery, such as `volcano`.
#[derive(Clone, Copy, Debug)]
pub struct MaterialScene {
    name: &'static str,
    fill: Fill,
    width: u32,
    height: u32,
}

#[derive(Clone, Copy)]
enum Fill {
    Computed(fn(&mut MaterialField, &mut Rng)),
    /// The text of a [`Drawing`].
    Drawn(&'static str),
}

impl fmt::Debug for Fill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if matches!(self, Self::Drawn(_)) { "Drawn" } else { "Computed" })
    }
}

/// The benchmark's three, and then the gallery.
fn scenes() -> impl Iterator<Item = (&'static str, Fill)> {
    [("cauldron", Fill::Computed(cauldron)), ("lake", Fill::Computed(lake)), ("mix", Fill::Computed(mix))]
        .into_iter()
        .chain(gallery::SCENES.iter().map(|&(name, text)| (name, Fill::Drawn(text))))
}

impl MaterialScene {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        scenes().map(|(name, _)| name)
    }

    pub(crate) fn gallery() -> impl Iterator<Item = &'static str> {
        gallery::SCENES.iter().map(|&(name, _)| name)
    }

    /// Whether `text` names one of these scenes, with a right or a wrong size.
    pub(crate) fn is_meant_by(text: &str) -> bool {
        let name = text.trim().split(':').next().unwrap_or_default();
        Self::names().any(|known| known.eq_ignore_ascii_case(name))
    }

    /// Reads the `WxH` that follows the name of a scene.
    pub(crate) fn parse_size(name: &str, size: &str) -> Result<[u32; 2]> {
        let side = |side: &str| side.trim().parse::<u64>().ok();
        let (width, height) = (size.split_once(['x', 'X', '×']))
            .and_then(|(width, height)| side(width).zip(side(height)))
            .ok_or_else(|| {
                Error::of_kind(
                    ErrorKind::InvalidInput,
                    format!("the scene needs a width and a height, as in {name}:1024x768"),
                )
            })?;
        MaterialField::check_size(width, height)?;
        Ok([width as u32, height as u32])
    }

    pub(crate) fn name(self) -> &'static str {
        self.name
    }

    /// The scene's field, which depends on `seed` alone.
    ///
    /// # Errors
    /// If the field cannot be made.
    pub fn build(self, seed: u32) -> Result<MaterialField> {
        match self.fill {
            Fill::Drawn(text) => Drawing::parse(self.name, text)?.build([self.width, self.height], seed),
            Fill::Computed(fill) => {
                let mut field = MaterialField::new(self.width, self.height)?;
                fill(&mut field, &mut Rng::new(seed));
                Ok(field)
            }
        }
    }
}

/// A random mixture of everything, with sources and drains all through it so that it never calms down.
fn cauldron(field: &mut MaterialField, rng: &mut Rng) {
    use Material::*;
    const POURED: [Material; 8] = [Water, Water, Sand, Oil, Fire, Steam, Salt, Acid];
    const MIXED: [Material; 12] =
        [Water, Water, Water, Oil, Oasis, Mud, Gunpowder, Snow, Steam, Fire, Wood, Plant];
    let mut cell = || match rng.roll(1000) {
        0..500 => Cell::EMPTY,
        500..506 => Cell::source_of(POURED[rng.roll(8) as usize]),
        506..509 => Drain.into(),
        509..510 => Lava.into(),
        510..600 => Cell::sand([0; 3].map(|_| rng.roll(256) as u8)),
        _ => MIXED[rng.roll(12) as usize].into(),
    };
    for (x, y) in field.area().points() {
        field.set(x, y, cell());
    }
}

/// The lower half is still water on a bed of sand, and a stream three pixels wide falls into it from the top.
fn lake(field: &mut MaterialField, _: &mut Rng) {
    let [width, height] = field.size();
    for (x, y) in field.area().points() {
        let cell = match x.abs_diff(width / 2) <= 1 {
            _ if y < height / 16 => Material::Sand.into(),
            _ if y < height / 2 => Material::Water.into(),
            true if y == height - 1 => Cell::source_of(Material::Water),
            true => Material::Water.into(),
            false => Cell::EMPTY,
        };
        field.set(x, y, cell);
    }
}

/// A walled box whose upper two thirds are a falling cloud of sand, water and oil.
fn mix(field: &mut MaterialField, rng: &mut Rng) {
    use Material::{Empty, Oil, Sand, Wall, Water};
    let [width, height] = field.size();
    for (x, y) in field.area().points() {
        let is_border = x.min(y).min(width - 1 - x).min(height - 1 - y) < width.min(height) / 48;
        let material = match rng.roll(20) {
            _ if is_border => Wall,
            _ if y < height / 3 => Empty,
            0..4 => Sand,
            4..9 => Water,
            9..11 => Oil,
            _ => Empty,
        };
        field.set(x, y, material);
    }
}

impl fmt::Display for MaterialScene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}x{}", self.name, self.width, self.height)
    }
}

impl FromStr for MaterialScene {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, size) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
        let (name, fill) = scenes().find(|(known, _)| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Self::names().collect::<Vec<_>>().join(", ");
            Error::of_kind(
                ErrorKind::InvalidInput,
                format!("there is no scene of materials called '{name}'; choose from {names}"),
            )
        })?;
        let [width, height] = Self::parse_size(name, size)?;
        Ok(Self { name, fill, width, height })
    }
}
