//! `sand-bingo match` on a build puzzle.

use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;

use super::{Common, sheet, styled};
use crate::base::error::{Error, Result};
use crate::games::bingo::build::rules::{Ending, Player, Puzzle, Run, STEPS_PER_SECOND};
use crate::games::bingo::build::{picture, text};
use crate::platform::storage::files;
use crate::sand::materials::{MaterialField, RULE_VERSION};

const MOMENTS: usize = 6;
const STEPS_PER_PICTURE: u32 = STEPS_PER_SECOND / 10;

#[derive(Args)]
pub(super) struct BuildOptions {
    /// In a build puzzle: try the strokes in this TOML file, in place of the stored solution
    #[arg(long, value_name = "FILE", requires = "stage")]
    pub drawing: Option<PathBuf>,
}

impl BuildOptions {
    /// One run for each seed, of which there is at least one.
    pub fn play(
        &self,
        mut puzzle: Puzzle,
        player: Player,
        seeds: &[u32],
        pictures: Option<&Path>,
        common: &Common,
    ) -> Result<()> {
        match (&self.drawing, player) {
            (Some(_), Player::Idle | Player::Random) => {
                return Err(Error::new("--drawing is for --player solution or shaky"));
            }
            (Some(path), _) => puzzle.solution = puzzle.drawing_in(&files::read_document(path)?)?,
            (None, Player::Solution | Player::Shaky) if puzzle.solution.marks.is_empty() => {
                return Err(Error::new("this puzzle has no `solution`; add one, or name a --drawing"));
            }
            (None, _) => {}
        }
        let bar =
            styled(ProgressBar::new(seeds.len() as u64), "{spinner} {wide_bar} {pos} of {len} ({elapsed})");
        let mut wins = 0;
        let mut net_points = 0.0;
        let mut last = None;
        for &seed in bar.wrap_iter(seeds.iter()) {
            let layer = puzzle.layer(&player.draw(&puzzle, seed));
            let mut run = Run::new(&puzzle, &layer);
            let mut fields = vec![run.field().clone()];
            while pictures.is_some() && run.ending().is_none() {
                run.advance(STEPS_PER_PICTURE)?;
                fields.push(run.field().clone());
            }
            let ending = run.finish()?;
            wins += usize::from(ending == Ending::Won);
            net_points += f64::from(run.points());
            last = Some((run, ending, layer.total(), fields));
        }
        bar.finish_and_clear();
        let Some((run, ending, pixels, fields)) = last else { return Ok(()) };
        if let Some(path) = pictures {
            write_sheet(path, &puzzle, &fields)?;
        }

        let losses = seeds.len() - wins;
        let name = format!("{player:?}").to_lowercase();
        let mut words = format!("{name} in {}: {wins} won, {losses} lost", puzzle.title());
        let mut json = json!({
            "wins": wins, "losses": losses, "draws": 0, "full_boards": 0, "mean_rounds": 1.0,
            "mean_oasis": net_points / seeds.len() as f64, "mean_mud": 0.0, "engine": "cpu", "adapter": null,
            "kernel": "cpu", "kind": "build", "rule_version": RULE_VERSION,
        });
        if let [_] = seeds {
            let stars = if ending == Ending::Won { puzzle.stars_for(pixels) } else { 0 };
            let seconds = f64::from(run.steps()) / f64::from(STEPS_PER_SECOND);
            let (score, digest) = (run.points(), format!("{:016x}", run.field().digest()));
            words += &format!("\nafter {seconds:.1} s: {}", text::ending(&puzzle, ending));
            for (goal, standing) in puzzle.goals.iter().zip(run.standings()) {
                words += &format!("\n  {:3.0}% {}", (100.0 * standing.progress).floor(), text::goal(goal));
            }
            words += &format!("\nscore {score}, digest {digest}\n{stars} of 3 stars, with {pixels} pixels");
            json["score"] = score.into();
            json["digest"] = digest.into();
            json["stars"] = stars.into();
            json["pixels"] = pixels.into();
            json["seconds"] = seconds.into();
            json["ending"] = ending_name(ending).into();
        }
        common.print(json, words)
    }
}

fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Won => "won",
        Ending::Broken(_) => "broken",
        Ending::TooLittle(_) => "too-little",
        Ending::Still => "still",
        Ending::OutOfTime => "out-of-time",
    }
}

/// The moments are closer together at the start, where most happens.
fn write_sheet(path: &Path, puzzle: &Puzzle, fields: &[MaterialField]) -> Result<()> {
    let triangle = |moment: usize| moment * (moment + 1);
    let chosen =
        (0..MOMENTS).map(|moment| &fields[(fields.len() - 1) * triangle(moment) / triangle(MOMENTS - 1)]);
    sheet::write(path, &chosen.map(|field| picture::picture(puzzle, field)).collect::<Vec<_>>())
}
