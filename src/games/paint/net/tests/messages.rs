use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::super::message::Update;
use super::*;
use crate::base::store::player_name::MAX_NAME_CHARS;

/// The messages sent either way in the first 40 seconds of a real match.
fn recorded() -> Vec<Vec<u8>> {
    let (mut server, mut client) = (Server::new(options("")), Client::new("민수"));
    let mut all = Vec::new();
    server.connect(1);
    for _ in 0..ticks(40.0) {
        all.extend(client.tick().inspect(|request| server.receive(1, request)));
        server.tick();
        all.extend(server.outbox.drain(..).map(|(_, reply)| reply).inspect(|reply| client.receive(reply)));
    }
    // One of each length is variety enough.
    all.sort_by_key(Vec::len);
    all.dedup_by_key(|message| message.len());
    all
}

#[test]
fn whatever_bytes_come_they_are_refused_or_safe_to_use() {
    let (messages, read) = (recorded(), std::cell::Cell::new(0));
    let snapshot = messages[messages.len() - 1].clone();
    for message in &messages {
        let again =
            [Request::decode(message).map(|it| it.encode()), Reply::decode(message).map(|it| it.encode())];
        assert!(again.contains(&Some(message.clone())));
    }
    let byte = prop_oneof![any::<u8>(), 0..5u8, Just(255)];
    let damaged = (select(messages), vec((any::<Index>(), byte), 0..4), any::<Index>(), 0..8).prop_map(
        |(mut bytes, changes, cut, chance)| {
            changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
            bytes.truncate(if chance == 0 { cut.index(bytes.len()) } else { usize::MAX });
            bytes
        },
    );
    let config =
        Config { cases: 4000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() };
    let check = |bytes: Vec<u8>| {
        if let Some(request) = Request::decode(&bytes) {
            prop_assert_eq!(Request::decode(&request.encode()), Some(request));
            let mut server = Server::new(options(""));
            server.connect(1);
            [Request::Hello(String::new()).encode(), bytes.clone()]
                .iter()
                .for_each(|bytes| server.receive(1, bytes));
            (0..3).for_each(|_| server.tick());
        }
        if let Some(reply) = Reply::decode(&bytes) {
            prop_assert_eq!(Reply::decode(&reply.encode()), Some(reply));
            read.set(read.get() + 1);
        }
        let mut client = Client::default();
        [&snapshot, &bytes].into_iter().for_each(|bytes| client.receive(bytes));
        client.steer(Input::toward(Vec2::ONE));
        client.tick();
        let RenderState { state, positions, .. } = client.render_state(1.0).unwrap();
        prop_assert!(
            positions.iter().all(|position| position.is_finite())
                && state.explosion_times().len() <= MAX_MINES
        );
        let mut plans = (0..SEATS).filter_map(|seat| state.plan_teleport(seat, Input::default()));
        prop_assert!(plans.all(|plan| Grid::index(plan.landing).is_some()));
        Ok(())
    };
    TestRunner::new(config).run(&prop_oneof![5 => damaged, 1 => vec(any::<u8>(), 0..300)], check).unwrap();
    assert!((500..3500).contains(&read.get()), "{read:?}");
}

#[test]
fn the_largest_messages_fit_their_limits() {
    let (name, state) =
        ("😀".repeat(MAX_NAME_CHARS), State::new(MatchConfig::with_teleport(2), Grid::open()));
    let hello = Request::Hello(name.clone());
    assert_eq!(Request::decode(&hello.encode()), Some(hello));
    let busy = Update {
        number: 1,
        seat: 0,
        applied: 0,
        round: 0,
        teleport_base: 2,
        phase: Phase::Over(Some(0)),
        clock: 0,
        players: state.players,
        mines: vec![Mine { cell: Cell::ONE, owner: 0, fuse: 1, length: 2, is_stolen: false }; MAX_MINES],
        full_grid: None,
        changes: vec![(Cell::ONE, Tile::Bare); server::MAX_CHANGES],
        names: Some([(); SEATS].map(|()| Some(name.clone()))),
        events: vec![(0, Event::Teleported { seat: 0, from: Vec2::ONE, to: Cell::ONE }); server::MAX_EVENTS],
    };
    let snapshot = Update {
        full_grid: Some(state.grid),
        changes: Vec::new(),
        events: busy.events[server::MAX_EVENTS / 2..].to_vec(),
        ..busy.clone()
    };
    // A message can be cut into two packets at most.
    assert!(
        [busy, snapshot].into_iter().all(|update| Reply::Update(update.into()).encode().len()
            <= 2 * super::super::channel::MAX_PAYLOAD_BYTES)
    );
}

#[test]
fn a_name_is_one_short_line_of_plain_text_whoever_sends_it() {
    for (given, shown) in [
        ("\u{FEFF}  Ana \t María\r\n", "Ana María"),
        ("\u{1B}[2Ja\u{202E}b\u{200B}\0", "[2Jab"),
        ("\u{1106}\u{1175}\u{11AB}", "민"),
        ("沙漠", "沙漠"),
        ("\u{3164}", ""),
        ("\u{2800} \u{FE0F}\u{115F}\u{E0041}", ""),
        ("{ $x } <b>%s", "{ $x } <b>%s"),
        ("0123456789abcde fghij", "0123456789abcde"),
    ] {
        let sent = Request::Hello(given.to_owned()).encode();
        assert_eq!(Request::decode(&sent), Some(Request::Hello(shown.to_owned())));
    }
    assert_eq!(Hello::new("", &"x".repeat(MAX_PASSWORD_CHARS + 1)), Err(NetError::LongPassword));
}

#[test]
fn an_address_reads_as_people_write_it() {
    for (given, meant) in [
        (" 127.0.0.1:4000\r\n", "127.0.0.1:4000"),
        ("127.0.0.2", "127.0.0.2:25050"),
        ("LocalHost", "127.0.0.1:25050 [::1]:25050"),
        ("localhost:9", "127.0.0.1:9 [::1]:9"),
        ("4000", "127.0.0.1:4000 [::1]:4000"),
        (":4000", "127.0.0.1:4000 [::1]:4000"),
        ("::1", "[::1]:25050"),
        ("[::1]", "[::1]:25050"),
        ("[::1]:7", "[::1]:7"),
    ] {
        assert_eq!(
            find_addresses(given),
            Ok(meant.split(' ').map(|address| address.parse().unwrap()).collect())
        );
    }
    for given in
        ["", "70000", "localhost:", "localhost:x", "127.0.0.1:70000", "127.0.0", "a b", "udp://localhost:1"]
    {
        assert_eq!(find_addresses(given), Err(NetError::BadAddress(given.to_owned())));
    }
}
