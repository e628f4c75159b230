//! Water, fire and the other materials of the sandbox: their table, their rule, and the CPU and GPU engines
//! that match it bit for bit. docs/materials.md explains the design.

mod cell;
#[cfg(feature = "game")]
pub(crate) mod check;
mod conversion;
mod cpu;
mod edit;
mod engine;
pub(crate) mod events;
mod field;
#[cfg(feature = "game")]
pub(crate) mod files;
mod forces;
mod gallery;
mod gpu;
mod material;
mod measurements;
#[cfg(feature = "game")]
mod outlook;
mod pack;
mod packing;
mod particle;
mod plain;
mod properties;
mod reference;
mod renderer;
mod report;
mod rule;
mod scene;
mod set;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod view;

pub use cell::{Cell, Facing};
pub use cpu::CpuMaterials;
pub use edit::MaterialEdit;
pub use engine::MaterialEngine;
pub(crate) use field::MAX_SIDE;
pub use field::MaterialField;
pub(crate) use gallery::{Drawing, stamp, stamp_names};
pub use gpu::GpuMaterials;
pub(crate) use gpu::MaterialKernels;
pub use material::{CustomMaterial, Material};
pub use pack::Pack;
pub use particle::Phase;
#[cfg(feature = "game")]
pub(crate) use properties::{Gait, Holding, Machine, Spark};
pub use properties::{MaterialProperties, StateChange};
pub use renderer::MaterialRenderer;
pub use report::{MaterialCounts, MaterialReport};
#[cfg(feature = "game")]
pub(crate) use rule::RULE_VERSION;
pub use scene::MaterialScene;
pub use set::{MaterialSet, Recipe};
pub use view::MaterialView;
#[cfg(feature = "game")]
pub(crate) use {properties::Group, properties::Style, table::Condition};

/// The rule of water, fire and the other [`Material`]s: [`MaterialField::step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Materials;

#[cfg(feature = "game")]
impl Materials {
    /// The steps of a frame at 60 frames a second, at the sandbox's normal speed.
    pub(crate) const STEPS_PER_FRAME: u32 = 2;
    pub(crate) const STEPS_PER_SECOND: u32 = 60 * Self::STEPS_PER_FRAME;
}
