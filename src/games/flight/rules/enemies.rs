//! How each kind of enemy flies and fires.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::{ARENA, Body};
use crate::base::clock::{TICK_SECONDS, ticks};

/// Fire from so near could not be dodged.
const POINT_BLANK: f32 = 3.5;
const HORNET_STAY: u32 = ticks(11.0);
/// A falcon hovers and follows the plane until the first, holds its aim until the second, and then dives.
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

    /// Of the ellipse in which it can be hit.
    pub fn radii(self) -> Vec2 {
        [vec2(0.75, 0.6), vec2(0.9, 0.8), vec2(0.8, 0.7), vec2(1.35, 2.0), vec2(4.6, 1.7)][self as usize]
    }
}

#[derive(Debug)]
pub(in crate::games::flight) struct Enemy {
    pub id: u32,
    pub kind: Kind,
    pub body: Body,
    /// The way that it faces or aims.
    pub aim: Vec2,
    pub health: u32,
    pub ticks_unhurt: u32,
    post: Vec2,
    /// From 0 to 1. It keeps a squad from acting as one.
    quirk: f32,
    age: u32,
}

impl Enemy {
    pub(super) fn new(id: u32, kind: Kind, post: Vec2, quirk: f32) -> Self {
        let body = Body { at: vec2(post.x, ARENA.y + kind.radii().y + 0.5), velocity: Vec2::ZERO };
        Self {
            id,
            kind,
            body,
            aim: -Vec2::Y,
            health: kind.health(),
            ticks_unhurt: u32::MAX,
            post,
            quirk,
            age: 0,
        }
    }

    pub(super) fn touches(&self, point: Vec2, reach: f32) -> bool {
        self.health > 0 && ((point - self.body.at) / (self.kind.radii() + reach)).length_squared() < 1.0
    }

    pub(super) fn hurt(&mut self, damage: u32) {
        (self.health, self.ticks_unhurt) = (self.health.saturating_sub(damage), 0);
    }

    pub(super) fn has_left(&self) -> bool {
        !self.body.is_within(self.kind.radii().y + 1.0)
    }

    /// For a falcon that is about to dive, whether its aim is final.
    pub fn threat(&self) -> Option<bool> {
        (self.kind == Kind::Falcon && (ticks(0.9)..FALCON_DIVE).contains(&self.age))
            .then_some(self.age >= FALCON_LOCK)
    }

    /// From 0 to 2, as the boss is worn down.
    pub fn fury(&self) -> u32 {
        2 - (3 * self.health / (self.kind.health() + 1))
    }

    pub(super) fn fly(&mut self, target: Vec2) {
        (self.age, self.ticks_unhurt) = (self.age + 1, self.ticks_unhurt.saturating_add(1));
        let (time, at) = (self.age as f32 * TICK_SECONDS, self.body.at);
        let toward = |place: Vec2, top_speed: f32| ((place - at) * 2.5).clamp_length_max(top_speed);
        let inward = -self.post.x.signum();
        self.body.velocity = match self.kind {
            Kind::Dart => vec2(inward * (0.6 + 3.2 * (time * 1.9).sin()), -3.9),
            Kind::Hornet if self.age > HORNET_STAY => Vec2::Y * 5.0,
            Kind::Hornet => toward(self.post + Vec2::X * 2.2 * (time * 0.8 + self.quirk * TAU).sin(), 6.0),
            Kind::Falcon if self.age > FALCON_DIVE => self.aim * 17.0,
            Kind::Falcon => toward(self.post, 8.0),
            Kind::Barge => vec2(0.0, if at.y > self.post.y { -2.2 } else { -0.85 }),
            Kind::Boss => toward(self.post + vec2(7.5 * (time * 0.36).sin(), 0.5 * (time * 0.9).sin()), 3.0),
        };
        self.aim = match self.kind {
            Kind::Dart => self.body.velocity.normalize(),
            Kind::Falcon if self.age >= FALCON_LOCK => self.aim,
            _ => (target - at).normalize_or(self.aim),
        };
        self.body.coast();
    }

    /// `menace` is about 1, and makes shots faster.
    pub(super) fn fire(&self, target: Vec2, menace: f32, shots: &mut Vec<Body>) {
        // `count` shots, `gap` radians apart, about the direction `way`.
        let mut fan = |from: Vec2, way: Vec2, count: u32, gap: f32, speed: f32| {
            let at = self.body.at + from;
            let shot = |index| {
                let turn = Vec2::from_angle(gap * (index as f32 - (count - 1) as f32 / 2.0));
                Body { at, velocity: turn.rotate(way) * speed * menace }
            };
            if at.distance(target) > POINT_BLANK && at.abs().cmplt(ARENA).all() {
                shots.extend((0..count).map(shot));
            }
        };
        let aimed = |from: Vec2| (target - self.body.at - from).normalize_or(-Vec2::Y);
        let clock = self.age + ticks(self.quirk * 0.9);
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
                let fury = self.fury();
                for turret in [vec2(-2.9, -0.7), vec2(2.9, -0.7)] {
                    if every([1.5, 2.6, 1.9][fury as usize]) {
                        fan(turret, aimed(turret), [5, 3, 3][fury as usize], 0.24, 5.6);
                    }
                }
                match fury {
                    1 if every(0.2) => fan(middle, turning, 4, TAU / 4.0, 4.2),
                    2 if every(1.1) => fan(middle, turning, 24, TAU / 24.0, 3.9),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// The posts of the darts that the boss calls in this tick.
    pub(super) fn escort(&self) -> Option<[Vec2; 2]> {
        (self.fury() > 0 && self.age.is_multiple_of(ticks(5.0)))
            .then_some([vec2(-12.0, 0.0), vec2(12.0, 0.0)])
    }
}
