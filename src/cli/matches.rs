//! `sand-bingo match`

use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Args, value_parser};
use indicatif::ProgressBar;
use serde_json::json;

use super::engines::EngineChoice;
use super::{Common, bot_parser, stages, styled};
use crate::base::error::Result;
use crate::games::bingo::rules::lookahead::Lookahead;
use crate::games::bingo::rules::{Bot, ComputerPlayer, Game, Outcome, Phase, Players, Replay, Stage, Style};
use crate::platform::storage::files;

/// The steps of the progress bar within one game.
const STEPS_PER_GAME: u64 = 1000;
/// A game's length is not known ahead, so its part of the bar is half full at about the usual one.
const USUAL_ROUNDS: u64 = 12;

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
        if let Some(path) = &self.record {
            files::check_writable(path)?;
        }
        let stage = match &self.stage {
            Some(name) => stages::find(name)?.0,
            None => Stage::against(self.bot.unwrap_or(Bot::EASY)),
        };
        let mut engine = self.engine.open(common, &stage.board, 0)?;
        let mut lookahead = Lookahead::new(engine.another()?);
        let bar = ProgressBar::new(u64::from(self.games) * STEPS_PER_GAME);
        let bar = styled(bar, "{spinner} {wide_bar} {msg} ({elapsed})");
        bar.enable_steady_tick(Duration::from_millis(250));
        let mut last_puzzle = None;
        let mut wins = 0;
        let mut losses = 0;
        let mut draws = 0;
        let mut full_boards = 0;
        let mut rounds = 0.0;
        let mut score = 0;
        let mut oasis = 0.0;
        let mut mud = 0.0;
        for index in 0..self.games {
            let seed = self.seed.wrapping_add(index);
            let mut game = Game::new(stage.clone(), seed, &mut *engine.sand)?;
            let mut player = ComputerPlayer::new(self.player, seed, &mut lookahead);
            let mut shown_round = 0;
            player.play(&mut game, &mut *engine.sand, &mut |game| {
                if std::mem::replace(&mut shown_round, game.round) != game.round {
                    let round = u64::from(game.round);
                    bar.set_position(
                        STEPS_PER_GAME * u64::from(index) + STEPS_PER_GAME * round / (round + USUAL_ROUNDS),
                    );
                    bar.set_message(format!("game {} of {}, round {round}", index + 1, self.games));
                }
                false
            })?;
            last_puzzle = stage
                .puzzle
                .is_some()
                .then(|| (game.puzzle_stars().unwrap_or(0), game.grains_used, player.solution));
            engine.check()?;
            if let Some(path) = &self.record {
                Replay::of(&game).write(path)?;
            }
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
            "kernel": engine.kernel(),
        });
        if self.games == 1 {
            let digest = engine.digest()?;
            text += &format!("\nscore {score}, digest {digest}");
            json["score"] = score.into();
            json["digest"] = digest.into();
            if let Some((stars, grains, solution)) = last_puzzle {
                text += &format!("\n{stars} of 3 stars, with {grains} grains");
                json["stars"] = stars.into();
                json["grains"] = grains.into();
                if let Some(solution) = solution {
                    let spots: Vec<_> =
                        solution.spots.iter().map(|spot| [spot.x, spot.y, spot.grains]).collect();
                    text += &format!("\nsolution = {spots:?}");
                    json["solution"] = json!(spots);
                }
            }
        }
        common.print(json, text)
    }
}
