//! The rules of Flight Shooter. The arena's middle is the origin, and y runs up the screen.

mod enemies;
mod missile;
pub(super) mod pilot;
mod plane;
#[cfg(test)]
mod tests;
mod waves;

use glam::{Vec2, vec2};

pub(super) use self::enemies::{Enemy, Kind};
pub(super) use self::missile::Missile;
pub(super) use self::plane::Plane;
pub(super) use self::waves::WAVES;
use crate::base::clock::{TICK_SECONDS, ticks};
use crate::base::random::Rng;

/// From the middle to a corner.
pub(super) const ARENA: Vec2 = vec2(16.0, 9.0);
pub(super) const SHOT_RADIUS: f32 = 0.17;
pub(super) const BLAST_RADIUS: f32 = 1.5;
pub(super) const CHAIN_TICKS: u32 = ticks(2.5);
const LIVES: u32 = 3;
/// Clearing each of these, counted from 1, earns a life.
const GENEROUS_WAVES: [usize; 2] = [3, 6];
const LIFE_BONUS: u32 = 5000;
const BULLET_SPEED: f32 = 28.0;
const MISSILE_DAMAGE: u32 = 4;
const KILLS_PER_MULTIPLE: u32 = 4;
const HIGHEST_MULTIPLE: u32 = 5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Input {
    pub steer: Vec2,
    pub fire: bool,
    pub missiles: bool,
}

/// A thing in flight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Body {
    pub at: Vec2,
    pub velocity: Vec2,
}

impl Body {
    fn coast(&mut self) {
        self.at += self.velocity * TICK_SECONDS;
    }

    /// `drag` is the share of its speed that it loses, as a rate for each second.
    fn push(&mut self, acceleration: Vec2, drag: f32) {
        self.velocity += (acceleration - drag * self.velocity) * TICK_SECONDS;
        self.coast();
    }

    fn is_within(&self, margin: f32) -> bool {
        self.at.abs().cmple(ARENA + margin).all()
    }

    /// Where it was `share` of the way through the last tick.
    pub fn between(&self, share: f32) -> Vec2 {
        self.at - self.velocity * TICK_SECONDS * (1.0 - share)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    Fired,
    Launched,
    Hit(Vec2),
    Burst(Vec2),
    Wrecked {
        kind: Kind,
        at: Vec2,
        points: u32,
    },
    ShotDown(Vec2),
    LifeEarned,
    /// Counted from 0.
    Wave(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Won,
    Lost,
}

#[derive(Debug)]
pub(super) struct Battle {
    pub plane: Plane,
    pub bullets: Vec<Body>,
    pub missiles: Vec<Missile>,
    pub enemies: Vec<Enemy>,
    /// The enemies' fire.
    pub shots: Vec<Body>,
    /// Of the latest tick.
    pub events: Vec<Event>,
    pub lives: u32,
    pub score: u32,
    pub wave: usize,
    pub wave_ticks: u32,
    pub ticks: u32,
    pub outcome: Option<Outcome>,
    /// The ticks left for the next kill to lengthen the chain.
    pub chain_ticks: u32,
    chain: u32,
    /// Enemies and missiles are numbered in the order in which they come.
    next_id: u32,
    rng: Rng,
}

impl Battle {
    pub fn new(wave: usize, seed: u32) -> Self {
        Self {
            plane: Plane::new(),
            bullets: Vec::new(),
            missiles: Vec::new(),
            enemies: Vec::new(),
            shots: Vec::new(),
            events: Vec::new(),
            lives: LIVES,
            score: 0,
            wave,
            wave_ticks: 0,
            ticks: 0,
            outcome: None,
            chain_ticks: 0,
            chain: 0,
            next_id: 0,
            rng: Rng::new(seed),
        }
    }

    /// What the next kill's points are multiplied by.
    pub fn multiple(&self) -> u32 {
        (1 + self.chain / KILLS_PER_MULTIPLE).min(HIGHEST_MULTIPLE)
    }

    pub fn boss(&self) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| enemy.kind == Kind::Boss)
    }

    pub fn tick(&mut self, input: Input) {
        self.events.clear();
        self.ticks += 1;
        self.chain_ticks = self.chain_ticks.saturating_sub(1);
        if self.chain_ticks == 0 {
            self.chain = 0;
        }
        if self.outcome.is_none() {
            self.run_wave();
        }
        self.move_all();
        if self.lives > 0 {
            self.fly(input);
        }
        self.strike_enemies();
        self.strike_plane();
        self.clear_wrecks();
        self.bullets.retain(|bullet| bullet.is_within(0.5));
        self.shots.retain(|shot| shot.is_within(0.5));
        self.missiles.retain(|missile| missile.body.is_within(3.0));
        self.enemies.retain(|enemy| !enemy.has_left());
    }

    fn take_id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id
    }

    /// `post` is the place on the screen that it makes for.
    pub fn send_in(&mut self, kind: Kind, post: Vec2) {
        let enemy = Enemy::new(self.take_id(), kind, post, self.rng.between(0.0, 1.0));
        self.enemies.push(enemy);
    }

    fn run_wave(&mut self) {
        if self.wave_ticks == 0 {
            self.events.push(Event::Wave(self.wave));
        }
        let wave = &WAVES[self.wave];
        wave.due(self.wave_ticks).for_each(|(kind, post)| self.send_in(kind, post));
        self.wave_ticks += 1;
        if self.enemies.is_empty() && self.wave_ticks > wave.last_due() && self.wave + 1 < WAVES.len() {
            (self.wave, self.wave_ticks) = (self.wave + 1, 0);
            if GENEROUS_WAVES.contains(&self.wave) {
                self.lives += 1;
                self.events.push(Event::LifeEarned);
            }
        }
    }

    fn move_all(&mut self) {
        self.bullets.iter_mut().chain(&mut self.shots).for_each(Body::coast);
        self.missiles.iter_mut().for_each(|missile| missile.fly(&self.enemies));
        let (target, menace) = (self.plane.body.at, WAVES[self.wave].menace);
        let may_fire = self.plane.is_flying() && self.outcome.is_none();
        for enemy in &mut self.enemies {
            enemy.fly(target);
            if may_fire {
                enemy.fire(target, menace, &mut self.shots);
            }
        }
        for post in self.boss().and_then(Enemy::escort).into_iter().flatten() {
            self.send_in(Kind::Dart, post);
        }
    }

    fn fly(&mut self, input: Input) {
        let [fires, launches] = self.plane.fly(input);
        let muzzle = self.plane.muzzle();
        if fires {
            self.bullets.push(Body { at: muzzle, velocity: Vec2::Y * BULLET_SPEED });
            self.events.push(Event::Fired);
        }
        if launches {
            let pair = [-1.0, 1.0].map(|side| Missile::new(self.take_id(), muzzle, side));
            self.missiles.extend(pair);
            self.events.push(Event::Launched);
        }
    }

    fn strike_enemies(&mut self) {
        let (enemies, events) = (&mut self.enemies, &mut self.events);
        self.bullets.retain(|bullet| {
            let Some(enemy) = enemies.iter_mut().find(|enemy| enemy.touches(bullet.at, 0.2)) else {
                return true;
            };
            enemy.hurt(1);
            events.push(Event::Hit(bullet.at));
            false
        });
        self.missiles.retain(|missile| {
            let at = missile.body.at;
            let bursts = enemies.iter().any(|enemy| enemy.touches(at, 0.35));
            if bursts {
                let caught = enemies.iter_mut().filter(|enemy| enemy.touches(at, BLAST_RADIUS));
                caught.for_each(|enemy| enemy.hurt(MISSILE_DAMAGE));
                events.push(Event::Burst(at));
            }
            !bursts
        });
    }

    fn strike_plane(&mut self) {
        if !self.plane.can_be_hit() || self.outcome.is_some() {
            return;
        }
        let at = self.plane.body.at;
        let is_shot = self.shots.iter().any(|shot| shot.at.distance(at) < Plane::RADIUS + SHOT_RADIUS);
        let rammed = self.enemies.iter_mut().find(|enemy| enemy.touches(at, 0.0));
        if rammed.map(|enemy| enemy.hurt(MISSILE_DAMAGE)).is_some() || is_shot {
            (self.lives, self.chain) = (self.lives - 1, 0);
            self.plane.go_down();
            self.shots.clear();
            self.events.push(Event::ShotDown(at));
            self.outcome = (self.lives == 0).then_some(Outcome::Lost);
        }
    }

    fn clear_wrecks(&mut self) {
        if self.outcome.is_none() && self.boss().is_some_and(|boss| boss.health == 0) {
            self.enemies.iter_mut().for_each(|enemy| enemy.health = 0);
            self.shots.clear();
            self.score += LIFE_BONUS * self.lives;
            self.outcome = Some(Outcome::Won);
        }
        let wrecks: Vec<_> = self.enemies.extract_if(.., |enemy| enemy.health == 0).collect();
        for Enemy { kind, body, .. } in wrecks {
            // The score is final once the last life is gone.
            let points = if self.lives > 0 { kind.points() * self.multiple() } else { 0 };
            (self.score, self.chain, self.chain_ticks) = (self.score + points, self.chain + 1, CHAIN_TICKS);
            self.events.push(Event::Wrecked { kind, at: body.at, points });
        }
    }
}
