//! Encrypts datagrams between two ends that know the same password.
//!
//! The keys come from SPAKE2. What crosses the network cannot be used to test a guess at the password, so each
//! guess needs an exchange with one of the ends.

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};
use ring::hkdf::{HKDF_SHA256, Salt};
use spake2::{Ed25519Group, Identity, Password, Spake2};

pub(crate) const SHARE_BYTES: usize = 33;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Client,
    Server,
}

pub(crate) struct KeyExchange {
    end: End,
    state: Spake2<Ed25519Group>,
    share: Vec<u8>,
}

impl KeyExchange {
    /// Both ends must give the same `context`. `None` on a system that has no datagrams.
    pub fn start(end: End, password: &str, context: &[u8]) -> Option<Self> {
        let start = if end == End::Client { Spake2::start_a } else { Spake2::start_b };
        let (state, share) =
            start(&Password::new(password), &Identity::new(context), &Identity::new(b"server"));
        Some(Self { end, state, share })
    }

    /// What the other end is to be sent.
    pub fn share(&self) -> &[u8] {
        &self.share
    }

    /// `None` if their share is malformed. With another password, the ends cannot open each other's packets.
    pub fn finish(self, their_share: &[u8]) -> Option<Cipher> {
        let secret = Salt::new(HKDF_SHA256, &[]).extract(&self.state.finish(their_share).ok()?);
        let key = |is_from_client: bool| {
            let label: [&[u8]; 1] = [if is_from_client { b"client" } else { b"server" }];
            Some(LessSafeKey::new(UnboundKey::from(secret.expand(&label, &CHACHA20_POLY1305).ok()?)))
        };
        let is_client = self.end == End::Client;
        Some(Cipher { sealing: key(is_client)?, opening: key(!is_client)?, sealed: 0, newest: 0, opened: 0 })
    }
}

/// A packet is its number, which is its nonce, and then the sealed bytes.
pub(crate) struct Cipher {
    sealing: LessSafeKey,
    opening: LessSafeKey,
    sealed: u64,
    newest: u64,
    /// Bit n is set once packet `newest - n` has been opened.
    opened: u128,
}

fn nonce(number: u64) -> Nonce {
    let mut bytes = [0; 12];
    bytes[..8].copy_from_slice(&number.to_le_bytes());
    Nonce::assume_unique_for_key(bytes)
}

impl Cipher {
    pub fn seal(&mut self, mut bytes: Vec<u8>) -> Vec<u8> {
        self.sealed += 1;
        let sealed = self.sealing.seal_in_place_append_tag(nonce(self.sealed), Aad::empty(), &mut bytes);
        sealed.expect("a datagram is far below the cipher's limit");
        [&self.sealed.to_le_bytes(), &bytes[..]].concat()
    }

    /// The packet's number and its bytes. `None` if it is forged, has come before, or is 128 packets late.
    pub fn open(&mut self, packet: &[u8]) -> Option<(u64, Vec<u8>)> {
        let (number, sealed) = packet.split_first_chunk()?;
        let number = u64::from_le_bytes(*number);
        let bytes =
            self.opening.open_in_place(nonce(number), Aad::empty(), &mut sealed.to_vec()).ok()?.to_vec();
        let shifted = |bits: u128, by: u64| bits.checked_shl(by.try_into().ok()?);
        if number > self.newest {
            self.opened = shifted(self.opened, number - self.newest).unwrap_or(0);
            self.newest = number;
        }
        self.opened |= shifted(1, self.newest - number).filter(|bit| self.opened & bit == 0)?;
        Some((number, bytes))
    }
}
