//! The physics, as functions of a few pixels. `../plain.rs` applies them to every pixel in turn, which defines
//! a step. docs/materials.md explains the design.

pub(super) mod accelerate;
pub(super) mod air;
mod creatures;
pub(super) mod draws;
pub(super) mod load;
mod machines;
pub(super) mod meet;
pub(super) mod portals;
pub(super) mod pressure;
pub(super) mod sweep;

use crate::base::wgsl::from_wgsl;

/// Goes up whenever a step's result changes.
pub(crate) const RULE_VERSION: u32 = 3;
/// After this many steps that were not busy, every block and every kind of equalising has had its turn. So
/// nothing can change.
pub(crate) const QUIET_STEPS: u32 = from_wgsl!("materials/tiles", QUIET_STEPS);
