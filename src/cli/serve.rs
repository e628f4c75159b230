//! `sand-bingo serve`

use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, value_parser};
use serde_json::json;

use super::{Common, counted};
use crate::base::console;
use crate::base::error::Result;
use crate::base::random::seed_or_new;
use crate::games::paint::net::{self, Host, HostOptions, NetError, ServerEvent, TickSchedule};
use crate::games::paint::rules::{MatchConfig, Skill, TELEPORT_BASES};
use crate::platform::{clock, signals};

static IS_STOPPED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub(super) struct Serve {
    /// The address and UDP port to listen on. 0.0.0.0 lets other computers in, and port 0 takes any free one
    #[arg(long, value_name = "ADDR", default_value_t = format!("127.0.0.1:{}", net::DEFAULT_PORT))]
    bind: String,
    /// What players must give to join. It never crosses the network
    #[arg(long, value_name = "TEXT")]
    password: Option<String>,
    /// The skill of the bots in the empty seats
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true, default_value_t)]
    bots: Skill,
    /// The tiles that a teleport covers at level 1
    #[arg(long, value_name = "N", default_value_t = 2,
        value_parser = value_parser!(u32).range(i64::from(*TELEPORT_BASES.start())..=i64::from(*TELEPORT_BASES.end())))]
    teleport: u32,
    /// Lays out the first arena, and each later one adds 1 [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
}

impl Serve {
    /// Runs until the process is asked to stop, and then tells its players.
    pub fn run(self, common: &Common) -> Result<()> {
        let options = HostOptions {
            config: MatchConfig::with_teleport(self.teleport),
            skill: self.bots,
            seed: seed_or_new(self.seed),
            password: net::password(&self.password.unwrap_or_default()).map_err(NetError::into_error)?,
        };
        let wanted = net::find_addresses(&self.bind).map_err(NetError::into_error)?[0];
        let mut host = Host::listen(options, wanted).map_err(NetError::into_error)?;
        signals::on_signal(|| IS_STOPPED.store(true, Ordering::Relaxed));
        let address = host.address().unwrap_or(wanted);
        common.print(
            json!({ "address": address }),
            format_args!("Paint War is served on {address}. Stop it with Ctrl+C."),
        )?;
        if address.ip().is_loopback() {
            console::notice("note: only this computer can join; `--bind 0.0.0.0` lets others in");
        }
        let mut schedule = TickSchedule::start();
        while !IS_STOPPED.load(Ordering::Relaxed) {
            for event in host.tick() {
                console::notice(describe(&event));
            }
            clock::sleep(schedule.next_wait(host.has_no_peers()));
        }
        Ok(())
    }
}

fn describe(event: &ServerEvent) -> String {
    match event {
        ServerEvent::Joined(seat, name) => format!("{name:?} took seat {}", seat + 1),
        ServerEvent::Left(seat, name, dropped) => {
            format!("{name:?} left seat {} to a bot ({} dropped)", seat + 1, counted(*dropped, "message"))
        }
        ServerEvent::Ended { winner: Some(seat), scores } => {
            format!("seat {} won a match; scores {scores:?}", seat + 1)
        }
        ServerEvent::Ended { winner: None, scores } => format!("a match was drawn; scores {scores:?}"),
    }
}
