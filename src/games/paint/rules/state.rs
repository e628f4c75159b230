//! All that can be seen of a match, and walking, which clients run ahead of the server.

use glam::Vec2;

use super::grid::quadrant_at;
use super::{Grid, Input, LEVELS, SEATS, SIDES, Seat, Setup, Spot, Tile, ZONE_TIME, home_at, home_centre};
use crate::base::clock::TICKS_PER_SECOND;

/// These three are by level. Speed is in tiles a second.
const SPEEDS: [f32; 5] = [4.0, 4.3, 4.6, 4.9, 5.2];
const LIVE_MINES: [usize; 5] = [2, 3, 3, 4, 4];
const BLAST_LENGTHS: [u8; 5] = [2, 2, 3, 3, 4];
const ON_OWN_PAINT: f32 = 1.18;
const ON_OTHERS_PAINT: f32 = 0.75;
/// How hard a walker is drawn to the middle of their row or column, so that corners do not catch.
const LANE_PULL: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Player {
    /// In the world's units, from the north-west corner.
    pub place: Vec2,
    pub facing: Spot,
    pub experience: u16,
    pub score: u16,
    /// These two are ticks left.
    pub cooldown: u32,
    pub rooted: u32,
    /// Counts round. Two places with different counts have no walk between them.
    pub teleports: u8,
    pub thefts: u8,
}

impl Player {
    /// From 1 to 5.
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
        (self.cooldown, self.rooted) = (self.cooldown.saturating_sub(1), self.rooted.saturating_sub(1));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mine {
    pub spot: Spot,
    pub owner: Seat,
    /// Ticks left.
    pub fuse: u32,
    pub length: u8,
    /// A stolen mine is not one of its owner's few.
    pub is_stolen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Countdown,
    Play,
    /// With the winner, unless it is a draw.
    Over(Option<Seat>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    pub setup: Setup,
    pub phase: Phase,
    /// Ticks since the phase began.
    pub clock: u32,
    pub grid: Grid,
    pub players: [Player; SEATS],
    pub mines: Vec<Mine>,
}

impl State {
    pub fn new(setup: Setup, grid: Grid) -> Self {
        let players = std::array::from_fn(|seat| Player {
            place: (home_centre(seat).as_vec2() + 0.5) * setup.tile_size,
            facing: Spot::Y,
            experience: 0,
            score: 0,
            cooldown: 0,
            rooted: 0,
            teleports: 0,
            thefts: 0,
        });
        Self { setup, phase: Phase::Countdown, clock: 0, grid, players, mines: Vec::new() }
    }

    pub fn spot_at(&self, place: Vec2) -> Spot {
        (place / self.setup.tile_size).floor().as_ivec2()
    }

    pub fn spot_of(&self, seat: Seat) -> Spot {
        self.spot_at(self.players[seat].place)
    }

    pub fn centre(&self, spot: Spot) -> Vec2 {
        (spot.as_vec2() + 0.5) * self.setup.tile_size
    }

    pub fn mine_at(&self, spot: Spot) -> Option<usize> {
        self.mines.iter().position(|mine| mine.spot == spot)
    }

    pub fn is_blocked(&self, spot: Spot) -> bool {
        self.grid.get(spot).is_obstacle() || self.mine_at(spot).is_some()
    }

    pub fn has_zones(&self) -> bool {
        self.phase == Phase::Countdown || (self.phase == Phase::Play && self.clock < ZONE_TIME)
    }

    pub fn may_claim(&self, seat: Seat, spot: Spot) -> bool {
        home_at(spot).is_none() && (!self.has_zones() || quadrant_at(spot) == seat)
    }

    pub fn can_act(&self, seat: Seat) -> bool {
        self.phase == Phase::Play && self.players[seat].rooted == 0
    }

    pub fn mines_in_hand(&self, seat: Seat) -> usize {
        let laid = self.mines.iter().filter(|mine| mine.owner == seat && !mine.is_stolen).count();
        self.players[seat].live_mines().saturating_sub(laid)
    }

    /// Whoever has a better score than all the others.
    pub fn leader(&self) -> Option<Seat> {
        let score = |seat: Seat| self.players[seat].score;
        (0..SEATS).find(|&seat| (0..SEATS).all(|other| other == seat || score(other) < score(seat)))
    }

    /// How many tiles a blast from `spot` covers toward each of [`SIDES`]. A crate is the last of its arm.
    pub fn blast_arms(&self, spot: Spot, length: u8) -> [u8; 4] {
        SIDES.map(|side| {
            let end = |step: u8| match self.grid.get(spot + side * i32::from(step)) {
                Tile::Wall => Some(step - 1),
                Tile::Crate => Some(step),
                _ => None,
            };
            (1..=length).find_map(end).unwrap_or(length)
        })
    }

    pub fn blast_spots(&self, spot: Spot, length: u8) -> impl Iterator<Item = Spot> + use<> {
        let arms = SIDES.into_iter().zip(self.blast_arms(spot, length));
        let arm = move |(side, reach): (Spot, u8)| (1..=i32::from(reach)).map(move |step| spot + side * step);
        std::iter::once(spot).chain(arms.flat_map(arm))
    }

    /// The ticks until each mine bursts, by its own fuse or in a chain.
    pub fn burst_times(&self) -> Vec<u32> {
        let mut times: Vec<u32> = self.mines.iter().map(|mine| mine.fuse).collect();
        let mut left: Vec<usize> = (0..times.len()).collect();
        while let Some(next) = (0..left.len()).min_by_key(|&at| times[left[at]]) {
            let first = left.swap_remove(next);
            let Mine { spot, length, .. } = self.mines[first];
            for other in self.blast_spots(spot, length).filter_map(|spot| self.mine_at(spot)) {
                times[other] = times[other].min(times[first]);
            }
        }
        times
    }

    pub(super) fn paint(&mut self, seat: Seat, spot: Spot) {
        if self.may_claim(seat, spot) && self.grid.get(spot).owner() != Some(seat) {
            self.grid.set(spot, Tile::Paint(seat));
            self.players[seat].experience = self.players[seat].experience.saturating_add(1);
        }
    }

    pub(super) fn step_on(&mut self, seat: Seat, spot: Spot) {
        if self.grid.get(spot) == Tile::Bare {
            self.paint(seat, spot);
        }
    }

    /// One tick's walk. The pace is set by the tile half a step ahead, since the one underfoot is claimed at once.
    pub fn walk(&mut self, seat: Seat, input: Input) {
        let Some(direction) = input.direction().filter(|_| self.can_act(seat)) else { return };
        let (player, size, spot) = (self.players[seat], self.setup.tile_size, self.spot_of(seat));
        let footing =
            match self.grid.get(self.spot_at(player.place + direction.as_vec2() * 0.5 * size)).owner() {
                Some(owner) if owner == seat => ON_OWN_PAINT,
                Some(_) => ON_OTHERS_PAINT,
                None => 1.0,
            };
        let stride = SPEEDS[player.level() - 1] * footing * size / TICKS_PER_SECOND as f32;
        let (way, to_centre) = (input.way(), (self.centre(spot) - player.place) / stride);
        let along = |axis: usize| match direction[axis] {
            0 => to_centre[axis].clamp(-LANE_PULL, LANE_PULL),
            sign if self.is_blocked(spot + Spot::AXES[axis] * sign) => to_centre[axis].clamp(-1.0, 1.0),
            _ => way[axis],
        };
        let step = Vec2::new(along(0), along(1)).clamp_length_max(way.length().min(1.0)) * stride;
        self.players[seat].facing = direction;
        // An axis at a time, so that a diagonal cuts no corner and leaves its paint joined.
        for axis in Vec2::AXES {
            let place = self.players[seat].place + step * axis;
            let next = self.spot_at(place);
            if next == self.spot_of(seat) || !self.is_blocked(next) {
                self.players[seat].place = place;
                self.step_on(seat, next);
            }
        }
    }
}
