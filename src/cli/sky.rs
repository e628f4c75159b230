//! `sand-bingo sky`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::{Common, counted, path_ending_in, seconds_parser};
use crate::base::error::Result;
use crate::gpu::Gpu;
use crate::platform::storage::files;
use crate::render::{Graphics, Offscreen};
use crate::sky::{Presets, Sky, SunClock};
use crate::world::desert::views;

#[derive(Args)]
pub(super) struct SkyCommand {
    /// Since the first sunrise, at time scale 1; a day is 2750
    #[arg(long, value_name = "S", default_value_t = 0.0, allow_negative_numbers = true, value_parser = seconds_parser)]
    seconds: f64,
    /// Draw that sky over the desert, into this PNG file
    #[arg(long, value_name = "FILE", value_parser = path_ending_in(&["png"]))]
    out: Option<PathBuf>,
    /// Draw all twenty presets side by side, into this PNG file
    #[arg(long, value_name = "FILE", value_parser = path_ending_in(&["png"]), conflicts_with = "out")]
    sheet: Option<PathBuf>,
    /// Take the presets from this TOML file
    #[arg(long, value_name = "FILE")]
    presets: Option<PathBuf>,
}

impl SkyCommand {
    pub fn run(self, common: &Common) -> Result<()> {
        let (presets, clock) = (Presets::load(self.presets.as_deref())?, SunClock::after(self.seconds));
        if let Some(path) = self.out.as_ref().or(self.sheet.as_ref()) {
            files::check_writable(path)?;
            let graphics = Graphics::new(Gpu::headless(&common.gpu_options())?, Offscreen::FORMAT);
            let picture = match self.sheet {
                Some(_) => views::sheet(&graphics, &presets)?,
                None => views::picture(&graphics, Sky::at(&clock, &presets), crate::shell::demo::SIZE),
            };
            picture.save(&graphics.gpu, path)?;
        }
        let blend = clock.blend();
        let [from, to] =
            [blend.from, blend.to].map(|index| presets.all().nth(index).map_or("", |(name, ..)| name));
        let text = format!(
            "{} of weekday {}, with the sun at {:.1}°, after {}; fog {:.3}\n{:.0}% of the way from preset {} ({from}) to {} ({to})",
            if clock.is_night() { "night" } else { "day" },
            clock.weekday(),
            clock.angle(),
            counted(clock.raids(), "raid"),
            clock.fog(),
            100.0 * blend.fraction,
            blend.from,
            blend.to,
        );
        let json = json!({
            "angle": clock.angle(), "night": clock.is_night(), "weekday": clock.weekday(), "raids": clock.raids(),
            "fog": clock.fog(), "from": blend.from, "to": blend.to, "blend": blend.fraction,
        });
        common.print(json, text)
    }
}
