//! `sand-bingo replay`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::engines::EngineChoice;
use super::{Common, counted, path_ending_in, progress_bar, result_word};
use crate::app::screen::Opener;
use crate::base::error::{Error, Result};
use crate::base::store::text;
use crate::games::bingo::rules::Replay;
use crate::games::bingo::{ReplayScreen, gif_export};
use crate::platform::storage::files;
use crate::shell::{self, WindowOptions};

#[derive(Args)]
pub(super) struct ReplayCommand {
    /// A recorded game
    file: PathBuf,
    /// Play it with no window, check it and print its result
    #[arg(long)]
    headless: bool,
    /// Export it as a GIF, with no window
    #[arg(long, value_name = "FILE", value_parser = path_ending_in(&["gif"]))]
    out: Option<PathBuf>,
    /// For playing with no window
    #[arg(long, value_enum, ignore_case = true, default_value_t = EngineChoice::Auto)]
    engine: EngineChoice,
}

impl ReplayCommand {
    pub fn run(self, common: &Common) -> Result<()> {
        let replay = Replay::read(&self.file)?;
        if !self.headless && self.out.is_none() {
            let first: Opener =
                Box::new(|graphics, _| Ok(Box::new(ReplayScreen::new(graphics, self.file, replay)?)));
            return shell::run(WindowOptions {
                first: Some(first),
                gpu: common.gpu_options(),
                ..Default::default()
            });
        }
        if let Some(out) = &self.out {
            if files::is_same_place(out, &self.file) {
                return Err(Error::new("--out names the replay itself; give the GIF another name"));
            }
            files::check_writable(out)?;
        }
        let mut engine = self.engine.open(common, &replay.stage.board, 0)?;
        let bar = progress_bar(Some(replay.moves.len() as u32), "moves played");
        let mut game = replay.start(&mut *engine.sand)?;
        let mut ticks = 0;
        let finished = replay.finish(&mut game, &mut *engine.sand, &mut |game| {
            ticks += 1;
            bar.set_position(game.moves.len() as u64);
        });
        drop(bar);
        let digest = engine.digest()?;
        finished.map_err(|cause| text::cannot_read(&self.file, cause))?;
        if let Some(out) = &self.out {
            let bar = progress_bar(Some(ticks), "ticks exported");
            gif_export::export(&replay, ticks, &mut *engine.sand, out, &mut |ticks| bar.inc(ticks.into()))?;
            engine.check()?;
        }

        let result = game.outcome().map_or("unfinished", result_word);
        let score = game.net_score();
        let json = json!({
            "score": score, "digest": digest, "result": result, "rounds": game.round, "stage": replay.stage.name,
            "seed": replay.seed, "assisted": replay.assisted, "engine": engine.name(), "adapter": engine.adapter(),
            "kernel": engine.kernel(),
        });
        let assisted = if replay.assisted { ", assisted" } else { "" };
        common.print(
            json,
            format!(
                "{result} after {}{assisted}\nscore {score}, digest {digest}",
                counted(game.round, "round")
            ),
        )
    }
}
