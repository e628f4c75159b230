//! `sand-bingo match`

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, ValueEnum, value_parser};
use indicatif::ProgressBar;
use serde_json::json;

use super::builds::BuildOptions;
use super::engines::EngineChoice;
use super::pours::{FOR_PUZZLES, PourOptions};
use super::room::{self, RoomGame};
use super::{Common, bot_parser, stages, styled};
use crate::base::error::{Error, Result};
use crate::games::bingo::build::rules::Player as Builder;
use crate::games::bingo::rules::lookahead::Lookahead;
use crate::games::bingo::rules::{Bot, ComputerPlayer, Game, Outcome, Phase, Players, Replay, Stage, Style};
use crate::platform::rooms::RoomAddress;
use crate::platform::storage::files;

/// The steps of the progress bar within one game.
const STEPS_PER_GAME: u64 = 1000;
/// A game's length is not known ahead, so its part of the bar is half full at about the usual one.
const USUAL_ROUNDS: u64 = 12;

/// A name for `--player`, with its meaning on a board of sand and in a build puzzle.
#[derive(Clone, Copy)]
struct PlayerName {
    style: Option<Style>,
    builder: Option<Builder>,
}

fn player_parser() -> impl TypedValueParser<Value = PlayerName> {
    let styles = Style::value_variants().iter().filter_map(Style::to_possible_value);
    let builders = Builder::value_variants().iter().filter(|&&builder| builder != Builder::Random);
    PossibleValuesParser::new(styles.chain(builders.filter_map(Builder::to_possible_value))).map(|name| {
        PlayerName { style: Style::from_str(&name, true).ok(), builder: Builder::from_str(&name, true).ok() }
    })
}

#[derive(Args)]
pub(super) struct Match {
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = player_parser())]
    player: PlayerName,
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = bot_parser(), required_unless_present_any = ["stage", "room"])]
    bot: Option<Bot>,
    #[arg(long, help = stages::HELP, conflicts_with = "bot")]
    stage: Option<PathBuf>,
    #[arg(long, value_name = "URL", help = room::HELP, value_parser = room::parse, conflicts_with_all = ["bot", "stage", "games"])]
    room: Option<RoomAddress>,
    /// What the others in the room see, cut to 16 characters [default: the player's]
    #[arg(long, value_name = "TEXT", requires = "room")]
    name: Option<String>,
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
    #[command(flatten)]
    build: BuildOptions,
    #[command(flatten)]
    pours: PourOptions,
    /// With a puzzle and the player solution, shaky or idle: write moments of the last try as one PNG
    #[arg(long, value_name = "FILE", requires = "stage")]
    pictures: Option<PathBuf>,
}

impl Match {
    pub fn run(self, common: &Common) -> Result<()> {
        let pictures = self.pictures.as_deref();
        pictures.map(files::check_writable).transpose()?;
        let seeds: Vec<_> = (0..self.games).map(|index| self.seed.wrapping_add(index)).collect();
        let refuse = |why: &str| Err(Error::new(why));
        if let Some(puzzle) = self.stage.as_deref().map(stages::find_build).transpose()?.flatten() {
            return match self.player.builder {
                _ if self.record.is_some() => {
                    refuse("a build puzzle has no replay, since its drawing is all of it; leave out --record")
                }
                _ if self.pours.are_given() => {
                    refuse("--pours and --ghost are for pouring puzzles; use --drawing")
                }
                Some(builder) => self.build.play(puzzle, builder, &seeds, pictures, common),
                None => refuse("a build puzzle takes --player solution, shaky, idle or random"),
            };
        }
        // A file that cannot be read is a likelier mistake than any below.
        let stage = self.stage.as_deref().map(stages::find).transpose()?.map(|(stage, _)| stage);
        match (self.player, stage) {
            _ if self.build.drawing.is_some() => {
                refuse("--drawing is for build puzzles, which `sand-bingo puzzles` lists")
            }
            (PlayerName { style: Some(_), .. }, _) if self.pours.are_given() || pictures.is_some() => {
                refuse("here --pours, --ghost and --pictures take --player solution, shaky or idle")
            }
            (PlayerName { style: Some(style), .. }, stage) => self.pour(style, stage, common),
            _ if self.record.is_some() => {
                refuse("--record takes a player that finishes its game, such as solver")
            }
            (PlayerName { builder: Some(player), .. }, Some(stage)) => {
                self.pours.play(&stage, player, &seeds, pictures, common)
            }
            _ => refuse(FOR_PUZZLES),
        }
    }

    fn pour(&self, style: Style, stage: Option<Stage>, common: &Common) -> Result<()> {
        if self.record.is_some() && self.games > 1 {
            clap::Error::raw(ErrorKind::ArgumentConflict, "--record keeps one game; leave out --games\n")
                .exit();
        }
        if let Some(path) = &self.record {
            files::check_writable(path)?;
        }
        if let Some(room) = self.room.clone() {
            let (name, record) = (self.name.as_deref(), self.record.as_deref());
            return RoomGame { room, style, name, seed: self.seed, engine: self.engine, record }.play(common);
        }
        let stage = stage.unwrap_or_else(|| Stage::against(self.bot.unwrap_or(Bot::EASY)));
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
            let mut player = ComputerPlayer::new(style, seed, &mut lookahead);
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
            format!("{style:?}").to_lowercase(),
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
