//! The relay: a WebSocket server that holds [rooms](super::rooms), on one thread that never waits for a client.

mod connection;
mod http;
mod local;
mod rooms;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::time::Duration;

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};

use self::connection::Connection;
use self::http::Response;
pub(crate) use self::http::WebFolder;
pub(crate) use self::local::LocalRelay;
use self::rooms::{ClientId, Rooms};
use super::clock;
use crate::base::error::{Error, Result};

pub(crate) const MAX_ROOMS: usize = 2000;
pub(crate) const MAX_CONNECTIONS: usize = 5000;
const LISTENER: Token = Token(0);
/// The longest that [`Relay::turn`] waits.
const TURN: Duration = Duration::from_millis(100);
const SWEEP_PERIOD: Duration = Duration::from_secs(1);
const ACCEPTS_PER_TURN: usize = 256;
/// Of the files that the process may open, these are left for the rest of the program.
const SPARE_FILES: usize = 128;

pub(crate) struct RelayOptions {
    pub web: Option<WebFolder>,
    pub max_rooms: usize,
    pub max_connections: usize,
}

impl Default for RelayOptions {
    fn default() -> Self {
        Self { web: None, max_rooms: MAX_ROOMS, max_connections: MAX_CONNECTIONS }
    }
}

pub(crate) struct Relay {
    pub address: SocketAddr,
    /// What was asked for, or fewer if the system allows fewer.
    pub max_connections: usize,
    web: Option<WebFolder>,
    poll: Poll,
    events: Events,
    listener: TcpListener,
    may_accept: bool,
    connections: HashMap<ClientId, Connection>,
    newest: ClientId,
    rooms: Rooms,
    sweep_at: Duration,
}

/// Raises the limit on open files, which is often 1024, toward `wanted`. Returns how many may be open.
pub(crate) fn allow_open_files(wanted: usize) -> usize {
    #[cfg(unix)]
    {
        use nix::sys::resource::{Resource, getrlimit, rlim_t, setrlimit};
        if let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_NOFILE) {
            let raised = hard.min(wanted as rlim_t).max(soft);
            let allowed = setrlimit(Resource::RLIMIT_NOFILE, raised, hard).map_or(soft, |()| raised);
            return allowed.min(wanted as rlim_t) as usize;
        }
    }
    wanted
}

impl Relay {
    /// Port 0 takes any free one.
    pub fn bind(wanted: SocketAddr, options: RelayOptions) -> Result<Self> {
        Self::listen(wanted, options).map_err(|cause| match cause.kind() {
            ErrorKind::AddrInUse => Error::new(format!("port {} is in use; choose another", wanted.port())),
            _ => Error::new(format!("cannot listen on {wanted}: {cause}")),
        })
    }

    fn listen(wanted: SocketAddr, options: RelayOptions) -> io::Result<Self> {
        let mut listener = TcpListener::bind(wanted)?;
        let poll = Poll::new()?;
        poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
        // A download holds its file open beside its socket.
        let files_each = 1 + usize::from(options.web.is_some());
        let files = allow_open_files(files_each * options.max_connections + SPARE_FILES);
        Ok(Self {
            address: listener.local_addr()?,
            max_connections: files.saturating_sub(SPARE_FILES) / files_each,
            web: options.web,
            poll,
            events: Events::with_capacity(1024),
            listener,
            may_accept: true,
            connections: HashMap::new(),
            newest: LISTENER.0,
            rooms: Rooms::new(options.max_rooms),
            sweep_at: Duration::ZERO,
        })
    }

    /// Waits a moment for something to do, and does it.
    pub fn turn(&mut self) -> Result<()> {
        let has_work = self.may_accept || !self.rooms.woken.is_empty();
        match self.poll.poll(&mut self.events, Some(if has_work { Duration::ZERO } else { TURN })) {
            Err(cause) if cause.kind() != ErrorKind::Interrupted => {
                return Err(Error::new(format!("the relay cannot wait for its sockets: {cause}")));
            }
            _ => {}
        }
        let now = clock::now();
        let mut due: BTreeSet<_> = std::mem::take(&mut self.rooms.woken);
        due.extend(self.events.iter().map(|event| event.token().0));
        if due.remove(&LISTENER.0) | self.may_accept {
            self.accept(now);
        }
        for id in due {
            self.run(id, now);
        }
        if now >= self.sweep_at {
            self.sweep(now);
        }
        Ok(())
    }

    fn accept(&mut self, now: Duration) {
        self.may_accept = false;
        for _ in 0..ACCEPTS_PER_TURN {
            // After any error but the usual one, the next sweep tries again.
            let Ok((mut stream, _)) = self.listener.accept() else { return };
            if self.connections.len() >= self.max_connections {
                let _ = turn_away(stream);
                continue;
            }
            self.newest += 1;
            let interest = Interest::READABLE | Interest::WRITABLE;
            let registered = self.poll.registry().register(&mut stream, Token(self.newest), interest);
            if registered.and(stream.set_nodelay(true)).is_ok() {
                self.connections.insert(self.newest, Connection::new(stream, now));
            }
        }
        self.may_accept = true;
    }

    fn run(&mut self, id: ClientId, now: Duration) {
        let Some(connection) = self.connections.remove(&id) else { return };
        match connection.run(id, &mut self.rooms, self.web.as_ref(), now) {
            Ok(connection) => {
                if connection.is_busy {
                    self.rooms.woken.insert(id);
                }
                self.connections.insert(id, connection);
            }
            Err(_) => self.rooms.disconnect(id),
        }
    }

    fn sweep(&mut self, now: Duration) {
        self.sweep_at = now + SWEEP_PERIOD;
        self.may_accept = true;
        for (id, _) in self.connections.extract_if(|_, connection| now > connection.deadline) {
            self.rooms.disconnect(id);
        }
        let quiet = self.connections.iter().filter(|(_, connection)| connection.is_heartbeat_due(now));
        self.rooms.woken.extend(quiet.map(|(&id, _)| id));
        self.rooms.sweep(now);
    }
}

fn turn_away(mut stream: TcpStream) -> io::Result<()> {
    let mut response = Response::text("503 Service Unavailable", "The relay is full. Try again later.\n");
    stream.write_all(response.unsent(0)?.unwrap_or_default())?;
    // A request that is left unread makes the system reset the connection.
    stream.read(&mut [0; 4096]).map(drop)
}
