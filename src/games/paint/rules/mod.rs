//! The rules of Paint War: plain code on the fixed tick, with no window and no network.

mod bot;
mod game;
mod grid;
mod state;
mod teleport;
#[cfg(test)]
mod tests;

use glam::Vec2;

pub(crate) use self::bot::{Bot, Skill};
pub(crate) use self::game::{Event, Game};
pub(crate) use self::grid::{Grid, SIDE, SIDES, Spot, TILES, Tile, home_at, home_centre};
pub(crate) use self::state::{Mine, Phase, Player, State};
use crate::base::clock::TICKS_PER_SECOND;

pub(crate) type Seat = usize;
pub(crate) const SEATS: usize = 4;
pub(crate) const WINNING_SCORE: u16 = 500;
/// The experience that each level begins at.
pub(crate) const LEVELS: [u16; 5] = [0, 90, 240, 450, 700];
/// On the whole grid. Theft lets a player own more than they may lay.
pub(crate) const MAX_MINES: usize = 40;
/// The choices for a first level's teleport, in tiles.
pub(crate) const TELEPORT_BASES: std::ops::RangeInclusive<u32> = 1..=SIDE as u32 - 1;

pub(crate) const COUNTDOWN: u32 = ticks(2.1);
/// For this long a player may claim only in their own quadrant.
pub(crate) const ZONE_TIME: u32 = ticks(15.0);
pub(crate) const MATCH_TIME: u32 = ticks(150.0);
pub(crate) const OVERTIME: u32 = ticks(15.0);
pub(crate) const FUSE: u32 = ticks(5.0);
/// The last part of the fuse.
pub(crate) const WARNING: u32 = ticks(1.5);
pub(crate) const COOLDOWN: u32 = ticks(3.0);

pub(crate) const fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Setup {
    /// In the world's units.
    pub tile_size: f32,
    /// The tiles that a teleport covers at the first level.
    pub teleport_base: u8,
}

impl Setup {
    pub fn with_teleport(base: u32) -> Self {
        let base = base.clamp(*TELEPORT_BASES.start(), *TELEPORT_BASES.end());
        Self { tile_size: 1.0, teleport_base: base as u8 }
    }
}

/// All that a player can ask for in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Input {
    /// East and south, in hundredths of a full tilt.
    pub tilt: [i8; 2],
    pub lays_mine: bool,
    pub teleports: bool,
}

impl Input {
    pub fn toward(way: Vec2) -> Self {
        Self {
            tilt: way.to_array().map(|axis| (axis.clamp(-1.0, 1.0) * 100.0).round() as i8),
            ..Self::default()
        }
    }

    /// An axis counts when it is over a quarter.
    pub fn way(self) -> Vec2 {
        Vec2::from(self.tilt.map(|axis| if axis.unsigned_abs() > 25 { f32::from(axis) / 100.0 } else { 0.0 }))
    }

    /// One of the eight, unless no axis counts.
    pub fn direction(self) -> Option<Spot> {
        Some(self.way().map(|axis| if axis == 0.0 { 0.0 } else { axis.signum() }).as_ivec2())
            .filter(|&direction| direction != Spot::ZERO)
    }
}
