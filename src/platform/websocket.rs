//! A WebSocket client that never blocks, for `ws://` and `wss://`. It carries binary messages only, on a thread of
//! its own, so it answers pings whatever the frames do.

use std::io::{ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, TryRecvError, channel, sync_channel};
use std::time::Duration;

use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, HandshakeError, Message};

use super::tasks;

/// For each address of the host, and for each step of the handshakes.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// A message goes out at once, and one that comes in waits at most this long.
const READ_PERIOD: Duration = Duration::from_millis(8);
const MAX_MESSAGE_BYTES: usize = 16 << 10;
/// With this many messages unread, the connection is given up.
const MAX_WAITING_MESSAGES: usize = 8192;

pub(crate) enum Event {
    Message(Vec<u8>),
    /// The connection has ended or could not be made, for this reason.
    Closed(String),
}

trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

type Socket = tungstenite::WebSocket<Box<dyn Stream>>;

/// Dropping it closes the connection, after what has been sent.
pub(crate) struct WebSocket {
    outgoing: Sender<Vec<u8>>,
    incoming: Receiver<Event>,
}

impl WebSocket {
    /// Returns at once. What is sent before the connection is open waits for it.
    pub fn connect(url: &str) -> Self {
        let (outgoing, to_send) = channel();
        let (events, incoming) = sync_channel(MAX_WAITING_MESSAGES);
        let url = url.to_owned();
        // With no thread both channels are dropped, which `poll` reports.
        let _ = tasks::start_thread("websocket", move || {
            if let Err(cause) = open(&url).and_then(|socket| carry(socket, &to_send, &events)) {
                let _ = events.try_send(Event::Closed(cause));
            }
        });
        Self { outgoing, incoming }
    }

    pub fn send(&self, message: Vec<u8>) {
        let _ = self.outgoing.send(message);
    }

    pub fn poll(&mut self) -> Option<Event> {
        match self.incoming.try_recv() {
            Ok(event) => Some(event),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Event::Closed("the connection has ended".to_owned())),
        }
    }
}

fn open(url: &str) -> Result<Socket, String> {
    let uri = url.parse::<Uri>().map_err(|cause| cause.to_string())?;
    let is_secure = uri.scheme_str() == Some("wss");
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let port = uri.port_u16().unwrap_or(if is_secure { 443 } else { 80 });
    let tcp = reach(host, port).map_err(|cause| cause.to_string())?;
    let handle = tcp.try_clone().map_err(|cause| cause.to_string())?;
    let stream: Box<dyn Stream> = match is_secure {
        true => Box::new(rustls::StreamOwned::new(start_tls(host)?, tcp)),
        false => Box::new(tcp),
    };
    let config = WebSocketConfig::default()
        .read_buffer_size(4096)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let (socket, _) =
        tungstenite::client::client_with_config(uri, stream, Some(config)).map_err(|cause| match cause {
            HandshakeError::Interrupted(_) => "it does not answer".to_owned(),
            HandshakeError::Failure(Error::Http(response)) => format!("it answers {}", response.status()),
            HandshakeError::Failure(cause) => describe(cause),
        })?;
    handle.set_nonblocking(true).map_err(|cause| cause.to_string())?;
    Ok(socket)
}

fn reach(host: &str, port: u16) -> std::io::Result<TcpStream> {
    let mut failure = ErrorKind::NotFound.into();
    for address in (host, port).to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
            Ok(tcp) => {
                tcp.set_nodelay(true)?;
                tcp.set_read_timeout(Some(CONNECT_TIMEOUT))?;
                tcp.set_write_timeout(Some(CONNECT_TIMEOUT))?;
                return Ok(tcp);
            }
            Err(cause) => failure = cause,
        }
    }
    Err(failure)
}

/// Trusts the system's certificates, or those that `SSL_CERT_FILE` or `SSL_CERT_DIR` names.
fn start_tls(host: &str) -> Result<rustls::ClientConnection, String> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(
        deprecated,
        reason = "it lacks only post-quantum key exchange, and aws-lc would slow every first build"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let builder = rustls::ClientConfig::builder_with_provider(Arc::new(provider));
    let builder = builder.with_safe_default_protocol_versions().map_err(|cause| cause.to_string())?;
    let config = builder.with_root_certificates(roots).with_no_client_auth();
    let name = host.to_owned().try_into().map_err(|_| format!("{host} is not a host's name"))?;
    rustls::ClientConnection::new(Arc::new(config), name).map_err(|cause| cause.to_string())
}

fn describe(error: Error) -> String {
    match error {
        Error::Io(cause) => cause.to_string(),
        other => other.to_string(),
    }
}

/// `None` if the socket is not ready.
fn unless_blocked<T>(result: Result<T, Error>) -> Result<Option<T>, String> {
    match result {
        Err(Error::Io(cause)) if cause.kind() == ErrorKind::WouldBlock => Ok(None),
        other => other.map(Some).map_err(describe),
    }
}

fn carry(mut socket: Socket, to_send: &Receiver<Vec<u8>>, events: &SyncSender<Event>) -> Result<(), String> {
    loop {
        match to_send.recv_timeout(READ_PERIOD) {
            // A message that the socket is not ready for stays in its buffer.
            Ok(message) => drop(unless_blocked(socket.write(Message::binary(message)))?),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return socket.close(None).map_err(describe),
        }
        unless_blocked(socket.flush())?;
        while let Some(message) = unless_blocked(socket.read())? {
            if let Message::Binary(bytes) = message {
                events.try_send(Event::Message(bytes.into())).map_err(|cause| cause.to_string())?;
            }
        }
    }
}
