//! Pass 1, weigh: what lies on each pixel. Twin of shaders/materials/accelerate.wgsl.

use bytemuck::{Pod, Zeroable};

use super::super::particle::Particle;
use crate::base::wgsl::from_wgsl;

/// Deeper matter does not feel the surface, so it can sleep.
pub(in super::super) const MAX_DEPTH: i32 = from_wgsl!("materials/accelerate", MAX_DEPTH);
/// A longer gap in a column carries no weight.
pub(in super::super) const MAX_GAP: i32 = from_wgsl!("materials/accelerate", MAX_GAP);
pub(in super::super) const GAP_SHIFT: u32 = from_wgsl!("materials/accelerate", GAP_SHIFT);
pub(in super::super) const ROOF_SHIFT: u32 = from_wgsl!("materials/accelerate", ROOF_SHIFT);
pub(in super::super) const OF_LIQUID: i32 = from_wgsl!("materials/accelerate", OF_LIQUID);

/// What the top of a pile touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Roof {
    Open,
    Solid,
    /// Over a liquid.
    Powder,
}

/// The pile of one phase that ends at a pixel, as found by walking down its column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(in super::super) struct Load(pub i32);

impl Load {
    pub const UNDER_SOLID: Self = Self::new(0, Roof::Solid, false);

    const fn new(depth: i32, roof: Roof, is_liquid: bool) -> Self {
        Self(depth | (roof as i32) << ROOF_SHIFT | if is_liquid { OF_LIQUID } else { 0 })
    }

    /// Pixels in the pile, this one included.
    #[inline(always)]
    pub fn depth(self) -> i32 {
        self.0 & 0xff
    }

    /// Pixels since the last one of the pile.
    fn gap(self) -> i32 {
        self.0 >> GAP_SHIFT & 3
    }

    #[inline(always)]
    pub fn roof(self) -> Roof {
        match self.0 >> ROOF_SHIFT & 3 {
            0 => Roof::Open,
            1 => Roof::Solid,
            _ => Roof::Powder,
        }
    }

    #[inline(always)]
    pub fn is_liquid(self) -> bool {
        self.0 & OF_LIQUID != 0
    }

    /// The load of the next pixel down, which holds `particle`.
    pub fn onto(self, particle: Particle) -> Self {
        let hangs = self.roof() == Roof::Solid && self.gap() == 0;
        if particle.is_solid() {
            Self::UNDER_SOLID
        } else if particle.is_heavy() && (particle.is_grounded() || hangs) {
            let is_liquid = particle.is_liquid();
            if self.depth() > 0 && is_liquid != self.is_liquid() {
                Self::new(1, if is_liquid { Roof::Powder } else { Roof::Open }, is_liquid)
            } else {
                Self::new((self.depth() + 1).min(MAX_DEPTH), self.roof(), is_liquid)
            }
        } else if self.depth() > 0 && self.gap() < MAX_GAP {
            Self(self.0 + (1 << GAP_SHIFT))
        } else {
            Self::default()
        }
    }
}
