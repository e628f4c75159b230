//! The browser's WebSocket, which web/network.js holds.

use crate::platform::js;

pub(crate) enum Event {
    Message(Vec<u8>),
    Closed(String),
}

pub(crate) struct WebSocket(js::Socket);

impl WebSocket {
    pub fn connect(url: &str) -> Self {
        Self(js::Socket::new(url))
    }

    pub fn send(&self, message: Vec<u8>) {
        self.0.send(&message);
    }

    pub fn poll(&mut self) -> Option<Event> {
        self.0.receive().map(Event::Message).or_else(|| self.0.failure().map(Event::Closed))
    }
}

impl Drop for WebSocket {
    fn drop(&mut self) {
        self.0.close();
    }
}
