//! What someone on the path can learn or do, and the meeting with protocol 1.

use std::net::UdpSocket;

use super::super::channel::{Channel, Delivery, MAX_PAYLOAD_BYTES};
use super::*;
use crate::base::random::Rng;
use crate::base::store::mutation::mutants;
use crate::platform::secure_channel::{End, KeyExchange};

const HEADER_BYTES: usize = 21;

fn channels(passwords: [&str; 2]) -> [Channel; 2] {
    let client = KeyExchange::start(End::Client, passwords[0], b"test").unwrap();
    let server = KeyExchange::start(End::Server, passwords[1], b"test").unwrap();
    let shares = [client.share().to_vec(), server.share().to_vec()];
    [client.finish(&shares[1]), server.finish(&shares[0])].map(|cipher| Channel::new(cipher.unwrap()))
}

#[test]
fn through_loss_repeats_and_reordering_a_message_arrives_whole_and_at_most_once() {
    let [mut sender, mut receiver] = channels(["key"; 2]);
    let mut rng = Rng::new(1);
    let (mut sent, mut in_flight, mut long_ones) = (Vec::new(), Vec::new(), 0);
    for round in 0..1000 {
        let length = [rng.roll(200), 1196 + rng.roll(8), rng.roll(2397)][rng.roll(3) as usize];
        let message: Vec<_> =
            u32::to_le_bytes(round).into_iter().chain((0..length).map(|at| at as u8)).collect();
        for packet in sender.seal(&message) {
            let copies = [0, 1, 1, 1, 1, 2][rng.roll(6) as usize];
            in_flight.extend((0..copies).map(|_| (round + rng.roll(12), packet.clone())));
        }
        sent.push(Some(message));
        for (_, packet) in in_flight.extract_if(.., |(due, _)| *due <= round) {
            let Some(Delivery::Message(message)) = receiver.open(&packet) else { continue };
            long_ones += u32::from(message.len() > MAX_PAYLOAD_BYTES);
            assert_eq!(
                sent[u32::from_le_bytes(*message.first_chunk().unwrap()) as usize].take(),
                Some(message)
            );
        }
    }
    assert!(long_ones > 200 && sent.iter().flatten().count() < 330, "{long_ones}");
}

#[test]
fn a_packet_opens_only_unchanged_at_the_other_end_and_with_the_same_password() {
    let [mut client, mut server] = channels(["key"; 2]);
    let packet = client.seal(b"walk east").concat();
    assert!(
        mutants(&packet, 200).filter(|mutant| *mutant != packet).all(|mutant| server.open(&mutant).is_none())
    );
    assert_eq!(client.open(&packet), None);
    assert_eq!(channels(["key"; 2])[1].open(&packet), None);
    assert_eq!(server.open(&packet), Some(Delivery::Message(b"walk east".to_vec())));
    let [mut client, mut server] = channels(["key", "Key"]);
    assert_eq!(server.open(&client.seal(b"walk east").concat()), None);
}

#[test]
fn a_listener_sees_no_password_or_name_and_can_neither_take_a_seat_nor_end_a_game() {
    let mut network = Network::new("open sesame");
    network.invite("Scheherazade", "open sesame", PERFECT_LINK);
    network.guests[0].relay.overheard = Some(Vec::new());
    network.run(ticks(0.5), RelayedClient::tick);
    let overheard = network.guests[0].relay.overheard.take().unwrap();
    for secret in [&b"sesame"[..], b"Scheherazade"] {
        assert!(
            overheard.iter().all(|(_, datagram)| !datagram.windows(secret.len()).any(|part| part == secret))
        );
    }
    // Every kind of datagram, with the true header, to both ends.
    for (to, datagram) in &overheard {
        for kind in 0..8 {
            network.guests[0].relay.inject(*to, &[&datagram[..4], &[kind], &datagram[5..]].concat());
        }
        network.run(1, RelayedClient::tick);
    }
    assert!(network.guests[0].client.is_seated() && network.guests[0].client.error.is_none());
    assert_eq!(network.server_events, [ServerEvent::Joined(0, "Scheherazade".into())]);

    let RelayedClient { mut relay, socket, .. } = network.guests.remove(0);
    drop(socket);
    relay.tick();
    network.run(2, RelayedClient::tick);
    for (to, datagram) in &overheard {
        relay.inject(*to, datagram);
        network.run(1, RelayedClient::tick);
    }
    assert!(matches!(network.server_events[..], [ServerEvent::Joined(..), ServerEvent::Left(..)]));
}

#[test]
fn a_server_that_does_not_know_the_password_is_not_joined() {
    for (known, refusal) in [("", NetError::NeedlessPassword), ("guess", NetError::WrongPassword)] {
        let mut impostor = Network::new(known);
        assert_eq!(impostor.admit("", "open sesame"), Some(refusal));
        assert_eq!(impostor.server_events, []);
    }
}

fn own_socket() -> UdpSocket {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

/// The bytes are those that the program of protocol 1 sends and expects.
#[test]
fn a_client_of_protocol_1_is_told_the_servers_version() {
    let (mut network, old_client) = (Network::new("pw"), own_socket());
    let mut ask = |datagram: &[u8]| {
        let mut buffer = [0; 100];
        old_client.send_to(datagram, network.host.address().unwrap()).unwrap();
        network.run(1, RelayedClient::tick);
        let length = old_client.recv(&mut buffer).unwrap();
        buffer[..length].to_vec()
    };
    let mut header = ask(&[&b"SBPW"[..], &[0], &[7; 8], &[0; 8]].concat());
    header[4] = 1;
    let answer = ask(&[&header[..], &[1, 0, 0, 0, 1, 8], &[0, 1, 0, 1, b'A', 2, b'p', b'w']].concat());
    assert_eq!(answer, [&header[..], &[1, 0, 0, 0, 1, 3], &[0, 2, 0]].concat());
    assert_eq!(network.server_events, []);
}

#[test]
fn a_server_of_protocol_1_is_named_as_such() {
    let (old_server, mut client, mut buffer) = (own_socket(), Client::default(), [0; 100]);
    let mut socket = ClientSocket::to(&[old_server.local_addr().unwrap()], "pw").unwrap();
    for _ in 0..5 {
        socket.tick(&mut client);
        while let Ok((length, from)) = old_server.recv_from(&mut buffer) {
            let (header, packet) = buffer[..length].split_at(HEADER_BYTES);
            let answer = match (header[4], packet) {
                (0, _) => [&header[..13], &[9; 8]].concat(),
                (1, [1, _, 0, 0, 1, 3, 0, 2, 0]) => [header, &[1, 0x40, 77, 0, 0, 1, 3, 0, 1, 0]].concat(),
                _ => continue,
            };
            old_server.send_to(&answer, from).unwrap();
        }
    }
    assert_eq!(client.error, Some(NetError::Version(1)));
    assert!(NetError::Version(1).message_text().contains("version 1"));
}
