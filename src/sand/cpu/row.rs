//! The sand rule for part of a row, a vector of spans at a time. docs/kernel.md derives the formulas.
//!
//! Every function here must be inlined into `dispatch!`, which enables the CPU's vector instructions.

use std::iter::Peekable;

use fearless_simd::prelude::*;

use crate::base::random::{MIX_FACTORS, RowKey};

type Words<S> = <S as Simd>::u64s;

/// The same spans of a row and of the row below it. All slices hold the same whole number of vectors.
/// Whatever lies beyond their ends acts as wall.
pub(super) struct RowPair<'a> {
    pub grain: &'a mut [u64],
    pub tint: &'a mut [u64],
    pub grain_below: &'a mut [u64],
    pub tint_below: &'a mut [u64],
    /// Gains a bit for each grain that leaves the row.
    pub movers: &'a mut [u64],
    pub first_span: usize,
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64], at: usize) -> Words<S> {
    Words::<S>::from_slice(simd, &words[at..at + Words::<S>::LEN])
}

#[inline(always)]
fn store<S: Simd>(vector: Words<S>, words: &mut [u64], at: usize) {
    vector.store_slice(&mut words[at..at + Words::<S>::LEN]);
}

#[inline(always)]
fn any_set<S: Simd>(vector: Words<S>) -> bool {
    vector.simd_ne(0).any_true()
}

/// Each word takes the value of the one before it in the scan. `previous` is the vector before this one.
#[inline(always)]
fn words_behind<S: Simd>(vector: Words<S>, previous: Words<S>, rightward: bool) -> Words<S> {
    match (rightward, Words::<S>::LEN) {
        (false, _) => vector.slide::<1>(previous),
        (true, 2) => previous.slide::<1>(vector),
        (true, 4) => previous.slide::<3>(vector),
        (true, 8) => previous.slide::<7>(vector),
        _ => unreachable!("vectors have 128, 256 or 512 bits"),
    }
}

/// Each pixel takes the value of the one before it in the scan.
#[inline(always)]
fn from_behind<S: Simd>(vector: Words<S>, previous: Words<S>, rightward: bool) -> Words<S> {
    let behind = words_behind::<S>(vector, previous, rightward);
    if rightward { (vector << 1) | (behind >> 63) } else { (vector >> 1) | (behind << 63) }
}

/// Each pixel takes the value of the one after it in the scan. `next` is the vector after this one.
#[inline(always)]
fn from_ahead<S: Simd>(vector: Words<S>, next: Words<S>, rightward: bool) -> Words<S> {
    from_behind::<S>(vector, next, !rightward)
}

/// Mirrors each word of a leftward row, because an addition carries only toward the higher bits.
#[inline(always)]
fn in_scan_order<S: Simd>(vector: Words<S>, rightward: bool) -> Words<S> {
    if rightward { vector } else { vector.reverse_bits() }
}

/// Solves `c = starts | passes & c[x - 1]`. The arguments and the result are [`in_scan_order`].
#[inline(always)]
fn carry_chain<S: Simd>(starts: Words<S>, passes: Words<S>, previous: Words<S>, rightward: bool) -> Words<S> {
    let (sum, without_carries) = (passes + starts, passes ^ starts);
    let mut chain = starts | (passes & (sum ^ without_carries));
    // This repeats only if a whole word relays a carry to the next.
    loop {
        let carry_in = words_behind::<S>(chain, previous, rightward) >> 63;
        let longer = starts | (passes & ((sum + carry_in) ^ without_carries));
        if !any_set::<S>((longer ^ chain) & (1 << 63)) {
            return longer;
        }
        chain = longer;
    }
}

/// The coins of one vector of spans. Twin of [`RowKey::prefers_right`].
#[inline(always)]
fn coins<S: Simd>(simd: S, key: RowKey, first_span: usize) -> Words<S> {
    let mut hash = S::u32s::from_fn(simd, |lane| lane as u32) + key.coin_input(2 * first_span as u32);
    hash = (hash ^ (hash >> 16)) * MIX_FACTORS[0];
    hash = (hash ^ (hash >> 15)) * MIX_FACTORS[1];
    (hash ^ (hash >> 16)).bitcast()
}

/// The same spans of a row's grain plane and of its tint plane.
pub(super) type RowPlanes<'a> = (&'a mut [u64], &'a mut [u64]);

/// Takes rows that are one vector wide from `rows` for as long as all their grains can fall straight
/// down, as in a thin stream. The row below stays in registers, so each row is written only once.
/// Returns the last row taken.
#[inline(always)]
pub(super) fn drop_column<'a, S: Simd>(
    simd: S,
    mut below: RowPlanes<'a>,
    rows: &mut Peekable<impl Iterator<Item = (u32, RowPlanes<'a>)>>,
    movers: &mut [u64],
) -> RowPlanes<'a> {
    let zero = Words::<S>::splat(simd, 0);
    let (mut grain_below, mut tint_below, mut fallen) =
        (load(simd, below.0, 0), load(simd, below.1, 0), zero);
    while let Some((_, row)) = rows.peek() {
        let (grain, tint) = (load(simd, row.0, 0), load(simd, row.1, 0));
        if any_set::<S>(grain & (grain_below | tint_below)) {
            break;
        }
        let Some((_, row)) = rows.next() else { break };
        store::<S>(grain_below | grain, below.0, 0);
        store::<S>(tint_below | (tint & grain), below.1, 0);
        below = row;
        grain_below = zero;
        tint_below = tint & !grain;
        fallen |= grain;
    }
    store::<S>(grain_below, below.0, 0);
    store::<S>(tint_below, below.1, 0);
    store::<S>(fallen, movers, 0);
    below
}

impl RowPair<'_> {
    /// Moves the grains of row `y`. `step_key` is the random stream's value for the step.
    #[inline(always)]
    pub fn step<S: Simd>(self, simd: S, step_key: u32, y: u32) {
        let (mut at, mut has_grains) = (0, false);
        while at < self.grain.len() {
            let grain = load(simd, self.grain, at);
            if any_set::<S>(grain & !self.empty_below(simd, at)) {
                return self.step_with_slides(simd, RowKey::in_step(step_key, y));
            }
            has_grains |= any_set::<S>(grain);
            at += Words::<S>::LEN;
        }
        if has_grains {
            self.fall_freely(simd);
        }
    }

    #[inline(always)]
    fn empty_below<S: Simd>(&self, simd: S, at: usize) -> Words<S> {
        !(load(simd, self.grain_below, at) | load(simd, self.tint_below, at))
    }

    /// Every grain has room under it, so neither the coins nor the scan's direction matter.
    #[inline(always)]
    fn fall_freely<S: Simd>(self, simd: S) {
        let mut at = 0;
        while at < self.grain.len() {
            let (grain, tint) = (load(simd, self.grain, at), load(simd, self.tint, at));
            store::<S>(load(simd, self.grain_below, at) | grain, self.grain_below, at);
            store::<S>(load(simd, self.tint_below, at) | (tint & grain), self.tint_below, at);
            store::<S>(Words::<S>::splat(simd, 0), self.grain, at);
            store::<S>(tint & !grain, self.tint, at);
            store::<S>(load(simd, self.movers, at) | grain, self.movers, at);
            at += Words::<S>::LEN;
        }
    }

    #[inline(always)]
    fn step_with_slides<S: Simd>(self, simd: S, key: RowKey) {
        let mut at = 0;
        while !any_set::<S>(self.empty_below(simd, at)) {
            at += Words::<S>::LEN;
            if at == self.grain.len() {
                return;
            }
        }
        if key.scans_rightward() { self.scan::<S, true>(simd, key) } else { self.scan::<S, false>(simd, key) }
    }

    #[inline(always)]
    fn scan<S: Simd, const RIGHTWARD: bool>(self, simd: S, key: RowKey) {
        let (lanes, length) = (Words::<S>::LEN, self.grain.len());
        let zero = Words::<S>::splat(simd, 0);
        let mut previous = Scanned::<S> {
            hole: zero,
            chain: zero,
            carry: zero,
            tint: zero,
            slid_back: zero,
            grain_below: zero,
            tint_below: zero,
        };
        let mut previous_at = None;
        let mut at = if RIGHTWARD { 0 } else { length - lanes };
        let mut empty = self.empty_below(simd, at);
        loop {
            let next_at = if RIGHTWARD { at + lanes } else { at.wrapping_sub(lanes) };
            let next_empty = if next_at < length { self.empty_below(simd, next_at) } else { zero };
            let (grain, tint) = (load(simd, self.grain, at), load(simd, self.tint, at));
            let right = coins(simd, key, self.first_span + at);
            let forward = if RIGHTWARD { right } else { !right };

            let hole = empty & !grain;
            let open = from_behind::<S>(hole, previous.hole, RIGHTWARD);
            let can_slide = grain & from_ahead::<S>(empty, next_empty, RIGHTWARD);
            let resting = can_slide & !empty;
            let starts = in_scan_order::<S>(resting & (forward | !open), RIGHTWARD);
            let passes = in_scan_order::<S>(resting | ((can_slide | hole) & !open), RIGHTWARD);
            let chain = carry_chain::<S>(starts, passes, previous.chain, RIGHTWARD);
            let carry = in_scan_order::<S>(chain, RIGHTWARD);
            let carry_in = from_behind::<S>(carry, previous.carry, RIGHTWARD);

            // A carry comes from a grain that slid ahead, or from a hole that relays one.
            let lands_ahead = carry_in & !open;
            let falls = grain & empty & !lands_ahead;
            let slid_back = grain & !empty & !(can_slide & forward) & open & !carry_in;
            let movers = falls | (grain & carry) | slid_back;
            store::<S>(grain & !movers, self.grain, at);
            store::<S>(tint & !movers, self.tint, at);
            store::<S>(load(simd, self.movers, at) | movers, self.movers, at);

            let landed_tint =
                (falls & tint) | (lands_ahead & from_behind::<S>(tint, previous.tint, RIGHTWARD));
            let grain_below = load(simd, self.grain_below, at) | falls | lands_ahead;
            let tint_below = load(simd, self.tint_below, at) | landed_tint;
            if let Some(previous_at) = previous_at {
                let [grain, tint] = previous.finish_below(slid_back, tint, RIGHTWARD);
                store::<S>(grain, self.grain_below, previous_at);
                store::<S>(tint, self.tint_below, previous_at);
            }
            previous = Scanned { hole, chain, carry, tint, slid_back, grain_below, tint_below };
            if next_at >= length {
                break;
            }
            previous_at = Some(at);
            at = next_at;
            empty = next_empty;
        }
        let [grain, tint] = previous.finish_below(zero, zero, RIGHTWARD);
        store::<S>(grain, self.grain_below, at);
        store::<S>(tint, self.tint_below, at);
    }
}

/// What the next vector of a scan needs from the one before it.
struct Scanned<S: Simd> {
    hole: Words<S>,
    /// The carry out of each pixel, in scan order and in the field's order.
    chain: Words<S>,
    carry: Words<S>,
    tint: Words<S>,
    slid_back: Words<S>,
    /// The row below, still without the grains that slid back: one may come from the next vector.
    grain_below: Words<S>,
    tint_below: Words<S>,
}

impl<S: Simd> Scanned<S> {
    /// The final grain and tint planes of the row below.
    #[inline(always)]
    fn finish_below(&self, next_slid_back: Words<S>, next_tint: Words<S>, rightward: bool) -> [Words<S>; 2] {
        let landed = from_ahead::<S>(self.slid_back, next_slid_back, rightward);
        [
            self.grain_below | landed,
            self.tint_below | (landed & from_ahead::<S>(self.tint, next_tint, rightward)),
        ]
    }
}
