//! The file that gets a player their seat back after a crash or a reload.
//!
//! It is locked while in use, so a second copy of the program on the same computer is another player.

use core::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::base::store::text;
use crate::platform::clock;
use crate::platform::rooms::message::RETURN_TIME;
use crate::platform::rooms::{RoomAddress, SeatClaim};
use crate::platform::storage::{Lock, Storage, unique_stem};
use crate::platform::tasks::TaskQueue;

const FOLDER: &str = "seats";
const FORMAT: (&str, u32) = ("sand-bingo-seat", 1);
const MAX_BYTES: u64 = 4096;
/// The file is written this often, so that its age tells how long the player has been away.
const REFRESH_PERIOD: Duration = Duration::from_secs(30);

#[derive(Clone, Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    room: String,
    /// Tells apart the programs that one user runs: the window, and each computer player.
    owner: String,
    claim: SeatClaim,
    own_relay: Option<SocketAddr>,
    /// In seconds, by the user's clock.
    saved_at: i64,
}

fn wall_seconds() -> i64 {
    clock::local_time().duration_since(jiff::civil::DateTime::default()).as_secs()
}

fn parse(bytes: &[u8]) -> Option<Stored> {
    text::versioned_json(&text::decode(bytes), FORMAT, "").ok()
}

/// The seats that no running program holds, newest first. Those that have lapsed are removed.
fn unclaimed<'a>(storage: &'a dyn Storage, owner: &'a str) -> impl Iterator<Item = (String, Lock, Stored)> {
    let entries = storage.newest_first(FOLDER, "json").unwrap_or_default();
    entries.into_iter().filter_map(move |entry| {
        let lock = storage.try_lock(&entry.name).ok()??;
        let stored = parse(&storage.read(&entry.name, MAX_BYTES).ok()??)?;
        // A hidden page may be woken only once a minute.
        if wall_seconds().abs_diff(stored.saved_at) > (RETURN_TIME + 2 * REFRESH_PERIOD).as_secs() {
            let _ = storage.remove(&entry.name);
            return None;
        }
        (stored.owner == owner).then_some((entry.name, lock, stored))
    })
}

/// The room that `owner` has dropped out of, if they can still go back.
pub(super) fn room_to_go_back_to(storage: &dyn Storage, owner: &str) -> Option<RoomAddress> {
    unclaimed(storage, owner).find_map(|(.., stored)| RoomAddress::parse(&stored.room))
}

pub(crate) struct SeatFile {
    /// Declared before the lock, so that it has finished when that is released.
    writes: TaskQueue<()>,
    lock: Option<Lock>,
    storage: Arc<dyn Storage>,
    name: String,
    stored: Stored,
    saved_at: Option<Duration>,
    is_given_up: bool,
}

impl SeatFile {
    /// Takes up the seat that `owner` had in `room`, or makes a key for a new one.
    pub fn open(storage: Arc<dyn Storage>, room: &RoomAddress, owner: &str) -> Result<Self> {
        let room = room.socket_url();
        let earlier = unclaimed(&*storage, owner).find(|(.., stored)| stored.room == room);
        let (name, lock, stored) = match earlier {
            Some((name, lock, stored)) => (name, Some(lock), stored),
            None => {
                let stored = Stored {
                    format: FORMAT.0.to_owned(),
                    version: FORMAT.1,
                    room,
                    owner: owner.to_owned(),
                    claim: SeatClaim::new()?,
                    own_relay: None,
                    saved_at: 0,
                };
                (format!("{FOLDER}/{}.json", unique_stem()), None, stored)
            }
        };
        let writes = TaskQueue::new("seat");
        Ok(Self { writes, lock, storage, name, stored, saved_at: None, is_given_up: false })
    }

    pub(super) fn claim(&self) -> SeatClaim {
        self.stored.claim.clone()
    }

    /// Where this program ran the room's relay, if it did.
    pub(super) fn own_relay(&mut self) -> &mut Option<SocketAddr> {
        &mut self.stored.own_relay
    }

    /// Call it while the player has a seat. A failure costs only the way back, so it is just logged.
    pub(super) fn keep(&mut self, claim: &SeatClaim, now: Duration) {
        while let Some(written) = self.writes.poll() {
            written.unwrap_or_else(|problem| log::warn!("{problem}"));
        }
        let is_fresh = self.saved_at.is_some_and(|saved_at| now < saved_at + REFRESH_PERIOD);
        if self.is_given_up || (is_fresh && self.stored.claim == *claim) {
            return;
        }
        if self.lock.is_none() {
            self.lock = self.storage.try_lock(&self.name).ok().flatten();
        }
        self.saved_at = Some(now);
        self.stored.claim = claim.clone();
        self.stored.saved_at = wall_seconds();
        let bytes = serde_json::to_vec(&self.stored).expect("numbers and text are valid JSON");
        let (storage, name) = (Arc::clone(&self.storage), self.name.clone());
        self.writes.add(move || storage.write(&name, &bytes));
    }

    pub(super) fn give_up(&mut self) {
        if !std::mem::replace(&mut self.is_given_up, true) {
            let (storage, name) = (Arc::clone(&self.storage), self.name.clone());
            self.writes.add(move || storage.remove(&name));
        }
    }
}

#[test]
fn the_first_version_is_read_and_a_lapsed_seat_is_removed() {
    let sample = include_bytes!("../../../../tests/cases/formats/seat-v1.json");
    let stored = parse(sample).unwrap();
    assert_eq!(stored.own_relay.unwrap().port(), 25051);
    let storage = crate::platform::storage::MemoryStorage::default();
    storage.write("seats/old.json", sample).unwrap();
    storage
        .write("seats/new.json", &serde_json::to_vec(&Stored { saved_at: wall_seconds(), ..stored }).unwrap())
        .unwrap();
    assert_eq!(room_to_go_back_to(&storage, "someone else"), None);
    assert_eq!(room_to_go_back_to(&storage, "window").unwrap().code, "4ty8w2k0qmzc7d1hx9ra");
    assert_eq!(storage.list(FOLDER).unwrap().len(), 1);
}
