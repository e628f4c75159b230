//! `bench --game paint`: what a server's tick costs and what a client receives, over whole matches on loopback.

use core::net::Ipv4Addr;

use super::net::relay::{LinkQuality, RelayedClient};
use super::net::{Hello, Host, HostOptions, NetError, ServerEvent};
use super::rules::{MatchConfig, Skill};
use crate::base::clock::TICKS_PER_SECOND;
use crate::base::error::Result;
use crate::platform::timings::{Metric, Timings};

/// A round trip of 100 ms, so that the server resends as much as it would for a distant player.
const DISTANT_LINK: LinkQuality = LinkQuality { delay: 6, jitter: 0, percent_lost: 0 };

/// Plays a match. Returns the mean and the 99th percentile of a server tick in milliseconds, with sockets,
/// bots and messages, and then a client's mean and busiest second in kilobytes, with all headers.
fn one_match(people: u32) -> Result<[f64; 4]> {
    let options = HostOptions {
        config: MatchConfig::with_teleport(2),
        skill: Skill::Hard,
        seed: 1,
        password: String::new(),
    };
    let mut host = Host::listen(options, (Ipv4Addr::LOCALHOST, 0).into()).map_err(NetError::into_error)?;
    let join = |seed| RelayedClient::join(&host, Hello::default(), DISTANT_LINK, seed);
    let mut guests = (0..people).map(join).collect::<Result<Vec<_>>>()?;
    let (mut costs, mut seconds) = (Timings::default(), Vec::new());
    loop {
        for guest in &mut guests {
            guest.play();
            guest.client.error.clone().map_or(Ok(()), |error| Err(error.into_error()))?;
        }
        let server_events = costs.time(|| host.tick());
        if costs.count().is_multiple_of(TICKS_PER_SECOND as usize) {
            seconds.extend(
                guests
                    .iter_mut()
                    .map(|guest| std::mem::take(&mut guest.relay.bytes_to_client) as f64 / 1000.0),
            );
        }
        if server_events.iter().any(|server_events| matches!(server_events, ServerEvent::Ended { .. })) {
            break;
        }
    }
    let mean_second = seconds.iter().sum::<f64>() / seconds.len() as f64;
    Ok([costs.mean_ms(), costs.percentile_ms(99), mean_second, seconds.into_iter().fold(0.0, f64::max)])
}

/// Each figure is the worse of a match with one person and three bots, and one with four people.
pub(super) fn measure() -> Result<Vec<Metric>> {
    let (one, four) = (one_match(1)?, one_match(4)?);
    let names =
        ["mean_tick_ms", "tick_99th_percentile_ms", "mean_received_kb_a_second", "most_received_kb_a_second"];
    Ok((0..).zip(names).map(|(index, name)| Metric { name, value: one[index].max(four[index]) }).collect())
}
