//! The blocks of a meeting, a vector at a time. In most of them nothing can happen but conduction and sinking.

use fearless_simd::prelude::*;

use super::super::particle::{COLOURED, IDENTITY, PHASE_BITS, Phase};
use super::super::rule::meet::{PAIRS, SINKING_URGE};
use super::super::table::{MAX_HEAT, Table};
use super::lanes::{
    Kinds, LANES, Lanes, Mask, Speeds, Words, bits_of, halves, is_zero, load, negated, only, scaled, splat,
    store, unsigned, wide_numbers,
};
use super::lookup::codes;
use super::pixels::Pixels;
use super::prospects::{BREAKABLE, Prospects, UNSTEADY};

/// The bits of a solid's spark and power, among its speeds.
const CHARGE: u32 = 0xff;

// What is known of a corner, which goes with it when it sinks. Blocks with no heat need only those before `HEAT`.
const KIND: usize = 0;
const SPEEDS: usize = 1;
const DENSITY: usize = 2;
const FRICTION: usize = 3;
const HEAT: usize = 4;
/// Each of these is the lowest, and is followed by the highest.
const TEMPERATURES: usize = 5;
const STEADY_HEATS: usize = 7;
const CONDUCTIVITY: usize = 9;
const FACTS: usize = 10;

/// The blocks in two rows of a tile. The even lanes have the first eight, and the odd lanes the rest.
pub(super) struct Blocks<'a, S: Simd> {
    pub simd: S,
    pub table: &'a Table,
    pub prospects: &'a Prospects,
    /// Where the lower and the upper pixels begin.
    pub rows: [usize; 2],
    /// Whether the air's pressure could break anything here.
    pub is_pressed: bool,
    /// What the first block's draw is hashed from.
    pub first_input: u32,
}

/// How far along the rows a lane's block begins.
#[inline(always)]
pub(super) fn offset_of(lane: usize) -> usize {
    lane % 2 * LANES + lane / 2 * 2
}

/// Turns two vectors of a row into the left and the right pixels of its blocks, and back.
#[inline(always)]
fn regrouped<S: Simd>(first: Lanes<S>, second: Lanes<S>) -> [Lanes<S>; 2] {
    halves([first.bitcast(), second.bitcast()])
}

/// The corners in the order of [`PAIRS`].
#[inline(always)]
fn corners_of<S: Simd>([a, b, c, d]: [Lanes<S>; 4]) -> [Lanes<S>; 4] {
    let ([a, b], [c, d]) = (regrouped(a, b), regrouped(c, d));
    [a, b, c, d]
}

impl<S: Simd> Blocks<'_, S> {
    #[inline(always)]
    fn load(&self, plane: &[i16]) -> [Lanes<S>; 4] {
        let (lower, upper) = (&plane[self.rows[0]..][..2 * LANES], &plane[self.rows[1]..][..2 * LANES]);
        let simd = self.simd;
        [load(simd, lower, 0), load(simd, lower, LANES), load(simd, upper, 0), load(simd, upper, LANES)]
    }

    #[inline(always)]
    fn store(&self, corners: [Lanes<S>; 4], plane: &mut [i16]) {
        for (index, &vector) in corners_of(corners).iter().enumerate() {
            store(vector, plane, self.rows[index / 2] + index % 2 * LANES);
        }
    }

    /// Runs the blocks in which nothing but conduction and sinking can happen. Returns whether they were busy, and
    /// a bit for the lane of each of the others.
    #[inline(always)]
    pub fn run_if_dull(&self, pixels: &mut Pixels<'_>) -> (bool, u32) {
        let (simd, zero) = (self.simd, splat(self.simd, 0));
        let kinds = self.load(pixels.kinds);
        if is_zero(kinds[0] | kinds[1] | kinds[2] | kinds[3]) {
            return (false, 0);
        }
        let (speeds, heat) = (self.load(pixels.speeds), self.load(pixels.heat));
        let first = pixels.site(self.rows[0]);
        let telling = if first.particle.0 & COLOURED == 0 { IDENTITY } else { COLOURED | PHASE_BITS };
        let charge = if first.particle.is_loose() { 0 } else { CHARGE };
        let mut unlike = zero;
        for index in 0..4 {
            unlike |= (kinds[index] ^ first.particle.0 as i16) & telling as i16
                | speeds[index] & charge as i16
                | heat[index] ^ first.heat as i16;
        }
        if is_zero(unlike)
            && self.prospects.is_inert(
                self.table,
                self.table.code(first.particle),
                first.heat,
                self.is_pressed,
            )
        {
            return (false, 0);
        }

        let (kinds, speeds, heat) = (corners_of(kinds), corners_of(speeds), corners_of(heat));
        let (mut corners, mut all_codes) = ([[zero; FACTS]; 4], kinds);
        let (mut own, mut partners, mut charges, mut has_gap) =
            ([zero; 2], [zero; 2], zero, Mask::splat(simd, false));
        for (index, corner) in corners.iter_mut().enumerate() {
            let here = Kinds(kinds[index]);
            all_codes[index] = codes(simd, self.table, here);
            let [own_low, own_high, low, high, density, friction] =
                self.prospects.meeting.get(simd, all_codes[index], Mask::splat(simd, true));
            own = [own[0] | own_low, own[1] | own_high];
            partners = [partners[0] | low, partners[1] | high];
            charges |= only(here.is(Phase::Still), speeds[index]);
            has_gap |= here.is_empty();
            corner[..=HEAT].copy_from_slice(&[here.0, speeds[index], density, friction, heat[index]]);
        }
        partners[1] |= if self.is_pressed { (BREAKABLE >> 8) as i16 } else { 0 };
        let is_warm = (heat[0] | heat[1] | heat[2] | heat[3] | own[1] & (UNSTEADY >> 8) as i16).simd_ne(0);
        let mut is_eventful = (own[0] & partners[0] | own[1] & partners[1] | charges & CHARGE as i16)
            .simd_ne(0)
            | is_warm & has_gap;

        let is_busy;
        if (is_warm & !is_eventful).any_true() {
            for (corner, codes) in corners.iter_mut().zip(all_codes) {
                let bytes = self.prospects.thermal.get(simd, codes, !is_eventful);
                for bound in 0..4 {
                    corner[TEMPERATURES + bound] = bytes[2 * bound] | bytes[2 * bound + 1] << 8;
                }
                corner[CONDUCTIVITY] = bytes[8];
            }
            let were_busy = self.meet_pairs::<FACTS>(&mut corners, !is_eventful);
            // A change of state takes the plain rule, from the start.
            for corner in &corners {
                is_eventful |= corner[HEAT].simd_lt(corner[STEADY_HEATS])
                    | corner[HEAT].simd_gt(corner[STEADY_HEATS + 1]);
            }
            is_busy = (were_busy & !is_eventful).any_true();
            if is_busy {
                for (fact, before, plane) in [
                    (KIND, kinds, &mut pixels.kinds),
                    (SPEEDS, speeds, &mut pixels.speeds),
                    (HEAT, heat, &mut pixels.heat),
                ] {
                    let mut after = before;
                    for (after, corner) in after.iter_mut().zip(&corners) {
                        *after = is_eventful.select(*after, corner[fact]);
                    }
                    self.store(after, plane);
                }
            }
        } else {
            is_busy = self.meet_pairs::<HEAT>(&mut corners, !is_eventful).any_true();
            if is_busy {
                let [a, b, c, d] = &corners;
                self.store([a[KIND], b[KIND], c[KIND], d[KIND]], pixels.kinds);
                self.store([a[SPEEDS], b[SPEEDS], c[SPEEDS], d[SPEEDS]], pixels.speeds);
            }
        }
        (is_busy, bits_of(is_eventful))
    }

    /// Only the first `KNOWN` facts of a corner are looked at. Returns which blocks were busy.
    #[inline(always)]
    fn meet_pairs<const KNOWN: usize>(
        &self,
        corners: &mut [[Lanes<S>; FACTS]; 4],
        is_dull: Mask<S>,
    ) -> Mask<S> {
        let even = wide_numbers(self.simd) * 2 + self.first_input as i32;
        let (inputs, mut draw) = (Words([even, even + LANES as i32]), None);
        // Written out, so that each pair's corners stay in registers.
        self.meet_pair::<KNOWN>(0, corners, is_dull, inputs, &mut draw)
            | self.meet_pair::<KNOWN>(1, corners, is_dull, inputs, &mut draw)
            | self.meet_pair::<KNOWN>(2, corners, is_dull, inputs, &mut draw)
            | self.meet_pair::<KNOWN>(3, corners, is_dull, inputs, &mut draw)
    }

    /// `draw` keeps the hash of `inputs` once a pair has needed it.
    #[inline(always)]
    fn meet_pair<const KNOWN: usize>(
        &self,
        turn: usize,
        corners: &mut [[Lanes<S>; FACTS]; 4],
        is_dull: Mask<S>,
        inputs: Words<S>,
        draw: &mut Option<Words<S>>,
    ) -> Mask<S> {
        let (simd, (first, second, axis)) = (self.simd, PAIRS[turn]);
        let (a, b) = (&corners[first], &corners[second]);

        let temperatures = [
            a[HEAT].max(a[TEMPERATURES]).min(a[TEMPERATURES + 1]),
            b[HEAT].max(b[TEMPERATURES]).min(b[TEMPERATURES + 1]),
        ];
        let second_gives = temperatures[0].simd_le(temperatures[1]);
        let difference = unsigned(negated(second_gives, temperatures[0] - temperatures[1]));
        let [giver, taker] = [second_gives.select(b[HEAT], a[HEAT]), second_gives.select(a[HEAT], b[HEAT])];
        let most =
            (difference >> 1).min(unsigned(giver + MAX_HEAT as i16)).min(unsigned(-taker + MAX_HEAT as i16));
        let conductivity = a[CONDUCTIVITY].min(b[CONDUCTIVITY]);
        let conducts = is_dull & most.simd_ne(0) & conductivity.simd_gt(0) & Mask::splat(simd, KNOWN > HEAT);

        let second_sinks = b[DENSITY].simd_gt(a[DENSITY]);
        let light = Kinds(second_sinks.select(a[KIND], b[KIND]));
        let is_through_gas = light.is(Phase::Gas);
        let speeds = [Speeds(a[SPEEDS]).along(axis), Speeds(b[SPEEDS]).along(axis)];
        let mut urge = only(!(is_through_gas & second_sinks), speeds[0])
            - only(!is_through_gas | second_sinks, speeds[1]);
        if axis == 1 {
            let weight = only(light.is_grounded() | is_through_gas, splat(simd, SINKING_URGE));
            urge -= negated(second_sinks, weight);
        }
        let are_loose = is_dull & Kinds(a[KIND]).is_loose() & Kinds(b[KIND]).is_loose();
        let could_sink = are_loose & light.is_fluid() & a[DENSITY].simd_ne(b[DENSITY]) & urge.simd_gt(0);
        if !(conducts | could_sink).any_true() {
            return could_sink;
        }

        if draw.is_none() {
            *draw = Some(inputs.mixed());
        }
        let draw = draw.unwrap_or(inputs).plus(turn as i32).mixed();
        let stickiness = only(!is_through_gas, (second_sinks.select(a[FRICTION], b[FRICTION]) << 2) + 8);
        let odds = scaled(unsigned(urge + stickiness), draw.bits_from(12) & 0xff, splat(simd, 0));
        let sinks = could_sink & odds.bitcast::<Lanes<S>>().simd_lt(urge);
        if KNOWN > HEAT {
            let flow = scaled(difference, conductivity, draw.bits_from(0) & 0xff).min(most);
            let flow = only(conducts, negated(second_gives, flow.bitcast()));
            corners[first][HEAT] -= flow;
            corners[second][HEAT] += flow;
        }
        let (before, from_second) = corners.split_at_mut(second);
        for (a, b) in before[first].iter_mut().zip(&mut from_second[0]).take(KNOWN) {
            let change = only(sinks, *a ^ *b);
            *a ^= change;
            *b ^= change;
        }
        conducts | could_sink
    }
}
