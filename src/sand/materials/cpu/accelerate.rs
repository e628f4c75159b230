//! The rule's [acceleration](super::super::rule::accelerate), a vector at a time.

use fearless_simd::prelude::*;

use super::super::particle::{COLOURED, EXPOSED, GROUNDED, IDENTITY, MAX_SPEED, Phase};
use super::super::rule::accelerate::{BREEZE, SPRAY_DEPTH, STATIC_FRICTION, TIPPING_SPEED};
use super::super::rule::draws::Stream;
use super::super::rule::load::{Load, OF_LIQUID, ROOF_SHIFT};
use super::super::table::Table;
use super::lanes::{Ints, Mask, Particles, bits_of, has, lane_numbers, mix, signed_like, splat};

const ROOF_BITS: i32 = 3 << ROOF_SHIFT;

/// The columns of the table that acceleration needs, by code.
#[derive(Clone)]
pub(super) struct Lookups {
    /// Drag in 10 bits, jitter in 6, friction in 7, and gravity with its sign in the rest.
    motion: [i32; 256],
    density: [i32; 256],
    coloured_powder: i32,
    /// Some powder or liquid puffs, lifts or blows.
    pub does_clutter_stir: bool,
}

impl Lookups {
    pub fn new(table: &Table) -> Self {
        Self {
            motion: table
                .rows
                .map(|row| row.drag | row.jitter << 10 | row.friction << 16 | row.gravity << 23),
            density: table.rows.map(|row| row.density),
            coloured_powder: table.coloured[1].into(),
            does_clutter_stir: table
                .rows
                .iter()
                .any(|row| row.fresh.is_heavy() && row.puff | row.lift | row.blow != 0),
        }
    }

    /// It is right for loose particles.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, column: &[i32; 256], particles: Particles<S>) -> Ints<S> {
        let mut values =
            has::<S>(particles.0, COLOURED).select(splat(simd, self.coloured_powder), particles.0);
        for value in values.as_mut_slice() {
            *value = column[usize::from(*value as u8)];
        }
        values
    }
}

/// Some particles of a row, and all that bears on them. Pairs have the left one first.
#[derive(Clone, Copy)]
pub(super) struct Scene<S: Simd> {
    pub simd: S,
    pub here: Particles<S>,
    pub sides: [Particles<S>; 2],
    /// Under the sides.
    pub corners: [Particles<S>; 2],
    pub loads: [Ints<S>; 3],
    pub wind: [Ints<S>; 2],
}

#[inline(always)]
fn bits<S: Simd>(draw: Ints<S>, first: u32, count: u32) -> Ints<S> {
    (draw >> first) & ((1 << count) - 1)
}

#[inline(always)]
fn dithered<S: Simd>(value: Ints<S>, shift: u32, draw: Ints<S>) -> Ints<S> {
    signed_like::<S>((value.abs() + bits::<S>(draw, 0, shift)) >> shift, value)
}

impl<S: Simd> Scene<S> {
    #[inline(always)]
    fn only(&self, mask: Mask<S>, value: Ints<S>) -> Ints<S> {
        mask.select(value, splat(self.simd, 0))
    }

    /// The new particles, of which the first is at `x`, `y`, and a bit for each that may be held instead.
    #[inline(always)]
    pub fn accelerate(&self, lookups: &Lookups, stream: Stream, x: i32, y: i32) -> (Particles<S>, u32) {
        let Self { simd, here, wind, .. } = *self;
        if !here.is_loose().any_true() {
            return (here, 0);
        }
        let (is_liquid, is_grounded) = (here.is(Phase::Liquid), here.is_grounded());
        let draw = mix::<S>(lane_numbers(simd) + stream.input(x, y) as i32);
        let motion = lookups.gather(simd, &lookups.motion, here);
        let mut speed = [here.speed(0), here.speed(1)];
        let is_surface = is_liquid & is_grounded & (self.loads[1] & 0xff).simd_le(SPRAY_DEPTH);
        if (wind[0] | wind[1] | motion & 0x3ff).simd_ne(0).any_true() {
            speed = self.blown(speed, is_surface, motion & 0x3ff, draw);
        }
        if is_grounded.any_true() {
            speed[0] =
                is_grounded.select(self.slide(lookups, bits::<S>(motion, 16, 7), speed[0], draw), speed[0]);
        }
        for (axis, first_bit) in [(0, 0), (1, 6)] {
            let jitter = (bits::<S>(draw, first_bit + 1, 5) * bits::<S>(motion, 10, 6)) >> 5;
            speed[axis] += self.only(!is_grounded, has::<S>(draw, 1 << first_bit).select(jitter, -jitter));
        }
        speed[1] -= self.only(!is_grounded, dithered::<S>(motion >> 23, 4, draw >> 12));

        let exposed = self.only(is_surface & speed[0].simd_ne(0), splat(simd, EXPOSED as i32));
        let [right, up] = [speed[0].clamp(-MAX_SPEED, MAX_SPEED), speed[1].clamp(-MAX_SPEED, MAX_SPEED)];
        let new = here.0 & (IDENTITY | GROUNDED) as i32 | exposed | (right & 0xff) << 16 | up << 24;
        let is_roofed = is_liquid & (self.loads[1] & ROOF_BITS).simd_eq(Load::UNDER_SOLID.0);
        (Particles(here.is_loose().select(new, here.0)), bits_of::<S>(is_roofed))
    }

    #[inline(always)]
    fn blown(
        &self,
        mut speed: [Ints<S>; 2],
        is_surface: Mask<S>,
        drag: Ints<S>,
        draw: Ints<S>,
    ) -> [Ints<S>; 2] {
        let (Self { simd, here, wind, .. }, second_draw) = (*self, mix::<S>(draw));
        let excess = wind[0].abs() - BREEZE;
        let is_sprayed = is_surface & excess.simd_gt(0);
        if is_sprayed.any_true() {
            let torn = (wind[0].abs().min(20) * (bits::<S>(draw, 24, 3) + 6)) >> 2;
            let lift = bits::<S>(second_draw, 20, 3).simd_lt(excess).select(torn, splat(simd, 1));
            // A third, for numbers this small.
            speed[0] += self.only(is_sprayed, signed_like::<S>(((lift * 171) >> 9) + 1, wind[0]));
            speed[1] += self.only(is_sprayed, lift);
        }
        let grip = (drag + ((wind[0] * wind[0] + wind[1] * wind[1]) >> 8)).min(512);
        let mut push = [(wind[0] - speed[0]) * grip, (wind[1] - speed[1]) * grip];
        push[1] = here.is_grounded().select(push[1].max(0), push[1]);
        let is_pushed = !here.is_grounded() | push[0].abs().max(push[1].abs()).simd_ge(STATIC_FRICTION);
        [
            speed[0] + self.only(is_pushed, dithered::<S>(push[0], 10, second_draw)),
            speed[1] + self.only(is_pushed, dithered::<S>(push[1], 10, second_draw >> 10)),
        ]
    }

    /// Whether each of `others` is empty, or a fluid that the particle sinks in.
    #[inline(always)]
    fn gives_way(&self, lookups: &Lookups, others: Particles<S>, matters: Mask<S>) -> Mask<S> {
        let is_fluid = others.is(Phase::Liquid) | others.is(Phase::Gas);
        if !(matters & is_fluid & has::<S>(others.0 ^ self.here.0, IDENTITY)).any_true() {
            return others.is_empty();
        }
        let density = lookups.gather(self.simd, &lookups.density, self.here);
        others.is_empty() | is_fluid & lookups.gather(self.simd, &lookups.density, others).simd_lt(density)
    }

    #[inline(always)]
    fn slide(&self, lookups: &Lookups, friction: Ints<S>, mut speed: Ints<S>, draw: Ints<S>) -> Ints<S> {
        let Self { simd, here, .. } = *self;
        let (own, was_moving, is_liquid) = (self.loads[1], speed.simd_ne(0), here.is(Phase::Liquid));
        let braking = friction * 16 + 24 + speed.abs() * ((friction >> 2) + 1);
        speed -= signed_like::<S>(dithered::<S>(braking, 8, draw >> 8).min(speed.abs()), speed);

        let (depth, mut depths, mut is_edge) = (own & 0xff, [own; 2], [was_moving; 2]);
        for side in 0..2 {
            let (other, load) = (self.sides[side], self.loads[2 * side]);
            let gives_way = self.gives_way(lookups, other, here.is_grounded());
            is_edge[side] =
                gives_way & self.gives_way(lookups, self.corners[side], gives_way & here.is_grounded());
            let is_alike = ((load ^ own) & OF_LIQUID | (load | own) & ROOF_BITS).simd_eq(0);
            let is_same_phase = other.phase().simd_eq(here.phase());
            let is_open = other.is_air() | is_same_phase & !other.is_grounded();
            let is_parted = !is_liquid & other.is(Phase::Liquid) & gives_way;
            depths[side] = (is_alike & (is_open | is_same_phase))
                .select(load & 0xff, self.only(!(is_open | is_parted), depth));
        }
        let slope = depths[0] - depths[1];
        let least = (is_liquid | was_moving).select(splat(simd, 2), splat(simd, 3));
        // A sixth, for numbers this small.
        let most = is_liquid.select(((depth * 43) >> 8) + 2, (depth >> 4) + 3);
        let push = signed_like::<S>((slope.abs().min(most) + (draw & 1)) >> 1, slope);
        speed += self.only(slope.abs().simd_ge(least), push);

        let either = speed.simd_ne(0).select(speed, bits::<S>(draw, 1, 1) - 1);
        let side = (is_edge[0] & is_edge[1]).select(either, self.only(is_edge[0], splat(simd, -1)));
        let onward = signed_like::<S>(speed, side);
        let tips = (is_edge[0] | is_edge[1]) & onward.simd_ge(0) & onward.simd_lt(TIPPING_SPEED);
        tips.select(signed_like::<S>(bits::<S>(draw, 16, 3) + TIPPING_SPEED, side), speed)
    }
}
