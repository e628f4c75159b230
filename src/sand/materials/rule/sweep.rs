//! Passes 5 and 6, the sweeps: particles move along rows, and then along columns.
//! Twin of shaders/materials/sweep.wgsl.
//!
//! A sweep moves those that head toward the start of a line, nearest first. Each goes as far as its speed
//! takes it, or up to the one before. So a dense body moves whole, and nothing passes a wall.

use super::super::particle::{GROUNDED, Particle, SPEED_UNIT};
use super::super::table::Table;
use super::draws::{bits, either_side};
use crate::base::wgsl::from_wgsl;

/// No particle moves further in a sweep.
pub(in super::super) const MAX_REACH: i32 = from_wgsl!("materials/sweep", MAX_REACH);
/// A grounded particle drops through a gap this small at once, and stays grounded.
const SETTLING_GAP: i32 = MAX_REACH;
/// One that loses its ground starts to fall at this speed.
pub(in super::super) const DROP_SPEED: i32 = from_wgsl!("materials/sweep", DROP_SPEED);
/// A softer hit than this turns nothing aside.
pub(in super::super) const HARD_HIT: i32 = from_wgsl!("materials/sweep", HARD_HIT);
pub(in super::super) const ELASTIC_HIT: i32 = from_wgsl!("materials/sweep", ELASTIC_HIT);
/// A slower drift than this does not decide the way that a hit turns something.
pub(in super::super) const DRIFT: i32 = from_wgsl!("materials/sweep", DRIFT);
/// What lands on liquid faster than this keeps some of its speed for a while.
pub(in super::super) const PLUNGE: i32 = from_wgsl!("materials/sweep", PLUNGE);
pub(in super::super) const FASTEST_FALL_IN_GAS: i32 = from_wgsl!("materials/sweep", FASTEST_FALL_IN_GAS);

/// Which way a sweep moves things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) struct Heading {
    pub axis: usize,
    pub sign: i32,
}

impl Heading {
    pub const LEFT: Self = Self { axis: 0, sign: -1 };
    pub const RIGHT: Self = Self { axis: 0, sign: 1 };
    pub const UP: Self = Self { axis: 1, sign: 1 };
    pub const DOWN: Self = Self { axis: 1, sign: -1 };

    /// The order of a row's two sweeps.
    pub fn along_row(parity: u32) -> [Self; 2] {
        if parity & 1 == 0 { [Self::LEFT, Self::RIGHT] } else { [Self::RIGHT, Self::LEFT] }
    }
}

/// What rounds speeds to whole pixels. All particles share it, so a body stays in one piece.
pub(in super::super) fn dither(step: u32) -> i32 {
    (step.reverse_bits() >> 27) as i32
}

/// Moves `particle` toward `blocker`, which is `gap` empty pixels ahead. Returns how far it goes.
#[inline(always)]
pub(in super::super) fn travel(
    table: &Table,
    heading: Heading,
    dither: i32,
    particle: &mut Particle,
    blocker: &mut Particle,
    gap: i32,
    draw: impl FnOnce() -> u32,
) -> i32 {
    if particle.is_held() && heading == Heading::DOWN {
        *particle = particle.with(GROUNDED, true);
    }
    if !particle.is_loose() || particle.is_held() {
        return 0;
    }
    if heading == Heading::DOWN && particle.is_grounded() {
        let is_borne = !blocker.is_loose() || blocker.is_grounded() || blocker.is_gas();
        if is_borne && gap <= SETTLING_GAP {
            let speed = particle.speed(1);
            *particle = particle.with_speed(1, if speed > 0 { speed - 1 } else { plunge(speed, *blocker) });
            return gap;
        }
        *particle = particle.with(GROUNDED, false);
        if particle.speed(1) <= 0 {
            *particle = particle.with_speed(1, particle.speed(1).min(-DROP_SPEED));
        }
    }
    let speed = particle.speed(heading.axis) * heading.sign;
    if speed <= 0 {
        return 0;
    }
    if heading == Heading::UP && gap > 0 {
        *particle = particle.with(GROUNDED, false);
    }
    let reach = (speed + dither) / SPEED_UNIT;
    if reach >= gap {
        collide(table, heading, particle, blocker, draw());
    }
    reach.min(gap)
}

#[inline(always)]
fn collide(table: &Table, heading: Heading, particle: &mut Particle, blocker: &mut Particle, draw: u32) {
    let Heading { axis, sign } = heading;
    let is_fixed = !blocker.is_loose() || blocker.is_held();
    let lands = heading == Heading::DOWN && (is_fixed || blocker.is_grounded());
    let (speed, ahead) = (particle.speed(axis), if is_fixed || lands { 0 } else { blocker.speed(axis) });
    let impact = (speed - ahead) * sign;
    if impact <= 0 {
        return;
    }
    let across = particle.speed(1 - axis);
    let side = side_of(across, draw);

    if particle.is_gas() {
        // Gas spreads along what stops it.
        *particle = particle.with_speed(axis, ahead).with_speed(1 - axis, across + side * (impact / 2));
    } else if blocker.is_gas() {
        *blocker = blocker.with_speed(axis, speed);
        if heading == Heading::DOWN {
            *particle = particle.with_speed(1, speed.max(-FASTEST_FALL_IN_GAS));
        }
    } else if is_fixed || lands {
        let left_over = if lands { plunge(speed, *blocker) } else { 0 };
        *particle = particle.with_speed(axis, left_over).with(GROUNDED, lands || particle.is_grounded());
        if impact > HARD_HIT && (left_over == 0 || particle.is_liquid()) {
            turn_aside(table, heading, particle, impact, side, draw);
        }
    } else {
        // A hard hit is nearly elastic, so a blow crosses a dense body and throws off its far side.
        let passed =
            if impact > ELASTIC_HIT { impact - impact / 16 } else { (impact + bits(draw, 0, 1)) / 2 };
        *blocker = blocker.with_speed(axis, ahead + passed * sign);
        *particle = particle.with_speed(axis, speed - passed * sign);
        if axis == 0 && impact > HARD_HIT && particle.is_exposed() {
            turn_aside(table, heading, particle, impact, side, draw);
        }
    }
}

/// The way that a hit turns a particle with this speed across its heading.
#[inline(always)]
pub(in super::super) fn side_of(across: i32, draw: u32) -> i32 {
    if across.abs() > DRIFT { across.signum() } else { either_side(draw, 1) }
}

/// What is left of the downward speed of a particle that lies on `blocker`.
#[inline(always)]
fn plunge(speed: i32, blocker: Particle) -> i32 {
    let gives = blocker.is_heavy() && !blocker.is_held() && (blocker.is_liquid() || blocker.speed(1) < 0);
    if gives && speed < -PLUNGE { speed - speed / if blocker.is_liquid() { 8 } else { 16 } } else { 0 }
}

/// A hard hit turns part of the lost speed sideways from a floor or a ceiling, and upward from a wall.
#[inline(always)]
pub(in super::super) fn turn_aside(
    table: &Table,
    heading: Heading,
    particle: &mut Particle,
    impact: i32,
    side: i32,
    draw: u32,
) {
    let turned = impact * bits(draw, 8, 4) / (16 + 2 * table.of(*particle).friction);
    if heading.axis == 1 {
        *particle = particle.with_speed(0, side * particle.speed(0).abs().max(turned));
        if heading == Heading::DOWN && particle.is_liquid() && bits(draw, 12, 3) == 0 && turned > HARD_HIT {
            *particle = particle.with_speed(1, turned / 2);
        }
    } else if particle.is_exposed() && turned > particle.speed(1).max(0) {
        *particle = particle.with_speed(1, turned);
    }
}
