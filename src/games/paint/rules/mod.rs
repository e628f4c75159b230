//! The rules of Paint War: plain code on the fixed tick, with no window and no network.

mod bot;
mod game;
mod grid;
mod lesson;
mod state;
mod teleport;
#[cfg(test)]
mod tests;

use glam::Vec2;

pub(crate) use self::bot::{Bot, Skill};
pub(crate) use self::game::{Event, Game};
pub(crate) use self::grid::{Cell, GRID_SIZE, Grid, NEIGHBOURS, TILES, Tile, home_at, home_centre};
pub(crate) use self::lesson::{LESSON_TELEPORT, Lesson};
pub(crate) use self::state::{Mine, Phase, Player, State};
pub(crate) use crate::base::clock::ticks;

pub(crate) type Seat = usize;
pub(crate) const SEATS: usize = 4;
pub(crate) const WINNING_SCORE: u16 = 500;
/// The experience at which each level begins.
pub(crate) const LEVELS: [u16; 5] = [0, 90, 240, 450, 700];
/// The most mines on the whole grid. By theft a player can own more than they may lay.
pub(crate) const MAX_MINES: usize = 40;
/// The allowed teleport distances at level 1, in tiles.
pub(crate) const TELEPORT_BASES: std::ops::RangeInclusive<u32> = 1..=GRID_SIZE as u32 - 1;

pub(crate) const COUNTDOWN_TICKS: u32 = ticks(2.1);
/// For this long a player may claim only in their own quadrant.
pub(crate) const ZONE_TICKS: u32 = ticks(15.0);
pub(crate) const MATCH_TICKS: u32 = ticks(150.0);
pub(crate) const OVERTIME_TICKS: u32 = ticks(15.0);
pub(crate) const FUSE_TICKS: u32 = ticks(5.0);
/// The last part of the fuse, during which the blast's area is marked in red.
pub(crate) const WARNING_TICKS: u32 = ticks(1.5);
pub(crate) const COOLDOWN_TICKS: u32 = ticks(3.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MatchConfig {
    /// A tile's width in world units.
    pub tile_size: f32,
    /// The tiles that a teleport covers at the first level.
    pub teleport_base: u8,
}

impl MatchConfig {
    pub fn with_teleport(base: u32) -> Self {
        let base = base.clamp(*TELEPORT_BASES.start(), *TELEPORT_BASES.end());
        Self { tile_size: 1.0, teleport_base: base as u8 }
    }
}

/// All that a player can ask for in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Input {
    /// The stick's deflection east and south, in percent.
    pub stick: [i8; 2],
    pub lays_mine: bool,
    pub teleports: bool,
}

impl Input {
    pub fn toward(way: Vec2) -> Self {
        Self {
            stick: way.to_array().map(|axis| (axis.clamp(-1.0, 1.0) * 100.0).round() as i8),
            ..Self::default()
        }
    }

    /// The stick from -1 to 1, with a dead zone of a quarter on each axis.
    pub fn movement(self) -> Vec2 {
        Vec2::from(
            self.stick.map(|axis| if axis.unsigned_abs() > 25 { f32::from(axis) / 100.0 } else { 0.0 }),
        )
    }

    /// The stick as one of eight directions, or `None` in the dead zone.
    pub fn direction(self) -> Option<Cell> {
        Some(self.movement().map(|axis| if axis == 0.0 { 0.0 } else { axis.signum() }).as_ivec2())
            .filter(|&direction| direction != Cell::ZERO)
    }
}
