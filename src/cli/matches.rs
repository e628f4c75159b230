//! `sand-bingo match`

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, value_parser};
use serde_json::json;

use super::engines::EngineChoice;
use super::{Common, bot_parser, progress_bar, stages};
use crate::base::error::Result;
use crate::base::store;
use crate::games::bingo::rules::lookahead::Lookahead;
use crate::games::bingo::rules::{Automatic, Bot, Game, Outcome, Phase, Players, Replay, Stage, Style};
use crate::sand::{Field, Schedule};

#[derive(Args)]
pub(super) struct Match {
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true)]
    player: Style,
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = bot_parser(), required_unless_present = "stage")]
    bot: Option<Bot>,
    #[arg(long, help = stages::HELP, conflicts_with = "bot")]
    stage: Option<PathBuf>,
    /// Save the game as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The first game's seed; each later game takes the next number
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    #[arg(long, value_enum, ignore_case = true, default_value_t = EngineChoice::Auto)]
    engine: EngineChoice,
}

impl Match {
    pub fn run(self, common: &Common) -> Result<()> {
        if self.record.is_some() && self.games > 1 {
            clap::Error::raw(ErrorKind::ArgumentConflict, "--record keeps one game; leave out --games\n")
                .exit();
        }
        self.record.iter().try_for_each(|path| store::check_writable(path))?;
        let stage = match &self.stage {
            Some(name) => stages::find(name)?.0,
            None => Stage::against(self.bot.unwrap_or(Bot::EASY)),
        };
        let mut engine = self.engine.open(common, Field::clone(&stage.board), Schedule::Bands, 0)?;
        let mut lookahead = Lookahead::new(engine.another()?);
        let bar = progress_bar(Some(self.games), "games");
        let (mut wins, mut losses, mut draws, mut full_boards, mut rounds) = (0, 0, 0, 0, 0.0);
        let (mut score, mut oasis, mut mud) = (0, 0.0, 0.0);
        for seed in (0..self.games).map(|index| self.seed.wrapping_add(index)) {
            let mut game = Game::new(stage.clone(), seed, &mut *engine.sand)?;
            Automatic::new(self.player, seed, &mut lookahead).play(
                &mut game,
                &mut *engine.sand,
                &mut |_| false,
            )?;
            engine.check()?;
            self.record.iter().try_for_each(|path| Replay::of(&game).write(path))?;
            match game.outcome() {
                Some(Outcome::Victory) => wins += 1,
                Some(Outcome::Defeat) => losses += 1,
                _ => draws += 1,
            }
            full_boards += u32::from(matches!(game.phase, Phase::Over { board_full: true, .. }));
            rounds += f64::from(game.round);
            score = game.net_score();
            oasis += f64::from(game.oasis_points);
            mud += f64::from(game.mud_points);
            bar.inc(1);
        }
        drop(bar);

        let [mean_rounds, mean_oasis, mean_mud] = [rounds, oasis, mud].map(|sum| sum / f64::from(self.games));
        let mut text = format!(
            "{} against {}: {wins} won, {losses} lost, {draws} drawn; {full_boards} on a full board; {mean_rounds:.1} rounds a game",
            format!("{:?}", self.player).to_lowercase(),
            stage.name
        );
        let mut json = json!({
            "wins": wins, "losses": losses, "draws": draws, "full_boards": full_boards, "mean_rounds": mean_rounds,
            "mean_oasis": mean_oasis, "mean_mud": mean_mud, "engine": engine.name(), "adapter": engine.adapter(),
        });
        if self.games == 1 {
            let digest = engine.digest()?;
            text += &format!("\nscore {score}, digest {digest}");
            (json["score"], json["digest"]) = (score.into(), digest.into());
        }
        common.print(json, text)
    }
}
