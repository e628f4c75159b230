//! Pass 2, accelerate: each loose particle changes its own speed, and nothing else.
//! Twin of shaders/materials/accelerate.wgsl.

use super::super::particle::{EXPOSED, GROUNDED, HELD, IDENTITY, Particle};
use super::super::table::{Properties, Table};
use super::draws::{bits, dithered, either_side};
use super::load::{Load, Roof};
use crate::base::random::mix;
use crate::base::wgsl::from_wgsl;

/// The widest gap between solids that counts as a pipe.
pub(in super::super) const PIPE_WIDTH: i32 = from_wgsl!("materials/state", PIPE_WIDTH);
/// The least speed of a particle that tips over an edge.
pub(in super::super) const TIPPING_SPEED: i32 = from_wgsl!("materials/accelerate", TIPPING_SPEED);
/// A weaker push than this, in 1024ths of a unit of speed, moves nothing that is grounded.
pub(in super::super) const STATIC_FRICTION: i32 = from_wgsl!("materials/accelerate", STATIC_FRICTION);
/// Liquid this near the surface is thrown up when it is stopped.
pub(in super::super) const SPRAY_DEPTH: i32 = from_wgsl!("materials/accelerate", SPRAY_DEPTH);
/// A faster wind than this raises spray.
pub(in super::super) const BREEZE: i32 = from_wgsl!("materials/accelerate", BREEZE);

/// The new state of the loose particle `at(0, 0)`. `at` takes offsets from it, and `loads` are those to its
/// left, its own and to its right.
#[inline(always)]
pub(in super::super) fn accelerate(
    table: &Table,
    at: impl Fn(i32, i32) -> Particle,
    loads: [Load; 3],
    wind: [i32; 2],
    draw: u32,
) -> Particle {
    let particle = at(0, 0);
    let properties = table.of(particle);
    if particle.is_liquid()
        && loads[1].roof() == Roof::Solid
        && let Some(held) = held(&at)
    {
        return held;
    }
    let mut speed = [particle.speed(0), particle.speed(1)];
    let second_draw = mix(draw);
    let is_surface = particle.is_liquid() && particle.is_grounded() && loads[1].depth() <= SPRAY_DEPTH;
    if is_surface && wind[0].abs() > BREEZE {
        // Wind along a liquid tears spray from it.
        let is_torn = bits(second_draw, 20, 3) < wind[0].abs() - BREEZE;
        let lift = if is_torn { wind[0].abs().min(20) * (6 + bits(draw, 24, 3)) / 4 } else { 1 };
        speed[0] += wind[0].signum() * (lift / 3 + 1);
        speed[1] += lift;
    }
    // A gale grips even what a breeze does not, which is how a blast throws sand.
    let grip = (properties.drag + (wind[0] * wind[0] + wind[1] * wind[1]) / 256).min(512);
    let push = [(wind[0] - speed[0]) * grip, (wind[1] - speed[1]) * grip];
    // A plunge drives the air, so the air must not drive the plunge.
    let push = [push[0], if particle.is_grounded() { push[1].max(0) } else { push[1] }];
    if !particle.is_grounded() || push[0].abs().max(push[1].abs()) >= STATIC_FRICTION {
        speed[0] += dithered(push[0], 10, second_draw);
        speed[1] += dithered(push[1], 10, second_draw >> 10);
    }
    if particle.is_grounded() {
        speed[0] = slide(table, properties, &at, loads, speed[0], draw);
    } else {
        speed[0] += either_side(draw, 0) * (bits(draw, 1, 5) * properties.jitter / 32);
        speed[1] += either_side(draw, 6) * (bits(draw, 7, 5) * properties.jitter / 32);
        speed[1] -= dithered(properties.gravity, 4, draw >> 12);
    }
    let is_exposed = is_surface && speed[0] != 0;
    particle.with(HELD, false).with(EXPOSED, is_exposed).with_speed(0, speed[0]).with_speed(1, speed[1])
}

/// The sideways speed of a grounded particle, after friction, the slope of the load and any edge beside it.
#[inline(always)]
fn slide(
    table: &Table,
    properties: &Properties,
    at: impl Fn(i32, i32) -> Particle,
    loads: [Load; 3],
    mut speed: i32,
    draw: u32,
) -> i32 {
    let (particle, own) = (at(0, 0), loads[1]);
    let was_moving = speed != 0;
    // In 256ths: one part is constant, so that everything stops, and one grows with the speed.
    let braking = 24 + 16 * properties.friction + speed.abs() * (1 + properties.friction / 4);
    speed -= speed.signum() * dithered(braking, 8, draw >> 8).min(speed.abs());

    let gives_way = |other: Particle| other.is_empty() || table.sinks_in(particle, other);
    let depth_beside = |side: i32| {
        let (other, load) = (at(side, 0), loads[(1 + side) as usize]);
        let is_alike =
            load.is_liquid() == own.is_liquid() && load.roof() == Roof::Open && own.roof() == Roof::Open;
        let is_open = other.is_air() || other.phase() == particle.phase() && !other.is_grounded();
        let is_parted = !particle.is_liquid() && other.is_liquid() && gives_way(other);
        match () {
            () if is_alike && (is_open || other.phase() == particle.phase()) => load.depth(),
            () if is_open || is_parted => 0,
            () => own.depth(),
        }
    };
    let slope = depth_beside(-1) - depth_beside(1);
    // A heap of powder stands at 45 degrees, where this slope is 2.
    let (least, most) = if particle.is_liquid() {
        (2, 2 + own.depth() / 6)
    } else {
        (3 - i32::from(was_moving), 3 + own.depth() / 16)
    };
    if slope.abs() >= least {
        speed += slope.signum() * ((slope.abs().min(most) + bits(draw, 0, 1)) / 2);
    }

    let is_edge = |side: i32| gives_way(at(side, 0)) && gives_way(at(side, -1));
    let side = match (is_edge(-1), is_edge(1)) {
        (true, true) if speed != 0 => speed.signum(),
        (true, true) => either_side(draw, 1),
        (left, right) => i32::from(right) - i32::from(left),
    };
    if side != 0 && (0..TIPPING_SPEED).contains(&(speed * side)) {
        speed = side * (TIPPING_SPEED + bits(draw, 16, 3));
    }
    speed
}

/// Liquid under a solid is held if it fills a pipe, and then only pressure moves it. That makes jets and siphons.
#[inline(always)]
pub(in super::super) fn held(at: impl Fn(i32, i32) -> Particle) -> Option<Particle> {
    (fills_pipe(&at, 0) || fills_pipe(&at, 1)).then(|| Particle(at(0, 0).0 & (IDENTITY | GROUNDED) | HELD))
}

/// Whether liquid reaches from one solid to another through `at(0, 0)`, along an axis, in a short span.
#[inline(always)]
pub(super) fn fills_pipe(at: impl Fn(i32, i32) -> Particle, axis: usize) -> bool {
    let along = |offset: i32| if axis == 0 { at(offset, 0) } else { at(0, offset) };
    let mut width = 1;
    for side in [-1, 1] {
        let mut offset = side;
        while width <= PIPE_WIDTH && along(offset).is_liquid() {
            width += 1;
            offset += side;
        }
        if width > PIPE_WIDTH || !along(offset).is_solid() {
            return false;
        }
    }
    true
}
