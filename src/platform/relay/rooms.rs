//! Who sits where, and what each client is yet to be sent. It has no sockets.
//!
//! Nothing is queued for a client. It has only a place in each log, so a slow one costs nothing.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use ring::digest::{SHA256, digest};

use crate::platform::rooms::message::{
    Hello, MAX_LOG_BYTES, Piece, Presence, RETURN_TIME, Refusal, Reply, Request, Seat, SeatId, Status,
    VERSION,
};

pub(super) const MAX_WATCHERS: usize = 32;
/// For the logs of all rooms together.
const MAX_TOTAL_BYTES: usize = 128 << 20;
/// A log grows by this much at a time. Doubling would waste up to half of the memory.
const LOG_GROWTH: usize = 4096;

pub(super) type ClientId = usize;
type RoomId = u64;

struct Room {
    code: String,
    seats: [Option<Seat>; 2],
    logs: [Vec<u8>; 2],
    clients: Vec<ClientId>,
    is_whole: bool,
    /// When a player was last connected.
    used_at: Duration,
}

struct Client {
    room: RoomId,
    seat: Option<usize>,
    /// How much of each log it has.
    has: [usize; 2],
    /// The lengths of the logs that a player came back with.
    brought: Option<[usize; 2]>,
    signals: [Option<Vec<u8>>; 2],
    needs_status: bool,
}

#[derive(Default)]
pub(super) struct Rooms {
    max_rooms: usize,
    rooms: HashMap<RoomId, Room>,
    /// After a restart a stranger may make a room before its players are back, so a code can name several.
    by_code: HashMap<String, Vec<RoomId>>,
    next_room: RoomId,
    clients: HashMap<ClientId, Client>,
    refusals: HashMap<ClientId, Refusal>,
    total_bytes: usize,
    /// The clients for which there may be a new reply.
    pub woken: BTreeSet<ClientId>,
}

fn seat_id(key: u128) -> SeatId {
    let hash = digest(&SHA256, &key.to_le_bytes());
    SeatId::from_le_bytes(*hash.as_ref().first_chunk().expect("the hash has 32 bytes"))
}

impl Room {
    fn seat_of(&self, id: SeatId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.is_some_and(|seat| seat.id == id))
    }

    fn count(&self, presence: Presence) -> usize {
        self.seats.iter().flatten().filter(|seat| seat.presence == presence).count()
    }

    fn is_meant_by(&self, ids: [Option<SeatId>; 2]) -> bool {
        self.seats.iter().zip(ids).all(|(seat, id)| seat.zip(id).is_none_or(|(seat, id)| seat.id == id))
    }

    /// Once its players have gone for good, its code is free for a new room.
    fn is_finished(&self) -> bool {
        self.count(Presence::Left) > 0 && self.count(Presence::Here) == 0
    }

    fn mark(&mut self, seat: usize, presence: Presence) {
        if let Some(seat) = self.seats[seat].as_mut().filter(|seat| seat.presence != Presence::Left) {
            seat.presence = presence;
        }
    }
}

impl Rooms {
    pub fn new(max_rooms: usize) -> Self {
        Self { max_rooms, ..Self::default() }
    }

    pub fn has(&self, id: ClientId) -> bool {
        self.clients.contains_key(&id)
    }

    /// Takes a message from a client that has connected to `code`.
    pub fn receive(&mut self, id: ClientId, code: &str, message: &[u8], now: Duration) {
        let outcome = match (Request::decode(message), self.clients.get(&id).and_then(|client| client.seat)) {
            _ if self.refusals.contains_key(&id) => Ok(()),
            (Some(Request::Hello(hello)), _) if !self.has(id) => self.admit(id, code, hello, now),
            (Some(Request::OtherVersion(_)), _) => Err(Refusal::Version(VERSION)),
            (Some(Request::Append(piece)), Some(_)) => self.append(id, &piece),
            (Some(Request::Signal(bytes)), Some(seat)) => {
                self.tell(self.clients[&id].room, |client| {
                    client.signals[seat] = (client.seat != Some(seat)).then(|| bytes.clone());
                });
                Ok(())
            }
            (Some(Request::Leave), Some(seat)) => {
                self.change(self.clients[&id].room, |room| room.mark(seat, Presence::Left));
                Ok(())
            }
            _ => Err(Refusal::Malformed),
        };
        if let Err(refusal) = outcome {
            self.refuse(id, refusal);
        }
    }

    /// The next message for a client. After a refusal its connection is to be closed.
    pub fn next_reply(&mut self, id: ClientId) -> Option<Reply> {
        if let Some(&refusal) = self.refusals.get(&id) {
            return Some(Reply::Refused(refusal));
        }
        let client = self.clients.get_mut(&id)?;
        let room = &self.rooms[&client.room];
        if let Some(piece) = (0..2).find_map(|seat| Piece::of(seat, &room.logs[seat], client.has[seat])) {
            client.has[piece.seat] = piece.end();
            return Some(Reply::Append(piece));
        }
        if std::mem::take(&mut client.needs_status) {
            let own_seat = client.seat;
            return Some(Reply::Status(Status {
                own_seat,
                seats: room.seats,
                lengths: room.logs.each_ref().map(Vec::len),
                watchers: self.watchers(room),
                is_whole: room.is_whole,
            }));
        }
        (0..2).find_map(|seat| Some(Reply::Signal(seat, client.signals[seat].take()?)))
    }

    pub fn refuse(&mut self, id: ClientId, refusal: Refusal) {
        if !self.refusals.contains_key(&id) {
            self.disconnect(id);
            self.refusals.insert(id, refusal);
            self.woken.insert(id);
        }
    }

    pub fn disconnect(&mut self, id: ClientId) {
        self.refusals.remove(&id);
        let Some(client) = self.clients.remove(&id) else { return };
        self.change(client.room, |room| {
            room.clients.retain(|&other| other != id);
            if let Some(seat) = client.seat {
                room.mark(seat, Presence::Away);
            }
        });
    }

    /// Closes the rooms that no player can come back to. Call it about once a second.
    pub fn sweep(&mut self, now: Duration) {
        let mut over = Vec::new();
        for (&id, room) in &mut self.rooms {
            let is_empty = room.clients.is_empty() && room.count(Presence::Away) == 0;
            if room.count(Presence::Here) > 0 {
                room.used_at = now;
            } else if is_empty || now > room.used_at + RETURN_TIME {
                over.push(id);
            }
        }
        for id in over {
            for client in self.rooms[&id].clients.clone() {
                self.refuse(client, Refusal::NoRoom);
            }
            let Some(room) = self.rooms.remove(&id) else { continue };
            self.total_bytes -= room.logs.iter().map(Vec::len).sum::<usize>();
            let mut namesakes = self.by_code.remove(&room.code).unwrap_or_default();
            namesakes.retain(|&other| other != id);
            if !namesakes.is_empty() {
                self.by_code.insert(room.code, namesakes);
            }
        }
    }

    fn watchers(&self, room: &Room) -> usize {
        room.clients.iter().filter(|id| self.clients[id].seat.is_none()).count()
    }

    fn admit(&mut self, id: ClientId, code: &str, hello: Hello, now: Duration) -> Result<(), Refusal> {
        let own = seat_id(hello.key);
        let is_new = hello.seats[0].is_none();
        let was_seated = hello.seats.contains(&Some(own));
        let find = |fits: &dyn Fn(&Room) -> bool| {
            self.by_code.get(code)?.iter().copied().find(|room| fits(&self.rooms[room]))
        };
        let found = match is_new {
            true => find(&|room| room.seat_of(own).is_some())
                .or_else(|| find(&|room| !room.is_finished() && room.seats[1].is_some()))
                .or_else(|| find(&|room| !room.is_finished())),
            false => find(&|room| room.is_meant_by(hello.seats)),
        };
        let room_id = match found {
            Some(room_id) => room_id,
            None if is_new => self.open(code, own, true, now)?,
            None => {
                self.open(code, hello.seats[0].filter(|_| was_seated).ok_or(Refusal::NoRoom)?, false, now)?
            }
        };
        let room = self.rooms.get_mut(&room_id).ok_or(Refusal::NoRoom)?;
        if room.seats[1].is_none() {
            let second = match is_new {
                true => Some(own).filter(|&own| room.seat_of(own).is_none()),
                false => hello.seats[1].filter(|_| was_seated),
            };
            room.seats[1] = second.map(|id| Seat { id, presence: Presence::Away });
        }
        let seat = room.seat_of(own);
        let room = &self.rooms[&room_id];
        if seat.is_none() && self.watchers(room) >= MAX_WATCHERS {
            return Err(Refusal::RoomFull);
        }
        if let Some(&old) =
            room.clients.iter().find(|other| seat.is_some() && self.clients[other].seat == seat)
        {
            self.refuse(old, Refusal::Replaced);
        }
        let brought = hello.lengths.filter(|_| seat.is_some());
        let has = brought.unwrap_or_default();
        let client =
            Client { room: room_id, seat, has, brought, signals: Default::default(), needs_status: true };
        self.clients.insert(id, client);
        self.change(room_id, |room| {
            room.clients.push(id);
            if let Some(seat) = seat {
                room.mark(seat, Presence::Here);
                room.used_at = now;
            }
        });
        self.check_whole(room_id);
        Ok(())
    }

    fn open(&mut self, code: &str, maker: SeatId, is_whole: bool, now: Duration) -> Result<RoomId, Refusal> {
        if self.rooms.len() >= self.max_rooms {
            return Err(Refusal::RelayFull);
        }
        self.next_room += 1;
        let room = Room {
            code: code.to_owned(),
            seats: [Some(Seat { id: maker, presence: Presence::Away }), None],
            logs: Default::default(),
            clients: Vec::new(),
            is_whole,
            used_at: now,
        };
        self.rooms.insert(self.next_room, room);
        self.by_code.entry(code.to_owned()).or_default().push(self.next_room);
        Ok(self.next_room)
    }

    fn append(&mut self, id: ClientId, piece: &Piece) -> Result<(), Refusal> {
        let client = self.clients.get_mut(&id).ok_or(Refusal::Malformed)?;
        let room_id = client.room;
        let room = self.rooms.get_mut(&room_id).ok_or(Refusal::NoRoom)?;
        // The other's log is taken only to refill the room, for a player who has lost their own copy too.
        if client.seat != Some(piece.seat) && (room.is_whole || client.brought.is_none()) {
            return Ok(());
        }
        let log = &mut room.logs[piece.seat];
        let new = piece.beyond(log.len()).ok_or(Refusal::Malformed)?;
        if piece.end() > MAX_LOG_BYTES {
            return Err(Refusal::LogFull);
        }
        if self.total_bytes + new.len() > MAX_TOTAL_BYTES {
            return Err(Refusal::RelayFull);
        }
        self.total_bytes += new.len();
        log.reserve_exact((log.len() + new.len()).next_multiple_of(LOG_GROWTH) - log.len());
        log.extend(new);
        client.has[piece.seat] = client.has[piece.seat].max(piece.end());
        self.tell(room_id, |_| ());
        self.check_whole(room_id);
        Ok(())
    }

    /// A room that was made again is whole once a player has sent all that they brought, or none can bring any.
    fn check_whole(&mut self, id: RoomId) {
        let Some(room) = self.rooms.get(&id).filter(|room| !room.is_whole) else { return };
        let brought: Vec<_> = room.clients.iter().filter_map(|client| self.clients[client].brought).collect();
        let has_come = |lengths: &[usize; 2]| (0..2).all(|seat| room.logs[seat].len() >= lengths[seat]);
        if brought.iter().any(has_come) || (brought.is_empty() && room.count(Presence::Away) == 0) {
            self.change(id, |room| room.is_whole = true);
        }
    }

    /// Changes a room's status, and tells everyone in it.
    fn change(&mut self, id: RoomId, change: impl FnOnce(&mut Room)) {
        if let Some(room) = self.rooms.get_mut(&id) {
            change(room);
        }
        self.tell(id, |client| client.needs_status = true);
    }

    fn tell(&mut self, room: RoomId, mut note: impl FnMut(&mut Client)) {
        for id in self.rooms.get(&room).into_iter().flat_map(|room| &room.clients) {
            if let Some(client) = self.clients.get_mut(id) {
                note(client);
                self.woken.insert(*id);
            }
        }
    }
}
