//! `sand-bingo match` with a list of pours, on a pouring puzzle.

use std::path::Path;

use clap::{Args, value_parser};
use serde_json::json;

use super::{Common, sheet};
use crate::base::error::{Error, Result};
use crate::games::bingo::build::rules::Player;
use crate::games::bingo::picture::picture;
use crate::games::bingo::rules::attempt::Attempt;
use crate::games::bingo::rules::board::{POINTER_X, POINTER_Y};
use crate::games::bingo::rules::solver::{HAND_ERRORS, with_error};
use crate::games::bingo::rules::{Game, Outcome, Players, Position, Spot, Stage, cpu_sand, ghost};
use crate::sand::Engine;

pub(super) const FOR_PUZZLES: &str =
    "the players solution, shaky and idle are for puzzles, which `sand-bingo puzzles` lists";
const MAX_PICTURES: usize = 9;

#[derive(Args)]
pub(super) struct PourOptions {
    /// In a pouring puzzle: try these pours, in place of the stored solution
    #[arg(long, value_name = "X:GRAINS,...", value_delimiter = ',', value_parser = spot, requires = "stage")]
    pours: Vec<Spot>,
    /// In a pouring puzzle: picture the ghost of the next pour at each of these places, up to nine
    #[arg(long, value_name = "X,...", value_delimiter = ',', requires = "pictures",
        value_parser = value_parser!(u32).range(i64::from(*POINTER_X.start())..=i64::from(*POINTER_X.end())))]
    ghost: Vec<u32>,
}

fn spot(text: &str) -> std::result::Result<Spot, String> {
    let parse = |(x, grains): (&str, &str)| {
        Some(Spot { x: x.trim().parse().ok()?, y: *POINTER_Y.end(), grains: grains.trim().parse().ok()? })
    };
    text.split_once(':').and_then(parse).filter(|spot| spot.is_valid()).ok_or_else(|| {
        let (left, right, most) = (POINTER_X.start(), POINTER_X.end(), Spot::MAX_GRAINS);
        format!("write a place from {left} to {right}, a colon, and 1 to {most} grains, as in 150:220")
    })
}

impl PourOptions {
    pub fn are_given(&self) -> bool {
        !self.pours.is_empty() || !self.ghost.is_empty()
    }

    /// One game for each seed, of which there is at least one.
    pub fn play(
        &self,
        stage: &Stage,
        player: Player,
        seeds: &[u32],
        pictures: Option<&Path>,
        common: &Common,
    ) -> Result<()> {
        let Some(puzzle) = &stage.puzzle else { return Err(Error::new(FOR_PUZZLES)) };
        let spots = match player {
            Player::Solution | Player::Shaky if !self.pours.is_empty() => &self.pours,
            Player::Solution | Player::Shaky if puzzle.solution.is_empty() => {
                return Err(Error::new("this puzzle has no `solution`; add one, or give --pours"));
            }
            Player::Solution | Player::Shaky => &puzzle.solution,
            _ if self.pours.is_empty() => &self.pours,
            _ => return Err(Error::new("--pours is for --player solution or shaky")),
        };
        if self.ghost.len() > MAX_PICTURES {
            return Err(Error::new(format!("--ghost takes up to {MAX_PICTURES} places")));
        }
        let sand = &mut cpu_sand();
        let mut wins = 0;
        let mut last = None;
        for &seed in seeds {
            let mut attempt = Attempt::new(match player {
                Player::Shaky => with_error(spots, HAND_ERRORS[seed as usize % HAND_ERRORS.len()]),
                _ => spots.clone(),
            });
            let mut game = Game::new(stage.clone(), seed, sand)?;
            attempt.play(&mut game, sand, &mut |_| false)?;
            attempt.keep_moment(&game, sand)?;
            wins += usize::from(game.outcome() == Some(Outcome::Victory));
            last = Some((game, attempt));
        }
        let Some((game, attempt)) = last else { return Ok(()) };
        if let Some(path) = pictures {
            self.write_sheet(path, &game, &attempt, sand)?;
        }

        let losses = seeds.len() - wins;
        let name = format!("{player:?}").to_lowercase();
        let mut words = format!("{name} in {}: {wins} won, {losses} lost", stage.name);
        let mut json = json!({
            "wins": wins, "losses": losses, "draws": 0, "engine": "cpu", "adapter": null, "kernel": "cpu", "kind": "pour",
        });
        if let [_] = seeds {
            let (score, stars, grains) =
                (game.net_score(), game.puzzle_stars().unwrap_or(0), game.grains_poured());
            let digest = format!("{:016x}", sand.read_field()?.digest());
            words += &format!("\nscore {score}, longest cascade {}, digest {digest}", game.deepest_cascade);
            words += &format!("\n{stars} of 3 stars, with {grains} grains");
            if game.outcome().is_none() {
                words += &format!(
                    "\nthe pours ran out in round {}, with {} grains left",
                    game.round, game.grains_left
                );
            }
            json["score"] = score.into();
            json["digest"] = digest.into();
            json["stars"] = stars.into();
            json["grains"] = grains.into();
            json["finished"] = game.outcome().is_some().into();
        }
        common.print(json, words)
    }

    fn write_sheet(&self, path: &Path, game: &Game, attempt: &Attempt, sand: &mut dyn Engine) -> Result<()> {
        let marks = game.stage.puzzle.as_ref().map_or(&[][..], |puzzle| puzzle.goal.marks());
        let mut pictures = Vec::new();
        match attempt.moments.last() {
            Some(last) if !self.ghost.is_empty() && game.outcome().is_none() => {
                let position = Position::of(game, sand)?;
                for &x in &self.ghost {
                    let ghost = ghost::forecast(&position, &[], [x, *POINTER_Y.end()])?;
                    pictures.push(picture(last, marks, Some(&ghost)));
                }
            }
            _ => {
                let latest = &attempt.moments[attempt.moments.len().saturating_sub(MAX_PICTURES)..];
                pictures.extend(latest.iter().map(|moment| picture(moment, marks, None)));
            }
        }
        sheet::write(path, &pictures)
    }
}
