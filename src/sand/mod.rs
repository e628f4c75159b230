//! The sand: fields, scenes, the scalar rule, and the GPU and CPU engines that match it bit for bit.

#[cfg(feature = "game")]
pub(crate) mod animation;
#[cfg(feature = "game")]
pub(crate) mod autotune;
mod bit_planes;
mod check;
mod classic;
mod cpu;
mod edit;
mod engine;
mod field;
mod gpu;
pub(crate) mod materials;
#[cfg(any(test, feature = "game"))]
pub(crate) mod picture;
mod reference;
mod report;
mod rule;
mod scene;
#[cfg(any(test, feature = "game"))]
mod source;
#[cfg(test)]
pub(crate) mod tests;
mod view;

pub(crate) use bit_planes::TILE;
pub use cpu::CpuSand;
pub(crate) use cpu::instruction_sets;
pub use edit::Edit;
pub(crate) use engine::{Activity, BatchCost, CountedWork, GpuRule, Progress, Usage};
pub use engine::{
    Command, CpuEngine, Engine, FieldEdit, GpuEngine, Mirror, Recording, Region, Rule, Sand, Shape, Snapshot,
    Stroke,
};
pub(crate) use field::MAX_SIDE;
pub use field::{Area, Field, Pixel};
pub use gpu::GpuSand;
pub(crate) use gpu::{FieldBuffers, Kernels};
pub use report::{Counts, Pour, Report};
pub(crate) use rule::Schedule;
pub use scene::Scene;
#[cfg(any(test, feature = "game"))]
pub(crate) use source::Source;
pub use view::{Background, Renderer, SandRenderer, Viewport};
pub(crate) use view::{FieldLayer, SandTexture, TargetFormat};

pub use crate::gpu::Ticket;

/// Lets a page draw a frame during the long loops of a game's rules, which use nothing else of the platform.
#[cfg(feature = "game")]
pub(crate) fn give_way() {
    crate::platform::thread::give_way();
}
