//! How the window gets into a room: which relay it uses, and what it tells the player about it.

use core::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use super::record::Terms;
use super::seat_file::{self, SeatFile};
use super::session::Session;
use crate::app::context::AppContext;
use crate::base::error::{Error, Result};
use crate::platform::relay::LocalRelay;
use crate::platform::rooms::{DEFAULT_PORT, RelayAddress, RoomAddress};
use crate::platform::{IS_BROWSER, page};
use crate::ui::i18n::tr;

const OWNER: &str = "window";

pub(super) struct Visit {
    pub(super) session: Session,
    /// Declared after the session, so that it outlasts it.
    own_relay: Option<LocalRelay>,
}

/// The relay of the settings, or else the one that served the page. `None` calls for one on this computer.
pub(super) fn chosen_relay(app: &AppContext) -> Result<Option<RelayAddress>> {
    match app.user_data.settings.relay.trim() {
        "" => Ok(page::address().and_then(|url| RelayAddress::of_page(&url))),
        named => RelayAddress::parse(named).map(Some).ok_or_else(|| Error::new(tr!("remote-bad-relay"))),
    }
}

pub(crate) fn room_to_go_back_to(app: &AppContext) -> Option<RoomAddress> {
    seat_file::room_to_go_back_to(&*app.storage, OWNER)
}

impl Visit {
    /// Takes a seat in `room`, or the player's own seat again, or watches. `terms` count if the room is new.
    pub fn join(room: RoomAddress, terms: Terms, app: &AppContext) -> Result<Self> {
        let mut seat = SeatFile::open(Arc::clone(&app.storage), &room, OWNER)?;
        // Whoever ran the relay before a crash runs it again, unless something else has its port by now.
        let own_relay = seat.own_relay().and_then(|address| LocalRelay::start(address).ok());
        Ok(Self { session: Session::new(room, seat, &app.user_data.settings.player_name, terms), own_relay })
    }

    /// `is_open_to_network` is for a relay on this computer.
    pub(super) fn make_room(terms: Terms, is_open_to_network: bool, app: &AppContext) -> Result<Self> {
        if let Some(relay) = chosen_relay(app)? {
            return Self::join(relay.new_room()?, terms, app);
        }
        let (bound, shown): (IpAddr, IpAddr) = match is_open_to_network {
            true => {
                let own =
                    LocalRelay::network_address().ok_or_else(|| Error::new(tr!("remote-no-network")))?;
                (Ipv4Addr::UNSPECIFIED.into(), own)
            }
            false => (Ipv4Addr::LOCALHOST.into(), Ipv4Addr::LOCALHOST.into()),
        };
        let relay = LocalRelay::start((bound, DEFAULT_PORT).into())
            .or_else(|_| LocalRelay::start((bound, 0).into()))?;
        let room = RelayAddress::at(SocketAddr::new(shown, relay.address.port())).new_room()?;
        let mut seat = SeatFile::open(Arc::clone(&app.storage), &room, OWNER)?;
        *seat.own_relay() = Some(relay.address);
        let session = Session::new(room, seat, &app.user_data.settings.player_name, terms);
        Ok(Self { session, own_relay: Some(relay) })
    }

    /// What follows the `#` of a page that is to open this room.
    pub(super) fn fragment(&self) -> String {
        let room = &self.session.room;
        let is_pages_relay =
            page::address().and_then(|url| RelayAddress::of_page(&url)).as_ref() == Some(&room.relay);
        format!("room={}", if is_pages_relay { room.code.clone() } else { room.socket_url() })
    }

    pub(super) fn link(&self) -> String {
        match page::address() {
            Some(url) => format!("{url}#{}", self.fragment()),
            None => self.session.room.link(),
        }
    }

    /// Says who can reach the room.
    pub(super) fn reach(&self) -> String {
        let relay = &self.session.room.relay;
        match &self.own_relay {
            _ if relay.is_loopback() && (IS_BROWSER || self.own_relay.is_none()) => {
                tr!("remote-reach-loopback")
            }
            Some(_) if relay.is_loopback() => tr!("remote-reach-computer"),
            Some(own) => tr!("remote-reach-network", port = own.address.port().to_string()),
            None => tr!("remote-reach-relay", relay = relay.host()),
        }
    }
}
