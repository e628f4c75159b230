//! Pass 4, meet: neighbours trade heat, react and sink past each other. Twin of shaders/materials/meet.wgsl.
//!
//! The field is cut into blocks of 2 x 2 pixels, which shift in every step. Nothing leaves its block.

use super::super::events::{self, Change};
use super::super::particle::Site;
use super::super::particle::{COLOURED, GROUNDED, IDENTITY, PHASE_BITS, Particle};
use super::super::table::{MAX_HEAT, Table, needs, traits};
use super::draws::{bits, dithered, either_side};
use super::{creatures, machines};
use crate::base::random::mix;
use crate::base::wgsl::from_wgsl;

/// Something within a degree of the room loses no more heat to it.
const LUKEWARM: i32 = from_wgsl!("materials/meet", LUKEWARM);
/// Weight makes something sink as much as this speed would.
pub(in super::super) const SINKING_URGE: i32 = from_wgsl!("materials/meet", SINKING_URGE);

/// The corners of a block that meet, in order, and the axis between them.
pub(in super::super) const PAIRS: [(usize, usize, usize); 4] = [(0, 1, 0), (2, 3, 0), (0, 2, 1), (1, 3, 1)];

/// How far to the left of and below the origin the blocks of a step begin.
pub(in super::super) fn block_offset(step: u32) -> i32 {
    (step & 1) as i32
}

/// Runs a block: its lower left and right pixels, and then its upper ones. `pressure` gives the air's on one
/// of them, and `note` is told of each [event](events). Returns whether anything changed, or only chance kept it
/// from changing.
#[inline(always)]
pub(in super::super) fn meet_block(
    table: &Table,
    block: &mut [Site; 4],
    pressure: impl Fn(usize) -> i32,
    note: impl Fn(usize),
    step: u32,
    draw: u32,
) -> bool {
    let before = *block;
    let mut is_busy = false;
    for (turn, (first, second, axis)) in (0..).zip(PAIRS) {
        let draw = mix(draw.wrapping_add(turn));
        let mut pair = [block[first], block[second]];
        if pair[0].particle != Particle::OUTSIDE && pair[1].particle != Particle::OUTSIDE {
            is_busy |= conduct(table, &mut pair, draw);
            is_busy |= machines::connect(table, &mut pair, axis, draw);
            is_busy |= react(table, &mut pair, axis, &note, mix(!draw));
            is_busy |= creatures::roam(table, &mut pair, axis, draw);
            is_busy |= sink(table, &mut pair, axis, draw);
            block[first] = pair[0];
            block[second] = pair[1];
        }
    }
    for (corner, site) in block.iter_mut().enumerate() {
        is_busy |=
            age(table, site, || pressure(corner), &note, step, mix(draw.wrapping_add(4 + corner as u32)));
    }
    is_busy || *block != before
}

/// Heat crosses in equal and opposite amounts. Emptiness is the room, which takes or gives any amount.
#[inline(always)]
fn conduct(table: &Table, pair: &mut [Site; 2], draw: u32) -> bool {
    let rows = [table.of(pair[0].particle), table.of(pair[1].particle)];
    let temperatures = [rows[0].temperature(pair[0].heat), rows[1].temperature(pair[1].heat)];
    for own in 0..2 {
        if pair[1 - own].particle.is_empty() {
            let is_warm = temperatures[own].abs() > LUKEWARM && rows[own].cooling > 0;
            if is_warm && !rows[own].has(traits::THERMOSTAT) {
                let loss = dithered(temperatures[own] * rows[own].cooling, 12, draw);
                pair[own].heat = (pair[own].heat - loss).clamp(-MAX_HEAT, MAX_HEAT);
                return true;
            }
            return false;
        }
    }
    let difference = temperatures[0] - temperatures[1];
    let conductivity = rows[0].conductivity.min(rows[1].conductivity);
    // No more crosses than evens them out, or than either can hold.
    let [giver, taker] =
        if difference > 0 { [pair[0].heat, pair[1].heat] } else { [pair[1].heat, pair[0].heat] };
    let most = (difference.abs() / 2).min(MAX_HEAT + giver).min(MAX_HEAT - taker);
    let flow = difference.signum() * dithered(difference.abs() * conductivity, 8, draw).min(most);
    let is_fixed = rows.map(|row| row.has(traits::THERMOSTAT));
    pair[0].heat -= if is_fixed[0] { 0 } else { flow };
    pair[1].heat += if is_fixed[1] { 0 } else { flow };
    most > 0 && conductivity > 0 && is_fixed != [true; 2]
}

#[inline(always)]
fn react(table: &Table, pair: &mut [Site; 2], axis: usize, note: impl Fn(usize), draw: u32) -> bool {
    let outcomes = table.outcomes([table.code(pair[0].particle), table.code(pair[1].particle)]);
    if outcomes.is_empty() {
        return false;
    }
    let met = if axis == 1 { needs::VERTICAL } else { 0 }
        | if machines::is_live(table, pair[0].particle) { needs::FIRST_LIVE } else { 0 }
        | if machines::is_live(table, pair[1].particle) { needs::SECOND_LIVE } else { 0 };
    let mut could_react = false;
    let mut draw = draw;
    for outcome in outcomes.iter().filter(|outcome| outcome.needs & !met == 0) {
        could_react = true;
        if draw >> 16 < outcome.chance {
            note(outcome.event.into());
            for (site, code) in pair.iter_mut().zip(outcome.gives) {
                let is_new = u32::from(table.code(site.particle)) != code;
                *site = turned(table, *site, code);
                if outcome.scatter > 0 && is_new && site.particle.is_loose() {
                    site.particle = scattered(site.particle, outcome.scatter.into(), mix(draw));
                }
            }
            break;
        }
        draw = mix(draw);
    }
    could_react
}

/// Sent off in any direction. The faster it goes along one axis, the slower it may along the other, so a burst
/// is round.
fn scattered(particle: Particle, most: i32, draw: u32) -> Particle {
    let (turn, speed) = (bits(draw, 0, 6), most * (16 + bits(draw, 6, 4)) / 32);
    let along = |turn: i32| speed * turn * (128 - turn) / 4096;
    particle
        .with_speed(0, either_side(draw, 10) * along(turn))
        .with_speed(1, either_side(draw, 11) * along(63 - turn))
}

/// What is denser changes places with a liquid or a gas that it lies on or runs into.
#[inline(always)]
fn sink(table: &Table, pair: &mut [Site; 2], axis: usize, draw: u32) -> bool {
    let [first, second] = [pair[0].particle, pair[1].particle];
    if !first.is_loose() || !second.is_loose() {
        return false;
    }
    // The mover, and the sign of its way along the axis.
    let (mover, sign) = match () {
        () if table.sinks_in(second, first) => (1, -1),
        () if table.sinks_in(first, second) => (0, 1),
        () => return false,
    };
    let [heavy, light] = [pair[mover].particle, pair[1 - mover].particle];
    // Two things that fall together weigh nothing on each other.
    let is_weighed = axis == 1 && (light.is_grounded() || light.is_gas());
    let closing = (heavy.speed(axis) - if light.is_gas() { 0 } else { light.speed(axis) }) * sign;
    let urge = closing - if is_weighed { sign * SINKING_URGE } else { 0 };
    if urge <= 0 {
        return false;
    }
    let stickiness = if light.is_gas() { 0 } else { 8 + 4 * table.of(light).friction };
    if bits(draw, 12, 8) * (urge + stickiness) < urge * 256 {
        pair.swap(0, 1);
    }
    true
}

/// What happens to a pixel by itself: it changes state, breaks or decays, and its spark fades.
#[inline(always)]
fn age(
    table: &Table,
    site: &mut Site,
    pressure: impl Fn() -> i32,
    note: impl Fn(usize),
    step: u32,
    draw: u32,
) -> bool {
    if site.particle.is_empty() {
        return false;
    }
    let code = table.code(site.particle);
    let (properties, note) = (table.row(code), |change| note(events::of_change(code, change)));
    // A drop that set in flight would hang in the air.
    let is_flying = site.particle.is_heavy() && !site.particle.is_grounded();
    let must_land = |into: u32| is_flying && table.row(into as u8).fresh.is_solid();
    for (change, side) in [(properties.when_cold, -1), (properties.when_hot, 1)] {
        if (site.heat - change.limit) * side >= 0 && !must_land(change.into) {
            note(if side < 0 { Change::Cold } else { Change::Hot });
            let heat = site.heat - (change.limit - change.plateau);
            *site = turned(
                table,
                Site { heat, ..*site },
                if draw & 3 == 0 { change.residue } else { change.into },
            );
            return true;
        }
    }
    if properties.strength > 0 && pressure() >= properties.strength {
        note(Change::Break);
        *site = turned(table, *site, properties.shards);
        return true;
    }
    if site.particle.is_solid() {
        machines::tick(properties, site, pressure, step);
    }
    let [first, second] = properties.decays;
    let decay = if draw >> 16 < first.chance {
        Some((first, Change::FirstDecay))
    } else {
        (draw & 0xffff < second.chance).then_some((second, Change::SecondDecay))
    };
    if let Some((decay, change)) =
        decay.filter(|(decay, _)| decay.into != u32::from(code) && !must_land(decay.into))
    {
        note(change);
        *site = turned(table, *site, decay.into);
    }
    first.chance + second.chance > 0
}

/// `site` as another material. What stays loose keeps its motion, and what has a colour keeps that.
#[inline(always)]
pub(in super::super) fn turned(table: &Table, site: Site, code: u32) -> Site {
    let (old, properties) = (site.particle, table.row(code as u8));
    if u32::from(table.code(old)) == code {
        return site;
    }
    let mut new = properties.fresh;
    if old.0 & new.0 & COLOURED != 0 {
        new = Particle(old.0 & IDENTITY & !PHASE_BITS | new.0 & PHASE_BITS);
    }
    if old.is_loose() && new.is_loose() {
        new = Particle(new.0 | old.0 & 0xffff_0000).with(GROUNDED, old.is_grounded() && new.is_heavy());
    }
    let starts_anew =
        old.is_empty() || new.is_empty() || properties.has(traits::BORN_HOT | traits::THERMOSTAT);
    Site { particle: new, heat: if starts_anew { properties.heat } else { site.heat } }
}
