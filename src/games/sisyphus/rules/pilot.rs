//! A scripted player, for the benchmark and for showing that each stage can be won. It goes by what
//! the screen shows, and faces up the slope throughout.

use glam::vec2;

use super::debris::{Debris, ICE_RING};
use super::road::HALF_WIDTH;
use super::stages::DebrisKind;
use super::{BOULDER_RADIUS, CameraAngles, Climb, Hammer, Input};

const LANES: [f32; 7] = [0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0];
const PUSHING_SPEED: f32 = 2.7;

pub(in crate::games::sisyphus) fn input(climb: &Climb) -> Input {
    let (player, boulder) = (climb.player.body, climb.boulder);
    let apart = boulder.position - player.position;
    // The direction to walk in, along x and z.
    let direction = if !climb.is_boulder_on_road() {
        vec2(2.5f32.copysign(player.position.x) - player.position.x, -0.6)
    } else if apart.z > 1.0 && apart.x.abs() < 1.0 && apart.z < 5.0 {
        let lane = LANES.into_iter().min_by(|&a, &b| lane_cost(climb, a).total_cmp(&lane_cost(climb, b)));
        let aside =
            (1.3 * (lane.unwrap_or(0.0) - boulder.position.x) - 0.5 * boulder.velocity.x).clamp(-1.0, 1.0);
        let aside = if climb.player.is_holding { aside } else { 2.0 * apart.x };
        let must_wait = climb.definition().hammers.iter().any(|hammer| blocks_the_road(climb, hammer))
            || climb.debris.iter().any(|debris| lands_ahead(climb, debris));
        vec2(aside, if must_wait { 0.0 } else { 1.0 })
    } else {
        // Walk around the boulder, on the side with more room, to a point below it.
        let side =
            if boulder.position.x.abs() > 1.5 { -boulder.position.x.signum() } else { -apart.x.signum() };
        let x = boulder.position.x + if apart.z < 1.7 { 2.3 * side } else { 0.0 };
        let lead = 0.6 * boulder.velocity.z.min(0.0) - 2.4;
        2.0 * vec2(
            x.clamp(0.6 - HALF_WIDTH, HALF_WIDTH - 0.6) - player.position.x,
            (apart.z + lead).clamp(-1.5, 1.5),
        )
    };
    Input { walk: vec2(-direction.x, direction.y), look: CameraAngles::UPHILL, jump: false }
}

fn lane_cost(climb: &Climb, x: f32) -> f32 {
    let boulder = climb.boulder.position;
    let hammers =
        climb.definition().hammers.iter().filter(|hammer| (-4.5..9.0).contains(&(hammer.z - boulder.z)));
    let swept = hammers.map(|hammer| match hammer.is_upright() {
        true => x.abs(),
        false => (x * hammer.side + 2.6).max(0.0) * if hammer.z < boulder.z + 5.0 { 4.0 } else { 1.0 },
    });
    let falls = climb.debris.iter().map(|debris| {
        let (position, margin) = match (debris.kind, debris.body) {
            (DebrisKind::Rock, body) => (body.map_or(debris.mark, |body| body.position), debris.radius),
            (DebrisKind::Ice, _) => (debris.mark, ICE_RING),
        };
        let overlap = (margin + BOULDER_RADIUS + 0.5 - (position.x - x).abs()).max(0.0);
        if position.z > boulder.z - 3.0 { overlap * 60.0 / (position.z - boulder.z + 10.0) } else { 0.0 }
    });
    swept.chain(falls).sum::<f32>() + 0.25 * x.abs() + 0.4 * (x - boulder.x).abs()
}

fn blocks_the_road(climb: &Climb, hammer: &Hammer) -> bool {
    let (distance, speed) = (hammer.z - climb.boulder.position.z, climb.boulder.velocity.z.max(0.0));
    let stopping = 3.0 + 0.3 * speed * speed;
    if !hammer.is_upright() {
        return climb.boulder.position.x * hammer.side > -1.2 && (3.0..stopping + 2.5).contains(&distance);
    }
    // The boulder takes about a second and a half to reach pushing speed.
    let arrival = |distance: f32| (distance + 1.5 * (PUSHING_SPEED - speed).max(0.0)) / PUSHING_SPEED;
    let (enters, leaves) = ((distance - 2.4) / PUSHING_SPEED, arrival(distance + 3.0));
    let mut moments = (0..=12).map(|step| climb.seconds() + enters + (leaves - enters) * step as f32 / 12.0);
    (stopping - 0.8..stopping + 1.5).contains(&distance) && moments.any(|time| hammer.turns(time).abs() < 0.1)
}

fn lands_ahead(climb: &Climb, debris: &Debris) -> bool {
    let (ahead, speed) = (debris.mark - climb.boulder.position, climb.boulder.velocity.z.max(0.0));
    let reach = ICE_RING + BOULDER_RADIUS + 0.2;
    debris.kind == DebrisKind::Ice
        && ahead.x.abs() < reach
        && (0.0..reach + 0.3 * speed * speed).contains(&ahead.z)
}
