//! The rule's [`travel`](super::super::rule::sweep::travel), for sixteen lines that lie side by side.

use fearless_simd::prelude::*;

use super::super::particle::{GROUNDED, Phase, SPEED_UNIT};
use super::super::rule::draws::Draws;
use super::super::rule::sweep::{
    DRIFT, DROP_SPEED, ELASTIC_HIT, FASTEST_FALL_IN_GAS, HARD_HIT, Heading, MAX_REACH, PLUNGE, dither,
    side_of, turn_aside,
};
use super::super::table::Table;
use super::grid::Grid;
use super::lanes::{
    Kinds, LANES, Lanes, Mask, Speeds, Words, bits_of, has, is_zero, load, negated, ones, only, splat, store,
};
use super::pixels::{halves_of, particle_of};
use super::sleep::Sleep;

/// A particle can hit what is this many pixels ahead.
pub(super) const SIGHT: usize = MAX_REACH as usize + 1;

/// What every sweep of a step shares.
#[derive(Clone, Copy)]
pub(super) struct Sweeper<'a> {
    pub table: &'a Table,
    pub sleep: &'a Sleep,
    pub grid: Grid,
    pub draws: Draws,
}

/// A pixel of each line, and those ahead of it.
pub(super) trait Track<S: Simd> {
    /// Along rows the sign is each lane's own, and the heading's does not count.
    const HEADING: Heading;

    fn kinds(&mut self, distance: usize) -> &mut [i16; LANES];
    fn speeds(&mut self, distance: usize) -> &mut [i16; LANES];
    fn heat(&mut self, distance: usize) -> &mut [i16; LANES];
    /// The lanes that head left or down.
    fn is_backward(&self, simd: S) -> Mask<S>;
    /// What each pixel's draw is hashed from.
    fn inputs(&self, simd: S) -> Words<S>;
}

/// Particles, with their speed along the heading.
#[derive(Clone, Copy)]
struct Movers<S: Simd> {
    kinds: Kinds<S>,
    speeds: Speeds<S>,
    onward: Lanes<S>,
}

impl<S: Simd> Movers<S> {
    #[inline(always)]
    fn new<T: Track<S>>(simd: S, track: &T, kinds: Lanes<S>, speeds: Lanes<S>) -> Self {
        let onward = negated(track.is_backward(simd), Speeds(speeds).along(T::HEADING.axis));
        Self { kinds: Kinds(kinds), speeds: Speeds(speeds), onward }
    }

    /// The speeds, with `onward` as it now is.
    #[inline(always)]
    fn new_speeds<T: Track<S>>(self, simd: S, track: &T) -> Lanes<S> {
        self.speeds.with(T::HEADING.axis, negated(track.is_backward(simd), self.onward)).0
    }

    /// What is left of the downward `speed` of a particle that lies on these.
    #[inline(always)]
    fn plunge(self, speed: Lanes<S>) -> Lanes<S> {
        let is_liquid = self.kinds.is(Phase::Liquid);
        let gives =
            !self.kinds.is_held() & (is_liquid | self.kinds.is(Phase::Powder) & self.onward.simd_gt(0));
        only(gives & speed.simd_gt(PLUNGE as i16), speed - is_liquid.select(speed >> 3, speed >> 4))
    }
}

impl Sweeper<'_> {
    /// Gives the first pixel of each line its turn. Returns whether any changed or moved.
    #[inline(always)]
    pub fn travel<S: Simd, T: Track<S>>(&self, simd: S, track: &mut T) -> bool {
        let (is_down, zero) = (T::HEADING == Heading::DOWN, splat(simd, 0));
        let (kinds, speeds) = (load(simd, track.kinds(0), 0), load(simd, track.speeds(0), 0));
        let mut own = Movers::new(simd, track, kinds, speeds);
        let is_free = own.kinds.is_loose() & !own.kinds.is_held();
        let mut is_moving = is_free & own.onward.simd_gt(0);
        let mut is_loosened = Mask::splat(simd, false);
        if is_down {
            let rests = bears(Kinds::load(simd, track.kinds(1), 0)) & own.onward.simd_eq(0);
            is_loosened = is_free & own.kinds.is_grounded() & !rests;
            own.kinds.0 |= only(own.kinds.is_held(), splat(simd, GROUNDED as i32));
        }
        if !(is_moving | is_loosened | own.kinds.0.simd_ne(kinds)).any_true() {
            return false;
        }

        // Look ahead only as far as the fastest could go.
        let dither = dither(self.draws.step) as i16;
        let limit = only(is_moving, ((own.onward + dither) >> SPEED_UNIT.ilog2()) + 1)
            .max(only(is_loosened, splat(simd, SIGHT as i32)));
        let (mut gap, mut ahead, mut is_clear, mut sight) = (zero, [zero; 2], limit.simd_gt(0), 0);
        for distance in 1..=SIGHT {
            let there = [load(simd, track.kinds(distance), 0), load(simd, track.speeds(distance), 0)];
            // An empty pixel is all zeros.
            ahead = [ahead[0] | only(is_clear, there[0]), ahead[1] | only(is_clear, there[1])];
            is_clear &= there[0].simd_eq(0);
            gap -= is_clear.to_vector();
            sight = distance;
            if !(is_clear & limit.simd_gt(distance as i16)).any_true() {
                break;
            }
        }
        let mut blocker = Movers::new(simd, track, ahead[0], ahead[1]);

        let mut distance = zero;
        if is_down && is_loosened.any_true() {
            let settles = is_loosened & bears(blocker.kinds);
            let settled = own.onward.simd_lt(0).select(own.onward + 1, blocker.plunge(own.onward));
            let drops = is_loosened & !settles;
            let dropping =
                (drops & own.onward.simd_gt(-1)).select(own.onward.max(DROP_SPEED as i16), own.onward);
            own.onward = settles.select(settled, dropping);
            own.kinds.0 ^= only(drops, splat(simd, GROUNDED as i32));
            is_moving = is_free & !settles & own.onward.simd_gt(0);
            distance = only(settles, gap);
        }
        if T::HEADING == Heading::UP {
            own.kinds.0 &= !only(is_moving & gap.simd_gt(0), splat(simd, GROUNDED as i32));
        }
        let reach = (own.onward + dither) >> SPEED_UNIT.ilog2();
        distance |= only(is_moving, reach.min(gap));
        let is_shoved = self.collide(simd, track, &mut own, &mut blocker, is_moving & !gap.simd_gt(reach));
        let new_speeds = own.new_speeds(simd, track);

        if is_shoved.any_true() {
            let (change, at) = (blocker.new_speeds(simd, track) ^ ahead[1], only(is_shoved, gap + 1));
            for distance in 1..=sight {
                let there = track.speeds(distance);
                store(load(simd, there, 0) ^ only(at.simd_eq(distance as i16), change), there, 0);
            }
        }
        let stays = distance.simd_eq(0);
        store(only(stays, own.kinds.0), track.kinds(0), 0);
        store(only(stays, new_speeds), track.speeds(0), 0);
        if is_zero(distance) {
            return !is_zero(own.kinds.0 ^ kinds | new_speeds ^ speeds);
        }
        let heat = load(simd, track.heat(0), 0);
        let is_warm = (heat.simd_ne(0) & !stays).any_true();
        if is_warm {
            store(only(stays, heat), track.heat(0), 0);
        }
        for far in 1..=sight.min(MAX_REACH as usize) {
            let arrives = distance.simd_eq(far as i16);
            arrive(simd, only(arrives, own.kinds.0), track.kinds(far));
            arrive(simd, only(arrives, new_speeds), track.speeds(far));
            if is_warm {
                arrive(simd, only(arrives, heat), track.heat(far));
            }
        }
        true
    }

    /// Returns which blockers have a new speed.
    #[inline(always)]
    fn collide<S: Simd, T: Track<S>>(
        &self,
        simd: S,
        track: &T,
        own: &mut Movers<S>,
        blocker: &mut Movers<S>,
        arrives: Mask<S>,
    ) -> Mask<S> {
        let (axis, is_down) = (T::HEADING.axis, T::HEADING == Heading::DOWN);
        let mut is_firm = blocker.kinds.is(Phase::Still) | blocker.kinds.is_held();
        if is_down {
            is_firm |= blocker.kinds.is_grounded();
        }
        let (speed, ahead) = (own.onward, only(!is_firm, blocker.onward));
        let impact = speed - ahead;
        let hits = arrives & impact.simd_gt(0);
        if !hits.any_true() {
            return hits;
        }
        let spreads = hits & own.kinds.is(Phase::Gas);
        let parts_gas = hits & !spreads & blocker.kinds.is(Phase::Gas);
        let (stops, shares) =
            (hits & !(spreads | parts_gas) & is_firm, hits & !(spreads | parts_gas | is_firm));
        let is_elastic = impact.simd_gt(ELASTIC_HIT as i16);
        let left_over = if is_down { blocker.plunge(speed) } else { splat(simd, 0) };
        let turns = impact.simd_gt(HARD_HIT as i16)
            & match axis {
                0 => (stops | shares) & own.kinds.is_exposed(),
                _ => stops & (left_over.simd_eq(0) | own.kinds.is(Phase::Liquid)),
            };
        let inputs = track.inputs(simd);
        let needs_chance = (spreads | turns | shares & !is_elastic & has(impact, 1)).any_true();
        let draw = if needs_chance { inputs.mixed() } else { inputs }.bits_from(0);

        let passed = is_elastic.select(impact - (impact >> 4), (impact + (draw & 1)) >> 1);
        own.onward = stops.select(left_over, speed - only(shares, passed));
        blocker.onward += only(shares, passed);
        if is_down {
            own.kinds.0 |= only(stops, splat(simd, GROUNDED as i32));
        }
        if (spreads | parts_gas).any_true() {
            blocker.onward = parts_gas.select(speed, blocker.onward);
            if is_down {
                own.onward = parts_gas.select(speed.min(FASTEST_FALL_IN_GAS as i16), own.onward);
            }
            own.onward = spreads.select(ahead, own.onward);
            let across = own.speeds.along(1 - axis);
            let side = across.abs().simd_gt(DRIFT as i16).select(across, (draw & 2) - 1);
            let across = across + only(spreads, negated(side.simd_lt(0), impact >> 1));
            own.speeds.0 = spreads.select(Speeds::new(across, across).0, own.speeds.0);
        }
        if turns.any_true() {
            let mut speeds = own.new_speeds(simd, track);
            for lane in ones(bits_of(turns)) {
                let mut particle = particle_of(own.kinds.0.as_slice()[lane], speeds.as_slice()[lane]);
                let (impact, draw) = (impact.as_slice()[lane].into(), draw.as_slice()[lane] as u32);
                let side = side_of(particle.speed(1 - axis), draw);
                turn_aside(self.table, T::HEADING, &mut particle, impact, side, draw);
                speeds.as_mut_slice()[lane] = halves_of(particle).1;
            }
            *own = Movers::new(simd, track, own.kinds.0, speeds);
        }
        shares | parts_gas
    }
}

/// What arrives, arrives in empty pixels.
#[inline(always)]
fn arrive<S: Simd>(simd: S, values: Lanes<S>, there: &mut [i16; LANES]) {
    store(load(simd, there, 0) | values, there, 0);
}

/// Whether something grounded can lie on each.
#[inline(always)]
fn bears<S: Simd>(kinds: Kinds<S>) -> Mask<S> {
    kinds.is_solid() | kinds.is_grounded() | kinds.is(Phase::Gas)
}
