//! How creatures steer, which is part of a meeting. Twin of shaders/materials/creatures.wgsl.
//!
//! A creature has no memory but its speed. It keeps its heading until something stops it or a whim turns it.

use super::super::particle::{Phase, Site};
use super::super::table::{Table, traits};
use super::draws::{bits, either_side};
use crate::base::random::mix;

/// Returns whether either of the pair is a creature, since one never rests.
#[inline(always)]
pub(super) fn roam(table: &Table, pair: &mut [Site; 2], axis: usize, draw: u32) -> bool {
    let is_creature = |site: Site| site.particle.is_loose() && table.of(site.particle).has(traits::CREATURE);
    // Of two creatures, either may be the one that acts.
    let first = bits(draw, 22, 1) as usize;
    let Some(own) = [first, 1 - first].into_iter().find(|&own| is_creature(pair[own])) else { return false };
    let (mut particle, other, draw) = (pair[own].particle, pair[1 - own].particle, mix(draw.wrapping_add(1)));
    let (properties, toward) = (table.of(particle), 1 - 2 * own as i32);
    let pace = properties.pace;

    let is_blocked = axis == 0 && !other.is_air();
    let heading = match particle.speed(0).signum() {
        // What has stopped a walker, it mostly tries to climb.
        0 if is_blocked && properties.has(traits::WALKS) && bits(draw, 0, 6) != 0 => toward,
        heading if heading == 0 || bits(draw, 0, 8) == 0 => either_side(draw, 8),
        heading => heading,
    };
    let is_ahead = axis == 0 && heading == toward;
    let is_in_medium = properties.has(traits::SWIMS) && other.is_liquid()
        || properties.has(traits::BURROWS) && other.phase() == Phase::Powder;
    // At the top of a climb it has nothing to hold, and must lunge for the ledge.
    let lunges = particle.speed(1) > 0 && bits(draw, 24, 4) == 0;
    let has_footing = properties.has(traits::WALKS) && (particle.is_grounded() || is_blocked || lunges);

    if axis == 0 && (has_footing || is_in_medium || properties.has(traits::FLIES)) {
        particle = particle.with_speed(0, pace * heading);
    }
    let takes_off = properties.has(traits::FLIES) && axis == 1 && toward < 0 && !other.is_air();
    if takes_off || has_footing && is_blocked && is_ahead {
        particle = particle.with_speed(1, pace);
    } else if properties.has(traits::FLIES) && axis == 1 && bits(draw, 9, 5) == 0 {
        particle = particle.with_speed(1, either_side(draw, 14) * (pace * bits(draw, 15, 3) / 8));
    }
    pair[own].particle = particle;
    // It goes ahead at its pace, and up or down at a quarter of that.
    if is_in_medium && (is_ahead || axis == 1) && bits(draw, 18, 4 + 2 * axis as u32) < pace {
        pair.swap(0, 1);
    }
    true
}
