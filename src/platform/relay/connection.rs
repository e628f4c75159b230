//! One connection to the relay: an HTTP request, and then either a WebSocket or a response. Nothing blocks.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::time::Duration;

use mio::net::TcpStream;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use super::http::{self, Answer, Response, WebFolder};
use super::rooms::{ClientId, Rooms};
use crate::platform::rooms::message::{MAX_PIECE_BYTES, Refusal, Reply, SILENCE_LIMIT};

/// A client has this long to send its request, and then its hello.
const GREETING_LIMIT: Duration = Duration::from_secs(10);
/// Closing with bytes unread would reset the connection, and the client might lose what it was told.
const LINGER: Duration = Duration::from_secs(2);
const HEARTBEAT_PERIOD: Duration = Duration::from_secs(4);
const MAX_MESSAGE_BYTES: usize = MAX_PIECE_BYTES + 16;
/// A player sends 10 messages a second. The bursts let two full logs be sent again after a restart.
const MESSAGE_RATE: Allowance = Allowance::new(60.0, 400.0);
const BYTE_RATE: Allowance = Allowance::new(32_000.0, 2_500_000.0);
/// After writing this much, a connection lets the others have their turn.
const BYTES_PER_TURN: usize = 64 << 10;

/// A token bucket.
#[derive(Clone, Copy)]
struct Allowance {
    per_second: f32,
    burst: f32,
    left: f32,
}

impl Allowance {
    const fn new(per_second: f32, burst: f32) -> Self {
        Self { per_second, burst, left: burst }
    }

    fn refill(&mut self, time: Duration) {
        self.left = (self.left + self.per_second * time.as_secs_f32()).min(self.burst);
    }

    fn spend(&mut self, amount: usize) -> bool {
        self.left -= amount as f32;
        self.left >= 0.0
    }
}

/// Limits the bytes that are read, since endless fragments of one message would never count as messages.
struct MeteredStream {
    stream: TcpStream,
    bytes: Allowance,
}

impl Read for MeteredStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        if self.bytes.spend(count) { Ok(count) } else { Err(ErrorKind::QuotaExceeded.into()) }
    }
}

impl Write for MeteredStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct RoomSocket {
    socket: WebSocket<MeteredStream>,
    code: String,
    messages: Allowance,
    refilled_at: Duration,
    heartbeat_at: Duration,
}

enum Stage {
    Request(TcpStream, Vec<u8>),
    Room(Box<RoomSocket>),
    Response(TcpStream, Response),
    Closing(TcpStream),
}

pub(super) struct Connection {
    stage: Stage,
    /// It is dropped unless it has shown life by then.
    pub deadline: Duration,
    /// Whether it stopped with more to write, so that no event will wake it.
    pub is_busy: bool,
}

/// `None` if the socket is not ready.
fn ready<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(cause) if cause.kind() == ErrorKind::WouldBlock => Ok(None),
        other => other.map(Some),
    }
}

fn socket_ready<T>(result: Result<T, Error>) -> io::Result<Option<T>> {
    ready(result.map_err(|error| match error {
        Error::Io(cause) => cause,
        Error::Capacity(_) | Error::Utf8(_) => ErrorKind::InvalidData.into(),
        other => io::Error::other(other),
    }))
}

impl Connection {
    pub fn new(stream: TcpStream, now: Duration) -> Self {
        Self { stage: Stage::Request(stream, Vec::new()), deadline: now + GREETING_LIMIT, is_busy: false }
    }

    pub fn is_heartbeat_due(&self, now: Duration) -> bool {
        matches!(&self.stage, Stage::Room(room) if now >= room.heartbeat_at)
    }

    /// Does all that can be done without waiting. An error is the end of the connection.
    pub fn run(
        self,
        id: ClientId,
        rooms: &mut Rooms,
        web: Option<&WebFolder>,
        now: Duration,
    ) -> io::Result<Self> {
        let Self { stage, mut deadline, .. } = self;
        let mut is_busy = false;
        let close = |stream: TcpStream| {
            stream.shutdown(Shutdown::Write)?;
            Ok(Self { stage: Stage::Closing(stream), deadline: now + LINGER, is_busy: true })
        };
        let stage = match stage {
            Stage::Request(mut stream, mut head) => {
                let answer = read_request(&mut stream, &mut head, web)?;
                is_busy = answer.is_some();
                match answer {
                    None => Stage::Request(stream, head),
                    Some(Answer::Respond(response)) => Stage::Response(stream, response),
                    Some(Answer::Upgrade { code, response, request_bytes }) => {
                        // A new socket's buffer has room for it.
                        stream.write_all(response.as_bytes())?;
                        Stage::Room(RoomSocket::new(stream, head.split_off(request_bytes), code, now).into())
                    }
                }
            }
            Stage::Room(mut room) => {
                if room.read(id, rooms, now)? && rooms.has(id) {
                    deadline = now + SILENCE_LIMIT;
                }
                match room.write(id, rooms, now)? {
                    Written::Refusal => return close(room.socket.into_inner().stream),
                    written => is_busy = written == Written::Some,
                }
                Stage::Room(room)
            }
            Stage::Response(mut stream, mut response) => {
                let Some(bytes) = response.unsent(BYTES_PER_TURN)? else { return close(stream) };
                if let Some(count) = ready(stream.write(bytes))? {
                    response.mark_sent(count);
                    deadline = now + SILENCE_LIMIT;
                    is_busy = true;
                }
                Stage::Response(stream, response)
            }
            Stage::Closing(mut stream) => {
                match ready(stream.read(&mut [0; 4096]))? {
                    Some(0) => return Err(ErrorKind::UnexpectedEof.into()),
                    count => is_busy = count.is_some(),
                }
                Stage::Closing(stream)
            }
        };
        Ok(Self { stage, deadline, is_busy })
    }
}

fn read_request(
    stream: &mut TcpStream,
    head: &mut Vec<u8>,
    web: Option<&WebFolder>,
) -> io::Result<Option<Answer>> {
    let mut buffer = [0; 2048];
    while let Some(count) = ready(stream.read(&mut buffer))? {
        if count == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        head.extend(&buffer[..count]);
        if let Some(answer) = http::answer(head, web) {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}

#[derive(PartialEq, Eq)]
enum Written {
    /// All that there is, or that the socket takes for now.
    All,
    Some,
    Refusal,
}

impl RoomSocket {
    fn new(stream: TcpStream, already_read: Vec<u8>, code: String, now: Duration) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(1024)
            .max_write_buffer_size(4 * MAX_MESSAGE_BYTES)
            .write_buffer_size(2 * MAX_MESSAGE_BYTES)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let stream = MeteredStream { stream, bytes: BYTE_RATE };
        Self {
            socket: WebSocket::from_partially_read(stream, already_read, Role::Server, Some(config)),
            code,
            messages: MESSAGE_RATE,
            refilled_at: now,
            heartbeat_at: now + HEARTBEAT_PERIOD,
        }
    }

    /// Returns whether anything came.
    fn read(&mut self, id: ClientId, rooms: &mut Rooms, now: Duration) -> io::Result<bool> {
        let time = now.saturating_sub(std::mem::replace(&mut self.refilled_at, now));
        self.messages.refill(time);
        self.socket.get_mut().bytes.refill(time);
        let mut has_heard = false;
        let refusal = loop {
            match socket_ready(self.socket.read()) {
                Ok(None) => return Ok(has_heard),
                Ok(Some(_)) if !self.messages.spend(1) => break Refusal::TooFast,
                Ok(Some(Message::Binary(message))) => rooms.receive(id, &self.code, &message, now),
                Ok(Some(Message::Text(_))) => break Refusal::Malformed,
                Ok(Some(_)) => {}
                Err(cause) if cause.kind() == ErrorKind::QuotaExceeded => break Refusal::TooFast,
                Err(cause) if cause.kind() == ErrorKind::InvalidData => break Refusal::Malformed,
                Err(cause) => return Err(cause),
            }
            has_heard = true;
        };
        rooms.refuse(id, refusal);
        Ok(false)
    }

    /// Takes a message from the room only once the one before has gone, so a slow client has no queue.
    fn write(&mut self, id: ClientId, rooms: &mut Rooms, now: Duration) -> io::Result<Written> {
        let mut bytes = 0;
        while socket_ready(self.socket.flush())?.is_some() {
            if bytes >= BYTES_PER_TURN {
                return Ok(Written::Some);
            }
            let reply = match rooms.next_reply(id) {
                Some(reply) => reply,
                None if now >= self.heartbeat_at => Reply::Heartbeat,
                None => break,
            };
            // A browser answers a ping even while its page is hidden.
            if now >= self.heartbeat_at {
                self.heartbeat_at = now + HEARTBEAT_PERIOD;
                socket_ready(self.socket.write(Message::Ping(Default::default())))?;
            }
            let message = reply.encode();
            bytes += message.len();
            socket_ready(self.socket.write(Message::binary(message)))?;
            if matches!(reply, Reply::Refused(_)) {
                socket_ready(self.socket.close(None))?;
                return Ok(Written::Refusal);
            }
        }
        Ok(Written::All)
    }
}
