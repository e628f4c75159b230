//! A scripted player, for the benchmark and for showing that each stage can be won. It goes by what
//! the screen shows, and faces up the slope throughout.

use glam::vec2;

use super::course::HALF_WIDTH;
use super::debris::{Debris, ICE_RING, Kind};
use super::{BOULDER_RADIUS, Climb, Hammer, Input, Look};

const LANES: [f32; 7] = [0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0];
const PUSHING_SPEED: f32 = 2.7;

pub(in crate::games::sisyphus) fn input(climb: &Climb) -> Input {
    let (player, boulder) = (climb.player.body, climb.boulder);
    let apart = boulder.at - player.at;
    // Along x and z.
    let way = if !climb.is_boulder_on_road() {
        vec2(2.5f32.copysign(player.at.x) - player.at.x, -0.6)
    } else if apart.z > 1.0 && apart.x.abs() < 1.0 && apart.z < 5.0 {
        let lane = LANES.into_iter().min_by(|&a, &b| lane_cost(climb, a).total_cmp(&lane_cost(climb, b)));
        let aside = (1.3 * (lane.unwrap_or(0.0) - boulder.at.x) - 0.5 * boulder.velocity.x).clamp(-1.0, 1.0);
        let aside = if climb.player.is_holding { aside } else { 2.0 * apart.x };
        let must_wait = climb.plan().hammers.iter().any(|hammer| bars_the_way(climb, hammer))
            || climb.debris.iter().any(|debris| falls_in_the_way(climb, debris));
        vec2(aside, if must_wait { 0.0 } else { 1.0 })
    } else {
        // Round it, on the side with more room, to a place below it.
        let side = if boulder.at.x.abs() > 1.5 { -boulder.at.x.signum() } else { -apart.x.signum() };
        let x = boulder.at.x + if apart.z < 1.7 { 2.3 * side } else { 0.0 };
        let lead = 0.6 * boulder.velocity.z.min(0.0) - 2.4;
        2.0 * vec2(
            x.clamp(0.6 - HALF_WIDTH, HALF_WIDTH - 0.6) - player.at.x,
            (apart.z + lead).clamp(-1.5, 1.5),
        )
    };
    Input { walk: vec2(-way.x, way.y), look: Look::UPHILL, jump: false }
}

fn lane_cost(climb: &Climb, x: f32) -> f32 {
    let boulder = climb.boulder.at;
    let hammers = climb.plan().hammers.iter().filter(|hammer| (-4.5..9.0).contains(&(hammer.z - boulder.z)));
    let swept = hammers.map(|hammer| match hammer.is_upright() {
        true => x.abs(),
        false => (x * hammer.side + 2.6).max(0.0) * if hammer.z < boulder.z + 5.0 { 4.0 } else { 1.0 },
    });
    let falls = climb.debris.iter().map(|debris| {
        let (at, berth) = match (debris.kind, debris.body) {
            (Kind::Rock, body) => (body.map_or(debris.mark, |body| body.at), debris.radius),
            (Kind::Ice, _) => (debris.mark, ICE_RING),
        };
        let overlap = (berth + BOULDER_RADIUS + 0.5 - (at.x - x).abs()).max(0.0);
        if at.z > boulder.z - 3.0 { overlap * 60.0 / (at.z - boulder.z + 10.0) } else { 0.0 }
    });
    swept.chain(falls).sum::<f32>() + 0.25 * x.abs() + 0.4 * (x - boulder.x).abs()
}

fn bars_the_way(climb: &Climb, hammer: &Hammer) -> bool {
    let (distance, speed) = (hammer.z - climb.boulder.at.z, climb.boulder.velocity.z.max(0.0));
    let stopping = 3.0 + 0.3 * speed * speed;
    if !hammer.is_upright() {
        return climb.boulder.at.x * hammer.side > -1.2 && (3.0..stopping + 2.5).contains(&distance);
    }
    // It gathers speed over about a second and a half.
    let arrival = |distance: f32| (distance + 1.5 * (PUSHING_SPEED - speed).max(0.0)) / PUSHING_SPEED;
    let (enters, leaves) = ((distance - 2.4) / PUSHING_SPEED, arrival(distance + 3.0));
    let mut moments = (0..=12).map(|step| climb.seconds() + enters + (leaves - enters) * step as f32 / 12.0);
    (stopping - 0.8..stopping + 1.5).contains(&distance) && moments.any(|time| hammer.turns(time).abs() < 0.1)
}

fn falls_in_the_way(climb: &Climb, debris: &Debris) -> bool {
    let (ahead, speed) = (debris.mark - climb.boulder.at, climb.boulder.velocity.z.max(0.0));
    let reach = ICE_RING + BOULDER_RADIUS + 0.2;
    debris.kind == Kind::Ice && ahead.x.abs() < reach && (0.0..reach + 0.3 * speed * speed).contains(&ahead.z)
}
