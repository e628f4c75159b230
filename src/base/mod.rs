//! Small building blocks that know nothing of sand, games or the GPU.

#[cfg(feature = "game")]
pub(crate) mod clock;
#[cfg(feature = "game")]
pub(crate) mod colour;
#[cfg(feature = "game")]
pub(crate) mod console;
pub(crate) mod error;
pub(crate) mod random;
pub(crate) mod store;
pub(crate) mod wgsl;
