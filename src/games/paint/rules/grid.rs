//! The tiles, the homes, and how an arena is laid out.

use glam::{IVec2, ivec2};

use super::{SEATS, Seat};
use crate::base::random::Rng;
use crate::base::wgsl::from_wgsl;

/// A tile's column from the west and row from the north, or an offset between two tiles.
pub(crate) type Cell = IVec2;

pub(crate) const GRID_SIZE: i32 = from_wgsl!("paint/floor", GRID_SIZE);
pub(crate) const TILES: usize = (GRID_SIZE * GRID_SIZE) as usize;
pub(crate) const NEIGHBOURS: [Cell; 4] = [Cell::X, Cell::Y, Cell::NEG_X, Cell::NEG_Y];
const HALF: i32 = GRID_SIZE / 2;
const HOME_REACH: i32 = 2;
/// The number of wall tiles and of crates in each quadrant.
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
    const WALL: u8 = from_wgsl!("paint/floor", WALL);
    const CRATE: u8 = from_wgsl!("paint/floor", CRATE);
    const PAINT: u8 = from_wgsl!("paint/floor", PAINT);
    const CUT_OFF: u8 = from_wgsl!("paint/floor", CUT_OFF);

    /// The tile as four bits, for messages and shaders/paint/floor.wgsl.
    pub fn code(self) -> u8 {
        match self {
            Self::Bare => 0,
            Self::Wall => Self::WALL,
            Self::Crate => Self::CRATE,
            Self::Paint(seat) => Self::PAINT + seat as u8,
            Self::CutOff(seat) => Self::CUT_OFF + seat as u8,
        }
    }

    pub fn from_code(code: u8) -> Option<Self> {
        match code {
            0 => Some(Self::Bare),
            Self::WALL => Some(Self::Wall),
            Self::CRATE => Some(Self::Crate),
            Self::PAINT..Self::CUT_OFF => Some(Self::Paint(usize::from(code - Self::PAINT))),
            Self::CUT_OFF.. => {
                Some(usize::from(code - Self::CUT_OFF)).filter(|&seat| seat < SEATS).map(Self::CutOff)
            }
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

/// The seat whose quadrant holds `cell`. The first two seats have the south.
pub(super) fn quadrant_at(cell: Cell) -> Seat {
    usize::from(cell.x >= HALF) + 2 * usize::from(cell.y < HALF)
}

pub(crate) fn home_centre(seat: Seat) -> Cell {
    ivec2(seat as i32 % 2, 1 - seat as i32 / 2) * HALF + HALF / 2
}

pub(crate) fn home_at(cell: Cell) -> Option<Seat> {
    Some(quadrant_at(cell)).filter(|&seat| (cell - home_centre(seat)).abs().max_element() <= HOME_REACH)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid(Box<[u8; TILES]>);

impl Grid {
    /// A grid with nothing but the homes.
    pub fn open() -> Self {
        let code = |index| home_at(Self::cell(index)).map_or(Tile::Bare, Tile::Paint).code();
        Self(Box::new(std::array::from_fn(code)))
    }

    /// A random arena with mirrored quadrants. No two walls touch, so they cannot enclose anything.
    pub fn generate(seed: u32) -> Self {
        let (mut grid, mut rng) = (Self::open(), Rng::new(seed));
        for (tile, wanted, longest) in [(Tile::Wall, WALL_TILES, 6), (Tile::Crate, CRATES, 3)] {
            let mut placed = 0;
            for _ in 0..2000 {
                let start = ivec2(rng.roll(HALF as u32) as i32, rng.roll(HALF as u32) as i32);
                let (way, length) = (NEIGHBOURS[rng.roll(2) as usize], 2 + rng.roll(longest - 1) as i32);
                let run = (0..length).map(|step| start + way * step);
                if placed < wanted && run.clone().all(|cell| grid.has_room_for(tile, cell)) {
                    placed += length as usize;
                    for Cell { x, y } in run {
                        let (east, south) = (GRID_SIZE - 1 - x, GRID_SIZE - 1 - y);
                        for mirrored in [[x, y], [east, y], [x, south], [east, south]] {
                            grid.set(mirrored.into(), tile);
                        }
                    }
                }
            }
        }
        grid
    }

    /// Whether an obstacle may go on `cell` of the north-west quadrant. The rim and a path around the home
    /// stay clear.
    fn has_room_for(&self, tile: Tile, cell: Cell) -> bool {
        let mut around = (0..9).map(|index| cell + ivec2(index % 3 - 1, index / 3 - 1));
        cell.min_element() > 0
            && cell.max_element() < HALF
            && cell.element_sum() < GRID_SIZE - 6
            && self.get(cell) == Tile::Bare
            && around.all(|near| home_at(near).is_none() && self.get(near) != tile)
    }

    pub fn index(cell: Cell) -> Option<usize> {
        (cell.min_element() >= 0 && cell.max_element() < GRID_SIZE)
            .then(|| (cell.y * GRID_SIZE + cell.x) as usize)
    }

    pub fn cell(index: usize) -> Cell {
        ivec2(index as i32 % GRID_SIZE, index as i32 / GRID_SIZE)
    }

    /// The tile at `cell`. Everything beyond the edge is wall.
    pub fn get(&self, cell: Cell) -> Tile {
        Self::index(cell).map_or(Tile::Wall, |index| self.at(index))
    }

    pub fn at(&self, index: usize) -> Tile {
        Tile::from_code(self.0[index]).unwrap_or(Tile::Wall)
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if let Some(index) = Self::index(cell) {
            self.0[index] = tile.code();
        }
    }

    /// The indexes at which the two grids differ.
    pub fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        let compared = if self == other { 0 } else { TILES };
        (0..compared).filter(|&index| self.0[index] != other.0[index])
    }

    /// For each tile, whether its owner's paint joins it to their home edge to edge.
    pub(super) fn joined(&self) -> [bool; TILES] {
        let mut joined = [false; TILES];
        let mut open: Vec<_> = (0..SEATS).map(|seat| (home_centre(seat), seat)).collect();
        while let Some((cell, seat)) = open.pop() {
            for next in NEIGHBOURS.map(|side| cell + side) {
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
