//! Flight Shooter: dodge and shoot through seven waves and a boss, high over the dunes.

mod game;
mod records;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use glam::{Vec2, vec2};

use self::game::Flight;
use self::rules::pilot::Pilot;
use self::rules::{ARENA, Battle, Body, Kind, WAVES};
use super::{Entry, Launch};
use crate::app::context::AppContext;
use crate::app::screen::Screen;
use crate::base::clock::ticks;
use crate::base::error::Result;
use crate::base::random::Rng;
use crate::games::arcade::ArcadeScreen;
use crate::platform::timings::{Metric, Timings};
use crate::render::Graphics;

pub(super) const ENTRY: Entry = Entry { name: "flight", label: "flight", open, measure: Some(|_| measure()) };

fn open(graphics: &Graphics, _: &mut AppContext, launch: &Launch) -> Result<Box<dyn Screen>> {
    let wave = launch.level_index("Flight Shooter", WAVES.len())?.unwrap_or(0);
    Ok(Box::new(ArcadeScreen::<Flight>::new(graphics, wave, launch.seed, launch.at_once)?))
}

/// Times the tick, with the arena refilled to 1,000 bullets of each side and 24 enemies before each.
fn measure() -> Result<Vec<Metric>> {
    const BULLETS_PER_SIDE: usize = 1000;
    const ENEMIES: usize = 24;
    let (mut battle, mut pilot, mut rng) = (Battle::new(WAVES.len() - 2, 1), Pilot::default(), Rng::new(1));
    let (mut times, mut fewest) = (Timings::default(), usize::MAX);
    let mut place = || vec2(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0)) * ARENA;
    for _ in 0..ticks(20.0) {
        battle.lives = 3;
        for (bullets, speed) in [(&mut battle.bullets, 28.0), (&mut battle.shots, -6.0)] {
            let count = bullets.len().max(BULLETS_PER_SIDE);
            bullets.resize_with(count, || Body { position: place(), velocity: Vec2::Y * speed });
        }
        for count in battle.enemies.len()..ENEMIES {
            battle.spawn([Kind::Dart, Kind::Hornet, Kind::Falcon, Kind::Barge][count % 4], place());
        }
        fewest = fewest.min(battle.bullets.len() + battle.shots.len());
        let input = pilot.input(&battle);
        times.time(|| battle.tick(input));
    }
    Ok(times
        .tick_metrics()
        .into_iter()
        .chain([Metric { name: "fewest_bullets", value: fewest as f64 }])
        .collect())
}
