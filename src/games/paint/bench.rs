//! `bench --game paint`: what a server's tick costs and what a client receives, over whole matches on loopback.

use std::net::Ipv4Addr;

use super::net::relay::{Guest, Weather};
use super::net::{Hello, Host, News, Terms, Trouble};
use super::rules::{Setup, Skill};
use crate::base::clock::TICKS_PER_SECOND;
use crate::base::error::Result;
use crate::base::timings::{Figure, Timings};

/// 100 ms there and back, so that the server repeats itself as it would for a distant player.
const DISTANT: Weather = Weather { delay: 6, jitter: 0, percent_lost: 0 };

/// The mean and the 99th percentile of a tick in milliseconds, with its sockets, bots and messages. Then
/// the mean and the busiest second of a client in kilobytes, with all headers.
fn one_match(people: u32) -> Result<[f64; 4]> {
    let terms =
        Terms { setup: Setup::with_teleport(2), skill: Skill::Hard, seed: 1, password: String::new() };
    let mut host = Host::listen(terms, (Ipv4Addr::LOCALHOST, 0).into()).map_err(Trouble::into_error)?;
    let join = |seed| Guest::join(&host, Hello::default(), DISTANT, seed);
    let mut guests = (0..people).map(join).collect::<Result<Vec<_>>>()?;
    let (mut costs, mut seconds) = (Timings::default(), Vec::new());
    loop {
        for guest in &mut guests {
            guest.play();
            guest.client.trouble.clone().map_or(Ok(()), |trouble| Err(trouble.into_error()))?;
        }
        let news = costs.time(|| host.tick());
        if costs.count().is_multiple_of(TICKS_PER_SECOND as usize) {
            seconds.extend(
                guests
                    .iter_mut()
                    .map(|guest| std::mem::take(&mut guest.relay.bytes_to_client) as f64 / 1000.0),
            );
        }
        if news.iter().any(|news| matches!(news, News::Ended { .. })) {
            break;
        }
    }
    let mean_second = seconds.iter().sum::<f64>() / seconds.len() as f64;
    Ok([costs.mean_ms(), costs.percentile_ms(99), mean_second, seconds.into_iter().fold(0.0, f64::max)])
}

/// Each figure is the worse of a match with one person and three bots, and one with four people.
pub(super) fn measure() -> Result<Vec<Figure>> {
    let (one, four) = (one_match(1)?, one_match(4)?);
    let names =
        ["mean_tick_ms", "tick_99th_percentile_ms", "mean_received_kb_a_second", "most_received_kb_a_second"];
    Ok((0..).zip(names).map(|(index, name)| Figure { name, value: one[index].max(four[index]) }).collect())
}
