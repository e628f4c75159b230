//! Measures the sand kernels beside the scalar rule, and checks them against it.
//! docs/profiling.md gives the method.

mod bound;
pub(crate) mod compare;
mod control;
pub(crate) mod csv;
mod difference;
pub(crate) mod doctor;
pub(crate) mod figures;
pub(crate) mod frames;
pub(crate) mod gate;
pub(crate) mod html;
pub(crate) mod measure;
mod plots;
mod profile;
pub(crate) mod report;
pub(crate) mod simulation;
mod statistics;
pub(crate) mod table;
