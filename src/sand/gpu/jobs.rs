//! The parameters of single dispatches.

use bytemuck::{Pod, Zeroable};

use crate::sand::{Area, Edit};

/// Mirrors `EditJob` in shaders/sand/edit.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct EditJob {
    pub left: u32,
    pub bottom: u32,
    pub right: u32,
    pub top: u32,
    pub replaces: u32,
    pub pixel: u32,
    pub stroke_from: [i32; 2],
    pub stroke_to: [i32; 2],
    pub radius: i32,
    pub cross_limit: i32,
}

impl EditJob {
    pub fn new(Edit { area: Area { left, bottom, right, top }, stroke, replaces, pixel }: Edit) -> Self {
        let job = Self { left, bottom, right, top, replaces, pixel: pixel as u32, ..Self::zeroed() };
        stroke.map_or(job, |stroke| Self {
            stroke_from: stroke.from,
            stroke_to: stroke.to,
            radius: stroke.radius as i32,
            cross_limit: stroke.cross_limit(),
            ..job
        })
    }
}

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
