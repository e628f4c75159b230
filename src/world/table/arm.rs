//! The robotic arm: how it moves, and the joints that follow from where its gripper is.

use glam::{Quat, Vec3, vec3};

use super::hand::{ease, glide, hop};

pub(super) const SHOULDER_HEIGHT: f32 = 1.75;
pub(super) const UPPER_ARM: f32 = 2.9;
/// The forearm's shortest length. It telescopes as far as it has to.
pub(super) const FOREARM: f32 = 1.9;
/// The distance from the wrist down to the middle of what the gripper holds.
pub(super) const GRIPPER: f32 = 0.95;
/// The height of the fingers' rail above the middle of the held piece.
pub(super) const RAIL_HEIGHT: f32 = 0.38;
/// How much wider the rail is than the held piece.
pub(super) const RAIL_MARGIN: f32 = 0.36;
/// The forearm telescopes so that the wrist is never beyond this fraction of the arm's full length.
const MAX_EXTENSION: f32 = 0.94;

/// The fractions of a trip at which the arm has reached the piece, gripped it, and brought it.
const REACHED: f32 = 0.34;
const GRIPPED: f32 = 0.42;
const BROUGHT: f32 = 0.93;

#[derive(Clone)]
pub(crate) struct Arm {
    pub(super) base: Vec3,
    rest: Vec3,
    /// Whether the gripper travels only at the height of its rest position.
    keeps_high: bool,
    /// The point between the fingers, where the middle of a held piece is.
    pub grip: Vec3,
    /// How far the fingers are open, from 0 to 1.
    pub(super) opening: f32,
    /// `grip` and `opening` one tick earlier.
    previous: (Vec3, f32),
    /// The point that its eye looks at.
    pub watching: Vec3,
    /// Where the present trip began, and how far it had come at the last tick.
    trip: Option<(Vec3, f32)>,
    /// The gripper's speed, in units per tick.
    pub speed: f32,
}

pub(super) struct Joints {
    pub shoulder: Vec3,
    pub elbow: Vec3,
    pub wrist: Vec3,
    /// Turns +x toward the wrist.
    pub swivel: Quat,
}

impl Arm {
    /// The ticks that it takes to carry one piece.
    pub const TICKS: u32 = 64;

    pub fn new(base: Vec3, rest: Vec3) -> Self {
        Self {
            base,
            rest,
            keeps_high: false,
            grip: rest,
            opening: 1.0,
            previous: (rest, 1.0),
            watching: Vec3::ZERO,
            trip: None,
            speed: 0.0,
        }
    }

    /// The arm to draw, `fraction` of the way from the tick before the latest to the latest.
    pub fn between(&self, fraction: f32) -> Self {
        let (grip, opening) = self.previous;
        Self {
            // Written so that an arm at rest gives exactly the same pose at any fraction.
            grip: self.grip + (grip - self.grip) * (1.0 - fraction),
            opening: self.opening + (opening - self.opening) * (1.0 - fraction),
            ..self.clone()
        }
    }

    /// For work among standing pieces: it lifts straight up, and crosses at the height of its rest.
    pub fn keeping_high(self) -> Self {
        Self { keeps_high: true, ..self }
    }

    /// One tick of reaching, gripping, lifting, carrying and setting down.
    pub fn carry(&mut self, from: Vec3, to: Vec3, progress: f32) {
        let start = self.trip.filter(|&(_, before)| before <= progress).map_or(self.grip, |(start, _)| start);
        self.trip = Some((start, progress));
        let between = |first: f32, last: f32| ease((progress - first) / (last - first));
        let opening = 1.0 - between(REACHED, GRIPPED) + between(BROUGHT, 1.0);
        self.watching = to;
        let (from, to, fraction) = match progress < GRIPPED {
            true => (start, from, progress / REACHED),
            false => (from, to, (progress - GRIPPED) / (BROUGHT - GRIPPED)),
        };
        let grip =
            if self.keeps_high { hop(from, to, self.rest.y, fraction) } else { glide(from, to, fraction) };
        self.move_to(grip, opening);
    }

    /// Whether the piece of the present trip has left its place.
    pub fn is_holding(&self) -> bool {
        self.trip.is_some_and(|(_, progress)| progress >= REACHED)
    }

    /// One tick with nothing to carry.
    pub fn relax(&mut self) {
        self.trip = None;
        let is_low = self.keeps_high && self.grip.y < 0.85 * self.rest.y;
        let aim = if is_low { self.grip.with_y(self.rest.y) } else { self.rest };
        let step = (0.07 * self.grip.distance(aim) + 0.002).min(self.speed + 0.02);
        self.move_to(self.grip.move_towards(aim, step), 1.0);
    }

    fn move_to(&mut self, grip: Vec3, opening: f32) {
        self.previous = (self.grip, self.opening);
        self.speed = self.grip.distance(grip);
        self.grip = grip;
        self.opening = opening;
    }

    /// Bounding spheres of its lower parts, as (centre, radius): the fingers, their rail, the head and the limbs.
    #[cfg(test)]
    pub fn outline(&self, width: f32) -> Vec<(Vec3, f32)> {
        let Joints { shoulder, elbow, wrist, .. } = self.joints();
        let along = |from: Vec3, to: Vec3, radius| {
            (0..=24).map(move |step| (from.lerp(to, step as f32 / 24.0), radius))
        };
        let finger = Vec3::X * (width / 2.0 + 0.04 + 0.09 * self.opening);
        let rail = self.grip + Vec3::Y * RAIL_HEIGHT;
        let half = Vec3::X * ((width + RAIL_MARGIN) / 2.0 - 0.06);
        [finger, -finger]
            .into_iter()
            .flat_map(|out| along(self.grip + out - Vec3::Y * 0.05, rail + out, 0.09))
            .chain(along(rail - half, rail + half, 0.1))
            .chain([(wrist - Vec3::Y * 0.14, 0.4)])
            .chain(along(wrist, elbow, 0.2))
            .chain(along(elbow, shoulder, 0.3))
            .collect()
    }

    /// Inverse kinematics, with the elbow up.
    pub(super) fn joints(&self) -> Joints {
        let shoulder = self.base + Vec3::Y * SHOULDER_HEIGHT;
        let wrist = self.grip + Vec3::Y * GRIPPER;
        let reach = wrist - shoulder;
        let distance = reach.length().max(0.01);
        let forearm =
            FOREARM.max(distance / MAX_EXTENSION - UPPER_ARM).max(UPPER_ARM - MAX_EXTENSION * distance);
        // The law of cosines gives the angle between the upper arm and the line to the wrist.
        let cosine =
            (UPPER_ARM * UPPER_ARM + distance * distance - forearm * forearm) / (2.0 * UPPER_ARM * distance);
        let lift = reach.y.atan2(reach.x.hypot(reach.z)) + cosine.clamp(-1.0, 1.0).acos();
        let swivel = Quat::from_rotation_y((-reach.z).atan2(reach.x));
        let elbow = shoulder + swivel * vec3(lift.cos(), lift.sin(), 0.0) * UPPER_ARM;
        Joints { shoulder, elbow, wrist, swivel }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;

    #[test]
    fn the_joints_reach_any_point_and_the_forearm_slides_only_when_it_must() {
        let mut arm = Arm::new(vec3(5.0, 0.0, -2.0), Vec3::ZERO);
        let mut rng = Rng::new(1);
        for _ in 0..2000 {
            arm.grip = vec3(rng.between(-4.0, 7.0), rng.between(0.0, 6.0), rng.between(-4.0, 2.0));
            let Joints { shoulder, elbow, wrist, swivel } = arm.joints();
            // Both limbs lie in the turret's plane, and the elbow bends upward.
            let [upper, whole] = [elbow, wrist].map(|joint| swivel.inverse() * (joint - shoulder));
            assert!(upper.z.abs() < 1e-3 && whole.z.abs() < 1e-3 && whole.cross(upper).z > 0.0);
            assert!(
                (shoulder.distance(elbow) - UPPER_ARM).abs() < 1e-3 && elbow.distance(wrist) > FOREARM - 1e-2
            );
            if (1.2..4.4).contains(&shoulder.distance(wrist)) {
                assert!((elbow.distance(wrist) - FOREARM).abs() < 1e-2, "{}", arm.grip);
            }
        }
    }

    #[test]
    fn the_drawn_arm_moves_in_every_frame_at_144_and_165_hz_and_rests_exactly() {
        let rest = vec3(4.0, 3.0, -1.0);
        let from = vec3(4.0, 1.0, -1.0);
        let to = vec3(-3.0, 5.0, 0.0);
        for rate in [144, 165] {
            let mut arm = Arm::new(vec3(5.0, 0.0, -2.0), rest);
            let mut ticks_run = 0;
            let mut drawn_in = |frame: u32| {
                let ticks = frame as f32 * 120.0 / rate as f32;
                while ticks_run < ticks as u32 {
                    ticks_run += 1;
                    arm.carry(from, to, ticks_run as f32 / Arm::TICKS as f32);
                }
                arm.between(ticks.fract()).grip
            };
            // These frames fall in the middle of the carry, where the speed changes slowly.
            let grips: Vec<Vec3> = (36 * rate / 120..52 * rate / 120).map(&mut drawn_in).collect();
            let steps: Vec<f32> = grips.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
            assert!(steps.windows(2).all(|pair| (pair[1] / pair[0] - 1.0).abs() < 0.1), "{steps:?}");
            (0..240).for_each(|_| arm.relax());
            assert_eq!([0.0, 0.3, 1.0].map(|fraction| arm.between(fraction).grip), [rest; 3]);
        }
    }

    #[test]
    fn a_trip_is_smooth_holds_the_piece_shut_and_ends_at_its_place() {
        let rest = vec3(4.0, 3.0, -1.0);
        let from = vec3(4.0, 1.0, -1.0);
        let to = vec3(-3.0, 5.0, 0.0);
        let mut arm = Arm::new(vec3(5.0, 0.0, -2.0), rest);
        for tick in 0..=Arm::TICKS {
            arm.carry(from, to, tick as f32 / Arm::TICKS as f32);
            let is_under_way = arm.is_holding() && arm.grip.distance(from).min(arm.grip.distance(to)) > 1e-3;
            assert!(arm.speed < 0.5 && (!is_under_way || arm.opening == 0.0));
        }
        assert!(arm.grip.distance(to) < 1e-4 && arm.opening == 1.0);
        (0..240).for_each(|_| arm.relax());
        assert_eq!((arm.grip, arm.speed), (rest, 0.0));
    }
}
