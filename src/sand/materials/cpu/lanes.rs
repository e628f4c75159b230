//! Sixteen pixels at a time. Every function here must be inlined into `dispatch!`, which enables the CPU's
//! vector instructions.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8, mask16x16, u16x16, u32x8};

use super::super::particle::{GROUNDED, HELD, MAX_SPEED, PHASE_BITS, PHASE_SHIFT, Phase};
use crate::base::random::MIX_FACTORS;

pub(super) const LANES: usize = 16;

pub(super) type Lanes<S> = i16x16<S>;
pub(super) type Mask<S> = mask16x16<S>;
/// Half as many lanes, for numbers that need 32 bits.
pub(super) type Wide<S> = i32x8<S>;

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, value: i32) -> Lanes<S> {
    Lanes::splat(simd, value as i16)
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, plane: &[i16], at: usize) -> Lanes<S> {
    Lanes::from_slice(simd, &plane[at..at + LANES])
}

#[inline(always)]
pub(super) fn store<S: Simd>(vector: Lanes<S>, plane: &mut [i16], at: usize) {
    vector.store_slice(&mut plane[at..at + LANES]);
}

#[inline(always)]
pub(super) fn has<S: Simd>(vector: Lanes<S>, bits: u32) -> Mask<S> {
    (vector & bits as i16).simd_ne(0)
}

/// For WebAssembly, LLVM 22 can fail to compile `any_true` or `all_true` straight after a comparison with 0.
#[inline(always)]
pub(super) fn is_zero<S: Simd>(vector: Lanes<S>) -> bool {
    let is_set = vector.simd_ne(0);
    if cfg!(target_family = "wasm") { bits_of(is_set) == 0 } else { !is_set.any_true() }
}

/// `value` where the mask is set, and 0 elsewhere.
#[inline(always)]
pub(super) fn only<S: Simd>(mask: Mask<S>, value: Lanes<S>) -> Lanes<S> {
    mask.to_vector() & value
}

#[inline(always)]
pub(super) fn bits_of<S: Simd>(mask: Mask<S>) -> u32 {
    mask.to_bitmask() as u32
}

/// `count` bits of each lane, from bit `first`.
#[inline(always)]
pub(super) fn bits<S: Simd>(vector: Lanes<S>, first: u32, count: u32) -> Lanes<S> {
    (vector >> first) & ((1 << count) - 1) as i16
}

/// `value`, negated where the mask is set.
#[inline(always)]
pub(super) fn negated<S: Simd>(mask: Mask<S>, value: Lanes<S>) -> Lanes<S> {
    (value ^ mask.to_vector()) - mask.to_vector()
}

/// `size`, negated where `sign` is negative.
#[inline(always)]
pub(super) fn signed_like<S: Simd>(size: Lanes<S>, sign: Lanes<S>) -> Lanes<S> {
    negated(sign.simd_lt(0), size)
}

#[inline(always)]
pub(super) fn unsigned<S: Simd>(vector: Lanes<S>) -> u16x16<S> {
    vector.bitcast()
}

/// `(value * factor + rounding) >> 8` with no overflow, for a factor and a rounding that fit a byte each.
#[inline(always)]
pub(super) fn scaled<S: Simd>(value: u16x16<S>, factor: Lanes<S>, rounding: Lanes<S>) -> u16x16<S> {
    (value >> 8) * unsigned(factor) + (((value & 0xff) * unsigned(factor) + unsigned(rounding)) >> 8)
}

/// The even lanes and the odd lanes.
#[inline(always)]
pub(super) fn widened<S: Simd>(vector: Lanes<S>) -> [Wide<S>; 2] {
    let pairs: Wide<S> = vector.bitcast();
    [(pairs << 16) >> 16, pairs >> 16]
}

/// The low halves and the high halves of the even and the odd lanes' numbers. Done twice, it changes nothing.
#[inline(always)]
pub(super) fn halves<S: Simd>([even, odd]: [Wide<S>; 2]) -> [Lanes<S>; 2] {
    let [even, odd]: [u32x8<S>; 2] = [even.bitcast(), odd.bitcast()];
    [(even & 0xffff | odd << 16).bitcast(), (even >> 16 | odd & 0xffff_0000).bitcast()]
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub(super) fn wide_numbers<S: Simd>(simd: S) -> Wide<S> {
    Wide::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7])
}

/// A number of 32 bits for each lane: those of the even lanes, and those of the odd ones.
#[derive(Clone, Copy)]
pub(super) struct Words<S: Simd>(pub [Wide<S>; 2]);

impl<S: Simd> Words<S> {
    /// `first`, `first + 1` and so on.
    #[inline(always)]
    pub fn counting(simd: S, first: u32) -> Self {
        let even = wide_numbers(simd) * 2 + first as i32;
        Self([even, even + 1])
    }

    #[inline(always)]
    pub fn plus(self, value: i32) -> Self {
        Self([self.0[0] + value, self.0[1] + value])
    }

    /// The hash of `base::random::mix`.
    #[inline(always)]
    pub fn mixed(mut self) -> Self {
        for half in &mut self.0 {
            let mut v: u32x8<S> = half.bitcast();
            v = (v ^ (v >> 16)) * MIX_FACTORS[0];
            v = (v ^ (v >> 15)) * MIX_FACTORS[1];
            *half = (v ^ (v >> 16)).bitcast();
        }
        self
    }

    /// Sixteen bits of each, from bit `first`.
    #[inline(always)]
    pub fn bits_from(self, first: u32) -> Lanes<S> {
        halves([self.0[0] >> first, self.0[1] >> first])[0]
    }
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

/// The low halves of some [particles](super::super::particle::Particle), with the same questions.
#[derive(Clone, Copy)]
pub(super) struct Kinds<S: Simd>(pub Lanes<S>);

impl<S: Simd> Kinds<S> {
    #[inline(always)]
    pub fn load(simd: S, kinds: &[i16], at: usize) -> Self {
        Self(load(simd, kinds, at))
    }

    #[inline(always)]
    pub fn phase(self) -> Lanes<S> {
        self.0 & PHASE_BITS as i16
    }

    #[inline(always)]
    pub fn is(self, phase: Phase) -> Mask<S> {
        self.phase().simd_eq((phase as i16) << PHASE_SHIFT)
    }

    #[inline(always)]
    pub fn is_empty(self) -> Mask<S> {
        self.0.simd_eq(0)
    }

    #[inline(always)]
    pub fn is_loose(self) -> Mask<S> {
        self.phase().simd_gt(0)
    }

    #[inline(always)]
    pub fn is_solid(self) -> Mask<S> {
        self.is(Phase::Still) & !self.is_empty()
    }

    #[inline(always)]
    pub fn is_heavy(self) -> Mask<S> {
        self.is_loose() & !self.is(Phase::Gas)
    }

    /// A liquid or a gas.
    #[inline(always)]
    pub fn is_fluid(self) -> Mask<S> {
        self.phase().simd_gt((Phase::Powder as i16) << PHASE_SHIFT)
    }

    #[inline(always)]
    pub fn is_air(self) -> Mask<S> {
        self.is_empty() | self.is(Phase::Gas)
    }

    #[inline(always)]
    pub fn is_grounded(self) -> Mask<S> {
        (self.0 & GROUNDED as i16).simd_gt(0)
    }

    #[inline(always)]
    pub fn is_held(self) -> Mask<S> {
        (self.0 & HELD as i16).simd_gt(0)
    }

    #[inline(always)]
    pub fn is_exposed(self) -> Mask<S> {
        self.0.simd_lt(0)
    }
}

/// The high halves of some particles, which for the loose ones are their speeds.
#[derive(Clone, Copy)]
pub(super) struct Speeds<S: Simd>(pub Lanes<S>);

impl<S: Simd> Speeds<S> {
    #[inline(always)]
    pub fn new(right: Lanes<S>, up: Lanes<S>) -> Self {
        const MOST: i16 = MAX_SPEED as i16;
        Self(right.clamp(-MOST, MOST) & 0xff | up.clamp(-MOST, MOST) << 8)
    }

    #[inline(always)]
    pub fn load(simd: S, speeds: &[i16], at: usize) -> Self {
        Self(load(simd, speeds, at))
    }

    #[inline(always)]
    pub fn along(self, axis: usize) -> Lanes<S> {
        if axis == 0 { (self.0 << 8) >> 8 } else { self.0 >> 8 }
    }

    /// `speed` must be within the limit.
    #[inline(always)]
    pub fn with(self, axis: usize, speed: Lanes<S>) -> Self {
        Self(if axis == 0 { self.0 & !0xff | speed & 0xff } else { self.0 & 0xff | speed << 8 })
    }
}
