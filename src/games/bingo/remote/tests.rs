//! Whole games through a real relay. Every socket is on loopback, and belongs to the test that uses it.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use super::record::{Entry, Record, VERSION};
use super::stop::Stop;
use super::*;
use crate::base::store::mutation::mutants;
use crate::games::bingo::rules::versus::{VersusBoard, VersusOptions};
use crate::games::bingo::rules::{
    Command, Game, Match, Move, Outcome, Phase, Players, RandomPlayer, Replay, Side, cpu_sand,
};
use crate::platform::clock::{self, Stopwatch};
use crate::platform::relay::LocalRelay;
use crate::platform::rooms::message::RETURN_TIME;
use crate::platform::rooms::{RelayAddress, RoomAddress};
use crate::platform::storage::MemoryStorage;
use crate::sand::{CpuSand, Engine};

fn start_relay() -> LocalRelay {
    LocalRelay::start((Ipv4Addr::LOCALHOST, 0).into()).unwrap()
}

/// A way to the relay that delays all bytes, and whose connections can be cut.
struct SlowLink {
    address: SocketAddr,
    streams: Arc<Mutex<Vec<TcpStream>>>,
    is_closed: Arc<AtomicBool>,
}

fn carry(mut from: TcpStream, mut to: TcpStream, delay: Duration) {
    let (on_the_way, arriving) = mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            let _ = on_the_way.send((clock::now() + delay, buffer[..count].to_vec()));
        }
    });
    std::thread::spawn(move || {
        for (due, bytes) in arriving {
            clock::sleep(due.saturating_sub(clock::now()));
            let _ = to.write_all(&bytes);
        }
        to.shutdown(Shutdown::Both)
    });
}

impl SlowLink {
    fn to(relay: SocketAddr, delay: Duration) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let link = Self {
            address: listener.local_addr().unwrap(),
            streams: Arc::default(),
            is_closed: Arc::default(),
        };
        let (streams, is_closed) = (Arc::clone(&link.streams), Arc::clone(&link.is_closed));
        std::thread::spawn(move || {
            for near in listener.incoming().flatten().take_while(|_| !is_closed.load(Ordering::Relaxed)) {
                let Ok(far) = TcpStream::connect(relay) else { continue };
                let copy = |stream: &TcpStream| stream.try_clone().unwrap();
                carry(copy(&near), copy(&far), delay);
                carry(copy(&far), copy(&near), delay);
                streams.lock().unwrap().extend([near, far]);
            }
        });
        link
    }

    /// What is on its way is lost.
    fn cut(&self) {
        self.streams.lock().unwrap().drain(..).for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
    }
}

impl Drop for SlowLink {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        let _ = TcpStream::connect(self.address);
        self.cut();
    }
}

/// Random strokes, with a break in each pour that is long enough for the sand to come to rest.
struct Hesitant {
    random: RandomPlayer,
    calls: u32,
    /// It makes no move in this turn or later.
    stops_at: usize,
}

impl Players for Hesitant {
    fn next(&mut self, game: &Game, sand: &mut dyn Engine) -> crate::base::error::Result<Option<Command>> {
        self.calls = if game.phase == Phase::Aiming { 0 } else { self.calls + 1 };
        match self.calls {
            _ if game.turns >= self.stops_at => Ok(None),
            20..400 => Ok(Some(Command::Wait)),
            _ => self.random.next(game, sand),
        }
    }
}

struct End {
    headless: Headless,
    sand: CpuSand,
    player: Hesitant,
    storage: MemoryStorage,
    /// Added to the clock.
    skipped: Duration,
}

const TERMS: Terms = Terms {
    options: VersusOptions { board: VersusBoard::Open, target: None, first: Side::Mud },
    takes_turns: true,
    seed: 4,
};

impl End {
    fn join(address: SocketAddr, name: &str, storage: MemoryStorage) -> Self {
        let room = RoomAddress { relay: RelayAddress::at(address), code: "test".to_owned() };
        let seat = SeatFile::open(Arc::new(storage.clone()), &room, "test").unwrap();
        let random = RandomPlayer { seed: name.len() as u32 };
        Self {
            headless: Headless::new(Session::new(room, seat, name, TERMS)),
            sand: cpu_sand(),
            player: Hesitant { random, calls: 0, stops_at: usize::MAX },
            storage,
            skipped: Duration::ZERO,
        }
    }

    /// Returns once the relay has answered, so that the order of arrival is certain. It makes no move yet.
    fn arrive(address: SocketAddr, name: &str) -> Self {
        let mut end = Self::join(address, name, MemoryStorage::default());
        while !end.session().is_in_room() {
            assert_eq!(end.session().stop(), None);
            end.headless.session.update(clock::now());
            clock::sleep(Duration::from_millis(5));
        }
        end
    }

    /// Ends with no goodbye, and leaves only its files.
    fn crash(self) -> MemoryStorage {
        self.storage
    }

    fn session(&self) -> &Session {
        &self.headless.session
    }

    fn turn(&self) -> usize {
        self.headless.game.as_ref().map_or(0, |game| game.turns)
    }

    fn write(&mut self, entries: &[Entry]) {
        self.headless.session.client().append(&entries.iter().flat_map(Entry::encode).collect::<Vec<_>>());
    }
}

fn run(ends: &mut [&mut End], is_done: impl Fn(&[&mut End]) -> bool) {
    let began = Stopwatch::start();
    while !is_done(ends) {
        let stops: Vec<_> = ends.iter().map(|end| (end.turn(), end.session().stop())).collect();
        assert!(began.elapsed() < Duration::from_secs(240), "{stops:?}");
        for end in ends.iter_mut() {
            end.headless.step(&mut end.sand, &mut end.player, clock::now() + end.skipped).unwrap();
        }
        clock::sleep(Duration::from_millis(10));
    }
}

fn run_to_turn(ends: &mut [&mut End], turn: usize) {
    run(ends, |ends| ends.iter().all(|end| end.turn() >= turn || end.session().stop().is_some()));
    assert!(ends.iter().all(|end| end.session().stop().is_none()));
}

/// Plays to the end, and checks that all have the same game and that it is an ordinary replay.
fn finish(ends: &mut [&mut End]) -> Replay {
    run(ends, |ends| {
        ends.iter().all(|end| end.session().is_result_confirmed() || end.session().stop().is_some())
    });
    let replay = Replay::of(ends[0].headless.game.as_ref().unwrap());
    let field = Match::at_end_of(&Replay::parse(replay.to_bytes()).unwrap()).unwrap().field().unwrap();
    for end in ends {
        assert_eq!(end.session().stop(), None);
        assert_eq!(Replay::of(end.headless.game.as_ref().unwrap()), replay);
        assert_eq!(end.sand.read_field().unwrap(), field);
    }
    replay
}

#[test]
fn a_game_with_200_ms_of_delay_and_cut_connections_is_the_same_for_all() {
    let relay = start_relay();
    let links = [(); 2].map(|()| SlowLink::to(relay.address, Duration::from_millis(200)));
    let mut ana = End::arrive(links[0].address, "Ana");
    let mut mina = End::arrive(links[1].address, "<b>{ $x }\u{202E}민아");
    for (turn, link) in [(2, &links[0]), (3, &links[1]), (4, &links[1])] {
        run_to_turn(&mut [&mut ana, &mut mina], turn);
        link.cut();
    }
    let mut watcher = End::arrive(relay.address, "late");
    let replay = finish(&mut [&mut ana, &mut mina, &mut watcher]);
    assert_eq!(
        [&ana, &mina, &watcher].map(|end| end.session().own_side()),
        [Some(Side::Oasis), Some(Side::Mud), None]
    );
    assert_eq!(Side::BOTH.map(|side| watcher.session().name(side)), ["Ana", "<b>{ $x }민아"]);
    assert!(matches!(&replay.moves[0], Move::Pour(holds) if holds.iter().any(|hold| hold.at.is_none())));
    assert!(replay.moves.len() > 4 && replay.stage.versus.first == Side::Mud);
}

#[test]
fn a_game_outlives_a_crash_a_restarted_relay_and_both_at_once_and_has_a_rematch() {
    let relay = start_relay();
    let address = relay.address;
    let [mut ana, mut ben] = ["Ana", "Benjamin"].map(|name| End::arrive(address, name));
    run_to_turn(&mut [&mut ana, &mut ben], 2);
    let files = ben.crash();
    let mut stranger = End::arrive(address, "stranger");
    let mut ben = End::join(address, "Benjamin", files);
    run_to_turn(&mut [&mut ana, &mut ben, &mut stranger], 3);

    drop(relay);
    let relay = LocalRelay::start(address).unwrap();
    run_to_turn(&mut [&mut ana, &mut ben, &mut stranger], 5);

    drop(relay);
    let files = ana.crash();
    let _relay = LocalRelay::start(address).unwrap();
    let mut ana = End::join(address, "Ana", files);
    let first = finish(&mut [&mut ana, &mut ben, &mut stranger]);
    assert_eq!(
        [&ana, &ben, &stranger].map(|end| end.session().own_side()),
        [Some(Side::Oasis), Some(Side::Mud), None]
    );

    ben.headless.session.ask_for_rematch();
    run(&mut [&mut ana, &mut ben], |ends| ends[0].session().wants_rematch(Side::Mud));
    ana.headless.session.ask_for_rematch();
    run(&mut [&mut ana, &mut ben], |ends| ends.iter().all(|end| !end.session().is_result_confirmed()));
    let second = finish(&mut [&mut ana, &mut ben]);
    assert_eq!((second.stage.versus.first, second.seed), (Side::Oasis, first.seed + 1));
    let wins = |outcome| {
        [&first, &second].iter().filter(|game| game.summary.outcome == Some(outcome)).count() as u32
    };
    let mut late = End::arrive(address, "late");
    finish(&mut [&mut ana, &mut ben, &mut late]);
    for end in [&ana, &ben, &late] {
        assert_eq!(end.session().tally().wins, [wins(Outcome::Victory), wins(Outcome::Defeat)]);
    }
}

#[test]
fn a_later_arrival_is_told_of_a_pointer_that_rests() {
    let relay = start_relay();
    let mut ana = End::arrive(relay.address, "Ana");
    ana.headless.session.move_own_pointer([50, 250]);
    let mut arrivals = Vec::new();
    for name in ["Ben", "late"] {
        let (mut end, began) = (End::arrive(relay.address, name), Stopwatch::start());
        while end.session().pointer(Side::Oasis) != Some([50, 250]) {
            assert!(began.elapsed() < Duration::from_secs(10), "{name}");
            ana.headless.session.update(clock::now());
            end.headless.session.update(clock::now());
            clock::sleep(Duration::from_millis(10));
        }
        arrivals.push(end);
    }
    assert_eq!(arrivals[1].session().own_side(), None);
}

/// Ana is Oasis and honest. Ben, who is to pour first, makes no move of his own.
fn at_the_first_turn(relay: &LocalRelay) -> [End; 2] {
    let [mut ana, mut ben] = ["Ana", "Ben"].map(|name| End::arrive(relay.address, name));
    ben.player.stops_at = 0;
    run_to_turn(&mut [&mut ana, &mut ben], 1);
    [ana, ben]
}

#[test]
fn moves_against_the_rules_and_a_wrong_digest_each_stop_the_game_with_their_own_message() {
    let pour = |ticks| Entry::Input { ticks, at: Some([150, 240]) };
    let broken = || Stop::BrokenRules("Ben".into());
    // 200 grains enter in 67 ticks, and the tick after them finds the funnel empty.
    for (entries, stop) in [
        (vec![pour(68), Entry::Digest(1)], Stop::Mismatch { name: "Ben".into(), turn: 1 }),
        (vec![pour(69)], broken()),
        (vec![pour(30), Entry::Digest(1)], broken()),
        (vec![Entry::Input { ticks: 1, at: None }], broken()),
        (vec![Entry::Input { ticks: 1, at: Some([150, 290]) }], broken()),
        (vec![Entry::Result(Outcome::Defeat)], broken()),
        (vec![Entry::Ready(None)], broken()),
        (vec![Entry::Intro { version: VERSION + 1, name: String::new() }], Stop::OtherVersion(VERSION + 1)),
    ] {
        let relay = start_relay();
        let [mut ana, mut ben] = at_the_first_turn(&relay);
        ben.write(&entries);
        run(&mut [&mut ana], |ends| ends[0].session().stop().is_some());
        assert_eq!(ana.session().stop(), Some(&stop), "{entries:?}");
        let kept = Replay::of(ana.headless.game.as_ref().unwrap());
        assert!(Match::at_end_of(&Replay::parse(kept.to_bytes()).unwrap()).is_ok());
    }
}

#[test]
fn a_pour_out_of_turn_stops_the_game() {
    let relay = start_relay();
    let [mut ana, mut ben] = at_the_first_turn(&relay);
    ana.write(&[Entry::Input { ticks: 5, at: Some([150, 240]) }]);
    run(&mut [&mut ben], |ends| ends[0].session().stop().is_some());
    assert_eq!(ben.session().stop(), Some(&Stop::BrokenRules("Ana".into())));
}

#[test]
fn the_others_pointer_shows_and_their_seat_waits_two_minutes_unless_they_leave() {
    let relay = start_relay();
    let [mut ana, mut ben] = at_the_first_turn(&relay);
    ben.headless.session.move_own_pointer([289, 279]);
    run(&mut [&mut ana, &mut ben], |ends| ends[0].session().pointer(Side::Mud) == Some([289, 279]));
    drop(ben);
    run(&mut [&mut ana], |ends| ends[0].session().absentee().is_some());
    // Each arrival makes the relay speak, since a long silence would be a lost connection.
    let mut watchers = Vec::new();
    while ana.session().stop().is_none() {
        assert!(ana.skipped <= RETURN_TIME);
        ana.skipped += Duration::from_secs(10);
        watchers.push(End::arrive(relay.address, "watcher"));
        run(&mut [&mut ana], |ends| ends[0].session().watchers() == watchers.len());
    }
    assert!(ana.session().stop() == Some(&Stop::Absent("Ben".into())) && ana.skipped > RETURN_TIME / 2);

    let relay = start_relay();
    let [mut ana, mut ben] = at_the_first_turn(&relay);
    ben.headless.session.leave_and_wait(Duration::from_secs(60));
    run(&mut [&mut ana], |ends| ends[0].session().stop().is_some());
    assert_eq!(ana.session().stop(), Some(&Stop::Left("Ben".into())));
}

#[test]
fn a_log_reads_the_same_in_any_pieces_and_a_damaged_one_is_refused_or_safe() {
    let entries = [
        Entry::Intro { version: VERSION, name: "😀".repeat(16) },
        Entry::Ready(Some(TERMS)),
        Entry::Input { ticks: 3, at: Some([10, 200]) },
        Entry::Input { ticks: 240, at: None },
        Entry::Digest(7),
        Entry::Result(Outcome::Draw),
    ];
    let log: Vec<_> = entries.iter().flat_map(Entry::encode).collect();
    let mut record = Record::default();
    (0..=log.len()).for_each(|length| record.read_on(&log[..length], Side::Oasis).unwrap());
    let game = &record.games[0];
    assert_eq!(
        (game.terms, game.ticks_in(0), &game.digests, game.outcome),
        (Some(TERMS), 243, &vec![7], Some(Outcome::Draw))
    );
    assert_eq!(game.hold_at(0, 2).unwrap().at, Some([10, 200]));
    let refused =
        mutants(&log, 2000).filter(|mutant| Record::default().read_on(mutant, Side::Oasis).is_err());
    assert!(refused.count() > 200);
}
