//! The UDP sockets of the server and of a client, and the handshake that makes a connection.
//!
//! A client first asks for its key, which proves that it can be reached at its address. The two ends then make
//! a [`Channel`] from the password, and all else goes through that.

use core::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::time::Duration;

use super::channel::{Channel, Delivery};
use super::server::{PeerId, Server};
use super::wire::{Wire, put, take};
use super::{Client, NetError};
use crate::base::clock::TICKS_PER_SECOND;
use crate::platform::secure_channel::{End, KeyExchange, SHARE_BYTES};
use crate::platform::transport::{Received, Socket};

pub(super) const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
pub(super) const VERSION: u16 = 2;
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

/// The kinds of datagram.
const KEY_REQUEST: u8 = 0;
const VERSION_NOTICE: u8 = 1;
const BUSY: u8 = 3;
/// A client's share of the keys. The server answers with its own, whether it has a password, and a first packet.
const HANDSHAKE: u8 = 4;
const SEALED: u8 = 5;

/// Protocol 1 reads these bytes as a hello of this version, and as a refusal that names it.
const OWN_NOTICE: [u8; 9] = [1, 0, 0, 0, 1, 3, 0, VERSION.to_le_bytes()[0], VERSION.to_le_bytes()[1]];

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

    /// Ties a handshake to this connection.
    fn context(self) -> Vec<u8> {
        let mut context = Vec::new();
        put!(&mut context, MAGIC, VERSION, self.nonce, self.key);
        context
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
    /// A client has none until the server has shown that it knows the password.
    channel: Option<Channel>,
    header: Header,
    peer: SocketAddr,
}

impl Stream {
    fn open(&mut self, packet: &[u8]) -> Option<Delivery> {
        self.channel.as_mut()?.open(packet)
    }

    fn send(&mut self, socket: &Socket, message: &[u8]) {
        for packet in self.channel.iter_mut().flat_map(|channel| channel.seal(message)) {
            self.header.send(socket, self.peer, SEALED, &packet);
        }
    }

    /// A goodbye is never confirmed, so it is sent more than once.
    fn say_goodbye(&mut self, socket: &Socket) {
        if let Some(packet) = self.channel.as_mut().map(Channel::seal_goodbye) {
            (0..3).for_each(|_| self.header.send(socket, self.peer, SEALED, &packet));
        }
    }
}

fn bind(address: SocketAddr) -> Result<Socket, NetError> {
    Socket::bind(address).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => NetError::PortInUse(address.port()),
        _ => NetError::NoSocket(address, cause.to_string()),
    })
}

/// A connection on the server.
struct Accepted {
    stream: Stream,
    /// The answer to its handshake. It never changes, so a connection gets one guess at the password.
    answer: Vec<u8>,
}

impl Accepted {
    fn new(header: Header, peer: SocketAddr, password: &str, their_share: &[u8]) -> Option<Self> {
        let exchange = KeyExchange::start(End::Server, password, &header.context())?;
        let mut answer = exchange.share().to_vec();
        let mut channel = Channel::new(exchange.finish(their_share)?);
        answer.push(u8::from(!password.is_empty()));
        answer.extend(channel.seal(&[]).concat());
        Some(Self { stream: Stream { channel: Some(channel), header, peer }, answer })
    }
}

/// The server's end.
pub(super) struct ServerSocket {
    pub address: SocketAddr,
    socket: Socket,
    password: String,
    /// Keys are hashes under this secret, so the server stores nothing for a client until it returns its key.
    secret: RandomState,
    /// One whose handshake was malformed is `None`. It keeps its place too, since each costs some arithmetic.
    connections: BTreeMap<PeerId, Option<Accepted>>,
}

impl ServerSocket {
    pub fn open(wanted: SocketAddr, password: &str) -> Result<Self, NetError> {
        let socket = bind(wanted)?;
        Ok(Self {
            address: socket.address(),
            socket,
            password: password.to_owned(),
            secret: RandomState::new(),
            connections: BTreeMap::new(),
        })
    }

    /// Hands `server` what has come in the last tick.
    pub fn receive(&mut self, server: &mut Server) {
        read(&self.socket, MAX_BYTES_TO_SERVER, |from, header, payload| {
            let key = self.secret.hash_one((from, header.nonce)) | 1;
            let has_room = self.connections.len() < MAX_CONNECTIONS || self.connections.contains_key(&key);
            match header.kind {
                KEY_REQUEST => Header { key, ..header }.send(&self.socket, from, KEY_REQUEST, &[]),
                _ if header.key != key => {}
                VERSION_NOTICE if payload != OWN_NOTICE => {
                    header.send(&self.socket, from, VERSION_NOTICE, &OWN_NOTICE);
                }
                HANDSHAKE if !has_room => header.send(&self.socket, from, BUSY, &[]),
                // A wrong guess cannot say goodbye, so it holds its connection until that times out.
                HANDSHAKE => {
                    server.connect(key);
                    let accept = || Accepted::new(header, from, &self.password, payload);
                    if let Some(accepted) = self.connections.entry(key).or_insert_with(accept) {
                        header.send(&self.socket, from, HANDSHAKE, &accepted.answer);
                    }
                }
                SEALED => {
                    let accepted = self.connections.get_mut(&key).and_then(Option::as_mut);
                    match accepted.and_then(|accepted| accepted.stream.open(payload)) {
                        Some(Delivery::Message(message)) => server.receive(key, &message),
                        Some(Delivery::Goodbye) => server.disconnect(key),
                        None => {}
                    }
                }
                _ => {}
            }
        });
    }

    pub fn send(&mut self, messages: Vec<(PeerId, Vec<u8>)>, disconnected: &[PeerId]) {
        self.connections.retain(|id, _| !disconnected.contains(id));
        for (id, message) in messages {
            if let Some(Some(accepted)) = self.connections.get_mut(&id) {
                accepted.stream.send(&self.socket, &message);
            }
        }
    }
}

impl Drop for ServerSocket {
    fn drop(&mut self) {
        self.connections
            .values_mut()
            .flatten()
            .for_each(|accepted| accepted.stream.say_goodbye(&self.socket));
    }
}

/// The channel that a server's answer to the handshake opens, if the server knows the password.
fn take_answer(exchange: KeyExchange, answer: &[u8], has_password: bool) -> Result<Channel, NetError> {
    let Some((share, [server_has_password, proof @ ..])) = answer.split_at_checked(SHARE_BYTES) else {
        return Err(NetError::WrongPassword);
    };
    let mut channel = Channel::new(exchange.finish(share).ok_or(NetError::WrongPassword)?);
    match channel.open(proof) {
        Some(_) => Ok(channel),
        None if has_password && *server_has_password == 0 => Err(NetError::NeedlessPassword),
        None => Err(NetError::WrongPassword),
    }
}

/// A client's end.
pub(crate) struct ClientSocket {
    /// A socket for each of the server's addresses, until one answers. A stream's key is zero until then.
    routes: Vec<(Socket, Stream)>,
    password: String,
    /// From the key's arrival until the server's answer. There is only ever one, so an impostor gets one guess.
    exchange: Option<KeyExchange>,
    has_begun_exchange: bool,
}

impl ClientSocket {
    /// Tries all of `addresses` at once. Those of a family that this computer lacks are skipped.
    pub fn to(addresses: &[SocketAddr], password: &str) -> Result<Self, NetError> {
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
            Ok((socket, Stream { channel: None, header, peer: server }))
        };
        let mut error = NetError::NoAnswer;
        let routes: Vec<_> =
            addresses.iter().filter_map(|&server| open(server).map_err(|cause| error = cause).ok()).collect();
        if routes.is_empty() {
            return Err(error);
        }
        Ok(Self { routes, password: password.to_owned(), exchange: None, has_begun_exchange: false })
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
            // The nonce identifies the server, since one with several addresses may answer from another.
            read(socket, MAX_BYTES_TO_CLIENT, |_, header, payload| match header.kind {
                _ if header.nonce != stream.header.nonce => {}
                KEY_REQUEST if stream.header.key == 0 => stream.header.key = header.key,
                _ if header.key != stream.header.key => {}
                SEALED => match stream.open(payload) {
                    Some(Delivery::Message(message)) => visit(&message),
                    Some(Delivery::Goodbye) => error = Some(NetError::Closed),
                    None => {}
                },
                // Anyone on the path could forge the rest.
                _ if stream.channel.is_some() => {}
                HANDSHAKE => {
                    let has_password = !self.password.is_empty();
                    match self.exchange.take().map(|exchange| take_answer(exchange, payload, has_password)) {
                        Some(Ok(channel)) => stream.channel = Some(channel),
                        Some(Err(refusal)) => error = Some(refusal),
                        None => {}
                    }
                }
                VERSION_NOTICE => {
                    if let [1, .., 3, 0, low, high] = *payload {
                        error = Some(NetError::Version(u16::from_le_bytes([low, high])));
                    }
                }
                BUSY => error = Some(NetError::Full),
                _ => {}
            });
        }
        if let Some(answered) = self.routes.iter().position(|(_, stream)| stream.header.key != 0) {
            self.routes.swap(0, answered);
            self.routes.truncate(1);
            if !std::mem::replace(&mut self.has_begun_exchange, true) {
                self.exchange =
                    KeyExchange::start(End::Client, &self.password, &self.routes[0].1.header.context());
                self.send(Vec::new());
            }
        }
        error
    }

    /// Sends `message`, or in its place the step of the handshake that is due.
    pub(super) fn send(&mut self, message: Vec<u8>) {
        for (socket, stream) in &mut self.routes {
            match (stream.header, &self.exchange) {
                (header @ Header { key: 0, .. }, _) => header.send(socket, stream.peer, KEY_REQUEST, &[]),
                (header, Some(exchange)) => {
                    header.send(socket, stream.peer, VERSION_NOTICE, &OWN_NOTICE);
                    header.send(socket, stream.peer, HANDSHAKE, exchange.share());
                }
                _ => stream.send(socket, &message),
            }
        }
    }

    /// Sends any bytes in place of a packet.
    #[cfg(test)]
    pub(super) fn send_raw(&self, packet: &[u8]) {
        self.routes
            .iter()
            .for_each(|(socket, stream)| stream.header.send(socket, stream.peer, SEALED, packet));
    }
}

impl Drop for ClientSocket {
    fn drop(&mut self) {
        self.routes.iter_mut().for_each(|(socket, stream)| stream.say_goodbye(socket));
    }
}
