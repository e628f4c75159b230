//! Water, fire and the other materials of the sandbox: their table, their scalar rule, and a GPU
//! engine that matches it bit for bit. docs/materials.md explains the design.

mod cell;
mod draws;
mod edit;
mod engine;
mod field;
#[cfg(feature = "game")]
pub(crate) mod files;
mod gallery;
#[cfg(test)]
mod generated;
mod gpu;
mod planes;
mod reference;
mod renderer;
mod report;
mod rule;
mod scene;
mod table;
#[cfg(test)]
pub(crate) mod tests;

pub use cell::Cell;
pub(crate) use cell::channels;
pub use edit::MaterialEdit;
pub use engine::MaterialEngine;
pub(crate) use field::MAX_SIDE;
pub use field::MaterialField;
pub(crate) use gallery::{stamp, stamp_names};
pub use gpu::GpuMaterials;
pub(crate) use gpu::MaterialKernels;
pub use reference::CpuMaterials;
pub use renderer::MaterialRenderer;
pub use report::{MaterialCounts, MaterialReport};
pub use scene::MaterialScene;
pub use table::Material;
pub(crate) use table::{Motion, Set};

/// The rule of water, fire and the other [`Material`]s: [`MaterialField::step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Materials;
