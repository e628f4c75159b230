//! A page cannot listen for connections, so it never has a relay of its own.

use core::net::{IpAddr, SocketAddr};

use crate::base::error::{Error, Result};

pub(crate) struct LocalRelay {
    pub address: SocketAddr,
}

impl LocalRelay {
    pub fn start(_wanted: SocketAddr) -> Result<Self> {
        Err(Error::new("a browser cannot run a relay; name one"))
    }

    pub fn network_address() -> Option<IpAddr> {
        None
    }
}
