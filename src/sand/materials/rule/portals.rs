//! The last pass: what touches an entrance comes out beside an exit. Twin of shaders/materials/portals.wgsl.
//!
//! In the meetings, the pixels beside portals bid for slots. At the end of the step each slot moves its best
//! traveller to its best gap. A place always bids for the same slot in a step, so no two moves share a pixel.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::super::particle::{GROUNDED, HELD, Particle, Site};
use super::super::table::{Table, traits};
use super::draws::{Draws, Purpose};
use super::meet::PAIRS;
use crate::base::wgsl::from_wgsl;

/// So many pixels can pass in a step.
pub(in super::super) const PORTAL_SLOTS: usize = from_wgsl!("materials/state", PORTAL_SLOTS);

/// For each slot, the highest bids of a traveller and of a gap.
#[derive(Default)]
pub(in super::super) struct Portals([[AtomicU32; 2]; PORTAL_SLOTS]);

impl Portals {
    /// Takes the bids of the block at `x`, `y` after its meeting, and returns whether it had any.
    #[inline(always)]
    pub fn take_bids(&self, table: &Table, block: &[Site; 4], [x, y]: [i32; 2], draws: Draws) -> bool {
        let kinds = block.map(|site| table.of(site.particle).traits);
        if kinds.iter().all(|kind| kind & (traits::ENTRANCE | traits::EXIT) == 0) {
            return false;
        }
        let mut has_bid = false;
        for (corner, beside) in
            PAIRS.into_iter().flat_map(|(first, second, _)| [(first, second), (second, first)])
        {
            let particle = block[corner].particle;
            let is_gap = particle.is_empty() && kinds[beside] & traits::EXIT != 0;
            if is_gap || particle.is_loose() && kinds[beside] & traits::ENTRANCE != 0 {
                let [x, y] = [x + (corner & 1) as i32, y + (corner >> 1) as i32];
                let draw = draws.stream(Purpose::Portal).at(x, y);
                let bid = 1 << 31 | draw & 0x7c00_0000 | (y << 13 | x) as u32;
                self.0[draw as usize % PORTAL_SLOTS][usize::from(is_gap)].fetch_max(bid, Relaxed);
                has_bid = true;
            }
        }
        has_bid
    }

    /// The places of each slot's traveller and gap.
    pub fn journeys(self) -> impl Iterator<Item = [[i32; 2]; 2]> {
        let slots = self.0.into_iter().map(|bids| bids.map(AtomicU32::into_inner));
        slots.filter(|bids| !bids.contains(&0)).map(|bids| {
            bids.map(|bid| [bid & 0x1fff, bid >> 13 & 0x1fff].map(|coordinate| coordinate as i32))
        })
    }
}

/// The traveller as it comes out, unless things have moved since the bids.
pub(in super::super) fn arrival(traveller: Site, gap: Particle) -> Option<Site> {
    (traveller.particle.is_loose() && gap.is_empty())
        .then(|| Site { particle: traveller.particle.with(GROUNDED | HELD, false), ..traveller })
}
