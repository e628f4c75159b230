//! What lies where in the GPU's buffers. shaders/materials/state.wgsl and bodies.wgsl work out the same places.

use bytemuck::{Pod, Zeroable};

use super::super::events::EVENTS;
use super::super::packing;
use super::super::rule::portals::PORTAL_SLOTS;
use super::super::rule::pressure::{MAX_RUNS, slot_count};
use crate::base::wgsl::from_wgsl;
use crate::sand::Area;

/// The side of a tile.
pub(super) const TILE: u32 = from_wgsl!("materials/state", TILE);
/// Invocations in a workgroup, for the passes that do not walk whole lines.
pub(super) const GROUP: u32 = from_wgsl!("materials/state", GROUP);
/// The words for each tile that come before its loads.
const SECTIONS: u32 = from_wgsl!("materials/state", LOADS);
const MASKS: u32 = from_wgsl!("materials/bodies", MASKS);
const SLOT_WORDS: u32 = from_wgsl!("materials/pressure", SLOT_WORDS);

/// Mirrors `Job` in shaders/materials/state.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Job {
    pub area: [u32; 4],
    pub size: [u32; 2],
    pub tiles: [u32; 2],
    pub coloured: [u32; 2],
    pub seed: u32,
    pub step: u32,
    pub layer_shift: u32,
    pub layers_across: u32,
    pub slot_count: u32,
    pub turn: u32,
}

/// The start of the control buffer. Mirrors `Status` in shaders/materials/state.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Status {
    pub workgroups: [u32; 6],
    pub listed: [u32; 2],
    pub busy_until: u32,
    pub edited: u32,
    pub events: [u32; EVENTS],
    pub tiles_run: u32,
    pub portals: [u32; 2 * PORTAL_SLOTS],
    pub sounds: [u32; super::super::report::SOUNDS],
}

/// The sizes that follow from a field's.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub size: [u32; 2],
    /// They reach at least a pixel past the right and the top of the field.
    pub tiles: [u32; 2],
    pub slots: u32,
}

impl Layout {
    pub fn of(size: [u32; 2]) -> Self {
        Self { size, tiles: size.map(|side| side / TILE + 1), slots: slot_count(size) }
    }

    pub fn tile_count(self) -> u32 {
        self.tiles[0] * self.tiles[1]
    }

    /// The words of a row and the rows, for the particles, the heat and the air.
    pub fn grids(self) -> [[u32; 2]; 3] {
        packing::windows(Area::whole(self.size)).map(|window| [window.right, window.top])
    }

    /// The status, six words for each tile, and the loads that enter it.
    pub fn control_bytes(self) -> u64 {
        size_of::<Status>() as u64 + 4 * u64::from((SECTIONS + TILE) * self.tile_count())
    }

    /// The air's forecasts, three masks and the nodes for each row of each tile, and six words for each slot.
    pub fn scratch_bytes(self) -> u64 {
        let [air_words, air_rows] = self.grids()[2];
        4 * u64::from(
            air_words * air_rows + (MASKS + MAX_RUNS) * TILE * self.tile_count() + SLOT_WORDS * self.slots,
        )
    }
}

#[test]
fn the_structs_have_the_same_layout_in_rust_and_wgsl() {
    use crate::gpu::shaders::{materials::TILES, tests::assert_mirrors};
    assert_mirrors!(
        TILES,
        Job { area, size, tiles, coloured, seed, step, layer_shift, layers_across, slot_count, turn }
    );
    assert_mirrors!(
        TILES,
        Status { workgroups, listed, busy_until, edited, events, tiles_run, portals, sounds }
    );
}

#[test]
fn the_largest_field_fits_the_least_limits() {
    let (layout, limits) = (Layout::of([super::super::MAX_SIDE; 2]), wgpu::Limits::downlevel_defaults());
    let [_, heat, air] = layout.grids().map(|[words, rows]| 4 * u64::from(words * rows));
    for bytes in [heat, air, layout.control_bytes(), layout.scratch_bytes()] {
        assert!(bytes <= limits.max_storage_buffer_binding_size);
    }
    assert!(layout.tile_count().div_ceil(2) <= limits.max_compute_workgroups_per_dimension);
}
