//! The two ends of renet over UDP.
//!
//! renet_netcode would read without bound in a tick, and panics on some damaged datagrams, as renet does on
//! some slices. So the datagrams are framed and checked here, before renet sees them.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};

use super::server::{PeerId, Server};
use super::wire::{Wire, put, take};
use super::{Client, NetError};
use crate::base::clock::TICKS_PER_SECOND;

pub(super) const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// The same in every version, as is the header, so that another version is told why it is refused.
const MARK: u32 = u32::from_le_bytes(*b"SBPW");
const CHANNEL: u8 = 0;
/// More than there are seats, so that there is room to say why someone is refused.
pub(super) const MAX_CONNECTIONS: usize = 16;
/// The rest wait in the system's buffer, or are lost there.
const DATAGRAMS_PER_TICK: usize = 512;
/// In bytes, toward the server and toward a client.
const LARGEST_UP: usize = 512;
const LARGEST_DOWN: usize = 1400;
/// The id of the host's own player. Those of connections are odd.
pub(super) const LOCAL: PeerId = 0;

/// A client knocks and is told its key, which proves that it can be reached at its address.
const KNOCK: u8 = 0;
const DATA: u8 = 1;
const GOODBYE: u8 = 2;
const BUSY: u8 = 3;

#[derive(Clone, Copy)]
struct Header {
    kind: u8,
    /// Chosen by the client, and by the server.
    nonce: u64,
    key: u64,
}

impl Header {
    /// A datagram that cannot be sent is one more that is lost.
    fn send(self, socket: &UdpSocket, to: SocketAddr, kind: u8, payload: &[u8]) {
        let mut datagram = Vec::with_capacity(24 + payload.len());
        put!(&mut datagram, MARK, kind, self.nonce, self.key);
        datagram.extend(payload);
        let _ = socket.send_to(&datagram, to);
    }
}

/// Visits a tick's worth of datagrams that are ours and no longer than `largest`.
fn read(socket: &UdpSocket, largest: usize, mut visit: impl FnMut(SocketAddr, Header, &[u8])) {
    let mut buffer = [0; LARGEST_DOWN + 1];
    for _ in 0..DATAGRAMS_PER_TICK {
        match socket.recv_from(&mut buffer) {
            Ok((length, from)) if length <= largest => {
                let mut rest = &buffer[..length];
                if let Some(((MARK, kind), (nonce, key))) = take(&mut rest) {
                    visit(from, Header { kind, nonce, key }, rest);
                }
            }
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => break,
            _ => {}
        }
    }
}

/// Whether a packet of renet's holds whole messages, acknowledgements, or one of a message's two halves.
pub(super) fn is_safe_packet(packet: &[u8]) -> bool {
    let after_number = |at: usize| packet.get(at).map(|first| at + (1 << (first >> 6)));
    let slice = || packet.get(after_number(after_number(1)? + 1)?..)?.first_chunk();
    matches!((packet.first(), slice()), (Some(1 | 4), _) | (Some(3), Some([0 | 1, 2])))
}

/// One end of renet's connection, which frames messages, cuts up a snapshot and puts it together again.
struct Stream {
    renet: RenetClient,
    header: Header,
    far: SocketAddr,
}

impl Stream {
    fn new(header: Header, far: SocketAddr) -> Self {
        let send_type = SendType::Unreliable;
        let channels =
            vec![ChannelConfig { channel_id: CHANNEL, max_memory_usage_bytes: 64 << 10, send_type }];
        let mut renet = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: 8 << 10,
            server_channels_config: channels.clone(),
            client_channels_config: channels,
        });
        renet.set_connected();
        Self { renet, header, far }
    }

    fn take_packet(&mut self, packet: &[u8], mut visit: impl FnMut(&[u8])) {
        if is_safe_packet(packet) {
            self.renet.process_packet(packet);
        }
        while let Some(message) = self.renet.receive_message(CHANNEL) {
            visit(&message);
        }
        // renet gives up at a packet that it cannot read. Nothing of ours lives in it, so a new one will do.
        if self.renet.is_disconnected() {
            *self = Self::new(self.header, self.far);
        }
    }

    fn send(&mut self, socket: &UdpSocket, message: Vec<u8>) {
        self.renet.send_message(CHANNEL, message);
        for packet in self.renet.get_packets_to_send() {
            self.header.send(socket, self.far, DATA, &packet);
        }
    }

    /// Nothing confirms it, so it goes more than once.
    fn say_goodbye(&self, socket: &UdpSocket) {
        (0..3).for_each(|_| self.header.send(socket, self.far, GOODBYE, &[]));
    }
}

fn bind(address: SocketAddr) -> Result<(UdpSocket, SocketAddr), NetError> {
    let ready =
        |socket: UdpSocket| socket.set_nonblocking(true).and(socket.local_addr()).map(|own| (socket, own));
    UdpSocket::bind(address).and_then(ready).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => NetError::PortInUse(address.port()),
        _ => NetError::NoSocket(address, cause.to_string()),
    })
}

/// The server's end.
pub(super) struct ServerSocket {
    pub address: SocketAddr,
    socket: UdpSocket,
    /// Keys are made from it, so that a knock leaves nothing to keep.
    secret: RandomState,
    streams: BTreeMap<PeerId, Stream>,
}

impl ServerSocket {
    pub fn open(wanted: SocketAddr) -> Result<Self, NetError> {
        let (socket, address) = bind(wanted)?;
        Ok(Self { address, socket, secret: RandomState::new(), streams: BTreeMap::new() })
    }

    /// Hands `server` what has come in the last tick.
    pub fn receive(&mut self, server: &mut Server) {
        self.streams.values_mut().for_each(|stream| stream.renet.update(TICK));
        read(&self.socket, LARGEST_UP, |from, header, payload| {
            let key = self.secret.hash_one((from, header.nonce)) | 1;
            let has_room = self.streams.len() < MAX_CONNECTIONS || self.streams.contains_key(&key);
            match header.kind {
                KNOCK => Header { key, ..header }.send(&self.socket, from, KNOCK, &[]),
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
                stream.send(&self.socket, message);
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
    socket: UdpSocket,
    /// Its key is zero until the server has answered a knock.
    stream: Stream,
}

impl ClientSocket {
    pub fn to(mut server: SocketAddr) -> Result<Self, NetError> {
        let (loopback, anywhere): (IpAddr, IpAddr) = match server {
            SocketAddr::V4(_) => (Ipv4Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into()),
            SocketAddr::V6(_) => (Ipv6Addr::LOCALHOST.into(), Ipv6Addr::UNSPECIFIED.into()),
        };
        if server.ip().is_unspecified() {
            server.set_ip(loopback);
        }
        let (socket, _) = bind((if server.ip().is_loopback() { loopback } else { anywhere }, 0).into())?;
        let header = Header { kind: KNOCK, nonce: RandomState::new().hash_one(0), key: 0 };
        Ok(Self { socket, stream: Stream::new(header, server) })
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
        let (stream, mut error) = (&mut self.stream, None);
        stream.renet.update(TICK);
        // The nonce names the server, since one with several addresses may answer from another.
        read(&self.socket, LARGEST_DOWN, |_, header, payload| match header.kind {
            _ if header.nonce != stream.header.nonce => {}
            KNOCK if stream.header.key == 0 => stream.header.key = header.key,
            _ if header.key != stream.header.key => {}
            DATA => stream.take_packet(payload, &mut visit),
            GOODBYE => error = Some(NetError::Closed),
            BUSY => error = Some(NetError::Full),
            _ => {}
        });
        error
    }

    /// Until it has its key, it knocks instead.
    pub(super) fn send(&mut self, message: Vec<u8>) {
        match self.stream.header {
            header @ Header { key: 0, .. } => header.send(&self.socket, self.stream.far, KNOCK, &[]),
            _ => self.stream.send(&self.socket, message),
        }
    }

    /// Sends any bytes in place of a packet of renet's.
    #[cfg(test)]
    pub(super) fn send_raw(&self, packet: &[u8]) {
        self.stream.header.send(&self.socket, self.stream.far, DATA, packet);
    }
}

impl Drop for ClientSocket {
    fn drop(&mut self) {
        self.stream.say_goodbye(&self.socket);
    }
}
