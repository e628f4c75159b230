//! The rules of Flight Shooter. The arena's centre is the origin, and y points up the screen.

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

/// Half of the arena's width and height.
pub(super) const ARENA: Vec2 = vec2(16.0, 9.0);
pub(super) const SHOT_RADIUS: f32 = 0.17;
pub(super) const BLAST_RADIUS: f32 = 1.5;
pub(super) const COMBO_TICKS: u32 = ticks(2.5);
const LIVES: u32 = 3;
/// Clearing each of these waves, counted from 1, earns a life.
const EXTRA_LIFE_WAVES: [usize; 2] = [3, 6];
const LIFE_BONUS: u32 = 5000;
const BULLET_SPEED: f32 = 28.0;
const MISSILE_DAMAGE: u32 = 4;
const KILLS_PER_MULTIPLIER: u32 = 4;
const MAX_MULTIPLIER: u32 = 5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Input {
    pub steer: Vec2,
    pub fire: bool,
    pub missiles: bool,
}

/// Anything that flies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
}

impl Body {
    fn coast(&mut self) {
        self.position += self.velocity * TICK_SECONDS;
    }

    /// Moves one tick under `acceleration`. `drag` is the rate of losing speed, per second.
    fn push(&mut self, acceleration: Vec2, drag: f32) {
        self.velocity += (acceleration - drag * self.velocity) * TICK_SECONDS;
        self.coast();
    }

    fn is_within(&self, margin: f32) -> bool {
        self.position.abs().cmple(ARENA + margin).all()
    }

    /// The position interpolated by `fraction` between the last two ticks.
    pub fn between(&self, fraction: f32) -> Vec2 {
        self.position - self.velocity * TICK_SECONDS * (1.0 - fraction)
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
        position: Vec2,
        points: u32,
    },
    ShotDown(Vec2),
    LifeEarned,
    /// The wave with this index has begun.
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
    /// The enemies' bullets.
    pub shots: Vec<Body>,
    /// What happened in the latest tick.
    pub events: Vec<Event>,
    pub lives: u32,
    pub score: u32,
    pub wave: usize,
    pub wave_ticks: u32,
    pub ticks: u32,
    pub outcome: Option<Outcome>,
    /// The ticks left in which a kill extends the combo.
    pub combo_ticks: u32,
    combo: u32,
    /// Enemies and missiles get ids in the order in which they appear.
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
            combo_ticks: 0,
            combo: 0,
            next_id: 0,
            rng: Rng::new(seed),
        }
    }

    /// What the next kill's points are multiplied by.
    pub fn multiplier(&self) -> u32 {
        (1 + self.combo / KILLS_PER_MULTIPLIER).min(MAX_MULTIPLIER)
    }

    pub fn boss(&self) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| enemy.kind == Kind::Boss)
    }

    pub fn tick(&mut self, input: Input) {
        self.events.clear();
        self.ticks += 1;
        self.combo_ticks = self.combo_ticks.saturating_sub(1);
        if self.combo_ticks == 0 {
            self.combo = 0;
        }
        if self.outcome.is_none() {
            self.run_wave();
        }
        self.move_all();
        if self.lives > 0 {
            self.fly(input);
        }
        self.collide_enemies();
        self.collide_plane();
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

    /// Spawns an enemy above the arena, heading for `destination`.
    pub fn spawn(&mut self, kind: Kind, destination: Vec2) {
        let enemy = Enemy::new(self.take_id(), kind, destination, self.rng.between(0.0, 1.0));
        self.enemies.push(enemy);
    }

    fn run_wave(&mut self) {
        if self.wave_ticks == 0 {
            self.events.push(Event::Wave(self.wave));
        }
        let wave = &WAVES[self.wave];
        wave.spawning_at(self.wave_ticks).for_each(|(kind, destination)| self.spawn(kind, destination));
        self.wave_ticks += 1;
        if self.enemies.is_empty() && self.wave_ticks > wave.last_spawn_tick() && self.wave + 1 < WAVES.len()
        {
            self.wave += 1;
            self.wave_ticks = 0;
            if EXTRA_LIFE_WAVES.contains(&self.wave) {
                self.lives += 1;
                self.events.push(Event::LifeEarned);
            }
        }
    }

    fn move_all(&mut self) {
        self.bullets.iter_mut().chain(&mut self.shots).for_each(Body::coast);
        self.missiles.iter_mut().for_each(|missile| missile.fly(&self.enemies));
        let (target, shot_speed) = (self.plane.body.position, WAVES[self.wave].shot_speed);
        let may_fire = self.plane.is_flying() && self.outcome.is_none();
        for enemy in &mut self.enemies {
            enemy.fly(target);
            if may_fire {
                enemy.fire(target, shot_speed, &mut self.shots);
            }
        }
        for destination in self.boss().and_then(Enemy::escort).into_iter().flatten() {
            self.spawn(Kind::Dart, destination);
        }
    }

    fn fly(&mut self, input: Input) {
        let [fires, launches] = self.plane.fly(input);
        let muzzle = self.plane.muzzle();
        if fires {
            self.bullets.push(Body { position: muzzle, velocity: Vec2::Y * BULLET_SPEED });
            self.events.push(Event::Fired);
        }
        if launches {
            let pair = [-1.0, 1.0].map(|side| Missile::new(self.take_id(), muzzle, side));
            self.missiles.extend(pair);
            self.events.push(Event::Launched);
        }
    }

    fn collide_enemies(&mut self) {
        let (enemies, events) = (&mut self.enemies, &mut self.events);
        self.bullets.retain(|bullet| {
            let Some(enemy) = enemies.iter_mut().find(|enemy| enemy.touches(bullet.position, 0.2)) else {
                return true;
            };
            enemy.hurt(1);
            events.push(Event::Hit(bullet.position));
            false
        });
        self.missiles.retain(|missile| {
            let position = missile.body.position;
            let bursts = enemies.iter().any(|enemy| enemy.touches(position, 0.35));
            if bursts {
                let caught = enemies.iter_mut().filter(|enemy| enemy.touches(position, BLAST_RADIUS));
                caught.for_each(|enemy| enemy.hurt(MISSILE_DAMAGE));
                events.push(Event::Burst(position));
            }
            !bursts
        });
    }

    fn collide_plane(&mut self) {
        if !self.plane.can_be_hit() || self.outcome.is_some() {
            return;
        }
        let position = self.plane.body.position;
        let is_shot =
            self.shots.iter().any(|shot| shot.position.distance(position) < Plane::RADIUS + SHOT_RADIUS);
        let rammed = self.enemies.iter_mut().find(|enemy| enemy.touches(position, 0.0));
        if rammed.map(|enemy| enemy.hurt(MISSILE_DAMAGE)).is_some() || is_shot {
            self.lives -= 1;
            self.combo = 0;
            self.plane.respawn();
            self.shots.clear();
            self.events.push(Event::ShotDown(position));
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
            let points = if self.lives > 0 { kind.points() * self.multiplier() } else { 0 };
            self.score += points;
            self.combo += 1;
            self.combo_ticks = COMBO_TICKS;
            self.events.push(Event::Wrecked { kind, position: body.position, points });
        }
    }
}
