//! The server, its clients, and the links between them. docs/paint.md states the protocol's limits.

mod channel;
mod client;
mod message;
pub(super) mod relay;
mod server;
mod session;
#[cfg(test)]
mod tests;
mod udp;
mod wire;

use core::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

pub(super) use self::client::{Client, RenderState};
pub(crate) use self::message::Hello;
pub(super) use self::server::INTERMISSION_TICKS;
pub(crate) use self::server::{HostOptions, ServerEvent};
pub(crate) use self::session::{Host, Session, TickSchedule};
use self::udp::ClientSocket;
use super::rules::ticks;
use crate::base::error::Error;
pub(crate) use crate::base::store::player_name::clean_name;
use crate::base::store::text;
use crate::platform::transport;
use crate::ui::i18n::tr;

pub(crate) const DEFAULT_PORT: u16 = 25050;
const MAX_PASSWORD_CHARS: usize = 32;
/// A name with more addresses than this is tried at the first of them only.
const MAX_ADDRESSES: usize = 16;
/// Either end gives up when the other has sent nothing valid for this long.
const TIMEOUT_TICKS: u32 = ticks(5.0);

/// Why a game could not be hosted or joined, or has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NetError {
    Full,
    WrongPassword,
    /// A password was given, and the server does not know it, as an impostor would not.
    NeedlessPassword,
    /// The server speaks this other version of the protocol.
    Version(u16),
    NoAnswer,
    Lost,
    Closed,
    LongPassword,
    BadAddress(String),
    UnknownHost(String),
    PortInUse(u16),
    /// The address that could not be bound, and the system's message.
    NoSocket(SocketAddr, String),
    NoThread(String),
}

impl NetError {
    /// The error as a message in the player's language.
    pub fn message_text(&self) -> String {
        match self {
            Self::Full => tr!("paint-full"),
            Self::WrongPassword => tr!("paint-wrong-password"),
            Self::NeedlessPassword => tr!("paint-needless-password"),
            Self::Version(theirs) => tr!("paint-version", theirs = *theirs, ours = udp::VERSION),
            Self::NoAnswer => tr!("paint-no-answer"),
            Self::Lost => tr!("paint-lost"),
            Self::Closed => tr!("paint-closed"),
            Self::LongPassword => tr!("paint-long-password", most = MAX_PASSWORD_CHARS),
            Self::BadAddress(given) => tr!("paint-bad-address", given = given.as_str()),
            Self::UnknownHost(host) => tr!("paint-unknown-host", host = host.as_str()),
            Self::PortInUse(port) => tr!("paint-port-in-use", port = port.to_string()),
            Self::NoSocket(address, cause) => {
                tr!("paint-no-socket", address = address.to_string(), cause = cause.as_str())
            }
            Self::NoThread(cause) => tr!("paint-no-thread", cause = cause.as_str()),
        }
    }

    pub fn into_error(self) -> Error {
        Error::new(self.message_text())
    }
}

/// Normalises a password: surrounding blanks and the Unicode form of accents do not count. Empty means none.
pub(crate) fn password(given: &str) -> Result<String, NetError> {
    let password = text::composed(given.trim_start_matches('\u{FEFF}'));
    if password.chars().count() > MAX_PASSWORD_CHARS { Err(NetError::LongPassword) } else { Ok(password) }
}

/// Every address of `HOST`, `HOST:PORT`, or a port alone on loopback: at least one, with IPv4 first. A name is
/// looked up, which may take a while.
pub(crate) fn find_addresses(given: &str) -> Result<Vec<SocketAddr>, NetError> {
    let given = given.trim_start_matches('\u{FEFF}').trim();
    let bad = || NetError::BadAddress(given.escape_debug().take(80).collect());
    if let Ok(address) = given.parse() {
        return Ok(vec![address]);
    }
    if let Ok(host) = given.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok(vec![(host, DEFAULT_PORT).into()]);
    }
    let (host, port) = match given.rsplit_once(':') {
        Some((host, port)) => (host, port.parse().map_err(|_| bad())?),
        None if given.bytes().all(|byte| byte.is_ascii_digit()) => ("", given.parse().map_err(|_| bad())?),
        None => (given, DEFAULT_PORT),
    };
    if host.is_empty() || host.eq_ignore_ascii_case("localhost") {
        return Ok(vec![(Ipv4Addr::LOCALHOST, port).into(), (Ipv6Addr::LOCALHOST, port).into()]);
    }
    let is_name = host.len() <= 253
        && host.contains(char::is_alphabetic)
        && host.chars().all(|letter| letter.is_alphanumeric() || "-._".contains(letter));
    if !is_name {
        return Err(bad());
    }
    let mut found = transport::look_up(host, port);
    found.truncate(MAX_ADDRESSES);
    found.sort_by_key(SocketAddr::is_ipv6);
    if found.is_empty() { Err(NetError::UnknownHost(host.to_owned())) } else { Ok(found) }
}
