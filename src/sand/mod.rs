//! The sand: fields, scenes, the scalar rule, and the GPU engine that matches it bit for bit.

#[cfg(feature = "game")]
pub(crate) mod animation;
mod edit;
mod engine;
mod field;
mod gpu;
pub(crate) mod materials;
#[cfg(any(test, feature = "game"))]
pub(crate) mod picture;
mod reference;
mod rule;
mod scene;
#[cfg(any(test, feature = "game"))]
mod source;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use edit::{Edit, Stroke};
pub(crate) use engine::{Counts, Engine, Pour, Report};
pub(crate) use field::{Area, MAX_SIDE};
pub use field::{Field, Pixel};
pub use gpu::GpuSand;
pub(crate) use gpu::{FieldBuffers, Kernels, MAX_BATCH_STEPS, Snapshot, StepKernel, Storage, TILE, Tuning};
pub(crate) use reference::ReferenceSand;
pub(crate) use rule::Schedule;
pub use scene::Scene;
#[cfg(any(test, feature = "game"))]
pub(crate) use source::Source;
