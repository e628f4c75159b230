//! Pass 3, air: pressure and wind on cells of 4 x 4 pixels. Twin of shaders/materials/air.wgsl.
//!
//! Outflow lowers a cell's pressure, and a difference in pressure then speeds the flow across each face.
//! Everything rounds toward zero and loses a little more, so calm air is exactly zero.

use super::super::particle::Particle;
use super::super::table::Table;
use super::draws::{bits, either_side};
use crate::base::wgsl::from_wgsl;

/// The side of a cell, in pixels.
pub(crate) const AIR_CELL: i32 = from_wgsl!("materials/state", AIR_CELL);
/// A unit of a particle's speed is this many of the wind's.
pub(in super::super) const WIND_UNITS: i32 = from_wgsl!("materials/accelerate", WIND_UNITS);
/// At this speed the wind crosses a cell in one step.
pub(in super::super) const CELL_A_STEP: i32 = from_wgsl!("materials/air", CELL_A_STEP);
pub(in super::super) const MAX_WIND: i32 = from_wgsl!("materials/air", MAX_WIND);
pub(in super::super) const MAX_PRESSURE: i32 = from_wgsl!("materials/air", MAX_PRESSURE);

/// The bits of [`Forecast::ways`]: the faces that air can reach from the middle of the cell.
pub(in super::super) const RIGHT: u16 = 1;
pub(in super::super) const UP: u16 = 2;
pub(in super::super) const LEFT: u16 = 4;
pub(in super::super) const DOWN: u16 = 8;
/// Above those, the pixels of powder and liquid in the cell.
pub(in super::super) const CLUTTER_SHIFT: u16 = 4;
/// Air goes by lanes two pixels wide between the middles of cells, so any wall that stops a particle stops it
/// too. These are the pixels of each.
pub(in super::super) const WAYS: [(u16, u16); 4] =
    [(RIGHT, 0x0ee0), (UP, 0x6660), (LEFT, 0x0770), (DOWN, 0x0666)];

/// The air of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Air {
    /// Across its right face and its top face.
    pub wind: [i16; 2],
    pub pressure: i16,
}

impl Air {
    pub fn is_sound(self) -> bool {
        self.wind.iter().all(|&wind| i32::from(wind).abs() <= MAX_WIND)
            && i32::from(self.pressure).abs() <= MAX_PRESSURE
    }
}

/// Whether a cell is at the sides or the top of so many, where its pressure leaks to the room.
#[inline(always)]
pub(in super::super) fn is_vent(column: i32, row: i32, [columns, rows]: [i32; 2]) -> bool {
    column == 0 || column == columns - 1 || row == rows - 1
}

/// A cell halfway through the pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in super::super) struct Forecast {
    wind: [i16; 2],
    pub pressure: i16,
    /// The pressure that drives the wind. It runs a little ahead, which damps ringing.
    drive: i16,
    ways: u16,
}

/// What the pixels of one cell do to its air.
#[derive(Clone, Copy, Default)]
pub(in super::super) struct Contents {
    pub puff: i32,
    lift: i32,
    blow: [i32; 2],
    clutter: u16,
    /// A bit for each solid pixel, row by row.
    pub solids: u16,
}

impl Contents {
    /// `at` takes offsets from the cell's first pixel.
    #[inline(always)]
    pub fn of(table: &Table, at: impl Fn(i32, i32) -> Particle) -> Self {
        let mut contents = Self::default();
        for index in 0..AIR_CELL * AIR_CELL {
            let particle = at(index % AIR_CELL, index / AIR_CELL);
            if particle.is_empty() {
                continue;
            }
            let properties = table.of(particle);
            contents.puff += properties.puff;
            contents.lift += properties.lift;
            if particle.is_grounded() {
                // The puff of a plunge is what throws up the liquid round it.
                contents.puff += (-particle.speed(1)).max(0) * if particle.is_liquid() { 2 } else { 3 } / 4;
            }
            contents.clutter += u16::from(particle.is_heavy());
            if properties.blow != 0 && properties.is_working(particle) {
                contents.blow[0] += properties.blow * particle.facing()[0];
                contents.blow[1] += properties.blow * particle.facing()[1];
            }
            // Air passes through a solid that works on it.
            if particle.is_solid() && properties.blow | properties.puff == 0 {
                contents.solids |= 1 << index;
            }
        }
        contents
    }

    /// What it adds to the wind across and up.
    #[inline(always)]
    pub fn push(&self, draw: u32) -> [i32; 2] {
        let gust = either_side(draw, 0) * (self.lift * bits(draw, 1, 3) / 2);
        [self.blow[0] + gust, self.blow[1] + self.lift]
    }

    #[inline(always)]
    fn ways(&self) -> u16 {
        let mut ways = 0;
        for (way, pixels) in WAYS {
            ways |= if self.solids & pixels == 0 { way } else { 0 };
        }
        ways
    }

    /// Lift comes in gusts, so the air is never at rest while there is any.
    #[inline(always)]
    pub fn is_gusty(&self) -> bool {
        self.lift != 0
    }
}

/// The first half. `air` takes offsets in cells, and gives calm air outside the field.
#[inline(always)]
pub(in super::super) fn forecast(
    contents: Contents,
    air: impl Fn(i32, i32) -> Air,
    is_vent: bool,
    draw: u32,
) -> Forecast {
    let wind = |x: i32, y: i32, axis: usize| i32::from(air(x, y).wind[axis]);
    let ways = contents.ways();
    let before = i32::from(air(0, 0).pressure);
    let outflow = wind(0, 0, 0) - wind(-1, 0, 0) + wind(0, 0, 1) - wind(0, -1, 1);
    let pressure = before + contents.puff - outflow / 2;
    let pressure = pressure - pressure / if is_vent { 2 } else { 512 } - pressure.signum();
    let pressure = if ways == 0 { 0 } else { pressure.clamp(-MAX_PRESSURE, MAX_PRESSURE) };

    // The wind carries itself: each face takes a share from the faces upwind of it.
    let carried = |axis: usize, flow: [i32; 2]| {
        let own = wind(0, 0, axis);
        let share = |speed: i32, upwind: i32| (upwind - own) * speed.abs().min(CELL_A_STEP / 4) / CELL_A_STEP;
        own + share(flow[0], wind(-flow[0].signum(), 0, axis))
            + share(flow[1], wind(0, -flow[1].signum(), axis))
    };
    let up_at_right = (wind(0, 0, 1) + wind(1, 0, 1) + wind(0, -1, 1) + wind(1, -1, 1)) / 4;
    let right_at_top = (wind(0, 0, 0) + wind(0, 1, 0) + wind(-1, 0, 0) + wind(-1, 1, 0)) / 4;
    let push = contents.push(draw);
    let right = carried(0, [wind(0, 0, 0), up_at_right]) + push[0];
    let up = carried(1, [right_at_top, wind(0, 0, 1)]) + push[1];
    Forecast {
        wind: [right.clamp(-MAX_WIND, MAX_WIND) as i16, up.clamp(-MAX_WIND, MAX_WIND) as i16],
        pressure: pressure as i16,
        drive: (pressure + (pressure - before) / 8).clamp(-MAX_PRESSURE, MAX_PRESSURE) as i16,
        ways: ways | contents.clutter << CLUTTER_SHIFT,
    }
}

/// The second half. `beyond` are the cells to the right and above, or the default outside the field.
#[inline(always)]
pub(in super::super) fn blow(own: Forecast, beyond: [Forecast; 2]) -> Air {
    let across = |axis: usize, [leaving, entering]: [u16; 2]| {
        let other = beyond[axis];
        if own.ways & leaving == 0 || other.ways & entering == 0 {
            return 0;
        }
        let speed = i32::from(own.wind[axis]) + (i32::from(own.drive) - i32::from(other.drive)) * 3 / 8;
        let clutter = i32::from((own.ways >> CLUTTER_SHIFT) + (other.ways >> CLUTTER_SHIFT));
        (speed - speed * (2 + clutter) / 512 - speed.signum()).clamp(-MAX_WIND, MAX_WIND) as i16
    };
    Air { wind: [across(0, [RIGHT, LEFT]), across(1, [UP, DOWN])], pressure: own.pressure }
}

/// The wind at a pixel, in units of a particle's speed. `air` takes a cell's place in the field.
#[inline(always)]
pub(in super::super) fn wind_at(air: impl Fn(i32, i32) -> Air, x: i32, y: i32) -> [i32; 2] {
    let (column, row) = (x >> 2, y >> 2);
    let between = |near: i16, far: i16, offset: i32| {
        (i32::from(near) * (7 - 2 * offset) + i32::from(far) * (1 + 2 * offset)) / (8 * WIND_UNITS)
    };
    let own = air(column, row).wind;
    [
        between(air(column - 1, row).wind[0], own[0], x & 3),
        between(air(column, row - 1).wind[1], own[1], y & 3),
    ]
}

/// The highest pressure in a pixel's cell and in the four beside it. A cell whose middle is solid has none, so
/// the face of a wall must feel the next one.
#[inline(always)]
pub(in super::super) fn pressure_at(in_cell: impl Fn(i32, i32) -> i16, x: i32, y: i32) -> i32 {
    let pressure = |right: i32, up: i32| i32::from(in_cell((x >> 2) + right, (y >> 2) + up));
    pressure(0, 0).max(pressure(-1, 0)).max(pressure(1, 0)).max(pressure(0, -1)).max(pressure(0, 1))
}
