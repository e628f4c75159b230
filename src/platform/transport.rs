//! Datagrams to and from other computers, over UDP.

use std::io;
use std::net::{SocketAddr, ToSocketAddrs, UdpSocket};

/// An end that never blocks. Datagrams may be lost, doubled or reordered.
pub(crate) struct Socket {
    socket: UdpSocket,
    address: SocketAddr,
}

/// The outcome of one try to receive.
pub(crate) enum Received<'a> {
    /// A datagram, cut to the size of the buffer.
    Datagram {
        from: SocketAddr,
        bytes: &'a [u8],
    },
    /// The system had an error to report, as Windows has after a datagram was refused. More may be waiting.
    Failure,
    Nothing,
}

impl Socket {
    /// Port 0 takes any free one.
    pub fn bind(wanted: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(wanted)?;
        socket.set_nonblocking(true)?;
        Ok(Self { address: socket.local_addr()?, socket })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// A datagram that cannot be sent counts as lost.
    pub fn send(&self, to: SocketAddr, bytes: &[u8]) {
        let _ = self.socket.send_to(bytes, to);
    }

    pub fn receive<'a>(&self, buffer: &'a mut [u8]) -> Received<'a> {
        match self.socket.recv_from(buffer) {
            Ok((length, from)) => Received::Datagram { from, bytes: &buffer[..length] },
            Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => Received::Nothing,
            Err(_) => Received::Failure,
        }
    }
}

/// The addresses of a host's name, or none if it is unknown. This may block for seconds.
pub(crate) fn look_up(host: &str, port: u16) -> Vec<SocketAddr> {
    (host, port).to_socket_addrs().into_iter().flatten().collect()
}
