//! The random draws of one row in one step. Twin of shaders/materials/draws.wgsl.

use super::table::{LIGHTEST_LIQUID, Material};
use crate::base::random::{RowKey, draw, mix};

/// Step-dependent choices repeat every 8 steps, so 8 idle steps mean that the field is settled.
pub(crate) const QUIET_STEPS: u32 = 8;

/// Gives each `x` of a row a level, from one random offset: one `x` in `2^n` has level `n` or more.
#[derive(Clone, Copy)]
pub(super) struct RarityMask(u32);

impl RarityMask {
    pub fn level(self, x: usize) -> u32 {
        self.0.wrapping_add(x as u32).trailing_zeros()
    }
}

pub(super) struct RowRandom {
    /// The scan direction and the coins of the sand rule.
    pub sand: RowKey,
    key: u32,
    /// Pixels pair up side by side from this column, 0 or 1.
    pub first_pair: usize,
    /// These two are indexed by a pair's number, counting a lone first pixel as a pair.
    pub pair_reactions: RarityMask,
    pub pair_moves: RarityMask,
    pub reactions: RarityMask,
    pub decays: RarityMask,
    flows: RarityMask,
    /// The level that each rank of [`flow_rank`](Self::flow_rank) takes.
    flow_ranks: [u32; 4],
    /// What liquids flow into.
    pub flows_into: Material,
    /// A one-pixel gap between two liquids is filled from the left, or else from the right.
    pub fills_from_left: bool,
    pub slow_liquids_fall: bool,
    pub slow_liquids_flow: bool,
}

impl RowRandom {
    pub fn new(seed: u32, step: u32, y: u32) -> Self {
        let key = mix(draw(seed, step).wrapping_add(y));
        // The sand's coins use the keys just above the row's, so these use the ones just below.
        let hash = |index: u32| mix(key.wrapping_sub(index));
        let (flow, phase) = (hash(5), step.wrapping_add(y));
        Self {
            sand: RowKey::new(seed, step, y),
            key,
            first_pair: (step & 1) as usize,
            pair_reactions: RarityMask(hash(1)),
            pair_moves: RarityMask(hash(2)),
            reactions: RarityMask(hash(3)),
            decays: RarityMask(hash(4)),
            flows: RarityMask(flow),
            flow_ranks: [1, 3, 5, 8].map(|level| level + (flow >> 30)),
            flows_into: if phase & 3 == 0 { LIGHTEST_LIQUID } else { Material::Empty },
            fills_from_left: phase & 4 == 0,
            slow_liquids_fall: step & 1 == 0,
            slow_liquids_flow: flow >> 26 & 7 == 0,
        }
    }

    /// From 0 to 4, each rarer than the last. The highest in a stretch of any length is at a nearly
    /// even chance anywhere in it. Of two neighbours, at least one has rank 0.
    pub fn flow_rank(&self, x: usize) -> usize {
        self.flow_ranks.iter().filter(|&&level| self.flows.level(x) >= level).count()
    }

    /// Coin number `which`, 0 or 1, of the pixel at `x`.
    pub fn coin(&self, which: u32, x: usize) -> bool {
        mix(self.key.wrapping_sub(6 + which + 2 * (x as u32 >> 5))) >> (x & 31) & 1 == 1
    }
}
