//! The sand: fields, scenes, the scalar rule, and the GPU engine that matches it bit for bit.

pub(crate) mod animation;
mod edit;
mod engine;
mod field;
mod gpu;
pub(crate) mod picture;
pub(crate) mod random;
mod reference;
mod rule;
mod scene;
mod source;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use edit::{Edit, Stroke};
pub(crate) use engine::{Census, Engine, Pour, Report};
pub(crate) use field::{Area, MAX_SIDE};
pub use field::{Field, Pixel};
pub use gpu::GpuSand;
pub(crate) use gpu::{FieldBuffers, Kernels, LONGEST_BATCH, Snapshot, StepKernel, Storage, TILE, Tuning};
pub(crate) use reference::ReferenceSand;
pub(crate) use rule::Schedule;
pub use scene::Scene;
pub(crate) use source::Source;
