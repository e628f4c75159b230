//! The UDP sockets of the server and of a client, and the handshake that makes a connection.

use core::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::time::Duration;

use super::framing::Framing;
use super::server::{PeerId, Server};
use super::wire::{Wire, put, take};
use super::{Client, NetError};
use crate::base::clock::TICKS_PER_SECOND;
use crate::platform::transport::{Received, Socket};

pub(super) const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// Starts every datagram. The header is the same in every version, so that any client can be told its error.
const MAGIC: u32 = u32::from_le_bytes(*b"SBPW");
/// There are more connections than seats, so that a client can be told why it is refused.
pub(super) const MAX_CONNECTIONS: usize = 16;
/// Datagrams past this many wait in the system's buffer, or are lost there.
const DATAGRAMS_PER_TICK: usize = 512;
/// The largest datagrams that the server and a client accept.
const MAX_BYTES_TO_SERVER: usize = 512;
const MAX_BYTES_TO_CLIENT: usize = 1400;
/// The id of the host's own player. The ids of connections are odd, so none is the same.
pub(super) const LOCAL: PeerId = 0;

/// The kinds of datagram. A client first asks for its key, which proves that it can be reached at its address.
const KEY_REQUEST: u8 = 0;
const DATA: u8 = 1;
const GOODBYE: u8 = 2;
const BUSY: u8 = 3;

#[derive(Clone, Copy)]
struct Header {
    kind: u8,
    /// The client chooses the nonce, and the server the key.
    nonce: u64,
    key: u64,
}

impl Header {
    fn send(self, socket: &Socket, to: SocketAddr, kind: u8, payload: &[u8]) {
        let mut datagram = Vec::with_capacity(24 + payload.len());
        put!(&mut datagram, MAGIC, kind, self.nonce, self.key);
        datagram.extend(payload);
        socket.send(to, &datagram);
    }
}

/// Visits a tick's worth of datagrams that are ours and no longer than `max_bytes`.
fn read(socket: &Socket, max_bytes: usize, mut visit: impl FnMut(SocketAddr, Header, &[u8])) {
    let mut buffer = [0; MAX_BYTES_TO_CLIENT + 1];
    for _ in 0..DATAGRAMS_PER_TICK {
        match socket.receive(&mut buffer) {
            Received::Datagram { from, bytes: mut rest } if rest.len() <= max_bytes => {
                if let Some(((MAGIC, kind), (nonce, key))) = take(&mut rest) {
                    visit(from, Header { kind, nonce, key }, rest);
                }
            }
            Received::Nothing => break,
            _ => {}
        }
    }
}

/// One end of a connection.
struct Stream {
    framing: Framing,
    header: Header,
    peer: SocketAddr,
}

impl Stream {
    fn new(header: Header, peer: SocketAddr) -> Self {
        Self { framing: Framing::default(), header, peer }
    }

    fn take_packet(&mut self, packet: &[u8], mut visit: impl FnMut(&[u8])) {
        self.framing.decode(packet).into_iter().flatten().for_each(|message| visit(&message));
    }

    fn send(&mut self, socket: &Socket, message: &[u8]) {
        for packet in self.framing.encode(message) {
            self.header.send(socket, self.peer, DATA, &packet);
        }
    }

    /// A goodbye is never confirmed, so it is sent more than once.
    fn say_goodbye(&self, socket: &Socket) {
        (0..3).for_each(|_| self.header.send(socket, self.peer, GOODBYE, &[]));
    }
}

fn bind(address: SocketAddr) -> Result<Socket, NetError> {
    Socket::bind(address).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => NetError::PortInUse(address.port()),
        _ => NetError::NoSocket(address, cause.to_string()),
    })
}

/// The server's end.
pub(super) struct ServerSocket {
    pub address: SocketAddr,
    socket: Socket,
    /// Keys are hashes under this secret, so the server stores nothing for a client until it returns its key.
    secret: RandomState,
    streams: BTreeMap<PeerId, Stream>,
}

impl ServerSocket {
    pub fn open(wanted: SocketAddr) -> Result<Self, NetError> {
        let socket = bind(wanted)?;
        Ok(Self { address: socket.address(), socket, secret: RandomState::new(), streams: BTreeMap::new() })
    }

    /// Hands `server` what has come in the last tick.
    pub fn receive(&mut self, server: &mut Server) {
        self.streams.values_mut().for_each(|stream| stream.framing.tick());
        read(&self.socket, MAX_BYTES_TO_SERVER, |from, header, payload| {
            let key = self.secret.hash_one((from, header.nonce)) | 1;
            let has_room = self.streams.len() < MAX_CONNECTIONS || self.streams.contains_key(&key);
            match header.kind {
                KEY_REQUEST => Header { key, ..header }.send(&self.socket, from, KEY_REQUEST, &[]),
                _ if header.key != key => {}
                GOODBYE => server.leave(key),
                DATA if !has_room => header.send(&self.socket, from, BUSY, &[]),
                DATA => {
                    let stream = self.streams.entry(key).or_insert_with(|| Stream::new(header, from));
                    server.connect(key);
                    stream.take_packet(payload, |message| server.receive(key, message));
                }
                _ => {}
            }
        });
    }

    pub fn send(&mut self, messages: Vec<(PeerId, Vec<u8>)>, disconnected: &[PeerId]) {
        self.streams.retain(|id, _| !disconnected.contains(id));
        for (id, message) in messages {
            if let Some(stream) = self.streams.get_mut(&id) {
                stream.send(&self.socket, &message);
            }
        }
    }
}

impl Drop for ServerSocket {
    fn drop(&mut self) {
        self.streams.values().for_each(|stream| stream.say_goodbye(&self.socket));
    }
}

/// A client's end.
pub(crate) struct ClientSocket {
    /// A socket for each of the server's addresses, until one answers. A stream's key is zero until then.
    routes: Vec<(Socket, Stream)>,
}

impl ClientSocket {
    /// Tries all of `addresses` at once. Those of a family that this computer lacks are skipped.
    pub fn to(addresses: &[SocketAddr]) -> Result<Self, NetError> {
        let open = |mut server: SocketAddr| {
            let (loopback, anywhere): (IpAddr, IpAddr) = match server {
                SocketAddr::V4(_) => (Ipv4Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into()),
                SocketAddr::V6(_) => (Ipv6Addr::LOCALHOST.into(), Ipv6Addr::UNSPECIFIED.into()),
            };
            if server.ip().is_unspecified() {
                server.set_ip(loopback);
            }
            let socket = bind((if server.ip().is_loopback() { loopback } else { anywhere }, 0).into())?;
            let header = Header { kind: KEY_REQUEST, nonce: RandomState::new().hash_one(0), key: 0 };
            Ok((socket, Stream::new(header, server)))
        };
        let mut error = NetError::NoAnswer;
        let routes: Vec<_> =
            addresses.iter().filter_map(|&server| open(server).map_err(|cause| error = cause).ok()).collect();
        if routes.is_empty() { Err(error) } else { Ok(Self { routes }) }
    }

    pub fn tick(&mut self, client: &mut Client) {
        if let Some(error) = self.receive(|message| client.receive(message)) {
            client.fail(error);
        }
        if let Some(message) = client.tick() {
            self.send(message);
        }
    }

    pub(super) fn receive(&mut self, mut visit: impl FnMut(&[u8])) -> Option<NetError> {
        let mut error = None;
        for (socket, stream) in &mut self.routes {
            stream.framing.tick();
            // The nonce identifies the server, since one with several addresses may answer from another.
            read(socket, MAX_BYTES_TO_CLIENT, |_, header, payload| match header.kind {
                _ if header.nonce != stream.header.nonce => {}
                KEY_REQUEST if stream.header.key == 0 => stream.header.key = header.key,
                _ if header.key != stream.header.key => {}
                DATA => stream.take_packet(payload, &mut visit),
                GOODBYE => error = Some(NetError::Closed),
                BUSY => error = Some(NetError::Full),
                _ => {}
            });
        }
        if let Some(answered) = self.routes.iter().position(|(_, stream)| stream.header.key != 0) {
            self.routes.swap(0, answered);
            self.routes.truncate(1);
        }
        error
    }

    /// Sends `message`, or asks for the key if the server has not given one yet.
    pub(super) fn send(&mut self, message: Vec<u8>) {
        for (socket, stream) in &mut self.routes {
            match stream.header {
                header @ Header { key: 0, .. } => header.send(socket, stream.peer, KEY_REQUEST, &[]),
                _ => stream.send(socket, &message),
            }
        }
    }

    /// Sends any bytes in place of a packet.
    #[cfg(test)]
    pub(super) fn send_raw(&self, packet: &[u8]) {
        self.routes.iter().for_each(|(socket, stream)| stream.header.send(socket, stream.peer, DATA, packet));
    }
}

impl Drop for ClientSocket {
    fn drop(&mut self) {
        self.routes.iter().for_each(|(socket, stream)| stream.say_goodbye(socket));
    }
}
