//! Sparks, sensors, sources and pumps, which are part of a meeting. Twin of shaders/materials/machines.wgsl.

use super::super::particle::{Particle, Site};
use super::super::table::{Properties, Table, traits};
use super::draws::bits;
use crate::base::wgsl::from_wgsl;

/// A spark starts at this count, and passes on while above [`SPENT`]. Until it is back at 0 the pixel takes
/// no other, so a spark never turns round.
const NEW_SPARK: u32 = from_wgsl!("materials/machines", NEW_SPARK);
const SPENT: u32 = from_wgsl!("materials/particle", SPENT);
const FULL_POWER: u32 = from_wgsl!("materials/machines", FULL_POWER);
/// A delay carries this bit while it gives sparks, and its timer below that.
const DELAY_IS_ON: u8 = from_wgsl!("materials/machines", DELAY_IS_ON);

/// Whether a particle gives a spark to the neighbours that take its kind.
#[inline(always)]
pub(super) fn is_live(table: &Table, particle: Particle) -> bool {
    table.of(particle).has(traits::ALWAYS_LIVE) || particle.is_solid() && particle.spark() > SPENT
}

#[inline(always)]
fn is_gate_on(properties: &Properties, gate: Particle) -> bool {
    if properties.delay == 0 { gate.power() == 0 } else { gate.carried() >= DELAY_IS_ON }
}

/// Lets each of a pair work on the other. Returns whether one could have, with more luck.
#[inline(always)]
pub(super) fn connect(table: &Table, pair: &mut [Site; 2], axis: usize, draw: u32) -> bool {
    let before = [pair[0].particle, pair[1].particle];
    if !before[0].is_solid() && !before[1].is_solid() {
        return false;
    }
    // Whether a pixel points at the other one.
    let faces = |own: usize| before[own].facing()[axis] == 1 - 2 * own as i32;
    let mut could_pour = false;
    for own in (0..2).filter(|&own| before[own].is_solid()) {
        let (particle, other) = (before[own], before[1 - own]);
        let (properties, others) = (table.of(particle), table.of(other));
        let is_same = table.code(particle) == table.code(other);

        let is_offered = match () {
            () if is_same => is_live(table, other),
            () if properties.has(traits::GATE) && faces(own) => false,
            () if others.has(traits::GATE) => other.is_solid() && faces(1 - own) && is_gate_on(others, other),
            () => is_live(table, other),
        };
        let is_taken = if is_same { properties.takes != 0 } else { properties.takes & others.gives != 0 };
        if is_offered && is_taken && particle.spark() == 0 {
            let power = if properties.has(traits::DEVICE) { FULL_POWER } else { 0 };
            pair[own].particle = pair[own].particle.with_spark(NEW_SPARK).with_power(power);
        }

        let load = table.row(particle.carried());
        let carry = |site: &mut Site, code: u8| site.particle = site.particle.with_carried(code);
        if properties.has(traits::SOURCE) {
            if particle.carried() != 0 && other.is_empty() {
                could_pour = true;
                if bits(draw, 20, 2) == 0 {
                    pair[1 - own] = Site { particle: load.fresh, heat: load.heat };
                }
            } else if particle.carried() == 0 && other.is_loose() {
                carry(&mut pair[own], table.code(other));
            } else if particle.carried() == 0 && is_same {
                carry(&mut pair[own], other.carried());
            }
        } else if properties.has(traits::PUMP) && properties.is_working(particle) {
            let is_carried = other.is_loose()
                && properties.carries >> other.phase() as u32 & 1 == 1
                && (properties.pace > 0 || particle.facing()[1] <= 0 || other.is_gas());
            if particle.carried() == 0 && is_carried && !faces(own) {
                carry(&mut pair[own], table.code(other));
                if !properties.has(traits::COPIES) {
                    pair[1 - own] = Site::default();
                }
            } else if particle.carried() != 0 && faces(own) && is_same && other.carried() == 0 {
                carry(&mut pair[1 - own], particle.carried());
                carry(&mut pair[own], 0);
            } else if particle.carried() != 0 && faces(own) && other.is_empty() {
                let thrown = load.fresh.with_speed(axis, properties.pace * particle.facing()[axis]);
                pair[1 - own] = Site { particle: thrown, heat: load.heat };
                carry(&mut pair[own], 0);
            }
        }
    }
    could_pour
}

/// Takes a solid one step on. Power fades half as fast as a spark. `pressure` gives the air's.
#[inline(always)]
pub(super) fn tick(properties: &Properties, site: &mut Site, pressure: impl Fn() -> i32, step: u32) {
    let mut particle = (site.particle)
        .with_spark(site.particle.spark().saturating_sub(1))
        .with_power(site.particle.power().saturating_sub(step & 1));
    let has_power = particle.power() > 0;
    if properties.has(traits::DEVICE) {
        if has_power && properties.powered_heat != 0 {
            site.heat = properties.powered_heat;
        }
        // Once the timer has started it runs to its end, so a short pulse is not lost.
        let (output, timer) = (particle.carried() & DELAY_IS_ON, particle.carried() % DELAY_IS_ON);
        if properties.delay > 0 && (timer > 0 || has_power != (output != 0)) {
            let is_due = u32::from(timer) + 1 >= properties.delay;
            particle = particle.with_carried(if is_due { output ^ DELAY_IS_ON } else { output + timer + 1 });
        }
    }
    if properties.has(traits::SENSOR)
        && particle.spark() == 0
        && (site.heat >= properties.trip_heat || pressure() >= properties.trip_pressure)
    {
        particle = particle.with_spark(NEW_SPARK);
    }
    site.particle = particle;
}
