//! The tiles, the homes, and how an arena is laid out.

use glam::{IVec2, ivec2};

use super::{SEATS, Seat};
use crate::base::random::Rng;

/// A column from the west and a row from the north, or a step between two such.
pub(crate) type Spot = IVec2;

pub(crate) const SIDE: i32 = 50;
pub(crate) const TILES: usize = (SIDE * SIDE) as usize;
pub(crate) const SIDES: [Spot; 4] = [Spot::X, Spot::Y, Spot::NEG_X, Spot::NEG_Y];
const HALF: i32 = SIDE / 2;
const HOME_REACH: i32 = 2;
/// In each quadrant.
const WALL_TILES: usize = 68;
const CRATES: usize = 72;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Bare,
    Wall,
    Crate,
    Paint(Seat),
    /// Paint that is not joined to its home.
    CutOff(Seat),
}

impl Tile {
    /// Under 16. Messages and shaders/paint/floor.wgsl use it too.
    pub fn code(self) -> u8 {
        match self {
            Self::Bare => 0,
            Self::Wall => 1,
            Self::Crate => 2,
            Self::Paint(seat) => 4 + seat as u8,
            Self::CutOff(seat) => 8 + seat as u8,
        }
    }

    pub fn from_code(code: u8) -> Option<Self> {
        match code {
            0 => Some(Self::Bare),
            1 => Some(Self::Wall),
            2 => Some(Self::Crate),
            4..8 => Some(Self::Paint(usize::from(code - 4))),
            8..12 => Some(Self::CutOff(usize::from(code - 8))),
            _ => None,
        }
    }

    pub fn owner(self) -> Option<Seat> {
        if let Self::Paint(seat) | Self::CutOff(seat) = self { Some(seat) } else { None }
    }

    pub fn is_obstacle(self) -> bool {
        matches!(self, Self::Wall | Self::Crate)
    }
}

/// The first two seats have the south.
pub(super) fn quadrant_at(spot: Spot) -> Seat {
    usize::from(spot.x >= HALF) + 2 * usize::from(spot.y < HALF)
}

pub(crate) fn home_centre(seat: Seat) -> Spot {
    ivec2(seat as i32 % 2, 1 - seat as i32 / 2) * HALF + HALF / 2
}

pub(crate) fn home_at(spot: Spot) -> Option<Seat> {
    Some(quadrant_at(spot)).filter(|&seat| (spot - home_centre(seat)).abs().max_element() <= HOME_REACH)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid(Box<[u8; TILES]>);

impl Grid {
    /// Nothing but the homes.
    pub fn open() -> Self {
        let code = |index| home_at(Self::spot(index)).map_or(Tile::Bare, Tile::Paint).code();
        Self(Box::new(std::array::from_fn(code)))
    }

    /// The quadrants mirror each other. No two walls touch, so none can shut anything in.
    pub fn generate(seed: u32) -> Self {
        let (mut grid, mut rng) = (Self::open(), Rng::new(seed));
        for (tile, wanted, longest) in [(Tile::Wall, WALL_TILES, 6), (Tile::Crate, CRATES, 3)] {
            let mut placed = 0;
            for _ in 0..2000 {
                let start = ivec2(rng.roll(HALF as u32) as i32, rng.roll(HALF as u32) as i32);
                let (way, length) = (SIDES[rng.roll(2) as usize], 2 + rng.roll(longest - 1) as i32);
                let run = (0..length).map(|step| start + way * step);
                if placed < wanted && run.clone().all(|spot| grid.has_room_for(tile, spot)) {
                    placed += length as usize;
                    for Spot { x, y } in run {
                        let (east, south) = (SIDE - 1 - x, SIDE - 1 - y);
                        for mirrored in [[x, y], [east, y], [x, south], [east, south]] {
                            grid.set(mirrored.into(), tile);
                        }
                    }
                }
            }
        }
        grid
    }

    /// In the north-west quadrant. The rim and a path around the home stay clear.
    fn has_room_for(&self, tile: Tile, spot: Spot) -> bool {
        let mut around = (0..9).map(|index| spot + ivec2(index % 3 - 1, index / 3 - 1));
        spot.min_element() > 0
            && spot.max_element() < HALF
            && spot.element_sum() < SIDE - 6
            && self.get(spot) == Tile::Bare
            && around.all(|near| home_at(near).is_none() && self.get(near) != tile)
    }

    pub fn index(spot: Spot) -> Option<usize> {
        (spot.min_element() >= 0 && spot.max_element() < SIDE).then(|| (spot.y * SIDE + spot.x) as usize)
    }

    pub fn spot(index: usize) -> Spot {
        ivec2(index as i32 % SIDE, index as i32 / SIDE)
    }

    /// All is wall beyond the edge.
    pub fn get(&self, spot: Spot) -> Tile {
        Self::index(spot).map_or(Tile::Wall, |index| self.at(index))
    }

    pub fn at(&self, index: usize) -> Tile {
        Tile::from_code(self.0[index]).unwrap_or(Tile::Wall)
    }

    pub fn set(&mut self, spot: Spot, tile: Tile) {
        if let Some(index) = Self::index(spot) {
            self.0[index] = tile.code();
        }
    }

    /// The indexes at which the two differ.
    pub fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        let compared = if self == other { 0 } else { TILES };
        (0..compared).filter(|&index| self.0[index] != other.0[index])
    }

    /// For each tile, whether its owner's paint joins it to their home edge to edge.
    pub(super) fn joined(&self) -> [bool; TILES] {
        let mut joined = [false; TILES];
        let mut open: Vec<_> = (0..SEATS).map(|seat| (home_centre(seat), seat)).collect();
        while let Some((spot, seat)) = open.pop() {
            for next in SIDES.map(|side| spot + side) {
                if let Some(index) = Self::index(next)
                    && !joined[index]
                    && self.at(index).owner() == Some(seat)
                {
                    joined[index] = true;
                    open.push((next, seat));
                }
            }
        }
        joined
    }
}
