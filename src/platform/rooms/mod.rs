//! Rooms on a relay, as their clients see them. docs/remote.md describes the protocol and its limits.
//!
//! A room has two seats, and each seat has a log: bytes that only its holder adds to, and that everyone in the
//! room is sent. The relay does not know what they mean.

mod address;
mod client;
pub(crate) mod message;

pub(crate) use address::{DEFAULT_PORT, RelayAddress, RoomAddress, is_code};
pub(crate) use client::{Failure, RoomClient, SeatClaim};
