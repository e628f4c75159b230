//! The sealed packets of one connection. Any may be lost, and a long message goes in two halves.

use std::collections::VecDeque;

use crate::platform::secure_channel::Cipher;

/// The longest message that fits one packet, and so the length of a first half.
pub(super) const MAX_PAYLOAD_BYTES: usize = 1200;
const MAX_WAITING_HALVES: usize = 16;

/// The first byte inside a packet.
const WHOLE: u8 = 0;
const FIRST_HALF: u8 = 1;
const SECOND_HALF: u8 = 2;
const GOODBYE: u8 = 3;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Delivery {
    Message(Vec<u8>),
    Goodbye,
}

pub(super) struct Channel {
    cipher: Cipher,
    /// Halves that wait for their other half, by their packet's number. The two are numbered in a row.
    halves: VecDeque<(u64, Vec<u8>)>,
}

impl Channel {
    pub fn new(cipher: Cipher) -> Self {
        Self { cipher, halves: VecDeque::new() }
    }

    /// The packets that carry `message`, which is at most twice [`MAX_PAYLOAD_BYTES`] long.
    pub fn seal(&mut self, message: &[u8]) -> Vec<Vec<u8>> {
        let mut seal = |kind: u8, bytes: &[u8]| self.cipher.seal([&[kind], bytes].concat());
        match message.split_at_checked(MAX_PAYLOAD_BYTES) {
            Some((first, second @ [_, ..])) => vec![seal(FIRST_HALF, first), seal(SECOND_HALF, second)],
            _ => vec![seal(WHOLE, message)],
        }
    }

    pub fn seal_goodbye(&mut self) -> Vec<u8> {
        self.cipher.seal(vec![GOODBYE])
    }

    /// What `packet` holds or completes, if it is genuine and new.
    pub fn open(&mut self, packet: &[u8]) -> Option<Delivery> {
        let (number, bytes) = self.cipher.open(packet)?;
        let (&kind, bytes) = bytes.split_first()?;
        let partner = match kind {
            WHOLE => return Some(Delivery::Message(bytes.to_vec())),
            GOODBYE => return Some(Delivery::Goodbye),
            FIRST_HALF => number.checked_add(1)?,
            SECOND_HALF => number.checked_sub(1)?,
            _ => return None,
        };
        let Some(found) = self.halves.iter().position(|(waiting, _)| *waiting == partner) else {
            self.halves.push_front((number, bytes.to_vec()));
            self.halves.truncate(MAX_WAITING_HALVES);
            return None;
        };
        let (_, other) = self.halves.remove(found)?;
        Some(Delivery::Message(if kind == FIRST_HALF { [bytes, &other] } else { [&other, bytes] }.concat()))
    }
}
