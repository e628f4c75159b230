//! Little-endian serialisation. Reading checks every range, so whatever is read is safe to use.

use glam::Vec2;

use crate::games::paint::rules::{
    Cell, Event, GRID_SIZE, Grid, Input, Mine, Phase, Player, SEATS, Seat, TILES, Tile,
};

const MAX_BLAST_LENGTH: u8 = 8;

pub(super) trait Wire: Sized {
    fn put(&self, out: &mut Vec<u8>);
    /// Reads a value from the front of `bytes`, and advances past it.
    fn take(bytes: &mut &[u8]) -> Option<Self>;
}

pub(super) fn take<T: Wire>(bytes: &mut &[u8]) -> Option<T> {
    T::take(bytes)
}

/// `put!(out, a, b, c)` writes each in turn.
macro_rules! put {
    ($out:expr, $($value:expr),+) => {{ $($value.put($out);)+ }};
}
pub(super) use put;

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Wire for $number {
            fn put(&self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }
            fn take(bytes: &mut &[u8]) -> Option<Self> {
                let (first, rest) = bytes.split_first_chunk()?;
                *bytes = rest;
                Some(Self::from_le_bytes(*first))
            }
        }
    )*};
}
numbers!(u8, i8, u16, u32, u64, f32);

impl Wire for bool {
    fn put(&self, out: &mut Vec<u8>) {
        out.push((*self).into());
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        take(bytes).filter(|&byte: &u8| byte < 2).map(|byte| byte == 1)
    }
}

impl Wire for Seat {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(*self as u8);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        take::<u8>(bytes).map(Self::from).filter(|&seat| seat < SEATS)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        if take(bytes)? { take(bytes).map(Some) } else { Some(None) }
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        put!(out, self.0, self.1);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some((take(bytes)?, take(bytes)?))
    }
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|value| value.put(out));
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        (0..N).map(|_| take(bytes)).collect::<Option<Vec<T>>>()?.try_into().ok()
    }
}

/// A length byte and then the items, so at most 255 of them.
impl<T: Wire> Wire for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        let count = self.len().min(u8::MAX.into());
        out.push(count as u8);
        self[..count].iter().for_each(|value| value.put(out));
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        (0..take::<u8>(bytes)?).map(|_| take(bytes)).collect()
    }
}

impl Wire for String {
    fn put(&self, out: &mut Vec<u8>) {
        self.as_bytes().to_vec().put(out);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Self::from_utf8(take(bytes)?).ok()
    }
}

/// A tile of the grid.
impl Wire for Cell {
    fn put(&self, out: &mut Vec<u8>) {
        out.extend([self.x as u8, self.y as u8]);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self::from(take::<[u8; 2]>(bytes)?.map(i32::from))).filter(|&cell| Grid::index(cell).is_some())
    }
}

/// A position on the grid. On the network, a tile is one unit wide.
impl Wire for Vec2 {
    fn put(&self, out: &mut Vec<u8>) {
        self.to_array().put(out);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let is_inside =
            |position: &[f32; 2]| position.iter().all(|along| (0.0..GRID_SIZE as f32).contains(along));
        take(bytes).filter(is_inside).map(Self::from)
    }
}

impl Wire for Tile {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(self.code());
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Self::from_code(take(bytes)?)
    }
}

/// The whole grid, packed two tiles to a byte.
impl Wire for Grid {
    fn put(&self, out: &mut Vec<u8>) {
        out.extend((0..TILES).step_by(2).map(|index| self.at(index).code() | self.at(index + 1).code() << 4));
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let mut grid = Self::open();
        let codes = bytes.split_off(..TILES / 2)?.iter().flat_map(|pair| [pair & 15, pair >> 4]);
        for (index, code) in codes.enumerate() {
            grid.set(Self::cell(index), Tile::from_code(code)?);
        }
        Some(grid)
    }
}

impl Wire for Input {
    fn put(&self, out: &mut Vec<u8>) {
        put!(out, self.stick, (u8::from(self.lays_mine) + 2 * u8::from(self.teleports)));
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let (stick, buttons): ([i8; 2], u8) = take(bytes)?;
        (buttons < 4).then_some(Self { stick, lays_mine: buttons & 1 != 0, teleports: buttons & 2 != 0 })
    }
}

impl Wire for Player {
    fn put(&self, out: &mut Vec<u8>) {
        let timers = [self.cooldown as u16, self.rooted as u16];
        put!(
            out,
            self.position,
            (self.facing + 1),
            self.experience,
            self.score,
            timers,
            self.teleports,
            self.thefts
        );
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self {
            position: take(bytes)?,
            facing: take(bytes).filter(|way: &Cell| way.max_element() < 3 && *way != Cell::ONE)? - 1,
            experience: take(bytes)?,
            score: take(bytes)?,
            cooldown: take::<u16>(bytes)?.into(),
            rooted: take::<u16>(bytes)?.into(),
            teleports: take(bytes)?,
            thefts: take(bytes)?,
        })
    }
}

impl Wire for Mine {
    fn put(&self, out: &mut Vec<u8>) {
        put!(out, self.cell, self.owner, (self.fuse as u16), self.length, self.is_stolen);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self {
            cell: take(bytes)?,
            owner: take(bytes)?,
            fuse: take::<u16>(bytes)?.into(),
            length: take(bytes).filter(|&length| length <= MAX_BLAST_LENGTH)?,
            is_stolen: take(bytes)?,
        })
    }
}

impl Wire for Phase {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Countdown => put!(out, 0u8),
            Self::Play => put!(out, 1u8),
            Self::Over(winner) => put!(out, 2u8, winner),
        }
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        match take::<u8>(bytes)? {
            0 => Some(Self::Countdown),
            1 => Some(Self::Play),
            2 => take(bytes).map(Self::Over),
            _ => None,
        }
    }
}

impl Wire for Event {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Teleported { seat, from, to } => put!(out, 0u8, seat, from, to),
            Self::Stolen { seat, victim, cell } => put!(out, 1u8, seat, victim, cell),
            Self::Laid { seat, cell } => put!(out, 2u8, seat, cell),
            Self::Exploded { seat, cell, arms } => put!(out, 3u8, seat, cell, arms),
            Self::Broken { cell } => put!(out, 4u8, cell),
            Self::Rooted { seat } => put!(out, 5u8, seat),
            Self::LevelledUp { seat } => put!(out, 6u8, seat),
        }
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let is_short = |arms: &[u8; 4]| arms.iter().all(|&arm| arm <= MAX_BLAST_LENGTH);
        Some(match take::<u8>(bytes)? {
            0 => Self::Teleported { seat: take(bytes)?, from: take(bytes)?, to: take(bytes)? },
            1 => Self::Stolen { seat: take(bytes)?, victim: take(bytes)?, cell: take(bytes)? },
            2 => Self::Laid { seat: take(bytes)?, cell: take(bytes)? },
            3 => {
                Self::Exploded { seat: take(bytes)?, cell: take(bytes)?, arms: take(bytes).filter(is_short)? }
            }
            4 => Self::Broken { cell: take(bytes)? },
            5 => Self::Rooted { seat: take(bytes)? },
            6 => Self::LevelledUp { seat: take(bytes)? },
            _ => return None,
        })
    }
}
