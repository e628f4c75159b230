//! The messages. Any may be lost, so each repeats all that the other end has not confirmed.

use super::wire::{Wire, put, take};
use super::{Trouble, password, plain_name};
use crate::games::paint::rules::{
    Event, Grid, Input, MAX_MINES, Mine, Phase, Player, SEATS, Seat, Spot, TELEPORT_BASES, Tile,
};

/// A greeting's first three bytes, and a refusal, keep their form in every version.
pub(super) const VERSION: u16 = 1;
/// In bytes.
pub(super) const LARGEST_REQUEST: usize = 256;
pub(super) const MAX_INPUTS: usize = 60;
/// Nothing that counts up gets this far, so sums of counts cannot overflow.
const LARGEST_COUNT: u64 = 1 << 48;

/// By seat. A bot has none, and a person may have an empty one.
pub(crate) type Names = [Option<String>; SEATS];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hello {
    pub name: String,
    pub password: String,
}

impl Hello {
    pub fn new(name: &str, given_password: &str) -> Result<Self, Trouble> {
        Ok(Self { name: plain_name(name), password: password(given_password)? })
    }
}

/// From a client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Request {
    Hello(Hello),
    /// A greeting in another version, whose rest cannot be read.
    Foreign(u16),
    Inputs {
        /// The latest update that the client has.
        seen: u64,
        /// The number of the last of these. Inputs are numbered from 1, one a tick.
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

/// From the server.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reply {
    Refused(Refusal),
    Update(Box<Update>),
}

/// With `whole` and `names`, it is a snapshot.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Update {
    /// From 1.
    pub number: u64,
    pub seat: Seat,
    /// The number of this client's last input that has had its effect.
    pub applied: u64,
    /// Counts the matches.
    pub round: u32,
    pub teleport_base: u8,
    pub phase: Phase,
    pub clock: u32,
    pub players: [Player; SEATS],
    pub mines: Vec<Mine>,
    pub whole: Option<Grid>,
    pub changes: Vec<(Spot, Tile)>,
    pub names: Option<Names>,
    /// Each with how many updates ago it was first told.
    pub events: Vec<(u8, Event)>,
}

fn count(bytes: &mut &[u8]) -> Option<u64> {
    take(bytes).filter(|&count| count < LARGEST_COUNT)
}

impl Request {
    pub fn encode(&self) -> Vec<u8> {
        let mut out = Vec::new();
        match self {
            Self::Hello(Hello { name, password }) => put!(&mut out, 0u8, VERSION, name, password),
            Self::Foreign(version) => put!(&mut out, 0u8, version),
            Self::Inputs { seen, last, inputs } => put!(&mut out, 1u8, seen, last, inputs),
        }
        out
    }

    pub fn decode(mut bytes: &[u8]) -> Option<Self> {
        let bytes = Some(&mut bytes).filter(|bytes| bytes.len() <= LARGEST_REQUEST)?;
        let request = match take::<u8>(bytes)? {
            0 => match take(bytes)? {
                VERSION => {
                    Self::Hello(Hello { name: plain_name(&take::<String>(bytes)?), password: take(bytes)? })
                }
                version => return Some(Self::Foreign(version)),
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
                put!(out, update.whole, update.changes, update.names, update.events);
            }
        }
        bytes
    }

    pub fn decode(mut bytes: &[u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let plain = |names: Names| names.map(|name| name.as_deref().map(plain_name));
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
                whole: take(bytes)?,
                changes: take(bytes)?,
                names: take::<Option<Names>>(bytes)?.map(plain),
                events: take(bytes)?,
            })),
            _ => return None,
        };
        bytes.is_empty().then_some(reply)
    }
}
