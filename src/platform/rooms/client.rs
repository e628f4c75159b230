//! One client of a room. It holds both logs, reconnects by itself, and refills a relay that has restarted.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::address::RoomAddress;
use super::message::{
    Hello, MAX_LOG_BYTES, Piece, Presence, RETURN_TIME, Refusal, Reply, Request, SILENCE_LIMIT, SeatId,
    Status,
};
use crate::base::error::Result;
use crate::platform::secrets;
use crate::platform::websocket::{Event, WebSocket};

/// A relay that has never answered is tried for this long, in case it is just starting.
const FIRST_CONTACT_TIME: Duration = Duration::from_secs(3);
/// The wait before another try is a quarter of the time without a connection, within these bounds.
const SHORTEST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(2);

/// All that a player needs to get their seat back. The key is a secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SeatClaim {
    key: u128,
    seats: [Option<SeatId>; 2],
}

impl SeatClaim {
    pub fn new() -> Result<Self> {
        Ok(Self { key: secrets::random_u128()?, seats: [None; 2] })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// The relay has never answered, for this reason.
    Unreachable(String),
    /// It has not answered for [`RETURN_TIME`].
    Lost,
    Refused(Refusal),
    /// What it sent is not of this protocol.
    NotARelay,
}

struct Connection {
    socket: WebSocket,
    heard_at: Duration,
    /// How much of the own log the relay has been sent. `None` until its first status.
    sent: Option<usize>,
}

pub(crate) struct RoomClient {
    url: String,
    claim: SeatClaim,
    connection: Option<Connection>,
    retry_at: Duration,
    offline_since: Option<Duration>,
    logs: [Vec<u8>; 2],
    status: Option<Status>,
    has_logs: bool,
    restarts: u32,
    signals: [Option<Vec<u8>>; 2],
    is_leaving: bool,
    failure: Option<Failure>,
}

impl RoomClient {
    /// It connects at the first [`Self::poll`].
    pub fn new(room: &RoomAddress, claim: SeatClaim) -> Self {
        Self {
            url: room.socket_url(),
            claim,
            connection: None,
            retry_at: Duration::ZERO,
            offline_since: None,
            logs: Default::default(),
            status: None,
            has_logs: false,
            restarts: 0,
            signals: Default::default(),
            is_leaving: false,
            failure: None,
        }
    }

    pub fn claim(&self) -> &SeatClaim {
        &self.claim
    }

    /// The relay's latest word, which may be old while the client is offline.
    pub fn status(&self) -> Option<&Status> {
        self.status.as_ref()
    }

    pub fn own_seat(&self) -> Option<usize> {
        self.status.as_ref()?.own_seat
    }

    pub fn presence(&self, seat: usize) -> Option<Presence> {
        Some(self.status.as_ref()?.seats[seat]?.presence)
    }

    /// Both logs, once all that was in them on arrival has come.
    pub fn logs(&self) -> Option<&[Vec<u8>; 2]> {
        self.has_logs.then_some(&self.logs)
    }

    /// How often the logs have started again from nothing, as a watcher's do at each new connection.
    pub fn restarts(&self) -> u32 {
        self.restarts
    }

    pub fn offline_since(&self) -> Option<Duration> {
        self.offline_since
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// Adds to the own log. The bytes reach the relay whenever there is a connection.
    pub fn append(&mut self, bytes: &[u8]) {
        if let Some(seat) = self.own_seat().filter(|_| self.has_logs && !self.is_leaving) {
            self.logs[seat].extend(bytes);
            self.upload();
        }
    }

    pub fn signal(&self, bytes: &[u8]) {
        if let Some(Connection { socket, sent: Some(_), .. }) = &self.connection {
            socket.send(Request::Signal(bytes.to_vec()).encode());
        }
    }

    pub fn take_signal(&mut self, seat: usize) -> Option<Vec<u8>> {
        self.signals[seat].take()
    }

    /// Gives the seat up. Poll on until [`Self::has_left`], so that the others get the end of the log.
    pub fn leave(&mut self) {
        if !std::mem::replace(&mut self.is_leaving, true) && self.own_seat().is_some() {
            self.connection.iter().filter(|connection| connection.sent.is_some()).for_each(|connection| {
                connection.socket.send(Request::Leave.encode());
            });
        }
    }

    pub fn has_left(&self) -> bool {
        self.failure.is_some()
            || self.own_seat().is_none_or(|seat| self.presence(seat) == Some(Presence::Left))
    }

    pub fn poll(&mut self, now: Duration) {
        if self.connection.is_none() && self.failure.is_none() && now >= self.retry_at {
            self.connect(now);
        }
        while let Some(connection) = &mut self.connection {
            match connection.socket.poll() {
                Some(Event::Message(message)) => {
                    connection.heard_at = now;
                    if let Err(failure) = self.receive(&message) {
                        self.disconnect(failure, now);
                    }
                }
                Some(Event::Closed(cause)) => self.disconnect(Failure::Unreachable(cause), now),
                None if now > connection.heard_at + SILENCE_LIMIT => {
                    self.disconnect(Failure::Unreachable("it does not answer".to_owned()), now);
                }
                None => break,
            }
        }
    }

    fn connect(&mut self, now: Duration) {
        // A watcher may hold more than a restarted relay will be given.
        if !self.has_logs || self.own_seat().is_none() {
            self.logs = Default::default();
            self.has_logs = false;
            self.restarts += 1;
        }
        let SeatClaim { key, seats } = self.claim;
        let lengths = self.has_logs.then(|| self.logs.each_ref().map(Vec::len));
        let socket = WebSocket::connect(&self.url);
        socket.send(Request::Hello(Hello { key, seats, lengths }).encode());
        self.connection = Some(Connection { socket, heard_at: now, sent: None });
        self.offline_since.get_or_insert(now);
    }

    /// Ends the connection, and either plans another or gives up.
    fn disconnect(&mut self, failure: Failure, now: Duration) {
        self.connection = None;
        let offline = now.saturating_sub(*self.offline_since.get_or_insert(now));
        self.retry_at = now + (offline / 4).clamp(SHORTEST_RETRY, LONGEST_RETRY);
        let has_been_in = self.claim.seats[0].is_some();
        self.failure = match failure {
            Failure::Unreachable(_) if has_been_in => (offline > RETURN_TIME).then_some(Failure::Lost),
            Failure::Unreachable(_) => (offline > FIRST_CONTACT_TIME).then_some(failure),
            // A stalled link delivers its messages in a rush, and a restarted relay fills up in any order.
            Failure::Refused(Refusal::NoRoom | Refusal::RelayFull | Refusal::TooFast) if has_been_in => {
                (offline > RETURN_TIME).then_some(failure)
            }
            _ => Some(failure),
        };
    }

    fn receive(&mut self, message: &[u8]) -> std::result::Result<(), Failure> {
        match Reply::decode(message).ok_or(Failure::NotARelay)? {
            Reply::Refused(refusal) => return Err(Failure::Refused(refusal)),
            Reply::Append(piece) => {
                let is_own = self.has_logs && self.own_seat() == Some(piece.seat);
                let log = &mut self.logs[piece.seat];
                let new = piece.beyond(log.len()).filter(|_| piece.end() <= MAX_LOG_BYTES);
                let new = new.ok_or(Failure::NotARelay)?;
                if is_own && !new.is_empty() {
                    return Err(Failure::Refused(Refusal::Replaced));
                }
                log.extend(new);
            }
            Reply::Signal(seat, bytes) => self.signals[seat] = Some(bytes),
            Reply::Status(status) => self.take_status(status),
            Reply::Heartbeat => {}
        }
        Ok(())
    }

    fn take_status(&mut self, status: Status) {
        self.offline_since = None;
        self.claim.seats = status.seats.map(|seat| seat.map(|seat| seat.id));
        self.status = Some(status.clone());
        let is_first = self.connection.as_ref().is_some_and(|connection| connection.sent.is_none());
        if let (Some(seat), Some(connection)) = (status.own_seat, &mut self.connection) {
            if is_first && self.has_logs && !status.is_whole {
                send_from(&connection.socket, 1 - seat, &self.logs[1 - seat], status.lengths[1 - seat]);
            }
            if is_first || !self.has_logs {
                connection.sent = Some(status.lengths[seat]);
            }
            self.has_logs |= status.is_whole;
            self.upload();
            if is_first && std::mem::take(&mut self.is_leaving) {
                self.leave();
            }
        }
        self.has_logs |= status.is_whole;
    }

    fn upload(&mut self) {
        let Some(seat) = self.own_seat().filter(|_| self.has_logs) else { return };
        if let Some(Connection { socket, sent: Some(sent), .. }) = &mut self.connection {
            send_from(socket, seat, &self.logs[seat], std::mem::replace(sent, self.logs[seat].len()));
        }
    }
}

fn send_from(socket: &WebSocket, seat: usize, log: &[u8], mut offset: usize) {
    while let Some(piece) = Piece::of(seat, log, offset) {
        offset = piece.end();
        socket.send(Request::Append(piece).encode());
    }
}
