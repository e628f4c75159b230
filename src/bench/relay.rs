//! `relay --bench`: what many games at once cost a relay. docs/remote.md gives the method.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

use crate::base::clock::TICKS_PER_SECOND;
use crate::base::error::{Error, Result};
use crate::games::bingo::remote::SEND_PERIOD;
use crate::games::bingo::remote::record::{Entry, encode_place};
use crate::platform::clock::{self, Stopwatch};
use crate::platform::relay::allow_open_files;
use crate::platform::rooms::message::{Hello, Piece, Reply, Request};
use crate::platform::timings::Metric;

/// For the last messages to arrive.
const DRAIN_TIME: Duration = Duration::from_secs(20);
/// The messages of one pour of 800 grains.
const SENDS_PER_TURN: u32 = 23;
/// Each log starts with this much, which is what a player writes in 20 full turns.
const EARLIER_BYTES: usize = 16_000;
/// IPv4 and TCP with timestamps.
const HEADER_BYTES: usize = 52;

/// Counts what crosses a socket, either way.
struct Counted {
    stream: TcpStream,
    bytes: usize,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).inspect(|count| self.bytes += count)
    }
}

impl Write for Counted {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes).inspect(|count| self.bytes += count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Player {
    socket: WebSocket<Counted>,
    messages: usize,
    written: usize,
    /// The end of each piece of the other's log that is on its way here, and when it was sent.
    expected: VecDeque<(usize, Duration)>,
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the relay's benchmark failed: {cause}"))
}

impl Player {
    /// Returns once it has its seat.
    fn join(address: &str, room: usize, key: u128) -> Result<Self> {
        let stream = TcpStream::connect(address).map_err(failed)?;
        stream.set_nodelay(true).and(stream.set_read_timeout(Some(DRAIN_TIME))).map_err(failed)?;
        let config = WebSocketConfig::default().read_buffer_size(1024);
        let url = format!("ws://{address}/room-{room}");
        let (socket, _) =
            tungstenite::client::client_with_config(url, Counted { stream, bytes: 0 }, Some(config))
                .map_err(failed)?;
        let mut player = Self { socket, messages: 0, written: 0, expected: VecDeque::new() };
        player.send(&Request::Hello(Hello { key, ..Hello::default() }))?;
        match Reply::decode(&player.socket.read().map_err(failed)?.into_data()) {
            Some(Reply::Status(_)) => player.socket.get_ref().stream.set_nonblocking(true).map_err(failed)?,
            other => return Err(failed(format_args!("it answered {other:?}"))),
        }
        Ok(player)
    }

    fn send(&mut self, request: &Request) -> Result<()> {
        self.messages += 1;
        self.socket.send(Message::binary(request.encode())).map_err(failed)
    }

    /// Reads all that has come, and adds the delay of each piece to `delays`.
    fn receive(&mut self, delays: &mut Vec<Duration>) -> Result<()> {
        loop {
            let message = match self.socket.read() {
                Err(tungstenite::Error::Io(cause)) if cause.kind() == ErrorKind::WouldBlock => return Ok(()),
                other => other.map_err(failed)?,
            };
            self.messages += 1;
            match Reply::decode(&message.into_data()) {
                Some(Reply::Refused(refusal)) => return Err(failed(format_args!("it refused: {refusal:?}"))),
                Some(Reply::Append(piece)) => {
                    while let Some((_, sent_at)) = self.expected.pop_front_if(|(end, _)| *end <= piece.end())
                    {
                        delays.push(clock::now() - sent_at);
                    }
                }
                _ => {}
            }
        }
    }
}

fn append(players: &mut [Player; 2], seat: usize, bytes: Vec<u8>) -> Result<()> {
    let piece = Piece { seat, offset: players[seat].written, bytes };
    players[seat].written = piece.end();
    players[1 - seat].expected.push_back((piece.end(), clock::now()));
    players[seat].send(&Request::Append(piece))
}

/// The most that a game can send in one period: a pour that moves at every tick, and the other's pointer.
fn play_period(players: &mut [Player; 2], period: u32) -> Result<()> {
    let seat = (period / SENDS_PER_TURN % 2) as usize;
    let ticks = (SEND_PERIOD * TICKS_PER_SECOND).as_secs() as u32;
    let place = |tick: u32| [20 + (period * ticks + tick) % 250, 240];
    let inputs = (0..ticks).map(|tick| Entry::Input { ticks: 1, at: Some(place(tick)) });
    let digest = (period + 1).is_multiple_of(SENDS_PER_TURN).then_some(Entry::Digest(period.into()));
    append(players, seat, inputs.chain(digest.clone()).flat_map(|entry| entry.encode()).collect())?;
    match digest {
        Some(digest) => append(players, 1 - seat, digest.encode()),
        None => players[1 - seat].send(&Request::Signal(encode_place(place(0)).into())),
    }
}

/// Reads until every piece has arrived.
fn drain(games: &mut [[Player; 2]], delays: &mut Vec<Duration>) -> Result<()> {
    let began = Stopwatch::start();
    while games.iter().flatten().any(|player| !player.expected.is_empty()) {
        if began.elapsed() > DRAIN_TIME {
            return Err(failed("some inputs never arrived"));
        }
        games.iter_mut().flatten().try_for_each(|player| player.receive(delays))?;
    }
    Ok(())
}

/// The relay, in a process of its own so that its memory is its alone.
struct RelayProcess(Child);

impl RelayProcess {
    fn start() -> io::Result<(Self, String)> {
        let mut command = Command::new(std::env::current_exe()?);
        command
            .args(["relay", "--json", "--bind", "127.0.0.1:0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut relay = Self(command.spawn()?);
        let mut line = String::new();
        BufReader::new(relay.0.stdout.take().ok_or(ErrorKind::BrokenPipe)?).read_line(&mut line)?;
        let answer: serde_json::Value = serde_json::from_str(&line)?;
        Ok((relay, answer["address"].as_str().unwrap_or_default().to_owned()))
    }

    /// The first number after `label` in one of its files under /proc, which only Linux has.
    fn figure(&self, file: &str, label: &str) -> Option<f64> {
        let text = std::fs::read_to_string(format!("/proc/{}/{file}", self.0.id())).ok()?;
        text.split_once(label)?.1.split_whitespace().next()?.parse().ok()
    }

    fn cpu_seconds(&self) -> Option<f64> {
        self.figure("schedstat", "").map(|nanoseconds| nanoseconds / 1e9)
    }
}

impl Drop for RelayProcess {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) fn measure(game_count: usize, run_time: Duration) -> Result<Vec<Metric>> {
    allow_open_files(2 * game_count + 64);
    let (relay, address) = RelayProcess::start().map_err(failed)?;
    let mut games = Vec::new();
    let mut delays = Vec::new();
    for room in 0..game_count {
        games.push([Player::join(&address, room, 1)?, Player::join(&address, room, 2)?]);
        for seat in [0, 1, 0, 1] {
            append(&mut games[room], seat, vec![0; EARLIER_BYTES / 2])?;
        }
        // Those who are in must answer the relay's pings meanwhile.
        if room % 50 == 49 || room + 1 == game_count {
            drain(&mut games, &mut delays)?;
        }
    }
    delays.clear();
    for player in games.iter_mut().flatten() {
        player.messages = 0;
        player.socket.get_mut().bytes = 0;
    }

    let cpu_before = relay.cpu_seconds();
    let began = Stopwatch::start();
    let periods = run_time.div_duration_f64(SEND_PERIOD) as u32;
    // The games take their turns in ten groups, as real ones would be spread over the period.
    let group_size = game_count.div_ceil(10);
    for period in 0..periods {
        for (index, group) in (0..).zip(games.chunks_mut(group_size)) {
            clock::sleep((SEND_PERIOD * period + SEND_PERIOD / 10 * index).saturating_sub(began.elapsed()));
            group.iter_mut().try_for_each(|players| play_period(players, period))?;
            clock::sleep(SEND_PERIOD / 50);
            group.iter_mut().flatten().try_for_each(|player| player.receive(&mut delays))?;
        }
    }
    drain(&mut games, &mut delays)?;
    let seconds = began.elapsed().as_secs_f64();

    // Per second of play, so that a machine that falls behind does not flatter the figure.
    let busiest = |header_bytes: usize| {
        let total = |player: &Player| player.socket.get_ref().bytes + header_bytes * player.messages;
        games.iter().flatten().map(total).max().map(|bytes| bytes as f64 / run_time.as_secs_f64() / 1000.0)
    };
    delays.sort();
    let delay =
        |percent: usize| delays.get(delays.len() * percent / 100).map(|delay| delay.as_secs_f64() * 1000.0);
    let cpu = relay.cpu_seconds().zip(cpu_before).map(|(after, before)| 100.0 * (after - before) / seconds);
    let figures = [
        ("games", Some(game_count as f64)),
        ("seconds", Some(seconds)),
        ("peak_memory_mb", relay.figure("status", "VmHWM:").map(|kibibytes| kibibytes * 1024.0 / 1e6)),
        ("percent_of_a_core", cpu),
        ("player_kb_a_second", busiest(0)),
        ("player_kb_a_second_with_headers", busiest(HEADER_BYTES)),
        ("median_delay_ms", delay(50)),
        ("delay_99th_percentile_ms", delay(99)),
    ];
    Ok(figures.into_iter().filter_map(|(name, value)| Some(Metric { name, value: value? })).collect())
}
