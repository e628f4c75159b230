//! Sisyphus: push a boulder up three stages of a long road, from morning into the night.

mod game;
mod records;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use self::game::{Sisyphus, Start};
use self::rules::stages::STAGES;
use self::rules::{Climb, pilot};
use super::{Entry, Launch};
use crate::app::context::AppContext;
use crate::app::screen::Screen;
use crate::base::clock::ticks;
use crate::base::error::Result;
use crate::games::arcade::ArcadeScreen;
use crate::platform::timings::{Metric, Timings};
use crate::render::Graphics;

pub(super) const ENTRY: Entry =
    Entry { name: "sisyphus", label: "sisyphus", open, measure: Some(|_| measure()) };

fn open(graphics: &Graphics, _: &mut AppContext, launch: &Launch) -> Result<Box<dyn Screen>> {
    let stage = launch.level_index("Sisyphus", STAGES.len())?.unwrap_or(0);
    Ok(Box::new(ArcadeScreen::<Sisyphus>::new(
        graphics,
        Start::position(stage),
        launch.seed,
        launch.at_once,
    )?))
}

/// Times the tick over the scripted player's first minute of each stage.
fn measure() -> Result<Vec<Metric>> {
    let mut times = Timings::default();
    for stage in 0..STAGES.len() {
        let mut climb = Climb::new(stage, 1);
        for _ in 0..ticks(60.0) {
            let input = pilot::input(&climb);
            times.time(|| climb.tick(input));
        }
    }
    Ok(times.tick_metrics())
}
