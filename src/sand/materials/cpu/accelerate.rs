//! The rule's [acceleration](super::super::rule::accelerate), a vector at a time.

use fearless_simd::prelude::*;

use super::super::particle::{EXPOSED, GROUNDED, HELD, IDENTITY, PHASE_BITS, Phase};
use super::super::rule::accelerate::{SPRAY_DEPTH, TIPPING_SPEED};
use super::super::rule::load::{OF_LIQUID, ROOF_SHIFT};
use super::super::table::Table;
use super::lanes::{Kinds, Lanes, Mask, Speeds, Words, bits, has, negated, only, signed_like, splat};
use super::lookup::{Lookup, codes};
use super::wind::Wind;

pub(super) const ROOF_BITS: i16 = 3 << ROOF_SHIFT;

/// The columns of the table that acceleration needs.
#[derive(Clone)]
pub(super) struct Lookups {
    /// The low byte of the drag; the rest of it above six bits of jitter; the friction; and the gravity.
    motion: Lookup<4>,
    density: Lookup<1>,
}

impl Lookups {
    pub fn new(table: &Table) -> Self {
        let motion = |code: u8| {
            let row = table.row(code);
            [row.drag, row.drag >> 8 << 6 | row.jitter, row.friction, row.gravity].map(|value| value as u8)
        };
        Self { motion: Lookup::new(motion), density: Lookup::new(|code| [table.row(code).density as u8]) }
    }
}

/// Some particles of a row, and all that bears on them. Pairs have the left one first.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a, S: Simd> {
    pub simd: S,
    pub table: &'a Table,
    pub lookups: &'a Lookups,
    pub here: Kinds<S>,
    pub speeds: Speeds<S>,
    pub sides: [Kinds<S>; 2],
    /// Under the sides.
    pub corners: [Kinds<S>; 2],
    pub loads: [Lanes<S>; 3],
    pub wind: Wind<'a>,
    /// Whether the wind may move even what has no drag.
    pub is_windy: bool,
}

#[inline(always)]
fn dithered<S: Simd>(value: Lanes<S>, shift: u32, draw: Lanes<S>) -> Lanes<S> {
    signed_like((value.abs() + bits(draw, 0, shift)) >> shift, value)
}

impl<S: Simd> Scene<'_, S> {
    /// The new particles, were none of them held, or `None` if they all rest as they are. `first_input` is what
    /// the first one's draw is hashed from.
    #[inline(always)]
    pub fn accelerate(&self, first_input: u32) -> Option<(Kinds<S>, Speeds<S>)> {
        let Self { simd, here, speeds, .. } = *self;
        let (is_loose, is_grounded) = (here.is_loose(), here.is_grounded());
        let own_codes = codes(simd, self.table, here);
        let [drag, drag_and_jitter, friction, gravity] = self.lookups.motion.get(simd, own_codes, is_loose);
        let (drag, jitter) = (drag | (drag_and_jitter >> 6) << 8, drag_and_jitter & 63);
        let is_blown = self.is_windy || (is_loose & drag.simd_gt(0)).any_true();
        if !is_blown && !(is_loose & !self.is_wedged()).any_true() {
            return None;
        }

        let slides = is_grounded.any_true();
        let is_airborne = is_loose & !is_grounded;
        let needs_chance =
            is_blown || slides || (is_airborne & (jitter | gravity & 15).simd_gt(0)).any_true();
        let inputs = Words::counting(simd, first_input);
        let draw = if needs_chance { inputs.mixed() } else { inputs };
        let low_draw = draw.bits_from(0);
        let mut speed = [speeds.along(0), speeds.along(1)];
        let is_surface =
            here.is(Phase::Liquid) & is_grounded & (self.loads[1] & 0xff).simd_le(SPRAY_DEPTH as i16);
        if is_blown {
            speed = self.wind.blown(simd, speed, [is_grounded, is_surface], drag, draw);
        }
        if slides {
            speed[0] = is_grounded.select(self.slide(own_codes, friction, speed[0], draw), speed[0]);
        }
        if (is_airborne & jitter.simd_gt(0)).any_true() {
            for (axis, first_bit) in [(0, 0), (1, 6)] {
                let size = (bits(low_draw, first_bit + 1, 5) * jitter) >> 5;
                speed[axis] += only(is_airborne, negated(!has(low_draw, 1 << first_bit), size));
            }
        }
        speed[1] -= only(is_airborne, dithered((gravity << 8) >> 8, 4, low_draw >> 12));

        let exposed = only(is_surface & speed[0].simd_ne(0), splat(simd, EXPOSED as i32));
        let new = Speeds::new(speed[0], speed[1]);
        Some((
            Kinds(here.0 & (IDENTITY | GROUNDED) as i16 | exposed),
            Speeds(is_loose.select(new.0, speeds.0)),
        ))
    }

    /// Whether each is at rest between two of its kind that bear equal loads, so that only wind could move it.
    #[inline(always)]
    fn is_wedged(&self) -> Mask<S> {
        let Self { simd, here, sides, .. } = *self;
        let telling =
            only(here.is(Phase::Liquid), splat(simd, IDENTITY as i32)) | (PHASE_BITS | GROUNDED) as i16;
        let unlike = ((sides[0].0 ^ here.0) | (sides[1].0 ^ here.0)) & telling;
        let flags = here.0 & (GROUNDED | HELD | EXPOSED) as i16 ^ GROUNDED as i16;
        (unlike | flags | self.speeds.0 | self.loads[0] ^ self.loads[2]).simd_eq(0)
    }

    /// Whether each of `others` is empty, or a fluid that the particle sinks in.
    #[inline(always)]
    fn gives_way(&self, density: Lanes<S>, others: Kinds<S>, matters: Mask<S>) -> Mask<S> {
        let is_fluid = others.is_fluid();
        let is_wanted = matters & is_fluid & has(others.0 ^ self.here.0, IDENTITY);
        if !is_wanted.any_true() {
            return others.is_empty();
        }
        // No fluid has a colour.
        let [theirs] = self.lookups.density.get(self.simd, others.0 & 0xff, is_wanted);
        others.is_empty() | is_wanted & theirs.simd_lt(density)
    }

    #[inline(always)]
    fn slide(
        &self,
        own_codes: Lanes<S>,
        friction: Lanes<S>,
        mut speed: Lanes<S>,
        draw: Words<S>,
    ) -> Lanes<S> {
        let (Self { simd, here, .. }, low_draw) = (*self, draw.bits_from(0));
        let (own, was_moving, is_liquid) = (self.loads[1], speed.simd_ne(0), here.is(Phase::Liquid));
        let braking = (friction << 4) + 24 + speed.abs() * ((friction >> 2) + 1);
        speed -= signed_like(((braking + bits(low_draw, 8, 8)) >> 8).min(speed.abs()), speed);

        let [density] = self.lookups.density.get(simd, own_codes, here.is_grounded());
        let (depth, mut depths, mut is_edge) = (own & 0xff, [own; 2], [was_moving; 2]);
        for side in 0..2 {
            let (other, load) = (self.sides[side], self.loads[2 * side]);
            let gives_way = self.gives_way(density, other, here.is_grounded());
            is_edge[side] =
                gives_way & self.gives_way(density, self.corners[side], gives_way & here.is_grounded());
            let is_alike = ((load ^ own) & OF_LIQUID as i16 | (load | own) & ROOF_BITS).simd_eq(0);
            let is_same_phase = other.phase().simd_eq(here.phase());
            let is_open = other.is_air() | is_same_phase & !other.is_grounded();
            let is_parted = !is_liquid & other.is(Phase::Liquid) & gives_way;
            depths[side] = (is_alike & (is_open | is_same_phase))
                .select(load & 0xff, only(!(is_open | is_parted), depth));
        }
        let slope = depths[0] - depths[1];
        let too_gentle = (is_liquid | was_moving).to_vector() + 2;
        // A sixth, for numbers this small.
        let most = is_liquid.select(((depth * 43) >> 8) + 2, (depth >> 4) + 3);
        let push = signed_like((slope.abs().min(most) + (low_draw & 1)) >> 1, slope);
        speed += only(slope.abs().simd_gt(too_gentle), push);

        let either = speed.simd_eq(0).select(bits(low_draw, 1, 1) - 1, speed).simd_lt(0);
        let is_leftward = is_edge[0] & (either | !is_edge[1]);
        let onward = negated(is_leftward, speed);
        let tips = (is_edge[0] | is_edge[1]) & onward.simd_gt(-1) & onward.simd_lt(TIPPING_SPEED as i16);
        tips.select(negated(is_leftward, bits(draw.bits_from(16), 0, 3) + TIPPING_SPEED as i16), speed)
    }
}
