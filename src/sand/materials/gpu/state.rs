//! The buffers that the passes share. Twin of shaders/materials/state.wgsl.

use bytemuck::{Pod, Zeroable};

use crate::sand::Area;
use crate::sand::materials::planes::Layout;

/// The parameters of one dispatch. The shader says what each field means.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Job {
    pub columns: u32,
    pub stride: u32,
    pub height: u32,
    pub seed: u32,
    pub step: u32,
    pub steps: u32,
    pub wave: u32,
    pub first: u32,
    pub area: [u32; 4],
    pub tile_shift: u32,
    pub spare: u32,
    pub unused: [u32; 2],
}

impl Job {
    pub fn new(layout: Layout, area: Area, step: u32) -> Self {
        Self {
            columns: layout.columns(),
            stride: layout.stride(),
            height: layout.height,
            tile_shift: layout.tile_shift(),
            area: [area.left, area.bottom, area.right, area.top],
            step,
            ..Self::zeroed()
        }
    }
}

/// The head of the status buffer. The counts of the watched regions follow it.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Status {
    pub busy_until: u32,
    pub edited: u32,
    pub words_run: u32,
    pub powder: u32,
    pub liquid: u32,
    pub fire: u32,
    pub blast: u32,
    pub boiled: u32,
}

impl Status {
    /// With the counts of so many regions. A binding needs room for at least one.
    pub fn bytes(regions: usize) -> u64 {
        (size_of::<Self>() + 128 * regions.max(1)) as u64
    }
}

#[test]
fn the_structs_mirror_the_shader() {
    use crate::gpu::shaders::materials::EDIT;
    use crate::gpu::shaders::tests::assert_mirrors;
    assert_mirrors!(
        EDIT,
        Job { columns, stride, height, seed, step, steps, wave, first, area, tile_shift, spare, unused }
    );
    assert_mirrors!(EDIT, Status { busy_until, edited, words_run, powder, liquid, fire, blast, boiled });
}
