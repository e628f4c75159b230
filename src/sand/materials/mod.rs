//! Water, fire and the other materials of the sandbox: their table, their rule, and the CPU and GPU engines
//! that match it bit for bit. docs/materials.md explains the design.

mod builtin;
mod cell;
#[cfg(feature = "game")]
pub(crate) mod check;
mod cpu;
mod edit;
mod engine;
mod field;
#[cfg(feature = "game")]
pub(crate) mod files;
mod gallery;
mod gpu;
mod material;
mod packing;
mod particle;
mod plain;
mod reference;
mod renderer;
mod report;
mod rule;
mod scene;
mod table;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use cell::channels;
pub use cell::{Cell, Facing};
pub use cpu::CpuMaterials;
pub use edit::MaterialEdit;
pub use engine::MaterialEngine;
pub(crate) use field::MAX_SIDE;
pub use field::MaterialField;
pub(crate) use gallery::{stamp, stamp_names};
pub use gpu::GpuMaterials;
pub(crate) use gpu::MaterialKernels;
pub use material::Material;
pub(crate) use particle::Phase;
pub use renderer::MaterialRenderer;
pub use report::{MaterialCounts, MaterialReport};
pub use scene::MaterialScene;

/// The rule of water, fire and the other [`Material`]s: [`MaterialField::step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Materials;

#[cfg(feature = "game")]
impl Materials {
    /// The steps of a frame at 60 frames a second, at the sandbox's normal speed.
    pub(crate) const STEPS_PER_FRAME: u32 = 2;
}
