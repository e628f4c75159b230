//! Measures the GPU kernels beside the scalar rule. docs/performance.md gives the method.

pub(crate) mod compare;
pub(crate) mod frames;
mod measure;
pub(crate) mod report;
pub(crate) mod table;
pub(crate) mod trace;

pub(crate) use measure::{Plan, Workload, run};
