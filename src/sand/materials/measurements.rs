//! The temperature, the pressure and the wind in a region that was read from a running field.

use super::cell::Cell;
use super::packing;
use super::rule::air::{AIR_CELL, Air, WIND_UNITS};
use super::set::MaterialSet;
use super::table::{HEAT_UNITS, ROOM_CELSIUS};
use crate::sand::Region;

/// Each is `None` outside the region, and for a region that was not read from a field of materials.
impl Region<Cell> {
    /// In degrees Celsius, as [`MaterialField::temperature`](super::MaterialField::temperature) has it. `set` is
    /// the field's.
    pub fn temperature(&self, x: u32, y: u32, set: &MaterialSet) -> Option<f32> {
        let properties = set.table().row(self.get(x, y)?.material().code());
        let [_, pairs, _] = packing::windows(self.area());
        let index = (y - pairs.bottom) * (pairs.right - pairs.left) + x / 2 - pairs.left;
        let heat = packing::halves(self.further_grids.first()?[index as usize])[x as usize % 2];
        Some(ROOM_CELSIUS as f32 + properties.temperature(heat.into()) as f32 / HEAT_UNITS as f32)
    }

    /// Of the air, above the room's, in the units in which a material [breaks](super::MaterialProperties::breaks).
    pub fn pressure(&self, x: u32, y: u32) -> Option<i32> {
        Some(self.air(x, y)?.pressure.into())
    }

    /// As `[right, up]`, in 1/32 pixel a step.
    pub fn wind(&self, x: u32, y: u32) -> Option<[f32; 2]> {
        Some(self.air(x, y)?.wind.map(|wind| f32::from(wind) / WIND_UNITS as f32))
    }

    fn air(&self, x: u32, y: u32) -> Option<Air> {
        self.get(x, y)?;
        let ([.., cells], side) = (packing::windows(self.area()), AIR_CELL as u32);
        let index = (y / side - cells.bottom) * (cells.right - cells.left) + 2 * (x / side) - cells.left;
        Some(packing::air_of(*self.further_grids.get(1)?[index as usize..].first_chunk()?))
    }
}
