//! The blocks of a meeting, a vector at a time. In most of them nothing can happen but sinking.

use fearless_simd::prelude::*;

use super::super::particle::{COLOURED, IDENTITY, Particle, Phase};
use super::super::rule::meet::{PAIRS, SINKING_URGE};
use super::super::table::{Table, traits};
use super::lanes::{Mask, Particles, bits_of, has, lane_numbers, load, mix, splat, store, width};

/// The bits of a solid's spark and power.
const CHARGE: u32 = 0xff_0000;

/// What may come of meeting each material, at the temperature of the room and with no spark or pressure.
#[derive(Clone)]
pub(super) struct Prospects {
    by_code: [Prospect; 256],
    coloured: [i32; 2],
    /// A lower pressure breaks nothing.
    pub least_strength: i32,
}

#[derive(Clone, Copy)]
struct Prospect {
    /// Bit `n` is set if more than sinking may come of meeting a material whose code is `n` modulo 32.
    partners: i32,
    /// Its density, and above that how it holds up what sinks in it.
    sinking: i32,
}

impl Prospects {
    pub fn new(table: &Table) -> Self {
        let prospect = |code: u8| {
            let row = table.row(code);
            let is_stable = row.temperature(0) == 0 && row.when_cold.limit < 0 && row.when_hot.limit > 0;
            let is_lively = !is_stable
                || row.decays.iter().any(|decay| decay.chance > 0)
                || row.has(traits::SOURCE | traits::PUMP);
            let is_partner = |&other: &u8| {
                let takes = if other == code { row.takes } else { row.takes & table.row(other).gives };
                let may_spark = takes != 0 && table.row(other).has(traits::ALWAYS_LIVE | traits::GATE);
                is_lively || may_spark || !table.outcomes([code, other]).is_empty()
            };
            let stickiness = if row.fresh.is_gas() { 0 } else { 8 + 4 * row.friction };
            Prospect {
                partners: (0..=u8::MAX).filter(is_partner).fold(0, |all, other| all | 1 << (other % 32)),
                sinking: row.density | stickiness << 8,
            }
        };
        let strengths = table.rows.iter().map(|row| row.strength).filter(|&strength| strength > 0);
        Self {
            by_code: std::array::from_fn(|code| prospect(code as u8)),
            coloured: table.coloured.map(i32::from),
            least_strength: strengths.min().unwrap_or(i32::MAX),
        }
    }
}

/// A vector for each corner, in the order of [`PAIRS`].
pub(super) struct Blocks<S: Simd> {
    simd: S,
    corners: [Particles<S>; 4],
    have_changed: bool,
}

impl<S: Simd> Blocks<S> {
    /// `rows` are where the lower and the upper pixels begin.
    #[inline(always)]
    pub fn load(simd: S, particles: &[Particle], rows: [usize; 2]) -> Self {
        let lower =
            load(simd, particles, rows[0]).deinterleave(load(simd, particles, rows[0] + width::<S>()));
        let upper =
            load(simd, particles, rows[1]).deinterleave(load(simd, particles, rows[1] + width::<S>()));
        let corners = [Particles(lower.0), Particles(lower.1), Particles(upper.0), Particles(upper.1)];
        Self { simd, corners, have_changed: false }
    }

    #[inline(always)]
    pub fn store(&self, particles: &mut [Particle], rows: [usize; 2]) {
        if self.have_changed {
            for (at, corner) in [(rows[0], 0), (rows[1], 2)] {
                let (first, second) = self.corners[corner].0.interleave(self.corners[corner + 1].0);
                store::<S, _>(first, particles, at);
                store::<S, _>(second, particles, at + width::<S>());
            }
        }
    }

    #[inline(always)]
    pub fn are_empty(&self) -> bool {
        let [a, b, c, d] = self.corners;
        !(a.0 | b.0 | c.0 | d.0).simd_ne(0).any_true()
    }

    /// Runs the blocks in which nothing but sinking can happen, and returns a bit for each of the others. `warm`
    /// has a bit for each column of pixels, and `first_input` is what the first block's draw is hashed from.
    #[inline(always)]
    pub fn sink_if_dull(
        &mut self,
        prospects: &Prospects,
        warm: u32,
        is_pressed: bool,
        first_input: u32,
        is_busy: &mut bool,
    ) -> u32 {
        let (simd, zero) = (self.simd, splat(self.simd, 0));
        let mut is_eventful = has::<S>(splat(simd, warm as i32) >> (lane_numbers(simd) * 2), 3);
        let (mut codes, mut unlike) = ([zero; 4], zero);
        for (code, corner) in codes.iter_mut().zip(self.corners) {
            is_eventful |=
                if is_pressed { !corner.is_empty() } else { corner.is_solid() & has::<S>(corner.0, CHARGE) };
            let coloured = corner
                .is_loose()
                .select(splat(simd, prospects.coloured[1]), splat(simd, prospects.coloured[0]));
            *code = has::<S>(corner.0, COLOURED).select(coloured, corner.0 & 0xff);
        }
        let usual = codes[0].as_slice()[0];
        for code in codes {
            unlike |= code ^ usual;
        }
        if !unlike.simd_ne(0).any_true() {
            let is_lively = prospects.by_code[usual as usize].partners & 1 << (usual % 32) != 0;
            return bits_of::<S>(is_eventful | Mask::<S>::splat(simd, is_lively));
        }

        let (mut partners, mut present, mut sinking) = (zero, zero, codes);
        for sinking in &mut sinking {
            present |= splat(simd, 1) << (*sinking & 31);
            let mut own_partners = zero;
            for (value, partners) in sinking.as_mut_slice().iter_mut().zip(own_partners.as_mut_slice()) {
                let prospect = prospects.by_code[usize::from(*value as u8)];
                *value = prospect.sinking;
                *partners = prospect.partners;
            }
            partners |= own_partners;
        }
        is_eventful |= (partners & present).simd_ne(0);
        let inputs = lane_numbers(simd) * 2 + first_input as i32;
        for (turn, (first, second, axis)) in (0..).zip(PAIRS) {
            let [a, b] = [self.corners[first], self.corners[second]];
            let are_loose = !is_eventful & a.is_loose() & b.is_loose() & has::<S>(a.0 ^ b.0, IDENTITY);
            if !are_loose.any_true() {
                continue;
            }
            let excess = (sinking[second] & 0xff) - (sinking[first] & 0xff);
            let is_second = excess.simd_gt(0);
            let heavy = Particles::<S>(is_second.select(b.0, a.0));
            let light = Particles::<S>(is_second.select(a.0, b.0));
            let mut urge = heavy.speed(axis) - light.is(Phase::Gas).select(zero, light.speed(axis));
            if axis == 1 {
                urge -= (light.is_grounded() | light.is(Phase::Gas)).select(splat(simd, SINKING_URGE), zero);
            }
            urge = is_second.select(-urge, urge);
            let could_sink = are_loose & excess.simd_ne(0) & !light.is(Phase::Powder) & urge.simd_gt(0);
            if could_sink.any_true() {
                let draw = (mix::<S>(mix::<S>(inputs) + turn) >> 12) & 0xff;
                let stickiness = is_second.select(sinking[first], sinking[second]) >> 8;
                let sinks = could_sink & (draw * (urge + stickiness)).simd_lt(urge << 8);
                self.corners[first].0 = sinks.select(b.0, a.0);
                self.corners[second].0 = sinks.select(a.0, b.0);
                let before = [sinking[first], sinking[second]];
                sinking[first] = sinks.select(before[1], before[0]);
                sinking[second] = sinks.select(before[0], before[1]);
                self.have_changed = true;
                *is_busy = true;
            }
        }
        bits_of::<S>(is_eventful)
    }
}
