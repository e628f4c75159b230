//! The rules of Sisyphus: the simulation of one stage.

pub(super) mod debris;
mod hammer;
mod look;
mod physics;
pub(super) mod pilot;
mod player;
pub(super) mod road;
pub(super) mod stages;
#[cfg(test)]
mod tests;

use glam::{Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder};

use self::debris::{Debris, ICE_RING};
pub(super) use self::hammer::Hammer;
pub(super) use self::look::CameraAngles;
use self::physics::{Body, Physics};
pub(super) use self::player::Player;
use self::road::{GRADE, HALF_WIDTH, LENGTH, WARD_GAP, clearance, on_road, respawn_position};
use self::stages::{DebrisKind, STAGES, Stage};
use crate::base::clock::{TICK_SECONDS, ticks};
use crate::base::random::Rng;

pub(super) const BOULDER_RADIUS: f32 = 1.3;
const BOULDER_MASS: f32 = 700.0;
/// The speeds that a burst of ice adds to the player and to the boulder.
const ICE_KICKS: [f32; 2] = [6.5, 3.6];
/// A rock is removed this far below the player, and any debris at `MAX_DEBRIS_AGE`.
const ROCK_DESPAWN_DISTANCE: f32 = 30.0;
const MAX_DEBRIS_AGE: u32 = ticks(20.0);

#[derive(Clone, Copy, Debug)]
pub(super) struct Input {
    /// The walking direction: x to the body's right, y ahead of it.
    pub walk: Vec2,
    pub look: CameraAngles,
    pub jump: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    Jumped,
    /// A hazard hit the player or the boulder, at this position.
    Struck(Vec3),
    Marked(DebrisKind),
    Broke(DebrisKind, Vec3),
    /// The player or the boulder respawned at this position.
    Respawned(Vec3),
    WardLit,
    Arrived,
}

pub(super) struct Climb {
    /// The stage's index.
    pub stage: usize,
    pub player: Player,
    pub boulder: Body,
    pub debris: Vec<Debris>,
    /// What happened in the latest tick.
    pub events: Vec<Event>,
    /// The highest ward that is lit. Ward 0 is at the start.
    pub ward: u32,
    pub ticks: u32,
    /// The ticks that the stage took, once the boulder is at the top.
    pub time: Option<u32>,
    physics: Physics,
    next_fall: u32,
    /// The first tick at which another hit is reported. One hit lasts several ticks, and must be reported
    /// once.
    next_hit_report: u32,
    rng: Rng,
}

fn respawn_point() -> Vec3 {
    on_road(0.0, -2.0, 0.0) + Vec3::Y * (Player::HALF_HEIGHT + 0.02)
}

/// The position of the boulder when it rests against a ward.
fn boulder_rest(ward: u32) -> Vec3 {
    on_road(0.0, ward as f32 * WARD_GAP + BOULDER_RADIUS, BOULDER_RADIUS)
}

fn is_on_road(position: Vec3) -> bool {
    position.x.abs() < HALF_WIDTH + 0.6 && clearance(position) > 0.0
}

impl Climb {
    pub fn new(stage: usize, seed: u32) -> Self {
        let mut physics = Physics::new(&STAGES[stage]);
        physics.raise_ward(0.0);
        let ball = ColliderBuilder::ball(BOULDER_RADIUS).mass(BOULDER_MASS).friction(1.0).restitution(0.15);
        Self {
            stage,
            player: Player::new(&mut physics, respawn_point()),
            boulder: physics.add(
                boulder_rest(0),
                RigidBodyBuilder::dynamic().linear_damping(0.15),
                ball,
                true,
            ),
            debris: Vec::new(),
            events: Vec::new(),
            ward: 0,
            ticks: 0,
            time: None,
            physics,
            next_fall: ticks(4.0),
            next_hit_report: 0,
            rng: Rng::new(seed),
        }
    }

    pub fn definition(&self) -> &'static Stage {
        &STAGES[self.stage]
    }

    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK_SECONDS
    }

    /// The boulder's progress, from 0 at the start of the stage to 1 at its top.
    pub fn progress(&self) -> f32 {
        (self.boulder.position.z / LENGTH).clamp(0.0, 1.0)
    }

    /// The boulder's height in metres above the start of the first stage.
    pub fn height(&self) -> f32 {
        (self.stage as f32 + self.progress()) * LENGTH * GRADE
    }

    pub fn is_boulder_on_road(&self) -> bool {
        is_on_road(self.boulder.position)
    }

    pub fn tick(&mut self, input: Input) {
        self.events.clear();
        self.ticks += 1;
        let (seconds, footing) = (self.seconds(), self.definition().footing);
        if self.player.act(&mut self.physics, input, &self.boulder, footing) {
            self.events.push(Event::Jumped);
        }
        self.spawn_debris();
        let falling = self.debris.iter_mut().filter_map(|debris| debris.body.as_mut());
        self.physics.step(seconds, [&mut self.player.body, &mut self.boulder].into_iter().chain(falling));
        self.strike([self.player.body, self.boulder].map(|body| self.physics.is_hammered(&body)));
        self.break_debris();
        self.respawn_fallen();
        self.light_ward();
    }

    fn spawn_debris(&mut self) {
        self.debris.iter_mut().for_each(|debris| debris.tick(&mut self.physics));
        let Some((kind, [slowest, fastest])) = self.definition().debris else { return };
        if self.ticks >= self.next_fall && self.time.is_none() {
            let gap = slowest + (fastest - slowest) * self.progress();
            self.next_fall = self.ticks + ticks(gap * self.rng.between(0.75, 1.25));
            // Aim at whichever of the two is higher, so that nothing lands on the other without warning.
            let target = if self.player.body.position.z > self.boulder.position.z {
                &self.player.body
            } else {
                &self.boulder
            };
            if let Some(debris) = Debris::aimed_at(target, kind, &mut self.rng) {
                self.debris.push(debris);
                self.events.push(Event::Marked(kind));
            }
        }
    }

    /// Applies a hazard's hit. The flags say whether it hit the player and the boulder.
    fn strike(&mut self, [player, boulder]: [bool; 2]) {
        if player {
            self.player.daze();
        }
        if (player || boulder) && self.ticks >= self.next_hit_report {
            self.next_hit_report = self.ticks + ticks(0.6);
            self.events.push(Event::Struck(if player {
                self.player.body.position
            } else {
                self.boulder.position
            }));
        }
    }

    fn break_debris(&mut self) {
        let (physics, victims) = (&self.physics, [self.player.body, self.boulder]);
        let breaks = |debris: &mut Debris| {
            debris.body.is_some_and(|body| {
                let has_hit = match debris.kind {
                    DebrisKind::Rock => victims.iter().any(|victim| physics.touch(&body, victim)),
                    DebrisKind::Ice => physics.touches_anything(&body),
                };
                let is_gone = body.position.z < victims[0].position.z - ROCK_DESPAWN_DISTANCE
                    || clearance(body.position) < -ROCK_DESPAWN_DISTANCE;
                has_hit || is_gone || debris.age > MAX_DEBRIS_AGE
            })
        };
        let broken: Vec<_> = self.debris.extract_if(.., breaks).collect();
        for (kind, mark, body) in
            broken.iter().filter_map(|debris| Some((debris.kind, debris.mark, debris.body?)))
        {
            let hits = match kind {
                DebrisKind::Rock => victims.map(|victim| self.physics.touch(&body, &victim)),
                DebrisKind::Ice => [(0, player::RADIUS), (1, BOULDER_RADIUS)]
                    .map(|(who, radius)| self.throw_back(&victims[who], radius, mark, ICE_KICKS[who])),
            };
            self.strike(hits);
            self.physics.remove(&body);
            self.events.push(Event::Broke(kind, body.position));
        }
    }

    /// Pushes `victim` away if it reaches into the ring at `mark`. Returns whether it did.
    fn throw_back(&mut self, victim: &Body, radius: f32, mark: Vec3, speed: f32) -> bool {
        let away = (victim.position - mark).with_y(0.0);
        let is_caught = away.length() < ICE_RING + radius && (0.0..4.0).contains(&clearance(victim.position));
        if is_caught {
            // Push a little downhill as well, so that a burst behind the boulder is no help.
            let direction = (away.normalize_or_zero() - 0.6 * Vec3::Z).normalize_or(Vec3::NEG_Z);
            let rigid = self.physics.rigid(victim);
            rigid.apply_impulse(direction * speed * rigid.mass(), true);
        }
        is_caught
    }

    fn respawn_fallen(&mut self) {
        if let Some(position) = respawn_position(self.player.body.position, respawn_point()) {
            self.physics.put(&mut self.player.body, position);
            self.events.push(Event::Respawned(position));
        }
        if let Some(position) = respawn_position(self.boulder.position, boulder_rest(0)) {
            // The boulder never respawns below its ward, and never gains height by falling.
            let (lowest, highest) = (boulder_rest(self.ward), boulder_rest(self.ward + 1));
            let position = if (lowest.z + 1.0..highest.z - 4.0).contains(&position.z) {
                position
            } else {
                lowest + Vec3::Y
            };
            self.physics.put(&mut self.boulder, position);
            self.events.push(Event::Respawned(position));
        }
    }

    fn light_ward(&mut self) {
        if self.time.is_none()
            && self.is_boulder_on_road()
            && self.boulder.position.z > boulder_rest(self.ward + 1).z + 0.1
        {
            self.ward += 1;
            let z = self.ward as f32 * WARD_GAP;
            self.physics.raise_ward(z);
            self.time = (z >= LENGTH).then_some(self.ticks);
            self.events.push(if self.time.is_some() { Event::Arrived } else { Event::WardLit });
        }
    }
}
