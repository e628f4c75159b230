//! For the benchmark and the tests: a real client on loopback, behind a relay that counts, delays and drops
//! datagrams.

use core::net::{Ipv4Addr, SocketAddr};
use std::io;

use super::{Client, ClientSocket, Hello, Host, NetError};
use crate::base::error::{Error, Result};
use crate::base::random::Rng;
use crate::games::paint::rules::{Bot, Skill};
use crate::platform::transport::{Received, Socket};

/// The size of the IPv4 and UDP headers.
const HEADER_BYTES: usize = 28;

#[derive(Clone, Copy, Default)]
pub(crate) struct LinkQuality {
    /// The one-way delay and its random extra, in ticks. Jitter also reorders datagrams.
    pub delay: u32,
    pub jitter: u32,
    pub percent_lost: u32,
}

pub(crate) struct Relay {
    pub address: SocketAddr,
    pub quality: LinkQuality,
    pub bytes_to_client: usize,
    /// What a listener would have, once it is `Some`: each datagram with its destination.
    #[cfg(test)]
    pub overheard: Option<Vec<(SocketAddr, Vec<u8>)>>,
    socket: Socket,
    server: SocketAddr,
    client: Option<SocketAddr>,
    rng: Rng,
    /// Delayed datagrams, each with the ticks left to wait and its destination.
    held: Vec<(u32, SocketAddr, Vec<u8>)>,
}

impl Relay {
    pub fn before(server: SocketAddr, quality: LinkQuality, seed: u32) -> io::Result<Self> {
        let socket = Socket::bind((Ipv4Addr::LOCALHOST, 0).into())?;
        let (address, rng) = (socket.address(), Rng::new(seed));
        Ok(Self {
            address,
            quality,
            bytes_to_client: 0,
            #[cfg(test)]
            overheard: None,
            socket,
            server,
            client: None,
            rng,
            held: Vec::new(),
        })
    }

    /// Slips in a datagram, as someone on the path could.
    #[cfg(test)]
    pub fn inject(&self, to: SocketAddr, datagram: &[u8]) {
        self.socket.send(to, datagram);
    }

    pub fn tick(&mut self) {
        let mut buffer = [0; 2048];
        while let Received::Datagram { from, bytes } = self.socket.receive(&mut buffer) {
            let to = if from == self.server {
                self.bytes_to_client += bytes.len() + HEADER_BYTES;
                self.client
            } else {
                self.client.get_or_insert(from);
                Some(self.server)
            };
            let LinkQuality { delay, jitter, percent_lost } = self.quality;
            if let Some(to) = to.filter(|_| self.rng.roll(100) >= percent_lost) {
                self.held.push((delay + self.rng.roll(jitter + 1), to, bytes.to_vec()));
            }
        }
        for (_, to, datagram) in self.held.extract_if(.., |(wait, ..)| *wait == 0) {
            self.socket.send(to, &datagram);
            #[cfg(test)]
            if let Some(overheard) = &mut self.overheard {
                overheard.push((to, datagram));
            }
        }
        self.held.iter_mut().for_each(|(wait, ..)| *wait -= 1);
    }
}

pub(crate) struct RelayedClient {
    pub client: Client,
    pub socket: ClientSocket,
    pub relay: Relay,
    bot: Option<Bot>,
}

impl RelayedClient {
    pub fn join(host: &Host, hello: Hello, quality: LinkQuality, seed: u32) -> Result<Self> {
        let server = host.address().ok_or_else(|| Error::new("the server has no socket"))?;
        let relay = Relay::before(server, quality, seed)
            .map_err(|cause| Error::new(format!("cannot open a socket on loopback: {cause}")))?;
        Ok(Self {
            client: Client::new(&hello.name),
            socket: ClientSocket::to(&[relay.address], &hello.password).map_err(NetError::into_error)?,
            relay,
            bot: None,
        })
    }

    pub fn tick(&mut self) {
        self.socket.tick(&mut self.client);
        self.relay.tick();
    }

    /// Runs a tick with a bot at the controls.
    pub fn play(&mut self) {
        if let Some((seat, state)) = self.client.predicted() {
            let input = self.bot.get_or_insert_with(|| Bot::new(seat, Skill::Hard, 0)).input(state);
            self.client.steer(input);
        }
        self.tick();
    }
}
