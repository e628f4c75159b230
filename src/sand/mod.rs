//! The sand: fields, scenes, the scalar rule, and the GPU engine that matches it bit for bit.

mod engine;
mod field;
mod gpu;
pub(crate) mod picture;
pub(crate) mod random;
mod reference;
mod rule;
mod scene;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use engine::{Census, Edit, Engine, Pour, Report};
pub(crate) use field::Area;
pub use field::{Field, Pixel};
pub use gpu::GpuSand;
pub(crate) use gpu::{FieldBuffers, Kernels, Tuning};
pub(crate) use reference::ReferenceSand;
pub use scene::Scene;
