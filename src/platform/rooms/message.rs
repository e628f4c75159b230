//! What a relay and its clients say to each other. Each message is a tag and then bytes, or JSON if it is rare.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The first two bytes of a hello, and the refusal of another version, are the same in every version.
pub(crate) const VERSION: u8 = 1;
/// The most bytes of a log that one message carries.
pub(crate) const MAX_PIECE_BYTES: usize = 8 << 10;
pub(crate) const MAX_LOG_BYTES: usize = 1 << 20;
const MAX_SIGNAL_BYTES: usize = 16;
/// How long a room outlasts its players' connections, and a client tries to get back to it.
pub(crate) const RETURN_TIME: Duration = Duration::from_secs(120);
/// Either end drops a connection that has been silent for this long.
pub(crate) const SILENCE_LIMIT: Duration = Duration::from_secs(15);

/// The hash of a seat's key. Everyone in the room knows it, and only its holder knows the key.
pub(crate) type SeatId = u128;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hello {
    pub key: u128,
    /// The seats as the client last knew them, from which a restarted relay makes the room again.
    pub seats: [Option<SeatId>; 2],
    /// The lengths of the logs that a player holds, or `None` if it is to be sent everything.
    pub lengths: Option<[usize; 2]>,
}

/// Part of a seat's log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub seat: usize,
    pub offset: usize,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    Hello(Hello),
    OtherVersion(u8),
    Append(Piece),
    /// Passed on and not kept. Of those that wait for a slow client, only the newest is sent.
    Signal(Vec<u8>),
    /// Gives the seat up for good. Nobody else gets it.
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Presence {
    Here,
    Away,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub id: SeatId,
    pub presence: Presence,
}

/// Sent whenever it changes, after all of the logs that came before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Status {
    /// `None` for a watcher.
    pub own_seat: Option<usize>,
    pub seats: [Option<Seat>; 2],
    pub lengths: [usize; 2],
    pub watchers: usize,
    /// False after a restart, until a player has sent the logs again.
    pub is_whole: bool,
}

/// Why the relay ends a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Refusal {
    /// The relay speaks this other version.
    Version(u8),
    RelayFull,
    RoomFull,
    LogFull,
    /// The room has closed, or its players have not yet made it again.
    NoRoom,
    /// Another connection has come with the seat's key.
    Replaced,
    TooFast,
    Malformed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Refused(Refusal),
    Status(Status),
    Append(Piece),
    Signal(usize, Vec<u8>),
    /// A browser does not show pings to its page.
    Heartbeat,
}

fn with_json(head: &[u8], value: &impl Serialize) -> Vec<u8> {
    [head, &serde_json::to_vec(value).expect("numbers and lists are valid JSON")].concat()
}

impl Piece {
    /// The part of `log` from `offset` on that fits a message, unless there is none.
    pub fn of(seat: usize, log: &[u8], offset: usize) -> Option<Self> {
        let bytes = log.get(offset..)?.chunks(MAX_PIECE_BYTES).next()?.to_vec();
        Some(Self { seat, offset, bytes })
    }

    pub fn end(&self) -> usize {
        self.offset + self.bytes.len()
    }

    /// What it adds to a log of `length` bytes. `None` if it would leave a gap.
    pub fn beyond(&self, length: usize) -> Option<&[u8]> {
        Some(self.bytes.get(length.checked_sub(self.offset)?..).unwrap_or_default())
    }

    fn encode(&self, tag: u8) -> Vec<u8> {
        [&[tag, self.seat as u8], &(self.offset as u32).to_le_bytes()[..3], &self.bytes].concat()
    }

    fn decode(message: &[u8]) -> Option<Self> {
        let &[seat @ (0 | 1), low, middle, high, ref bytes @ ..] = message else { return None };
        let offset = u32::from_le_bytes([low, middle, high, 0]) as usize;
        (bytes.len() <= MAX_PIECE_BYTES).then(|| Self { seat: seat.into(), offset, bytes: bytes.to_vec() })
    }
}

impl Request {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Self::Hello(hello) => with_json(&[0, VERSION], hello),
            Self::OtherVersion(version) => vec![0, *version],
            Self::Append(piece) => piece.encode(1),
            Self::Signal(bytes) => [&[2], &bytes[..]].concat(),
            Self::Leave => vec![3],
        }
    }

    pub fn decode(message: &[u8]) -> Option<Self> {
        match message {
            [0, VERSION, json @ ..] => serde_json::from_slice(json).ok().map(Self::Hello),
            [0, version, ..] => Some(Self::OtherVersion(*version)),
            [1, piece @ ..] => Piece::decode(piece).map(Self::Append),
            [2, bytes @ ..] if bytes.len() <= MAX_SIGNAL_BYTES => Some(Self::Signal(bytes.to_vec())),
            [3] => Some(Self::Leave),
            _ => None,
        }
    }
}

impl Reply {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Self::Refused(refusal) => with_json(&[0], refusal),
            Self::Append(piece) => piece.encode(1),
            Self::Signal(seat, bytes) => [&[2, *seat as u8], &bytes[..]].concat(),
            Self::Status(status) => with_json(&[3], status),
            Self::Heartbeat => vec![4],
        }
    }

    pub fn decode(message: &[u8]) -> Option<Self> {
        let is_valid = |status: &Status| status.own_seat.is_none_or(|seat| seat < 2);
        match message {
            [0, json @ ..] => serde_json::from_slice(json).ok().map(Self::Refused),
            [1, piece @ ..] => Piece::decode(piece).map(Self::Append),
            [2, seat @ (0 | 1), bytes @ ..] => Some(Self::Signal(usize::from(*seat), bytes.to_vec())),
            [3, json @ ..] => serde_json::from_slice(json).ok().filter(is_valid).map(Self::Status),
            [4] => Some(Self::Heartbeat),
            _ => None,
        }
    }
}
