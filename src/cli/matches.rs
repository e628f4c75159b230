//! `sand-bingo match`

use clap::{Args, ValueEnum, value_parser};
use serde_json::json;

use super::engines::EngineChoice;
use super::{Common, bot_parser, progress_bar};
use crate::error::Result;
use crate::games::bingo::rules::board::SIDE;
use crate::games::bingo::rules::{Bot, Game, Outcome, Phase, RandomPlayer};
use crate::sand::{Field, Schedule};

#[derive(Args)]
pub(super) struct Match {
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true)]
    player: Player,
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = bot_parser())]
    bot: Bot,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The first game's seed; each later game takes the next number
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    #[arg(long, value_enum, ignore_case = true, default_value_t = EngineChoice::Auto)]
    engine: EngineChoice,
}

#[derive(Clone, Copy, ValueEnum)]
enum Player {
    /// One straight stroke a turn, between random points
    Random,
}

impl Match {
    pub fn run(self, common: &Common) -> Result<()> {
        let Player::Random = self.player;
        let mut engine = self.engine.open(common, Field::new(SIDE, SIDE)?, Schedule::Bands, 0)?;
        let bar = progress_bar(Some(self.games), "games");
        let (mut wins, mut losses, mut draws, mut full_boards, mut rounds) = (0, 0, 0, 0, 0.0);
        let mut score = 0;
        for seed in (0..self.games).map(|index| self.seed.wrapping_add(index)) {
            let mut game = Game::new(self.bot, seed, &mut *engine.sand)?;
            RandomPlayer { seed }.play(&mut game, &mut *engine.sand, |_| false)?;
            engine.check()?;
            match game.outcome() {
                Some(Outcome::Victory) => wins += 1,
                Some(Outcome::Defeat) => losses += 1,
                _ => draws += 1,
            }
            full_boards += u32::from(matches!(game.phase, Phase::Over { board_full: true, .. }));
            rounds += f64::from(game.round);
            score = game.net_score();
            bar.inc(1);
        }
        drop(bar);

        let mean_rounds = rounds / f64::from(self.games);
        let mut text = format!(
            "random against {}: {wins} won, {losses} lost, {draws} drawn; {full_boards} on a full board; {mean_rounds:.1} rounds a game",
            self.bot.name
        );
        let mut json = json!({
            "wins": wins, "losses": losses, "draws": draws, "full_boards": full_boards, "mean_rounds": mean_rounds,
            "engine": engine.name(), "adapter": engine.adapter(),
        });
        if self.games == 1 {
            let digest = format!("{:016x}", engine.sand.read_field()?.digest());
            engine.check()?;
            text += &format!("\nscore {score}, digest {digest}");
            (json["score"], json["digest"]) = (score.into(), digest.into());
        }
        common.print(json, text)
    }
}
