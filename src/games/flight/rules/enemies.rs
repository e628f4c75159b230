//! How each kind of enemy flies and fires.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::{ARENA, Body};
use crate::base::clock::{TICK_SECONDS, ticks};

/// Enemies hold their fire within this distance of the plane, since it could not be dodged.
const POINT_BLANK: f32 = 3.5;
const HORNET_STAY: u32 = ticks(11.0);
/// A falcon tracks the plane until `FALCON_LOCK`, holds its aim until `FALCON_DIVE`, and then dives.
const FALCON_LOCK: u32 = ticks(1.9);
const FALCON_DIVE: u32 = ticks(2.6);
const BOSS_ENTRANCE: u32 = ticks(3.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::flight) enum Kind {
    /// Weaves down the screen, and fires once.
    Dart,
    /// Hovers, and fires bursts at the plane.
    Hornet,
    /// Takes aim, and rams.
    Falcon,
    /// Drifts down, and fires rings.
    Barge,
    Boss,
}

impl Kind {
    pub fn health(self) -> u32 {
        [1, 6, 3, 34, 620][self as usize]
    }

    pub(super) fn points(self) -> u32 {
        [100, 300, 250, 1000, 10_000][self as usize]
    }

    /// The radii of its elliptical hitbox.
    pub fn radii(self) -> Vec2 {
        [vec2(0.75, 0.6), vec2(0.9, 0.8), vec2(0.8, 0.7), vec2(1.35, 2.0), vec2(4.6, 1.7)][self as usize]
    }
}

#[derive(Debug)]
pub(in crate::games::flight) struct Enemy {
    pub id: u32,
    pub kind: Kind,
    pub body: Body,
    /// The direction in which it faces or aims.
    pub aim: Vec2,
    pub health: u32,
    pub ticks_since_hit: u32,
    destination: Vec2,
    /// A random offset from 0 to 1, which keeps a squad from moving and firing in step.
    time_offset: f32,
    age: u32,
}

impl Enemy {
    pub(super) fn new(id: u32, kind: Kind, destination: Vec2, time_offset: f32) -> Self {
        let body =
            Body { position: vec2(destination.x, ARENA.y + kind.radii().y + 0.5), velocity: Vec2::ZERO };
        Self {
            id,
            kind,
            body,
            aim: -Vec2::Y,
            health: kind.health(),
            ticks_since_hit: u32::MAX,
            destination,
            time_offset,
            age: 0,
        }
    }

    pub(super) fn touches(&self, point: Vec2, reach: f32) -> bool {
        self.health > 0 && ((point - self.body.position) / (self.kind.radii() + reach)).length_squared() < 1.0
    }

    pub(super) fn hurt(&mut self, damage: u32) {
        self.health = self.health.saturating_sub(damage);
        self.ticks_since_hit = 0;
    }

    pub(super) fn has_left(&self) -> bool {
        !self.body.is_within(self.kind.radii().y + 1.0)
    }

    /// `Some` for a falcon that is about to dive, with whether its aim is locked.
    pub fn threat(&self) -> Option<bool> {
        (self.kind == Kind::Falcon && (ticks(0.9)..FALCON_DIVE).contains(&self.age))
            .then_some(self.age >= FALCON_LOCK)
    }

    /// The boss's attack phase, which goes from 0 to 2 as it loses health.
    pub fn boss_phase(&self) -> u32 {
        2 - (3 * self.health / (self.kind.health() + 1))
    }

    pub(super) fn fly(&mut self, target: Vec2) {
        self.age += 1;
        self.ticks_since_hit = self.ticks_since_hit.saturating_add(1);
        let (time, position) = (self.age as f32 * TICK_SECONDS, self.body.position);
        let toward = |place: Vec2, top_speed: f32| ((place - position) * 2.5).clamp_length_max(top_speed);
        let inward = -self.destination.x.signum();
        self.body.velocity = match self.kind {
            Kind::Dart => vec2(inward * (0.6 + 3.2 * (time * 1.9).sin()), -3.9),
            Kind::Hornet if self.age > HORNET_STAY => Vec2::Y * 5.0,
            Kind::Hornet => {
                toward(self.destination + Vec2::X * 2.2 * (time * 0.8 + self.time_offset * TAU).sin(), 6.0)
            }
            Kind::Falcon if self.age > FALCON_DIVE => self.aim * 17.0,
            Kind::Falcon => toward(self.destination, 8.0),
            Kind::Barge => vec2(0.0, if position.y > self.destination.y { -2.2 } else { -0.85 }),
            Kind::Boss => {
                toward(self.destination + vec2(7.5 * (time * 0.36).sin(), 0.5 * (time * 0.9).sin()), 3.0)
            }
        };
        self.aim = match self.kind {
            Kind::Dart => self.body.velocity.normalize(),
            Kind::Falcon if self.age >= FALCON_LOCK => self.aim,
            _ => (target - position).normalize_or(self.aim),
        };
        self.body.coast();
    }

    /// Adds this tick's shots, if any. `shot_speed` scales their speed, and is about 1.
    pub(super) fn fire(&self, target: Vec2, shot_speed: f32, shots: &mut Vec<Body>) {
        // Fires `count` shots, `gap` radians apart, centred on `direction`.
        let mut fan = |from: Vec2, direction: Vec2, count: u32, gap: f32, speed: f32| {
            let position = self.body.position + from;
            let shot = |index| {
                let turn = Vec2::from_angle(gap * (index as f32 - (count - 1) as f32 / 2.0));
                Body { position, velocity: turn.rotate(direction) * speed * shot_speed }
            };
            if position.distance(target) > POINT_BLANK && position.abs().cmplt(ARENA).all() {
                shots.extend((0..count).map(shot));
            }
        };
        let aimed = |from: Vec2| (target - self.body.position - from).normalize_or(-Vec2::Y);
        let clock = self.age + ticks(self.time_offset * 0.9);
        let every = |seconds: f32| clock.is_multiple_of(ticks(seconds));
        let turning = Vec2::from_angle(self.age as f32 * 0.0125);
        let middle = Vec2::ZERO;
        match self.kind {
            Kind::Dart if clock == ticks(1.7) => fan(middle, aimed(middle), 1, 0.0, 6.0),
            Kind::Hornet if every(0.15) && (ticks(1.6)..ticks(2.05)).contains(&(clock % ticks(2.4))) => {
                fan(self.aim * 0.7, self.aim, 1, 0.0, 7.0)
            }
            Kind::Barge if every(1.9) => fan(middle, turning, 14, TAU / 14.0, 4.2),
            Kind::Boss if self.age > BOSS_ENTRANCE => {
                let boss_phase = self.boss_phase();
                for turret in [vec2(-2.9, -0.7), vec2(2.9, -0.7)] {
                    if every([1.5, 2.6, 1.9][boss_phase as usize]) {
                        fan(turret, aimed(turret), [5, 3, 3][boss_phase as usize], 0.24, 5.6);
                    }
                }
                match boss_phase {
                    1 if every(0.2) => fan(middle, turning, 4, TAU / 4.0, 4.2),
                    2 if every(1.1) => fan(middle, turning, 24, TAU / 24.0, 3.9),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// The destinations of the darts that the boss summons in this tick, if it does.
    pub(super) fn escort(&self) -> Option<[Vec2; 2]> {
        (self.boss_phase() > 0 && self.age.is_multiple_of(ticks(5.0)))
            .then_some([vec2(-12.0, 0.0), vec2(12.0, 0.0)])
    }
}
