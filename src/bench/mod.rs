//! Measures the sand kernels beside the scalar rule, and checks them against it.
//! docs/profiling.md gives the method.

mod bound;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod compare;
mod control;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod csv;
mod difference;
pub(crate) mod doctor;
pub(crate) mod figures;
pub(crate) mod frames;
pub(crate) mod gate;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod html;
pub(crate) mod measure;
#[cfg(not(target_family = "wasm"))]
mod plots;
mod profile;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod relay;
pub(crate) mod report;
pub(crate) mod simulation;
mod statistics;
pub(crate) mod table;
