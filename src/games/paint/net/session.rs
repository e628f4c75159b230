//! Runs a server or a client. Whatever has a socket keeps its own time, so no window can hold it up.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::server::Server;
use super::udp::{ClientSocket, LOCAL, ServerSocket, TICK};
use super::{Client, Hello, News, Terms, Trouble, find_address};

/// After a longer halt than this, as in a suspend, the lost time is not made up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);
/// A server with nobody on it runs this many ticks at a time.
const TICKS_PER_NAP: u32 = 12;

/// Calls `tick` at the fixed rate, until it returns `None`. It returns whether it is idle.
pub(crate) fn keep_pace(mut tick: impl FnMut() -> Option<bool>) {
    let mut due = Instant::now();
    while let Some(is_idle) = tick() {
        let now = Instant::now();
        due = if now > due + LONGEST_CATCH_UP { now } else { due + TICK };
        if let Some(wait) = due.checked_duration_since(now) {
            std::thread::sleep(if is_idle { TICK * TICKS_PER_NAP } else { wait });
        }
    }
}

/// A server with its links: UDP, and one in this process that carries the same messages.
pub(crate) struct Host {
    pub(super) server: Server,
    socket: Option<ServerSocket>,
}

impl Host {
    pub fn listen(terms: Terms, address: SocketAddr) -> Result<Self, Trouble> {
        Ok(Self { socket: Some(ServerSocket::open(address)?), server: Server::new(terms) })
    }

    pub fn address(&self) -> Option<SocketAddr> {
        self.socket.as_ref().map(|socket| socket.address)
    }

    pub fn is_deserted(&self) -> bool {
        self.server.is_deserted()
    }

    pub fn tick(&mut self) -> Vec<News> {
        self.tick_beside(None)
    }

    fn tick_beside(&mut self, mut local: Option<&mut Client>) -> Vec<News> {
        if let Some(message) = local.as_mut().and_then(|client| client.tick()) {
            self.server.receive(LOCAL, &message);
        }
        self.socket.iter_mut().for_each(|socket| socket.receive(&mut self.server));
        self.server.tick();
        for (_, message) in self.server.outbox.extract_if(.., |(id, _)| *id == LOCAL) {
            local.iter_mut().for_each(|client| client.receive(&message));
        }
        let (messages, dismissed) =
            (std::mem::take(&mut self.server.outbox), std::mem::take(&mut self.server.dismissed));
        if let Some(socket) = &mut self.socket {
            socket.send(messages, &dismissed);
        }
        std::mem::take(&mut self.server.news)
    }
}

enum Link {
    Here(Box<Host>),
    There(Box<ClientSocket>),
    /// The server's name is being looked up.
    Seeking,
    Ended,
}

struct Live {
    client: Client,
    link: Link,
}

impl Live {
    /// Returns whether there is any point in another.
    fn tick(&mut self) -> bool {
        match &mut self.link {
            Link::Here(host) => drop(host.tick_beside(Some(&mut self.client))),
            Link::There(line) => line.tick(&mut self.client),
            Link::Seeking | Link::Ended => return false,
        }
        if self.client.trouble.is_some() {
            self.link = Link::Ended;
        }
        true
    }
}

fn lock(live: &Mutex<Live>) -> MutexGuard<'_, Live> {
    live.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One player's part in a game, wherever its server is.
pub(crate) struct Session {
    live: Arc<Mutex<Live>>,
    /// A solo game has none, and runs on the frames' ticks.
    thread: Option<std::thread::JoinHandle<()>>,
    /// Where it listens, if this player hosts others.
    pub listening: Option<SocketAddr>,
}

impl Session {
    fn beside(mut host: Host, hello: Hello) -> Self {
        host.server.connect(LOCAL);
        let listening = host.address();
        let mut live = Live { client: Client::new(hello), link: Link::Here(Box::new(host)) };
        while !live.client.is_seated() && live.tick() {}
        Self { live: Arc::new(Mutex::new(live)), thread: None, listening }
    }

    pub fn solo(terms: Terms, name: &str) -> Self {
        let hello = Hello { name: super::plain_name(name), password: terms.password.clone() };
        Self::beside(Host { server: Server::new(terms), socket: None }, hello)
    }

    pub fn host(terms: Terms, name: &str, address: SocketAddr) -> Result<Self, Trouble> {
        let hello = Hello::new(name, &terms.password)?;
        Self::beside(Host::listen(terms, address)?, hello).run(|_| {})
    }

    /// Returns at once. The client learns how it went.
    pub fn join(address: &str, hello: Hello) -> Result<Self, Trouble> {
        let live = Arc::new(Mutex::new(Live { client: Client::new(hello), link: Link::Seeking }));
        let address = address.to_owned();
        Self { live, thread: None, listening: None }.run(move |live| {
            let line = find_address(&address).and_then(ClientSocket::to);
            let mut live = lock(live);
            match line {
                Ok(line) if matches!(live.link, Link::Seeking) => live.link = Link::There(Box::new(line)),
                Ok(_) => {}
                Err(trouble) => live.client.give_up(trouble),
            }
        })
    }

    fn run(mut self, prepare: impl FnOnce(&Mutex<Live>) + Send + 'static) -> Result<Self, Trouble> {
        let live = Arc::clone(&self.live);
        let work = move || {
            prepare(&live);
            keep_pace(|| lock(&live).tick().then_some(false));
        };
        let thread = std::thread::Builder::new().name("paint war".into()).spawn(work);
        self.thread = Some(thread.map_err(|cause| Trouble::NoThread(cause.to_string()))?);
        Ok(self)
    }

    /// Blocks until the server has answered, or has not.
    pub fn wait_for_a_seat(&self) -> Result<(), Trouble> {
        loop {
            match self.with_client(|client| (client.trouble.clone(), client.is_seated())) {
                (Some(trouble), _) => return Err(trouble),
                (None, true) => return Ok(()),
                (None, false) => std::thread::sleep(TICK),
            }
        }
    }

    pub fn is_solo(&self) -> bool {
        self.thread.is_none()
    }

    pub fn is_guest(&self) -> bool {
        !self.is_solo() && self.listening.is_none()
    }

    /// Only a solo game waits for this.
    pub fn advance(&self, ticks: u32) {
        if self.is_solo() {
            let mut live = lock(&self.live);
            for _ in 0..ticks {
                live.tick();
            }
        }
    }

    /// Only where the server is in this process.
    pub fn next_match(&self) {
        if let Link::Here(host) = &mut lock(&self.live).link {
            host.server.next_match();
        }
    }

    pub(in crate::games::paint) fn with_client<T>(&self, visit: impl FnOnce(&mut Client) -> T) -> T {
        let has_ended = self.thread.as_ref().is_some_and(|thread| thread.is_finished());
        let mut live = lock(&self.live);
        if has_ended {
            live.client.give_up(Trouble::Lost);
        }
        visit(&mut live.client)
    }

    /// Says goodbye and frees the port at once.
    pub fn end(&self) {
        lock(&self.live).link = Link::Ended;
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.end();
    }
}
