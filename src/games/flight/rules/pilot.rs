//! A scripted player, for the benchmark and for showing that the game can be won.

use glam::{Vec2, vec2};

use super::{Battle, Body, Input, Kind};
use crate::base::clock::{TICK_SECONDS, ticks};

/// It changes its mind no faster than a quick person.
const REACTION_TICKS: u32 = ticks(0.1);
const FORESIGHT_TICKS: u32 = ticks(0.7);

#[derive(Default)]
pub(in crate::games::flight) struct Pilot {
    steer: Vec2,
}

impl Pilot {
    /// It has the eight ways that keys give, and holds both triggers.
    pub fn input(&mut self, battle: &Battle) -> Input {
        if battle.ticks.is_multiple_of(REACTION_TICKS) {
            let ways = (0..9).map(|way| vec2((way % 3) as f32, (way / 3) as f32) - 1.0);
            let costs = ways.map(|way| (cost(battle, way, 1).min(cost(battle, way, 3)), way));
            self.steer = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::ZERO, |(_, way)| way);
        }
        Input { steer: self.steer, fire: true, missiles: true }
    }
}

/// Of steering `way` for some `reactions` and then letting go.
fn cost(battle: &Battle, way: Vec2, reactions: u32) -> f32 {
    let (mut plane, mut danger) = (battle.plane.clone(), 0.0);
    let shots = battle.shots.iter().map(|&shot| (shot, Vec2::splat(1.1)));
    let enemies = battle.enemies.iter().map(|enemy| (enemy.body, enemy.kind.radii() + 1.6));
    let is_near = |(body, _): &(Body, Vec2)| body.at.distance(plane.body.at) < 7.0 + body.velocity.length();
    let threats: Vec<_> = shots.chain(enemies).filter(is_near).collect();
    for tick in 1..=FORESIGHT_TICKS {
        let steer = if tick <= reactions * REACTION_TICKS { way } else { Vec2::ZERO };
        plane.fly(Input { steer, ..Input::default() });
        let time = tick as f32 * TICK_SECONDS;
        for (body, berth) in threats.iter().filter(|_| tick % 4 == 0) {
            let apart = ((body.at + body.velocity * time - plane.body.at) / *berth).length();
            danger += (1.0 - apart).max(0.0).powi(2) / (0.1 + time);
        }
    }
    let at = plane.body.at;
    let prey = battle.enemies.iter().filter(|enemy| enemy.body.at.y > at.y + 3.0).min_by(|a, b| {
        let [a, b] =
            [a, b].map(|enemy| if enemy.kind == Kind::Boss { 0.0 } else { (enemy.body.at.x - at.x).abs() });
        a.total_cmp(&b)
    });
    let lair = vec2(prey.map_or(0.0, |enemy| enemy.body.at.x + 0.3 * enemy.body.velocity.x), -5.5);
    40.0 * danger + at.distance(lair)
}
