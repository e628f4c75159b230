//! One visit to a room: the players, their series of games, and what stops it. It has no window, and holds no
//! game: its caller makes each one, and asks here for every tick's command.

use std::time::Duration;

use super::lockstep::{Fault, Lockstep, NextTick};
use super::record::{self, Entry, GameRecord, Record, Terms, Unreadable, VERSION};
use super::seat_file::SeatFile;
use super::stop::Stop;
use crate::base::error::Result;
use crate::base::store::player_name::clean_name;
use crate::games::bingo::rules::versus::Tally;
use crate::games::bingo::rules::{Command, Game, Side};
use crate::platform::clock::{self, Stopwatch};
use crate::platform::rooms::message::{Presence, RETURN_TIME};
use crate::platform::rooms::{RoomAddress, RoomClient};
use crate::sand::Engine;
use crate::ui::i18n::tr;

/// Inputs, or else the pointer, are sent this often.
pub(crate) const SEND_PERIOD: Duration = Duration::from_millis(100);

/// The game that both players are ready for.
struct Current {
    index: usize,
    lockstep: Lockstep,
    /// Whether the caller has made it.
    is_taken: bool,
}

pub(crate) struct Session {
    pub room: RoomAddress,
    client: RoomClient,
    seat_file: SeatFile,
    own_name: String,
    /// For the first game, if this end turns out to have made the room.
    first_terms: Terms,
    records: [Record; 2],
    restarts: u32,
    current: Option<Current>,
    now: Duration,
    send_at: Duration,
    pointers: [Option<[u32; 2]>; 2],
    is_pointer_due: bool,
    /// The seats and the number of watchers at the last update.
    company: ([Option<Presence>; 2], usize),
    away_since: [Option<Duration>; 2],
    stop: Option<Stop>,
}

fn games_at(records: &[Record; 2], index: usize) -> [&GameRecord; 2] {
    records.each_ref().map(|record| &record.games[index])
}

impl Session {
    pub fn new(room: RoomAddress, seat_file: SeatFile, name: &str, first_terms: Terms) -> Self {
        Self {
            client: RoomClient::new(&room, seat_file.claim()),
            room,
            seat_file,
            own_name: clean_name(name),
            first_terms,
            records: Default::default(),
            restarts: 0,
            current: None,
            now: Duration::ZERO,
            send_at: Duration::ZERO,
            pointers: [None; 2],
            is_pointer_due: false,
            company: ([None; 2], 0),
            away_since: [None; 2],
            stop: None,
        }
    }

    /// `None` for a watcher, and until the relay has answered. The room's maker is Oasis.
    pub fn own_side(&self) -> Option<Side> {
        self.client.own_seat().map(|seat| Side::BOTH[seat])
    }

    pub fn is_in_room(&self) -> bool {
        self.client.status().is_some()
    }

    pub fn has_both_players(&self) -> bool {
        self.client.presence(Side::Mud as usize).is_some()
    }

    pub fn watchers(&self) -> usize {
        self.client.status().map_or(0, |status| status.watchers)
    }

    pub fn name(&self, side: Side) -> String {
        let given = self.records[side as usize].name.clone().filter(|name| !name.is_empty());
        given.unwrap_or_else(|| if side == Side::Oasis { tr!("oasis") } else { tr!("mud") })
    }

    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    /// How long this end will go on trying to reach the relay, while it has lost it.
    pub fn time_to_reconnect(&self) -> Option<Duration> {
        let since = self.client.offline_since().filter(|_| self.is_in_room())?;
        Some((since + RETURN_TIME).saturating_sub(self.now))
    }

    /// A player who has dropped out, and how long their seat will wait.
    pub fn absentee(&self) -> Option<(Side, Duration)> {
        let time_left = |since: Duration| (since + RETURN_TIME).saturating_sub(self.now);
        Side::BOTH.into_iter().find_map(|side| Some((side, time_left(self.away_since[side as usize]?))))
    }

    /// Set once another player has gone for good. The moves that they made can still be played.
    pub fn departure(&self) -> Option<Stop> {
        let has_left = |side: &Side| self.client.presence(*side as usize) == Some(Presence::Left);
        let left = Side::BOTH.into_iter().filter(|&side| Some(side) != self.own_side()).find(has_left);
        let absent = self.absentee().filter(|(_, time_left)| time_left.is_zero());
        left.map(|side| Stop::Left(self.name(side)))
            .or_else(|| absent.map(|(side, _)| Stop::Absent(self.name(side))))
    }

    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        if let Some(current) = &self.current {
            let earlier = self.records[0].games[..current.index].iter().filter_map(|game| game.outcome);
            earlier.chain(current.lockstep.outcome).for_each(|outcome| tally.count(outcome));
        }
        tally
    }

    /// Where another player's pointer was last seen.
    pub fn pointer(&self, side: Side) -> Option<[u32; 2]> {
        self.pointers[side as usize]
    }

    pub fn move_own_pointer(&mut self, place: [u32; 2]) {
        if let Some(side) = self.own_side() {
            self.is_pointer_due |= self.pointers[side as usize].replace(place) != Some(place);
        }
    }

    pub fn wants_rematch(&self, side: Side) -> bool {
        self.current
            .as_ref()
            .is_some_and(|current| self.records[side as usize].games.len() > current.index + 1)
    }

    /// It does nothing until the game is over.
    pub fn ask_for_rematch(&mut self) {
        let Some((side, current)) = self.own_side().zip(self.current.as_ref()) else { return };
        if current.lockstep.outcome.is_some() && !self.wants_rematch(side) {
            let terms = self.records[side as usize].games[current.index].terms.map(Terms::for_rematch);
            self.send_inputs();
            self.client.append(&Entry::Ready(terms).encode());
            self.read_logs();
        }
    }

    /// Whether both players have finished the game, and come to the same sand as this end.
    pub fn is_result_confirmed(&self) -> bool {
        self.stop.is_none()
            && self.current.as_ref().is_some_and(|current| {
                let outcome = current.lockstep.outcome;
                outcome.is_some()
                    && games_at(&self.records, current.index).iter().all(|game| game.outcome == outcome)
            })
    }

    /// The terms of a game that the caller is to make now, in place of any that it has, and whether it is
    /// already under way.
    pub fn take_new_game(&mut self) -> Option<(Terms, bool)> {
        let current = self.current.as_mut().filter(|current| !current.is_taken)?;
        current.is_taken = true;
        let games = games_at(&self.records, current.index);
        Some((games[0].terms?, games.iter().any(|game| game.has_begun())))
    }

    /// How far the game is behind the records: in whole turns, and in inputs of the present one.
    pub fn lag(&self) -> (usize, u32) {
        self.current.as_ref().map_or((0, 0), |Current { index, lockstep, .. }| {
            let games = games_at(&self.records, *index);
            (lockstep.turns_behind(games), lockstep.ticks_behind(games))
        })
    }

    /// The command for the coming tick of the game, or `None` if it must stand still. `own_player` is asked
    /// only when it is for them to say, and its command is used at once.
    pub fn next(
        &mut self,
        game: &Game,
        sand: &mut dyn Engine,
        own_player: impl FnOnce(&mut dyn Engine) -> Result<Option<Command>>,
    ) -> Result<Option<Command>> {
        let own_side = self.own_side();
        let Some(current) = self.current.as_mut().filter(|current| current.is_taken && self.stop.is_none())
        else {
            return Ok(None);
        };
        let games = games_at(&self.records, current.index);
        current.lockstep.observe(game, sand, own_side.map(|side| games[side as usize]))?;
        match current.lockstep.next(game, games) {
            NextTick::Run(command) => return Ok(Some(command)),
            NextTick::Over => {}
            NextTick::Faulty(fault) => self.halt_for(fault),
            NextTick::NeedsInput => match (self.departure(), &mut self.current) {
                (Some(departure), _) => self.halt(departure),
                (None, Some(current)) if own_side == Some(game.turn) => {
                    return Ok(own_player(sand)?.map(|wanted| current.lockstep.offer(game, &wanted)));
                }
                _ => {}
            },
        }
        Ok(None)
    }

    /// Takes in what has come, and sends what is due. It never waits.
    pub fn update(&mut self, now: Duration) {
        self.now = now;
        self.client.poll(now);
        if self.stop.is_some() {
            return;
        }
        if let Some(failure) = self.client.failure().cloned() {
            return self.halt(Stop::Connection { relay: self.room.relay.host().to_owned(), failure });
        }
        if std::mem::replace(&mut self.restarts, self.client.restarts()) != self.restarts {
            self.records = Default::default();
            self.current = None;
        }
        for seat in 0..2 {
            let is_away =
                self.client.presence(seat) == Some(Presence::Away) && self.client.offline_since().is_none();
            self.away_since[seat] = is_away.then(|| self.away_since[seat].unwrap_or(now));
            let signal = self.client.take_signal(seat);
            let place = signal.and_then(|bytes| record::decode_place(bytes.try_into().ok()?));
            self.pointers[seat] = place.or(self.pointers[seat]);
        }
        // The relay keeps no pointers, so whoever has just come must be told of one that rests.
        let company = ([0, 1].map(|seat| self.client.presence(seat)), self.watchers());
        self.is_pointer_due |= std::mem::replace(&mut self.company, company) != company;
        if let Some(side) = self.own_side() {
            self.seat_file.keep(self.client.claim(), now);
            self.introduce(side);
            if now >= self.send_at && (self.send_inputs() || self.send_pointer(side)) {
                self.send_at = now + SEND_PERIOD;
            }
        }
        self.read_logs();
        if let Some(departure) = self.departure().filter(|_| self.current.is_none()) {
            self.halt(departure);
        }
    }

    /// Gives the seat up, and waits up to `limit` for the relay to have the end of the log. Not for a frame.
    pub fn leave_and_wait(&mut self, limit: Duration) {
        self.leave();
        let began = Stopwatch::start();
        while !self.client.has_left() && began.elapsed() < limit {
            clock::sleep(SEND_PERIOD / 20);
            self.client.poll(clock::now());
        }
    }

    fn leave(&mut self) {
        self.send_inputs();
        self.client.leave();
        self.seat_file.give_up();
    }

    /// Writes any bytes in the own log.
    #[cfg(test)]
    pub(super) fn client(&mut self) -> &mut RoomClient {
        &mut self.client
    }

    fn introduce(&mut self, side: Side) {
        if self.client.logs().is_some_and(|logs| logs[side as usize].is_empty()) {
            let intro = Entry::Intro { version: VERSION, name: self.own_name.clone() };
            let ready = Entry::Ready((side == Side::Oasis).then_some(self.first_terms));
            self.client.append(&[intro.encode(), ready.encode()].concat());
        }
    }

    /// Returns whether there were any.
    fn send_inputs(&mut self) -> bool {
        let entries = self.current.iter_mut().flat_map(|current| current.lockstep.unsent.drain(..));
        let bytes: Vec<_> = entries.flat_map(|entry| entry.encode()).collect();
        self.client.append(&bytes);
        !bytes.is_empty()
    }

    fn send_pointer(&mut self, side: Side) -> bool {
        let place = self.pointers[side as usize].filter(|_| std::mem::take(&mut self.is_pointer_due));
        place.inspect(|&place| self.client.signal(&record::encode_place(place))).is_some()
    }

    fn read_logs(&mut self) {
        for side in Side::BOTH {
            let Some(logs) = self.client.logs() else { return };
            match self.records[side as usize].read_on(&logs[side as usize], side) {
                Ok(()) => {}
                Err(Unreadable::OtherVersion(theirs)) => return self.halt(Stop::OtherVersion(theirs)),
                Err(Unreadable::Malformed) => return self.halt_for(Fault::Inputs(side)),
            }
        }
        let verify = |current: &Current| current.lockstep.verify(games_at(&self.records, current.index));
        if let Some(fault) = self.current.as_ref().and_then(verify) {
            return self.halt_for(fault);
        }
        let newest = self.records[0].games.len().min(self.records[1].games.len()).checked_sub(1);
        if newest != self.current.as_ref().map(|current| current.index) {
            self.current =
                newest.map(|index| Current { index, lockstep: Lockstep::default(), is_taken: false });
        }
    }

    fn halt_for(&mut self, fault: Fault) {
        self.halt(match fault {
            Fault::Inputs(side) => Stop::BrokenRules(self.name(side)),
            Fault::Digest(side, turn) => Stop::Mismatch { name: self.name(side), turn },
        });
    }

    fn halt(&mut self, stop: Stop) {
        self.stop.get_or_insert(stop);
        self.leave();
    }
}
