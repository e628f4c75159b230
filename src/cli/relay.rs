//! `sand-bingo relay`

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::{Args, value_parser};
use serde_json::json;

use super::Common;
use crate::base::console;
use crate::base::error::{Error, Result};
use crate::platform::relay::{MAX_CONNECTIONS, MAX_ROOMS, Relay, RelayOptions, WebFolder};
use crate::platform::rooms::DEFAULT_PORT;
use crate::platform::{signals, transport};

static IS_STOPPED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub(super) struct RelayCommand {
    /// The address and TCP port to listen on. 0.0.0.0 lets other computers in, and port 0 takes any free one
    #[arg(long, value_name = "ADDR", default_value_t = format!("127.0.0.1:{DEFAULT_PORT}"))]
    bind: String,
    /// Also serve the browser build from this folder
    #[arg(long, value_name = "FOLDER")]
    web: Option<PathBuf>,
    /// Refuse more rooms than this
    #[arg(long, value_name = "N", default_value_t = MAX_ROOMS as u32, value_parser = value_parser!(u32).range(1..=100_000))]
    max_rooms: u32,
    /// Refuse more connections than this
    #[arg(long, value_name = "N", default_value_t = MAX_CONNECTIONS as u32, value_parser = value_parser!(u32).range(1..=500_000))]
    max_connections: u32,
    /// Measure a relay of its own on loopback, with this many games at once [default: 500]
    #[arg(long, value_name = "GAMES", num_args = 0..=1, default_missing_value = "500",
        value_parser = value_parser!(u32).range(1..=MAX_ROOMS as i64),
        conflicts_with_all = ["bind", "web", "max_rooms", "max_connections"])]
    bench: Option<u32>,
    /// How long the benchmark plays
    #[arg(long, value_name = "N", default_value_t = 15, requires = "bench", value_parser = value_parser!(u64).range(1..=600))]
    seconds: u64,
}

/// Reads `HOST:PORT`, `HOST`, or a port alone on loopback.
fn address_to_bind(given: &str) -> Option<SocketAddr> {
    let given = given.trim();
    let on_default_port = |host: IpAddr| (host, DEFAULT_PORT).into();
    let on_loopback = |port: u16| (Ipv4Addr::LOCALHOST, port).into();
    let by_name = || {
        let (host, port) = given
            .split_once(':')
            .map_or(Some((given, DEFAULT_PORT)), |(host, port)| Some((host, port.parse().ok()?)))?;
        let found = host.contains(char::is_alphabetic).then(|| transport::look_up(host, port))?;
        found.into_iter().min_by_key(SocketAddr::is_ipv6)
    };
    (given.parse().ok())
        .or_else(|| given.trim_matches(['[', ']']).parse().ok().map(on_default_port))
        .or_else(|| given.trim_start_matches(':').parse().ok().map(on_loopback))
        .or_else(by_name)
}

impl RelayCommand {
    /// Runs until the process is asked to stop.
    pub fn run(self, common: &Common) -> Result<()> {
        if let Some(games) = self.bench {
            let figures = crate::bench::relay::measure(games as usize, Duration::from_secs(self.seconds))?;
            return super::bench::print_metrics(&figures, common);
        }
        let wanted = address_to_bind(&self.bind).ok_or_else(|| {
            Error::new(format!(
                "{:?} is not an address; give one such as 127.0.0.1:{DEFAULT_PORT}",
                self.bind
            ))
        })?;
        let options = RelayOptions {
            web: self.web.as_deref().map(WebFolder::open).transpose()?,
            max_rooms: self.max_rooms as usize,
            max_connections: self.max_connections as usize,
        };
        let mut relay = Relay::bind(wanted, options)?;
        signals::on_signal(|| IS_STOPPED.store(true, Ordering::Relaxed));
        let address = relay.address;
        let page = self.web.map(|_| format!(", and the game at http://{address}/")).unwrap_or_default();
        common.print(
            json!({ "address": address }),
            format_args!("The relay is at ws://{address}{page}. Stop it with Ctrl+C."),
        )?;
        if address.ip().is_loopback() {
            console::notice("note: only this computer can reach it; `--bind 0.0.0.0` lets others in");
        }
        if relay.max_connections < self.max_connections as usize {
            let most = relay.max_connections;
            console::notice(format_args!(
                "note: the system's limit on open files allows only {most} connections"
            ));
        }
        while !IS_STOPPED.load(Ordering::Relaxed) {
            relay.turn()?;
        }
        Ok(())
    }
}

#[test]
fn an_address_reads_as_people_write_it() {
    for (given, meant) in [
        (" 127.0.0.1:4000\r\n", Some("127.0.0.1:4000")),
        ("0.0.0.0", Some("0.0.0.0:25051")),
        ("[::1]", Some("[::1]:25051")),
        ("0", Some("127.0.0.1:0")),
        (":4000", Some("127.0.0.1:4000")),
        ("", None),
        ("70000", None),
        ("127.0.0.1:x", None),
    ] {
        assert_eq!(address_to_bind(given), meant.map(|meant| meant.parse().unwrap()), "{given}");
    }
}
