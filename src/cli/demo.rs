//! `sand-bingo demo`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;

use super::{Common, bot_parser, counted, path_ending_in, result_word, seconds_parser, styled};
use crate::app::context::AppContext;
use crate::base::error::Result;
use crate::games::bingo::rules::Bot;
use crate::gpu::Gpu;
use crate::platform::storage::files;
use crate::sand::autotune;
use crate::shell::demo::{DemoGame, demonstrate};
use crate::sky::SunClock;

#[derive(Args)]
pub(super) struct Demo {
    /// Write the picture to this PNG file
    #[arg(long, value_name = "FILE", default_value = "sand-bingo-demo.png", value_parser = path_ending_in(&["png"]))]
    out: PathBuf,
    #[arg(long, value_name = "NAME", default_value = "easy", ignore_case = true, value_parser = bot_parser())]
    bot: Bot,
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Draw the bot's turn in this round, instead of the last lines
    #[arg(long, value_name = "N")]
    round: Option<u32>,
    /// The time of day, as for `sky`
    #[arg(long, value_name = "S", default_value_t = 1690.0, value_parser = seconds_parser)]
    seconds: f64,
}

impl Demo {
    pub fn run(self, common: &Common) -> Result<()> {
        files::check_writable(&self.out)?;
        let gpu = Gpu::headless(&common.gpu_options())?;
        autotune::tune(&gpu)?;
        let mut app = AppContext::headless()?;
        app.sun = SunClock::after(self.seconds);
        let bar = styled(ProgressBar::new(1000), "{wide_bar} {msg} ({elapsed})");
        bar.enable_steady_tick(Duration::from_millis(250));
        let report = |round, progress: f32| {
            // The score can fall again, but a bar should not.
            bar.set_position(bar.position().max((1000.0 * progress) as u64));
            bar.set_message(format!("round {round}"));
        };
        let DemoGame { outcome, score, rounds } =
            demonstrate(&gpu, app, (self.bot, self.seed), self.round, &self.out, report)?;
        drop(bar);
        let result = result_word(outcome);
        let picture = std::path::absolute(&self.out).unwrap_or(self.out).display().to_string();
        let text = format!(
            "The random player {result} against {}, with a score of {score} after {}.\nA picture of the game is in {picture}",
            self.bot.name,
            counted(rounds, "round"),
        );
        common.print(json!({ "result": result, "score": score, "rounds": rounds, "picture": picture }), text)
    }
}
