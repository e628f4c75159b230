//! A missile, which aims once.

use glam::Vec2;

use super::{Body, Enemy};
use crate::base::clock::ticks;

pub(super) const DELAY_TICKS: u32 = ticks(0.35);
/// A missile finds only enemies within this squared distance.
const SQUARED_RANGE: f32 = 1000.0;
const KICK: f32 = 11.0;
/// Thrust and drag before and after the motor lights. The second drag is high enough that the missile goes
/// where it points.
const IDLING: (f32, f32) = (10.0, 4.5);
const BURNING: (f32, f32) = (230.0, 10.0);

#[derive(Debug)]
pub(in crate::games::flight) struct Missile {
    /// Enemies with lower ids existed when it was launched.
    pub id: u32,
    pub body: Body,
    /// The direction in which it faces and thrusts.
    pub heading: Vec2,
    pub(super) has_aimed: bool,
    age: u32,
}

impl Missile {
    /// `side` is -1 for the left missile and 1 for the right.
    pub(super) fn new(id: u32, position: Vec2, side: f32) -> Self {
        let body = Body { position, velocity: Vec2::X * side * KICK };
        Self { id, body, heading: Vec2::Y, has_aimed: false, age: 0 }
    }

    pub fn is_burning(&self) -> bool {
        self.age > DELAY_TICKS
    }

    pub(super) fn fly(&mut self, enemies: &[Enemy]) {
        self.age += 1;
        if self.is_burning() && !self.has_aimed {
            let nearest = enemies
                .iter()
                .filter(|enemy| enemy.id < self.id)
                .map(|enemy| enemy.body.position - self.body.position)
                .filter(|direction| direction.length_squared() < SQUARED_RANGE)
                .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            if let Some(direction) = nearest {
                self.heading = direction.normalize_or(Vec2::Y);
                self.has_aimed = true;
            }
        }
        let (thrust, drag) = if self.is_burning() { BURNING } else { IDLING };
        self.body.push(self.heading * thrust, drag);
    }
}
