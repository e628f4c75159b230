//! Time is counted in ticks here, so a slow machine changes nothing. Every socket is on loopback.

mod bad_clients;
mod links;
mod messages;
mod secrecy;

use glam::Vec2;

use super::message::{Reply, Request};
use super::relay::{LinkQuality, RelayedClient};
use super::server::Server;
use super::*;
use crate::games::paint::rules::*;

const PERFECT_LINK: LinkQuality = LinkQuality { delay: 0, jitter: 0, percent_lost: 0 };

fn options(password: &str) -> HostOptions {
    HostOptions {
        config: MatchConfig::with_teleport(2),
        skill: Skill::Hard,
        seed: 3,
        password: password.to_owned(),
    }
}

/// A real server and its real clients.
struct Network {
    host: Host,
    guests: Vec<RelayedClient>,
    server_events: Vec<ServerEvent>,
}

impl Network {
    fn new(password: &str) -> Self {
        let host = Host::listen(options(password), (Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        Self { host, guests: Vec::new(), server_events: Vec::new() }
    }

    fn invite(&mut self, name: &str, password: &str, quality: LinkQuality) {
        let hello = Hello::new(name, password).unwrap();
        self.guests.push(RelayedClient::join(&self.host, hello, quality, self.guests.len() as u32).unwrap());
    }

    /// Connects a new client, and returns its error if it is refused.
    fn admit(&mut self, name: &str, password: &str) -> Option<NetError> {
        self.invite(name, password, PERFECT_LINK);
        self.run(ticks(0.5), RelayedClient::tick);
        self.guests.last().unwrap().client.error.clone()
    }

    fn run(&mut self, ticks: u32, mut each: impl FnMut(&mut RelayedClient)) {
        for _ in 0..ticks {
            self.guests.iter_mut().for_each(&mut each);
            self.server_events.extend(self.host.tick());
        }
    }

    fn state(&mut self) -> &mut State {
        &mut self.host.server.game.state
    }
}
