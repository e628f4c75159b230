//! Time is counted in ticks here, so a slow machine changes nothing. Every socket is on loopback.

mod distrust;
mod links;
mod messages;

use glam::Vec2;

use super::message::{Reply, Request};
use super::relay::{Guest, Weather};
use super::server::Server;
use super::*;
use crate::games::paint::rules::*;

const CALM: Weather = Weather { delay: 0, jitter: 0, percent_lost: 0 };

fn terms(password: &str) -> Terms {
    Terms { setup: Setup::with_teleport(2), skill: Skill::Hard, seed: 3, password: password.to_owned() }
}

/// A real server and its real clients.
struct Party {
    host: Host,
    guests: Vec<Guest>,
    news: Vec<News>,
}

impl Party {
    fn new(password: &str) -> Self {
        let host = Host::listen(terms(password), (Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        Self { host, guests: Vec::new(), news: Vec::new() }
    }

    fn invite(&mut self, name: &str, password: &str, weather: Weather) {
        let hello = Hello::new(name, password).unwrap();
        self.guests.push(Guest::join(&self.host, hello, weather, self.guests.len() as u32).unwrap());
    }

    /// Returns the new guest's trouble.
    fn admit(&mut self, name: &str, password: &str) -> Option<Trouble> {
        self.invite(name, password, CALM);
        self.run(ticks(0.5), Guest::tick);
        self.guests.last().unwrap().client.trouble.clone()
    }

    fn run(&mut self, ticks: u32, mut each: impl FnMut(&mut Guest)) {
        for _ in 0..ticks {
            self.guests.iter_mut().for_each(&mut each);
            self.news.extend(self.host.tick());
        }
    }

    fn state(&mut self) -> &mut State {
        &mut self.host.server.game.state
    }
}
