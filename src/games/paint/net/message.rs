//! The protocol's messages. Any may be lost, so each repeats everything that the other end has not confirmed.

use super::wire::{Wire, put, take};
use super::{NetError, clean_name, password};
use crate::games::paint::rules::{
    Cell, Event, Grid, Input, MAX_MINES, Mine, Phase, Player, SEATS, Seat, TELEPORT_BASES, Tile,
};

/// The largest request, in bytes.
pub(super) const MAX_REQUEST_BYTES: usize = 256;
pub(super) const MAX_INPUTS: usize = 60;
/// No real counter gets this high, and refusing larger ones keeps sums from overflowing.
const MAX_COUNTER: u64 = 1 << 48;

/// Player names, indexed by seat. A bot has `None`, and a person may have an empty name.
pub(crate) type Names = [Option<String>; SEATS];

/// What a player joins with. The password is never sent: it only goes into the connection's keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hello {
    pub name: String,
    pub password: String,
}

impl Hello {
    pub fn new(name: &str, given_password: &str) -> Result<Self, NetError> {
        Ok(Self { name: clean_name(name), password: password(given_password)? })
    }
}

/// A message from a client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Request {
    /// Asks for a seat under this name.
    Hello(String),
    Inputs {
        /// The number of the latest update that the client has received.
        seen: u64,
        /// The sequence number of the last of `inputs`. Inputs are numbered from 1, one per tick.
        last: u64,
        inputs: Vec<Input>,
    },
}

/// A message from the server.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reply {
    /// Every seat is taken.
    Full,
    Update(Box<Update>),
}

/// The changes since the last update that a client confirmed. With `full_grid` and `names` it is a full
/// snapshot.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Update {
    /// The update's sequence number, from 1.
    pub number: u64,
    pub seat: Seat,
    /// The sequence number of this client's last input that the server has applied.
    pub applied: u64,
    /// The index of the match.
    pub round: u32,
    pub teleport_base: u8,
    pub phase: Phase,
    pub clock: u32,
    pub players: [Player; SEATS],
    pub mines: Vec<Mine>,
    pub full_grid: Option<Grid>,
    pub changes: Vec<(Cell, Tile)>,
    pub names: Option<Names>,
    /// Game events, each with its age in updates.
    pub events: Vec<(u8, Event)>,
}

fn count(bytes: &mut &[u8]) -> Option<u64> {
    take(bytes).filter(|&count| count < MAX_COUNTER)
}

impl Request {
    pub fn encode(&self) -> Vec<u8> {
        let mut out = Vec::new();
        match self {
            Self::Hello(name) => put!(&mut out, 0u8, name),
            Self::Inputs { seen, last, inputs } => put!(&mut out, 1u8, seen, last, inputs),
        }
        out
    }

    pub fn decode(mut bytes: &[u8]) -> Option<Self> {
        let bytes = Some(&mut bytes).filter(|bytes| bytes.len() <= MAX_REQUEST_BYTES)?;
        let request = match take::<u8>(bytes)? {
            0 => Self::Hello(clean_name(&take::<String>(bytes)?)),
            1 => {
                let (seen, last) = (count(bytes)?, count(bytes)?);
                let fits = |inputs: &Vec<Input>| inputs.len() <= MAX_INPUTS && inputs.len() as u64 <= last;
                Self::Inputs { seen, last, inputs: take(bytes).filter(fits)? }
            }
            _ => return None,
        };
        bytes.is_empty().then_some(request)
    }
}

impl Reply {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(256);
        let out = &mut bytes;
        match self {
            Self::Full => put!(out, 0u8),
            Self::Update(update) => {
                put!(
                    out,
                    1u8,
                    update.number,
                    update.seat,
                    update.applied,
                    update.round,
                    update.teleport_base
                );
                put!(out, update.phase, update.clock, update.players, update.mines);
                put!(out, update.full_grid, update.changes, update.names, update.events);
            }
        }
        bytes
    }

    pub fn decode(mut bytes: &[u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let plain = |names: Names| names.map(|name| name.as_deref().map(clean_name));
        let reply = match take::<u8>(bytes)? {
            0 => Self::Full,
            1 => Self::Update(Box::new(Update {
                number: count(bytes)?,
                seat: take(bytes)?,
                applied: count(bytes)?,
                round: take(bytes)?,
                teleport_base: take(bytes).filter(|&base: &u8| TELEPORT_BASES.contains(&base.into()))?,
                phase: take(bytes)?,
                clock: take(bytes)?,
                players: take(bytes)?,
                mines: take(bytes).filter(|mines: &Vec<_>| mines.len() <= MAX_MINES)?,
                full_grid: take(bytes)?,
                changes: take(bytes)?,
                names: take::<Option<Names>>(bytes)?.map(plain),
                events: take(bytes)?,
            })),
            _ => return None,
        };
        bytes.is_empty().then_some(reply)
    }
}
