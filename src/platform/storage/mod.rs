//! What the program keeps for itself, as named bytes, and the user's own [`files`].

#[cfg(feature = "game")]
#[cfg_attr(target_family = "wasm", path = "../browser/storage.rs")]
mod disk;
pub(crate) mod files;
#[cfg(feature = "game")]
mod memory;
#[cfg(feature = "game")]
mod named;
#[cfg(not(target_family = "wasm"))]
mod partial_file;
#[cfg(all(test, feature = "game"))]
mod tests;

#[cfg(feature = "game")]
pub(crate) use self::{
    disk::{DiskStorage, Folders},
    memory::MemoryStorage,
    named::{Entry, Lock, Storage, unique_stem},
};
