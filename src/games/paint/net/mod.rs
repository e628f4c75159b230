//! The server, its clients, and the links between them. docs/paint.md states the protocol's limits.

mod client;
mod message;
pub(super) mod relay;
mod server;
mod session;
#[cfg(test)]
mod tests;
mod udp;
mod wire;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

pub(super) use self::client::{Client, Picture};
pub(crate) use self::message::Hello;
pub(super) use self::server::INTERMISSION;
pub(crate) use self::server::{News, Terms};
pub(crate) use self::session::{Host, Session, keep_pace};
use self::udp::ClientSocket;
use super::rules::ticks;
use crate::base::error::Error;
use crate::base::store::text;
use crate::ui::i18n::tr;

pub(crate) const USUAL_PORT: u16 = 25050;
/// In characters.
const LONGEST_NAME: usize = 16;
const LONGEST_PASSWORD: usize = 32;
/// Either end gives up on one that has said nothing valid for this long.
const PATIENCE: u32 = ticks(5.0);

/// Why there is no link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trouble {
    Full,
    WrongPassword,
    /// With the server's.
    Version(u16),
    NoAnswer,
    Lost,
    Closed,
    LongPassword,
    BadAddress(String),
    UnknownHost(String),
    PortInUse(u16),
    /// With the address and what the system said.
    NoSocket(SocketAddr, String),
    NoThread(String),
}

impl Trouble {
    /// In the player's language.
    pub fn explained(&self) -> String {
        match self {
            Self::Full => tr!("paint-full"),
            Self::WrongPassword => tr!("paint-wrong-password"),
            Self::Version(theirs) => tr!("paint-version", theirs = *theirs, ours = message::VERSION),
            Self::NoAnswer => tr!("paint-no-answer"),
            Self::Lost => tr!("paint-lost"),
            Self::Closed => tr!("paint-closed"),
            Self::LongPassword => tr!("paint-long-password", most = LONGEST_PASSWORD),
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
        Error::new(self.explained())
    }
}

/// One short line, with nothing in it that steers a terminal or hides or reorders text.
pub(crate) fn plain_name(given: &str) -> String {
    let is_unseen = |letter: char| {
        matches!(letter, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}')
            || (letter.is_control() && !letter.is_whitespace())
    };
    let seen = text::composed(&given.replace(is_unseen, ""));
    let words = seen.split_whitespace().collect::<Vec<_>>().join(" ");
    words.chars().take(LONGEST_NAME).collect::<String>().trim_end().to_owned()
}

/// Empty for none. Blanks around it and the form of its accents do not count.
pub(crate) fn password(given: &str) -> Result<String, Trouble> {
    let password = text::composed(given.trim_start_matches('\u{FEFF}'));
    if password.chars().count() > LONGEST_PASSWORD { Err(Trouble::LongPassword) } else { Ok(password) }
}

/// `HOST`, `HOST:PORT`, or a port alone on loopback. A host's name is looked up, which may take a while.
pub(crate) fn find_address(given: &str) -> Result<SocketAddr, Trouble> {
    let given = given.trim_start_matches('\u{FEFF}').trim();
    let bad = || Trouble::BadAddress(given.escape_debug().take(80).collect());
    if let Ok(address) = given.parse() {
        return Ok(address);
    }
    if let Ok(host) = given.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok((host, USUAL_PORT).into());
    }
    let (host, port) = match given.rsplit_once(':') {
        Some((host, port)) => (host, port.parse().map_err(|_| bad())?),
        None if given.bytes().all(|byte| byte.is_ascii_digit()) => ("", given.parse().map_err(|_| bad())?),
        None => (given, USUAL_PORT),
    };
    if host.is_empty() || host.eq_ignore_ascii_case("localhost") {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let is_name = host.len() <= 253
        && host.contains(char::is_alphabetic)
        && host.chars().all(|letter| letter.is_alphanumeric() || "-._".contains(letter));
    if !is_name {
        return Err(bad());
    }
    let found = (host, port).to_socket_addrs().into_iter().flatten().min_by_key(SocketAddr::is_ipv6);
    found.ok_or_else(|| Trouble::UnknownHost(host.to_owned()))
}
