//! A relay inside the game, for players who have none.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use super::{Relay, RelayOptions};
use crate::base::error::{Error, Result};
use crate::platform::tasks;

/// It runs on a thread of its own until it is dropped.
pub(crate) struct LocalRelay {
    pub address: SocketAddr,
    is_stopped: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl LocalRelay {
    pub fn start(wanted: SocketAddr) -> Result<Self> {
        Self::run(Relay::bind(wanted, RelayOptions { web: None, max_rooms: 16, max_connections: 128 })?)
    }

    pub(super) fn run(mut relay: Relay) -> Result<Self> {
        let address = relay.address;
        let is_stopped = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_stopped);
        let thread =
            tasks::start_thread(
                "relay",
                move || {
                    while !flag.load(Ordering::Relaxed) && relay.turn().is_ok() {}
                },
            );
        let thread = thread.map_err(|cause| Error::new(format!("cannot start the relay: {cause}")))?;
        Ok(Self { address, is_stopped, thread: Some(thread) })
    }

    /// This computer's address on its network, if it is on one. Nothing is sent to find it.
    pub fn network_address() -> Option<IpAddr> {
        let mut found = own_addresses();
        found.retain(|address| !address.is_loopback() && !address.is_link_local());
        // Containers and virtual machines tend to have their bridges in the other private ranges.
        found
            .into_iter()
            .min_by_key(|address| (address.octets()[0] != 192, address.octets()[0] == 172))
            .map(IpAddr::V4)
    }
}

#[cfg(unix)]
fn own_addresses() -> Vec<Ipv4Addr> {
    let interfaces = nix::ifaddrs::getifaddrs().into_iter().flatten();
    let running = interfaces.filter(|found| found.flags.contains(nix::net::if_::InterfaceFlags::IFF_RUNNING));
    running.filter_map(|found| Some(found.address?.as_sockaddr_in()?.ip())).collect()
}

/// Windows answers the empty name with its own addresses.
#[cfg(not(unix))]
fn own_addresses() -> Vec<Ipv4Addr> {
    let v4 = |address: SocketAddr| if let IpAddr::V4(address) = address.ip() { Some(address) } else { None };
    crate::platform::transport::look_up("", 0).into_iter().filter_map(v4).collect()
}

impl Drop for LocalRelay {
    /// Waits for the turn that is running, so that the port is free afterwards.
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
