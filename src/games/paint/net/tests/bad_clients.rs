//! Clients that do not keep the rules.

use std::net::UdpSocket;

use super::super::message::{MAX_INPUTS, MAX_REQUEST_BYTES};
use super::super::server::{MESSAGE_BURST, STEP_BURST};
use super::super::udp::MAX_CONNECTIONS;
use super::*;
use crate::base::random::Rng;

/// A server with one person in the first seat, on the clear rim, and the zones lifted.
fn server() -> Server {
    let mut server = Server::new(options(""));
    server.connect(1);
    server.receive(1, &Request::Hello(String::new()).encode());
    let state = &mut server.game.state;
    state.phase = Phase::Play;
    state.clock = ZONE_TICKS;
    state.players[0].position = Vec2::splat(0.5);
    server
}

fn inputs(last: u64, inputs: &[Input]) -> Vec<u8> {
    Request::Inputs { seen: 0, last, inputs: inputs.to_vec() }.encode()
}

fn dropped(mut server: Server) -> u64 {
    server.disconnect(1);
    let Some(&ServerEvent::Left(.., dropped)) = server.server_events.last() else {
        panic!("{:?}", server.server_events)
    };
    dropped
}

#[test]
fn no_rate_of_inputs_and_no_tilt_beats_the_speed() {
    let distance = |stick, a_tick: u64| {
        let mut server = server();
        for tick in 1..=ticks(4.0).into() {
            server.receive(
                1,
                &inputs(
                    tick * a_tick,
                    &vec![Input { stick: [stick, 0], ..Input::default() }; a_tick as usize],
                ),
            );
            server.tick();
        }
        server.game.state.players[0].position.x - 0.5
    };
    let (honest, greedy) = (distance(100, 1), distance(127, MAX_INPUTS as u64));
    assert!(
        honest > 15.0 && greedy < honest * (1.01 + STEP_BURST as f32 / ticks(4.0) as f32),
        "{honest} {greedy}"
    );
}

#[test]
fn holding_every_button_beats_neither_the_cooldown_nor_the_level() {
    let (mut server, all) = (server(), Input { stick: [100, 0], lays_mine: true, teleports: true });
    for tick in 1..=ticks(4.0).into() {
        server.receive(1, &inputs(tick * 50, &[all; 50]));
        server.tick();
    }
    let state = &server.game.state;
    let lengths: Vec<_> = state.mines.iter().filter(|mine| mine.owner == 0).map(|mine| mine.length).collect();
    assert_eq!((state.players[0].teleports, lengths), (2, vec![2, 2]));
}

#[test]
fn malformed_oversized_and_stale_messages_are_dropped_and_change_nothing() {
    let (mut server, east) = (server(), [Input::toward(Vec2::X)]);
    server.receive(1, &inputs(10, &[Input::default()]));
    let bad = [
        Vec::new(),
        vec![9],
        inputs(11, &east)[..12].to_vec(),
        [inputs(11, &east), vec![0]].concat(),
        inputs(100, &[east[0]; MAX_INPUTS + 1]),
        inputs(u64::MAX, &east),
        Request::Hello("n".repeat(255)).encode(),
        vec![1; MAX_REQUEST_BYTES + 1],
        inputs(10, &east),
        inputs(3, &east),
        Request::Inputs { seen: 99, last: 11, inputs: east.to_vec() }.encode(),
    ];
    bad.iter().for_each(|message| server.receive(1, message));
    (0..5).for_each(|_| server.tick());
    assert_eq!(server.game.state.players[0].position, Vec2::splat(0.5));
    assert_eq!(dropped(server), bad.len() as u64);
}

#[test]
fn messages_beyond_the_rate_are_dropped() {
    let mut server = server();
    server.tick();
    (1..=1000).for_each(|last| server.receive(1, &inputs(last, &[Input::default()])));
    assert_eq!(dropped(server), 1000 - u64::from(MESSAGE_BURST));
}

#[test]
fn a_client_that_confirms_nothing_is_sent_no_more_for_it() {
    let mut server = server();
    for tick in 1..=ticks(10.0).into() {
        server.receive(1, &inputs(tick, &[Input::default()]));
        server.tick();
    }
    assert!(
        (100_000..=200_000).contains(&server.outbox.iter().map(|(_, message)| message.len()).sum::<usize>())
    );
}

#[test]
fn guesses_at_the_password_cannot_come_quickly() {
    let mut network = Network::new("right");
    (0..MAX_CONNECTIONS).for_each(|_| network.invite("", "wrong", PERFECT_LINK));
    network.run(ticks(0.5), RelayedClient::tick);
    network.guests.clear();
    network.admit("", "right");
    assert!(network.guests[0].client.is_waiting_for_a_seat());
    network.run(TIMEOUT_TICKS, RelayedClient::tick);
    assert!(network.guests[0].client.is_seated());
}

#[test]
fn junk_from_a_stranger_and_from_a_player_stops_neither_the_server_nor_the_others() {
    let mut network = Network::new("");
    assert_eq!(["honest", "noisy"].map(|name| network.admit(name, "")), [None, None]);
    let (stranger, mut rng) = (UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap(), Rng::new(5));
    for _ in 0..ticks(7.0) {
        for _ in 0..10 {
            // Mostly small numbers, which get further into a parser.
            let length = [rng.roll(12), rng.roll(60), rng.roll(2000)][rng.roll(3) as usize];
            let junk: Vec<_> =
                (0..length).map(|_| [rng.roll(5), 0, rng.roll(256)][rng.roll(3) as usize] as u8).collect();
            network.guests[1].socket.send_raw(&junk);
            network.guests[1].socket.send(junk.clone());
            let marked = [&b"SBPW"[..rng.roll(2) as usize * 4], &junk].concat();
            stranger.send_to(&marked, network.host.address().unwrap()).unwrap();
        }
        network.run(1, RelayedClient::play);
    }
    let truth = network.state().clone();
    let honest = &network.guests[0].client;
    assert!(
        honest.error.is_none()
            && truth.clock - honest.confirmed().unwrap().clock < 8
            && truth.players[0].score > 35
    );
    assert!(!network.server_events.iter().any(|event| matches!(event, ServerEvent::Left(0, ..))));
}
