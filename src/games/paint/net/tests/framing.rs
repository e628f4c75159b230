use super::super::framing::{Framing, MAX_PAYLOAD_BYTES};
use crate::base::random::Rng;
use crate::base::store::mutation::mutants;

/// Two ends exchange messages of every length over a link that loses, repeats and reorders packets. Returns
/// every packet sent, having checked that each message arrived whole or not at all.
fn exchange(seed: u32, rounds: u32) -> Vec<Vec<u8>> {
    let (mut ends, mut rng) = (<[Framing; 2]>::default(), Rng::new(seed));
    let (mut sent, mut in_flight, mut arrived) = (Vec::new(), Vec::new(), 0);
    let message = |length: u32| Vec::from_iter((0..length).map(|index| (index * 7 + length) as u8));
    for round in 0..rounds {
        let from = rng.roll(2) as usize;
        let length =
            [rng.roll(200), 1196 + rng.roll(8), rng.roll(2401)][rng.roll(5).saturating_sub(2) as usize];
        ends.iter_mut().for_each(Framing::tick);
        for packet in ends[from].encode(&message(length)) {
            let copies = [0, 1, 1, 1, 1, 2][rng.roll(6) as usize];
            in_flight.extend((0..copies).map(|_| (round + rng.roll(12), 1 - from, packet.clone())));
            sent.push(packet);
        }
        for (_, to, packet) in in_flight.extract_if(.., |(due, ..)| *due <= round) {
            for received in ends[to].decode(&packet).unwrap() {
                assert_eq!(received, message(received.len() as u32));
                arrived += u32::from(received.len() > MAX_PAYLOAD_BYTES);
            }
        }
    }
    assert!(arrived > rounds / 20, "{arrived}");
    sent
}

/// The digest is that of the packets which renet 2.0.1, as released in protocol 1, sends in the same exchange.
#[test]
fn the_packets_are_byte_for_byte_those_of_protocol_1() {
    let bytes = exchange(1, 30_000).into_iter().flatten();
    let digest = bytes.fold(0_u64, |digest, byte| digest.wrapping_mul(1_000_003).wrapping_add(byte.into()));
    assert_eq!(digest, 11_809_722_509_348_849_704);
}

#[test]
fn a_damaged_packet_is_refused_or_read_and_replies_stay_short() {
    let (mut end, mut refused) = (Framing::default(), 0);
    for packet in exchange(2, 200) {
        for mutant in mutants(&packet[..packet.len().min(40)], 30).chain([packet.clone()]) {
            refused += u32::from(end.decode(&mutant).is_none());
            assert!(end.encode(&[0]).iter().all(|reply| reply.len() < MAX_PAYLOAD_BYTES));
            end.tick();
        }
    }
    assert!(refused > 1000, "{refused}");
}
