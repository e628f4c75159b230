//! The visible state of a match, and the rule for walking, which clients also run to predict their movement.

use glam::Vec2;

use super::grid::quadrant_at;
use super::{
    Cell, Grid, Input, LEVELS, MatchConfig, NEIGHBOURS, SEATS, Seat, Tile, ZONE_TICKS, home_at, home_centre,
};
use crate::base::clock::TICKS_PER_SECOND;

/// Speed in tiles per second, live mines and blast length, each indexed by level.
const SPEEDS: [f32; 5] = [4.0, 4.3, 4.6, 4.9, 5.2];
const LIVE_MINES: [usize; 5] = [2, 3, 3, 4, 4];
const BLAST_LENGTHS: [u8; 5] = [2, 2, 3, 3, 4];
const ON_OWN_PAINT: f32 = 1.18;
const ON_OTHERS_PAINT: f32 = 0.75;
/// How strongly a player is pulled to the middle of their row or column, so that they do not catch on
/// corners.
const LANE_PULL: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Player {
    /// The position in world units, from the north-west corner.
    pub position: Vec2,
    pub facing: Cell,
    pub experience: u16,
    pub score: u16,
    /// Ticks until the player can teleport again, and until they can move again.
    pub cooldown: u32,
    pub rooted: u32,
    /// A wrapping count of teleports. Clients do not interpolate between positions with different counts.
    pub teleports: u8,
    pub thefts: u8,
}

impl Player {
    /// The player's level, from 1 to 5.
    pub fn level(&self) -> usize {
        LEVELS.partition_point(|&start| start <= self.experience)
    }

    pub fn blast_length(&self) -> u8 {
        BLAST_LENGTHS[self.level() - 1]
    }

    pub fn live_mines(&self) -> usize {
        LIVE_MINES[self.level() - 1]
    }

    pub fn count_down(&mut self) {
        self.cooldown = self.cooldown.saturating_sub(1);
        self.rooted = self.rooted.saturating_sub(1);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mine {
    pub cell: Cell,
    pub owner: Seat,
    /// Ticks until the mine explodes.
    pub fuse: u32,
    pub length: u8,
    /// A stolen mine does not count against its owner's limit.
    pub is_stolen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Countdown,
    Play,
    /// The winner, or `None` for a draw.
    Over(Option<Seat>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    pub config: MatchConfig,
    pub phase: Phase,
    /// Ticks since the phase began.
    pub clock: u32,
    pub grid: Grid,
    pub players: [Player; SEATS],
    pub mines: Vec<Mine>,
}

impl State {
    pub fn new(config: MatchConfig, grid: Grid) -> Self {
        let players = std::array::from_fn(|seat| Player {
            position: (home_centre(seat).as_vec2() + 0.5) * config.tile_size,
            facing: Cell::Y,
            experience: 0,
            score: 0,
            cooldown: 0,
            rooted: 0,
            teleports: 0,
            thefts: 0,
        });
        Self { config, phase: Phase::Countdown, clock: 0, grid, players, mines: Vec::new() }
    }

    pub fn cell_at(&self, position: Vec2) -> Cell {
        (position / self.config.tile_size).floor().as_ivec2()
    }

    pub fn cell_of(&self, seat: Seat) -> Cell {
        self.cell_at(self.players[seat].position)
    }

    pub fn centre(&self, cell: Cell) -> Vec2 {
        (cell.as_vec2() + 0.5) * self.config.tile_size
    }

    pub fn mine_at(&self, cell: Cell) -> Option<usize> {
        self.mines.iter().position(|mine| mine.cell == cell)
    }

    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.grid.get(cell).is_obstacle() || self.mine_at(cell).is_some()
    }

    pub fn has_zones(&self) -> bool {
        self.phase == Phase::Countdown || (self.phase == Phase::Play && self.clock < ZONE_TICKS)
    }

    pub fn may_claim(&self, seat: Seat, cell: Cell) -> bool {
        home_at(cell).is_none() && (!self.has_zones() || quadrant_at(cell) == seat)
    }

    pub fn can_act(&self, seat: Seat) -> bool {
        self.phase == Phase::Play && self.players[seat].rooted == 0
    }

    pub fn mines_in_hand(&self, seat: Seat) -> usize {
        let laid = self.mines.iter().filter(|mine| mine.owner == seat && !mine.is_stolen).count();
        self.players[seat].live_mines().saturating_sub(laid)
    }

    /// The seat with the highest score, unless it is tied.
    pub fn leader(&self) -> Option<Seat> {
        let score = |seat: Seat| self.players[seat].score;
        (0..SEATS).find(|&seat| (0..SEATS).all(|other| other == seat || score(other) < score(seat)))
    }

    /// How many tiles a blast from `cell` covers toward each of [`NEIGHBOURS`]. It stops before a wall, and
    /// on a crate.
    pub fn blast_arms(&self, cell: Cell, length: u8) -> [u8; 4] {
        NEIGHBOURS.map(|side| {
            let end = |step: u8| match self.grid.get(cell + side * i32::from(step)) {
                Tile::Wall => Some(step - 1),
                Tile::Crate => Some(step),
                _ => None,
            };
            (1..=length).find_map(end).unwrap_or(length)
        })
    }

    pub fn blast_cells(&self, cell: Cell, length: u8) -> impl Iterator<Item = Cell> + use<> {
        let arms = NEIGHBOURS.into_iter().zip(self.blast_arms(cell, length));
        let arm = move |(side, reach): (Cell, u8)| (1..=i32::from(reach)).map(move |step| cell + side * step);
        std::iter::once(cell).chain(arms.flat_map(arm))
    }

    /// The ticks until each mine explodes, by its own fuse or in a chain reaction.
    pub fn explosion_times(&self) -> Vec<u32> {
        let mut times: Vec<u32> = self.mines.iter().map(|mine| mine.fuse).collect();
        let mut left: Vec<usize> = (0..times.len()).collect();
        while let Some(next) = (0..left.len()).min_by_key(|&at| times[left[at]]) {
            let first = left.swap_remove(next);
            let Mine { cell, length, .. } = self.mines[first];
            for other in self.blast_cells(cell, length).filter_map(|cell| self.mine_at(cell)) {
                times[other] = times[other].min(times[first]);
            }
        }
        times
    }

    pub(super) fn paint(&mut self, seat: Seat, cell: Cell) {
        if self.may_claim(seat, cell) && self.grid.get(cell).owner() != Some(seat) {
            self.grid.set(cell, Tile::Paint(seat));
            self.players[seat].experience = self.players[seat].experience.saturating_add(1);
        }
    }

    pub(super) fn step_on(&mut self, seat: Seat, cell: Cell) {
        if self.grid.get(cell) == Tile::Bare {
            self.paint(seat, cell);
        }
    }

    /// Walks for one tick. The speed depends on the tile half a step ahead, since the one underfoot is
    /// claimed at once.
    pub fn walk(&mut self, seat: Seat, input: Input) {
        let Some(direction) = input.direction().filter(|_| self.can_act(seat)) else { return };
        let (player, size, cell) = (self.players[seat], self.config.tile_size, self.cell_of(seat));
        let floor_factor =
            match self.grid.get(self.cell_at(player.position + direction.as_vec2() * 0.5 * size)).owner() {
                Some(owner) if owner == seat => ON_OWN_PAINT,
                Some(_) => ON_OTHERS_PAINT,
                None => 1.0,
            };
        let stride = SPEEDS[player.level() - 1] * floor_factor * size / TICKS_PER_SECOND as f32;
        let (movement, to_centre) = (input.movement(), (self.centre(cell) - player.position) / stride);
        let along = |axis: usize| match direction[axis] {
            0 => to_centre[axis].clamp(-LANE_PULL, LANE_PULL),
            sign if self.is_blocked(cell + Cell::AXES[axis] * sign) => to_centre[axis].clamp(-1.0, 1.0),
            _ => movement[axis],
        };
        let step = Vec2::new(along(0), along(1)).clamp_length_max(movement.length().min(1.0)) * stride;
        self.players[seat].facing = direction;
        // Move one axis at a time, so that a diagonal cuts no corner and its paint stays connected.
        for axis in Vec2::AXES {
            let position = self.players[seat].position + step * axis;
            let next = self.cell_at(position);
            if next == self.cell_of(seat) || !self.is_blocked(next) {
                self.players[seat].position = position;
                self.step_on(seat, next);
            }
        }
    }
}
