//! The random draws of one row in one step. Twin of shaders/materials/draws.wgsl.

use super::table::{LIGHTEST_LIQUID, Material};
use crate::base::random::{RowKey, draw, mix};

/// Every choice that goes by the step's number comes round within this many steps. After so many in
/// which nothing could happen, nothing ever can.
pub(crate) const QUIET_STEPS: u32 = 8;

/// A comb with a random offset: once in `2^n` places its luck is `n` or more. One hash serves a whole row.
#[derive(Clone, Copy)]
pub(super) struct Comb(u32);

impl Comb {
    pub fn luck(self, x: usize) -> u32 {
        self.0.wrapping_add(x as u32).trailing_zeros()
    }
}

pub(super) struct Draws {
    /// The scan direction and the coins of the sand rule.
    pub sand: RowKey,
    key: u32,
    /// Pixels pair up side by side from this column, 0 or 1.
    pub first_pair: usize,
    /// These two are indexed by a pair's number, counting a lone first pixel as a pair.
    pub pair_reactions: Comb,
    pub pair_moves: Comb,
    pub reactions: Comb,
    pub decays: Comb,
    flows: Comb,
    /// The luck that each rank of [`flow_rank`](Self::flow_rank) takes.
    flow_ranks: [u32; 4],
    /// What liquids flow into.
    pub flows_into: Material,
    /// A one-pixel gap between two liquids is filled from the left, or else from the right.
    pub fills_from_left: bool,
    pub slow_liquids_fall: bool,
    pub slow_liquids_flow: bool,
}

impl Draws {
    pub fn new(seed: u32, step: u32, y: u32) -> Self {
        let key = mix(draw(seed, step).wrapping_add(y));
        // The sand's coins use the keys just above the row's, so these use the ones just below.
        let hash = |index: u32| mix(key.wrapping_sub(index));
        let (flow, phase) = (hash(5), step.wrapping_add(y));
        Self {
            sand: RowKey::new(seed, step, y),
            key,
            first_pair: (step & 1) as usize,
            pair_reactions: Comb(hash(1)),
            pair_moves: Comb(hash(2)),
            reactions: Comb(hash(3)),
            decays: Comb(hash(4)),
            flows: Comb(flow),
            flow_ranks: [1, 3, 5, 8].map(|luck| luck + (flow >> 30)),
            flows_into: if phase & 3 == 0 { LIGHTEST_LIQUID } else { Material::Empty },
            fills_from_left: phase & 4 == 0,
            slow_liquids_fall: step & 1 == 0,
            slow_liquids_flow: flow >> 26 & 7 == 0,
        }
    }

    /// From 0 to 4, each rarer than the last. The highest in a stretch of any length is at a nearly
    /// even chance anywhere in it. Of two neighbours, at least one has rank 0.
    pub fn flow_rank(&self, x: usize) -> usize {
        self.flow_ranks.iter().filter(|&&luck| self.flows.luck(x) >= luck).count()
    }

    /// Coin number `which`, 0 or 1, of the pixel at `x`.
    pub fn coin(&self, which: u32, x: usize) -> bool {
        mix(self.key.wrapping_sub(6 + which + 2 * (x as u32 >> 5))) >> (x & 31) & 1 == 1
    }
}
