//! The rooms with no sockets and a clock of their own, and then a real relay on loopback.

use std::net::{Ipv4Addr, TcpStream};

use tungstenite::{Message, WebSocket};

use super::rooms::MAX_WATCHERS;
use super::*;
use crate::base::store::mutation::mutants;
use crate::platform::rooms::message::*;

const START: Duration = Duration::ZERO;

fn hello(key: u128) -> Request {
    Request::Hello(Hello { key, ..Hello::default() })
}

fn append(seat: usize, offset: usize, bytes: &[u8]) -> Request {
    Request::Append(Piece { seat, offset, bytes: bytes.to_vec() })
}

/// All that a client is sent: the two logs, the last status, and a refusal.
#[derive(Default)]
struct Heard {
    logs: [Vec<u8>; 2],
    status: Option<Status>,
    refusal: Option<Refusal>,
}

impl Rooms {
    fn ask(&mut self, id: ClientId, request: &Request) -> Heard {
        self.receive(id, "code", &request.encode(), START);
        self.heard_by(id)
    }

    fn heard_by(&mut self, id: ClientId) -> Heard {
        let mut heard = Heard::default();
        while let Some(reply) = self.next_reply(id).filter(|_| heard.refusal.is_none()) {
            match reply {
                Reply::Append(piece) => heard.logs[piece.seat].extend(piece.bytes),
                Reply::Status(status) => heard.status = Some(status),
                Reply::Refused(refusal) => heard.refusal = Some(refusal),
                _ => {}
            }
        }
        heard
    }
}

/// Clients 1 and 2 are seated with keys 1 and 2, and have written `one` and `two`.
fn game() -> (Rooms, [Option<SeatId>; 2]) {
    let mut rooms = Rooms::new(MAX_ROOMS);
    rooms.ask(1, &hello(1));
    let status = rooms.ask(2, &hello(2)).status.unwrap();
    rooms.ask(1, &append(0, 0, b"one"));
    rooms.ask(2, &append(1, 0, b"two"));
    (rooms, status.seats.map(|seat| seat.map(|seat| seat.id)))
}

#[test]
fn a_seat_and_its_log_are_only_for_whoever_has_its_key() {
    let (mut rooms, seats) = game();
    rooms.disconnect(2);
    // A watcher knows the seats' ids, and tries one as a key.
    let stranger =
        rooms.ask(3, &Request::Hello(Hello { key: seats[1].unwrap(), seats, lengths: Some([9, 9]) }));
    assert_eq!((stranger.status.unwrap().own_seat, stranger.logs), (None, [b"one".into(), b"two".into()]));
    assert_eq!(rooms.ask(3, &append(1, 3, b"forged")).refusal, Some(Refusal::Malformed));
    rooms.ask(1, &append(1, 3, b"forged"));

    let back = rooms.ask(4, &hello(2));
    assert_eq!((back.status.unwrap().own_seat, &back.logs[1][..]), (Some(1), &b"two"[..]));
    rooms.ask(5, &hello(2));
    assert_eq!(rooms.heard_by(4).refusal, Some(Refusal::Replaced));
}

#[test]
fn after_a_restart_a_stranger_gets_no_seat_and_one_player_refills_the_room_for_the_other() {
    let seats = game().1;
    let returning = |key, seats, lengths| Request::Hello(Hello { key, seats, lengths });
    let mut rooms = Rooms::new(MAX_ROOMS);
    assert_eq!(rooms.ask(7, &returning(7, seats, None)).refusal, Some(Refusal::NoRoom));
    let own_id = rooms.ask(8, &hello(8)).status.unwrap().seats[0].unwrap().id;
    rooms.ask(9, &returning(8, [seats[0], Some(own_id)], Some([6, 0])));
    rooms.ask(9, &append(0, 0, b"forged"));

    let forgetful = rooms.ask(2, &returning(2, seats, None));
    assert!(forgetful.status.is_some_and(|status| status.own_seat == Some(1) && !status.is_whole));
    rooms.ask(1, &returning(1, seats, Some([3, 3])));
    rooms.ask(1, &append(1, 0, b"two"));
    rooms.ask(1, &append(0, 0, b"one"));
    let refilled = rooms.heard_by(2);
    assert_eq!((refilled.status.unwrap().is_whole, refilled.logs), (true, [b"one".into(), b"two".into()]));
}

#[test]
fn a_room_waits_two_minutes_for_its_players_and_not_at_all_once_they_have_left() {
    let (mut rooms, _) = game();
    rooms.ask(3, &hello(3));
    rooms.sweep(RETURN_TIME * 5);
    [1, 2].into_iter().for_each(|id| rooms.disconnect(id));
    rooms.sweep(RETURN_TIME * 6);
    assert_eq!(rooms.heard_by(3).refusal, None);
    rooms.sweep(RETURN_TIME * 6 + Duration::from_secs(1));
    assert_eq!(rooms.heard_by(3).refusal, Some(Refusal::NoRoom));

    let (mut rooms, _) = game();
    [1, 2].into_iter().for_each(|id| drop(rooms.ask(id, &Request::Leave)));
    let next = rooms.ask(3, &hello(3));
    assert_eq!((next.status.unwrap().own_seat, next.logs), (Some(0), Default::default()));
}

#[test]
fn each_limit_of_the_rooms_is_refused_by_name() {
    let (mut rooms, _) = game();
    let refusals: Vec<_> =
        (3..=3 + MAX_WATCHERS).filter_map(|id| rooms.ask(id, &hello(id as u128)).refusal).collect();
    assert_eq!(refusals, [Refusal::RoomFull]);
    rooms.disconnect(2);
    assert_eq!(rooms.ask(100, &hello(2)).refusal, None);

    let piece = [0; MAX_PIECE_BYTES];
    let mut offsets = (3..).step_by(MAX_PIECE_BYTES);
    let last = offsets.find(|&offset| rooms.ask(1, &append(0, offset, &piece)).refusal.is_some()).unwrap();
    assert_eq!(
        (last, rooms.heard_by(1).refusal),
        (MAX_LOG_BYTES - MAX_PIECE_BYTES + 3, Some(Refusal::LogFull))
    );
    assert_eq!(rooms.ask(101, &Request::OtherVersion(9)).refusal, Some(Refusal::Version(VERSION)));

    for id in 1000..1000 + MAX_ROOMS {
        rooms.receive(id, &id.to_string(), &hello(1).encode(), START);
        assert_eq!(rooms.heard_by(id).refusal, (id == 999 + MAX_ROOMS).then_some(Refusal::RelayFull));
    }
}

#[test]
fn no_damaged_message_harms_the_other_player() {
    let seats = game().1;
    let requests = [
        Request::Hello(Hello { key: 2, seats, lengths: Some([3, 3]) }),
        append(1, 3, b"more"),
        Request::Signal(vec![1, 2]),
        Request::Leave,
    ];
    let mut refused = 0;
    for mutant in requests.iter().flat_map(|request| mutants(&request.encode(), 300).collect::<Vec<_>>()) {
        // Real keys are too long to hit by chance.
        if matches!(Request::decode(&mutant), Some(Request::Hello(Hello { key: 1, .. }))) {
            continue;
        }
        let (mut rooms, _) = game();
        for id in [2, 3] {
            rooms.receive(id, "code", &mutant, START);
            refused += u32::from(rooms.heard_by(id).refusal.is_some());
        }
        assert_eq!(rooms.ask(1, &append(0, 3, b"!")).refusal, None);
        assert_eq!(rooms.ask(4, &hello(4)).logs[0], b"one!");
    }
    assert!(refused > 500, "{refused}");
}

fn start(options: RelayOptions) -> LocalRelay {
    LocalRelay::run(Relay::bind((Ipv4Addr::LOCALHOST, 0).into(), options).unwrap()).unwrap()
}

fn connect(relay: &LocalRelay) -> TcpStream {
    let stream = TcpStream::connect(relay.address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream
}

struct Client(WebSocket<TcpStream>);

impl Client {
    fn join(relay: &LocalRelay, code: &str, key: u128) -> Self {
        let mut client =
            Self(tungstenite::client(format!("ws://{}/{code}", relay.address), connect(relay)).unwrap().0);
        client.send(&hello(key));
        client.wait_for(|reply| matches!(reply, Reply::Status(_)).then_some(()));
        client
    }

    fn send(&mut self, request: &Request) {
        self.0.send(Message::binary(request.encode())).unwrap();
    }

    fn wait_for<T>(&mut self, pick: impl Fn(Reply) -> Option<T>) -> T {
        let mut messages = std::iter::repeat_with(|| self.0.read().unwrap().into_data());
        messages.find_map(|message| pick(Reply::decode(&message)?)).unwrap()
    }

    fn refusal(&mut self) -> Refusal {
        self.wait_for(|reply| if let Reply::Refused(refusal) = reply { Some(refusal) } else { None })
    }
}

fn ask_http(relay: &LocalRelay, request: &str) -> String {
    let mut stream = connect(relay);
    stream.write_all(request.as_bytes()).unwrap();
    let mut answer = Vec::new();
    // A connection that is turned away may be reset after its answer.
    let _ = stream.read_to_end(&mut answer);
    String::from_utf8(answer).unwrap()
}

#[test]
fn junk_a_long_message_and_a_flood_are_each_refused_at_once() {
    let relay = start(RelayOptions::default());
    let signal = Message::binary(Request::Signal(vec![0; 2]).encode());
    for (key, message, count, refusal) in [
        (1, Message::text("hello?"), 1, Refusal::Malformed),
        (2, Message::binary(vec![200; 9]), 1, Refusal::Malformed),
        (3, Message::binary(vec![1; 3 * MAX_PIECE_BYTES]), 1, Refusal::Malformed),
        (4, signal, 5000, Refusal::TooFast),
        (5, Message::Ping(Default::default()), 5000, Refusal::TooFast),
    ] {
        let mut client = Client::join(&relay, &key.to_string(), key);
        (0..count).for_each(|_| client.0.write(message.clone()).unwrap());
        client.0.flush().unwrap();
        assert_eq!(client.refusal(), refusal, "{key}");
    }
    assert!(ask_http(&relay, "\u{1}\u{2} junk\r\n\r\n").starts_with("HTTP/1.1 400"));
    assert!(ask_http(&relay, &format!("GET /{}", "a".repeat(20_000))).starts_with("HTTP/1.1 431"));
}

#[test]
fn a_connection_past_the_limit_is_turned_away() {
    let relay = start(RelayOptions { max_connections: 2, ..RelayOptions::default() });
    let _players = [1, 2].map(|key| Client::join(&relay, "code", key));
    let mut answer = String::new();
    connect(&relay).read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 503") && answer.contains("full"), "{answer}");
}

fn site() -> (tempfile::TempDir, LocalRelay) {
    let folder = tempfile::tempdir().unwrap();
    let web = folder.path().join("web");
    std::fs::create_dir(&web).unwrap();
    for (name, text) in [("web/index.html", "<p>game"), ("web/.hidden", "secret"), ("outside.txt", "secret")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    std::fs::write(web.join("game.wasm"), vec![b'w'; 20 << 20]).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("../outside.txt", web.join("link.txt")).unwrap();
    let relay = start(RelayOptions { web: Some(WebFolder::open(&web).unwrap()), ..RelayOptions::default() });
    (folder, relay)
}

#[test]
fn the_browser_build_is_served_and_nothing_beside_it() {
    let (_folder, relay) = site();
    let get = |path: &str, header: &str| ask_http(&relay, &format!("GET {path} HTTP/1.0\r\n{header}\r\n"));
    let page = get("/?from=chat", "");
    assert!(page.contains("text/html") && page.ends_with("\r\n\r\n<p>game"), "{page}");
    let tag = page.lines().find_map(|line| line.strip_prefix("ETag: ")).unwrap();
    assert!(get("/", &format!("If-None-Match: {tag}\r\n")).starts_with("HTTP/1.1 304"));
    let module = get("/game.wasm", "");
    assert!(
        module[..300].contains("application/wasm")
            && module.split("\r\n\r\n").nth(1).unwrap().len() == 20 << 20
    );
    assert!(get("/abc", "").contains("Location: ./#room=abc\r\n"));
    for path in [
        "/../outside.txt",
        "/%2e%2e/outside.txt",
        "/..\\outside.txt",
        "/.hidden",
        "/link.txt",
        "//outside.txt",
    ] {
        assert!(get(path, "").starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn clients_that_read_nothing_or_say_nothing_hold_up_nobody() {
    let (_folder, relay) = site();
    let mut stalled = [connect(&relay), connect(&relay), connect(&relay)];
    stalled[0].write_all(b"GET /game.wasm HTTP/1.1\r\n\r\n").unwrap();
    stalled[1].write_all(b"GET /co").unwrap();
    let [mut writer, mut reader, _deaf_watcher] = [1, 2, 3].map(|key| Client::join(&relay, "code", key));
    for offset in (0..MAX_LOG_BYTES).step_by(MAX_PIECE_BYTES) {
        writer.send(&append(0, offset, &[7; MAX_PIECE_BYTES]));
    }
    reader.wait_for(|reply| {
        matches!(reply, Reply::Append(piece) if piece.end() == MAX_LOG_BYTES).then_some(())
    });
}
