//! The rules of Sisyphus: one stage, from its foot to its top.

pub(super) mod course;
pub(super) mod debris;
mod hammer;
mod look;
mod physics;
pub(super) mod pilot;
mod player;
#[cfg(test)]
mod tests;

use glam::{Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder};

use self::course::{GRADE, HALF_WIDTH, LENGTH, STAGES, Stage, WARD_GAP, clearance, on_road, way_back};
use self::debris::{Debris, ICE_RING, Kind};
pub(super) use self::hammer::Hammer;
pub(super) use self::look::Look;
use self::physics::{Body, Physics};
pub(super) use self::player::Player;
use crate::base::clock::{TICK_SECONDS, ticks};
use crate::base::random::Rng;

pub(super) const BOULDER_RADIUS: f32 = 1.3;
const BOULDER_MASS: f32 = 700.0;
/// The speeds that a burst of ice adds to the player and to the boulder.
const ICE_KICKS: [f32; 2] = [6.5, 3.6];
/// A rock crumbles so far below the player, or at this age.
const ROCK_WAKE: f32 = 30.0;
const OLDEST_DEBRIS: u32 = ticks(20.0);

#[derive(Clone, Copy, Debug)]
pub(super) struct Input {
    /// To the body's right, and ahead of it.
    pub walk: Vec2,
    pub look: Look,
    pub jump: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    Jumped,
    /// A hazard has hit the player or the boulder, which is here.
    Struck(Vec3),
    Marked(Kind),
    Broke(Kind, Vec3),
    /// The player or the boulder has come back, to here.
    Returned(Vec3),
    WardLit,
    Arrived,
}

pub(super) struct Climb {
    /// From 0.
    pub stage: usize,
    pub player: Player,
    pub boulder: Body,
    pub debris: Vec<Debris>,
    /// Of the latest tick.
    pub events: Vec<Event>,
    /// The highest that is lit, from 0 at the foot.
    pub ward: u32,
    pub ticks: u32,
    /// The ticks that it took, once the boulder is at the top.
    pub time: Option<u32>,
    physics: Physics,
    next_fall: u32,
    /// One blow lasts several ticks, and is told of once.
    next_blow: u32,
    rng: Rng,
}

fn respawn_point() -> Vec3 {
    on_road(0.0, -2.0, 0.0) + Vec3::Y * (Player::HALF_HEIGHT + 0.02)
}

/// Where the boulder lies against a ward.
fn rest(ward: u32) -> Vec3 {
    on_road(0.0, ward as f32 * WARD_GAP + BOULDER_RADIUS, BOULDER_RADIUS)
}

fn is_on_road(at: Vec3) -> bool {
    at.x.abs() < HALF_WIDTH + 0.6 && clearance(at) > 0.0
}

impl Climb {
    pub fn new(stage: usize, seed: u32) -> Self {
        let mut physics = Physics::new(&STAGES[stage]);
        physics.raise_ward(0.0);
        let ball = ColliderBuilder::ball(BOULDER_RADIUS).mass(BOULDER_MASS).friction(1.0).restitution(0.15);
        Self {
            stage,
            player: Player::new(&mut physics, respawn_point()),
            boulder: physics.add(rest(0), RigidBodyBuilder::dynamic().linear_damping(0.15), ball, true),
            debris: Vec::new(),
            events: Vec::new(),
            ward: 0,
            ticks: 0,
            time: None,
            physics,
            next_fall: ticks(4.0),
            next_blow: 0,
            rng: Rng::new(seed),
        }
    }

    pub fn plan(&self) -> &'static Stage {
        &STAGES[self.stage]
    }

    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK_SECONDS
    }

    /// The boulder's, from 0 at the foot of the stage to 1 at its top.
    pub fn progress(&self) -> f32 {
        (self.boulder.at.z / LENGTH).clamp(0.0, 1.0)
    }

    /// The boulder's, in metres from the foot of the first stage.
    pub fn height(&self) -> f32 {
        (self.stage as f32 + self.progress()) * LENGTH * GRADE
    }

    pub fn is_boulder_on_road(&self) -> bool {
        is_on_road(self.boulder.at)
    }

    pub fn tick(&mut self, input: Input) {
        self.events.clear();
        self.ticks += 1;
        let (seconds, footing) = (self.seconds(), self.plan().footing);
        if self.player.act(&mut self.physics, input, &self.boulder, footing) {
            self.events.push(Event::Jumped);
        }
        self.loosen_debris();
        let falling = self.debris.iter_mut().filter_map(|debris| debris.body.as_mut());
        self.physics.step(seconds, [&mut self.player.body, &mut self.boulder].into_iter().chain(falling));
        self.strike([self.player.body, self.boulder].map(|body| self.physics.is_hammered(&body)));
        self.break_debris();
        self.bring_back();
        self.light_ward();
    }

    fn loosen_debris(&mut self) {
        self.debris.iter_mut().for_each(|debris| debris.grow(&mut self.physics));
        let Some((kind, [slowest, fastest])) = self.plan().debris else { return };
        if self.ticks >= self.next_fall && self.time.is_none() {
            let gap = slowest + (fastest - slowest) * self.progress();
            self.next_fall = self.ticks + ticks(gap * self.rng.between(0.75, 1.25));
            // Whichever of the two is higher, so that nothing lands on the other unannounced.
            let target =
                if self.player.body.at.z > self.boulder.at.z { &self.player.body } else { &self.boulder };
            if let Some(debris) = Debris::aimed_at(target, kind, &mut self.rng) {
                self.debris.push(debris);
                self.events.push(Event::Marked(kind));
            }
        }
    }

    /// Each is whether a hazard has hit: the player, and the boulder.
    fn strike(&mut self, [player, boulder]: [bool; 2]) {
        if player {
            self.player.daze();
        }
        if (player || boulder) && self.ticks >= self.next_blow {
            self.next_blow = self.ticks + ticks(0.6);
            self.events.push(Event::Struck(if player { self.player.body.at } else { self.boulder.at }));
        }
    }

    fn break_debris(&mut self) {
        let (physics, victims) = (&self.physics, [self.player.body, self.boulder]);
        let breaks = |debris: &mut Debris| {
            debris.body.is_some_and(|body| {
                let has_hit = match debris.kind {
                    Kind::Rock => victims.iter().any(|victim| physics.touch(&body, victim)),
                    Kind::Ice => physics.touches_anything(&body),
                };
                let is_gone = body.at.z < victims[0].at.z - ROCK_WAKE || clearance(body.at) < -ROCK_WAKE;
                has_hit || is_gone || debris.age > OLDEST_DEBRIS
            })
        };
        let broken: Vec<_> = self.debris.extract_if(.., breaks).collect();
        for (kind, mark, body) in
            broken.iter().filter_map(|debris| Some((debris.kind, debris.mark, debris.body?)))
        {
            let hits = match kind {
                Kind::Rock => victims.map(|victim| self.physics.touch(&body, &victim)),
                Kind::Ice => [(0, player::RADIUS), (1, BOULDER_RADIUS)]
                    .map(|(who, radius)| self.throw_back(&victims[who], radius, mark, ICE_KICKS[who])),
            };
            self.strike(hits);
            self.physics.remove(&body);
            self.events.push(Event::Broke(kind, body.at));
        }
    }

    /// Returns whether `victim` reaches into the ring at `mark`.
    fn throw_back(&mut self, victim: &Body, radius: f32, mark: Vec3, speed: f32) -> bool {
        let away = (victim.at - mark).with_y(0.0);
        let is_caught = away.length() < ICE_RING + radius && (0.0..4.0).contains(&clearance(victim.at));
        if is_caught {
            // A little downhill as well, so that a burst behind is no help.
            let way = (away.normalize_or_zero() - 0.6 * Vec3::Z).normalize_or(Vec3::NEG_Z);
            let rigid = self.physics.rigid(victim);
            rigid.apply_impulse(way * speed * rigid.mass(), true);
        }
        is_caught
    }

    fn bring_back(&mut self) {
        if let Some(at) = way_back(self.player.body.at, respawn_point()) {
            self.physics.put(&mut self.player.body, at);
            self.events.push(Event::Returned(at));
        }
        if let Some(at) = way_back(self.boulder.at, rest(0)) {
            // Never under its ward, and never further up for having fallen.
            let (lowest, highest) = (rest(self.ward), rest(self.ward + 1));
            let at = if (lowest.z + 1.0..highest.z - 4.0).contains(&at.z) { at } else { lowest + Vec3::Y };
            self.physics.put(&mut self.boulder, at);
            self.events.push(Event::Returned(at));
        }
    }

    fn light_ward(&mut self) {
        if self.time.is_none() && self.is_boulder_on_road() && self.boulder.at.z > rest(self.ward + 1).z + 0.1
        {
            self.ward += 1;
            let z = self.ward as f32 * WARD_GAP;
            self.physics.raise_ward(z);
            self.time = (z >= LENGTH).then_some(self.ticks);
            self.events.push(if self.time.is_some() { Event::Arrived } else { Event::WardLit });
        }
    }
}
