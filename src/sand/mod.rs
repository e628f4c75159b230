//! The sand: fields, scenes, the scalar rule, and the GPU and CPU engines that match it bit for bit.

#[cfg(feature = "game")]
pub(crate) mod animation;
#[cfg(feature = "game")]
pub(crate) mod autotune;
mod bit_planes;
mod cpu;
mod edit;
mod engine;
mod field;
#[cfg(feature = "game")]
pub(crate) mod flood_fill;
mod gpu;
pub(crate) mod materials;
#[cfg(any(test, feature = "game"))]
pub(crate) mod picture;
mod plane_memory;
mod reference;
mod rule;
mod scene;
#[cfg(any(test, feature = "game"))]
mod source;
#[cfg(test)]
pub(crate) mod tests;
mod view;

pub(crate) use bit_planes::TILE;
pub use cpu::CpuSand;
pub use edit::{Edit, Stroke};
#[cfg(test)]
pub(crate) use engine::sealed::Sealed;
pub use engine::{Counts, Engine, Pour, Report};
pub(crate) use field::MAX_SIDE;
pub use field::{Area, Field, Pixel};
pub(crate) use gpu::BatchCost;
pub use gpu::GpuSand;
pub(crate) use gpu::{FieldBuffers, Kernels, MAX_BATCH_STEPS, Snapshot, StepKernel, Tuning};
pub(crate) use plane_memory::Storage;
pub(crate) use reference::ReferenceSand;
pub(crate) use rule::Schedule;
pub use scene::Scene;
#[cfg(any(test, feature = "game"))]
pub(crate) use source::Source;
pub use view::{Background, SandRenderer, Viewport};
pub(crate) use view::{FieldLayer, SandTexture};
