//! Protocol 1's packets: one unreliable channel, on which a long message goes in two halves.
//!
//! The format is that of renet 2.0, with which the protocol was first released. It includes acknowledgements,
//! which are sent as they were then, though nothing here is ever sent again.

use std::collections::VecDeque;
use std::ops::Range;

use crate::base::clock::ticks;

/// The first byte of a packet. A sequence number follows it.
const MESSAGES: u8 = 1;
const HALF: u8 = 3;
const ACKS: u8 = 4;
const CHANNEL: u8 = 0;
/// The longest message that fits one packet, and so the length of a first half.
pub(super) const MAX_PAYLOAD_BYTES: usize = 1200;
const MAX_WAITING_HALVES: usize = 16;
const MAX_ACK_RANGES: usize = 64;
/// A sent acknowledgement is taken for lost after this long.
const ACK_TIMEOUT: u64 = ticks(3.0) as u64;

/// Writes a variable-length integer as QUIC does: big-endian, with the length in its top two bits.
fn put_varint(out: &mut Vec<u8>, value: u64) {
    let size_class = [6, 14, 30].iter().filter(|&&bits| value >> bits != 0).count();
    let first = out.len();
    out.extend(&value.to_be_bytes()[8 - (1 << size_class)..]);
    out[first] |= (size_class as u8) << 6;
}

fn take_varint(bytes: &mut &[u8]) -> Option<u64> {
    let length = 1 << (bytes.first()? >> 6);
    let (first, rest) = bytes.split_off(..length)?.split_first()?;
    Some(rest.iter().fold(u64::from(first & 63), |value, &byte| value << 8 | u64::from(byte)))
}

fn put_payload(out: &mut Vec<u8>, payload: &[u8]) {
    put_varint(out, payload.len() as u64);
    out.extend(payload);
}

fn take_payload<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_varint(bytes)?.try_into().ok()?;
    bytes.split_off(..length)
}

/// One end of a connection.
#[derive(Default)]
pub(super) struct Framing {
    ticks: u64,
    next_sequence: u64,
    next_long_message: u64,
    /// Halves that wait for their other half: the message's id, the half's index and its bytes.
    halves: VecDeque<(u64, u64, Vec<u8>)>,
    /// Received sequence numbers that the other end may not know of yet, in order.
    to_acknowledge: Vec<Range<u64>>,
    /// Sent acknowledgements: the packet's sequence number, the end of its last range, and its tick.
    sent_acks: VecDeque<(u64, u64, u64)>,
}

impl Framing {
    pub fn tick(&mut self) {
        self.ticks += 1;
        while self.sent_acks.pop_front_if(|(.., sent)| self.ticks - *sent > ACK_TIMEOUT).is_some() {}
    }

    fn start_packet(&mut self, kind: u8) -> Vec<u8> {
        let mut packet = vec![kind];
        put_varint(&mut packet, self.next_sequence);
        self.next_sequence += 1;
        packet
    }

    /// The packets that carry `message`, which is at most twice [`MAX_PAYLOAD_BYTES`] long.
    pub fn encode(&mut self, message: &[u8]) -> Vec<Vec<u8>> {
        let mut packets = Vec::new();
        if message.len() > MAX_PAYLOAD_BYTES {
            for (index, half) in (0..).zip(message.chunks(MAX_PAYLOAD_BYTES)) {
                let mut packet = self.start_packet(HALF);
                packet.push(CHANNEL);
                [self.next_long_message, index, 2]
                    .into_iter()
                    .for_each(|value| put_varint(&mut packet, value));
                put_payload(&mut packet, half);
                packets.push(packet);
            }
            self.next_long_message += 1;
        } else {
            // As released, a message that overfills a packet once its length is added follows an empty one.
            if message.len() + 2 > MAX_PAYLOAD_BYTES {
                packets.push([self.start_packet(MESSAGES), vec![CHANNEL, 0, 0]].concat());
            }
            let mut packet = self.start_packet(MESSAGES);
            packet.extend([CHANNEL, 0, 1]);
            put_payload(&mut packet, message);
            packets.push(packet);
        }
        packets.extend(self.encode_acks());
        packets
    }

    /// Lists the ranges from the newest down: the first by its last number, and each other by the gap above it.
    fn encode_acks(&mut self) -> Option<Vec<u8>> {
        let newest = self.to_acknowledge.last()?.clone();
        self.sent_acks.push_back((self.next_sequence, newest.end, self.ticks));
        let mut packet = self.start_packet(ACKS);
        let first = [newest.end - 1, newest.end - 1 - newest.start, self.to_acknowledge.len() as u64 - 1];
        let pairs = self.to_acknowledge.windows(2).rev();
        let others =
            pairs.flat_map(|pair| [pair[1].start - pair[0].end - 1, pair[0].end - 1 - pair[0].start]);
        first.into_iter().chain(others).for_each(|value| put_varint(&mut packet, value));
        Some(packet)
    }

    /// The messages that `packet` holds or completes. `None` if it is malformed.
    pub fn decode(&mut self, mut packet: &[u8]) -> Option<Vec<Vec<u8>>> {
        let bytes = &mut packet;
        let (kind, sequence) = (*bytes.split_off_first()?, take_varint(bytes)?);
        let messages = match kind {
            MESSAGES => {
                let &[CHANNEL, high, low] = bytes.split_off(..3)? else { return None };
                let count = u16::from_be_bytes([high, low]);
                (0..count).map(|_| take_payload(bytes).map(<[u8]>::to_vec)).collect::<Option<_>>()?
            }
            HALF => self.decode_half(bytes)?,
            ACKS => self.decode_acks(bytes).map(|()| Vec::new())?,
            _ => return None,
        };
        self.note_received(sequence);
        Some(messages)
    }

    fn decode_half(&mut self, bytes: &mut &[u8]) -> Option<Vec<Vec<u8>>> {
        let header =
            (*bytes.split_off_first()?, take_varint(bytes)?, take_varint(bytes)?, take_varint(bytes)?);
        let (CHANNEL, id, index @ (0 | 1), 2) = header else { return None };
        let half = take_payload(bytes).filter(|half| half.len() <= MAX_PAYLOAD_BYTES)?.to_vec();
        let other = self.halves.iter().position(|waiting| (waiting.0, waiting.1) == (id, 1 - index));
        if let Some((.., other)) = other.and_then(|position| self.halves.remove(position)) {
            return Some(vec![if index == 0 { [half, other] } else { [other, half] }.concat()]);
        }
        self.halves.push_front((id, index, half));
        self.halves.truncate(MAX_WAITING_HALVES);
        Some(Vec::new())
    }

    /// Once an acknowledgement is itself acknowledged, the numbers in it need not be sent again.
    fn decode_acks(&mut self, bytes: &mut &[u8]) -> Option<()> {
        let (last, size, others) = (take_varint(bytes)?, take_varint(bytes)?, take_varint(bytes)?);
        let mut ranges = vec![last.checked_sub(size)?..=last];
        for _ in 0..others {
            let last = ranges.last()?.start().checked_sub(take_varint(bytes)? + 2)?;
            ranges.push(last.checked_sub(take_varint(bytes)?)?..=last);
        }
        let mut known_end = 0;
        self.sent_acks.retain(|(sequence, end, _)| {
            let has_arrived = ranges.iter().any(|range| range.contains(sequence));
            known_end = known_end.max(if has_arrived { *end } else { 0 });
            !has_arrived
        });
        self.to_acknowledge.retain_mut(|range| {
            range.start = range.start.max(known_end);
            !range.is_empty()
        });
        Some(())
    }

    fn note_received(&mut self, sequence: u64) {
        let ranges = &mut self.to_acknowledge;
        ranges.insert(ranges.partition_point(|range| range.start < sequence), sequence..sequence + 1);
        ranges.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            earlier.end = earlier.end.max(if touches { later.end } else { 0 });
            touches
        });
        ranges.drain(..ranges.len().saturating_sub(MAX_ACK_RANGES));
    }
}
