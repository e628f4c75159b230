//! The twenty skies, and their file.

use std::path::Path;

use glam::Vec3;

use super::clock::{Blend, POOLS};
use crate::base::colour::linear;
use crate::base::error::Result;
use crate::base::store::document::{Document, Keys};
use crate::platform::storage::files;

const COUNT: usize = POOLS[3].0 + POOLS[3].1;
const VERSION: u32 = 1;
pub(super) const BUILT_IN: &str = include_str!("../../assets/sky.toml");

/// The eleven parameters of a sky preset. Colours are in linear light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SkyLook {
    pub sun_colour: Vec3,
    pub sun_multiplier: f32,
    pub halo_colour: Vec3,
    pub halo_exponent: f32,
    pub halo_contribution: f32,
    pub horizon_colour: Vec3,
    pub horizon_exponent: f32,
    pub horizon_contribution: f32,
    pub top_colour: Vec3,
    pub bottom_colour: Vec3,
    pub gradient_exponent: f32,
}

impl SkyLook {
    fn lerp(&self, other: &Self, t: f32) -> Self {
        macro_rules! blended {
            ($($name:ident),*) => { Self { $($name: self.$name + (other.$name - self.$name) * t),* } };
        }
        blended!(
            sun_colour,
            sun_multiplier,
            halo_colour,
            halo_exponent,
            halo_contribution,
            horizon_colour,
            horizon_exponent,
            horizon_contribution,
            top_colour,
            bottom_colour,
            gradient_exponent
        )
    }

    fn read(keys: &Keys<'_>) -> Result<Self> {
        let colour = |key| -> Result<_> {
            Ok(keys.colour(key)?.map(|[red, green, blue]| linear(u32::from_be_bytes([0, red, green, blue]))))
        };
        let number = |key, range| Ok(keys.number(key, range)?.map(|number| number as f32));
        let amount = |key| number(key, 0.0..=100.0);
        let exponent = |key| number(key, 0.1..=10_000.0);
        macro_rules! read {
            ($($name:ident: $reader:ident),*) => {{
                $(let $name = $reader(stringify!($name))?;)*
                keys.refuse_the_rest()?;
                Self { $($name: keys.required(stringify!($name), $name)?),* }
            }};
        }
        Ok(read!(
            sun_colour: colour, sun_multiplier: amount,
            halo_colour: colour, halo_exponent: exponent, halo_contribution: amount,
            horizon_colour: colour, horizon_exponent: exponent, horizon_contribution: amount,
            top_colour: colour, bottom_colour: colour, gradient_exponent: exponent
        ))
    }
}

/// The twenty presets, each with its name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Presets(Vec<(String, SkyLook)>);

impl Presets {
    /// Reads the file at `path`, or else the built-in presets.
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let document =
            path.map_or_else(|| Document::parse("sky.toml", BUILT_IN.to_owned()), files::read_document)?;
        let keys = document.keys(VERSION)?;
        let tables = keys.tables("preset")?;
        keys.refuse_the_rest()?;
        let read = |keys: &Keys<'_>| Ok((keys.text("name", 40)?.unwrap_or_default(), SkyLook::read(keys)?));
        let presets = tables.iter().map(read).collect::<Result<Vec<_>>>()?;
        if presets.len() != COUNT {
            let problem = format!(
                "there must be {COUNT} presets (4 for morning, 7 for day, 5 for sunset and 4 for night), not {}",
                presets.len()
            );
            return Err(keys.wrong("preset", problem));
        }
        Ok(Self(presets))
    }

    /// Each preset with its name and the sun's angle at which the sky is that preset alone.
    pub fn all(&self) -> impl Iterator<Item = (&str, SkyLook, f32)> {
        self.0.iter().enumerate().map(|(index, (name, look))| {
            let pool = POOLS.iter().rposition(|&(first, _)| first <= index).unwrap_or(0);
            (name.as_str(), *look, 90.0 * pool as f32)
        })
    }

    pub(super) fn blended(&self, Blend { from, to, fraction }: Blend) -> SkyLook {
        self.0[from].1.lerp(&self.0[to].1, fraction as f32)
    }
}
