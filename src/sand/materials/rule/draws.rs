//! The rule's chance: a function of seed, step and position. Twin of shaders/materials/state.wgsl.

use crate::base::random::{draw, mix};
use crate::base::wgsl::from_wgsl;

/// What a draw decides. Each has a stream of its own.
#[derive(Clone, Copy)]
pub(in super::super) enum Purpose {
    Accelerate = from_wgsl!("materials/state", FOR_ACCELERATION),
    Meet = from_wgsl!("materials/state", FOR_MEETING),
    ScanParity = from_wgsl!("materials/state", FOR_SCAN_PARITY),
    RowHit = from_wgsl!("materials/state", FOR_HITS),
    ColumnHit,
    Pressure = from_wgsl!("materials/state", FOR_PRESSURE),
    Portal = from_wgsl!("materials/state", FOR_PORTALS),
}

/// The draws of one step.
#[derive(Clone, Copy)]
pub(in super::super) struct Draws {
    pub step: u32,
    key: u32,
    gust_key: u32,
}

impl Draws {
    pub fn new(seed: u32, step: u32) -> Self {
        Self { step, key: draw(seed, step), gust_key: draw(!seed, step / 32) }
    }

    /// The same for 32 steps and for 4 x 4 cells of air, since the air would smooth out anything finer.
    #[inline(always)]
    pub fn gust(self, column: i32, row: i32) -> u32 {
        Stream(self.gust_key).at(column >> 2, row >> 2)
    }

    #[inline(always)]
    pub fn stream(self, purpose: Purpose) -> Stream {
        Stream(mix(self.key.wrapping_add(purpose as u32)))
    }
}

#[derive(Clone, Copy)]
pub(in super::super) struct Stream(pub u32);

impl Stream {
    #[inline(always)]
    pub fn at(self, x: i32, y: i32) -> u32 {
        mix(self.input(x, y))
    }

    /// What is hashed for a place. It goes up by one along a row.
    #[inline(always)]
    pub fn input(self, x: i32, y: i32) -> u32 {
        self.0.wrapping_add((y << 14).wrapping_add(x) as u32)
    }
}

/// `count` bits of a draw, from bit `first`.
#[inline(always)]
pub(super) fn bits(draw: u32, first: u32, count: u32) -> i32 {
    (draw >> first & ((1 << count) - 1)) as i32
}

/// -1 or 1, by one bit of a draw.
#[inline(always)]
pub(super) fn either_side(draw: u32, bit: u32) -> i32 {
    2 * bits(draw, bit, 1) - 1
}

/// `value >> shift`, rounded by chance so that it is right on average, and alike for both signs.
#[inline(always)]
pub(super) fn dithered(value: i32, shift: u32, draw: u32) -> i32 {
    value.signum() * ((value.abs() + bits(draw, 0, shift)) >> shift)
}
