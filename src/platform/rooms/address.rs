//! The addresses of relays and rooms, in the forms that people paste.

use core::net::{IpAddr, Ipv6Addr, SocketAddr};

use crate::base::error::Result;
use crate::platform::secrets;

pub(crate) const DEFAULT_PORT: u16 = 25051;
const MAX_CODE_CHARS: usize = 64;
const MAX_ADDRESS_BYTES: usize = 500;
/// A new code has 100 random bits, in letters that are hard to mistake for one another.
const CODE_LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const NEW_CODE_CHARS: u32 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RelayAddress {
    is_secure: bool,
    /// With its port, if one is given.
    host: String,
    /// Where a proxy has put the relay. It starts and ends with a slash.
    folder: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RoomAddress {
    pub relay: RelayAddress,
    pub code: String,
}

pub(crate) fn is_code(text: &str) -> bool {
    (1..=MAX_CODE_CHARS).contains(&text.len())
        && text.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"-_".contains(&letter))
}

/// Without the blanks, quotes and brackets that a chat or a mail puts around a link.
fn trimmed(given: &str) -> &str {
    given.trim_matches(|letter: char| letter.is_whitespace() || "\u{FEFF}\u{200B}\"'`<>().,".contains(letter))
}

/// The host's name or address, and its port if it has one.
fn split_port(host: &str) -> Option<(&str, Option<u16>)> {
    let (name, port) = match host.rsplit_once(':').filter(|_| !host.ends_with(']')) {
        Some((name, port)) => (name, Some(port.parse().ok().filter(|&port| port > 0)?)),
        None => (host, None),
    };
    let is_valid = match name.strip_prefix('[').and_then(|name| name.strip_suffix(']')) {
        Some(address) => address.parse::<Ipv6Addr>().is_ok(),
        None => {
            !name.is_empty()
                && name.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"-._".contains(&letter))
        }
    };
    is_valid.then_some((name, port))
}

impl RelayAddress {
    /// Reads a `ws`, `wss`, `http` or `https` address. `HOST` or `HOST:PORT` alone is `ws`, on the relay's port.
    pub fn parse(given: &str) -> Option<Self> {
        let given = Some(trimmed(given)).filter(|given| given.len() <= MAX_ADDRESS_BYTES)?;
        let (scheme, rest) = given.split_once("://").unwrap_or(("", given));
        let is_secure = match scheme.to_ascii_lowercase().as_str() {
            "" | "ws" | "http" => false,
            "wss" | "https" => true,
            _ => return None,
        };
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let host = match split_port(host)? {
            (name, None) if scheme.is_empty() => format!("{name}:{DEFAULT_PORT}"),
            _ => host.to_owned(),
        };
        let is_plain =
            path.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"-._~%/".contains(&letter));
        let folder = match path.trim_matches('/') {
            "" => "/".to_owned(),
            path => format!("/{path}/"),
        };
        is_plain.then(|| Self { is_secure, host: host.to_ascii_lowercase(), folder })
    }

    pub fn at(address: SocketAddr) -> Self {
        Self { is_secure: false, host: address.to_string(), folder: "/".to_owned() }
    }

    /// The relay that served the page at `url`.
    pub fn of_page(url: &str) -> Option<Self> {
        let (scheme, rest) = url.split(['#', '?']).next()?.split_once("://")?;
        Self::parse(&format!("{scheme}://{}", rest.rsplit_once('/').map_or(rest, |(folder, _)| folder)))
    }

    pub fn host(&self) -> &str {
        &self.host
    }

    /// Whether the address leads to whichever computer uses it.
    pub fn is_loopback(&self) -> bool {
        let name = split_port(&self.host).map_or("", |(name, _)| name.trim_matches(['[', ']']));
        name == "localhost" || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    }

    pub fn new_room(self) -> Result<RoomAddress> {
        let bits = secrets::random_u128()?;
        let letter = |index| char::from(CODE_LETTERS[(bits >> (5 * index)) as usize % CODE_LETTERS.len()]);
        Ok(RoomAddress { relay: self, code: (0..NEW_CODE_CHARS).map(letter).collect() })
    }
}

impl RoomAddress {
    /// Reads `RELAY/CODE`, or a page's link: `PAGE#room=CODE` or `PAGE#room=RELAY/CODE`.
    pub fn parse(given: &str) -> Option<Self> {
        let given = trimmed(given);
        let address = match given.split_once("#room=") {
            Some((page, code)) if is_code(code) => {
                return Some(Self { relay: RelayAddress::of_page(page)?, code: code.to_owned() });
            }
            Some((_, address)) => address,
            None => given,
        };
        let (relay, code) = address.split(['?', '#']).next()?.trim_end_matches('/').rsplit_once('/')?;
        let relay = RelayAddress::parse(relay).filter(|_| is_code(code) && !relay.ends_with('/'))?;
        Some(Self { relay, code: code.to_owned() })
    }

    /// As [`Self::parse`], for text that may as well be any other link.
    pub fn recognise(text: &str) -> Option<Self> {
        let is_marked = text.contains("#room=") || text.contains("ws://") || text.contains("wss://");
        let is_made_by_the_game = |code: &str| {
            code.len() == NEW_CODE_CHARS as usize && code.bytes().all(|letter| CODE_LETTERS.contains(&letter))
        };
        Self::parse(text).filter(|room| is_marked || is_made_by_the_game(&room.code))
    }

    fn with_scheme(&self, scheme: &str) -> String {
        let RelayAddress { is_secure, host, folder } = &self.relay;
        format!("{scheme}{}://{host}{folder}{}", if *is_secure { "s" } else { "" }, self.code)
    }

    pub fn socket_url(&self) -> String {
        self.with_scheme("ws")
    }

    /// The link for a friend. The desktop reads it too, and the relay leads a browser from it to its page.
    pub fn link(&self) -> String {
        self.with_scheme("http")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_reads_as_people_paste_it() {
        for (given, meant) in [
            ("ws://127.0.0.1:4000/Abc", "ws://127.0.0.1:4000/Abc"),
            (" <HTTPS://Sand.Example/play/abc/>.\r\n", "wss://sand.example/play/abc"),
            ("\u{FEFF}localhost/abc?from=chat", "ws://localhost:25051/abc"),
            ("http://[::1]:9/abc", "ws://[::1]:9/abc"),
            ("https://sand.example/#room=abc", "wss://sand.example/abc"),
            ("https://sand.example/play/index.html?x=1#room=abc", "wss://sand.example/play/abc"),
            ("https://pages.example/#room=wss://sand.example/abc", "wss://sand.example/abc"),
        ] {
            let room = RoomAddress::parse(given).expect(given);
            assert_eq!(room.socket_url(), meant);
            assert_eq!(RoomAddress::parse(&room.link()), Some(room));
        }
        let long = format!("ws://host/{}", "a".repeat(MAX_CODE_CHARS + 1));
        for given in [
            "",
            "abc",
            "ws://host",
            "ws://host:1/",
            "ftp://host/a",
            "ws://host:x/a",
            "ws://a@host/a",
            "ws://host/a b",
            &long,
        ] {
            assert_eq!(RoomAddress::parse(given), None, "{given}");
        }
    }

    #[test]
    fn new_codes_differ_in_every_place() {
        let relay = RelayAddress::parse("localhost").unwrap();
        let codes: Vec<_> = (0..40).map(|_| relay.clone().new_room().unwrap().code.into_bytes()).collect();
        assert!((0..NEW_CODE_CHARS as usize).all(|at| codes.iter().any(|code| code[at] != codes[0][at])));
        assert!(RoomAddress::recognise(&relay.clone().new_room().unwrap().link()).is_some());
        assert_eq!(RoomAddress::recognise("https://sand.example/play/#puzzle"), None);
        assert!(relay.is_loopback() && !RelayAddress::parse("sand.example").unwrap().is_loopback());
    }
}
