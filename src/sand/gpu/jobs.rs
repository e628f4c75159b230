//! The parameters of single dispatches.

use bytemuck::{Pod, Zeroable};

/// Mirrors `TilePass` in shaders/sand/step_tiles.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TilePass {
    pub seed: u32,
    pub step: u32,
    pub first_column: u32,
    pub first_band: u32,
}

/// Mirrors `PourJob` in shaders/sand/pour.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PourJob {
    pub first: [u32; 2],
    pub second: [u32; 2],
    pub third: [u32; 2],
    pub pixel: u32,
    pub limit: u32,
    pub step: u32,
    pub unused: u32,
}
