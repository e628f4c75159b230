//! A page has no datagrams, so no exchange of keys ever starts.

pub(crate) const SHARE_BYTES: usize = 0;

pub(crate) enum End {
    Client,
    Server,
}

pub(crate) enum KeyExchange {}

impl KeyExchange {
    pub fn start(_end: End, _password: &str, _context: &[u8]) -> Option<Self> {
        None
    }

    pub fn share(&self) -> &[u8] {
        match *self {}
    }

    pub fn finish(self, _their_share: &[u8]) -> Option<Cipher> {
        match self {}
    }
}

pub(crate) enum Cipher {}

impl Cipher {
    pub fn seal(&mut self, _bytes: Vec<u8>) -> Vec<u8> {
        match *self {}
    }

    pub fn open(&mut self, _packet: &[u8]) -> Option<(u64, Vec<u8>)> {
        match *self {}
    }
}
