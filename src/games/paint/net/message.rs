//! The protocol's messages. Any may be lost, so each repeats everything that the other end has not confirmed.

use super::wire::{Wire, put, take};
use super::{NetError, clean_name, password};
use crate::games::paint::rules::{
    Cell, Event, Grid, Input, MAX_MINES, Mine, Phase, Player, SEATS, Seat, TELEPORT_BASES, Tile,
};

/// The protocol's version. The first three bytes of a hello, and all refusals, are the same in every version.
pub(super) const VERSION: u16 = 1;
/// The largest request, in bytes.
pub(super) const MAX_REQUEST_BYTES: usize = 256;
pub(super) const MAX_INPUTS: usize = 60;
/// No real counter gets this high, and refusing larger ones keeps sums from overflowing.
const MAX_COUNTER: u64 = 1 << 48;

/// Player names, indexed by seat. A bot has `None`, and a person may have an empty name.
pub(crate) type Names = [Option<String>; SEATS];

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
    Hello(Hello),
    /// A hello from another version of the protocol, of which only the version can be read.
    OtherVersion(u16),
    Inputs {
        /// The number of the latest update that the client has received.
        seen: u64,
        /// The sequence number of the last of `inputs`. Inputs are numbered from 1, one per tick.
        last: u64,
        inputs: Vec<Input>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    Version(u16),
    WrongPassword,
    Full,
}

/// A message from the server.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reply {
    Refused(Refusal),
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
            Self::Hello(Hello { name, password }) => put!(&mut out, 0u8, VERSION, name, password),
            Self::OtherVersion(version) => put!(&mut out, 0u8, version),
            Self::Inputs { seen, last, inputs } => put!(&mut out, 1u8, seen, last, inputs),
        }
        out
    }

    pub fn decode(mut bytes: &[u8]) -> Option<Self> {
        let bytes = Some(&mut bytes).filter(|bytes| bytes.len() <= MAX_REQUEST_BYTES)?;
        let request = match take::<u8>(bytes)? {
            0 => match take(bytes)? {
                VERSION => {
                    Self::Hello(Hello { name: clean_name(&take::<String>(bytes)?), password: take(bytes)? })
                }
                version => return Some(Self::OtherVersion(version)),
            },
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
            Self::Refused(Refusal::Version(version)) => put!(out, 0u8, version),
            Self::Refused(Refusal::WrongPassword) => put!(out, 1u8),
            Self::Refused(Refusal::Full) => put!(out, 2u8),
            Self::Update(update) => {
                put!(
                    out,
                    3u8,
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
            0 => Self::Refused(Refusal::Version(take(bytes)?)),
            1 => Self::Refused(Refusal::WrongPassword),
            2 => Self::Refused(Refusal::Full),
            3 => Self::Update(Box::new(Update {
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
