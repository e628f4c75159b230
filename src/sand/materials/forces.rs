//! The edits that put nothing down: they heat, blow, throw and pull. Twin of shaders/materials/edit.wgsl.

use super::Materials;
use super::cell::Cell;
use super::particle::{MAX_SPEED, Particle, Site};
use super::rule::air::{AIR_CELL, Air};
use super::table::{HEAT_UNITS, MAX_HEAT, Table, heat_at, traits};
use crate::base::wgsl::from_wgsl;
use crate::sand::engine::{Effect, FieldEdit, Runs, Shape};

const COLDEST: i32 = heat_at(-273);
const HOTTEST: i32 = heat_at(4000);
const PULL: i32 = from_wgsl!("materials/edit", PULL);
const GUST_UNITS: i32 = from_wgsl!("materials/edit", GUST_UNITS);
const _: () = {
    let [cold, hot]: [i32; 2] =
        [from_wgsl!("materials/edit", DEEPEST_COLD), from_wgsl!("materials/edit", HOTTEST)];
    assert!(-cold == COLDEST && hot == HOTTEST && HOTTEST <= MAX_HEAT);
    assert!(GUST_UNITS == super::rule::air::WIND_UNITS);
};

/// Speeds are `[right, up]` in 1/32 pixel a step, and each is limited to ±127. None of these edits changes what a
/// pixel is made of; the steps after it may.
impl FieldEdit<Materials> {
    /// The speed that [`pull`](Self::pull) gives for each pixel of distance.
    pub const PULL: i32 = PULL;

    /// Warms each pixel by so many degrees Celsius, up to 4000, or cools it if they are negative, down to -273.
    /// Melting and boiling take their latent heat from that. What passes no heat, as wall does, and what holds its
    /// own temperature stay as they are.
    pub fn heat(shape: Shape, degrees: i32) -> Self {
        Self::force(shape, Effect::Heat(saturated(degrees)))
    }

    /// Sets the wind of each 4 × 4 cell of air whose bottom left pixel is in `shape` and is not solid.
    pub fn blow(shape: Shape, wind: [i32; 2]) -> Self {
        Self::force(shape, Effect::Blow(wind.map(limited)))
    }

    /// Sets the speed of each powder, liquid and gas, but for liquid that fills a pipe.
    pub fn throw(shape: Shape, speed: [i32; 2]) -> Self {
        Self::force(shape, Effect::Throw(speed.map(limited)))
    }

    /// [Throws](Self::throw) each pixel toward the pixel `[x, y]`, so fast that it would get there in eight steps.
    /// Done every few steps, it holds matter in a lump that follows that point.
    pub fn pull(shape: Shape, toward: [i32; 2]) -> Self {
        Self::force(shape, Effect::Pull(toward.map(saturated)))
    }

    fn force(shape: Shape, effect: Effect) -> Self {
        let mut edit = Self::paint(shape, Cell::EMPTY);
        edit.effect = effect;
        edit
    }
}

fn saturated(value: i32) -> i16 {
    value.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

fn limited(speed: i32) -> i8 {
    speed.clamp(-MAX_SPEED, MAX_SPEED) as i8
}

/// What an effect makes of the heat and the speed of the pixel at `place`.
pub(super) fn forced(table: &Table, effect: Effect, place: [i32; 2], old: Site) -> Site {
    let properties = table.of(old.particle);
    let takes_heat =
        !old.particle.is_empty() && properties.conductivity > 0 && !properties.has(traits::THERMOSTAT);
    let speed = match effect {
        Effect::Heat(degrees) if takes_heat => {
            let heat = old.heat + i32::from(degrees) * HEAT_UNITS;
            return Site { heat: heat.clamp(COLDEST.min(old.heat), HOTTEST.max(old.heat)), ..old };
        }
        _ if !old.particle.is_loose() || old.particle.is_held() => return old,
        Effect::Throw(speed) => speed.map(i32::from),
        Effect::Pull(toward) => [0, 1].map(|axis| (i32::from(toward[axis]) - place[axis]) * PULL),
        _ => return old,
    };
    Site { particle: old.particle.with_speed(0, speed[0]).with_speed(1, speed[1]), ..old }
}

/// The new air of the cell that the pixel at `place` stands for, if the edit changes it. `old` gives the present air.
pub(super) fn blown(
    table: &Table,
    runs: &Runs<'_, Cell>,
    place: [i32; 2],
    particle: Particle,
    old: impl FnOnce() -> Air,
) -> Option<Air> {
    let Effect::Blow(speed) = runs.effect else { return None };
    let is_first = place.iter().all(|along| along % AIR_CELL == 0);
    let old = (is_first && !particle.is_solid() && runs.replaces.contains(table.code(particle))).then(old)?;
    let wind = speed.map(|speed| (i32::from(speed) * GUST_UNITS) as i16);
    (wind != old.wind).then_some(Air { wind, ..old })
}
