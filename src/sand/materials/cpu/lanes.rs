//! Particles a vector at a time. Every function here must be inlined into `dispatch!`, which enables the
//! CPU's vector instructions.

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::super::particle::{GROUNDED, HELD, PHASE_BITS, PHASE_SHIFT, Particle, Phase};
use super::grid::TILE;
use crate::base::random::MIX_FACTORS;

pub(super) type Ints<S> = <S as Simd>::i32s;
pub(super) type Mask<S> = <S as Simd>::mask32s;

#[inline(always)]
pub(super) fn width<S: Simd>() -> usize {
    Ints::<S>::LEN
}

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, value: i32) -> Ints<S> {
    Ints::<S>::splat(simd, value)
}

#[inline(always)]
pub(super) fn load<S: Simd, T: bytemuck::Pod>(simd: S, words: &[T], at: usize) -> Ints<S> {
    Ints::<S>::from_slice(simd, bytemuck::cast_slice(&words[at..at + width::<S>()]))
}

#[inline(always)]
pub(super) fn store<S: Simd, T: bytemuck::Pod>(vector: Ints<S>, words: &mut [T], at: usize) {
    vector.store_slice(bytemuck::cast_slice_mut(&mut words[at..at + width::<S>()]));
}

#[inline(always)]
pub(super) fn has<S: Simd>(vector: Ints<S>, bits: u32) -> Mask<S> {
    (vector & bits as i32).simd_ne(0)
}

#[inline(always)]
pub(super) fn bits_of<S: Simd>(mask: Mask<S>) -> u32 {
    mask.to_bitmask() as u32
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub(super) fn lane_numbers<S: Simd>(simd: S) -> Ints<S> {
    const NUMBERS: [i32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    load(simd, &NUMBERS, 0)
}

/// `size`, negated where `sign` is negative.
#[inline(always)]
pub(super) fn signed_like<S: Simd>(size: Ints<S>, sign: Ints<S>) -> Ints<S> {
    (size ^ (sign >> 31)) - (sign >> 31)
}

/// The hash of `base::random::mix`.
#[inline(always)]
pub(super) fn mix<S: Simd>(mut v: Ints<S>) -> Ints<S> {
    v = (v ^ ((v >> 16) & 0xffff)) * MIX_FACTORS[0] as i32;
    v = (v ^ ((v >> 15) & 0x1ffff)) * MIX_FACTORS[1] as i32;
    v ^ ((v >> 16) & 0xffff)
}

/// A bit for each of a tile's row of pixels that is not at the temperature of the room.
#[inline(always)]
pub(super) fn warm_bits<S: Simd>(simd: S, heat: &[i16], at: usize) -> u32 {
    i16x32::from_slice(simd, &heat[at..at + TILE]).simd_ne(0).to_bitmask() as u32
}

/// The places of the set bits, from the lowest.
#[inline(always)]
pub(super) fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = bits.trailing_zeros() as usize;
        bits &= bits.wrapping_sub(1);
        (place < 32).then_some(place)
    })
}

/// A vector of [`Particle`]s, with the same questions.
#[derive(Clone, Copy)]
pub(super) struct Particles<S: Simd>(pub Ints<S>);

impl<S: Simd> Particles<S> {
    #[inline(always)]
    pub fn load(simd: S, particles: &[Particle], at: usize) -> Self {
        Self(load(simd, particles, at))
    }

    #[inline(always)]
    pub fn phase(self) -> Ints<S> {
        self.0 & PHASE_BITS as i32
    }

    #[inline(always)]
    pub fn is(self, phase: Phase) -> Mask<S> {
        self.phase().simd_eq((phase as i32) << PHASE_SHIFT)
    }

    #[inline(always)]
    pub fn is_empty(self) -> Mask<S> {
        self.0.simd_eq(0)
    }

    #[inline(always)]
    pub fn is_loose(self) -> Mask<S> {
        has::<S>(self.0, PHASE_BITS)
    }

    #[inline(always)]
    pub fn is_solid(self) -> Mask<S> {
        !(self.is_loose() | self.is_empty())
    }

    #[inline(always)]
    pub fn is_heavy(self) -> Mask<S> {
        self.is_loose() & !self.is(Phase::Gas)
    }

    #[inline(always)]
    pub fn is_air(self) -> Mask<S> {
        self.is_empty() | self.is(Phase::Gas)
    }

    #[inline(always)]
    pub fn is_grounded(self) -> Mask<S> {
        has::<S>(self.0, GROUNDED)
    }

    #[inline(always)]
    pub fn is_held(self) -> Mask<S> {
        has::<S>(self.0, HELD)
    }

    #[inline(always)]
    pub fn is_restless(self) -> Mask<S> {
        self.is_loose() & (has::<S>(self.0, 0xffff_0000) | !self.is_grounded())
    }

    #[inline(always)]
    pub fn speed(self, axis: usize) -> Ints<S> {
        if axis == 0 { (self.0 << 8) >> 24 } else { self.0 >> 24 }
    }
}
