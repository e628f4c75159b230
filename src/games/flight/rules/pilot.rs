//! A scripted player, for the benchmark and for showing that the game can be won.

use glam::{Vec2, vec2};

use super::{Battle, Body, Input, Kind};
use crate::base::clock::{TICK_SECONDS, ticks};

/// The pilot changes direction no faster than a quick person could.
const REACTION_TICKS: u32 = ticks(0.1);
const LOOKAHEAD_TICKS: u32 = ticks(0.7);

#[derive(Default)]
pub(in crate::games::flight) struct Pilot {
    steer: Vec2,
}

impl Pilot {
    /// Steers in one of the eight directions that keys give, and holds both triggers.
    pub fn input(&mut self, battle: &Battle) -> Input {
        if battle.ticks.is_multiple_of(REACTION_TICKS) {
            let directions =
                (0..9).map(|direction| vec2((direction % 3) as f32, (direction / 3) as f32) - 1.0);
            let costs = directions
                .map(|direction| (cost(battle, direction, 1).min(cost(battle, direction, 3)), direction));
            self.steer =
                costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::ZERO, |(_, direction)| direction);
        }
        Input { steer: self.steer, fire: true, missiles: true }
    }
}

/// The cost of steering in `direction` for `reactions` reaction times and then letting go.
fn cost(battle: &Battle, direction: Vec2, reactions: u32) -> f32 {
    let (mut plane, mut danger) = (battle.plane.clone(), 0.0);
    let shots = battle.shots.iter().map(|&shot| (shot, Vec2::splat(1.1)));
    let enemies = battle.enemies.iter().map(|enemy| (enemy.body, enemy.kind.radii() + 1.6));
    let is_near =
        |(body, _): &(Body, Vec2)| body.position.distance(plane.body.position) < 7.0 + body.velocity.length();
    let threats: Vec<_> = shots.chain(enemies).filter(is_near).collect();
    for tick in 1..=LOOKAHEAD_TICKS {
        let steer = if tick <= reactions * REACTION_TICKS { direction } else { Vec2::ZERO };
        plane.fly(Input { steer, ..Input::default() });
        let time = tick as f32 * TICK_SECONDS;
        for (body, margin) in threats.iter().filter(|_| tick % 4 == 0) {
            let apart = ((body.position + body.velocity * time - plane.body.position) / *margin).length();
            danger += (1.0 - apart).max(0.0).powi(2) / (0.1 + time);
        }
    }
    let position = plane.body.position;
    let target =
        battle.enemies.iter().filter(|enemy| enemy.body.position.y > position.y + 3.0).min_by(|a, b| {
            let [a, b] = [a, b].map(|enemy| {
                if enemy.kind == Kind::Boss { 0.0 } else { (enemy.body.position.x - position.x).abs() }
            });
            a.total_cmp(&b)
        });
    let goal = vec2(target.map_or(0.0, |enemy| enemy.body.position.x + 0.3 * enemy.body.velocity.x), -5.5);
    40.0 * danger + position.distance(goal)
}
