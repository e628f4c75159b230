//! Sets of the spans of a row, for the sleeping tiles of a band.

use std::ops::{BitOr, Range};

use crate::sand::MAX_SIDE;
use crate::sand::bit_planes::SPAN;

pub(super) const MAX_SPANS: usize = (MAX_SIDE / SPAN) as usize;
const WORDS: usize = MAX_SPANS / 64;

/// One bit for each span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SpanSet([u64; WORDS]);

impl SpanSet {
    pub fn of(spans: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::default();
        spans.into_iter().for_each(|span| set.insert(span));
        set
    }

    #[inline(always)]
    pub fn insert(&mut self, span: usize) {
        self.0[span / 64] |= 1 << (span % 64);
    }

    /// Adds span `first + n` for each bit `n` of `bits`.
    #[inline(always)]
    pub fn insert_bits(&mut self, first: usize, bits: u64) {
        let spread = u128::from(bits) << (first % 64);
        self.0[first / 64] |= spread as u64;
        if let Some(next) = self.0.get_mut(first / 64 + 1) {
            *next |= (spread >> 64) as u64;
        }
    }

    #[inline(always)]
    pub fn contains(&self, span: usize) -> bool {
        self.0.get(span / 64).is_some_and(|word| word >> (span % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0 == [0; WORDS]
    }

    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The set with both neighbours of each member added.
    #[inline(always)]
    pub fn widened(self) -> Self {
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Self(std::array::from_fn(|index| {
            let (left, own, right) = (word(index.wrapping_sub(1)), word(index), word(index + 1));
            own | own << 1 | own >> 1 | left >> 63 | right << 63
        }))
    }

    #[inline(always)]
    fn first_from(&self, from: usize) -> Option<usize> {
        (from / 64..WORDS).find_map(|index| {
            let word = self.0[index] & u64::MAX << from.saturating_sub(index * 64);
            (word != 0).then(|| index * 64 + word.trailing_zeros() as usize)
        })
    }

    pub fn members(self) -> impl Iterator<Item = usize> {
        std::iter::successors(self.first_from(0), move |span| self.first_from(span + 1))
    }

    /// Covers the members below `limit` with disjoint runs of whole vectors, and never splits two
    /// neighbouring members. `limit` is a multiple of `lanes`.
    #[inline(always)]
    pub fn cover(&self, lanes: usize, limit: usize, runs: &mut Vec<Range<usize>>) {
        runs.clear();
        let mut end = 0;
        while let Some(mut start) = self.first_from(end).filter(|&start| start < limit) {
            end = start + lanes;
            while end < limit && self.contains(end) {
                end += lanes;
            }
            // A run that overhangs the row moves left, and joins any run that it then overlaps.
            if end > limit {
                start -= end - limit;
                end = limit;
                while let Some(overlapped) = runs.pop_if(|run| run.end > start) {
                    start = start.min(limit - (limit - overlapped.start).next_multiple_of(lanes));
                }
            }
            runs.push(start..end);
        }
    }
}

impl BitOr for SpanSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;

    #[test]
    fn runs_are_whole_vectors_that_cover_every_member_and_split_no_neighbours() {
        let (mut rng, mut runs) = (Rng::new(1), Vec::new());
        for _ in 0..3000 {
            let (lanes, limit) = (2 << rng.roll(3), 8 * (1 + rng.roll(32) as usize));
            let share = 1 + rng.roll(60);
            let set = SpanSet::of((0..limit).filter(|_| rng.roll(100) < share));
            set.cover(lanes, limit, &mut runs);
            assert!(runs.iter().all(|run| run.len() % lanes == 0 && run.end <= limit));
            assert!(runs.is_sorted_by(|left, right| left.end <= right.start));
            assert!(runs.iter().all(|run| !(set.contains(run.end - 1) && set.contains(run.end))));
            let is_covered = |span| runs.iter().any(|run| run.contains(&span));
            assert!((0..limit).filter(|&span| set.contains(span)).all(is_covered));
        }
    }

    #[test]
    fn widening_crosses_words() {
        assert_eq!(
            SpanSet::of([0, 63, 128, 255]).widened(),
            SpanSet::of([0, 1, 62, 63, 64, 127, 128, 129, 254, 255])
        );
    }
}
