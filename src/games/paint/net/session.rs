//! Runs a server or a client. A networked game ticks on its own thread, so that the window cannot stall it.

use core::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::server::Server;
use super::udp::{ClientSocket, LOCAL, ServerSocket, TICK};
use super::{Client, Hello, HostOptions, NetError, RenderState, ServerEvent, find_addresses};
use crate::games::paint::rules::Lesson;
use crate::platform::clock::{self, Stopwatch};
use crate::platform::service::{Routine, Service};

/// After a longer stall than this, as in a suspend, the missed ticks are dropped.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// An idle server sleeps this many ticks at a time.
const TICKS_PER_IDLE_SLEEP: u32 = 12;

/// Keeps a loop at the fixed tick rate.
pub(crate) struct TickSchedule {
    due: Duration,
}

impl TickSchedule {
    pub fn start() -> Self {
        Self { due: clock::now() }
    }

    /// Call after each tick. Returns how long to wait before the next. An idle server runs its ticks in bursts.
    pub fn next_wait(&mut self, is_idle: bool) -> Duration {
        let now = clock::now();
        self.due = if now > self.due + MAX_CATCH_UP { now } else { self.due + TICK };
        if is_idle && self.due > now { TICK * TICKS_PER_IDLE_SLEEP } else { self.due.saturating_sub(now) }
    }
}

/// A server with its transports: UDP, and an in-process link that carries the same messages.
pub(crate) struct Host {
    pub(super) server: Server,
    socket: Option<ServerSocket>,
}

impl Host {
    pub fn listen(options: HostOptions, address: SocketAddr) -> Result<Self, NetError> {
        Ok(Self {
            socket: Some(ServerSocket::open(address, &options.password)?),
            server: Server::new(options),
        })
    }

    pub fn address(&self) -> Option<SocketAddr> {
        self.socket.as_ref().map(|socket| socket.address)
    }

    pub fn has_no_peers(&self) -> bool {
        self.server.has_no_peers()
    }

    pub fn tick(&mut self) -> Vec<ServerEvent> {
        self.tick_with_local(None)
    }

    fn tick_with_local(&mut self, mut local: Option<&mut Client>) -> Vec<ServerEvent> {
        if let Some(message) = local.as_mut().and_then(|client| client.tick()) {
            self.server.receive(LOCAL, &message);
        }
        if let Some(socket) = &mut self.socket {
            socket.receive(&mut self.server);
        }
        self.server.tick();
        for (_, message) in self.server.outbox.extract_if(.., |(id, _)| *id == LOCAL) {
            if let Some(client) = &mut local {
                client.receive(&message);
            }
        }
        let (messages, disconnected) =
            (std::mem::take(&mut self.server.outbox), std::mem::take(&mut self.server.disconnected));
        if let Some(socket) = &mut self.socket {
            socket.send(messages, &disconnected);
        }
        std::mem::take(&mut self.server.server_events)
    }
}

enum Link {
    Local(Box<Host>),
    Remote(Box<ClientSocket>),
    /// The server's name is being looked up.
    Resolving,
    Ended,
}

struct Connection {
    client: Client,
    link: Link,
    /// When the latest tick ran.
    ticked_at: Stopwatch,
}

impl Connection {
    fn new(name: &str, link: Link) -> Self {
        Self { client: Client::new(name), link, ticked_at: Stopwatch::start() }
    }

    /// Runs one tick. Returns false once the link has ended.
    fn tick(&mut self) -> bool {
        self.ticked_at = Stopwatch::start();
        match &mut self.link {
            Link::Local(host) => drop(host.tick_with_local(Some(&mut self.client))),
            Link::Remote(socket) => socket.tick(&mut self.client),
            Link::Resolving | Link::Ended => return false,
        }
        if self.client.error.is_some() {
            self.link = Link::Ended;
        }
        true
    }
}

fn lock(connection: &Mutex<Connection>) -> MutexGuard<'_, Connection> {
    connection.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ticks a networked game.
struct Ticker {
    connection: Arc<Mutex<Connection>>,
    schedule: TickSchedule,
}

impl Routine for Ticker {
    type Message = ();

    fn wake(&mut self) -> Option<Duration> {
        lock(&self.connection).tick().then(|| self.schedule.next_wait(false))
    }
}

/// One player's connection to a game, wherever its server is.
pub(crate) struct Session {
    connection: Arc<Mutex<Connection>>,
    /// A solo game has none, and runs on the frames' ticks.
    ticker: Option<Service<()>>,
    /// The address that the server listens on, if this player hosts.
    pub listening: Option<SocketAddr>,
}

impl Session {
    fn with_local_host(mut host: Host, name: &str) -> Self {
        host.server.connect(LOCAL);
        let listening = host.address();
        let mut connection = Connection::new(name, Link::Local(Box::new(host)));
        while !connection.client.is_seated() && connection.tick() {}
        Self { connection: Arc::new(Mutex::new(connection)), ticker: None, listening }
    }

    pub fn solo(options: HostOptions, name: &str) -> Self {
        Self::with_local_host(Host { server: Server::new(options), socket: None }, &super::clean_name(name))
    }

    /// A solo game whose first match starts with the [`Lesson`].
    pub fn with_lesson(options: HostOptions, name: &str) -> Self {
        let session = Self::solo(options, name);
        if let Link::Local(host) = &mut lock(&session.connection).link {
            host.server.lesson = Some(Lesson::start(&mut host.server.game.state));
        }
        session
    }

    pub fn lesson(&self) -> Option<Lesson> {
        if let Link::Local(host) = &lock(&self.connection).link { host.server.lesson } else { None }
    }

    /// The match to draw. A solo game ticks with the frames, and uses their `tick_fraction`. A networked one
    /// ticks on its own thread, so its fraction comes from the time since its latest tick.
    pub(in crate::games::paint) fn render_state(&self, tick_fraction: f32) -> Option<RenderState> {
        let connection = lock(&self.connection);
        let own_fraction = connection.ticked_at.elapsed().div_duration_f32(TICK).min(1.0);
        connection.client.render_state(if self.is_solo() { tick_fraction } else { own_fraction })
    }

    pub fn host(options: HostOptions, name: &str, address: SocketAddr) -> Result<Self, NetError> {
        let hello = Hello::new(name, &options.password)?;
        Self::with_local_host(Host::listen(options, address)?, &hello.name).run(|_| {})
    }

    /// Starts to join and returns at once. The client reports success or failure later.
    pub fn join(address: &str, hello: Hello) -> Result<Self, NetError> {
        let connection = Arc::new(Mutex::new(Connection::new(&hello.name, Link::Resolving)));
        let address = address.to_owned();
        Self { connection, ticker: None, listening: None }.run(move |connection| {
            let socket =
                find_addresses(&address).and_then(|addresses| ClientSocket::to(&addresses, &hello.password));
            let mut connection = lock(connection);
            match socket {
                Ok(socket) if matches!(connection.link, Link::Resolving) => {
                    connection.link = Link::Remote(Box::new(socket))
                }
                Ok(_) => {}
                Err(error) => connection.client.fail(error),
            }
        })
    }

    fn run(mut self, prepare: impl FnOnce(&Mutex<Connection>) + Send + 'static) -> Result<Self, NetError> {
        let connection = Arc::clone(&self.connection);
        let ticker = Service::start("paint war", move || {
            prepare(&connection);
            Ticker { connection, schedule: TickSchedule::start() }
        });
        self.ticker = Some(ticker.map_err(|cause| NetError::NoThread(cause.to_string()))?);
        Ok(self)
    }

    /// Blocks until the server has given a seat, refused, or timed out. Calls `on_full` if it has to wait for
    /// a seat to become free.
    pub fn wait_for_a_seat(&self, on_full: impl FnOnce()) -> Result<(), NetError> {
        let mut on_full = Some(on_full);
        loop {
            match self.with_client(|client| {
                (client.error.clone(), client.is_seated(), client.is_waiting_for_a_seat())
            }) {
                (Some(error), ..) => return Err(error),
                (None, true, _) => return Ok(()),
                (None, false, is_full) => {
                    if let Some(tell) = on_full.take_if(|_| is_full) {
                        tell();
                    }
                }
            }
            clock::sleep(TICK);
        }
    }

    pub fn is_solo(&self) -> bool {
        self.ticker.is_none()
    }

    pub fn is_guest(&self) -> bool {
        !self.is_solo() && self.listening.is_none()
    }

    /// Runs a solo game's ticks. It does nothing in a networked game.
    pub fn advance(&self, ticks: u32) {
        if self.is_solo() {
            let mut connection = lock(&self.connection);
            for _ in 0..ticks {
                connection.tick();
            }
        }
    }

    /// Has the next match start at the next tick, if the server is in this process.
    pub fn ask_for_next_match(&self) {
        if let Link::Local(host) = &mut lock(&self.connection).link {
            host.server.ask_for_next_match();
        }
    }

    pub(in crate::games::paint) fn with_client<T>(&self, visit: impl FnOnce(&mut Client) -> T) -> T {
        let has_ended = self.ticker.as_ref().is_some_and(Service::has_ended);
        let mut connection = lock(&self.connection);
        if has_ended {
            connection.client.fail(NetError::Lost);
        }
        visit(&mut connection.client)
    }

    /// Says goodbye and frees the port at once.
    pub fn end(&self) {
        lock(&self.connection).link = Link::Ended;
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.end();
    }
}
